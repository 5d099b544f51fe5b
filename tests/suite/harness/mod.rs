//! Runs the command and the games that it builds, as a user would.

mod batch;
mod case;
pub mod editor;
mod game;
mod process;

pub use batch::{Batch, Module};
pub use case::Case;
pub use game::Game;
pub use process::{Finish, Outcome};

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const BAS2RS: &str = env!("CARGO_BIN_EXE_bas2rs-under-test");

/// A path from the top of the repository.
pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// An empty folder to work in, removed when this is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `program`, to be run in this folder.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.root());
        command
    }

    /// Runs `bas2rs` in this folder.
    pub fn bas2rs(&self, arguments: &[&str]) -> Outcome {
        self.command(BAS2RS).args(arguments).finish()
    }
}
