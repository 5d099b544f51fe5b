//! The TS2068's memory banks. Each bit of port 244 switches out 8K of the home bank, for the
//! cartridge dock or for the extension ROM.

use super::Board;
use crate::spec::{Halt, Result};

const CHUNK_BYTES: usize = 8192;
/// The bit of port 255 that chooses the extension ROM instead of the dock.
pub(crate) const EXTENSION: u8 = 1 << 7;
const CHUNKS_IN_HEADER: u16 = 0x8004;
const EMPTY_DOCK: u8 = 0xFF;

/// The bit that stands for the 8K of this address.
#[inline]
fn chunk_bit(address: u16) -> u8 {
    1 << (usize::from(address) / CHUNK_BYTES)
}

impl Board {
    #[inline]
    pub(crate) fn is_switched_out(&self, address: u16) -> bool {
        self.ports.banks & chunk_bit(address) != 0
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
        let (&[stored, ram, ..], chunks) =
            self.memory.program.cartridge.split_first_chunk::<4>()?;
        let (bit, offset) = (chunk_bit(address), usize::from(address) % CHUNK_BYTES);
        if let Some(&written) = self.ports.dock.get(usize::from(address)).filter(|_| ram & bit != 0)
        {
            return Some(written);
        }
        if stored & bit == 0 {
            return (ram & bit != 0).then_some(0);
        }
        chunks.get((stored & (bit - 1)).count_ones() as usize * CHUNK_BYTES + offset).copied()
    }

    /// Writes to an address that is switched out. Only a cartridge's RAM takes it.
    #[cold]
    pub(crate) fn write_other_bank(&mut self, address: u16, value: u8) {
        let &[_, ram, ..] = self.memory.program.cartridge else { return };
        if ram & chunk_bit(address) != 0 && !self.has_extension_rom_in() {
            if self.ports.dock.is_empty() {
                self.ports.dock =
                    (0..=u16::MAX).map(|at| self.read_dock(at).unwrap_or(0)).collect();
            }
            self.ports.dock[usize::from(address)] = value;
        }
    }

    /// The chunks that the ROM switches in for a cartridge's USR of this address, if any.
    pub(crate) fn chunks_for_usr(&self, address: u16) -> Option<u8> {
        // The cartridge's header has a 0 for each chunk that it uses.
        let chunks = !self.read_dock(CHUNKS_IN_HEADER)?;
        (chunks & chunk_bit(address) != 0).then_some(chunks)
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
