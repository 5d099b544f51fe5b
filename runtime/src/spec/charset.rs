//! The machines' character sets, in ASCII and in Unicode.

pub use crate::spec::codes::FIRST_GRAPHIC;
use crate::spec::model::{Family, Model};

/// Added to a ZX81 code, it swaps black and white.
pub const INVERSE: u8 = 128;
/// The ZX81's `""`, which prints as a quote and does not end a string.
pub const ZX81_QUOTE_IMAGE: u8 = 192;

/// ZX81 codes 0 to 63.
const ZX81: [char; 64] =
    characters(" ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
/// ZX81 codes 128 to 138.
const ZX81_INVERSE_GRAPHICS: [char; 11] = characters("█▟▙▄▜▐▚▗🮐🮑🮒");
/// Codes 128 to 143 of the colour machines.
const BLOCKS: [char; 16] = characters(" ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█");

const ZX81_BY_ASCII: &[Option<u8>; 128] = &{
    let (mut codes, mut ascii) = ([None; 128], 0u8);
    while ascii < 128 {
        codes[ascii as usize] = from_unicode(Model::Zx81, ascii as char);
        ascii += 1;
    }
    codes
};

/// The code that ends a line.
pub const fn enter(model: Model) -> u8 {
    model.spec().syntax.enter
}

/// How many bytes the ROM passes over when it meets this code outside a string.
pub const fn ignored_length(model: Model, code: u8) -> usize {
    match (model, code) {
        (Model::Zx81, 0) => 1,
        (Model::Zx81, _) | (Model::Ts2068, 12) | (_, 13 | 14 | 33..) => 0,
        (Model::Ts2068 | Model::Spectrum | Model::Spectrum128, 16..=21) => 2,
        (Model::Ts2068 | Model::Spectrum | Model::Spectrum128, 22 | 23) => 3,
        (Model::Ts2068 | Model::Spectrum | Model::Spectrum128, _) => 1,
    }
}

/// The ASCII character that a code stands for. The colour machines' codes below 128 are their own
/// ASCII; the ZX81's NEWLINE is 13, and its `£` is 96 as on the others.
pub const fn to_ascii(model: Model, code: u8) -> Option<u8> {
    match (model.family(), code) {
        (Family::Zx81, 12) => Some(b'`'),
        (Family::Zx81, 118) => Some(13),
        (Family::Zx81, 0 | 11..64) => Some(ZX81[code as usize] as u8),
        (Family::Zx81, _) | (_, 128..) => None,
        (Family::Colour, _) => Some(code),
    }
}

/// The inverse of [`to_ascii`]. The ZX81 takes small letters as capitals.
pub const fn from_ascii(model: Model, ascii: u8) -> Option<u8> {
    match (model.family(), ascii) {
        (_, 128..) => None,
        (Family::Zx81, b'`') => Some(12),
        (Family::Zx81, 13) => Some(118),
        (Family::Zx81, _) => ZX81_BY_ASCII[ascii as usize],
        (Family::Colour, _) => Some(ascii),
    }
}

/// The character that looks like a code. Keywords, control codes, user-defined graphics and the
/// ZX81's inverse letters, digits and signs have none.
pub const fn to_unicode(model: Model, code: u8) -> Option<char> {
    match (model.family(), code) {
        (Family::Zx81, 0..64) => Some(ZX81[code as usize]),
        (Family::Zx81, 128..139) => Some(ZX81_INVERSE_GRAPHICS[code as usize - 128]),
        (Family::Zx81, _) => None,
        (_, 94) => Some('↑'),
        (_, 96) => Some('£'),
        (_, 127) => Some('©'),
        (_, 32..127) => Some(code as char),
        (_, 128..FIRST_GRAPHIC) => Some(BLOCKS[code as usize - 128]),
        (Family::Colour, _) => None,
    }
}

/// The inverse of [`to_unicode`]. The ZX81 takes small letters as capitals.
pub const fn from_unicode(model: Model, character: char) -> Option<u8> {
    let character = match (model.family(), character) {
        (Family::Zx81, _) => character.to_ascii_uppercase(),
        (_, ' '..='~') => return Some(character as u8),
        (Family::Colour, _) => character,
    };
    let mut code = 0;
    while code < FIRST_GRAPHIC {
        // No character lies between these but the colour machines' own ASCII.
        code = if code == 64 {
            94
        } else if code == 97 {
            127
        } else {
            code
        };
        if matches!(to_unicode(model, code), Some(found) if found == character) {
            return Some(code);
        }
        code += 1;
    }
    None
}

/// `str::chars` for constants.
const fn characters<const LENGTH: usize>(text: &str) -> [char; LENGTH] {
    let (mut characters, mut at, mut index) = ([' '; LENGTH], 0, 0);
    while at < text.len() {
        (characters[index], at) = character_at(text.as_bytes(), at);
        index += 1;
    }
    characters
}

pub(crate) const fn character_at(utf8: &[u8], at: usize) -> (char, usize) {
    let marks = utf8[at].leading_ones() as usize;
    let (mut value, mut next) = ((utf8[at] & (0x7F >> marks)) as u32, at + 1);
    while next < at + marks {
        value = value << 6 | (utf8[next] & 0x3F) as u32;
        next += 1;
    }
    (char::from_u32(value).expect("a str is UTF-8"), next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_goes_both_ways() {
        for model in [Model::Spectrum, Model::Zx81] {
            for code in 0..=255 {
                if let Some(ascii) = to_ascii(model, code) {
                    assert_eq!(from_ascii(model, ascii), Some(code));
                }
            }
        }
    }
}
