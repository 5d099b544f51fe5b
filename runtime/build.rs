//! With the `sources` feature, lists this crate's own files so that bas2rs can carry them.
//!
//! It works alike in the workspace, in a git checkout and in a published package.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What a build of the library needs, and the terms that must travel with it.
const CARRIED: [&str; 4] = ["src", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_SOURCES").is_none() {
        return Ok(());
    }
    let (root, out) = (folder("CARGO_MANIFEST_DIR"), folder("OUT_DIR"));

    let mut files = Vec::new();
    for name in CARRIED {
        collect(watched(root.join(name)), name.to_owned(), &mut files)?;
    }
    let manifest = fs::read_to_string(watched(root.join("Cargo.toml")))?;
    fs::write(out.join("manifest.toml"), standalone_manifest(&manifest))?;
    files.push(("Cargo.toml".to_owned(), out.join("manifest.toml")));
    files.sort();

    // A package has its own lock file, and a checkout has the workspace's.
    let lock = match ["Cargo.lock", "../Cargo.lock"].iter().find(|name| root.join(name).exists()) {
        Some(name) => fs::read_to_string(watched(root.join(name)))?,
        None => String::new(),
    };
    let lock = runtime_lock(&lock);
    fs::write(out.join("lock.toml"), &lock)?;

    let mut digest = DefaultHasher::new();
    lock.hash(&mut digest);
    let mut list = String::new();
    for (name, path) in &files {
        (name, fs::read(path)?).hash(&mut digest);
        let _ = writeln!(list, "({name:?}, include_bytes!({path:?})),");
    }
    println!("cargo::rustc-env=SOURCES_DIGEST={:016x}", digest.finish());
    fs::write(out.join("files.rs"), format!("&[\n{list}]"))
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it for build scripts").into()
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn collect(path: PathBuf, name: String, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    if !path.is_dir() {
        files.push((name, path));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        let child = path.file_name().map(Path::new).and_then(Path::to_str);
        if let Some(child) = child.filter(|child| !child.starts_with('.')) {
            collect(path.clone(), format!("{name}/{child}"), files)?;
        }
    }
    Ok(())
}

/// The manifest with nothing inherited from a workspace, and nothing that only tests need.
fn standalone_manifest(original: &str) -> String {
    let mut manifest = format!(
        "[package]\nname = {:?}\nversion = {:?}\nedition = \"2024\"\nrust-version = {:?}\n\
         license = {:?}\n\n",
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_RUST_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    );
    let mut wanted = false;
    for line in original.lines() {
        if line.starts_with('[') {
            wanted =
                ["[features]", "[dependencies", "[target."].iter().any(|t| line.starts_with(t))
                    && !line.contains("dev-dependencies");
        }
        if wanted && !line.starts_with("sources =") {
            manifest.extend([line, "\n"]);
        }
        // A published manifest has lost the path.
        if line == "[dependencies.bas2rs-macros]" {
            manifest += "path = \"macros\"\n";
        }
    }
    // The code still mentions that feature, which cannot work without this script.
    manifest + "[lints.rust]\nunexpected_cfgs = \"allow\"\n"
}

/// The lock file's entries for this crate and all that it depends on.
fn runtime_lock(lock: &str) -> String {
    let lock = lock.replace('\r', "");
    let mut entries = lock.split_inclusive("\n\n");
    let header = entries.next().unwrap_or_default();
    let entries: Vec<&str> = entries.collect();

    let mut kept = vec![false; entries.len()];
    let mut pending = vec![env!("CARGO_PKG_NAME")];
    while let Some(wanted) = pending.pop() {
        // A dependency is "name", or "name version" where the name alone is ambiguous.
        let mut words = wanted.split(' ');
        let mut start = format!("[[package]]\nname = {:?}\n", words.next().unwrap_or_default());
        start.extend(words.next().map(|version| format!("version = {version:?}\n")));
        for (entry, kept) in entries.iter().zip(&mut kept) {
            if !*kept && entry.starts_with(&start) {
                *kept = true;
                let quoted = entry.lines().filter_map(|line| line.strip_prefix(" \""));
                pending.extend(quoted.filter_map(|line| line.strip_suffix("\",")));
            }
        }
    }
    let entries = entries.iter().zip(kept).filter_map(|(entry, kept)| kept.then_some(*entry));
    [header].into_iter().chain(entries).collect()
}
