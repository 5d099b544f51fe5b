//! From files of any kind to the program that the machine would have held.

mod file;
mod machine;
mod merge;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod val_strings;

use crate::diagnostic::{Diagnostic, printable};
use crate::image::Image;
use bas2rs_runtime::Model;
use file::{Entry, stored};
pub use machine::Choice;
pub use text::Syntax;

/// The most that a file may hold, or a zip unpack to.
pub const SIZE_LIMIT: usize = 16 << 20;

/// What the caller knows better than the files do.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub model: Option<Model>,
    /// 60 for a TS1000 or TS1500.
    pub zx81_frame_rate: Option<u8>,
    /// The machine and ZX81 frame rate to take where the files give no sign.
    pub usual_machine: Option<(Model, u8)>,
    pub syntax: Option<Syntax>,
    /// A name, or a number from [`contents`], among the programs of the first file.
    pub program: Option<String>,
    /// A line that cannot be read is only a warning.
    pub lenient: bool,
}

/// The text that a file's spans point into. For a tape it is the program's listing.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// `None` if a file held no program. A line with an error is a bare REM here, so that it is
    /// reported once.
    pub image: Option<Image>,
    /// One for each file.
    pub sources: Vec<Source>,
    pub choice: Option<Choice>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Reading {
    pub fn refusal(problem: Diagnostic) -> Reading {
        Reading { diagnostics: vec![problem], ..Reading::default() }
    }
}

/// Reads one program from each file, and merges them in order.
pub fn read(files: &[(impl AsRef<str>, impl AsRef<[u8]>)], options: &Options) -> Reading {
    let mut parts = Vec::new();
    for (name, bytes) in files {
        let (name, wanted) = (name.as_ref(), options.program.as_deref());
        let wanted = wanted.filter(|_| parts.is_empty());
        match file::open(name, bytes.as_ref()).and_then(|entries| pick(name, entries, wanted)) {
            Ok(entry) => parts.push((name, entry)),
            Err(problem) => return Reading::refusal(problem),
        }
    }
    merge::assemble(parts, options)
}

/// Reads every program of a file by itself. A file that holds none gives one reading, of its error.
pub fn read_each<'a>(
    name: &'a str,
    bytes: &[u8],
    options: &'a Options,
) -> Box<dyn Iterator<Item = Reading> + 'a> {
    match file::open(name, bytes) {
        Ok(entries) => Box::new(
            entries.into_iter().map(move |entry| merge::assemble(vec![(name, entry)], options)),
        ),
        Err(problem) => Box::new([Reading::refusal(problem)].into_iter()),
    }
}

/// A numbered row for each program of a file, and under it a row for each block that follows it.
pub fn contents(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let entries = file::open(name, bytes)?;
    let rows = entries.iter().zip(1..).map(|(entry, number)| {
        let blocks = entry.companions().map(|block| format!("       {block}\n"));
        let (name, summary) = (printable(entry.name()), entry.summary());
        format!("{number:3}  {name:10}  {summary}\n{}", blocks.collect::<String>())
    });
    Ok(rows.collect())
}

/// The whole programs among the later blocks of an image's tape.
pub fn sequels(image: &Image) -> Vec<Image> {
    let programs = stored::programs(&image.later_blocks, image.model == Model::Zx81);
    let (model, zx81_frame_rate) = (image.model, image.zx81_frame_rate);
    programs
        .filter_map(|program| Some(Image { model, zx81_frame_rate, ..program.image.ok()? }))
        .collect()
}

fn pick(file: &str, mut entries: Vec<Entry>, wanted: Option<&str>) -> Result<Entry, Diagnostic> {
    let Some(wanted) = wanted else { return Ok(entries.swap_remove(0)) };
    let by_number = wanted.parse().ok().filter(|number| (1..=entries.len()).contains(number));
    let index = by_number
        .map(|number: usize| number - 1)
        .or_else(|| entries.iter().position(|entry| entry.name() == wanted))
        .or_else(|| entries.iter().position(|entry| entry.name().eq_ignore_ascii_case(wanted)));
    match index {
        Some(index) => Ok(entries.swap_remove(index)),
        None => Err(file::problem(file, &format!("holds no program `{}`", printable(wanted)))
            .with_hint(format!("it holds {}; `bas2rs list --contents` names them", entries.len()))),
    }
}
