//! Runs a process to its end and keeps what it wrote.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::Command;
use std::time::Duration;
use wait_timeout::ChildExt;

/// Only there to turn a hang into a failure. It allows for compiling the runtime on a slow day.
const PATIENCE: Duration = Duration::from_secs(900);

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn success(self) -> Outcome {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it ended with `status` and that standard error holds `message`.
    #[track_caller]
    pub fn failure(self, status: i32, message: &str) -> Outcome {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        assert!(self.stderr.contains(message), "no {message:?} in:\n{}", self.stderr);
        self
    }

    /// The rows of standard output that are not blank, without trailing spaces.
    pub fn rows(&self) -> Vec<&str> {
        self.stdout.lines().map(str::trim_end).filter(|row| !row.is_empty()).collect()
    }
}

pub trait Finish {
    /// Runs with `input` on standard input.
    fn finish_with(&mut self, input: &[u8]) -> Outcome;

    fn finish(&mut self) -> Outcome {
        self.finish_with(b"")
    }
}

impl Finish for Command {
    fn finish_with(&mut self, input: &[u8]) -> Outcome {
        let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
        stdin.write_all(input).unwrap();
        stdin.rewind().unwrap();
        self.stdin(stdin).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let mut child = self.spawn().unwrap_or_else(|error| panic!("{self:?}: {error}"));
        let ended = child.wait_timeout(PATIENCE).unwrap().is_some();
        if !ended {
            child.kill().unwrap();
        }
        let status = child.wait().unwrap().code();
        assert!(ended, "{self:?} did not end");
        Outcome { status, stdout: contents(stdout), stderr: contents(stderr) }
    }
}

fn contents(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    file.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}
