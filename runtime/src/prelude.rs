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

/// Ties a function to the BASIC that it came from.
///
/// A comment such as `/// 630` or `/// 630:2` inside it names a line and a statement. The attribute
/// turns it into the place that a report gives and the time that the ROM took, from the ledger in
/// `support`. `/// After 630.` gives the place alone. Other comments, and layout, mean nothing.
///
/// Each loop, one added by hand included, lets the host draw and sees BREAK. So the function takes
/// `zx`, and gives a [`Result`]. A decimal that the ROM misread in the listing is read as it did.
///
/// The [module's example](self) has one.
pub use bas2rs_macros::basic;
/// DATA: `data![1, 2.5, "THREE"]` is a `&[Datum]`.
pub use bas2rs_macros::data;

// For `support` and the compiler.
#[doc(hidden)]
pub use crate::{
    array::Slot,
    go_sub,
    machine::rom_call_is_supplied,
    model::Model,
    place::JUNK,
    variables::{Saved, SavedVariable, has_early_end, saved_variables, variables_area},
};
