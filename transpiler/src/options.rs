//! What a caller of the library gives it.

use crate::{Diagnostic, Liberty};
use bas2rs_runtime::{JoystickKeys, Model, RecordedMachine};
use std::str::FromStr;

/// The content of one file: a listing, a tape, a snapshot, a recording, a zip or a saved web page.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Input<'a> {
    /// `name` appears in diagnostics, and names a listing's program. The bytes decide its form.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Input<'a> {
        Input { name, bytes }
    }
}

pub(crate) trait Neighbours:
    std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe
{
    /// `None` if there is no such file. The error says why it cannot be used.
    fn read(&self, name: &str) -> Option<Result<Vec<u8>, String>>;
}

/// A machine that a program can be said to be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum, serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Machine {
    /// The Timex Sinclair 2068
    Ts2068,
    /// The 48K ZX Spectrum
    Spectrum,
    /// The ZX Spectrum 128K, in 128 BASIC
    Spectrum128,
    /// The 16K ZX81, at 50 frames a second
    Zx81,
    /// The Timex Sinclair 1000: a ZX81 at 60 frames a second
    Ts1000,
    /// The Timex Sinclair 1500, which runs programs as the TS1000 does
    Ts1500,
}

impl Machine {
    /// The ROM that it has.
    pub(crate) fn model(self) -> Model {
        match self {
            Machine::Ts2068 => Model::Ts2068,
            Machine::Spectrum => Model::Spectrum,
            Machine::Spectrum128 => Model::Spectrum128,
            Machine::Zx81 | Machine::Ts1000 | Machine::Ts1500 => Model::Zx81,
        }
    }

    pub(crate) fn zx81_frame_rate(self) -> u8 {
        match self {
            Machine::Ts1000 | Machine::Ts1500 => 60,
            Machine::Ts2068 | Machine::Spectrum | Machine::Spectrum128 | Machine::Zx81 => 50,
        }
    }

    pub(crate) fn of(model: Model, zx81_frame_rate: u8) -> Machine {
        match (model, zx81_frame_rate) {
            (Model::Ts2068, _) => Machine::Ts2068,
            (Model::Spectrum, _) => Machine::Spectrum,
            (Model::Spectrum128, _) => Machine::Spectrum128,
            (Model::Zx81, 60) => Machine::Ts1000,
            (Model::Zx81, _) => Machine::Zx81,
        }
    }

    /// As `--machine` takes it.
    pub(crate) fn spelling(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn spelled(spelling: &str) -> Option<Machine> {
        use Machine::*;
        let all = [Ts2068, Spectrum, Spectrum128, Zx81, Ts1000, Ts1500];
        all.into_iter().find(|machine| machine.spelling() == spelling)
    }

    pub(crate) fn name(self) -> &'static str {
        if self.zx81_frame_rate() == 60 { "TS1000" } else { self.model().name() }
    }
}

/// A convention for graphics, inverse characters and control codes in a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Backslash escapes, as zmakebas, listbasic and BASin write them. On the ZX81, small letters
    /// are inverse.
    Zmakebas,
    /// As zxtext2p and EightyOne write them: `\C9` is a byte. On the ZX81, `%A` is inverse and small
    /// letters are not.
    Zxtext2p,
    /// On the ZX81, as zx81-bastop writes them: `[62]` and `[STOP]` are codes, and the rest is as
    /// for zxtext2p.
    Bastop,
    /// Escapes in braces, such as `{A}` and `{INK 2}`.
    Bas2tap,
    /// Backslashes and braces are themselves.
    Plain,
}

impl Syntax {
    /// The names that `from_str` takes.
    pub const NAMES: [&str; 7] =
        ["zmakebas", "listbasic", "basin", "zxtext2p", "bastop", "bas2tap", "plain"];
}

impl FromStr for Syntax {
    type Err = String;

