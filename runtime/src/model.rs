//! The three machines, and the figures that tell them apart.

use std::cell::Cell;

/// A machine that bas2rs compiles for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The Timex Sinclair 2068.
    Ts2068,
    /// The 48K ZX Spectrum.
    Spectrum,
    /// The 16K ZX81, TS1000 and TS1500.
    Zx81,
}

thread_local! {
    // An operator has no room for a third argument, and `/` differs between the ROMs.
    static CURRENT: Cell<Model> = const { Cell::new(Model::Ts2068) };
}

#[doc(hidden)]
impl Model {
    /// The machine whose arithmetic this thread is doing.
    #[inline]
    pub fn current() -> Model {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    /// Processor cycles in a second, the unit of the machine's clock.
    pub const fn hertz(self) -> u64 {
        match self {
            Model::Ts2068 => 3_528_000,
            Model::Spectrum => 3_500_000,
            Model::Zx81 => 3_250_000,
        }
    }

    /// The address of the first program line.
    pub const fn program_start(self) -> u16 {
        match self {
            Model::Ts2068 => 26710,
            Model::Spectrum => 23755,
            Model::Zx81 => 16509,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Model::Ts2068 => "TS2068",
            Model::Spectrum => "ZX Spectrum",
            Model::Zx81 => "ZX81",
        }
    }
}
