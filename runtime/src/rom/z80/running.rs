//! The Z80 at work, from its call until it returns to BASIC.

use super::processor::Processor;
use super::{entries, tape};
use crate::hardware::board::interrupts::Waiting;
use crate::spec::{Family, RAM_START, Result};
use rustzx_z80::Z80Bus;

const NOTHING: u8 = 0x00;
const HALT: u8 = 0x76;
/// No interrupt comes straight after EI.
const ENABLE: u8 = 0xFB;
/// Acknowledging an interrupt in mode 2.
pub(super) const INTERRUPT_CYCLES: u32 = 19;

impl Processor<'_> {
    /// Runs until the code returns to BASIC, and gives BC.
    pub(super) fn run(&mut self) -> Result<u16> {
        loop {
            let address = self.bus.board.decoded(self.cpu.regs.get_pc());
            let done = if address < RAM_START && self.has_returned() {
                self.leave_running()?;
                return Ok(self.cpu.regs.get_bc());
            } else if self.bus.board.is_switched_out(address) && !self.is_in_cartridge(address) {
                self.enter_other_bank(address)
            } else if address >= RAM_START {
                self.execute(address)
            } else {
                self.enter_rom(address)
            };
            if let Err(halt) = done {
                self.handle(halt)?;
            }
            if let Some(halt) = self.bus.failure {
                return Err(halt);
            }
            self.bus.board.poll()?;
            if self.is_interrupt {
                continue;
            }
            if self.cpu.regs.get_iff1() == self.bus.board.interrupts.is_disabled {
                self.bus.board.enable_interrupts(self.cpu.regs.get_iff1());
            }
            if self.bus.board.clock.cycles() >= self.next_interrupt && self.opcode != ENABLE {
                self.require_usual_display()?;
                self.interrupt();
            }
        }
    }

    /// Does a routine that is supplied, or else one instruction of the owner's ROM.
    fn enter_rom(&mut self, address: u16) -> Result<()> {
        let board = &mut *self.bus.board;
        if let Some(routine) = entries::routine(board.model, address, board.memory.has_rom) {
            let stack = self.cpu.regs.get_sp().wrapping_sub(2);
            board.interrupts.waiting.push(Waiting { stack, has_pointers: self.bus.has_pointers });
            let performed = self.perform(routine);
            self.bus.board.interrupts.waiting.pop();
            return performed;
        }
        if tape::is_in_home_rom(board.model)
            && let Some(entry) = tape::entry(board.model, address)
        {
            return self.use_tape(entry);
        }
        let why = match entries::closed_part(board.model, address) {
            Some(part) => format!("in its {part}"),
            None if !board.memory.has_rom => {
                "which bas2rs does not supply; give your own ROM image with --rom".into()
            }
            None => {
                if Some(address) == board.model.spec().rom.key_input {
                    board.announce_typed_key()?;
                }
                return self.execute(address);
            }
        };
        Err(board.unsupported(format!(
            "machine code calls the ROM at address {address} ({address:04X}h), {why}"
        )))
    }

    #[inline]
    fn execute(&mut self, address: u16) -> Result<()> {
        self.bus.instruction = address;
        self.opcode = self.bus.read_internal(address);
        if self.opcode == HALT {
            return self.halt();
        } else if self.opcode == NOTHING && self.is_in_dispatcher(address) {
            return self.enter_dispatcher(address);
        }
        self.cpu.emulate(&mut self.bus);
        Ok(())
    }

    fn has_returned(&self) -> bool {
        let board = &self.bus.board;
        board.decoded(self.cpu.regs.get_pc()) == board.model.spec().rom.usr_return
            && self.cpu.regs.get_sp() == self.basic_stack
    }

    fn halt(&mut self) -> Result<()> {
        let board = &mut *self.bus.board;
        match board.model.family() {
            Family::Zx81 => {}
            Family::Colour if !self.cpu.regs.get_iff1() || board.clock.is_masked => {
                let address = self.cpu.regs.get_pc();
                return Err(board.unsupported(format!(
                    "machine code halts for ever at address {address}, with interrupts off"
                )));
            }
            Family::Colour => {
                board.clock.spend(self.next_interrupt.saturating_sub(board.clock.cycles()) as u32)
            }
        }
        board.clock.spend(4);
        self.cpu.regs.inc_pc();
        Ok(())
    }

    /// The ROM's own interrupt only keeps FRAMES and LAST K, which are live anyway.
    fn interrupt(&mut self) {
        let board = &*self.bus.board;
        self.next_interrupt = (board.clock.cycles() + 1).next_multiple_of(board.clock.frame_length);
        if self.is_in_mode_2() && !board.clock.is_masked {
            self.bus.board.clock.spend(INTERRUPT_CYCLES);
            self.allow_interrupts(false);
            let handler = self.bus.read_word(u16::from_le_bytes([0xFF, self.cpu.regs.get_i()]), 0);
            self.call(handler);
        }
    }
}
