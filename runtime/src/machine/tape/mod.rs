//! SAVE, LOAD, VERIFY and MERGE. They take no machine time, and never wait for a tape.

mod colour;
mod deck;
mod merge;
mod savers;
#[cfg(test)]
mod tests;
mod zx81;

use crate::machine::Machine;
use crate::machine::store::Region;
use crate::model::Model;
use crate::number::Number;
use crate::place::{Place, statement};
use crate::program::Program;
use crate::report::{Halt, Report, Result};
use crate::text::Bound;
use crate::variables::Visible;
pub(crate) use deck::Deck;
#[cfg(feature = "native")]
pub(crate) use savers::Saver;
pub(crate) use savers::Savers;

/// What follows the name in a tape statement. An operand's report waits for the name's.
#[derive(Clone, Copy)]
pub struct Content(Result<Form>);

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
    pub fn program() -> Content {
        Content(Ok(Form::Program { auto_start: None }))
    }

    /// `LINE`.
    pub fn program_from(line: impl Into<Number>) -> Content {
        Content(line.into().to_word().map(|line| Form::Program { auto_start: Some(line) }))
    }

    pub fn code(start: impl Bound, length: impl Bound) -> Content {
        let form = || {
            Ok(Form::Code { start: start.word_or(0)? as u16, length: length.word_or(0)? as u16 })
        };
        Content(form())
    }

    pub fn screen() -> Content {
        Content::code(16384, 6912)
    }

    /// `DATA`, of `"a()"` or `"a$"`.
    pub fn array(name: &'static str) -> Content {
        Content(Ok(Form::Array(name)))
    }
}

impl Machine {
    pub fn save(&mut self, v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()> {
        self.poll()?;
        if self.model == Model::Zx81 {
            self.zx81_save(v, name)
        } else {
            self.colour_save(v, name, content)
        }
    }

    pub fn load(&mut self, v: &mut dyn Visible, name: &[u8], content: Content) -> Result<()> {
        self.poll()?;
        if self.model == Model::Zx81 {
            self.zx81_load(name)
        } else {
            self.colour_load(v, name, content.0?)
        }
    }

    /// Puts a program's text in memory, and leaves for its compiled code. POKEs made before it was
    /// saved may have changed the text, within the limits that hold for any POKE.
    fn switch_to(
        &mut self,
        text: &[u8],
        start: Place,
        install: impl FnOnce(&mut Machine, &'static [u8]),
    ) -> Result<()> {
        let Some(program) = self.compiled_as(text) else {
            return Err(self.unsupported(
                "LOAD has found a program that is not compiled into this one; \
                 compile that tape by itself, or put it after this program on one tape"
                    .into(),
            ));
        };
        self.deck.remember_first(self.program);
        self.program = program;
        install(self, program.text);
        let addresses = self.model.program_start()..=u16::MAX;
        for (address, (&compiled, &saved)) in addresses.zip(program.text.iter().zip(text)) {
            if compiled != saved && self.region(address) == Region::Text {
                self.write_in(Region::Text, address, saved)?;
            }
        }
        let first = self.lines().find(|found| found.0 >= start.line).ok_or(Report::Ok)?.0;
        self.jump_to = statement(first, start.statement);
        Err(Halt::Loaded)
    }

    /// The compiled program with this text, or else the nearest that has the same lines.
    fn compiled_as(&self, text: &[u8]) -> Option<&'static Program> {
        let first = self.deck.first_program().unwrap_or(self.program);
        let differences = |program: &Program| {
            program.text.iter().zip(text).filter(|(one, other)| one != other).count()
        };
        let programs = [self.program, first].into_iter().chain(first.sequels.iter().copied());
        let alike = programs.filter(|program| {
            program.text.len() == text.len() && line_lengths(program.text).eq(line_lengths(text))
        });
        alike.min_by_key(|program| differences(program))
    }

    /// A report for a tape that failed, which ON ERR can trap. The cause goes to the host.
    fn tape_failure(&mut self, report: Report, cause: String) -> Halt {
        self.note_once("tape", || cause);
        // A ZX81 has no report for this: its user would have pressed BREAK.
        if self.model == Model::Zx81 { Report::BreakContRepeats } else { report }.into()
    }
}

/// Each line with its header.
pub(crate) fn whole_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let &[_, _, low, high] = text.first_chunk()?;
        let whole;
        (whole, text) =
            text.split_at(text.len().min(4 + usize::from(u16::from_le_bytes([low, high]))));
        Some(whole)
    })
}

fn line_lengths(text: &[u8]) -> impl Iterator<Item = usize> {
    whole_lines(text).map(<[u8]>::len)
}

/// The file for a name from BASIC. Whatever could lead elsewhere is written as `%` and its code.
fn file_name(model: Model, name: &[u8]) -> String {
    const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let mut stem = String::new();
    for (index, &code) in name.iter().enumerate() {
        let is_inside = 0 < index && index + 1 < name.len();
        match crate::charset::to_ascii(model, code) {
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
    stem + if model == Model::Zx81 { ".p" } else { ".tap" }
}