    fn from_str(name: &str) -> Result<Syntax, String> {
        match name.to_ascii_lowercase().as_str() {
            "zmakebas" | "listbasic" | "basin" => Ok(Syntax::Zmakebas),
            "zxtext2p" => Ok(Syntax::Zxtext2p),
            "bastop" => Ok(Syntax::Bastop),
            "bas2tap" => Ok(Syntax::Bas2tap),
            "plain" => Ok(Syntax::Plain),
            _ => Err(format!("choose one of {}", Syntax::NAMES.join(", "))),
        }
    }
}

/// The choices that the command's flags of the same names make. Start from the default:
///
/// ```
/// let mut options = bas2rs::Options::default();
/// options.machine = Some(bas2rs::Machine::Zx81);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `None` lets the program decide.
    pub machine: Option<Machine>,
    /// The convention that a listing is written in. `None` detects it.
    pub syntax: Option<Syntax>,
    /// Which program of the first input to take, by name or by number from 1.
    pub program: Option<String>,
    /// A line of nonsense is only a warning, and gives report C if it is reached. So is the damage
    /// of a tape, of whose program the whole lines are taken.
    pub lenient: bool,
    /// Leave out the passes that recover loops, functions and integers.
    pub plain: bool,
    /// Give a port: plain Rust for its owner to change, in place of the exact Rust.
    pub port: bool,
    /// The liberties that a port may not take.
    pub keep: Vec<Liberty>,
    /// Reports explain themselves, and the game takes `--trace`.
    pub debug: bool,
    /// Begin with GO TO this line, keeping saved variables.
    pub start: Option<u16>,
    /// The game's default multiple of the original pace, from 0.001 up. Infinity is full speed.
    pub speed: Option<f64>,
    /// The keys that the game's joystick gives by default, such as `"QAOPM"`.
    pub joystick: Option<String>,
    /// Pairs of a variable (`"a$"`) or a subroutine's line (`"500"`), and its name in the Rust.
    pub names: Vec<(String, String)>,
    /// The machine to take where the program gives no sign of one.
    pub(crate) usual_machine: Option<Machine>,
    /// The machine of a recording that is to be replayed. Only `machine` comes before it.
    pub(crate) recorded_machine: Option<RecordedMachine>,
    /// What the Rust's header says will generate it again.
    pub(crate) rebuild_command: String,
    /// The Rust is also wanted as the files of a crate.
    pub(crate) is_for_crate: bool,
    /// The IR takes the place of the Rust.
    pub(crate) shows_ir: bool,
    /// A names file is written too.
    pub(crate) lists_names: bool,
    /// A listing's comment rows are left out of the Rust.
    pub(crate) omits_comments: bool,
    /// Gives the plain files that lie beside the listing, for LOAD of CODE.
    pub(crate) neighbours: Option<std::sync::Arc<dyn Neighbours>>,
}

impl Options {
    pub(crate) const SPEEDS: std::ops::RangeFrom<f64> = 0.001..;
    pub(crate) const LAST_LINE: u16 = 9999;

    /// A speed as `--speed` takes it.
    pub(crate) fn speed_named(text: &str) -> Option<f64> {
        let speed = if text == "max" { Some(f64::INFINITY) } else { text.parse().ok() };
        speed.filter(|speed| Options::SPEEDS.contains(speed))
    }

    /// Refuses what the command line would have refused.
    pub(crate) fn validate(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        if inputs.is_empty() {
            Err(Diagnostic::error("there is no input"))
        } else if self.speed.is_some_and(|speed| !Options::SPEEDS.contains(&speed)) {
            Err(Diagnostic::error("the speed must be 0.001 or more"))
        } else if let Some(Err(wanted)) = self.joystick.as_deref().map(JoystickKeys::from_str) {
            Err(Diagnostic::error(format!("the joystick needs {wanted}")))
        } else if self.start.is_some_and(|line| line > Options::LAST_LINE) {
            Err(Diagnostic::error("the line to start at must be 9999 or less"))
        } else {
            Ok(())
        }
    }
}
