//! Finds the programs of an archive that a site may publish.

use super::folder::{MARK, SiteFolder};
use super::private;
use super::program::Archived;
use crate::files;
use crate::files::search::{Candidate, in_parallel};
use crate::web::{self, PAGE};
use crate::{Options, read};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::{env, fs};
use walkdir::WalkDir;

#[derive(Default)]
pub struct Selection {
    pub programs: Vec<Archived>,
    /// For the owner: the place of each thing that might have been expected, and why it was left out.
    pub left_out: Vec<(String, &'static str)>,
}

pub fn select(archive: &Path, site: &SiteFolder, options: &Options) -> Selection {
    let mut selection = Selection::default();
    let files = walk(archive, site, &mut selection);
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    let search =
        Search { site, options, recipe: recipe(options), names: private::Names::new(&names) };
    for found in in_parallel(&files, |(name, candidate)| search.programs_in(name, candidate)) {
        selection.programs.extend(found.programs);
        selection.left_out.extend(found.left_out);
    }
    selection
}

/// Each file with its path in the archive. No link is followed, and no site is entered.
fn walk(archive: &Path, site: &SiteFolder, selection: &mut Selection) -> Vec<(String, Candidate)> {
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(archive).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let mut files = Vec::new();
    let mut entries = WalkDir::new(archive).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let name = name_of(error.path().unwrap_or(archive));
                selection.left_out.push((name, "it cannot be read"));
                continue;
            }
        };
        let (name, kind) = (name_of(entry.path()), entry.file_type());
        if entry.file_name().as_encoded_bytes().starts_with(b".") || entry.path() == site.root() {
            if kind.is_dir() {
                entries.skip_current_dir();
            }
        } else if kind.is_symlink() {
            selection.left_out.push((name, "it is a link"));
        } else if kind.is_dir() && is_site(entry.path()) {
            selection.left_out.push((name, "it is a site"));
            entries.skip_current_dir();
        } else if kind.is_file() {
            files.push((name, Candidate::found(entry.into_path())));
        }
    }
    files
}

/// A site may have been copied without its hidden files.
fn is_site(folder: &Path) -> bool {
    let index = folder.join(PAGE);
    folder.join(MARK).exists()
        || index.is_file() && files::read(&index).is_ok_and(|page| web::is_index(&page))
}

struct Search<'a> {
    site: &'a SiteFolder,
    options: &'a Options,
    recipe: u64,
    names: private::Names,
}

impl Search<'_> {
    /// A file that should hold a program and does not counts as one, which will fail with the reason.
    fn programs_in(&self, name: &str, Candidate { path, may_be_other }: &Candidate) -> Selection {
        let bytes = files::read(path).unwrap_or_default();
        let digest = digest((self.recipe, &bytes));
        let program = |number, programs_in_file| Archived {
            path: path.clone(),
            name: name.to_owned(),
            digest,
            number,
            programs_in_file,
        };
        let mut found = Selection::default();
        let by_name = self.names.objection(name);

        // A file that was published whole, and has not changed, need not be searched again.
        if let (None, Some(first)) = (by_name, self.site.finished_entry(&program(1, 1))) {
            let count = first.programs_in_file;
            let programs: Vec<_> = (1..=count).map(|number| program(number, count)).collect();
            if programs.iter().all(|program| self.site.finished_entry(program).is_some()) {
                return Selection { programs, ..found };
            }
        }

        let strict = Options { lenient: false, ..self.options.clone() };
        let readings: Vec<_> = read::read_each(name, &bytes, &strict).collect();
        let holds_none = readings.iter().all(|reading| reading.image.is_none());
        if *may_be_other && holds_none || web::is_page(&bytes) {
            return found;
        }
        let members = readings.iter().filter_map(|reading| reading.member.as_deref());
        let members = private::Names::new(&members.collect::<Vec<_>>());
        for (reading, number) in readings.iter().zip(1..) {
            let (program, member) = (program(number, readings.len()), reading.member.as_deref());
            let objection = by_name
                .or_else(|| members.objection(member?))
                .or_else(|| private::objection_to_content(member.unwrap_or(name), reading));
            match objection {
                Some(reason) => found.left_out.push((program.place(), reason)),
                None => found.programs.push(program),
            }
        }
        found
    }
}

/// All but a file's own bytes that its pages depend on. Any other build of bas2rs may make them differently.
fn recipe(options: &Options) -> u64 {
    let command = env::current_exe().and_then(fs::metadata).ok();
    let command = command.map(|command| (command.len(), command.modified().ok()));
    digest((command, format!("{options:?}")))
}

fn digest(ingredients: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(ingredients)
}
