//! Has Cargo build an exported crate, which may by now have modules and dependencies of its own.

use super::cache::Cache;
use super::target::Target;
use super::toolchain::{Toolchain, cargo_messages};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// The crate's WebAssembly, built with its own release profile into its own `target`.
pub fn web_module_of_crate(folder: &Path) -> Result<Vec<u8>> {
    let (toolchain, target) = (Toolchain::find(Cache::open()?.root())?, Target::web());
    target.require_installed(&toolchain)?;
    let mut flags = target.link_flags();
    flags.extend(super::target::flags_that_hide_home());
    flags.push(format!("--remap-path-prefix={}=", folder.canonicalize()?.display()));

    let mut cargo = toolchain.cargo();
    cargo.current_dir(folder).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo.args(["build", "--release", "--no-default-features", "--features=web"]);
    let messages = cargo_messages(cargo.args(["--target", target.triple()]))?
        .context("Cargo could not build the crate, for the reason above")?;
    let is_game = |message: &Value| {
        message["target"]["src_path"]
            .as_str()
            .is_some_and(|path| Path::new(path).ends_with("src/main.rs"))
    };
    let game = messages.into_iter().find(is_game).unwrap_or_default();
    let path = game["executable"].as_str().context("Cargo built nothing from src/main.rs")?;
    fs::read(path).with_context(|| format!("cannot read {path}"))
}
