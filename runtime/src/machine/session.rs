//! A whole run: switching on, following LOAD, showing the report and offering to go on.

use std::io;

use super::Machine;

use super::outside::Player;
use super::sysvars::{SEED, zx81};
use crate::host::{Activity, Host};
use crate::model::Model;
use crate::place::Place;
use crate::program::Program;
use crate::report::{Halt, Report, Result};

const RUN: u8 = b'r';
const CONTINUE: u8 = b'c';
const LEAVE: u8 = b'q';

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
    match (zx.session.failure.take(), report) {
        (Some(why), _) => Err(io::Error::other(why)),
        (None, Some(report)) => Ok(Ending::Report { code: report.code(), line: zx.place.line }),
        (None, None) => Ok(Ending::Quit),
    }
}

impl Machine {
    /// Runs the program from `start` until nobody wants any more, and gives its last report.
    pub(crate) fn play(&mut self, start: Place) -> Option<Report> {
        let (program, seed_address) = (self.program, self.sysvar(SEED, zx81::SEED));
        self.switch_on();
        let report = loop {
            let Some(report) = self.run_to_report(start) else { break None };
            let choice = self.session.choice.take().unwrap_or_else(|| self.offer(report));
            if choice != RUN {
                break Some(report);
            }
            // The same random numbers again would make the same game again.
            let seed = self.memory.word(seed_address);
            self.program = program;
            self.switch_on();
            self.memory.set_word(seed_address, seed);
        };
        self.show_last_frame();
        self.keep_replay_in_view();
        report
    }

    fn switch_on(&mut self) {
        self.reset_ports();
        self.set_fast_mode(false);
        (self.trap, self.session.explanation) = (None, None);
        self.set_up_memory();
        self.set_up_screen();
    }

    fn run_to_report(&mut self, mut start: Place) -> Option<Report> {
        let report = loop {
            match (self.program.run)(self, start).err().unwrap_or_else(|| self.chosen_report()) {
                Halt::Report(report) => break report,
                Halt::Loaded | Halt::Jump => start = self.jump_to,
                Halt::Quit => return None,
            }
        };
        if self.session.choice.is_some() {
            return Some(report);
        }
        // The last statements take their time before the report appears.
        self.show_due_frames();
        (!self.is_quitting()).then_some(report)
    }

    /// Shows a report, and asks what next where there is someone to ask.
    fn offer(&mut self, report: Report) -> u8 {
        self.show_report(report, self.place);
        if !self.offers_choice() {
            return LEAVE;
        }
        self.controls().forget_typed();
        self.controls().interrupted = false;
        self.rearm();
        let activity = if report == Report::Stop { Activity::Stopped } else { Activity::Ended };
        loop {
            match self.any_key(activity).map(|key| key.to_ascii_lowercase()) {
                Ok(RUN) => return RUN,
                Ok(CONTINUE) if report == Report::Stop => return CONTINUE,
                Ok(_) => {}
                Err(_) => return LEAVE,
            }
        }
    }

    /// STOP. It succeeds if the player chooses to continue.
    pub fn stop(&mut self) -> Result<()> {
        self.poll()?;
        if self.trap.is_some() || !self.offers_choice() {
            return Err(Report::Stop.into());
        }
        match self.offer(Report::Stop) {
            CONTINUE if self.model == Model::Zx81 => self.cls(),
            CONTINUE => self.input(&[]).and_then(|()| self.end_input()),
            choice => {
                self.session.choice = Some(choice);
                Err(Report::Stop.into())
            }
        }
    }

    /// A report as text, with its BASIC line or what a `--debug` build found.
    #[cfg(feature = "native")]
    pub(crate) fn report_text(&self, report: Report) -> String {
        let (code, message, line) = (report.code(), report.message(self.model), self.place.line);
        let heading = match self.model {
            Model::Zx81 => format!("{code}/{line} {message}"),
            _ => format!("{code} {message}, {line}:{}", self.place.statement),
        };
        match (&self.session.explanation, self.line_text(line)) {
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
        if is_replay && self.host_stays_open() && self.session.failure.is_none() {
            self.controls().quitting = false;
            while !self.is_quitting() && !self.controls().interrupted {
                self.wait_a_frame(Activity::WaitingForKey);
            }
        }
    }
}
