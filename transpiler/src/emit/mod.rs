//! Prints the IR as Rust: it builds syn trees, and lays them out with prettyplease.
//!
//! It chooses how Rust spells each operation, and nothing about what the program does.

mod expressions;
mod functions;
mod game;
mod layout;
mod port;
mod reflow;
mod support;

use crate::ir::{Dialect, Program};
use layout::File;

/// A program of the tape. The first is the one that runs.
pub struct Module<'a> {
    /// That of its Rust module, unless it is the first.
    pub name: Option<&'a str>,
    pub program: &'a Program,
}

/// One file: the game, any others that it can load, and a closing `mod support`.
pub fn emit(heading: &[String], modules: &[Module]) -> String {
    let mut file = File::default();
    let ledgers = games(&mut file, heading, modules, "");
    file.gap();
    file.row("/// What only the machine needs.");
    file.nest("mod support {", "}", |file| supports(file, modules, ledgers));
    file.text
}

/// The same as the `main.rs` and `support.rs` of a crate.
pub fn emit_apart(heading: &[String], modules: &[Module]) -> (String, String) {
    let (mut main, mut support) = (File::default(), File::default());
    let declarations = "#[rustfmt::skip]\nmod support;\n#[cfg(test)]\nmod tests;";
    let ledgers = games(&mut main, heading, modules, declarations);
    support.row("//! What only the machine needs.");
    support.gap();
    supports(&mut support, modules, ledgers);
    (main.text, support.text)
}

/// Gives the ledger of each module.
fn games(
    file: &mut File,
    heading: &[String],
    modules: &[Module],
    declarations: &str,
) -> Vec<Vec<Vec<String>>> {
    heading.iter().for_each(|line| file.comment(line));
    file.gap();
    declarations.lines().for_each(|line| file.row(line));
    let mut ledgers = Vec::new();
    for &Module { name, program } in modules {
        file.gap();
        file.decimals.clone_from(&program.decimals);
        if let Some(name) = name {
            file.comment(&format!("{}, from further along the tape.", program.description.name));
            file.nest(&format!("mod {name} {{"), "}", |file| {
                game::imports(file, program);
                if program.dialect == Dialect::Exact {
                    file.row(&format!("pub(super) use super::support::{name} as support;"));
                }
                game::write(file, program, false);
            });
        } else {
            game::imports(file, program);
            file.row("pub use support::PROGRAM;");
            game::write(file, program, true);
        }
        ledgers.push(std::mem::take(&mut file.ledger));
    }
    file.decimals.clear();
    ledgers
}

fn supports(file: &mut File, modules: &[Module], ledgers: Vec<Vec<Vec<String>>>) {
    file.row("use super::*;");
    file.gap();
    let version = env!("CARGO_PKG_VERSION");
    let needs = format!("this Rust needs bas2rs-runtime {version}");
    file.row(&format!("const _: () = assert!(Program::has_runtime({version:?}), {needs:?});"));
    for (&Module { name, program }, ledger) in modules.iter().zip(ledgers) {
        let Some(name) = name else {
            support::write(file, program, ledger);
            continue;
        };
        file.gap();
        file.nest(&format!("pub(super) mod {name} {{"), "}", |file| {
            file.row(&format!("use super::super::{name}::*;"));
            file.row(game::prelude(program));
            support::write(file, program, ledger);
        });
    }
}
