//! The Sinclair machines that programs compiled by bas2rs run on.

mod array;
#[doc(hidden)]
pub mod charset;
mod evaluate;
mod host;
#[doc(hidden)]
pub mod keyword;
mod loops;
#[doc(hidden)]
pub mod machine;
mod model;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod pace;
mod place;
mod program;
#[doc(hidden)]
pub mod report;
mod screen;
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources;
#[doc(hidden)]
pub mod tape;
mod text;
mod value;
mod variables;

#[cfg(feature = "native")]
pub use host::native::main;
#[cfg(all(feature = "web", not(feature = "native")))]
#[doc(hidden)]
pub use host::web::main;
pub use host::{Activity, Controls, Frame, Host, Key};
pub use machine::session::{Ending, run};
pub use model::Model;
pub use program::Program;
pub use screen::{Cell, Screen};

/// What generated code uses. It is tied to the exact version of bas2rs that generated it.
#[doc(hidden)]
pub mod prelude {
    pub use crate::array::{Array, Grid, Row, Slot};
    pub use crate::loops::Loop;
    pub use crate::machine::display::items::{
        COMMA, Item, NEWLINE, at, bright, flash, ink, inverse, number, over, paper, stream, tab,
        text,
    };
    pub use crate::machine::tape::Content;
    pub use crate::machine::{Datum, Machine, State, rom_call_is_supplied};
    pub use crate::model::Model;
    pub use crate::number::{
        Integer, Number, Subscript, UNSET, Whole, counting, down_to, num, up_to,
    };
    pub use crate::place::{Place, line, statement};
    pub use crate::program::Program;
    pub use crate::report::{Halt, Report, Result};
    pub use crate::text::{BasicString, Bound, Temp, Text, chr, join, narrow};
    pub use crate::value::Value;
    pub use crate::variables::{Saved, SavedVariable, Stored, Visible, saved_variables};
    pub use crate::zx81;
}
