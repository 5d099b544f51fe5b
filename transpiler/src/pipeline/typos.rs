//! Suggests the keyword or number that a mistyped word was meant to be.
//!
//! It works on the listing's text, since a stored line has lost its spaces. A repair is offered only
//! if the row then reads and parses.

use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::spelling::{as_digits, is_near, look_alike};
use crate::{Input, Machine, Options, parse, read};
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::ops::Range;

/// A file with more faults than this, or rows longer than this, has worse troubles than typing.
const MOST_DIAGNOSTICS: usize = 100;
const LONGEST_ROW: usize = 1000;
/// For each row.
const MOST_TRIALS: usize = 24;

#[derive(Clone)]
struct Repair {
    bytes: Range<usize>,
    meant: String,
    /// Only characters of like shape differ.
    is_misread: bool,
}

pub fn suggest(diagnostics: &mut [Diagnostic], texts: &[&str], model: Model) {
    for diagnostic in diagnostics.iter_mut().take(MOST_DIAGNOSTICS) {
        let Some(span) = diagnostic.span else { continue };
        let Some((before, after)) = texts
            .get(span.file as usize)
            .and_then(|text| text.split_at_checked(span.start as usize))
        else {
            continue;
        };
        let [before, after] =
            [before.rsplit(['\n', '\r']).next(), after.split(['\n', '\r']).next()]
                .map(Option::unwrap_or_default);
        if before.len() + after.len() > LONGEST_ROW {
            continue;
        }
        let marked = before.len()..before.len() + (span.end - span.start) as usize;
        let (row, row_start) = ([before, after].concat(), span.start - before.len() as u32);
        let Some(cure) = cure(&row, marked, model) else { continue };
        let pair = |it: &Repair| format!("`{}` for `{}`", it.meant, &row[it.bytes.clone()]);
        let pairs: Vec<_> = cure.iter().map(pair).collect();
        diagnostic.hint = Some(format!("did you mean {}?", pairs.join(", and ")));
        let edit = |it: &Repair| {
            let [start, end] = [it.bytes.start, it.bytes.end].map(|at| row_start + at as u32);
            Edit::new(Span { start, end, ..span }, &it.meant)
        };
        diagnostic.fix = cure.iter().map(edit).collect();
    }
}

/// The first set of repairs after which the row parses.
fn cure(row: &str, marked: Range<usize>, model: Model) -> Option<Vec<Repair>> {
    let mut repairs = repairs(row, model);
    if repairs.is_empty() {
        return None;
    }
    // `lNT (a)` is sound, as `LN t(a)`, and shows only by the warning about `t()`.
    if is_sound(row, model) {
        let is_keyword = |meant: &str| meant.len() > 2 && meant.starts_with(char::is_alphabetic);
        repairs.retain(|r| r.is_misread && is_keyword(&r.meant) && marked.contains(&r.bytes.start));
    }
    repairs.sort_by_key(|repair| (!repair.is_misread, repair.bytes.start.abs_diff(marked.start)));
    let misread: Vec<_> = repairs.iter().filter(|repair| repair.is_misread).cloned().collect();
    let alone = repairs.iter().map(|repair| vec![repair.clone()]);
    let together =
        repairs.iter().map(|repair| [std::slice::from_ref(repair), &misread[..]].concat());
    let trials = alone.take(MOST_TRIALS / 2).chain(together).take(MOST_TRIALS);
    trials.map(disjoint).find(|trial| is_sound(&repaired(row, trial), model))
}

/// Each word, and each pair of words for the sake of `GO TO`, that is like a keyword or a number.
fn repairs(row: &str, model: Model) -> Vec<Repair> {
    let keywords: Vec<_> = Keyword::of(model)
        .map(|keyword| (keyword.spelling(model), keyword.spelling(model).replace(' ', "")))
        .filter(|(_, joined)| joined.starts_with(char::is_alphabetic))
        .collect();
    let is_keyword =
        |word: &str| keywords.iter().any(|(_, known)| known.eq_ignore_ascii_case(word));
    let words = words(row);
    let pairs = words.windows(2).map(|pair| (pair[0].start..pair[1].end, true));
    let mut repairs = Vec::new();
    for (bytes, is_pair) in pairs.chain(words.iter().map(|word| (word.clone(), false))) {
        let word = row[bytes.clone()].replace(' ', "");
        if is_keyword(&word) {
            continue;
        }
        let mut offer = |meant: &str, is_misread| {
            repairs.push(Repair { bytes: bytes.clone(), meant: meant.to_owned(), is_misread });
        };
        let has_digit = word.contains(|character: char| character.is_ascii_digit());
        if has_digit
            && !is_pair
            && let Some(digits) = as_digits(&word)
        {
            offer(&digits, true);
        }
        for (spelling, joined) in &keywords {
            let is_misread = look_alike(&word, joined);
            let fits = !is_pair || ["GOTO", "GOSUB"].contains(&&**joined) || spelling.contains(' ');
            // Anything at all would parse after REM.
            let is_slip = word.len() > 1 && joined != "REM" && is_near(&word, joined);
            if fits && (is_misread || is_slip) {
                offer(spelling, is_misread);
            }
        }
    }
    repairs
}

