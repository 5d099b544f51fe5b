//! The folder that SAVE and LOAD use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files;
use crate::platform::files::{replace, sweep};

pub(super) fn is_tape(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["tap", "tzx", "p"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

fn backup_paths(folder: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX).map(move |number| folder.join(format!("{name}.{number}.bak")))
}

/// The backups that a tape has, whichever of them its owner has deleted.
pub(super) fn backups(folder: &Path, name: &str) -> Vec<PathBuf> {
    let is_backup = |path: &PathBuf| {
        let tape = Path::new(path.file_stem().unwrap_or_default()).file_stem();
        path.extension() == Some("bak".as_ref()) && tape == Some(name.as_ref()) && path.is_file()
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_backup).collect()
}

pub(super) struct TapeFolder {
    folder: PathBuf,
    /// What this run has saved, which it may replace without keeping.
    written: HashMap<String, Vec<u8>>,
}

impl TapeFolder {
    pub(super) fn new(folder: &Path) -> TapeFolder {
        sweep(folder);
        TapeFolder { folder: folder.to_owned(), written: HashMap::new() }
    }

    pub(super) fn names(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter(|name| self.path(name).is_ok_and(|path| path.is_file()))
            .collect();
        names.sort();
        Ok(names)
    }

    pub(super) fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let path = self.path(name)?;
        if path.is_file() { files::read(&path) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    pub(super) fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(name)?;
        self.replace(name, &path, bytes).map_err(|error| files::cannot("write", &path, error))?;
        self.written.insert(name.to_owned(), bytes.to_owned());
        Ok(())
    }

    fn replace(&self, name: &str, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let backup = self.keep_old(name, path, bytes)?;
        replace(path, bytes, None).inspect_err(|_| drop(backup.map(fs::remove_file)))
    }

    /// Copies a file that is about to be replaced to the first free `NAME.N.bak`.
    fn keep_old(&self, name: &str, path: &Path, new: &[u8]) -> io::Result<Option<PathBuf>> {
        if fs::symlink_metadata(path).is_err() {
            return Ok(None);
        } else if !path.is_file() {
            return Err(io::Error::other("something that is not a file has that name"));
        }
        let old = files::read(path)?;
        if old == new || self.written.get(name) == Some(&old) {
            return Ok(None);
        }
        let free = backup_paths(&self.folder, name).find(|path| path.symlink_metadata().is_err());
        free.map(|backup| replace(&backup, &old, None).map(|()| backup)).transpose()
    }

    /// Only a tape's plain name is let through, so that nothing else can be reached.
    fn path(&self, name: &str) -> io::Result<PathBuf> {
        if is_tape(name.as_ref()) && !name.contains(|c: char| c.is_control() || "/\\:".contains(c))
        {
            Ok(self.folder.join(name))
        } else {
            Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("{name:?} is not a tape's name"),
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(folder: &Path) -> Vec<(String, String)> {
        let mut files: Vec<_> = (fs::read_dir(folder).unwrap().map(Result::unwrap))
            .map(|file| {
                (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
            })
            .collect();
        files.sort();
        files
    }

    #[test]
    fn a_file_from_elsewhere_is_kept_and_our_own_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let mut tapes = TapeFolder::new(folder.path());
        fs::write(folder.path().join("a.tap"), "theirs").unwrap();
        tapes.write("a.tap", b"first").unwrap();
        tapes.write("a.tap", b"second").unwrap();
        fs::write(folder.path().join("a.tap"), "edited").unwrap();
        tapes.write("a.tap", b"third").unwrap();
        let expected = [("a.tap", "third"), ("a.tap.1.bak", "theirs"), ("a.tap.2.bak", "edited")];
        assert_eq!(
            contents(folder.path()),
            expected.map(|(name, text)| (name.into(), text.into()))
        );
        assert_eq!(tapes.names().unwrap(), ["a.tap"]);
    }

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let outer = tempfile::tempdir().unwrap();
        let mut tapes = TapeFolder::new(&outer.path().join("tapes"));
        for name in ["../a.tap", "..\\a.tap", "c:a.tap", "..", "notes.txt", "a\n.tap"] {
            assert_eq!(tapes.write(name, b"x").unwrap_err().kind(), io::ErrorKind::InvalidInput);
            assert_eq!(tapes.read(name).unwrap_err().kind(), io::ErrorKind::InvalidInput);
        }
        assert_eq!(contents(outer.path()), []);
    }
}
