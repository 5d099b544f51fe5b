//! Everything that the ROMs show: printing, graphics, the INPUT editor, listings and reports.
//!
//! The state is the ROM's own, in the display file and the system variables, so PEEK, POKE and
//! machine code agree with PRINT.

mod colours;
mod curves;
mod echo;
mod flags;
mod graphics;
mod input;
pub(crate) mod items;
mod listing;
mod position;
pub(crate) mod printable;
mod printer;
mod printing;
#[cfg(test)]
mod quick_tests;
mod reports;
mod runs;
mod scrolling;
mod serial;
pub(crate) mod steps;
mod streams;
#[cfg(test)]
mod tests;
mod zx81;

use crate::hardware::Board;
use crate::spec::{Family, Job};
pub(crate) use input::Wanted;
pub(crate) use listing::line_number_digits;

/// The board, as the ROM's printing routines use it.
pub(crate) struct Console<'a> {
    board: &'a mut Board,
}

impl Console<'_> {
    #[inline(always)]
    pub(crate) fn on(board: &mut Board) -> Console<'_> {
        Console { board }
    }

    /// Gives fresh memory its channels and a clear screen. A ZX81's comes with its program.
    pub(crate) fn set_up_screen(&mut self) {
        self.charge(Job::Start);
        match self.board.model.family() {
            Family::Colour => {
                self.set_up_channels();
                self.mend_lower_screen();
                // Only a POKEd stream can make this fail.
                self.clear_screen().ok();
            }
            Family::Zx81 => {}
        }
    }

    /// Only a test has every code printed by itself, to compare with.
    #[inline]
    fn prints_runs(&self) -> bool {
        #[cfg(test)]
        return !quick_tests::IS_PLAIN.get();
        #[cfg(not(test))]
        true
    }

    #[inline]
    fn charge(&mut self, job: Job) -> &mut Self {
        self.board.charge_times(job, 1);
        self
    }
}
