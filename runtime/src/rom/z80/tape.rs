//! LD-BYTES, the routine that reads one block from the tape. Loaders enter it at several points,
//! to choose their own border colours or the place that it returns to.

use super::processor::Processor;
use super::routines::{CARRY, ZERO};
use crate::spec::sysvars::BORDCR;
use crate::spec::{Model, Report, Result};
use rustzx_z80::Z80Bus;

// The Spectrum's addresses. The TS2068 has the same code lower down in its extension ROM.
/// SA/LD-RET, which puts back the border and the interrupts.
const FINISH: u16 = 0x053F;
const START: u16 = 0x0556;
const AFTER_START: u16 = 0x0557;
const AFTER_EXCHANGE: u16 = 0x0558;
const DISABLE: u16 = 0x0559;
const PUSH_RETURN: u16 = 0x0561;
const LISTEN: u16 = 0x0562;
/// LD-BREAK, which gives up unless the zero flag is set.
const TEST_BREAK: u16 = 0x056B;
const AWAIT_LEADER: u16 = 0x056C;
const LOWER_ON_TS2068: u16 = START - 0x00FC;
/// LD-BLOCK, which makes a failure report R; the same with the flag of data; and where both go on.
const BLOCK: u16 = 0x0802;
const DATA_BLOCK: u16 = 0x0800;
const AFTER_BLOCK: u16 = 0x0805;

const BORDER_PORT: u16 = 0xFE;
/// What timing a bit leaves in B, and the border's last colour in C.
const AFTER_A_BIT: u16 = 0xB001;

/// The Spectrum's address for a point at which the routine can be entered. On a TS2068 `address`
/// is in the extension ROM.
pub(super) fn entry(model: Model, address: u16) -> Option<u16> {
    let address = match model {
        Model::Spectrum | Model::Spectrum128
            if matches!(address, BLOCK | DATA_BLOCK | AFTER_BLOCK) =>
        {
            return Some(address);
        }
        Model::Spectrum | Model::Spectrum128 => address,
        Model::Ts2068 => address.checked_add(LOWER_ON_TS2068)?,
        Model::Zx81 => return None,
    };
    match address {
        FINISH | START..=AWAIT_LEADER => Some(address),
        _ => None,
    }
}

pub(super) fn is_in_home_rom(model: Model) -> bool {
    !model.spec().rom.tape_routines.is_empty()
}

impl Processor<'_> {
    /// Does as much of the routine as lies after `entry`, and returns from it.
    pub(super) fn use_tape(&mut self, entry: u16) -> Result<()> {
        let flags = self.cpu.regs.get_flags();
        match entry {
            DATA_BLOCK | BLOCK => {
                if entry == DATA_BLOCK {
                    self.cpu.regs.set_acc(0xFF);
                }
                self.cpu.regs.set_pc(AFTER_BLOCK);
                self.call(START);
                return Ok(());
            }
            AFTER_BLOCK if flags & CARRY == 0 => return Err(Report::TapeLoadingError.into()),
            AFTER_BLOCK => {}
            FINISH => {
                let border = self.bus.board.memory[BORDCR] >> 3 & 7;
                self.bus.write_io(BORDER_PORT, border);
                self.allow_interrupts(true);
            }
            TEST_BREAK if flags & ZERO == 0 => {}
            _ => {
                self.prepare_to_listen(entry);
                self.read_block()?;
            }
        }
        // The block may have been loaded over the return address.
        self.cpu.pop_pc_from_stack(&mut self.bus);
        Ok(())
    }

    fn prepare_to_listen(&mut self, entry: u16) {
        let regs = &mut self.cpu.regs;
        match entry {
            // With 255 in D, the zero flag says that the block's flag is data like the rest.
            START if regs.get_d() == 0xFF => _ = regs.set_flags(regs.get_flags() | ZERO),
            START => _ = regs.set_flags(regs.get_flags() & !ZERO),
            AFTER_START | AFTER_EXCHANGE => _ = regs.set_de(regs.get_de().wrapping_sub(256)),
            _ => {}
        }
        if entry < AFTER_EXCHANGE {
            regs.swap_af_alt();
        }
        if entry < PUSH_RETURN {
            regs.set_hl(match self.bus.board.model {
                Model::Ts2068 => FINISH - LOWER_ON_TS2068,
                Model::Spectrum | Model::Spectrum128 | Model::Zx81 => FINISH,
            });
        }
        if entry < LISTEN {
            regs.set_pc(regs.get_hl());
            self.cpu.push_pc_to_stack(&mut self.bus);
        }
        if entry <= DISABLE {
            self.allow_interrupts(false);
        }
    }

    /// Loads DE bytes to IX, or without the carry flag verifies them, from a block whose flag is in
    /// A. Those two are in the other AF. It gives the carry flag if all is well.
    fn read_block(&mut self) -> Result<()> {
        let Some(block) = self.bus.board.reel.next_block() else {
            return Err(self.bus.board.unsupported(
                "machine code waits for a block, and the program's tape has no more".into(),
            ));
        };
        let regs = &mut self.cpu.regs;
        regs.swap_af_alt();
        let [flags, wanted_flag] = regs.get_af().to_le_bytes();
        regs.swap_af_alt();
        regs.set_bc(AFTER_A_BIT);
        self.bus.write_io(BORDER_PORT, AFTER_A_BIT as u8);
        let (mut expects_flag, mut parity) = (flags & ZERO == 0, 0);
        for &byte in block {
            parity ^= byte;
            self.cpu.regs.set_hl(u16::from_le_bytes([byte, parity]));
            let (address, left) = (self.cpu.regs.get_ix(), self.cpu.regs.get_de());
            if left == 0 {
                self.answer(parity, parity == 0, parity == 1);
                return Ok(());
            }
            let expected = if expects_flag {
                wanted_flag
            } else if flags & CARRY == 0 {
                self.bus.read_internal(address)
            } else {
                self.bus.write_internal(address, byte);
                byte
            };
            if let Some(halt) = self.bus.failure {
                return Err(halt);
            } else if expected != byte {
                self.answer(expected ^ byte, false, false);
                return Ok(());
            }
            if !std::mem::take(&mut expects_flag) {
                self.cpu.regs.set_ix(address.wrapping_add(1));
                self.cpu.regs.set_de(left - 1);
            }
        }
        // The block was too short, and the count in B has run out in the silence after it.
        self.cpu.regs.set_bc(AFTER_A_BIT & 0xFF);
        self.cpu.regs.set_hl(u16::from_le_bytes([1, parity]));
        self.answer(0, false, true);
        Ok(())
    }

    fn answer(&mut self, a: u8, has_carry: bool, is_zero: bool) {
        let carry = if has_carry { CARRY } else { 0 };
        let zero = if is_zero { ZERO } else { 0 };
        self.cpu.regs.set_af(u16::from_le_bytes([carry | zero, a]));
    }
}
