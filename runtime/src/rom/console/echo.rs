//! How the TS2068 and the Spectrum show an answer to INPUT while it is typed.

use super::Console;
use super::colours::FLASH_BIT;
use super::flags;
use super::input::Answer;
use super::listing::Context;
use crate::spec::sysvars::{ATTR_T, ECHO_E, MASK_T, MODE, P_FLAG, S_POSNL};
use crate::spec::{Halt, Result};

impl Console<'_> {
    /// Shows the answer with its cursor, and leaves the print position at its start.
    pub(super) fn echo(&mut self, answer: &Answer) -> Result<()> {
        self.copy_to_lower_screen(answer, Some(answer.cursor))
    }

    /// Shows the answer with no cursor, and leaves the print position after it.
    pub(super) fn echo_finished(&mut self, answer: &Answer) -> Result<()> {
        self.copy_to_lower_screen(answer, None)?;
        self.move_to_stored(self.board.memory.word(ECHO_E));
        Ok(())
    }

    /// ED-COPY.
    fn copy_to_lower_screen(&mut self, answer: &Answer, cursor: Option<usize>) -> Result<()> {
        let (start, old_end) = (self.board.memory.word(S_POSNL), self.board.memory.word(ECHO_E));
        self.reset_temporary_colours();
        let printed = self.print_answer(answer, cursor);
        let end = self.board.memory.word(S_POSNL);
        self.reset_temporary_colours();
        // An answer too long for the screen is only cut short.
        if let Err(Halt::Quit) = printed.and_then(|()| self.blank_up_to(old_end)) {
            return Err(Halt::Quit);
        }
        self.move_to_stored(start);
        self.board.memory.set_word(ECHO_E, end);
        Ok(())
    }

    fn print_answer(&mut self, answer: &Answer, cursor: Option<usize>) -> Result<()> {
        let mut context = Context::ANSWER;
        self.board.memory.set_flag(flags::AFTER_SPACE, true);
        for (offset, codes) in answer.stretches() {
            if answer.error == Some(offset) {
                self.print_flashing(b'?')?;
            }
            if cursor == Some(offset) {
                let letters = if self.board.memory.flag(flags::CAPS_LOCK) { b'C' } else { b'L' };
                self.print_flashing(match self.board.memory[MODE] {
                    0 if context.wants_letter => letters,
                    0 => b'K',
                    // E and G, or whatever a POKE has chosen.
                    mode => mode.rotate_left(1).wrapping_add(b'C'),
                })?;
            }
            self.list_codes(codes, &mut context)?;
        }
        Ok(())
    }

    /// Wipes what is left of a longer answer. Stored positions fall as printing goes on.
    fn blank_up_to(&mut self, old_end: u16) -> Result<()> {
        const WHOLE_SCREEN: usize = 24 * 32;
        for _ in 0..WHOLE_SCREEN {
            if self.board.memory.word(S_POSNL) <= old_end {
                break;
            }
            self.print_out(b' ')?;
        }
        Ok(())
    }

    fn print_flashing(&mut self, code: u8) -> Result<()> {
        let colours = self.save_colours();
        self.board.memory[ATTR_T] |= FLASH_BIT;
        self.board.memory[MASK_T] &= !FLASH_BIT;
        self.board.memory[P_FLAG] = 0;
        let printed = self.print_out(code);
        self.restore_colours(colours);
        printed
    }
}
