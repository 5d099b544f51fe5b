//! `Whole`: the values of `Number`, stored so that work on integers is integer work.
//!
//! | Value | Stored as |
//! |---|---|
//! | An integer in the small form | Itself |
//! | An `i32` in the floating-point form | `FLOAT` plus its 32 bits |
//! | Anything else, faults included | `OTHER` plus the top 53 bits of the `Number`'s `f64` |
//!
//! So the low half is the value of any integer, and the sum of two words is a small integer only
//! if both are.

use std::fmt;
use std::ops::Neg;

use super::bits::{SMALL_LIMIT, fits_small_form, rarely};
use super::{Number, PAYLOAD_SHIFT};
use crate::spec::Result;

const FLOAT: i64 = 1 << 32;
const OTHER: i64 = -1 << 54;

/// Whether a sum of two words is a positive integer in the floating-point form, too far from the
/// ends of `i32` to have wrapped round.
#[inline]
const fn is_modest_float(sum: i64) -> bool {
    ((sum - FLOAT - 1) as u64) < 1 << 30
}

/// A number that is probably an integer. It behaves as `Number` does, bit for bit.
#[derive(Clone, Copy)]
pub struct Whole(i64);

impl Whole {
    /// 0.
    pub const ZERO: Whole = Whole(0);

    /// An integer, in the small form if it fits.
    #[inline]
    pub const fn integer(value: i32) -> Whole {
        if fits_small_form(value as i64) { Whole(value as i64) } else { Whole::float(value) }
    }

    /// An integer other than zero, in the floating-point form.
    #[inline]
    const fn float(value: i32) -> Whole {
        Whole(FLOAT | value as u32 as i64)
    }

    #[inline]
    const fn other(number: Number) -> Whole {
        Whole(OTHER | (number.value.to_bits() >> PAYLOAD_SHIFT) as i64)
    }

    /// Whether this is a well-formed small integer, or on the ZX81 is known to be in their range.
    #[doc(hidden)]
    #[inline]
    pub const fn is_small(self) -> bool {
        fits_small_form(self.0)
    }

    #[inline]
    pub(super) const fn is_integer(self) -> bool {
        self.0 >= -SMALL_LIMIT as i64
    }

    /// The value of an integer with no fault. Anything else gives some other integer.
    #[inline]
    pub(crate) const fn as_i32(self) -> i32 {
        self.0 as i32
    }

    /// The exact value, or NaN for a fault.
    #[inline]
    pub fn to_f64(self) -> f64 {
        Number::from(self).to_f64()
    }

    /// What IF makes of it.
    #[inline]
    pub fn is_true(self) -> bool {
        self.0 != 0
    }

    /// Both values, if both are integers.
    #[inline]
    pub(super) fn integers(self, other: Whole) -> Option<(i32, i32)> {
        (self.is_integer() && other.is_integer()).then_some((self.as_i32(), other.as_i32()))
    }

    /// The value of an integer that is not negative. Anything else gives more than `i32::MAX`.
    #[inline]
    pub(super) fn natural(self) -> u64 {
        (self.0 & !FLOAT) as u64
    }

    /// Adds with no checks: the caller knows that the sum has this number's form.
    #[inline]
    pub(super) fn shifted_by(self, distance: i64) -> Whole {
        Whole(self.0 + distance)
    }

    /// A key that orders the integers of one form, apart from floats of unlike sign.
    #[inline]
    pub(super) fn rank(self, descending: bool) -> i64 {
        if descending { !self.0 } else { self.0 }
    }

    /// Raises the fault, if there is one.
    #[inline]
    pub fn ok(self) -> Result<Whole> {
        if !self.is_integer() {
            self.raise()?;
        }
        Ok(self)
    }

    #[cold]
    #[inline(never)]
    fn raise(self) -> Result<()> {
        Number::from(self).ok().map(drop)
    }

    #[inline]
    pub(super) fn plus(self, other: Whole) -> Whole {
        let sum = self.0 + other.0;
        if fits_small_form(sum) {
            return Whole(sum);
        }
        rarely();
        if is_modest_float(sum) {
            return Whole(sum);
        }
        self.float_sum(other, i32::checked_add)
            .unwrap_or_else(|| self.slowly_with(other, Number::plus))
    }

    #[inline]
    pub(super) fn minus(self, other: Whole) -> Whole {
        let difference = self.0 - other.0;
        if fits_small_form(difference) && other.is_small() {
            return Whole(difference);
        }
        rarely();
        self.float_sum(other, i32::checked_sub)
            .unwrap_or_else(|| self.slowly_with(other, Number::minus))
    }

    /// A sum or difference of integers that the small form's own addition does not give.
    #[inline]
    fn float_sum(self, other: Whole, operation: impl Fn(i32, i32) -> Option<i32>) -> Option<Whole> {
        let (a, b) = self.integers(other)?;
        // One test turns away both 0, which is always small, and -65536.
        operation(a, b).filter(|&sum| sum as u16 != 0).map(Whole::float)
    }

    #[inline]
    pub(super) fn times(self, other: Whole) -> Whole {
        let Some(product) = self.integers(other).and_then(|(a, b)| a.checked_mul(b)) else {
            return self.slowly_with(other, Number::times);
        };
        if fits_small_form(product.into()) {
            if self.0 <= SMALL_LIMIT.into() && other.0 <= SMALL_LIMIT.into() {
                return Whole(product.into());
            }
            rarely();
            if product == 0 {
                return Whole::ZERO;
            }
        }
        Whole::float(product)
    }

