//! The folder that a crate is exported to. Only an untouched earlier export is ever replaced.

use super::RECORDING;
use super::proof::Recorded;
use crate::build::Project;
use crate::files::own_folder::{OwnFolder, is_draft};
use crate::files::receipt::Receipt;
use crate::files::{self, shown};
use anyhow::{Context, Result, bail};
use bas2rs_runtime::files::eventual_path;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};
use walkdir::{DirEntry, WalkDir};

const RECEIPT: &str = ".bas2rs-export";
const LOCK_FILE: &str = "Cargo.lock";
/// What Cargo and git change or add in the course of using an export.
const BY_PRODUCTS: [&str; 4] = [LOCK_FILE, "target", ".git", RECEIPT];

pub struct ExportFolder {
    /// As the user spelled it.
    name: PathBuf,
    root: PathBuf,
}

impl ExportFolder {
    /// Refuses a folder that holds something else. It writes nothing yet.
    pub fn new(path: &Path) -> Result<ExportFolder> {
        let root = eventual_path(path).with_context(|| format!("cannot use {}", shown(path)))?;
        let folder = ExportFolder { name: path.to_owned(), root };
        folder.receipt_if_untouched()?;
        Ok(folder)
    }

    fn receipt_if_untouched(&self) -> Result<Receipt> {
        if !self.root.exists() {
            return Ok(Receipt::default());
        } else if !self.root.is_dir() {
            bail!("{} is a file; name a new or empty folder", shown(&self.name));
        }
        let receipt = Receipt::read(&self.root.join(RECEIPT))?;
        let is_by_product = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let expected = name == ".git" || !receipt.is_empty() && BY_PRODUCTS.contains(&&*name);
            entry.depth() == 1 && (expected || is_draft(entry.file_name()))
        };
        let entries = WalkDir::new(&self.root).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !is_by_product(entry)) {
            let entry = entry.with_context(|| format!("cannot read {}", shown(&self.name)))?;
            if entry.file_type().is_dir() && !receipt.is_empty() {
                continue;
            }
            let name = entry.path().strip_prefix(&self.root)?.to_string_lossy().replace('\\', "/");
            if !self.is_untouched(&name, &receipt) {
                bail!(
                    "{} holds something else: {} is not as bas2rs exported it\n\
                     Name a new or empty folder.",
                    shown(&self.name),
                    shown(&self.name.join(name))
                );
            }
        }
        Ok(receipt)
    }

    fn is_untouched(&self, name: &str, receipt: &Receipt) -> bool {
        let path = self.root.join(name);
        receipt.lists(name)
            && path.symlink_metadata().is_ok_and(|found| found.is_file())
            && fs::read(path).is_ok_and(|content| receipt.matches(name, &content))
    }

    /// That of the earlier export, which may be the only copy.
    pub fn recording(&self) -> Result<Option<Recorded>> {
        let path = self.root.join(RECORDING);
        if !path.exists() {
            return Ok(None);
        }
        let (name, text) = (shown(&self.name.join(RECORDING)), files::read(&path)?);
        Ok(Some(Recorded { name, text, is_required: false }))
    }

    pub fn write(&self, mut project: Project) -> Result<()> {
        let folder = OwnFolder::open(&self.root, RECEIPT, String::new())?;
        let receipt = self.receipt_if_untouched()?;
        // The owner's changes to it cannot be told from Cargo's, and Cargo brings it up to date.
        if self.root.join(LOCK_FILE).exists() && !self.is_untouched(LOCK_FILE, &receipt) {
            project.files.retain(|(name, _)| name != LOCK_FILE);
        }
        folder.write(&project.files)?;
        let is_exported = |name: &str| project.files.iter().any(|(file, _)| file == name);
        folder.keep_only(|name| name == LOCK_FILE || is_exported(name))?;
        // Without it the runtime is only compiled once more.
        self.backdate_runtime().ok();
        Ok(())
    }

    /// Gives the runtime's files the date of bas2rs itself. Cargo compiles a file again if it is newer
    /// than what it made, so exports that share a target folder then share the compiled runtime too.
    fn backdate_runtime(&self) -> io::Result<()> {
        let date = env::current_exe()?.metadata()?.modified()?;
        for entry in WalkDir::new(self.root.join("runtime")) {
            let entry = entry?;
            if entry.file_type().is_file() {
                File::options().write(true).open(entry.path())?.set_modified(date)?;
            }
        }
        Ok(())
    }
}
