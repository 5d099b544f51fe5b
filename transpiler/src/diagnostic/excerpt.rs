//! Finds the text that a diagnostic points at, and cuts it down to what is safe and useful to show.

use super::{Diagnostic, Span};
use std::ops::Range;

/// The most characters that are shown before the spot, of it, and after it.
const BEFORE: usize = 60;
const WITHIN: usize = 60;
const AFTER: usize = 30;
const CUT: &str = "...";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub file: String,
    pub row: usize,
    pub column: usize,
    /// The part of the row around the spot, already printable.
    pub text: String,
    pub spot: Range<usize>,
}

/// Gives each diagnostic its file position and excerpt. `files` are names and decoded texts.
pub fn locate<'a>(
    diagnostics: &mut [Diagnostic],
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    let mut cursors: Vec<Cursor> = files.into_iter().map(Cursor::new).collect();
    let mut spots: Vec<_> = diagnostics.iter_mut().filter_map(|d| Some((d.span?, d))).collect();
    // In order of position, so that each file is read once however many diagnostics it has.
    spots.sort_by_key(|(span, _)| span.start);
    for (span, diagnostic) in spots {
        if let Some(cursor) = cursors.get_mut(span.file as usize) {
            diagnostic.excerpt = Some(Box::new(cursor.excerpt(span)));
        }
    }
}

/// `text` with control and direction characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            _ if steers(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

pub fn steers(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{feff}')
}

fn ends_row(character: &char) -> bool {
    matches!(character, '\n' | '\r')
}

/// A position in a file that only moves forward.
struct Cursor<'a> {
    name: &'a str,
    text: &'a str,
    offset: usize,
    row: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    fn new((name, text): (&'a str, &'a str)) -> Self {
        Cursor { name, text, offset: 0, row: 1, column: 1 }
    }

    fn advance(&mut self, target: usize) {
        while self.offset < target {
            let rest = &self.text[self.offset..];
            let Some(character) = rest.chars().next() else { return };
            self.offset += character.len_utf8();
            if ends_row(&character) && !rest.starts_with("\r\n") {
                (self.row, self.column) = (self.row + 1, 1);
            } else {
                self.column += 1;
            }
        }
    }

    fn excerpt(&mut self, span: Span) -> Excerpt {
        self.advance(span.start as usize);
        let (earlier, later) = self.text.split_at(self.offset);
        let mut backward = earlier.chars().rev().take_while(|c| !ends_row(c));
        let before: Vec<char> = backward.by_ref().take(BEFORE).collect();
        let mut text = String::from(if backward.next().is_some() { CUT } else { "" });
        text += &printable(&before.into_iter().rev().collect::<String>());

        let length = (span.end as usize).saturating_sub(self.offset);
        let row = later.char_indices().take_while(|(_, c)| !ends_row(c));
        let inside = row.take_while(|(offset, _)| *offset < length).take(WITHIN);
        let within: String = inside.map(|(_, c)| c).collect();
        let start = text.len();
        text += &printable(&within);
        let spot = start..text.len();

        let mut forward = later[within.len()..].chars().take_while(|c| !ends_row(c)).fuse();
        text += &printable(&forward.by_ref().take(AFTER).collect::<String>());
        if forward.next().is_some() {
            text += CUT;
        }
        Excerpt { file: self.name.to_owned(), row: self.row, column: self.column, text, spot }
    }
}
