//! The folder that a crate is exported to. Only an untouched earlier export is ever replaced.

use crate::build::Project;
use crate::cli::files::shown;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Lists the checksum and name of each file as it was exported.
const RECEIPT: &str = ".bas2rs-export";
const DRAFT_PREFIX: &str = ".bas2rs-draft-";
/// What Cargo and git change or add in the course of using an export.
const BY_PRODUCTS: [&str; 4] = ["Cargo.lock", "target", ".git", RECEIPT];

pub struct ExportFolder {
    path: PathBuf,
    /// The files of the earlier export.
    replaced: Vec<PathBuf>,
}

impl ExportFolder {
    pub fn new(path: &Path) -> Result<ExportFolder> {
        let mut folder = ExportFolder { path: path.to_owned(), replaced: Vec::new() };
        if !path.exists() {
            return Ok(folder);
        }
        if !path.is_dir() {
            bail!("{} is a file; name a new or empty folder", shown(path));
        }
        let receipt = fs::read_to_string(path.join(RECEIPT)).unwrap_or_default();
        let receipt: HashSet<_> = receipt.lines().collect();
        let is_by_product = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let expected = name == ".git" || !receipt.is_empty() && BY_PRODUCTS.contains(&&*name);
            entry.depth() == 1 && (expected || name.starts_with(DRAFT_PREFIX))
        };
        for entry in WalkDir::new(path).min_depth(1).into_iter().filter_entry(|e| !is_by_product(e))
        {
            let entry = entry.with_context(|| format!("cannot read {}", shown(path)))?;
            if entry.file_type().is_dir() && !receipt.is_empty() {
                continue;
            }
            let name = entry.path().strip_prefix(path)?.to_string_lossy().replace('\\', "/");
            let untouched = !receipt.is_empty()
                && entry.file_type().is_file()
                && receipt.contains(&*receipt_line(&name, &fs::read(entry.path())?));
            if !untouched {
                bail!(
                    "{} holds something else: {} is not as bas2rs exported it\n\
                     Name a new or empty folder.",
                    shown(path),
                    shown(entry.path())
                );
            }
            folder.replaced.push(entry.into_path());
        }
        Ok(folder)
    }

    pub fn write(&self, mut project: Project) -> Result<()> {
        let lines = project.files.iter().map(|(name, content)| receipt_line(name, content) + "\n");
        let receipt: String = lines.collect();
        project.add(RECEIPT, receipt);
        self.replace(&project).with_context(|| format!("cannot export to {}", shown(&self.path)))
    }

    /// Everything is written before anything is replaced, so a full disk loses nothing.
    fn replace(&self, project: &Project) -> Result<()> {
        fs::create_dir_all(&self.path)?;
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(&self.path)?;
        project.write(draft.path())?;
        self.replaced.iter().try_for_each(fs::remove_file)?;
        for (name, _) in &project.files {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            fs::rename(draft.path().join(name), path)?;
        }
        Ok(())
    }
}

fn receipt_line(name: &str, content: &[u8]) -> String {
    format!("{:08x} {name}", crc32fast::hash(content))
}
