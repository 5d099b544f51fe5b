//! Turns a line into codes. Whether a word is a keyword depends on what is due at its place.
//!
//! On the machine a keyword is one key, but in text it is letters like any name's. In
//! `FOR I=TOTAL TO 9` the first `TO` starts a name, since an operand is due after `=`, and the
//! second is the keyword, since an operator is due after `TOTAL`.

use super::dialect::Dialect;
use super::encoding::{is_invisible, untypeset};
use super::sketch::{Quoting, Sketch};
use super::words::{self, Word, after_word, leading_digits, leading_word, spellings};
use super::written::Written;
use super::{escapes, foreign, glued, numbers};
use crate::Syntax;
use crate::detokenise::{FIRST_BLOCK, control_operands};
use crate::diagnostic::{Diagnostic, Span, printable};
use crate::image::StoredLine;
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::{Family, Model};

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

/// Numbers, strings and remarks.
impl Tokeniser<'_> {
    fn number(&mut self) {
        let (start, mut literal) = (self.at, String::new());
        self.digits(&mut literal, 10);
        if self.rest().starts_with('.') {
            literal.push('.');
            self.emit_ascii(".", 1);
            self.digits(&mut literal, 10);
        }
        if let Some(exponent) =
            after_word(words::trim_start(self.rest()), "E").map(words::trim_start)
        {
            let digits = words::trim_start(exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
            if !leading_digits(digits).is_empty() {
                let written = &self.rest()[..self.rest().len() - digits.len()];
                let mark = written.replace(|c: char| !c.is_ascii_graphic(), "");
                literal.push_str(&mark);
                self.emit_ascii(&mark, written.len());
                self.digits(&mut literal, 10);
            }
        }
        self.hide(numbers::decimal(&literal, self.dialect.model), start);
    }

    fn binary(&mut self) {
        let (start, mut digits) = (self.at, String::new());
        let rest = words::trim_start(self.rest());
        let hex = after_word(rest, "0x").map(leading_word);
        if let Some((hex, Ok(value))) = hex.map(|hex| (hex, u32::from_str_radix(hex, 16))) {
            digits = format!("{value:b}");
            self.emit_ascii(&digits, self.rest().len() - rest.len() + 2 + hex.len());
        } else {
            self.digits(&mut digits, 2);
        }
        self.hide(numbers::binary(&digits), start);
    }

    /// Takes digits, and like the ROM passes over spaces and colour codes among and after them.
    fn digits(&mut self, literal: &mut String, radix: u32) {
        loop {
            let rest = words::trim_start(self.rest());
            let gap = self.rest().len() - rest.len();
            if let Some(digit) = rest.chars().next().filter(|digit| digit.is_digit(radix)) {
                self.at += gap;
                if gap > 0 && radix == 10 {
                    let warning = Diagnostic::warning(
                        "the digits on both sides of this space were read as one number",
                    );
                    self.note(warning, 1);
                }
                literal.push(digit);
                self.emit_ascii(&rest[..1], 1);
            } else if let Some((codes, length)) = self
                .escape()
                .filter(|(codes, _)| codes.iter().take(1).all(|&it| self.is_passed_over(it)))
            {
                self.escaped(&codes, length);
            } else {
                return;
            }
        }
    }

    fn is_passed_over(&self, code: u8) -> bool {
        let (model, is_operand) = (self.dialect.model, self.operands_left > 0);
        is_operand
            || control_operands(model, code) > 0
            || charset::to_ascii(model, code) == Some(b' ')
    }

    /// Gives the literal from `start` its hidden number, unless the listing has written one.
    fn hide(&mut self, value: Option<[u8; 5]>, start: usize) {
        self.due = Due::Operator;
        if self
            .escape()
            .is_some_and(|(codes, _)| codes.starts_with(&[number_mark(self.dialect.model)]))
        {
            return;
        }
        if value.is_none() && !self.typed.notes.iter().any(Diagnostic::is_error) {
            let error = Diagnostic::error("this number is too big for the machine");
            self.typed.notes.push(error.at(self.written.span(start..self.at)));
        }
        self.hidden.push((self.typed.line.bytes.len(), Some(value.unwrap_or_default())));
    }

    fn string(&mut self, quote: char) {
        let model = self.dialect.model;
        // For each depth of quotes inside quotes, whether VAL will look at it.
        let mut is_evaluated = vec![self.follows_val()];
        self.emit_ascii("\"", quote.len_utf8());
        while let Some(character) = self.rest().chars().next() {
            let mut characters = self.rest().chars().map(untypeset);
            match (characters.next(), characters.next()) {
                (Some('"'), Some('"')) => {
                    let length = self.rest().chars().take(2).map(char::len_utf8).sum();
                    if is_evaluated.len() == 1 {
                        is_evaluated.push(self.follows_val());
                    } else {
                        is_evaluated.pop();
                    }
                    let is_doubled = model.spec().syntax.doubles_quotes;
                    self.emit(if is_doubled { b"\"\"" } else { &[ZX81_QUOTE_IMAGE] }, length);
                }
                (Some('"'), _) => return self.emit_ascii("\"", character.len_utf8()),
                _ if is_evaluated.iter().all(|&it| it) && self.keyword_in_string() => {}
                (Some('\t'), _) if self.dialect.syntax != Syntax::Bas2tap => {
                    let warning = Diagnostic::warning("this tab was left out of the string");
                    self.note(warning.with_hint("write spaces, or `\\{6}` for PRINT's comma"), 1);
                    self.at += 1;
                }
                (Some('@'), _) if self.label_ahead().1.is_some() => {
                    let (length, number) = self.label_ahead();
                    self.emit_ascii(&number.unwrap_or(0).to_string(), length);
                }
                _ => self.character(character, true, Diagnostic::error),
            }
        }
    }

    fn follows_val(&self) -> bool {
        let model = self.dialect.model;
        let mut codes = self.typed.line.bytes.iter().copied();
        let last = codes.rfind(|&code| charset::to_ascii(model, code) != Some(b' '));
        last == Keyword::Val.code(model) || last.is_some() && last == Keyword::ValText.code(model)
    }

    /// Takes a keyword inside the string after VAL, if one is next.
    fn keyword_in_string(&mut self) -> bool {
        let rest = self.rest();
        let is_in_word = self.written.text[..self.at].ends_with(|c: char| c.is_ascii_alphabetic())
            && rest.starts_with(|c: char| c.is_ascii_alphabetic());
        let found = spellings(rest).find(|word| !word.keyword.is_command() && word.is_whole());
        let (Some(word), false) = (found, is_in_word) else { return false };
        // The string's closing quote is no operand.
        let is_last = word.rest.starts_with('"') && !word.rest.starts_with("\"\"");
        let is_name = is_last && self.dialect.names.has(word.written);
        match word.keyword.code(self.dialect.model) {
            Some(code) if !is_name && self.is_keyword(word) => {
                self.emit(&[code], word.written.len())
            }
            _ => return false,
        }
        true
    }

    fn remark(&mut self) {
        let space = self.rest().chars().next().filter(|&c| untypeset(c) == ' ' || c == '\t');
        self.at += space.map_or(0, char::len_utf8);
        if let Some(codes) = machine_code(self.rest()) {
            self.emit(&codes, self.rest().len());
        }
        let spells_keywords = self.is_eightyones_remark();
        while let Some(character) = self.rest().chars().next() {
            let follows_space = self.written.text[..self.at].ends_with(' ');
            if spells_keywords
                && let Some((code, length)) = escapes::listed_keyword(self.rest(), follows_space)
            {
                self.emit(&[code], length);
            } else {
                self.character(character, true, Diagnostic::warning);
            }
        }
    }

    /// EightyOne lists a ZX81's machine code with escapes such as `\7E`, but spells the keywords.
    fn is_eightyones_remark(&self) -> bool {
        let sketch = Sketch::of(&self.written.text, Quoting::Zx81);
        let is_code = |mark: &str| mark.starts_with('\\') && escapes::hex_byte(mark).is_some();
        (self.dialect.model.family(), self.dialect.syntax) == (Family::Zx81, Syntax::Zxtext2p)
            && sketch.marks().any(is_code)
    }

    /// Takes one character or escape. One that the machine lacks becomes `?`, with a complaint.
    fn character(&mut self, character: char, is_text: bool, complain: fn(String) -> Diagnostic) {
        let (&Dialect { model, syntax, .. }, length) = (self.dialect, character.len_utf8());
        if let Some((codes, length)) = self.escape() {
            return self.emit(&codes, length);
        }
        match (character, model.family(), syntax) {
            // bas2tap makes a tab PRINT's comma, and the other tools drop it.
            ('\t', Family::Colour, Syntax::Bas2tap) => return self.emit(&[6], length),
            ('…', ..) => return self.emit_ascii("...", length),
            _ if character == '\t' || is_invisible(character) => return self.emit(&[], length),
            ('\\', Family::Colour, Syntax::Zmakebas | Syntax::Zxtext2p) => {
                let complain =
                    if self.rest().starts_with("\\{") { complain } else { Diagnostic::warning };
                let hint = "a backslash itself is written `\\\\`, and a code `\\{0}` to `\\{255}`";
                self.note(complain("this backslash starts no escape".into()).with_hint(hint), 1);
            }
            _ => {}
        }
        let Some(code) = self.code_of(untypeset(character), is_text) else {
            let (shown, point) = (printable(&character.to_string()), u32::from(character));
            let message =
                format!("the {} has no character `{shown}` (U+{point:04X})", model.name());
            self.note(complain(message), length);
            return self.emit_ascii("?", length);
        };
        self.emit(&[code], length);
    }

    fn code_of(&self, character: char, is_text: bool) -> Option<u8> {
        let Dialect { model, syntax, is_mirrored, .. } = *self.dialect;
        let code = charset::from_unicode(model, character).or(escapes::lookalike(character, model));
        let is_inverse = character.is_ascii_lowercase() && is_text && syntax == Syntax::Zmakebas;
        Some(match (model.family(), code) {
            (Family::Colour, _) if character.is_ascii() => character as u8,
            (Family::Colour, Some(code @ FIRST_BLOCK..charset::FIRST_GRAPHIC)) if is_mirrored => {
                FIRST_BLOCK | (code & 0b0101) << 1 | (code & 0b1010) >> 1
            }
            (Family::Zx81, code) if is_inverse => code? | INVERSE,
            (Family::Colour | Family::Zx81, code) => code?,
        })
    }
}

/// A remark that is all bytes in hexadecimal, such as `3Eh 01h 76h`.
fn machine_code(remark: &str) -> Option<Vec<u8>> {
    let byte = |word: &str| {
        u8::from_str_radix(word.strip_suffix('h').filter(|hex| hex.len() == 2)?, 16).ok()
    };
    remark.split_whitespace().map(byte).collect::<Option<Vec<_>>>().filter(|codes| codes.len() > 1)
}
