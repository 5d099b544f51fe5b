//! Finding the NEWLINEs of a display file many codes at a time.
//!
//! A program may POKE one anywhere, so no table of rows could be trusted.

use crate::hardware::screen::ZX81_NEWLINE as NEWLINE;

const EACH_BYTE: u64 = u64::MAX / 255;

/// A 1 in each byte that is a NEWLINE.
fn marks(codes: &[u8; 8]) -> u64 {
    const LOW_BITS: u64 = 0x7F * EACH_BYTE;
    let differences = u64::from_le_bytes(*codes) ^ (u64::from(NEWLINE) * EACH_BYTE);
    !(((differences & LOW_BITS) + LOW_BITS) | differences) >> 7 & EACH_BYTE
}

pub fn first(codes: &[u8]) -> Option<usize> {
    let (words, rest) = codes.as_chunks();
    match words.iter().map(marks).enumerate().find(|&(_, marks)| marks != 0) {
        Some((word, marks)) => Some(8 * word + marks.trailing_zeros() as usize / 8),
        None => Some(8 * words.len() + rest.iter().position(|&code| code == NEWLINE)?),
    }
}

/// The offset of the NEWLINE that has `after` more behind it.
pub fn nth_back(mut codes: &[u8], mut after: u8) -> Option<usize> {
    // The optimiser counts a block with the target's vector instructions.
    while let Some((before, block)) = codes.split_last_chunk::<64>() {
        let count = block.iter().map(|&code| u8::from(code == NEWLINE)).sum();
        let Some(left) = after.checked_sub(count) else { break };
        (codes, after) = (before, left);
    }
    while let Some((before, word)) = codes.split_last_chunk() {
        let mut marks = marks(word).swap_bytes();
        let Some(left) = after.checked_sub((marks.wrapping_mul(EACH_BYTE) >> 56) as u8) else {
            (0..after).for_each(|_| marks &= marks - 1);
            return Some(codes.len() - 1 - marks.trailing_zeros() as usize / 8);
        };
        (codes, after) = (before, left);
    }
    (0..codes.len()).rev().filter(|&offset| codes[offset] == NEWLINE).nth(after.into())
}
