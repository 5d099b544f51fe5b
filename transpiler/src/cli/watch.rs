//! `bas2rs run --watch`: starts the program again whenever one of its files is saved.

use super::console;
use super::job::Job;
use crate::build::Workbench;
use crate::{Diagnostic, files};
use anyhow::{Context, Result, bail};
use bas2rs_runtime::files::watch::{LOCK, PLAYER_QUIT, SAVED};
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::thread::sleep;
use std::time::{Duration, SystemTime};
use tempfile::TempPath;

/// Looking by name serves every editor and file system alike, and costs next to nothing.
const GLANCE: Duration = Duration::from_millis(10);
/// An editor may empty a file, or rename it away, for this many glances while it saves.
const GLANCES_TO_SAVE: u32 = 50;
const WRONG_CALL: u8 = 2;

pub fn watch(job: &Job, game_flags: &[OsString], optimises: bool) -> Result<ExitCode> {
    let inputs = job.inputs(None);
    for input in &inputs {
        if files::is_standard_stream(input) || input.exists() && !input.is_file() {
            bail!("--watch needs files, and {} is not one", files::input_name(input));
        }
        files::read(input)?;
    }
    let workbench = Workbench::new(optimises, job.options()?.port)?;
    let (mut playing, mut known, mut watched) = (None, None, inputs.clone());
    loop {
        let mut seen = settled(&inputs);
        // The old game has the terminal until the new one is ready, so nothing is said before then.
        let findings = job.options().and_then(|options| job.findings(&options));
        let rust = findings.as_ref().ok().and_then(|findings| findings.product());
        if let Some(translation) = rust {
            watched = job.inputs(Some(translation));
        }
        seen.extend(versions(&watched[inputs.len()..]));
        let built = rust.map(|translation| workbench.compile(&translation.rust));
        drop(playing.take());
        let is_new = |warning: &Diagnostic| {
            known.as_ref().is_some_and(|known: &HashSet<_>| !known.contains(&identity(warning)))
        };
        let accepted = findings.and_then(|findings| job.accept_to_play(findings, is_new));
        if let Ok(translation) = &accepted {
            known = Some(translation.warnings.iter().map(identity).collect());
        }
        match accepted.and_then(|_| built.transpose()) {
            Ok(built) => {
                playing =
                    built.map(|game| Playing::start(game, game_flags, &workbench)).transpose()?;
            }
            Err(error) => {
                console::error(&error);
                say_waiting();
            }
        }
        while !is_edited(&watched, &mut seen, &workbench) {
            sleep(GLANCE);
            let Some(game) = &mut playing else { continue };
            let Some(status) = game.child.try_wait()? else { continue };
            match status.code().and_then(|code| u8::try_from(code).ok()) {
                Some(PLAYER_QUIT) => return Ok(ExitCode::SUCCESS),
                Some(WRONG_CALL) => return Ok(WRONG_CALL.into()),
                _ => say_waiting(),
            }
            playing = None;
        }
    }
}

/// What stays the same of a warning while other lines are edited.
fn identity(warning: &Diagnostic) -> (Option<u16>, String) {
    (warning.basic_line(), warning.message().to_owned())
}

fn say_waiting() {
    console::note("Waiting for the next save. Ctrl-C quits.");
}

/// Each file's time and length.
type Versions = Vec<Option<(SystemTime, u64)>>;

fn versions(inputs: &[PathBuf]) -> Versions {
    let version = |file: fs::Metadata| Some((file.modified().ok()?, file.len()));
    inputs.iter().map(|input| fs::metadata(input).ok().and_then(version)).collect()
}

/// Whether a file has changed since it was `seen`, other than by the game's own SAVE.
fn is_edited(inputs: &[PathBuf], seen: &mut Versions, workbench: &Workbench) -> bool {
    let now = versions(inputs);
    let before = std::mem::replace(seen, now);
    (0..inputs.len()).any(|i| seen[i] != before[i] && !is_saved_by_game(&inputs[i], workbench))
}

fn is_saved_by_game(input: &Path, workbench: &Workbench) -> bool {
    // The game writes its note first, so the note is read last.
    let Ok(tape) = fs::read(input) else { return false };
    let notes = fs::read_to_string(workbench.folder().join(SAVED)).unwrap_or_default();
    let checksum = crc32fast::hash(&tape);
    notes.lines().any(|note| note.parse() == Ok(checksum))
}

/// Waits for a save to finish.
fn settled(inputs: &[PathBuf]) -> Versions {
    let mut last = versions(inputs);
    for _ in 0..GLANCES_TO_SAVE {
        sleep(GLANCE);
        let before = std::mem::replace(&mut last, versions(inputs));
        if last == before && last.iter().all(|file| matches!(file, Some((_, 1..)))) {
            break;
        }
    }
    last
}

/// A running game. Dropping this has it give back the terminal, finish its files and end.
struct Playing {
    child: Child,
    lock: File,
    _game: TempPath,
}

impl Playing {
    fn start(game: TempPath, flags: &[OsString], workbench: &Workbench) -> Result<Playing> {
        let lock = File::create(workbench.folder().join(LOCK))?;
        lock.lock()?;
        let child =
            Command::new(&game).args(flags).arg("--watched-from").arg(workbench.folder()).spawn();
        Ok(Playing { child: child.context("cannot start the game")?, lock, _game: game })
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        if self.lock.unlock().is_err() {
            self.child.kill().ok();
        }
        self.child.wait().ok();
    }
}
