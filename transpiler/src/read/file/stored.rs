//! Programs as a machine saved them.

use super::salvage;
use crate::Machine;
use crate::detokenise::plain_text;
use crate::diagnostic::{Diagnostic, printable};
use crate::image::{Blocks, Image, StoredLine};
use crate::read::found::{Content, FoundProgram};
use crate::read::refusal::problem;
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
    pub fn programs(self, file: &str) -> Result<Vec<FoundProgram>, Diagnostic> {
        let is_zx81_file =
            |block| p::split_name(block).is_some_and(|it| salvage::is_zx81_file(it.1));
        let has_header = self.blocks.iter().any(|block| Header::read(block).is_some());
        let is_zx81 = !has_header && self.blocks.iter().any(|block| is_zx81_file(block));
        let family = if is_zx81 { Family::Zx81 } else { Family::Colour };
        let unsound = if is_zx81 { Vec::new() } else { self.unsound_blocks() };
        let faults = unsound.len() + usize::from(self.damage.is_some());
        let mut damage = self.damage;
        if !unsound.is_empty() {
            let more = damage.map(|other| format!(", and {other}")).unwrap_or_default();
            damage = Some(format!("has a wrong checksum in {}{more}", unsound.join(" and ")));
        }
        let blocks = Blocks::from(self.blocks);
        let time = |index| time_of(&self.times, index);
        let mut programs: Vec<_> = programs(file, &blocks, family, time).collect();
        if programs.is_empty() {
            let mut refusal = problem(file, damage.as_deref().unwrap_or("holds no BASIC program"));
            refusal.hint = data_files(&blocks).next().map(|held| format!("it starts with {held}"));
            if !has_header && !self.times.is_empty() {
                refusal = problem(file, "is a recording in which no header can be heard")
                    .with_hint(
                        "it may be too muffled or noisy, or start too late: record it again",
                    );
            }
            return Err(refusal);
        }
        for program in &mut programs {
            program.labels.extend(self.machine.map(|machine| (machine, "the tape says so")));
            let warning = match (&damage, &program.damage) {
                (Some(damage), None) => format!("{damage}, but this program is whole"),
                // One fault is the program's own.
                (Some(damage), Some(_)) if faults > 1 => damage.clone(),
                _ => continue,
            };
            program.warnings.push(problem(file, &warning).into_warning());
        }
        Ok(programs)
    }

    /// In words, the first few of a colour machine's blocks that would not load.
    fn unsound_blocks(&self) -> Vec<String> {
        let blocks = &self.blocks;
        let loads = |index: usize| {
            let header = Header::read(&blocks[index.saturating_sub(1)]);
            tap::is_sound(&blocks[index])
                || Header::read(&blocks[index]).is_some()
                || header.is_some_and(|header| header.data(&blocks[index]).is_some())
        };
        // The block that a file ends in has no checksum to be wrong.
        let is_cut_short = self.damage.as_deref() == Some(CUT_SHORT);
        let whole = blocks.len().saturating_sub(is_cut_short.into());
        let unsound = (0..whole).filter(|&index| !loads(index)).take(MOST_NAMED);
        unsound.map(|index| format!("block {}{}", index + 1, time_of(&self.times, index))).collect()
    }
}

fn time_of(times: &HashMap<usize, String>, block: usize) -> String {
    times.get(&block).map_or(String::new(), |time| format!(", at {time} on the tape"))
}

/// The whole programs among the later blocks of an image's tape.
pub fn sequels(image: &Image) -> impl Iterator<Item = Image> {
    programs("", &image.later_blocks, image.model.family(), |_| String::new()).filter_map(|entry| {
        match entry.content {
            Content::Saved(image) if entry.damage.is_none() => Some(image),
            _ => None,
        }
    })
}

/// A program that the ROM would not load.
struct Wreck {
    /// It goes on from the file's name.
    cause: String,
    /// The block at fault.
    block: usize,
    /// It may have no lines.
    remains: FoundProgram,
}

