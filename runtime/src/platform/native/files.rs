//! Reading and writing the files that the command line names.

use crate::platform::files::read_within;
pub(super) use crate::platform::files::{cannot, printable};
use std::fs::File;
use std::io;
use std::path::Path;

/// Larger than any tape, key script or recording.
const LARGEST_INPUT: usize = 256 << 20;

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    match File::open(path).and_then(|file| read_within(file, LARGEST_INPUT)) {
        Ok(bytes) if bytes.len() > LARGEST_INPUT => Err(cannot("read", path, "it is too large")),
        Ok(bytes) => Ok(bytes),
        Err(error) => Err(cannot("read", path, error)),
    }
}

pub(super) fn parse<T>(path: &Path, parse: impl Fn(&str) -> Result<T, String>) -> io::Result<T> {
    let bytes = read(path)?;
    let text = str::from_utf8(&bytes).map_err(|_| cannot("use", path, "it is not UTF-8 text"))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|why| cannot("use", path, why))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    crate::platform::files::write(path, bytes, None).map_err(|error| cannot("write", path, error))
}
