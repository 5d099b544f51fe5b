//! Free memory, report 4 and CLEAR.
//!
//! The ROM wants a margin between the end of its calculator stack and the processor's stack, so
//! each test also counts what the ROM has pushed by the time that it makes it.

use super::Memory;
use crate::data::NUMBER_BYTES;
use crate::spec::sysvars::{self as colour, zx81};
use crate::spec::{Family, Model, Place, Report, Result, Stack, statement};

/// Lies under the return addresses on the stack.
pub(super) const END_OF_STACK: u8 = 0x3E;
/// More than any test's margin and pushes, and all that a ZX81's display file can grow by.
const SLACK: usize = 1024;
const RETURN_ADDRESS_BYTES: usize = 3;
/// Every fixed stack holds this many return addresses.
const FEWEST_GO_SUBS: usize = 64;
/// CLEAR wants this much between the calculator stack and the new RAMTOP.
const CLEAR_MARGIN: usize = 50;

/// The bytes that the ROM has on the processor's stack when it tests for room.
#[derive(Clone, Copy)]
pub(super) struct Pushed {
    pub(super) spectrum: usize,
    pub(super) zx81: usize,
}

impl Memory {
    #[inline]
    pub(crate) fn variables_start(&self) -> u16 {
        // A constant address is quicker than one that is read from the machine's description.
        match self.model.family() {
            Family::Colour => self.word(colour::VARS),
            Family::Zx81 => self.word(zx81::VARS),
        }
    }

    /// E_LINE.
    #[inline]
    fn editing_area(&self) -> usize {
        usize::from(self.variables_start()) + self.array_bytes + self.numbers.bytes + 1
    }

    /// The end of the variables and of the command after them, where the calculator stack starts.
    #[inline]
    pub(crate) fn first_free_address(&self) -> usize {
        self.editing_area() + self.command.len()
    }

    /// STKEND.
    pub(crate) fn end_of_operands(&self) -> usize {
        self.first_free_address() + NUMBER_BYTES * self.waiting_operands
    }

    /// STKEND also counts the strings that the statement has made, which compiled code does not keep.
    pub(crate) fn stop_for_workspace(&mut self) -> Result<()> {
        Err(self.unsupported(
            "FREE or STKEND is read after a string has been worked out in the same statement, \
             which compiled code cannot count; read it in a statement of its own"
                .into(),
        ))
    }

    /// ERR_SP: the top of the processor's stack, below the GO SUB stack.
    #[inline]
    pub(crate) fn stack_pointer(&self) -> u16 {
        let (top, entry) = match (self.model.spec().stack, self.model.family()) {
            (Stack::Fixed { top, .. }, _) => (top - 4, RETURN_ADDRESS_BYTES),
            (Stack::BelowRamtop, Family::Colour) => {
                (self.stack_top.wrapping_sub(3), RETURN_ADDRESS_BYTES)
            }
            (Stack::BelowRamtop, Family::Zx81) => (self.stack_top.wrapping_sub(4), 2),
        };
        top.saturating_sub((entry * self.returns.len()).try_into().unwrap_or(u16::MAX))
    }

    /// Updates the system variables that follow the size of the variables.
    pub(crate) fn refresh_pointers(&mut self) {
        let (line, end) = (self.editing_area() as u16, self.first_free_address() as u16);
        let (at, top) = (self.model.sysvars(), self.end_of_operands() as u16);
        self.preset(&[], &[(at.e_line, line), (at.stkbot, end), (at.stkend, top)]);
        match self.model.family() {
            Family::Colour => self.preset(&[], &[(colour::K_CUR, line), (colour::WORKSP, end)]),
            Family::Zx81 => {}
        }
        self.set_word(self.model.sysvars().err_sp, self.stack_pointer());
    }

    /// To be called when the variables' start or the top of memory has moved.
    pub(crate) fn review_room(&mut self) {
        let top = self.stack_top.min(self.ramtop());
        let taken = usize::from(self.variables_start()) + SLACK;
        self.ample = usize::from(top).saturating_sub(taken);
        self.review_spare();
    }

    /// `spare` is a lower bound, so this is called when the numbers or the GO SUB stack have grown.
    pub(crate) fn review_spare(&mut self) {
        let returns = RETURN_ADDRESS_BYTES * self.returns.len().max(FEWEST_GO_SUBS);
        self.spare = self.ample.saturating_sub(self.numbers.bytes + returns);
    }

    fn ramtop(&self) -> u16 {
        match self.model.spec().stack {
            Stack::Fixed { .. } => self.word(colour::RAMTOP),
            Stack::BelowRamtop => self.stack_top,
        }
    }

    #[inline]
    pub(crate) fn has_ample_room(&self, bytes: usize) -> bool {
        self.array_bytes + bytes < self.spare
    }

