//! `bas2rs emit --crate`: a Cargo project that needs nothing of bas2rs.

mod folder;

pub use folder::ExportFolder;

use super::files;
use crate::build::{self, Project};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// Names that Cargo refuses for a binary, or that the runtime has.
const RESERVED: [&str; 10] = [
    "alloc",
    "bas2rs-runtime",
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "proc-macro",
    "std",
    "test",
];

/// The project for a program. With a `recording` it has a test that replays it.
pub fn project(program_name: &str, rust: &str, recording: Option<&Path>) -> Result<Project> {
    let name = package_name(program_name);
    let filled = |template: &str| {
        template.replace("RUST_VERSION", env!("CARGO_PKG_RUST_VERSION")).replace("GAME", &name)
    };
    let mut project = Project::with_runtime();
    project.add("Cargo.toml", filled(include_str!("templates/manifest.toml")));
    project.add("README.md", filled(include_str!("templates/README.md")));
    project.add(".gitignore", "/target\n");
    project.add("src/main.rs", rust);
    if let Some(recording) = recording {
        let log = files::read(recording)?;
        let screen = final_screen(rust, &log)
            .with_context(|| format!("cannot replay {}", files::shown(recording)))?;
        project.add("tests/replay.rs", filled(include_str!("templates/replay.rs")));
        project.add("tests/recording", log);
        project.add("tests/final-screen", screen);
    }
    Ok(project)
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

fn package_name(program_name: &str) -> String {
    let words = program_name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if name.is_empty() {
        "game".to_owned()
    } else if RESERVED.contains(&name.as_str())
        || syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err()
    {
        format!("game-{name}")
    } else {
        name
    }
}

#[test]
fn any_program_name_gives_a_package_name() {
    let names = ["Muncher II", "3D maze", "loop", "test", "\"]\n£"].map(package_name);
    assert_eq!(names, ["muncher-ii", "game-3d-maze", "game-loop", "game-test", "game"]);
}
