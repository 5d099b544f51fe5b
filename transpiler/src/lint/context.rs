//! What a lint is given.
//!
//! A line with an error must not cause warnings about the others. In `10 LET a=(1` and
//! `20 PRINT a;b`, only `b` is sure to have no value. So a bad line is taken to jump anywhere, and
//! to do anything with the words that it mentions.

use super::flow::{Flow, entries};
use super::lost_text;
use super::proofs::Proofs;
use crate::analyse::Analysis;
use crate::ast::{Statement, Stmt, TapeAction, Tree};
use crate::detokenise;
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::outline::Outline;
use crate::spelling::as_digits;
use std::collections::HashSet;

pub struct Context<'a> {
    pub outline: &'a Outline<'a>,
    pub flow: Flow,
    pub proofs: Proofs<'a>,
    pub bad_lines: BadLines,
    /// No line is lost, and no MERGE brings more lines and variables.
    pub is_whole: bool,
}

impl<'a> Context<'a> {
    pub fn new(outline: &'a Outline, analysis: Option<&'a Analysis>, bad_lines: BadLines) -> Self {
        let merges = outline.kinds().any(|kind| kind.moves_program(TapeAction::Merge));
        let is_whole = !merges && !bad_lines.text.contains("merge") && !bad_lines.some_are_lost;
        let proofs = Proofs::new(outline, if is_whole { analysis } else { None });
        let flow = Flow::new(outline, entries(outline), |_| true, bad_lines.exist);
        Context { outline, flow, proofs, bad_lines, is_whole }
    }

    /// Such a program may mean a statement to fail.
    pub fn traps_errors(&self) -> bool {
        self.outline.kinds().any(|kind| matches!(kind, Stmt::OnErrGoTo(_)))
    }
}

/// What is known of the lines that have errors.
#[derive(Default)]
pub struct BadLines {
    pub exist: bool,
    /// Not even their numbers are known.
    some_are_lost: bool,
    /// The reader kept nothing of one of them.
    some_are_unread: bool,
    /// The text of the others, in lower case and without spaces.
    text: String,
    /// The runs of letters in that text, before its spaces were dropped.
    words: HashSet<String>,
}

impl BadLines {
    /// Leaves one `Nonsense` in the tree for each line that has an error.
    pub fn take_from(tree: &mut Tree, image: &Image, found: &[Diagnostic]) -> BadLines {
        let (mut bad, mut numbers) =
            (BadLines { exist: true, ..BadLines::default() }, HashSet::new());
        for error in found.iter().filter(|found| found.is_error()) {
            bad.some_are_lost |= error.line.is_none() || error.code == lost_text::CODE;
            bad.some_are_unread |= error.is_about_reading;
            numbers.extend(error.line);
        }
        let lines = tree.lines.iter_mut().zip(&image.lines);
        for (line, stored) in lines.filter(|(_, stored)| numbers.contains(&stored.number)) {
            let bytes = 0..stored.bytes.len();
            line.statements =
                vec![Statement { kind: Stmt::Nonsense, bytes, ends_in_nonsense: false }];
            let text = detokenise::statements(image.model, &stored.bytes).to_lowercase();
            // `2O PRINT` is read as line 2, though line 20 was meant.
            bad.some_are_lost |= text.split(' ').next().and_then(as_digits).is_some();
            bad.words.extend(text.split(|c: char| !c.is_alphabetic()).map(String::from));
            bad.text += &text.replace(' ', "");
        }
        bad
    }

    /// Whether one of them may hold this name, keyword or sign. A letter must stand alone.
    pub fn may_mention(&self, word: &str) -> bool {
        let is_letter = matches!(word.as_bytes(), [b'a'..=b'z']);
        let is_seen = if is_letter { self.words.contains(word) } else { self.text.contains(word) };
        self.some_are_lost || self.some_are_unread || self.exist && is_seen
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::diagnostics;

    /// The line and the code of each diagnostic.
    fn found(listing: &str) -> String {
        let found = diagnostics(&listing.replace(" | ", "\n"));
        let shown = found.iter().map(|it| format!("{} {}", it.line.unwrap_or(0), it.code));
        shown.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn an_error_leaves_the_warnings_of_other_lines() {
        assert_eq!(
            found("10 LET a=(1 | 20 PRINT a;b | 30 INK 12 | 40 NEXT k | 50 GO TO 99"),
            "10 syntax, 20 unassigned-variable, 30 sure-to-fail, 40 next-without-for, 50 missing-line"
        );
        assert_eq!(found("10 PRINT 1e99 | 20 GO TO 99"), "10 reading, 20 missing-line");
    }

    #[test]
    fn an_error_causes_no_warning_elsewhere() {
        for (listing, error) in [
            ("10 LTE total=1 | 20 PRINT total", "10 syntax"),
            ("10 LET a$=1 | 20 PRINT a$", "10 wrong-type"),
            ("10 LET a=1e99 | 20 PRINT a", "10 reading"),
            ("10 DEF FN f(x=1 | 20 PRINT FN f(1)", "10 syntax"),
            ("10 FOR i=1 T0 9 | 20 NEXT i", "10 syntax"),
            ("10 FOR i=1 TO 9 | 20 NXT i | 30 FOR i=1 TO 9: NEXT i", "20 syntax"),
            ("10 GO SUB 50: STOP | 20 NEXT i: RETURN | 50 FOR i=1 TO 9 | 60 GOT 20", "60 syntax"),
            ("10 IF 1=( THEN GO TO 30 | 20 CLS | 30 STOP | 40 CLS", "10 syntax"),
            ("10 DIM a(2) | 20 DIM a(9 | 30 PRINT a(5)", "20 syntax"),
            ("10 LET score=1: PRINT score: LET scare=2 | 20 PRINT scare+", "20 syntax"),
            ("10 SVAE \"hi\" CODE 1,2 | 20 LOAD \"hi\" CODE", "10 syntax"),
            ("10 RME .. | 20 POKE 23760,0", "10 syntax"),
            ("10 MERGE \"a | 20 GO TO 99", "10 syntax"),
            ("10 GO TO 20 | 2O LET a=1 | 30 PRINT a", "2 syntax"),
        ] {
            assert_eq!(found(listing), error, "{listing}");
        }
    }
}
