//! The auto-start line, in the words that other tools write above a listing.

use super::written::Written;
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

#[derive(Clone, Debug)]
pub enum AutoStart {
    Line(u32),
    Label(String),
    /// The line with this index, which is the one below the comment.
    Below(usize),
}

impl AutoStart {
    /// What a row without its comment mark says, when `lines_above` lines come before it.
    pub fn in_row(text: &str, lines_above: usize) -> Option<AutoStart> {
        if text.trim_end() == "autostart" {
            return Some(AutoStart::Below(lines_above));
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
        if let Some(start) = whole.filter(|rest| rest.len() == 1).find_map(value) {
            return Some(start);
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
            fields.push("-a");
        }
        let tails = (0..words.len()).map(|at| &words[at..]);
        let mut rests = tails.flat_map(|tail| fields.iter().filter_map(|field| after(tail, field)));
        rests.find_map(value)
    }

    /// `None` if no line has the label.
    pub fn line(&self, lines: &[Written], labels: &HashMap<String, u32>) -> Option<u32> {
        match self {
            AutoStart::Line(number) => Some(*number),
            AutoStart::Label(label) => labels.get(label).copied(),
            AutoStart::Below(index) => {
                Some(lines.get(*index).map_or(NO_LINE, |it| it.written_number))
            }
        }
    }
}

/// The words after `phrase`, if they start with it.
fn after<'a>(words: &'a [&'a str], phrase: &str) -> Option<&'a [&'a str]> {
    let (first, rest) = words.split_at_checked(phrase.split(' ').count())?;
    first.join(" ").eq_ignore_ascii_case(phrase).then_some(rest)
}

fn value(words: &[&str]) -> Option<AutoStart> {
    let word = words.iter().find(|word| !FILLERS.contains(&&*word.to_lowercase()))?;
    match word.strip_prefix('@') {
        Some(label) => Some(AutoStart::Label(label.into())),
        None => Some(AutoStart::Line(word.trim_end_matches('.').parse::<u16>().ok()?.into())),
    }
}
