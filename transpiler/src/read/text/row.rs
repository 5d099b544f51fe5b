//! One row of a text file, and what it looks like by itself.

use super::directives::is_as_stored;
use super::sketch::{Scanner, Zone};
use super::words::{self, command, leading_digits, leading_word, trim_start};
use super::written::span;
use crate::diagnostic::Span;
use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub struct Row<'a> {
    pub text: &'a str,
    pub start: usize,
    /// A comment that starts with an apostrophe.
    pub is_aside: bool,
}

impl<'a> Row<'a> {
    pub fn all(text: &'a str, region: Range<usize>) -> Vec<Row<'a>> {
        let mut start = region.start;
        let mut rows = Vec::new();
        for text in text[region].split('\n') {
            let row = Row { text, start, is_aside: false };
            if !row.is_blank() || rows.last().is_some_and(|last: &Row| !last.is_blank()) {
                rows.push(row);
            }
            start += text.len() + 1;
        }
        if !is_as_stored(text) {
            drop_margins(&mut rows);
            if rows.iter().any(|row| row.words().starts_with('\'')) {
                find_asides(&mut rows);
            }
        }
        // Spaces after every row are the editor's. After a few, they may be a remark's own.
        let is_numbered = rows.iter().any(Row::starts_line);
        let is_line =
            |row: &&Row| row.starts_line() || !is_numbered && command(row.words()).is_some();
        let lines = || rows.iter().filter(is_line).filter(|row| !row.text.ends_with('\\'));
        if lines().count() > 2 && lines().all(|row| row.text.ends_with(char::is_whitespace)) {
            rows.iter_mut().for_each(|row| row.text = row.text.trim_end());
        }
        rows
    }

    /// The row from `rest` on, which is a suffix of it.
    pub fn tail(&self, rest: &'a str) -> Row<'a> {
        Row { text: rest, start: self.origin(rest), ..*self }
    }

    pub fn words(&self) -> &'a str {
        trim_start(self.text)
    }

    /// The place of a suffix of this row.
    pub fn origin(&self, rest: &str) -> usize {
        self.start + self.text.len() - rest.len()
    }

    pub fn span(&self) -> Span {
        span(self.origin(self.words())..self.start + self.text.len())
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn is_blank(&self) -> bool {
        self.words().is_empty()
    }

    pub fn is_comment(&self) -> bool {
        self.is_aside || self.words().starts_with('#')
    }

    pub fn starts_line(&self) -> bool {
        words::numbered_statement(self.text).is_some()
    }

    /// The number at the start, and what follows it.
    pub fn number(&self) -> Option<(u32, &'a str)> {
        let (digits, rest) = words::split_number(self.words());
        (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
    }

    pub fn is_number(&self) -> bool {
        self.number().is_some_and(|(_, rest)| rest.trim().is_empty())
    }

    /// A numbered row that is more like a line, however wrong, than like a sentence.
    pub fn looks_like_code(&self) -> bool {
        self.number().is_some_and(|(_, rest)| {
            let is_shouted = words::is_in_capitals(rest) && rest.split_whitespace().count() <= 2;
            let is_enumeration = rest.starts_with(['.', ')', ',', '/', '-']);
            !is_enumeration && (rest.contains(['=', '"', ';', '$', '\\']) || is_shouted)
        })
    }

    /// A command that is not just a sentence's first word.
    pub fn is_statement(&self) -> bool {
        let has_signs = self.text.contains(['=', '"']);
        command(self.words()).is_some_and(|word| word.stands_out() || word.is_whole() && has_signs)
    }

    /// Whether it may hold a line behind prose or markup, or with a letter misread for a digit.
    pub fn may_hide_line(&self) -> bool {
        let first = leading_word(self.words());
        let is_misread = (1..=4).contains(&first.len())
            && first.chars().all(|c| c.is_ascii_digit() || "IlOoSB".contains(c));
        let is_code = |rest: &str| {
            command(rest.trim_start_matches(|c: char| !c.is_alphanumeric())).is_some_and(|word| {
                let next = word.rest.split_whitespace().next().unwrap_or_default();
                let is_prose = next.len() > 2 && next.chars().all(char::is_alphabetic);
                word.stands_out() || word.is_whole() && !is_prose
            })
        };
        is_misread && is_code(&self.words()[first.len()..])
            || self
                .text
                .match_indices(|c: char| c.is_ascii_digit())
                .any(|(at, _)| is_code(&self.text[at + 1..]))
    }

    /// A label's name, and what follows its colon.
    pub fn label(&self) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.words().strip_prefix('@')?.split_once(':')?;
        let is_statement = rest.trim().is_empty() || command(trim_start(rest)).is_some();
        (is_statement && !name.is_empty() && !name.contains([' ', '"', '@']))
            .then_some((name, rest))
    }
}

/// An apostrophe also separates PRINT's items, so a row that starts with one may be the rest of a
/// line. A listing that opens with such comments may have them after its lines too.
fn find_asides(rows: &mut [Row]) {
    let is_marked = |row: &Row| row.words().starts_with('\'');
    let is_habit = rows.iter().take_while(|row| !row.starts_line()).any(is_marked);
    let widest = rows.iter().filter(|row| !is_marked(row)).map(Row::width).max().unwrap_or(0);
    let (mut line, mut is_open, mut prints) = (Scanner::default(), false, false);
    for row in rows {
        let is_prose =
            row.text.split_whitespace().count() > 2 && !row.text.contains(['"', ';', '$']);
        let may_go_on = match line.zone {
            Zone::Code => prints && !is_prose,
            Zone::Text => true,
            Zone::Remark => is_open,
        };
        row.is_aside = is_marked(row) && (is_habit && line.zone != Zone::Text || !may_go_on);
        if row.is_aside {
            continue;
        } else if row.starts_line() {
            (line, prints) = (Scanner::default(), false);
        }
        let (mut at, text) = (0, row.text);
        while at < text.len() {
            let is_apart = text[..at].ends_with('\t') || text[..at].ends_with("  ");
            if is_habit && is_apart && line.zone != Zone::Text && text[at..].starts_with('\'') {
                row.text = text[..at].trim_end();
                break;
            }
            prints |=
                ["PRINT", "INPUT"].iter().any(|it| words::after_word(&text[at..], it).is_some());
            at += line.step(&text[at..]);
        }
        is_open = row.width() == widest;
    }
}

/// Takes off what stands before the lines of a quoted message, a bulleted list or a viewer that
/// numbers its rows.
fn drop_margins(rows: &mut [Row]) {
    let margins: [fn(&str) -> Option<&str>; 3] = [after_quote_marks, after_bullet, after_row_count];
    for after_margin in margins {
        let inner = rows.iter().filter_map(|row| Some(row.tail(after_margin(row.words())?)));
        let lines_inside = inner.filter(Row::starts_line).count();
        if lines_inside > rows.iter().filter(|row| row.starts_line()).count() * 2 {
            for row in rows.iter_mut() {
                *row = after_margin(row.words()).map_or(*row, |rest| row.tail(rest));
            }
            return;
        }
    }
}

fn after_quote_marks(row: &str) -> Option<&str> {
    let marks = &row[..row.len() - row.trim_start_matches(['>', ' ']).len()];
    let rest = &row[marks.rfind('>')? + 1..];
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

fn after_bullet(row: &str) -> Option<&str> {
    row.strip_prefix(['*', '-', '•'])?.strip_prefix([' ', '\t'])
}

fn after_row_count(row: &str) -> Option<&str> {
    let count = Some(leading_digits(row)).filter(|digits| !digits.is_empty())?;
    let rest = &row[count.len()..];
    let rest = rest.strip_prefix(['.', ':']).unwrap_or(rest);
    rest.strip_prefix([' ', '\t']).or(rest.is_empty().then_some(rest))
}
