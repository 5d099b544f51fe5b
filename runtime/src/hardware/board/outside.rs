//! The machine's dealings with its host: what it reads and records, and its failures.

use super::Board;
use crate::data::tape::checksum;
use crate::data::tape::savers::Savers;
use crate::hardware::host::mixer::Mixer;
use crate::hardware::host::recording::{Reading, Recorder, Replay, Sensor};
use crate::hardware::host::script::Script;
use crate::hardware::host::{Absent, Controls, Host};
use crate::spec::{Halt, Report, Result};

/// Who presses the keys.
pub(crate) enum Player {
    Live,
    Script(Script),
    #[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` makes one"))]
    Replay(Replay),
}

/// What the player does about a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Continue,
    Run,
    Leave,
}

pub(crate) struct Session {
    pub(crate) host: Box<dyn Host>,
    pub(crate) controls: Controls,
    pub(crate) mixer: Mixer,
    pub(crate) player: Player,
    pub(crate) recorder: Option<Recorder>,
    /// Where `--sound-log` goes.
    pub(crate) sound_log: Option<Box<dyn std::io::Write>>,
    /// `None` where the host keeps each program's tapes apart.
    pub(crate) savers: Option<Box<dyn Savers>>,
    /// What RANDOMIZE takes in place of FRAMES.
    pub(crate) seed: Option<u16>,
    failure: Option<String>,
    /// Where the run may have differed from the real machine's, by subject.
    notes: Vec<(&'static str, String)>,
    /// What the player chose at a report, other than to continue.
    pub(crate) choice: Option<Choice>,
    /// A `--debug` build has a terminal, so BREAK and STOP lead to its prompt.
    pub(crate) has_prompt: bool,
    /// BREAK waits for the statement to finish.
    pub(crate) is_broken_into: bool,
}

impl Default for Session {
    fn default() -> Session {
        Session {
            host: Box::new(Absent),
            controls: Controls::default(),
            mixer: Mixer::default(),
            player: Player::Script(Script::default()),
            recorder: None,
            sound_log: None,
            seed: None,
            savers: None,
            failure: None,
            notes: Vec::new(),
            choice: None,
            has_prompt: false,
            is_broken_into: false,
        }
    }
}

impl Session {
    /// Whether someone will say what to do after a report.
    pub(crate) fn offers_choice(&self, stays: fn(&(dyn Host + 'static)) -> bool) -> bool {
        match self.player {
            Player::Live => stays(&*self.host),
            _ => self.recorded_next().is_some_and(|reading| reading.sensor == Sensor::Key),
        }
    }

    #[cfg(any(test, feature = "native"))]
    pub(crate) fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(|note| note.1.as_str())
    }

    fn recorded_next(&self) -> Option<Reading> {
        match &self.player {
            Player::Replay(replay) => replay.peek(),
            _ => None,
        }
    }

    /// The machine time from which a poll must not pass by.
    pub(crate) fn next_interruption(&self) -> u64 {
        match self.recorded_next() {
            _ if self.controls.quitting || self.controls.interrupted || self.is_broken_into => 0,
            Some(Reading { sensor: Sensor::Break | Sensor::Quit, value }) => value,
            _ => u64::MAX,
        }
    }
}

impl Board {
    /// Puts the machine in front of a live player.
    pub(crate) fn attach(&mut self, host: Box<dyn Host>) {
        self.session.host = host;
        self.session.player = Player::Live;
        self.clock.is_watched = true;
        self.rearm();
    }

    /// Ends the run because it cannot go on as the real machine would have.
    #[cold]
    pub(crate) fn unsupported(&mut self, message: String) -> Halt {
        self.fail(format!("line {}: {message}", self.place.line))
    }

    /// Tells the user, once for each subject, that the run may have gone differently.
    pub(crate) fn note_once(&mut self, subject: &'static str, note: impl FnOnce() -> String) {
        if self.session.notes.iter().all(|known| known.0 != subject) {
            let note = format!("line {}: {}", self.place.line, note());
            self.session.host.warn(&note);
            self.session.notes.push((subject, note));
        }
    }

    /// Takes back the note on a subject, where the host can.
    pub(crate) fn withdraw_note(&mut self, subject: &str) {
        let host = &mut self.session.host;
        self.session.notes.retain(|note| note.0 != subject || !host.withdraw(&note.1));
    }

    /// LOAD has found these bytes, or none. A recording holds no tapes, so it notes their checksum.
    pub(crate) fn note_loading(&mut self, found: Option<&[u8]>) {
        let checksum = found.map_or(0, checksum).into();
        if found.is_some() {
            self.withdraw_note("tape");
        }
        if let Some(Reading { sensor: Sensor::Tape, value }) = self.session.recorded_next() {
            self.advance_replay();
            if value != checksum {
                self.note_once("replay", || {
                    "LOAD has not found what it found in the recorded run, so the screens may \
                     differ; give --tapes the tapes as they were before that run"
                        .into()
                });
            }
        }
        self.record(Sensor::Tape, checksum);
    }

