//! Listings whose lines have been run together on one row.

use super::layout::{HIGHEST_LINE, Layout};
use super::sketch::{Quoting, Scanner, Zone};
use super::words::{command, is_whole_word, split_number, trim_start};
use super::written::Written;
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::keyword::Keyword;

const LOOK_AHEAD: usize = 8;

/// A number and a command, after a space.
#[derive(Clone, Copy)]
struct Start {
    at: usize,
    after_number: usize,
    number: u32,
    keyword: Keyword,
    is_in_capitals: bool,
}

/// Where a listing starts in prose: at the first of two rising lines, or at the only one.
pub fn first_line(text: &str) -> Option<usize> {
    let starts: Vec<_> = starts(text).into_iter().filter(|start| start.is_in_capitals).collect();
    starts.windows(2).find(|pair| pair[0].number < pair[1].number).map(|pair| pair[0].at)
}

/// Cuts up the lines, if most of the listing's lines turn out to be inside others. A few are more
/// likely to be remarks, or colons left out.
pub fn split(layout: &mut Layout) {
    let mut notes = Vec::new();
    let cuts: Vec<_> =
        layout.lines.iter().map(|line| cuts(line, layout.quoting, &mut notes)).collect();
    let uncut = cuts.iter().filter(|cuts| cuts.is_empty()).count();
    if cuts.iter().map(Vec::len).sum::<usize>() <= uncut * 2 {
        return;
    }
    layout.notes.append(&mut notes);
    for (whole, cuts) in std::mem::take(&mut layout.lines).into_iter().zip(cuts) {
        let (mut number, mut head, mut from) = (whole.written_number, whole.head, 0);
        for cut in cuts {
            let before = whole.text[..cut.at].char_indices().next_back().map_or(0, |(at, _)| at);
            layout.lines.push(whole.section(number, head, from..before));
            (number, head, from) =
                (cut.number, whole.span(cut.at..cut.after_number), cut.after_number);
        }
        layout.lines.push(whole.section(number, head, from..whole.text.len()));
    }
}

fn cuts(line: &Written, quoting: Quoting, notes: &mut Vec<Diagnostic>) -> Vec<Start> {
    let text = &line.text;
    let starts = starts(text);
    let is_in_capitals = !trim_start(text).starts_with(char::is_lowercase);
    let (mut cuts, mut scanner, mut at) = (Vec::<Start>::new(), Scanner::new(quoting), 0);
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
                let statement = &text[start.after_number..end];
                let next = next_in_code(text, &starts[index..], quoting);
                let skips_next =
                    next.is_some_and(|next| number < next.number && next.number <= start.number);
                let could_be = start.is_in_capitals == is_in_capitals
                    && is_plausible(start.keyword, statement);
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

/// The next line that is beyond doubt, supposing that the first of `starts` is a line.
fn next_in_code(text: &str, starts: &[Start], quoting: Quoting) -> Option<Start> {
    let (mut scanner, mut at) = (Scanner::new(quoting), starts[0].after_number);
    starts.iter().skip(1).take(LOOK_AHEAD).copied().find(|next| {
        scanner.pass(&text[std::mem::replace(&mut at, next.at)..next.at]);
        scanner.zone == Zone::Code
    })
}

/// Tells a statement from words such as `5 FOR HELP` in a remark.
fn is_plausible(keyword: Keyword, statement: &str) -> bool {
    use Keyword::*;
    let statement = trim_start(statement);
    let operands = command(statement).map_or("", |(_, length)| statement[length..].trim());
    let is_bare =
        operands.is_empty() || operands.starts_with(|c: char| c == ':' || c.is_ascii_digit());
    match keyword {
        Let | For | DefFn => operands.contains('='),
        If => {
            operands.to_ascii_uppercase().contains("THEN")
                || operands.contains(['<', '>', '=', '('])
        }
        New | Stop | Return | Cls | Copy | Fast | Slow | Scroll | Continue => is_bare,
        Move | Format | Erase | Cat => operands.contains('"'),
        Next => !operands.chars().nth(1).is_some_and(char::is_alphabetic),
        _ => true,
    }
}

fn starts(text: &str) -> Vec<Start> {
    let spaces = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    let start_at = |at: usize| {
        let (digits, rest) = split_number(&text[at..]);
        let number = digits.parse().ok().filter(|&number| number <= HIGHEST_LINE)?;
        let after_number = text.len() - rest.len();
        let statement = trim_start(&text[after_number..]);
        let (keyword, length) = command(statement)?;
        let is_in_capitals = !statement[..length].contains(char::is_lowercase);
        (keyword == Keyword::Rem || is_whole_word(statement, length)).then_some(Start {
            at,
            after_number,
            number,
            keyword,
            is_in_capitals,
        })
    };
    spaces.filter_map(start_at).collect()
}
