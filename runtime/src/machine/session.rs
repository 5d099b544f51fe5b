//! A whole run: switching on, following LOAD, showing the report and offering to go on.

use std::io;

use super::{Machine, Program};
use crate::data::variables::Visible;
use crate::hardware::board::outside::{Choice, Player};
use crate::hardware::board::reel::Reel;
use crate::hardware::host::script::Script;
use crate::hardware::host::{Activity, Host};
use crate::rom::console::Display;
use crate::rom::tape::Deck;
use crate::spec::model::Family;
use crate::spec::place::Place;
use crate::spec::report::{Halt, Report};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The program stopped with one of the machine's reports.
    #[non_exhaustive]
    Report {
        /// `'0'` for OK, `'9'` for STOP, and so on up to `'R'`.
        code: char,
        /// The BASIC line that the report names.
        line: u16,
    },
    /// The host called [`Controls::quit`](crate::Controls::quit).
    Quit,
}

/// Runs a generated program under a host of your own.
///
/// # Errors
///
/// When the host fails, or the program does something that cannot be reproduced, such as calling a
/// part of the ROM that is not supplied.
pub fn run(program: &'static Program, host: impl Host + 'static) -> io::Result<Ending> {
    let mut zx = Machine::new(program);
    zx.attach(Box::new(host));
    let report = zx.play(program.start);
    match (zx.failure(), report) {
        (Some(why), _) => Err(io::Error::other(why)),
        (None, Some(report)) => Ok(Ending::Report { code: report.code(), line: zx.place.line }),
        (None, None) => Ok(Ending::Quit),
    }
}

impl Machine {
    /// For a unit test: a machine that has `program` loaded and has run none of it, and its variables.
    ///
    /// `keys` are pressed one by one as the game asks: a newline is ENTER, `\{65}` is code 65 and
    /// `\{0}` is no key. Asking for more gives [`Halt::Quit`]. `zx.view().text()` reads the screen.
    ///
    /// # Panics
    ///
    /// If no key types one of those characters.
    #[track_caller]
    pub fn headless<V: Visible + Default>(program: &'static Program, keys: &str) -> (Machine, V) {
        let (mut zx, mut v) = (Machine::new(program), V::default());
        zx.session.player = Player::Script(Script::parse(keys).expect("the keys are wrong"));
        zx.switch_on();
        zx.prepare(&mut v).expect("its saved variables do not fit");
        (zx, v)
    }

    /// Runs the program from `start` until nobody wants any more, and gives its last report.
    pub(crate) fn play(&mut self, start: Place) -> Option<Report> {
        let seed_address = self.model.sysvars().seed;
        self.switch_on();
        let report = loop {
            let Some(report) = self.run_to_report(start) else { break None };
            Display::on(self).show_report(report);
            if self.session.choice.is_none() && self.session.offers_choice(Host::stays_open) {
                self.ask_what_next(report, Activity::Ended);
            }
            if self.session.choice.take() != Some(Choice::Run) {
                break Some(report);
            }
            // The same random numbers again would make the same game again.
            let seed = self.memory.word(seed_address);
            self.withdraw_note("tape");
            self.switch_on();
            self.memory.set_word(seed_address, seed);
        };
        self.show_last_frame();
        self.keep_replay_in_view();
        report
    }

    pub(crate) fn switch_on(&mut self) {
        self.reset_ports();
        self.set_fast_mode(false);
        (self.trap, self.explanation) = (None, None);
        self.interrupts = Default::default();
        (self.error_return, self.destination_writer) = Default::default();
        let first = self.first;
        self.reel = Reel { blocks: first.tape, position: 0 };
        let programs = [first].into_iter().chain(first.sequels.iter().copied());
        self.deck = Deck::new(programs.map(Program::image).collect(), first.tape);
        self.memory.power_on(first.rom, first.font);
        // A script's frames are always those of 60 Hz.
        self.memory.is_at_60_hz =
            first.zx81_frame_rate == 60 || matches!(self.session.player, Player::Script(_));
        let variables = if first.keeps_variables { first.variables } else { &[] };
        self.memory.install(first.image(), variables, first.zx81_state);
        Display::on(self).set_up_screen();
        self.flow.is_fresh = true;
    }

    fn run_to_report(&mut self, mut start: Place) -> Option<Report> {
        let report = loop {
            match (self.program().run)(self, start).err().unwrap_or_else(|| self.chosen_report()) {
                Halt::Report(report) => break report,
                Halt::Loaded => start = self.deck.start,
                Halt::Jump => start = self.flow.jump_to,
                Halt::Quit => return None,
                halt @ (Halt::Io | Halt::HandOver) => {
                    self.unsupported(halt.to_string());
                    return None;
                }
            }
        };
        if self.session.choice.is_some() {
            return Some(report);
        }
        self.require_error_return(report).ok()?;
        // The last statements take their time before the report appears.
        self.show_due_frames();
        (!self.is_quitting()).then_some(report)
    }

    /// A report as text, with its BASIC line or what a `--debug` build found.
    pub(crate) fn report_text(&self, report: Report) -> String {
        let (code, message, line) = (report.code(), self.model.message(report), self.place.line);
        let heading = match self.model.family() {
            Family::Zx81 => format!("{code}/{line} {message}"),
            Family::Colour => format!("{code} {message}, {line}:{}", self.place.statement),
        };
        match (&self.explanation, self.memory.line_text(line)) {
            (Some(explanation), _) => format!("{heading}\n  {explanation}"),
            (None, Some(codes)) => {
                format!("{heading}\n  {line} {}", super::debug::readable(self.model, codes))
            }
            (None, None) => heading,
        }
    }

    /// A window that has shown a replay stays until it is closed.
    fn keep_replay_in_view(&mut self) {
        let is_replay = matches!(self.session.player, Player::Replay(_));
        if is_replay && self.session.host.stays_open() && self.failure().is_none() {
            self.session.controls.quitting = false;
            while !self.is_quitting() && !self.session.controls.interrupted {
                self.idle(1, Activity::WaitingForKey);
            }
        }
    }
}
