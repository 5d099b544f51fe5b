//! One line's bytes as text, in the conventions of zmakebas, or of zxtext2p for the ZX81.

use crate::image::HIDDEN_LENGTH;
use crate::read::text::escapes::{
    CONTROLS, FIRST_BLOCK, FIRST_CONTROL, FIRST_GRAPHIC, GREYS, HALVES,
};
use bas2rs_runtime::Model;
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use std::ops::Range;

const MARKED_LENGTH: usize = 1 + HIDDEN_LENGTH;

#[derive(Clone, Copy)]
pub enum Style<'a> {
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

pub struct Listed {
    pub text: String,
    /// Where each byte is in the text.
    pub places: Vec<Range<usize>>,
}

struct Lister<'a> {
    model: Model,
    bytes: &'a [u8],
    style: Style<'a>,
    zone: Zone,
    /// A keyword wants a space before whatever comes next.
    owes_space: bool,
    listed: Listed,
}

impl Listed {
    pub fn line(model: Model, bytes: &[u8], style: Style) -> Listed {
        Lister::run(model, bytes, style, Zone::Code)
    }

    pub fn literal(model: Model, bytes: &[u8]) -> Listed {
        Lister::run(model, bytes, Style::Readable, Zone::Remark)
    }
}

impl Lister<'_> {
    fn run(model: Model, bytes: &[u8], style: Style, zone: Zone) -> Listed {
        let listed = Listed { text: String::new(), places: Vec::new() };
        let mut lister = Lister { model, bytes, style, zone, owes_space: false, listed };
        while lister.listed.places.len() < bytes.len() {
            lister.step(lister.listed.places.len());
        }
        lister.listed
    }

    /// Writes the text of the next `count` bytes.
    fn put(&mut self, text: &str, count: usize) {
        let Listed { text: all, places } = &mut self.listed;
        all.extend((std::mem::take(&mut self.owes_space) && !text.is_empty()).then_some(' '));
        places.resize(places.len() + count, all.len()..all.len() + text.len());
        all.push_str(text);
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
        let control =
            code.checked_sub(FIRST_CONTROL).and_then(|index| CONTROLS.get(usize::from(index)));

        if self.zone == Zone::Code && code == number_mark(self.model) && rest.len() >= MARKED_LENGTH
        {
            self.hidden_number(at);
        } else if let Some(&(name, count)) =
            control.filter(|(_, count)| self.model != Model::Zx81 && rest.len() > *count)
        {
            let operands = rest[1..=count].iter().map(u8::to_string).collect::<Vec<_>>().join(",");
            let text = if is_readable {
                format!("\\{{{name} {operands}}}")
            } else {
                rest[..=count].iter().map(numeric).collect()
            };
            self.put(&text, count + 1);
        } else if let Some(keyword) = keyword {
            self.keyword(keyword, code, is_marked);
        } else if is_marked
            || !is_readable && ascii == Some(b' ') && (self.zone == Zone::Code || rest.len() == 1)
        {
            self.put(&numeric(&code), 1);
        } else if ascii == Some(b' ') && self.zone == Zone::Code {
            self.owes_space = !self.listed.text.is_empty();
            self.listed.places.push(self.listed.text.len()..self.listed.text.len());
        } else {
            let text = self.character(code);
            self.put(
                &if text.ends_with(' ') && rest.len() == 1 && !is_readable {
                    numeric(&code)
                } else {
                    text
                },
                1,
            );
            if ascii == Some(b'"') {
                self.quote(at);
            }
        }
    }

    fn quote(&mut self, at: usize) {
        let before =
            at.checked_sub(1).and_then(|at| Keyword::from_code(self.model, self.bytes[at]));
        self.zone = match self.zone {
            Zone::Code => {
                Zone::Text { is_evaluated: matches!(before, Some(Keyword::Val | Keyword::ValText)) }
            }
            Zone::Text { .. } => Zone::Code,
            Zone::Remark => Zone::Remark,
        };
    }

    /// It is shown only where the reader would not make the same from the digits.
    fn hidden_number(&mut self, at: usize) {
        if self.is_marked(at..at + MARKED_LENGTH) {
            let hex: String = self.bytes[at + 1..at + MARKED_LENGTH]
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect();
            self.put(&format!("\\{{NUMBER 0x{hex}}}"), MARKED_LENGTH);
        } else {
            let digit = self.listed.places.last().cloned().unwrap_or_default();
            self.listed.places.resize(at + MARKED_LENGTH, digit);
        }
    }

    fn keyword(&mut self, keyword: Keyword, code: u8, is_marked: bool) {
        let spelling = keyword.spelling(self.model);
        let is_spaced = self.zone == Zone::Code || matches!(self.style, Style::Readable);
        if is_marked || !is_spaced && self.zone != (Zone::Text { is_evaluated: true }) {
            self.put(&numeric(&code), 1);
        } else if is_spaced {
            let text = &self.listed.text;
            let would_touch = text.ends_with(|c: char| c.is_ascii_alphanumeric())
                && spelling.starts_with(char::is_alphabetic);
            self.owes_space |= (keyword.has_space_before() || would_touch)
                && !text.is_empty()
                && !text.ends_with(' ');
            self.put(spelling, 1);
            let has_own_space = self.zone != Zone::Code
                && self.bytes.get(self.listed.places.len()).copied()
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
        let half =
            |top: u8, bottom: u8| char::from(HALVES[usize::from(top & 1 | (bottom & 1) << 1)]);
        match (self.model, code, charset::to_unicode(self.model, code)) {
            (Model::Ts2068 | Model::Spectrum, b'^', _) => "^".into(),
            (Model::Ts2068 | Model::Spectrum, FIRST_BLOCK, _) => "\\  ".into(),
            (_, _, Some('\\')) if !is_readable => "\\\\".into(),
            (_, _, Some(character)) if is_readable || character.is_ascii() => character.into(),
            (Model::Zx81, ZX81_QUOTE_IMAGE, _) if self.zone != Zone::Remark => "\"\"".into(),
            (Model::Zx81, 1..8 | 128..136, _) => {
                let quarters = if code < INVERSE { code } else { !code };
                format!("\\{}{}", half(quarters, quarters >> 2), half(quarters >> 1, quarters >> 3))
            }
            (Model::Zx81, _, Some('£')) => "\\\\".into(),
            (Model::Zx81, ..) => match (
                GREYS.iter().find(|grey| grey.0 == code),
                charset::to_unicode(self.model, code ^ INVERSE),
            ) {
                (Some((_, grey, _)), _) => format!("\\{grey}"),
                (_, Some(inverse)) if inverse.is_ascii() || is_readable => format!("%{inverse}"),
                _ => numeric(&code),
            },
            (_, b'`', _) => "`".into(),
            (_, 127, _) => "\\*".into(),
            (_, FIRST_BLOCK..FIRST_GRAPHIC, _) => {
                format!("\\{}{}", half(code >> 1, code >> 3), half(code, code >> 2))
            }
            (_, FIRST_GRAPHIC..165, _) => format!("\\{}", char::from(code - FIRST_GRAPHIC + b'a')),
            _ => numeric(&code),
        }
    }
}

fn numeric(code: &u8) -> String {
    format!("\\{{{code}}}")
}
