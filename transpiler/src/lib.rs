//! Compiles Sinclair BASIC to Rust.

mod ast;
mod cost;
mod diagnostic;
mod image;
mod parse;
pub use diagnostic::{Diagnostic, Severity};
