//! Answers recorded by calling each ROM's calculator.
//!
//! A line is an operation, its operands and the answer. Numbers are their five bytes in hex, and
//! `!6` is report 6.

use crate::data::number::{Number, Whole, num};
use crate::spec::{Halt, Model, Result};

fn number(hex: &str) -> Number {
    let [_, _, _, bytes @ ..] = u64::from_str_radix(hex, 16).unwrap().to_be_bytes();
    Number::from_bytes(bytes)
}

fn hex(number: Number) -> Result<String> {
    Ok(number.ok()?.to_bytes().map(|byte| format!("{byte:02x}")).concat())
}

fn binary(operation: &str, a: Number, b: Number) -> Result<Number> {
    Ok(match operation {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "^" => a.pow(b),
        "=" => a.equals(b)?.into(),
        "<>" => a.differs_from(b)?.into(),
        "<" => a.is_below(b)?.into(),
        "<=" => a.is_at_most(b)?.into(),
        ">" => a.is_above(b)?.into(),
        ">=" => a.is_at_least(b)?.into(),
        _ => panic!("unknown operator {operation}"),
    })
}

fn unary(operation: &str, x: Number) -> Number {
    match operation {
        "neg" => -x,
        "abs" => x.abs(),
        "sgn" => x.sgn(),
        "int" => x.int(),
        "sqr" => x.sqr(),
        "exp" => x.exp(),
        "ln" => x.ln(),
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asn" => x.asn(),
        "acs" => x.acs(),
        "atn" => x.atn(),
        _ => panic!("unknown function {operation}"),
    }
}

fn printed(number: Number) -> String {
    String::from_utf8(number.digits().to_vec()).unwrap()
}

fn answer(question: &str) -> Result<String> {
    match question.split(' ').collect::<Vec<_>>()[..] {
        ["read", text] => hex(Number::parse_decimal(text.as_bytes())),
        ["print", x] => Ok(printed(number(x))),
        ["round", x] => {
            let (magnitude, negative) = number(x).magnitude_and_sign()?;
            Ok(format!("{}{magnitude}", if negative { "-" } else { "" }))
        }
        [operation, x] => hex(unary(operation, number(x))),
        [operation, a, b] => hex(binary(operation, number(a), number(b))?),
        _ => panic!("malformed line {question}"),
    }
}

fn check(model: Model, recording: &str) {
    model.make_current();
    let wrong: Vec<String> = recording
        .lines()
        .filter_map(|line| {
            let (question, expected) = line.rsplit_once(' ').unwrap();
            let found = match answer(question) {
                Ok(text) => text,
                Err(Halt::Report(report)) => format!("!{:X}", report as u8),
                Err(halt) => panic!("{question} gave {halt:?}"),
            };
            (found != expected).then(|| format!("{line}, not {found}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn agrees_with_the_ts2068() {
    check(Model::Ts2068, include_str!("ts2068.txt"));
}

#[test]
fn agrees_with_the_spectrum() {
    check(Model::Spectrum, include_str!("spectrum.txt"));
}

#[test]
fn agrees_with_the_zx81() {
    check(Model::Zx81, include_str!("zx81.txt"));
}

#[test]
fn only_the_colour_machines_slip_at_minus_65536() {
    let sum = Whole::from(-65535) - 1;
    assert!(Number::from(sum).is_minus_65536_slip());
    assert_eq!(printed(sum.into()), "-1E-38");
    assert_eq!(printed(num(-65536.0).int()), "-1");

    Model::Zx81.make_current();
    assert_eq!(printed((Whole::from(-65535) - 1).into()), "-65536");
    assert_eq!(printed(num(-65536.0).int()), "-65536");
}

#[test]
fn a_half_is_read_one_place_low_on_the_spectrum() {
    assert_eq!(hex(Number::parse_decimal(b".5")), hex(num(0.5)));
    Model::Spectrum.make_current();
    assert_eq!(hex(Number::parse_decimal(b".5")), hex(num(0.5).nudged(-1)));
}
