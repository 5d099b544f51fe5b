//! What a port has in place of the exact Rust's variables, state machine and support.

use super::expressions::{Context, ident, integer, place, variant};
use super::functions::{array_type, type_name};
use super::layout::File;
use crate::ir::{self, Definition, Op, Program, Role, Routine, Stmt, Type, Variable};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;
use syn::parse_quote;

fn fields(program: &Program) -> impl Iterator<Item = (usize, &Variable)> {
    let is_field =
        |variable: &Variable| !matches!(variable.definition, Definition::Constant { .. });
    program.variables.iter().enumerate().filter(move |(_, it)| it.is_used && is_field(it))
}

/// The fields that something reads, as rustc sees it.
fn read_fields(program: &Program) -> HashSet<usize> {
    let mut read = HashSet::new();
    for &id in &program.order {
        ir::each(&program.functions[id].body, &mut |stmt| {
            let skipped =
                matches!(stmt, Stmt::Assign(target, _) if matches!(target.op, Op::Field(_)));
            for expr in stmt.exprs().into_iter().skip(skipped.into()) {
                expr.walk(&mut |part| {
                    if let Op::Field(field) | Op::Element { array: field, .. } = part.op {
                        read.insert(field);
                    }
                });
            }
        });
    }
    read
}

pub fn variables(file: &mut File, program: &Program, visibility: &TokenStream) {
    let (read, mut with_body) = (read_fields(program), HashSet::new());
    program.each_expr(&mut |expr| {
        if let Op::Runtime { routine: Routine::SetBody | Routine::Body, arguments } = &expr.op
            && let Op::Field(record) = arguments[0].op
        {
            with_body.insert(record);
        }
    });
    let declared = fields(program).map(|(id, variable)| {
        let number = |kind| type_name(Type::Number(kind), program);
        let ty = match variable.definition {
            Definition::Number(kind) => number(kind),
            Definition::Array(kind, ref bounds) => array_type(kind, bounds, program),
            Definition::Loop(kind) => {
                let (counter, state) =
                    (number(kind), with_body.contains(&id).then(|| quote!(, State)));
                quote!(Loop<#counter #state>)
            }
            Definition::Text | Definition::Constant { .. } => quote!(Text),
        };
        let name = ident(&variable.name);
        let allowance = (!read.contains(&id)).then(|| quote!(#[allow(dead_code)]));
        quote!(#allowance #visibility #name: #ty)
    });
    if fields(program).all(|(_, variable)| variable.start.is_none()) {
        return file.item(
            parse_quote!(#[derive(Default)] #visibility struct Variables { #(#declared),* }),
        );
    }
    file.item(parse_quote!(#visibility struct Variables { #(#declared),* }));
    let values = fields(program).map(|(_, variable)| {
        let name = ident(&variable.name);
        let value = match (&variable.start, &variable.definition) {
            (Some(value), _) => Context::outside(program).expr(value),
            (None, Definition::Number(ir::Kind::Int)) => integer(0),
            (None, Definition::Number(ir::Kind::Float)) => parse_quote!(0.0),
            (None, _) => parse_quote!(Default::default()),
        };
        quote!(#name: #value)
    });
    file.gap();
    file.row("/// The values that the program was saved with.");
    file.item(parse_quote! {
        impl Default for Variables {
            fn default() -> Variables { Variables { #(#values),* } }
        }
    });
}

/// The function that is the whole program, if there is no state machine.
fn only_function(program: &Program) -> Option<&ir::Function> {
    let function = &program.functions[program.states.first()?.function];
    (function.role == Role::State && function.results.is_empty()).then_some(function)
}

pub fn state_machine(file: &mut File, program: &Program, visibility: &TokenStream) {
    if only_function(program).is_some() || program.states.is_empty() {
        return;
    }
    file.gap();
    file.row("#[derive(Clone, Copy)]");
    let public = if visibility.is_empty() { "" } else { "pub(super) " };
    file.nest(&format!("{public}enum State {{"), "}", |file| {
        for state in &program.states {
            file.row(&format!("/// Line {}.", ir::spelled(state.places[0])));
            file.row(&format!("{},", variant(program, state)));
        }
    });
    let arms = program.states.iter().map(|state| {
        let (name, callee) = (ident(&variant(program, state)), &program.functions[state.function]);
        let call = Context::outside(program).call(callee, []);
        match (callee.role, callee.is_fallible) {
            (Role::State, true) => quote!(State::#name => #call,),
            (Role::State, false) => quote!(State::#name => Ok(#call),),
            (_, true) => quote!(State::#name => { #call?; zx.go_back() }),
            (_, false) => quote!(State::#name => { #call; zx.go_back() }),
        }
    });
    let callees = || program.states.iter().map(|state| &program.functions[state.function]);
    let needs_machine = callees().any(|callee| callee.takes_machine || callee.role != Role::State);
    let zx = ident(if needs_machine { "zx" } else { "_zx" });
    let v =
        ident(if callees().any(|callee| callee.access != ir::Access::None) { "v" } else { "_v" });
    file.gap();
    file.row("/// Runs one state, which names the next.");
    file.item(parse_quote! {
        #visibility fn step(#zx: &mut Machine, #v: &mut Variables, state: State) -> Result<State> {
            match state { #(#arms)* }
        }
    });
}

/// The value of `Program::run`.
pub fn runner(program: &Program) -> TokenStream {
    let entrances = program.states.iter().filter(|state| state.is_entrance).map(|state| {
        let (place, name) = (place(state.places[0]), ident(&variant(program, state)));
        if only_function(program).is_some() {
            quote!((#place, ()))
        } else {
            quote!((#place, State::#name))
        }
    });
    let step = match only_function(program) {
        Some(function) => {
            let call = Context::outside(program).call(function, []);
            let call = if function.is_fallible { quote!(#call?) } else { quote!(#call) };
            let v = ident(if function.access == ir::Access::None { "_" } else { "v" });
            quote!(|zx, #v: &mut Variables, ()| { #call; zx.end() })
        }
        None if program.states.is_empty() => quote!(|zx, _: &mut Variables, ()| zx.end()),
        None => quote!(step),
    };
    let hidden = program.description.hidden_numbers.join(" ");
    quote!(|zx, start| bas2rs_runtime::port::run(zx, start, &[#(#entrances),*], #hidden, #step))
}

/// Lets SAVE, LOAD and machine code find the variables, if the program has them do so.
pub fn visible(file: &mut File, program: &Program) {
    let mut is_lent = false;
    program.each_expr(&mut |expr| {
        is_lent |= expr.own_effects.contains(ir::Effects::LENDS) && expr.routine().is_some()
    });
    let mut shown = Vec::new();
    for variable in program.variables.iter().filter(|it| is_lent && it.is_used && it.may_exist) {
        let (spelling, name) = (&variable.spelling, ident(&variable.name));
        shown.push(match variable.definition {
            Definition::Constant { .. } => quote!(see(#spelling, &mut { #name });),
            Definition::Number(_) => quote!(see(#spelling, &mut self.#name);),
            _ => quote!(see(#spelling, self.#name.stored());),
        });
    }
    let see = ident(if shown.is_empty() { "_" } else { "see" });
    file.gap();
    file.row("/// The variables that tapes and machine code see, by their names in the BASIC.");
    file.item(parse_quote! {
        impl Visible for Variables {
            fn each(&mut self, #see: &mut dyn FnMut(&str, &mut dyn Stored)) { #(#shown)* }
        }
    });
}