    #[cold]
    pub(crate) fn fail(&mut self, message: String) -> Halt {
        self.session.failure.get_or_insert(message);
        self.quit()
    }

    /// Why the run could not go on.
    pub(crate) fn failure(&self) -> Option<String> {
        let refusal =
            self.memory.refusal.as_ref().map(|why| format!("line {}: {why}", self.place.line));
        self.session.failure.clone().or(refusal)
    }

    /// Ends the run, at the next poll if the caller cannot pass this on.
    pub(crate) fn quit(&mut self) -> Halt {
        self.session.controls.quit();
        self.rearm();
        Halt::Quit
    }

    pub(crate) fn is_quitting(&self) -> bool {
        self.session.controls.quitting || self.memory.refusal.is_some()
    }

    /// Reads a value from outside, through the recording if there is one.
    #[inline]
    pub(crate) fn sense(
        &mut self,
        sensor: Sensor,
        read: impl FnOnce(&mut Board) -> Result<u32>,
    ) -> Result<u32> {
        let sensed = match self.session.player {
            Player::Replay(_) => self.replayed(sensor),
            _ => read(self),
        };
        match sensed {
            Ok(value) => self.record(sensor, value.into()),
            Err(Halt::Report(report)) => self.record(Sensor::Interrupt, report as u64),
            Err(_) => {}
        }
        sensed
    }

    fn replayed(&mut self, wanted: Sensor) -> Result<u32> {
        match self.session.recorded_next() {
            Some(reading) if reading.sensor == wanted => {
                self.advance_replay();
                Ok(reading.value as u32)
            }
            Some(Reading { sensor: Sensor::Interrupt, .. }) => {
                self.advance_replay();
                Err(Report::BreakContRepeats.into())
            }
            None | Some(Reading { sensor: Sensor::Quit, .. }) => Err(self.quit()),
            Some(Reading { sensor, .. }) => Err(self.unsupported(format!(
                "the recording does not fit this program: it has `{}` where `{}` is wanted",
                sensor.name(),
                wanted.name()
            ))),
        }
    }

    /// Whether an endless PAUSE goes on after BREAK and CONTINUE. In an older recording it does not.
    pub(crate) fn pauses_again(&mut self) -> bool {
        const ENDLESS: Reading = Reading { sensor: Sensor::Pause, value: 1 << 16 };
        let is_replay = matches!(self.session.player, Player::Replay(_));
        if is_replay && self.session.recorded_next() != Some(ENDLESS) {
            return false;
        }
        self.advance_replay();
        self.record(ENDLESS.sensor, ENDLESS.value);
        true
    }

    fn advance_replay(&mut self) {
        if let Player::Replay(replay) = &mut self.session.player {
            replay.advance();
        }
        self.rearm();
    }

    fn record(&mut self, sensor: Sensor, value: u64) {
        let Some(recorder) = &mut self.session.recorder else { return };
        if let Err(error) = recorder.add(Reading { sensor, value }) {
            self.fail(format!("cannot write the recording: {error}"));
        }
    }

    pub(super) fn log_sound(&mut self, register: u8, value: u8) {
        let Some(log) = &mut self.session.sound_log else { return };
        let hertz = self.model.hertz();
        let milliseconds = (self.clock.cycles() * 1000 + hertz / 2) / hertz;
        if let Err(error) = writeln!(log, "{milliseconds} {register} {value}") {
            self.fail(format!("cannot write the sound log: {error}"));
        }
    }

    pub(crate) fn take_interruption(&mut self) -> Result<()> {
        let now = self.clock.cycles();
        let mut interrupted = std::mem::take(&mut self.session.controls.interrupted);
        let mut quitting = self.is_quitting() || now >= self.clock.limit;
        if matches!(self.session.player, Player::Replay(_)) {
            let next = self.session.recorded_next();
            let due = next.filter(|reading| reading.value <= now).map(|reading| reading.sensor);
            // BREAK from whoever watches a replay ends it.
            quitting |= interrupted || due == Some(Sensor::Quit);
            interrupted = due == Some(Sensor::Break);
        }
        if quitting {
            self.record(Sensor::Quit, now);
            Err(self.quit())
        } else if interrupted {
            self.advance_replay();
            self.record(Sensor::Break, now);
            // CONTINUE at the prompt must repeat nothing. A second BREAK does not wait.
            if self.breaks_to_prompt() && !std::mem::replace(&mut self.session.is_broken_into, true)
            {
                return Ok(());
            }
            (self.vectors.break_in)(self, self.model.spec().reports.on_break)
        } else {
            Ok(())
        }
    }

    /// ON ERR comes first, and so does a recording that holds the player's own choice.
    pub(crate) fn breaks_to_prompt(&self) -> bool {
        self.session.has_prompt && self.trap.is_none() && !self.session.offers_choice(|_| false)
    }
}
