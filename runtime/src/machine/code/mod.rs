//! USR: the program's own machine code, on a Z80 that shares the machine's memory and clock.

mod bus;
mod entries;
mod routines;
#[cfg(test)]
mod tests;

pub use entries::rom_call_is_supplied;

use super::Machine;
use super::sysvars::{ERR_NR, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::report::Result;
use crate::variables::Visible;
use bus::Bus;
use entries::Routine;
use rustzx_z80::{IntMode, Z80, Z80Bus};

const RAM_START: u16 = 16384;
const HALT: u8 = 0x76;
/// The pages that the ROMs keep in the I register. The ZX81's is that of its font.
const COLOUR_PAGE: u8 = 0x3F;
const ZX81_PAGE: u8 = 0x1E;
/// Acknowledging an interrupt in mode 2.
const INTERRUPT_CYCLES: u32 = 19;

impl Machine {
    /// USR of a number.
    #[inline]
    pub fn usr(&mut self, v: &mut dyn Visible, address: impl Into<Number>) -> Result<i32> {
        self.call_machine_code(v, address.into())
    }

    fn call_machine_code(&mut self, v: &mut dyn Visible, address: Number) -> Result<i32> {
        let address = address.to_word()?;
        let strings = if self.model == Model::Zx81 { Vec::new() } else { self.show_arguments() };
        let mut processor = Processor::new(Bus::new(self, v), address);
        let returned = processor.run();
        let settled = processor.bus.settle();
        if strings
            .iter()
            .any(|(address, text)| *self.text_at(*address, text.len() as u16) != **text)
        {
            self.note_once("argument", || {
                "machine code changed a string given to FN, and only a copy of it was changed"
                    .into()
            });
        }
        let result = returned?;
        settled?;
        self.stop_if_zx81_has_report()?;
        Ok(result.into())
    }
}

struct Processor<'a> {
    cpu: Z80,
    bus: Bus<'a>,
    /// What SP is once the code has returned to BASIC.
    basic_stack: u16,
    /// The ROM's calculator stack, as far as the supplied routines use it.
    numbers: Vec<Number>,
    next_interrupt: u64,
}

impl<'a> Processor<'a> {
    fn new(bus: Bus<'a>, address: u16) -> Processor<'a> {
        let model = bus.zx.model;
        // What the ROM has on the stack in `RANDOMIZE USR address`.
        let (pushed, base, page) = match model {
            Model::Ts2068 => (22, ERR_NR, COLOUR_PAGE),
            Model::Spectrum => (18, ERR_NR, COLOUR_PAGE),
            Model::Zx81 => (16, zx81::ERR_NR, ZX81_PAGE),
        };
        let basic_stack = bus.zx.stack_pointer().wrapping_sub(pushed);
        // Code that unwinds past its own return address must not find zeros, and reset.
        let unwound = entries::main_loop(model).to_le_bytes();
        bus.zx.memory.write(basic_stack, &unwound.repeat(usize::from(pushed) / 2 + 1));
        let mut cpu = Z80::default();
        cpu.set_im(1);
        cpu.regs.set_sp(basic_stack);
        cpu.regs.set_bc(address);
        cpu.regs.set_acc(address as u8);
        cpu.regs.set_iy(base);
        cpu.regs.set_i(page);
        // R would have counted every instruction of the ROM's, and games take it for a die.
        cpu.regs.set_r((bus.zx.cycles() / 7 % 128) as u8);
        let next_interrupt = bus.zx.cycles().next_multiple_of(bus.zx.frame_length());
        let mut processor =
            Processor { cpu, bus, basic_stack, numbers: Vec::new(), next_interrupt };
        processor.allow_interrupts(true);
        let return_address = entries::address(model, Routine::StackBc);
        processor.cpu.regs.set_hl(return_address);
        processor.cpu.regs.set_pc(return_address);
        processor.call(address);
        processor
    }

    /// Runs until the code returns to BASIC, and gives BC.
    fn run(&mut self) -> Result<u16> {
        loop {
            let address = self.bus.zx.decoded(self.cpu.regs.get_pc());
            if address < RAM_START {
                if self.enter_rom(address)? {
                    self.note_what_is_left_running();
                    return Ok(self.cpu.regs.get_bc());
                }
            } else if self.bus.read_internal(address) == HALT {
                self.halt()?;
            } else {
                self.cpu.emulate(&mut self.bus);
            }
            if let Some(halt) = self.bus.failure {
                return Err(halt);
            }
            self.bus.zx.poll()?;
            if self.bus.zx.cycles() >= self.next_interrupt {
                self.interrupt();
            }
        }
    }

    /// Does the work of the ROM's routine at `address`. True if that is the way back to BASIC.
    fn enter_rom(&mut self, address: u16) -> Result<bool> {
        match entries::routine(self.bus.zx.model, address) {
            Some(Routine::StackBc) if self.has_returned() => Ok(true),
            Some(routine) => self.perform(routine).map(|()| false),
            None => Err(self.bus.zx.unsupported(format!(
                "machine code calls the ROM at address {address} ({address:04X}h), which bas2rs \
                 does not supply"
            ))),
        }
    }

    fn has_returned(&self) -> bool {
        self.cpu.regs.get_sp() == self.basic_stack
    }

    fn halt(&mut self) -> Result<()> {
        let zx = &mut *self.bus.zx;
        if zx.model != Model::Zx81 {
            if !self.cpu.regs.get_iff1() {
                let address = self.cpu.regs.get_pc();
                return Err(zx.unsupported(format!(
                    "machine code halts for ever at address {address}, with interrupts off"
                )));
            }
            zx.spend(self.next_interrupt.saturating_sub(zx.cycles()) as u32);
        }
        zx.spend(4);
        self.cpu.regs.inc_pc();
        Ok(())
    }

    /// The ROM's own interrupt only keeps FRAMES and LAST K, which are live anyway.
    fn interrupt(&mut self) {
        let zx = &*self.bus.zx;
        self.next_interrupt = (zx.cycles() + 1).next_multiple_of(zx.frame_length());
        if zx.model != Model::Zx81 && self.is_in_mode_2() && self.cpu.regs.get_iff1() {
            self.bus.zx.spend(INTERRUPT_CYCLES);
            self.allow_interrupts(false);
            let handler = self.bus.read_word(u16::from_le_bytes([0xFF, self.cpu.regs.get_i()]), 0);
            self.call(handler);
        }
    }

    fn is_in_mode_2(&self) -> bool {
        matches!(self.cpu.get_im(), IntMode::Im2)
    }

    fn allow_interrupts(&mut self, allowed: bool) {
        self.cpu.regs.set_iff1(allowed);
        self.cpu.regs.set_iff2(allowed);
    }

    fn call(&mut self, address: u16) {
        self.cpu.push_pc_to_stack(&mut self.bus);
        self.cpu.regs.set_pc(address);
    }

    fn note_what_is_left_running(&mut self) {
        let left = match self.bus.zx.model {
            Model::Zx81 if self.cpu.regs.get_i() != ZX81_PAGE => "a display of its own",
            _ if self.is_in_mode_2() => "an interrupt routine",
            _ => return,
        };
        self.bus.zx.note_once(left, || format!("machine code sets up {left}, which is not run"));
    }
}
