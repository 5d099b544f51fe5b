//! `bas2rs run`: hands the terminal over to a built game, with the flags that are the game's.

use super::arguments::Run;
use super::compile::Job;
use crate::build;
use anyhow::{Context, Result};
use bas2rs_runtime::sources::GAME_HELP;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;
use std::process::{Command, ExitCode};

/// `run` has flags of these names itself.
const SHARED_FLAGS: [&str; 2] = ["speed", "start"];

pub fn run(mut command: Run) -> Result<ExitCode> {
    // The game can be told its speed, which saves building it again for each.
    let speed = command.compiling.speed.take().map(|speed| format!("--speed={speed}"));
    let job = Job::new(&command.program, &command.compiling);
    let binary = build::compile(&job.translate_to_play()?.rust, None)?;
    let mut game = Command::new(&binary.path);
    // The game knows its own outputs, and keeps them off these.
    for input in job.inputs() {
        game.arg("--built-from").arg(input);
    }
    game.args(speed).args(command.game_flags.0).args(command.passed_on);
    hand_over(game).context("cannot start the game")
}

/// The game takes this process's place, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(mut game: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut game))
}

#[cfg(not(unix))]
fn hand_over(mut game: Command) -> std::io::Result<ExitCode> {
    let status = game.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(status.map_or(ExitCode::FAILURE, ExitCode::from))
}

/// The game's flags among those of `run`. Its help text is the one list of them.
pub struct GameFlags(Vec<OsString>);

struct GameFlag {
    name: &'static str,
    value_name: Option<&'static str>,
    help: String,
}

/// Reads entries of the form `  --name VALUE   Help`, which go on in rows indented further.
fn game_flags() -> impl Iterator<Item = GameFlag> {
    let flags = GAME_HELP.split("\n  --").skip(1).filter_map(|entry| {
        let (usage, rest) = entry.split_once("  ")?;
        let mut usage = usage.split(' ');
        let rows =
            rest.lines().enumerate().take_while(|(i, row)| *i == 0 || row.starts_with("   "));
        let help = rows.map(|(_, row)| row.trim()).collect::<Vec<_>>().join(" ");
        Some(GameFlag { name: usage.next()?, value_name: usage.next(), help })
    });
    flags.filter(|flag| !SHARED_FLAGS.contains(&flag.name))
}

impl Args for GameFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(game_flags().map(|GameFlag { name, value_name, help }| {
            let flag = Arg::new(name).long(name).help(help).help_heading("Playing");
            match value_name {
                None => flag.action(ArgAction::SetTrue),
                Some(value) => flag
                    .value_name(value)
                    .value_parser(value_parser!(OsString))
                    .value_hint(ValueHint::AnyPath),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        GameFlags::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GameFlags, clap::Error> {
        let mut words = Vec::new();
        for GameFlag { name, value_name, .. } in game_flags() {
            let flag = OsString::from(format!("--{name}"));
            if value_name.is_none() {
                words.extend(matches.get_flag(name).then_some(flag));
            } else if let Some(value) = matches.get_one::<OsString>(name) {
                words.extend([flag, value.clone()]);
            }
        }
        Ok(GameFlags(words))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        GameFlags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
