//! A built game in each of its hosts.

mod recordings;
mod scripts;
mod sound;
#[cfg(unix)]
mod terminal;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// Waits for `probe` to succeed. The limit only turns a hang into a failure.
#[track_caller]
fn eventually<T>(mut probe: impl FnMut() -> Result<T, String>) -> T {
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
struct Running(Child);

impl Running {
    #[track_caller]
    fn status(&mut self) -> ExitStatus {
        eventually(|| self.0.try_wait().unwrap().ok_or_else(|| "it does not end".to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
