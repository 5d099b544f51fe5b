//! The ROM's four operations on several numbers at once, for a quick pass over arrays.
//!
//! No step has a branch, so the optimiser makes vector instructions of each. A lane that the steps
//! may have got wrong is only marked as in doubt, and `ok` then gives up.

use super::Number;
use super::bits::{HALF_PLACE, SMALL_LIMIT, SPARE_MASK};
use super::narrow::give_up;
use super::rounding::{is_short, portable_sum, quotient_bias};
use crate::spec::Result;
use std::array::from_fn;
use std::hint::black_box;
use std::ops::{Add, Div, Mul, Sub};

pub const LANES: usize = 8;

/// Between these a result is well within the ROM's range.
const LEAST_ORDINARY: f64 = 1e-38;
const GREATEST_ORDINARY: f64 = 1e38;

/// Each flag has all of its 64 bits set or none, as a vector's comparisons leave it.
#[derive(Clone, Copy)]
pub struct Lanes {
    values: [f64; LANES],
    is_small: [u64; LANES],
    is_in_doubt: [u64; LANES],
}

#[inline(always)]
fn flag(holds: bool) -> u64 {
    u64::from(holds).wrapping_neg()
}

impl Lanes {
    #[inline(always)]
    pub fn of(numbers: &[Number; LANES]) -> Lanes {
        let (values, is_small) =
            (numbers.map(|it| it.value), numbers.map(|it| flag(it.is_small())));
        Lanes { values, is_small, is_in_doubt: [0; LANES] }
    }

    /// The optimiser makes whole vectors only of steps that go from memory to memory. Given a whole
    /// expression, it shuffles single lanes.
    #[inline(always)]
    fn in_memory(mut self) -> Lanes {
        black_box(&mut self);
        self
    }

    #[inline(always)]
    pub fn all(number: Number) -> Lanes {
        Lanes::of(&[number; LANES])
    }

    #[inline(always)]
    pub fn ok(self) -> Result<Lanes> {
        if self.is_in_doubt.iter().fold(0, |any, lane| any | lane) == 0 {
            Ok(self)
        } else {
            give_up()
        }
    }

    #[inline(always)]
    pub fn lane(self, index: usize) -> Number {
        Number::new(self.values[index], self.is_small[index] != 0)
    }

    /// Gives each lane of an operation its form. `plain` is the processor's result, and `rounded` the
    /// ROM's unless that is in doubt. A result that is out of range, or comes of a fault, is in doubt too.
    #[inline(always)]
    fn settled(
        self,
        other: Lanes,
        plain: [f64; LANES],
        rounded: [u64; LANES],
        is_in_doubt: [u64; LANES],
    ) -> Lanes {
        let is_zero = plain.map(|plain| flag(plain == 0.0));
        let fits = plain.map(|plain| flag(plain.abs() <= f64::from(SMALL_LIMIT)));
        let is_wrong: [u64; LANES] = from_fn(|at| {
            let size = f64::from_bits(rounded[at]).abs();
            let is_ordinary = flag(size > LEAST_ORDINARY) & flag(size < GREATEST_ORDINARY);
            (is_in_doubt[at] | !is_ordinary) & !is_zero[at]
        });
        Lanes {
            values: from_fn(|at| f64::from_bits(rounded[at] & !is_zero[at])),
            is_small: from_fn(|at| self.is_small[at] & other.is_small[at] & fits[at] | is_zero[at]),
            is_in_doubt: from_fn(|at| self.is_in_doubt[at] | other.is_in_doubt[at] | is_wrong[at]),
        }
        .in_memory()
    }
}

impl Add for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        let (a, b) = (self.values, other.values);
        let plain: [f64; LANES] = from_fn(|at| a[at] + b[at]);
        let rounded = from_fn(|at| portable_sum(a[at], b[at]).to_bits());
        self.settled(other, plain, rounded, plain.map(|sum| flag(sum == -65536.0)))
    }
}

impl Sub for Lanes {
    type Output = Lanes;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "the ROM too adds the negative")]
    fn sub(self, other: Lanes) -> Lanes {
        self + Lanes { values: other.values.map(|value| 0.0 - value), ..other }
    }
}

impl Mul for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn mul(self, other: Lanes) -> Lanes {
        let (a, b) = (self.values, other.values);
        let plain: [f64; LANES] = from_fn(|at| a[at] * b[at]);
        let biased = plain.map(|product| product.to_bits().wrapping_add(HALF_PLACE));
        let is_exact: [u64; LANES] = from_fn(|at| flag(is_short(a[at])) | flag(is_short(b[at])));
        let is_in_doubt = from_fn(|at| flag(biased[at] & SPARE_MASK == 0) & !is_exact[at]);
        self.settled(other, plain, biased.map(|bits| bits & !SPARE_MASK), is_in_doubt)
    }
}

impl Div for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn div(self, other: Lanes) -> Lanes {
        let (a, b) = (self.values, other.values);
        let plain: [f64; LANES] = from_fn(|at| a[at] / b[at]);
        let biased: [u64; LANES] =
            from_fn(|at| plain[at].to_bits().wrapping_add(quotient_bias(a[at], b[at])));
        let is_in_doubt = biased.map(|bits| flag(bits & SPARE_MASK == 0));
        // A quotient is never in the small form, unless it is 0.
        let divisor = Lanes { is_small: [0; LANES], ..other };
        self.settled(divisor, plain, biased.map(|bits| bits & !SPARE_MASK), is_in_doubt)
    }
}
