//! The list of the files that bas2rs has written into a folder.

use super::input::shown;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fs, io};

/// Each file's path in the folder, with `/` between its parts, and its checksum. A file that is
/// being replaced has two.
#[derive(Default)]
pub struct Receipt(BTreeMap<String, Vec<u32>>);

impl Receipt {
    /// A receipt that is not there lists nothing.
    pub fn read(path: &Path) -> Result<Receipt> {
        match fs::read_to_string(path) {
            Ok(text) => Ok(Receipt::parse(&text)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Receipt::default()),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", shown(path))),
        }
    }

    /// A row is a checksum and a path. A path that leads out of the folder is none of ours.
    fn parse(text: &str) -> Receipt {
        let mut receipt = Receipt::default();
        for (checksum, name) in text.lines().filter_map(|row| row.split_once(' ')) {
            let mut parts = Path::new(name).components();
            if checksum.len() == 8
                && let Ok(checksum) = u32::from_str_radix(checksum, 16)
                && parts.all(|part| matches!(part, Component::Normal(_)))
            {
                receipt.0.entry(name.to_owned()).or_default().push(checksum);
            }
        }
        receipt
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, checksums) in &self.0 {
            text.extend(checksums.iter().map(|checksum| format!("{checksum:08x} {name}\n")));
        }
        text
    }

    pub fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lists(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether a file is still as it was written.
    pub fn matches(&self, name: &str, content: &[u8]) -> bool {
        self.0.get(name).is_some_and(|checksums| checksums.contains(&crc32fast::hash(content)))
    }

    pub fn add(&mut self, name: &str, content: &[u8]) {
        self.0.entry(name.to_owned()).or_default().push(crc32fast::hash(content));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }
}

#[test]
fn a_receipt_lists_only_what_is_inside_its_folder() {
    let receipt = Receipt::parse("A heading\n00000000 a/b c\n00000000 a/../../b\n00000000 /b\n");
    assert_eq!(receipt.text(), "00000000 a/b c\n");
    assert!(receipt.matches("a/b c", b"") && !receipt.matches("a/b c", b"edited"));
}
