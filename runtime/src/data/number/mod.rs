//! The ROMs' numbers, bit for bit.
//!
//! `packed` does the ROM's algorithms plainly, on the five bytes that the machine stores. `Number`
//! and `Whole` hold the same values in forms that suit a modern processor. Each of their operations
//! is a short inline path for ordinary operands, and a cold call that ends in `packed` for the rest.

mod arithmetic;
mod bits;
mod compare;
mod convert;
mod counting;
mod digits;
mod functions;
#[cfg(target_arch = "x86_64")]
pub(crate) mod lanes;
mod literal;
pub mod narrow;
mod of_model;
mod operand;
mod operators;
mod packed;
mod pair;
mod rounding;
mod series;
mod steps;
mod subscript;
#[cfg(test)]
pub(crate) mod tests;
mod whole;
#[cfg(target_arch = "x86_64")]
pub(crate) mod wide;

use std::fmt;

use crate::spec::{Halt, Model, REPORTS, Report, Result};
pub(crate) use bits::rarely;
use bits::{EXPONENT_OFFSET, HALF_PLACE, SPARE_BITS, SPARE_MASK, fits_small_form, in_range};
pub(crate) use compare::Relation;
pub use counting::{counting, down_to, up_to};
pub(crate) use digits::Digits;
pub use operand::Operand;
use packed::Packed;

pub use subscript::Subscript;
pub use whole::Whole;

/// How many passes of a loop are made at once, where it can use vector instructions.
#[doc(hidden)]
pub const LANES: usize = 8;

/// A NaN's payload starts here: four bytes of a malformed integer, then a report's code.
const PAYLOAD_SHIFT: u32 = 11;
const FAULT_SHIFT: u32 = PAYLOAD_SHIFT + 32;
const QUIET_NAN: u64 = 0x7FF8 << 48;

/// A number as the ROM holds it, or a *fault*: the report that computing it raised.
///
/// Faults spread through operators, leftmost first, so that an expression is checked once.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Number {
    /// The exact value. Faults and malformed integers are NaNs, which no quick path accepts.
    value: f64,
    form: Form,
}

/// The first two are a vector's flags, so that `lanes` can load and store numbers as they are.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_arch = "x86_64", repr(i64))]
enum Form {
    Float = 0,
    /// The small-integer form, which zero always has. The ZX81 has no such form, and there this
    /// only marks an integer that is quick to work with.
    Small = -1,
    /// The value is a NaN. After a quick path the optimiser knows the form, and so drops `ok`.
    Irregular = 1,
}

/// The number nearest to `value`, in the floating-point form.
#[inline]
pub const fn num(value: f64) -> Number {
    let rounded = f64::from_bits(value.to_bits().wrapping_add(HALF_PLACE) & !SPARE_MASK);
    if in_range(rounded) {
        Number::float(rounded)
    } else if value.abs() < 1.0 {
        Number::ZERO
    } else {
        Number::TOO_BIG
    }
}

impl Number {
    /// 0.
    pub const ZERO: Number = Number::integer(0);
    /// PI.
    pub const PI: Number = Number::stored(0x82_490F_DAA2);
    const UNSET: Number = Number::faulty(Report::VariableNotFound);
    const TOO_BIG: Number = Number::faulty(Report::NumberTooBig);
    const INVALID: Number = Number::faulty(Report::InvalidArgument);

    /// An integer, in the small form if it fits.
    #[inline]
    pub const fn integer(value: i32) -> Number {
        Number::new(value as f64, fits_small_form(value as i64))
    }

    /// `count/65536`, as RND gives it.
    #[inline]
    pub(crate) const fn fraction(count: u16) -> Number {
        Number::new(count as f64 / 65536.0, count == 0)
    }

    #[inline]
    const fn float(value: f64) -> Number {
        Number::new(value, false)
    }

