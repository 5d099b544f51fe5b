//! The `bas2rs` command: its arguments, messages and exit statuses.
//!
//! It is in the library so that the end-to-end tests can link it, and is no part of the API.

mod arguments;
mod cache;
mod check;
mod compile;
mod console;
mod examples;
mod game_flags;
mod job;
mod list;
mod play;
mod site;
mod watch;

use crate::lsp;
use crate::pipeline::on_large_stack;
use anyhow::Result;
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    // No shell on Windows expands `*.bas`.
    obey(Arguments::parse_from(wild::args_os()).command).unwrap_or_else(|error| {
        console::error(&error);
        ExitCode::FAILURE
    })
}

fn obey(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(command) => return play::run(command),
        Command::Check(command) => return check::check(command),
        Command::Build(command) => compile::build(command),
        Command::Site(command) => site::site(command),
        Command::Emit(command) => compile::emit(command),
        Command::List(command) => list::list(command),
        Command::Lsp(command) => on_large_stack(|| lsp::serve(&command.reading.options())),
        Command::Examples(command) => examples::examples(command),
        Command::Cache { action } => cache::cache(action),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bas2rs", &mut script);
            console::print(script)
        }
    }
    .map(|()| ExitCode::SUCCESS)
}
