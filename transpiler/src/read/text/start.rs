//! The auto-start line, in the words that other tools write above a listing.

use super::written::{Written, offset};
use std::collections::HashMap;

/// In a tape's header, a number from here up means that the program does not start by itself.
pub const NO_LINE: u32 = 16384;

/// These open a comment: zx81-bastop's and EightyOne's, and bast's.
const OPENINGS: [&str; 2] = ["basic start", "pragma line"];
/// So do these, above the first line. Further down they may head a part of the program.
const PLAIN_OPENINGS: [&str; 3] = ["start line", "start", "auto"];
/// These may stand anywhere in a row, among a header's other fields. txt2bas has the first.
const FIELDS: [&str; 4] = ["autostart", "auto start", "autorun", "auto run"];
const FILLERS: [&str; 5] = ["at", "from", "line", "number", "is"];
const DENIALS: [&str; 6] = ["no", "not", "never", "without", "doesn't", "won't"];

#[derive(Clone, Debug)]
pub enum AutoStart {
    Line(u32),
    /// In words that may be a title or prose, so it counts only if there is such a line.
    Loose(u32),
    Label(String),
    /// The line with this index, which is the one below the comment.
    Below(usize),
}

impl AutoStart {
    /// What a row without its comment mark says, when `lines_above` lines come before it, and the
    /// slice of it that is the number or the label.
    pub fn in_row(text: &str, lines_above: usize) -> Option<(AutoStart, &str)> {
        if text.trim_end() == "autostart" {
            return Some((AutoStart::Below(lines_above), &text[..0]));
        }
        let is_directive = !text.starts_with(' ') || text.trim_start().starts_with('!');
        if lines_above > 0 && !is_directive {
            return None;
        }
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || "!:=,;()[]\"".contains(c))
            .flat_map(|word| word.split(move |c| "-_".contains(c) && !word.starts_with(['@', '-'])))
            .filter(|word| !word.is_empty())
            .collect();
        let mut openings = OPENINGS.to_vec();
        if lines_above == 0 {
            openings.extend(PLAIN_OPENINGS);
        }
        let whole = openings.iter().filter_map(|opening| after(&words, opening));
        if let Some((start, written)) = whole.filter(|rest| rest.len() == 1).find_map(value) {
            let is_title = words.len() == 2 && words[0].eq_ignore_ascii_case("start");
            return Some((if is_title { start.loosened(text) } else { start }, written));
        }
        // A tape's header as it is usually shown, and the command that makes the tape.
        let mut fields = FIELDS.to_vec();
        if after(&words, "program").is_some() && text.contains(" LINE ") {
            fields.push("line");
        }
        if words.iter().any(|word| word.ends_with("zmakebas") || word.ends_with("bas2tap")) {
            let option = words.iter().find_map(|word| word.strip_prefix("-a"));
            if let Some(start) = option.and_then(|glued| value(&[glued])) {
                return Some(start);
            }
            if let Some(at) = words.iter().position(|&word| word == "-a") {
                return value(&words[at + 1..]);
            }
        }
        (0..words.len()).find_map(|at| {
            let rest = fields.iter().find_map(|field| after(&words[at..], field))?;
            let number = rest.iter().find(|word| !FILLERS.contains(&&*word.to_lowercase()))?;
            let (start, written) = value(&[number])?;
            let before = text[..offset(text, words[at])].split_whitespace().next_back();
            let is_denied = before.is_some_and(|word| DENIALS.contains(&&*word.to_lowercase()));
            if is_denied || !ends_field(&text[offset(text, number) + number.len()..]) {
                return None;
            }
            Some((if at > 0 { start.loosened(text) } else { start }, written))
        })
    }

    /// A header's fields have a colon or an equals sign, which prose lacks.
    fn loosened(self, text: &str) -> AutoStart {
        match self {
            AutoStart::Line(number) if !text.contains([':', '=']) => AutoStart::Loose(number),
            start => start,
        }
    }

    /// `None` if no line has the label.
    pub fn line(&self, lines: &[Written], labels: &HashMap<String, u32>) -> Option<u32> {
        match self {
            AutoStart::Line(number) => Some(*number),
            AutoStart::Loose(number) => {
                let exists = lines.iter().any(|line| line.written_number == *number);
                Some(if exists { *number } else { NO_LINE })
            }
            AutoStart::Label(label) => labels.get(label).copied(),
            AutoStart::Below(index) => {
                Some(lines.get(*index).map_or(NO_LINE, |it| it.written_number))
            }
        }
    }
}

/// The words after `phrase`, if they start with it.
fn after<'a, 'w>(words: &'a [&'w str], phrase: &str) -> Option<&'a [&'w str]> {
    let (first, rest) = words.split_at_checked(phrase.split(' ').count())?;
    first.join(" ").eq_ignore_ascii_case(phrase).then_some(rest)
}

/// Whether what follows a number is nothing, punctuation, a gap or the name of another field.
fn ends_field(rest: &str) -> bool {
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_gap = rest.starts_with("  ") || rest.starts_with('\t');
    is_gap || !next.starts_with(char::is_alphanumeric) || next.contains([':', '='])
}

fn value<'w>(words: &[&'w str]) -> Option<(AutoStart, &'w str)> {
    let word = words.iter().find(|word| !FILLERS.contains(&&*word.to_lowercase()))?;
    match word.strip_prefix('@') {
        Some(label) => Some((AutoStart::Label(label.into()), word)),
        None => {
            let digits = word.trim_end_matches('.');
            Some((AutoStart::Line(digits.parse::<u16>().ok()?.into()), digits))
        }
    }
}
