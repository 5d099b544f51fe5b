//! Lists the programs that `bas2rs examples` carries.

#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `programs` is a link to the workspace's folder, which `cargo package` replaces with a copy.
    // A checkout on Windows may have no links.
    let programs = if Path::new("programs").is_dir() { "programs" } else { "../programs" };
    println!("cargo::rerun-if-changed={programs}");
    let programs = std::path::absolute(programs)?;

    let mut list = String::new();
    for folder in [programs.clone(), programs.join("examples"), programs.join("repairs")] {
        let mut files =
            fs::read_dir(folder)?.map(|f| Ok(f?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        for file in files.iter().filter(|file| file.extension().is_some_and(|e| e == "bas")) {
            let name = file.file_stem().unwrap_or_default();
            let _ = writeln!(list, "({name:?}, include_str!({file:?})),");
        }
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets it for build scripts");
    fs::write(Path::new(&out).join("examples.rs"), format!("&[\n{list}]"))
}
