//! BASIC's functions of numbers. Each takes an `i32` or an `f64`.

use super::failure::fail;
use crate::spec::Report;

/// INT: the greatest integer that is not above `x`.
///
/// # Panics
///
/// If an `i32` cannot hold it.
#[inline]
#[track_caller]
pub fn int(x: impl Into<f64>) -> i32 {
    let x: f64 = x.into();
    if !(f64::from(i32::MIN)..-f64::from(i32::MIN)).contains(&x) {
        fail(Report::NumberTooBig, "the number is too large for an i32");
    }
    let towards_zero = x as i32;
    towards_zero - i32::from(f64::from(towards_zero) > x)
}

/// INT, of a number that an `i32` may not hold. It is `x.floor()`, which on x86-64 is a slow call.
#[inline]
pub fn floor(x: f64) -> f64 {
    // Adding this leaves an `f64` no bits for a fraction, and so rounds it.
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    if !(0.0..NO_FRACTION).contains(&x) {
        return x.floor();
    }
    let nearest = x + NO_FRACTION - NO_FRACTION;
    if nearest > x { nearest - 1.0 } else { nearest }
}

/// The nearest integer, as BASIC takes a subscript or a line number. It panics as [`int`] does.
#[inline]
#[track_caller]
pub fn round(x: impl Into<f64>) -> i32 {
    int(x.into() + 0.5)
}

/// SGN: -1, 0 or 1.
#[inline]
pub fn sgn(x: impl Into<f64>) -> i32 {
    let x: f64 = x.into();
    i32::from(x > 0.0) - i32::from(x < 0.0)
}

/// `x/y`. Rust's own `/` would give infinity where this panics.
#[inline]
#[track_caller]
pub fn divide(x: impl Into<f64>, y: impl Into<f64>) -> f64 {
    let y: f64 = y.into();
    if y == 0.0 {
        fail(Report::NumberTooBig, "a division by zero");
    }
    x.into() / y
}

/// `INT (x/y)`, which rounds down where Rust's `/` rounds towards zero.
#[inline]
#[track_caller]
pub fn quotient(x: i32, y: i32) -> i32 {
    if x >= 0 && y > 0 { (x as u32 / y as u32) as i32 } else { int(divide(x, y)) }
}

/// `x-INT (x/y)*y`, which has the sign of `y`.
#[inline]
#[track_caller]
pub fn modulo(x: i32, y: i32) -> i32 {
    if x >= 0 && y > 0 { (x as u32 % y as u32) as i32 } else { x - quotient(x, y) * y }
}

/// `x^power`. It panics for a negative `x`, as the ROM stops.
#[inline]
#[track_caller]
pub fn pow(x: impl Into<f64>, power: impl Into<f64>) -> f64 {
    let (x, power): (f64, f64) = (x.into(), power.into());
    if x < 0.0 {
        fail(Report::InvalidArgument, "a power of a negative number");
    }
    finite(x.powf(power))
}

#[inline]
#[track_caller]
fn finite(result: f64) -> f64 {
    if result.is_nan() {
        fail(Report::InvalidArgument, "the function has no value there");
    }
    if result.is_infinite() {
        fail(Report::NumberTooBig, "the result is too large");
    }
    result
}

/// LN. It panics unless `x` is positive.
#[inline]
#[track_caller]
pub fn ln(x: impl Into<f64>) -> f64 {
    let x: f64 = x.into();
    finite(if x > 0.0 { x.ln() } else { f64::NAN })
}

macro_rules! functions {
    ($($name:ident = $method:ident, $keyword:literal;)*) => {$(
        #[doc = concat!($keyword, ". It panics where that has no value.")]
        #[inline]
        #[track_caller]
        pub fn $name(x: impl Into<f64>) -> f64 {
            finite(x.into().$method())
        }
    )*};
}

functions! {
    sin = sin, "SIN";
    cos = cos, "COS";
    tan = tan, "TAN";
    asn = asin, "ASN";
    acs = acos, "ACS";
    atn = atan, "ATN";
    exp = exp, "EXP";
    sqr = sqrt, "SQR";
}
