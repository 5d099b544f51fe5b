//! Has rustfmt lay out a source file.

use super::toolchain::Toolchain;
use anyhow::{Result, ensure};
use std::fs::{self, File};

/// `settings` is the content of a `rustfmt.toml`. It fails where there is no rustfmt.
pub fn formatted(rust: &str, settings: &str) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (source, config) = (folder.path().join("source.rs"), folder.path().join("rustfmt.toml"));
    fs::write(&source, rust)?;
    fs::write(&config, settings)?;
    let mut rustfmt = Toolchain::find(folder.path())?.rustfmt();
    // Given a file's name, it would look for that file's modules too.
    rustfmt.args(["--edition=2024", "--config-path"]).arg(config).stdin(File::open(source)?);
    let output = rustfmt.output()?;
    ensure!(output.status.success(), "rustfmt failed");
    Ok(String::from_utf8(output.stdout)?)
}
