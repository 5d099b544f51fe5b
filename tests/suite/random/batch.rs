//! Many programs in one binary, as modules of a Cargo project.
//!
//! The dev profile is the quickest to compile, and its overflow checks catch a wrong proof that a
//! value fits in an `i32`.

use super::generator::RandomProgram;
use crate::harness::{Finish, Folder, project_path};
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Names the module that the binary is to run.
const CHOICE: &str = "RANDOM_MODULE";

#[derive(Clone, Copy)]
pub enum Build {
    Plain,
    Optimised,
}

pub struct Batch {
    binary: PathBuf,
    /// The modules that are not in the binary, and why.
    rejected: BTreeMap<String, String>,
}

impl Batch {
    /// Batches with different `name`s can share a `workshop` at the same time.
    pub fn build(programs: &[RandomProgram], workshop: &Path, name: &str) -> Batch {
        let project = workshop.join(name);
        create_project(&project, name);
        let (mut modules, mut rejected) = (Vec::new(), BTreeMap::new());
        for program in programs {
            for build in [Build::Plain, Build::Optimised] {
                let module = module_name(program, build);
                match emit(program, build, &project.join(format!("src/{module}.rs"))) {
                    Ok(()) => modules.push(module),
                    Err(complaint) => drop(rejected.insert(module, complaint)),
                }
            }
        }

        let target = workshop.join("target");
        while let Err(complaint) = compile(&project, &modules, &target) {
            let before = modules.len();
            modules.retain(|module| {
                let file = format!("{module}.rs:");
                let error = complaint.lines().find(|line| line.contains(&file));
                error.map(|error| rejected.insert(module.clone(), error.to_owned())).is_none()
            });
            assert!(modules.len() < before, "{complaint}");
        }
        Batch { binary: target.join(format!("debug/{name}{EXE_SUFFIX}")), rejected }
    }

    pub fn command(&self, program: &RandomProgram, build: Build) -> Result<Command, String> {
        let module = module_name(program, build);
        if let Some(complaint) = self.rejected.get(&module) {
            return Err(format!("{module} does not build: {complaint}"));
        }
        let mut command = Command::new(&self.binary);
        command.env(CHOICE, module);
        Ok(command)
    }
}

fn module_name(program: &RandomProgram, build: Build) -> String {
    match build {
        Build::Plain => format!("plain_{}", program.seed),
        Build::Optimised => format!("optimised_{}", program.seed),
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
panic = "abort"
"#
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(project_path("Cargo.lock"), project.join("Cargo.lock")).unwrap();
}

fn emit(program: &RandomProgram, build: Build, rust: &Path) -> Result<(), String> {
    let folder = Folder::new();
    folder.write("random.bas", &program.listing);
    let mut arguments = vec!["emit", "random.bas", "--machine", program.machine.name()];
    arguments.extend(matches!(build, Build::Plain).then_some("--plain"));
    let emitted = folder.bas2rs(&arguments);
    if emitted.status != Some(0) {
        return Err(emitted.stderr);
    }
    fs::write(rust, emitted.stdout).unwrap();
    Ok(())
}

fn compile(project: &Path, modules: &[String], target: &Path) -> Result<(), String> {
    let each = |line: fn(&String) -> String| modules.iter().map(line).collect::<String>();
    let declarations = each(|module| format!("mod {module};\n"));
    let arms = each(|module| format!("        {module:?} => {module}::main(),\n"));
    let main = format!(
        r#"{declarations}
fn main() -> std::process::ExitCode {{
    match std::env::var({CHOICE:?}).unwrap().as_str() {{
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
