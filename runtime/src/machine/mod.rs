//! The machine that a program runs on. Each module here adds one group of statements to it.

mod display;
pub mod memory;
pub mod sysvars;

use crate::model::Model;
use crate::place::{Place, statement};
use crate::program::Program;
use memory::Memory;

pub struct Machine {
    pub(crate) model: Model,
    pub(crate) program: &'static Program,
    pub(crate) memory: Memory,
    pub(crate) display: display::Display,
    /// The statement that a report would name.
    pub(crate) place: Place,
}

impl Machine {
    /// Names the statement about to run.
    #[inline(always)]
    pub fn at(&mut self, line: u16, number: u8) -> &mut Machine {
        self.place = statement(line, number);
        self
    }
}
