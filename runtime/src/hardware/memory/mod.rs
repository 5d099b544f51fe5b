//! The program and its variables as the machine's memory holds them.
//!
//! Variables live in Rust fields. Only a count of their bytes is kept as the program runs, and
//! their image is written into memory at the moment when PEEK, POKE or machine code looks there.
//!
//! So `LET a$="HI"` changes a field and adds 5 to the count. `PEEK (PEEK 23627+256*PEEK 23628)` then
//! reads an address that the count says is a variable's, and all of them are written out first.

mod bytes;
mod data;
mod extent;
mod functions;
mod layout;
mod lines;
mod numbers;
mod operands;
mod random;
mod room;
mod strings;
#[cfg(test)]
mod tests;
mod unnamed;
mod variables;

pub use data::Datum;
pub(crate) use functions::{Frame, Parameter};
pub(crate) use lines::{LINE_HEADER, significant, statements};
pub(crate) use variables::Shown;

use crate::data::{SavedVariable, Serial, Value};
use crate::spec::{Halt, Model, Place};
use std::cell::OnceCell;
use std::ops::Range;
use unnamed::Unnamed;

/// What memory needs to know of a compiled program. `Program` explains the fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProgramFacts {
    pub(crate) text: &'static [u8],
    pub(crate) cartridge: &'static [u8],
    pub(crate) data: &'static [(u16, &'static [Datum])],
    pub(crate) live_literals: &'static [(u16, u16)],
    pub(crate) open_variables: bool,
    pub(crate) calls_machine_code: bool,
    pub(crate) open_jumps: bool,
    /// The line of the GO TO that starts it, or `None` for RUN.
    pub(crate) go_to: Option<u16>,
}

#[derive(Default)]
pub(crate) struct Memory {
    bytes: bytes::Bytes,
    pub(crate) model: Model,
    pub(crate) program: ProgramFacts,
    /// Its owner's ROM lies below the RAM.
    pub(crate) has_rom: bool,
    /// What a ZX81 finds out about the television.
    pub(crate) is_at_60_hz: bool,
    /// The GO SUB stack.
    pub(crate) returns: Vec<Place>,
    /// Where RETURN finds an address when that is empty, if CLEAR has lost its end marker.
    false_return: Option<u16>,
    /// Why it could not do as the real machine would have, which ends the run.
    pub(crate) refusal: Option<String>,

    /// What the strings and arrays take.
    array_bytes: usize,
    numbers: numbers::Numbers,
    /// What the simple numbers take as the text suggests it, for the clock.
    zx81_number_bytes: OnceCell<usize>,
    /// While the variables and return addresses take less than this, memory cannot be short.
    ample: usize,
    /// What the numbers and return addresses leave of that.
    spare: usize,
    /// Where the processor's stack starts. A POKE to RAMTOP does not move it.
    pub(crate) stack_top: u16,

    last_serial: u64,
    /// When an end marker was loaded among the variables.
    early_end: Option<Serial>,
    unnamed: Unnamed,
    /// The variables area that the next run starts with.
    pub(crate) loaded_variables: Vec<u8>,
    pub(crate) unforeseen: Unforeseen,
    /// The command that started the program, which stays in the editing area.
    command: Vec<u8>,

    /// How far a cartridge has moved the channels and the variables up.
    cartridge_room: u16,
    text_length: u16,
    /// The program's text, if it is in a cartridge or memory has no room for it.
    outside_text: Option<Vec<u8>>,
    /// The addresses that each DELETE removed, in order.
    deletions: Vec<Range<u16>>,
    /// For each byte of the text, whether it may change. Empty until it is needed.
    changeable: Vec<bool>,

    pub(crate) data: data::Cursor,
    pub(crate) functions: functions::Functions,
    /// The calculator stack, and how many of its values the statement in hand has put there.
    pub(crate) operands: Vec<Value>,
    pub(crate) waiting_operands: usize,
}

/// What the program has done that its compiled code assumed it never would.
#[derive(Default)]
pub(crate) struct Unforeseen {
    /// The statement that did it. The run goes on in the fallback once that statement has ended.
    pub(crate) place: Option<Place>,
    /// The variables, if it changed them through their addresses.
    pub(crate) variables: Option<Vec<SavedVariable>>,
    /// NEWPPC has been written. Compiled jumps do not keep it up to date.
    pub(crate) has_new_line: bool,
}

impl Memory {
    pub(crate) fn new(model: Model) -> Memory {
        Memory { model, ..Memory::default() }
    }

    #[cold]
    fn unsupported(&mut self, message: String) -> Halt {
        self.refusal.get_or_insert(message);
        Halt::Quit
    }

    #[inline]
    fn next_serial(&mut self) -> Serial {
        self.last_serial += 2;
        Serial::MIN | self.last_serial
    }
}
