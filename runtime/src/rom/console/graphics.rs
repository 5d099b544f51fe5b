//! PLOT and straight lines, and the functions that read the screen back.

use super::Console;
use super::colours::{Brush, INK_BITS};
use super::flags;
use super::items::{Item, Offset, coordinates, offsets};
use crate::data::Number;
use crate::hardware::Memory;
use crate::hardware::screen::{ATTRIBUTES, pixel_address};
use crate::spec::sysvars::{CHARS, COORDS, MASK_T};
use crate::spec::{Family, Job, Report, Result};

const TOP_Y: u8 = 175;

/// The address and the bit of a pixel.
#[inline]
fn pixel(x: u8, y: u8) -> Result<(u16, u8)> {
    const ROWS: [u16; TOP_Y as usize + 1] = {
        let (mut rows, mut y) = ([0; _], 0);
        while y <= TOP_Y {
            rows[y as usize] = pixel_address(TOP_Y - y, 0);
            y += 1;
        }
        rows
    };
    const BITS: [u8; 8] = [128, 64, 32, 16, 8, 4, 2, 1];
    let row = ROWS.get(usize::from(y)).ok_or(Report::IntegerOutOfRange)?;
    Ok((row | u16::from(x / 8), BITS[usize::from(x % 8)]))
}

#[inline(always)]
fn plot(memory: &mut Memory, brush: Brush, x: u8, y: u8) -> Result<()> {
    let (address, bit) = pixel(x, y)?;
    let (kept, flipped) = brush.over_and_inverse();
    memory[address] = memory[address] & (kept | !bit) ^ bit & !flipped;
    brush.colour(memory, address);
    Ok(())
}

impl Console<'_> {
    /// Sets the temporary colours of the next PLOT, DRAW or CIRCLE.
    pub(crate) fn pen(&mut self, colours: &[Item]) -> Result<()> {
        self.take_up_pen();
        self.print_more(colours)?;
        self.board.pen_is_ready = true;
        Ok(())
    }

    #[inline]
    fn take_up_pen(&mut self) {
        self.board.memory.set_flag(flags::TO_LOWER_SCREEN, false);
        self.reset_temporary_colours();
        // Drawing leaves all but the ink of a cell alone, unless an item says otherwise.
        self.board.memory[MASK_T] |= !INK_BITS;
        self.board.memory.set_flag(flags::CONTRASTING_PAPER, false);
    }

    /// Does one drawing statement in the colours of [`Self::pen`].
    pub(super) fn with_pen(&mut self, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if !self.board.pen_is_ready {
            self.take_up_pen();
        }
        let drawn = self.board.poll().and_then(|()| draw(self));
        self.reset_temporary_colours();
        drawn
    }

    pub(crate) fn plot(&mut self, x: Number, y: Number) -> Result<()> {
        match self.board.model.family() {
            Family::Colour => self.with_pen(|console| console.plot_at(x, y)),
            Family::Zx81 => self.zx81_plot(x, y, true),
        }
    }

    #[inline]
    pub(super) fn plot_at(&mut self, x: Number, y: Number) -> Result<()> {
        let (x, y) = coordinates(x, y)?;
        self.plot_pixel(x, y)
    }

    /// PLOT-SUB.
    #[inline(always)]
    pub(crate) fn plot_pixel(&mut self, x: u8, y: u8) -> Result<()> {
        [self.board.memory[COORDS], self.board.memory[COORDS + 1]] = [x, y];
        let brush = Brush::of(&self.board.memory);
        plot(&mut self.board.memory, brush, x, y)?;
        self.charge(Job::Pixel);
        Ok(())
    }

    pub(crate) fn draw(&mut self, x: Number, y: Number) -> Result<()> {
        self.with_pen(|console| console.draw_line(x, y))
    }

    /// DRAW-LINE: Bresenham's line from COORDS, drawn as far as the edge if it leaves the screen.
    pub(super) fn draw_line(&mut self, x: Number, y: Number) -> Result<()> {
        let (x, y) = offsets(x, y)?;
        match Brush::of(&self.board.memory) {
            brush if brush.has_switches() => self.draw_pixels(brush, x, y),
            brush => self.draw_pixels(brush.without_switches(), x, y),
        }
    }

    #[inline(always)]
    fn draw_pixels(&mut self, brush: Brush, x: Offset, y: Offset) -> Result<()> {
        let (long, short) = (i32::from(x.size.max(y.size)), i32::from(x.size.min(y.size)));
        let diagonal = (i32::from(x.sign), y.sign);
        let straight = if x.size >= y.size { (diagonal.0, 0) } else { (0, y.sign) };
        let (mut error, mut left) = (long / 2, long);
        let [mut across, mut height] = self.board.memory.word(COORDS).to_le_bytes();
        while left > 0 {
            error += short;
            let (right, up) = if error >= long { diagonal } else { straight };
            if error >= long {
                error -= long;
            }
            let Ok(next) = u8::try_from(i32::from(across) + right) else { break };
            (across, height) = (next, height.wrapping_add_signed(up));
            let Ok(()) = plot(&mut self.board.memory, brush, across, height) else { break };
            left -= 1;
        }
        self.board.charge_times(Job::Pixel, (long - left) as u32);
        self.board.memory.write(COORDS, &[across, height]);
        if left == 0 { Ok(()) } else { Err(Report::IntegerOutOfRange.into()) }
    }

    pub(crate) fn point(&mut self, x: Number, y: Number) -> Result<i32> {
        let (x, y) = coordinates(x, y)?;
        let (address, bit) = pixel(x, y)?;
        self.board.take_own_interrupts()?;
        Ok((self.board.memory[address] & bit != 0).into())
    }

    /// ATTR, which like SCREEN$ reads some other cell or byte when it is asked for one off the screen.
    #[inline]
    pub(crate) fn attr(&mut self, row: Number, column: Number) -> Result<i32> {
        let (row, column) = coordinates(row, column)?;
        self.board.take_own_interrupts()?;
        Ok(self.board.memory[ATTRIBUTES + (u16::from(row & 31) << 5 ^ u16::from(column))].into())
    }

    /// SCREEN$.
    pub(crate) fn screen(&mut self, row: Number, column: Number) -> Result<Option<u8>> {
        let (row, column) = coordinates(row, column)?;
        self.board.take_own_interrupts()?;
        let address = pixel_address(row << 3, 0) ^ u16::from(column);
        let pixels = u64::from_le_bytes(std::array::from_fn(|y| {
            self.board.memory[address + 256 * y as u16]
        }));
        let is_it = |glyph| matches!(u64::from_le_bytes(glyph) ^ pixels, 0 | u64::MAX);
        let font = self.board.memory.word(CHARS);
        let in_a_row = self.board.memory.bytes()[font.into()..].as_chunks().0.get(32..128);
        let found = match in_a_row.filter(|_| !self.board.has_bank_twice()) {
            Some(glyphs) => glyphs.iter().position(|&glyph| is_it(glyph)).map(|at| 32 + at as u8),
            None => (32..128).find(|&code| is_it(self.glyph_at(font, code))),
        };
        self.board.charge_times(Job::PassGlyph, u32::from(found.unwrap_or(127) - 31));
        if self.board.model.spec().accidents.leaks_operands {
            // The Spectrum stacks its answer twice.
            self.board.memory.leak(found.as_slice().into());
        }
        Ok(found)
    }
}
