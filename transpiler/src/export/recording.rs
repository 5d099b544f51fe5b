//! The recorded game that an exported crate replays as its test.

use crate::files;
use crate::{Translation, build};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// Their names in the crate.
pub const LOG: &str = "tests/recording";
pub const SCREEN: &str = "tests/final-screen";

pub struct Recording {
    pub log: Vec<u8>,
    pub screen: Vec<u8>,
}

impl Recording {
    pub fn play(path: &Path, translation: &Translation) -> Result<Recording> {
        let log = files::read(path)?;
        let screen = final_screen(&translation.rust, &log)
            .with_context(|| format!("cannot replay {}", files::shown(path)))?;
        Ok(Recording { log, screen })
    }
}

/// What the program shows at the end of a recording, as `--dump` writes it.
fn final_screen(rust: &str, recording: &[u8]) -> Result<Vec<u8>> {
    let binary = build::compile(rust, None)?;
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("recording"), recording)?;
    let output = Command::new(&binary.path)
        .args(["--headless", "--replay", "recording", "--dump", "screen"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()?;
    match fs::read(folder.path().join("screen")) {
        Ok(screen) if matches!(output.status.code(), Some(0 | 1)) => Ok(screen),
        _ => bail!("{}", String::from_utf8_lossy(&output.stderr).trim_end()),
    }
}
