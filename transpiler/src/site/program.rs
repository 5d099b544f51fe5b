//! One program of an archive, and what a site says of it.

use crate::web::{Card, PAGE, PICTURE};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The site's folder of programs, and the file for the `Published` in each one's own folder.
pub const PROGRAMS: &str = "programs";
pub const ENTRY: &str = ".entry.json";
const LONGEST_NAME: usize = 40;

/// A program as it lies in the archive.
#[derive(Clone)]
pub struct Archived {
    pub path: PathBuf,
    /// Its file's path within the archive, which only the owner is shown.
    pub name: String,
    /// Of the file, the options and bas2rs.
    pub digest: u64,
    /// Its place in the file, from 1.
    pub number: usize,
    pub programs_in_file: usize,
}

impl Archived {
    /// An archive from Windows may have been unpacked with its folders in the names of its files.
    fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        Path::new(self.file_name()).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The file's name in letters that are safe in any address and on any system.
    pub fn plain_name(&self) -> String {
        let stem = self.stem().to_ascii_lowercase();
        let words =
            stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
        if name.is_empty() { "program".into() } else { name.trim_end_matches('-').into() }
    }

    /// Its folder in the site. No other file has a say in it, so links and saved games outlast changes.
    pub fn address(&self) -> String {
        let place = crc32fast::hash(self.name.as_bytes());
        let number = if self.number > 1 { format!("-{}", self.number) } else { String::new() };
        format!("{PROGRAMS}/{}-{place:08x}{number}", self.plain_name())
    }

    /// For visitors.
    pub fn origin(&self) -> String {
        self.numbered(self.file_name())
    }

    /// For the owner.
    pub fn place(&self) -> String {
        self.numbered(&self.name)
    }

    fn numbered(&self, file: &str) -> String {
        match self.programs_in_file {
            1 => file.to_owned(),
            _ => format!("{file}, program {}", self.number),
        }
    }
}

/// The plain name in a path that has the form of an address: `programs/NAME-CODE`, or with `-N`.
pub fn name_in_address(path: &str) -> Option<&str> {
    let (above, folder) = path.rsplit_once('/')?;
    let unnumbered = match folder.rsplit_once('-')? {
        (rest, last) if last.len() < 8 && last.parse::<u16>().is_ok() => rest,
        _ => folder,
    };
    let (name, code) = unnumbered.rsplit_once('-')?;
    let is_code = code.len() == 8 && u32::from_str_radix(code, 16).is_ok();
    if is_code && Path::new(above).ends_with(PROGRAMS) { Some(name) } else { None }
}

/// A program's entry in the site. It is kept beside the page, to spare the next run the work, so
/// visitors can read it.
#[derive(Serialize, Deserialize)]
pub struct Published {
    pub digest: u64,
    pub programs_in_file: usize,
    #[serde(flatten)]
    pub card: Card,
}

impl Published {
    /// The files that were written for it.
    pub fn files(&self) -> Vec<&str> {
        let mut files = vec![PAGE, ENTRY];
        if self.card.has_picture {
            files.push(PICTURE);
        }
        files.extend(self.card.tape.as_deref());
        files
    }
}
