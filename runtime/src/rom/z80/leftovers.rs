//! What machine code leaves behind it, for BASIC to go on with or to stop at.

use super::processor::{Processor, ZX81_DISPLAY_RETURN};
use crate::hardware::board::interrupts::OwnInterrupt;
use crate::hardware::statements;
use crate::spec::sysvars::{SUBPPC, WORKSP};
use crate::spec::{Family, Halt, Keyword, RAM_START, Result};
use rustzx_z80::Z80Bus;

impl Processor<'_> {
    /// Hands a report to the error handler that the code has put on its stack, if it has one.
    pub(super) fn handle(&mut self, halt: Halt) -> Result<()> {
        let Halt::Report(report) = halt else { return Err(halt) };
        self.bus.show_pointers();
        let board = &mut *self.bus.board;
        let sysvars = board.model.sysvars();
        let pointer = board.memory.word(sysvars.err_sp);
        let is_on_stack = (self.cpu.regs.get_sp()..=self.stack_top).contains(&pointer);
        if !is_on_stack || board.memory.word(pointer) == board.model.spec().rom.main_loop {
            return Err(halt);
        }
        self.bus.write_internal(sysvars.err_nr, (report as u8).wrapping_sub(1));
        self.numbers.clear();
        self.cpu.regs.set_sp(pointer);
        self.cpu.pop_pc_from_stack(&mut self.bus);
        Ok(())
    }

    /// Keeps an interrupt routine running beside BASIC.
    pub(super) fn leave_running(&mut self) -> Result<()> {
        if self.is_in_mode_2() {
            let board = &mut *self.bus.board;
            // BASIC pays up to a frame ahead, so the start of this frame may be yet to come.
            let ahead = if self.was_in_mode_2 { 0 } else { board.clock.frame_length };
            let due = self.next_interrupt.saturating_sub(ahead);
            board.interrupts.own = Some(OwnInterrupt { page: self.cpu.regs.get_i(), due });
            board.enable_interrupts(self.cpu.regs.get_iff1());
            board.rearm();
        }
        self.require_usual_display()
    }

    /// A ZX81 makes its picture by the routine at IX, from the font in page I.
    pub(super) fn require_usual_display(&mut self) -> Result<()> {
        let (routine, page) = (self.cpu.regs.get_ix(), self.cpu.regs.get_i());
        if self.bus.board.model.family() != Family::Zx81 || self.bus.is_display_off {
            return Ok(());
        }
        let change = if routine >= RAM_START {
            format!("a display routine of its own at {routine}")
        } else if page & !1 != self.bus.board.model.spec().rom.interrupt_page {
            format!("a font of its own at {}", u16::from(page & !1) << 8)
        } else {
            return Ok(());
        };
        Err(self.bus.board.unsupported(format!(
            "machine code sets up {change}, which needs the ZX81's video hardware"
        )))
    }

    /// SLOW, and SLOW/FAST: the ROM starts its own display routine again.
    pub(super) fn resume_display(&mut self) -> Result<()> {
        if self.bus.is_display_off && !self.bus.board.clock.is_fast {
            self.bus.is_display_off = false;
            self.cpu.regs.set_ix(ZX81_DISPLAY_RETURN);
        }
        Ok(())
    }

    /// Stops the run if USR has changed a system variable that the rest of its line depends on.
    pub(super) fn require_usual_state(&mut self) -> Result<()> {
        let board = &mut *self.bus.board;
        board.follow_error_address();
        board.require_home_bank()?;
        if self.bus.first_workspace.is_some_and(|first| first != board.memory.word(WORKSP)) {
            return Err(board.workspace_moved());
        }
        let moved = if self.has_moved_destination() {
            "DEST"
        } else if self.has_moved_place() {
            "PPC or SUBPPC"
        } else {
            return Ok(());
        };
        Err(self.bus.board.unsupported(format!(
            "machine code changes {moved} while the line needs it, which compiled code cannot follow"
        )))
    }

    /// The commands of the running statement and of those after it in its line.
    fn rest_of_line(&self) -> Vec<Option<Keyword>> {
        let board = &self.bus.board;
        let written =
            statements(board.model, board.memory.line_text(board.place.line).unwrap_or_default());
        let passed = usize::from(board.place.statement).saturating_sub(1);
        written.into_iter().skip(passed).map(|(command, _)| command).collect()
    }

    fn has_moved_destination(&self) -> bool {
        use Keyword::{For, Input, Let, Read};
        let now = self.bus.board.memory.word(self.bus.board.model.sysvars().dest);
        self.bus.first_destination.is_some_and(|first| first != now)
            && matches!(self.rest_of_line().first(), Some(Some(Let | For | Read | Input)))
    }

    /// The next line sets them afresh. Until then they are the place that loops and reports keep.
    fn has_moved_place(&self) -> bool {
        use Keyword::{For, GoSub, Stop};
        let board = &self.bus.board;
        let has_statement = board.model.spec().syntax.has_colons;
        let is_moved = self.bus.has_pointers
            && (board.memory.word(board.model.sysvars().ppc) != board.place.line
                || has_statement && board.memory[SUBPPC] != board.place.statement);
        if !is_moved {
            return false;
        }
        let rest = self.rest_of_line();
        let is_last_line =
            board.memory.lines().last().is_some_and(|line| line.0 == board.place.line);
        let leaves = matches!(rest.last(), Some(Some(Keyword::GoTo | Keyword::Return)));
        is_last_line && !leaves || rest.iter().any(|next| matches!(next, Some(For | GoSub | Stop)))
    }
}
