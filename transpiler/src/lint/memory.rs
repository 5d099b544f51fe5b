//! USR, PEEK and POKE at constant addresses where a compiled program differs from the machine.

use super::warn;
use crate::ast::{Command, Expr, Function, Stmt};
use crate::diagnostic::Diagnostic;
use crate::image::{HEADER_LENGTH, HIDDEN_LENGTH};
use crate::outline::{Outline, Step, constant_word};
use bas2rs_runtime::Model;
use bas2rs_runtime::machine::rom_call_is_supplied;
use std::ops::Range;

pub fn warnings(outline: &Outline) -> Vec<Diagnostic> {
    let compiled = compiled_text(outline);
    let mut warnings = Vec::new();
    for step in &outline.steps {
        let uses = step.expressions().into_iter();
        warnings
            .extend(uses.filter_map(|expr| use_of_rom(step, expr, outline.image.model)).take(1));
        if let Stmt::Command(Command::Poke, operands) = step.kind
            && let Some(address) = constant_word(&operands[0])
            && let Some(Some(line)) = compiled.get(usize::from(address))
        {
            warnings.push(warn(
                step,
                format!("this POKE rewrites line {line}, which a compiled program cannot follow"),
                "it stops here; only REMs, line numbers, strings and hidden numbers can be changed",
            ));
        }
    }
    warnings
}

fn use_of_rom(step: &Step, expr: &Expr, model: Model) -> Option<Diagnostic> {
    let Expr::Call(function @ (Function::Usr | Function::Peek), operands) = expr else {
        return None;
    };
    let address =
        constant_word(&operands[0]).filter(|&address| address < model.spec().font.start)?;
    match function {
        Function::Usr if rom_call_is_supplied(model, address) => None,
        Function::Usr => Some(warn(
            step,
            format!("USR {address} calls a ROM routine that bas2rs does not supply"),
            "it stops here with a message, unless you give your own ROM image with `--rom`",
        )),
        _ => Some(warn(
            step,
            format!("PEEK {address} reads the ROM, which a compiled program does not have"),
            "it gives 0, unless you give your own ROM image with `--rom`",
        )),
    }
}

/// For each address, the number of the line whose compiled code was made from the byte there.
fn compiled_text(outline: &Outline) -> Vec<Option<u16>> {
    let mut owners = vec![None; outline.image.model.program_start().into()];
    for (line, stored) in outline.image.lines.iter().enumerate() {
        let start = owners.len() + HEADER_LENGTH;
        owners.resize(start, None);
        owners.resize(start + stored.bytes.len() + 1, Some(stored.number));
        for step in &outline.steps[outline.start_of(line)..outline.start_of(line + 1)] {
            changeable(step).for_each(|bytes| owners[start..][bytes].fill(None));
        }
        if owners.len() > usize::from(u16::MAX) {
            // A program that does not fit is kept outside the memory.
            return Vec::new();
        }
    }
    owners
}

/// The bytes of a statement that are read as the program runs, or not at all.
fn changeable(step: &Step) -> impl Iterator<Item = Range<usize>> {
    let Range { start, end } = step.statement.bytes;
    let remark = matches!(step.kind, Stmt::Rem(_)).then_some(start + 1..end);
    let literals = step.expressions().into_iter().filter_map(|expr| match expr {
        Expr::Number { offset: Some(offset), .. } => Some(*offset..offset + HIDDEN_LENGTH),
        Expr::Text { offset: Some(offset), bytes } => Some(*offset..offset + bytes.len()),
        _ => None,
    });
    literals.chain(remark)
}