fn programs(
    file: &str,
    blocks: &Blocks,
    family: Family,
    time: impl Fn(usize) -> String,
) -> impl Iterator<Item = FoundProgram> {
    (0..blocks.len()).filter_map(move |index| {
        let (found, last) = match family {
            Family::Zx81 => (zx81_block(&blocks[index], index)?, index),
            Family::Colour => colour_blocks(blocks, index)?,
        };
        let mut entry = found.unwrap_or_else(|wreck| {
            salvaged(wreck.remains, problem(file, &(wreck.cause + &time(wreck.block))))
        });
        if let Content::Saved(image) = &mut entry.content {
            image.later_blocks = blocks.after(last);
            image.has_tape_name = true;
        }
        Some(entry)
    })
}

/// What is left of a program with the fault as its damage, or only the fault if no line is left.
fn salvaged(mut remains: FoundProgram, fault: Diagnostic) -> FoundProgram {
    let lines = match &remains.content {
        Content::Saved(image) => &image.lines[..],
        Content::Text(_) | Content::Damaged(_) => &[],
    };
    let left = match lines {
        [] => return FoundProgram::new(&remains.name, Content::Damaged(fault)),
        [only] => format!("line {}", only.number),
        [first, .., last] => {
            format!("{} lines from {} to {}", lines.len(), first.number, last.number)
        }
    };
    remains.damage = Some(fault.with_hint(format!(
        "{left} can be saved, perhaps with wrong bytes; `bas2rs list` shows what is left, and \
         `--lenient` builds it"
    )));
    remains
}

/// The program that starts at a block, if one does, and the index of its last block.
fn colour_blocks(
    blocks: &[Vec<u8>],
    index: usize,
) -> Option<(Result<FoundProgram, Box<Wreck>>, usize)> {
    let block = &blocks[index];
    if let Some(header) = program_header(block) {
        let data = blocks.get(index + 1);
        if Header::read(block).is_some()
            && let Some(bytes) = data.and_then(|data| header.data(data))
        {
            let (text, variables) = bytes.split_at(bytes.len().min(header.text_length.into()));
            return Some((Ok(saved_program(colour_image(&header), text, variables)), index + 1));
        }
        let data = data.filter(|data| Header::read(data).is_none());
        let last = index + usize::from(data.is_some());
        return Some((Err(colour_wreck(&header, &blocks[index..=last], index)), last));
    }
    // Lines have lost their header if a block that makes no sense comes before them, or if they
    // start a tape that has no program.
    let is_orphan = match blocks[..index].last() {
        Some(before) => {
            !tap::is_sound(before) && Header::read(before).or(program_header(before)).is_none()
        }
        None => blocks.iter().all(|block| program_header(block).is_none()),
    };
    if !is_orphan || !salvage::is_colour_start(block) {
        return None;
    }
    let image = Image::new("untitled".into(), Model::Ts2068);
    let remains = remains(image, &block[1..block.len() - 1], None);
    let cause = "has lost the header of a program".into();
    Some((Err(Box::new(Wreck { cause, block: index, remains })), index))
}

/// The header of a program, even with a wrong checksum.
fn program_header(block: &[u8]) -> Option<Header> {
    let header = Header::read(block).or_else(|| salvage::header(block))?;
    (header.kind == Kind::Program).then_some(header)
}

fn colour_image(header: &Header) -> Image {
    Image { auto_start: header.auto_start(), ..Image::new(name_of(&header.name), Model::Ts2068) }
}