/// The words outside strings, as far as any REM.
fn words(row: &str) -> Vec<Range<usize>> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'$';
    let (mut words, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for run in row.as_bytes().chunk_by(|one, next| is_part(one) && is_part(next)) {
        is_quoted ^= run == b"\"";
        if !is_quoted && run.eq_ignore_ascii_case(b"REM") {
            break;
        }
        if !is_quoted && is_part(&run[0]) {
            words.push(start..start + run.len());
        }
        start += run.len();
    }
    words
}

/// Those that overlap no earlier one, in the order of the row.
fn disjoint(repairs: Vec<Repair>) -> Vec<Repair> {
    let mut kept: Vec<Repair> = Vec::new();
    for repair in repairs {
        if kept
            .iter()
            .all(|k| k.bytes.end <= repair.bytes.start || repair.bytes.end <= k.bytes.start)
        {
            kept.push(repair);
        }
    }
    kept.sort_by_key(|repair| repair.bytes.start);
    kept
}

fn repaired(row: &str, repairs: &[Repair]) -> String {
    let mut row = row.to_owned();
    repairs.iter().rev().for_each(|repair| row.replace_range(repair.bytes.clone(), &repair.meant));
    row
}

fn is_sound(row: &str, model: Model) -> bool {
    let options = Options { machine: Some(Machine::of(model, 50)), ..Options::default() };
    let reading = read::read(&[Input::new("row", row.as_bytes())], &options);
    !reading.diagnostics.iter().any(Diagnostic::is_error)
        && reading.image.is_some_and(|image| parse::parse(&image, false).1.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::testing::{diagnostics, fixed};

    fn hints(listing: &str) -> Vec<String> {
        let found = diagnostics(listing);
        let hints = found.iter().filter_map(|found| found.hint()?.strip_prefix("did you mean "));
        hints.map(String::from).collect()
    }

    #[test]
    fn a_mistyped_word_gets_the_repair_that_parses() {
        for (row, hint) in [
            ("20 PRNT a", "`PRINT` for `PRNT`?"),
            ("20 pirnt \"prnt\"", "`PRINT` for `pirnt`?"),
            ("20 G0 T0 10", "`GO TO` for `G0 T0`?"),
            ("20 IF a THNE PRINT", "`THEN` for `THNE`?"),
            ("20 GO TO 1OO", "`100` for `1OO`?"),
            ("20 FOR i=1 T0 1O", "`TO` for `T0`, and `10` for `1O`?"),
            ("20 LET a=lNT (a)", "`INT` for `lNT`?"),
            ("20 LET a$=INKY$", "`INKEY$` for `INKY$`?"),
            ("2O PRINT", "`20` for `2O`?"),
        ] {
            assert_eq!(hints(&format!("10 LET a=1\n{row}\n")), [hint], "{row}");
        }
        assert_eq!(hints("10 PRNT \"first\"\n20 STOP\n"), ["`PRINT` for `PRNT`?"]);
    }

    #[test]
    fn the_fix_makes_the_repair() {
        assert_eq!(fixed("10 CLS\n20 PRNT 1"), "10 CLS\n20 PRINT 1");
        assert_eq!(fixed("10 PRINT \"£\": FOR i=1 T0 1O"), "10 PRINT \"£\": FOR i=1 TO 10");
    }

    #[test]
    fn a_fault_of_another_kind_keeps_its_own_hint() {
        for row in ["20 ram=5", "20 LET t0=(1", "20 LET t0=1: INK 12: PRINT t0"] {
            assert_eq!(hints(&format!("10 CLS\n{row}\n")), [""; 0], "{row}");
        }
    }
}
