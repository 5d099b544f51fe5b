//! From files of any kind to the program that the machine would have held.

mod file;
mod machine;
mod merge;
#[cfg(test)]
mod tests;
mod text;

use crate::diagnostic::{Diagnostic, Source, printable};
use crate::image::Image;
use crate::{Input, Machine, Options};
pub use file::sound::{RECORDING_LIMIT, TELLING_LENGTH, is_recording, transcribe};
use file::stored;
pub use machine::{Choice, DEFAULT as DEFAULT_MACHINE, stamp};
use text::Listing;
pub use text::{AS_STORED, MACHINE, Names, Quoting, SYNTAX, Sketch, bytes_of, keywords_in};
pub use text::{RAW_BYTES, SAVED, SCREEN, SHORT, SYSTEM, signed_number, variable_bytes};

/// The most that a file may hold, or a zip unpack to.
pub const SIZE_LIMIT: usize = 16 << 20;

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// `None` if a file held no program. A line with an error is a bare REM here, so that it is
    /// reported once.
    pub image: Option<Image>,
    /// One for each file.
    pub sources: Vec<Source>,
    pub choice: Option<Choice>,
    pub diagnostics: Vec<Diagnostic>,
    /// The faults of programs that the ROM would not load. The image has what is left of them.
    pub damage: Vec<Diagnostic>,
    /// Why the program can be run only from a line that the caller names.
    pub needs_start: Option<Diagnostic>,
    /// From `read_each`: the path within a zip of the file that held it.
    pub member: Option<String>,
}

/// One program of a file, before a machine is chosen.
struct Entry {
    name: String,
    content: Content,
    /// The machines that the file is labelled with, each with the reason to give for it.
    labels: Vec<(Machine, &'static str)>,
    /// Most of the programs in its file are a TS2068's.
    is_among_ts2068s: bool,
    warnings: Vec<Diagnostic>,
    /// As in a `Reading`.
    damage: Option<Diagnostic>,
    needs_start: Option<Diagnostic>,
    member: Option<String>,
}

enum Content {
    /// Its model says only which family saved it.
    Saved(Image),
    Text(Listing),
    Damaged(Diagnostic),
}

impl Reading {
    pub fn refusal(problem: Diagnostic) -> Reading {
        Reading { diagnostics: vec![problem], ..Reading::default() }
    }
}

impl Entry {
    fn new(name: &str, content: Content) -> Entry {
        Entry {
            name: name.into(),
            content,
            labels: Vec::new(),
            is_among_ts2068s: false,
            warnings: Vec::new(),
            damage: None,
            needs_start: None,
            member: None,
        }
    }

    /// In words, with a row for each file between it and the next program on its tape.
    fn summary(&self) -> String {
        let count = |lines| format!("{lines} line{}", if lines == 1 { "" } else { "s" });
        match &self.content {
            Content::Text(listing) => format!("{} of text", count(listing.sketches().count())),
            Content::Damaged(_) => "damaged".into(),
            Content::Saved(image) => {
                let mut summary = count(image.lines.len());
                if self.damage.is_some() {
                    summary.insert_str(0, "damaged, ");
                }
                summary.extend((!image.variables.is_empty()).then_some(", variables"));
                let verb = if image.snapshot.is_some() { "goes on in" } else { "starts at" };
                summary.extend(image.auto_start.map(|line| format!(", {verb} line {line}")));
                summary.extend(
                    stored::data_files(&image.later_blocks).map(|it| format!("\n       {it}")),
                );
                summary
            }
        }
    }
}

/// Reads one program from each input, and merges them in order.
pub fn read(inputs: &[Input], options: &Options) -> Reading {
    let mut wanted = options.program.as_deref();
    let parts = inputs.iter().map(|input| Ok((input.name, pick(input, wanted.take())?)));
    parts
        .collect::<Result<_, _>>()
        .map_or_else(Reading::refusal, |parts| merge::assemble(parts, options))
}

/// Reads every program of a file by itself. A file that holds none gives one reading, of its error.
pub fn read_each(name: &str, bytes: &[u8], options: &Options) -> impl Iterator<Item = Reading> {
    let entries = file::open(name, bytes);
    let entries = entries.unwrap_or_else(|error| vec![Entry::new(name, Content::Damaged(error))]);
    entries.into_iter().map(move |mut entry| {
        let member = entry.member.take();
        Reading { member, ..merge::assemble(vec![(name, entry)], options) }
    })
}

/// A numbered row for each program of a file, and under it a row for each block that follows it.
pub fn contents(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let row = |(entry, number): (&Entry, usize)| {
        format!("{number:3}  {:10}  {}\n", printable(&entry.name), entry.summary())
    };
    Ok(file::open(name, bytes)?.iter().zip(1..).map(row).collect())
}

/// The whole programs among the later blocks of an image's tape.
pub fn sequels(image: &Image) -> Vec<Image> {
    let (model, zx81_frame_rate) = (image.model, image.zx81_frame_rate);
    stored::sequels(image).map(|sequel| Image { model, zx81_frame_rate, ..sequel }).collect()
}

fn pick(input: &Input, wanted: Option<&str>) -> Result<Entry, Diagnostic> {
    let (mut entries, wanted) = (file::open(input.name, input.bytes)?, wanted.unwrap_or("1"));
    let by_number = wanted.parse().ok().filter(|number| (1..=entries.len()).contains(number));
    let index = by_number
        .map(|number: usize| number - 1)
        .or_else(|| entries.iter().position(|entry| entry.name == wanted))
        .or_else(|| entries.iter().position(|entry| entry.name.eq_ignore_ascii_case(wanted)));
    index.map(|index| entries.swap_remove(index)).ok_or_else(|| {
        problem(input.name, &format!("holds no program `{}`", printable(wanted)))
            .with_hint(format!("it holds {}; `bas2rs list --contents` names them", entries.len()))
    })
}

/// An error about a whole file. `cause` goes on from its name.
fn problem(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("{} {cause}", printable(name)))
}
