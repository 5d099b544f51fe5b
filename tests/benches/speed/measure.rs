//! Runs a command and notes what it cost.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const ATTEMPTS: usize = 3;

pub struct Measurement {
    pub seconds: f64,
    /// User and system time, which other work on the computer disturbs less.
    pub processor_seconds: f64,
    /// Of the largest process. On Windows that leaves out the command's children.
    pub peak_bytes: u64,
    pub stdout: String,
    pub stderr: String,
}

impl Measurement {
    /// What `--stats` gave, in seconds.
    pub fn machine_time(&self) -> f64 {
        let time = self.stderr.lines().find_map(|line| line.strip_prefix("machine time: "));
        time.and_then(|time| time.split(' ').next()?.parse().ok()).expect("no machine time")
    }
}

pub fn bas2rs() -> Command {
    Command::new(env!("CARGO_BIN_EXE_bas2rs-under-test"))
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// Panics if the command fails.
pub fn once(command: &mut Command) -> Measurement {
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdin(Stdio::null());
    command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let start = Instant::now();
    let ended = command.spawn().and_then(|mut child| child.wait4()).unwrap();
    let measurement = Measurement {
        seconds: start.elapsed().as_secs_f64(),
        processor_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        peak_bytes: ended.rusage.maxrss,
        stdout: contents(stdout),
        stderr: contents(stderr),
    };
    // A game that ends in a report has status 1, and still gives its time.
    let has_ended = ended.status.success() || measurement.stderr.contains("machine time: ");
    assert!(has_ended, "{command:?} failed:\n{}", measurement.stderr);
    measurement
}

pub fn fastest(command: &mut Command) -> Measurement {
    let attempts = (0..ATTEMPTS).map(|_| once(command));
    attempts.min_by(|a, b| a.processor_seconds.total_cmp(&b.processor_seconds)).unwrap()
}

fn contents(mut file: File) -> String {
    file.rewind().unwrap();
    io::read_to_string(file).unwrap()
}
