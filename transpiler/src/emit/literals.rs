//! Numbers and strings as Rust literals.

use super::code::{Code, REAL, Type};
use super::syntax::{self, call, float, integer, method, path};
use bas2rs_runtime::prelude::{Number, num};
use bas2rs_runtime::{Model, charset};
use std::cell::RefCell;
use syn::{Expr, parse_quote};

/// The ROM misreads a decimal by no more last places than this.
const WORST_MISREADING: i32 = 16;

/// The decimals that the ROM misreads, each of which gets a name and a `const`.
#[derive(Default)]
pub struct Literals(RefCell<Vec<(String, Number, Expr)>>);

impl Literals {
    pub fn number(&self, value: Number, digits: &str) -> Code {
        let exact = exact_number(value, digits);
        if !matches!(exact.expr, Expr::MethodCall(_)) {
            return exact;
        }
        let mut named = self.0.borrow_mut();
        if let Some((name, ..)) = named.iter().find(|known| known.1.to_bytes() == value.to_bytes())
        {
            return Code::new(path(name), REAL);
        }
        let spelled = digits
            .to_ascii_uppercase()
            .replace('-', "_MINUS_")
            .replace('.', "_")
            .replace([' ', '+'], "");
        let stem = format!("ROM_{}{spelled}", if spelled.starts_with('_') { "0" } else { "" })
            .replace("__", "_");
        let name = super::names::unique(&stem, |name| named.iter().any(|known| known.0 == name));
        named.push((name.clone(), value, exact.expr));
        Code::new(path(&name), REAL)
    }

    pub fn definitions(&self) -> Vec<(String, Expr)> {
        self.0.borrow().iter().map(|(name, _, value)| (name.clone(), value.clone())).collect()
    }
}

/// The plainest expression that has these very bytes.
pub fn exact_number(value: Number, digits: &str) -> Code {
    let is_same = |other: Number| other.ok().is_ok() && other.to_bytes() == value.to_bytes();
    let written = digits.replace(' ', "").parse::<f64>().ok().filter(|written| written.is_finite());
    let nudges = (1..=WORST_MISREADING).flat_map(|places| [places, -places]);
    for decimal in
        written.map(|written| written.copysign(value.to_f64())).into_iter().chain([value.to_f64()])
    {
        if is_same(num(decimal)) {
            return Code::new(float(decimal), Type::Float);
        }
        if let Some(places) = nudges.clone().find(|&places| is_same(num(decimal).nudged(places))) {
            return Code::new(
                method(call("num", [float(decimal)]), "nudged", [integer(places)]),
                REAL,
            );
        }
    }
    if is_same(Number::integer(value.to_i32())) {
        return Code::new(call("Number::integer", [integer(value.to_i32())]), REAL);
    }
    let bytes = value.to_bytes().map(integer);
    Code::new(call("Number::from_bytes", [parse_quote!([#(#bytes),*])]), REAL)
}

pub fn string(model: Model, codes: &[u8]) -> Code {
    if model != Model::Zx81 || codes.is_empty() {
        return Code::new(syntax::bytes(codes), Type::Literal);
    }
    let text = syntax::string(&charset::zx81_literal(codes));
    Code::new(parse_quote!(zx81!(#text)), Type::Lasting)
}
