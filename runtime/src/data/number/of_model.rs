//! The operations whose result depends on the machine, for a caller that names the machine.
//!
//! `Number`'s own operators and conversions go by the `Machine` that the thread is running. The
//! compiler runs none, so it calls these, which leave the thread as they found it.

use super::Number;
use crate::spec::Model;

impl Model {
    /// One of `Number`'s operations: `Model::Zx81.calculate(a, b, Number::div)`.
    pub fn calculate(
        self,
        a: Number,
        b: Number,
        operation: fn(Number, Number) -> Number,
    ) -> Number {
        self.as_current(|| operation(a, b))
    }

    pub fn int(self, number: Number) -> Number {
        self.as_current(|| number.int())
    }

    /// What its ROM makes of the unsigned literal at the start of `ascii`.
    pub fn parse_decimal(self, ascii: &[u8]) -> Number {
        self.as_current(|| Number::parse_decimal(ascii))
    }

    /// The number as a line number or an address.
    pub fn word_of(self, number: Number) -> Option<u16> {
        self.as_current(|| number.to_word().ok())
    }

    pub fn bytes_of(self, number: Number) -> [u8; 5] {
        self.as_current(|| number.to_bytes())
    }

    pub fn number_of(self, bytes: [u8; 5]) -> Number {
        self.as_current(|| Number::from_bytes(bytes))
    }
}

#[test]
fn the_named_machine_decides_and_the_threads_own_stays() {
    Model::Spectrum.make_current();
    assert_eq!(Model::Zx81.bytes_of(1.into()), [0x81, 0, 0, 0, 0]);
    assert_ne!(Model::Ts2068.parse_decimal(b".5").to_f64(), Number::parse_decimal(b".5").to_f64());
    assert_eq!(Model::current(), Model::Spectrum);
}
