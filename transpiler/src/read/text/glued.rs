//! Keywords and names with no spaces between them, as in `IFA=BORCTHEN`.

use super::dialect::Dialect;
use super::words::{self, Word, leading_digits, leading_word, spellings};
use bas2rs_runtime::keyword::Keyword;

/// A longer run of letters is cut up only this far.
const REACH: usize = 64;

/// Whether a statement has a letter straight after its command.
pub fn is_crunched(statement: &str) -> bool {
    words::command(statement).is_some_and(|word| word.keyword != Keyword::Rem && !word.is_whole())
}

/// The keyword or name that a run of letters starts with, and its length, if the whole run can be
/// cut into keywords, assigned names and numbers. An operand is due.
pub fn first_piece(text: &str, dialect: &Dialect) -> Option<(Option<Keyword>, usize)> {
    let run = text.bytes().take(REACH).take_while(u8::is_ascii_alphanumeric).count();
    Cutter { text, run, dialect, is_dead_end: [false; REACH] }.operand(0)
}

struct Cutter<'a> {
    text: &'a str,
    run: usize,
    dialect: &'a Dialect<'a>,
    /// Where no operand can start.
    is_dead_end: [bool; REACH],
}

impl Cutter<'_> {
    fn operand(&mut self, at: usize) -> Option<(Option<Keyword>, usize)> {
        if std::mem::replace(&mut self.is_dead_end[at], true) {
            return None;
        }
        let (rest, room) = (&self.text[at..], self.run - at);
        let number = number_length(&rest[..room]);
        if number > 0 {
            return self.operator(at + number).then_some((None, number));
        }
        let names = self.dialect.names;
        let is_name =
            |&length: &usize| !rest[length..].starts_with('$') && names.has(&rest[..length]);
        if let Some(length) =
            (2..=room).rev().filter(is_name).find(|&length| self.operator(at + length))
        {
            return Some((None, length));
        }
        for Word { keyword, written, .. } in spellings(rest) {
            let fits = words::may_be_inside(keyword) && keyword.code(self.dialect.model).is_some();
            let goes_on =
                if words::is_operand(keyword) { Self::operator } else { Self::operand_or_end };
            if fits && goes_on(self, at + written.len()) {
                return Some((Some(keyword), written.len()));
            }
        }
        self.operator(at + 1).then_some((None, 1))
    }

    fn operand_or_end(&mut self, at: usize) -> bool {
        if at < self.run {
            return self.operand(at).is_some();
        }
        !words::trim_start(&self.text[at..])
            .starts_with([',', ';', ':', '=', '*', '/', '<', '>', '$'])
    }

    fn operator(&mut self, at: usize) -> bool {
        at >= self.run
            || spellings(&self.text[at..]).any(|Word { keyword, written, .. }| {
                keyword == Keyword::Then
                    || words::is_infix(keyword) && self.operand_or_end(at + written.len())
            })
    }
}

fn number_length(word: &str) -> usize {
    let digits = leading_digits(leading_word(word)).len();
    let exponent =
        words::after_word(&word[digits..], "E").map_or(0, |rest| leading_digits(rest).len());
    if digits > 0 && exponent > 0 { digits + 1 + exponent } else { digits }
}
