//! Has Cargo compile the runtime's embedded sources, and keeps the libraries in the cache.
//!
//! Cargo still reads the user's settings, because they may name a registry mirror or a proxy.
//! Each setting that would change what is compiled, or where to, is overridden here.

use super::cache::{self, Cache, Shelf, remove_folder};
use super::project::Project;
use super::target::Target;
use super::toolchain::{Toolchain, cargo_messages};
use anyhow::{Context, Result};
use bas2rs_runtime::{files::say, sources};
use serde_json::Value;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const LIBRARY: &str = "libbas2rs_runtime.rlib";
/// The system's folders of libraries that dependencies link to, one on each line.
const SEARCH_PATHS: &str = "search-paths";
/// A profile that the user's settings do not know.
const PROFILE: &str = "bas2rs";
/// The runtime of a development build of bas2rs changes often, and a little at a time.
const INCREMENTAL: bool = cfg!(debug_assertions);

/// The compiled runtime and its dependencies, in one folder.
pub struct Runtime {
    folder: PathBuf,
}

pub fn key(toolchain: &Toolchain, target: &Target) -> String {
    cache::key((
        sources::DIGEST,
        sources::MACROS,
        manifest(target),
        workshop_key(toolchain, target),
    ))
}

fn workshop_key(toolchain: &Toolchain, target: &Target) -> String {
    cache::key((&toolchain.identity, target.triple(), target.library_flags()))
}

impl Runtime {
    pub fn obtain(cache: &Cache, toolchain: &Toolchain, target: &Target) -> Result<Runtime> {
        let entry = cache.entry(Shelf::Runtimes, &key(toolchain, target));
        let runtime = Runtime { folder: entry.path().to_owned() };
        let library = runtime.folder.join(LIBRARY);
        if entry.claim(&library) {
            return Ok(runtime);
        }

        let workshop = cache.entry(Shelf::Workshops, &workshop_key(toolchain, target));
        let _occupied =
            workshop.occupy(|| say("Waiting for another bas2rs to compile the runtime"))?;
        if !entry.claim(&library) {
            say("Compiling the runtime. This happens once for each version of bas2rs and of Rust.");
            let messages = run_cargo(workshop.path(), toolchain, target)?;
            let draft = cache.draft()?;
            gather(&messages, draft.path()).context("cannot copy the runtime into the cache")?;
            entry.publish(draft)?;
        }
        Ok(runtime)
    }

    /// What rustc needs to be told to link a game with it.
    pub fn link_flags(&self) -> Result<Vec<OsString>> {
        let mut flags = vec![
            flag("--extern=bas2rs_runtime=", &self.folder.join(LIBRARY)),
            flag("-Ldependency=", &self.folder),
            flag("-Lnative=", &self.folder),
        ];
        let paths = fs::read_to_string(self.folder.join(SEARCH_PATHS))
            .context("the cached runtime is damaged; run `bas2rs cache clear`")?;
        flags.extend(paths.lines().map(|path| flag("-L", Path::new(path))));
        Ok(flags)
    }
}

fn flag(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

/// Builds a project that depends on the runtime alone, and returns Cargo's JSON messages.
fn run_cargo(workshop: &Path, toolchain: &Toolchain, target: &Target) -> Result<Vec<Value>> {
    let folder = workshop.join("project");
    let mut project = Project::with_runtime();
    project.add("Cargo.toml", manifest(target));
    project.add("src/lib.rs", "");
    remove_folder(&folder)?;
    project.write(&folder)?;

    let mut cargo = toolchain.cargo();
    cargo.args(["build", "--package=bas2rs-runtime"]);
    cargo.arg(flag("--manifest-path=", &folder.join("Cargo.toml")));
    cargo.args(["--profile", PROFILE, "--target", target.triple()]);
    override_settings(&mut cargo, &workshop.join("target"), target);
    cargo_messages(&mut cargo)?.context(
        "Cargo could not compile the runtime, for the reason above. This first build needs a \
         C compiler, and the network or a mirror of crates.io.",
    )
}

/// A game's size is mostly this code's. One unit for each crate keeps out repeated copies of generic
/// functions, and a crate in which no game spends its time is compiled to be small.
fn manifest(target: &Target) -> String {
    let (features, panic) = (target.runtime_features(), target.panic_strategy());
    let units = if INCREMENTAL { 16 } else { 1 };
    format!(
        r#"[package]
name = "workshop"
edition = "2024"

[dependencies]
bas2rs-runtime = {{ path = "runtime", default-features = false, features = {features:?} }}

[workspace]
exclude = ["runtime"]

[profile.{PROFILE}]
inherits = "release"
lto = false
panic = "{panic}"
opt-level = "s"
codegen-units = 1
package.bas2rs-runtime = {{ opt-level = 3, codegen-units = {units} }}
package.bas2rs-ledger.opt-level = 1
package.bas2rs-macros.opt-level = 1
package.proc-macro2.opt-level = 1
package.psg.opt-level = 3
package.rustzx-z80.opt-level = 3
"#
    )
}

/// The environment comes before any configuration file.
fn override_settings(cargo: &mut Command, output: &Path, target: &Target) {
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PROFILE_")) {
            cargo.env_remove(name);
        }
    }
    let mut flags = target.library_flags();
    // `--cap-lints=allow` would also hide the warnings that tell Cargo what a target cannot link.
    flags.push("-Awarnings".to_owned());
    cargo
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env("CARGO_TARGET_DIR", output)
        .env("CARGO_BUILD_BUILD_DIR", output)
        .env("CARGO_INCREMENTAL", if INCREMENTAL { "1" } else { "0" })
        .env("RUSTC", "rustc")
        .env("RUSTC_WRAPPER", "")
        .env("RUSTC_WORKSPACE_WRAPPER", "");
}

/// Takes the libraries that Cargo's `messages` name, so that later builds leave them alone.
fn gather(messages: &[Value], folder: &Path) -> io::Result<()> {
    let listed = |field| {
        messages.iter().filter_map(move |m| m[field].as_array()).flatten().filter_map(Value::as_str)
    };
    listed("filenames").try_for_each(|file| keep_library(Path::new(file), folder))?;
    let manifests = messages.iter().filter_map(|message| message["manifest_path"].as_str());
    let packages: Vec<_> = manifests.filter_map(|manifest| Path::new(manifest).parent()).collect();
    let mut search_paths = Vec::new();
    for listed in listed("linked_paths") {
        let path = Path::new(listed.strip_prefix("native=").unwrap_or(listed));
        if !packages.iter().any(|package| path.starts_with(package)) {
            search_paths.push(listed);
            continue;
        }
        // Windows's import libraries lie among a crate's sources, which Cargo deletes in time.
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            keep(&entry.path(), &folder.join(entry.file_name()))?;
        }
    }
    fs::write(folder.join(SEARCH_PATHS), search_paths.join("\n"))
}

/// A library is replaced and never rewritten, so a link is as good as a copy.
fn keep(file: &Path, kept: &Path) -> io::Result<()> {
    if kept.exists() || file.is_dir() {
        return Ok(());
    }
    fs::hard_link(file, kept).or_else(|_| fs::copy(file, kept).map(drop))
}

fn keep_library(file: &Path, folder: &Path) -> io::Result<()> {
    // rustc wants to find the dynamic libraries of macros too.
    let is_library = |ending| ending == "rlib" || ending == env::consts::DLL_EXTENSION;
    match file.file_name() {
        Some(name) if file.extension().is_some_and(is_library) => keep(file, &folder.join(name)),
        _ => Ok(()),
    }
}
