//! The numbers, strings and remarks of a line.

use super::{Due, Tokeniser};
use crate::Syntax;
use crate::detokenise::{FIRST_BLOCK, control_operands};
use crate::diagnostic::{Diagnostic, printable};
use crate::read::text::dialect::Dialect;
use crate::read::text::encoding::{is_invisible, untypeset};
use crate::read::text::sketch::{Quoting, Sketch};
use crate::read::text::words::{self, after_word, leading_digits, leading_word, spellings};
use crate::read::text::{escapes, numbers};
use bas2rs_runtime::Family;
use bas2rs_runtime::charset::{self, INVERSE, ZX81_QUOTE_IMAGE};
use bas2rs_runtime::keyword::{Keyword, number_mark};

impl Tokeniser<'_> {
    pub(super) fn number(&mut self) {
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

    pub(super) fn binary(&mut self) {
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
    pub(super) fn hide(&mut self, value: Option<[u8; 5]>, start: usize) {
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

    pub(super) fn string(&mut self, quote: char) {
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

    pub(super) fn remark(&mut self) {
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
    pub(super) fn character(
        &mut self,
        character: char,
        is_text: bool,
        complain: fn(String) -> Diagnostic,
    ) {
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
