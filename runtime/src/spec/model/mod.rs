//! The three machines, and the description of each.
//!
//! What differs between machines is a field of [`Spec`], or an exhaustive `match` on one of the
//! enums here, so that a new machine does not compile until every choice has been made for it.

pub mod sysvars;

use std::cell::Cell;
use std::ops::Range;

use crate::spec::report::{REPORTS, Report};
use sysvars::Sysvars;

/// A machine that bas2rs compiles for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    /// The Timex Sinclair 2068.
    #[default]
    Ts2068,
    /// The 48K ZX Spectrum.
    Spectrum,
    /// The 16K ZX81, TS1000 and TS1500.
    Zx81,
}

/// The machines of a family share their characters, display, system variables and tapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Colour,
    Zx81,
}

pub struct Spec {
    pub name: &'static str,
    /// Processor cycles in a second, the unit of the machine's clock.
    pub hertz: u64,
    /// The address of the first program line.
    pub program_start: u16,
    /// RAMTOP at power-on.
    pub ramtop: u16,
    /// The address lines that the hardware decodes.
    pub address_mask: u16,
    /// The ROM's code lies below its font.
    pub font: Range<u16>,
    pub sysvars: &'static Sysvars,
    pub stack: Stack,
    pub syntax: Syntax,
    pub arithmetic: Arithmetic,
    pub accidents: Accidents,
    pub reports: Reports,
}

/// Where the processor's stack is, and with it the GO SUB stack.
#[derive(Clone, Copy)]
pub enum Stack {
    /// It shares the free memory with the variables.
    BelowRamtop,
    /// It has an area of its own, with room for this many return addresses.
    Fixed { top: u16, go_subs: usize },
}

pub struct Syntax {
    /// The code that ends a line.
    pub enter: u8,
    /// The code between a number's digits and its five hidden bytes.
    pub number_mark: u8,
    /// Colons separate statements, which reports and FOR variables therefore number.
    pub has_colons: bool,
    /// Codes below 32 set colours and positions, and a line may hold them anywhere.
    pub has_control_codes: bool,
    /// `USR "a"` is the address of a user-defined graphic.
    pub has_user_graphics: bool,
    pub has_unary_plus: bool,
    /// Two quotes in a string stand for one.
    pub doubles_quotes: bool,
    /// A number may have spaces among its first digits, and no digits after its point or its E.
    pub has_loose_numbers: bool,
}

pub struct Arithmetic {
    /// Integers within ±65535 have a form of their own.
    pub has_small_integers: bool,
    /// Division finds the 34th bit, which rounds a quotient whose first bit is 0.
    pub rounds_quotients: bool,
    /// A number is rounded to an integer apart from its sign, so -0.3 is negative.
    pub rounds_magnitudes: bool,
    /// A decimal exponent is applied by 1E7 and 10 at a time, and not by repeated squares.
    pub scales_by_steps: bool,
}

/// The reports that differ between the ROMs.
pub struct Reports {
    pub on_break: Report,
    /// For STOP as the answer to INPUT.
    pub on_stop_in_input: Report,
    /// For OPEN # of a channel that there is not.
    pub on_unknown_channel: Report,
    /// For CAT, ERASE, FORMAT and MOVE with no drive attached.
    pub on_no_drive: Report,
    /// The words of report K.
    pub invalid_colour: &'static str,
}

/// The slips of one ROM that programs can see.
pub struct Accidents {
    /// CLEAR also does RESTORE.
    pub clear_restores: bool,
    /// SCREEN$, and STR$ of a fraction, leave an extra value on the calculator stack.
    pub leaks_operands: bool,
    /// CHR$ 8 cannot back up into row 0, and CHR$ 9 does not move.
    pub has_faulty_cursor: bool,
    /// Codes 12, 123, 125 and 127 are keywords or characters, by a bit of FLAGS.
    pub has_ambiguous_codes: bool,
}

const NO_ACCIDENTS: Accidents = Accidents {
    clear_restores: false,
    leaks_operands: false,
    has_faulty_cursor: false,
    has_ambiguous_codes: false,
};

const SPECTRUM: Spec = Spec {
    name: "ZX Spectrum",
    hertz: 3_500_000,
    program_start: 23755,
    ramtop: 65367,
    address_mask: 0xFFFF,
    font: 15616..16384,
    sysvars: &sysvars::COMMON,
    stack: Stack::BelowRamtop,
    syntax: Syntax {
        enter: 13,
        number_mark: 14,
        has_colons: true,
        has_control_codes: true,
        has_user_graphics: true,
        has_unary_plus: true,
        doubles_quotes: true,
        has_loose_numbers: false,
    },
    arithmetic: Arithmetic {
        has_small_integers: true,
        rounds_quotients: false,
        rounds_magnitudes: false,
        scales_by_steps: false,
    },
    accidents: Accidents { leaks_operands: true, has_faulty_cursor: true, ..NO_ACCIDENTS },
    reports: Reports {
        on_break: Report::BreakIntoProgram,
        on_stop_in_input: Report::StopInInput,
        on_unknown_channel: Report::InvalidFileName,
        on_no_drive: Report::InvalidStream,
        invalid_colour: "Invalid colour",
    },
};

const TS2068: Spec = Spec {
    name: "TS2068",
    hertz: 3_528_000,
    program_start: 26710,
    stack: Stack::Fixed { top: 25088, go_subs: 77 },
    arithmetic: Arithmetic { rounds_quotients: true, ..SPECTRUM.arithmetic },
    accidents: Accidents { clear_restores: true, has_ambiguous_codes: true, ..NO_ACCIDENTS },
    reports: Reports {
        on_unknown_channel: Report::InvalidDevice,
        on_no_drive: Report::InvalidDevice,
        invalid_colour: "Invalid color",
        ..SPECTRUM.reports
    },
    ..SPECTRUM
};

const ZX81: Spec = Spec {
    name: "ZX81",
    hertz: 3_250_000,
    program_start: 16509,
    ramtop: 32768,
    address_mask: 0x7FFF,
    font: 7680..8192,
    sysvars: &sysvars::zx81::COMMON,
    stack: Stack::BelowRamtop,
    syntax: Syntax {
        enter: 118,
        number_mark: 126,
        has_colons: false,
        has_control_codes: false,
        has_user_graphics: false,
        has_unary_plus: false,
        doubles_quotes: false,
        has_loose_numbers: true,
    },
    arithmetic: Arithmetic {
        has_small_integers: false,
        rounds_quotients: false,
        rounds_magnitudes: true,
        scales_by_steps: true,
    },
    accidents: NO_ACCIDENTS,
    reports: Reports {
        on_break: Report::BreakContRepeats,
        on_stop_in_input: Report::BreakContRepeats,
        ..SPECTRUM.reports
    },
};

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
            Model::Zx81 => &ZX81,
        }
    }

    #[inline]
    pub const fn family(self) -> Family {
        match self {
            Model::Ts2068 | Model::Spectrum => Family::Colour,
            Model::Zx81 => Family::Zx81,
        }
    }

    /// The machine whose arithmetic this thread is doing.
    #[inline]
    pub fn current() -> Model {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    #[inline]
    pub const fn sysvars(self) -> &'static Sysvars {
        self.spec().sysvars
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
    pub const fn screen_memory(self) -> std::ops::Range<u16> {
        crate::spec::ram::RAM_START..self.spec().sysvars.all.start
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
