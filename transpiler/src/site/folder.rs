//! A site on disk. Only what this command wrote there is ever replaced or removed.

use super::first_version;
use super::program::{Archived, ENTRY, Published};
use crate::files::own_folder::{OwnFolder, is_draft};
use crate::files::shown;
use crate::web::{self, Listed, PAGE};
use anyhow::{Context, Result, bail};
use bas2rs_runtime::files::eventual_path;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Says that a folder is a site, and is its receipt.
pub const MARK: &str = ".bas2rs-site";
/// The mark's first row.
const VERSION: &str = "bas2rs site, version 2";
/// Holds a checksum of the archive's path, too short to give the path away.
const ORIGIN: &str = ".bas2rs-archive";

pub struct SiteFolder {
    root: PathBuf,
    origin: String,
    is_first_version: bool,
}

impl SiteFolder {
    /// Refuses a folder that holds something else. It writes nothing yet.
    pub fn new(path: &Path, archive: &Path) -> Result<SiteFolder> {
        let cannot_use = || format!("cannot use {}", shown(path));
        let root = eventual_path(path).with_context(cannot_use)?;
        let origin = (crc32fast::hash(archive.as_os_str().as_encoded_bytes()) as u16).to_string();
        let mut site = SiteFolder { root, origin, is_first_version: false };
        if archive.starts_with(&site.root) {
            bail!("{} holds the programs themselves; name another folder with -o", shown(path));
        } else if !site.root.exists() {
            return Ok(site);
        }
        let mut held = fs::read_dir(&site.root).with_context(cannot_use)?.flatten();
        if held.all(|entry| is_draft(&entry.file_name())) {
            return Ok(site);
        } else if !site.root.join(MARK).is_file() {
            bail!("{} holds something that is not a site; name a new or empty folder", shown(path));
        }
        match fs::read_to_string(site.root.join(MARK)).with_context(cannot_use)?.lines().next() {
            Some(VERSION) => {}
            Some(first_version::MARK_TEXT) => site.is_first_version = true,
            _ => bail!("{} is a later bas2rs's site, or its {MARK} is damaged", shown(path)),
        }
        Ok(site)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the last run had the same archive, or published a file that is now left out under
    /// a longer name, as `game.tap.bak` is.
    pub fn is_made_from<'a>(&self, left_out: impl Iterator<Item = &'a String>) -> bool {
        let mut names = left_out.flat_map(|name| name.char_indices().map(|(at, _)| &name[..at]));
        let was_published = |name: &str| {
            let (path, name) = (PathBuf::new(), name.to_owned());
            let source = Archived { path, name, digest: 0, number: 1, programs_in_file: 1 };
            self.root.join(source.address()).is_dir()
        };
        fs::read_to_string(self.root.join(ORIGIN)).is_ok_and(|origin| origin == self.origin)
            || names.any(was_published)
    }

    /// What an earlier run made of some version of this program, if it is all still there.
    pub fn entry(&self, program: &Archived) -> Option<Published> {
        let folder = self.root.join(program.address());
        let entry: Published = serde_json::from_slice(&fs::read(folder.join(ENTRY)).ok()?).ok()?;
        entry.files().iter().all(|file| folder.join(file).is_file()).then_some(entry)
    }

    /// The same, of this very version.
    pub fn finished_entry(&self, program: &Archived) -> Option<Published> {
        self.entry(program).filter(|entry| entry.digest == program.digest)
    }

    pub fn open(&self) -> Result<OpenSite> {
        let folder = OwnFolder::open(&self.root, MARK, format!("{VERSION}\n"))?;
        if self.is_first_version {
            first_version::migrate(&self.root, &folder)?;
        }
        Ok(OpenSite(folder))
    }
}

pub struct OpenSite(OwnFolder);

impl OpenSite {
    pub fn write_program(
        &self,
        program: &Archived,
        entry: &Published,
        mut files: Vec<(String, Vec<u8>)>,
    ) -> Result<()> {
        // It goes last, since it says that the rest is finished.
        files.push((ENTRY.into(), serde_json::to_vec(entry)?));
        for (name, _) in &mut files {
            *name = format!("{}/{name}", program.address());
        }
        self.0.write(&files)
    }

    /// Removes the pages of all other programs, and says whether there were any.
    pub fn keep_only(&self, programs: &[Archived]) -> Result<bool> {
        let wanted: HashSet<_> = programs.iter().map(Archived::address).collect();
        self.0.keep_only(|name| match name.rsplit_once('/') {
            Some((folder, _)) => wanted.contains(folder),
            None => true,
        })
    }

    pub fn write_index(&self, title: &str, entries: &[(&Archived, Published)]) -> Result<()> {
        let mut listed = Vec::new();
        for (program, Published { card, .. }) in entries {
            listed.push(Listed { folder: program.address(), origin: program.origin(), card });
        }
        listed.sort_by_cached_key(|it| (it.card.title.to_lowercase(), it.folder.clone()));
        self.0.write(&[(PAGE.into(), web::index(title, &listed).into())])
    }

    /// Removes every file of ours but the index and those of these entries.
    pub fn finish(&self, entries: &[(&Archived, Published)], site: &SiteFolder) -> Result<()> {
        self.0.write(&[(ORIGIN.into(), site.origin.clone().into())])?;
        let mut wanted = HashSet::from([PAGE.to_owned(), ORIGIN.to_owned()]);
        for (program, entry) in entries {
            wanted.extend(entry.files().iter().map(|file| format!("{}/{file}", program.address())));
        }
        self.0.keep_only(|name| wanted.contains(name))?;
        Ok(())
    }
}
