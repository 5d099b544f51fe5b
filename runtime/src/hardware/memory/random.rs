//! RND. The seed lives in SEED, where programs PEEK and POKE it.

use super::Memory;
use crate::data::Number;
use crate::spec::Family;
use crate::spec::sysvars::{SEED, zx81};

const MULTIPLIER: u32 = 75;

impl Memory {
    /// RND.
    #[inline]
    pub(crate) fn rnd(&mut self) -> Number {
        Number::fraction(self.next_seed())
    }

    /// `INT (RND*count)` for a count from 1 to 65535, whose product the ROM does not round.
    #[inline]
    pub(crate) fn rnd_below(&mut self, count: i32) -> i32 {
        debug_assert!((1..=65535).contains(&count), "`rnd_below` was given {count}");
        ((u32::from(self.next_seed()) * u32::from(count as u16)) >> 16) as i32
    }

    #[inline]
    pub(crate) fn next_seed(&mut self) -> u16 {
        // A constant address is quicker than one that is read from the machine's description.
        let address = match self.model.family() {
            Family::Colour => SEED,
            Family::Zx81 => zx81::SEED,
        };
        let stored = &mut self.bytes_mut()[address.into()..][..2];
        // The modulus is 65537, by which 65536 is -1. So this is ((seed+1)*75 mod 65537) - 1.
        let product = (u32::from(u16::from_le_bytes([stored[0], stored[1]])) + 1) * MULTIPLIER;
        let (remainder, borrowed) = (product as u16).overflowing_sub((product >> 16) as u16);
        let seed = remainder.wrapping_sub((!borrowed).into());
        stored.copy_from_slice(&seed.to_le_bytes());
        seed
    }
}

#[test]
fn every_seed_gives_the_next_that_the_rom_computes() {
    let mut memory = Memory::new(crate::spec::Model::Spectrum);
    for seed in 0..=u16::MAX {
        memory.set_word(SEED, seed);
        let next = (i32::from(seed) + 1) * 75 % 65537 - 1;
        assert_eq!(memory.rnd().to_bytes(), (Number::from(next) / 65536).to_bytes());
        assert_eq!(memory.word(SEED), next as u16);
    }
}
