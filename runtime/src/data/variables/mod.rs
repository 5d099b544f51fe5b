//! How the runtime sees a compiled program's variables by name, for VAL, PEEK, SAVE and the like.

mod numeric;
mod saved;
#[cfg(test)]
mod tests;

pub use numeric::Numeric;
pub(crate) use saved::{
    CHARACTERS, END_OF_VARIABLES, NUMBER_BYTES, NUMBERS, SHAPELESS, stored_bytes,
};
pub use saved::{Saved, SavedVariable, has_early_end, saved_variables, variables_area};

use crate::data::number::Number;
use crate::spec::{Report, Result};
use std::any::Any;
use std::num::NonZeroU64;

/// Comes before a counter's name in the name of its `Loop`.
pub(crate) const LOOP_PREFIX: &str = "for ";

/// Counts up as variables are made, and so gives their order in the variables area.
pub type Serial = NonZeroU64;

/// A program's variables. Names are in lower case: `score`, `a()`, `a$`, and `for i` for a `Loop`.
pub trait Visible {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored));
}

impl Visible for &mut dyn Visible {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        (**self).each(see);
    }
}

/// For a program that has no variables.
impl Visible for () {
    fn each(&mut self, _: &mut dyn FnMut(&str, &mut dyn Stored)) {}
}

/// One variable, in whatever type the compiler chose for it.
pub trait Stored: Any {
    /// `None` while it does not exist.
    fn save(&self) -> Option<Saved>;

    /// False if this type cannot hold the value.
    fn restore(&mut self, saved: &Saved, serial: Serial) -> bool;

    fn unset(&mut self);

    /// Its bytes in the variables area, leaving out the name of a simple number.
    fn size(&self) -> Option<usize>;

    /// Only strings and arrays know theirs. The machine keeps those of simple numbers.
    fn serial(&self) -> Option<Serial> {
        None
    }

    fn bounds(&self) -> &[u16] {
        &[]
    }

    fn number(&self, _subscripts: &[Number]) -> Result<Number> {
        Err(Report::VariableNotFound.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Loop,
    Array,
    Text,
}

impl Kind {
    pub(crate) fn of(name: &str) -> Kind {
        match name.as_bytes().last() {
            Some(b'$') => Kind::Text,
            Some(b')') => Kind::Array,
            _ if name.starts_with(LOOP_PREFIX) => Kind::Loop,
            _ => Kind::Number,
        }
    }
}
