//! The values and variables of BASIC, and their formats in memory and on tape.

pub mod array;
pub mod loops;
pub mod number;
pub mod tape;
pub mod text;
pub mod tune;
pub mod value;
pub mod variables;

// What the layers above use most.
pub(crate) use array::{Array, Dimensioned, Subscripts};
pub(crate) use loops::{Loop, loop_bytes};
pub(crate) use number::{Number, Operand, Subscript, Whole, num, rarely};
pub(crate) use tape::{line_number, whole_lines};
pub(crate) use text::{Bound, HEADER_BYTES, Temp, Text, chr, fit, join};
pub(crate) use value::Value;
pub(crate) use variables::{NUMBER_BYTES, Saved, SavedVariable, Serial, Stored, Visible};
