//! Programs as a machine saved them.

use crate::Machine;
use crate::detokenise::plain_text;
use crate::diagnostic::{Diagnostic, printable};
use crate::image::{Blocks, Image, StoredLine};
use crate::read::{Content, Entry, problem};
use bas2rs_runtime::charset::INVERSE;
use bas2rs_runtime::tape::p::{self, Saved};
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use bas2rs_runtime::{Family, Model};
use std::collections::HashMap;

pub const CUT_SHORT: &str = "is cut short in the middle of a block";
const MOST_NAMED: usize = 8;
/// The ROM takes a line number from here up for the end of the program.
const FIRST_NON_LINE: u16 = 16384;

/// The blocks of a tape. A ZX81's block is a name and a `.p` file.
#[derive(Default)]
pub struct Tape {
    pub blocks: Vec<Vec<u8>>,
    /// Where on a recording each block began, by its index.
    pub times: HashMap<usize, String>,
    /// The machine that the file says it is for.
    pub machine: Option<Machine>,
    /// What is wrong after the last of the blocks. It goes on from the file's name.
    pub damage: Option<String>,
}

impl Tape {
    pub fn programs(self, file: &str) -> Result<Vec<Entry>, Diagnostic> {
        let blocks = Blocks::from(self.blocks);
        let is_zx81_file = |block| p::split_name(block).is_some_and(|it| Saved::read(it.1).is_ok());
        let is_zx81 = blocks.iter().any(|block| is_zx81_file(block))
            && blocks.iter().all(|block| Header::read(block).is_none());
        let family = if is_zx81 { Family::Zx81 } else { Family::Colour };
        let loads = |index: usize| {
            let header = Header::read(&blocks[index.saturating_sub(1)]);
            tap::is_sound(&blocks[index])
                || Header::read(&blocks[index]).is_some()
                || header.is_some_and(|header| header.data(&blocks[index]).is_some())
        };
        let time = |index: usize| {
            self.times.get(&index).map_or(String::new(), |it| format!(", at {it} on the tape"))
        };
        let unsound = (0..blocks.len()).filter(|&index| !is_zx81 && !loads(index));
        let unsound: Vec<_> =
            unsound.take(MOST_NAMED).map(|it| format!("block {}{}", it + 1, time(it))).collect();
        let checksum = (!unsound.is_empty())
            .then(|| format!("has a wrong checksum in {}", unsound.join(" and ")));
        let damage = [checksum, self.damage]
            .into_iter()
            .flatten()
            .reduce(|one, other| format!("{one}, and {other}"));
        let mut programs: Vec<_> = programs(file, &blocks, family, time).collect();
        if programs.is_empty() {
            let mut refusal = problem(file, damage.as_deref().unwrap_or("holds no BASIC program"));
            refusal.hint = data_files(&blocks).next().map(|held| format!("it starts with {held}"));
            return Err(refusal);
        }
        let damage = damage.map(|it| problem(file, &format!("{it}, but this program is whole")));
        for program in &mut programs {
            program.labels.extend(self.machine.map(|machine| (machine, "the tape says so")));
            program.warnings.extend(damage.clone().map(Diagnostic::into_warning));
        }
        Ok(programs)
    }
}

/// The whole programs among the later blocks of an image's tape.
pub fn sequels(image: &Image) -> impl Iterator<Item = Image> {
    programs("", &image.later_blocks, image.model.family(), |_| String::new()).filter_map(|entry| {
        match entry.content {
            Content::Saved(image) => Some(image),
            Content::Text(_) | Content::Damaged(_) => None,
        }
    })
}

