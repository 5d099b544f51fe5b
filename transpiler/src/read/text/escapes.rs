//! What each convention's escapes stand for. Each function is given text that starts with an
//! escape's first character, and returns its codes and its length.

use super::encoding::untypeset;
use super::numbers;
use super::words::{self, after_word};
use crate::Syntax;
use crate::detokenise::{
    CONTROLS, FIRST_BLOCK, FIRST_CONTROL, FIRST_GRAPHIC, control_operands, drawings,
};
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::number_mark;
use bas2rs_runtime::{Family, Model};

pub type Found = Option<(Vec<u8>, usize)>;

const LONGEST_BRACES: usize = 40;
/// All of a ZX81's memory.
const LARGEST_BLOCK: u16 = 16384;

pub fn read(text: &str, model: Model, syntax: Syntax) -> Found {
    match (text.as_bytes().first()?, model.family(), syntax) {
        (b'\\', Family::Zx81, _) => zx81(text, syntax),
        (b'%', Family::Zx81, _) => {
            // An editor may have trimmed the space that ended the row.
            let (code, length) = match text[1..].chars().next() {
                Some('\\') => zx81(&text[1..], syntax)
                    .and_then(|(codes, length)| Some((*codes.first()?, length)))?,
                next => (zx81_character(next.unwrap_or(' '))?, next.map_or(0, char::len_utf8)),
            };
            Some((vec![code ^ INVERSE], 1 + length))
        }
        (b'`', Family::Zx81, _) => Some((vec![ZX81_QUOTE_IMAGE], 1)),
        (b'[', Family::Zx81, Syntax::Bastop) => bastop(text),
        (b'[', Family::Zx81, _) => {
            let inside = enclosed(text, b']')?;
            let codes = inside.chars().map(|character| Some(zx81_character(character)? ^ INVERSE));
            Some((codes.collect::<Option<_>>()?, inside.len() + 2))
        }
        (_, Family::Zx81, _) | (_, _, Syntax::Plain) => None,
        (b'[', ..) => match text.strip_prefix("[UDG-")?.as_bytes() {
            [letter, b']', ..] => Some((vec![graphic(*letter)?], "[UDG-A]".len())),
            _ => None,
        },
        (b'{', _, Syntax::Bas2tap) => bas2tap(text),
        (b'\\', _, Syntax::Zmakebas | Syntax::Bastop) => colour(text),
        (b'\\', _, Syntax::Zxtext2p) => match text.as_bytes() {
            [_, b'_', letter, ..] => Some((vec![graphic(*letter)?], 3)),
            _ => hex_byte(text).or_else(|| colour(text)),
        },
        _ => None,
    }
}

/// zmakebas, listbasic and BASin.
pub fn colour(text: &str) -> Found {
    let code = match *text.as_bytes().get(1)? {
        b'{' => return in_braces(text, Model::Ts2068),
        b'#' => return Some((vec![text.get(2..5)?.parse().ok()?], 5)),
        b'*' => 127,
        same @ (b'\\' | b'@' | b'`') => same,
        letter @ (b'a'..=b'z' | b'A'..=b'Z') => graphic(letter)?,
        _ => return drawn(text, Model::Spectrum),
    };
    Some((vec![code], 2))
}

