//! PRINT-FP: a number as eight significant digits, found the way that each ROM finds them.

use crate::spec::{Family, Job, Model, charset};
use std::ops::Deref;

use super::bits::SPARE_BITS;
use super::packed::shifted;
use super::{Number, Operand};

const LOG10_2: Number = Number::stored(0x7F_1A20_9A85);
const SIGNIFICANT: usize = 8;

/// A number's text, in ASCII.
#[derive(Clone, Copy, Default)]
pub struct Digits {
    pub(crate) bytes: [u8; 16],
    length: usize,
}

impl Deref for Digits {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Digits {
    /// Every ROM prints an integer of up to eight digits as it is.
    #[inline]
    fn of_integer(integer: i32) -> Digits {
        let (mut rest, mut text, mut length) = (integer.unsigned_abs(), 0u64, 0);
        while length == 0 || rest != 0 {
            (rest, text, length) = (rest / 10, text << 8 | u64::from(rest % 10 + 48), length + 1);
        }
        let text = u128::from(text);
        let text = if integer < 0 { text << 8 | u128::from(b'-') } else { text };
        Digits { bytes: text.to_le_bytes(), length: length + usize::from(integer < 0) }
    }

    /// The same text in a machine's own codes.
    #[inline]
    pub(crate) fn in_codes_of(mut self, model: Model) -> Digits {
        if model.family() == Family::Zx81 {
            for byte in &mut self.bytes[..self.length] {
                *byte = charset::from_ascii(model, *byte).unwrap_or(*byte);
            }
        }
        self
    }

    fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    fn push_digits(&mut self, digits: &[u8]) {
        digits.iter().for_each(|digit| self.push(b'0' + digit));
    }

    /// Writes `digits` with the point after `point` of them, padding with zeros on either side.
    fn push_positional(&mut self, digits: &[u8], point: i32) {
        let (whole, fraction) = digits.split_at(digits.len().min(point.max(0) as usize));
        if point == 0 {
            self.push(b'0');
        }
        self.push_digits(whole);
        (whole.len() as i32..point).for_each(|_| self.push(b'0'));
        if !fraction.is_empty() {
            self.push(b'.');
            (point..0).for_each(|_| self.push(b'0'));
            self.push_digits(fraction);
        }
    }
}

/// The number `0.digits * 10^point`.
#[derive(Default)]
struct Decimal {
    digits: [u8; 10],
    count: usize,
    point: i32,
}

impl Decimal {
    fn of_integer(mut integer: u32) -> Decimal {
        let count = integer.checked_ilog10().map_or(0, |log| log as usize + 1);
        let mut digits = [0; 10];
        for digit in digits[..count].iter_mut().rev() {
            *digit = (integer % 10) as u8;
            integer /= 10;
        }
        Decimal { digits, count, point: count as i32 }
    }

    fn digits(&self) -> &[u8] {
        &self.digits[..self.count]
    }

    /// Keeps eight digits, adds the carry to the last, and drops trailing zeros.
    fn rounded(mut self, mut carry: bool) -> Decimal {
        for index in (0..self.count.min(SIGNIFICANT)).rev() {
            self.digits[index] += u8::from(carry);
            carry = self.digits[index] >= 10;
            if self.digits[index] != 0 && !carry {
                return Decimal { count: index + 1, ..self };
            }
        }
        // All zeros end here too, which is how the malformed -65536 comes to print as -1E-38.
        Decimal { point: self.point + 1, ..Decimal::of_integer(1) }
    }

    fn rounded_by_ninth_digit(self) -> Decimal {
        let carry = self.digits[SIGNIFICANT] >= 5;
        self.rounded(carry)
    }

    /// Fills up to eight digits from a fraction, held to 32 binary places, and rounds by the rest.
    fn with_fraction(mut self, fraction: Number) -> Decimal {
        let mantissa = (fraction.value.to_bits() >> SPARE_BITS) as u32 | 1 << 31;
        let mut rest = shifted(mantissa.into(), 128 - i32::from(fraction.exponent())) as u32;
        for digit in &mut self.digits[self.count..SIGNIFICANT] {
            let tenfold = u64::from(rest) * 10;
            (*digit, rest) = ((tenfold >> 32) as u8, tenfold as u32);
        }
        Decimal { count: SIGNIFICANT, ..self }.rounded(rest >> 31 == 1)
    }

