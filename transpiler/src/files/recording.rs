//! What the command needs to know of a recording that a game is to replay.

use bas2rs_runtime::RecordedMachine;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The game reads the recording again, and says what is wrong with it. So a pipe is left unread.
pub fn recorded_machine(recording: &Path) -> Option<RecordedMachine> {
    const LONGEST_HEADER: u64 = 4096;
    if !recording.is_file() {
        return None;
    }
    let mut start = Vec::new();
    File::open(recording).ok()?.take(LONGEST_HEADER).read_to_end(&mut start).ok()?;
    RecordedMachine::of(&String::from_utf8_lossy(&start))
}
