//! Lists this crate's own files so that bas2rs can carry them.
//!
//! It works alike in the workspace, in a git checkout and in a published package.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use toml::{Table, Value, toml};

/// What a build of the library needs, and the terms that must travel with it.
const CARRIED: [&str; 4] = ["src", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"];

pub fn write() -> io::Result<()> {
    let (root, out) = (folder("CARGO_MANIFEST_DIR"), folder("OUT_DIR"));

    let mut files = Vec::new();
    for name in CARRIED {
        collect(watched(root.join(name)), name.to_owned(), &mut files)?;
    }
    for (name, manifest) in manifests(read_toml(root.join("Cargo.toml"))?) {
        let path = out.join(name.replace('/', "-"));
        fs::write(&path, manifest)?;
        files.push((name.to_owned(), path));
    }
    files.sort();

    // A package has its own lock file, and a checkout has the workspace's.
    let lock = match ["Cargo.lock", "../Cargo.lock"].iter().find(|name| root.join(name).exists()) {
        Some(name) => runtime_lock(read_toml(root.join(name))?),
        None => String::new(),
    };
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

fn read_toml(path: PathBuf) -> io::Result<Table> {
    fs::read_to_string(watched(path))?.parse().map_err(io::Error::other)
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

/// A manifest that inherits nothing from a workspace.
fn manifest(name: &str, tables: Table) -> String {
    let mut manifest = toml! {
        [package]
        name = name
        version = (env!("CARGO_PKG_VERSION"))
        edition = "2024"
        rust-version = (env!("CARGO_PKG_RUST_VERSION"))
        license = (env!("CARGO_PKG_LICENSE"))
    };
    manifest.extend(tables);
    manifest.to_string()
}

/// The manifests of this crate, without what only tests need, and of the two that `own_files!` gives.
fn manifests(mut own: Table) -> [(&'static str, String); 3] {
    own.retain(|table, _| ["dependencies", "features", "target"].contains(&table));
    own["features"].as_table_mut().and_then(|features| features.remove("sources"));
    // The code still mentions that feature, which cannot work without this script.
    own.extend(toml! { lints.rust.unexpected_cfgs = "allow" });
    // A published manifest has lost the path.
    own["dependencies"]["bas2rs-macros"] = toml! { path = "macros" }.into();
    let macros = toml! {
        lib.proc-macro = true
        dependencies.bas2rs-ledger.path = "../ledger"
    };
    [
        ("Cargo.toml", manifest("bas2rs-runtime", own)),
        ("macros/Cargo.toml", manifest("bas2rs-macros", macros)),
        ("ledger/Cargo.toml", manifest("bas2rs-ledger", toml! { dependencies.proc-macro2 = "1" })),
    ]
}

/// The lock file with only this crate and all that it depends on.
fn runtime_lock(mut lock: Table) -> String {
    let Some(Value::Array(packages)) = lock.get_mut("package") else { return String::new() };
    // A dependency is "name", or "name version" where the name alone is ambiguous.
    let is_named = |package: &Value, name: &str| {
        let mut words = name.split(' ').zip(["name", "version"]);
        words.all(|(word, key)| package[key].as_str() == Some(word))
    };
    let (mut kept, mut pending) = (Vec::new(), vec![env!("CARGO_PKG_NAME").to_owned()]);
    while let Some(name) = pending.pop() {
        for package in packages.extract_if(.., |package| is_named(package, &name)) {
            let needs = package.get("dependencies").and_then(Value::as_array).into_iter().flatten();
            pending.extend(needs.filter_map(Value::as_str).map(String::from));
            kept.push(package);
        }
    }
    *packages = kept;
    lock.to_string()
}
