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

/// The keyword's code, which a recording holds for the key C. Older recordings hold the letter, which
/// continued only after STOP.
const CONTINUE_KEY: u8 = 232;

/// What the player does about a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Continue,
    Run,
    Leave,
}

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
            self.show_report(report, self.place);
            if self.session.choice.is_none() && self.offers_choice(Host::stays_open) {
                self.ask_what_next(report, Activity::Ended);
            }
            if self.session.choice.take() != Some(Choice::Run) {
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

    /// Waits at the report on the screen. Any choice but to continue is kept until the run has ended.
    fn ask_what_next(&mut self, report: Report, activity: Activity) -> Choice {
        self.controls().forget_typed();
        self.controls().interrupted = false;
        self.rearm();
        // BREAK now leaves, and asks no second question.
        self.session.choice = Some(Choice::Leave);
        let take = |zx: &mut Machine| match zx.controls().take_typed()?.code()? {
            b'c' | b'C' => Some(CONTINUE_KEY),
            key => Some(key),
        };
        let can_continue = activity == Activity::Stopped;
        let choice = loop {
            match self.wait_for_key(activity, Report::BreakContRepeats, take) {
                Ok(b'r' | b'R') => break Choice::Run,
                Ok(CONTINUE_KEY) if can_continue => break Choice::Continue,
                Ok(b'c' | b'C') if can_continue && report == Report::Stop => {
                    break Choice::Continue;
                }
                Ok(_) => {}
                Err(_) => break Choice::Leave,
            }
        };
        self.session.choice = Some(choice).filter(|&choice| choice != Choice::Continue);
        choice
    }

    /// Stops with a report that CONTINUE can undo, and succeeds if the player chooses that.
    ///
    /// Compiled code cannot be entered again once it has been left, so the report is shown from inside
    /// the statement. Memory is then put back as it was, and with it the screen and the channel in use.
    #[cold]
    pub(super) fn break_in(&mut self, report: Report) -> Result<()> {
        let stays = if report == Report::Stop { Host::stays_open } else { Host::stays_after_break };
        if self.trap.is_some() || self.session.choice.is_some() || !self.offers_choice(stays) {
            return Err(report.into());
        }
        self.finish_printing();
        let before = self.memory.bytes().to_vec();
        self.show_report(report, self.place);
        let choice = self.ask_what_next(report, Activity::Stopped);
        self.memory.bytes_mut().copy_from_slice(&before);
        if choice == Choice::Continue { Ok(()) } else { Err(report.into()) }
    }

    /// STOP. It succeeds if the player chooses to continue.
    pub fn stop(&mut self) -> Result<()> {
        self.poll()?;
        self.break_in(Report::Stop)?;
        if self.model == Model::Zx81 {
            self.cls()
        } else {
            self.input(&[]).and_then(|()| self.end_input())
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
