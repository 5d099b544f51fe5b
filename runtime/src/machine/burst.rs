//! Loops over plain memory, for when nothing can fall due before they end.
//!
//! An ordinary POKE must find out what its address holds, and each statement stores its place and
//! its time. In `FOR a=16384 TO 22527: POKE a,0: NEXT a` the compiler knows every address and the
//! total time, so one test before the loop does for all the passes.

use super::Machine;
use crate::data::{Number, Operand, Visible, rarely};
use crate::hardware::Region;
use crate::spec::{Family, Place, Result, statement};

/// The machine, with a PEEK and a POKE that trust their addresses to hold only bytes.
pub struct Burst<'a> {
    machine: &'a mut Machine,
    // These are kept apart until the end, or the optimiser would store them after each POKE.
    spent: i64,
    statement: Place,
}

impl Drop for Burst<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.machine.board.clock.countdown -= self.spent;
        self.machine.board.place = self.statement;
    }
}

impl Machine {
    /// For a loop that takes at most `cycles`, and whose addresses are on the screen or from `high` up.
    #[doc(hidden)]
    #[inline]
    pub fn burst(&mut self, cycles: i64, high: Option<u16>) -> Option<Burst<'_>> {
        let is_plain = |high| {
            high >= self.board.memory.variables_start() && self.board.region(high) == Region::Plain
        };
        let is_clear = self.board.clock.countdown >= cycles
            && self.board.model.family() == Family::Colour
            && !self.board.has_own_interrupts()
            && high.is_none_or(is_plain);
        is_clear.then(|| Burst { spent: 0, statement: self.board.place, machine: self })
    }
}

impl Burst<'_> {
    #[inline(always)]
    pub fn at(&mut self, line: u16, number: u8) -> &mut Self {
        self.statement = statement(line, number);
        self
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: u32) -> &mut Self {
        self.spent += i64::from(cycles);
        self
    }

    #[inline(always)]
    pub fn refund(&mut self, cycles: u32) -> &mut Self {
        self.machine.refund(cycles);
        self
    }

    #[inline(always)]
    pub fn creates(&mut self, index: usize, name: &str, line: u16, number: u8) -> Result<()> {
        self.machine.creates(index, name, line, number)
    }

    #[inline(always)]
    pub fn rnd(&mut self) -> Number {
        self.machine.rnd()
    }

    #[inline(always)]
    pub fn rnd_below(&mut self, count: i32) -> i32 {
        self.machine.rnd_below(count)
    }

    #[inline(always)]
    pub fn peek(&mut self, address: i32) -> Result<i32> {
        Ok(self.machine.board.memory[address as u16].into())
    }

    #[inline(always)]
    pub fn peek_any(&mut self, _: &mut impl Visible, address: i32) -> Result<i32> {
        self.peek(address)
    }

    #[inline(always)]
    pub fn poke(&mut self, address: i32, value: impl Operand) -> Result<()> {
        match value.exact_integer() {
            Some(value @ 0..256) => self.machine.board.memory[address as u16] = value as u8,
            _ => {
                rarely();
                self.machine.poke(address, value)?
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn poke_any(&mut self, _: &mut impl Visible, at: i32, value: impl Operand) -> Result<()> {
        self.poke(at, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::number::{Number, Whole};
    use crate::spec::model::Model;

    #[test]
    fn it_pokes_as_the_machine_does() {
        fn compare(zx: &mut Machine, value: impl Operand) {
            zx.board.memory[20000] = 7;
            let usual = (zx.poke(20000, value), zx.peek(20000));
            zx.board.memory[20000] = 7;
            let mut burst = zx.burst(1000, None).unwrap();
            assert_eq!((burst.poke(20000, value), burst.peek(20000)), usual);
        }
        let zx = &mut Machine::for_tests(Model::Spectrum);
        for value in (-300..300).chain([-65536, 65535, 65536, i32::MIN, i32::MAX]) {
            compare(zx, value);
            compare(zx, Whole::from(value));
            compare(zx, Number::from(value) / 2);
        }
        compare(zx, Number::default());
    }

    #[test]
    fn the_machine_learns_its_place_and_time_at_the_end() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        let before = zx.board.clock.cycles();
        zx.burst(1000, None).unwrap().at(20, 2).spend(300).spend(40);
        assert_eq!((zx.board.place, zx.board.clock.cycles() - before), (statement(20, 2), 340));
    }

    #[test]
    fn there_is_none_if_something_is_due_or_an_address_is_not_plain() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        let variables = zx.board.memory.variables_start();
        assert!(zx.burst(1000, Some(60000)).is_some());
        assert!(zx.burst(1000, Some(variables)).is_none() && zx.burst(1000, Some(23560)).is_none());
        zx.board.clock.limit = zx.board.clock.cycles() + 1000;
        zx.board.rearm();
        assert!(zx.burst(999, None).is_some() && zx.burst(1000, None).is_none());
        assert!(Machine::for_tests(Model::Zx81).burst(0, None).is_none());
    }
}
