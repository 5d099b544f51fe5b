//! Tells what a file is from its content, and finds the programs in it.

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
use super::refusal::{SIZE_LIMIT, problem};
use crate::diagnostic::Diagnostic;
use std::io::Read;

/// The programs in a file, of which there is at least one.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    if bytes.len() > SIZE_LIMIT && !sound::is_recording(bytes) {
        return Err(problem(name, "is larger than the limit of 16 MiB"));
    }
    if zip::is_zip(bytes) { zip::open(name, bytes) } else { plain::open(name, bytes) }
}

/// Listens to a recording in constant memory, and gives a `.tzx` that reads just as it would.
pub fn transcribe(recording: impl Read + Send + Sync) -> Vec<u8> {
    tzx::write(&sound::read(recording))
}
