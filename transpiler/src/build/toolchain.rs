//! The user's rustc and cargo.

use super::cache::Cache;
use anyhow::{Context, Result, bail};
use cargo_config2::{Config, ResolveOptions};
use serde_json::Value;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

pub struct Toolchain {
    /// All of `rustc -vV`, which tells one compiler from any other.
    pub identity: String,
    pub host: String,
    folder: PathBuf,
    rustc: PathBuf,
    /// What rustup is told to run, where it has no default.
    sysroot: Option<String>,
}

impl Toolchain {
    /// The tools run in `folder`, out of reach of the settings of whatever project the user is in.
    /// Only if rustup has no default does that project's `rust-toolchain.toml` choose them.
    pub fn find(folder: &Path) -> Result<Toolchain> {
        let (identity, host, folder) = (String::new(), String::new(), folder.to_owned());
        let mut tools = Toolchain { identity, host, folder, rustc: "rustc".into(), sysroot: None };
        tools.identity = answer(tools.rustc().arg("-vV")).or_else(|_| {
            tools.sysroot = Some(answer(tools.rustc().current_dir(".").arg("--print=sysroot"))?);
            answer(tools.rustc().arg("-vV"))
        })?;
        let field = |name: &str| {
            let value = tools.identity.lines().find_map(|line| line.strip_prefix(name));
            value.context("`rustc -vV` gave an answer that bas2rs cannot read")
        };
        let (release, host) = (field("release: ")?, field("host: ")?.to_owned());
        if version_numbers(release) < version_numbers(OLDEST_RUST) {
            bail!("Rust {release} is too old; `rustup update` installs {OLDEST_RUST} or later");
        }
        Ok(Toolchain { host, ..tools })
    }

    /// Spares each later call of rustc the time that rustup takes to choose one.
    pub fn without_proxy(self) -> Result<Toolchain> {
        let sysroot = PathBuf::from(answer(self.rustc().arg("--print=sysroot"))?);
        let rustc = sysroot.join("bin/rustc").with_extension(EXE_EXTENSION);
        Ok(if rustc.is_file() { Toolchain { rustc, ..self } } else { self })
    }

    pub fn rustc(&self) -> Command {
        self.tool(&self.rustc)
    }

    pub fn cargo(&self) -> Command {
        self.tool("cargo")
    }

    pub fn rustfmt(&self) -> Command {
        self.tool("rustfmt")
    }

    /// The linker that Cargo's settings name. Cargo itself reports any fault in them.
    pub fn linker(&self, triple: &str) -> Option<PathBuf> {
        let options = ResolveOptions::default().host_triple(&self.host);
        Config::load_with_options(&self.folder, options).ok()?.linker(triple).ok()?
    }

    fn tool(&self, name: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command.envs(self.sysroot.iter().map(|sysroot| ("RUSTUP_TOOLCHAIN", sysroot)));
        // Under `make` or `cargo test` these name pipes that the tool will not inherit.
        command.env_remove("CARGO_MAKEFLAGS").env_remove("MAKEFLAGS").env_remove("MFLAGS");
        command
    }
}

/// Whether there is a Rust that can build a game.
pub fn has_rust() -> bool {
    Cache::open().is_ok_and(|cache| Toolchain::find(cache.root()).is_ok())
}

fn answer(rustc: &mut Command) -> Result<String> {
    let output = rustc.output().map_err(|error| missing("rustc", error))?;
    if !output.status.success() {
        bail!(
            "rustc does not work; install Rust {OLDEST_RUST} or later from https://rustup.rs\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// Runs a build, and gives its JSON messages. `None` if it failed, of which Cargo has told the user.
pub fn cargo_messages(cargo: &mut Command) -> Result<Option<Vec<Value>>> {
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = cargo.output().map_err(|error| missing("cargo", error))?;
    let rows = output.stdout.split(|&byte| byte == b'\n');
    Ok(output.status.success().then(|| rows.flat_map(serde_json::from_slice).collect()))
}

fn missing(tool: &str, error: io::Error) -> anyhow::Error {
    anyhow::Error::new(error).context(format!(
        "building a program needs Rust {OLDEST_RUST} or later: install it from https://rustup.rs\n\
         `emit`, `list` and `check` work without it\ncannot start {tool}"
    ))
}

fn version_numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}