    /// The ROM's TEST-ROOM.
    #[cold]
    pub(super) fn test_room(&self, bytes: usize, pushed: Pushed) -> Result<()> {
        let (top, margin) = match self.model {
            Model::Ts2068 => (self.ramtop(), 80),
            Model::Spectrum | Model::Spectrum128 => (self.stack_pointer(), 80 + pushed.spectrum),
            Model::Zx81 => (self.stack_pointer(), 36 + pushed.zx81),
        };
        let fits =
            self.first_free_address().saturating_add(bytes).saturating_add(margin) < top.into();
        if fits { Ok(()) } else { Err(Report::OutOfMemory.into()) }
    }

    /// Report 4 if LOAD could not add this many bytes.
    pub(crate) fn room_to_load(&self, bytes: usize) -> Result<()> {
        self.test_room(bytes + 5, Pushed { spectrum: 0, zx81: 0 })
    }

    /// Whether one more return address would fit on any machine.
    #[inline]
    pub(crate) fn has_ample_stack(&self) -> bool {
        self.returns.len() < FEWEST_GO_SUBS && self.has_ample_room(0)
    }

    /// Report 4 if one more return address would not fit.
    pub(crate) fn room_for_go_sub(&self) -> Result<()> {
        match self.model.spec().stack {
            Stack::Fixed { go_subs, .. } if self.returns.len() < go_subs => Ok(()),
            Stack::Fixed { .. } => Err(Report::OutOfMemory.into()),
            Stack::BelowRamtop if self.has_ample_room(0) => Ok(()),
            Stack::BelowRamtop => self.test_room(0, Pushed { spectrum: 25, zx81: 21 }),
        }
    }

    /// Printing a number takes more stack than GO SUB asks for, so in a runaway recursion it is
    /// often the PRINT that gives report 4.
    #[inline]
    pub(crate) fn room_to_print_number(&self) -> Result<()> {
        if self.has_ample_room(0) {
            Ok(())
        } else {
            self.test_room(15, Pushed { spectrum: 24, zx81: 31 })
        }
    }

    pub(crate) fn room_in_workspace(&self, bytes: usize) -> Result<()> {
        self.test_room(bytes, Pushed { spectrum: 38, zx81: 34 })
    }

    /// Report 4 if a ZX81's display file cannot grow by this much.
    #[inline]
    pub(crate) fn room_for_display(&self, bytes: usize) -> Result<()> {
        let returns = RETURN_ADDRESS_BYTES * self.returns.len();
        if self.first_free_address() + returns + bytes + SLACK < self.stack_top.into() {
            return Ok(());
        }
        self.test_room(bytes, Pushed { spectrum: 0, zx81: 16 })
    }

    /// The TS2068's FREE.
    pub(crate) fn free(&self) -> i32 {
        self.ramtop().wrapping_sub(self.end_of_operands() as u16).into()
    }

    /// What a colour machine's CLEAR does once the variables and the screen have gone.
    pub(crate) fn clear_below(&mut self, ramtop: u16) -> Result<()> {
        if self.model.spec().accidents.clear_restores {
            self.restore_to(0);
        }
        let ramtop = if ramtop == 0 { self.word(colour::RAMTOP) } else { ramtop };
        let is_too_low = usize::from(ramtop) <= self.first_free_address() + CLEAR_MARGIN;
        if is_too_low || ramtop > self.word(colour::P_RAMT) {
            return Err(Report::RamtopNoGood.into());
        }
        let line = self.line_left_by_clear();
        self.returns.clear();
        self.move_ramtop(ramtop);
        self.false_return = line.map(|_| ramtop - 1);
        line.inspect(|&line| self.set_word(ramtop - 1, line));
        self.review_room();
        Ok(())
    }

    /// The 128K's CLEAR carries the top of the old stack to the new one, taking it for the end marker.
    /// Only a program with open jumps stacks its true places, and can go back to any statement.
    fn line_left_by_clear(&mut self) -> Option<u16> {
        if !self.model.spec().accidents.clear_loses_end_of_stack || !self.program.open_jumps {
            return None;
        }
        // A false RETURN has raised the stack past RAMTOP, and later GO SUBs have written there.
        if let Some(mut address) = self.false_return {
            for back in self.returns.clone() {
                address = address.wrapping_sub(RETURN_ADDRESS_BYTES as u16);
                self.set_word(address, back.line);
                self[address.wrapping_add(2)] = back.statement;
            }
        }
        self.returns.last().map(|newest| newest.line).or(self.false_return.map(|at| self.word(at)))
    }

    /// What RETURN finds when no GO SUB is waiting.
    #[cold]
    pub(crate) fn return_without_go_sub(&mut self) -> Result<Place> {
        let address = self.false_return.filter(|at| self[at.wrapping_add(1)] != END_OF_STACK);
        let address = address.ok_or(Report::ReturnWithoutGoSub)?;
        self.false_return = Some(address.wrapping_add(RETURN_ADDRESS_BYTES as u16));
        Ok(statement(self.word(address), self[address.wrapping_add(2)]))
    }
}
