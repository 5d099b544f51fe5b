//! The game: its constants, variables, state machine, functions and DATA.

use super::expressions::{Context, ident, integer, path};
use super::functions::{self, array_type, type_name};
use super::layout::{File, Markers, one_row};
use super::port;
use super::reflow::WIDTH;
use crate::ir::{self, Definition, Op, Program, Role, State, Type};
use bas2rs_runtime::{Family, names};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;
use syn::{Expr, Item, parse_quote};

pub fn prelude(program: &Program) -> &'static str {
    if program.is_port() {
        "use bas2rs_runtime::port::*;"
    } else {
        "use bas2rs_runtime::prelude::*;"
    }
}

pub fn imports(file: &mut File, program: &Program) {
    let model = program.description.model;
    let mut addresses = BTreeSet::new();
    program.each_expr(&mut |expr| {
        if let Op::Named(name) = expr.op
            && names::system_variables(model).iter().any(|known| known.0 == name)
        {
            addresses.insert(ident(name));
        }
    });
    let family = ident(if model.family() == Family::Zx81 { "zx81" } else { "spectrum" });
    match Vec::from_iter(addresses).as_slice() {
        [] => {}
        [only] => file.item(parse_quote!(use bas2rs_runtime::names::#family::#only;)),
        all => file.item(parse_quote!(use bas2rs_runtime::names::#family::{#(#all),*};)),
    }
    file.row(prelude(program));
}

/// A program that is not the first is in a module, and its support outside that.
pub fn write(file: &mut File, program: &Program, is_first: bool) {
    let visibility = if is_first { quote!() } else { quote!(pub(super)) };
    file.gap();
    for variable in &program.variables {
        if let Definition::Constant { value, is_observed } = &variable.definition
            && (variable.is_used || *is_observed)
        {
            let (name, ty) = (ident(&variable.name), type_name(value.ty, program));
            if value.is_near_std_constant() {
                file.row("#[allow(clippy::approx_constant)]");
            }
            let value = Context::outside(program).expr(value);
            let item = parse_quote!(#visibility const #name: #ty = #value;);
            file.marked_item(&variable.name, item, &Markers::default());
        }
    }
    file.gap();
    if program.is_port() {
        port::variables(file, program, &visibility);
    } else {
        file.item(variables(program, &visibility));
    }
    if is_first {
        file.gap();
        file.item(parse_quote! { pub fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) } });
    }

    if program.is_port() {
        port::state_machine(file, program, &visibility);
    } else {
        state_machine(file, program, &visibility);
    }
    for function in program.order.iter().map(|&id| &program.functions[id]) {
        if !function.is_copy {
            functions::write(file, program, function, &visibility);
        }
    }
    file.gap();
    program.data.iter().for_each(|line| data(file, program, line, is_first));
    if !program.unreached.is_empty() {
        file.gap();
        file.comment(match program.fallback {
            _ if program.is_port() => "Remarks that stand apart from any code:",
            Some(_) => "Lines that only `support::fallback` runs:",
            None => "Lines that never run:",
        });
        program.unreached.iter().for_each(|line| file.comment(line));
    }
}

fn state_machine(file: &mut File, program: &Program, visibility: &TokenStream) {
    let (own, others): (Vec<&State>, Vec<&State>) =
        program.states.iter().partition(|state| is_own(program, state));
    let rest = if others.is_empty() { quote!(None) } else { quote!(support::other_state(place)) };
    file.gap();
    file.row("/// The state machine. Each state runs until it can name the next.");
    file.item(dispatcher(program, "state_at", &own, rest, visibility));
}

/// Whether the game's own state machine has this arm.
pub fn is_own(program: &Program, state: &State) -> bool {
    let function = &program.functions[state.function];
    function.role == Role::State && !function.is_copy
}

pub fn variables(program: &Program, visibility: &TokenStream) -> Item {
    let number = |kind| type_name(Type::Number(kind), program);
    let fields =
        program.variables.iter().filter(|variable| variable.is_used).filter_map(|variable| {
            let ty = match &variable.definition {
                Definition::Constant { .. } => return None,
                Definition::Number(kind) => number(*kind),
                Definition::Array(kind, bounds) => array_type(*kind, bounds, program),
                Definition::Text => quote!(Text),
                Definition::Loop(kind) => {
                    let counter = number(*kind);
                    quote!(Loop<#counter>)
                }
            };
            let name = ident(&variable.name);
            Some(quote!(#visibility #name: #ty))
        });
    parse_quote!(#[derive(Default)] #visibility struct Variables { #(#fields),* })
}

/// A function from a place to the state that starts there, or else to `rest`.
pub fn dispatcher(
    program: &Program,
    name: &str,
    states: &[&State],
    rest: TokenStream,
    visibility: &TokenStream,
) -> Item {
    let taken: std::collections::HashSet<_> = program
        .states
        .iter()
        .map(|state| state.places[0])
        .filter(|place| place.is_original)
        .map(|place| (place.line, place.statement))
        .collect();
    let arms = states.iter().map(|state| {
        let patterns = state.places.iter().map(|place| {
            let (line, statement) = (integer(place.line), integer(place.statement));
            quote!((#line, #statement))
        });
        let first = state.places[0];
        let sense = (!first.is_original).then(|| quote!(!));
        let guard = taken
            .contains(&(first.line, first.statement))
            .then(|| quote!(if #sense place.is_original));
        let callee = &program.functions[state.function];
        let state: Expr = if callee.role == Role::State {
            path(&callee.name)
        } else {
            let (call, v) = (
                Context::outside(program).call(callee, []),
                ident(if callee.ignores.1 { "_" } else { "v" }),
            );
            parse_quote!(|zx, #v| #call.and_then(|_| zx.go_back()))
        };
        quote!(#(#patterns)|* #guard => #state,)
    });
    let (name, place) = (
        ident(name),
        ident(if states.is_empty() && program.states.is_empty() { "_" } else { "place" }),
    );
    let body = if states.is_empty() {
        rest
    } else {
        quote!(let state: State<Variables> = match (place.line, place.statement) { #(#arms)* _ => return #rest, }; Some(state))
    };
    parse_quote!(#visibility fn #name(#place: Place) -> Option<State<Variables>> { #body })
}

/// prettyplease would print the items of `data![…]` as bare tokens, so each is printed by itself.
fn data(file: &mut File, program: &Program, data: &ir::Data, is_first: bool) {
    data.comments.iter().for_each(|comment| file.comment(comment.trim()));
    if data.items.iter().any(ir::Expr::is_near_std_constant) && program.is_port() {
        file.row("#[allow(clippy::approx_constant)]");
    }
    let printed = |item| one_row(Context::outside(program).expr(item));
    let in_binary = |item: &ir::Expr| Some(format!("{:#010b}", item.constant()?));
    let spelled =
        |item| in_binary(item).filter(|_| data.is_graphics).unwrap_or_else(|| printed(item));
    let items: Vec<String> = data.items.iter().map(spelled).collect();
    let visibility = if is_first { "" } else { "pub(super) " };
    let opening = if data.is_integers() {
        format!("{visibility}const {}: [i32; {}] = [", data.name, items.len())
    } else {
        format!("{visibility}const {}: &[Datum] = data![", data.name)
    };
    let whole = format!("{opening}{}];", items.join(", "));
    file.enter(&data.name, &whole, &[]);
    if data.is_graphics {
        file.nest(&opening, "];", |file| items.iter().for_each(|row| file.row(&format!("{row},"))));
    } else if whole.chars().count() <= WIDTH {
        file.row(&whole);
    } else {
        file.nest(&opening, "];", |file| file.packed(items.into_iter().map(|item| item + ",")));
    }
}
