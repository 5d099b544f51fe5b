//! A program as text that reads back to the same bytes, or as a file for a real machine.
//!
//! The plain text of a line does not always read back: in a program that has a variable `PI`, the
//! keyword `PI` would be read as that name. So each line is written and read again, and the first
//! byte that differs becomes an escape, here `\{167}`, until none does.

pub mod recording;
mod saved;
mod tape;

use crate::detokenise::exact_text;
pub use crate::detokenise::{line_text, plain_text};
use crate::diagnostic::printable;
use crate::image::{Image, Stated, StoredLine};
use crate::read::{self, Names, Quoting, Sketch};
use crate::{Diagnostic, Input, Machine, Options, Syntax};
use bas2rs_runtime::Family;
pub use tape::{blocks, p_file, stamped_blocks, tap_file};

/// After this many tries, every byte of a line is written as an escape.
const MOST_TRIES: usize = 24;
/// Escaping a name in one line can change how another line reads.
const MOST_ROUNDS: usize = 4;

/// The program, in text from which `read` gives the same bytes for the same machine.
pub fn listing(image: &Image) -> String {
    listing_with(image, |_| String::new())
}

/// The same with the comment rows that it was read with.
pub fn commented_listing(image: &Image) -> String {
    let row = |comment: &String| format!("# {}", printable(comment)).trim_end().to_owned() + "\n";
    listing_with(image, |line| line.comments.iter().map(row).collect())
}

fn listing_with(image: &Image, comments: impl Fn(&StoredLine) -> String) -> String {
    let (syntax, quoting) = match image.model.family() {
        Family::Colour => (Syntax::Zmakebas, Quoting::Plain),
        Family::Zx81 => (Syntax::Zxtext2p, Quoting::Zx81),
    };
    let rows = image.lines.iter().zip(exact_lines(image, syntax, quoting));
    let rows = rows
        .map(|(line, text)| comments(line) + format!("{:4} {text}", line.number).trim_end() + "\n");
    let body =
        [stated_rows(image), saved::state_rows(image), saved::variable_rows(image), rows.collect()]
            .concat();
    let directives = [
        format!("{} {}\n", read::MACHINE, Machine::of(image.model, image.zx81_frame_rate).name()),
        format!("{} {syntax:?}\n", read::SYNTAX).to_lowercase(),
        format!("{}\n", read::AS_STORED),
    ];
    // They say only what the reader would otherwise get wrong.
    let with = |count: usize| directives[..count].concat() + &body;
    (0..3).map(with).find(|listing| reads_back(listing, image)).unwrap_or_else(|| with(3))
}

fn stated_rows(image: &Image) -> String {
    let Stated { name, speed, is_lenient, .. } = &image.stated;
    let speed = speed.map(|speed| if speed.is_finite() { speed.to_string() } else { "max".into() });
    let has_name = name.is_some() || image.has_tape_name;
    let values = [
        ("name", has_name.then(|| written_name(&image.name))),
        ("start", start(image).map(|line| line.to_string())),
        ("speed", speed),
        ("lenient", is_lenient.then(|| "yes".into())),
    ];
    values.into_iter().filter_map(|(word, value)| Some(format!("# {word}: {}\n", value?))).collect()
}

/// A damaged ZX81 file may start at any number. Past the last that a line can have, all are alike.
pub fn start(image: &Image) -> Option<u16> {
    image.auto_start.map(|line| line.min(16383))
}

/// In quotes where reading would otherwise take something off it.
fn written_name(name: &str) -> String {
    let is_plain = !name.is_empty() && name.trim() == name && !name.starts_with('"');
    if is_plain { printable(name) } else { format!("\"{}\"", printable(name)) }
}

fn reads_back(listing: &str, image: &Image) -> bool {
    let reading = read::read(&[Input::new("", listing.as_bytes())], &Options::default());
    let content = |image: &Image| {
        let text = Image { irregular_text: None, ..image.clone() }.text();
        (image.model, image.zx81_frame_rate, text, image.variables.clone())
    };
    !reading.diagnostics.iter().any(Diagnostic::is_error)
        && reading.image.is_some_and(|read| content(&read) == content(image))
}

fn exact_lines(image: &Image, syntax: Syntax, quoting: Quoting) -> Vec<String> {
    let (model, lines) = (image.model, image.lines.iter().map(|line| &line.bytes));
    let mut escaped: Vec<_> = lines.clone().map(|bytes| vec![false; bytes.len()]).collect();
    let mut texts: Vec<_> =
        lines.clone().zip(&escaped).map(|(bytes, none)| exact_text(model, bytes, none)).collect();
    for _ in 0..MOST_ROUNDS {
        let mut names = Names::default();
        texts.iter().for_each(|text| names.add(&Sketch::of(text, quoting)));
        let mut is_settled = true;
        for ((bytes, escaped), text) in lines.clone().zip(&mut escaped).zip(&mut texts) {
            for tries in 0..=MOST_TRIES {
                let read = read::bytes_of(text, model, syntax, &names);
                if read == *bytes {
                    break;
                }
                escape_differences(bytes, &read, escaped);
                if tries == MOST_TRIES {
                    escaped.fill(true);
                }
                (*text, is_settled) = (exact_text(model, bytes, escaped), false);
            }
        }
        if is_settled {
            break;
        }
    }
    texts
}

fn escape_differences(wanted: &[u8], read: &[u8], escaped: &mut [bool]) {
    let differs = |&at: &usize| wanted.get(at) != read.get(at);
    let first = (0..wanted.len()).find(differs).unwrap_or(wanted.len() - 1);
    // A byte that is already an escape was misread because of something before it.
    if let Some(cause) = (0..=first).rfind(|&at| !escaped[at]) {
        escaped[cause] = true;
    }
    if wanted.len() == read.len() {
        (first..wanted.len()).filter(differs).for_each(|at| escaped[at] = true);
    }
}
