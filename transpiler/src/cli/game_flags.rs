//! The flags that `run` takes for the game, and passes on to it.

use bas2rs_runtime::flags::{Flag, GROUPS};
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueHint, value_parser};
use std::ffi::OsString;

/// `run` has flags of these names itself.
const SHARED_FLAGS: [&str; 3] = ["joystick", "speed", "start"];

/// The game's flags among those of `run`.
pub struct GameFlags(pub Vec<OsString>);

fn game_flags() -> impl Iterator<Item = &'static Flag> {
    GROUPS.iter().flat_map(|(_, flags)| *flags).filter(|flag| !SHARED_FLAGS.contains(&flag.name))
}

fn argument(&Flag { name, value, help }: &Flag) -> Arg {
    let flag = Arg::new(name).long(name).help(help.replace('\n', " ")).help_heading("Playing");
    let flag = flag.value_parser(value_parser!(OsString)).action(ArgAction::Append);
    if value.is_empty() {
        flag.num_args(0)
    } else {
        flag.value_name(value).value_hint(ValueHint::AnyPath)
    }
}

impl Args for GameFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(game_flags().map(argument))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        GameFlags::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GameFlags, clap::Error> {
        let mut words = Vec::new();
        for Flag { name, .. } in game_flags() {
            for value in matches.get_raw_occurrences(name).into_iter().flatten() {
                words.push(format!("--{name}").into());
                words.extend(value.map(OsString::from));
            }
        }
        Ok(GameFlags(words))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        GameFlags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
