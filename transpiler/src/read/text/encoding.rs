//! From bytes to text with `\n` line ends.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// `None` if the bytes are not text. A byte order mark overrides the choice of encoding.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, ..) = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    // DOS and CP/M pad the end of a file.
    let text = text.trim_end_matches(['\x1A', '\0', '\r', '\n']);
    let is_odd =
        |c: &char| c.is_control() && !c.is_whitespace() || *c == char::REPLACEMENT_CHARACTER;
    let is_wide_noise =
        text.chars().filter(|c| !c.is_ascii()).count() > text.chars().count() * 9 / 10;
    let odd = text.chars().filter(is_odd).count();
    if odd > 8 && odd > text.len() / 16 || is_wide_noise || text.is_empty() && bytes.len() > 64 {
        return None;
    }
    Some(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// What a word processor or a web page has made of a plain character.
pub fn untypeset(character: char) -> char {
    match character {
        '“' | '”' | '„' | '‟' | '″' => '"',
        '‘' | '’' | '′' | '´' => '\'',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        '×' => '*',
        '÷' => '/',
        other => other,
    }
}

/// Takes up no room, and means nothing.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{FE0E}' | '\u{FE0F}')
}
