//! Where the ROM goes with a report: it points its stack at ERR_SP, and returns from there.
//!
//! A program may change either, to trap its errors or to spoil BREAK. That does no harm until a
//! report comes.

use super::Board;
use crate::hardware::memory::statements;
use crate::spec::{Keyword, Report, Result};

/// What the program has changed.
#[derive(Default)]
pub(crate) struct ErrorReturn {
    /// ERR_SP, and how many GO SUBs were waiting when it was set. CLEAR puts it right.
    pub(crate) pointer: Option<(u16, usize)>,
    /// The address on top of the stack.
    address: Option<u16>,
}

impl Board {
    /// Takes up a write to ERR_SP.
    pub(super) fn follow_error_pointer(&mut self) {
        let pointer = self.memory.word(self.model.sysvars().err_sp);
        self.error_return.pointer = if pointer == self.memory.stack_pointer() {
            None
        } else {
            Some((pointer, self.memory.returns.len()))
        };
    }

    /// What the program has left in ERR_SP. GO SUB and RETURN both set it afresh.
    fn own_error_pointer(&self) -> Option<u16> {
        let (pointer, returns) = self.error_return.pointer?;
        if returns == self.memory.returns.len() { Some(pointer) } else { None }
    }

    /// Puts that back after the system variables have been worked out.
    pub(super) fn show_error_pointer(&mut self) {
        if let Some(pointer) = self.own_error_pointer() {
            self.memory.set_word(self.model.sysvars().err_sp, pointer);
        }
    }

    #[inline]
    pub(super) fn holds_error_address(&self, address: u16) -> bool {
        address.wrapping_sub(self.memory.stack_pointer()) < 2
    }

    /// Writes the address on top of the stack.
    pub(crate) fn show_error_address(&mut self) {
        let address = self.error_return.address.unwrap_or(self.model.spec().rom.main_loop);
        let top = self.memory.stack_pointer();
        self.memory.set_word(top, address);
    }

    /// Takes up any change to it.
    pub(crate) fn follow_error_address(&mut self) {
        let address = self.memory.word(self.memory.stack_pointer());
        self.error_return.address =
            if address == self.model.spec().rom.main_loop { None } else { Some(address) };
    }

    /// Stops the run if the ROM would not have shown this report.
    pub(crate) fn require_error_return(&mut self, report: Report) -> Result<()> {
        // The end of the program returns without ERR_SP.
        let uses_pointer = report != Report::Ok;
        let change = match (self.own_error_pointer(), self.error_return.address) {
            (Some(pointer), _) if uses_pointer && !self.has_subroutines() => {
                format!("moved ERR_SP to {pointer}")
            }
            (_, Some(address)) => format!("set an error handler of its own at {address}"),
            _ => return Ok(()),
        };
        let (code, message) = (report.code(), self.model.message(report));
        Err(self.unsupported(format!(
            "report {code} ({message}) comes after the program has {change}, \
             which compiled code cannot follow"
        )))
    }

    /// A subroutine that has been and gone has put ERR_SP right, and left no trace.
    fn has_subroutines(&self) -> bool {
        let mut all = self.memory.lines().flat_map(|line| statements(self.model, line.2));
        all.any(|(command, _)| command == Some(Keyword::GoSub))
    }
}
