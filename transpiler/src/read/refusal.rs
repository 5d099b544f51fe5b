//! Refusing a whole file.

use crate::diagnostic::{Diagnostic, printable};

/// The most that a file may hold, or a zip unpack to.
pub const SIZE_LIMIT: usize = 16 << 20;
pub const UNPACKS_TOO_LARGE: &str = "unpacks to more than the limit of 16 MiB";

/// An error about a whole file. `cause` goes on from its name.
pub fn problem(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("{} {cause}", printable(name)))
}
