//! The `.pzx`: blocks of pulses, of bits and of silence, each after its tag and its length.

use super::generalised::{Level, Stream, Symbol};
use super::player::{self, Player};
use crate::read::file::stored::Tape;
use bas2rs_runtime::tape::tzx::little_endian;

pub const SIGNATURE: &[u8] = b"PZXT";
/// In a word of PULS, it marks a count or the top of a long pulse.
const MORE: usize = 1 << 15;
/// In the first number of DATA and of PAUS, it gives the level.
const HIGH: usize = 1 << 31;

pub fn read(mut file: &[u8]) -> Tape {
    let (mut player, mut is_cut_short) = (Player::new(), false);
    while let Some(head) = file.split_off(..8) {
        let (tag, length) = (&head[..4], little_endian(&head[4..]));
        is_cut_short = length > file.len();
        let body;
        (body, file) = file.split_at(length.min(file.len()));
        let played = match tag {
            b"PULS" => pulses(&mut player, body),
            b"DATA" => data(&mut player, body),
            b"PAUS" => pause(&mut player, body),
            _ => Some(()),
        };
        if played.is_none() {
            return player::too_long();
        }
    }
    player.finish(is_cut_short || !file.is_empty(), true)
}

/// Like the other two, it gives `None` only if the player has run out of room.
fn pulses(player: &mut Player, body: &[u8]) -> Option<()> {
    player.set_level(false);
    let mut words = body.chunks_exact(2).map(little_endian);
    while let Some(first) = words.next() {
        let (count, mut length) =
            if first > MORE { (first - MORE, words.next().unwrap_or(0)) } else { (1, first) };
        if length >= MORE {
            length = (length - MORE) << 16 | words.next().unwrap_or(0);
        }
        player.tone(length, count)?;
    }
    Some(())
}

fn data(player: &mut Player, mut body: &[u8]) -> Option<()> {
    let Some(head) = body.split_off(..8) else { return Some(()) };
    let (bits, tail) = (little_endian(&head[..4]), little_endian(&head[4..6]));
    let mut alphabet = Vec::new();
    for &count in &head[6..] {
        let Some(pulses) = body.split_off(..2 * usize::from(count)) else { return Some(()) };
        let pulses = pulses.chunks(2).map(little_endian).collect();
        alphabet.push(Symbol { start: Level::Opposite, pulses });
    }
    player.set_level(bits >= HIGH);
    player.data(&Stream { alphabet, count: (bits % HIGH).min(8 * body.len()), bytes: body })?;
    player.tone(tail, usize::from(tail > 0))
}

fn pause(player: &mut Player, body: &[u8]) -> Option<()> {
    let number = body.get(..4).map_or(0, little_endian);
    player.set_level(number >= HIGH);
    player.tone(number % HIGH, 1)
}
