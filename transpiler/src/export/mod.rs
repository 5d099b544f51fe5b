//! Exports a program as a Cargo project that needs nothing of bas2rs.

mod folder;
pub mod page;
mod recording;

pub use folder::ExportFolder;
pub use recording::Recording;

use crate::Translation;
use crate::build::Project;
use crate::pipeline::Example;
use anyhow::{Context, Result};

/// Names that Cargo refuses for a binary, or that the runtime has.
const RESERVED: [&str; 11] = [
    "alloc",
    "bas2rs-macros",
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

/// The project for a program. Its replay test waits until there is a `recording`.
pub fn project(translation: &Translation, recording: Option<Recording>) -> Result<Project> {
    let sources = translation.crate_sources.as_ref().context("the Rust is not for a crate")?;
    let name = package_name(&translation.name);
    let filled = |template: &str| {
        template.replace("RUST_VERSION", env!("CARGO_PKG_RUST_VERSION")).replace("GAME", &name)
    };
    let mut project = Project::with_runtime();
    project.add("Cargo.toml", filled(include_str!("templates/manifest.toml")));
    project.add("README.md", filled(include_str!("templates/README.md")));
    project.add(".gitignore", "/target\n");
    project.add("rustfmt.toml", include_str!("templates/rustfmt.toml"));
    project.add(page::FILE, page::facts(translation));
    project.add("src/main.rs", &*sources.main);
    project.add("src/support.rs", &*sources.support);
    project.add("src/tests.rs", unit_tests(sources.example.as_ref()));
    let waiting = "#[test]\n#[ignore = \"there is no recording yet: see README.md\"]";
    let marks = if recording.is_some() { "#[test]" } else { waiting };
    let replay = filled(include_str!("templates/replay.rs")).replace("#[test]", marks);
    project.add("tests/replay.rs", replay);
    if let Some(Recording { log, screen }) = recording {
        project.add(recording::LOG, log);
        project.add(recording::SCREEN, screen);
    }
    Ok(project)
}

fn unit_tests(example: Option<&Example>) -> String {
    let test = match example {
        Some(Example { function, waits, word }) => include_str!("templates/own_test.rs")
            .replace("KEYS", &"\\n".repeat(*waits))
            .replace("FUNCTION_prints", &format!("{}_prints", function.trim_end_matches('_')))
            .replace("FUNCTION", function)
            .replace("WORD", word),
        None => include_str!("templates/stock_test.rs").to_owned(),
    };
    include_str!("templates/tests.rs").to_owned() + &test
}

pub fn package_name(program_name: &str) -> String {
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
