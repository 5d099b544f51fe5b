//! The `.csw`, in versions 1 and 2: a header, and the length of each pulse in samples.

use super::player::{self, Player};
use crate::read::file::stored::Tape;
use bas2rs_runtime::tape::tzx::little_endian;

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";

/// Takes what follows the signature.
pub fn read(file: &[u8]) -> Tape {
    let (mut player, parts) = (Player::new(), parts(file));
    if let Some((rate, compression, runs)) = parts
        && player.runs(rate, compression, runs).is_none()
    {
        return player::too_long();
    }
    player.finish(parts.is_none(), true)
}

/// The samples in a second, the kind of compression, and the pulses.
fn parts(file: &[u8]) -> Option<(usize, u8, &[u8])> {
    if file.first() == Some(&1) {
        let (head, runs) = file.split_at_checked(9)?;
        return Some((little_endian(&head[2..4]), head[4], runs));
    }
    let (head, rest) = file.split_at_checked(29)?;
    let extension = usize::from(head[12]);
    Some((little_endian(&head[2..6]), head[10], rest.get(extension..)?))
}
