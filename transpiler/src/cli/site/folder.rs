//! A site on disk. Only what this command wrote there is ever replaced or removed.

use super::entry::{Entry, Source};
use crate::build::web::PAGE;
use crate::cli::files::shown;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Says that a folder is a site.
const MARK: &str = ".bas2rs-site";
const PROGRAMS: &str = "programs";
/// In a program's folder. It is written last.
const ENTRY: &str = ".entry.json";

pub struct SiteFolder {
    root: PathBuf,
}

impl SiteFolder {
    /// Refuses a folder that holds something else. It writes nothing yet.
    pub fn new(path: &Path, archive: &Path) -> Result<SiteFolder> {
        let Ok(root) = path.canonicalize() else { return Ok(SiteFolder { root: path.into() }) };
        let mut held =
            fs::read_dir(&root).with_context(|| format!("cannot use {}", shown(path)))?;
        if archive.starts_with(&root) {
            bail!("{} holds the programs themselves; name another folder with -o", shown(path));
        } else if held.next().is_some() && !root.join(MARK).is_file() {
            bail!("{} holds something that is not a site; name a new or empty folder", shown(path));
        }
        Ok(SiteFolder { root })
    }

    /// A site may lie inside its archive.
    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    pub fn open(&self) -> Result<()> {
        write(&self.root, MARK, b"`bas2rs site` made this folder, and may build into it again.\n")
    }

    pub fn address_of(source: &Source) -> String {
        format!("{PROGRAMS}/{}", source.slug())
    }

    fn folder_of(&self, source: &Source) -> PathBuf {
        self.root.join(PROGRAMS).join(source.slug())
    }

    /// What an earlier run made of this very program, if it is all still there.
    pub fn finished_entry(&self, source: &Source) -> Option<Entry> {
        let folder = self.folder_of(source);
        let entry = entry_in(&folder).filter(|entry| entry.digest == source.digest)?;
        entry.files()?.iter().all(|file| folder.join(file).is_file()).then_some(entry)
    }

    pub fn replace(
        &self,
        source: &Source,
        entry: &Entry,
        files: &[(String, Vec<u8>)],
    ) -> Result<()> {
        let folder = self.folder_of(source);
        clear(&folder)?;
        files.iter().try_for_each(|(name, content)| write(&folder, name, content))?;
        write(&folder, ENTRY, &serde_json::to_vec(entry)?)
    }

    pub fn write_index(&self, html: &str) -> Result<()> {
        write(&self.root, PAGE, html.as_bytes())
    }

    /// Removes the pages of programs that have left the archive.
    pub fn keep_only(&self, sources: &[Source]) -> Result<()> {
        let wanted: HashSet<OsString> = sources.iter().map(|source| source.slug().into()).collect();
        let folders = fs::read_dir(self.root.join(PROGRAMS))?.flatten();
        folders.filter(|f| !wanted.contains(&f.file_name())).try_for_each(|f| clear(&f.path()))
    }
}

fn entry_in(folder: &Path) -> Option<Entry> {
    serde_json::from_slice(&fs::read(folder.join(ENTRY)).ok()?).ok()
}

/// Removes what a program's folder was given, and the folder too unless its owner has added to it.
fn clear(folder: &Path) -> Result<()> {
    let Some(entry) = entry_in(folder) else { return Ok(()) };
    let own = [entry.files().unwrap_or_default(), vec![ENTRY]].concat();
    for file in fs::read_dir(folder)?.flatten() {
        if own.iter().any(|name| file.file_name() == *name) {
            let path = file.path();
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", shown(&path)))?;
        }
    }
    fs::remove_dir(folder).ok();
    Ok(())
}

fn write(folder: &Path, name: &str, content: &[u8]) -> Result<()> {
    let path = folder.join(name);
    fs::create_dir_all(folder)
        .and_then(|()| bas2rs_runtime::files::replace(&path, content, None))
        .with_context(|| format!("cannot write {}", shown(&path)))
}
