//! Finds the files of a folder that may hold programs, and works through many at once.

use super::input::is_standard_stream;
use crate::pipeline;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::thread;
use walkdir::{DirEntry, WalkDir};

/// In a folder, a file with one of these endings is at fault if it holds no program.
const PROGRAM_ENDINGS: [&str; 9] = ["bas", "tap", "tzx", "csw", "pzx", "p", "81", "p81", "t81"];

pub struct Candidate {
    pub path: PathBuf,
    /// It was only found in a folder, and nothing says that it is a program.
    pub may_be_other: bool,
}

impl Candidate {
    pub fn found(path: PathBuf) -> Candidate {
        let ending = path.extension().unwrap_or_default();
        let may_be_other = !PROGRAM_ENDINGS.iter().any(|e| ending.eq_ignore_ascii_case(e));
        Candidate { path, may_be_other }
    }
}

pub fn search(path: &Path) -> Vec<Candidate> {
    let named = |path: &Path| Candidate { path: path.to_owned(), may_be_other: false };
    if is_standard_stream(path) || !path.is_dir() {
        return vec![named(path)];
    }
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
    let candidates = entries.filter_map(|entry| match entry {
        Ok(entry) if entry.path().is_file() => Some(Candidate::found(entry.into_path())),
        Ok(_) => None,
        // Reading it will fail too, and report it.
        Err(error) => error.path().map(named),
    });
    candidates.collect()
}

/// Gives the results in the order of the items. Each thread has the compiler's large stack.
pub fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let queue = Mutex::new(items.iter().zip(&results));
    let work = || {
        while let Some((item, result)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            result.get_or_init(|| job(item));
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(items.len()) {
            scope.spawn(|| pipeline::on_large_stack(work));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
