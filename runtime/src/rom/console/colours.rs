//! Temporary and permanent colours, and how they reach the attribute file.

use super::Console;
use super::flags::{self, Flag};
use super::items::Item;
use crate::data::{Number, rarely};
use crate::hardware::screen::font::Glyph;
use crate::hardware::{Memory, screen::ATTRIBUTES};
use crate::spec::codes::{BRIGHT, FLASH, INK, INVERSE, OVER, PAPER};
use crate::spec::sysvars::{ATTR_P, ATTR_T, BORDCR, MASK_T, P_FLAG};
use crate::spec::{Report, Result};

pub(super) const INK_BITS: u8 = 0x07;
const PAPER_BITS: u8 = 0x38;
const BRIGHT_BIT: u8 = 0x40;
pub(super) const FLASH_BIT: u8 = 0x80;
/// The bit of a colour that makes it count as light.
const GREEN: u8 = 4;
const TEMPORARY_FLAGS: u8 = 0x55;

const TRANSPARENT: u8 = 8;
const CONTRAST: u8 = 9;

/// ATTR_T with MASK_T, and P_FLAG.
#[derive(Clone, Copy)]
pub(super) struct SavedColours(u16, u8);

/// The temporary colours.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    attribute: u8,
    transparent: u8,
    switches: u8,
}

impl Brush {
    #[inline]
    pub fn of(memory: &Memory) -> Brush {
        Brush { attribute: memory[ATTR_T], transparent: memory[MASK_T], switches: memory[P_FLAG] }
    }

    #[inline]
    fn has(self, flag: Flag) -> bool {
        self.switches & flag.mask != 0
    }

    /// Each is all ones if it is on.
    #[inline]
    pub fn over_and_inverse(self) -> (u8, u8) {
        let ones_if = |flag| if self.has(flag) { 0xFF } else { 0 };
        (ones_if(flags::OVER), ones_if(flags::INVERSE))
    }

    /// PO-ATTR: colours the cell that holds a byte of pixels.
    #[inline(always)]
    pub fn colour(self, memory: &mut Memory, pixels: u16) {
        let cell = &mut memory[ATTRIBUTES | pixels >> 3 & 0x300 | pixels & 0xFF];
        *cell = *cell & self.transparent | self.attribute & !self.transparent;
        if self.has(flags::CONTRASTING_PAPER) | self.has(flags::CONTRASTING_INK) {
            rarely();
            if self.has(flags::CONTRASTING_PAPER) {
                *cell = *cell & !PAPER_BITS | if *cell & GREEN == 0 { PAPER_BITS } else { 0 };
            }
            if self.has(flags::CONTRASTING_INK) {
                *cell = *cell & !INK_BITS | if *cell & GREEN << 3 == 0 { INK_BITS } else { 0 };
            }
        }
    }

    /// Whether it replaces all that a cell held, whatever that was.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.transparent == 0 && !self.has_switches()
    }

    /// Whether it has OVER, INVERSE or a contrasting colour.
    #[inline]
    pub fn has_switches(self) -> bool {
        self.switches & TEMPORARY_FLAGS != 0
    }

    /// Tells the optimiser that it has none.
    #[inline]
    pub fn without_switches(self) -> Brush {
        Brush { switches: 0, ..self }
    }

    /// `stamp`, for a brush that `is_plain`.
    #[inline(always)]
    pub fn stamp_plainly(self, memory: &mut Memory, address: u16, glyph: Glyph) {
        Brush { transparent: 0, switches: 0, ..self }.stamp(memory, address, glyph);
    }

    /// Draws a glyph in the cell of the screen whose top row is at `address`.
    #[inline(always)]
    pub fn stamp(self, memory: &mut Memory, address: u16, glyph: Glyph) {
        let rows = (0..8).map(|row| address + 256 * row).zip(glyph);
        if self.has(flags::OVER) | self.has(flags::INVERSE) {
            let (kept, flipped) = self.over_and_inverse();
            rows.for_each(|(row, pixels)| memory[row] = memory[row] & kept ^ pixels ^ flipped);
        } else {
            rows.for_each(|(row, pixels)| memory[row] = pixels);
        }
        self.colour(memory, address);
    }
}

