//! The block by which a tape of ours names its machine, where the program would suggest another.
//!
//! It is the last block, with a flag that no LOAD asks for. It counts the blocks before it that it
//! speaks for, so that tapes can be joined.

use crate::Machine;
use crate::image::{Blocks, Image};
use bas2rs_runtime::tape::tap;

/// The first letter is the block's flag.
const TEXTS: [(Machine, &[u8]); 2] =
    [(Machine::Ts2068, b"bas2rs TS2068"), (Machine::Spectrum, b"bas2rs Spectrum")];
/// A program is a header and its data.
const PROGRAM_BLOCKS: usize = 2;

/// The block to put after an image's whole tape. A ZX81's file needs none.
pub fn block(image: &Image) -> Option<Vec<u8>> {
    let (_, text) = TEXTS.iter().find(|(machine, _)| machine.model() == image.model)?;
    let count = u16::try_from(PROGRAM_BLOCKS + image.later_blocks.len()).ok()?;
    Some(tap::block(text[0], &[&text[1..], &count.to_le_bytes()].concat()))
}

/// The machine that a stamp later on the tape gives for this program.
pub fn read(image: &Image) -> Option<Machine> {
    let mut blocks = image.later_blocks.iter().zip(PROGRAM_BLOCKS..);
    let ((machine, count), distance) = blocks.find_map(|(block, at)| Some((parse(block)?, at)))?;
    if distance <= count { Some(machine) } else { None }
}

/// Leaves an image the blocks that its program could load.
pub fn remove(image: &mut Image) {
    if image.later_blocks.iter().any(|block| parse(block).is_some()) {
        let others = image.later_blocks.iter().filter(|block| parse(block).is_none());
        image.later_blocks = Blocks::from(others.cloned().collect::<Vec<_>>());
    }
}

fn parse(block: &[u8]) -> Option<(Machine, usize)> {
    TEXTS.iter().find_map(|&(machine, text)| match *block.strip_prefix(text)? {
        [low, high, _parity] => Some((machine, u16::from_le_bytes([low, high]).into())),
        _ => None,
    })
}
