//! A game's side of `bas2rs run --watch`, with which it shares a folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use super::files;
use super::signal::Signal;
use crate::platform::files::watch::{LOCK, SAVED};

const WINDOW: &str = "window";

#[derive(Clone, Debug)]
pub(super) struct Watcher(pub(super) PathBuf);

/// A window's left, top, width and height.
pub(super) type Placement = [isize; 4];

impl Watcher {
    /// Dismisses the game when the watcher lets go of its lock, as it also does by dying.
    pub(super) fn heed(&self, signal: &Signal) -> io::Result<()> {
        let (path, signal) = (self.0.join(LOCK), signal.clone());
        let lock = File::open(&path).map_err(|error| files::cannot("read", &path, error))?;
        std::thread::spawn(move || lock.lock_shared().map(|()| signal.dismiss()));
        Ok(())
    }

    /// The tape may be one of the watched files, and the game's own SAVE is no edit.
    pub(super) fn announce_save(&self, tape: &[u8]) -> io::Result<()> {
        let mut notes = File::options().append(true).create(true).open(self.0.join(SAVED))?;
        notes.write_all(format!("{}\n", crc32fast::hash(tape)).as_bytes())
    }

    pub(super) fn last_window(&self) -> Option<Placement> {
        let text = fs::read_to_string(self.0.join(WINDOW)).ok()?;
        text.split(' ').flat_map(str::parse).collect::<Vec<_>>().try_into().ok()
    }

    pub(super) fn remember_window(&self, placement: Placement) {
        fs::write(self.0.join(WINDOW), placement.map(|number| number.to_string()).join(" ")).ok();
    }
}
