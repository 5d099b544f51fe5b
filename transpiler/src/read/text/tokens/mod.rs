//! Turns a line into codes. Whether a word is a keyword depends on what is due at its place.
//!
//! On the machine a keyword is one key, but in text it is letters like any name's. In
//! `FOR I=TOTAL TO 9` the first `TO` starts a name, since an operand is due after `=`, and the
//! second is the keyword, since an operator is due after `TOTAL`.

mod literals;

use super::dialect::Dialect;
use super::encoding::{is_invisible, untypeset};
use super::words::{self, Word, leading_digits, leading_word, spellings};
use super::written::Written;
use super::{escapes, foreign, glued, numbers};
use crate::detokenise::control_operands;
use crate::diagnostic::{Diagnostic, Span, printable};
use crate::image::StoredLine;
use bas2rs_runtime::Model;
use bas2rs_runtime::charset;
use bas2rs_runtime::keyword::{Keyword, number_mark};

#[derive(Default)]
pub struct Typed {
    pub line: StoredLine,
    pub notes: Vec<Diagnostic>,
    /// The first name of several letters that nothing assigns. It may be words run together.
    pub unknown_name: Option<Span>,
    /// A THEN or a TO is missing, or such a name stands where no name can.
    pub is_malformed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Due {
    Statement,
    /// The variable after LET.
    Target,
    Operand,
    Operator,
    /// An operator, or more of the name before.
    MoreOfName,
}

struct Tokeniser<'a> {
    written: &'a Written,
    dialect: &'a Dialect<'a>,
    /// Unknown names are cut into keywords and names, where they can be.
    unglues: bool,
    at: usize,
    due: Due,
    command: Option<Keyword>,
    /// The THEN of an IF, or the TO of a FOR.
    awaited: Option<Keyword>,
    /// Inside the brackets of a DEF FN.
    is_in_parameters: bool,
    /// How many more escaped codes belong to a control code or a hidden number.
    operands_left: usize,
    hidden: Vec<numbers::Hidden>,
    typed: Typed,
}

/// Chooses between a reading with an unknown name and one that finds keywords inside that name.
pub fn tokenise(written: &Written, dialect: &Dialect) -> Typed {
    let mut spaced = read_once(written, dialect, false);
    if spaced.unknown_name.is_none() {
        return spaced;
    }
    let glued = read_once(written, dialect, true);
    if glued.is_malformed {
        return spaced;
    } else if dialect.is_crunched || spaced.is_malformed {
        return glued;
    }
    let first_difference =
        spaced.line.bytes.iter().zip(&glued.line.bytes).position(|(one, other)| one != other);
    spaced.notes.extend(first_difference.map(|at| {
        Diagnostic::warning("this was read as part of a name, though nothing assigns the name")
            .with_hint("if it is a keyword, put spaces around it")
            .at(glued.line.spans[at])
    }));
    spaced
}

fn read_once(written: &Written, dialect: &Dialect, unglues: bool) -> Typed {
    let comments = written.comments.clone();
    let line = StoredLine {
        number: written.number(),
        head: written.head,
        comments,
        ..StoredLine::default()
    };
    let mut tokeniser = Tokeniser {
        written,
        dialect,
        unglues,
        at: 0,
        due: Due::Statement,
        command: None,
        awaited: None,
        is_in_parameters: false,
        operands_left: 0,
        hidden: Vec::new(),
        typed: Typed { line, ..Typed::default() },
    };
    while let Some(character) = tokeniser.rest().chars().next() {
        tokeniser.step(character);
    }
    numbers::insert(&mut tokeniser.typed.line, &tokeniser.hidden, dialect.model);
    tokeniser.typed.is_malformed |= tokeniser.awaited.is_some();
    tokeniser.typed
}

/// The codes of the text inside a string.
pub fn literal(text: &str, dialect: &Dialect) -> Vec<u8> {
    let mut codes = read_once(&Written::alone(&format!("REM {text}")), dialect, false).line.bytes;
    codes.remove(0);
    codes
}

