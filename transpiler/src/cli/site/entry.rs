//! One program of an archive, and what became of it.

use crate::Machine;
use crate::build::web::{PAGE, PICTURE};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 40;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Its file's path within the archive, which is all of it that a site shows.
    pub name: String,
    /// Of the file, the options and bas2rs.
    pub digest: u64,
    /// Its place in the file, from 1.
    pub number: usize,
    pub programs_in_file: usize,
}

impl Source {
    pub fn stem(&self) -> &str {
        Path::new(&self.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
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
    pub fn slug(&self) -> String {
        let place = crc32fast::hash(self.name.as_bytes());
        let number = if self.number > 1 { format!("-{}", self.number) } else { String::new() };
        format!("{}-{place:08x}{number}", self.plain_name())
    }

    pub fn origin(&self) -> String {
        match self.programs_in_file {
            1 => self.name.clone(),
            _ => format!("{}, program {}", self.name, self.number),
        }
    }
}

/// It is kept beside the program's page, to spare the next run the work.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub digest: u64,
    pub programs_in_file: usize,
    pub origin: String,
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Built {
        title: String,
        machine: Machine,
        remark: String,
        tape: Option<String>,
        has_picture: bool,
    },
    /// The fault is the program's.
    Refused(String),
    /// The fault may be this computer's, so the next run tries again.
    Failed(String),
}

impl Entry {
    pub fn title(&self) -> &str {
        match &self.outcome {
            Outcome::Built { title, .. } => title,
            Outcome::Refused(_) | Outcome::Failed(_) => &self.origin,
        }
    }

    /// The files that were written for it, or `None` if it must be tried again.
    pub fn files(&self) -> Option<Vec<&str>> {
        match &self.outcome {
            Outcome::Built { tape, has_picture, .. } => {
                let files = [Some(PAGE), has_picture.then_some(PICTURE), tape.as_deref()];
                Some(files.into_iter().flatten().collect())
            }
            Outcome::Refused(_) => Some(Vec::new()),
            Outcome::Failed(_) => None,
        }
    }
}
