#![doc = include_str!("prelude.md")]

pub use crate::data::array::{Array, Grid, Row};
pub use crate::data::loops::Loop;
pub use crate::data::number::{
    Integer, Number, Subscript, UNSET, Whole, counting, down_to, num, up_to,
};
pub use crate::data::text::{BasicString, Bound, Temp, Text, chr, join, narrow};
pub use crate::data::value::Value;
pub use crate::data::variables::{Stored, Visible};
pub use crate::hardware::memory::Datum;
pub use crate::machine::{Machine, Program, State};
pub use crate::rom::console::items::{
    COMMA, Item, NEWLINE, at, bright, flash, ink, inverse, over, paper, stream, tab,
};
pub use crate::rom::console::printable::{Items, Printable};
pub use crate::rom::tape::Content;
pub use crate::spec::names::colours::*;
pub use crate::spec::place::{Place, line, statement};
pub use crate::spec::report::{Halt, Report, Result};
pub use crate::{codes, zx81};

/// Gives a function back the bookkeeping that was moved to the ledger in `support`: which BASIC
/// statement is running, what it costs, and where the host may draw and see BREAK.
pub use bas2rs_macros::basic;
/// DATA: `data![1, 2.5, "THREE"]` is a `&[Datum]`.
pub use bas2rs_macros::data;

// For `support` and the compiler.
#[doc(hidden)]
pub use crate::{
    data::array::Slot,
    data::number::narrow as quick,
    data::variables::{Saved, SavedVariable, has_early_end, saved_variables, variables_area},
    machine::price::Price,
    machine::quick::Done,
    rom::z80::rom_call_is_supplied,
    spec::{model::Model, place::JUNK},
};
