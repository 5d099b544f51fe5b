//! Tells the programs of an archive from its backups, mail and notes, which may read as programs too.
//!
//! What is published cannot be taken back, so a file is left out unless it is of a known kind.

use super::program::name_in_address;
use crate::image::Image;
use crate::read::Reading;
use crate::{list, parse};
use std::collections::HashSet;

const LISTINGS: [&str; 4] = ["bas", "basic", "b81", "zxb"];
/// A listing in one of these may be there by chance.
const DOCUMENTS: [&str; 6] = ["txt", "text", "md", "markdown", "html", "htm"];
const TAPES_AND_SNAPSHOTS: [&str; 18] = [
    "tap", "tzx", "pzx", "csw", "p", "81", "p81", "t81", "z80", "sna", "szx", "z81", "dck", "wav",
    "flac", "mp3", "ogg", "zip",
];
const BACKUP_FOLDERS: [&str; 5] = ["backup", "backups", "bak", "trash", "$recycle.bin"];
const BACKUP_ENDINGS: [&str; 5] = ["~", ".bak", ".backup", ".old", ".orig"];
/// What people and file managers add to the name of a copy.
const COPY_MARKS: [&str; 5] = ["copy", "backup", "bak", "old", "orig"];

/// The paths in an archive or a zip, with `/` between their parts.
pub struct Names(HashSet<Name>);

/// A path in small letters, with nothing but single spaces between the words of its stem.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    folder: String,
    stem: String,
    ending: String,
}

impl Name {
    fn of(path: &str) -> Name {
        let path = path.to_lowercase().replace('\\', "/");
        let path = crate::read::unpacked_name(&path);
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join(" ");
        Name { folder: folder.into(), stem, ending: ending.into() }
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        endings.contains(&self.ending.as_str())
    }
}

impl Names {
    pub fn new(paths: &[&str]) -> Names {
        Names(paths.iter().map(|path| Name::of(path)).collect())
    }

    /// Why the file at this path is not to be published, whatever it holds.
    pub fn objection(&self, path: &str) -> Option<&'static str> {
        let name = Name::of(path);
        let is_backup = |part: &str| BACKUP_ENDINGS.iter().any(|ending| part.ends_with(ending));
        let mut folders = name.folder.split('/');
        let endings = [&LISTINGS[..], &DOCUMENTS, &TAPES_AND_SNAPSHOTS, &[""]].concat();
        if path.split('/').any(|part| part.starts_with('.') && part != ".") {
            Some("it is hidden")
        } else if is_backup(&path.to_lowercase())
            || folders.any(|folder| is_backup(folder) || BACKUP_FOLDERS.contains(&folder))
            || self.has_original_of(&name)
        {
            Some("it is named like a backup")
        } else if name_in_address(&name.folder).is_some() {
            Some("it is part of a site")
        } else if !name.ends_in(&endings) {
            Some("it is not named like a program")
        } else {
            None
        }
    }

    /// "Tape copy.tap" is a program by that name, unless "Tape.tap" lies beside it.
    fn has_original_of(&self, name: &Name) -> bool {
        let is_beside = |stem: &str| self.0.contains(&Name { stem: stem.into(), ..name.clone() });
        // A number or a date may follow the mark.
        let undated = name.stem.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_marked = match undated.rsplit_once(' ') {
            Some((stem, last)) => COPY_MARKS.contains(&last) && is_beside(stem),
            None => false,
        };
        is_marked || name.stem.strip_prefix("copy of ").is_some_and(is_beside)
    }
}

/// Why what was read from the file at this path is not to be published. It must be read strictly.
pub fn objection_to_content(path: &str, reading: &Reading) -> Option<&'static str> {
    let image = reading.image.as_ref().filter(|image| !image.from_tape)?;
    let name = Name::of(path);
    if reading.sources.iter().any(|source| is_mail(&source.text)) {
        Some("it is mail")
    } else if name.ends_in(&LISTINGS) {
        None
    } else if !name.ends_in(&DOCUMENTS) {
        Some("it is text, and is not named like a listing")
    } else if !is_plainly_basic(image, reading) {
        Some("it may be a numbered list, and not BASIC")
    } else {
        None
    }
}

