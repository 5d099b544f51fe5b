//! The names of machines in a program's remarks, strings and title.

use super::signs::{Kind, Signs};
use crate::Machine;
use crate::read::text::Sketch;
use std::fmt::Display;

/// How much of the text above a listing is taken for its heading, in words.
const LONGEST_HEADING: usize = 400;
/// These may stand between "for" or "from" and the word that tells the machine.
const FILLERS: [&str; 18] = [
    "the", "a", "an", "my", "original", "sinclair", "timex", "zx", "ts", "tc", "t", "s", "k", "1",
    "2", "16", "48", "128",
];
/// After these a machine is where the program came from, or one that it does not suit.
const ELSEWHERE: [&str; 5] = ["from", "after", "not", "unlike", "than"];
/// After these 2068 is a year or a line.
const BEFORE_A_NUMBER: [&str; 12] =
    ["year", "in", "ad", "is", "by", "until", "at", "line", "lines", "to", "goto", "sub"];

pub fn in_file_name(name: &str, signs: &mut Signs) {
    search(name, Kind::Remark, "the file's name", signs);
    if name.to_ascii_lowercase().ends_with(".b81") {
        signs.add(Machine::Zx81, Kind::Remark, "the file's name ends in .b81");
    }
}

pub fn in_title(title: &str, signs: &mut Signs) {
    search(title, Kind::Remark, "the program's name", signs);
}

/// Takes all that stands above a listing's first line.
pub fn in_heading(heading: &str, signs: &mut Signs) {
    let words: Vec<_> = heading.split_whitespace().take(LONGEST_HEADING).collect();
    search(&words.join(" "), Kind::Mention, "the text above the listing", signs);
    let is_checksum = |pair: &[&str]| {
        pair[0].eq_ignore_ascii_case("check")
            && pair[1].len() == 8
            && u32::from_str_radix(pair[1], 16).is_ok()
    };
    if words.windows(2).any(is_checksum) {
        signs.add(Machine::Spectrum, Kind::Basin, "the listing has BASin's header");
    }
}

pub fn in_lines(lines: &[(u16, &Sketch)], signs: &mut Signs) {
    for (line, sketch) in lines {
        search(sketch.remark(), Kind::Remark, format_args!("line {line}"), signs);
        for string in sketch.strings() {
            search(string, Kind::Mention, format_args!("line {line}"), signs);
        }
    }
}

fn search(text: &str, kind: Kind, place: impl Display, signs: &mut Signs) {
    let text = text.to_ascii_lowercase();
    let words = words(&text);
    for at in 0..words.len() {
        let Some(machine) = machine_at(&words, at, kind) else { continue };
        let mut before = words[..at].iter().rev().take(8).filter(|word| !FILLERS.contains(word));
        let (last, last_but_one) = (before.next(), before.next());
        if last.is_some_and(|word| ELSEWHERE.contains(word)) || last_but_one == Some(&"not") {
            continue;
        }
        let reason = format_args!("{place} names it");
        let is_dedicated = last == Some(&"for") && kind == Kind::Remark;
        signs.add(machine, if is_dedicated { Kind::Dedication } else { kind }, reason);
        if machine == Machine::Ts2068 {
            // A TS2068's author often names the Spectrum too, and a Spectrum's seldom the TS2068.
            signs.add(machine, Kind::Timex, reason);
        }
    }
}

/// The machine whose name ends at this word.
fn machine_at(words: &[&str], at: usize, kind: Kind) -> Option<Machine> {
    let before = if at == 0 { "" } else { words[at - 1] };
    let follows_maker =
        matches!(before, "ts" | "tc" | "timex" | "sinclair") || words[..at].ends_with(&["t", "s"]);
    match words[at] {
        "2068" if follows_maker => Some(Machine::Ts2068),
        // In a string or in prose, the number alone could be anything.
        "2068" if kind == Kind::Remark && !BEFORE_A_NUMBER.contains(&before) => {
            Some(Machine::Ts2068)
        }
        "1000" | "1500" if follows_maker => Some(Machine::Ts1000),
        // The Timex Computer 2048 has a Spectrum's ROM.
        "2048" if follows_maker => Some(Machine::Spectrum),
        "spectrum" | "zxspectrum" | "speccy" => Some(Machine::Spectrum),
        "81" if before == "zx" => Some(Machine::Zx81),
        _ => None,
    }
}

/// The runs of letters and the runs of digits, so that `ts2068` is two words.
fn words(text: &str) -> Vec<&str> {
    let runs = text.as_bytes().chunk_by(|one, next| {
        one.is_ascii_alphabetic() && next.is_ascii_alphabetic()
            || one.is_ascii_digit() && next.is_ascii_digit()
    });
    runs.filter(|run| run[0].is_ascii_alphanumeric()).flat_map(str::from_utf8).collect()
}
