//! Plays one build headless, in a folder of its own and for a bounded time.

use super::recording::Recording;
use super::screen;
use crate::build::{self, Binary};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// A port's thinking takes no machine time, so only a real clock can end a loop that never does.
const PATIENCE: Duration = Duration::from_secs(20);
/// No machine has fewer cycles in a second.
const LEAST_HERTZ: u64 = 3_000_000;

pub struct Game(Binary);

/// How a run ended.
pub struct Ending {
    /// As `--dump` writes it, with any report blanked.
    pub screen: Vec<u8>,
    pub text: String,
    /// What it wrote to standard error.
    pub complaint: String,
    /// It gave a report of an error, or could not go on.
    pub has_failed: bool,
    pub is_out_of_time: bool,
    /// What it read.
    pub recording: Recording,
}

impl Game {
    pub fn build(rust: &str) -> Result<Game> {
        Ok(Game(build::compile_quickly(rust)?))
    }

    pub fn press(&self, keys: &[u8], seconds: u64) -> Result<Ending> {
        let script: String = keys.iter().map(|code| format!("\\{{{code}}}")).collect();
        self.play("--keys", &script, seconds)
    }

    pub fn replay(&self, log: &str, seconds: u64) -> Result<Ending> {
        self.play("--replay", log, seconds)
    }

    fn play(&self, flag: &str, input: &str, seconds: u64) -> Result<Ending> {
        let folder = tempfile::tempdir()?;
        let path = |name: &str| folder.path().join(name);
        fs::write(path("input"), input)?;
        let mut game = Command::new(&self.0.path);
        game.args(["--headless", flag, "input", "--dump", "screen", "--record", "log"]);
        game.args(["--max-seconds", &seconds.to_string()]);
        // The owner's ROM has another font, and the crate's tests must pass without it.
        game.current_dir(&folder).env_remove("BAS2RS_ROMS").stdin(Stdio::null());
        game.stdout(File::create(path("text"))?).stderr(File::create(path("complaint"))?);
        let status = finish(game.spawn().context("cannot start the game")?)?;

        let read = |name| fs::read(path(name)).map(|it| String::from_utf8_lossy(&it).into_owned());
        let (text, complaint) = (read("text")?, read("complaint")?.trim_end().to_owned());
        let (Some(code @ (0 | 1)), Ok(dump)) = (status.code(), fs::read(path("screen"))) else {
            bail!("it ended with {status}: {complaint}");
        };
        let recording = Recording::parse(&read("log")?)?;
        Ok(Ending {
            screen: screen::without_report(dump, &text),
            has_failed: code == 1,
            is_out_of_time: recording.quit_at.is_some_and(|time| time >= seconds * LEAST_HERTZ),
            text,
            complaint,
            recording,
        })
    }
}

fn finish(mut game: Child) -> Result<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(status) = game.try_wait()? {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(1));
    }
    game.kill()?;
    game.wait()?;
    bail!("it was still running after {} s", PATIENCE.as_secs())
}

impl Ending {
    /// Whether it stopped with the error that has this code.
    pub fn has_report(&self, code: char) -> bool {
        self.has_failed && self.text.lines().last().is_some_and(|row| row.starts_with(code))
    }

    /// How the port's ending differs from this one, the exact build's.
    pub fn difference(&self, port: &Ending) -> Option<String> {
        let size = self.screen.len();
        let offsets =
            (0..size).filter(|&offset| self.screen.get(offset) != port.screen.get(offset));
        if port.has_failed && !self.has_failed {
            let cause = port.complaint.lines().last().unwrap_or_default();
            Some(format!("only the port stops: {cause}"))
        } else if let Some(row) = offsets.map(|offset| screen::row_of(offset, size)).min() {
            let [wanted, shown] =
                [self, port].map(|ending| ending.text.lines().nth(row).unwrap_or_default().trim());
            if wanted == shown {
                Some(format!("row {row} has other pixels or colours"))
            } else {
                Some(format!("row {row} shows {shown:?} for {wanted:?}"))
            }
        } else if self.has_failed && !port.has_failed {
            Some("only the exact build stops with a report".to_owned())
        } else {
            None
        }
    }
}
