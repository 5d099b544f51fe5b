//! The ROM's numbers as Rust's text and Rust's own numbers, which is how a port meets them.

use super::{Number, Whole};
use crate::spec::{Halt, Report, Result};
use std::fmt;

/// What PRINT shows, or with a precision what `f64` shows. A fault shows its report.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.fault().is_some() {
            return write!(formatter, "{self:?}");
        }
        if formatter.precision().is_some() {
            return self.to_f64().fmt(formatter);
        }
        let text = self.digits().escape_ascii().to_string();
        formatter.pad_integral(!text.starts_with('-'), "", text.trim_start_matches('-'))
    }
}

impl fmt::Display for Whole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Number::from(*self).fmt(formatter)
    }
}

macro_rules! to_rust {
    ($($number:ty),*) => {$(
        /// A fault is NaN.
        impl From<$number> for f64 {
            fn from(number: $number) -> f64 {
                number.to_f64()
            }
        }

        /// A fault gives its report, and a fraction or too large a number gives report B.
        impl TryFrom<$number> for i32 {
            type Error = Halt;

            fn try_from(number: $number) -> Result<i32> {
                let value = number.ok()?.to_f64();
                let is_exact = f64::from(value as i32) == value;
                is_exact.then_some(value as i32).ok_or(Report::IntegerOutOfRange.into())
            }
        }

        impl $number {
            /// The value of a number that was proved to be an integer with no fault.
            ///
            /// # Panics
            ///
            /// With debug assertions, if it is not one. `i32::try_from` assumes nothing.
            #[inline]
            #[cfg_attr(debug_assertions, track_caller)]
            pub fn to_i32(self) -> i32 {
                debug_assert!(
                    i32::try_from(self) == Ok(self.as_i32()),
                    "{self:?} was proved to be an integer, and is not"
                );
                self.as_i32()
            }
        }
    )*};
}

to_rust!(Number, Whole);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_as_print_shows_them() {
        let shown = [-12.0, 0.5, 1e20].map(|value| Whole::from(value).to_string());
        assert_eq!(shown, ["-12", "0.5", "1E+20"]);
        assert_eq!(format!("{:>6.2}", Number::PI), "  3.14");
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "2.5 was proved to be an integer"]
    fn a_broken_proof_is_loud() {
        Whole::from(2.5).to_i32();
    }
}
