//! RND and RANDOMIZE. The seed lives in SEED, where programs PEEK and POKE it.

use crate::machine::Machine;
use crate::machine::sysvars::{SEED, zx81};
use crate::number::Number;
use crate::report::Result;

const MULTIPLIER: u32 = 75;
const MODULUS: u32 = 65537;

impl Machine {
    /// RND.
    #[inline]
    pub fn rnd(&mut self) -> Number {
        match self.next_seed() {
            0 => Number::ZERO,
            seed => Number::from(f64::from(seed) / 65536.0),
        }
    }

    /// `INT (RND*count)` for a count from 1 to 65535, whose product the ROM does not round.
    #[inline]
    pub fn rnd_below(&mut self, count: i32) -> i32 {
        ((u32::from(self.next_seed()) * u32::from(count as u16)) >> 16) as i32
    }

    #[inline]
    fn next_seed(&mut self) -> u16 {
        let address = self.sysvar(SEED, zx81::SEED);
        let seed = ((u32::from(self.memory.word(address)) + 1) * MULTIPLIER % MODULUS - 1) as u16;
        self.memory.set_word(address, seed);
        seed
    }

    /// RANDOMIZE. With 0 it takes the frame count.
    #[inline]
    pub fn randomize(&mut self, seed: impl Into<Number>) -> Result<()> {
        let seed = match seed.into().to_word()? {
            0 => self.random_seed(),
            seed => seed,
        };
        self.memory.set_word(self.sysvar(SEED, zx81::SEED), seed);
        Ok(())
    }
}
