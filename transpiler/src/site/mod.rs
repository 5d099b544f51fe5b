//! Publishes an archive as a site: a page for every program in a folder, and an index of them.

mod archive;
mod first_version;
mod folder;
mod making;
mod private;
mod program;

use crate::Options;
use crate::files::{search::in_parallel, shown};
use anyhow::{Context, Result, bail};
use archive::Selection;
use folder::SiteFolder;
use making::Failure;
use std::path::Path;

/// What is happening to one program.
pub enum Progress<'a> {
    LeftOut(&'a str),
    /// It is one of this many whose pages are to be made.
    Started(usize),
    Finished,
    Failed(&'a str),
}

/// Numbers of programs.
#[derive(Default)]
pub struct Summary {
    pub playable: usize,
    pub unchanged: usize,
    pub failed: usize,
    /// Those among the failed whose earlier page was kept.
    pub outdated: usize,
}

/// `tell` is given a program's place in the archive with each step of its progress.
pub fn publish(
    input: &Path,
    output: &Path,
    title: &str,
    options: &Options,
    tell: impl Fn(&str, Progress) + Sync,
) -> Result<Summary> {
    let archive = input.canonicalize().ok().filter(|folder| folder.is_dir());
    let archive = archive.with_context(|| format!("{} is not a folder", shown(input)))?;
    let folder = SiteFolder::new(output, &archive)?;
    if options.program.is_some() {
        bail!("a site has every program of each file, so it takes no --program");
    }

    let Selection { programs, left_out } = archive::select(&archive, &folder, options);
    for (place, reason) in &left_out {
        tell(place, Progress::LeftOut(reason));
    }
    // A mistyped path must not empty a site.
    if programs.is_empty() && !folder.is_made_from(left_out.iter().map(|(place, _)| place)) {
        bail!("there is no program in {}, so {} is left as it was", shown(input), shown(output));
    }

    let (mut entries, mut changed) = (Vec::new(), Vec::new());
    for program in &programs {
        match folder.finished_entry(program) {
            Some(entry) => entries.push((program, entry)),
            None => changed.push(program),
        }
    }
    let mut summary = Summary { unchanged: entries.len(), ..Summary::default() };
    if !changed.is_empty() {
        making::try_tools()?;
    }

    // What has left the archive goes first, in case this run does not reach its end.
    let site = folder.open()?;
    if site.keep_only(&programs)? {
        let earlier = programs.iter().filter_map(|program| Some((program, folder.entry(program)?)));
        site.write_index(title, &earlier.collect::<Vec<_>>())?;
    }

    // Only a failure to write stops the run.
    let outcomes = in_parallel(&changed, |program| {
        tell(&program.place(), Progress::Started(changed.len()));
        let outcome = match making::make(program, options) {
            Ok((entry, files)) => Ok(site.write_program(program, &entry, files).map(|()| entry)?),
            Err(failure) => Err(failure),
        };
        tell(&program.place(), Progress::Finished);
        Ok(outcome)
    });
    for (&program, outcome) in changed.iter().zip(outcomes.into_iter().collect::<Result<Vec<_>>>()?)
    {
        match outcome {
            Ok(entry) => entries.push((program, entry)),
            Err(Failure { reason, is_the_programs }) => {
                tell(&program.place(), Progress::Failed(&reason));
                summary.failed += 1;
                if !is_the_programs && let Some(earlier) = folder.entry(program) {
                    entries.push((program, earlier));
                    summary.outdated += 1;
                }
            }
        }
    }
    site.write_index(title, &entries)?;
    site.finish(&entries, &folder)?;
    Ok(Summary { playable: entries.len(), ..summary })
}
