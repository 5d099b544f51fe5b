//! PRINT and PLOT on the ZX81.

use crate::data::{Number, text::Encoder};
use crate::hardware::Board;
use crate::hardware::screen::ZX81_NEWLINE as NEWLINE;
use crate::rom::console::Console;
use crate::rom::console::flags;
use crate::rom::console::items::{Item, coordinates};
use crate::rom::console::position::{FIRST_COLUMN, PAST_LAST_COLUMN, TOP_LINE};
use crate::spec::charset::{INVERSE, ZX81_QUOTE_IMAGE};
use crate::spec::sysvars::zx81::{COORDS, D_FILE, DF_CC, DF_SZ, S_POSN, VARS};
use crate::spec::{Halt, Job, Keyword, Model, Report, Result, charset};

const SPACE: u8 = 0;
const QUOTE: u8 = crate::zx81!("\"")[0];
const QUESTION_MARK: u8 = crate::zx81!("?")[0];
const ZERO: u8 = crate::zx81!("0")[0];
/// Codes with this bit have no glyph.
const KEYWORD_BIT: u8 = 64;
const TOP_Y: u8 = 43;

/// Converts between a block graphic's code and its quadrants, in either direction. Blocks with
/// the bottom right quadrant, 8, are the inverses of those without.
fn swap_block_form(block: u8) -> u8 {
    if block < 8 { block } else { block ^ (INVERSE | 15) }
}

