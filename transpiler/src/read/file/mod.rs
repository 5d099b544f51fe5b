//! Tells what a file is from its content, and finds the programs in it.

mod cartridge;
mod name;
mod other;
mod plain;
mod salvage;
mod snapshot;
pub mod sound;
pub mod stored;
pub mod tzx;
mod zip;

use super::found::FoundProgram;
use super::refusal::{SIZE_LIMIT, UNPACKS_TOO_LARGE, problem};
use crate::diagnostic::Diagnostic;
use flate2::read::MultiGzDecoder;
use std::io::Read;

pub use name::unpacked_name;

const GZIP: &[u8] = b"\x1F\x8B\x08";

/// The programs in a file, of which there is at least one.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    if bytes.len() > SIZE_LIMIT && !sound::is_recording(bytes) {
        return Err(problem(name, "is larger than the limit of 16 MiB"));
    }
    let unpacked = bytes.starts_with(GZIP).then(|| gunzip(name, bytes)).transpose()?;
    let Some(bytes) = unpacked else { return open_unpacked(name, bytes) };
    open_unpacked(unpacked_name(name), &bytes)
}

fn open_unpacked(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    if zip::is_zip(bytes) { zip::open(name, bytes) } else { plain::open(name, bytes) }
}

fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(packed).take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length > SIZE_LIMIT => Err(problem(name, UNPACKS_TOO_LARGE)),
        Ok(_) => Ok(bytes),
        Err(_) => Err(problem(name, "is a gzip file that is cut short or damaged")),
    }
}

/// Listens to a recording in constant memory, and gives a `.tzx` that reads just as it would.
pub fn transcribe(recording: impl Read + Send + Sync) -> Vec<u8> {
    tzx::write(&sound::read(recording))
}
