//! Finds the programs in a file that is not a zip.

use super::name::{stem, tagged_machine};
use super::stored::{self, CUT_SHORT, Tape};
use super::{cartridge, other, salvage, snapshot, sound, tzx};
use crate::diagnostic::Diagnostic;
use crate::read::found::{Content, FoundProgram};
use crate::read::text;
use bas2rs_runtime::tape::tzx::little_endian;
use bas2rs_runtime::tape::{p, tap};

pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    let mut entries = if let Some(banks) = cartridge::banks(bytes) {
        vec![cartridge::program(name, stem(name), &banks)?]
    } else if let Some(tape) = tape(name, bytes) {
        tape.programs(name)?
    } else if let Ok(saved) = p::Saved::read(bytes) {
        vec![stored::zx81_program(stem(name), saved)]
    } else if let Some(state) = snapshot::read(bytes)
        && text::decode(bytes).is_none()
    {
        vec![snapshot::program(name, stem(name), state)?]
    } else if let Some(entry) = stored::zx81_remains(name, stem(name), bytes) {
        vec![entry]
    } else {
        let text = other::refuse_unless_text(name, bytes)?;
        let entry = |listing| FoundProgram::new(stem(name), Content::Text(listing));
        text::listings(name, text)?.into_iter().map(entry).collect()
    };
    let label = tagged_machine(name).map(|machine| (machine, "the file's name says so"));
    entries.iter_mut().for_each(|entry| entry.labels.extend(label));
    Ok(entries)
}

pub fn tape(name: &str, bytes: &[u8]) -> Option<Tape> {
    if let Some(rest) = bytes.strip_prefix(bas2rs_runtime::tape::tzx::SIGNATURE) {
        Some(tzx::read(rest))
    } else if let Some(rest) = bytes.strip_prefix(tzx::csw::SIGNATURE) {
        Some(tzx::csw::read(rest))
    } else if bytes.starts_with(tzx::pzx::SIGNATURE) {
        Some(tzx::pzx::read(bytes))
    } else if sound::is_recording(bytes) {
        Some(sound::read(bytes))
    } else if let Some(rest) = bytes.strip_prefix(b"EO81") {
        Some(t81_file(rest))
    } else {
        let plus3 = bytes.strip_prefix(b"PLUS3DOS").and_then(|rest| plus3_file(name, rest));
        let named = || if salvage::is_zx81_file(bytes) { None } else { p81_file(bytes) };
        plus3.or_else(|| tap_file(bytes)).or_else(named)
    }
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
