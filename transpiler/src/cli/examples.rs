//! `bas2rs examples`: the programs that come with bas2rs.

use super::arguments::Examples;
use super::console;
use crate::files::Destination;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Each one's name and listing.
static BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

pub fn examples(command: Examples) -> Result<()> {
    let Some(wanted) = command.name else {
        return console::print(catalogue());
    };
    let wanted = wanted.strip_suffix(".bas").unwrap_or(&wanted);
    let (name, listing) =
        BUNDLED.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).with_context(|| {
            format!("no example is called `{wanted}`; `bas2rs examples` lists them")
        })?;

    if let Some(path) = command.output {
        return Destination::new(Some(&path), &[])?.write(listing.as_bytes());
    }
    let path = PathBuf::from(format!("{name}.bas"));
    let is_example = |file: &[u8]| BUNDLED.iter().any(|(_, listing)| listing.as_bytes() == file);
    Destination::chosen(&path, &[], is_example)?.write(listing.as_bytes())?;
    // One that is not played by itself says so in a comment.
    let usual = format!("Play it with `bas2rs run {name}.bas`.");
    let mut comments = listing.lines().filter_map(|row| row.strip_prefix("# "));
    let advice = comments.find(|comment| comment.contains("`bas2rs run ")).unwrap_or(&usual);
    console::note(&format!("Wrote {name}.bas. {advice}"));
    Ok(())
}

fn catalogue() -> String {
    let width = BUNDLED.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let row =
        |(name, listing): &(&str, &str)| format!("{name:width$}  {}\n", first_remark(listing));
    BUNDLED.iter().map(row).collect()
}

fn first_remark(listing: &str) -> &str {
    listing.lines().find_map(|line| line.split_once(" REM ")).map_or("", |(_, remark)| remark)
}
