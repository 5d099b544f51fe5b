//! The four machines, and the description of each.
//!
//! What differs between machines is a field of [`Spec`], or an exhaustive `match` on one of the
//! enums here, so that a new machine does not compile until every choice has been made for it.

mod description;
mod machines;
pub mod sysvars;

use std::cell::Cell;

use crate::spec::pace::Job;
use crate::spec::report::{REPORTS, Report};
pub use description::{Channels, Rom, Spec, Stack, Syntax};
use machines::{SPECTRUM, SPECTRUM_128, TS2068, ZX81};
use sysvars::Sysvars;

/// The ROM lies below, on every machine.
pub(crate) const RAM_START: u16 = 16384;

/// A machine that bas2rs compiles for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    /// The Timex Sinclair 2068.
    #[default]
    Ts2068,
    /// The 48K ZX Spectrum.
    Spectrum,
    /// The ZX Spectrum 128K, in 128 BASIC.
    Spectrum128,
    /// The 16K ZX81, TS1000 and TS1500.
    Zx81,
}

/// The machines of a family share their characters, display, system variables and tapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Colour,
    Zx81,
}

thread_local! {
    // An operator has no room for a third argument, and `/` differs between the ROMs.
    static CURRENT: Cell<Model> = const { Cell::new(Model::Ts2068) };
}

impl Model {
    #[inline]
    pub const fn spec(self) -> &'static Spec {
        match self {
            Model::Ts2068 => &TS2068,
            Model::Spectrum => &SPECTRUM,
            Model::Spectrum128 => &SPECTRUM_128,
            Model::Zx81 => &ZX81,
        }
    }

    #[inline]
    pub const fn family(self) -> Family {
        match self {
            Model::Ts2068 | Model::Spectrum | Model::Spectrum128 => Family::Colour,
            Model::Zx81 => Family::Zx81,
        }
    }

    /// The machine whose arithmetic this thread is doing.
    #[inline]
    pub(crate) fn current() -> Model {
        CURRENT.get()
    }

    pub(crate) fn make_current(self) {
        CURRENT.set(self);
    }

    /// Does `work` in this machine's arithmetic.
    pub(crate) fn as_current<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        before.make_current();
        result
    }

    #[inline]
    pub const fn sysvars(self) -> &'static Sysvars {
        self.spec().sysvars
    }

    /// How many times longer a ZX81 takes in SLOW, when it also makes its picture.
    pub const fn slow_factor(self, zx81_frame_rate: u8) -> u64 {
        match (self.spec().frame_length, zx81_frame_rate) {
            (Some(_), _) => 1,
            (None, 60) => 6,
            (None, _) => 4,
        }
    }

    pub const fn hertz(self) -> u64 {
        self.spec().hertz
    }

    #[inline]
    pub const fn program_start(self) -> u16 {
        self.spec().program_start
    }

    /// The addresses below the system variables, where a byte is only a byte: a colour machine's
    /// display and printer buffer.
    #[inline]
    pub const fn screen_memory(self) -> std::ops::Range<u16> {
        RAM_START..self.spec().sysvars.all.start
    }

    /// The ZX81 shows no words, and borrows the Spectrum's.
    pub fn message(self, report: Report) -> &'static str {
        match report {
            Report::InvalidColour => self.spec().reports.invalid_colour,
            _ => REPORTS[report as usize].1,
        }
    }

    pub const fn name(self) -> &'static str {
        self.spec().name
    }
}

impl Job {
    #[inline]
    pub const fn cycles(self, model: Model) -> u32 {
        model.spec().prices[self as usize]
    }
}