/// EightyOne's `\C9`.
pub fn hex_byte(text: &str) -> Found {
    let digits = text.get(1..3).filter(|pair| pair.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some((vec![u8::from_str_radix(digits, 16).ok()?], 3))
}

pub fn bas2tap(text: &str) -> Found {
    let inside = if text.starts_with('{') { enclosed(text, b'}')? } else { return None };
    let codes = match *inside.as_bytes() {
        [letter] => vec![graphic(letter)?],
        [b'-', key @ b'1'..=b'8'] => vec![FIRST_BLOCK + key % 8],
        [b'+', key @ b'1'..=b'8'] => vec![FIRST_BLOCK + 15 - key % 8],
        [b'(', b'C' | b'c', b')'] => vec![127],
        [high, _] if high.is_ascii_hexdigit() => vec![u8::from_str_radix(inside, 16).ok()?],
        _ if inside == "CODE" || inside == "CAT" => {
            vec![words::keyword(inside)?.code(Model::Spectrum)?]
        }
        _ => control(inside)?,
    };
    Some((codes, inside.len() + 2))
}

/// zx81-bastop's `[62]`, `[STOP]`, `[!block=20]`, and `[#a comment]`, which has no codes.
pub fn bastop(text: &str) -> Found {
    if text.starts_with("[#") {
        return Some((Vec::new(), text.find(']')? + 1));
    }
    let inside = enclosed(text, b']')?;
    let codes = if let Some(size) = inside.strip_prefix("!block") {
        let size = size.trim_start_matches([' ', '=']).trim_end().parse::<u16>().ok();
        vec![0; size.filter(|&size| size <= LARGEST_BLOCK)?.into()]
    } else {
        let keyword = || words::keyword(inside.trim())?.code(Model::Zx81);
        vec![inside.parse::<u8>().ok().or_else(keyword)?]
    };
    Some((codes, inside.len() + 2))
}

/// A keyword as EightyOne lists it in a remark, with the spaces that the ZX81 prints around it.
/// Two keywords share the space between them.
pub fn listed_keyword(text: &str, follows_space: bool) -> Option<(u8, usize)> {
    const FIRST_WITH_SPACE_AFTER: u8 = 193;
    const FIRST_WITH_SPACE_BEFORE: u8 = 217;
    let bare = text.strip_prefix(' ').unwrap_or(text);
    let has_space = bare.len() < text.len();
    words::spellings(bare).find_map(|word| {
        let code = word.keyword.code(Model::Zx81)?;
        let is_word = word.written.starts_with(char::is_alphabetic);
        let mut rest = word.rest;
        if is_word && code >= FIRST_WITH_SPACE_AFTER && !rest.is_empty() {
            rest = rest.strip_prefix(' ')?;
        }
        let wants_space = is_word && code >= FIRST_WITH_SPACE_BEFORE;
        let is_spaced = if wants_space { has_space || follows_space } else { !has_space };
        let is_as_listed = is_spaced && word.written == word.keyword.spelling(Model::Zx81);
        is_as_listed.then_some((code, text.len() - rest.len()))
    })
}

fn zx81(text: &str, syntax: Syntax) -> Found {
    let next = text[1..].chars().next()?;
    // To zmakebas a digit after the backslash is inverse.
    let hex = if syntax != Syntax::Zmakebas || next > '9' { hex_byte(text) } else { None };
    if let Some(found) = drawn(text, Model::Zx81).or(hex) {
        return Some(found);
    }
    let code = match next {
        '{' => return in_braces(text, Model::Zx81),
        '\\' => zx81_character('£')?,
        '@' => zx81_character('£')? ^ INVERSE,
        '"' if syntax != Syntax::Zmakebas => ZX81_QUOTE_IMAGE,
        other if other.is_alphabetic() => return None,
        other => zx81_character(other)? ^ INVERSE,
    };
    Some((vec![code], 1 + next.len_utf8()))
}

/// `\{…}`: a code, a control, a keyword, BASin's run of colours, or a hidden number.
fn in_braces(text: &str, model: Model) -> Found {
    let inside = enclosed(&text[1..], b'}')?;
    let codes = if let Some(code) = code(inside).or_else(|| words::keyword(inside)?.code(model)) {
        vec![code]
    } else if let Some(value) = after_word(inside, "NUMBER").map(str::trim) {
        let bytes = numbers::hexadecimal(value).or_else(|| numbers::nearest(value, model))?;
        [&[number_mark(model)], &bytes[..]].concat()
    } else if model.spec().syntax.has_control_codes {
        control(inside).or_else(|| basin_colours(inside))?
    } else {
        return None;
    };
    Some((codes, inside.len() + 3))
}

/// A byte as C writes it.
fn code(text: &str) -> Option<u8> {
    match after_word(text, "0x") {
        Some(hex) => u8::from_str_radix(hex, 16).ok(),
        None if text.starts_with('0') => u8::from_str_radix(text, 8).ok(),
        None => text.parse().ok(),
    }
}

/// `INK 2`, `AT 1,10` or `TAB 5`.
fn control(text: &str) -> Option<Vec<u8>> {
    let mut controls = CONTROLS.iter().zip(FIRST_CONTROL..);
    let (operands, code) =
        controls.find_map(|(name, code)| Some((after_word(text, name)?, code)))?;
    let operands = operands.split(',').map(|operand| operand.trim().parse::<u8>().ok());
    let mut codes: Vec<u8> = [Some(code)].into_iter().chain(operands).collect::<Option<_>>()?;
    if after_word(text, "TAB").is_some() && codes.len() == 2 {
        codes.push(0);
    }
    (codes.len() == 1 + control_operands(Model::Spectrum, code)).then_some(codes)
}

/// `i2`, `p6b1`, `vi` or `a5,12`. BASin's `t5` lacks TAB's second byte, which comes after the braces.
fn basin_colours(text: &str) -> Option<Vec<u8>> {
    let text = text.to_ascii_lowercase().replace("vi", "v1").replace("vn", "v0");
    let (mut codes, mut rest) = (Vec::new(), text.as_str());
    while let Some(kind) = rest.chars().next() {
        codes.push(FIRST_CONTROL + "ipfbvoat".find(kind)? as u8);
        let operands;
        (operands, rest) =
            rest[1..].split_at(rest[1..].find(char::is_alphabetic).unwrap_or(rest.len() - 1));
        let values: Vec<u8> =
            operands.split(',').map(|it| it.parse::<u8>().ok()).collect::<Option<_>>()?;
        if values.len() != 1 + usize::from(kind == 'a') {
            return None;
        }
        codes.extend(values);
    }
    Some(codes)
}

/// A block or a grey. An editor may have trimmed the space that ended the row.
fn drawn(text: &str, model: Model) -> Found {
    let written = text[1..].chars().take(2);
    let pair: String = written.clone().map(untypeset).chain([' ']).take(2).collect();
    let code = match (drawings().find(|&(_, drawing)| drawing == pair)?.0, model.family()) {
        (' ', Family::Colour) => FIRST_BLOCK,
        (shape, _) => charset::from_unicode(model, shape)?,
    };
    Some((vec![code], 1 + written.map(char::len_utf8).sum::<usize>()))
}

/// What stands between the first character and `closer`, if anything does.
fn enclosed(text: &str, closer: u8) -> Option<&str> {
    let end = text.bytes().take(LONGEST_BRACES).position(|byte| byte == closer)?;
    text.get(1..end).filter(|inside| !inside.is_empty())
}

fn graphic(letter: u8) -> Option<u8> {
    let letter = letter.to_ascii_uppercase();
    (b'A'..=b'U').contains(&letter).then(|| FIRST_GRAPHIC + letter - b'A')
}

fn zx81_character(character: char) -> Option<u8> {
    charset::from_unicode(Model::Zx81, untypeset(character)).or(lookalike(character, Model::Zx81))
}

/// The Unicode signs that people use for what has no character of its own.
pub fn lookalike(character: char, model: Model) -> Option<u8> {
    let letter = |first: char| b'A' + (u32::from(character) - u32::from(first)) as u8;
    match (model.family(), character) {
        (Family::Zx81, '🅰'..='🆉') => Some(charset::from_ascii(model, letter('🅰'))? ^ INVERSE),
        (Family::Zx81, '░' | '▓') => charset::from_unicode(model, '▒'),
        (Family::Zx81, '#') => charset::from_unicode(model, '£'),
        (Family::Colour, 'Ⓐ'..='Ⓤ') => graphic(letter('Ⓐ')),
        (Family::Colour, '\u{2800}') => Some(FIRST_BLOCK),
        (Family::Colour | Family::Zx81, _) => None,
    }
}
