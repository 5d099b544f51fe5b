//! Waiting on a game that plays in real time.

use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// Waits for `probe` to succeed. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Result<T, String>) -> T {
    let limit = Instant::now() + Duration::from_secs(60);
    loop {
        match probe() {
            Ok(found) => return found,
            Err(why) => assert!(Instant::now() < limit, "{why}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process that does not outlive a failing test.
pub struct Running(pub Child);

impl Running {
    #[track_caller]
    pub fn status(&mut self) -> ExitStatus {
        eventually(|| self.0.try_wait().unwrap().ok_or_else(|| "it does not end".to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// After a report, a key that follows another sooner than this is taken to be part of a word.
pub const HESITATION: Duration = Duration::from_millis(600);
