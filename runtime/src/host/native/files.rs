//! Reading and writing the files that the command line names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Larger than any tape, key script or recording.
const LARGEST_INPUT: u64 = 256 << 20;

/// Makes an error say what was being done to which file.
pub(super) fn cannot(verb: &str, path: &Path, why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot {verb} {}: {why}", printable(&path.to_string_lossy())))
}

/// Text with nothing in it that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > LARGEST_INPUT => Err(cannot("read", path, "it is too large")),
        Ok(_) => Ok(bytes),
        Err(error) => Err(cannot("read", path, error)),
    }
}

pub(super) fn parse<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> io::Result<T> {
    let bytes = read(path)?;
    let text = str::from_utf8(&bytes).map_err(|_| cannot("use", path, "it is not UTF-8 text"))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|why| cannot("use", path, why))
}

pub(super) fn create(path: &Path) -> io::Result<File> {
    File::create(path).map_err(|error| cannot("write", path, error))
}

/// Finds the usual mistakes in a file's name before a whole game is played to fill it.
pub(super) fn check_output(path: &Path) -> io::Result<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if path.is_dir() => Err(cannot("write", path, "it is a folder")),
        Some(folder) if !folder.is_dir() => Err(cannot("write", path, "there is no such folder")),
        _ => Ok(()),
    }
}

/// Writes a file whole or not at all. A link, a pipe or a device is written through.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_special = fs::symlink_metadata(path).is_ok_and(|found| !found.is_file());
    let written = if is_special { fs::write(path, bytes) } else { replace(path, bytes, || Ok(())) };
    written.map_err(|error| cannot("write", path, error))
}

/// Puts a finished file in the place of `path`, once `before_replacing` has succeeded.
pub(super) fn replace(
    path: &Path,
    bytes: &[u8],
    before_replacing: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let draft = path.with_file_name(format!(".bas2rs-{}.tmp", std::process::id()));
    // A killed run may have left one.
    fs::remove_file(&draft).ok();
    write_new(&draft, bytes)?;
    let replaced = before_replacing().and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes a file that must not exist yet, and leaves nothing if that fails.
pub(super) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
