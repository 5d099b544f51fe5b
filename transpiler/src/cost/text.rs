//! What it costs to read a statement's bytes, and to search through them.

use super::tally::Tally;
use crate::image::HIDDEN_LENGTH;
use crate::outline::Outline;
use bas2rs_runtime::keyword::number_mark;
use bas2rs_runtime::pace::Job;
use bas2rs_runtime::{Model, charset};
use std::ops::Range;

/// The jobs of reading these bytes as a statement. The tree has no trace of brackets or spaces.
pub fn reading(model: Model, bytes: &[u8], tally: &mut Tally) {
    let mut is_quoted = false;
    for code in visible(model, bytes) {
        let ascii = charset::to_ascii(model, code);
        is_quoted ^= ascii == Some(b'"');
        match ascii {
            _ if is_quoted => tally.add(Job::QuotedCharacter),
            Some(b'(') => tally.add(Job::Bracket),
            Some(b'0'..=b'9' | b'.') => tally.add(Job::Digit),
            Some(0..=b' ') => tally.add(Job::Space),
            _ => {}
        }
    }
}

/// The bytes without the hidden numbers, which the ROM steps over.
fn visible(model: Model, bytes: &[u8]) -> impl Iterator<Item = u8> {
    let mut rest = bytes.iter();
    std::iter::from_fn(move || {
        let &code = rest.next()?;
        if code == number_mark(model) {
            rest.nth(HIDDEN_LENGTH - 1);
        }
        Some(code)
    })
}

/// The ROM finds a statement, a DATA or a DEF FN by reading all the text before it.
pub struct Scans {
    /// The visible bytes before each step, and before the end.
    bytes_before: Vec<usize>,
}

impl Scans {
    pub fn new(outline: &Outline) -> Scans {
        let (mut bytes_before, mut total) = (vec![0], 0);
        for step in &outline.steps {
            total += visible(outline.image.model, step.bytes()).count();
            bytes_before.push(total);
        }
        Scans { bytes_before }
    }

    pub fn pass(&self, steps: Range<usize>, tally: &mut Tally) {
        tally.add_times(Job::PassStatement, steps.len());
        let bytes = self.bytes_before[steps.end].saturating_sub(self.bytes_before[steps.start]);
        tally.add_times(Job::PassCharacter, bytes);
    }
}
