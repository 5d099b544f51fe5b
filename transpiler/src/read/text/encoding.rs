//! From bytes to text with `\n` line ends.

use encoding_rs::{IBM866, MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE.decode(bytes).0.into(),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE.decode(bytes).0.into(),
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

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let character = |&four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().map(character).collect()
}

/// UTF-8, with any other bytes in the first encoding that makes them all of use in a listing.
fn narrow(bytes: &[u8]) -> String {
    let strays: Vec<u8> = bytes.utf8_chunks().flat_map(|chunk| chunk.invalid()).copied().collect();
    // The crate lacks the first DOS code page. Its Cyrillic one differs here only over the pound.
    let useful = [(WINDOWS_1252, "£©„…‘’“”–—"), (IBM866, "Ь▒█▄▌▐▀"), (MACINTOSH, "£©\u{A0}‘’“”–—")];
    let fits =
        useful.iter().find(|(it, signs)| it.decode(&strays).0.chars().all(|c| signs.contains(c)));
    match fits.filter(|(encoding, _)| *encoding != WINDOWS_1252) {
        Some((encoding, _)) => encoding.decode(bytes).0.replace('Ь', "£"),
        None => (bytes.utf8_chunks())
            .flat_map(|chunk| [chunk.valid().into(), WINDOWS_1252.decode(chunk.invalid()).0])
            .collect(),
    }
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
