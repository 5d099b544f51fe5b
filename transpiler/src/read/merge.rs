//! Makes each program into an image for the chosen machine, and joins them as MERGE does.

use super::found::{Content, FoundProgram};
use super::machine::{self, Choice};
use super::refusal::problem;
use super::text::Names;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::image::{Image, StoredLine};
use crate::{Options, detokenise};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::{saved_variables, variables_area};
use bas2rs_runtime::tape::merged_lines;
use std::collections::BTreeSet;

/// A merged listing with fewer lines is taken for a repair.
const FEWEST_IN_PROGRAM: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// `None` if a file held no program. A line with an error is a bare REM here, so that it is
    /// reported once.
    pub image: Option<Image>,
    /// One for each file.
    pub sources: Vec<SourceFile>,
    pub choice: Option<Choice>,
    pub diagnostics: Vec<Diagnostic>,
    /// The faults of programs that the ROM would not load. The image has what is left of them.
    pub damage: Vec<Diagnostic>,
    /// Why the program can be run only from a line that the caller names.
    pub needs_start: Option<Diagnostic>,
    /// From `read_each`: the path within a zip of the file that held it.
    pub member: Option<String>,
}

impl Reading {
    pub fn refusal(problem: Diagnostic) -> Reading {
        Reading { diagnostics: vec![problem], ..Reading::default() }
    }
}

pub fn assemble(parts: Vec<(&str, FoundProgram)>, options: &Options) -> Reading {
    let mut reading = Reading {
        damage: parts.iter().filter_map(|(_, entry)| entry.damage.clone()).collect(),
        needs_start: parts.first().and_then(|(_, entry)| entry.needs_start.clone()),
        ..Reading::default()
    };
    match join(parts, options, &mut reading) {
        Ok(image) => reading.image = Some(image),
        Err(problem) => reading.diagnostics.push(problem),
    }
    reading
}

fn join(
    parts: Vec<(&str, FoundProgram)>,
    options: &Options,
    reading: &mut Reading,
) -> Result<Image, Diagnostic> {
    let mut names = Names::default();
    let choice = machine::choose(&parts, &mut names, options)?;
    let machine = reading.choice.insert(choice).machine;
    let mut whole = Image::new(String::new(), machine.model());
    for ((name, FoundProgram { content, name: title, warnings: mut notes, .. }), file) in
        parts.into_iter().zip(0..)
    {
        let mut numbers = BTreeSet::from_iter(whole.lines.iter().map(|line| line.number));
        let (mut part, source) = match content {
            Content::Damaged(error) => return Err(error),
            Content::Text(listing) => {
                listing.read(file, whole.model, options, &names, &mut numbers, &mut notes)
            }
            Content::Saved(image) if image.model.family() == whole.model.family() => {
                let mut image = Image { model: whole.model, ..image };
                machine::stamp::remove(&mut image);
                let text = detokenise::with_spans(&mut image, file);
                (image, SourceFile { text, ..SourceFile::default() })
            }
            Content::Saved(image) => {
                return Err(wrong_machine(name, image.model, whole.model, options));
            }
        };
        part.name = title;
        reading.sources.push(SourceFile { name: name.into(), ..source });
        if is_whole_program(&part, &whole) {
            notes.push(merged_whole(name, &part, &numbers));
        }
        // What is said of a line goes when the line is deleted or replaced.
        part.lines.iter().for_each(|line| _ = numbers.remove(&line.number));
        whole.lines.retain(|line| numbers.contains(&line.number));
        reading.diagnostics.retain(|note| note.line.is_none_or(|line| numbers.contains(&line)));
        reading.diagnostics.extend(notes);
        let stated = std::mem::take(&mut part.stated);
        whole = if file == 0 { part } else { merged(whole, part) };
        whole.state(stated);
    }
    if whole.lines.is_empty() && !whole.from_tape {
        return Err(problem(&reading.sources[0].name, "leaves no lines of program"));
    }
    reading.diagnostics.extend(too_large(&whole));
    Ok(Image { zx81_frame_rate: machine.zx81_frame_rate(), ..whole })
}

/// The first file gives the name, the auto-start line and the rest of the tape.
fn merged(mut image: Image, later: Image) -> Image {
    if !later.variables.is_empty() {
        let [mut old, new] = [&image, &later].map(|it| saved_variables(it.model, &it.variables));
        old.retain(|old| new.iter().all(|new| new.name != old.name));
        image.variables = variables_area(image.model, &[old, new].concat());
    }
    image.lines = merged_lines(image.lines, later.lines, |line| line.number);
    Image { irregular_text: None, ..image }
}

fn wrong_machine(name: &str, saver: Model, chosen: Model, options: &Options) -> Diagnostic {
    let saver = match saver {
        Model::Ts2068 | Model::Spectrum | Model::Spectrum128 => "TS2068 or Spectrum",
        Model::Zx81 => "ZX81",
    };
    problem(name, &format!("was saved by a {saver}, and a {} cannot load it", chosen.name()))
        .with_hint(options.machine.map_or("merge like with like", |_| "leave out `--machine`"))
}

fn is_whole_program(later: &Image, earlier: &Image) -> bool {
    let is_as_large = later.lines.len() >= FEWEST_IN_PROGRAM.max(earlier.lines.len() / 2);
    let starts_as_early = |first: &StoredLine| later.lines[0].number <= first.number;
    earlier
        .lines
        .first()
        .is_some_and(|first| later.from_tape || is_as_large && starts_as_early(first))
}

fn merged_whole(name: &str, later: &Image, earlier: &BTreeSet<u16>) -> Diagnostic {
    let replaced = later.lines.iter().filter(|line| earlier.contains(&line.number)).count();
    let cause = format!(
        "looks like a whole program, but was merged into the one before it, where it replaces \
         {replaced} of {} lines",
        earlier.len()
    );
    problem(name, &cause)
        .into_warning()
        .with_hint("to take each by itself, name one file at a time")
}

fn too_large(image: &Image) -> Option<Diagnostic> {
    let room = match image.model {
        Model::Ts2068 => 38652,
        Model::Spectrum | Model::Spectrum128 => 41472,
        Model::Zx81 => 15400,
    };
    let (size, machine) =
        (image.lines.iter().map(StoredLine::size).sum::<usize>(), image.model.name());
    let message = format!("the program's {size} bytes are too large for a {machine}'s memory");
    let hint = "it still builds, and its text then takes up none of that memory";
    (size > room).then(|| Diagnostic::warning(message).with_hint(hint))
}
