//! The ROM's four operations on eight numbers at once, for a quick pass over arrays.
//!
//! The passes are first made in haste, on values alone. A lane is then in doubt if it leaves the middle
//! of the ROM's range, if the processor's rounding may have made a tie, or if its form would have to be
//! known. After a doubt they are made again with care, which follows the forms and leaves the ends of
//! the range to `Number`.

use super::bits::{HALF_PLACE, SMALL_LIMIT, SPARE_MASK};
use super::narrow::give_up;
use super::rounding::{EXPONENT_MASK, TO_ANCHOR, is_short};
use super::wide::{Vectors, Wide};
use super::{LANES, Number};
use crate::spec::{Model, Result};
use std::ops::{Add, Div, Mul, Sub};

/// Between these a result is well within the ROM's range.
const LEAST_ORDINARY: f64 = 1e-38;
const GREATEST_ORDINARY: f64 = 1e38;
const SIGN: u64 = 1 << 63;
/// With `TO_MIDDLE` added to its bits, a value has none of `DOUBT` if it is 0, or from 2^-63 to 2^64.
const TO_MIDDLE: u64 = 64 << 52;
const DOUBT: u64 = 0x380 << 52;

/// The passes that are made at once.
#[derive(Clone, Copy)]
pub struct Passes {
    pub(crate) vectors: Vectors,
    pub(crate) first: i32,
    /// How many have been made already, and must store nothing. A loop's last eight overlap the others.
    pub(crate) repeated: usize,
    pub(crate) is_careful: bool,
}

impl Passes {
    #[inline(always)]
    pub fn counter(self, lane: i32) -> i32 {
        self.first + lane
    }

    #[inline(always)]
    pub fn each(self, numbers: &[Number; LANES]) -> Lanes {
        // SAFETY: a `Number` is a value and a form, of eight bytes each.
        let (values, forms) = unsafe { self.vectors.load(numbers.as_ptr().cast()) };
        Lanes { values, forms, is_short: false, ..self.all(Number::ZERO) }
    }

    #[inline(always)]
    pub fn all(self, number: Number) -> Lanes {
        let Passes { vectors, is_careful, .. } = self;
        Lanes {
            values: vectors.all(number.value),
            forms: vectors.bits(number.form as u64),
            doubts: vectors.bits(0),
            has_forms: true,
            is_short: is_short(number.value),
            is_careful,
            vectors,
        }
    }
}

/// One number for each of several passes of a loop. The `bool`s cost nothing: the optimiser knows
/// each, or tests it outside the loop.
#[derive(Clone, Copy)]
pub struct Lanes {
    values: Wide,
    forms: Wide,
    /// Marks each lane whose result may not be the ROM's.
    doubts: Wide,
    /// `forms` has been worked out.
    has_forms: bool,
    /// The processor's product with any other value is exact.
    is_short: bool,
    is_careful: bool,
    vectors: Vectors,
}

impl Lanes {
    /// Gives up at a doubt, a fault or a malformed integer.
    #[inline(always)]
    pub fn ok(self) -> Result<Lanes> {
        if (self.doubts | self.values.either_is_nan(self.values)).has_any(DOUBT) {
            return give_up();
        }
        Ok(Lanes {
            doubts: self.vectors.bits(0),
            has_forms: self.is_careful,
            is_short: false,
            ..self
        })
    }

    /// `ok`, for numbers that are to be read or stored. Without forms, only 0 is known to be small,
    /// and only a fraction or a large number not to be.
    #[inline(always)]
    pub fn formed(mut self) -> Result<Lanes> {
        if !self.has_forms {
            let size = self.size(self.values).min(self.vectors.all(f64::from(SMALL_LIMIT) + 0.5));
            self.forms = self.values.equals(self.vectors.all(0.0));
            self.doubts = self.doubts | (size.floor().equals(size) ^ self.forms);
        }
        Ok(Lanes { has_forms: true, ..self.ok()? })
    }

    #[inline(always)]
    pub fn lane(self, index: usize) -> Number {
        self.numbers()[index]
    }

    #[inline(always)]
    pub(crate) fn numbers(self) -> [Number; LANES] {
        let mut numbers = [Number::ZERO; LANES];
        self.store(&mut numbers);
        numbers
    }

    #[inline(always)]
    pub(crate) fn store(self, numbers: &mut [Number; LANES]) {
        // SAFETY: as in `each`. A form here is one that was loaded, or a flag, and both flags are forms.
        unsafe { self.values.store(self.forms, numbers.as_mut_ptr().cast()) }
    }

    #[inline(always)]
    fn size(self, values: Wide) -> Wide {
        values & self.vectors.bits(!SIGN)
    }

