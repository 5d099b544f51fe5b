//! A whole run: switching on, following LOAD, showing the report and offering to go on.

use std::io;

use super::{Machine, Program};
use crate::hardware::board::outside::{Choice, Player};
use crate::hardware::board::reel::Reel;
use crate::hardware::host::script::Script;
use crate::hardware::host::{Activity, Host};
use crate::rom::tape::TapeState;
use crate::spec::{Family, Halt, Place, Report};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The program stopped with one of the machine's reports.
    #[non_exhaustive]
    Report {
        /// `'0'` for OK, `'9'` for STOP, and so on up to `'R'`. A 128K also has `'a'` to `'o'`.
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
    zx.board.attach(Box::new(host));
    let report = zx.play_from(program.start);
    match (zx.board.failure(), report) {
        (Some(why), _) => Err(io::Error::other(why)),
        (None, Some(report)) => {
            Ok(Ending::Report { code: report.code(), line: zx.board.place.line })
        }
        (None, None) => Ok(Ending::Quit),
    }
}

impl Machine {
    /// A machine that has run none of `program`, and will be given these keys.
    #[track_caller]
    pub(super) fn headless(program: &'static Program, keys: &str) -> Machine {
        let mut zx = Machine::new(program);
        zx.board.session.player = Player::Script(Script::parse(keys).expect("the keys are wrong"));
        zx.switch_on();
        zx.prepare(&mut ()).expect("it has no variables to fit");
        zx
    }

    /// Runs the program from `start` until nobody wants any more, and gives its last report.
    pub(crate) fn play_from(&mut self, start: Place) -> Option<Report> {
        let seed_address = self.board.model.sysvars().seed;
        self.switch_on();
        let report = loop {
            let Some(report) = self.run_to_report(start) else { break None };
            self.console().show_report(report);
            if self.board.session.choice.is_none()
                && self.board.session.offers_choice(Host::stays_open)
            {
                self.board.ask_what_next(report, Activity::Ended);
            }
            if self.board.session.choice.take() != Some(Choice::Run) {
                break Some(report);
            }
            // The same random numbers again would make the same game again.
            let seed = self.board.memory.word(seed_address);
            self.board.withdraw_note("tape");
            self.switch_on();
            self.board.memory.set_word(seed_address, seed);
        };
        self.board.show_last_frame();
        self.keep_replay_in_view();
        report
    }

    pub(crate) fn switch_on(&mut self) {
        self.board.reset_ports();
        self.board.set_fast_mode(false);
        (self.board.trap, self.explanation) = (None, None);
        self.board.interrupts = Default::default();
        (self.board.error_return, self.board.destination_writer) = Default::default();
        let first = self.first;
        self.board.reel = Reel { blocks: first.tape, position: 0 };
        let programs = [first].into_iter().chain(first.sequels.iter().copied());
        self.tape = TapeState::new(programs.map(Program::facts).collect(), first.tape);
        self.board.memory.power_on(first.rom, first.font);
        // A script's frames are always those of 60 Hz.
        self.board.memory.is_at_60_hz =
            first.zx81_frame_rate == 60 || matches!(self.board.session.player, Player::Script(_));
        let variables = if first.keeps_variables { first.variables } else { &[] };
        self.board.memory.install(first.facts(), variables, first.zx81_state);
        self.console().set_up_screen();
        self.flow.is_fresh = true;
    }

    fn run_to_report(&mut self, mut start: Place) -> Option<Report> {
        let report = loop {
            match (self.program().run)(self, start)
                .err()
                .unwrap_or_else(|| self.board.chosen_report())
            {
                Halt::Report(report) => break report,
                Halt::Loaded => start = self.tape.start,
                Halt::Jump => start = self.flow.jump_to,
                Halt::Quit => return None,
                halt @ (Halt::Other | Halt::HandOver) => {
                    self.board.unsupported(halt.to_string());
                    return None;
                }
            }
        };
        if self.board.session.choice.is_some() {
            return Some(report);
        }
        self.board.require_error_return(report).ok()?;
        // The last statements take their time before the report appears.
        self.board.show_due_frames();
        (!self.board.is_quitting()).then_some(report)
    }

    /// A report as text, with its BASIC line or what a `--debug` build found.
    pub(crate) fn report_text(&self, report: Report) -> String {
        let (code, message, line) =
            (report.code(), self.board.model.message(report), self.board.place.line);
        let heading = match self.board.model.family() {
            Family::Zx81 => format!("{code}/{line} {message}"),
            Family::Colour => format!("{code} {message}, {line}:{}", self.board.place.statement),
        };
        match (&self.explanation, self.board.memory.line_text(line)) {
            (Some(explanation), _) => format!("{heading}\n  {explanation}"),
            (None, Some(codes)) => {
                format!("{heading}\n  {line} {}", super::debug::readable(self.board.model, codes))
            }
            (None, None) => heading,
        }
    }

    /// A window that has shown a replay stays until it is closed.
    fn keep_replay_in_view(&mut self) {
        let is_replay = matches!(self.board.session.player, Player::Replay(_));
        if is_replay && self.board.session.host.stays_open() && self.board.failure().is_none() {
            self.board.session.controls.quitting = false;
            while !self.board.is_quitting() && !self.board.session.controls.interrupted {
                self.board.idle(1, Activity::WaitingForKey);
            }
        }
    }
}
