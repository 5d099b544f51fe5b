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
mod profile;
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
use crate::platform::files::{print, say};
use game::{DebuggingTools, Game, complain};
use options::Options;

const WRONG_CALL: u8 = 2;

/// Plays a generated program as its command line asks, in a terminal, in a window or headless.
#[inline]
pub fn main(program: &'static Program) -> ExitCode {
    // Settled when the game is compiled, so that only a `--debug` build links the tools.
    play(program, program.debug.then_some(debugging_tools))
}

fn debugging_tools() -> DebuggingTools {
    (Box::<prompt::Debugger>::default(), Box::<profile::Profile>::default())
}

fn play(program: &'static Program, tools: Option<fn() -> DebuggingTools>) -> ExitCode {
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
        match Game::prepare(program, options, tools.map(|make| make())) {
            Ok(game) => return game.play(),
            Err(error) => Err(error),
        }
    };
    outcome.map_or_else(|error| complain(&error, WRONG_CALL.into()), |()| ExitCode::SUCCESS)
}
