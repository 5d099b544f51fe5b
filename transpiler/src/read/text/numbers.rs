//! The five bytes that the ROM hides after each number, and after each parameter of a DEF FN.

use super::words::after_word;
use crate::image::StoredLine;
use bas2rs_runtime::keyword::number_mark;
use bas2rs_runtime::prelude::Number;
use bas2rs_runtime::{Model, charset};

/// The index of the byte that it goes before, and a number or else room for an argument.
pub type Hidden = (usize, Option<[u8; 5]>);

/// `None` if it is too big.
pub fn decimal(literal: &str, model: Model) -> Option<[u8; 5]> {
    model.parse_decimal(literal.as_bytes()).ok().ok().map(|number| model.bytes_of(number))
}

/// What the machine makes of typed digits, with any sign before them.
pub fn signed(text: &str, model: Model) -> Option<Number> {
    text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let size = model.number_of(decimal(text.trim_start_matches(['-', '+']), model)?);
    Some(if text.starts_with('-') { -size } else { size })
}

/// The number nearest to the digits, as a tool on another computer stores them.
pub fn nearest(text: &str, model: Model) -> Option<[u8; 5]> {
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let whole = value as i32;
    let number = if f64::from(whole) == value { Number::integer(whole) } else { value.into() };
    number.ok().ok().map(|number| model.bytes_of(number))
}

/// `0x` and ten digits.
pub fn hexadecimal(text: &str) -> Option<[u8; 5]> {
    let digits = after_word(text, "0x").filter(|digits| digits.len() == 10)?;
    let [_, _, _, bytes @ ..] = u64::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(bytes)
}

/// `None` if it has more than 16 bits.
pub fn binary(digits: &str) -> Option<[u8; 5]> {
    let [low, high] = u16::from_str_radix(&format!("0{digits}"), 2).ok()?.to_le_bytes();
    Some([0, 0, low, high, 0])
}

/// The indices rise.
pub fn insert(line: &mut StoredLine, hidden: &[Hidden], model: Model) {
    const END_OF_EDIT_LINE: u8 = 128;
    let (typed, spans) = (std::mem::take(&mut line.bytes), std::mem::take(&mut line.spans));
    let mut from = 0;
    for &(at, hidden) in hidden.iter().filter(|(at, _)| *at > 0) {
        line.bytes.extend(&typed[from..at]);
        line.spans.extend(&spans[from..at]);
        line.bytes.push(number_mark(model));
        // The ROM opens the room and does not clear it, so it holds what was typed there.
        let end = [charset::enter(model), END_OF_EDIT_LINE, 0, 0, 0];
        let stale = typed[at..].iter().chain(&end).skip(1).take(4).chain([&typed[at - 1]]);
        line.bytes.extend(hidden.map_or_else(|| stale.copied().collect(), Vec::from));
        line.spans.resize(line.bytes.len(), spans[at - 1]);
        from = at;
    }
    line.bytes.extend(&typed[from..]);
    line.spans.extend(&spans[from..]);
}
