//! A folder that bas2rs writes and its owner may add to: a site, or an exported crate.
//!
//! A file is in the receipt before it is in place, and until it has gone. So wherever a run is
//! killed, the next knows all that is ours, and replaces or removes nothing else.

use super::input::shown;
use super::receipt::Receipt;
use anyhow::{Context, Result, bail};
use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Of all that a run keeps in the folder only while it lasts.
const DRAFT_PREFIX: &str = ".bas2rs-draft-";
const LOCK: &str = ".bas2rs-draft-lock";
const DRAFTS: &str = ".bas2rs-draft-files";

pub fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

pub struct OwnFolder {
    root: PathBuf,
    receipt_name: &'static str,
    /// What stands above the receipt's rows.
    heading: String,
    receipt: Mutex<Receipt>,
    _lock: File,
}

impl OwnFolder {
    /// Makes the folder if need be, and keeps other runs out of it until this is dropped.
    pub fn open(root: &Path, receipt_name: &'static str, heading: String) -> Result<OwnFolder> {
        let cannot_write = || format!("cannot write in {}", shown(root));
        fs::create_dir_all(root).with_context(cannot_write)?;
        let lock = File::options().write(true).create(true).truncate(false).open(root.join(LOCK));
        let lock = lock.with_context(cannot_write)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another bas2rs is writing in {}", shown(root));
        }
        let receipt = Mutex::new(Receipt::read(&root.join(receipt_name))?);
        let folder = OwnFolder { root: root.into(), receipt_name, heading, receipt, _lock: lock };
        folder.clear_drafts().with_context(cannot_write)?;
        fs::create_dir(root.join(DRAFTS)).with_context(cannot_write)?;
        Ok(folder)
    }

    fn clear_drafts(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.root)?.flatten() {
            if is_draft(&entry.file_name()) && entry.file_name() != LOCK {
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }

    /// Takes files that are there already into the receipt.
    pub fn adopt(&self, names: &[String]) -> Result<()> {
        let mut receipt = self.receipt();
        for name in names {
            if let Ok(content) = fs::read(self.root.join(name)) {
                receipt.add(name, &content);
            }
        }
        self.save(&receipt)
    }

    /// All are written before any is replaced, so a full disk loses nothing.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        let mut receipt = self.receipt();
        let draft = |index: usize| self.root.join(DRAFTS).join(index.to_string());
        for (index, (name, content)) in files.iter().enumerate() {
            let is_taken = !receipt.lists(name) && self.root.join(name).symlink_metadata().is_ok();
            if is_taken || self.is_behind_link(name) {
                bail!(
                    "{}: something that bas2rs did not make is there",
                    self.cannot("write", name)
                );
            }
            write_through(&draft(index), content).with_context(|| self.cannot("write", name))?;
        }
        for (name, content) in files {
            receipt.add(name, content);
        }
        self.save(&receipt)?;
        for (index, (name, content)) in files.iter().enumerate() {
            let path = self.root.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.root))
                .and_then(|()| fs::rename(draft(index), &path))
                .with_context(|| self.cannot("write", name))?;
            receipt.remove(name);
            receipt.add(name, content);
        }
        Ok(())
    }

    /// Removes our other files, and the folders that they leave empty. Says whether there were any.
    pub fn keep_only(&self, is_wanted: impl Fn(&str) -> bool) -> Result<bool> {
        let mut receipt = self.receipt();
        let mut unwanted = receipt.names();
        unwanted.retain(|name| !is_wanted(name));
        for name in &unwanted {
            let path = self.root.join(name);
            if path.is_file() && !self.is_behind_link(name) {
                fs::remove_file(&path).with_context(|| self.cannot("remove", name))?;
            }
            for folder in self.folders_above(name) {
                fs::remove_dir(folder).ok();
            }
            receipt.remove(name);
        }
        self.save(&receipt)?;
        Ok(!unwanted.is_empty())
    }

    /// We make no links, so what lies behind one is the owner's.
    fn is_behind_link(&self, name: &str) -> bool {
        self.folders_above(name).any(|folder| folder.is_symlink())
    }

    /// The nearest first, and without the root.
    fn folders_above(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let folders = name.rmatch_indices('/').map(|(slash, _)| &name[..slash]);
        folders.map(|folder| self.root.join(folder))
    }

    fn receipt(&self) -> MutexGuard<'_, Receipt> {
        self.receipt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, receipt: &Receipt) -> Result<()> {
        let draft = self.root.join(DRAFTS).join(self.receipt_name);
        write_through(&draft, format!("{}{}", self.heading, receipt.text()).as_bytes())
            .and_then(|()| fs::rename(&draft, self.root.join(self.receipt_name)))
            .with_context(|| self.cannot("write", self.receipt_name))
    }

    fn cannot(&self, verb: &str, name: &str) -> String {
        format!("cannot {verb} {}", shown(&self.root.join(name)))
    }
}

