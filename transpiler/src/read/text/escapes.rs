//! What each convention's escapes stand for. Each function is given text that starts with an
//! escape's first character, and returns its codes and its length.

use super::encoding::untypeset;
use super::syntax::Syntax;
use super::words::{after_word, spellings};
use bas2rs_runtime::Model;
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::{Keyword, number_mark};

pub type Found = Option<(Vec<u8>, usize)>;

pub const FIRST_BLOCK: u8 = 128;
pub const FIRST_GRAPHIC: u8 = 144;
pub const FIRST_CONTROL: u8 = 16;
/// The control codes from 16 on, and the number of bytes that follow each.
pub const CONTROLS: [(&str, usize); 8] = [
    ("INK", 1),
    ("PAPER", 1),
    ("FLASH", 1),
    ("BRIGHT", 1),
    ("INVERSE", 1),
    ("OVER", 1),
    ("AT", 2),
    ("TAB", 2),
];
/// Half of a block: nothing, the top, the bottom or both.
pub const HALVES: [u8; 4] = *b" '.:";
/// The ZX81's greys 8 to 10 and their inverses, in zxtext2p's spelling and in that of zmakebas.
pub const GREYS: [(u8, &str, &str); 6] = [
    (8, "##", "!:"),
    (9, ",,", "!."),
    (10, "~~", "!'"),
    (136, "@@", "|:"),
    (137, ";;", "|."),
    (138, "!!", "|'"),
];
const LONGEST_BRACES: usize = 40;

pub fn read(text: &str, model: Model, syntax: Syntax) -> Found {
    match (text.as_bytes().first()?, model, syntax) {
        (b'\\', Model::Zx81, _) => zx81(text, syntax),
        (b'%', Model::Zx81, _) => {
            // An editor may have trimmed the space that ended the row.
            let (code, length) = match text[1..].chars().next() {
                Some('\\') => zx81(&text[1..], syntax)
                    .and_then(|(codes, length)| Some((*codes.first()?, length)))?,
                next => (zx81_character(next.unwrap_or(' '))?, next.map_or(0, char::len_utf8)),
            };
            Some((vec![code ^ INVERSE], 1 + length))
        }
        (b'`', Model::Zx81, _) => Some((vec![ZX81_QUOTE_IMAGE], 1)),
        (b'[', Model::Zx81, _) => {
            let inside = enclosed(text, b']')?;
            let codes = inside.chars().map(|character| Some(zx81_character(character)? ^ INVERSE));
            Some((codes.collect::<Option<_>>()?, inside.len() + 2))
        }
        (_, Model::Zx81, _) | (_, _, Syntax::Plain) => None,
        (b'[', ..) => match text.strip_prefix("[UDG-")?.as_bytes() {
            [letter, b']', ..] => Some((vec![graphic(*letter)?], "[UDG-A]".len())),
            _ => None,
        },
        (b'{', _, Syntax::Bas2tap) => bas2tap(text),
        (b'\\', _, Syntax::Zmakebas) => colour(text),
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
        _ => {
            let (left, right, length) = halves(text)?;
            let quarters = (right & 1) | (left & 1) << 1 | (right & 2) << 1 | (left & 2) << 2;
            return Some((vec![FIRST_BLOCK + quarters], length));
        }
    };
    Some((vec![code], 2))
}

