//! The display file: a NEWLINE, and then 24 rows that each end with one.
//!
//! A row holds only as many codes as have been printed on it since it was made, so the file grows
//! and shrinks, and all that is above it moves.

use crate::hardware::screen::ZX81_NEWLINE as NEWLINE;
use crate::rom::console::Console;
use crate::rom::console::flags;
use crate::rom::console::position::{FIRST_COLUMN, PAST_LAST_COLUMN};
use crate::spec::sysvars::zx81::{D_FILE, DF_CC, DF_SZ, RAMTOP, S_POSN, VARS};
use crate::spec::{Halt, Job, Result};

/// With RAMTOP below this, CLS leaves the rows empty to save memory.
const ROOMY_RAMTOP: u16 = 0x4D00;

/// The offset of the NEWLINE that has `later` more after it. Rows can be very short, so counting them a
/// block at a time is several times quicker than finding each.
fn newline_from_end(file: &[u8], mut later: u8) -> Option<usize> {
    let rest = skip_blocks::<16>(skip_blocks::<128>(file, &mut later), &mut later);
    (0..rest.len()).rev().filter(|&offset| rest[offset] == NEWLINE).nth(later.into())
}

/// Takes blocks off the end while they have no more than `later` NEWLINEs, and counts those off.
#[inline]
fn skip_blocks<'a, const SIZE: usize>(mut file: &'a [u8], later: &mut u8) -> &'a [u8] {
    while let Some((rest, block)) = file.split_last_chunk::<SIZE>()
        && let Some(left) =
            later.checked_sub(block.iter().map(|&code| u8::from(code == NEWLINE)).sum())
    {
        (file, *later) = (rest, left);
    }
    file
}

impl Console<'_> {
    /// LOC-ADDR: moves the print position, and pads its row with spaces as far as that.
    pub(super) fn zx81_move_to(&mut self, line: u8, column: u8) -> Result<()> {
        [self.board.memory[S_POSN], self.board.memory[S_POSN + 1]] = [column, line];
        let start = self.zx81_row_start(line)?;
        let wanted = u16::from(FIRST_COLUMN.wrapping_sub(column));
        let mut length = self.zx81_row_length(start, wanted);
        if length < wanted && column != PAST_LAST_COLUMN {
            self.zx81_resize(start.wrapping_add(length), 0, wanted - length)?;
            length = wanted;
        }
        self.board.memory.set_word(DF_CC, start.wrapping_add(length));
        Ok(())
    }

    /// Counts NEWLINEs back from the end of the file, as the ROM does. A program may POKE one
    /// anywhere, so no table of rows could be trusted.
    fn zx81_row_start(&mut self, line: u8) -> Result<u16> {
        let (start, end) = (self.board.memory.word(D_FILE), self.board.memory.word(VARS));
        let file = self.board.memory.bytes().get(start.into()..end.into()).unwrap_or_default();
        let Some(offset) = newline_from_end(file, line) else {
            return Err(self.zx81_crash());
        };
        let passed = (file.len() - offset) as u32;
        self.charge(Job::FindRow).board.charge_times(Job::PassCell, passed);
        Ok(start + offset as u16 + 1)
    }

    /// How many codes, up to `most`, come before the next NEWLINE.
    fn zx81_row_length(&self, start: u16, most: u16) -> u16 {
        let rest = &self.board.memory.bytes()[start.into()..];
        memchr::memchr(NEWLINE, &rest[..rest.len().min(most.into())])
            .map_or(most, |length| length as u16)
    }

    #[cold]
    fn zx81_crash(&mut self) -> Halt {
        self.board
            .unsupported("a POKE has damaged the display file, which crashes a real ZX81".into())
    }

    /// Replaces `old` bytes at `address` with `new` spaces. The variables are written out only
    /// when a program looks at them, so moving them is a matter of moving VARS.
    pub(super) fn zx81_resize(&mut self, address: u16, old: u16, new: u16) -> Result<()> {
        let (above, end) = (usize::from(address) + usize::from(old), self.board.memory.word(VARS));
        if above > end.into() || address < self.board.memory.word(D_FILE) {
            return Err(self.zx81_crash());
        }
        if new > old {
            self.board.memory.room_for_display(usize::from(new - old))?;
        }
        let moved = self.board.memory.zx81_bytes_from(above);
        self.charge(Job::Resize).board.charge_times(Job::ShiftByte, moved);
        let gap = usize::from(address)..usize::from(address) + usize::from(new);
        self.board.memory.bytes_mut().copy_within(above..=end.into(), gap.end);
        self.board.memory.bytes_mut()[gap].fill(0);
        self.board.memory.set_word(VARS, end - old + new);
        let cursor = self.board.memory.word(DF_CC);
        if cursor > address {
            self.board.memory.set_word(DF_CC, cursor.wrapping_add(new).wrapping_sub(old));
        }
        Ok(())
    }

    /// B-LINES: clears the bottom `lines`, and moves to the first of them.
    pub(crate) fn zx81_clear_lines(&mut self, lines: u8) -> Result<()> {
        self.board.memory.set_flag(flags::ZX81_TO_PRINTER, false);
        self.zx81_move_to(lines, FIRST_COLUMN)?;
        let start = self.board.memory.word(DF_CC);
        let width = if self.board.memory.word(RAMTOP) < ROOMY_RAMTOP { 0 } else { 32 };
        let (old, new) = (self.board.memory.word(VARS) - start, u16::from(lines) * (width + 1));
        if old != new {
            self.zx81_resize(start, old, new)?;
        }
        let rows = &mut self.board.memory.bytes_mut()[start.into()..][..new.into()];
        for row in rows.chunks_mut(usize::from(width) + 1) {
            row.fill(0);
            row[usize::from(width)] = NEWLINE;
        }
        // The ROM prints each space, and moves the variables again for each one that is new.
        let above = self.board.memory.zx81_bytes_from((start + new).into());
        let (added, moved) = (u32::from(new.saturating_sub(old)), above + u32::from(old) / 2);
        self.board.charge_times(Job::ClearCell, u32::from(u16::from(lines) * width));
        self.board.charge_times(Job::Resize, added).charge_times(Job::ShiftByte, added * moved);
        self.zx81_move_to(lines, FIRST_COLUMN)
    }

    /// SCROLL: drops the top row, and adds an empty one above the lower screen.
    pub(crate) fn scroll(&mut self) -> Result<()> {
        self.board.poll()?;
        let lower_rows = self.board.memory[DF_SZ];
        self.zx81_move_to(lower_rows, FIRST_COLUMN)?;
        let added = self.board.memory.word(DF_CC);
        self.zx81_resize(added, 0, 1)?;
        self.board.memory[added] = NEWLINE;
        self.board.memory[S_POSN + 1] = lower_rows.wrapping_add(1);
        let top = self.board.memory.word(D_FILE).wrapping_add(1);
        let length = added.checked_sub(top).map_or(0, |most| self.zx81_row_length(top, most) + 1);
        self.zx81_resize(top, length, 0)
    }

    pub(crate) fn fast(&mut self) -> Result<()> {
        self.zx81_set_speed(false)
    }

    pub(crate) fn slow(&mut self) -> Result<()> {
        self.zx81_set_speed(true)
    }

    fn zx81_set_speed(&mut self, slow: bool) -> Result<()> {
        self.board.poll()?;
        self.board.memory.set_flag(flags::ZX81_SLOW_WANTED, slow);
        self.board.memory.set_flag(flags::ZX81_SLOW, slow);
        self.board.set_fast_mode(!slow);
        Ok(())
    }
}
