//! The program's own machine code where it runs beside BASIC: in mode 2, or as a channel's routine.

use super::Board;
use crate::spec::{Family, Place, Result};

/// The bit of the TS2068's port 255 that stops the frame interrupt.
const NO_INTERRUPTS: u8 = 1 << 6;
/// Of routines that print, and so call routines that print.
const DEEPEST_NESTING: usize = 16;

/// Who calls code in the middle of a statement, where the variables cannot be reached.
#[derive(Clone, Copy)]
pub(crate) enum Caller {
    /// An output routine takes the code in A.
    Channel {
        routine: u16,
        code: u8,
    },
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
    pub(crate) own: Option<OwnInterrupt>,
    /// DI is in force, which lasts into BASIC.
    pub(crate) is_disabled: bool,
    /// The strings in quotes that machine code has changed through FN, and where they were passed.
    pub(crate) changed_literals: Vec<(Place, Vec<u8>)>,
    /// Each processor that is waiting for a routine of the ROM.
    pub(crate) waiting: Vec<Waiting>,
}

#[derive(Clone, Copy)]
pub(crate) struct Waiting {
    pub(crate) stack: u16,
    /// It has had the system variables worked out, and may have changed them since.
    pub(crate) has_pointers: bool,
}

impl Board {
    /// Calls a channel's routine that is not the ROM's usual one, and gives AF.
    #[cold]
    pub(crate) fn call_channel(&mut self, routine: u16, code: u8) -> Result<u16> {
        if self.interrupts.waiting.len() >= DEEPEST_NESTING {
            return Err(self.unsupported("a channel's routine keeps printing to itself".into()));
        }
        (self.vectors.run_code)(self, Caller::Channel { routine, code })
    }

    /// The machine time at which the program's own interrupt routine is next due.
    pub(crate) fn next_own_interrupt(&self) -> u64 {
        match self.interrupts.own {
            Some(own) if !self.clock.is_masked => own.due,
            _ => u64::MAX,
        }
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
        while self.next_own_interrupt() <= now {
            (self.vectors.run_code)(self, Caller::Interrupt)?;
        }
        Ok(())
    }

    /// Runs that routine for a frame spent waiting for a key, in which no machine time has passed.
    pub(super) fn interrupt_wait(&mut self) -> Result<()> {
        let due = self.next_own_interrupt();
        if due == u64::MAX {
            return Ok(());
        }
        (self.vectors.run_code)(self, Caller::Interrupt)?;
        if let Some(own) = &mut self.interrupts.own {
            own.due = due;
        }
        self.rearm();
        Ok(())
    }

    /// Puts that routine off by the whole frames in these cycles.
    pub(crate) fn miss_own_interrupts(&mut self, cycles: u64) {
        let missed = cycles - cycles % self.clock.frame_length;
        self.interrupts.own.iter_mut().for_each(|interrupt| interrupt.due += missed);
        self.rearm();
    }
}
