//! The functions give what the ROM's own steps give, taken one by one.

use super::quick_paths::seen;
use super::samples::{Samples, for_each_machine};
use crate::data::number::functions::*;
use crate::data::number::series::Series;
use crate::data::number::{Number, num};

const ROUNDS: u32 = 10_000;

fn plain_exp(x: Number) -> Number {
    let power_of_two = x.floated() * LOG2_E;
    let whole = power_of_two.int();
    if whole.fault().is_some() {
        return whole;
    }
    let fraction = power_of_two - whole;
    let mantissa = EXP_SERIES.plainly_at(fraction + fraction - 1);
    match f64::from(mantissa.exponent()) + whole.to_f64() {
        ..1.0 => Number::ZERO,
        256.0.. => Number::TOO_BIG,
        exponent => mantissa.with_exponent(exponent as u8),
    }
}

fn plain_ln(x: Number) -> Number {
    let x = x.floated();
    if x.fault().is_some() || x.value <= 0.0 {
        return x.fault().map_or(Number::INVALID, Number::from);
    }
    let (mut power_of_two, mut mantissa) = (i32::from(x.exponent()) - 128, x.with_exponent(128));
    if mantissa <= FOUR_FIFTHS {
        (power_of_two, mantissa) = (power_of_two - 1, x.with_exponent(129));
    }
    let excess = mantissa - 0.5 - 0.5;
    power_of_two * LN_2 + excess * LN_SERIES.plainly_at(excess * 2.5 - 0.5)
}

fn plain_sin(x: Number) -> Number {
    let turns = x.floated() * TURNS_IN_A_RADIAN;
    let turn = turns - (turns + 0.5).int();
    let mut quarters = (turn + turn) + (turn + turn);
    let beyond = quarters.abs() - 1;
    if beyond.value > 0.0 {
        quarters = if quarters.value < 0.0 { beyond - 1 } else { -(beyond - 1) };
    }
    let square = quarters * quarters;
    quarters * SIN_SERIES.plainly_at(square + square - 1)
}

/// From -1 to 1, with many near each end and near 0.
fn argument(samples: &mut Samples) -> Number {
    let (exponent, near) = (128 - samples.below(36) as u8, samples.one_of(&[0, 1, -1]));
    let (edge, any) = (samples.float(exponent), samples.below(1 << 32) as f64 / 2f64.powi(31));
    let edge = near - edge * if near == 0 { 1.into() } else { edge.sgn() * near };
    samples.one_of(&[edge, num(any - 1.0), num(any - 1.0).nudged(1), num(any / 3.0)])
}

fn check<const TERMS: usize>(series: &Series<TERMS>) {
    let (tried, enclosed) = (std::cell::Cell::new(0u64), std::cell::Cell::new(0));
    for_each_machine(ROUNDS, |samples| {
        let z = argument(samples);
        let expected = series.plainly_at(z).value;
        for value in series.enclosures(z) {
            assert!(value.is_none_or(|value| value == expected), "{z:?}");
            tried.update(|count| count + 1);
            enclosed.update(|count| count + u64::from(value.is_some()));
        }
    });
    assert!(enclosed.get() > tried.get() / 4 * 3, "{enclosed:?} of {tried:?}");
}

#[test]
fn an_enclosed_series_is_the_roms() {
    check(&EXP_SERIES);
    check(&LN_SERIES);
    check(&SIN_SERIES);
    check(&ATN_SERIES);
}

#[test]
fn functions_follow_their_plain_steps() {
    for_each_machine(ROUNDS, |samples| {
        let choices = [samples.number(), argument(samples) * 8];
        let (x, y) = (samples.one_of(&choices), samples.one_of(&choices));
        assert_eq!(seen(x.exp()), seen(plain_exp(x)), "EXP {x:?}");
        assert_eq!(seen(x.sin()), seen(plain_sin(x)), "SIN {x:?}");
        let logarithm = plain_ln(x);
        assert_eq!(seen(x.ln()), seen(logarithm), "LN {x:?}");
        if x.value > 0.0 {
            assert_eq!(seen(x.pow(y)), seen(plain_exp(y * logarithm)), "{x:?} ^ {y:?}");
        }
    });
}
