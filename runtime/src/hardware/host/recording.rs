//! The log of what a program read from the keyboard, the joystick and the clock.
//!
//! A header gives the version, and then a comment gives the program and its machine. After those,
//! each line is `SOURCE VALUE`, with `*COUNT` after it if the value came again.

use std::collections::VecDeque;
use std::io::{self, Write};

use crate::spec::Model;

const HEADER: &str = "bas2rs recording";
const VERSION: &str = "1";

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sensor {
    Inkey,
    /// A key for INPUT, `scroll?`, an endless PAUSE or the choice after a report.
    Key,
    /// The frames that a timed PAUSE lasted.
    Pause,
    In,
    Peek,
    Frames,
    /// BREAK while the program waited for a key.
    Interrupt,
    /// BREAK while it ran. The value is the machine time in cycles.
    Break,
    /// The end of the run while it ran, likewise.
    Quit,
    /// A checksum of what LOAD found, or 0. Older recordings have none.
    Tape,
}

const NAMES: [(Sensor, &str); 10] = [
    (Sensor::Inkey, "inkey"),
    (Sensor::Key, "key"),
    (Sensor::Pause, "pause"),
    (Sensor::In, "in"),
    (Sensor::Peek, "peek"),
    (Sensor::Frames, "frames"),
    (Sensor::Interrupt, "interrupt"),
    (Sensor::Break, "break"),
    (Sensor::Quit, "quit"),
    (Sensor::Tape, "tape"),
];

impl Sensor {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) sensor: Sensor,
    pub(crate) value: u64,
}

/// The machine that a recording was made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordedMachine {
    pub model: Model,
    /// Older recordings do not tell a ZX81 from a TS1000.
    pub zx81_frame_rate: Option<u8>,
}

impl RecordedMachine {
    pub(crate) fn new(model: Model, zx81_frame_rate: u8) -> RecordedMachine {
        let zx81_frame_rate = if model == Model::Zx81 { Some(zx81_frame_rate) } else { None };
        RecordedMachine { model, zx81_frame_rate }
    }

    /// Takes at least the first two lines. `None` if they name no machine.
    pub fn of(recording: &str) -> Option<RecordedMachine> {
        let comment = recording.strip_prefix(HEADER)?.lines().nth(1)?.strip_prefix("# \"")?;
        let (_, name) = comment.trim_end().rsplit_once("\" on the ")?;
        let known = [
            (Model::Ts2068, None),
            (Model::Spectrum, None),
            (Model::Spectrum128, None),
            (Model::Zx81, None),
            (Model::Zx81, Some(50)),
            (Model::Zx81, Some(60)),
        ];
        let known =
            known.map(|(model, zx81_frame_rate)| RecordedMachine { model, zx81_frame_rate });
        known.into_iter().find(|machine| machine.name() == name)
    }

    fn name(self) -> String {
        match self.zx81_frame_rate {
            Some(rate) => format!("{} at {rate} Hz", self.model.name()),
            None => self.model.name().into(),
        }
    }

    /// What `--machine` calls it.
    fn flag(self) -> &'static str {
        match (self.model, self.zx81_frame_rate) {
            (Model::Ts2068, _) => "ts2068",
            (Model::Spectrum, _) => "spectrum",
            (Model::Spectrum128, _) => "spectrum128",
            (Model::Zx81, Some(60)) => "ts1000",
            (Model::Zx81, _) => "zx81",
        }
    }

    fn suits(self, game: RecordedMachine) -> bool {
        self == game || self.model == game.model && self.zx81_frame_rate.is_none()
    }
}

pub(crate) struct Recorder {
    file: Box<dyn Write>,
    run: Option<(Reading, u64)>,
}

impl Recorder {
    pub(crate) fn new(
        mut file: Box<dyn Write>,
        (name, machine): (&str, RecordedMachine),
        start: Option<u16>,
    ) -> io::Result<Recorder> {
        writeln!(file, "{HEADER} {VERSION}\n# {name:?} on the {}", machine.name())?;
        if let Some(line) = start {
            writeln!(file, "start {line}")?;
        }
        Ok(Recorder { file, run: None })
    }

    pub(crate) fn add(&mut self, reading: Reading) -> io::Result<()> {
        match &mut self.run {
            Some((last, count)) if *last == reading => *count += 1,
            _ => {
                self.end_run()?;
                self.run = Some((reading, 1));
            }
        }
        Ok(())
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.end_run()?;
        self.file.flush()
    }