/// EightyOne's `\C9`.
pub fn hex_byte(text: &str) -> Found {
    let digits = text.get(1..3).filter(|pair| pair.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some((vec![u8::from_str_radix(digits, 16).ok()?], 3))
}

pub fn bas2tap(text: &str) -> Found {
    let inside = enclosed(text, b'}')?;
    let codes = match *inside.as_bytes() {
        [letter] => vec![graphic(letter)?],
        [b'-', key @ b'1'..=b'8'] => vec![FIRST_BLOCK + key % 8],
        [b'+', key @ b'1'..=b'8'] => vec![FIRST_BLOCK + 15 - key % 8],
        [b'(', b'C' | b'c', b')'] => vec![127],
        [high, _] if high.is_ascii_hexdigit() => vec![u8::from_str_radix(inside, 16).ok()?],
        _ if inside == "CODE" || inside == "CAT" => vec![keyword(inside, Model::Spectrum)?],
        _ => control(inside)?,
    };
    Some((codes, inside.len() + 2))
}

fn zx81(text: &str, syntax: Syntax) -> Found {
    let (pair, length) = drawn_pair(text);
    if let Some((code, ..)) =
        GREYS.iter().find(|(_, first, second)| pair == *first || pair == *second)
    {
        return Some((vec![*code], length));
    }
    if let Some((left, right, length)) = halves(text) {
        let quarters = (left & 1) | (right & 1) << 1 | (left & 2) << 1;
        return Some((
            vec![if right & 2 == 0 { quarters } else { INVERSE + 7 - quarters }],
            length,
        ));
    }
    let next = text[1..].chars().next()?;
    // To zmakebas a digit after the backslash is inverse.
    if let Some(found) = hex_byte(text).filter(|_| syntax != Syntax::Zmakebas || next > '9') {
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
    let codes = if let Some(code) = code(inside).or_else(|| keyword(inside, model)) {
        vec![code]
    } else if let Some(hex) = after_word(inside, "NUMBER 0x").filter(|hex| hex.len() == 10) {
        [&[number_mark(model)], &u64::from_str_radix(hex, 16).ok()?.to_be_bytes()[3..]].concat()
    } else {
        control(inside).or_else(|| basin_colours(inside)).filter(|_| model != Model::Zx81)?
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

fn keyword(text: &str, model: Model) -> Option<u8> {
    let (keyword, _): (Keyword, _) = spellings(text).find(|&(_, length)| length == text.len())?;
    keyword.code(model)
}

/// `INK 2`, `AT 1,10` or `TAB 5`.
fn control(text: &str) -> Option<Vec<u8>> {
    let mut controls = CONTROLS.iter().zip(FIRST_CONTROL..);
    let (operands, count, code) =
        controls.find_map(|(&(name, count), code)| Some((after_word(text, name)?, count, code)))?;
    let operands = operands.split(',').map(|operand| operand.trim().parse().ok());
    let mut codes: Vec<u8> = [Some(code)].into_iter().chain(operands).collect::<Option<_>>()?;
    codes.extend((after_word(text, "TAB").is_some() && codes.len() == 2).then_some(0));
    (codes.len() == count + 1).then_some(codes)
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
            operands.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        codes.extend((values.len() == 1 + usize::from(kind == 'a')).then_some(values)?);
    }
    Some(codes)
}

/// The two halves drawn after a backslash, as indices into `HALVES`, and the escape's length.
fn halves(text: &str) -> Option<(u8, u8, usize)> {
    let half = |byte: &u8| HALVES.iter().position(|half| half == byte).map(|index| index as u8);
    let (pair, length) = drawn_pair(text);
    match pair.as_bytes() {
        [left, right] => Some((half(left)?, half(right)?, length)),
        [left] => Some((half(left)?, 0, length)),
        _ => None,
    }
}

/// Up to two characters after a backslash, as they were typed, and the length of the whole.
fn drawn_pair(text: &str) -> (String, usize) {
    let pair = text[1..].chars().take(2);
    (pair.clone().map(untypeset).collect(), 1 + pair.map(char::len_utf8).sum::<usize>())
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
    match (model, character) {
        (Model::Zx81, '🅰'..='🆉') => Some(charset::from_ascii(model, letter('🅰'))? ^ INVERSE),
        (Model::Zx81, '░' | '▓') => charset::from_unicode(model, '▒'),
        (Model::Zx81, '#') => charset::from_unicode(model, '£'),
        (Model::Zx81, _) => None,
        (_, 'Ⓐ'..='Ⓤ') => graphic(letter('Ⓐ')),
        (_, '\u{2800}') => Some(FIRST_BLOCK),
        _ => None,
    }
}
