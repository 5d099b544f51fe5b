//! LIST and LLIST, and the printing of a line of BASIC, which the INPUT editor shares.

use super::codes::DELETE;
use super::flags;
use crate::charset;
use crate::keyword::{Keyword, number_mark};
use crate::machine::Machine;
use crate::machine::sysvars::{E_PPC, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::pace::Job;
use crate::report::Result;

/// Line numbers have 14 bits. What has more is the variables, and ends a listing.
const LINE_NUMBER_BITS: u16 = 0x3FFF;
const HIDDEN_NUMBER_LENGTH: usize = 5;

/// What the editor would take the next key for, at some point in a line.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// A letter, not a keyword.
    pub wants_letter: bool,
    /// A colon does not start a statement.
    quoted: bool,
    in_answer: bool,
}

impl Context {
    const LINE: Context = Context { wants_letter: false, quoted: false, in_answer: false };
    pub const ANSWER: Context = Context { wants_letter: true, quoted: false, in_answer: true };

    fn pass(&mut self, model: Model, code: u8) {
        self.quoted ^= code == b'"';
        self.wants_letter = match Keyword::from_code(model, code) {
            Some(Keyword::Then) => false,
            Some(Keyword::OnErr) => self.wants_letter,
            _ if code == DELETE && model == Model::Ts2068 => true,
            _ if code <= b' ' || code.is_ascii_digit() => self.wants_letter,
            _ => code != b':' || self.quoted || self.in_answer,
        };
    }
}

/// A line number in ASCII. The ROMs count thousands past 9 into the codes that follow the digits.
pub(super) fn line_number_digits(number: u16) -> Vec<u8> {
    let mut digits = (number % 10_000).to_string().into_bytes();
    if number >= 10_000 {
        digits = format!("{:04}", number % 1000).into_bytes();
        digits[0] += (number / 1000) as u8;
    }
    digits
}

impl Machine {
    pub fn list(&mut self, from: impl Into<Number>) -> Result<()> {
        self.select_output(false)?;
        self.list_from(from.into())
    }

    pub fn llist(&mut self, from: impl Into<Number>) -> Result<()> {
        self.select_output(true)?;
        self.list_from(from.into())
    }

    /// LIST #.
    pub fn list_to(&mut self, stream: impl Into<Number>, from: impl Into<Number>) -> Result<()> {
        self.select_output(false)?;
        self.select_numbered_stream(stream.into())?;
        self.list_from(from.into())
    }

    /// Like the ROMs, this takes a line to end at its first ENTER, whatever its length says.
    fn list_from(&mut self, from: Number) -> Result<()> {
        let current = from.to_word()? & LINE_NUMBER_BITS;
        let pointer = if self.model == Model::Zx81 { zx81::E_PPC } else { E_PPC };
        self.memory.set_word(pointer, current);
        let mut codes = self.stored_lines_from(current).into_iter();
        while let (Some(high), Some(low), Some(_)) = (codes.next(), codes.next(), codes.nth(1)) {
            let number = u16::from_be_bytes([high, low]);
            if number > LINE_NUMBER_BITS {
                break;
            }
            self.poll()?;
            self.list_line_number(number, number == current)?;
            self.list_statements(&mut codes)?;
        }
        Ok(())
    }

    fn stored_lines_from(&self, first: u16) -> Vec<u8> {
        let mut codes = Vec::new();
        for (number, _, text) in self.lines().skip_while(|&(number, ..)| number < first) {
            codes.extend(number.to_be_bytes());
            codes.extend((text.len() as u16 + 1).to_le_bytes());
            codes.extend(text);
            codes.push(charset::enter(self.model));
        }
        codes
    }

    fn list_line_number(&mut self, number: u16, is_current: bool) -> Result<()> {
        let digits = line_number_digits(number);
        let padding = &b"    "[digits.len()..];
        if self.model == Model::Zx81 {
            self.zx81_print_digits(&[padding, &digits].concat())?;
            self.zx81_print_code(if is_current { crate::zx81!("%>")[0] } else { 0 })?;
            self.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
        } else {
            self.print_codes(&[padding, &digits, if is_current { b">" } else { b"" }].concat())?;
            self.memory.set_flag(flags::AFTER_SPACE, is_current);
        }
        Ok(())
    }

    fn list_statements(&mut self, codes: &mut impl Iterator<Item = u8>) -> Result<()> {
        let mut context = Context::LINE;
        while let Some(code) = codes.next() {
            if code == number_mark(self.model) {
                codes.nth(HIDDEN_NUMBER_LENGTH - 1);
            } else if code == charset::enter(self.model) {
                break;
            } else {
                self.list_code(code, &mut context)?;
            }
        }
        self.print_code(charset::enter(self.model))
    }

    /// OUT-CHAR.
    pub(super) fn list_code(&mut self, code: u8, context: &mut Context) -> Result<()> {
        if self.model == Model::Zx81 {
            return self.charge(Job::ListCode).zx81_print_expanded(code);
        }
        if self.model == Model::Ts2068 {
            self.memory.set_flag(flags::PLAIN_CHARACTERS, context.wants_letter);
        }
        context.pass(self.model, code);
        self.charge(Job::ListCode).print_code(code)
    }
}