/// A listing's heading may say what magazine it is from, but not also whom it is to, or its subject.
fn is_mail(text: &str) -> bool {
    let has_field = |wanted: &str| {
        let mut fields = text.lines().filter_map(|row| row.split_once(':'));
        fields.any(|(field, _)| field.trim_matches(['>', ' ', '*']).eq_ignore_ascii_case(wanted))
    };
    has_field("from") && (has_field("to") || has_field("subject"))
}

/// "1 print labels" and "2 go to the bank" are good lines. So most lines must be good, and those must
/// have more than words: a string or `=` in one, or a number in each.
fn is_plainly_basic(image: &Image, reading: &Reading) -> bool {
    let (_, problems) = parse::parse(image, false);
    let errors = reading.diagnostics.iter().chain(&problems).filter(|found| found.is_error());
    let bad_lines: HashSet<_> = errors.map(|error| error.basic_line()).collect();
    let mut good_lines = Vec::new();
    for line in image.lines.iter().filter(|line| !bad_lines.contains(&Some(line.number))) {
        let text = list::line_text(image.model, line);
        good_lines.push(text.trim_start().split_once(' ').unwrap_or_default().1.to_owned());
    }
    let has_values = good_lines.iter().any(|line| line.contains(['"', '=']))
        || good_lines.iter().all(|line| line.contains(|c: char| c.is_ascii_digit()));
    has_values && good_lines.len() > bad_lines.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, read};

    #[test]
    fn backups_are_known_by_their_names() {
        let programs =
            ["a/x.bas", "Tape copy.tap", "Old Maid.P", "Maid.p", "a/x older.bas", "X", "x.tap.gz"];
        let others = [
            "a/x.bas~",
            "a/#x.bas#",
            "a/x.bas.~1~",
            "a/x.bas.orig",
            "a/x.bas.1",
            "a/x.bas,v",
            "x.tap.1.bak",
            "x.tap.bak.gz",
            "a/x.old.bas",
            "a/X - Copy (2).bas",
            "a/Copy of x.bas",
            "a/x_backup_2024-01-05.bas",
            "Backups/x.bas",
            "a.old/x.bas",
            "a/.x.bas",
            "letter.eml",
            "www/programs/x-72e31eff-2/x.tap",
        ];
        let names = Names::new(&[&programs[..], &others].concat());
        for path in programs {
            assert_eq!(names.objection(path), None, "{path}");
        }
        for path in others {
            assert!(names.objection(path).is_some(), "{path}");
        }
    }

    #[test]
    fn mail_and_lists_are_known_by_their_text() {
        let listing = "10 PRINT \"HI\"\n20 GO TO 10\n";
        for (path, text, is_published) in [
            ("a.txt", format!("From: Your Computer\nDate: 1984\n\n{listing}"), true),
            ("a.md", format!("# A game\n```\n{listing}30 PRINT (\n```\n"), true),
            ("a.txt", "10 PRINT 6*7\n".into(), true),
            ("a.bas", "10 CLS\n".into(), true),
            ("a.txt", format!("From: Ann\nSubject: my game\n\n{listing}"), false),
            ("a.bas", format!("From: Ann\nTo: Bob\n\n{listing}"), false),
            ("Inbox", listing.into(), false),
            ("todo.txt", "1 print labels\n2 run\n".into(), false),
            ("todo.txt", "10 print 20\n20 go to the bank\n30 let Bob know\n".into(), false),
        ] {
            let reading =
                read::read_each(path, text.as_bytes(), &Options::default()).next().unwrap();
            assert!(reading.image.is_some(), "{text}");
            assert_eq!(objection_to_content(path, &reading).is_none(), is_published, "{text}");
        }
    }
}
