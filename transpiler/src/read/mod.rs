//! From files of any kind to the program that the machine would have held.

mod file;
mod found;
mod machine;
mod merge;
mod refusal;
#[cfg(test)]
mod tests;
mod text;

use crate::diagnostic::{Diagnostic, printable};
use crate::image::Image;
use crate::{Input, Options};
pub use file::sound::{RECORDING_LIMIT, TELLING_LENGTH, is_recording};
use file::stored;
pub use file::{transcribe, unpacked_name};
use found::{Content, FoundProgram};
pub use machine::{Choice, DEFAULT as DEFAULT_MACHINE, from_hexadecimal, stamp};
pub use merge::Reading;
pub use refusal::SIZE_LIMIT;
use refusal::problem;
pub use text::{AS_STORED, MACHINE, Names, Quoting, SYNTAX, Sketch, bytes_of, keywords_in};
pub use text::{RAW_BYTES, SAVED, SCREEN, SHORT, SYSTEM, signed_number, variable_bytes};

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
    let entries = open(name, bytes);
    let entries =
        entries.unwrap_or_else(|error| vec![FoundProgram::new(name, Content::Damaged(error))]);
    entries.into_iter().map(move |mut entry| {
        let member = entry.member.take();
        Reading { member, ..merge::assemble(vec![(name, entry)], options) }
    })
}

/// A numbered row for each program of a file, and under it a row for each block that follows it.
pub fn contents(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let row = |(entry, number): (&FoundProgram, usize)| {
        format!("{number:3}  {:10}  {}\n", printable(&entry.name), summary(entry))
    };
    Ok(open(name, bytes)?.iter().zip(1..).map(row).collect())
}

/// The whole programs among the later blocks of an image's tape.
pub fn sequels(image: &Image) -> Vec<Image> {
    let (model, zx81_frame_rate) = (image.model, image.zx81_frame_rate);
    stored::sequels(image).map(|sequel| Image { model, zx81_frame_rate, ..sequel }).collect()
}

fn pick(input: &Input, wanted: Option<&str>) -> Result<FoundProgram, Diagnostic> {
    let (mut entries, wanted) = (open(input.name, input.bytes)?, wanted.unwrap_or("1"));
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

fn open(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    let mut entries = file::open(name, bytes)?;
    machine::compare_neighbours(&mut entries);
    Ok(entries)
}

/// In words, with a row for each file between it and the next program on its tape.
fn summary(entry: &FoundProgram) -> String {
    let count = |lines| format!("{lines} line{}", if lines == 1 { "" } else { "s" });
    let image = match &entry.content {
        Content::Text(listing) => return format!("{} of text", count(listing.sketches().count())),
        Content::Damaged(_) => return "damaged".into(),
        Content::Saved(image) => image,
    };
    let damaged = if entry.damage.is_some() { "damaged, " } else { "" };
    let variables = if image.variables.is_empty() { "" } else { ", variables" };
    let verb = if image.snapshot.is_some() { "goes on in" } else { "starts at" };
    let start = image.auto_start.map(|line| format!(", {verb} line {line}")).unwrap_or_default();
    let files: String =
        stored::data_files(&image.later_blocks).map(|it| format!("\n       {it}")).collect();
    format!("{damaged}{}{variables}{start}{files}", count(image.lines.len()))
}
