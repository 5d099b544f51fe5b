//! `bas2rs run`: hands the terminal over to a built game, with the flags that are the game's.

use super::arguments::Run;
use super::compile::Job;
use super::recording::recorded_machine;
use super::watch::watch;
use crate::build;
use anyhow::{Context, Result};
use bas2rs_runtime::sources::GAME_HELP;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

/// `run` has flags of these names itself.
const SHARED_FLAGS: [&str; 3] = ["joystick", "speed", "start"];
const DEBUGGING_FLAGS: [&str; 2] = ["--trace", "--break"];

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
    let job = Job::new(&command.program, &command.compiling);
    let mut flags = Vec::from_iter(speed.map(|speed| format!("--speed={speed}").into()));
    flags.extend(joystick.map(|keys| format!("--joystick={keys}").into()));
    // The game knows its own outputs, and keeps them off these.
    flags.extend(job.inputs().iter().flat_map(|input| ["--built-from".into(), input.into()]));
    flags.extend(game_flags);
    if command.watch {
        return watch(&job, &flags, speed == Some(f64::INFINITY));
    }
    let binary = build::compile(&job.translate_to_play()?.rust, None)?;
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

/// The game's flags among those of `run`. Its help text is the one list of them.
pub struct GameFlags(Vec<OsString>);

/// Reads entries of the form `  --name VALUE   Help`, which go on in rows indented further.
fn game_flags() -> impl Iterator<Item = Arg> {
    let flags = GAME_HELP.split("\n  --").skip(1).filter_map(|entry| {
        let (usage, rest) = entry.split_once("  ")?;
        let mut usage = usage.split(' ');
        let rows =
            rest.lines().enumerate().take_while(|(i, row)| *i == 0 || row.starts_with("   "));
        let help = rows.map(|(_, row)| row.trim()).collect::<Vec<_>>().join(" ");
        let name = usage.next().filter(|name| !SHARED_FLAGS.contains(name))?;
        let flag = Arg::new(name).long(name).help(help).value_parser(value_parser!(OsString));
        Some(match usage.next() {
            Some(value) => flag.value_name(value).value_hint(ValueHint::AnyPath),
            None => flag.num_args(0),
        })
    });
    flags.map(|flag| flag.help_heading("Playing"))
}

impl Args for GameFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(game_flags().map(|flag| flag.action(ArgAction::Append)))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        GameFlags::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GameFlags, clap::Error> {
        let mut words = Vec::new();
        for flag in game_flags() {
            for value in matches.get_raw_occurrences(flag.get_id().as_str()).into_iter().flatten() {
                words.push(format!("--{}", flag.get_id()).into());
                words.extend(value.map(OsString::from));
            }
        }
        Ok(GameFlags(words))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        GameFlags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
