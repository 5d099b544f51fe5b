//! Cuts a stored line into words, each with its place in the listing.
//!
//! The reader has settled what is a keyword, so the `TO` of `TOTAL` is none here.

use crate::diagnostic::Span;
use crate::image::{HIDDEN_LENGTH, StoredLine};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::{Model, charset};
use std::ops::Range;

/// Offsets into a listing's text.
pub type Extent = Range<usize>;

pub fn extent(span: Span) -> Extent {
    span.start as usize..span.end as usize
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub extent: Extent,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    LineNumber,
    Keyword(Keyword),
    Name(Name),
    Number,
    Text,
    Remark,
    Sign(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// In lower case, unless it is a label's.
    pub letters: String,
    /// Nothing, `$` or `()`.
    pub suffix: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Variable,
    Function,
    /// With the place of its DEF FN among the words.
    Parameter(usize),
    Label,
}

impl Name {
    pub fn label(letters: &str) -> Name {
        Name { letters: letters.to_owned(), suffix: "", role: Role::Label }
    }

    /// As a listing has it, without an array's brackets.
    pub fn written(&self) -> String {
        let at = if self.role == Role::Label { "@" } else { "" };
        let dollar = if self.suffix == "$" { "$" } else { "" };
        format!("{at}{}{dollar}", self.letters)
    }
}

struct Scanner<'a> {
    model: Model,
    line: &'a StoredLine,
    text: &'a str,
    words: &'a mut Vec<Word>,
    at: usize,
    /// The DEF FN that it is in, and its parameters.
    definition: Option<(usize, Vec<Name>)>,
    is_in_heading: bool,
    /// VAL's string is code, whose names are the program's.
    is_in_val: bool,
}

/// Adds the line's words. `text` is the whole listing.
pub fn scan(model: Model, line: &StoredLine, text: &str, words: &mut Vec<Word>) {
    if line.head.start < line.head.end {
        words.push(Word { extent: extent(line.head), kind: Kind::LineNumber });
    }
    let (definition, is_in_heading, is_in_val) = Default::default();
    let mut scanner =
        Scanner { model, line, text, words, at: 0, definition, is_in_heading, is_in_val };
    while scanner.at < line.bytes.len() {
        scanner.word();
    }
}

