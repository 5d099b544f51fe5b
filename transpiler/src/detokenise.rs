//! Stored codes as text, in the conventions of zmakebas, or of zxtext2p for the ZX81.

use crate::diagnostic::Span;
use crate::image::{HIDDEN_LENGTH, Image, StoredLine};
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::{Family, Model};
use std::ops::Range;

pub const FIRST_BLOCK: u8 = 128;
pub use charset::FIRST_GRAPHIC;
pub const FIRST_CONTROL: u8 = 16;
/// The control codes from 16 on.
pub const CONTROLS: [&str; 8] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
/// The blocks and greys, and how each is drawn after a backslash. zmakebas has greys of its own.
const SHAPES: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█▒🮏🮎🮐🮑🮒▒🮏🮎🮐🮑🮒";
const DRAWINGS: [&str; 28] = [
    "  ", " '", "' ", "''", " .", " :", "'.", "':", ". ", ".'", ": ", ":'", "..", ".:", ":.", "::",
    "##", ",,", "~~", "@@", ";;", "!!", "!:", "!.", "!'", "|:", "|.", "|'",
];
const MARKED_LENGTH: usize = 1 + HIDDEN_LENGTH;

#[derive(Clone, Copy)]
enum Style<'a> {
    /// Unicode, with keywords spelt out everywhere and no hidden numbers.
    Readable,
    /// ASCII, with the marked bytes as numeric escapes.
    Exact(&'a [bool]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Code,
    Text { is_evaluated: bool },
    Remark,
}

struct Lister<'a> {
    model: Model,
    bytes: &'a [u8],
    style: Style<'a>,
    zone: Zone,
    /// A keyword wants a space before whatever comes next.
    owes_space: bool,
    text: String,
    /// Where each byte is in the text.
    places: Vec<Range<usize>>,
}

pub fn drawings() -> impl Iterator<Item = (char, &'static str)> {
    SHAPES.chars().zip(DRAWINGS)
}

/// How many operands follow this code, if it is a control code that has any.
pub fn control_operands(model: Model, code: u8) -> usize {
    charset::ignored_length(model, code).saturating_sub(1)
}

/// One line with its number, for people to read.
pub fn line_text(model: Model, line: &StoredLine) -> String {
    format!("{} {}", line.number, statements(model, &line.bytes)).trim_end().into()
}

/// A line without its number, for people to read.
pub fn statements(model: Model, bytes: &[u8]) -> String {
    Lister::run(model, bytes, Style::Readable, Zone::Code).text
}

/// The inside of a string or a remark, for people to read.
pub fn plain_text(model: Model, codes: &[u8]) -> String {
    Lister::run(model, codes, Style::Readable, Zone::Remark).text
}

/// A line without its number, in ASCII, with the marked bytes as numeric escapes.
pub fn exact_text(model: Model, bytes: &[u8], marks: &[bool]) -> String {
    Lister::run(model, bytes, Style::Exact(marks), Zone::Code).text
}

/// One code of a saved string, in ASCII that no neighbour can give another meaning.
pub fn exact_character(model: Model, code: u8) -> String {
    let text = Lister::run(model, &[], Style::Exact(&[]), Zone::Remark).character(code);
    if text.contains(['"', '[']) { numeric(&code) } else { text }
}

/// A listing for diagnostics to quote. The image's spans are pointed into it.
pub fn with_spans(image: &mut Image, file: u32) -> String {
    let mut text = String::new();
    for line in &mut image.lines {
        let listed = Lister::run(image.model, &line.bytes, Style::Readable, Zone::Code);
        text += &format!("{:4} ", line.number);
        let place = |at| (text.len() + at) as u32;
        let span =
            |range: Range<_>| Span { file, start: place(range.start), end: place(range.end) };
        line.spans = listed.places.into_iter().map(span).collect();
        text += &(listed.text + "\n");
    }
    text
}

