//! Tells what a file is from its content, and finds the programs in it.

mod other;
mod salvage;
mod snapshot;
pub mod sound;
pub mod stored;
mod tzx;
mod zip;

use super::{Content, Entry, SIZE_LIMIT, machine, problem, text};
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::tape::{p, tap};
use stored::{CUT_SHORT, Tape};

/// The programs in a file, of which there is at least one.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    if bytes.len() > SIZE_LIMIT && !sound::is_recording(bytes) {
        return Err(problem(name, "is larger than the limit of 16 MiB"));
    }
    let mut entries =
        if zip::is_zip(bytes) { zip::open(name, bytes)? } else { open_plain(name, bytes)? };
    machine::compare_neighbours(&mut entries);
    Ok(entries)
}

fn open_plain(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    let mut entries = if let Some(tape) = tape(name, bytes) {
        tape.programs(name)?
    } else if let Ok(saved) = p::Saved::read(bytes) {
        vec![stored::zx81_program(stem(name), saved)]
    } else if let Some(state) = snapshot::read(bytes).filter(|_| text::decode(bytes).is_none()) {
        vec![snapshot::program(name, stem(name), state)?]
    } else if let Some(entry) = stored::zx81_remains(name, stem(name), bytes) {
        vec![entry]
    } else {
        let text = other::refuse_unless_text(name, bytes)?;
        let entry = |listing| Entry::new(stem(name), Content::Text(listing));
        text::listings(name, text)?.into_iter().map(entry).collect()
    };
    let label = machine::in_file_name(name).map(|machine| (machine, "the file's name says so"));
    entries.iter_mut().for_each(|entry| entry.labels.extend(label));
    Ok(entries)
}

fn tape(name: &str, bytes: &[u8]) -> Option<Tape> {
    (bytes.strip_prefix(tzx::SIGNATURE).map(tzx::read))
        .or_else(|| sound::is_recording(bytes).then(|| sound::read(bytes)))
        .or_else(|| bytes.strip_prefix(b"EO81").map(t81_file))
        .or_else(|| plus3_file(name, bytes.strip_prefix(b"PLUS3DOS")?))
        .or_else(|| tap_file(bytes))
        .or_else(|| p81_file(bytes).filter(|_| !salvage::is_zx81_file(bytes)))
}

fn tap_file(bytes: &[u8]) -> Option<Tape> {
    let (blocks, is_cut_short) = tap::split(bytes);
    let starts_with_header = match bytes {
        [19, 0, 0] | [19, 0, 0, 0..=3, ..] => true,
        [19, 0, ..] => blocks.get(1).is_some_and(|data| salvage::is_colour_start(data)),
        _ => false,
    };
    let adds_up =
        !is_cut_short && !blocks.is_empty() && blocks.iter().all(|block| tap::is_sound(block));
    let has_header = blocks.iter().take(4).any(|block| tap::Header::read(block).is_some());
    let is_tape =
        starts_with_header || has_header || adds_up && matches!(bytes, [_, _, 0 | 255, ..]);
    if !is_tape {
        return None;
    }
    let mut tape = Tape { blocks: blocks.into_iter().map(Vec::from).collect(), ..Tape::default() };
    if is_cut_short {
        tape.damage = Some(CUT_SHORT.into());
        // What no header has announced is more likely to be padding than a block.
        if tape.blocks.last().is_some_and(|block| tap::Header::read(block).is_some()) {
            tape.blocks.extend(unfinished_block(bytes).map(Vec::from));
        }
    }
    Some(tape)
}

/// As much as a `.tap` file has of the block that it ends in.
fn unfinished_block(mut file: &[u8]) -> Option<&[u8]> {
    loop {
        let length = little_endian(file.split_off(..2)?);
        if file.split_off(..length).is_none() {
            return if file.is_empty() { None } else { Some(file) };
        }
    }
}

/// ZX81 programs one after another, each after its name.
fn p81_file(mut bytes: &[u8]) -> Option<Tape> {
    let mut blocks = Vec::new();
    while let Some((name, file)) = p::split_name(bytes)
        && let Ok(saved) = p::Saved::read(file)
    {
        let (block, rest) = bytes.split_at(bytes.len().min(name.len() + saved.length()));
        blocks.push(block.to_vec());
        bytes = rest;
    }
    let mut tape = Tape { blocks, ..Tape::default() };
    if p::split_name(bytes).is_some_and(|(_, file)| salvage::is_zx81_start(file)) {
        tape.blocks.push(bytes.into());
        tape.damage = Some(CUT_SHORT.into());
    }
    (!tape.blocks.is_empty()).then_some(tape)
}

/// EightyOne's tape: a name and a decimal length, each padded with zeros, before each member.
fn t81_file(mut bytes: &[u8]) -> Tape {
    let text = |field: &[u8]| String::from_utf8_lossy(field).trim_end_matches('\0').to_owned();
    let (mut tape, mut is_cut_short) = (Tape::default(), false);
    while let Some((head, rest)) = bytes.split_at_checked(48) {
        let (name, length) = (text(&head[..32]), text(&head[32..]).parse().ok());
        // The length of a silence is its time.
        let length = if name == "<Silence>" { Some(0) } else { length };
        let Some(length) = length else { break };
        let data;
        (data, bytes) = rest.split_at(rest.len().min(length));
        is_cut_short = data.len() < length;
        if salvage::is_zx81_file(data) {
            tape.blocks.push([&p::tape_name(&name), data].concat());
        } else if !name.starts_with('<') {
            tape.blocks.push(data.into());
        }
    }
    if is_cut_short || !bytes.is_empty() {
        tape.damage = Some(CUT_SHORT.into());
    }
    tape
}

/// A program from a +3 disk, whose first 128 bytes hold a tape header's fields.
fn plus3_file(name: &str, bytes: &[u8]) -> Option<Tape> {
    let (fields, data) = bytes.split_at_checked(120)?;
    let word = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
    let (length, start, text_length) = (word(8), word(10), word(12));
    let name = tap::padded_name(stem(name).as_bytes());
    let header = tap::Header { kind: tap::Kind::Program, name, length, start, text_length };
    let data = &data[..data.len().min(length.into())];
    if fields[7] != 0 || data.len() > tap::MOST_DATA {
        return None;
    }
    let mut file = header.file(data);
    if data.len() < length.into() {
        // The checksum would pass for one more byte of the program.
        file.pop();
    }
    tap_file(&file)
}

/// A file's name without its folders and extension.
fn stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}
