//! A file that a game writes as it goes. An old one is replaced only by a whole new one.

use std::cell::RefCell;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files;
use crate::platform::files::Draft;

/// Its clones write to the same file. If none of them finishes it, the file is left as it was.
#[derive(Clone)]
pub(super) struct Output {
    path: PathBuf,
    /// After a failure, its cause: the draft is dropped at once, to give a full disk its room back.
    draft: Rc<RefCell<Result<Draft, String>>>,
}

impl Output {
    pub(super) fn create(path: &Path) -> io::Result<Output> {
        let draft = Draft::growing(path).map_err(|why| files::cannot("write", path, why))?;
        Ok(Output { path: path.to_owned(), draft: Rc::new(RefCell::new(Ok(draft))) })
    }

    pub(super) fn cannot_write(&self, why: impl std::fmt::Display) -> io::Error {
        files::cannot("write", &self.path, why)
    }

    /// Puts the file in its place, unless any write to it has failed.
    pub(super) fn finish(&self) -> io::Result<()> {
        let draft = self.draft.replace(Err("it is closed".into()));
        draft
            .map_err(io::Error::other)
            .and_then(Draft::finish)
            .map_err(|why| self.cannot_write(why))
    }

    fn attempt<T>(&self, work: impl FnOnce(&mut Draft) -> io::Result<T>) -> io::Result<T> {
        let mut draft = self.draft.borrow_mut();
        let outcome = work(draft.as_mut().map_err(|why| io::Error::other(why.clone()))?);
        outcome.inspect_err(|why| *draft = Err(why.to_string()))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|draft| draft.file().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.attempt(|draft| draft.file().seek(to))
    }
}
