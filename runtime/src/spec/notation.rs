//! The machines' strings as readable Rust text. `prelude.md` has the notation.

use crate::spec::charset::{INVERSE, character_at, from_unicode, to_unicode};
use crate::spec::codes::{FIRST_GRAPHIC, GRAPHICS};
use crate::spec::keyword::Keyword;
use crate::spec::model::{Family, Model};

/// Each name's code, and the number of its operands.
const CONTROLS: [(&str, u8, usize); 12] = [
    ("COMMA", 6, 0),
    ("LEFT", 8, 0),
    ("RIGHT", 9, 0),
    ("ENTER", 13, 0),
    ("INK ", 16, 1),
    ("PAPER ", 17, 1),
    ("FLASH ", 18, 1),
    ("BRIGHT ", 19, 1),
    ("INVERSE ", 20, 1),
    ("OVER ", 21, 1),
    ("AT ", 22, 2),
    ("TAB ", 23, 2),
];

/// The codes of the TS2068 or the Spectrum for text in the [notation](crate::prelude#strings), at compile time.
#[macro_export]
macro_rules! codes {
    ($text:literal) => {
        $crate::codes!(Ts2068, $text)
    };
    ($model:ident, $text:literal) => {{
        const CODES: &[u8] = &$crate::notation::encoded::<
            { $crate::notation::encode($crate::Model::$model, $text, &mut []) },
        >($crate::Model::$model, $text);
        CODES
    }};
}

/// The same for the ZX81.
#[macro_export]
macro_rules! zx81 {
    ($text:literal) => {
        $crate::codes!(Zx81, $text)
    };
}

/// The text that [`encode`] turns into these codes.
pub fn decode(model: Model, mut codes: &[u8]) -> String {
    let (mut text, syntax) = (String::new(), &model.spec().syntax);
    while let Some(&code) = codes.split_off_first() {
        let control = CONTROLS.iter().find(|control| {
            syntax.has_control_codes && control.1 == code && control.2 <= codes.len()
        });
        let inverse = match model.family() {
            Family::Colour => None,
            Family::Zx81 => to_unicode(model, code ^ INVERSE),
        };
        // A solid block between inverse characters is their space.
        let is_space = code == INVERSE
            && text.ends_with(']')
            && codes
                .iter()
                .find(|&&next| next != INVERSE)
                .is_some_and(|next| (139..192).contains(next));
        match (
            to_unicode(model, code).filter(|&plain| {
                plain != '{' && !is_space && from_unicode(model, plain) == Some(code)
            }),
            inverse,
            control,
        ) {
            (Some(plain), ..) => text.push(plain),
            (_, Some(inverse), _) => {
                if text.ends_with(']') {
                    _ = text.pop()
                } else {
                    text.push('[')
                }
                text.extend([inverse, ']']);
            }
            (.., Some(&(name, _, count))) => {
                let operands: Vec<String> =
                    codes.split_off(..count).into_iter().flatten().map(u8::to_string).collect();
                text += &format!("{{{name}{}}}", operands.join(","));
            }
            _ if syntax.has_user_graphics && code.wrapping_sub(FIRST_GRAPHIC) < GRAPHICS => {
                text.extend(['{', char::from(b'A' + code - FIRST_GRAPHIC), '}'])
            }
            _ => match Keyword::from_code(model, code) {
                Some(keyword) if code != b'{' => text.extend(["{", keyword.spelling(model), "}"]),
                _ => text += &format!("{{{code}}}"),
            },
        }
    }
    text
}

pub const fn encoded<const LENGTH: usize>(model: Model, text: &str) -> [u8; LENGTH] {
    let mut codes = [0; LENGTH];
    encode(model, text, &mut codes);
    codes
}

/// Writes as many of the codes as fit, and counts them all. There are no more than the text has bytes.
/// What the machine has no code for becomes `?`.
pub const fn encode(model: Model, text: &str, codes: &mut [u8]) -> usize {
    let (mut text, mut output, mut inverse) = (text.as_bytes(), Output { codes, count: 0 }, 0);
    let is_zx81 = match model.family() {
        Family::Colour => false,
        Family::Zx81 => true,
    };
    while let [first, rest @ ..] = text {
        text = match *first {
            b'[' | b']' if is_zx81 => {
                inverse = if *first == b'[' { INVERSE } else { 0 };
                rest
            }
            b'\n' => output.push(model.spec().syntax.enter, rest),
            ascii @ ..128 if ascii != b'{' => output
                .push(if is_zx81 { ZX81_ASCII[ascii as usize] ^ inverse } else { ascii }, rest),
            0xE2 if matches!(rest, [0x96, ..0xA0, ..]) => output.push(
                BLOCK_ELEMENTS[is_zx81 as usize][rest[1] as usize - 0x80] ^ inverse,
                rest.split_at(2).1,
            ),
            _ => match escape(model, text, &mut output) {
                Some(rest) => rest,
                None => {
                    let (character, length) = character_at(text, 0);
                    output.push(code_of(model, character) ^ inverse, text.split_at(length).1)
                }
            },
        };
    }
    output.count
}