impl Drop for OwnFolder {
    /// What cannot be removed now goes the next time.
    fn drop(&mut self) {
        self.clear_drafts().ok();
        fs::remove_file(self.root.join(LOCK)).ok();
    }
}

/// Some file systems say that they are full only when a file is sent on to the disk.
fn write_through(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(content)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(root: &Path) -> Result<OwnFolder> {
        OwnFolder::open(root, ".receipt", String::new())
    }

    fn files(names: &[&str], content: &str) -> Vec<(String, Vec<u8>)> {
        names.iter().map(|&name| (name.into(), content.into())).collect()
    }

    #[test]
    fn a_file_that_cannot_be_written_leaves_all_the_old_ones() {
        let root = tempfile::tempdir().unwrap();
        let folder = open(root.path()).unwrap();
        folder.write(&files(&["page", "picture", "tape"], "old")).unwrap();
        fs::create_dir(root.path().join(DRAFTS).join("2")).unwrap();
        folder.write(&files(&["page", "picture", "tape"], "new")).unwrap_err();
        assert_eq!(fs::read(root.path().join("page")).unwrap(), b"old");
    }

    #[test]
    fn a_run_that_stops_among_its_renames_has_listed_the_old_and_the_new() {
        let root = tempfile::tempdir().unwrap();
        let folder = open(root.path()).unwrap();
        folder.write(&files(&["last"], "old")).unwrap();
        fs::write(root.path().join("blocked"), "the owner's").unwrap();
        folder.write(&files(&["a/first", "blocked/second", "last"], "new")).unwrap_err();
        drop(folder);

        let receipt = Receipt::read(&root.path().join(".receipt")).unwrap();
        for (name, content) in [("a/first", b"new"), ("last", b"old")] {
            assert_eq!(fs::read(root.path().join(name)).unwrap(), content);
            assert!(receipt.matches(name, content));
        }
        assert!(open(root.path()).unwrap().keep_only(|_| false).unwrap());
        let mut left: Vec<_> =
            fs::read_dir(root.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, [".receipt", "blocked"]);
    }

    #[test]
    #[cfg(unix)]
    fn the_owners_files_and_links_are_left_alone() {
        let (root, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let folder = open(root.path()).unwrap();
        fs::write(root.path().join("mine"), "mine").unwrap();
        folder.write(&files(&["mine"], "ours")).unwrap_err();

        folder.write(&files(&["a/page"], "old")).unwrap();
        fs::rename(root.path().join("a"), elsewhere.path().join("a")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path().join("a"), root.path().join("a")).unwrap();
        folder.write(&files(&["a/page"], "new")).unwrap_err();
        folder.keep_only(|_| false).unwrap();
        assert_eq!(fs::read(root.path().join("a/page")).unwrap(), b"old");
        assert_eq!(fs::read(root.path().join("mine")).unwrap(), b"mine");
    }

    #[test]
    fn a_second_run_is_kept_out() {
        let root = tempfile::tempdir().unwrap();
        let _first = open(root.path()).unwrap();
        assert!(open(root.path()).is_err_and(|error| error.to_string().contains("another")));
    }
}