impl<'a> Lister<'a> {
    fn run(model: Model, bytes: &'a [u8], style: Style<'a>, zone: Zone) -> Lister<'a> {
        let (text, places) = Default::default();
        let mut lister = Lister { model, bytes, style, zone, owes_space: false, text, places };
        while lister.places.len() < bytes.len() {
            lister.step(lister.places.len());
        }
        lister
    }

    /// Writes the text of the next `count` bytes.
    fn put(&mut self, text: &str, count: usize) {
        if std::mem::take(&mut self.owes_space) && !text.is_empty() {
            self.text.push(' ');
        }
        self.places
            .resize(self.places.len() + count, self.text.len()..self.text.len() + text.len());
        self.text.push_str(text);
    }

    fn is_marked(&self, range: Range<usize>) -> bool {
        matches!(self.style, Style::Exact(marks) if marks[range].contains(&true))
    }

    fn step(&mut self, at: usize) {
        let (code, rest) = (self.bytes[at], &self.bytes[at..]);
        let is_readable = matches!(self.style, Style::Readable);
        let is_marked = self.is_marked(at..at + 1);
        let ascii = charset::to_ascii(self.model, code);
        let keyword = Keyword::from_code(self.model, code)
            .filter(|_| self.zone == Zone::Code || ascii.is_none());
        let count = control_operands(self.model, code);

        if self.zone == Zone::Code && code == number_mark(self.model) && rest.len() >= MARKED_LENGTH
        {
            self.hidden_number(at);
        } else if (1..rest.len()).contains(&count) {
            let name = CONTROLS[usize::from(code - FIRST_CONTROL)];
            let operands = rest[1..=count].iter().map(u8::to_string).collect::<Vec<_>>().join(",");
            let exact = rest[..=count].iter().map(numeric).collect();
            let text = if is_readable { format!("\\{{{name} {operands}}}") } else { exact };
            self.put(&text, count + 1);
        } else if let Some(keyword) = keyword {
            self.keyword(keyword, code, is_marked);
        } else if is_marked
            || !is_readable && ascii == Some(b' ') && (self.zone == Zone::Code || rest.len() == 1)
        {
            self.put(&numeric(&code), 1);
        } else if ascii == Some(b' ') && self.zone == Zone::Code {
            self.owes_space = !self.text.is_empty();
            self.places.push(self.text.len()..self.text.len());
        } else {
            let text = self.character(code);
            let would_be_trimmed = text.ends_with(' ') && rest.len() == 1 && !is_readable;
            self.put(&if would_be_trimmed { numeric(&code) } else { text }, 1);
            if ascii == Some(b'"') {
                self.quote(at);
            }
        }
    }

    fn quote(&mut self, at: usize) {
        let before = self.bytes[..at].last().and_then(|&code| Keyword::from_code(self.model, code));
        let is_evaluated = matches!(before, Some(Keyword::Val | Keyword::ValText));
        self.zone = match self.zone {
            Zone::Code => Zone::Text { is_evaluated },
            Zone::Text { .. } => Zone::Code,
            Zone::Remark => Zone::Remark,
        };
    }

    /// It is shown only where the reader would not make the same from the digits.
    fn hidden_number(&mut self, at: usize) {
        if self.is_marked(at..at + MARKED_LENGTH) {
            let hidden = self.bytes[at + 1..at + MARKED_LENGTH].iter();
            let hex: String = hidden.map(|byte| format!("{byte:02X}")).collect();
            self.put(&format!("\\{{NUMBER 0x{hex}}}"), MARKED_LENGTH);
        } else {
            let digit = self.places.last().cloned().unwrap_or_default();
            self.places.resize(at + MARKED_LENGTH, digit);
        }
    }

    fn keyword(&mut self, keyword: Keyword, code: u8, is_marked: bool) {
        let spelling = keyword.spelling(self.model);
        let is_spaced = self.zone == Zone::Code || matches!(self.style, Style::Readable);
        if is_marked || !is_spaced && self.zone != (Zone::Text { is_evaluated: true }) {
            self.put(&numeric(&code), 1);
        } else if is_spaced {
            let text = &self.text;
            let would_touch = text.ends_with(|c: char| c.is_ascii_alphanumeric())
                && spelling.starts_with(char::is_alphabetic);
            self.owes_space |= (keyword.has_space_before() || would_touch)
                && !text.is_empty()
                && !text.ends_with(' ');
            self.put(spelling, 1);
            let has_own_space = self.zone != Zone::Code
                && self.bytes.get(self.places.len()).copied()
                    == charset::from_ascii(self.model, b' ');
            self.owes_space = keyword.has_space_after() && !has_own_space;
        } else {
            self.put(spelling, 1);
        }
        if keyword == Keyword::Rem && self.zone == Zone::Code {
            (self.zone, self.owes_space) = (Zone::Remark, true);
        }
    }

    fn character(&self, code: u8) -> String {
        let is_readable = matches!(self.style, Style::Readable);
        let character = charset::to_unicode(self.model, code);
        let drawing = drawings().find(|&(shape, _)| Some(shape) == character);
        match (self.model.family(), code, character) {
            (Family::Colour, b'^', _) => "^".into(),
            (Family::Colour, FIRST_BLOCK, _) => "\\  ".into(),
            (_, _, Some('\\')) if !is_readable => "\\\\".into(),
            (_, _, Some(character)) if is_readable || character.is_ascii() => character.into(),
            _ if drawing.is_some() => format!("\\{}", drawing.unwrap_or_default().1),
            (Family::Zx81, ZX81_QUOTE_IMAGE, _) if self.zone != Zone::Remark => "\"\"".into(),
            (Family::Zx81, _, Some('£')) => "\\\\".into(),
            (Family::Zx81, ..) => match charset::to_unicode(self.model, code ^ INVERSE) {
                Some(inverse) if inverse.is_ascii() || is_readable => format!("%{inverse}"),
                _ => numeric(&code),
            },
            (Family::Colour, b'`', _) => "`".into(),
            (Family::Colour, 127, _) => "\\*".into(),
            (Family::Colour, FIRST_GRAPHIC..165, _) => {
                format!("\\{}", char::from(code - FIRST_GRAPHIC + b'a'))
            }
            (Family::Colour, ..) => numeric(&code),
        }
    }
}

fn numeric(code: &u8) -> String {
    format!("\\{{{code}}}")
}
