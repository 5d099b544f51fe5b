//! The flags that `run` takes for the game, and passes on to it.

use bas2rs_runtime::sources::GAME_HELP;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;

/// `run` has flags of these names itself.
const SHARED_FLAGS: [&str; 3] = ["joystick", "speed", "start"];

/// The game's flags among those of `run`. Its help text is the one list of them.
pub struct GameFlags(pub Vec<OsString>);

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