    /// `value` is not a NaN.
    #[inline]
    const fn new(value: f64, small: bool) -> Number {
        Number { value, form: if small { Form::Small } else { Form::Float } }
    }

    /// `bits` are those of a NaN.
    const fn irregular(bits: u64) -> Number {
        Number { value: f64::from_bits(bits), form: Form::Irregular }
    }

    const fn faulty(report: Report) -> Number {
        Number::irregular(QUIET_NAN | (report as u64) << FAULT_SHIFT)
    }

    /// A floating-point number from its five bytes, read as one big-endian integer.
    const fn stored(bytes: u64) -> Number {
        let sign = (bytes >> 31 & 1) << 63;
        let exponent = ((bytes >> 32) + EXPONENT_OFFSET) << 52;
        Number::float(f64::from_bits(sign | exponent | (bytes & 0x7FFF_FFFF) << SPARE_BITS))
    }

    /// Raises the fault, if there is one.
    #[inline]
    pub fn ok(self) -> Result<Number> {
        if self.form == Form::Irregular {
            self.raise()?;
        }
        Ok(self)
    }

    #[cold]
    #[inline(never)]
    fn raise(self) -> Result<()> {
        self.fault().map_or(Ok(()), |report| Err(report.into()))
    }

    /// The report that this number carries.
    #[inline]
    pub fn fault(self) -> Option<Report> {
        if !self.value.is_nan() {
            return None;
        }
        let code = (self.value.to_bits() >> FAULT_SHIFT) as u8;
        REPORTS.get(usize::from(code)).map(|entry| entry.0).filter(|&report| report != Report::Ok)
    }

    /// Whether the two have one value in one form.
    #[doc(hidden)]
    pub fn is_identical(self, other: Number) -> bool {
        self.value.to_bits() == other.value.to_bits() && self.form == other.form
    }

    /// What IF makes of it.
    #[inline]
    pub fn is_true(self) -> bool {
        self.value != 0.0
    }

    /// Whether this is a well-formed small integer, or on the ZX81 is known to be in their range.
    #[doc(hidden)]
    #[inline]
    pub const fn is_small(self) -> bool {
        matches!(self.form, Form::Small)
    }

    /// Whether this is the small form of -65536, which the colour ROMs make and then misread.
    #[doc(hidden)]
    pub fn is_minus_65536_slip(self) -> bool {
        self.value.is_nan() && self.packed() == Ok(Packed::MINUS_65536)
    }

    /// The exact value, or NaN for a fault. A malformed integer gives what multiplication reads.
    #[inline]
    pub fn to_f64(self) -> f64 {
        if self.value.is_nan() { self.floated().value } else { self.value }
    }

    /// The value of an integer with no fault. Anything else gives some other integer.
    #[doc(hidden)]
    #[inline]
    pub fn as_i32(self) -> i32 {
        rounding::nearest_integer(self.value)
    }

    /// The number that the current machine stores as these bytes.
    pub fn from_bytes(bytes: [u8; 5]) -> Number {
        let [exponent, rest @ ..] = bytes;
        let rest = u64::from(u32::from_be_bytes(rest));
        let only_floats = !Model::current().spec().arithmetic.has_small_integers;
        if exponent != 0 {
            let number = Number::stored(u64::from(exponent) << 32 | rest);
            let integer = Number::integer(number.as_i32());
            return if only_floats && integer.value == number.value { integer } else { number };
        }
        match Packed(bytes).well_formed_integer() {
            _ if only_floats => Number::ZERO,
            Some(integer) => Number::integer(integer),
            None => Number::irregular(QUIET_NAN | rest << PAYLOAD_SHIFT),
        }
    }

    /// The bytes that the current machine stores. A fault has none, and gives zeros.
    pub fn to_bytes(self) -> [u8; 5] {
        self.packed().unwrap_or(Packed::ZERO).0
    }

