//! The machine that a program runs on. Each module here adds one group of statements to it.

mod clock;
pub(crate) mod code;
mod control;
mod debug;
pub(crate) mod display;
mod keyboard;
pub mod memory;
pub(crate) mod outside;
mod ports;
pub(crate) mod session;
mod sound;
mod steering;
mod store;
pub(crate) mod tape;

use std::cell::RefCell;

use crate::model::Model;
pub use crate::model::sysvars;
use crate::place::{Place, statement};
use crate::program::Program;
use crate::screen::Screen;
pub use code::rom_call_is_supplied;
pub use control::State;
use memory::Memory;
pub use store::Datum;
pub(crate) use store::Frame;
#[cfg(test)]
pub(crate) use store::fixture;

pub struct Machine {
    /// Cycles left until the host is due.
    countdown: i64,
    pub(crate) clock: clock::Clock,
    devices: RefCell<outside::Devices>,
    pub(crate) session: outside::Session,
    ports: ports::Ports,
    /// A ZX81 is in FAST. Change it with `set_fast_mode`.
    pub(crate) fast_mode: bool,
    pub(crate) border_colour: u8,
    /// The TS2068's port 255.
    pub(crate) video_mode: u8,
    /// Where `--trace` goes.
    pub(crate) trace_file: Option<Box<dyn std::io::Write>>,
    /// The statement that was traced last.
    traced: Place,
    pub(crate) store: store::Store,
    /// The GO SUB stack.
    pub returns: Vec<Place>,
    /// Where the program goes on after `Halt::Jump` or `Halt::Loaded`.
    pub jump_to: Place,
    /// The line that ON ERR GO TO has armed.
    pub trap: Option<u16>,
    /// Every statement as it was compiled, in a program that has open jumps.
    outline: Vec<steering::Written>,
    /// The line that a computed jump has just asked for.
    computed_target: Option<u16>,
    /// The greatest line number so far, line by line: the ROM takes the first that is not too low.
    line_numbers: Vec<u16>,
    pub(crate) model: Model,
    pub(crate) program: &'static Program,
    pub(crate) memory: Memory,
    pub(crate) display: display::Display,
    pub(crate) deck: tape::Deck,
    code: code::Code,
    /// The statement that a report would name.
    pub(crate) place: Place,
}

impl Machine {
    /// A machine with empty memory, no host and no keys.
    pub(crate) fn new(program: &'static Program) -> Machine {
        program.model.make_current();
        let mut zx = Machine {
            countdown: 0,
            clock: clock::Clock::new(program),
            devices: RefCell::default(),
            session: outside::Session::default(),
            ports: ports::Ports::default(),
            fast_mode: false,
            border_colour: 7,
            video_mode: 0,
            trace_file: None,
            traced: Place::default(),
            store: Default::default(),
            returns: Vec::new(),
            jump_to: Place::default(),
            trap: None,
            outline: Vec::new(),
            computed_target: None,
            line_numbers: Vec::new(),
            model: program.model,
            program,
            memory: Memory::default(),
            display: Default::default(),
            deck: tape::Deck::default(),
            code: code::Code::default(),
            place: Place::default(),
        };
        zx.rearm();
        zx
    }

    /// The display as it is now.
    pub fn view(&self) -> Screen<'_> {
        Screen {
            model: self.model,
            memory: &self.memory,
            border: self.border_colour,
            video_mode: self.video_mode,
            flashed: self.flash_is_inverted(),
            blank: self.display_is_blank(),
        }
    }

    /// Names the statement about to run.
    #[inline(always)]
    pub fn at(&mut self, line: u16, number: u8) -> &mut Machine {
        self.place = statement(line, number);
        self
    }
}

#[cfg(test)]
impl Machine {
    /// A machine with no program, whose memory is still empty.
    pub(crate) fn for_tests(model: Model) -> Machine {
        Machine::new(Box::leak(Box::new(Program { model, ..Program::EMPTY })))
    }

    /// Gives it keys, written as `--keys` takes them.
    pub(crate) fn with_keys(mut self, keys: &str) -> Machine {
        let script = crate::host::script::Script::parse(keys).unwrap();
        self.session.player = outside::Player::Script(script);
        self
    }
}
