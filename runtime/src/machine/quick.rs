//! Runs a loop's passes ahead of it, in a quick version, for as long as nothing unusual happens.
//!
//! An ordinary pass stores its place and its time, polls, and allows for any operand. A quick pass
//! allows only for the usual ones: an integer that fits an `i32`, an address that holds only a byte,
//! several fractions with no fault. At anything else it *gives up*, before it has changed anything.
//! The loop itself then makes that pass and the rest, with the ROM's reports.

use super::Machine;
use crate::data::number::narrow::give_up;
use crate::data::number::{Number, Operand};
#[cfg(target_arch = "x86_64")]
use crate::data::number::{lanes::Passes, wide::Vectors};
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
        let (mut spent, mut statement, most) = (0, self.board.place, self.time_before_poll());
        let (mut quick, mut passes, mut has_given_up) = (Quick::on(self), 0, false);
        // The optimiser unrolls and vectorises only a loop that is not cut short. So one whose length is
        // known is made whole or not at all.
        let length = values.size_hint().1;
        if length.is_some_and(|length| (length as i64).saturating_mul(cycles) > most) {
            *done = Done::default();
            return variables;
        }
        for value in values {
            let next = if length.is_none() && spent > most - cycles {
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

    #[inline(always)]
    fn time_before_poll(&self) -> i64 {
        if self.board.has_own_interrupts() { 0 } else { self.board.clock.countdown }
    }
}

#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
impl Machine {
    /// `ahead`, if the processor has the vectors for it. A call makes several passes, and pays for one.
    #[inline(always)]
    pub fn ahead_in_lanes(
        &mut self,
        done: &mut Done,
        cycles: i64,
        values: Range<i32>,
        (): (),
        mut make: impl FnMut(&mut Quick, Passes, ()) -> Result<()>,
    ) {
        const ALL: i32 = crate::data::number::LANES as i32;
        // Neighbours are alike, so after a doubt it takes care for this many more calls.
        const WARY: u8 = 3;
        let Some(vectors) = Vectors::detect().filter(|_| values.len() >= ALL as usize) else {
            return;
        };
        let (Range { start, end }, most) =
            (values, self.time_before_poll() - i64::from(ALL) * cycles);
        vectors.enable(
            #[inline(always)]
            move || {
                let (mut next, mut spent, mut statement) = (start, 0, self.board.place);
                let (mut quick, mut wary) = (Quick::on(self), 0);
                while next < end && spent <= most {
                    let first = next.min(end - ALL);
                    let (repeated, is_careful) = ((next - first) as usize, false);
                    let passes = Passes { vectors, first, repeated, is_careful };
                    quick.spent = 0;
                    if wary > 0 || make(&mut quick, passes, ()).is_err() {
                        (quick.spent, wary) = (0, if wary > 0 { wary - 1 } else { WARY });
                        let Ok(()) = make(&mut quick, Passes { is_careful: true, ..passes }, ())
                        else {
                            break;
                        };
                    }
                    spent += i64::from(first + ALL - next) * quick.spent;
                    (next, statement) = (first + ALL, quick.statement);
                }
                self.board.clock.countdown -= spent;
                self.board.place = statement;
                *done = Done { passes: (start..next).len(), is_all: next >= end };
            },
        );
    }
}

impl Quick<'_> {
    #[inline(always)]
    fn on(machine: &mut Machine) -> Quick<'_> {
        let (statement, plain) = (machine.board.place, machine.board.plain_memory());
        Quick { machine, spent: 0, statement, plain }
    }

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
