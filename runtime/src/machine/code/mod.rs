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

/// Of routines that print, and so call routines that print.
const DEEPEST_NESTING: usize = 16;

/// Who calls code in the middle of a statement, where the variables cannot be reached.
#[derive(Clone, Copy)]
enum Caller {
    Channel { routine: u16, code: u8 },
    Interrupt,
}

/// Interrupt mode 2, while BASIC is running.
#[derive(Clone, Copy)]
struct OwnInterrupt {
    /// The I register.
    page: u8,
    due: u64,
}

#[derive(Default)]
pub(crate) struct Code {
    /// Set by the first USR, so that a program without one does not link the Z80.
    runner: Option<fn(&mut Machine, Caller) -> Result<()>>,
    interrupt: Option<OwnInterrupt>,
    /// The stack pointer of each processor that is waiting for a routine of the ROM.
    stacks: Vec<u16>,
}

impl Machine {
    /// USR of a number.
    #[inline]
    pub fn usr(&mut self, v: &mut dyn Visible, address: impl Into<Number>) -> Result<i32> {
        self.call_machine_code(v, address.into())
    }

    fn call_machine_code(&mut self, v: &mut dyn Visible, address: Number) -> Result<i32> {
        let address = address.to_word()?;
        let strings = if self.model == Model::Zx81 { Vec::new() } else { self.show_arguments() };
        self.code.runner = Some(Machine::run_unseen);
        let mut processor = Processor::new(Bus::new(self, Some(v)), address);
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

    /// Sends a code to a channel whose output routine is not the ROM's usual one.
    #[cold]
    pub(crate) fn print_through(&mut self, routine: u16, code: u8) -> Result<()> {
        match self.code.runner {
            Some(run) if self.code.stacks.len() < DEEPEST_NESTING => {
                run(self, Caller::Channel { routine, code })
            }
            Some(_) => Err(self.unsupported("a channel's routine keeps printing to itself".into())),
            None => Err(self.unsupported(format!(
                "the channel prints through a routine of its own at {routine}, which bas2rs can \
                 call only in a program that has used USR"
            ))),
        }
    }

    /// The machine time at which the program's own interrupt routine is next due.
    pub(super) fn next_own_interrupt(&self) -> u64 {
        self.code.interrupt.map_or(u64::MAX, |interrupt| interrupt.due)
    }

    /// Runs that routine for each frame that has passed.
    pub(super) fn take_own_interrupts(&mut self) -> Result<()> {
        let now = self.cycles();
        while let (Some(run), true) = (self.code.runner, self.next_own_interrupt() <= now) {
            run(self, Caller::Interrupt)?;
        }
        Ok(())
    }

    /// Puts that routine off by the whole frames in these cycles.
    pub(super) fn miss_own_interrupts(&mut self, cycles: u64) {
        let missed = cycles - cycles % self.frame_length();
        self.code.interrupt.iter_mut().for_each(|interrupt| interrupt.due += missed);
        self.rearm();
    }

    fn run_unseen(&mut self, caller: Caller) -> Result<()> {
        let (address, code) = match caller {
            Caller::Channel { routine, code } => (routine, code),
            Caller::Interrupt => {
                let page = self.code.interrupt.map_or(0, |interrupt| interrupt.page);
                (self.spend(INTERRUPT_CYCLES).memory.word(u16::from_le_bytes([0xFF, page])), 0)
            }
        };
        let mut processor = Processor::new(Bus::new(self, None), address);
        processor.cpu.regs.set_acc(code);
        if let Caller::Interrupt = caller {
            processor.allow_interrupts(false);
            processor.is_interrupt = true;
        }
        let start = processor.bus.zx.cycles();
        processor.run()?;
        if let Caller::Interrupt = caller {
            self.miss_own_interrupts(self.cycles() - start + self.frame_length());
        }
        Ok(())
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
    /// It runs the program's interrupt routine, which nothing interrupts.
    is_interrupt: bool,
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
        let top = bus.zx.code.stacks.last().copied().unwrap_or_else(|| bus.zx.stack_pointer());
        let basic_stack = top.wrapping_sub(pushed);
        // Code that unwinds past its own return address must not find zeros, and reset.
        let unwound = entries::main_loop(model).to_le_bytes();
        bus.zx.memory.write(basic_stack, &unwound.repeat(usize::from(pushed) / 2 + 1));
        let mut cpu = Z80::default();
        let own = bus.zx.code.interrupt.take();
        cpu.set_im(if own.is_some() { 2 } else { 1 });
        cpu.regs.set_sp(basic_stack);
        cpu.regs.set_bc(address);
        cpu.regs.set_acc(address as u8);
        cpu.regs.set_iy(base);
        cpu.regs.set_i(own.map_or(page, |own| own.page));
        // R would have counted every instruction of the ROM's, and games take it for a die.
        cpu.regs.set_r((bus.zx.cycles() / 7 % 128) as u8);
        let next_frame = bus.zx.cycles().next_multiple_of(bus.zx.frame_length());
        let next_interrupt = own.map_or(next_frame, |own| own.due);
        let mut processor = Processor {
            cpu,
            bus,
            basic_stack,
            numbers: Vec::new(),
            next_interrupt,
            is_interrupt: false,
        };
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
                    self.leave_running();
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
            if self.bus.zx.cycles() >= self.next_interrupt && !self.is_interrupt {
                self.interrupt();
            }
        }
    }

    /// Does the work of the ROM's routine at `address`. True if that is the way back to BASIC.
    fn enter_rom(&mut self, address: u16) -> Result<bool> {
        match entries::routine(self.bus.zx.model, address) {
            Some(Routine::StackBc) if self.has_returned() => Ok(true),
            Some(routine) => {
                self.bus.zx.code.stacks.push(self.cpu.regs.get_sp().wrapping_sub(2));
                let performed = self.perform(routine);
                self.bus.zx.code.stacks.pop();
                performed.map(|()| false)
            }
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

    fn leave_running(&mut self) {
        let (page, is_in_mode_2) = (self.cpu.regs.get_i(), self.is_in_mode_2());
        let zx = &mut *self.bus.zx;
        if zx.model != Model::Zx81 && is_in_mode_2 {
            zx.code.interrupt = Some(OwnInterrupt { page, due: self.next_interrupt });
            zx.rearm();
        } else if zx.model == Model::Zx81 && page != ZX81_PAGE {
            zx.note_once("display", || {
                "machine code sets up a display of its own, which is not run".into()
            });
        }
    }
}
