//! The game: its constants, variables, state machine, functions and DATA.

use super::expressions::{Context, ident, integer, path};
use super::functions::{self, type_name};
use super::layout::{File, Markers, one_row};
use super::reflow::WIDTH;
use crate::ir::{self, Definition, Program, Role, State, Type};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Item, parse_quote};

/// A program that is not the first is in a module, and its support outside that.
pub fn write(file: &mut File, program: &Program, is_first: bool) {
    let visibility = if is_first { quote!() } else { quote!(pub(super)) };
    file.gap();
    for variable in &program.variables {
        if let Definition::Constant { value, is_observed } = &variable.definition
            && (variable.is_used || *is_observed)
        {
            let (name, ty) = (ident(&variable.name), type_name(value.ty));
            let value = Context::outside(program).expr(value);
            let item = parse_quote!(#visibility const #name: #ty = #value;);
            file.marked_item(&variable.name, item, &Markers::default());
        }
    }
    file.gap();
    file.item(variables(program, &visibility));
    if is_first {
        file.gap();
        file.item(parse_quote! { pub fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) } });
    }

    let (own, others): (Vec<&State>, Vec<&State>) =
        program.states.iter().partition(|state| is_own(program, state));
    let rest = if others.is_empty() { quote!(None) } else { quote!(support::other_state(place)) };
    file.gap();
    file.row("/// The state machine. Each state runs until it can name the next.");
    file.item(dispatcher(program, "state_at", &own, rest, &visibility));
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
            Some(_) => "Lines that only `support::fallback` runs:",
            None => "Lines that never run:",
        });
        program.unreached.iter().for_each(|line| file.comment(line));
    }
}

/// Whether the game's own state machine has this arm.
pub fn is_own(program: &Program, state: &State) -> bool {
    let function = &program.functions[state.function];
    function.role == Role::State && !function.is_copy
}

pub fn variables(program: &Program, visibility: &TokenStream) -> Item {
    let number = |kind| type_name(Type::Number(kind));
    let fields =
        program.variables.iter().filter(|variable| variable.is_used).filter_map(|variable| {
            let ty = match &variable.definition {
                Definition::Constant { .. } => return None,
                Definition::Number(kind) => number(*kind),
                Definition::Array(kind, bounds) => {
                    let (name, element) =
                        (ident(["Array", "Row", "Grid"][bounds.len()]), number(*kind));
                    let bounds = bounds.iter().map(|&bound| integer(bound));
                    quote!(#name<#element #(, #bounds)*>)
                }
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
    let printed = |item| one_row(Context::outside(program).expr(item));
    let items: Vec<String> = data.items.iter().map(printed).collect();
    let visibility = if is_first { "" } else { "pub(super) " };
    let opening = if data.is_integers() {
        format!("{visibility}const {}: [i32; {}] = [", data.name, items.len())
    } else {
        format!("{visibility}const {}: &[Datum] = data![", data.name)
    };
    let whole = format!("{opening}{}];", items.join(", "));
    file.enter(&data.name, &whole, &[]);
    if whole.chars().count() <= WIDTH {
        file.row(&whole);
    } else {
        file.nest(&opening, "];", |file| file.packed(items.into_iter().map(|item| item + ",")));
    }
}
