//! Reads the files that hold a program.

use crate::Input;
use crate::diagnostic::printable;
use crate::read::{RECORDING_LIMIT, SIZE_LIMIT, TELLING_LENGTH, is_recording, transcribe};
use anyhow::{Context, Result, bail};
use bas2rs_runtime::files::read_within;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name as one line of a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if is_standard_stream(path) {
        read_from(io::stdin(), 0)
    } else if path.is_dir() {
        bail!("{} is a folder; name a file in it", shown(path));
    } else {
        File::open(path).and_then(|file| read_from(&file, file.metadata()?.len()))
    }
    .with_context(|| format!("cannot read {}", shown(path)))
}

/// A sound recording may be far too large to hold, so it is transcribed as it is read.
fn read_from(mut source: impl Read + Send + Sync, length: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.by_ref().take(TELLING_LENGTH as u64).read_to_end(&mut start)?;
    let whole = start.chain(source);
    if !is_recording(&start) {
        read_within(whole, SIZE_LIMIT)
    } else if length > RECORDING_LIMIT {
        Err(io::Error::other("it is larger than the limit of 4 GiB for a recording"))
    } else {
        Ok(transcribe(BufReader::new(whole.take(RECORDING_LIMIT))))
    }
}

/// What diagnostics call an input.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "stdin".to_owned() } else { path.to_string_lossy().into_owned() }
}

/// The names and contents of the files that make up a program.
pub struct Inputs(Vec<(String, Vec<u8>)>);

impl Inputs {
    pub fn read(paths: &[PathBuf]) -> Result<Inputs> {
        let read_one = |path: &PathBuf| Ok((input_name(path), read(path)?));
        paths.iter().map(read_one).collect::<Result<_>>().map(Inputs)
    }

    pub fn as_list(&self) -> Vec<Input<'_>> {
        self.0.iter().map(|(name, bytes)| Input::new(name, bytes)).collect()
    }
}
