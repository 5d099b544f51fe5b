//! The processor cycles that the ROMs take over an expression, for operands of ordinary size.

use super::parse::{Operator, Source, Step};
use crate::charset;
use crate::keyword::Keyword;
use crate::model::Model;

/// Copying one code to the workspace, and checking its syntax.
const CODE_CHECKED: u32 = 1000;
const START: u32 = 5000;
const DIGIT: u32 = 7500;
const ZX81_DIGIT: u32 = 11_000;
const FRACTION_DIGIT: u32 = 20_500;
const OPERAND: u32 = 2400;
const OPERATOR: u32 = 2000;
const SUBSCRIPT: u32 = 1500;
const FN_CALL: u32 = 5000;

pub(super) fn of_expression(model: Model, source: Source, codes: &[u8], steps: &[Step]) -> u32 {
    let checking = if source == Source::Typed { of_checking(model, codes) } else { 0 };
    steps.iter().map(of_step).fold(checking, u32::saturating_add)
}

/// Most of it goes on the arithmetic that each digit takes.
fn of_checking(model: Model, codes: &[u8]) -> u32 {
    let (mut cycles, whole_digit) =
        if model == Model::Zx81 { (0, ZX81_DIGIT) } else { (START, DIGIT) };
    let mut is_fraction = false;
    for &code in codes {
        let ascii = charset::to_ascii(model, code).unwrap_or_default();
        is_fraction = ascii == b'.' || (is_fraction && ascii.is_ascii_digit());
        let arithmetic = match ascii {
            b'0'..=b'9' if is_fraction => FRACTION_DIGIT,
            b'0'..=b'9' => whole_digit,
            _ => 0,
        };
        cycles = u32::saturating_add(cycles, CODE_CHECKED + arithmetic);
    }
    cycles
}

fn of_step(step: &Step) -> u32 {
    match step {
        Step::Element { subscripts, .. } => OPERAND + SUBSCRIPT * *subscripts as u32,
        Step::TextVariable { selection, .. } | Step::Slice(selection) => {
            OPERAND + SUBSCRIPT * selection.subscripts as u32
        }
        Step::Binary(Operator::Power, _) | Step::Function(Keyword::Sqr) => 385_000,
        Step::Binary(Operator::Divide, _) => 10_300,
        Step::Function(Keyword::Sin | Keyword::Cos | Keyword::Exp) => 155_000,
        Step::Function(Keyword::Ln | Keyword::Atn) => 230_000,
        Step::Function(Keyword::Tan) => 315_000,
        Step::Function(Keyword::Asn | Keyword::Acs) => 620_000,
        Step::Function(Keyword::Rnd) => 42_000,
        Step::Binary(..) | Step::Function(_) | Step::Negate => OPERATOR,
        Step::Call { .. } => FN_CALL,
        _ => OPERAND,
    }
}
