//! One BASIC line as it was written, gathered from one row or several.

use super::sketch::Sketch;
use crate::diagnostic::Span;
use std::ops::Range;

pub const HIGHEST_LINE: u32 = crate::Options::LAST_LINE as u32;

#[derive(Clone, Debug, Default)]
pub struct Written {
    pub written_number: u32,
    /// Where the number is.
    pub head: Span,
    /// What follows the number.
    pub text: String,
    /// Where in the file each byte of `text` is.
    pub origins: Vec<u32>,
    pub comments: Vec<String>,
    pub sketch: Sketch,
}

pub fn span(range: Range<usize>) -> Span {
    Span { file: 0, start: range.start as u32, end: range.end as u32 }
}

/// Where a slice of `text` starts in it.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The place of a slice of `text`, which is at `origin` in the file.
pub fn span_in(text: &str, origin: usize, part: &str) -> Span {
    let start = origin + offset(text, part);
    span(start..start + part.len())
}

impl Written {
    /// A line that is the whole of its file.
    pub fn alone(text: &str) -> Written {
        Written {
            text: text.into(),
            origins: (0..text.len() as u32).collect(),
            ..Written::default()
        }
    }

    pub fn number(&self) -> u16 {
        self.written_number.try_into().unwrap_or(u16::MAX)
    }

    /// Adds some spaces that the file has lost, and then text that is at `origin` in the file.
    pub fn push(&mut self, spaces: usize, text: &str, origin: usize) {
        // The row before has ended there, so the spaces stand for its line break.
        let end = self.span(self.text.len()..self.text.len()).end;
        self.origins.truncate(self.text.len());
        self.origins.extend(
            std::iter::repeat_n(end, spaces).chain(origin as u32..).take(spaces + text.len()),
        );
        self.text += &(" ".repeat(spaces) + text);
    }

    /// Where in the file a range of `text` came from.
    pub fn span(&self, range: Range<usize>) -> Span {
        let end = range.end.checked_sub(1).map_or(self.head.end, |last| self.origins[last] + 1);
        Span {
            file: 0,
            start: self.origins.get(range.start).map_or(end, |&start| start.min(end)),
            end,
        }
    }
}
