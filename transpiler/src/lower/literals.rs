//! Numbers and strings as Rust literals.

use crate::ir::{Expr, FLOAT, Op, REAL, Routine, Type};
use bas2rs_runtime::prelude::{Number, num};
use bas2rs_runtime::{Model, notation};

/// The ROM misreads a decimal by less than this share of it.
const WORST_MISREADING: f64 = 1e-8;

/// The plainest expression that has these very bytes.
pub fn number(model: Model, value: Number, digits: &str) -> Expr {
    let is_same =
        |other: Number| other.ok().is_ok() && model.bytes_of(other) == model.bytes_of(value);
    let exact = value.to_f64();
    if is_same(num(exact)) {
        let written = digits.replace(' ', "").parse::<f64>().ok();
        let written = written
            .filter(|written| (written - exact.abs()).abs() <= exact.abs() * WORST_MISREADING);
        let exact =
            written.filter(|&written| is_same(num(written.copysign(exact)))).unwrap_or(exact.abs());
        let magnitude = Expr::new(Op::Decimal { written, exact }, Type::Decimal);
        if value.to_f64() < 0.0 { magnitude.minus() } else { magnitude }
    } else if is_same(Number::integer(value.as_i32())) {
        Expr::call(Routine::Integer, [Expr::integer(value.as_i32())])
    } else {
        Expr::new(Op::Packed(model.bytes_of(value)), REAL)
    }
}

/// A port's number: the `f64` that its digits spell, unless the hidden number is another.
pub fn float(value: Number, digits: &str) -> Expr {
    let hidden = value.to_f64().abs();
    let written = digits.replace(' ', "").parse::<f64>().map(f64::abs);
    let magnitude = match written {
        Ok(written) if (written - hidden).abs() <= hidden * WORST_MISREADING => written,
        _ => hidden,
    };
    let magnitude = Expr::new(Op::Float(magnitude), FLOAT);
    if value.to_f64() < 0.0 { magnitude.minus() } else { magnitude }
}

/// A string as the machine's codes.
pub fn string(model: Model, codes: &[u8]) -> Expr {
    let text = notation::decode(model, codes);
    if text.as_bytes() == codes {
        Expr::bytes(codes)
    } else {
        Expr::new(Op::Encoded { family: model.family(), text }, Type::Static)
    }
}

/// A string as Rust text, which PRINT and DATA turn into codes.
pub fn text(model: Model, codes: &[u8]) -> Expr {
    Expr::str(notation::decode(model, codes))
}
