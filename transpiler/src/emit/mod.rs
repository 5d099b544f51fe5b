//! Prints the IR as Rust: it builds syn trees, and lays them out with prettyplease. It decides nothing.

mod expressions;
mod functions;
mod game;
mod reflow;
mod support;
mod text;

use crate::ir::Program;
use expressions::ident;
use quote::quote;
use syn::{Item, parse_quote};
use text::Rows;

/// A program, and the name of its module unless it is the first of its tape.
pub struct Module<'a> {
    pub name: Option<&'a str>,
    pub title: &'a str,
    pub program: &'a Program,
}

/// One file: the game, any others that it can load, and a closing `mod support`.
pub fn emit(heading: &[String], modules: &[Module]) -> String {
    let rows = &Rows::default();
    let (mut game, mut support) = parts(heading, modules, rows);
    let support = module(parse_quote! { mod support {} }, support.remove(0), support, rows);
    game.push(vec![rows.item("/// What only the machine needs."), support]);
    rows.print(spaced(game, rows), None)
}

/// The same as the `main.rs` and `support.rs` of a crate, which rustfmt is to leave readable.
pub fn emit_apart(heading: &[String], modules: &[Module]) -> (String, String) {
    let rows = &Rows::default();
    let (mut game, mut support) = parts(heading, modules, rows);
    game.insert(1, parse_items(quote! { #[rustfmt::skip] mod support; #[cfg(test)] mod tests; }));
    support.insert(0, vec![rows.item("//! What only the machine needs.")]);
    let main = rows.print(spaced(game, rows), Some("#[rustfmt::skip]"));
    (main, rows.print(spaced(support, rows), None))
}

/// The groups of items of the game, and those of its support.
fn parts(heading: &[String], modules: &[Module], rows: &Rows) -> (Vec<Vec<Item>>, Vec<Vec<Item>>) {
    let mut groups = vec![heading.iter().map(|line| rows.item(format!("// {line}"))).collect()];
    let mut supports: Vec<Vec<Item>> = Vec::new();
    for &Module { name, title, program } in modules {
        let Some(name) = name.map(ident) else {
            let imports =
                parse_items(quote! { use bas2rs_runtime::prelude::*; pub use support::PROGRAM; });
            let main = parse_quote! { pub fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) } };
            groups.extend([imports].into_iter().chain(game::items(program, rows, Some(main))));
            supports.extend(
                [parse_items(quote!(
                    use super::*;
                ))]
                .into_iter()
                .chain(support::items(program, rows)),
            );
            continue;
        };
        let imports = parse_items(
            quote! { use bas2rs_runtime::prelude::*; pub(super) use super::support::#name as support; },
        );
        let game =
            module(parse_quote!(mod #name {}), imports, game::items(program, rows, None), rows);
        groups.push(vec![rows.item(format!("// {title}, from further along the tape.")), game]);
        let imports =
            parse_items(quote!(use super::super::#name::*; use bas2rs_runtime::prelude::*;));
        supports.push(vec![module(
            parse_quote!(pub(super) mod #name {}),
            imports,
            support::items(program, rows),
            rows,
        )]);
    }
    (groups, supports)
}

fn parse_items(tokens: proc_macro2::TokenStream) -> Vec<Item> {
    let file: syn::File = parse_quote!(#tokens);
    file.items
}

/// Groups of items, with a blank line between them.
fn spaced(groups: impl IntoIterator<Item = Vec<Item>>, rows: &Rows) -> Vec<Item> {
    let groups = groups.into_iter().filter(|group| !group.is_empty());
    groups.flat_map(|group| [rows.item("")].into_iter().chain(group)).skip(1).collect()
}

fn module(
    mut module: syn::ItemMod,
    imports: Vec<Item>,
    groups: Vec<Vec<Item>>,
    rows: &Rows,
) -> Item {
    module.content = Some((Default::default(), spaced([imports].into_iter().chain(groups), rows)));
    module.into()
}
