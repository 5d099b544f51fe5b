//! LIST and LLIST, and the printing of a line of BASIC, which the INPUT editor shares.

use super::Console;
use super::flags;
use crate::data::Number;
use crate::hardware::LINE_HEADER;
use crate::spec::codes::DELETE;
use crate::spec::{Family, Job, Keyword, Model, Result, charset, number_mark};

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
            _ if code == DELETE && model.spec().accidents.has_ambiguous_codes => true,
            _ if code <= b' ' || code.is_ascii_digit() => self.wants_letter,
            _ => code != b':' || self.quoted || self.in_answer,
        };
    }
}

/// A line number in ASCII. The ROMs count thousands past 9 into the codes that follow the digits.
pub(crate) fn line_number_digits(number: u16) -> Vec<u8> {
    let mut digits = (number % 10_000).to_string().into_bytes();
    if number >= 10_000 {
        digits = format!("{:04}", number % 1000).into_bytes();
        digits[0] += (number / 1000) as u8;
    }
    digits
}

impl Console<'_> {
    pub(crate) fn list(&mut self, from: Number) -> Result<()> {
        self.select_output(false)?;
        self.list_from(from)
    }

    pub(crate) fn llist(&mut self, from: Number) -> Result<()> {
        self.select_output(true)?;
        self.list_from(from)
    }

    /// LIST #.
    pub(crate) fn list_to(&mut self, stream: Number, from: Number) -> Result<()> {
        self.select_output(false)?;
        self.select_numbered_stream(stream)?;
        self.list_from(from)
    }

    /// Like the ROMs, this takes a line to end at its first ENTER, whatever its length says.
    fn list_from(&mut self, from: Number) -> Result<()> {
        let current = from.to_word()? & LINE_NUMBER_BITS;
        let pointer = self.board.model.sysvars().e_ppc;
        self.board.memory.set_word(pointer, current);
        let earlier = self.board.memory.lines().take_while(|line| line.0 < current);
        let passed = earlier.map(|line| usize::from(LINE_HEADER) + line.2.len() + 1).sum();
        let mut codes =
            Vec::from(self.board.memory.program_text().get(passed..).unwrap_or_default())
                .into_iter();
        while let (Some(high), Some(low), Some(_)) = (codes.next(), codes.next(), codes.nth(1)) {
            let number = u16::from_be_bytes([high, low]);
            if number > LINE_NUMBER_BITS {
                break;
            }
            self.board.poll()?;
            self.list_line_number(number, number == current)?;
            self.list_statements(&mut codes)?;
        }
        Ok(())
    }

    fn list_line_number(&mut self, number: u16, is_current: bool) -> Result<()> {
        let digits = line_number_digits(number);
        let padding = &b"    "[digits.len()..];
        match self.board.model.family() {
            Family::Zx81 => {
                self.zx81_print_digits(&[padding, &digits].concat())?;
                self.zx81_print_code(if is_current { crate::zx81!("[>]")[0] } else { 0 })?;
                self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
            }
            Family::Colour => {
                self.print_codes(
                    &[padding, &digits, if is_current { b">" } else { b"" }].concat(),
                )?;
                self.board.memory.set_flag(flags::AFTER_SPACE, is_current);
            }
        }
        Ok(())
    }

    fn list_statements(&mut self, codes: &mut impl Iterator<Item = u8>) -> Result<()> {
        let mut context = Context::LINE;
        while let Some(code) = codes.next() {
            if code == number_mark(self.board.model) {
                codes.nth(HIDDEN_NUMBER_LENGTH - 1);
            } else if code == charset::enter(self.board.model) {
                break;
            } else {
                self.list_code(code, &mut context)?;
            }
        }
        self.print_code(charset::enter(self.board.model))
    }

    /// OUT-CHAR.
    pub(super) fn list_code(&mut self, code: u8, context: &mut Context) -> Result<()> {
        self.pass_code(code, context);
        match self.board.model.family() {
            Family::Colour => self.print_code(code),
            Family::Zx81 => self.zx81_print_expanded(code),
        }
    }

    /// `list_code` for each.
    pub(super) fn list_codes(&mut self, mut codes: &[u8], context: &mut Context) -> Result<()> {
        while let Some(&code) = codes.first() {
            let printed = self.print_any_run(codes)?;
            codes[..printed].iter().for_each(|&code| self.pass_code(code, context));
            if printed == 0 {
                self.list_code(code, context)?;
            }
            codes = &codes[printed.max(1)..];
        }
        Ok(())
    }

    #[inline]
    fn pass_code(&mut self, code: u8, context: &mut Context) {
        if self.board.model.spec().accidents.has_ambiguous_codes {
            self.board.memory.set_flag(flags::PLAIN_CHARACTERS, context.wants_letter);
        }
        context.pass(self.board.model, code);
        self.charge(Job::ListCode);
    }
}
