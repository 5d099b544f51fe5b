//! The machine's dealings with its host: what it reads and records, its files, and its failures.

use std::cell::RefCell;
use std::io;

use super::Machine;
use super::session::Choice;
use super::tape::Savers;
use crate::host::mixer::Mixer;
use crate::host::recording::{Entry, Recorder, Replay, Source};
use crate::host::script::Script;
use crate::host::{Absent, Controls, Host};
use crate::model::Model;
use crate::report::{Halt, Report, Result};

/// What a host changes while it looks at the screen.
pub(crate) struct Devices {
    pub(crate) host: Box<dyn Host>,
    pub(crate) controls: Controls,
    pub(crate) mixer: Mixer,
}

impl Default for Devices {
    fn default() -> Devices {
        Devices { host: Box::new(Absent), controls: Controls::default(), mixer: Mixer::default() }
    }
}

/// Who presses the keys.
pub(crate) enum Player {
    Live,
    Script(Script),
    #[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` makes one"))]
    Replay(Replay),
}

pub(crate) struct Session {
    pub(crate) player: Player,
    pub(crate) recorder: Option<Recorder>,
    /// `None` where the host keeps each program's tapes apart.
    pub(crate) savers: Option<Box<dyn Savers>>,
    /// What RANDOMIZE takes in place of FRAMES.
    pub(crate) seed: Option<u16>,
    /// Why the run could not go on.
    pub(crate) failure: Option<String>,
    /// Where the run may have differed from the real machine's, by subject.
    notes: Vec<(&'static str, String)>,
    /// What a `--debug` build says about its report.
    pub(crate) explanation: Option<String>,
    /// What the player chose at a report, other than to continue.
    pub(super) choice: Option<Choice>,
}

impl Default for Session {
    fn default() -> Session {
        let player = Player::Script(Script::default());
        Session {
            player,
            recorder: None,
            savers: None,
            seed: None,
            failure: None,
            notes: Vec::new(),
            explanation: None,
            choice: None,
        }
    }
}

impl Machine {
    /// Puts the machine in front of a live player.
    pub(crate) fn attach(&mut self, host: Box<dyn Host>) {
        self.devices = RefCell::new(Devices { host, ..Devices::default() });
        self.session.player = Player::Live;
        self.clock.is_watched = true;
        self.rearm();
    }

    /// Hands the host back.
    #[cfg(feature = "native")]
    pub(crate) fn detach(&mut self) -> Box<dyn Host> {
        self.devices.take().host
    }

    pub(super) fn host_stays_open(&self) -> bool {
        self.devices.borrow().host.stays_open()
    }

