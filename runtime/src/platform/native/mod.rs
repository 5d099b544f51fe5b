//! A built game as a command: reads its options, picks a host, and reports how the run ended.

#[cfg(target_os = "linux")]
mod alsa;
mod desktop;
mod explorer;
mod files;
mod game;
mod live;
mod options;
mod output;
mod picture;
mod printer;
mod prompt;
mod savers;
mod signal;
mod speaker;
mod system;
mod tapes;
mod terminal;
mod watcher;
mod wav;
mod window;

use std::process::ExitCode;

use crate::machine::Program;
use crate::machine::inspection::Prompt;
use crate::platform::files::{print, say};
use game::{Game, complain};
use options::Options;

const WRONG_CALL: u8 = 2;

/// Plays a generated program as its command line asks, in a terminal, in a window or headless.
#[inline]
pub fn main(program: &'static Program) -> ExitCode {
    // Settled when the game is compiled, so that only a `--debug` build links the prompt.
    play(program, program.debug.then_some(prompt::visit))
}

fn play(program: &'static Program, prompt: Option<Prompt>) -> ExitCode {
    let name = files::printable(program.name);
    let options = match Options::parse(lexopt::Parser::from_env()) {
        Ok(options) => options,
        Err(error) => {
            say(&format!("error: {error}\nSee --help for the options."));
            return ExitCode::from(WRONG_CALL);
        }
    };
    let outcome = if options.help {
        let (machine, help) = (program.model.name(), options::help());
        print(format!("{name}, a BASIC program for the {machine}, compiled by bas2rs.\n\n{help}"))
    } else if options.version {
        print(format!("{name} (bas2rs {})\n", env!("CARGO_PKG_VERSION")))
    } else {
        match Game::prepare(program, options, prompt) {
            Ok(game) => return game.play(),
            Err(error) => Err(error),
        }
    };
    outcome.map_or_else(|error| complain(&error, WRONG_CALL.into()), |()| ExitCode::SUCCESS)
}
