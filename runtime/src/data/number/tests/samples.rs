//! Seeded operands that crowd the edges: ties, cancellation, and the ends of each form's range.

use crate::data::number::{Number, num};
use crate::data::number::{SPARE_BITS, in_range};
use crate::spec::Model;

pub struct Samples(u64);

/// Runs `test` many times on each machine: `rounds`, or as many as the variable `ROUNDS` says.
pub fn for_each_machine(rounds: u32, test: impl Fn(&mut Samples)) {
    let rounds = std::env::var("ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    for (seed, model) in (1..).zip([Model::Ts2068, Model::Spectrum, Model::Zx81]) {
        model.make_current();
        let mut samples = Samples(seed);
        (0..rounds).for_each(|_| test(&mut samples));
    }
}

impl Samples {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 >> 32) * bound) >> 32
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    pub fn jitter(&mut self) -> i32 {
        self.one_of(&[0, 0, 1, -1, 2, -2])
    }

    pub fn integer(&mut self) -> i32 {
        let edge = self.one_of(&[0, 2, 256, 32768, 65536, 65536, 1 << 30, i32::MAX]);
        let edge = edge.wrapping_add(self.jitter()).wrapping_mul(self.one_of(&[1, -1]));
        let any = self.below(1 << 32) as i32 >> self.below(32);
        self.one_of(&[edge, any])
    }

    pub fn float(&mut self, exponent: u8) -> Number {
        let (bits, low_ones) = (self.below(1 << 32) as u32, (1 << self.below(32)) - 1);
        let rest = self.one_of(&[bits, bits, bits | low_ones, bits & !low_ones]);
        let [a, b, c, d] = rest.to_be_bytes();
        Number::from_bytes([exponent, a, b, c, d]).nudged(self.jitter())
    }

    pub fn number(&mut self) -> Number {
        let exponent = self.below(256) as u8;
        match self.below(16) {
            0..5 => self.integer().into(),
            5..7 => num(self.integer().into()),
            7 => num(f64::from(self.integer()) + 0.5).nudged(self.jitter()),
            8 => self.float(exponent),
            9 => self.float((exponent % 6).wrapping_sub(3)),
            10 => self.one_of(&[
                Number::UNSET,
                Number::TOO_BIG,
                Number::INVALID,
                Number::from(-65535) - 1,
            ]),
            _ => self.float(112 + exponent % 48),
        }
    }

    pub fn pair(&mut self) -> (Number, Number) {
        let a = self.number();
        match self.below(8) {
            0 => (a, a.nudged(self.jitter())),
            1 => (a, -a.nudged(self.jitter())),
            _ => (a, self.number()),
        }
    }
}

impl Number {
    /// The number `ulps` last places further from zero.
    pub(crate) const fn nudged(self, ulps: i32) -> Number {
        if !in_range(self.value) {
            return self;
        }
        num(f64::from_bits(self.value.to_bits().wrapping_add_signed((ulps as i64) << SPARE_BITS)))
    }
}