impl Scanner<'_> {
    /// 0 for a keyword, a graphic or the end of the line.
    fn ascii(&self, at: usize) -> u8 {
        let code = self.line.bytes.get(at);
        code.and_then(|&code| charset::to_ascii(self.model, code)).unwrap_or(0)
    }

    fn skip(&mut self, test: impl Fn(u8) -> bool) {
        while self.at < self.line.bytes.len() && test(self.ascii(self.at)) {
            self.at += 1;
        }
    }

    /// The next code that the ROM heeds: it passes over spaces and colour codes.
    fn after_blanks(&self, mut at: usize) -> usize {
        let ignored = |&code: &u8| charset::ignored_length(self.model, code);
        while let Some(length @ 1..) = self.line.bytes.get(at).map(ignored) {
            at += length;
        }
        at
    }

    /// Just after the next quote, or else the end of the line.
    fn after_quote(&self, from: usize) -> usize {
        let end = self.line.bytes.len();
        (from..end).find(|&at| self.ascii(at) == b'"').map_or(end, |quote| quote + 1)
    }

    /// Whether VAL takes the string that has just opened as it is written: unsliced, and with no
    /// quote inside.
    fn opens_formula(&self) -> bool {
        let next = self.ascii(self.after_blanks(self.after_quote(self.at)));
        self.follows(&[Keyword::Val, Keyword::ValText]) && !b"\"(".contains(&next)
    }

    fn follows(&self, keywords: &[Keyword]) -> bool {
        let last = self.words.last().map(|word| &word.kind);
        matches!(last, Some(Kind::Keyword(keyword)) if keywords.contains(keyword))
    }

    fn push(&mut self, start: usize, kind: Kind) {
        let extent = self.line.span(start..self.at).map(extent).unwrap_or_default();
        let last_end = self.words.last().map_or(0, |word| word.extent.end);
        // One escape may stand for several codes, and the reader supplies some that are not written.
        if extent.start >= last_end
            && self.text.get(extent.clone()).is_some_and(|it| !it.is_empty())
        {
            let label =
                self.text[extent.clone()].strip_prefix('@').filter(|_| kind == Kind::Number);
            let kind = label.map_or(kind, |label| Kind::Name(Name::label(label)));
            self.words.push(Word { extent, kind });
        }
    }

    fn word(&mut self) {
        let (start, code) = (self.at, self.line.bytes[self.at]);
        self.at += 1;
        if let Some(keyword) = Keyword::from_code(self.model, code) {
            return self.keyword(start, keyword);
        }
        let ignored = charset::ignored_length(self.model, code);
        let kind = match self.ascii(start) {
            _ if code == number_mark(self.model) => return self.at += HIDDEN_LENGTH,
            _ if ignored > 0 => return self.at = start + ignored,
            b'"' if self.is_in_val || self.opens_formula() => {
                self.is_in_val = !self.is_in_val;
                Kind::Text
            }
            b'"' => {
                self.at = self.after_quote(self.at);
                // A doubled quote stands for one, and the string goes on.
                while self.ascii(self.at) == b'"' {
                    self.at = self.after_quote(self.at + 1);
                }
                Kind::Text
            }
            b'0'..=b'9' | b'.' => self.number(),
            letter if letter.is_ascii_alphabetic() => self.name(start),
            sign => {
                self.is_in_heading &= sign != b'=';
                self.definition.take_if(|_| sign == b':');
                Kind::Sign(sign)
            }
        };
        self.push(start, kind);
    }

    fn keyword(&mut self, start: usize, keyword: Keyword) {
        if keyword == Keyword::DefFn {
            (self.definition, self.is_in_heading) = (Some((self.words.len(), Vec::new())), true);
        }
        self.push(start, Kind::Keyword(keyword));
        if keyword == Keyword::Rem && self.at < self.line.bytes.len() {
            self.at = self.line.bytes.len();
            self.push(start + 1, Kind::Remark);
        }
    }

    fn number(&mut self) -> Kind {
        self.skip(|ascii| ascii.is_ascii_digit() || ascii == b'.');
        let digit = self.at + 1 + usize::from(b"+-".contains(&self.ascii(self.at + 1)));
        if b"eE".contains(&self.ascii(self.at)) && self.ascii(digit).is_ascii_digit() {
            self.at = digit;
            self.skip(|ascii| ascii.is_ascii_digit());
        }
        Kind::Number
    }

    fn name(&mut self, start: usize) -> Kind {
        let mut letters = String::from(char::from(self.ascii(start)));
        // A long name may have blanks in it.
        while self.ascii(self.after_blanks(self.at)).is_ascii_alphanumeric() {
            self.at = self.after_blanks(self.at) + 1;
            letters.push(self.ascii(self.at - 1).into());
        }
        letters.make_ascii_lowercase();
        let is_function = self.follows(&[Keyword::Fn, Keyword::DefFn]);
        let suffix = match self.ascii(self.after_blanks(self.at)) {
            b'$' => {
                self.at = self.after_blanks(self.at) + 1;
                "$"
            }
            b'(' if !is_function => "()",
            _ => "",
        };
        let mut name = Name { letters, suffix, role: Role::Variable };
        if is_function {
            name.role = Role::Function;
        } else if let Some((definition, parameters)) = &mut self.definition {
            if self.is_in_heading {
                parameters.push(name.clone());
            }
            if parameters.contains(&name) {
                name.role = Role::Parameter(*definition);
            }
        }
        Kind::Name(name)
    }
}
