#![doc = include_str!("prelude.md")]

pub use crate::array::{Array, Grid, Row};
pub use crate::deck::Content;
pub use crate::display::items::{
    COMMA, Item, NEWLINE, at, bright, flash, ink, inverse, over, paper, stream, tab,
};
pub use crate::display::printable::{Items, Printable};
pub use crate::loops::Loop;
pub use crate::machine::{Machine, Program, State};
pub use crate::number::{Integer, Number, Subscript, UNSET, Whole, counting, down_to, num, up_to};
pub use crate::place::{Place, line, statement};
pub use crate::report::{Halt, Report, Result};
pub use crate::store::Datum;
pub use crate::text::{BasicString, Bound, Temp, Text, chr, join, narrow};
pub use crate::value::Value;
pub use crate::variables::{Stored, Visible};
pub use crate::{codes, zx81};

/// Gives a function back the bookkeeping that was moved to the ledger in `support`: which BASIC
/// statement is running, what it costs, and where the host may draw and see BREAK.
pub use bas2rs_macros::basic;
/// DATA: `data![1, 2.5, "THREE"]` is a `&[Datum]`.
pub use bas2rs_macros::data;

// For `support` and the compiler.
#[doc(hidden)]
pub use crate::{
    array::Slot,
    machine::rom_call_is_supplied,
    model::Model,
    place::JUNK,
    variables::{Saved, SavedVariable, has_early_end, saved_variables, variables_area},
};
