//! The game: its constants, variables, state machine, functions and DATA.

use super::expressions::{Context, ident, integer, path};
use super::functions::{function, type_name};
use super::text::Rows;
use crate::ir::{self, Definition, Program, Role, State, Type};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Item, parse_quote};

/// A program with no `main` is in a module, and its support outside that.
pub fn items(program: &Program, rows: &Rows, main: Option<Item>) -> Vec<Vec<Item>> {
    let visibility = if main.is_none() { quote!(pub(super)) } else { quote!() };
    let (own, others): (Vec<&State>, Vec<&State>) =
        program.states.iter().partition(|state| is_own(program, state));
    let rest = if others.is_empty() { quote!(None) } else { quote!(support::other_state(place)) };
    let mut groups = vec![
        constants(program, &visibility),
        vec![variables(program, &visibility)],
        main.into_iter().collect(),
    ];
    let title = rows.item("/// The state machine. Each state runs until it can name the next.");
    groups.push(vec![title, dispatcher(program, "state_at", &own, rest, &visibility)]);
    let functions =
        program.order.iter().map(|&id| &program.functions[id]).filter(|own| !own.is_copy);
    groups.extend(functions.map(|own| function(program, own, &visibility, rows)));
    groups.push(
        program.data.iter().flat_map(|line| data(program, line, &visibility, rows)).collect(),
    );
    let title = if program.fallback.is_some() {
        "Lines that only `support::fallback` runs:"
    } else {
        "Lines that never run:"
    };
    let unreached = program.unreached.iter().map(String::as_str);
    groups.push(
        unreached
            .clone()
            .take(1)
            .map(|_| title)
            .chain(unreached)
            .map(|line| rows.item(format!("// {line}")))
            .collect(),
    );
    groups
}

/// Whether the game's own state machine has this arm.
pub fn is_own(program: &Program, state: &State) -> bool {
    let function = &program.functions[state.function];
    function.role == Role::State && !function.is_copy
}

fn constant(
    name: &str,
    ty: TokenStream,
    value: &ir::Expr,
    context: Context,
    visibility: &TokenStream,
) -> Item {
    let (name, attribute) = (ident(name), value.has_misread_decimal().then(|| quote!(#[basic])));
    let mut item: syn::ItemConst = parse_quote!(#attribute #visibility const #name: #ty = (););
    *item.expr = context.expr(value);
    item.into()
}

fn constants(program: &Program, visibility: &TokenStream) -> Vec<Item> {
    let used = program.variables.iter().filter_map(|variable| match &variable.definition {
        Definition::Constant { value, is_observed } if variable.is_used || *is_observed => {
            Some((&variable.name, value))
        }
        _ => None,
    });
    used.map(|(name, value)| {
        constant(name, type_name(value.ty), value, Context { program, function: None }, visibility)
    })
    .collect()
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
                Context { program, function: None }.call(callee, []),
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

fn data(program: &Program, data: &ir::Data, visibility: &TokenStream, rows: &Rows) -> Vec<Item> {
    let context = Context { program, function: None };
    let comments = data.comments.iter().map(|comment| rows.item(format!("// {}", comment.trim())));
    let mut items: Vec<Item> = comments.collect();
    if data.is_integers() {
        let length = integer(data.items.len() as i64);
        let array = ir::Expr::new(ir::Op::Array, data.items.clone(), Type::Other);
        items.push(constant(&data.name, quote!([i32; #length]), &array, context, visibility));
        return items;
    }
    if data.items.iter().any(ir::Expr::has_misread_decimal) {
        items.push(rows.item("#[basic]"));
    }
    let visibility = if visibility.is_empty() { "" } else { "pub(super) " };
    let head = format!("{visibility}const {}: &[Datum]", data.name);
    items.extend(rows.data_list(&head, data.items.iter().map(|item| context.expr(item)).collect()));
    items
}