    /// `rounding::portable_sum`, step for step, and its doubts.
    #[inline(always)]
    fn sum(self, b: Wide) -> (Wide, Wide) {
        let (a, v) = (self.values, self.vectors);
        let larger = (a & v.bits(EXPONENT_MASK)).greater_words(b & v.bits(EXPONENT_MASK));
        let anchor = larger.plus_bits(v.bits(TO_ANCHOR));
        let (a_sign, b_sign) = (a.shifted_down(v.bits(63)), b.shifted_down(v.bits(63)));
        let (a, b) = (a.minus_bits(a_sign) | v.bits(1), b.minus_bits(b_sign) | v.bits(1));
        let half = v.bits(HALF_PLACE).minus_bits(b_sign);
        let sum = ((a + anchor) + (b - anchor)).plus_bits(half) & v.bits(!SPARE_MASK);
        (sum, larger.plus_bits(v.bits(TO_MIDDLE)) | sum.equals(v.all(-65536.0)))
    }

    /// Cuts the processor's result to 32 bits. `is_nearer` flags where the exact one is nearer to zero.
    #[inline(always)]
    fn cut(self, nearest: Wide, bias: Wide, is_nearer: Wide) -> (Wide, Wide) {
        let (biased, v) = (nearest.plus_bits(bias), self.vectors);
        // A flag is also -1.
        let cut = if self.is_careful { biased.plus_bits(is_nearer) } else { biased }
            & v.bits(!SPARE_MASK);
        (cut, biased.plus_bits(v.bits(TO_MIDDLE)) | is_nearer & biased.equals_bits(cut))
    }

    #[inline(always)]
    fn product(self, other: Lanes) -> (Wide, Wide) {
        let (a, b, v) = (self.values, other.values, self.vectors);
        // Adding zero clears the sign of a negative zero.
        let nearest = a.times_plus(b, v.all(0.0));
        if self.is_short || other.is_short {
            return self.cut(nearest, v.bits(HALF_PLACE), v.bits(0));
        }
        let is_nearer = (a.times_minus(b, nearest) * nearest).is_below(v.all(0.0));
        self.cut(nearest, v.bits(HALF_PLACE), is_nearer)
    }

    /// The bias is `rounding::quotient_bias`.
    #[inline(always)]
    fn quotient(self, b: Wide) -> (Wide, Wide) {
        let (a, v) = (self.values, self.vectors);
        let mantissa = v.bits(!(SIGN | EXPONENT_MASK));
        let dropped =
            if Model::current().spec().arithmetic.rounds_quotients { 0 } else { HALF_PLACE };
        let bias =
            v.bits(HALF_PLACE) ^ (b & mantissa).has_greater_bits(a & mantissa) & v.bits(dropped);
        let nearest = a / b + v.all(0.0);
        let is_nearer = v.all(0.0).is_below(nearest.times_minus(b, a) * a);
        let (quotient, doubts) = self.cut(nearest, bias, is_nearer);
        (quotient, doubts | b.equals(v.all(0.0)))
    }

    /// The result of an operation, given its values and doubts. With care they keep the small form
    /// where `small` has it.
    #[inline(always)]
    fn settled(
        self,
        other: Lanes,
        (values, doubts): (Wide, Wide),
        small: Wide,
        exactly: Operation,
    ) -> Lanes {
        let (mut result, v) = (Lanes { values, is_short: false, ..self }, self.vectors);
        if !self.is_careful {
            return Lanes {
                doubts: self.doubts | other.doubts | doubts,
                has_forms: false,
                ..result
            };
        }
        let (size, is_zero) = (self.size(values), values.equals(v.all(0.0)));
        let limit = v.all(GREATEST_ORDINARY).unless(v.all(SMALL_LIMIT.into()), small);
        result.forms = small | is_zero;
        if (size.is_not_at_most(limit) | (size.is_below(v.all(LEAST_ORDINARY)) ^ is_zero))
            .has_any(SIGN)
        {
            let numbers = one_by_one(&self.numbers(), &other.numbers(), exactly);
            // SAFETY: as in `each`.
            (result.values, result.forms) = unsafe { v.load(numbers.as_ptr().cast()) };
        }
        result
    }
}

type Operation = fn(Number, Number) -> Number;

#[cold]
#[inline(never)]
fn one_by_one(a: &[Number; LANES], b: &[Number; LANES], operation: Operation) -> [Number; LANES] {
    std::array::from_fn(|lane| operation(a[lane], b[lane]))
}

macro_rules! operators {
    ($($operator:ident $method:ident: |$a:ident, $b:ident| $result:expr, $small:expr;)*) => {$(
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "it works on forms too")]
            fn $method(self, $b: Lanes) -> Lanes {
                let $a = self;
                $a.settled($b, $result, $small, Number::$method)
            }
        }
    )*};
}

operators! {
    Add add: |a, b| a.sum(b.values), a.forms & b.forms;
    Sub sub: |a, b| a.sum(a.vectors.all(0.0) - b.values), a.forms & b.forms;
    Mul mul: |a, b| a.product(b), a.forms & b.forms;
    Div div: |a, b| a.quotient(b.values), a.vectors.bits(0);
}
