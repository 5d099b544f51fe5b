//! Warnings: slips that the ROM would accept, and things in a listing that we cannot reproduce.

mod failures;
mod flow;
mod jumps;
mod loops;
mod lost_text;
mod memory;
mod names;
mod proofs;
mod tapes;
#[cfg(test)]
mod tests;
mod val_strings;

use crate::analyse::Analysis;
use crate::ast::{Stmt, TapeAction, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::outline::{Outline, Step};
use flow::Flow;
pub use lost_text::blame_lost_text;
pub use proofs::Proofs;

/// Every warning, in the order of the program. A program that did not parse would give false ones.
pub fn warnings(image: &Image, tree: &Tree, analysis: Option<&Analysis>) -> Vec<Diagnostic> {
    let outline = Outline::new(image, tree);
    let flow = Flow::new(&outline);
    let mut warnings =
        [loops::reused_counters, memory::warnings, tapes::warnings, val_strings::warnings]
            .map(|check| check(&outline))
            .concat();
    let is_whole = !merges(&outline);
    let proofs = Proofs::new(&outline, analysis.filter(|_| is_whole));
    warnings.extend(failures::warnings(&outline, &proofs, is_whole));
    if is_whole {
        warnings.extend(loops::nexts_without_for(&outline, &flow));
        warnings.extend(jumps::missing_lines(&outline));
        warnings.extend(jumps::unreached_lines(&outline, &flow));
        warnings.extend(jumps::dead_lines(&outline, &flow, &proofs));
        warnings.extend(names::warnings(&outline));
        warnings.extend(names::read_too_soon(&outline, &proofs));
        warnings.extend(names::misspelt_targets(&outline));
    }
    warnings.sort_by_key(|warning| warning.line);
    warnings
}

/// MERGE brings lines and variables that are not in the text.
fn merges(outline: &Outline) -> bool {
    outline.kinds().any(|kind| matches!(kind, Stmt::Tape { action: TapeAction::Merge, .. }))
}

/// A warning that underlines a statement.
fn warn(step: &Step, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    let mut warning = Diagnostic::warning(message).with_hint(hint).in_line(step.stored.number);
    warning.span = step.stored.span(step.statement.bytes.clone());
    warning
}
