//! Listings whose lines have been run together on one row.

use super::sketch::{Quoting, Scanner, Zone};
use super::words::{self, Word, command, split_number, trim_start};
use super::written::{HIGHEST_LINE, Written};
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::keyword::Keyword;

const LOOK_AHEAD: usize = 8;

/// A number and a command, after a space.
#[derive(Clone, Copy)]
struct LineStart<'a> {
    at: usize,
    after_number: usize,
    number: u32,
    word: Word<'a>,
}

/// Where a listing starts in prose: at the first of two rising lines, or at the only one.
pub fn first_line(text: &str) -> Option<usize> {
    let starts: Vec<_> = starts(text)
        .into_iter()
        .filter(|start| words::is_in_capitals(start.word.written))
        .collect();
    starts.windows(2).find(|pair| pair[0].number < pair[1].number).map(|pair| pair[0].at)
}

/// Cuts up the lines, if most of the listing's lines turn out to be inside others. A few are more
/// likely to be remarks, or colons left out.
pub fn split(lines: &mut Vec<Written>, quoting: Quoting, notes: &mut Vec<Diagnostic>) {
    let mut doubts = Vec::new();
    let cuts: Vec<_> = lines.iter().map(|line| cuts(line, quoting, &mut doubts)).collect();
    let uncut = cuts.iter().filter(|cuts| cuts.is_empty()).count();
    if cuts.iter().map(Vec::len).sum::<usize>() <= uncut * 2 {
        return;
    }
    let mut pieces = Vec::new();
    for (whole, cuts) in lines.iter().zip(cuts) {
        let (mut rest, first) = (whole.clone(), pieces.len());
        for cut in cuts.iter().rev() {
            let (text, origins) =
                (rest.text.split_off(cut.after_number), rest.origins.split_off(cut.after_number));
            let (written_number, head) = (cut.number, whole.span(cut.at..cut.after_number));
            pieces.push(Written { written_number, head, text, origins, ..Written::default() });
            // The space before the number goes with it.
            rest.text.truncate(cut.at);
            rest.text.pop();
        }
        pieces.push(rest);
        pieces[first..].reverse();
    }
    // Whatever ran the rows together will have done the same to spaces, unless some are left.
    let has_runs = pieces.iter().any(|line| line.text.trim().contains("  "));
    let has_spaced_string =
        |line: &&Written| line.text.split('"').skip(1).step_by(2).any(|it| it.contains(' '));
    notes.append(&mut doubts);
    if !has_runs && let Some(line) = pieces.iter().find(has_spaced_string) {
        let message = "the listing was run together on one row, so each run of spaces in its strings may have become one";
        let hint = "a tape of the program would have them";
        notes.push(Diagnostic::warning(message).at(line.head).with_hint(hint));
    }
    *lines = pieces;
}

fn cuts<'a>(
    line: &'a Written,
    quoting: Quoting,
    notes: &mut Vec<Diagnostic>,
) -> Vec<LineStart<'a>> {
    let text = &line.text;
    let starts = starts(text);
    let is_in_capitals = !trim_start(text).starts_with(char::is_lowercase);
    let (mut cuts, mut scanner, mut at) = (Vec::<LineStart>::new(), Scanner::new(quoting), 0);
    for (index, &start) in starts.iter().enumerate() {
        while at < start.at {
            at += scanner.step(&text[at..]);
        }
        let number = cuts.last().map_or(line.written_number, |cut| cut.number);

        let is_line = match scanner.zone {
            Zone::Text => false,
            Zone::Code => true,
            Zone::Remark => {
                let end = starts.get(index + 1).map_or(text.len(), |next| next.at);
                let operands =
                    text.get(text.len() - start.word.rest.len()..end).unwrap_or_default();
                let next = next_in_code(text, &starts[index..], quoting);
                let skips_next = next.is_some_and(|next| number < next && next <= start.number);
                let could_be = words::is_in_capitals(start.word.written) == is_in_capitals
                    && is_plausible(start.word.keyword, operands.trim());
                let is_in_order = start.number > number && !skips_next;
                if could_be && !is_in_order {
                    let message =
                        "this was read as part of the remark, because its number is out of order";
                    notes.push(
                        Diagnostic::warning(message).at(line.span(start.at..start.after_number)),
                    );
                }
                could_be && is_in_order
            }
        };
        if is_line {
            cuts.push(start);
            (scanner, at) = (Scanner::new(quoting), start.after_number);
        }
    }
    cuts
}

/// The number of the next line that is beyond doubt, supposing that the first of `starts` is a line.
fn next_in_code(text: &str, starts: &[LineStart], quoting: Quoting) -> Option<u32> {
    let (mut scanner, mut at) = (Scanner::new(quoting), starts[0].after_number);
    starts.iter().skip(1).take(LOOK_AHEAD).find_map(|next| {
        scanner.pass(&text[std::mem::replace(&mut at, next.at)..next.at]);
        (scanner.zone == Zone::Code).then_some(next.number)
    })
}

/// Tells a statement from words such as `5 FOR HELP` in a remark.
fn is_plausible(keyword: Keyword, operands: &str) -> bool {
    use Keyword::*;
    let is_bare =
        operands.is_empty() || operands.starts_with(|c: char| c == ':' || c.is_ascii_digit());
    match keyword {
        Let | For | DefFn => operands.contains('='),
        If => operands.contains(['<', '>', '=', '(']) || operands.to_uppercase().contains("THEN"),
        _ if words::takes_nothing(keyword) => is_bare,
        Move | Format | Erase | Cat => operands.contains('"'),
        Next => !operands.chars().nth(1).is_some_and(char::is_alphabetic),
        _ => true,
    }
}

fn starts(text: &str) -> Vec<LineStart<'_>> {
    let spaces = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    let start_at = |at: usize| {
        let (digits, rest) = split_number(&text[at..]);
        let number = digits.parse().ok().filter(|&number| number <= HIGHEST_LINE)?;
        let word =
            command(trim_start(rest)).filter(|it| it.keyword == Keyword::Rem || it.is_whole())?;
        Some(LineStart { at, after_number: text.len() - rest.len(), number, word })
    };
    spaces.filter_map(start_at).collect()
}
