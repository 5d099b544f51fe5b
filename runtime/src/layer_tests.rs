//! Holds each part of the runtime to what docs/architecture.md says that it may not know.
//! `transpiler/tests/layers.rs` tests the order of the layers.

use std::fs;
use std::path::{Path, PathBuf};

/// What a part may not name although it lies below: a module, or a type that its layer re-exports.
const FORBIDDEN: [(&str, &[&str]); 8] = [
    ("hardware/screen", &["Visible", "Number"]),
    ("hardware/host", &["Visible", "Number", "Keyword"]),
    ("hardware/clock", &["Instant", "SystemTime"]),
    ("hardware/memory", &["host::", "Host"]),
    ("rom/parser", &["hardware::", "Value"]),
    ("rom/console", &["Visible"]),
    ("rom/z80", &["parser::"]),
    ("platform", &["console::", "evaluator::", "z80::"]),
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect()
        }
    }
}

/// Fails if the code of `module`, apart from its tests and comments, holds one of `words`.
fn assert_never_names(module: &str, words: &[String]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = files(root.join(module));
    assert!(!files.is_empty(), "there is no {module}");
    for file in files {
        let name = file.strip_prefix(&root).unwrap().display().to_string();
        if name.contains("tests") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().take_while(|&line| line != "mod tests {" && line != "#[test]");
        for line in code.filter(|line| !line.trim_start().starts_with("//")) {
            for word in words {
                assert!(!line.contains(word), "{name} may not know `{word}`: {line}");
            }
        }
    }
}

#[test]
fn a_part_names_nothing_that_it_may_not_know() {
    for (part, words) in FORBIDDEN {
        assert_never_names(part, &words.iter().map(|&it| it.into()).collect::<Vec<_>>());
    }
}

#[test]
fn only_the_platform_touches_files_or_the_process() {
    for layer in ["spec", "data", "hardware", "rom", "machine"] {
        assert_never_names(
            layer,
            &["fs::", "File::open", "std::process", "std::env"].map(String::from),
        );
    }
}
