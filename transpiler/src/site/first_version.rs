//! Migrates a site of version 1, which had no receipt, and whose entries named folders and failures.

use super::program::{Archived, ENTRY, PROGRAMS, Published, name_in_address};
use crate::files::own_folder::OwnFolder;
use crate::web::{self, PAGE, PICTURE};
use anyhow::Result;
use bas2rs_runtime::files::sweep;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub const MARK_TEXT: &str = "`bas2rs site` made this folder, and may build into it again.";

pub fn migrate(root: &Path, site: &OwnFolder) -> Result<()> {
    let (mut ours, mut entries) = (vec![PAGE.to_owned()], Vec::new());
    sweep(root);
    for folder in fs::read_dir(root.join(PROGRAMS)).into_iter().flatten().flatten() {
        sweep(&folder.path());
        let address = format!("{PROGRAMS}/{}", folder.file_name().to_string_lossy());
        let old = fs::read(folder.path().join(ENTRY)).ok();
        let Some(old) = old.and_then(|json| serde_json::from_slice::<Value>(&json).ok()) else {
            ours.extend(unfinished_files(root, &address));
            continue;
        };
        // A copy that the owner has made lies at another address.
        if program(&old).is_none_or(|program| program.address() != address) {
            continue;
        }
        let in_folder = |file: &str| format!("{address}/{file}");
        match entry(&old) {
            Some(entry) => {
                ours.extend(entry.files().into_iter().map(in_folder));
                entries.push((in_folder(ENTRY), serde_json::to_vec(&entry)?));
            }
            None => ours.push(in_folder(ENTRY)),
        }
    }
    site.adopt(&ours)?;
    site.write(&entries)
}

fn program(old: &Value) -> Option<Archived> {
    let origin = old["origin"].as_str()?;
    let programs_in_file = old["programs_in_file"].as_u64()? as usize;
    let (name, number) = match programs_in_file {
        1 => (origin, "1"),
        _ => origin.rsplit_once(", program ")?,
    };
    let (name, number) = (name.to_owned(), number.parse().ok()?);
    Some(Archived { path: PathBuf::new(), name, digest: 0, number, programs_in_file })
}

/// `None` for a failure.
fn entry(old: &Value) -> Option<Published> {
    let mut fields = old["outcome"]["Built"].as_object()?.clone();
    for name in ["digest", "programs_in_file"] {
        fields.insert(name.into(), old[name].clone());
    }
    serde_json::from_value(fields.into()).ok()
}

/// A killed run left a page with no entry.
fn unfinished_files(root: &Path, address: &str) -> Vec<String> {
    let Some(name) = name_in_address(address) else { return Vec::new() };
    if !fs::read(root.join(address).join(PAGE)).is_ok_and(|page| web::is_page(&page)) {
        return Vec::new();
    }
    let files = [PAGE, PICTURE, &format!("{name}.tap"), &format!("{name}.p")];
    files.map(|file| format!("{address}/{file}")).into()
}