/// `blocks` are the header's own, which is at `index` on the tape, and any that follows as its data.
fn colour_wreck(header: &Header, blocks: &[Vec<u8>], index: usize) -> Box<Wreck> {
    let is_header_sound = Header::read(&blocks[0]).is_some();
    let after_flag = blocks.get(1).and_then(|data| data.get(1..)).unwrap_or_default();
    let length = usize::from(header.length);
    let (cause, block) = if !is_header_sound {
        ("has a wrong checksum in the header of", index)
    } else if blocks.len() == 1 {
        ("is cut short before the data of", index)
    } else if after_flag.len() <= length {
        ("is cut short or damaged in the data of", index + 1)
    } else {
        ("has a wrong checksum in the data of", index + 1)
    };
    let image = colour_image(header);
    let cause = format!("{cause} the program `{}`", printable(&image.name));
    let remains = if is_header_sound {
        remains(image, &after_flag[..after_flag.len().min(length)], Some(header.text_length.into()))
    } else {
        remains(image, &after_flag[..after_flag.len().saturating_sub(1)], None)
    };
    Box::new(Wreck { cause, block, remains })
}

/// The whole lines and variables in damaged data.
fn remains(image: Image, data: &[u8], text_length: Option<usize>) -> FoundProgram {
    let model = image.model;
    let text_length = text_length.unwrap_or_else(|| salvage::text_length(model, data));
    let (text, variables) = data.split_at(data.len().min(text_length));
    saved_program(image, &salvage::lines(model, text), &salvage::variables(model, variables))
}

fn zx81_block(block: &[u8], index: usize) -> Option<Result<FoundProgram, Box<Wreck>>> {
    let (name, file) = p::split_name(block)?;
    let name: Vec<u8> = name.iter().map(|code| code & !INVERSE).collect();
    let name = plain_text(Model::Zx81, &name);
    match Saved::read(file) {
        Ok(saved) => Some(Ok(zx81_program(&name, saved))),
        Err(p::Fault::NotAProgram) => None,
        Err(p::Fault::CutShort { .. }) => {
            let cause = format!("is cut short or damaged in the program `{}`", printable(&name));
            let remains = zx81_start(&name, file);
            Some(Err(Box::new(Wreck { cause, block: index, remains })))
        }
    }
}

/// What is left of a `.p` file that is cut short, if any line is.
pub fn zx81_remains(file: &str, name: &str, bytes: &[u8]) -> Option<FoundProgram> {
    if !salvage::is_zx81_start(bytes) {
        return None;
    }
    Some(salvaged(zx81_start(name, bytes), zx81_cut_short(file, bytes)?))
}

/// The fault of a `.p` file that is cut short.
pub fn zx81_cut_short(file: &str, bytes: &[u8]) -> Option<Diagnostic> {
    let Err(p::Fault::CutShort { whole_length }) = Saved::read(bytes) else { return None };
    let length = bytes.len();
    let cause = format!("is cut short: it has {length} of a ZX81 program's {whole_length} bytes");
    Some(problem(file, &cause))
}

fn zx81_start(name: &str, file: &[u8]) -> FoundProgram {
    let (text, variables) = salvage::zx81_parts(file);
    let (text, variables) =
        (salvage::lines(Model::Zx81, text), salvage::variables(Model::Zx81, variables));
    saved_program(Image::new(name.into(), Model::Zx81), &text, &variables)
}

pub fn zx81_program(name: &str, saved: Saved) -> FoundProgram {
    let auto_start = saved.start();
    let image = Image {
        zx81_state: [saved.system, if auto_start.is_some() { saved.display } else { &[] }].concat(),
        auto_start,
        ..Image::new(name.into(), Model::Zx81)
    };
    saved_program(image, saved.text, saved.variables)
}

/// Gives an image its program area and variables.
pub fn saved_program(mut image: Image, text: &[u8], variables: &[u8]) -> FoundProgram {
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
        image.lines.push(StoredLine { number, bytes, spans, ..StoredLine::default() });
        rest = &after[length..];
    }
    (image.from_tape, image.variables) = (true, variables.into());
    let mut warnings = Vec::new();
    if image.text() != text {
        image.irregular_text = Some(text.into());
        let message =
            "the saved program has bytes that belong to no line, or a line with a false length";
        let hint = "they stay in memory, but a listing cannot show them";
        warnings.push(Diagnostic::warning(message).with_hint(hint));
    }
    FoundProgram { warnings, ..FoundProgram::new(&image.name.clone(), Content::Saved(image)) }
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
