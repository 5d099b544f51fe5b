//! The `.tzx` container. Its blocks are played in their order, and those that hold bytes are kept.

use super::stored::{self, Tape};
use crate::Machine;
use crate::read::SIZE_LIMIT;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION_LENGTH: usize = 2;

const STANDARD: u8 = 0x10;
const TURBO: u8 = 0x11;
const TONE: u8 = 0x12;
const PULSES: u8 = 0x13;
const PURE_DATA: u8 = 0x14;
const DIRECT: u8 = 0x15;
const SQUARE_WAVE: u8 = 0x18;
const GENERALISED: u8 = 0x19;
const PAUSE: u8 = 0x20;
const JUMP: u8 = 0x23;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;
const CALL: u8 = 0x26;
const RETURN: u8 = 0x27;
const HARDWARE: u8 = 0x33;

#[derive(Clone, Copy)]
struct Block<'a> {
    id: u8,
    /// The fields whose length is fixed.
    head: &'a [u8],
    body: &'a [u8],
}

/// Takes what follows the signature.
pub fn read(file: &[u8]) -> Tape {
    let mut rest = file.get(VERSION_LENGTH..).unwrap_or(&[0]);
    let blocks: Vec<_> = std::iter::from_fn(|| take_block(&mut rest)).collect();
    let mut tape = Tape::default();
    let Some(order) = playing_order(&blocks) else {
        return Tape { damage: Some("plays for more than the limit of 16 MiB".into()), ..tape };
    };
    // Whether the bytes so far ended with no pause, so that pure data goes on from them.
    let mut is_open = false;
    for Block { id, head, body } in order {
        match (id, tape.blocks.last_mut()) {
            (PURE_DATA, Some(open)) if is_open => open.extend(body),
            (STANDARD | TURBO | PURE_DATA, _) => tape.blocks.push(body.into()),
            (GENERALISED, _) => tape.blocks.extend(generalised_data(body).map(Vec::from)),
            (HARDWARE, _) => tape.machine = tape.machine.or(machine(body)),
            _ => {}
        }
        is_open = match id {
            STANDARD | TURBO | PURE_DATA => head.ends_with(&[0, 0]),
            TONE | PULSES | DIRECT | SQUARE_WAVE | GENERALISED | PAUSE => false,
            _ => is_open,
        };
    }
    tape.blocks.retain(|block| !block.is_empty());
    if !rest.is_empty() {
        tape.damage = Some(stored::CUT_SHORT.into());
    } else if tape.blocks.is_empty() && blocks.iter().any(|b| matches!(b.id, DIRECT | SQUARE_WAVE))
    {
        tape.damage = Some("holds only sampled sound".into());
    }
    tape
}

/// The blocks as jumps, loops and calls play them, and then those that only a user can wind to.
fn playing_order<'a>(blocks: &[Block<'a>]) -> Option<Vec<Block<'a>>> {
    let (mut order, mut is_played, mut room) = (Vec::new(), vec![false; blocks.len()], SIZE_LIMIT);
    let (mut at, mut repeats, mut calls) = (0, (0, 0), Vec::new());
    while let Some(&block) = blocks.get(at) {
        room = room.checked_sub(size_of::<Block>() + block.body.len())?;
        order.push(block);
        let is_again = std::mem::replace(&mut is_played[at], true);
        let target = |offset: &[u8]| at.wrapping_add_signed((little_endian(offset) as i16).into());
        let mut next = at + 1;
        match block.id {
            // The tape goes round for ever.
            JUMP if is_again && target(block.head) <= at => break,
            JUMP => next = target(block.head),
            LOOP_START => repeats = (next, little_endian(block.head)),
            LOOP_END if repeats.1 > 1 => (next, repeats.1) = (repeats.0, repeats.1 - 1),
            CALL => calls = block.body.chunks(2).map(target).chain([next]).rev().collect(),
            _ => {}
        }
        at = if matches!(block.id, CALL | RETURN) { calls.pop().unwrap_or(next) } else { next };
    }
    order.extend(blocks.iter().zip(is_played).filter(|(_, is_played)| !is_played).map(|(b, _)| b));
    Some(order)
}

fn take_block<'a>(file: &mut &'a [u8]) -> Option<Block<'a>> {
    let (&id, bytes) = file.split_first()?;
    // The bytes before the count, the count's own width, and the size of what it counts.
    let (fixed, width, unit) = match id {
        STANDARD => (2, 2, 1),
        TURBO => (15, 3, 1),
        TONE => (4, 0, 0),
        PULSES => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        DIRECT => (5, 3, 1),
        PAUSE | JUMP | LOOP_START => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | LOOP_END | RETURN => (0, 0, 0),
        CALL => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        HARDWARE => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        _ => (0, 4, 1),
    };
    let length = little_endian(bytes.get(fixed..fixed + width)?).checked_mul(unit)?;
    let body;
    (body, *file) = bytes[fixed + width..].split_at_checked(length)?;
    Some(Block { id, head: &bytes[..fixed], body })
}

/// The bytes of a generalised block with one bit to a symbol, as ZX81 tapes use. They come last.
fn generalised_data(body: &[u8]) -> Option<&[u8]> {
    let (bits, symbols) = (little_endian(body.get(8..12)?), *body.get(13)?);
    body.get(body.len().checked_sub(bits.div_ceil(8))?..).filter(|_| symbols == 2)
}

/// The machine of a hardware list: one whose features the tape uses, or else the first it runs on.
fn machine(list: &[u8]) -> Option<Machine> {
    const COMPUTER: u8 = 0;
    const USES: u8 = 1;
    let runs_on = list.chunks(3).filter_map(|entry| match *entry {
        [COMPUTER, 0..=6, support @ 0..=2] => Some((Machine::Spectrum, support)),
        [COMPUTER, 7, support @ 0..=2] => Some((Machine::Ts2068, support)),
        _ => None,
    });
    Some(runs_on.min_by_key(|&(_, support)| support != USES)?.0)
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}
