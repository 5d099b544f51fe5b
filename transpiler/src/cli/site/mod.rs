//! `bas2rs site`: a page for every program in a folder, and an index of them.

mod entry;
mod folder;
mod making;

use super::arguments::Site;
use super::console::{self, count};
use super::files;
use super::search::{Candidate, in_parallel, search};
use crate::build::web::{self, Card, Failure};
use crate::{Options, read};
use anyhow::{Context, Result, bail};
use entry::{Entry, Outcome, Source};
use folder::SiteFolder;
use indicatif::{ProgressBar, ProgressStyle};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

pub fn site(command: Site) -> Result<()> {
    let archive = command.folder.canonicalize().ok().filter(|folder| folder.is_dir());
    let archive =
        archive.with_context(|| format!("{} is not a folder", files::shown(&command.folder)))?;
    let site = SiteFolder::new(&command.output, &archive)?;
    let options = command.reading.options();
    if options.program.is_some() {
        bail!("a site has every program of each file, so it takes no --program");
    }

    let mut candidates = search(&archive);
    candidates.retain(|candidate| !site.holds(&candidate.path));
    let recipe = recipe(&options);
    let sources = in_parallel(&candidates, |candidate| {
        programs_in(candidate, &archive, recipe, &site, &options)
    });
    let sources: Vec<Source> = sources.into_iter().flatten().collect();
    if sources.is_empty() {
        bail!("there is no program in {}", files::shown(&command.folder));
    }

    let (mut entries, mut changed) = (Vec::new(), Vec::new());
    for source in &sources {
        match site.finished_entry(source) {
            Some(entry) => entries.push((source, entry)),
            None => changed.push(source),
        }
    }
    let unchanged = entries.len();
    if !changed.is_empty() {
        making::try_tools()?;
    }
    site.open()?;
    entries.extend(changed.iter().copied().zip(build_all(&changed, &site, &options)?));
    entries.sort_by_cached_key(|(source, entry)| (entry.title().to_lowercase(), source.slug()));

    let name = archive.file_name().unwrap_or_default().to_string_lossy();
    let (cards, failures) = cards_and_failures(&entries);
    site.write_index(&web::index(command.title.as_deref().unwrap_or(&name), &cards, &failures))?;
    site.keep_only(&sources)?;

    failures
        .iter()
        .for_each(|Failure { origin, reason }| console::note(&format!("{origin}: {reason}")));
    console::print(format!(
        "{} to play at {}; {} failed; {unchanged} unchanged\n",
        count(cards.len(), "program"),
        files::shown(&command.output.join(web::PAGE)),
        failures.len()
    ))
}

/// All but a file's own bytes that its pages depend on. Any other build of bas2rs may make them differently.
fn recipe(options: &Options) -> u64 {
    let command = env::current_exe().and_then(fs::metadata).ok();
    let command = command.map(|command| (command.len(), command.modified().ok()));
    digest((command, format!("{options:?}")))
}

fn digest(ingredients: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    ingredients.hash(&mut hasher);
    hasher.finish()
}

/// A file that should hold a program and does not counts as one, which will fail with the reason.
fn programs_in(
    Candidate { path, may_be_other }: &Candidate,
    archive: &Path,
    recipe: u64,
    site: &SiteFolder,
    options: &Options,
) -> Vec<Source> {
    let within = path.strip_prefix(archive).unwrap_or(path).iter();
    let name = within.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let bytes = files::read(path).unwrap_or_default();
    let (path, digest) = (path.clone(), digest((recipe, &bytes)));
    let first = Source { path, name, digest, number: 1, programs_in_file: 1 };
    let programs = site.finished_entry(&first).map_or_else(
        || {
            let found: Vec<_> =
                read::read_each(&first.name, &bytes, options).map(|r| r.image.is_some()).collect();
            if *may_be_other && !found.contains(&true) { 0 } else { found.len() }
        },
        |entry| entry.programs_in_file,
    );
    (1..=programs)
        .map(|number| Source { number, programs_in_file: programs, ..first.clone() })
        .collect()
}

/// Only a failure to write stops it.
fn build_all(sources: &[&Source], site: &SiteFolder, options: &Options) -> Result<Vec<Entry>> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(sources.len() as u64).with_style(style);
    let entries = in_parallel(sources, |source| {
        let name = crate::diagnostic::printable(&source.origin());
        bar.set_message(name.clone());
        let (entry, files) = making::make(source, options);
        site.replace(source, &entry, &files)?;
        bar.inc(1);
        if bar.is_hidden() {
            console::note(&format!("{}/{} {name}", bar.position(), sources.len()));
        }
        Ok(entry)
    });
    bar.finish_and_clear();
    entries.into_iter().collect()
}

fn cards_and_failures<'a>(entries: &'a [(&Source, Entry)]) -> (Vec<Card<'a>>, Vec<Failure<'a>>) {
    let (mut cards, mut failures) = (Vec::new(), Vec::new());
    for (source, Entry { origin, outcome, .. }) in entries {
        match outcome {
            Outcome::Built { title, machine, remark, tape, has_picture } => cards.push(Card {
                folder: SiteFolder::address_of(source),
                title,
                machine: *machine,
                origin,
                remark,
                tape: tape.as_deref(),
                has_picture: *has_picture,
            }),
            Outcome::Refused(reason) | Outcome::Failed(reason) => {
                failures.push(Failure { origin, reason });
            }
        }
    }
    (cards, failures)
}
