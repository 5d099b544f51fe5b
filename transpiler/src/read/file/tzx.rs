//! The `.tzx` container. Its blocks are played in their order, and those of pulses are decoded.

use super::little_endian;
use super::sound::pulses::{CYCLES_A_SECOND, Decoder};
use super::stored::{self, Tape};
use crate::Machine;
use crate::read::SIZE_LIMIT;
use flate2::read::ZlibDecoder;
use std::io::Read;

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
const CUSTOM: u8 = 0x35;
/// The custom blocks in which a transcribed recording gives the next block's time, and its fault.
const TIME: &[u8] = b"bas2rs time     ";
const DAMAGE: &[u8] = b"bas2rs damage   ";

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
    let (mut tape, mut decoder, mut room) = (Tape::default(), Decoder::default(), SIZE_LIMIT);
    let too_long = || Tape {
        damage: Some("plays for more than the limit of 16 MiB".into()),
        ..Tape::default()
    };
    let Some(order) = playing_order(&blocks) else { return too_long() };
    // Whether the bytes so far ended with no pause, so that pure data goes on from them.
    let mut is_open = false;
    for block @ Block { id, head, body } in order {
        if matches!(id, STANDARD | TURBO | PURE_DATA | GENERALISED) {
            decoder.rest();
            tape.take_heard(&mut decoder);
        }
        let text = || String::from_utf8_lossy(body).into_owned();
        match (id, tape.blocks.last_mut()) {
            (PURE_DATA, Some(open)) if is_open => open.extend(body),
            (STANDARD | TURBO | PURE_DATA, _) => tape.blocks.push(body.into()),
            (GENERALISED, _) => tape.blocks.extend(generalised_data(body).map(Vec::from)),
            (HARDWARE, _) => tape.machine = tape.machine.or(machine(body)),
            (CUSTOM, _) if head == TIME => _ = tape.times.insert(tape.blocks.len(), text()),
            (CUSTOM, _) if head == DAMAGE => tape.damage = Some(text()),
            _ if play(block, &mut decoder, &mut room).is_none() => return too_long(),
            _ => {}
        }
        tape.blocks.pop_if(|block| block.is_empty());
        is_open = match id {
            STANDARD | TURBO | PURE_DATA => head.ends_with(&[0, 0]),
            TONE | PULSES | DIRECT | SQUARE_WAVE | GENERALISED | PAUSE => false,
            _ => is_open,
        };
    }
    decoder.rest();
    tape.take_heard(&mut decoder);
    if !rest.is_empty() {
        tape.damage = Some(stored::CUT_SHORT.into());
    } else if tape.blocks.is_empty() && blocks.iter().any(|b| matches!(b.id, DIRECT | SQUARE_WAVE))
    {
        tape.damage.get_or_insert("holds sound in which no program can be heard".into());
    }
    tape
}

/// A tape's blocks with their times, and its fault.
pub fn write(tape: &Tape) -> Vec<u8> {
    let custom = |name, text: &String| {
        [&[CUSTOM][..], name, &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
    };
    let mut file = [SIGNATURE, &[1, 20]].concat();
    for (index, block) in tape.blocks.iter().enumerate() {
        file.extend(tape.times.get(&index).into_iter().flat_map(|time| custom(TIME, time)));
        file.extend(
            [&[STANDARD, 0xE8, 3], &(block.len() as u16).to_le_bytes()[..], block].concat(),
        );
    }
    file.extend(tape.damage.iter().flat_map(|damage| custom(DAMAGE, damage)));
    file
}

/// Gives the decoder the pulses of a block that has any. `None` if more than `room` is unpacked.
fn play(Block { id, head, body }: Block, decoder: &mut Decoder, room: &mut usize) -> Option<()> {
    let number = |bytes: &[u8]| little_endian(bytes) as f64;
    let pause = match id {
        TONE => {
            // Past this many, more only take time.
            const AMPLE: usize = 1024;
            let (length, count) = (number(&head[..2]), little_endian(&head[2..]));
            *room = room.checked_sub(count.min(AMPLE))?;
            (0..count.min(AMPLE)).for_each(|_| decoder.pulse(length));
            decoder.time += count.saturating_sub(AMPLE) as f64 * length;
            0.0
        }
        PULSES => {
            body.chunks(2).for_each(|length| decoder.pulse(number(length)));
            0.0
        }
        DIRECT => {
            let levels = body.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
            let count = (body.len() * 8).saturating_sub(8 - usize::from(head[4].clamp(1, 8)));
            let (mut levels, step) = (levels.take(count).peekable(), number(&head[..2]));
            while let Some(level) = levels.next() {
                let more = std::iter::from_fn(|| levels.next_if_eq(&level)).count();
                decoder.pulse((1 + more) as f64 * step);
            }
            number(&head[2..4])
        }
        SQUARE_WAVE if body.len() > 10 => {
            const ZLIB: u8 = 2;
            let (step, mut unpacked) = (CYCLES_A_SECOND / number(&body[2..5]).max(1.0), Vec::new());
            let mut runs = &body[10..];
            if body[5] == ZLIB {
                // What comes before any damage is still worth hearing.
                _ = ZlibDecoder::new(runs).take(*room as u64 + 1).read_to_end(&mut unpacked);
                (*room, runs) = (room.checked_sub(unpacked.len())?, &unpacked);
            }
            while let Some(&short) = runs.split_off_first() {
                let long = (short == 0).then(|| runs.split_off(..4)).flatten();
                decoder.pulse(long.map_or(short.into(), number) * step);
            }
            number(&body[..2])
        }
        PAUSE => number(head).max(1.0),
        _ => 0.0,
    };
    if pause > 0.0 {
        decoder.pulse(pause * CYCLES_A_SECOND / 1000.0);
    }
    Some(())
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
        CUSTOM => (16, 4, 1),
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
    // Early versions of EightyOne had a layout of their own, with a pause just before the bytes.
    if let [0 | 1, 0, 0, 0, 0, 0, pulses, 2, rest @ ..] = body {
        return rest.get(usize::from(*pulses) * 4 + 3..);
    }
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
