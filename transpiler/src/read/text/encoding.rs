//! From bytes to text with `\n` line ends.

use bas2rs_runtime::{Model, charset};

/// The upper halves of the 8-bit encodings, as far as a listing can use them. Latin-1 is the rest.
const WINDOWS: &[(u8, char)] = &[
    (0x84, '„'),
    (0x85, '…'),
    (0x91, '‘'),
    (0x92, '’'),
    (0x93, '“'),
    (0x94, '”'),
    (0x96, '–'),
    (0x97, '—'),
];
const DOS: &[(u8, char)] =
    &[(0x9C, '£'), (0xB1, '▒'), (0xDB, '█'), (0xDC, '▄'), (0xDD, '▌'), (0xDE, '▐'), (0xDF, '▀')];
const MAC: &[(u8, char)] =
    &[(0xCA, ' '), (0xD0, '–'), (0xD1, '—'), (0xD2, '“'), (0xD3, '”'), (0xD4, '‘'), (0xD5, '’')];

/// `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => narrow(bytes),
    };
    let text = without_terminal_colours(&text);
    // DOS and CP/M pad the end of a file.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\x1A', '\0', '\r', '\n']);
    let is_odd =
        |c: &char| c.is_control() && !c.is_whitespace() || *c == char::REPLACEMENT_CHARACTER;
    let is_wide_noise =
        text.chars().filter(|c| !c.is_ascii()).count() > text.chars().count() * 9 / 10;
    let odd = text.chars().filter(is_odd).count();
    if odd > 8 && odd > text.len() / 16 || is_wide_noise || text.is_empty() && bytes.len() > 64 {
        return None;
    }
    let text =
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("Â£", "£").replace("Â©", "©");
    Some(
        if text.contains('\n') { text } else { text.replace(['\u{85}', '\u{2028}'], "\n") }
            .replace('\r', "\n"),
    )
}

/// Text that was saved from a highlighting pager still has its `ESC [ … m` codes.
fn without_terminal_colours(text: &str) -> String {
    let mut parts = text.split("\x1B[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1B[", part]),
        }
    }
    plain
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(
        &bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
    )
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let character = |&four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().map(character).collect()
}

/// UTF-8, with any other bytes in the encoding that makes the most of them usable.
fn narrow(bytes: &[u8]) -> String {
    let in_table = |table: &[(u8, char)], byte| {
        table.iter().find(|entry| entry.0 == byte).map(|entry| entry.1)
    };
    let strays = || bytes.utf8_chunks().flat_map(|chunk| chunk.invalid().iter().copied());
    let explains = |table| {
        strays().all(|byte| {
            in_table(table, byte).is_some()
                || charset::from_unicode(Model::Spectrum, byte.into()).is_some()
        })
    };
    let table = [WINDOWS, DOS, MAC].into_iter().find(|table| explains(table)).unwrap_or(WINDOWS);
    let character = |&byte: &u8| in_table(table, byte).unwrap_or(byte.into());
    if table != WINDOWS {
        return bytes.iter().map(character).collect();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(character));
    }
    text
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