    /// Whether someone will say what to do after a report.
    pub(super) fn offers_choice(&self, stays: fn(&(dyn Host + 'static)) -> bool) -> bool {
        match self.session.player {
            Player::Live => stays(&*self.devices.borrow().host),
            _ => self.recorded_next().is_some_and(|entry| entry.source == Source::Key),
        }
    }

    pub(super) fn controls(&mut self) -> &mut Controls {
        &mut self.devices.get_mut().controls
    }

    /// Ends the run because it cannot go on as the real machine would have.
    #[cold]
    pub fn unsupported(&mut self, message: String) -> Halt {
        self.fail(format!("line {}: {message}", self.place.line))
    }

    /// Tells the user, once for each subject, that the run may have gone differently.
    pub(crate) fn note_once(&mut self, subject: &'static str, note: impl FnOnce() -> String) {
        if self.session.notes.iter().all(|known| known.0 != subject) {
            let note = format!("line {}: {}", self.place.line, note());
            self.devices.get_mut().host.warn(&note);
            self.session.notes.push((subject, note));
        }
    }

    #[cfg(any(test, feature = "native"))]
    pub(crate) fn notes(&self) -> impl Iterator<Item = &str> {
        self.session.notes.iter().map(|note| note.1.as_str())
    }

    #[cold]
    pub(crate) fn fail(&mut self, message: String) -> Halt {
        self.session.failure.get_or_insert(message);
        self.quit()
    }

    /// Ends the run, at the next poll if the caller cannot pass this on.
    pub(super) fn quit(&mut self) -> Halt {
        self.controls().quit();
        self.rearm();
        Halt::Quit
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.devices.borrow().controls.quitting
    }

    /// Reads a value from outside, through the recording if there is one.
    #[inline]
    pub(super) fn sense(
        &mut self,
        source: Source,
        read: impl FnOnce(&mut Machine) -> Result<u32>,
    ) -> Result<u32> {
        let sensed = match self.session.player {
            Player::Replay(_) => self.replayed(source),
            _ => read(self),
        };
        match sensed {
            Ok(value) => self.record(source, value.into()),
            Err(Halt::Report(report)) => self.record(Source::Interrupt, report as u64),
            Err(_) => {}
        }
        sensed
    }

    fn replayed(&mut self, wanted: Source) -> Result<u32> {
        match self.recorded_next() {
            Some(entry) if entry.source == wanted => {
                self.advance_replay();
                Ok(entry.value as u32)
            }
            Some(Entry { source: Source::Interrupt, .. }) => {
                self.advance_replay();
                Err(Report::BreakContRepeats.into())
            }
            None | Some(Entry { source: Source::Quit, .. }) => Err(self.quit()),
            Some(Entry { source, .. }) => Err(self.unsupported(format!(
                "the recording does not fit this program: it has `{}` where `{}` is wanted",
                source.name(),
                wanted.name()
            ))),
        }
    }

    fn recorded_next(&self) -> Option<Entry> {
        match &self.session.player {
            Player::Replay(replay) => replay.peek(),
            _ => None,
        }
    }

    fn advance_replay(&mut self) {
        if let Player::Replay(replay) = &mut self.session.player {
            replay.advance();
        }
        self.rearm();
    }

    fn record(&mut self, source: Source, value: u64) {
        let Some(recorder) = &mut self.session.recorder else { return };
        if let Err(error) = recorder.add(Entry { source, value }) {
            self.fail(format!("cannot write the recording: {error}"));
        }
    }

    /// The machine time from which a poll must not pass by.
    pub(super) fn next_interruption(&self) -> u64 {
        let controls = &self.devices.borrow().controls;
        match self.recorded_next() {
            _ if controls.quitting || controls.interrupted => 0,
            Some(Entry { source: Source::Break | Source::Quit, value }) => value,
            _ => u64::MAX,
        }
    }

    pub(super) fn take_interruption(&mut self) -> Result<()> {
        let now = self.cycles();
        let mut interrupted = std::mem::take(&mut self.controls().interrupted);
        let mut quitting = self.is_quitting() || now >= self.clock.limit;
        if matches!(self.session.player, Player::Replay(_)) {
            let due =
                self.recorded_next().filter(|entry| entry.value <= now).map(|entry| entry.source);
            // BREAK from whoever watches a replay ends it.
            quitting |= interrupted || due == Some(Source::Quit);
            interrupted = due == Some(Source::Break);
        }
        if quitting {
            self.record(Source::Quit, now);
            Err(self.quit())
        } else if interrupted {
            self.advance_replay();
            self.record(Source::Break, now);
            let is_zx81 = self.model == Model::Zx81;
            self.break_in(if is_zx81 { Report::BreakContRepeats } else { Report::BreakIntoProgram })
        } else {
            Ok(())
        }
    }

    pub(crate) fn printer_line(&mut self, row: &str) {
        if let Err(error) = self.devices.get_mut().host.print(row) {
            self.fail(error.to_string());
        }
    }

    pub(crate) fn tape_names(&mut self) -> io::Result<Vec<String>> {
        self.devices.get_mut().host.tape_names()
    }

    pub(crate) fn read_tape(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.devices.get_mut().host.read_tape(name)
    }

    pub(crate) fn write_tape(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.devices.get_mut().host.write_tape(name, bytes)
    }
}
