//! A program built by `bas2rs build`, in a folder of its own.

use super::{BAS2RS, Finish, Folder, Outcome};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Game {
    /// Where it runs, and so where its tapes and other files go.
    pub folder: Folder,
    pub binary: PathBuf,
}

impl Game {
    /// Builds a listing. `flags` are those of `bas2rs build`, such as `["--machine", "zx81"]`.
    #[track_caller]
    pub fn from_listing(listing: &str, flags: &[&str]) -> Game {
        let sources = Folder::new();
        Game::from_file(&sources.write("program.bas", listing), flags)
    }

    #[track_caller]
    pub fn from_file(program: &Path, flags: &[&str]) -> Game {
        match Game::try_from_file(program, flags) {
            Ok(game) => game,
            Err(complaint) => panic!("{} {complaint}", program.display()),
        }
    }

    pub(super) fn try_from_file(program: &Path, flags: &[&str]) -> Result<Game, String> {
        let folder = Folder::new();
        let binary = folder.path(&format!("game{EXE_SUFFIX}"));
        let mut build = folder.command(BAS2RS);
        let built = build.arg("build").arg(program).args(flags).arg("-o").arg(&binary).finish();
        match built.status {
            Some(0) => Ok(Game { folder, binary }),
            _ => Err(format!("does not build:\n{}", built.stderr)),
        }
    }

    /// The binary with no arguments yet.
    pub fn command(&self) -> Command {
        self.folder.command(&self.binary)
    }

    /// Plays it headless. Standard output is the last screen as text.
    pub fn play(&self, keys: &str) -> Outcome {
        self.play_with(keys, &[])
    }

    /// The same with more flags. Files that they name are in `self.folder`.
    pub fn play_with(&self, keys: &str, flags: &[&str]) -> Outcome {
        self.command().arg("--headless").args(flags).finish_with(keys.as_bytes())
    }
}