    fn end_run(&mut self) -> io::Result<()> {
        let Some((Reading { sensor, value }, count)) = self.run.take() else { return Ok(()) };
        match count {
            1 => writeln!(self.file, "{} {value}", sensor.name()),
            _ => writeln!(self.file, "{} {value} *{count}", sensor.name()),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Replay {
    runs: VecDeque<(Reading, u64)>,
    /// The `--start` line of the recorded run.
    pub(crate) start: Option<u16>,
}

impl Replay {
    /// Reads a recording that a game for this machine is to replay.
    pub(crate) fn parse(text: &str, game: RecordedMachine) -> Result<Replay, String> {
        let mut lines = text.lines();
        match lines.next().and_then(|line| line.strip_prefix(HEADER)).map(str::trim) {
            Some(VERSION) => {}
            Some(other) => {
                return Err(format!("it has version {other:?}, and this game reads {VERSION}"));
            }
            None => return Err("it is not a recording made by --record".into()),
        }
        if let Some(recorded) = RecordedMachine::of(text)
            && !recorded.suits(game)
        {
            return Err(format!(
                "it was recorded on the {}, and this game is for the {}; build the game with \
                 `--machine {}`",
                recorded.name(),
                game.name(),
                recorded.flag()
            ));
        }
        let mut replay = Replay { runs: VecDeque::new(), start: None };
        for (line, number) in lines.zip(2..) {
            replay.add_line(line).ok_or_else(|| format!("line {number} is damaged"))?;
        }
        Ok(replay)
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        let words: Vec<&str> = line.split('#').next()?.split_whitespace().collect();
        let (name, value, count) = match words[..] {
            [] => return Some(()),
            ["start", line] => return line.parse().ok().map(|line| self.start = Some(line)),
            [name, value] => (name, value, 1),
            [name, value, count] => (name, value, count.strip_prefix('*')?.parse().ok()?),
            _ => return None,
        };
        let sensor = NAMES.iter().find(|(_, known)| *known == name)?.0;
        let reading = Reading { sensor, value: value.parse().ok()? };
        (count > 0).then(|| self.runs.push_back((reading, count)))
    }

    pub(crate) fn peek(&self) -> Option<Reading> {
        self.runs.front().map(|run| run.0)
    }

    pub(crate) fn advance(&mut self) {
        match self.runs.front_mut() {
            Some((_, count)) if *count > 1 => *count -= 1,
            _ => drop(self.runs.pop_front()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECTRUM: RecordedMachine =
        RecordedMachine { model: Model::Spectrum, zx81_frame_rate: None };

    #[test]
    fn a_recording_suits_only_its_own_machine() {
        let on =
            |name| format!("bas2rs recording 1\n# \"a\\\" on the ZX81\" on the {name}\nkey 1\n");
        let [zx81, ts1000] = [50, 60].map(|rate| RecordedMachine::new(Model::Zx81, rate));
        assert!(Replay::parse(&on("ZX Spectrum"), SPECTRUM).is_ok());
        assert!(Replay::parse(&on("ZX81"), ts1000).is_ok());
        assert!(Replay::parse(&on("ZX81 at 60 Hz"), ts1000).is_ok());
        let refusal = |name, game| Replay::parse(&on(name), game).unwrap_err();
        assert!(refusal("ZX81 at 60 Hz", zx81).ends_with("`--machine ts1000`"));
        assert!(refusal("TS2068", SPECTRUM).starts_with("it was recorded on the TS2068, and"));
    }

    #[test]
    fn counts_comments_and_the_start_line_are_read() {
        let text = "bas2rs recording 1\n# note\nstart 20\ninkey 0 *2\nkey 13\n";
        let mut replay = Replay::parse(text, SPECTRUM).unwrap();
        assert_eq!(replay.start, Some(20));
        let entries = std::iter::from_fn(|| replay.peek().inspect(|_| replay.advance()));
        let entries: Vec<_> = entries.map(|reading| (reading.sensor, reading.value)).collect();
        assert_eq!(entries, [(Sensor::Inkey, 0), (Sensor::Inkey, 0), (Sensor::Key, 13)]);
    }

    #[test]
    fn other_files_are_refused_with_the_reason() {
        let error = |text| Replay::parse(text, SPECTRUM).unwrap_err();
        assert_eq!(error("hello"), "it is not a recording made by --record");
        assert_eq!(error("bas2rs recording 2"), "it has version \"2\", and this game reads 1");
        assert_eq!(error("bas2rs recording 1\nkey 1\nkey"), "line 3 is damaged");
    }

    #[test]
    fn every_source_has_its_own_name() {
        assert!(NAMES.iter().all(|&(sensor, name)| sensor.name() == name));
    }
}
