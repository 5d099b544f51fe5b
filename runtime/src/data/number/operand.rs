//! Operands that reach a quick path without first becoming a `Number`.

use super::{Number, Whole};
use crate::spec::Result;

/// A number of any type, as PEEK and POKE take it.
pub trait Operand: Into<Number> + Copy {
    /// The value, if it is an `i32` with no fault.
    #[inline]
    fn exact_integer(self) -> Option<i32> {
        let number = self.into();
        (f64::from(number.as_i32()) == number.value).then_some(number.as_i32())
    }
}

impl Operand for Number {}

impl Operand for f64 {}

impl Operand for bool {}

impl Operand for u8 {}

impl Operand for u16 {}

impl Operand for usize {}

impl Operand for i32 {
    #[inline]
    fn exact_integer(self) -> Option<i32> {
        Some(self)
    }
}

impl Operand for Whole {
    #[inline]
    fn exact_integer(self) -> Option<i32> {
        self.is_integer().then_some(self.as_i32())
    }
}

impl<T: Operand> Operand for Result<T> {
    #[inline]
    fn exact_integer(self) -> Option<i32> {
        self.ok()?.exact_integer()
    }
}
