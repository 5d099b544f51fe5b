//! Exports a port as a Cargo project that needs nothing of bas2rs.

mod folder;
mod liberties;
pub mod page;
pub mod proof;

pub use folder::ExportFolder;

use crate::build::{self, Project};
use crate::pipeline::Example;
use crate::{Liberty, Translation};
use anyhow::{Context, Result};
use proof::{Proof, Recorded};

/// The user's recording, as it was given. The next export proves itself on it too.
const RECORDING: &str = "tests/recording";
const RUSTFMT: &str = include_str!("templates/rustfmt.toml");
const NO_UNIT_TESTS: &str = "//! Unit tests. A literal port starts with none.\n";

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

/// The project for a port. `asked` are the liberties that `--keep` denied it.
pub fn project(
    translation: &Translation,
    asked: &[Liberty],
    proof: &Proof,
    recorded: Option<Recorded>,
) -> Result<Project> {
    let sources = translation.crate_sources.as_ref().context("the Rust is not for a crate")?;
    let name = package_name(&translation.name);
    let filled = |template: &str| {
        let template = template.replace("RUST_VERSION", env!("CARGO_PKG_RUST_VERSION"));
        template.replace("SECONDS", &proof.seconds().to_string()).replace("GAME", &name)
    };
    let formatted =
        |rust: &str| build::formatted(rust, RUSTFMT).unwrap_or_else(|_| rust.to_owned());
    let mut project = Project::with_runtime();
    project.add("Cargo.toml", filled(include_str!("templates/manifest.toml")));
    let liberties = liberties::section(asked, proof, translation.why_literal);
    project.add("README.md", filled(include_str!("templates/README.md")) + &liberties);
    project.add(".gitignore", "/target\n");
    project.add("rustfmt.toml", RUSTFMT);
    project.add(page::FILE, page::facts(translation));
    for (listing, number) in sources.listings.iter().zip(1..) {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        project.add(&format!("{name}{suffix}.bas"), &**listing);
    }
    project.add("src/main.rs", formatted(&sources.main));
    project.add("src/support.rs", &*sources.support);
    match translation.why_literal {
        Some(_) => project.add("src/tests.rs", NO_UNIT_TESTS),
        None => project.add("src/tests.rs", formatted(&unit_tests(sources.example.as_ref()))),
    }

    let waiting = "#[test]\n#[ignore = \"there are no runs yet: see README.md\"]";
    let marks = if proof.agreed.is_empty() { waiting } else { "#[test]" };
    let replay = filled(include_str!("templates/replay.rs")).replace("#[test]", marks);
    project.add("tests/replay.rs", formatted(&replay));
    // The tests compare screens just as the proof did.
    project.add("tests/screen/mod.rs", include_str!("proof/screen.rs"));
    for stop in &proof.agreed {
        let path = format!("tests/runs/{}-at-{}", stop.run, stop.length);
        project.add(&format!("{path}.log"), &*stop.log);
        project.add(&format!("{path}.screen"), &*stop.exact.screen);
    }
    if let Some(recorded) = recorded {
        project.add(RECORDING, recorded.text);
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
