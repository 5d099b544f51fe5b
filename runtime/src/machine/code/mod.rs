//! USR: the program's own machine code, on a Z80 that shares the machine's memory and clock.

mod bus;
mod entries;
mod processor;
mod routines;
#[cfg(test)]
mod tests;

pub use entries::rom_call_is_supplied;

use super::Machine;
use crate::model::{Family, Model};
use crate::number::Number;
use crate::report::Result;
use crate::variables::Visible;
use bus::Bus;
use processor::{INTERRUPT_CYCLES, Processor};

/// The bit of the TS2068's port 255 that stops the frame interrupt.
const NO_INTERRUPTS: u8 = 1 << 6;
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
    /// DI is in force, which lasts into BASIC.
    is_disabled: bool,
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
        self.take_own_interrupts()?;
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
        self.code.interrupt.filter(|_| !self.clock.is_masked).map_or(u64::MAX, |own| own.due)
    }

    /// EI and DI. A ZX81's interrupts belong to its display.
    pub(super) fn enable_interrupts(&mut self, enabled: bool) {
        self.code.is_disabled = match self.model.family() {
            Family::Colour => !enabled,
            Family::Zx81 => false,
        };
        self.review_interrupts();
    }

    /// To be called when the processor or port 255 may have let interrupts through, or shut them out.
    pub(super) fn review_interrupts(&mut self) {
        let is_masked = self.code.is_disabled || self.video_mode & NO_INTERRUPTS != 0;
        if is_masked != self.clock.is_masked {
            self.settle();
            self.clock.is_masked = is_masked;
            let overdue =
                self.code.interrupt.map_or(0, |own| self.cycles().saturating_sub(own.due));
            self.miss_own_interrupts(overdue.next_multiple_of(self.frame_length()));
        }
    }

    /// Runs that routine for each frame that has passed.
    #[inline]
    pub(super) fn take_own_interrupts(&mut self) -> Result<()> {
        if self.code.interrupt.is_some() { self.run_own_interrupts() } else { Ok(()) }
    }

    fn run_own_interrupts(&mut self) -> Result<()> {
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
