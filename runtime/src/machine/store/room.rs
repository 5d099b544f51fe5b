//! Free memory, report 4 and CLEAR.
//!
//! The ROM wants a margin between the end of its calculator stack and the processor's stack, so
//! each test also counts what the ROM has pushed by the time that it makes it.

use super::layout::TS2068_STACK;
use crate::machine::Machine;
use crate::machine::sysvars::{self as colour, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::report::{Report, Result};
use crate::variables::Visible;

/// More than any test's margin and pushes, and all that a ZX81's display file can grow by.
const SLACK: usize = 1024;
const TS2068_MOST_GO_SUBS: usize = 77;
const RETURN_ADDRESS_BYTES: usize = 3;
/// CLEAR wants this much between the calculator stack and the new RAMTOP.
const CLEAR_MARGIN: usize = 50;

/// The bytes that the ROM has on the processor's stack when it tests for room.
#[derive(Clone, Copy)]
pub(super) struct Pushed {
    pub(super) spectrum: usize,
    pub(super) zx81: usize,
}

impl Machine {
    #[inline]
    pub(super) fn variables_start(&self) -> u16 {
        self.memory.word(self.sysvar(colour::VARS, zx81::VARS))
    }

    /// E_LINE.
    fn editing_area(&self) -> usize {
        usize::from(self.variables_start()) + self.store.array_bytes + self.store.number_bytes + 1
    }

    /// STKEND between statements.
    pub(crate) fn first_free_address(&self) -> usize {
        self.editing_area() + self.store.command.len()
    }

    /// No variable can lie at or above this address.
    #[inline]
    pub(crate) fn variables_reach(&self) -> usize {
        let store = &self.store;
        let bytes = store.array_bytes + store.most_number_bytes + 1 + store.command.len();
        usize::from(self.variables_start()) + bytes
    }

    /// ERR_SP: the top of the processor's stack, below the GO SUB stack.
    pub(crate) fn stack_pointer(&self) -> u16 {
        let (top, entry) = match self.model {
            Model::Ts2068 => (TS2068_STACK.wrapping_sub(4), RETURN_ADDRESS_BYTES),
            Model::Spectrum => (self.store.stack_top.wrapping_sub(3), RETURN_ADDRESS_BYTES),
            Model::Zx81 => (self.store.stack_top.wrapping_sub(4), 2),
        };
        top.saturating_sub((entry * self.returns.len()).try_into().unwrap_or(u16::MAX))
    }

    /// Updates the system variables that follow the size of the variables.
    pub(super) fn refresh_pointers(&mut self) {
        let (line, end) = (self.editing_area() as u16, self.first_free_address() as u16);
        let pointers: &[_] = match self.model {
            Model::Zx81 => &[(zx81::E_LINE, line), (zx81::STKBOT, end), (zx81::STKEND, end)],
            _ => &[
                (colour::E_LINE, line),
                (colour::K_CUR, line),
                (colour::WORKSP, end),
                (colour::STKBOT, end),
                (colour::STKEND, end),
            ],
        };
        for &(address, value) in pointers {
            self.memory.set_word(address, value);
        }
        self.memory.set_word(self.sysvar(colour::ERR_SP, zx81::ERR_SP), self.stack_pointer());
    }

    /// To be called when the variables' start or the top of memory has moved.
    pub(super) fn review_room(&mut self) {
        let top = self.store.stack_top.min(self.ramtop());
        let taken = usize::from(self.variables_start()) + self.store.most_number_bytes + SLACK;
        self.store.ample = usize::from(top).saturating_sub(taken);
    }

    fn ramtop(&self) -> u16 {
        match self.model {
            Model::Ts2068 => self.memory.word(colour::RAMTOP),
            _ => self.store.stack_top,
        }
    }

    #[inline]
    pub(super) fn has_ample_room(&self, bytes: usize) -> bool {
        let returns = RETURN_ADDRESS_BYTES * self.returns.len();
        self.store.array_bytes + returns + bytes < self.store.ample
    }

    /// The ROM's TEST-ROOM.
    #[cold]
    pub(super) fn test_room(&self, bytes: usize, pushed: Pushed) -> Result<()> {
        let (top, margin) = match self.model {
            Model::Ts2068 => (self.ramtop(), 80),
            Model::Spectrum => (self.stack_pointer(), 80 + pushed.spectrum),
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

    /// Report 4 if one more return address would not fit.
    #[inline]
    pub(crate) fn room_for_go_sub(&mut self, v: &mut dyn Visible) -> Result<()> {
        let is_quick = match self.model {
            Model::Ts2068 => self.returns.len() < TS2068_MOST_GO_SUBS,
            _ => self.has_ample_room(0),
        };
        if is_quick { Ok(()) } else { self.test_room_for_go_sub(v) }
    }

    #[cold]
    fn test_room_for_go_sub(&mut self, v: &mut dyn Visible) -> Result<()> {
        if self.model == Model::Ts2068 {
            return Err(Report::OutOfMemory.into());
        }
        self.count_variables(v);
        self.test_room(0, Pushed { spectrum: 25, zx81: 21 })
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
    pub(crate) fn room_for_display(&self, bytes: usize) -> Result<()> {
        self.test_room(bytes, Pushed { spectrum: 0, zx81: 16 })
    }

    /// The TS2068's FREE.
    pub fn free(&mut self, v: &mut dyn Visible) -> i32 {
        self.count_variables(v);
        (self.ramtop().wrapping_sub(self.first_free_address() as u16)).into()
    }

    /// CLEAR.
    pub fn clear(&mut self, v: &mut dyn Visible) -> Result<()> {
        self.clear_below(v, Number::ZERO)
    }

    /// CLEAR with a new RAMTOP.
    #[inline]
    pub fn clear_to(&mut self, v: &mut dyn Visible, ramtop: impl Into<Number>) -> Result<()> {
        self.clear_below(v, ramtop.into())
    }

    fn clear_below(&mut self, v: &mut dyn Visible, ramtop: Number) -> Result<()> {
        let ramtop = ramtop.to_word()?;
        self.unset_variables(v);
        if self.model == Model::Zx81 {
            return Ok(());
        }
        self.cls()?;
        if self.model == Model::Ts2068 {
            self.restore_to(0);
        }
        let ramtop = if ramtop == 0 { self.memory.word(colour::RAMTOP) } else { ramtop };
        let is_too_low = usize::from(ramtop) <= self.first_free_address() + CLEAR_MARGIN;
        if is_too_low || ramtop > self.memory.word(colour::P_RAMT) {
            return Err(Report::RamtopNoGood.into());
        }
        self.returns.clear();
        self.move_ramtop(ramtop);
        self.review_room();
        Ok(())
    }
}
