//! The `.tzx` container: its blocks, and the order in which they are played. The `.csw` and the `.pzx`
//! go through its player.

pub mod csw;
mod generalised;
mod player;
pub mod pzx;

use super::stored::Tape;
use crate::Machine;
use crate::read::refusal::SIZE_LIMIT;
use bas2rs_runtime::tape::tzx::*;
use player::Player;

/// The custom blocks in which a transcribed recording gives the next block's time, and its fault.
const TIME: &[u8] = b"bas2rs time     ";
const DAMAGE: &[u8] = b"bas2rs damage   ";

/// Takes what follows the signature.
pub fn read(file: &[u8]) -> Tape {
    let mut rest = file.get(VERSION.len()..).unwrap_or(&[0]);
    let (mut blocks, mut is_cut_short) = (Vec::new(), false);
    while !rest.is_empty() && !is_cut_short {
        let (block, is_whole) = take_block(&mut rest).unzip();
        blocks.extend(block);
        is_cut_short = is_whole != Some(true);
    }
    let has_sound = blocks.iter().any(|block| matches!(block.id, DIRECT | SQUARE_WAVE));
    play(&blocks).map_or_else(player::too_long, |player| player.finish(is_cut_short, has_sound))
}

/// `None` if the blocks play for too long.
fn play(blocks: &[Block]) -> Option<Player> {
    let mut player = Player::new();
    for Block { id, head, body } in playing_order(blocks)? {
        let text = || String::from_utf8_lossy(body).into_owned();
        let tape = &mut player.tape;
        match id {
            STANDARD => player.standard(head, body),
            TURBO => player.turbo(head, body),
            TONE => player.tone(little_endian(&head[..2]), little_endian(&head[2..]))?,
            PULSES => player.pulses(body),
            PURE_DATA => player.pure_data(head, body)?,
            DIRECT => player.direct(head, body),
            SQUARE_WAVE => player.square_wave(body)?,
            GENERALISED => player.generalised(body)?,
            PAUSE => player.pause(little_endian(head).max(1)),
            SET_LEVEL => player.set_level(body.first() == Some(&1)),
            HARDWARE => tape.machine = tape.machine.or(machine(body)),
            CUSTOM if head == TIME => _ = tape.times.insert(tape.blocks.len(), text()),
            CUSTOM if head == DAMAGE => tape.damage = Some(text()),
            _ => {}
        }
    }
    Some(player)
}

/// A tape's blocks with their times, and its fault.
pub fn write(tape: &Tape) -> Vec<u8> {
    let custom = |name, text: &String| {
        [&[CUSTOM][..], name, &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
    };
    let mut file = [SIGNATURE, VERSION].concat();
    for (index, block) in tape.blocks.iter().enumerate() {
        file.extend(tape.times.get(&index).into_iter().flat_map(|time| custom(TIME, time)));
        file.extend(standard_block(block));
    }
    file.extend(tape.damage.iter().flat_map(|damage| custom(DAMAGE, damage)));
    file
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

/// The machine of a hardware list: one whose features the tape uses, or else the first it runs on.
fn machine(list: &[u8]) -> Option<Machine> {
    const USES: u8 = 1;
    let runs_on = list.chunks(3).filter_map(|entry| match *entry {
        [COMPUTER, 3..=5, support @ 0..=2] => Some((Machine::Spectrum128, support)),
        [COMPUTER, 0..=6, support @ 0..=2] => Some((Machine::Spectrum, support)),
        [COMPUTER, 7, support @ 0..=2] => Some((Machine::Ts2068, support)),
        [COMPUTER, 0x2A, support @ 0..=2] => Some((Machine::Ts1500, support)),
        _ => None,
    });
    // What runs on both Spectrums is safer on the 48K.
    Some(runs_on.min_by_key(|&(it, support)| (support != USES, it == Machine::Spectrum128))?.0)
}
