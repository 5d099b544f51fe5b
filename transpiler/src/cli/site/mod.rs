//! `bas2rs site`: a page for every program in a folder, and an index of them.

mod archive;
mod entry;
mod first_version;
mod folder;
mod making;
mod private;

use super::arguments::Site;
use super::console::{self, count};
use super::files;
use super::search::in_parallel;
use crate::Options;
use crate::build::web;
use anyhow::{Context, Result, bail};
use archive::Selection;
use entry::{Entry, Source};
use folder::{OpenSite, SiteFolder};
use indicatif::{ProgressBar, ProgressStyle};
use making::Failure;

pub fn site(command: Site) -> Result<()> {
    let archive = command.folder.canonicalize().ok().filter(|folder| folder.is_dir());
    let archive =
        archive.with_context(|| format!("{} is not a folder", files::shown(&command.folder)))?;
    let folder = SiteFolder::new(&command.output, &archive)?;
    let options = command.reading.options();
    if options.program.is_some() {
        bail!("a site has every program of each file, so it takes no --program");
    }

    let Selection { sources, left_out } = archive::select(&archive, &folder, &options);
    for (place, reason) in left_out {
        console::note(&format!("{place}: left out, because {reason}"));
    }
    if sources.is_empty() {
        bail!("there is no program in {}", files::shown(&command.folder));
    }

    let (mut entries, mut changed) = (Vec::new(), Vec::new());
    for source in &sources {
        match folder.finished_entry(source) {
            Some(entry) => entries.push((source, entry)),
            None => changed.push(source),
        }
    }
    let unchanged = entries.len();
    if !changed.is_empty() {
        making::try_tools()?;
    }

    // What has left the archive goes first, in case this run does not reach its end.
    let site = folder.open()?;
    if site.keep_only(&sources)? {
        let earlier = sources.iter().filter_map(|source| Some((source, folder.entry(source)?)));
        site.write_index(&command.title, &earlier.collect::<Vec<_>>())?;
    }

    let (mut failed, mut outdated) = (0, 0);
    for (&source, outcome) in changed.iter().zip(build_all(&changed, &site, &options)?) {
        match outcome {
            Ok(entry) => entries.push((source, entry)),
            Err(Failure::Refused(reason)) => {
                console::note(&format!("{}: {reason}", source.place()));
                failed += 1;
            }
            Err(Failure::Failed(reason)) => {
                console::note(&format!("{}: {reason}", source.place()));
                failed += 1;
                if let Some(earlier) = folder.entry(source) {
                    entries.push((source, earlier));
                    outdated += 1;
                }
            }
        }
    }
    site.write_index(&command.title, &entries)?;
    site.finish(&entries)?;

    console::print(format!(
        "{} to play at {}; {failed} failed; {unchanged} unchanged\n",
        count(entries.len(), "program"),
        files::shown(&command.output.join(web::PAGE)),
    ))?;
    if outdated > 0 {
        bail!("the site keeps the earlier version of {}", count(outdated, "program"));
    }
    Ok(())
}

/// Only a failure to write stops it.
fn build_all(
    sources: &[&Source],
    site: &OpenSite,
    options: &Options,
) -> Result<Vec<Result<Entry, Failure>>> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(sources.len() as u64).with_style(style);
    let outcomes = in_parallel(sources, |source| {
        let name = crate::diagnostic::printable(&source.place());
        bar.set_message(name.clone());
        let outcome = match making::make(source, options) {
            Ok((entry, files)) => {
                site.write_program(source, &entry, files)?;
                Ok(entry)
            }
            Err(failure) => Err(failure),
        };
        bar.inc(1);
        if bar.is_hidden() {
            console::note(&format!("{}/{} {name}", bar.position(), sources.len()));
        }
        Ok(outcome)
    });
    bar.finish_and_clear();
    outcomes.into_iter().collect()
}
