//! Guesses names from a program's REMs, prompts and labels, and from what its statements do.
//! `keys` guesses how it is played.
//!
//! A dull name is better than a wrong one, so each guess is `None` unless the evidence agrees.
//! A guess is in snake case, but may be a Rust keyword or in use already.

mod actions;
mod activity;
mod keys;
mod phrases;
#[cfg(test)]
mod tests;
mod text;
mod titles;
mod variables;

pub use activity::activity;
pub use keys::{Keys, keys};
pub use text::printed;
pub use text::remark;
pub use titles::{title_of, titles_at_calls};
pub use variables::variables;

use crate::analyse::listing::{Listing, StmtId};

/// A name for a run of statements that is entered at the first: its REM, or else what it does.
pub fn routine(listing: &Listing, statements: &[StmtId]) -> Option<String> {
    title_of(listing, statements).or_else(|| activity(listing, statements, &[]))
}
