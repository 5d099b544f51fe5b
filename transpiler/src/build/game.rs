//! Has rustc compile one game against the cached runtime.

use super::cache::{Cache, Shelf, key};
use super::runtime::{self, Runtime};
use super::target::Target;
use super::toolchain::Toolchain;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// A built game in the cache, which will not be cleared while this lives.
pub struct Binary {
    pub path: PathBuf,
    _lease: fs::File,
}

/// Compiles `rust`, unless the cache has it. `triple` is `None` for this computer.
pub fn compile(rust: &str, triple: Option<&str>) -> Result<Binary> {
    compile_for(rust, |toolchain| Target::new(triple, toolchain))
}

/// Compiles `rust` for this computer without optimising it, for a game that is run once.
pub fn compile_quickly(rust: &str) -> Result<Binary> {
    compile_for(rust, |toolchain| Ok(Target::new(None, toolchain)?.unoptimised()))
}

/// The WebAssembly of `rust`, as it is linked.
pub fn web_module(rust: &str) -> Result<Vec<u8>> {
    Ok(fs::read(&compile_for(rust, |_| Ok(Target::web()))?.path)?)
}

/// Whether a file is a game that any release has built, for any target. Each has a `--help`.
pub fn is_game(file: &[u8]) -> bool {
    const HELP: &[u8] = b", compiled by bas2rs.";
    let is_program =
        infer::app::is_elf(file) || infer::app::is_exe(file) || infer::app::is_mach(file);
    // bas2rs itself holds the words too, but only a game has the blank row after them.
    let is_help = |bytes: &[u8]| bytes.starts_with(HELP) && matches!(bytes, [.., b'\n', b'\n']);
    is_program && file.windows(HELP.len() + 2).any(is_help)
}

fn compile_for(rust: &str, target: impl FnOnce(&Toolchain) -> Result<Target>) -> Result<Binary> {
    let cache = Cache::open()?;
    let lease = cache.lease()?;
    let toolchain = Toolchain::find(cache.root())?;
    let is_port = rust.lines().any(|row| row.trim() == "use bas2rs_runtime::port::*;");
    let target = target(&toolchain)?.for_port(is_port);

    let runtime_key = runtime::key(&toolchain, &target);
    let entry = cache.entry(Shelf::Games, &key((&runtime_key, target.game_flags(), rust)));
    let path = entry.path().join(target.file_name("game"));
    if entry.claim(&path) {
        return Ok(Binary { path, _lease: lease });
    }

    target.require_installed(&toolchain)?;
    let runtime = Runtime::obtain(&cache, &toolchain, &target)?;
    let draft = cache.draft()?;
    compile_game(rust, draft.path(), &toolchain, &target, &runtime)?;
    entry.publish(draft)?;

    drop(lease);
    cache.trim();
    Ok(Binary { path, _lease: cache.lease()? })
}

pub(super) fn compile_game(
    rust: &str,
    folder: &Path,
    toolchain: &Toolchain,
    target: &Target,
    runtime: &Runtime,
) -> Result<()> {
    let source = folder.join("game.rs");
    fs::write(&source, rust).with_context(|| format!("cannot write {}", source.display()))?;

    let mut rustc = toolchain.rustc();
    rustc.arg(&source).arg("-o").arg(folder.join(target.file_name("game")));
    rustc.args(["--edition=2024", "--cap-lints=allow", "--target", target.triple()]);
    rustc.arg(format!("--remap-path-prefix={}=", folder.display()));
    rustc.args(target.game_flags()).args(runtime.link_flags()?);
    let output = rustc.output().context("cannot start rustc")?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = complaint.trim_end();
        if complaint.contains("error: linker `") || complaint.contains("error: linking with `") {
            bail!("the program could not be linked\n{complaint}\n{}", target.linker_advice());
        }
        bail!(
            "rustc failed on the generated Rust ({})\n{complaint}\n\
             `bas2rs cache clear` mends a damaged cache. Anything else is a bug in bas2rs.",
            output.status
        );
    }
    Ok(fs::remove_file(source)?)
}
