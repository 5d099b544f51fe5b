//! The print positions of the upper screen, the lower screen and the printer.

use super::Console;
use super::flags;
use crate::hardware::screen::pixel_address;
use crate::spec::sysvars::{DF_CC, DF_CCL, DF_SZ, ECHO_E, P_POSN, PR_CC, PRBUFF, S_POSN, S_POSNL};

// All three ROMs count lines and columns downwards.
pub(super) const TOP_LINE: u8 = 24;
pub(super) const FIRST_COLUMN: u8 = 33;
pub(super) const PAST_LAST_COLUMN: u8 = 1;

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The lower screen numbers its lines from its own top.
    pub line: u8,
    pub column: u8,
    /// Where the next glyph's top row goes.
    pub address: u16,
}

/// The address of the first byte of pixels of a line of the whole screen.
pub(super) fn line_address(line: u8) -> u16 {
    pixel_address(TOP_LINE.wrapping_sub(line) << 3, 0)
}

impl Position {
    /// The first cell of a line of the whole screen.
    #[inline]
    pub fn start_of(line: u8) -> Position {
        Position { line, column: FIRST_COLUMN, address: line_address(line) }
    }

    #[inline]
    pub fn advanced(self, cells: u8) -> Position {
        let address = self.address.wrapping_add(cells.into());
        Position { column: self.column.wrapping_sub(cells), address, ..self }
    }
}

impl Console<'_> {
    /// PO-FETCH: the position of the current channel.
    #[inline]
    pub(super) fn position(&self) -> Position {
        let (place, address) = if self.board.memory.flag(flags::TO_PRINTER) {
            (P_POSN, PR_CC)
        } else if self.board.memory.flag(flags::TO_LOWER_SCREEN) {
            (S_POSNL, DF_CCL)
        } else {
            (S_POSN, DF_CC)
        };
        let [column, line] = self.board.memory.word(place).to_le_bytes();
        Position { line, column, address: self.board.memory.word(address) }
    }

    /// PO-STORE.
    #[inline]
    pub(super) fn store_position(&mut self, Position { line, column, address }: Position) {
        let place = u16::from_le_bytes([column, line]);
        if self.board.memory.flag(flags::TO_PRINTER) {
            self.board.memory[P_POSN] = column;
            self.board.memory.set_word(PR_CC, address);
        } else if self.board.memory.flag(flags::TO_LOWER_SCREEN) {
            self.board.memory.set_word(S_POSNL, place);
            self.board.memory.set_word(ECHO_E, place);
            self.board.memory.set_word(DF_CCL, address);
        } else {
            self.store_upper_position(Position { line, column, address });
        }
    }

    #[inline]
    pub(super) fn store_upper_position(&mut self, Position { line, column, address }: Position) {
        self.board.memory.set_word(S_POSN, u16::from_le_bytes([column, line]));
        self.board.memory.set_word(DF_CC, address);
    }

    /// CL-SET.
    #[inline]
    pub(super) fn move_to(&mut self, line: u8, column: u8) {
        let start = if self.board.memory.flag(flags::TO_PRINTER) {
            PRBUFF
        } else if self.board.memory.flag(flags::TO_LOWER_SCREEN) {
            line_address(line.wrapping_add(self.board.memory[DF_SZ]).wrapping_sub(TOP_LINE))
        } else {
            line_address(line)
        };
        let address = start + u16::from(FIRST_COLUMN.wrapping_sub(column));
        self.store_position(Position { line, column, address });
    }

    /// Moves to a position as S_POSN or ECHO_E holds it.
    pub(super) fn move_to_stored(&mut self, stored: u16) {
        let [column, line] = stored.to_le_bytes();
        self.move_to(line, column);
    }
}
