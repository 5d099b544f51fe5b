//! A program as text that reads back to the same bytes, or as a file for a real machine.

mod line;
mod tape;

use crate::diagnostic::Span;
use crate::image::{Image, StoredLine};
use crate::read::text::{self, Names, Quoting, Sketch};
use crate::read::{self, Options};
use bas2rs_runtime::Model;
use line::{Listed, Style};
pub use tape::{p_file, tap_file};

/// After this many tries, every byte of a line is written as an escape.
const MOST_TRIES: usize = 24;
/// Escaping a name in one line can change how another line reads.
const MOST_ROUNDS: usize = 4;

/// One line with its number, for people to read.
pub fn line_text(model: Model, line: &StoredLine) -> String {
    format!("{} {}", line.number, statements(model, &line.bytes)).trim_end().into()
}

/// A line without its number, for people to read.
pub fn statements(model: Model, bytes: &[u8]) -> String {
    Listed::line(model, bytes, Style::Readable).text
}

/// The inside of a string or a remark, for people to read.
pub fn plain_text(model: Model, codes: &[u8]) -> String {
    Listed::literal(model, codes).text
}

/// A listing for diagnostics to quote. The image's spans are pointed into it.
pub fn with_spans(image: &mut Image, file: u32) -> String {
    let mut text = String::new();
    for line in &mut image.lines {
        let listed = Listed::line(image.model, &line.bytes, Style::Readable);
        text += &format!("{:4} ", line.number);
        let place = |at| (text.len() + at) as u32;
        line.spans = listed
            .places
            .iter()
            .map(|range| Span { file, start: place(range.start), end: place(range.end) })
            .collect();
        text += &listed.text;
        text.push('\n');
    }
    text
}

/// The program's lines, in text from which `read` gives the same bytes for the same machine.
pub fn listing(image: &Image) -> String {
    let rows = image.lines.iter().zip(exact_lines(image));
    let body: String = rows
        .map(|(line, text)| format!("{:4} {text}", line.number).trim_end().to_owned() + "\n")
        .collect();

    let machine = match (image.model, image.zx81_frame_rate) {
        (Model::Zx81, 60) => "TS1000",
        (model, _) => model.name(),
    };
    let machine = format!("{} {machine}\n", text::MACHINE);
    let syntax = format!(
        "{} {}\n",
        text::SYNTAX,
        if image.model == Model::Zx81 { "zxtext2p" } else { "zmakebas" }
    );
    // Comments say only what the reader would otherwise get wrong.
    let fullest = format!("{machine}{syntax}{}\n{body}", text::AS_STORED);
    let plainer = [body.clone(), format!("{machine}{body}"), format!("{machine}{syntax}{body}")];
    plainer.into_iter().find(|listing| reads_back(listing, image)).unwrap_or(fullest)
}

fn reads_back(listing: &str, image: &Image) -> bool {
    let reading = read::read(&[("", listing)], &Options::default());
    let content = |image: &Image| {
        let lines: Vec<_> =
            image.lines.iter().map(|line| (line.number, line.bytes.clone())).collect();
        (image.model, image.zx81_frame_rate, lines)
    };
    !reading.diagnostics.iter().any(|note| note.is_error())
        && reading.image.is_some_and(|read| content(&read) == content(image))
}

fn exact_lines(image: &Image) -> Vec<String> {
    let model = image.model;
    let quoting = if model == Model::Zx81 { Quoting::Zx81 } else { Quoting::Plain };
    let mut escaped: Vec<_> =
        image.lines.iter().map(|line| vec![false; line.bytes.len()]).collect();
    let write = |line: &StoredLine, escaped: &[bool]| {
        Listed::line(model, &line.bytes, Style::Exact(escaped)).text
    };
    let mut texts: Vec<_> =
        image.lines.iter().zip(&escaped).map(|(line, escaped)| write(line, escaped)).collect();
    for _ in 0..MOST_ROUNDS {
        let mut names = Names::default();
        names.add(&texts.iter().map(|text| Sketch::of(text, quoting)).collect::<Vec<_>>());
        let mut is_settled = true;
        for ((line, escaped), text) in image.lines.iter().zip(&mut escaped).zip(&mut texts) {
            for tries in 0..=MOST_TRIES {
                let read = text::bytes_of(text, model, &names);
                if read == line.bytes {
                    break;
                }
                escape_differences(&line.bytes, &read, escaped);
                if tries == MOST_TRIES {
                    escaped.fill(true);
                }
                (*text, is_settled) = (write(line, escaped), false);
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
