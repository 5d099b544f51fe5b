//! Everything that the ROMs show: printing, graphics, the INPUT editor, listings and reports.
//!
//! The state is the ROM's own, in the display file and the system variables, so PEEK, POKE and
//! machine code agree with PRINT.

use super::Machine;
use crate::model::Model;
use crate::screen::font::{self, FONT_ADDRESS, Font, ZX81_FONT_ADDRESS};

/// The little that has no address in the machine.
#[derive(Default)]
pub(crate) struct Display {
    /// What `--font` gave.
    font: Option<Box<Font>>,
}

impl Machine {
    /// Replaces the built-in font with the glyphs of codes 32 to 127, for the rest of the run.
    pub(crate) fn set_font(&mut self, font: &Font) {
        self.display.font = Some(Box::new(*font));
        self.install_font();
    }

    fn install_font(&mut self) {
        let font = self.display.font.as_deref().unwrap_or(&font::BUILT_IN);
        if self.model == Model::Zx81 {
            for code in 0..64 {
                let address = ZX81_FONT_ADDRESS + u16::from(code) * 8;
                self.memory.write(address, &font::zx81_glyph(font, code));
            }
        } else {
            self.memory.write(FONT_ADDRESS, font);
        }
    }
}
