//! Runs the lints on a listing whose lines are divided by ` | `.

use crate::image::Image;
use crate::pipeline::warnings;
use crate::testing::program;
use bas2rs_runtime::Model::{self, Spectrum};

/// Each warning as `LINE CODE: MESSAGE`.
pub fn found_after(model: Model, listing: &str, change: impl FnOnce(&mut Image)) -> Vec<String> {
    let (mut image, tree) = program(model, &listing.replace(" | ", "\n"));
    change(&mut image);
    warnings(&image, &tree, &Default::default())
        .iter()
        .map(|w| format!("{} {}: {}", w.line.unwrap(), w.code, w.message))
        .collect()
}

/// There must be one warning that starts with each of `expected`, and no other.
#[track_caller]
pub fn check(listing: &str, expected: &[&str]) {
    let found = found_after(Spectrum, listing, |_| {});
    let agree = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}
