//! RND. The seed lives in SEED, where programs PEEK and POKE it.

use super::Store;
use crate::number::Number;

const MULTIPLIER: u32 = 75;
const MODULUS: u32 = 65537;

impl Store {
    /// RND.
    #[inline]
    pub(crate) fn rnd(&mut self) -> Number {
        match self.next_seed() {
            0 => Number::ZERO,
            seed => Number::from(f64::from(seed) / 65536.0),
        }
    }

    /// `INT (RND*count)` for a count from 1 to 65535, whose product the ROM does not round.
    #[inline]
    pub(crate) fn rnd_below(&mut self, count: i32) -> i32 {
        debug_assert!((1..=65535).contains(&count), "`rnd_below` was given {count}");
        ((u32::from(self.next_seed()) * u32::from(count as u16)) >> 16) as i32
    }

    #[inline]
    fn next_seed(&mut self) -> u16 {
        let address = self.model.sysvars().seed;
        let seed = ((u32::from(self.memory.word(address)) + 1) * MULTIPLIER % MODULUS - 1) as u16;
        self.memory.set_word(address, seed);
        seed
    }
}
