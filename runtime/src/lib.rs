//! The Sinclair machines that programs compiled by bas2rs run on.

#[doc(hidden)]
pub mod charset;
mod host;
#[doc(hidden)]
pub mod keyword;
#[doc(hidden)]
pub mod machine;
mod model;
#[doc(hidden)]
pub mod number;
mod place;
mod program;
#[doc(hidden)]
pub mod report;
mod screen;

pub use host::{Activity, Controls, Frame, Host, Key};
pub use model::Model;
pub use program::Program;
pub use screen::{Cell, Screen};

/// What generated code uses. It is tied to the exact version of bas2rs that generated it.
#[doc(hidden)]
pub mod prelude {
    pub use crate::machine::Machine;
    pub use crate::model::Model;
    pub use crate::number::{Integer, Number, Subscript, UNSET, Whole, num, steps};
    pub use crate::place::{Place, line, statement};
    pub use crate::program::Program;
    pub use crate::report::{Halt, Report, Result};
    pub use crate::zx81;
}
