//! The five bytes that the ROM hides after each number, and after each parameter of a DEF FN.

use crate::image::StoredLine;
use bas2rs_runtime::keyword::number_mark;
use bas2rs_runtime::prelude::Number;
use bas2rs_runtime::{Model, charset};

#[derive(Clone, Copy)]
pub enum Hidden {
    Number([u8; 5]),
    /// Room for an argument.
    Slot,
}

/// `None` if it is too big.
pub fn decimal(literal: &str, model: Model) -> Option<[u8; 5]> {
    model.make_current();
    Number::parse_decimal(literal.as_bytes()).ok().ok().map(Number::to_bytes)
}

/// `None` if it has more than 16 bits.
pub fn binary(digits: &str) -> Option<[u8; 5]> {
    let value = digits
        .bytes()
        .try_fold(0u16, |value, digit| Some(value.checked_mul(2)? + u16::from(digit - b'0')))?;
    let [low, high] = value.to_le_bytes();
    Some([0, 0, low, high, 0])
}

/// Puts each hidden number before the byte at its index. The indices rise.
pub fn insert(line: &mut StoredLine, hidden: &[(usize, Hidden)], model: Model) {
    const END_OF_EDIT_LINE: u8 = 128;
    let (typed, spans) = (std::mem::take(&mut line.bytes), std::mem::take(&mut line.spans));
    let mut from = 0;
    for &(at, hidden) in hidden.iter().filter(|(at, _)| *at > 0) {
        line.bytes.extend(&typed[from..at]);
        line.spans.extend(&spans[from..at]);
        line.bytes.push(number_mark(model));
        match hidden {
            Hidden::Number(bytes) => line.bytes.extend(bytes),
            // The ROM opens the room and does not clear it, so it holds what was typed there.
            Hidden::Slot => {
                let end = [charset::enter(model), END_OF_EDIT_LINE, 0, 0, 0];
                line.bytes.extend(typed[at..].iter().chain(&end).skip(1).take(4));
                line.bytes.push(typed[at - 1]);
            }
        }
        line.spans.resize(line.bytes.len(), spans[at - 1]);
        from = at;
    }
    line.bytes.extend(&typed[from..]);
    line.spans.extend(&spans[from..]);
}
