//! The program's own tape, and how far it has played. LOAD and machine code both wind it on.

#[derive(Default)]
pub(crate) struct Reel {
    /// The blocks after the first program, each with its flag and parity bytes.
    pub(crate) blocks: &'static [&'static [u8]],
    /// How many of them have gone by.
    pub(crate) position: usize,
}

impl Reel {
    /// Plays one block.
    pub(crate) fn next_block(&mut self) -> Option<&'static [u8]> {
        let block = self.blocks.get(self.position)?;
        self.position += 1;
        Some(block)
    }
}
