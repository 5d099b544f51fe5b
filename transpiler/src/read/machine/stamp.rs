//! The block by which a tape of ours names its machine, where the program would suggest another.
//!
//! It has a flag that no LOAD asks for. It counts the blocks before it that it
//! speaks for, so that tapes can be joined.

use crate::Machine;
use crate::image::{Blocks, Image};
use bas2rs_runtime::tape::tap::{self, read_stamp};

/// A program is a header and its data.
const PROGRAM_BLOCKS: usize = 2;

/// The block to put after an image's whole tape. A ZX81's file needs none.
pub fn block(image: &Image) -> Option<Vec<u8>> {
    let count = u16::try_from(PROGRAM_BLOCKS + image.later_blocks.len()).ok()?;
    tap::stamp(image.model, count)
}

/// The machine that a stamp later on the tape gives for this program.
pub fn read(image: &Image) -> Option<Machine> {
    let mut blocks = image.later_blocks.iter().zip(PROGRAM_BLOCKS..);
    let ((model, count), distance) =
        blocks.find_map(|(block, at)| Some((read_stamp(block)?, at)))?;
    if distance <= count { Some(Machine::of(model, image.zx81_frame_rate)) } else { None }
}

/// Leaves an image the blocks that its program could load.
pub fn remove(image: &mut Image) {
    if image.later_blocks.iter().any(|block| read_stamp(block).is_some()) {
        let others = image.later_blocks.iter().filter(|block| read_stamp(block).is_none());
        image.later_blocks = Blocks::from(others.cloned().collect::<Vec<_>>());
    }
}
