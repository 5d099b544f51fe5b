//! Many programs in one binary, as modules of a Cargo project.
//!
//! The dev profile is the quickest to compile, and its overflow checks catch a wrong proof that a
//! value fits in an `i32`.

use super::{BAS2RS, Finish, Folder, Game, project_path};
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

/// A file in the game's folder, which names the module that the binary is to run.
const CHOICE: &str = "module";

pub struct Module {
    /// A Rust identifier.
    pub name: String,
    pub program: PathBuf,
    /// Those of `bas2rs emit`.
    pub flags: Vec<String>,
}

pub struct Batch {
    binary: PathBuf,
    /// The modules that are not in the binary, and why.
    rejected: BTreeMap<String, String>,
}

impl Batch {
    /// Batches with different `name`s can be built at the same time.
    pub fn build(name: &str, wanted: impl IntoIterator<Item = Module>) -> Batch {
        let workshop = Path::new(env!("CARGO_TARGET_TMPDIR")).join("batches");
        let project = workshop.join(name);
        create_project(&project, name);
        let (mut modules, mut rejected) = (Vec::new(), BTreeMap::new());
        for module in wanted {
            match emit(&module, &project.join("src").join(&module.name)) {
                Ok(()) => modules.push(module.name),
                Err(complaint) => drop(rejected.insert(module.name, complaint)),
            }
        }

        let target = workshop.join("target");
        while let Err(complaint) = compile(&project, &modules, &target) {
            let before = modules.len();
            modules.retain(|module| {
                let file = format!("{module}{MAIN_SEPARATOR}");
                let error = complaint.lines().find(|line| line.contains(&file));
                error.map(|error| rejected.insert(module.clone(), error.to_owned())).is_none()
            });
            assert!(modules.len() < before, "{complaint}");
        }
        Batch { binary: target.join(format!("debug/{name}{EXE_SUFFIX}")), rejected }
    }

    pub fn game(&self, module: &str) -> Result<Game, String> {
        if let Some(complaint) = self.rejected.get(module) {
            return Err(format!("{module} does not build: {complaint}"));
        }
        let folder = Folder::new();
        folder.write(CHOICE, module);
        Ok(Game { folder, binary: self.binary.clone() })
    }
}

fn create_project(project: &Path, name: &str) {
    if project.exists() {
        fs::remove_dir_all(project).unwrap();
    }
    fs::create_dir_all(project.join("src")).unwrap();
    let runtime = project_path("runtime");
    let manifest = format!(
        r#"[package]
name = "{name}"
edition = "2024"

[dependencies]
bas2rs-runtime = {{ path = {runtime:?} }}

[lints.rust]
warnings = "deny"

[workspace]

[profile.dev]
debug = false
incremental = false
"#
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(project_path("Cargo.lock"), project.join("Cargo.lock")).unwrap();
}

fn emit(module: &Module, folder: &Path) -> Result<(), String> {
    let emitted =
        Command::new(BAS2RS).arg("emit").arg(&module.program).args(&module.flags).finish();
    if emitted.status != Some(0) {
        return Err(emitted.stderr);
    }
    fs::create_dir(folder).unwrap();
    fs::write(folder.join("mod.rs"), emitted.stdout).unwrap();
    Ok(())
}

fn compile(project: &Path, modules: &[String], target: &Path) -> Result<(), String> {
    let each = |line: fn(&String) -> String| modules.iter().map(line).collect::<String>();
    let declarations = each(|module| format!("mod {module};\n"));
    let arms = each(|module| format!("        {module:?} => {module}::main(),\n"));
    let main = format!(
        r#"{declarations}
fn main() -> std::process::ExitCode {{
    match std::fs::read_to_string({CHOICE:?}).unwrap().as_str() {{
{arms}        other => panic!("no module {{other}}"),
    }}
}}
"#
    );
    fs::write(project.join("src/main.rs"), main).unwrap();

    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(project).args(["build", "--quiet", "--message-format=short"]);
    let built = cargo.arg("--target-dir").arg(target).finish();
    if built.status == Some(0) { Ok(()) } else { Err(built.stderr) }
}