impl Console<'_> {
    /// TEMPS: the lower screen has the border's colours, and all else the permanent ones.
    #[inline]
    pub(super) fn reset_temporary_colours(&mut self) {
        let memory = &mut self.board.memory;
        let (colours, switches) = if memory.flag(flags::TO_LOWER_SCREEN) {
            (u16::from(memory[BORDCR]), 0)
        } else {
            (memory.word(ATTR_P), memory[P_FLAG] >> 1)
        };
        [memory[ATTR_T], memory[MASK_T]] = colours.to_le_bytes();
        memory.set_bits(P_FLAG, TEMPORARY_FLAGS, switches);
        self.board.pen_is_ready = false;
    }

    /// Acts on a control code from INK to OVER.
    pub(super) fn set_temporary_colour(&mut self, code: u8, value: u8) -> Result<()> {
        match (code, value) {
            (INK, ..=CONTRAST) => self.set_hue(INK_BITS, flags::CONTRASTING_INK, value),
            (PAPER, ..=CONTRAST) => self.set_hue(PAPER_BITS, flags::CONTRASTING_PAPER, value),
            (FLASH | BRIGHT, 0 | 1 | TRANSPARENT) => {
                let bit = if code == FLASH { FLASH_BIT } else { BRIGHT_BIT };
                self.board.memory.set_bits(ATTR_T, bit, if value == 1 { bit } else { 0 });
                self.board.memory.set_bits(MASK_T, bit, if value == TRANSPARENT { bit } else { 0 });
            }
            (INVERSE, 0 | 1) => self.board.memory.set_flag(flags::INVERSE, value == 1),
            (OVER, 0 | 1) => self.board.memory.set_flag(flags::OVER, value == 1),
            _ => return Err(Report::InvalidColour.into()),
        }
        Ok(())
    }

    fn set_hue(&mut self, bits: u8, contrasting: Flag, value: u8) {
        let attribute = self.board.memory[ATTR_T];
        let other_is_light = attribute & !bits & (GREEN << 3 | GREEN) != 0;
        let colour = match value {
            TRANSPARENT => attribute,
            CONTRAST if other_is_light => 0,
            CONTRAST => bits,
            _ => value << 3 | value,
        };
        self.board.memory.set_bits(ATTR_T, bits, colour);
        self.board.memory.set_bits(MASK_T, bits, if value >= TRANSPARENT { bits } else { 0 });
        self.board.memory.set_flag(contrasting, value == CONTRAST);
    }

    /// A colour item as a statement by itself.
    pub(crate) fn set_permanent_colour(&mut self, item: Item) -> Result<()> {
        let Item::Colour(code, value) = item else { return Err(Report::Nonsense.into()) };
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.reset_temporary_colours();
        self.set_temporary_colour(code, value.to_byte()?)?;
        let SavedColours(colours, switches) = self.save_colours();
        self.board.memory.set_word(ATTR_P, colours);
        self.board.memory.set_bits(P_FLAG, !TEMPORARY_FLAGS, switches << 1);
        Ok(())
    }

    pub(super) fn save_colours(&self) -> SavedColours {
        SavedColours(self.board.memory.word(ATTR_T), self.board.memory[P_FLAG])
    }

    pub(super) fn restore_colours(&mut self, SavedColours(colours, switches): SavedColours) {
        self.board.memory.set_word(ATTR_T, colours);
        self.board.memory[P_FLAG] = switches;
    }

    pub(crate) fn border(&mut self, colour: Number) -> Result<()> {
        self.board.poll()?;
        let colour = colour.to_byte()?;
        if colour > 7 {
            return Err(Report::InvalidColour.into());
        }
        self.board.ports.border = colour;
        self.board.memory[BORDCR] = colour << 3 | if colour & GREEN == 0 { INK_BITS } else { 0 };
        Ok(())
    }
}