    fn packed(self) -> packed::Outcome {
        let bits = self.value.to_bits();
        if let Some(report) = self.fault() {
            Err(report)
        } else if self.value.is_nan() {
            Ok(Packed::new(0, (bits >> PAYLOAD_SHIFT) as u32))
        } else if self.is_small() {
            Ok(Packed::integer(self.as_i32()))
        } else {
            let sign = ((bits >> 63) as u32) << 31;
            Ok(Packed::new(self.exponent(), sign | (bits >> SPARE_BITS) as u32 & 0x7FFF_FFFF))
        }
    }

    fn unpacked(outcome: packed::Outcome) -> Number {
        outcome.map_or_else(Number::faulty, |packed| Number::from_bytes(packed.0))
    }

    /// The same value in the floating-point form, as the ROM's functions take their argument.
    #[inline]
    fn floated(self) -> Number {
        if self.value.is_nan() {
            self.by_rom(|packed| Ok(packed.floated()))
        } else {
            Number::new(self.value, self.value == 0.0)
        }
    }

    /// The exponent byte of the floating-point form.
    fn exponent(self) -> u8 {
        (self.value.to_bits() >> 52 & 0x7FF).saturating_sub(EXPONENT_OFFSET) as u8
    }

    /// This mantissa, of a number that is not zero, under another exponent byte.
    fn with_exponent(self, exponent: u8) -> Number {
        let rest = self.value.to_bits() & !(0x7FF << 52);
        Number::float(f64::from_bits(rest | (u64::from(exponent) + EXPONENT_OFFSET) << 52))
    }

    fn by_rom(self, operation: impl FnOnce(Packed) -> packed::Outcome) -> Number {
        Number::unpacked(self.packed().and_then(operation))
    }
}

impl Default for Number {
    /// A variable that has not been assigned.
    #[inline]
    fn default() -> Number {
        Number::UNSET
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.packed() {
            Err(report) => write!(formatter, "fault({report:?})"),
            Ok(packed) if self.value.is_nan() => write!(formatter, "malformed({:02X?})", packed.0),
            Ok(_) if self.is_small() => write!(formatter, "{}", self.value),
            Ok(_) => write!(formatter, "{:?}", self.value),
        }
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(value: i32) -> Number {
        Number::integer(value)
    }
}

macro_rules! from_other_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(value: $integer) -> Number {
                i32::try_from(value as i128).map_or_else(|_| num(value as f64), Number::integer)
            }
        }
    )*};
}

from_other_integers!(u8, u16, u32, u64, i64, usize);

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Number {
        Number::integer(truth.into())
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Number {
        num(value)
    }
}

impl From<Report> for Number {
    fn from(report: Report) -> Number {
        Number::faulty(report)
    }
}

/// Keeps a report until its turn comes, as when earlier items of a PRINT must be shown first.
impl<T: Into<Number>> From<Result<T>> for Number {
    #[inline]
    fn from(result: Result<T>) -> Number {
        match result {
            Ok(value) => value.into(),
            Err(Halt::Report(report)) => report.into(),
            Err(_) => Report::Nonsense.into(),
        }
    }
}

/// An `i32` variable that has not been assigned.
pub const UNSET: i32 = i32::MIN;

/// A variable that is proved to hold only integers.
pub trait Integer {
    /// Raises report 2 if it has not been assigned.
    fn ok(self) -> Result<i32>;

    /// BASIC's `AND`: this number if the condition holds, or else 0.
    fn and(self, condition: bool) -> i32;

    /// BASIC's `OR`: 1 if the condition holds, or else this number.
    fn or(self, condition: bool) -> i32;
}

impl Integer for i32 {
    #[inline]
    fn ok(self) -> Result<i32> {
        if self == UNSET { Err(Report::VariableNotFound.into()) } else { Ok(self) }
    }

    #[inline]
    fn and(self, condition: bool) -> i32 {
        if condition { self } else { 0 }
    }

    #[inline]
    fn or(self, condition: bool) -> i32 {
        if condition { 1 } else { self }
    }
}
