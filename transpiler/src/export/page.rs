//! `page.json`: what the web page of an exported crate cannot learn from its Rust.

use crate::files::{self, shown};
use crate::{Machine, Translation};
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, from_value, json};
use std::path::Path;

pub const FILE: &str = "page.json";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn facts(Translation { name, machine, basic, .. }: &Translation) -> String {
    let machine = machine.spelling();
    format!(
        "{:#}\n",
        json!({ "bas2rs": VERSION, "name": name, "machine": machine, "programs": basic })
    )
}

/// The program in an exported crate, with its Rust as it is now.
pub fn translation(folder: &Path) -> Result<Translation> {
    let path = folder.join(FILE);
    if !path.is_file() {
        bail!(
            "{} has no {FILE}, so it is not a crate that this bas2rs exported\n\
             Name a program's file, or a folder that `bas2rs emit --crate` wrote.",
            shown(folder)
        );
    }
    let rust = String::from_utf8_lossy(&files::read(&folder.join("src/main.rs"))?).into_owned();
    parsed(&files::read(&path)?, rust).with_context(|| format!("cannot use {}", shown(&path)))
}

fn parsed(json: &[u8], rust: String) -> Result<Translation> {
    let facts: Value = serde_json::from_slice(json)?;
    let text = |field| facts[field].as_str().with_context(|| format!("it has no \"{field}\""));
    let version = text("bas2rs")?;
    ensure!(version == VERSION, "the crate's runtime needs the page of bas2rs {version:?}");
    Ok(Translation {
        name: text("name")?.to_owned(),
        machine: Machine::spelled(text("machine")?).context("its machine is unknown")?,
        basic: from_value(facts["programs"].clone()).context("its \"programs\" are damaged")?,
        rust,
        explanation: String::new(),
        warnings: Vec::new(),
        plain_files: Vec::new(),
        why_literal: None,
        crate_sources: None,
        starter_names: String::new(),
    })
}
