//! The program and its variables as the machine's memory holds them.
//!
//! Variables live in Rust fields. Only a count of their bytes is kept as the program runs, and
//! their image is written into memory at the moment when PEEK, POKE or machine code looks there.

mod addresses;
mod data;
mod extent;
#[cfg(test)]
pub(crate) mod fixture;
mod functions;
mod layout;
mod lines;
mod peek;
mod random;
mod room;
mod strings;
#[cfg(test)]
mod tests;
mod variables;

pub use data::Datum;
pub(crate) use functions::Frame;
pub(crate) use lines::{significant, statements};
pub(crate) use peek::Region;
pub(crate) use variables::Shown;

use crate::value::Value;
use crate::variables::{Birth, Unnamed};
use std::cell::OnceCell;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Store {
    /// What the strings and arrays take.
    array_bytes: usize,
    /// What the simple numbers and loops took when they were last counted.
    number_bytes: usize,
    /// What those would take if all of them existed.
    most_number_bytes: usize,
    /// The same as the text suggests it, for the clock.
    zx81_number_bytes: OnceCell<usize>,
    /// While strings, arrays and return addresses take less than this, memory cannot be short.
    ample: usize,
    /// Where the processor's stack starts. A POKE to RAMTOP does not move it.
    stack_top: u16,

    births: u64,
    number_births: Vec<(String, Birth)>,
    /// When an end marker was loaded among the variables.
    early_end: Option<Birth>,
    unnamed: Unnamed,
    /// The variables area that the next run starts with.
    loaded_variables: Vec<u8>,
    /// The command that started the program, which stays in the editing area.
    command: Vec<u8>,

    text_length: u16,
    /// The program's text, if memory has no room for it.
    outside_text: Option<Vec<u8>>,
    /// The addresses that each DELETE removed, in order.
    deletions: Vec<Range<u16>>,
    /// For each byte of the text, whether it may change. Empty until it is needed.
    changeable: Vec<bool>,

    data: data::Cursor,
    functions: functions::Functions,
    /// The functions whose compiled definitions have been deleted.
    replaced_functions: Vec<String>,
    /// What the Spectrum has left on its calculator stack by mistake, oldest first.
    pub(crate) strays: Vec<Value>,
}

impl Store {
    #[inline]
    fn next_birth(&mut self) -> Birth {
        self.births += 2;
        Birth::MIN | self.births
    }
}
