//! DEC-TO-FP: a decimal literal, read digit by digit in the machine's own arithmetic.

use super::Number;
use crate::spec::Model;

impl Number {
    /// The value of the unsigned literal at the start of `ascii`, such as `1.5E-3`. Spaces are
    /// passed over, so the caller decides where the literal ends.
    pub fn parse_decimal(ascii: &[u8]) -> Number {
        let mut text = ascii.iter().copied().filter(|&byte| byte != b' ').peekable();
        let digit = |byte: u8| i32::from(byte - b'0');
        let mut value = Number::ZERO;
        while let Some(byte) = text.next_if(u8::is_ascii_digit) {
            value = digit(byte) + value * 10;
        }
        if text.next_if_eq(&b'.').is_some() {
            let mut place = Number::integer(1);
            while let Some(byte) = text.next_if(u8::is_ascii_digit) {
                place /= 10;
                value += digit(byte) * place;
            }
        }
        if text.next_if(|byte| byte.eq_ignore_ascii_case(&b'E')).is_none() {
            return value;
        }
        let negative = text.next_if(|byte| b"+-".contains(byte)) == Some(b'-');
        let exponent = text
            .take_while(u8::is_ascii_digit)
            .fold(0i32, |exponent, byte| exponent.saturating_mul(10).saturating_add(digit(byte)));
        if exponent > 127 && !Model::current().spec().arithmetic.scales_by_steps {
            return Number::TOO_BIG;
        }
        value.times_ten_to(if negative { -exponent } else { exponent })
    }

    /// E-TO-FP. The colour ROMs go by repeated squares of ten, the ZX81 by 1E7 and then by 10.
    pub(super) fn times_ten_to(mut self, exponent: i32) -> Number {
        let scaled = |value: Number, by: Number| if exponent < 0 { value / by } else { value * by };
        let mut left = exponent.unsigned_abs();
        if Model::current().spec().arithmetic.scales_by_steps {
            // Zero and faults stay as they are, which bounds the loop.
            while left > 0 && self.value.abs() > 0.0 {
                let places = if left >= 7 { 7 } else { 1 };
                self = scaled(self, Number::integer(10i32.pow(places)));
                left -= places;
            }
        } else {
            let mut power = Number::integer(10);
            while left > 0 {
                if left & 1 == 1 {
                    self = scaled(self, power);
                }
                left >>= 1;
                power = power * power;
            }
        }
        self
    }
}
