//! The Z80, from its call until it returns to BASIC.

use super::bus::Bus;
use super::entries::{self, KEY_INPUT, STACK_BC};
use super::tape;
use crate::data::number::Number;
use crate::hardware::board::error_return::main_loop;
use crate::hardware::board::interrupts::Waiting;
use crate::spec::model::{Family, Model};
use crate::spec::ram::RAM_START;
use crate::spec::report::Result;
use rustzx_z80::{IntMode, Z80, Z80Bus};

const NOTHING: u8 = 0x00;
const HALT: u8 = 0x76;
/// No interrupt comes straight after EI.
const ENABLE: u8 = 0xFB;
/// The pages that the ROMs keep in the I register. The ZX81's is that of its font.
const COLOUR_PAGE: u8 = 0x3F;
pub(super) const ZX81_PAGE: u8 = 0x1E;
/// What the ZX81's display routine keeps in IX.
pub(super) const ZX81_DISPLAY_RETURN: u16 = 0x0281;
/// Acknowledging an interrupt in mode 2.
pub(super) const INTERRUPT_CYCLES: u32 = 19;

pub(super) struct Processor<'a> {
    pub(super) cpu: Z80,
    pub(super) bus: Bus<'a>,
    /// What SP is once the code has returned to BASIC.
    basic_stack: u16,
    /// Where the stack starts, above what the ROM would have pushed.
    pub(super) stack_top: u16,
    /// The ROM's calculator stack, as far as the supplied routines use it.
    pub(super) numbers: Vec<Number>,
    pub(super) next_interrupt: u64,
    pub(super) was_in_mode_2: bool,
    /// The first byte of the last instruction.
    opcode: u8,
    /// It runs the program's interrupt routine, which nothing interrupts.
    pub(super) is_interrupt: bool,
}

