//! The 64K address space.

use std::ops::{Index, IndexMut};

/// The ROM lies below, on every machine.
pub(crate) const RAM_START: u16 = 16384;

pub struct Memory([u8; 65536]);

impl Default for Memory {
    fn default() -> Memory {
        Memory([0; 65536])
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
        &self.0
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8; 65536] {
        &mut self.0
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

/// Lets a part use the one that it is built on as if it were its own.
macro_rules! wraps {
    ($part:ty, $field:ident: $inner:ty) => {
        impl std::ops::Deref for $part {
            type Target = $inner;

            #[inline(always)]
            fn deref(&self) -> &$inner {
                &self.$field
            }
        }

        impl std::ops::DerefMut for $part {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.$field
            }
        }
    };
}
pub(crate) use wraps;
