//! Warnings: slips that the ROM would accept, and things in a listing that we cannot reproduce.
//!
//! A lint is a function from a `Context` to its warnings. Its code, message, fix and tests stand
//! together, in the file for its subject.

mod context;
mod data;
mod failures;
mod flow;
mod jumps;
mod loops;
mod lost_text;
mod memory;
mod names;
mod proofs;
mod silence;
mod subroutines;
mod tapes;
#[cfg(test)]
mod testing;
mod tunes;
mod val_strings;

use crate::analyse::Analysis;
use crate::ast::Tree;
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::outline::Outline;
use context::{BadLines, Context};
pub use lost_text::blame_lost_text;
pub use proofs::Proofs;
pub use silence::{ALLOW, Silence};

type Lint = fn(&Context) -> Vec<Diagnostic>;

const FOR_ANY_PROGRAM: &[Lint] = &[
    loops::reused_counters,
    memory::warnings,
    tapes::warnings,
    tunes::warnings,
    val_strings::warnings,
    failures::warnings,
    silence::misspelt_codes,
];

/// These would be false of a program that has more lines than its text shows.
const FOR_WHOLE_PROGRAMS: &[Lint] = &[
    loops::nexts_without_for,
    failures::loops_past_arrays,
    data::shortages,
    subroutines::warnings,
    jumps::missing_lines,
    jumps::unreached_lines,
    jumps::dead_lines,
    names::undefined,
    names::read_too_soon,
    names::misspelt_targets,
];

/// Every warning of a program that has no error, in the order of its lines.
pub fn warnings(outline: &Outline, analysis: Option<&Analysis>) -> Vec<Diagnostic> {
    run(&Context::new(outline, analysis, BadLines::default()))
}

/// The warnings that will still be true when the errors are mended.
pub fn warnings_beside_errors(
    image: &Image,
    mut tree: Tree,
    found: &[Diagnostic],
) -> Vec<Diagnostic> {
    let bad_lines = BadLines::take_from(&mut tree, image, found);
    run(&Context::new(&Outline::new(image, &tree), None, bad_lines))
}

fn run(context: &Context) -> Vec<Diagnostic> {
    let more = if context.is_whole { FOR_WHOLE_PROGRAMS } else { &[] };
    let mut warnings: Vec<_> =
        FOR_ANY_PROGRAM.iter().chain(more).flat_map(|lint| lint(context)).collect();
    warnings.sort_by_key(|warning| warning.line);
    warnings
}
