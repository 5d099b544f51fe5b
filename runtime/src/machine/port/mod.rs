//! A second face of the machine, for ports: Rust's own numbers, and strings and arrays that panic.

mod addresses;
pub mod array;
pub mod computer;
mod failure;
pub mod loops;
pub mod numbers;
pub mod run;
mod short;
mod statements;
#[cfg(test)]
mod tests;
pub mod text;
mod text_tools;
pub mod variables;
