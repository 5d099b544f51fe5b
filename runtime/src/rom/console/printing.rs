//! PRINT-OUT on the TS2068 and the Spectrum: what each code does to the screen or the printer.

use super::Console;
use super::colours::Brush;
use super::flags;
use super::position::{FIRST_COLUMN, PAST_LAST_COLUMN, Position, TOP_LINE};
use crate::hardware::screen::DISPLAY;
use crate::hardware::screen::font::{self, Glyph};
use crate::spec::codes::{
    AT, COLUMN, DELETE, ENTER, FIRST_128K_KEYWORD, FIRST_BLOCK, FIRST_GRAPHIC, FIRST_KEYWORD, INK,
    LEFT, OVER, RIGHT, TAB,
};
use crate::spec::sysvars::{CHARS, DF_SZ, P_FLAG, TVDATA, UDG};
use crate::spec::{Family, Job, Keyword, Report, Result};

impl Console<'_> {
    /// RST 16: sends one code to the current channel.
    pub(crate) fn print_code(&mut self, code: u8) -> Result<()> {
        let routines = match self.board.model.family() {
            Family::Colour => &self.board.model.spec().rom.channels,
            Family::Zx81 => return self.zx81_print_code(code),
        };
        match self.output_routine() {
            routine if routine == routines.print => self.print_out(code),
            routine if routine == routines.first_operand => {
                self.charge(Job::ControlCode).board.memory[TVDATA + 1] = code;
                self.set_output_routine(routines.last_operand);
                Ok(())
            }
            routine if routine == routines.last_operand => {
                self.charge(Job::ControlCode).set_output_routine(routines.print);
                self.finish_control_sequence(code)
            }
            routine if routine == routines.nothing => Ok(()),
            _ if self.is_on_serial_port() => self.send_serially(code),
            routine => self.board.call_channel(routine, code).map(drop),
        }
    }

    pub(super) fn print_out(&mut self, code: u8) -> Result<()> {
        match self.keyword_shown_for(code) {
            Some(keyword) => self.print_keyword(keyword, code),
            None if code < b' ' => self.charge(Job::ControlCode).print_control(code),
            None if self.print_run(&[code]) == 1 => Ok(()),
            None => self.print_character(code),
        }
    }

    #[inline]
    fn keyword_shown_for(&self, code: u8) -> Option<Keyword> {
        match code {
            DELETE | 123 | 125 | 127 if self.board.memory.flag(flags::PLAIN_CHARACTERS) => None,
            FIRST_128K_KEYWORD..FIRST_KEYWORD if !self.board.memory.flag(flags::IN_128_BASIC) => {
                None
            }
            DELETE | 123..=127 | FIRST_128K_KEYWORD.. => Keyword::from_code(self.board.model, code),
            _ => None,
        }
    }

    fn print_control(&mut self, code: u8) -> Result<()> {
        let routines = &self.board.model.spec().rom.channels;
        match code {
            COLUMN => return self.space_to(self.position().column.wrapping_sub(2) & 16),
            LEFT => self.move_left(),
            RIGHT => return self.move_right(),
            ENTER => return self.end_row(),
            INK..=TAB => {
                self.board.memory[TVDATA] = code;
                let next =
                    if code <= OVER { routines.last_operand } else { routines.first_operand };
                self.set_output_routine(next);
            }
            _ => return self.print_character(b'?'),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn finish_control_sequence(&mut self, last: u8) -> Result<()> {
        let first = self.board.memory[TVDATA + 1];
        match self.board.memory[TVDATA] {
            code @ ..AT => self.set_temporary_colour(code, last),
            AT => self.move_at(first, last),
            _ => self.space_to(first),
        }
    }

    #[inline]
    pub(super) fn move_at(&mut self, row: u8, column: u8) -> Result<()> {
        let to_printer = self.board.memory.flag(flags::TO_PRINTER);
        if column > 31 || row > 22 && !to_printer {
            return Err(Report::IntegerOutOfRange.into());
        }
        let (line, column) = (TOP_LINE.wrapping_sub(row), FIRST_COLUMN - column);
        if !to_printer {
            if self.board.memory.flag(flags::TO_LOWER_SCREEN) {
                return self.reach_line(line, column);
            }
            if line <= self.board.memory[DF_SZ] {
                return Err(Report::OutOfScreen.into());
            }
        }
        self.move_to(line, column);
        Ok(())
    }

    /// Prints spaces up to a column, modulo 32.
    fn space_to(&mut self, column: u8) -> Result<()> {
        let count = column.wrapping_add(self.position().column).wrapping_sub(1) & 31;
        let mut spaces = &[b' '; 32][..count.into()];
        while !spaces.is_empty() {
            let printed = self.print_run(spaces);
            if printed == 0 {
                self.print_character(b' ')?;
            }
            spaces = &spaces[printed.max(1)..];
        }
        Ok(())
    }

    fn move_left(&mut self) {
        let Position { line, column, .. } = self.position();
        // The Spectrum's test is one row out: it stops at row 1, and lets row 0 back off the top.
        let highest = TOP_LINE - u8::from(self.board.model.spec().accidents.has_faulty_cursor);
        if column != FIRST_COLUMN {
            self.move_to(line, column.wrapping_add(1));
        } else if line == highest || self.board.memory.flag(flags::TO_PRINTER) {
            self.move_to(line, FIRST_COLUMN);
        } else {
            self.move_to(line.wrapping_add(1), PAST_LAST_COLUMN + 1);
        }
    }

    /// Prints a space OVER the cell. The Spectrum then forgets to keep the new position.
    fn move_right(&mut self) -> Result<()> {
        let switches = std::mem::replace(&mut self.board.memory[P_FLAG], 1);
        self.board.memory.set_flag(flags::AFTER_SPACE, true);
        let after = self.draw_glyph(self.glyph_at(self.board.memory.word(CHARS), b' '))?;
        if !self.board.model.spec().accidents.has_faulty_cursor {
            self.store_position(after);
        }
        self.board.memory[P_FLAG] = switches;
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        if self.board.memory.flag(flags::TO_PRINTER) {
            self.flush_printer();
            return Ok(());
        }
        self.reach_line(self.position().line, FIRST_COLUMN)?;
        self.move_to(self.position().line.wrapping_sub(1), FIRST_COLUMN);
        Ok(())
    }

    pub(super) fn print_keyword(&mut self, keyword: Keyword, code: u8) -> Result<()> {
        // The own keywords of the TS2068 and of the 128K come last in their tables.
        let passed = code.checked_sub(FIRST_KEYWORD).unwrap_or(94);
        self.board.charge_times(Job::PassKeyword, u32::from(passed));
        if keyword.has_space_before() && !self.board.memory.flag(flags::AFTER_SPACE) {
            self.print_character(b' ')?;
        }
        self.print_codes(keyword.spelling(self.board.model).as_bytes())?;
        if keyword.has_space_after() {
            self.print_character(b' ')?;
        }
        Ok(())
    }

    fn print_character(&mut self, code: u8) -> Result<()> {
        if self.is_on_serial_port() {
            self.send_character(code);
            return Ok(());
        }
        let glyph = if (FIRST_BLOCK..FIRST_GRAPHIC).contains(&code) {
            self.charge(Job::BlockGraphic);
            font::block(code)
        } else {
            self.board.memory.set_flag(flags::AFTER_SPACE, code == b' ');
            match code.checked_sub(FIRST_GRAPHIC) {
                Some(graphic) => self.glyph_at(self.board.memory.word(UDG), graphic),
                None => self.glyph_at(self.board.memory.word(CHARS), code),
            }
        };
        let after = self.draw_glyph(glyph)?;
        self.store_position(after);
        Ok(())
    }

    #[inline]
    pub(super) fn glyph_at(&self, table: u16, index: u8) -> Glyph {
        let address = self.board.decoded(table.wrapping_add(u16::from(index) * 8));
        match self.board.memory.bytes()[address.into()..].first_chunk() {
            Some(&glyph) => glyph,
            None => std::array::from_fn(|row| self.board.memory[address.wrapping_add(row as u16)]),
        }
    }

    /// PR-ALL: draws at the print position, first wrapping and scrolling if need be, and gives the
    /// position after it.
    #[inline]
    pub(super) fn draw_glyph(&mut self, glyph: Glyph) -> Result<Position> {
        let to_printer = self.board.memory.flag(flags::TO_PRINTER);
        let mut position = self.position();
        if matches!(position.column, PAST_LAST_COLUMN | FIRST_COLUMN) {
            let wraps = position.column == PAST_LAST_COLUMN;
            if !to_printer {
                self.reach_line(position.line.wrapping_sub(wraps.into()), FIRST_COLUMN)?;
            } else if wraps {
                self.flush_printer();
            }
            position = self.position();
        }
        self.charge(Job::Character);
        let (kept, flipped) = Brush::of(&self.board.memory).over_and_inverse();
        let stride = if to_printer { 32 } else { 256 };
        let mut address = position.address;
        for (row, pixels) in (0..).zip(glyph) {
            address = position.address.wrapping_add(row * stride);
            // A POKEd position may be in the ROM.
            if address >= DISPLAY {
                self.board.memory[address] = self.board.memory[address] & kept ^ pixels ^ flipped;
            }
        }
        if to_printer {
            self.board.memory.set_flag(flags::PRINTER_BUFFER_USED, true);
        } else {
            Brush::of(&self.board.memory).colour(&mut self.board.memory, address);
        }
        Ok(position.advanced(1))
    }
}
