//! Finds the lines and variables that are left in the bytes of a damaged program.

use crate::Options;
use crate::image::HEADER_LENGTH;
use bas2rs_runtime::Model;
use bas2rs_runtime::model::sysvars::zx81::{D_FILE, VARS, VERSN};
use bas2rs_runtime::prelude::{saved_variables, variables_area};
use bas2rs_runtime::tape::p::{self, SYSTEM_LENGTH, Saved};
use bas2rs_runtime::tape::tap::{self, Header};
use bas2rs_runtime::tape::tzx::little_endian;

const DATA_FLAG: u8 = 255;

fn number(line: &[u8]) -> Option<u16> {
    line.first_chunk().copied().map(u16::from_be_bytes)
}

/// The line that `text` starts with, if its length leads to an ENTER and the editor takes its number.
fn first_line(model: Model, text: &[u8]) -> Option<&[u8]> {
    let length = little_endian(text.get(2..HEADER_LENGTH)?);
    let line = text.get(..HEADER_LENGTH + length)?;
    let is_ended = length > 0 && line.last() == Some(&model.spec().syntax.enter);
    (is_ended && number(line)? <= Options::LAST_LINE).then_some(line)
}

/// A program area of the lines that can be made out in a damaged one.
pub fn lines(model: Model, mut text: &[u8]) -> Vec<u8> {
    let enter = model.spec().syntax.enter;
    let (mut kept, mut previous) = (Vec::new(), None);
    while !text.is_empty() {
        if let Some(line) = first_line(model, text) {
            kept.extend(line);
            (previous, text) = (number(line), &text[line.len()..]);
            continue;
        }
        // The damage goes as far as the next line that is whole and in order.
        let goes_on_at = |&at: &usize| {
            first_line(model, &text[at..]).is_some_and(|line| number(line) > previous)
        };
        let end = (1..text.len()).filter(|&at| text[at - 1] == enter).find(goes_on_at);
        let damaged;
        (damaged, text) = text.split_at(end.unwrap_or(text.len()));
        // If only its length is wrong, a line is still in order and has just the one end.
        let next = number(text).unwrap_or(Options::LAST_LINE + 1);
        let is_in_order = number(damaged) > previous && number(damaged) < Some(next);
        if let Some(body) = damaged.get(HEADER_LENGTH..)
            && let Ok(length) = u16::try_from(body.len())
            && is_in_order
            && ends_only_once(model, body)
        {
            kept.extend([&damaged[..2], &length.to_le_bytes(), body].concat());
            previous = number(damaged);
        }
    }
    kept
}

/// Whether the first ENTER outside the hidden numbers is the last byte.
fn ends_only_once(model: Model, mut body: &[u8]) -> bool {
    let (enter, mark) = (model.spec().syntax.enter, bas2rs_runtime::keyword::number_mark(model));
    while let Some((&code, rest)) = body.split_first() {
        if code == enter {
            return rest.is_empty();
        }
        let hidden = if code == mark { crate::image::HIDDEN_LENGTH } else { 0 };
        body = rest.get(hidden..).unwrap_or_default();
    }
    false
}

/// Where the variables start in a program that has no header to say so.
pub fn text_length(model: Model, data: &[u8]) -> usize {
    let mut length = 0;
    while let Some(line) = first_line(model, &data[length..]) {
        length += line.len();
    }
    // The first byte of a variable is too great for a line's.
    if data.get(length).is_some_and(|&first| first >= 0x40) { length } else { data.len() }
}

/// A variables area of those before the first that is damaged.
pub fn variables(model: Model, area: &[u8]) -> Vec<u8> {
    variables_area(model, &saved_variables(model, area))
}

/// The fields of a block that has the flag and the length of a header, whatever its checksum.
pub fn header(block: &[u8]) -> Option<Header> {
    let [flag, fields @ .., _] = block else { return None };
    tap::is_header(block).then(|| Header::read(&tap::block(*flag, fields)))?
}

/// Whether a block is data that starts with a line.
pub fn is_colour_start(block: &[u8]) -> bool {
    matches!(block, [DATA_FLAG, data @ .., _] if first_line(Model::Spectrum, data).is_some())
}

/// Whether this is a `.p` file that is cut short after its first line.
pub fn is_zx81_start(file: &[u8]) -> bool {
    matches!(Saved::read(file), Err(p::Fault::CutShort { .. }))
        && first_line(Model::Zx81, zx81_parts(file).0).is_some()
}

/// Whether this is a `.p` file, or the start of one.
pub fn is_zx81_file(file: &[u8]) -> bool {
    Saved::read(file).is_ok() || is_zx81_start(file)
}

/// As much as there is of the program area and the variables of a `.p` file.
pub fn zx81_parts(file: &[u8]) -> (&[u8], &[u8]) {
    let place = |pointer: u16| {
        let at = usize::from(pointer - VERSN);
        let address = little_endian(file.get(at..at + 2).unwrap_or_default());
        address.saturating_sub(VERSN.into()).min(file.len())
    };
    (file.get(SYSTEM_LENGTH..place(D_FILE)).unwrap_or_default(), &file[place(VARS)..])
}

/// How much is worth keeping of a ZX81's block that lost or gained a bit: its name and its lines.
/// Without the rest it cannot pass for whole.
pub fn zx81_length_to_keep(block: &[u8]) -> usize {
    let Some((name, file)) = p::split_name(block) else { return 0 };
    let length = SYSTEM_LENGTH + zx81_parts(file).0.len();
    if file.get(..length).is_some_and(is_zx81_start) { name.len() + length } else { 0 }
}
