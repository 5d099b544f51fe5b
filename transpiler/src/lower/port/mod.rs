//! The parts of BASIC that a port says in other words than the exact Rust.
//!
//! The exact Rust keeps every report of the ROM's, in the ROM's order. A port uses Rust's own numbers,
//! indexing and operators, which panic instead. All else is lowered in the same way for both.

mod addresses;
mod jumps;
mod loops;
mod numbers;
mod statements;
mod strings;
mod tables;
