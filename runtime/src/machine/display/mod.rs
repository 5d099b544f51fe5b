//! Everything that the ROMs show: printing, graphics, the INPUT editor, listings and reports.
//!
//! The state is the ROM's own, in the display file and the system variables, so PEEK, POKE and
//! machine code agree with PRINT.

mod codes;
mod colours;
mod curves;
mod echo;
mod flags;
mod graphics;
mod input;
pub(crate) mod items;
mod listing;
mod position;
mod printer;
mod printing;
mod reports;
mod scrolling;
pub(crate) mod steps;
mod streams;
#[cfg(test)]
mod tests;
mod zx81;

use std::ops::Range;

use super::Machine;
use super::sysvars::UDG;
use crate::model::Model;
use crate::pace::Job;
use crate::screen::font::{self, FONT_ADDRESS, Font, ZX81_FONT_ADDRESS};

/// The part of the font, from A to U, that the user-defined graphics start as.
const GRAPHIC_LETTERS: Range<usize> = (b'A' - b' ') as usize * 8..(b'V' - b' ') as usize * 8;

/// The little that has no address in the machine.
#[derive(Default)]
pub(crate) struct Display {
    /// What `--font` gave.
    font: Option<Box<Font>>,
    /// The temporary colours are those that the next drawing statement asked for.
    pen_is_ready: bool,
}

impl Machine {
    /// Gives fresh memory its font and graphics, and a clear screen. A ZX81's display file comes
    /// with its program.
    pub(crate) fn set_up_screen(&mut self) {
        self.install_font();
        self.charge(Job::Start);
        if self.model == Model::Zx81 {
            return;
        }
        let letters = self.memory.bytes()[usize::from(FONT_ADDRESS)..][GRAPHIC_LETTERS].to_vec();
        self.memory.write(self.memory.word(UDG), &letters);
        // Only a POKEd stream can make this fail.
        self.clear_screen().ok();
    }

    /// Replaces the built-in font with the glyphs of codes 32 to 127, for the rest of the run.
    #[cfg(feature = "native")]
    pub(crate) fn set_font(&mut self, font: &Font) {
        self.display.font = Some(Box::new(*font));
        self.install_font();
    }

    fn install_font(&mut self) {
        let chosen = self.display.font.as_deref().copied();
        if self.model == Model::Zx81 {
            let font = &chosen.unwrap_or_else(font::inset);
            for code in 0..64 {
                let address = ZX81_FONT_ADDRESS + u16::from(code) * 8;
                self.memory.write(address, &font::zx81_glyph(font, code));
            }
        } else {
            self.memory.write(FONT_ADDRESS, &chosen.unwrap_or(font::BUILT_IN));
        }
    }
}
