//! Scrolling and clearing on the TS2068 and the Spectrum, and the border between the upper screen
//! and the lower.

use std::ops::Range;

use super::Console;
use super::flags;
use super::position::{FIRST_COLUMN, TOP_LINE, line_address};
use super::streams::{KEYBOARD_STREAM, SCREEN_STREAM};
use crate::hardware::screen::{ATTRIBUTES, DISPLAY};
use crate::spec::sysvars::{ATTR_P, BORDCR, COORDS, DF_SZ, S_POSN, SCR_CT};
use crate::spec::{Family, Job, Keyword, Report, Result};

/// The usual number of rows in the lower screen.
pub(super) const LOWER_ROWS: u8 = 2;

/// Where the 32 attributes of a line from 1 to 24 are.
fn attributes(line: u8) -> Range<usize> {
    let start = usize::from(ATTRIBUTES) + usize::from(TOP_LINE - line) * 32;
    start..start + 32
}

/// Where each of the eight rows of pixels of a line from 1 to 24 starts.
fn pixel_rows(line: u8) -> [usize; 8] {
    std::array::from_fn(|row| usize::from(line_address(line)) + row * 256)
}

impl Console<'_> {
    /// PO-SCR: moves to a line of the current screen, making room for it if need be.
    pub(super) fn reach_line(&mut self, mut line: u8, mut column: u8) -> Result<()> {
        let lower_rows = self.board.memory[DF_SZ];
        if self.board.memory.flag(flags::TO_LOWER_SCREEN) {
            self.grow_lower_screen(line)?;
        } else if line < lower_rows {
            return Err(Report::OutOfScreen.into());
        } else if line == lower_rows {
            self.count_scroll(line)?;
            (line, column) = (self.scroll_upper_screen(), FIRST_COLUMN);
        }
        self.move_to(line, column);
        Ok(())
    }

    /// Asks `scroll?` once for each screenful.
    fn count_scroll(&mut self, line: u8) -> Result<()> {
        self.board.memory[SCR_CT] = self.board.memory[SCR_CT].wrapping_sub(1);
        if self.board.memory[SCR_CT] != 0 {
            return self.board.poll();
        }
        self.board.memory[SCR_CT] = TOP_LINE.wrapping_sub(line);
        let colours = self.save_colours();
        self.select_stream(KEYBOARD_STREAM)?;
        self.print_codes(b"scroll?")?;
        let key = self.board.scroll_key()?;
        self.clear_lower_screen()?;
        if matches!(key, b' ' | b'n' | b'N') || Some(key) == Keyword::Stop.code(self.board.model) {
            self.break_in(Report::BreakContRepeats)?;
        }
        self.select_stream(SCREEN_STREAM)?;
        self.restore_colours(colours);
        Ok(())
    }

    /// Scrolls the whole screen, and gives the line that it frees.
    pub(super) fn scroll_upper_screen(&mut self) -> u8 {
        self.scroll_lines(TOP_LINE - 1);
        // That line came from the lower screen, so it trades colours with the new bottom one.
        let freed = self.board.memory[DF_SZ].wrapping_add(1);
        if (1..=TOP_LINE).contains(&freed) {
            let bytes = self.board.memory.bytes_mut();
            let bottom: [u8; 32] = std::array::from_fn(|cell| bytes[attributes(1).start + cell]);
            bytes.copy_within(attributes(freed), attributes(1).start);
            bytes[attributes(freed)].copy_from_slice(&bottom);
        }
        freed
    }

    /// Adds rows to the lower screen until it has `line`, pushing the upper one up if they meet.
    fn grow_lower_screen(&mut self, line: u8) -> Result<()> {
        if line < 2 {
            return Err(Report::OutOfScreen.into());
        }
        let missing = (TOP_LINE + 1).saturating_sub(line.wrapping_add(self.board.memory[DF_SZ]));
        if missing == 0 {
            return Ok(());
        }
        for _ in 0..missing {
            let mut lines = self.board.memory[DF_SZ];
            self.board.memory[DF_SZ] = lines.wrapping_add(1);
            if self.board.memory[DF_SZ] >= self.board.memory[S_POSN + 1] {
                self.board.memory[S_POSN + 1] = self.board.memory[S_POSN + 1].wrapping_add(1);
                lines = TOP_LINE;
            }
            self.scroll_lines(lines);
        }
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.move_to_stored(self.board.memory.word(S_POSN));
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, true);
        Ok(())
    }

    /// CL-SCROLL: moves the bottom `lines` up by one.
    pub(super) fn scroll_lines(&mut self, lines: u8) {
        for line in (1..=lines.min(TOP_LINE - 1)).rev() {
            let bytes = self.board.memory.bytes_mut();
            for (from, to) in pixel_rows(line).into_iter().zip(pixel_rows(line + 1)) {
                bytes.copy_within(from..from + 32, to);
            }
            bytes.copy_within(attributes(line), attributes(line + 1).start);
            self.charge(Job::ScrollRow);
        }
        self.clear_lines(1);
    }

    /// CL-LINE: clears the bottom `lines`.
    pub(super) fn clear_lines(&mut self, lines: u8) {
        let is_lower = self.board.memory.flag(flags::TO_LOWER_SCREEN);
        let attribute = self.board.memory[if is_lower { BORDCR } else { ATTR_P }];
        for line in 1..=lines.min(TOP_LINE) {
            for row in pixel_rows(line) {
                self.board.memory.bytes_mut()[row..row + 32].fill(0);
            }
            self.board.memory.bytes_mut()[attributes(line)].fill(attribute);
            self.charge(Job::ClearRow);
        }
    }

    pub(crate) fn cls(&mut self) -> Result<()> {
        self.board.poll()?;
        self.clear_screen()
    }

    pub(crate) fn clear_screen(&mut self) -> Result<()> {
        match self.board.model.family() {
            Family::Colour => self.clear_both_screens(),
            Family::Zx81 => self.zx81_clear_lines(TOP_LINE),
        }
    }

    fn clear_both_screens(&mut self) -> Result<()> {
        self.board.memory.set_word(COORDS, 0);
        self.restart_channel(SCREEN_STREAM, TOP_LINE)?;
        self.clear_lines(TOP_LINE);
        self.board.memory[SCR_CT] = 1;
        self.clear_lower_screen()
    }

    /// CLS-LOWER: empties the lower screen, shrinks it to two rows and selects it.
    pub(crate) fn clear_lower_screen(&mut self) -> Result<()> {
        let rows = std::mem::replace(&mut self.board.memory[DF_SZ], LOWER_ROWS);
        if rows == 0 {
            return Err(self.board.unsupported(format!(
                "the lower screen is cleared with 0 in DF_SZ ({DF_SZ}), which crashes the ROM"
            )));
        }
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, true);
        self.clear_lines(rows);
        // With only one row the ROM's count wraps round, and it paints over the pixels too.
        let given_back = usize::from(rows.wrapping_sub(LOWER_ROWS));
        let end = attributes(LOWER_ROWS).start;
        let attribute = self.board.memory[ATTR_P];
        self.board.memory.bytes_mut()[(end - given_back * 32).max(DISPLAY.into())..end]
            .fill(attribute);
        self.restart_channel(KEYBOARD_STREAM, TOP_LINE - 1)?;
        self.restore_keyboard_routine();
        Ok(())
    }

    /// The run is over, so its last screen is shown even where DF_SZ would crash the ROM.
    pub(crate) fn mend_lower_screen(&mut self) {
        if self.board.model.family() == Family::Colour && self.board.memory[DF_SZ] == 0 {
            self.board.memory[DF_SZ] = LOWER_ROWS;
        }
    }

    /// Selects a stream at the start of a line, dropping any unfinished control sequence.
    fn restart_channel(&mut self, stream: i8, line: u8) -> Result<()> {
        self.charge(Job::Clearing).select_stream(stream)?;
        self.set_output_routine(self.board.model.spec().rom.channels.print);
        self.move_to(line, FIRST_COLUMN);
        Ok(())
    }
}
