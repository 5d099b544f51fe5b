//! USR, PEEK and POKE at constant addresses where a compiled program differs from the machine.

use super::context::Context;
use crate::ast::{Command, Expr, Function, Stmt};
use crate::diagnostic::Diagnostic;
use crate::image::HEADER_LENGTH;
use crate::outline::{Outline, Step, constant_word};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::rom_call_is_supplied;

pub fn warnings(Context { outline, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    // Mending a bad line moves those after it.
    let compiled = if bad_lines.exist { Vec::new() } else { compiled_text(outline) };
    let mut warnings = Vec::new();
    for step in &outline.steps {
        let uses = step.expressions().into_iter();
        warnings
            .extend(uses.filter_map(|expr| use_of_rom(step, expr, outline.image.model)).take(1));
        if let Stmt::Command(Command::Poke, operands) = step.kind
            && let Some(address) = constant_word(outline.image.model, &operands[0])
            && let Some(Some(line)) = compiled.get(usize::from(address))
        {
            let message =
                format!("this POKE rewrites line {line}, which a compiled program cannot follow");
            let hint =
                "it stops here; only REMs, line numbers, strings and hidden numbers can be changed";
            warnings.push(step.warn("rewrites-program", message, hint));
        }
    }
    warnings
}

fn use_of_rom(step: &Step, expr: &Expr, model: Model) -> Option<Diagnostic> {
    let Expr::Call(function @ (Function::Usr | Function::Peek), operands) = expr else {
        return None;
    };
    let address =
        constant_word(model, &operands[0]).filter(|&address| address < model.spec().font.start)?;
    match function {
        Function::Usr if rom_call_is_supplied(model, address) => None,
        Function::Usr => Some(step.warn(
            "calls-rom",
            format!("USR {address} calls a ROM routine that bas2rs does not supply"),
            "it stops here with a message, unless you give your own ROM image with `--rom`",
        )),
        _ => Some(step.warn(
            "reads-rom",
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
            // Literals are read as the program runs, and remarks not at all.
            step.literal_bytes().for_each(|bytes| owners[start..][bytes].fill(None));
            if let Stmt::Rem(_) = step.kind {
                owners[start..][step.statement.bytes.clone()][1..].fill(None);
            }
        }
        if owners.len() > usize::from(u16::MAX) {
            // A program that does not fit is kept outside the memory.
            return Vec::new();
        }
    }
    owners
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn uses_of_the_rom() {
        check("10 PRINT USR 3582;USR 40000;PEEK 15616", &[]);
        check(
            "10 PRINT USR 1234 | 20 PRINT PEEK 5",
            &["10 calls-rom: USR 1234 calls", "20 reads-rom: PEEK 5 reads"],
        );
    }

    #[test]
    fn pokes_into_the_program() {
        check("10 REM .. | 20 PRINT \"a\": POKE 23756,0: POKE 23760,0: POKE 23769,0", &[]);
        check(
            "10 REM .. | 20 PRINT \"a\": POKE 23767,224",
            &["20 rewrites-program: this POKE rewrites line 20"],
        );
    }
}