impl Console<'_> {
    #[inline(never)]
    pub(crate) fn zx81_print_items(
        board: &mut Board,
        items: &[Item],
        ends_row: bool,
    ) -> Result<()> {
        for item in items.iter().chain(ends_row.then_some(&Item::Newline)) {
            Console::on(board).zx81_print_item(item)?;
        }
        Ok(())
    }

    /// When the screen is full, CONT clears it and the printing goes on.
    #[inline(always)]
    fn zx81_print_item(&mut self, item: &Item) -> Result<()> {
        loop {
            match self.zx81_print_if_room(item) {
                Err(Halt::Report(Report::OutOfScreen)) if !matches!(item, Item::At(..)) => {
                    self.break_in(Report::OutOfScreen)?;
                    self.clear_screen()?;
                }
                printed => return printed,
            }
        }
    }

    #[inline(always)]
    fn zx81_print_if_room(&mut self, item: &Item) -> Result<()> {
        match *item {
            Item::Text(codes) => self.zx81_print_text(codes),
            Item::Written(text) => self.zx81_print_text(Encoder::new().encode(Model::Zx81, text)),
            Item::Number(value) => {
                let digits = self.digits_to_print(value)?.in_codes_of(Model::Zx81);
                self.zx81_print_text(&digits)
            }
            Item::At(row, column) => {
                let (row, column) = coordinates(row, column)?;
                self.zx81_at(row, column)
            }
            Item::Tab(column) => self.zx81_tab(column.to_byte()? & 31),
            Item::Comma => self.zx81_comma(),
            Item::Newline => self.zx81_print_code(NEWLINE),
            Item::Colour(..) | Item::Stream(_) => Err(Report::Nonsense.into()),
        }
    }

    fn zx81_print_text(&mut self, mut codes: &[u8]) -> Result<()> {
        while let Some(&code) = codes.first() {
            let printed = self.zx81_print_run(codes)?;
            if printed == 0 {
                self.zx81_print_expanded(if code == ZX81_QUOTE_IMAGE { QUOTE } else { code })?;
            }
            codes = &codes[printed.max(1)..];
        }
        Ok(())
    }

    /// Does for the characters that fit on this row what `zx81_put` would do for each, and gives
    /// their number. They either all replace codes, or all lengthen the row.
    #[inline(always)]
    pub(crate) fn zx81_print_run(&mut self, codes: &[u8]) -> Result<usize> {
        let ([column, line], address) =
            (self.board.memory.word(S_POSN).to_le_bytes(), self.board.memory.word(DF_CC));
        let is_full = column == FIRST_COLUMN && (line == self.board.memory[DF_SZ] || line == 0);
        let file = self.board.memory.word(D_FILE).max(Model::Zx81.program_start())
            ..self.board.memory.word(VARS);
        let is_ordinary =
            (2..=FIRST_COLUMN).contains(&column) && file.contains(&address) && self.prints_runs();
        if is_full || !is_ordinary || self.board.memory.flag(flags::ZX81_TO_PRINTER) {
            return Ok(0);
        }
        let glyphs = codes.iter().take(usize::from(column) - 1);
        let glyphs = glyphs.take_while(|&code| code & KEYWORD_BIT == 0);
        if self.board.memory[address] == NEWLINE {
            let added = glyphs.clone().count() as u16;
            if added == 0 || self.board.memory.room_for_display(added.into()).is_err() {
                return Ok(0);
            }
            let (moved, more) =
                (self.board.memory.zx81_bytes_from(address.into()), u32::from(added) - 1);
            self.board.charge_times(Job::Resize, more).charge_times(Job::ShiftByte, more * moved);
            self.zx81_resize(address, 0, added)?;
        }
        let (mut printed, mut marks) = (0, SPACE);
        for (cell, &code) in self.board.memory.bytes_mut()[address.into()..].iter_mut().zip(glyphs)
        {
            if *cell == NEWLINE {
                break;
            }
            (*cell, printed, marks) = (code, printed + 1, marks | code);
        }
        if marks != SPACE {
            self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, false);
        }
        self.board.memory.set_word(DF_CC, address.wrapping_add(printed.into()));
        self.board.memory.write(S_POSN, &[column - printed, line]);
        self.board.charge_times(Job::Character, printed.into());
        Ok(printed.into())
    }

    fn zx81_at(&mut self, row: u8, column: u8) -> Result<()> {
        let lines_below = (TOP_LINE - 1).checked_sub(row).ok_or(Report::IntegerOutOfRange)?;
        self.zx81_go_to(lines_below, column)
    }

    /// The ROM tests the line against the screen even when it is moving along the printer.
    fn zx81_go_to(&mut self, lines_below: u8, column: u8) -> Result<()> {
        if lines_below < self.board.memory[DF_SZ] {
            return Err(Report::OutOfScreen.into());
        }
        if column > 31 {
            return Err(Report::IntegerOutOfRange.into());
        }
        self.zx81_set_field(lines_below.wrapping_add(1), column)
    }

    fn zx81_set_field(&mut self, line: u8, column: u8) -> Result<()> {
        if self.board.memory.flag(flags::ZX81_TO_PRINTER) {
            self.set_zx81_printer_column(column);
            return Ok(());
        }
        self.zx81_move_to(line, FIRST_COLUMN - column)
    }

    fn zx81_column(&self) -> u8 {
        if self.board.memory.flag(flags::ZX81_TO_PRINTER) {
            self.zx81_printer_column()
        } else {
            FIRST_COLUMN.wrapping_sub(self.board.memory[S_POSN])
        }
    }

    fn zx81_tab(&mut self, column: u8) -> Result<()> {
        let mut wraps = column < self.zx81_column();
        if wraps && self.board.memory.flag(flags::ZX81_TO_PRINTER) {
            self.flush_printer();
            wraps = false;
        }
        self.zx81_go_to(self.board.memory[S_POSN + 1].wrapping_sub(1 + u8::from(wraps)), column)?;
        self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
        Ok(())
    }

    fn zx81_comma(&mut self) -> Result<()> {
        self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
        self.zx81_print_code(SPACE)?;
        let column = if self.zx81_column() <= 16 { 16 } else { 32 };
        self.zx81_set_field(self.board.memory[S_POSN + 1], column)
    }

    /// Prints a code, or spells it out if it is a keyword.
    pub(crate) fn zx81_print_expanded(&mut self, code: u8) -> Result<()> {
        if code & KEYWORD_BIT == 0 {
            return self.zx81_print_code(code);
        }
        if code == ZX81_QUOTE_IMAGE {
            return self.zx81_print_ascii(b"\"\"");
        }
        let Some(keyword) = Keyword::from_code(Model::Zx81, code) else {
            return self.zx81_print_code(QUESTION_MARK);
        };
        let passed = if code & INVERSE == 0 { code } else { code & 63 };
        self.board.charge_times(Job::PassKeyword, u32::from(passed));
        if keyword.has_space_before() && !self.board.memory.flag(flags::ZX81_AFTER_SPACE) {
            self.zx81_print_code(SPACE)?;
        }
        self.zx81_print_ascii(keyword.spelling(Model::Zx81).as_bytes())?;
        if keyword.has_space_after() {
            self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
            self.zx81_print_code(SPACE)?;
        }
        Ok(())
    }

    fn zx81_print_ascii(&mut self, text: &[u8]) -> Result<()> {
        let code = |&ascii| charset::from_ascii(Model::Zx81, ascii).unwrap_or(QUESTION_MARK);
        text.iter().map(code).try_for_each(|code| self.zx81_print_code(code))
    }

    /// Prints spaces and ASCII digits. A digit past 9 is a letter.
    pub(crate) fn zx81_print_digits(&mut self, digits: &[u8]) -> Result<()> {
        let code = |&digit: &u8| digit.checked_sub(b'0').map_or(SPACE, |value| ZERO + value);
        digits.iter().map(code).try_for_each(|code| self.zx81_print_code(code))
    }

    /// RST 16.
    pub(crate) fn zx81_print_code(&mut self, code: u8) -> Result<()> {
        if code != SPACE {
            self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, false);
        }
        self.charge(Job::Character);
        if self.board.memory.flag(flags::ZX81_TO_PRINTER) {
            self.zx81_send_to_printer(code);
            return Ok(());
        }
        self.zx81_put(code)
    }

    /// ENTER-CH.
    pub(super) fn zx81_put(&mut self, code: u8) -> Result<()> {
        loop {
            let [column, line] = self.board.memory.word(S_POSN).to_le_bytes();
            if column == FIRST_COLUMN && (line == self.board.memory[DF_SZ] || line == 0) {
                return Err(Report::OutOfScreen.into());
            }
            if code == NEWLINE {
                self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
                return self.zx81_move_to(line.wrapping_sub(1), FIRST_COLUMN);
            }
            let address = self.board.memory.word(DF_CC);
            if self.board.memory[address] == NEWLINE {
                if column == PAST_LAST_COLUMN {
                    self.board.memory.set_word(DF_CC, address.wrapping_add(1));
                    self.board.memory.write(S_POSN, &[FIRST_COLUMN, line.wrapping_sub(1)]);
                    continue;
                }
                self.zx81_resize(address, 0, 1)?;
            }
            self.board.memory[address] = code;
            self.board.memory.set_word(DF_CC, address.wrapping_add(1));
            self.board.memory[S_POSN] = column.wrapping_sub(1);
            return Ok(());
        }
    }

    #[inline]
    pub(crate) fn unplot(&mut self, x: Number, y: Number) -> Result<()> {
        self.zx81_plot(x, y, false)
    }

    /// Prints the block graphic that has one quadrant more, or less, than the cell had.
    pub(crate) fn zx81_plot(&mut self, x: Number, y: Number, black: bool) -> Result<()> {
        self.select_output(false)?;
        let (x, y) = coordinates(x, y)?;
        self.board.memory.write(COORDS, &[x, y]);
        let from_top = TOP_Y.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
        self.zx81_at(from_top / 2, x / 2)?;
        let code = self.board.memory[self.board.memory.word(DF_CC)];
        let had = if code & !INVERSE < 8 { swap_block_form(code) } else { 0 };
        let quadrant = 1 << (from_top % 2 * 2 + x % 2);
        self.zx81_print_code(swap_block_form(if black { had | quadrant } else { had & !quadrant }))
    }
}
