//! The cache folder, shared by every bas2rs of one user.
//!
//! An entry is made as a draft and appears by one rename, so a killed build leaves only a draft.
//! Every build holds a shared lock, and whatever deletes needs the exclusive one.

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};
use tempfile::TempDir;
use walkdir::WalkDir;

/// Everything is under this folder, so clearing never touches what else `BAS2RS_CACHE` holds.
const LAYOUT: &str = "bas2rs-builds-1";
const DRAFTS: &str = "drafts";
/// A file in each entry, whose time says when the entry was last wanted.
const USED: &str = "used";

#[derive(Clone, Copy)]
pub enum Shelf {
    Games,
    /// Finished libraries, one entry for each version of the runtime, compiler and target.
    Runtimes,
    /// Cargo's own folders, where versions of the runtime share their dependencies' builds.
    Workshops,
}

impl Shelf {
    pub const ALL: [Shelf; 3] = [Shelf::Games, Shelf::Runtimes, Shelf::Workshops];

    pub fn name(self) -> &'static str {
        match self {
            Shelf::Games => "games",
            Shelf::Runtimes => "runtimes",
            Shelf::Workshops => "workshops",
        }
    }

    /// In bytes.
    pub fn limit(self) -> u64 {
        match self {
            Shelf::Games | Shelf::Runtimes => 400 << 20,
            Shelf::Workshops => 800 << 20,
        }
    }
}

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Cache> {
        let base = match env::var_os("BAS2RS_CACHE").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder)?,
            None => choose_native_strategy()
                .context("there is no home folder for the cache; set BAS2RS_CACHE to a folder")?
                .cache_dir()
                .join("bas2rs"),
        };
        Cache::at(&base)
    }

    fn at(base: &Path) -> Result<Cache> {
        let root = base.join(LAYOUT);
        fs::create_dir_all(&root).with_context(|| unwritable(&root))?;
        Ok(Cache { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Keeps the cache from being trimmed or cleared, until it is dropped or the process dies.
    pub(super) fn lease(&self) -> Result<File> {
        let lock = self.lock_file()?;
        lock.lock_shared().with_context(|| unwritable(&self.root))?;
        Ok(lock)
    }

    fn lock_file(&self) -> Result<File> {
        open_lock(&self.root.join("lock")).with_context(|| unwritable(&self.root))
    }

    pub(super) fn entry(&self, shelf: Shelf, key: &str) -> CacheEntry {
        CacheEntry { path: self.root.join(shelf.name()).join(key) }
    }

    pub(super) fn draft(&self) -> Result<TempDir> {
        let drafts = self.root.join(DRAFTS);
        fs::create_dir_all(&drafts)
            .and_then(|()| TempDir::new_in(&drafts))
            .with_context(|| unwritable(&self.root))
    }

    /// The shelf's entries with their sizes in bytes, the most recently used first.
    pub fn contents(&self, shelf: Shelf) -> Vec<(PathBuf, u64)> {
        let folders = fs::read_dir(self.root.join(shelf.name())).into_iter().flatten().flatten();
        let mut entries: Vec<_> = folders.map(|f| (f.path(), size_of_folder(&f.path()))).collect();
        entries.sort_by_cached_key(|(path, _)| {
            Reverse(fs::metadata(path.join(USED)).and_then(|used| used.modified()).ok())
        });
        entries
    }

    /// Brings every shelf within its limit, unless another build is running: the last one will.
    pub(super) fn trim(&self) {
        if let Ok(lock) = self.lock_file()
            && lock.try_lock().is_ok()
        {
            // What cannot be removed now, such as a running game on Windows, goes another time.
            for shelf in Shelf::ALL {
                let _ = self.shrink(shelf, shelf.limit());
            }
            let _ = remove_folder(&self.root.join(DRAFTS));
        }
    }

    /// Waits for running builds, then removes everything.
    pub fn clear(&self) -> Result<()> {
        let lock = self.lock_file()?;
        lock.lock().with_context(|| unwritable(&self.root))?;
        for shelf in Shelf::ALL {
            self.shrink(shelf, 0)?;
        }
        remove_folder(&self.root.join(DRAFTS)).with_context(|| unwritable(&self.root))
    }

    fn shrink(&self, shelf: Shelf, limit: u64) -> Result<()> {
        let mut total = 0;
        for (path, size) in self.contents(shelf) {
            total += size;
            if total >= limit {
                // It leaves the shelf in one step, so that nobody finds half of it.
                fs::rename(&path, self.draft()?.path().join("evicted"))
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

/// A name for an entry that depends on all of `ingredients`.
pub(super) fn key(ingredients: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(ingredients);
    format!("{}-{hash:016x}", env!("CARGO_PKG_VERSION"))
}

/// A place on a shelf, which may be empty.
pub(super) struct CacheEntry {
    path: PathBuf,
}

impl CacheEntry {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the entry is there with its `content`. If so it now counts as recently used.
    pub fn claim(&self, content: &Path) -> bool {
        let present = content.exists();
        if present {
            self.touch();
        } else if self.path.join(USED).exists() && !content.exists() {
            // Something other than bas2rs took the content, and the rest would block a new entry.
            let _ = fs::remove_dir_all(&self.path);
        }
        present
    }

    pub fn publish(&self, draft: TempDir) -> Result<()> {
        let shelf = self.path.parent().unwrap_or(&self.path);
        let moved = fs::create_dir_all(shelf).and_then(|()| fs::rename(draft.path(), &self.path));
        // Another build may have published the same thing first.
        if !self.path.is_dir() {
            moved.with_context(|| unwritable(&self.path))?;
        }
        self.touch();
        Ok(())
    }

    /// Makes the entry a folder that only this process works in, until the result is dropped.
    pub fn occupy(&self, before_waiting: impl FnOnce()) -> Result<File> {
        let occupy = || {
            fs::create_dir_all(&self.path)?;
            let lock = open_lock(&self.path.join("lock"))?;
            if lock.try_lock().is_err() {
                before_waiting();
                lock.lock()?;
            }
            self.touch();
            io::Result::Ok(lock)
        };
        occupy().with_context(|| unwritable(&self.path))
    }

    fn touch(&self) {
        // At worst the entry is evicted early.
        let _ = File::create(self.path.join(USED)).and_then(|f| f.set_modified(SystemTime::now()));
    }
}

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

pub(super) fn remove_folder(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

fn size_of_folder(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().filter(|f| f.file_type().is_file());
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

fn unwritable(path: &Path) -> String {
    format!("cannot use the cache at {} (BAS2RS_CACHE names another folder)", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// Publishes a game of 100 bytes, last used `age` seconds ago.
    fn publish(cache: &Cache, key: &str, age: u64) -> PathBuf {
        let (entry, draft) = (cache.entry(Shelf::Games, key), cache.draft().unwrap());
        fs::write(draft.path().join("game"), [0; 100]).unwrap();
        entry.publish(draft).unwrap();
        let used = File::create(entry.path().join(USED)).unwrap();
        used.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        entry.path().join("game")
    }

    #[test]
    fn the_least_recently_used_entry_is_evicted() {
        let base = TempDir::new().unwrap();
        let cache = Cache::at(base.path()).unwrap();
        let games = [("a", 30), ("b", 20), ("c", 10)].map(|(key, age)| publish(&cache, key, age));
        assert!(cache.entry(Shelf::Games, "a").claim(&games[0]));
        cache.shrink(Shelf::Games, 250).unwrap();
        assert_eq!(games.map(|game| game.exists()), [true, false, true]);
    }

    #[test]
    fn drafts_are_swept_only_when_no_build_is_running() {
        let base = TempDir::new().unwrap();
        let cache = Cache::at(base.path()).unwrap();
        let lease = cache.lease().unwrap();
        let draft = cache.draft().unwrap().keep();
        cache.trim();
        assert!(draft.exists());
        drop(lease);
        cache.trim();
        assert!(!draft.exists());
    }

    #[test]
    fn an_entry_can_be_published_twice_and_after_losing_its_content() {
        let base = TempDir::new().unwrap();
        let cache = Cache::at(base.path()).unwrap();
        publish(&cache, "a", 0);
        let game = publish(&cache, "a", 0);
        fs::remove_file(&game).unwrap();
        assert!(!cache.entry(Shelf::Games, "a").claim(&game));
        assert!(publish(&cache, "a", 0).exists());
    }

    #[test]
    fn clearing_leaves_other_files_of_the_folder() {
        let base = TempDir::new().unwrap();
        let theirs = base.path().join("games");
        fs::write(&theirs, "mine").unwrap();
        let cache = Cache::at(base.path()).unwrap();
        let game = publish(&cache, "a", 0);
        cache.clear().unwrap();
        assert!(theirs.exists() && !game.exists());
    }
}
