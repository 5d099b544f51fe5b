//! `bas2rs run`: hands the terminal over to a built game, with the flags that are the game's.

use super::arguments::Run;
use super::job::Job;
use super::watch::watch;
use crate::build;
use crate::files::recording::recorded_machine;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

const DEBUGGING_FLAGS: [&str; 3] = ["--trace", "--break", "--profile"];

pub fn run(mut command: Run) -> Result<ExitCode> {
    // The game can be told these, which saves building it again for each.
    let speed = command.compiling.speed.take();
    let joystick = command.compiling.joystick.take();
    let game_flags = [command.game_flags.0, command.passed_on].concat();
    command.compiling.debug |= game_flags
        .iter()
        .flat_map(|word| word.to_str())
        .any(|word| DEBUGGING_FLAGS.contains(&word.split('=').next().unwrap_or_default()));
    command.program.reading.recorded_machine = replayed(&game_flags).and_then(recorded_machine);
    let job = Job { program: &command.program, compiling: &command.compiling };
    let mut flags = Vec::from_iter(speed.map(|speed| format!("--speed={speed}").into()));
    flags.extend(joystick.map(|keys| format!("--joystick={keys}").into()));
    let translation = (!command.watch).then(|| job.translate_to_play()).transpose()?;
    // The game knows its own outputs, and keeps them off these.
    let inputs = job.inputs(translation.as_ref());
    flags.extend(inputs.into_iter().flat_map(|input| ["--built-from".into(), input.into()]));
    flags.extend(game_flags);
    let Some(translation) = translation else {
        return watch(&job, &flags, speed == Some(f64::INFINITY));
    };
    let binary = build::compile(&translation.rust, None)?;
    hand_over(Command::new(&binary.path).args(flags)).context("cannot start the game")
}

/// The file that `--replay` names.
fn replayed(game_flags: &[OsString]) -> Option<&Path> {
    game_flags.iter().enumerate().rev().find_map(|(at, word)| {
        if word == "--replay" {
            game_flags.get(at + 1).map(Path::new)
        } else {
            word.to_str()?.strip_prefix("--replay=").map(Path::new)
        }
    })
}

/// The game takes this process's place, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(game: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(game))
}

#[cfg(not(unix))]
fn hand_over(game: &mut Command) -> std::io::Result<ExitCode> {
    let status = game.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(status.map_or(ExitCode::FAILURE, ExitCode::from))
}