fn programs(
    file: &str,
    blocks: &Blocks,
    family: Family,
    time: impl Fn(usize) -> String,
) -> impl Iterator<Item = Entry> {
    blocks.iter().enumerate().filter_map(move |(index, block)| {
        let (name, found, last) = match family {
            Family::Zx81 => {
                let (name, bytes) = p::split_name(block)?;
                let name: Vec<u8> = name.iter().map(|code| code & !INVERSE).collect();
                let (name, saved) = (plain_text(Model::Zx81, &name), Saved::read(bytes));
                let saved = Some(saved).filter(|saved| *saved != Err(p::Fault::NotAProgram))?;
                let found = saved.map(|saved| zx81_program(&name, saved));
                (name, found.map_err(|_| "is cut short or damaged in"), index)
            }
            Family::Colour => {
                let is_header = tap::is_header(block) || Header::read(block).is_some();
                let name =
                    (is_header && block[1] == Kind::Program as u8).then(|| name_of(&block[2..]))?;
                (name.clone(), colour_program(name, &blocks[index..]), index + 1)
            }
        };
        let mut entry = found.unwrap_or_else(|cause| {
            let is_in_data = last < blocks.len() && Header::read(block).is_some();
            let time = time(if is_in_data { last } else { index });
            let error = problem(file, &format!("{cause} the program `{}`{time}", printable(&name)));
            Entry::new(&name, Content::Damaged(error))
        });
        if let Content::Saved(image) = &mut entry.content {
            image.later_blocks = blocks.after(last);
            image.has_tape_name = true;
        }
        Some(entry)
    })
}

fn colour_program(name: String, blocks: &[Vec<u8>]) -> Result<Entry, &'static str> {
    let header = Header::read(&blocks[0]).ok_or("has a wrong checksum in the header of")?;
    let block = blocks.get(1).ok_or("is cut short before the end of")?;
    let data = header.data(block).ok_or(match tap::is_sound(block) {
        true => "is cut short or damaged: the next block does not fit the header of",
        false => "has a wrong checksum in the data of",
    })?;
    let (text, variables) = data.split_at(data.len().min(header.text_length.into()));
    let image = Image { auto_start: header.auto_start(), ..Image::new(name, Model::Ts2068) };
    Ok(saved_program(image, text, variables))
}

pub fn zx81_program(name: &str, saved: Saved) -> Entry {
    let next_line = saved.resume_at.and_then(|at| saved.text[at..].first_chunk());
    let image = Image {
        zx81_state: [saved.system, if next_line.is_some() { saved.display } else { &[] }].concat(),
        auto_start: next_line.copied().map(u16::from_be_bytes),
        ..Image::new(name.into(), Model::Zx81)
    };
    saved_program(image, saved.text, saved.variables)
}

/// Gives an image its program area and variables.
pub fn saved_program(mut image: Image, text: &[u8], variables: &[u8]) -> Entry {
    let (enter, mut rest) = (image.model.spec().syntax.enter, text);
    while let [high, low, length_low, length_high, after @ ..] = rest
        && let number @ ..FIRST_NON_LINE = u16::from_be_bytes([*high, *low])
    {
        let ends_at = |at: usize| after.get(at) == Some(&enter);
        // A false length hides a program from LIST and MERGE. The line still ends at its ENTER.
        let length = match usize::from(u16::from_le_bytes([*length_low, *length_high])) {
            0 => (0..after.len()).find(|&at| ends_at(at)).map_or(0, |at| at + 1),
            length if !ends_at(length - 1) && ends_at(length) => length + 1,
            length => length.min(after.len()),
        };
        let bytes = after[..length.saturating_sub(1)].to_vec();
        let spans = vec![Default::default(); bytes.len()];
        image.lines.push(StoredLine { number, bytes, spans, comments: Vec::new() });
        rest = &after[length..];
    }
    (image.from_tape, image.variables) = (true, variables.into());
    image.irregular_text = (image.text() != text).then(|| text.into());
    let warning = image.irregular_text.as_ref().map(|_| {
        let message =
            "the saved program has bytes that belong to no line, or a line with a false length";
        Diagnostic::warning(message)
            .with_hint("they stay in memory, but a listing cannot show them")
    });
    Entry {
        warnings: Vec::from_iter(warning),
        ..Entry::new(&image.name.clone(), Content::Saved(image))
    }
}

/// In words, the files of a tape up to its next program.
pub fn data_files(blocks: &[Vec<u8>]) -> impl Iterator<Item = String> {
    blocks.iter().filter_map(|block| Header::read(block)).map_while(|header| {
        let kind = match header.kind {
            Kind::Program => return None,
            Kind::Numbers => "number array".into(),
            Kind::Characters => "character array".into(),
            Kind::Bytes => format!("CODE {},{}", header.start, header.length),
        };
        Some(format!("{kind} `{}`", name_of(&header.name)))
    })
}

fn name_of(codes: &[u8]) -> String {
    plain_text(Model::Spectrum, &codes[..tap::NAME_LENGTH]).trim().into()
}
