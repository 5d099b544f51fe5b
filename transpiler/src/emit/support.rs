//! What only the machine needs: the program's description, its ledger, and the second copies.

use super::expressions::{ident, integer};
use super::game::{dispatcher, is_own, prelude, variables};
use super::layout::File;
use super::{functions, port};
use crate::ir::{Definition, Program};
use bas2rs_runtime::prelude::Price;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::parse_quote;

pub fn write(file: &mut File, program: &Program, ledger: Vec<Vec<String>>) {
    let fields = description(program).into_iter().map(|(name, value)| {
        let name = ident(name);
        quote!(#name: #value)
    });
    file.gap();
    file.item(
        parse_quote!(pub static PROGRAM: Program = Program { #(#fields,)* ..Program::EMPTY };),
    );
    if !ledger.is_empty() {
        file.gap();
        file.comment(
            "What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.",
        );
        file.nest("bas2rs_runtime::ledger! {", "}", |file| {
            ledger.into_iter().for_each(|entry| file.packed(entry));
        });
    }
    if program.is_port() {
        return port::visible(file, program);
    }
    copies(file, program, "other_state");
    if let Some(fallback) = &program.fallback {
        file.gap();
        file.row("/// A second copy of the whole program, which assumes nothing.");
        file.nest("mod fallback {", "}", |file| {
            file.row(prelude(fallback));
            file.gap();
            file.item(variables(fallback, &quote!(pub)));
            copies(file, fallback, "state_at");
        });
    }
}

/// The fields of `PROGRAM` that differ from those of `Program::EMPTY`.
fn description(program: &Program) -> Vec<(&'static str, TokenStream)> {
    let about = &program.description;
    let (name, model) = (&about.name, ident(&format!("{:?}", about.model)));
    let run = match program.is_port() {
        true => port::runner(program),
        false => quote!(|zx, start| zx.run_states(start, state_at)),
    };
    let mut fields = vec![("run", run), ("name", quote!(#name)), ("model", quote!(Model::#model))];
    if let Some(open_jumps) = program.fallback.as_ref().map(|copy| copy.description.open_jumps) {
        let run = quote!(|zx, start| zx.run_fallback(start, fallback::state_at, #open_jumps));
        fields.push(("fallback", quote!(Some(#run))));
    }
    if let Some(first) = about.start.map(integer) {
        fields.push(("start", quote!(line(#first))));
    }
    if let Some(lines) = &about.entrances {
        let lines = lines.iter().map(|&line| integer(line));
        fields.push(("entrances", quote!(Some(&[#(#lines),*]))));
    }
    if about.zx81_frame_rate == 60 {
        fields.push(("zx81_frame_rate", quote!(60)));
    }
    match about.speed {
        Some(f64::INFINITY) => fields.push(("speed", quote!(f64::INFINITY))),
        Some(speed) => fields.push(("speed", quote!(#speed))),
        None => {}
    }
    fields.extend(about.joystick.as_ref().map(|keys| ("joystick", quote!(#keys))));
    if !about.keys.is_empty() {
        let keys = &about.keys;
        fields.push(("keys", quote!(#keys)));
    }
    let flags = [
        ("is_joystick_guessed", about.is_joystick_guessed),
        ("takes_letters", about.takes_letters),
        ("keeps_variables", about.keeps_variables),
        ("draws", about.draws),
        ("open_variables", about.open_variables),
        ("calls_machine_code", about.calls_machine_code),
        ("takes_any_variables", about.takes_any_variables),
        ("open_jumps", about.open_jumps),
        ("debug", about.debug),
    ];
    fields.extend(flags.into_iter().filter(|flag| flag.1).map(|(name, _)| (name, quote!(true))));

    let data = program.data.iter().map(|data| {
        let (line, name) = (integer(data.line), ident(&data.name));
        if data.is_integers() {
            quote!((#line, &Datum::integers(#name)))
        } else {
            quote!((#line, #name))
        }
    });
    let live_literals =
        about.live_literals.iter().map(|(address, length)| quote!((#address, #length)));
    let sequels = about.sequels.iter().map(|name| ident(name)).map(|name| quote!(&#name::PROGRAM));
    let tape =
        about.tape.iter().map(|block| Literal::byte_string(block)).map(|block| quote!(#block));
    let prices = about.prices.iter().map(|price| {
        let [line, statement] = [price.place.line, price.place.statement.into()].map(integer);
        let Price { paid, pass, cycles, finding_lines, finding_variables, .. } = *price;
        let figures = [paid, pass, cycles, finding_lines, finding_variables].map(integer);
        quote!(Price::new(#line, #statement, [#(#figures),*]))
    });
    let lists: [(&str, Vec<TokenStream>); 5] = [
        ("prices", prices.collect()),
        ("data", data.collect()),
        ("live_literals", live_literals.collect()),
        ("sequels", sequels.collect()),
        ("tape", tape.collect()),
    ];
    for (name, items) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        fields.push((name, quote!(&[#(#items),*])));
    }
    let areas = [
        ("text", &about.text),
        ("variables", &about.variables),
        ("zx81_state", &about.zx81_state),
        ("snapshot", &about.snapshot),
        ("cartridge", &about.cartridge),
    ];
    for (name, bytes) in areas.into_iter().filter(|area| !area.1.is_empty()) {
        let bytes = Literal::byte_string(bytes);
        fields.push((name, quote!(#bytes)));
    }
    fields
}

/// The variables by name, and the states and functions that are no part of the game.
fn copies(file: &mut File, program: &Program, dispatcher_name: &str) {
    let mut shown = Vec::new();
    for variable in &program.variables {
        let (spelling, name) = (&variable.spelling, || ident(&variable.name));
        match variable.definition {
            Definition::Constant { is_observed: false, .. } => {}
            Definition::Constant { .. } => {
                let name = name();
                shown.push(quote!(see(#spelling, &mut { #name });));
            }
            _ if variable.is_used => {
                let name = name();
                shown.push(quote!(see(#spelling, &mut self.#name);));
            }
            _ => {}
        }
    }
    let see = ident(if shown.is_empty() { "_" } else { "see" });
    file.gap();
    file.row("/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.");
    file.item(parse_quote! {
        impl Visible for Variables {
            fn each(&mut self, #see: &mut dyn FnMut(&str, &mut dyn Stored)) { #(#shown)* }
        }
    });
    let states: Vec<_> = program.states.iter().filter(|state| !is_own(program, state)).collect();
    if !states.is_empty() {
        file.gap();
        file.item(dispatcher(program, dispatcher_name, &states, quote!(None), &quote!(pub)));
    }
    for function in program.order.iter().map(|&id| &program.functions[id]) {
        if function.is_copy {
            functions::write(file, program, function, &quote!(pub));
        }
    }
}
