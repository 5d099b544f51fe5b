//! The display file: a NEWLINE, and then 24 rows that each end with one.
//!
//! A row holds only as many codes as have been printed on it since it was made, so the file grows
//! and shrinks, and all that is above it moves.

use crate::data::rarely;
use crate::hardware::screen::ZX81_NEWLINE as NEWLINE;
use crate::rom::console::Console;
use crate::rom::console::flags;
use crate::rom::console::position::{FIRST_COLUMN, PAST_LAST_COLUMN};
use crate::spec::sysvars::zx81::{D_FILE, DF_CC, DF_SZ, RAMTOP, S_POSN, VARS};
use crate::spec::{Halt, Job, Result};

/// With RAMTOP below this, CLS leaves the rows empty to save memory.
const ROOMY_RAMTOP: u16 = 0x4D00;
/// With its NEWLINE.
const FULL_ROW: usize = 33;

/// A bit for each NEWLINE among up to 64 codes, which come in sixteens.
#[inline(always)]
fn newlines(codes: &[u8]) -> u64 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and any 16 bytes are a vector.
    let bits = |block: &[u8; 16]| unsafe {
        use std::arch::x86_64::*;
        let block = _mm_loadu_si128(block.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(NEWLINE as i8))) as u64
    };
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    let bits = |block: &[u8; 16]| {
        block.iter().rfold(0, |bits, &code| bits << 1 | u64::from(code == NEWLINE))
    };
    codes.as_chunks().0.iter().rfold(0, |later, block| later << 16 | bits(block))
}

#[inline(always)]
fn count_newlines(codes: &[u8]) -> u8 {
    codes.iter().map(|&code| u8::from(code == NEWLINE)).sum()
}

/// `newline_from_end`, if the later rows are all full. The processor can go on with that guess while
/// it counts them.
#[inline(always)]
fn newline_before_full_rows(codes: &[u8], later: u8) -> Option<usize> {
    let guess = codes.len().checked_sub(1 + FULL_ROW * usize::from(later))?;
    // There is a block for each row. What they leave over must hold only the last NEWLINE.
    if later > 30 || newlines(codes.last_chunk::<32>()?) != 1 << 31 {
        return None;
    }
    // A part is too short for its count to overflow.
    let parts = codes[guess..].as_chunks::<32>().0.chunks(7).map(<[_]>::as_flattened);
    let count: u32 = parts.map(|part| u32::from(count_newlines(part))).sum();
    (codes[guess] == NEWLINE && count == later.into()).then_some(guess)
}

/// The offset of the NEWLINE that has `later` more after it, unless it is within 64 bytes of the start.
/// Rows can be very short, so counting them a block at a time is several times quicker than finding each.
#[inline(always)]
fn newline_from_end(mut codes: &[u8], later: u8) -> Option<usize> {
    let mut later = u32::from(later);
    // No more than this many rows of the usual width fit in a block.
    while later >= 4
        && let Some((rest, block)) = codes.split_last_chunk::<128>()
        && let Some(left) = later.checked_sub(count_newlines(block).into())
    {
        (codes, later) = (rest, left);
    }
    loop {
        let (rest, block) = codes.split_last_chunk::<64>()?;
        let found = newlines(block);
        if let Some(earlier) = found.count_ones().checked_sub(later + 1) {
            let found = (0..earlier).fold(found, |found, _| found & (found - 1));
            return Some(rest.len() + found.trailing_zeros() as usize);
        }
        (codes, later) = (rest, later - found.count_ones());
    }
}

impl Console<'_> {
    /// LOC-ADDR: moves the print position, and pads its row with spaces as far as that.
    pub(super) fn zx81_move_to(&mut self, line: u8, column: u8) -> Result<()> {
        [self.board.memory[S_POSN], self.board.memory[S_POSN + 1]] = [column, line];
        let start = self.zx81_row_start(line)?;
        let wanted = u16::from(FIRST_COLUMN.wrapping_sub(column));
        let mut length = if wanted == 0 { 0 } else { self.zx81_row_length(start, wanted) };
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
        let codes = &self.board.memory.bytes()[..end.into()];
        let found = newline_before_full_rows(codes, line).or_else(|| newline_from_end(codes, line));
        let Some(address) = found.map(|found| found as u16).filter(|&found| found >= start) else {
            return Err(self.zx81_crash());
        };
        self.charge(Job::FindRow).board.charge_times(Job::PassCell, (end - address).into());
        Ok(address + 1)
    }

    /// How many codes, up to `most`, come before the next NEWLINE.
    #[inline(always)]
    fn zx81_row_length(&self, start: u16, most: u16) -> u16 {
        let rest = &self.board.memory.bytes()[start.into()..];
        match rest.first_chunk::<48>().map(|row| newlines(row).trailing_zeros() as u16) {
            Some(length) if most <= length.min(48) => most,
            Some(length @ ..48) => {
                rarely();
                length
            }
            _ => {
                let length = rest.iter().take(most.into()).position(|&code| code == NEWLINE);
                length.map_or(most, |length| length as u16)
            }
        }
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
        match &mut self.board.memory.bytes_mut()[gap] {
            [] => {}
            [space] => *space = 0,
            spaces => spaces.fill(0),
        }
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

#[test]
fn a_row_is_found_where_counting_finds_it() {
    crate::data::number::tests::samples::for_each_machine(500, |samples| {
        let mut codes = vec![0; 64];
        for _ in 0..25 {
            let width = if samples.below(16) == 0 { samples.below(40) } else { 32 };
            codes.extend((0..width).map(|_| 0).chain([NEWLINE]));
        }
        let poked = 64 + samples.below(codes.len() as u64 - 64) as usize;
        codes[poked] = samples.one_of(&[0, 0, NEWLINE]);
        for later in 0..27 {
            let counted =
                (0..codes.len()).rev().filter(|&at| codes[at] == NEWLINE).nth(later.into());
            assert_eq!(newline_from_end(&codes, later), counted);
            assert!(newline_before_full_rows(&codes, later).is_none_or(|it| Some(it) == counted));
        }
    });
}
