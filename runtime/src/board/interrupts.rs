//! The program's own machine code where it runs beside BASIC: in mode 2, or as a channel's routine.

use super::Board;
use crate::model::Family;
use crate::report::Result;

/// The bit of the TS2068's port 255 that stops the frame interrupt.
const NO_INTERRUPTS: u8 = 1 << 6;
/// Of routines that print, and so call routines that print.
const DEEPEST_NESTING: usize = 16;

/// Who calls code in the middle of a statement, where the variables cannot be reached.
#[derive(Clone, Copy)]
pub(crate) enum Caller {
    Channel { routine: u16, code: u8 },
    Interrupt,
}

/// Interrupt mode 2, while BASIC is running.
#[derive(Clone, Copy)]
pub(crate) struct OwnInterrupt {
    /// The I register.
    pub(crate) page: u8,
    pub(crate) due: u64,
}

#[derive(Default)]
pub(crate) struct Interrupts {
    /// Set by the first USR, so that a program without one does not link the Z80.
    pub(crate) runner: Option<fn(&mut Board, Caller) -> Result<()>>,
    pub(crate) own: Option<OwnInterrupt>,
    /// DI is in force, which lasts into BASIC.
    pub(crate) is_disabled: bool,
    /// The stack pointer of each processor that is waiting for a routine of the ROM.
    pub(crate) stacks: Vec<u16>,
}

impl Board {
    /// Sends a code to a channel whose output routine is not the ROM's usual one.
    #[cold]
    pub(crate) fn print_through(&mut self, routine: u16, code: u8) -> Result<()> {
        match self.interrupts.runner {
            Some(run) if self.interrupts.stacks.len() < DEEPEST_NESTING => {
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
    pub(crate) fn next_own_interrupt(&self) -> u64 {
        self.interrupts.own.filter(|_| !self.clock.is_masked).map_or(u64::MAX, |own| own.due)
    }

    /// EI and DI. A ZX81's interrupts belong to its display.
    pub(crate) fn enable_interrupts(&mut self, enabled: bool) {
        self.interrupts.is_disabled = match self.model.family() {
            Family::Colour => !enabled,
            Family::Zx81 => false,
        };
        self.review_interrupts();
    }

    /// To be called when the processor or port 255 may have let interrupts through, or shut them out.
    pub(crate) fn review_interrupts(&mut self) {
        let is_masked = self.interrupts.is_disabled || self.ports.video_mode & NO_INTERRUPTS != 0;
        if is_masked != self.clock.is_masked {
            self.clock.settle();
            self.clock.is_masked = is_masked;
            let overdue =
                self.interrupts.own.map_or(0, |own| self.clock.cycles().saturating_sub(own.due));
            self.miss_own_interrupts(overdue.next_multiple_of(self.clock.frame_length));
        }
    }

    /// Runs that routine for each frame that has passed.
    #[inline]
    pub(crate) fn take_own_interrupts(&mut self) -> Result<()> {
        if self.has_own_interrupts() { self.run_own_interrupts() } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn has_own_interrupts(&self) -> bool {
        self.interrupts.own.is_some()
    }

    fn run_own_interrupts(&mut self) -> Result<()> {
        let now = self.clock.cycles();
        while let (Some(run), true) = (self.interrupts.runner, self.next_own_interrupt() <= now) {
            run(self, Caller::Interrupt)?;
        }
        Ok(())
    }

    /// Puts that routine off by the whole frames in these cycles.
    pub(crate) fn miss_own_interrupts(&mut self, cycles: u64) {
        let missed = cycles - cycles % self.clock.frame_length;
        self.interrupts.own.iter_mut().for_each(|interrupt| interrupt.due += missed);
        self.rearm();
    }
}
