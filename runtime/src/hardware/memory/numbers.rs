//! Which simple numbers exist, in what order, and how much memory they take.
//!
//! Compiled code may keep a number in a Rust local, where the machine cannot see it. So it reports
//! each number when it first assigns it, and each loop when its first FOR runs.

use super::Memory;
use super::room::Pushed;
use crate::data::{NUMBER_BYTES, Serial, loop_bytes, variables::Kind};
use crate::spec::Result;

const PUSHED_BY_LET: Pushed = Pushed { spectrum: 16, zx81: 12 };

#[derive(Default)]
pub(super) struct Numbers {
    /// The names of numbers and loops, oldest first.
    made: Vec<(String, Serial)>,
    /// A bit for each of the compiler's first 2,048 variables: whether it is known to be in `made`.
    listed: [u64; 32],
    pub(super) bytes: usize,
}

impl Numbers {
    pub(super) fn serial(&self, name: &str) -> Option<Serial> {
        self.made.iter().find(|(known, _)| known == name).map(|(_, serial)| *serial)
    }
}

impl Memory {
    #[inline]
    pub(crate) fn number_exists(&self, index: usize) -> bool {
        self.numbers.listed.get(index / 64).is_some_and(|bits| bits & 1 << (index % 64) != 0)
    }

    /// Makes room for a number or a loop unless it exists, or gives report 4.
    pub(crate) fn make_number(&mut self, index: usize, name: &str) -> Result<()> {
        if self.numbers.serial(name).is_none() {
            // The value waits on the calculator stack meanwhile.
            self.test_room(self.bytes_of(name) + NUMBER_BYTES, PUSHED_BY_LET)?;
            self.list_number(name);
        }
        if let Some(bits) = self.numbers.listed.get_mut(index / 64) {
            *bits |= 1 << (index % 64);
        }
        Ok(())
    }

    /// Gives a number or a loop its turn in the variables area, unless it has one.
    pub(super) fn list_number(&mut self, name: &str) {
        if self.numbers.serial(name).is_none() {
            let serial = self.next_serial();
            self.numbers.made.push((name.to_owned(), serial));
            self.numbers.bytes += self.bytes_of(name);
            self.review_spare();
        }
    }

    /// Forgets the numbers and loops that fail the test.
    pub(crate) fn retain_numbers(&mut self, stays: impl Fn(&str, Serial) -> bool) {
        let mut made = std::mem::take(&mut self.numbers).made;
        made.retain(|(name, serial)| stays(name, *serial));
        self.numbers.bytes = made.iter().map(|(name, _)| self.bytes_of(name)).sum();
        self.numbers.made = made;
        self.review_spare();
    }

    fn bytes_of(&self, name: &str) -> usize {
        if Kind::of(name) == Kind::Loop {
            loop_bytes(self.model)
        } else {
            name.len() + NUMBER_BYTES
        }
    }
}
