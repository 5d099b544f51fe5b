//! The processor cycles that the ROM would spend on each statement, worked out from the text.
//!
//! A statement is first a tally of small jobs, such as "pass a variable" or "add two integers".
//! The runtime's table prices each job, and `fit` finds those prices by timing the real ROMs.

// A new statement or function must not compile until it has a price.
#![deny(clippy::wildcard_enum_match_arm)]

mod expressions;
#[cfg(test)]
mod fit;
mod order;
mod statements;
mod tally;
#[cfg(test)]
mod tests;
mod text;

use crate::outline::Outline;
use bas2rs_runtime::pace::Job;
use statements::Estimator;

/// The fixed cycles of a statement, and the parts of them that go on searches.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cycles: u32,
    pub finding_lines: u32,
    pub finding_variables: u32,
}

/// The fixed cycles of each statement, in program order.
pub fn statement_costs(outline: &Outline) -> Vec<u32> {
    let estimator = Estimator::new(outline);
    (0..outline.steps.len()).map(|step| estimator.tally(step).cycles(outline.image.model)).collect()
}

/// The same, with the searches told apart.
pub fn itemised_costs(outline: &Outline) -> Vec<Cost> {
    let (estimator, model) = (Estimator::new(outline), outline.image.model);
    let cost = |step: usize| {
        let tally = estimator.tally(step);
        Cost {
            cycles: tally.cycles(model),
            finding_lines: tally.part(&[Job::PassLine]).cycles(model),
            finding_variables: tally.part(&[Job::PassVariable, Job::PassNameLetter]).cycles(model),
        }
    };
    (0..outline.steps.len()).map(cost).collect()
}
