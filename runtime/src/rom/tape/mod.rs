//! SAVE, LOAD, VERIFY and MERGE. A tape takes no machine time, and is never waited for.

mod alignment;
mod colour;
mod merge;
mod programs;
mod ram_disk;
mod savers;
mod search;
pub(crate) mod signature;
mod statement;
#[cfg(test)]
mod tests;
mod versions;
mod zx81;

#[cfg(all(feature = "web", not(feature = "native")))]
pub(crate) use zx81::zx81_file_saved_as;

pub(crate) use ram_disk::RamDisk;

use crate::data::tape::tap::Header;
use crate::data::{Bound, Number, Visible};
use crate::hardware::{Board, memory::ProgramFacts};
use crate::spec::{Family, Halt, Model, Place, Report, Result};

#[derive(Default)]
pub(crate) struct TapeState {
    /// The programs that were compiled, in the order of their tape.
    programs: Vec<ProgramFacts>,
    /// The index of the one in memory.
    pub(crate) running: usize,
    /// Where that one goes on after `Halt::Loaded`.
    pub(crate) start: Place,
    /// The blocks of that tape after its first program.
    built_in: &'static [&'static [u8]],
    /// What this run has saved, oldest first.
    saved: Vec<Header>,
    /// The file and block that were last taken from the host.
    last_found: Option<(String, usize)>,
    /// The `.p` file that this run saved last.
    last_saved: Option<String>,
}

impl TapeState {
    pub(crate) fn new(
        programs: Vec<ProgramFacts>,
        built_in: &'static [&'static [u8]],
    ) -> TapeState {
        TapeState { programs, built_in, ..TapeState::default() }
    }
}

/// The tape statements, with what they remember and the board that they work on.
pub(crate) struct Tape<'a> {
    pub(crate) state: &'a mut TapeState,
    pub(crate) board: &'a mut Board,
}

/// What follows the name in a tape statement. An operand's report waits for the name's.
#[derive(Clone, Copy)]
pub struct Content {
    form: Result<Form>,
    is_on_ram_disk: bool,
}

#[derive(Clone, Copy)]
enum Form {
    Program {
        auto_start: Option<u16>,
    },
    /// To LOAD, 0 means whatever the tape says.
    Code {
        start: u16,
        length: u16,
    },
    Array(&'static str),
}

impl Content {
    fn of(form: Result<Form>) -> Content {
        Content { form, is_on_ram_disk: false }
    }

    /// The same on the 128K's RAM disk, as after `SAVE !`.
    pub fn on_ram_disk(self) -> Content {
        Content { is_on_ram_disk: true, ..self }
    }

    /// The program.
    pub fn program() -> Content {
        Content::of(Ok(Form::Program { auto_start: None }))
    }

    /// `LINE`.
    pub fn program_from(line: impl Into<Number>) -> Content {
        Content::of(line.into().to_word().map(|line| Form::Program { auto_start: Some(line) }))
    }

    /// `CODE start,length`.
    pub fn code(start: impl Bound, length: impl Bound) -> Content {
        let form = || {
            Ok(Form::Code { start: start.word_or(0)? as u16, length: length.word_or(0)? as u16 })
        };
        Content::of(form())
    }

    /// `SCREEN$`.
    pub fn screen() -> Content {
        Content::code(16384, 6912)
    }

    /// `DATA`, of `"a()"` or `"a$"`.
    pub fn array(name: &'static str) -> Content {
        Content::of(Ok(Form::Array(name)))
    }
}

impl Tape<'_> {
    pub(crate) fn save(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        self.board.poll()?;
        match self.board.model.family() {
            Family::Colour => self.colour_save(v, name, content),
            Family::Zx81 => self.zx81_save(v, name),
        }
    }

    pub(crate) fn load(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        self.board.poll()?;
        match self.board.model.family() {
            Family::Colour => self.colour_load(v, name, content),
            Family::Zx81 => self.zx81_load(name),
        }
    }

    /// A report for a tape that failed, which ON ERR can trap. The cause goes to the host.
    fn tape_failure(&mut self, report: Report, cause: String) -> Halt {
        self.board.note_once("tape", || cause);
        match self.board.model.family() {
            Family::Colour => report.into(),
            // It has no report for this: its user would have pressed BREAK.
            Family::Zx81 => Report::BreakContRepeats.into(),
        }
    }
}

/// The file for a name from BASIC. Whatever could lead elsewhere is written as `%` and its code.
fn file_name(model: Model, name: &[u8]) -> String {
    const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let mut stem = String::new();
    for (index, &code) in name.iter().enumerate() {
        let is_inside = 0 < index && index + 1 < name.len();
        match crate::spec::charset::to_ascii(model, code) {
            Some(ascii)
                if ascii.is_ascii_alphanumeric()
                    || b"-_".contains(&ascii)
                    || ascii == b' ' && is_inside =>
            {
                stem.push(ascii.into());
            }
            _ => stem += &format!("%{code:02X}"),
        }
    }
    // Windows takes these for devices, whatever their extension.
    let bare = stem.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(&stem);
    if stem.is_empty() || DEVICES.iter().any(|device| device.eq_ignore_ascii_case(bare)) {
        stem.push('%');
    }
    stem + match model.family() {
        Family::Colour => ".tap",
        Family::Zx81 => ".p",
    }
}