/// `encode`, for a ZX81's text that has a code for each byte. Gives `false` for any other.
#[inline]
pub(crate) fn encode_letters(model: Model, text: &str, codes: &mut [u8]) -> bool {
    model.family() == Family::Zx81
        && text.bytes().zip(codes).all(|(ascii, code)| {
            *code = ZX81_ASCII[usize::from(ascii & 127)];
            matches!(ascii, b' '..=b'Z')
        })
}

static ZX81_ASCII: [u8; 128] = {
    let (mut codes, mut ascii) = ([0; 128], 0);
    while ascii < 128 {
        codes[ascii] = code_of(Model::Zx81, ascii as u8 as char);
        ascii += 1;
    }
    codes
};

/// The codes of U+2580 to U+259F on the colour machines and on the ZX81. Games print them often.
static BLOCK_ELEMENTS: [[u8; 32]; 2] = {
    let (mut codes, mut index) = ([[0; 32]; 2], 0);
    while index < 32 {
        let block = char::from_u32(0x2580 + index as u32).unwrap();
        codes[0][index] = code_of(Model::Spectrum, block);
        codes[1][index] = code_of(Model::Zx81, block);
        index += 1;
    }
    codes
};

const fn code_of(model: Model, character: char) -> u8 {
    match from_unicode(model, character) {
        Some(code) => code,
        None => code_of(model, '?'),
    }
}

struct Output<'a> {
    codes: &'a mut [u8],
    count: usize,
}

impl Output<'_> {
    const fn push<'t>(&mut self, code: u8, rest: &'t [u8]) -> &'t [u8] {
        if self.count < self.codes.len() {
            self.codes[self.count] = code;
        }
        self.count += 1;
        rest
    }

    /// Takes numbers as far as the closing brace.
    const fn numbers<'t>(&mut self, mut text: &'t [u8]) -> &'t [u8] {
        let mut code = 0u8;
        while let [first, rest @ ..] = text {
            match *first {
                digit @ b'0'..=b'9' => code = code.wrapping_mul(10).wrapping_add(digit - b'0'),
                b',' => (_, code) = (self.push(code, rest), 0),
                _ => return self.push(code, rest),
            }
            text = rest;
        }
        text
    }
}

/// Writes the codes of a `{…}` at the start of the text, and gives what follows it.
const fn escape<'t>(model: Model, text: &'t [u8], output: &mut Output) -> Option<&'t [u8]> {
    let [b'{', inside @ ..] = text else { return None };
    match inside {
        [b'0'..=b'9', ..] => return Some(output.numbers(inside)),
        [letter @ b'A'..=b'U', b'}', rest @ ..] => {
            return Some(output.push(FIRST_GRAPHIC + *letter - b'A', rest));
        }
        _ => {}
    }
    let mut index = 0;
    while index < CONTROLS.len() + Keyword::ALL.len() {
        let (name, code) = match index.checked_sub(CONTROLS.len()) {
            None => (CONTROLS[index].0, Some(CONTROLS[index].1)),
            Some(index) => (Keyword::ALL[index].spelling(model), Keyword::ALL[index].code(model)),
        };
        match (code, after(inside, name.as_bytes())) {
            (Some(code), Some([b'}', rest @ ..])) => return Some(output.push(code, rest)),
            (Some(code), Some(operands @ [b'0'..=b'9', ..])) if index < CONTROLS.len() => {
                let operands = output.push(code, operands);
                return Some(output.numbers(operands));
            }
            _ => index += 1,
        }
    }
    None
}

/// `strip_prefix`, for constants.
const fn after<'t>(text: &'t [u8], prefix: &[u8]) -> Option<&'t [u8]> {
    match (text, prefix) {
        (_, []) => Some(text),
        ([first, text @ ..], [wanted, prefix @ ..]) if *first == *wanted => after(text, prefix),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_codes_at_compile_time() {
        assert_eq!(zx81!("A1 [B ]▒🮑£\"{200}"), [38, 29, 0, 167, 128, 8, 137, 12, 11, 200]);
        assert_eq!(codes!("a█{B}{AT 1,20}{THEN}{"), [97, 143, 145, 22, 1, 20, 203, 123]);
    }

    #[test]
    fn letters_are_encoded_as_any_text_is() {
        for text in ('\0'..'\u{100}').map(|character| format!("{character}A")) {
            let (mut quick, mut plain) = (vec![0; text.len()], vec![0; text.len()]);
            encode(Model::Zx81, &text, &mut plain);
            assert!(!encode_letters(Model::Zx81, &text, &mut quick) || quick == plain, "{text}");
        }
    }

    #[test]
    fn every_pair_of_codes_comes_back_from_its_text() {
        for model in [Model::Ts2068, Model::Spectrum, Model::Zx81] {
            for first in 0..=255 {
                let codes: Vec<u8> = (0..=255).flat_map(|second| [first, second]).collect();
                let text = decode(model, &codes);
                let mut again = vec![0; text.len()];
                let count = encode(model, &text, &mut again);
                assert_eq!(again[..count], codes, "{model:?} {first}");
            }
        }
    }
}
