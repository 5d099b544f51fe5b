//! One BASIC line as it was written, gathered from one row or several.

use crate::diagnostic::Span;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Written {
    pub written_number: u32,
    /// Where the number is.
    pub head: Span,
    /// What follows the number.
    pub text: String,
    pub comments: Vec<String>,
    /// Where each part of `text` starts, and the part of the file that it stands for.
    parts: Vec<(usize, Range<usize>)>,
}

pub fn span(range: Range<usize>) -> Span {
    Span { file: 0, start: range.start as u32, end: range.end as u32 }
}

impl Written {
    pub fn new(written_number: u32, head: Span) -> Written {
        Written { written_number, head, ..Written::default() }
    }

    /// A line that is the whole of its file.
    pub fn alone(text: &str) -> Written {
        let mut written = Written::default();
        written.push(text, 0);
        written
    }

    pub fn number(&self) -> u16 {
        self.written_number.try_into().unwrap_or(u16::MAX)
    }

    /// Adds text that is at `origin` in the file.
    pub fn push(&mut self, text: &str, origin: usize) {
        self.parts.push((self.text.len(), origin..origin + text.len()));
        self.text.push_str(text);
    }

    /// Adds spaces that the file has lost.
    pub fn pad(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(' ', count));
    }

    /// Where in the file a range of `text` came from.
    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.origin(range.start, self.part_at(range.start));
        let end = self.origin(range.end, self.part_at(range.end.saturating_sub(1)));
        span(start..end.max(start))
    }

    /// A line of its own, made of a range of this one's text.
    pub fn section(&self, number: u32, head: Span, range: Range<usize>) -> Written {
        let parts = (self.part_at(range.start)..=self.part_at(range.end)).map(|index| {
            let (start, origin) = &self.parts[index];
            let start = range.start.max(*start);
            (start - range.start, self.origin(start, index)..origin.end)
        });
        Written {
            parts: parts.collect(),
            text: self.text[range].into(),
            ..Written::new(number, head)
        }
    }

    fn part_at(&self, at: usize) -> usize {
        self.parts.partition_point(|(start, _)| *start <= at).saturating_sub(1)
    }

    fn origin(&self, at: usize, part: usize) -> usize {
        let place = |(start, origin): &(usize, Range<usize>)| {
            origin.end.min(origin.start + at.saturating_sub(*start))
        };
        self.parts.get(part).map_or(self.head.end as usize, place)
    }
}