    fn times_ten_to(self, exponent: i32) -> Decimal {
        Decimal { point: self.point + exponent, ..self }
    }

    fn by_colour_rom(x: Number) -> Decimal {
        let places_in = |bits: i32| (bits * LOG10_2).int().as_i32().abs();
        let whole = x.int();
        let bits = i32::from(whole.exponent()) - 128;
        if whole.value == 0.0 {
            let places = places_in(i32::from(x.exponent()) - 126);
            let scaled = x.times_ten_to(places);
            let first = scaled.int();
            let digit = first.as_i32() as u8;
            let mut decimal = Decimal::of_integer((digit != 0).into());
            decimal.digits[0] = digit;
            decimal.with_fraction(scaled - first).times_ten_to(-places)
        } else if bits >= 28 {
            let places = places_in(bits) - 7;
            Decimal::by_colour_rom(whole.times_ten_to(-places)).times_ten_to(places)
        } else {
            match Decimal::of_integer(whole.as_i32() as u32) {
                decimal if decimal.count > SIGNIFICANT => decimal.rounded_by_ninth_digit(),
                decimal => decimal.with_fraction(x - whole),
            }
        }
    }

    fn by_zx81_rom(x: Number) -> Decimal {
        let magnitude = ((i32::from(x.exponent()) - Number::float(128.5)) * LOG10_2).int().as_i32();
        let places = SIGNIFICANT as i32 - magnitude;
        let scaled = (x.times_ten_to(places) + 0.5).int();
        Decimal::of_integer(scaled.as_i32() as u32).rounded_by_ninth_digit().times_ten_to(-places)
    }
}

impl Job {
    /// Turning a number into digits. Those far from 1 are first scaled by a power of ten.
    #[inline]
    pub(crate) fn formatting(number: Number) -> Job {
        const SCALED_FROM: f64 = (1 << 27) as f64;
        if let Some(1..=99_999_999) = number.exact_integer() {
            return Job::FormatWhole;
        }
        match number.to_f64().abs() {
            0.0 => Job::FormatZero,
            0.125..1.0 => Job::FormatFraction,
            size @ 1.0..SCALED_FROM if size == f64::from(size as u32) => Job::FormatWhole,
            1.0..SCALED_FROM => Job::FormatMixed,
            _ => Job::FormatScaled,
        }
    }
}

impl Number {
    /// The text that the current machine prints. A fault has none.
    #[inline]
    pub fn digits(self) -> Digits {
        match self.exact_integer() {
            Some(integer @ -99_999_999..=99_999_999) => Digits::of_integer(integer),
            _ => self.digits_by_rom(),
        }
    }

    pub(super) fn digits_by_rom(self) -> Digits {
        let mut text = Digits::default();
        let Ok(packed) = self.packed() else { return text };
        if packed.is_negative() {
            text.push(b'-');
        }
        let magnitude = self.abs();
        let (decimal, widest) = match Model::current() {
            _ if self.is_small() || packed.is_zero() => {
                (Decimal::of_integer(magnitude.as_i32() as u32), 5)
            }
            Model::Zx81 => (Decimal::by_zx81_rom(magnitude), 13),
            Model::Ts2068 | Model::Spectrum | Model::Spectrum128 => {
                (Decimal::by_colour_rom(magnitude), 8)
            }
        };
        if (-4..=widest).contains(&decimal.point) {
            text.push_positional(decimal.digits(), decimal.point);
        } else {
            let exponent = decimal.point - 1;
            text.push_positional(decimal.digits(), 1);
            text.push(b'E');
            text.push(if exponent < 0 { b'-' } else { b'+' });
            text.push_digits(Decimal::of_integer(exponent.unsigned_abs()).digits());
        }
        text
    }
}
