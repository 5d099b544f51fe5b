//! What a game is built for, and the compiler's flags that follow from it.

use super::toolchain::Toolchain;
use anyhow::{Context, Result, bail};
use std::env;
use std::path::{Path, PathBuf};

const WEB: &str = "wasm32-unknown-unknown";
/// As much as a native game has.
const WEB_STACK_SIZE: usize = 8 << 20;

pub struct Target {
    triple: String,
    /// It is another kind of computer than this one.
    foreign: bool,
    /// In place of rustc's choice, which suits only some foreign targets.
    linker: Option<PathBuf>,
    opt_level: u8,
    /// The game is a port, which stops by a panic at an overflow or a wrong subscript.
    is_port: bool,
    /// Where rustc keeps its work from one build of a game to the next.
    pub(super) incremental: Option<PathBuf>,
}

impl Target {
    pub(super) fn new(triple: Option<&str>, toolchain: &Toolchain) -> Result<Target> {
        let triple = triple.unwrap_or(&toolchain.host).to_owned();
        if triple.starts_with("wasm") {
            bail!("`--target` is for native programs, which {triple} cannot run; try `--web`");
        }
        let foreign = triple != toolchain.host;
        let usual = if foreign { cross_gcc(&triple) } else { None };
        let linker = toolchain.linker(&triple).or(usual);
        Ok(Target { triple, foreign, linker, opt_level: 3, is_port: false, incremental: None })
    }

    pub(super) fn web() -> Target {
        Target {
            triple: WEB.to_owned(),
            foreign: true,
            linker: None,
            opt_level: 3,
            is_port: false,
            incremental: None,
        }
    }

    /// The runtime, where a game spends most of its time, is still optimised.
    pub(super) fn unoptimised(self) -> Target {
        Target { opt_level: 0, ..self }
    }

    pub(super) fn for_port(self, is_port: bool) -> Target {
        Target { is_port, ..self }
    }

    /// A port catches its panic, to show the report and to finish its files. WebAssembly cannot.
    pub(super) fn panic_strategy(&self) -> &'static str {
        if self.is_port && self.triple != WEB { "unwind" } else { "abort" }
    }

    pub(super) fn triple(&self) -> &str {
        &self.triple
    }

    /// What a program's file name ends with. `triple` is `None` for this computer.
    pub fn suffix(triple: Option<&str>) -> &'static str {
        match triple {
            Some(triple) if triple.contains("-windows") => ".exe",
            Some(_) => "",
            None => env::consts::EXE_SUFFIX,
        }
    }

    pub(super) fn file_name(&self, stem: &str) -> String {
        format!("{stem}{}", Target::suffix(Some(&self.triple)))
    }

    /// The features of the runtime that give it hosts for this target.
    pub(super) fn runtime_features(&self) -> &'static [&'static str] {
        if self.triple == WEB { &["web"] } else { &["default"] }
    }

    /// Flags for the runtime and its dependencies.
    pub(super) fn library_flags(&self) -> Vec<String> {
        let flags = ["-Cdebuginfo=0", "-Cdebug-assertions=off", "-Coverflow-checks=off"];
        let mut flags = Vec::from(flags.map(String::from));
        flags.push(format!("-Cpanic={}", self.panic_strategy()));
        // Some other systems insist on the tables, even where nothing unwinds.
        if self.triple.contains("-linux-gnu") && !self.is_port {
            flags.push("-Cforce-unwind-tables=no".to_owned());
        }
        // Otherwise the game needs Visual C++'s library, which Windows does not come with.
        if self.triple.ends_with("-msvc") {
            flags.push("-Ctarget-feature=+crt-static".to_owned());
        }
        flags.extend(flags_that_hide_home());
        flags
    }

    /// Flags for the game itself.
    pub(super) fn game_flags(&self) -> Vec<String> {
        let mut flags = self.library_flags();
        flags.push(format!("-Copt-level={}", self.opt_level));
        if self.is_port {
            flags.push("-Coverflow-checks=on".to_owned());
        }
        flags.extend(["-Cstrip=symbols", "-Cembed-bitcode=no"].map(String::from));
        flags.extend(self.incremental.iter().map(|at| format!("-Cincremental={}", at.display())));
        flags.extend(self.link_flags());
        flags
    }

    pub(super) fn link_flags(&self) -> Vec<String> {
        let linker = self.linker.iter().map(|linker| format!("-Clinker={}", linker.display()));
        let mut flags: Vec<_> = linker.collect();
        if self.triple == WEB {
            flags.push(format!("-Clink-arg=-zstack-size={WEB_STACK_SIZE}"));
        }
        flags
    }

    pub(super) fn require_installed(&self, toolchain: &Toolchain) -> Result<()> {
        if !self.foreign {
            return Ok(());
        }
        let triple = &self.triple;
        let mut rustc = toolchain.rustc();
        rustc.args(["--print=target-libdir", &format!("--target={triple}")]);
        let output = rustc.output().context("cannot start rustc")?;
        if !output.status.success() {
            bail!("rustc knows no target `{triple}`; `rustc --print target-list` shows them all");
        }
        if !Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
            bail!("Rust's library for {triple} is not installed; run `rustup target add {triple}`");
        }
        Ok(())
    }

    pub(super) fn linker_advice(&self) -> String {
        if self.foreign {
            let triple = &self.triple;
            let variable = triple.to_uppercase().replace(['-', '.'], "_");
            format!("Install a linker for {triple} and name it in CARGO_TARGET_{variable}_LINKER.")
        } else {
            "Rust links with the system's C tools: gcc or clang, Xcode's command line tools, or \
             the Visual Studio Build Tools."
                .to_owned()
        }
    }
}

/// Distributions name their cross compilers like aarch64-linux-gnu-gcc.
fn cross_gcc(triple: &str) -> Option<PathBuf> {
    let (processor, system) = triple.split_once("-unknown-")?;
    let gcc = format!("{processor}-{system}-gcc");
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&gcc)).find(|gcc| gcc.exists())
}

/// A game is given away, and the places of panics would name its author's home folder.
pub(super) fn flags_that_hide_home() -> impl Iterator<Item = String> {
    [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")].into_iter().filter_map(
        |(variable, name)| {
            let set = env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
            let folder = set.or_else(|| Some(env::home_dir()?.join(name)))?;
            Some(format!("--remap-path-prefix={}={name}", folder.display()))
        },
    )
}

#[test]
fn a_game_for_msvc_carries_its_c_library() {
    let is_static = |triple: &str| {
        let target = Target { triple: triple.to_owned(), ..Target::web() };
        [target.library_flags(), target.game_flags()].map(|f| f.concat().contains("+crt-static"))
    };
    assert_eq!(is_static("x86_64-pc-windows-msvc"), [true; 2]);
    assert_eq!(is_static("x86_64-unknown-linux-gnu"), [false; 2]);
}
