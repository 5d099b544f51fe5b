//! Lets a loop that only computes keep its bookkeeping in registers.
//!
//! The optimiser must store each charge and position before any call that could read them, however
//! rare, and a poll is such a call. So the loop has a `Held` for its `zx`, which notes them itself and
//! hands them over when the machine is next used or the loop is left.

use super::Machine;
use crate::data::{Number, Temp, Text, rarely};
use crate::hardware::memory::Datum;
use crate::spec::{Result, statement};
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut, Range};

pub struct Held<'a> {
    machine: &'a mut Machine,
    spent: i64,
    /// A line and a statement, in one word that is never 0.
    place: Option<NonZeroU32>,
    /// What is left of the line of DATA, which the machine meanwhile takes to be used up.
    items: std::slice::Iter<'static, Datum>,
}

impl Machine {
    #[doc(hidden)]
    #[inline(always)]
    pub fn hold(&mut self) -> Held<'_> {
        Held { machine: self, spent: 0, place: None, items: Default::default() }
    }
}

/// The calls that neither read the time nor know the position, and so need not have them.
macro_rules! passed_on {
    ($($name:ident($($operand:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        pub fn $name(&mut self, $($operand: $type),*) -> $result {
            self.machine.$name($($operand),*)
        }
    )*};
}

impl Held<'_> {
    passed_on! {
        rnd() -> Number;
        rnd_below(count: i32) -> i32;
        assign(text: &mut Text, value: &[u8]) -> Result<()>;
        append(text: &mut Text, value: &[u8]) -> Result<()>;
        keep(text: &mut Text, part: Range<usize>) -> Result<()>;
        str(number: impl Into<Number>) -> Result<Temp>;
    }

    #[inline(always)]
    pub fn read_integer(&mut self) -> Result<i32> {
        self.read(
            Machine::read_integer,
            |item| if let Datum::Int(it) = *item { Some(it) } else { None },
        )
    }

    #[inline(always)]
    pub fn read_number(&mut self) -> Result<Number> {
        self.read(Machine::read_number, |item| item.number().ok())
    }

    #[inline(always)]
    pub fn read_text(&mut self) -> Result<&'static [u8]> {
        self.read(
            Machine::read_text,
            |item| if let Datum::Chars(it) = *item { Some(it) } else { None },
        )
    }

    /// The machine reads the first item of a line, and lends the rest.
    #[inline(always)]
    fn read<T>(
        &mut self,
        slowly: fn(&mut Machine) -> Result<T>,
        usual: impl Fn(&Datum) -> Option<T>,
    ) -> Result<T> {
        if let Some(value) = self.items.as_slice().first().and_then(usual) {
            self.items.next();
            return Ok(value);
        }
        self.return_items();
        let value = slowly(self.machine)?;
        self.items = std::mem::take(&mut self.machine.board.memory.data.items).iter();
        Ok(value)
    }

    #[inline(always)]
    fn return_items(&mut self) {
        if let items @ [_, ..] = std::mem::take(&mut self.items).as_slice() {
            self.machine.board.memory.data.items = items;
        }
    }

    #[inline(always)]
    pub fn at(&mut self, line: u16, number: u8) -> &mut Self {
        self.place = NonZeroU32::new(u32::from(line) | u32::from(number) << 16);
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

    #[inline(always)]
    pub fn poll(&mut self) -> Result<()> {
        if self.spent > self.machine.board.clock.countdown {
            let spent = std::mem::take(&mut self.spent);
            catch_up(self.deref_mut(), spent)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn creates(&mut self, index: usize, name: &str, line: u16, number: u8) -> Result<()> {
        if !self.machine.board.memory.number_exists(index) {
            rarely();
            self.deref_mut().creates(index, name, line, number)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn release(self) {}
}

impl Deref for Held<'_> {
    type Target = Machine;

    #[inline(always)]
    fn deref(&self) -> &Machine {
        self.machine
    }
}

impl DerefMut for Held<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Machine {
        self.machine.board.clock.countdown -= std::mem::take(&mut self.spent);
        if let Some(place) = self.place.take() {
            self.machine.board.place = statement(place.get() as u16, (place.get() >> 16) as u8);
        }
        self.return_items();
        self.machine
    }
}

impl Drop for Held<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.deref_mut();
    }
}

#[cold]
#[inline(never)]
fn catch_up(machine: &mut Machine, spent: i64) -> Result<()> {
    machine.board.clock.countdown -= spent;
    machine.poll()
}
