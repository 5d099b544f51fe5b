//! Compiles Sinclair BASIC to Rust.

mod ast;
mod cost;
mod diagnostic;
mod image;
mod list;
mod parse;
mod read;
pub use diagnostic::{Diagnostic, Severity};
