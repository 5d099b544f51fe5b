//! The four operations, INT and the sign functions on `Number`.

use std::ops::Neg;

use super::bits::{SMALL_LIMIT, in_range, rarely};
use super::packed::{Outcome, Packed};
use super::{Number, rounding};

const LARGEST_SMALL: f64 = SMALL_LIMIT as f64;

impl Number {
    #[inline]
    pub(super) fn plus(self, other: Number) -> Number {
        self.quick_sum(other.value, other.is_small()).unwrap_or_else(|| self.plus_slowly(other))
    }

    #[inline]
    pub(super) fn minus(self, other: Number) -> Number {
        self.quick_sum(-other.value, other.is_small()).unwrap_or_else(|| self.minus_slowly(other))
    }

    #[inline]
    fn quick_sum(self, addend: f64, small: bool) -> Option<Number> {
        if self.is_small() & small {
            rarely();
            let value = self.value + addend;
            let small = value.abs() <= LARGEST_SMALL;
            return (small || value != -65536.0).then_some(Number::new(value, small));
        }
        let value = rounding::sum(self.value, addend);
        if in_range(value) {
            Some(Number::float(value))
        } else {
            rarely();
            (self.value == -addend).then_some(Number::ZERO)
        }
    }

    #[inline]
    pub(super) fn times(self, other: Number) -> Number {
        if self.is_small() && other.is_small() {
            rarely();
            // Adding zero clears the sign of a negative zero.
            let value = self.value * other.value + 0.0;
            if value.abs() <= LARGEST_SMALL {
                return Number::new(value, true);
            }
        }
        match rounding::product(self.value, other.value) {
            Some(value) => Number::float(value),
            None if self.value * other.value == 0.0 => {
                rarely();
                Number::ZERO
            }
            None => self.times_slowly(other),
        }
    }

    #[inline]
    pub(super) fn divided_by(self, other: Number) -> Number {
        match rounding::quotient(self.value, other.value) {
            Some(value) => Number::float(value),
            None => self.divided_slowly(other),
        }
    }

    #[cold]
    #[inline(never)]
    fn plus_slowly(self, other: Number) -> Number {
        self.by_rom_with(other, Packed::plus)
    }

    #[cold]
    #[inline(never)]
    fn minus_slowly(self, other: Number) -> Number {
        // The quick sum was given a negative zero.
        if other.value == 0.0 && !self.value.is_nan() {
            return self;
        }
        self.by_rom_with(other, Packed::minus)
    }

    #[cold]
    #[inline(never)]
    fn times_slowly(self, other: Number) -> Number {
        self.by_rom_with(other, Packed::times)
    }

    #[cold]
    #[inline(never)]
    fn divided_slowly(self, other: Number) -> Number {
        if self.value / other.value == 0.0 {
            return Number::ZERO;
        }
        rounding::exact_quotient(self.value, other.value)
            .map_or_else(|| self.by_rom_with(other, Packed::divided_by), Number::float)
    }

    fn by_rom_with(self, other: Number, operation: fn(Packed, Packed) -> Outcome) -> Number {
        self.by_rom(|packed| operation(packed, other.packed()?))
    }

    #[cold]
    #[inline(never)]
    fn slowly(self, operation: fn(Packed) -> Outcome) -> Number {
        self.by_rom(operation)
    }

    /// Rounds down, except near -65536 on the colour machines.
    #[inline]
    pub fn int(self) -> Number {
        if !(self.value >= -LARGEST_SMALL && self.value < f64::from(i32::MAX)) {
            return self.slowly(Packed::int);
        }
        let value = rounding::floor(self.value);
        Number::new(value, self.value < LARGEST_SMALL + 1.0)
    }

    #[inline]
    pub fn abs(self) -> Number {
        if self.value.is_nan() {
            return self.slowly(|packed| Ok(packed.abs()));
        }
        Number { value: self.value.abs(), ..self }
    }

    #[inline]
    pub fn sgn(self) -> Number {
        if self.value.is_nan() {
            return self.slowly(|packed| Ok(packed.sgn()));
        }
        Number::integer(i32::from(self.value > 0.0) - i32::from(self.value < 0.0))
    }

    /// BASIC's `AND`: this number if the condition holds, or else 0.
    #[inline]
    pub fn and(self, condition: bool) -> Number {
        if condition || self.fault().is_some() { self } else { Number::ZERO }
    }

    /// BASIC's `OR`: 1 if the condition holds, or else this number.
    #[inline]
    pub fn or(self, condition: bool) -> Number {
        if !condition || self.fault().is_some() { self } else { Number::integer(1) }
    }
}

impl Neg for Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        if self.value.is_nan() {
            return self.slowly(|packed| Ok(packed.negated()));
        }
        // Subtraction, because there is no negative zero.
        Number { value: 0.0 - self.value, ..self }
    }
}
