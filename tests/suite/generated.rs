//! `generated/` is what the compiler makes of `programs/` today.

use crate::harness::{BAS2RS, Finish, project_path};
use std::process::Command;
use std::{env, fs};

const FOLDERS: [&str; 3] = ["", "examples/", "benchmarks/"];
const MOST_RUST_FOR_A_LINE_OF_BASIC: usize = 4;
const PORTS: [&str; 2] = ["ports/muncher2", "ports/snickers"];

fn emit(name: &str) -> String {
    let ported = name.strip_prefix("ports/");
    let mut command = Command::new(BAS2RS);
    command.current_dir(project_path("")).arg("emit");
    command.arg(format!("programs/{}.bas", ported.unwrap_or(name))).args(ported.map(|_| "--port"));
    let emitted = command.finish();
    assert_eq!(emitted.status, Some(0), "{}", emitted.stderr);
    emitted.stdout
}

fn programs_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project_path(&format!("programs/{folder}"))).unwrap();
    let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    files.filter_map(|file| Some(format!("{folder}{}", file.strip_suffix(".bas")?))).collect()
}

#[test]
fn generated_is_up_to_date() {
    let mut stale = Vec::new();
    for name in FOLDERS.into_iter().flat_map(programs_in).chain(PORTS.map(String::from)) {
        let (rust, path) = (emit(&name), project_path(&format!("generated/{name}.rs")));
        if fs::read_to_string(&path).ok().as_ref() != Some(&rust) {
            if env::var_os("REGENERATE").is_some() {
                fs::write(path, rust).unwrap();
            }
            stale.push(name);
        }
    }
    assert!(
        stale.is_empty(),
        "stale: {stale:?}. `REGENERATE=1 cargo test -p bas2rs-tests generated` rewrites them."
    );
}

#[test]
fn a_line_of_snickers_is_at_most_four_of_rust() {
    let listing = fs::read_to_string(project_path("programs/snickers.bas")).unwrap();
    let basic = listing.lines().filter(|line| line.split(' ').nth(1) != Some("REM")).count();
    let rust = emit("snickers");
    let code =
        rust.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let code = code.count();
    assert!(code <= MOST_RUST_FOR_A_LINE_OF_BASIC * basic, "{code} lines for {basic}");
}
