//! The ROM's arithmetic, done plainly on the five bytes that it stores.
//!
//! This is the definition: the quick paths fall back on it and are tested against it.
//!
//! The floating-point form is an exponent byte and a 32-bit mantissa whose top bit, always 1, is
//! replaced by the sign. The colour machines also have a small-integer form: a zero, a sign byte,
//! 16 bits of two's complement with the low byte first, and a zero.

use super::bits::SMALL_LIMIT;
use crate::spec::{Model, Report};

pub(super) type Outcome = Result<Packed, Report>;

const TOP_BIT: u32 = 1 << 31;
/// The exponent byte of the numbers from 0.5 up to 1.
const BIAS: i32 = 128;
/// The exponent byte of the numbers whose last mantissa bit is worth 1.
const UNITS: i32 = BIAS + 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed(pub [u8; 5]);

impl Packed {
    pub const ZERO: Packed = Packed([0; 5]);
    /// One step beyond the small form's range. Its magnitude reads as 0.
    pub const MINUS_65536: Packed = Packed([0, 0xFF, 0, 0, 0]);

    pub fn new(exponent: u8, rest: u32) -> Packed {
        let [a, b, c, d] = rest.to_be_bytes();
        Packed([exponent, a, b, c, d])
    }

    /// An integer within ±65535, in the form that the current machine gives it.
    pub fn integer(value: i32) -> Packed {
        let small = Packed::small(if value < 0 { 0xFF } else { 0 }, value.unsigned_abs() as u16);
        if Model::current().spec().arithmetic.has_small_integers { small } else { small.floated() }
    }

    pub fn well_formed_integer(self) -> Option<i32> {
        match self.0 {
            [0, 0, _, _, 0] => Some(self.word().into()),
            [0, 0xFF, _, _, 0] if self.word() != 0 => Some(i32::from(self.word()) - 65536),
            _ => None,
        }
    }

    /// INT-STORE. A POKE can leave any sign byte, so this and `magnitude` use it as the ROM does.
    fn small(sign: u8, magnitude: u16) -> Packed {
        let [low, high] = magnitude.to_le_bytes();
        let (low, borrow) = (low ^ sign).overflowing_sub(sign);
        Packed([0, sign, low, high.wrapping_add(sign).wrapping_add(borrow.into()) ^ sign, 0])
    }

    /// INT-FETCH, which is its own inverse.
    pub fn magnitude(self) -> u16 {
        Packed::small(self.sign(), self.word()).word()
    }

    fn word(self) -> u16 {
        u16::from_le_bytes([self.0[2], self.0[3]])
    }

    fn sign(self) -> u8 {
        self.0[1]
    }

    fn exponent(self) -> i32 {
        self.0[0].into()
    }

    fn rest(self) -> u32 {
        let [_, rest @ ..] = self.0;
        u32::from_be_bytes(rest)
    }

    fn mantissa(self) -> u64 {
        if self.is_small() { 0 } else { (self.rest() | TOP_BIT).into() }
    }

    fn signed_mantissa(self) -> i64 {
        if self.is_negative() { -(self.mantissa() as i64) } else { self.mantissa() as i64 }
    }

    pub fn is_small(self) -> bool {
        self.exponent() == 0
    }

    pub fn is_zero(self) -> bool {
        self.0[..4] == [0; 4]
    }

    pub fn is_negative(self) -> bool {
        self.sign() >= 0x80
    }

