//! The values and variables of BASIC, and their formats in memory and on tape.

pub mod array;
pub mod loops;
pub mod number;
pub mod tape;
pub mod text;
pub mod value;
pub mod variables;
