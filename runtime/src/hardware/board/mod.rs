//! The hardware: memory, clock and ports, wired to a host. It knows no statement that prints.

pub(crate) mod banks;
pub(crate) mod error_return;
mod frames;
pub(crate) mod interrupts;
mod keyboard;
pub(crate) mod outside;
pub(crate) mod paging;
mod peek;
pub(crate) mod ports;
pub(crate) mod reel;
mod sound;

use crate::data::Visible;
use crate::hardware::clock::Clock;
use crate::hardware::memory::Memory;
use crate::hardware::screen::Screen;
use crate::spec::{Job, Model, Place, Report, Result};
pub(crate) use peek::Region;

pub(crate) struct Board {
    pub(crate) model: Model,
    pub(crate) clock: Clock,
    pub(crate) session: outside::Session,
    pub(crate) ports: ports::Ports,
    pub(crate) interrupts: interrupts::Interrupts,
    pub(crate) reel: reel::Reel,
    pub(crate) error_return: error_return::ErrorReturn,
    /// The last statement that wrote to DEST by its address.
    pub(crate) destination_writer: Option<Place>,
    /// The statement that a report would name.
    pub(crate) place: Place,
    /// The line that ON ERR GO TO has armed.
    pub(crate) trap: Option<u16>,
    /// The temporary colours are those that the next drawing statement asked for.
    pub(crate) pen_is_ready: bool,
    vectors: Vectors,
    pub(crate) memory: Memory,
}

/// The things that can happen inside any statement and that need the parts above this one.
pub(crate) struct Vectors {
    /// Shows a report that CONTINUE can undo, and succeeds if the player chooses that.
    pub(crate) break_in: fn(&mut Board, Report) -> Result<()>,
    /// Works out DEST, which takes the evaluation of subscripts.
    pub(crate) destination: fn(&mut Board, &mut dyn Visible) -> Option<u16>,
    /// Runs the program's own routine in the middle of a statement, and gives AF.
    pub(crate) run_code: fn(&mut Board, interrupts::Caller) -> Result<u16>,
}

impl Board {
    pub(crate) fn new(model: Model, zx81_frame_rate: u8, vectors: Vectors) -> Board {
        Board {
            model,
            clock: Clock::new(model, zx81_frame_rate),
            session: Default::default(),
            ports: Default::default(),
            interrupts: Default::default(),
            reel: Default::default(),
            error_return: Default::default(),
            destination_writer: None,
            place: Place::default(),
            trap: None,
            pen_is_ready: false,
            vectors,
            memory: Memory::new(model),
        }
    }

    /// The display as it is now.
    pub(crate) fn view(&self) -> Screen<'_> {
        self.ports.screen(&self.memory, &self.clock)
    }

    #[inline]
    pub(crate) fn charge_times(&mut self, job: Job, times: u32) -> &mut Board {
        self.clock.charge(job, times);
        self
    }
}
