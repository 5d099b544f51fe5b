//! Programs as a machine saved them.

use super::problem;
use crate::diagnostic::{Diagnostic, Span, printable};
use crate::image::{Blocks, Image, StoredLine};
use crate::list;
use crate::read::machine::{self, Claim};
use bas2rs_runtime::Model;
use bas2rs_runtime::charset::{self, INVERSE};
use bas2rs_runtime::tape::p::{self, Saved};
use bas2rs_runtime::tape::tap::{self, Header, Kind};

pub const CUT_SHORT: &str = "is cut short in the middle of a block";
/// The ROM takes a line number from here up for the end of the program.
const FIRST_NON_LINE: u16 = 16384;

/// The blocks of a tape. A ZX81's block is a name and a `.p` file.
#[derive(Default)]
pub struct Tape {
    pub blocks: Vec<Vec<u8>>,
    /// The machine that the file says it is for.
    pub machine: Option<Model>,
    /// What is wrong after the last of the blocks. It goes on from the file's name.
    pub damage: Option<String>,
}

pub struct Stored {
    pub name: String,
    /// Until a machine is chosen, its model says only whether it is a ZX81's.
    pub image: Result<Image, Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub claims: Vec<Claim>,
}

impl Tape {
    pub fn programs(self, file: &str) -> Result<Vec<Stored>, Diagnostic> {
        let blocks = Blocks::from(self.blocks);
        let is_zx81_file = |block: &Vec<u8>| {
            p::split_name(block).is_some_and(|(_, file)| Saved::read(file).is_ok())
        };
        let is_zx81 = blocks.iter().any(is_zx81_file)
            && blocks.iter().all(|block| Header::read(block).is_none());
        let mut programs: Vec<_> = programs(&blocks, is_zx81).collect();
        let loads = |index: usize| {
            let header = Header::read(&blocks[index.saturating_sub(1)]);
            tap::is_sound(&blocks[index])
                || Header::read(&blocks[index]).is_some()
                || header.is_some_and(|header| header.data(&blocks[index]).is_some())
        };
        let unsound = (0..blocks.len()).find(|&index| !is_zx81 && !loads(index));
        let checksum = unsound.map(|index| format!("has a wrong checksum in block {}", index + 1));
        let damage = self.damage.or(checksum);
        if programs.is_empty() {
            let held = blocks.iter().find_map(|block| Header::read(block)).map(describe);
            let refusal = problem(file, damage.as_deref().unwrap_or("holds no BASIC program"));
            return Err(match held {
                Some(held) => refusal.with_hint(format!("it starts with {held}")),
                None => refusal,
            });
        }
        for program in &mut programs {
            let by_tape = self.machine.map(|model| (model, 50, "the tape says so"));
            program.claims.extend(by_tape.into_iter().chain(machine::in_file_name(file)));
            if let Err(cause) = &mut program.image {
                *cause = problem(file, &cause.message);
            } else if let Some(damage) = &damage {
                let message =
                    problem(file, &format!("{damage}, but this program is whole")).message;
                program.warnings.push(Diagnostic::warning(message));
            }
        }
        Ok(programs)
    }
}

/// The message of a damaged program's error lacks the file's name at its start.
pub fn programs(blocks: &Blocks, is_zx81: bool) -> impl Iterator<Item = Stored> {
    blocks.iter().enumerate().filter_map(move |(index, block)| {
        if is_zx81 {
            let (name, file) = p::split_name(block)?;
            if Saved::read(file) == Err(p::Fault::NotAProgram) {
                return None;
            }
            let name: Vec<u8> = name.iter().map(|code| code & !INVERSE).collect();
            let mut program = zx81_file(&list::plain_text(Model::Zx81, &name), file);
            program.image.iter_mut().for_each(|image| image.later_blocks = blocks.after(index));
            Some(program)
        } else {
            ((tap::is_header(block) || Header::read(block).is_some())
                && block[1] == Kind::Program as u8)
                .then(|| colour_program(blocks, index))
        }
    })
}

