//! The `.tzx` container: the blocks that hold bytes are kept, and those of tones and notes skipped.

use super::stored::{self, Tape};
use bas2rs_runtime::tape::p;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION_LENGTH: usize = 2;

const STANDARD: u8 = 0x10;
const TURBO: u8 = 0x11;
const PURE_DATA: u8 = 0x14;
const GENERALISED: u8 = 0x19;
const SAMPLED: [u8; 2] = [0x15, 0x18];

pub fn read(file: &[u8]) -> Tape {
    let mut tape = Tape { blocks: Vec::new(), is_zx81: false, damage: None };
    let Some(mut rest) = file.get(SIGNATURE.len() + VERSION_LENGTH..) else {
        return Tape { damage: Some(stored::CUT_SHORT.into()), ..tape };
    };
    let mut has_samples = false;
    while let [id, after_id @ ..] = rest {
        let Some((body, after_block)) = split_block(*id, after_id) else {
            tape.damage = Some(stored::CUT_SHORT.into());
            break;
        };
        let data = match *id {
            STANDARD | TURBO | PURE_DATA => Some(body),
            GENERALISED => generalised_data(body),
            _ => None,
        };
        tape.blocks.extend(data.filter(|data| !data.is_empty()).map(<[u8]>::to_vec));
        has_samples |= SAMPLED.contains(id);
        rest = after_block;
    }
    tape.is_zx81 = tape.blocks.first().is_some_and(|block| {
        p::split_name(block).is_some_and(|(_, file)| p::Saved::read(file).is_ok())
    });
    if has_samples && tape.blocks.is_empty() {
        tape.damage = Some("holds only sampled sound".into());
    }
    tape
}

/// The part of a block whose length varies, and what follows the block.
fn split_block(id: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    // The bytes before the count, the count's own width, and the size of what it counts.
    let (fixed, width, unit) = match id {
        STANDARD => (2, 2, 1),
        TURBO => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        _ => (0, 4, 1),
    };
    let length = little_endian(bytes.get(fixed..fixed + width)?).checked_mul(unit)?;
    bytes[fixed + width..].split_at_checked(length)
}

/// The bytes of a generalised block with one bit to a symbol, as ZX81 tapes use. They come last.
fn generalised_data(body: &[u8]) -> Option<&[u8]> {
    let (bits, symbols) = (little_endian(body.get(8..12)?), *body.get(13)?);
    body.get(body.len().checked_sub(bits.div_ceil(8))?..).filter(|_| symbols == 2)
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}
