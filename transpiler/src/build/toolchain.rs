//! The user's rustc and cargo.

use anyhow::{Context, Result, bail};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

pub struct Toolchain {
    /// All of `rustc -vV`, which tells one compiler from any other.
    pub identity: String,
    pub host: String,
    folder: PathBuf,
}

impl Toolchain {
    /// The tools run in `folder`, out of reach of the settings of whatever project the user is in.
    pub fn find(folder: &Path) -> Result<Toolchain> {
        let output = tool("rustc", folder).arg("-vV").output().map_err(|e| missing("rustc", e))?;
        if !output.status.success() {
            bail!(
                "rustc does not work; install Rust {OLDEST_RUST} or later from https://rustup.rs\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            );
        }
        let identity = String::from_utf8_lossy(&output.stdout).into_owned();
        let field = |name: &str| {
            let value = identity.lines().find_map(|line| line.strip_prefix(name));
            value.context("`rustc -vV` gave an answer that bas2rs cannot read")
        };
        let (release, host) = (field("release: ")?, field("host: ")?.to_owned());
        if version_numbers(release) < version_numbers(OLDEST_RUST) {
            bail!("Rust {release} is too old; `rustup update` installs {OLDEST_RUST} or later");
        }
        Ok(Toolchain { identity, host, folder: folder.to_owned() })
    }

    pub fn rustc(&self) -> Command {
        tool("rustc", &self.folder)
    }

    pub fn cargo(&self) -> Command {
        tool("cargo", &self.folder)
    }
}

fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder).stdin(Stdio::null());
    // Under `make` or `cargo test` these name pipes that the tool will not inherit.
    command.env_remove("CARGO_MAKEFLAGS").env_remove("MAKEFLAGS").env_remove("MFLAGS");
    command
}

pub fn missing(tool: &str, error: io::Error) -> anyhow::Error {
    anyhow::Error::new(error).context(format!(
        "building a program needs Rust {OLDEST_RUST} or later: install it from https://rustup.rs\n\
         `emit`, `list` and `check` work without it\ncannot start {tool}"
    ))
}

fn version_numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}
