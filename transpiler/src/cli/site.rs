//! `bas2rs site`: its progress bar and its messages.

use super::arguments::Site;
use super::console::{self, count};
use crate::diagnostic::printable;
use crate::site::{Progress, Summary, publish};
use crate::{files, web};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

pub fn site(Site { folder, output, title, reading }: Site) -> Result<()> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let tell = |place: &str, progress: Progress| match progress {
        Progress::LeftOut(reason) => console::note(&format!("{place}: left out, because {reason}")),
        Progress::Failed(reason) => console::note(&format!("{place}: {reason}")),
        Progress::Started(total) => {
            if bar.length().is_none() {
                bar.set_length(total as u64);
                bar.reset_eta();
            }
            bar.set_message(printable(place));
        }
        Progress::Finished => {
            bar.inc(1);
            let (done, total) = (bar.position(), bar.length().unwrap_or_default());
            if bar.is_hidden() {
                console::note(&format!("{done}/{total} {place}"));
            } else if done == total {
                bar.finish_and_clear();
            }
        }
    };
    let Summary { playable, unchanged, failed, outdated } =
        publish(&folder, &output, &title, &reading.options(), tell)?;
    let (programs, index) = (count(playable, "program"), files::shown(&output.join(web::PAGE)));
    console::print(format!(
        "{programs} to play at {index}; {failed} failed; {unchanged} unchanged\n"
    ))?;
    ensure!(outdated == 0, "the site keeps the earlier version of {}", count(outdated, "program"));
    Ok(())
}
