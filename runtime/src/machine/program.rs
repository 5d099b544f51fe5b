//! What a generated program tells the runtime about itself.

use super::Machine;
use super::price::Price;
use crate::hardware::memory::{Datum, ProgramFacts};
use crate::hardware::screen::font::Font;
use crate::spec::{Model, Place, Result};

/// A compiled BASIC program. Generated code defines one, named `PROGRAM`.
#[derive(Clone, Copy)]
pub struct Program {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub model: Model,
    /// The lines as the machine stores them, for LIST, PEEK and SAVE.
    #[doc(hidden)]
    pub text: &'static [u8],
    /// The variables area that it was saved with, without the end marker.
    #[doc(hidden)]
    pub variables: &'static [u8],
    /// A ZX81 file's bytes from 16393 to 16508, and then its display file if it was running.
    #[doc(hidden)]
    pub zx81_state: &'static [u8],
    /// What else a snapshot held, as `Snapshot::to_bytes` gives it.
    #[doc(hidden)]
    pub snapshot: &'static [u8],
    /// The TS2068 cartridge that it came in: a byte with a bit for each 8K that is stored, another
    /// for each that is RAM, a word for the home RAM that it reserves, and then the stored bytes.
    #[doc(hidden)]
    pub cartridge: &'static [u8],
    /// It came from a tape or has `--start`, so it begins as GO TO begins it, not RUN.
    #[doc(hidden)]
    pub keeps_variables: bool,
    #[doc(hidden)]
    pub start: Place,
    /// The lines that it was compiled to start at; `None` for any.
    #[doc(hidden)]
    pub entrances: Option<&'static [u16]>,
    /// The blocks after it on its tape, each with its flag and parity bytes.
    #[doc(hidden)]
    pub tape: &'static [&'static [u8]],
    /// The other programs of that tape, compiled.
    #[doc(hidden)]
    pub sequels: &'static [&'static Program],
    /// It draws pixels or defines graphics, so a window shows it better than a terminal.
    #[doc(hidden)]
    pub draws: bool,
    /// Frames a second on a ZX81: 50, or 60 for a TS1000.
    #[doc(hidden)]
    pub zx81_frame_rate: u8,
    /// The default for `--speed`; infinity is `max`.
    #[doc(hidden)]
    pub speed: f64,
    /// The default for `--joystick`, or nothing.
    #[doc(hidden)]
    pub joystick: &'static str,
    /// No flag gave those keys.
    #[doc(hidden)]
    pub is_joystick_guessed: bool,
    /// The keys that it seems to test, as they must be typed.
    #[doc(hidden)]
    pub keys: &'static str,
    /// It seems to take any key as a letter or a number.
    #[doc(hidden)]
    pub takes_letters: bool,
    /// Its Rust allows for POKE and machine code changing the variables.
    #[doc(hidden)]
    pub open_variables: bool,
    /// Its Rust allows for machine code doing so.
    #[doc(hidden)]
    pub calls_machine_code: bool,
    /// Its Rust can start with other variables than those that it was compiled with.
    #[doc(hidden)]
    pub takes_any_variables: bool,
    /// Each of its statements is a state that names itself, so the runtime may choose the next.
    #[doc(hidden)]
    pub open_jumps: bool,
    /// Each line that has DATA, and its items.
    #[doc(hidden)]
    pub data: &'static [(u16, &'static [Datum])],
    /// The address and length of each literal that is read from memory, so that POKE may change it.
    #[doc(hidden)]
    pub live_literals: &'static [(u16, u16)],
    /// Its owner's ROM image, from `--rom`.
    #[doc(hidden)]
    pub rom: Option<&'static [u8]>,
    /// From `--font`.
    #[doc(hidden)]
    pub font: Option<&'static Font>,
    /// Built with `--debug`.
    #[doc(hidden)]
    pub debug: bool,
    /// In such a build, one for each statement.
    #[doc(hidden)]
    pub prices: &'static [Price],
    #[doc(hidden)]
    pub run: Runner,
    /// Runs a second copy of the program, which assumes nothing.
    #[doc(hidden)]
    pub fallback: Option<Runner>,
}

type Runner = fn(&mut Machine, Place) -> Result<()>;

#[doc(hidden)]
impl Program {
    pub const EMPTY: Program = Program {
        name: "",
        model: Model::Ts2068,
        text: &[],
        variables: &[],
        zx81_state: &[],
        snapshot: &[],
        cartridge: &[],
        keeps_variables: false,
        start: crate::spec::place::line(0),
        entrances: None,
        tape: &[],
        sequels: &[],
        draws: false,
        zx81_frame_rate: 50,
        speed: 1.0,
        joystick: "",
        is_joystick_guessed: false,
        keys: "",
        takes_letters: false,
        open_variables: false,
        calls_machine_code: false,
        takes_any_variables: false,
        open_jumps: false,
        data: &[],
        live_literals: &[],
        rom: None,
        font: None,
        debug: false,
        prices: &[],
        run: |_, _| Ok(()),
        fallback: None,
    };

    /// Its own lines, and those of each program that was compiled with it.
    #[cfg(any(feature = "native", feature = "web"))]
    pub(crate) fn texts(&self) -> impl Iterator<Item = &'static [u8]> {
        [self.text].into_iter().chain(self.sequels.iter().map(|later| later.text))
    }

    /// Generated code asserts this, since it works only with the runtime that it was made for.
    pub const fn has_runtime(version: &str) -> bool {
        version.as_bytes().eq_ignore_ascii_case(env!("CARGO_PKG_VERSION").as_bytes())
    }

    pub(super) fn facts(&self) -> ProgramFacts {
        ProgramFacts {
            text: self.text,
            cartridge: self.cartridge,
            data: self.data,
            live_literals: self.live_literals,
            open_variables: self.open_variables,
            calls_machine_code: self.calls_machine_code,
            open_jumps: self.open_jumps,
            go_to: self.keeps_variables.then_some(self.start.line),
        }
    }
}