impl<'a> Processor<'a> {
    pub(super) fn new(bus: Bus<'a>, address: u16) -> Processor<'a> {
        let model = bus.zx.model;
        // What the ROM has on the stack in `RANDOMIZE USR address`.
        let (pushed, page) = match model {
            Model::Ts2068 => (22, COLOUR_PAGE),
            Model::Spectrum => (18, COLOUR_PAGE),
            Model::Zx81 => (16, ZX81_PAGE),
        };
        let waiting = bus.zx.interrupts.waiting.last().map(|waiting| waiting.stack);
        let top = waiting.unwrap_or_else(|| bus.zx.memory.stack_pointer());
        let basic_stack = top.wrapping_sub(pushed);
        // Code that unwinds past its own return address must not find zeros, and reset.
        let unwound = main_loop(model).to_le_bytes();
        bus.zx.memory.write(basic_stack, &unwound.repeat(usize::from(pushed) / 2 + 1));
        if waiting.is_none() {
            bus.zx.show_error_address();
        }
        let mut cpu = Z80::default();
        if model.family() == Family::Zx81 {
            cpu.regs.set_ix(ZX81_DISPLAY_RETURN);
        }
        let own = bus.zx.interrupts.own.take();
        cpu.set_im(if own.is_some() { 2 } else { 1 });
        cpu.regs.set_sp(basic_stack);
        cpu.regs.set_bc(address);
        cpu.regs.set_acc(address as u8);
        cpu.regs.set_iy(model.sysvars().err_nr);
        cpu.regs.set_i(own.map_or(page, |own| own.page));
        // R would have counted every instruction of the ROM's, and games take it for a die.
        cpu.regs.set_r((bus.zx.clock.cycles() / 7 % 128) as u8);
        let next_frame = bus.zx.clock.cycles().next_multiple_of(bus.zx.clock.frame_length);
        let next_interrupt = own.map_or(next_frame, |own| own.due);
        let mut processor = Processor {
            cpu,
            bus,
            basic_stack,
            stack_top: top,
            numbers: Vec::new(),
            next_interrupt,
            was_in_mode_2: own.is_some(),
            opcode: 0,
            is_interrupt: false,
        };
        processor.allow_interrupts(!processor.bus.zx.interrupts.is_disabled);
        let return_address = entries::on(model, STACK_BC);
        processor.cpu.regs.set_hl(return_address);
        processor.cpu.regs.set_pc(return_address);
        processor.call(address);
        processor
    }

    /// Runs until the code returns to BASIC, and gives BC.
    pub(super) fn run(&mut self) -> Result<u16> {
        loop {
            let address = self.bus.zx.decoded(self.cpu.regs.get_pc());
            let done = if address < RAM_START && self.has_returned() {
                self.leave_running()?;
                return Ok(self.cpu.regs.get_bc());
            } else if self.bus.zx.is_switched_out(address) {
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
            self.bus.zx.poll()?;
            if self.is_interrupt {
                continue;
            }
            if self.cpu.regs.get_iff1() == self.bus.zx.interrupts.is_disabled {
                self.bus.zx.enable_interrupts(self.cpu.regs.get_iff1());
            }
            if self.bus.zx.clock.cycles() >= self.next_interrupt && self.opcode != ENABLE {
                self.require_usual_display()?;
                self.interrupt();
            }
        }
    }

    /// Does a routine that is supplied, or else one instruction of the owner's ROM.
    fn enter_rom(&mut self, address: u16) -> Result<()> {
        let zx = &mut *self.bus.zx;
        if let Some(routine) = entries::routine(zx.model, address, zx.memory.has_rom) {
            let stack = self.cpu.regs.get_sp().wrapping_sub(2);
            zx.interrupts.waiting.push(Waiting { stack, has_pointers: self.bus.has_pointers });
            let performed = self.perform(routine);
            self.bus.zx.interrupts.waiting.pop();
            return performed;
        }
        if zx.model == Model::Spectrum
            && let Some(entry) = tape::entry(zx.model, address)
        {
            return self.use_tape(entry);
        }
        let why = match entries::closed_part(zx.model, address) {
            Some(part) => format!("in its {part}"),
            None if !zx.memory.has_rom => {
                "which bas2rs does not supply; give your own ROM image with --rom".into()
            }
            None => {
                if address == entries::on(zx.model, KEY_INPUT) {
                    zx.announce_typed_key()?;
                }
                return self.execute(address);
            }
        };
        Err(zx.unsupported(format!(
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
        let zx = &self.bus.zx;
        zx.decoded(self.cpu.regs.get_pc()) == entries::on(zx.model, STACK_BC)
            && self.cpu.regs.get_sp() == self.basic_stack
    }

    fn halt(&mut self) -> Result<()> {
        let zx = &mut *self.bus.zx;
        match zx.model.family() {
            Family::Zx81 => {}
            Family::Colour if !self.cpu.regs.get_iff1() || zx.clock.is_masked => {
                let address = self.cpu.regs.get_pc();
                return Err(zx.unsupported(format!(
                    "machine code halts for ever at address {address}, with interrupts off"
                )));
            }
            Family::Colour => {
                zx.clock.spend(self.next_interrupt.saturating_sub(zx.clock.cycles()) as u32)
            }
        }
        zx.clock.spend(4);
        self.cpu.regs.inc_pc();
        Ok(())
    }

    /// The ROM's own interrupt only keeps FRAMES and LAST K, which are live anyway.
    fn interrupt(&mut self) {
        let zx = &*self.bus.zx;
        self.next_interrupt = (zx.clock.cycles() + 1).next_multiple_of(zx.clock.frame_length);
        if self.is_in_mode_2() && !zx.clock.is_masked {
            self.bus.zx.clock.spend(INTERRUPT_CYCLES);
            self.allow_interrupts(false);
            let handler = self.bus.read_word(u16::from_le_bytes([0xFF, self.cpu.regs.get_i()]), 0);
            self.call(handler);
        }
    }

    pub(super) fn is_in_mode_2(&self) -> bool {
        match self.bus.zx.model.family() {
            Family::Colour => matches!(self.cpu.get_im(), IntMode::Im2),
            Family::Zx81 => false,
        }
    }

    pub(super) fn allow_interrupts(&mut self, allowed: bool) {
        self.cpu.regs.set_iff1(allowed);
        self.cpu.regs.set_iff2(allowed);
    }

    pub(super) fn call(&mut self, address: u16) {
        self.cpu.push_pc_to_stack(&mut self.bus);
        self.cpu.regs.set_pc(address);
    }
}
