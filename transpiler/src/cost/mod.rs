//! The processor cycles that the ROM would spend on each statement, worked out from the text.
//!
//! A statement is first a tally of small jobs, such as "pass a variable" or "add two integers".
//! The runtime's table prices each job, and `fit` finds those prices by timing the real ROMs.

mod expressions;
#[cfg(test)]
mod fit;
mod fractions;
mod order;
mod statements;
mod tally;
#[cfg(test)]
mod tests;
mod text;

use crate::ast::Tree;
use crate::image::Image;
use crate::outline::Outline;
use statements::Estimator;

/// The fixed cycles of each statement, in program order.
pub fn statement_costs(image: &Image, tree: &Tree) -> Vec<u32> {
    let outline = Outline::new(image, tree);
    let estimator = Estimator::new(&outline);
    (0..outline.steps.len()).map(|step| estimator.tally(step).cycles(image.model)).collect()
}