    #[cold]
    #[inline(never)]
    fn slowly(self, operation: fn(Number) -> Number) -> Whole {
        operation(self.into()).into()
    }

    #[cold]
    #[inline(never)]
    fn slowly_with(self, other: Whole, operation: fn(Number, Number) -> Number) -> Whole {
        operation(self.into(), other.into()).into()
    }

    /// The operands of a division that the processor can do. Below 2^31 the ROM's rounding never
    /// carries a quotient across an integer.
    #[inline]
    fn division(self, divisor: Whole) -> Option<(u32, u32)> {
        const LARGEST: u64 = i32::MAX as u64;
        let (a, b) = (self.natural(), divisor.natural());
        (a <= LARGEST && b.wrapping_sub(1) < LARGEST).then_some((a as u32, b as u32))
    }

    /// `INT (a/b)`
    #[inline]
    pub fn quotient(self, divisor: impl Into<Whole>) -> Whole {
        let divisor = divisor.into();
        match self.division(divisor) {
            Some((a, b)) => Whole::integer((a / b) as i32),
            None => self.slowly_with(divisor, |a, b| (a / b).int()),
        }
    }

    /// `a/b`, where it is likely to have no remainder.
    #[inline]
    pub fn over(self, divisor: impl Into<Whole>) -> Whole {
        let divisor = divisor.into();
        match self.division(divisor) {
            Some((a, b)) if a != 0 && a.is_multiple_of(b) => Whole::float((a / b) as i32),
            _ => self.slowly_with(divisor, Number::divided_by),
        }
    }

    /// `a-INT (a/b)*b`
    #[inline]
    pub fn modulo(self, divisor: impl Into<Whole>) -> Whole {
        let divisor = divisor.into();
        let Some((a, b)) = self.division(divisor) else {
            return self.slowly_with(divisor, |a, b| a - (a / b).int() * b);
        };
        // With a quotient of 0 the divisor's form does not reach the result.
        let form = (self.0 | if a < b { 0 } else { divisor.0 }) & FLOAT;
        match a % b {
            0 => Whole::ZERO,
            remainder => Whole(form | i64::from(remainder)),
        }
    }

    /// `a/b=INT (a/b)`
    #[inline]
    pub fn is_multiple_of(self, divisor: impl Into<Whole>) -> Result<bool> {
        let divisor = divisor.into();
        match self.division(divisor) {
            Some((a, b)) => Ok(a.is_multiple_of(b)),
            None => self.is_multiple_slowly(divisor),
        }
    }

    #[cold]
    #[inline(never)]
    fn is_multiple_slowly(self, divisor: Whole) -> Result<bool> {
        let quotient = self / divisor;
        quotient.equals(quotient.int())
    }

    /// INT.
    #[inline]
    pub fn int(self) -> Whole {
        if self.is_integer() && self.as_i32() != -65536 {
            Whole::integer(self.as_i32())
        } else {
            self.slowly(Number::int)
        }
    }

    /// ABS.
    #[inline]
    pub fn abs(self) -> Whole {
        if self.is_small() {
            Whole(self.0.abs())
        } else if self.natural() <= i32::MAX as u64 {
            self
        } else {
            self.slowly(Number::abs)
        }
    }

    /// SGN.
    #[inline]
    pub fn sgn(self) -> Whole {
        if self.is_integer() {
            Whole(self.as_i32().signum().into())
        } else {
            self.slowly(Number::sgn)
        }
    }

    /// BASIC's `AND`: this number if the condition holds, or else 0.
    #[inline]
    pub fn and(self, condition: bool) -> Whole {
        if self.ok().is_err() || condition { self } else { Whole::ZERO }
    }

    /// BASIC's `OR`: 1 if the condition holds, or else this number.
    #[inline]
    pub fn or(self, condition: bool) -> Whole {
        if self.ok().is_err() || !condition { self } else { Whole(1) }
    }
}

impl Neg for Whole {
    type Output = Whole;

    #[inline]
    fn neg(self) -> Whole {
        if self.is_small() { Whole(-self.0) } else { self.slowly(Number::neg) }
    }
}

impl Default for Whole {
    /// A variable that has not been assigned.
    #[inline]
    fn default() -> Whole {
        Whole::other(Number::UNSET)
    }
}

impl fmt::Debug for Whole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Number::from(*self).fmt(formatter)
    }
}

impl From<i32> for Whole {
    #[inline]
    fn from(value: i32) -> Whole {
        // A branch keeps the test out of the way of the sum that usually follows.
        if !fits_small_form(value.into()) {
            rarely();
            return Whole::float(value);
        }
        Whole(value.into())
    }
}

impl From<bool> for Whole {
    #[inline]
    fn from(truth: bool) -> Whole {
        Whole(truth.into())
    }
}

impl From<f64> for Whole {
    #[inline]
    fn from(value: f64) -> Whole {
        Number::from(value).into()
    }
}

impl From<Number> for Whole {
    #[inline]
    fn from(number: Number) -> Whole {
        let integer = number.as_i32();
        if number.is_small() {
            Whole(integer.into())
        } else if f64::from(integer) == number.value {
            Whole::float(integer)
        } else {
            Whole::other(number)
        }
    }
}

impl From<Whole> for Number {
    #[inline]
    fn from(whole: Whole) -> Number {
        if whole.is_integer() {
            Number::new(whole.as_i32().into(), whole.is_small())
        } else {
            rarely();
            let bits = (whole.0 as u64) << PAYLOAD_SHIFT;
            let value = f64::from_bits(bits);
            if value.is_nan() { Number::irregular(bits) } else { Number::float(value) }
        }
    }
}
