//! The Rust types that can stand for a BASIC number.

use super::{NUMBER_BYTES, Saved, Serial, Stored};
use crate::data::number::{Number, UNSET, Whole};
use crate::spec::{Report, Result};

pub trait Numeric: Copy + From<i32> + Into<Number> + 'static {
    fn unassigned() -> Self;

    fn is_set(self) -> bool;

    /// `None` if this type has no such value.
    fn exactly(number: Number) -> Option<Self>;

    /// Raises any fault that it carries.
    fn storable(self) -> Result<Self>;

    fn is_negative(self) -> bool;

    fn plus(self, step: Self) -> Result<Self>;

    fn exceeds(self, other: Self) -> Result<bool>;
}

impl Numeric for i32 {
    fn unassigned() -> i32 {
        UNSET
    }

    #[inline]
    fn is_set(self) -> bool {
        self != UNSET
    }

    fn exactly(number: Number) -> Option<i32> {
        let value = number.to_f64();
        let integer = value as i32;
        (f64::from(integer) == value && integer.is_set()).then_some(integer)
    }

    #[inline]
    fn storable(self) -> Result<i32> {
        Ok(self)
    }

    #[inline]
    fn is_negative(self) -> bool {
        self < 0
    }

    #[inline]
    fn plus(self, step: i32) -> Result<i32> {
        Ok(self.wrapping_add(step))
    }

    #[inline]
    fn exceeds(self, other: i32) -> Result<bool> {
        Ok(self > other)
    }
}

/// A port's fraction.
impl Numeric for f64 {
    fn unassigned() -> f64 {
        f64::NAN
    }

    fn is_set(self) -> bool {
        !self.is_nan()
    }

    fn exactly(number: Number) -> Option<f64> {
        Some(number.to_f64())
    }

    fn storable(self) -> Result<f64> {
        Ok(self)
    }

    fn is_negative(self) -> bool {
        self < 0.0
    }

    fn plus(self, step: f64) -> Result<f64> {
        Ok(self + step)
    }

    fn exceeds(self, other: f64) -> Result<bool> {
        Ok(self > other)
    }
}

macro_rules! with_faults {
    ($($number:ty),*) => {$(
        impl Numeric for $number {
            fn unassigned() -> $number {
                <$number>::default()
            }

            #[inline]
            fn is_set(self) -> bool {
                self.ok().is_ok()
            }

            fn exactly(number: Number) -> Option<$number> {
                Some(number.into())
            }

            #[inline]
            fn storable(self) -> Result<$number> {
                self.ok()
            }

            #[inline]
            fn is_negative(self) -> bool {
                // The malformed -65536 has a sign, though it is not less than zero.
                self.sgn() < 0
            }

            #[inline]
            fn plus(self, step: $number) -> Result<$number> {
                (self + step).ok()
            }

            #[inline]
            fn exceeds(self, other: $number) -> Result<bool> {
                self.is_above(other)
            }
        }
    )*};
}

with_faults!(Whole, Number);

impl<T: Numeric> Stored for T {
    fn save(&self) -> Option<Saved> {
        self.is_set().then(|| Saved::Number((*self).into()))
    }

    fn restore(&mut self, saved: &Saved, _: Serial) -> bool {
        let (&Saved::Number(value) | &Saved::Counter { value, .. }) = saved else { return false };
        T::exactly(value).map(|value| *self = value).is_some()
    }

    fn unset(&mut self) {
        *self = T::unassigned();
    }

    fn size(&self) -> Option<usize> {
        self.is_set().then_some(NUMBER_BYTES)
    }

    fn number(&self, _: &[Number]) -> Result<Number> {
        if self.is_set() { Ok((*self).into()) } else { Err(Report::VariableNotFound.into()) }
    }
}
