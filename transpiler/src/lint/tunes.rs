//! Strings that PLAY would stop at.

use super::context::Context;
use crate::ast::{Command, Expr, Stmt, Target, Variable};
use crate::detokenise::plain_text;
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::report::{Halt, Report, Result};
use bas2rs_runtime::tune::{self, Fault, Listener};
use std::collections::HashMap;

/// For each character of a string. Any more are those of a repeat that never ends.
const WAITS_A_CHARACTER: usize = 200;
const CHARACTERS_SHOWN: usize = 12;

/// Hears nothing, and leaves after so many waits.
struct Impatient(usize);

impl Listener for Impatient {
    fn write(&mut self, _: u8, _: u8) {}

    fn wait(&mut self, _: u32) -> Result<()> {
        self.0 = self.0.checked_sub(1).ok_or(Halt::Quit)?;
        Ok(())
    }
}

pub fn warnings(Context { outline, is_whole, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    // For each string variable, its only assignment, if that is of a literal.
    let mut literals: HashMap<&str, Option<(usize, &[u8])>> = HashMap::new();
    for (index, kind) in outline.kinds().enumerate() {
        let literal = match kind {
            Stmt::Let(Target::Text(_, parts), Expr::Text { bytes, .. }) if parts.is_empty() => {
                Some((index, &bytes[..]))
            }
            _ => None,
        };
        let targets = kind.targets().into_iter().map(Variable::of_target);
        let mut changed: Vec<Variable> = targets.chain(Variable::made_by(kind)).collect();
        changed.dedup();
        for variable in changed.into_iter().filter(|variable| variable.suffix == "$") {
            literals.entry(variable.name).and_modify(|known| *known = None).or_insert(literal);
        }
    }
    let mut warnings = Vec::new();
    for (index, step) in outline.steps.iter().enumerate() {
        let Stmt::Command(Command::Play, voices) = step.kind else { continue };
        for voice in voices {
            let (index, codes) = match voice {
                Expr::Text { bytes, .. } => (index, &bytes[..]),
                Expr::TextVariable(name, None) if *is_whole && !bad_lines.exist => {
                    let Some(literal) = literals.remove(name.as_str()).flatten() else { continue };
                    literal
                }
                _ => continue,
            };
            let played =
                tune::play(&[codes], &mut Impatient(WAITS_A_CHARACTER * (codes.len() + 1)));
            let Err(Fault { halt: Halt::Report(report), offset }) = played else { continue };
            let model = outline.image.model;
            let before = plain_text(model, &codes[offset.saturating_sub(CHARACTERS_SHOWN)..offset]);
            let (code, words) = (report.code(), model.message(report));
            let message =
                format!("PLAY stops at the end of `{before}`, with report {code} {words}");
            warnings.push(outline.steps[index].warn("bad-tune", message, hint(report)));
        }
    }
    warnings
}

fn hint(report: Report) -> &'static str {
    match report {
        Report::InvalidNoteName => {
            "notes are a to g and A to G, commands are capitals, and only a note or `&` may follow a length"
        }
        Report::OutOfRange => {
            "lengths are 1 to 12, O is 0 to 8, V 0 to 15, W 0 to 7 and T 60 to 240; N parts two numbers"
        }
        Report::TooManyBrackets => "repeats may be four deep",
        Report::TooManyTiedNotes => "a tie may have four triplet lengths",
        _ => "a note or a number is out of the chip's range",
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::found_after;
    use bas2rs_runtime::Model::Spectrum128;

    #[test]
    fn a_bad_note_is_found_in_a_literal_and_in_a_variable_that_only_holds_one() {
        let found = |listing| found_after(Spectrum128, listing, |_| {});
        assert_eq!(
            found("10 PLAY \"cde)\",\"3ggh\""),
            ["10 bad-tune: PLAY stops at the end of `3ggh`, with report k Invalid note name"]
        );
        assert!(found("10 LET a$=\"V16c\" | 20 PLAY a$")[0].starts_with("10 bad-tune"));
        assert_eq!(found("10 LET a$=\"V16c\": LET a$(3)=\"5\": PLAY a$,\")\""), [""; 0]);
    }
}