impl<'a> Tokeniser<'a> {
    fn rest(&self) -> &'a str {
        &self.written.text[self.at..]
    }

    fn span(&self, length: usize) -> Span {
        self.written.span(self.at..self.at + length)
    }

    /// Stores codes for the next `length` bytes of text.
    fn emit(&mut self, codes: &[u8], length: usize) {
        let span = self.span(length);
        self.typed.line.bytes.extend(codes);
        self.typed.line.spans.extend(codes.iter().map(|_| span));
        self.at += length;
    }

    fn emit_ascii(&mut self, text: &str, length: usize) {
        let codes = text.bytes().filter_map(|byte| charset::from_ascii(self.dialect.model, byte));
        self.emit(&codes.collect::<Vec<_>>(), length);
    }

    /// Keeps the first error and the first warning of a line.
    fn note(&mut self, note: Diagnostic, length: usize) {
        if self.typed.notes.iter().all(|earlier| earlier.severity != note.severity) {
            self.typed.notes.push(note.at(self.span(length)));
        }
    }

    fn escape(&self) -> escapes::Found {
        escapes::read(self.rest(), self.dialect.model, self.dialect.syntax)
    }

    fn step(&mut self, character: char) {
        let rest = self.rest();
        if character.is_whitespace() || is_invisible(character) {
            self.at += character.len_utf8();
        } else if let Some((codes, length)) = self.escape() {
            self.escaped(&codes, length);
        } else if character.is_ascii_alphabetic() {
            self.word();
        } else if character.is_ascii_digit() && self.due == Due::MoreOfName {
            self.unknown_name();
        } else if character.is_ascii_digit()
            || rest.starts_with('.') && !leading_digits(&rest[1..]).is_empty()
        {
            self.number();
        } else if untypeset(character) == '"' {
            self.string(character);
            self.due = Due::Operator;
        } else if character == '@' && !self.dialect.labels.is_empty() {
            self.label();
        } else if let Some(word) = spellings(rest).next() {
            self.take(word);
        } else {
            self.sign(character);
        }
    }

    fn sign(&mut self, character: char) {
        let sign = untypeset(character);
        if self.is_in_parameters && matches!(sign, ',' | ')') && self.due != Due::Operand {
            self.hidden.push((self.typed.line.bytes.len(), None));
        }
        self.is_in_parameters &= sign != ')';
        self.due = match sign {
            ':' => Due::Statement,
            ')' | '$' => Due::Operator,
            _ => Due::Operand,
        };
        if let Some(error) = foreign::sign(sign, self.dialect.model) {
            self.note(error, character.len_utf8());
        }
        self.character(character, false, Diagnostic::error);
    }

    /// Escaped codes are stored as they are, with no hidden numbers of their own.
    fn escaped(&mut self, codes: &[u8], length: usize) {
        let model = self.dialect.model;
        self.emit(codes, length);
        for &code in codes {
            if self.operands_left > 0 {
                self.operands_left -= 1;
            } else if code == number_mark(model) {
                // A DEF FN's slot is then already there.
                self.operands_left = 5;
                self.due = if self.is_in_parameters { Due::Operand } else { Due::Operator };
            } else if control_operands(model, code) > 0 {
                self.operands_left = control_operands(model, code);
            } else if let Some(keyword) = Keyword::from_code(model, code) {
                self.follow(keyword);
            } else if charset::to_ascii(model, code)
                .is_some_and(|ascii| ascii.is_ascii_alphabetic())
            {
                self.due = Due::MoreOfName;
            }
        }
    }

    fn word(&mut self) {
        let rest = self.rest();
        let whole = spellings(rest).find(Word::is_whole);
        match self.due {
            Due::Statement => match (foreign::statement(rest), words::command(rest).or(whole)) {
                (None, Some(word)) => self.take(word),
                (error, _) => self.foreign_word(error),
            },
            Due::Operator | Due::MoreOfName => {
                let glued = spellings(rest).find(|word| self.may_be_glued(word.keyword));
                match glued
                    .into_iter()
                    .chain(whole)
                    .find(|it| it.keyword.code(self.dialect.model).is_some())
                {
                    Some(word) => self.take(word),
                    None => self.foreign_word(foreign::operator(rest)),
                }
            }
            Due::Target | Due::Operand => self.operand(whole),
        }
    }

    /// Whether a keyword counts after an operand even with letters straight after it.
    fn may_be_glued(&self, keyword: Keyword) -> bool {
        use Keyword::*;
        let is_tape = matches!(self.command, Some(Save | Load | Verify | Merge));
        (self.unglues || self.due == Due::Operator)
            && (words::is_infix(keyword)
                || is_tape && matches!(keyword, Code | Data | Screen | Line))
    }

    fn foreign_word(&mut self, error: Option<Diagnostic>) {
        if let Some(error) = error {
            self.note(error, leading_word(self.rest()).len());
        }
        self.unknown_name();
    }

    fn operand(&mut self, whole: Option<Word>) {
        let (rest, names) = (self.rest(), self.dialect.names);
        let word = leading_word(rest);
        if let Some(length) = names.spaced_at(rest) {
            return self.name(length);
        } else if self.due == Due::Target {
            return self.name(word.len());
        }
        let is_assigned = !rest[word.len()..].starts_with('$') && names.has(word);
        match whole.filter(|&word| words::may_be_inside(word.keyword) && self.is_keyword(word)) {
            Some(word) => self.take(word),
            None if is_assigned || word.len() == 1 => self.name(word.len()),
            None if !self.unglues => self.foreign_word(foreign::function(rest)),
            None => match glued::first_piece(rest, self.dialect) {
                Some((Some(keyword), length)) => self.keyword(keyword, length),
                Some((None, length)) => self.name(length),
                None => self.foreign_word(foreign::function(rest)),
            },
        }
    }

    /// Whether the spelling of a keyword, where an operand is due, is not a variable's name.
    fn is_keyword(&mut self, Word { keyword, written, rest: after }: Word) -> bool {
        let (word, length, names) = (leading_word(self.rest()), written.len(), self.dialect.names);
        if word.len() > length && names.has(word) {
            return false;
        }
        if keyword.code(self.dialect.model).is_none() {
            return words::operand_follows(after) && word.len() <= length;
        }
        if word.len() != length || !names.has(word) {
            return true;
        }
        names.is_keyword_by_case(word).unwrap_or_else(|| {
            if words::is_operand(keyword) || words::trim_start(after).starts_with('-') {
                let message = format!(
                    "`{word}` is both a variable and a keyword, and was read here as the variable"
                );
                let code = keyword.code(self.dialect.model).unwrap_or_default();
                let hint = format!("for the keyword, write `\\{{{code}}}`");
                self.note(Diagnostic::warning(message).with_hint(hint), length);
            }
            words::operand_follows(after)
        })
    }

    fn name(&mut self, length: usize) {
        for character in self.rest()[..length].chars() {
            let code = charset::from_unicode(self.dialect.model, character);
            let codes = if character.is_whitespace() { &[] } else { code.as_slice() };
            self.emit(codes, character.len_utf8());
        }
        self.due = Due::MoreOfName;
    }

    /// Takes letters and then digits, since a keyword may follow a digit.
    fn unknown_name(&mut self) {
        let letters = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = letters + leading_digits(&self.rest()[letters..]).len();
        self.typed.unknown_name = self.typed.unknown_name.or(Some(self.span(length)));
        let after = &self.rest()[length..];
        let is_misplaced = matches!(self.due, Due::Statement | Due::Operator);
        self.typed.is_malformed |=
            is_misplaced || words::operand_follows(after) || after.starts_with('$');
        self.name(length);
    }

    fn take(&mut self, word: Word) {
        self.keyword(word.keyword, word.written.len());
    }

    fn keyword(&mut self, keyword: Keyword, length: usize) {
        match keyword.code(self.dialect.model) {
            Some(code) => self.emit(&[code], length),
            None => {
                self.note(foreign::keyword(keyword, self.dialect.model), length);
                self.emit_ascii(&format!("?{}", keyword.spelling(Model::Zx81)), length);
            }
        }
        if keyword == Keyword::Bin && keyword.code(self.dialect.model).is_some() {
            self.binary();
        } else {
            self.follow(keyword);
        }
    }

    fn follow(&mut self, keyword: Keyword) {
        self.awaited.take_if(|awaited| *awaited == keyword);
        if self.due == Due::Statement {
            self.typed.is_malformed |= self.awaited.is_some();
            self.awaited = match keyword {
                Keyword::If => Some(Keyword::Then),
                Keyword::For => Some(Keyword::To),
                _ => None,
            };
            self.command = Some(keyword);
            self.is_in_parameters = keyword == Keyword::DefFn;
        }
        self.due = match keyword {
            Keyword::Rem => return self.remark(),
            Keyword::Then | Keyword::OnErr => Due::Statement,
            Keyword::Let => Due::Target,
            _ if words::is_operand(keyword) => Due::Operator,
            _ => Due::Operand,
        };
    }

    /// The length of the label at `@`, and its line's number if it has been defined.
    fn label_ahead(&self) -> (usize, Option<u32>) {
        let name = &self.rest()[1..];
        let end = |ends: &dyn Fn(char) -> bool| &name[..name.find(ends).unwrap_or(name.len())];
        let long = end(&|c| c.is_whitespace() || ":\"@".contains(c));
        let short = end(&|c| !c.is_alphanumeric() && c != '_');
        let name = if self.dialect.labels.contains_key(long) { long } else { short };
        (1 + name.len(), self.dialect.labels.get(name).copied())
    }

    fn label(&mut self) {
        let (length, number) = self.label_ahead();
        if number.is_none() {
            let label = printable(&self.rest()[..length]);
            self.note(Diagnostic::error(format!("no line has the label `{label}`")), length);
        }
        let digits = number.unwrap_or(0).to_string();
        self.emit_ascii(&digits, length);
        self.hide(numbers::decimal(&digits, self.dialect.model), self.at - length);
    }
}
