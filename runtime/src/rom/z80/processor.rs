//! The Z80 and its state, as USR finds it.

use super::bus::Bus;
use crate::data::Number;
use crate::spec::{Family, Rom};
use rustzx_z80::{IntMode, Z80};

/// What the ZX81's display routine keeps in IX.
pub(super) const ZX81_DISPLAY_RETURN: u16 = 0x0281;
pub(super) struct Processor<'a> {
    pub(super) cpu: Z80,
    pub(super) bus: Bus<'a>,
    /// What SP is once the code has returned to BASIC.
    pub(super) basic_stack: u16,
    /// Where the stack starts, above what the ROM would have pushed.
    pub(super) stack_top: u16,
    /// The ROM's calculator stack, as far as the supplied routines use it.
    pub(super) numbers: Vec<Number>,
    pub(super) next_interrupt: u64,
    pub(super) was_in_mode_2: bool,
    /// The first byte of the last instruction.
    pub(super) opcode: u8,
    /// It runs the program's interrupt routine, which nothing interrupts.
    pub(super) is_interrupt: bool,
}

impl<'a> Processor<'a> {
    pub(super) fn new(bus: Bus<'a>, address: u16) -> Processor<'a> {
        let model = bus.board.model;
        let Rom { pushed_by_usr: pushed, interrupt_page: page, .. } = model.spec().rom;
        let waiting = bus.board.interrupts.waiting.last().map(|waiting| waiting.stack);
        let top = waiting.unwrap_or_else(|| bus.board.memory.stack_pointer());
        let basic_stack = top.wrapping_sub(pushed);
        // Code that unwinds past its own return address must not find zeros, and reset.
        let unwound = model.spec().rom.main_loop.to_le_bytes();
        bus.board.memory.write(basic_stack, &unwound.repeat(usize::from(pushed) / 2 + 1));
        if waiting.is_none() {
            bus.board.show_error_address();
        }
        let mut cpu = Z80::default();
        if model.family() == Family::Zx81 {
            cpu.regs.set_ix(ZX81_DISPLAY_RETURN);
        }
        let own = bus.board.interrupts.own.take();
        cpu.set_im(if own.is_some() { 2 } else { 1 });
        cpu.regs.set_sp(basic_stack);
        cpu.regs.set_bc(address);
        cpu.regs.set_acc(address as u8);
        cpu.regs.set_iy(model.sysvars().err_nr);
        cpu.regs.set_i(own.map_or(page, |own| own.page));
        // R would have counted every instruction of the ROM's, and games take it for a die.
        cpu.regs.set_r((bus.board.clock.cycles() / 7 % 128) as u8);
        let next_frame = bus.board.clock.cycles().next_multiple_of(bus.board.clock.frame_length);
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
        processor.allow_interrupts(!processor.bus.board.interrupts.is_disabled);
        let return_address = model.spec().rom.usr_return;
        processor.cpu.regs.set_hl(return_address);
        processor.cpu.regs.set_pc(return_address);
        processor.call(address);
        processor
    }

    pub(super) fn is_in_mode_2(&self) -> bool {
        match self.bus.board.model.family() {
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
