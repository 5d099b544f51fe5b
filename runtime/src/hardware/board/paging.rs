//! The 128K's eight banks of memory, of which any can lie at 49152.
//!
//! `Memory` holds the 64K that the processor sees, so paging copies one bank out and another in.
//! Banks 5 and 2 are always at 16384 and 32768. When one of them is paged, `Board::decoded` leads there.

use super::Board;
use crate::spec::Result;
use crate::spec::sysvars::spectrum128::BANK_M;

pub(crate) const BANK_SIZE: usize = 16384;
pub(crate) const PAGED: u16 = 49152;
/// The parts of what is written to port 32765.
const BANK: u8 = 7;
const SECOND_SCREEN: u8 = 1 << 3;
const BASIC_ROM: u8 = 1 << 4;
const LOCK: u8 = 1 << 5;

#[derive(Default)]
pub(crate) struct Paging {
    port: u8,
    /// How far below its paged addresses the bank lies, if it is 5 or 2.
    pub(super) alias: u16,
    /// The banks that are paged out. It is empty until one is needed.
    banks: Vec<u8>,
}

impl Paging {
    /// The screen in bank 7, if it is on show.
    pub(super) fn second_screen<'a>(&'a self, memory: &'a [u8; 65536]) -> Option<&'a [u8]> {
        let is_paged = self.port & BANK == 7;
        let bank =
            if is_paged { &memory[PAGED.into()..] } else { self.banks.get(7 * BANK_SIZE..)? };
        (self.port & SECOND_SCREEN != 0).then_some(bank)
    }

    /// A bank that is paged out.
    pub(crate) fn bank(&mut self, number: u8) -> &mut [u8] {
        self.banks.resize(8 * BANK_SIZE, 0);
        &mut self.banks[usize::from(number) * BANK_SIZE..][..BANK_SIZE]
    }
}

impl Board {
    /// A write to port 32765.
    pub(super) fn page(&mut self, value: u8) {
        let paging = &mut self.ports.paging;
        if paging.port & LOCK != 0 || paging.port == value {
            return;
        }
        let top = &mut self.memory.bytes_mut()[PAGED.into()..];
        paging.bank(paging.port & BANK).copy_from_slice(top);
        top.copy_from_slice(paging.bank(value & BANK));
        paging.port = value;
        paging.alias = match value & BANK {
            5 => 32768,
            2 => 16384,
            _ => 0,
        };
    }

    /// What the ROM does within every statement: it writes BANK_M to the port.
    pub(crate) fn follow_paging_variable(&mut self) -> Result<()> {
        if self.model.spec().is_128k {
            self.require_safe_paging(self.memory[BANK_M])?;
            self.page(self.memory[BANK_M]);
        }
        Ok(())
    }

    /// Stops the run if BASIC could not go on after this write to the port.
    pub(super) fn require_safe_paging(&mut self, value: u8) -> Result<()> {
        let cause = if value & (BASIC_ROM | LOCK) != BASIC_ROM {
            "changes the ROM or locks the paging"
        } else if value & BANK != 0 && self.memory.stack_top >= PAGED {
            "pages out BASIC's stack; it needs CLEAR 49151 first"
        } else {
            return Ok(());
        };
        Err(self.unsupported(format!("{value} for port 32765 crashes a 128K, since it {cause}")))
    }

    /// As the RAM disk does. It leaves the choice of screen.
    pub(crate) fn page_first_bank(&mut self) {
        self.memory[BANK_M] &= !BANK;
        self.page(self.memory[BANK_M]);
    }

    /// As a report does. Gives what BANK_M held.
    pub(crate) fn page_for_report(&mut self) -> u8 {
        let before = self.memory[BANK_M];
        if self.model.spec().is_128k {
            self.memory[BANK_M] = BASIC_ROM;
            self.page(BASIC_ROM);
        }
        before
    }
}
