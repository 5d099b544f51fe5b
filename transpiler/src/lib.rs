//! Compiles Sinclair BASIC to Rust.

mod ast;
mod diagnostic;
mod image;
