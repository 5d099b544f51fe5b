//! Settles the machine for one or more programs, and joins them as MERGE does.

use super::file::{self, Entry, stored::Stored};
use super::machine::Evidence;
use super::text::{Listing, Names, ReadLine};
use super::{Options, Reading, Source, val_strings};
use crate::diagnostic::{Diagnostic, printable};
use crate::image::{Image, StoredLine};
use crate::list;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::collections::{BTreeMap, BTreeSet};

/// A merged listing with fewer lines is taken for a repair.
const FEWEST_IN_PROGRAM: usize = 10;

pub fn assemble(parts: Vec<(&str, Entry)>, options: &Options) -> Reading {
    let mut reading = Reading::default();
    if let Err(problem) = assemble_into(&mut reading, parts, options) {
        reading.diagnostics.push(problem);
    }
    reading
}

fn assemble_into(
    reading: &mut Reading,
    parts: Vec<(&str, Entry)>,
    options: &Options,
) -> Result<(), Diagnostic> {
    let (mut evidence, mut names) = (Evidence::default(), Names::default());
    for (_, entry) in &parts {
        match entry {
            Entry::Tape(stored) => {
                evidence.add_tape(stored.image.as_ref().map_err(Clone::clone)?, &stored.claims)
            }
            Entry::Text(listing) => {
                names.add(listing.sketches());
                evidence.add_listing(listing, &names);
            }
        }
    }
    let choice = evidence.choose(options);
    let (model, frame_rate) = (choice.model, choice.zx81_frame_rate);
    reading.choice = Some(choice);

    let mut whole: Option<Program> = None;
    for (name, entry) in parts {
        let part = match entry {
            Entry::Tape(stored) => from_tape(reading, name, stored, model, options)?,
            Entry::Text(listing) => from_text(reading, name, &listing, model, &names, options),
        };
        whole = Some(match whole {
            Some(earlier) => {
                reading.diagnostics.extend(earlier.doubts_about(&part, name));
                earlier.merge(part)
            }
            None => part,
        });
    }
    let whole = whole.ok_or_else(|| Diagnostic::error("no file was given"))?;
    let mut image = whole.finish(options.lenient, &mut reading.diagnostics);
    if image.lines.is_empty() && !image.from_tape {
        return Err(file::problem(&reading.sources[0].name, "leaves no lines of program"));
    }
    image.zx81_frame_rate = frame_rate;
    reading.diagnostics.extend(too_large(&image));
    reading.diagnostics.extend(val_strings::warnings(&image, &reading.sources));
    reading.image = Some(image);
    Ok(())
}

/// A program whose lines still carry their own diagnostics, which go when a line is replaced.
struct Program {
    image: Image,
    lines: Vec<ReadLine>,
    /// An empty line is the number typed alone, which deletes; and the lines have yet to be sorted.
    is_typed: bool,
}

fn from_tape(
    reading: &mut Reading,
    name: &str,
    stored: Stored,
    model: Model,
    options: &Options,
) -> Result<Program, Diagnostic> {
    let mut image = stored.image?;
    if (image.model == Model::Zx81) != (model == Model::Zx81) {
        let holder = if model == Model::Zx81 { "TS2068 or Spectrum" } else { "ZX81" };
        let cause = format!("was saved by a {holder}, and a {} cannot load it", model.name());
        let hint =
            if options.model.is_some() { "leave out `--machine`" } else { "merge like with like" };
        return Err(file::problem(name, &cause).with_hint(hint));
    }
    image.model = model;
    let text = list::with_spans(&mut image, reading.sources.len() as u32);
    reading.sources.push(Source { name: name.into(), text });
    reading.diagnostics.extend(stored.warnings);
    let lines = image.lines.drain(..).map(|line| ReadLine { line, notes: Vec::new() });
    Ok(Program { lines: lines.collect(), image, is_typed: false })
}

fn from_text(
    reading: &mut Reading,
    name: &str,
    listing: &Listing,
    model: Model,
    names: &Names,
    options: &Options,
) -> Program {
    let file = reading.sources.len() as u32;
    let (image, lines, notes) = listing.read(file, model, options.syntax, names);
    reading.sources.push(Source { name: name.into(), text: listing.source().into() });
    reading.diagnostics.extend(notes);
    Program { image, lines, is_typed: !listing.is_as_stored() }
}

