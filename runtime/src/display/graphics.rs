//! PLOT and straight lines, and the functions that read the screen back.

use super::Display;
use super::colours::INK_BITS;
use super::flags;
use super::items::{Item, coordinates, offsets};
use crate::model::Family;
use crate::model::sysvars::{CHARS, COORDS, MASK_T};
use crate::number::Number;
use crate::pace::Job;
use crate::report::{Report, Result};
use crate::screen::{ATTRIBUTES, pixel_address};
use crate::text::Temp;

const TOP_Y: u8 = 175;

/// The address and the bit of a pixel.
#[inline]
fn pixel(x: u8, y: u8) -> Result<(u16, u8)> {
    let from_top = TOP_Y.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
    Ok((pixel_address(from_top, x / 8), 0x80 >> (x % 8)))
}

impl Display<'_> {
    /// Sets the temporary colours of the next PLOT, DRAW or CIRCLE.
    pub(crate) fn pen(&mut self, colours: &[Item]) -> Result<()> {
        self.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.reset_temporary_colours();
        // Drawing leaves all but the ink of a cell alone, unless an item says otherwise.
        self.memory[MASK_T] |= !INK_BITS;
        self.memory.set_flag(flags::CONTRASTING_PAPER, false);
        self.print_more(colours)?;
        self.pen_is_ready = true;
        Ok(())
    }

    /// Does one drawing statement in the colours of [`Self::pen`].
    pub(super) fn with_pen(&mut self, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if !self.pen_is_ready {
            self.pen(&[])?;
        }
        let drawn = self.poll().and_then(|()| draw(self));
        self.reset_temporary_colours();
        drawn
    }

    pub(crate) fn plot(&mut self, x: Number, y: Number) -> Result<()> {
        match self.model.family() {
            Family::Colour => self.with_pen(|zx| zx.plot_at(x, y)),
            Family::Zx81 => self.zx81_plot(x, y, true),
        }
    }

    pub(super) fn plot_at(&mut self, x: Number, y: Number) -> Result<()> {
        let (x, y) = coordinates(x, y)?;
        self.plot_pixel(x, y)
    }

    /// PLOT-SUB.
    #[inline]
    pub(crate) fn plot_pixel(&mut self, x: u8, y: u8) -> Result<()> {
        [self.memory[COORDS], self.memory[COORDS + 1]] = [x, y];
        let (address, bit) = pixel(x, y)?;
        if !self.memory.flag(flags::OVER) {
            self.memory[address] &= !bit;
        }
        if !self.memory.flag(flags::INVERSE) {
            self.memory[address] ^= bit;
        }
        self.charge(Job::Pixel).colour_cell(address);
        Ok(())
    }

    pub(crate) fn draw(&mut self, x: Number, y: Number) -> Result<()> {
        self.with_pen(|zx| zx.draw_line(x, y))
    }

    /// DRAW-LINE: Bresenham's line from COORDS, drawn as far as the edge if it leaves the screen.
    pub(super) fn draw_line(&mut self, x: Number, y: Number) -> Result<()> {
        let (x, y) = offsets(x, y)?;
        let (long, short) = (u16::from(x.size.max(y.size)), u16::from(x.size.min(y.size)));
        let straight = if x.size >= y.size { (x.sign, 0) } else { (0, y.sign) };
        let mut error = long / 2;
        for _ in 0..long {
            error += short;
            let (right, up) = if error >= long { (x.sign, y.sign) } else { straight };
            if error >= long {
                error -= long;
            }
            let across = self.memory[COORDS].checked_add_signed(right);
            let height = self.memory[COORDS + 1].wrapping_add_signed(up);
            self.plot_pixel(across.ok_or(Report::IntegerOutOfRange)?, height)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn point(&mut self, x: Number, y: Number) -> Result<i32> {
        let (x, y) = coordinates(x, y)?;
        let (address, bit) = pixel(x, y)?;
        Ok((self.memory[address] & bit != 0).into())
    }

    /// ATTR, which like SCREEN$ reads some other cell or byte when it is asked for one off the screen.
    #[inline]
    pub(crate) fn attr(&mut self, row: Number, column: Number) -> Result<i32> {
        let (row, column) = coordinates(row, column)?;
        Ok(self.memory[ATTRIBUTES + (u16::from(row & 31) << 5 ^ u16::from(column))].into())
    }

    /// SCREEN$.
    pub(crate) fn screen(&mut self, row: Number, column: Number) -> Result<Temp> {
        let (row, column) = coordinates(row, column)?;
        let address = pixel_address(row << 3, 0) ^ u16::from(column);
        let pixels: [u8; 8] = std::array::from_fn(|y| self.memory[address + 256 * y as u16]);
        let (font, negative) = (self.memory.word(CHARS), pixels.map(|row| !row));
        let found = (32..128).find(|&code| [pixels, negative].contains(&self.glyph_at(font, code)));
        self.charge_times(Job::PassGlyph, u32::from(found.unwrap_or(127) - 31));
        if self.model.spec().accidents.leaks_operands {
            // The Spectrum stacks its answer twice.
            self.memory.leave_stray(found.as_slice().into());
        }
        Ok(Temp::from(found.as_slice()))
    }
}
