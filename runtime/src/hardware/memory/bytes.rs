//! The 64K address space.

use super::Memory;
use std::ops::{Index, IndexMut};

pub(super) struct Bytes([u8; 65536]);

impl Default for Bytes {
    fn default() -> Bytes {
        Bytes([0; 65536])
    }
}

impl Memory {
    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self[address], self[address.wrapping_add(1)]])
    }

    #[inline]
    pub fn set_word(&mut self, address: u16, value: u16) {
        self.write(address, &value.to_le_bytes());
    }

    /// Wraps at the top of memory, as the processor does.
    #[inline]
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self[address.wrapping_add(offset as u16)] = byte;
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8; 65536] {
        &self.bytes.0
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8; 65536] {
        &mut self.bytes.0
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.bytes.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.bytes.0[usize::from(address)]
    }
}
