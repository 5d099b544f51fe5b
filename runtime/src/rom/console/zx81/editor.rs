//! The bottom of the ZX81's screen: an answer to INPUT while it is typed, and the report.

use crate::rom::console::Console;
use crate::rom::console::flags;
use crate::rom::console::input::Answer;
use crate::rom::console::listing::{Context, line_number_digits};
use crate::rom::console::position::{FIRST_COLUMN, TOP_LINE};
use crate::rom::console::scrolling::LOWER_ROWS;
use crate::spec::sysvars::zx81::{DF_SZ, S_POSN};
use crate::spec::{Halt, Report, Result};

const CURSOR: u8 = crate::zx81!("[L]")[0];
const SYNTAX_MARKER: u8 = crate::zx81!("[S]")[0];

impl Console<'_> {
    /// Lends the lower screen to the editor, and afterwards goes back to the print position.
    pub(crate) fn zx81_while_editing(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let [column, line] = self.board.memory.word(S_POSN).to_le_bytes();
        self.board.memory[DF_SZ] = self.board.memory[DF_SZ].clamp(LOWER_ROWS, TOP_LINE);
        let edited = edit(self);
        if edited != Err(Halt::Quit) {
            self.zx81_clear_lower_screen()?;
            self.board.memory[DF_SZ] = LOWER_ROWS;
            self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, false);
            self.zx81_move_to(line, column)?;
        }
        edited
    }

    /// Leaves the print position under a blank row.
    fn zx81_clear_lower_screen(&mut self) -> Result<()> {
        let rows = self.board.memory[DF_SZ];
        self.zx81_clear_lines(rows)?;
        self.zx81_clear_lines(rows.wrapping_sub(1))
    }

    /// A long answer takes rows from the upper screen, and what they held is lost.
    pub(crate) fn zx81_echo(&mut self, answer: &Answer) -> Result<()> {
        loop {
            self.zx81_clear_lower_screen()?;
            match self.zx81_print_answer(answer) {
                Err(Halt::Report(_)) if self.board.memory[DF_SZ] < TOP_LINE => {
                    self.board.memory[DF_SZ] += 1
                }
                Err(Halt::Report(_)) => return Ok(()),
                printed => return printed,
            }
        }
    }

    fn zx81_print_answer(&mut self, answer: &Answer) -> Result<()> {
        let mut context = Context::ANSWER;
        self.board.memory.set_flag(flags::ZX81_AFTER_SPACE, true);
        for (offset, codes) in answer.stretches() {
            if answer.cursor == offset {
                self.zx81_put(CURSOR)?;
            }
            if answer.error == Some(offset) {
                self.zx81_print_code(SYNTAX_MARKER)?;
            }
            self.list_codes(codes, &mut context)?;
        }
        Ok(())
    }

    /// `code/line`, over whatever the bottom row holds.
    pub(crate) fn zx81_show_report(&mut self, report: Report, line: u16) -> Result<()> {
        let report = match report {
            Report::BreakIntoProgram | Report::StopInInput => Report::BreakContRepeats,
            report => report,
        };
        self.board.memory.set_flag(flags::ZX81_TO_PRINTER, false);
        self.zx81_move_to(1, FIRST_COLUMN)?;
        self.zx81_print_digits(&[b'0' + report as u8])?;
        self.print_codes(crate::zx81!("/"))?;
        self.zx81_print_digits(&line_number_digits(line))
    }
}