impl Program {
    /// Warns of a later file that is a whole program, and of a number in it that deletes nothing.
    fn doubts_about(&self, later: &Program, name: &str) -> Vec<Diagnostic> {
        let numbers = |program: &Program| -> BTreeSet<u16> {
            program.lines.iter().map(|read| read.line.number).collect()
        };
        let (old, new) = (numbers(self), numbers(later));
        let mut known = old.clone();
        let idle = later
            .lines
            .iter()
            .filter(|read| known.insert(read.line.number) && read.line.bytes.is_empty());
        let mut doubts: Vec<_> = idle.filter_map(|read| read.notes.first().cloned()).collect();
        let is_as_large = new.len() >= FEWEST_IN_PROGRAM.max(old.len() / 2);
        if later.image.from_tape || is_as_large && new.first() <= old.first() {
            let replaced = old.intersection(&new).count();
            let message = format!(
                "{} looks like a whole program, but was merged into the one before it, where it \
                 replaces {replaced} of {} lines",
                printable(name),
                old.len()
            );
            doubts.push(
                Diagnostic::warning(message)
                    .with_hint("to take each by itself, name one file at a time"),
            );
        }
        doubts
    }

    /// The first file gives the name, the auto-start line and the rest of the tape.
    fn merge(mut self, later: Program) -> Program {
        self.image.irregular_text = None;
        self.image.variables =
            file::variables::merge(self.image.model, &self.image.variables, &later.image.variables);
        self.lines = if self.is_typed { typed_in_order(self.lines) } else { self.lines };

        let mut newer = BTreeMap::new();
        newer.extend(later.lines.into_iter().map(|read| (read.line.number, read)));
        self.lines.retain(|read| !newer.contains_key(&read.line.number));
        newer.retain(|_, read| !read.line.bytes.is_empty());
        let (mut newer, mut lines) = (newer.into_values().peekable(), Vec::new());
        for old in self.lines {
            lines.extend(std::iter::from_fn(|| {
                newer.next_if(|new| new.line.number < old.line.number)
            }));
            lines.push(old);
        }
        lines.extend(newer);
        Program { image: self.image, lines, is_typed: false }
    }

    fn finish(self, lenient: bool, diagnostics: &mut Vec<Diagnostic>) -> Image {
        let mut image = self.image;
        let lines = if self.is_typed { typed_in_order(self.lines) } else { self.lines };
        for ReadLine { mut line, notes } in lines {
            match notes.iter().find(|note| note.is_error()) {
                Some(error) if !lenient => {
                    diagnostics.push(error.clone());
                    line.bytes = Keyword::Rem.code(image.model).into_iter().collect();
                    line.spans = vec![error.span.unwrap_or_default()];
                }
                _ => diagnostics.extend(notes.into_iter().map(as_warning)),
            }
            image.lines.push(line);
        }
        image
    }
}

fn as_warning(mut note: Diagnostic) -> Diagnostic {
    note.severity = crate::diagnostic::Severity::Warning;
    note
}

/// What the editor keeps of lines typed in this order.
fn typed_in_order(typed: Vec<ReadLine>) -> Vec<ReadLine> {
    let mut kept = BTreeMap::new();
    for mut read in typed {
        let number = read.line.number;
        let earlier: Option<ReadLine> = kept.remove(&number);
        let Some(&span) = read.line.spans.first() else { continue };
        if earlier.is_some_and(|earlier| earlier.line.bytes != read.line.bytes) {
            let message = "this line is given twice, and the later one replaces the other";
            read.notes.push(Diagnostic::warning(message).at(span).in_line(number));
        }
        kept.insert(number, read);
    }
    kept.into_values().collect()
}

fn too_large(image: &Image) -> Option<Diagnostic> {
    let room = match image.model {
        Model::Ts2068 => 38652,
        Model::Spectrum => 41472,
        _ => 15400,
    };
    let size: usize = image.lines.iter().map(StoredLine::size).sum();
    let machine = image.model.name();
    (size > room).then(|| {
        Diagnostic::warning(format!(
            "the program's {size} bytes are too large for a {machine}'s memory"
        ))
        .with_hint("it still builds, and its text then takes up none of that memory")
    })
}
