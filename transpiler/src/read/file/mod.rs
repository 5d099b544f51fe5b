//! Tells what a file is from its content, and finds the programs in it.

mod other;
pub mod stored;
mod tzx;
pub mod variables;
mod zip;

use super::SIZE_LIMIT;
use super::text::{self, Listing};
use crate::diagnostic::{Diagnostic, printable};
use bas2rs_runtime::tape::{p, tap};
use stored::Stored;

/// One program of a file.
pub enum Entry {
    Tape(Stored),
    Text(Listing),
}

impl Entry {
    pub fn name(&self) -> &str {
        match self {
            Entry::Tape(stored) => &stored.name,
            Entry::Text(listing) => &listing.name,
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        match self {
            Entry::Tape(stored) => stored.warnings.push(warning),
            Entry::Text(listing) => listing.warn(warning),
        }
    }

    pub fn summary(&self) -> String {
        let count = |lines| format!("{lines} line{}", if lines == 1 { "" } else { "s" });
        match self {
            Entry::Text(listing) => format!("{} of text", count(listing.numbers().count())),
            Entry::Tape(Stored { image: Err(_), .. }) => "damaged".into(),
            Entry::Tape(Stored { image: Ok(image), .. }) => {
                let mut parts = vec![count(image.lines.len())];
                parts.extend((!image.variables.is_empty()).then(|| "variables".into()));
                parts.extend(image.auto_start.map(|line| format!("starts at line {line}")));
                parts.join(", ")
            }
        }
    }

    /// In words, the files between this program and the next on its tape.
    pub fn companions(&self) -> impl Iterator<Item = String> {
        let blocks = match self {
            Entry::Tape(Stored { image: Ok(image), .. }) => &image.later_blocks[..],
            _ => &[],
        };
        let headers = blocks.iter().filter_map(|block| tap::Header::read(block));
        headers.take_while(|header| header.kind != tap::Kind::Program).map(stored::describe)
    }
}

/// An error about a whole file. `cause` goes on from its name.
pub fn problem(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("{} {cause}", printable(name)))
}

/// The programs in a file, of which there is at least one.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    if bytes.len() > SIZE_LIMIT {
        Err(problem(name, "is larger than the limit of 16 MiB"))
    } else if zip::is_zip(bytes) {
        zip::open(name, bytes)
    } else {
        open_tape(name, bytes).unwrap_or_else(|| open_text(name, bytes))
    }
}

/// `None` if the file is no kind of tape.
fn open_tape(name: &str, bytes: &[u8]) -> Option<Result<Vec<Entry>, Diagnostic>> {
    let tape = if bytes.starts_with(tzx::SIGNATURE) {
        tzx::read(bytes)
    } else if let Some(tape) = plus3_file(name, bytes).or_else(|| tap_file(bytes)) {
        tape
    } else if let Some(members) = bytes.strip_prefix(b"EO81") {
        t81_file(members)
    } else if p::Saved::read(bytes).is_ok() {
        let claims = Vec::from_iter(super::machine::in_file_name(name));
        let stored = Stored { claims, ..stored::zx81_file(stem(name), bytes) };
        return Some(Ok(vec![Entry::Tape(stored)]));
    } else {
        p81_file(bytes)?
    };
    Some(tape.programs(name).map(|programs| programs.into_iter().map(Entry::Tape).collect()))
}

fn open_text(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    if let Some(refusal) = other::recognise(name, bytes) {
        return Err(refusal);
    }
    let Some(decoded) = text::decode(bytes) else { return Err(other::binary(name, bytes)) };
    if decoded.trim().is_empty() {
        return Err(problem(name, "is empty"));
    }
    Ok(text::listings(name, decoded)?.into_iter().map(Entry::Text).collect())
}

fn tap_file(bytes: &[u8]) -> Option<stored::Tape> {
    let (blocks, is_cut_short) = tap::split(bytes);
    let starts_with_header = matches!(bytes, [19, 0, 0] | [19, 0, 0, 0..=3, ..]);
    let adds_up =
        !is_cut_short && !blocks.is_empty() && blocks.iter().all(|block| tap::is_sound(block));
    let has_header = blocks.iter().take(4).any(|block| tap::Header::read(block).is_some());
    (starts_with_header || has_header || adds_up && matches!(bytes, [_, _, 0 | 255, ..])).then(
        || stored::Tape {
            blocks: blocks.into_iter().map(<[u8]>::to_vec).collect(),
            machine: None,
            damage: is_cut_short.then(|| stored::CUT_SHORT.into()),
        },
    )
}

/// ZX81 programs one after another, each after its name.
fn p81_file(mut bytes: &[u8]) -> Option<stored::Tape> {
    let mut blocks = Vec::new();
    while let Some((name, file)) = p::split_name(bytes)
        && let Ok(saved) = p::Saved::read(file)
    {
        let (block, rest) = bytes.split_at(bytes.len().min(name.len() + saved.length()));
        blocks.push(block.to_vec());
        bytes = rest;
    }
    (!blocks.is_empty()).then_some(stored::Tape { blocks, ..Default::default() })
}

/// EightyOne's tape: a name and a decimal length, each padded with zeros, before each member.
fn t81_file(mut bytes: &[u8]) -> stored::Tape {
    let text = |field: &[u8]| String::from_utf8_lossy(field).trim_end_matches('\0').to_owned();
    let mut tape = stored::Tape::default();
    while let Some((head, rest)) = bytes.split_at_checked(48) {
        let (name, length) = (text(&head[..32]), text(&head[32..]).parse().ok());
        // The length of a silence is its time.
        let length = if name == "<Silence>" { Some(0) } else { length };
        let Some((data, rest)) = length.and_then(|length| rest.split_at_checked(length)) else {
            break;
        };
        bytes = rest;
        if p::Saved::read(data).is_ok() {
            tape.blocks.push([&p::tape_name(&name), data].concat());
        } else if !name.starts_with('<') {
            tape.blocks.push(data.into());
        }
    }
    tape.damage = (!bytes.is_empty()).then(|| stored::CUT_SHORT.into());
    tape
}

/// A program from a +3 disk, whose first 128 bytes hold a tape header's fields.
fn plus3_file(name: &str, bytes: &[u8]) -> Option<stored::Tape> {
    let (fields, data) = bytes.strip_prefix(b"PLUS3DOS")?.split_at_checked(120)?;
    let word = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
    let (length, start, text_length) = (word(8), word(10), word(12));
    let name = tap::padded_name(stem(name).as_bytes());
    let header = tap::Header { kind: tap::Kind::Program, name, length, start, text_length };
    let data = data.get(..length.into()).filter(|data| data.len() <= tap::MOST_DATA)?;
    tap_file(&header.file(data)).filter(|_| fields[7] == 0)
}

/// A file's name without its folders and extension.
pub fn stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}
