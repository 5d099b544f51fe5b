//! Code that a TS2068 has outside its home ROM: the extension ROM, and the routines that it copies
//! into RAM to switch between banks.

use super::processor::Processor;
use super::tape;
use crate::hardware::board::banks::EXTENSION;
use crate::hardware::board::ports::{BANKS, DISPLAY_CONTROL};
use crate::spec::{Model, Result};
use std::ops::Range;

/// Where those routines would be. Here it holds zeros, unless the program has put its own there.
const DISPATCHER: Range<u16> = 0x6200..0x6840;
const BANK_ENABLE: u16 = 0x6499;
const DOCK_BANK: u8 = 0;
const EXTENSION_BANK: u8 = 0xFE;
const REPORT: u16 = 0x0008;

impl Processor<'_> {
    /// Runs code at an address that is switched out of the home bank.
    pub(super) fn enter_other_bank(&mut self, address: u16) -> Result<()> {
        let board = &mut *self.bus.board;
        if !board.has_extension_rom_in() {
            return Err(board.unsupported(format!(
                "machine code runs at address {address} in the cartridge dock, which is empty"
            )));
        }
        match tape::entry(board.model, address) {
            Some(entry) => self.use_tape(entry),
            None if address == REPORT => {
                self.enable_bank(0xFF, 0);
                self.perform(|z80, _| z80.report())
            }
            None => Err(board.lacks_extension_rom("calls", address)),
        }
    }

    pub(super) fn is_in_cartridge(&self, address: u16) -> bool {
        !self.bus.board.has_extension_rom_in() && self.bus.board.read_dock(address).is_some()
    }

    pub(super) fn is_in_dispatcher(&self, address: u16) -> bool {
        let board = &self.bus.board;
        board.model == Model::Ts2068
            && DISPATCHER.contains(&address)
            && board.memory.bytes()[address.into()..][..8] == [0; 8]
    }

    pub(super) fn enter_dispatcher(&mut self, address: u16) -> Result<()> {
        if address != BANK_ENABLE {
            return Err(self.bus.board.unsupported(format!(
                "machine code calls the ROM's routine in RAM at address {address} \
                 ({address:04X}h), which bas2rs does not supply"
            )));
        }
        self.enable_bank(self.cpu.regs.get_b(), self.cpu.regs.get_c());
        self.cpu.pop_pc_from_stack(&mut self.bus);
        Ok(())
    }

    /// Gives a bank each 8K whose bit in `others` is 0.
    fn enable_bank(&mut self, bank: u8, others: u8) {
        let board = &mut *self.bus.board;
        let [switched, control] = [BANKS, DISPLAY_CONTROL].map(|port| board.read_port(port.into()));
        let takes_first = others & 1 == 0;
        let (switched, control) = match bank {
            DOCK_BANK if others == 0xFF => (0, control),
            DOCK_BANK => (!others, control & !EXTENSION),
            EXTENSION_BANK if takes_first => (switched | 1, control | EXTENSION),
            EXTENSION_BANK => (switched & !1, control & !EXTENSION),
            _ if takes_first => (switched & others, control & !EXTENSION),
            _ => (switched & others, control),
        };
        board.write_port(BANKS.into(), switched);
        board.write_port(DISPLAY_CONTROL.into(), control);
    }
}