fn colour_program(blocks: &Blocks, index: usize) -> Stored {
    let name = name_of(&blocks[index][2..][..tap::NAME_LENGTH]);
    let (header, data) = match colour_data(&blocks[index..]) {
        Ok(found) => found,
        Err(cause) => {
            let cause = Diagnostic::error(format!("{cause} of the program `{}`", printable(&name)));
            return Stored { name, image: Err(cause), warnings: Vec::new(), claims: Vec::new() };
        }
    };
    let (text, variables) = data.split_at(data.len().min(header.text_length.into()));
    let image = Image {
        variables: variables.to_vec(),
        auto_start: header.auto_start(),
        later_blocks: blocks.after(index + 1),
        ..Image::new(name, Model::Ts2068)
    };
    with_text(image, text)
}

fn colour_data(blocks: &[Vec<u8>]) -> Result<(Header, &[u8]), &'static str> {
    let header = Header::read(&blocks[0]).ok_or("has a wrong checksum in the header")?;
    let block = blocks.get(1).ok_or("is cut short before the end")?;
    match header.data(block) {
        Some(data) => Ok((header, data)),
        None if !tap::is_sound(block) => Err("has a wrong checksum in the data"),
        None => Err("is cut short or damaged: the next block does not fit the header"),
    }
}

pub fn zx81_file(name: &str, file: &[u8]) -> Stored {
    let Ok(saved) = Saved::read(file) else {
        let cause = format!("is cut short or damaged in the program `{}`", printable(name));
        return Stored {
            name: name.into(),
            image: Err(Diagnostic::error(cause)),
            warnings: Vec::new(),
            claims: Vec::new(),
        };
    };
    let next_line = saved.resume_at.and_then(|at| saved.text[at..].first_chunk());
    let image = Image {
        variables: saved.variables.to_vec(),
        zx81_state: [saved.system, if next_line.is_some() { saved.display } else { &[] }].concat(),
        auto_start: next_line.copied().map(u16::from_be_bytes),
        ..Image::new(name.into(), Model::Zx81)
    };
    with_text(image, saved.text)
}

fn with_text(mut image: Image, text: &[u8]) -> Stored {
    let enter = charset::enter(image.model);
    let mut rest = text;
    while let [high, low, length_low, length_high, after_header @ ..] = rest {
        let number = u16::from_be_bytes([*high, *low]);
        let length = usize::from(u16::from_le_bytes([*length_low, *length_high]));
        if number >= FIRST_NON_LINE {
            break;
        }
        // A false length hides a program from LIST and MERGE. The line still ends at its ENTER.
        let length = match length {
            0 => after_header.iter().position(|&code| code == enter).map_or(0, |at| at + 1),
            _ if after_header.get(length - 1) != Some(&enter)
                && after_header.get(length) == Some(&enter) =>
            {
                length + 1
            }
            _ => length.min(after_header.len()),
        };
        let (line, after_line) = after_header.split_at(length);
        let bytes = line[..length.saturating_sub(1)].to_vec();
        let spans = vec![Span::default(); bytes.len()];
        image.lines.push(StoredLine { number, bytes, spans, comments: Vec::new() });
        rest = after_line;
    }
    image.from_tape = true;
    let mut warnings = Vec::new();
    if image.text() != text {
        image.irregular_text = Some(text.to_vec());
        let message =
            "the saved program has bytes that belong to no line, or a line with a false length";
        warnings.push(
            Diagnostic::warning(message)
                .with_hint("they stay in memory, but a listing cannot show them"),
        );
    }
    Stored { name: image.name.clone(), image: Ok(image), warnings, claims: Vec::new() }
}

pub fn describe(header: Header) -> String {
    let kind = match header.kind {
        Kind::Program => "program".into(),
        Kind::Numbers => "number array".into(),
        Kind::Characters => "character array".into(),
        Kind::Bytes => format!("CODE {},{}", header.start, header.length),
    };
    format!("{kind} `{}`", name_of(&header.name))
}

fn name_of(codes: &[u8]) -> String {
    list::plain_text(Model::Spectrum, codes).trim().into()
}
