//! Runs a loop's passes ahead of it, in a quick version, for as long as nothing unusual happens.
//!
//! An ordinary pass stores its place and its time, polls, and allows for any operand. A quick pass
//! allows only for the usual ones: an integer that fits an `i32`, an address that holds only a byte,
//! `LANES` fractions whose rounding is not in doubt. At anything else it *gives up*, before it has
//! changed anything. The loop itself then makes that pass and the rest, with the ROM's reports.

use super::Machine;
use crate::data::number::lanes::LANES;
use crate::data::number::narrow::give_up;
use crate::data::number::{Number, Operand, counting};
use crate::spec::{Place, Result, statement};
use std::ops::Range;

/// The machine, as a quick pass has it.
pub struct Quick<'a> {
    machine: &'a mut Machine,
    // These are kept apart until the end, or the optimiser would store them after each POKE.
    spent: i64,
    statement: Place,
    plain: [Range<i32>; 3],
}

/// The passes that a `for` has to skip, since its quick version has made them.
#[derive(Default)]
pub struct Done {
    passes: usize,
    pub is_all: bool,
}

impl Done {
    #[inline(always)]
    pub fn skips(&mut self) -> bool {
        let skips = self.passes > 0;
        self.passes -= usize::from(skips);
        skips
    }
}

#[doc(hidden)]
impl Machine {
    /// Makes a pass for each of `values`, until one gives up or a poll could fall due. A pass takes at
    /// most `cycles`, and hands the next the variables that it assigns. Gives those of the last.
    #[inline(always)]
    pub fn ahead<T, V: Copy>(
        &mut self,
        done: &mut Done,
        cycles: i64,
        values: impl Iterator<Item = T>,
        mut variables: V,
        mut pass: impl FnMut(&mut Quick, T, V) -> Result<V>,
    ) -> V {
        let affordable = usize::try_from(self.board.clock.countdown.max(0) / cycles);
        let most =
            if self.board.has_own_interrupts() { 0 } else { affordable.unwrap_or(usize::MAX) };
        let (mut spent, mut statement) = (0, self.board.place);
        let mut quick = Quick { spent, statement, plain: self.board.plain_memory(), machine: self };
        let (mut passes, mut has_given_up) = (0, false);
        // The optimiser unrolls and vectorises only a loop that is not cut short. So one whose length is
        // known is made whole or not at all.
        let length = values.size_hint().1;
        if length.is_some_and(|length| length > most) {
            *done = Done::default();
            return variables;
        }
        for value in values {
            let next = if length.is_none() && passes == most {
                give_up()
            } else {
                pass(&mut quick, value, variables)
            };
            let Ok(next) = next else {
                has_given_up = true;
                break;
            };
            (variables, spent, statement) = (next, quick.spent, quick.statement);
            passes += 1;
        }
        self.board.clock.countdown -= spent;
        self.board.place = statement;
        *done = Done { passes, is_all: !has_given_up };
        variables
    }

    /// The same, where each call makes the passes of `LANES` values from the one that it is given.
    #[inline(always)]
    pub fn ahead_in_lanes(
        &mut self,
        done: &mut Done,
        cycles: i64,
        values: Range<i32>,
        (): (),
        passes: impl FnMut(&mut Quick, i32, ()) -> Result<()>,
    ) {
        let firsts = counting(values.start, values.end.saturating_sub(LANES as i32), LANES as i32);
        with_widest_vectors(
            #[inline(always)]
            || self.ahead(done, cycles, firsts, (), passes),
        );
        *done = Done { passes: done.passes * LANES, is_all: false };
    }
}

/// Has `work` compiled a second time for AVX2, and runs that if the processor has it.
#[inline(always)]
fn with_widest_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

impl Quick<'_> {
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
        self.spent -= i64::from(cycles);
        self
    }

    /// A pass that gives up after this is made again, and would make the same number.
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
    fn plain_address(&self, address: impl Operand) -> Result<i32> {
        match address.exact_integer() {
            Some(address) if self.plain.iter().any(|plain| plain.contains(&address)) => Ok(address),
            _ => give_up(),
        }
    }

    #[inline(always)]
    pub fn peek(&mut self, address: impl Operand) -> Result<i32> {
        self.plain_address(address).map(|address| self.peek_screen(address))
    }

    #[inline(always)]
    pub fn poke(&mut self, address: impl Operand, value: impl Operand) -> Result<()> {
        let Some(value @ 0..256) = value.exact_integer() else { return give_up() };
        self.plain_address(address).map(|address| self.poke_screen(address, value))
    }

    /// PEEK of an address that was proved to be on the screen.
    #[inline(always)]
    pub fn peek_screen(&mut self, address: i32) -> i32 {
        self.machine.board.memory[address as u16].into()
    }

    /// POKE of such an address, with a value that was proved to be a byte.
    #[inline(always)]
    pub fn poke_screen(&mut self, address: i32, value: i32) {
        self.machine.board.memory[address as u16] = value as u8;
    }
}
