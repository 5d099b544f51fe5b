#![doc = include_str!("port.md")]

pub use crate::machine::port::{
    array::{Array, Elements, Grid, Row},
    computer::Machine,
    loops::{Loop, Steps, steps},
    numbers::*,
    text::{AsText, Span, Text, chr, digits, only_if},
    variables::Definable,
};
pub use crate::prelude::{
    COMMA, Content, Datum, Halt, Item, Items, NEWLINE, Printable, Report, Result, Value, at,
    bright, counting, data, down_to, flash, ink, inverse, over, paper, stream, tab, up_to,
};
pub use crate::spec::names::colours::*;
pub use std::f64::consts::PI;

// For the variables that keep the ROM's arithmetic.
pub use crate::prelude::{Integer, Number, Whole, num};

// For `support`.
#[doc(hidden)]
pub use crate::{
    codes,
    machine::port::run::run,
    prelude::{Model, Program, Stored, Visible, line, statement},
};
