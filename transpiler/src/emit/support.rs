//! What only the machine needs: the program's description, its ledger, and the second copies.

use super::expressions::{Context, ident};
use super::functions::function;
use super::game::{dispatcher, is_own, variables};
use super::reflow::WIDTH;
use super::text::Rows;
use super::{module, parse_items};
use crate::ir::{Birth, Definition, Entry, Program, spelled};
use bas2rs_runtime::prelude::statement;
use quote::quote;
use std::fmt::Write;
use syn::{Item, parse_quote};

pub fn items(program: &Program, rows: &Rows) -> Vec<Vec<Item>> {
    let fields = program.description.iter().map(|(name, value)| {
        let (name, value) = (ident(name), Context { program, function: None }.expr(value));
        quote!(#name: #value)
    });
    let fallback = program.fallback.as_ref().map(|fallback| {
        let open_jumps = fallback.has_open_jumps;
        quote!(fallback: Some(|zx, start| zx.run_fallback(start, fallback::state_at, #open_jumps)),)
    });
    let description = parse_quote! {
        pub static PROGRAM: Program = Program { run: |zx, start| zx.run_states(start, state_at), #fallback #(#fields,)* ..Program::EMPTY };
    };
    let mut groups = vec![vec![description], ledger(program, rows)];
    groups.extend(copies(program, "other_state", rows));
    if let Some(fallback) = &program.fallback {
        let go_on = parse_quote! {
            pub fn go_on<T>(zx: &mut Machine, number: u16) -> Result<T> {
                zx.hand_over(number)
            }
        };
        let items = [vec![variables(fallback, &quote!(pub))]]
            .into_iter()
            .chain(copies(fallback, "state_at", rows));
        let imports = parse_items(quote!(
            use bas2rs_runtime::prelude::*;
        ));
        if program.guesses_jumps {
            let title =
                "/// Takes a jump that was not foreseen. The run stays in `fallback` from then on.";
            groups.push(vec![rows.item(title), go_on]);
        }
        groups.push(vec![
            rows.item("/// A second copy of the whole program, which assumes nothing."),
            module(
                parse_quote!(
                    mod fallback {}
                ),
                imports,
                items.collect(),
                rows,
            ),
        ]);
    }
    groups
}

/// The variables by name, and the states and functions that are no part of the game.
fn copies(program: &Program, dispatcher_name: &str, rows: &Rows) -> Vec<Vec<Item>> {
    let shown = program.variables.iter().filter_map(|variable| {
        let (spelling, name) = (&variable.spelling, || ident(&variable.name));
        match variable.definition {
            Definition::Constant { is_observed, .. } => {
                is_observed.then(name).map(|name| quote!(see(#spelling, &mut { #name });))
            }
            _ => variable.is_used.then(name).map(|name| quote!(see(#spelling, &mut self.#name);)),
        }
    });
    let shown: Vec<_> = shown.collect();
    let see = ident(if shown.is_empty() { "_" } else { "see" });
    let visible = parse_quote! {
        impl Visible for Variables {
            fn each(&mut self, #see: &mut dyn FnMut(&str, &mut dyn Stored)) { #(#shown)* }
        }
    };
    let mut groups = vec![vec![
        rows.item("/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name."),
        visible,
    ]];
    let states: Vec<_> = program.states.iter().filter(|state| !is_own(program, state)).collect();
    let visibility = quote!(pub);
    groups.extend(
        (!states.is_empty()).then(|| {
            vec![dispatcher(program, dispatcher_name, &states, quote!(None), &visibility)]
        }),
    );
    let functions =
        program.order.iter().map(|&id| &program.functions[id]).filter(|copy| copy.is_copy);
    groups.extend(functions.map(|copy| function(program, copy, &visibility, rows)));
    groups
}

/// The table that `#[basic]` reads.
fn ledger(program: &Program, rows: &Rows) -> Vec<Item> {
    let entries = program
        .ledger
        .iter()
        .map(|(&(line, number), entry)| spelled(statement(line, number)) + &spelled_entry(entry));
    let decimals = program
        .decimals
        .iter()
        .map(|(&written, exact)| format!("{:?}={exact:?}", f64::from_bits(written)));
    let mut text = vec![
        "// Each statement's time and position, then the ROM's reading of decimals: see `basic`."
            .into(),
        "bas2rs_runtime::ledger! {".into(),
    ];
    for words in [entries.collect::<Vec<_>>(), decimals.collect()] {
        let mut packed: Vec<String> = Vec::new();
        for word in words {
            match packed.last_mut().filter(|row| row.len() + word.len() < WIDTH - 14) {
                Some(row) => row.extend([" ", &word]),
                None => packed.push(word),
            }
        }
        text.extend(
            ["    [".into()]
                .into_iter()
                .chain(packed.iter().map(|row| format!("        {row:?}")))
                .chain(["    ]".into()]),
        );
    }
    text.into_iter().chain(["}".into()]).map(|row| rows.item(row)).collect()
}

fn spelled_entry(entry: &Entry) -> String {
    let mut text = format!("{}{}", if entry.is_quiet { '~' } else { '=' }, entry.before.cycles);
    for (name, cycles) in
        [("loop", entry.before_loop), ("in", entry.inside), ("out", entry.leaving.cycles)]
            .into_iter()
            .filter(|part| part.1 != 0)
    {
        let _ = write!(text, ",{name}={cycles}");
    }
    for (name, book) in [("makes", &entry.before), ("made", &entry.leaving)] {
        for Birth { variable, spelling, place } in &book.births {
            let spelling = spelling.replace(' ', "_");
            let _ =
                write!(text, ",{name}={variable}/{spelling}/{}/{}", place.line, place.statement);
        }
    }
    text.extend(entry.frame.map(|back| format!(",back={}", spelled(back))));
    text.extend(entry.burst.map(|burst| format!(",burst={}", burst.cycles)));
    text.extend(entry.burst.and_then(|burst| burst.high).map(|high| format!(",high={high}")));
    text + if entry.is_brief { ",brief" } else { "" }
}
