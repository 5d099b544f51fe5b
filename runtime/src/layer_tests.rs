//! Holds the runtime to the layers that docs/architecture.md gives it.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const LAYERS: [&str; 6] = ["spec", "data", "hardware", "rom", "machine", "platform"];
/// The same for the parts of a layer.
const PARTS: [(&str, [&str; 5]); 2] = [
    ("hardware", ["screen", "host", "clock", "memory", "board"]),
    ("rom", ["parser", "console", "z80", "evaluator", "tape"]),
];
/// What a part may not name although it lies below: a module, or a type that its layer re-exports.
const STRANGERS: [(&str, &[&str]); 8] = [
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
fn a_layer_imports_only_from_those_below_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let mut above: Vec<_> =
            LAYERS[index + 1..].iter().map(|it| format!("crate::{it}")).collect();
        // These would hide where an import comes from.
        above.extend(["crate::{", "crate::prelude", "super::super"].map(String::from));
        assert_never_names(layer, &above);
    }
}

#[test]
fn a_part_imports_only_from_those_before_it() {
    for (layer, parts) in PARTS {
        for (index, part) in parts.iter().enumerate() {
            let mut later: Vec<_> =
                parts[index + 1..].iter().map(|it| format!("{layer}::{it}")).collect();
            // A layer's re-exports are for the layers above it.
            later.push(format!("{layer}::{{"));
            later.extend(('A'..='Z').map(|capital| format!("{layer}::{capital}")));
            assert_never_names(&format!("{layer}/{part}"), &later);
        }
    }
}

#[test]
fn a_part_knows_nothing_of_its_strangers() {
    for (part, strangers) in STRANGERS {
        assert_never_names(part, &strangers.iter().map(|&it| it.into()).collect::<Vec<_>>());
    }
}

#[test]
fn only_the_platform_touches_files_or_the_process() {
    for layer in &LAYERS[..LAYERS.len() - 1] {
        assert_never_names(
            layer,
            &["fs::", "File::open", "std::process", "std::env"].map(String::from),
        );
    }
}
