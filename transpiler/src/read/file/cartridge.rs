//! The `.dck`: a TS2068's cartridge, as banks of eight 8K chunks.
//!
//! One that holds BASIC has a header at 32768, which says where its lines start. The ROM runs them
//! from the dock, so they take none of the machine's own memory.

use super::stored::saved_program;
use crate::image::Image;
use crate::read::{found::FoundProgram, refusal::problem};
use crate::{Diagnostic, Machine};
use bas2rs_runtime::Model;

const CHUNK: usize = 8192;
const DOCK: u8 = 0;
const EXTENSION_BANK: u8 = 254;
/// In a chunk's kind: it is RAM, and the file holds its bytes.
const IS_RAM: u8 = 1;
const IS_STORED: u8 = 2;
/// A cartridge that reserves more leaves BASIC no room.
const MOST_RESERVED: u16 = 38_000;
const HEADER: usize = 32768;
/// The first two bytes of that header.
const BASIC: u8 = 1;
const APPLICATION: u8 = 2;

pub struct Bank<'a> {
    number: u8,
    /// A bit for each chunk that is in `chunks`.
    present: u8,
    /// A bit for each that is RAM.
    ram: u8,
    chunks: &'a [u8],
}

/// The format has no signature, so this is `None` unless the whole file adds up.
pub fn banks(mut file: &[u8]) -> Option<Vec<Bank<'_>>> {
    let mut banks = Vec::new();
    while let Some(head) = file.split_off(..9) {
        let (&number @ (DOCK | EXTENSION_BANK..), kinds) = head.split_first()? else { return None };
        if kinds.iter().any(|&kind| kind > 3) || kinds == [0; 8] {
            return None;
        }
        let bits =
            |bit: u8| kinds.iter().rfold(0, |bits, kind| bits << 1 | u8::from(kind & bit != 0));
        let (present, ram) = (bits(IS_STORED), bits(IS_RAM));
        let chunks = file.split_off(..present.count_ones() as usize * CHUNK)?;
        banks.push(Bank { number, present, ram, chunks });
    }
    (file.is_empty() && banks.iter().any(|bank| bank.present != 0)).then_some(banks)
}

pub fn program(file: &str, name: &str, banks: &[Bank]) -> Result<FoundProgram, Diagnostic> {
    let no_basic = problem(file, "is a cartridge with no BASIC program in it")
        .with_hint("it holds machine code, which needs an emulator");
    let Some(dock) = banks.iter().find(|bank| bank.number == DOCK) else { return Err(no_basic) };
    let (mut memory, mut chunks) = (vec![0xFF; 8 * CHUNK], dock.chunks.chunks(CHUNK));
    for (index, place) in memory.chunks_mut(CHUNK).enumerate() {
        if dock.present >> index & 1 != 0
            && let Some(chunk) = chunks.next()
        {
            place.copy_from_slice(chunk);
        }
    }
    let [BASIC, APPLICATION, low, high, _, _, reserved_low, reserved_high, ..] = memory[HEADER..]
    else {
        return Err(no_basic);
    };
    if u16::from_le_bytes([reserved_low, reserved_high]) > MOST_RESERVED {
        return Err(problem(file, "is a cartridge that asks for more RAM than a TS2068 has"));
    }
    let text = &memory[usize::from(u16::from_le_bytes([low, high]))..];
    let mut entry = saved_program(
        Image {
            cartridge: [&[dock.present, dock.ram, reserved_low, reserved_high], dock.chunks]
                .concat(),
            ..Image::new(name.into(), Model::Ts2068)
        },
        &text[..length_of_lines(text)],
        &[],
    );
    entry.labels.push((Machine::Ts2068, "the file is one of its cartridges"));
    if length_of_lines(text) == 0 { Err(no_basic) } else { Ok(entry) }
}

/// The lines end at a byte that no line's number starts with.
fn length_of_lines(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(&[0..0x40, _, low, high]) = text[length..].first_chunk() {
        length = text.len().min(length + 4 + usize::from(u16::from_le_bytes([low, high])));
    }
    length
}
