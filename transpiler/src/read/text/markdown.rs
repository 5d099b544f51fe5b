//! Markdown's backslashes, in a listing that is set as paragraphs and not as a block of code.

use super::sketch::{Quoting, Sketch};
use super::words::numbered_statement;

/// The signs of BASIC that an editor escapes when it writes Markdown.
const SIGNS: [char; 9] = ['*', '<', '>', '#', '=', '+', '-', '(', '$'];

/// Outside a string no convention has a use for them. Inside one `\*` may be zmakebas's `©`, so
/// there they count only in a file that is named as Markdown and has no other backslashes.
pub fn has_escapes(text: &str, is_named_so: bool) -> bool {
    let is_in_code = |line: &str| {
        let in_code =
            |quoting| escaped(&Sketch::of(line, quoting).code).any(|it| it.starts_with(SIGNS));
        in_code(Quoting::Plain) && in_code(Quoting::Zx81)
    };
    let lines = || text.lines().filter(|row| row.contains('\\')).filter_map(numbered_statement);
    let is_markdowns = |rest: &str| rest.starts_with(SIGNS) || rest.starts_with(['_', '[', ']']);
    lines().any(is_in_code) || is_named_so && lines().flat_map(escaped).all(is_markdowns)
}

/// What follows each backslash.
fn escaped(text: &str) -> impl Iterator<Item = &str> {
    text.split('\\').skip(1)
}

pub fn without_escapes(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        if character == '\\' {
            plain.push(characters.next_if(char::is_ascii_punctuation).unwrap_or(character));
        } else {
            plain.push(character);
        }
    }
    plain
}
