//! The TS2068's memory banks. Each bit of port 244 switches out 8K of the home bank, for the
//! cartridge dock or for the extension ROM.

use super::Board;
use crate::spec::{Halt, Result};

const CHUNK_BYTES: usize = 8192;
/// The bit of port 255 that chooses the extension ROM instead of the dock.
pub(crate) const EXTENSION: u8 = 1 << 7;
const CHUNKS_IN_HEADER: u16 = 0x8004;
const EMPTY_DOCK: u8 = 0xFF;

impl Board {
    #[inline]
    pub(crate) fn is_switched_out(&self, address: u16) -> bool {
        self.ports.banks >> (usize::from(address) / CHUNK_BYTES) & 1 != 0
    }

    pub(crate) fn has_extension_rom_in(&self) -> bool {
        self.ports.video_mode & EXTENSION != 0
    }

    /// Reads an address that is switched out.
    #[cold]
    pub(crate) fn read_other_bank(&mut self, address: u16) -> Result<u8> {
        if self.has_extension_rom_in() {
            return Err(self.lacks_extension_rom("reads", address));
        }
        Ok(self.read_dock(address).unwrap_or(EMPTY_DOCK))
    }

    /// `None` where no cartridge answers.
    pub(crate) fn read_dock(&self, address: u16) -> Option<u8> {
        let (&present, chunks) = self.memory.program.cartridge.split_first()?;
        let (chunk, offset) =
            (usize::from(address) / CHUNK_BYTES, usize::from(address) % CHUNK_BYTES);
        let lower = (present & ((1 << chunk) - 1)).count_ones() as usize;
        chunks.get(lower * CHUNK_BYTES + offset).copied().filter(|_| present >> chunk & 1 != 0)
    }

    /// The chunks that the ROM switches in for a cartridge's USR of this address, if any.
    pub(crate) fn chunks_for_usr(&self, address: u16) -> Option<u8> {
        // The cartridge's header has a 0 for each chunk that it uses.
        let chunks = !self.read_dock(CHUNKS_IN_HEADER)?;
        (chunks >> (usize::from(address) / CHUNK_BYTES) & 1 != 0).then_some(chunks)
    }

    pub(crate) fn lacks_extension_rom(&mut self, use_of_it: &str, address: u16) -> Halt {
        self.unsupported(format!(
            "the program {use_of_it} the extension ROM at address {address} ({address:04X}h), \
             which bas2rs does not supply"
        ))
    }

    /// Stops the run unless BASIC has its ROM, its screen, its program and its variables.
    pub(crate) fn require_home_bank(&mut self) -> Result<()> {
        let first_switched = self.ports.banks.trailing_zeros() as usize * CHUNK_BYTES;
        if self.ports.banks == 0 || first_switched >= self.memory.first_free_address() {
            return Ok(());
        }
        Err(self.unsupported(format!(
            "port 244 switches out the memory from address {first_switched}, where BASIC is \
             running, which crashes a TS2068"
        )))
    }
}
