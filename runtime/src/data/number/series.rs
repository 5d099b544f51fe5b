//! The ROM's Chebyshev series, and a quicker way to the same last bit.
//!
//! The ROM works out `B[i] = (B[i-1]*t - B[i-2]) + c[i]`, where `t` is from -2 to 2, and rounds after
//! each of the three operations. The early terms are so small that their roundings seldom reach the
//! result. So `enclosed` takes them in plain `f64`, widens the last two into intervals that must
//! hold the ROM's values, and takes the remaining terms with the ROM's roundings at both ends of
//! those intervals. If the two ends meet, that is the answer.
//!
//! # Why it is exact
//!
//! Let `h(x)` be half of the last of the 32 places of `x`.
//!
//! 1. A product is out by at most `h` of itself. A sum is out by `h` of its larger addend, and if
//!    it carries by `h` of itself besides, which is twice that. So `1.5*h(|a|+|b|)` covers both.
//! 2. By induction `size[i] = 2*size[i-1] + size[i-2] + |c[i]|` bounds `B[i]`, and
//!    `error[i] = 2*error[i-1] + error[i-2]`, plus those three roundings, bounds its distance from
//!    the plain value. `MARGIN` covers the roundings of `f64`, which are 2^21 times finer.
//! 3. Rounding an interval's ends to 32 bits keeps every 32-bit value inside it.
//! 4. The ROM's product and sum never fall as an operand rises (or never rise, for a negative
//!    factor), so they take an interval's ends to the ends of an interval that holds the result.
//!    For a sum that needs an argument only where the larger addend crosses a power of two, and the
//!    place to which the other is rounded changes between `u` and `u/2`. The larger then moves by
//!    at least `u/2`, and the two roundings of the other, both multiples of `u/2`, are less than
//!    `3u/4` apart.
//! 5. No range needs a check. `t` is above `LEAST_ARGUMENT`, and each `B[i]` is 0 or at least the
//!    last place of `c[i]`, halved, so nothing underflows. `Series::new` refuses a series whose late
//!    terms could be 0, so no product is the negative zero that `sum` cannot take.

use super::Number;
use super::pair::{Native, Pair};
use super::rounding::EXPONENT_MASK;

const MARGIN: f64 = 1.001;
const LEAST_ARGUMENT: f64 = 1e-10;

pub(super) struct Series<const TERMS: usize> {
    coefficients: [f64; TERMS],
    /// How many terms are taken in plain `f64`. With more, the ends meet less often.
    early: usize,
    /// How far from the ROM's the last of those can be, and the one before it.
    errors: [f64; 2],
}

const fn half_place(size: f64) -> f64 {
    f64::from_bits((size * MARGIN).to_bits() & EXPONENT_MASK) / (1u64 << 32) as f64
}

impl<const TERMS: usize> Series<TERMS> {
    /// Takes the coefficients as the ROM stores them.
    pub const fn new(early: usize, stored: [u64; TERMS]) -> Self {
        let mut series = Series { coefficients: [0.0; TERMS], early, errors: [0.0; 2] };
        let (mut sizes, mut index) = ([0.0; 2], 0);
        while index < TERMS {
            let coefficient = Number::stored(stored[index]).value;
            let difference = (2.0 * sizes[0] + sizes[1]) * MARGIN;
            let size = (difference + coefficient.abs()) * MARGIN;
            if index < early {
                let sums = 1.5 * (half_place(difference) + half_place(size));
                let [latest, previous] = series.errors;
                let error = 2.0 * latest + previous + half_place(2.0 * sizes[0]) + sums;
                series.errors = [error * MARGIN, latest];
            }
            assert!(index + 2 < early || coefficient.abs() > difference * MARGIN);
            (series.coefficients[index], sizes) = (coefficient, [size, sizes[0]]);
            index += 1;
        }
        series
    }

    /// The value for `z` from -1 to 1.
    #[inline(always)]
    pub fn at(&self, z: Number) -> Number {
        match self.enclosed::<Native>(z.value) {
            Some(value) => Number::float(value),
            None => clenshaw(z, &self.coefficients),
        }
    }

    #[inline(always)]
    fn enclosed<P: Pair>(&self, z: f64) -> Option<f64> {
        if !(LEAST_ARGUMENT..=1.0).contains(&z.abs()) {
            return None;
        }
        let (twice, (early, late)) = (z + z, self.coefficients.split_at(self.early));
        let (latest, previous) =
            early[1..].iter().fold((early[0], 0.0), |(latest, previous), c| {
                (latest * twice + (c - previous), latest)
            });
        let interval = |middle: f64, error| P::new([middle - error, middle + error]).product(1.0);
        // A negative factor swaps the ends at each step. Subtraction always does.
        let negated = |pair: P| P::new([-pair.lanes()[1], -pair.lanes()[0]]);
        let mut latest = interval(latest, self.errors[0])?;
        let mut previous = interval(previous, self.errors[1].copysign(z))?;
        let mut oldest = previous;
        for &coefficient in late {
            let next = latest.product(twice)?.sum(negated(previous)).sum(P::new([coefficient; 2]));
            (latest, previous, oldest) = (next, latest, previous);
        }
        let [one, other] = latest.sum(negated(oldest)).lanes();
        (one == other).then_some(one)
    }
}

/// The recurrence as the ROM does it.
#[inline(never)]
fn clenshaw(z: Number, coefficients: &[f64]) -> Number {
    let twice = z + z;
    let [mut latest, mut previous, mut oldest] = [Number::ZERO; 3];
    for &coefficient in coefficients {
        let next = latest * twice - previous + Number::float(coefficient);
        (latest, previous, oldest) = (next, latest, previous);
    }
    latest - oldest
}

#[cfg(test)]
impl<const TERMS: usize> Series<TERMS> {
    pub fn plainly_at(&self, z: Number) -> Number {
        clenshaw(z, &self.coefficients)
    }

    /// What this processor's pair encloses, and the portable pair.
    pub fn enclosures(&self, z: Number) -> [Option<f64>; 2] {
        [self.enclosed::<Native>(z.value), self.enclosed::<[f64; 2]>(z.value)]
    }
}