    pub fn is_positive(self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    /// RE-STACK: the floating-point form.
    pub fn floated(self) -> Packed {
        if !self.is_small() {
            return self;
        }
        normalised(self.sign() & 1 == 1, UNITS, u64::from(self.magnitude()) << 32)
            .unwrap_or(Packed::ZERO)
    }

    pub fn negated(self) -> Packed {
        if self.is_zero() {
            self
        } else if self.is_small() {
            Packed::small(!self.sign(), self.magnitude())
        } else {
            Packed::new(self.0[0], self.rest() ^ TOP_BIT)
        }
    }

    pub fn abs(self) -> Packed {
        if self.is_small() {
            Packed::small(0, self.magnitude())
        } else {
            Packed::new(self.0[0], self.rest() & !TOP_BIT)
        }
    }

    pub fn sgn(self) -> Packed {
        if self.is_zero() { self } else { Packed::integer(if self.is_negative() { -1 } else { 1 }) }
    }

    pub fn plus(self, other: Packed) -> Outcome {
        if self.is_small() && other.is_small() {
            let (word, carry) = self.word().overflowing_add(other.word());
            let sign = self.sign().wrapping_add(other.sign()).wrapping_add(carry.into());
            // This test lets -65536 through.
            if sign == 0 || sign == 0xFF {
                let [low, high] = word.to_le_bytes();
                return Ok(Packed([0, sign, low, high, self.0[4]]));
            }
        }
        let (a, b) = (self.floated(), other.floated());
        let mut exponent = a.exponent().max(b.exponent());
        let aligned =
            |addend: Packed| shifted(addend.signed_mantissa(), exponent - addend.exponent());
        let mut sum = aligned(a) + aligned(b);
        if sum.unsigned_abs() >> 32 != 0 {
            sum = shifted(sum, 1);
            exponent += 1;
        }
        normalised(sum < 0, exponent, sum.unsigned_abs() << 32)
    }

    pub fn minus(self, other: Packed) -> Outcome {
        self.plus(other.negated())
    }

    pub fn times(self, other: Packed) -> Outcome {
        if self.is_small() && other.is_small() {
            match self.magnitude().checked_mul(other.magnitude()) {
                Some(0) => return Ok(Packed::ZERO),
                Some(product) => return Ok(Packed::small(self.sign() ^ other.sign(), product)),
                None => {}
            }
        }
        let (a, b) = (self.floated(), other.floated());
        let exponent = a.exponent() + b.exponent() - BIAS;
        normalised(a.is_negative() != b.is_negative(), exponent, a.mantissa() * b.mantissa())
    }

    pub fn divided_by(self, other: Packed) -> Outcome {
        let (a, b) = (self.floated(), other.floated());
        if b.is_zero() {
            return Err(Report::NumberTooBig);
        }
        let (dividend, divisor) = (a.mantissa() << 32, b.mantissa());
        let last_bit = Model::current().spec().arithmetic.rounds_quotients
            && dividend % divisor * 2 >= divisor;
        let quotient = (dividend / divisor) << 1 | u64::from(last_bit);
        let exponent = a.exponent() - b.exponent() + BIAS + 1;
        normalised(a.is_negative() != b.is_negative(), exponent, quotient << 30)
    }

    /// Rounds towards zero.
    fn truncated(self) -> Packed {
        if self.is_small() || self.exponent() >= UNITS {
            return self;
        }
        if self.exponent() <= BIAS {
            return Packed::ZERO;
        }
        let fraction_bits = UNITS - self.exponent();
        let magnitude = (self.mantissa() >> fraction_bits) as i32;
        match if self.is_negative() { -magnitude } else { magnitude } {
            -65536 if Model::current().spec().arithmetic.has_small_integers => Packed::MINUS_65536,
            integer if magnitude <= SMALL_LIMIT => Packed::integer(integer),
            _ => Packed::new(self.0[0], self.rest() >> fraction_bits << fraction_bits),
        }
    }

    pub fn int(self) -> Outcome {
        let truncated = self.truncated();
        if self.is_negative() && !self.minus(truncated)?.is_zero() {
            truncated.minus(Packed::integer(1))
        } else {
            Ok(truncated)
        }
    }
}

/// SHIFT-FP: a shift to the right that rounds halves upward, whatever the sign.
pub(super) fn shifted(mantissa: i64, places: i32) -> i64 {
    match places {
        0 => mantissa,
        1..=32 => ((mantissa >> (places - 1)) + 1) >> 1,
        _ => 0,
    }
}

/// The number `fraction / 2^64 * 2^(exponent - 128)`, with halves rounded away from zero.
fn normalised(negative: bool, exponent: i32, fraction: u64) -> Outcome {
    if fraction == 0 {
        return Ok(Packed::ZERO);
    }
    let zeros = fraction.leading_zeros();
    let (exponent, fraction) = (exponent - zeros as i32, fraction << zeros);
    let (exponent, mantissa) = match (exponent, fraction.checked_add(TOP_BIT.into())) {
        (..0, _) => return Ok(Packed::ZERO),
        // Half of the least number, or more, stays the least number.
        (0, _) => (1, TOP_BIT),
        (_, Some(rounded)) => (exponent, (rounded >> 32) as u32),
        (_, None) => (exponent + 1, TOP_BIT),
    };
    let exponent = u8::try_from(exponent).map_err(|_| Report::NumberTooBig)?;
    Ok(Packed::new(exponent, if negative { mantissa } else { mantissa & !TOP_BIT }))
}
