//! The part of the browser's storage that holds this program's tapes.
//!
//! A shelf belongs to one program at one address. Tapes in the storage's earlier versions are read
//! where they lie, and never changed.

use std::collections::{BTreeMap, BTreeSet};

use super::label::{Label, plain_address};
use super::page::{self, Question};
use super::storage;
use crate::data::tape::checksum;
use crate::machine::Program;
use crate::rom::tape::signature::Signature;

/// For each tape. A browser gives a whole site only about 5 MB.
const MOST_BACKUPS: usize = 3;

/// Something in the storage.
pub(super) struct Item {
    pub name: String,
    pub key: String,
}

pub(super) struct Shelf {
    /// The program's name, as it is in keys.
    name: String,
    /// As it was when the shelf was opened. It is stored once the shelf has a tape.
    label: Label,
    /// What this run has saved, which it may replace without keeping.
    written: BTreeMap<String, Vec<u8>>,
}

impl Shelf {
    /// That of this program or an earlier version at this address, or else a new one.
    pub fn open(program: &Program) -> Shelf {
        let (name, address) = (about_page("name"), plain_address(&about_page("path")));
        let signature = Signature::of(program.model, program.texts());
        let parts = program.texts().chain([program.variables]).chain(program.tape.iter().copied());
        let build = checksum(&parts.collect::<Vec<_>>().concat());

        let labels = labels(&name);
        let own = most_alike(&labels, &address, &signature);
        let key = format!("bas2rs-3/{name}/{}", checksum(format!("{build}{address}").as_bytes()));
        let mut label = own.cloned().unwrap_or(Label { key, ..Label::default() });
        if label.base.is_none() {
            inherit_version_2(&mut label, &name, &address);
        }
        if own.is_none() && label.base.is_none() {
            // The page may have been moved. It may as well have been copied, so the two part here.
            let same_builds = labels.iter().filter(|other| other.build == build);
            if let Some(original) = same_builds.max_by_key(|other| other.turn) {
                copy_shelf(original, &mut label);
            }
        }
        // The label follows each edit, so that many small ones never add up to another program.
        (label.build, label.sample) = (build, signature.sample().to_vec());
        label.addresses = vec![address];
        label.turn = labels.iter().map(|other| other.turn).max().unwrap_or(0).saturating_add(1);
        if own.is_some() || label.base.is_some() || !items_under(&label.key).is_empty() {
            label.write();
        }
        Shelf { name, label, written: BTreeMap::new() }
    }

    /// What LOAD can find, in the order of their names.
    pub fn tapes(&self) -> Vec<Item> {
        let label = self.current_label();
        let mut keys = BTreeMap::new();
        let older = [Some(format!("bas2rs/{}", self.name)), label.base].into_iter().flatten();
        for Item { name, key } in older.flat_map(|shelf| items_under(&shelf)) {
            if !label.deleted.contains(&name) {
                keys.insert(name, key);
            }
        }
        keys.extend(tapes_under(&label.key).into_iter().map(|tape| (tape.name, tape.key)));
        keys.into_iter().map(|(name, key)| Item { name, key }).collect()
    }

    /// Each tape's latest first.
    pub fn backups(&self) -> Vec<Item> {
        let mut backups = items_under(&self.label.key);
        backups.retain(|item| backup_of(&item.name).is_some());
        backups.sort_by(|one, other| backup_of(&other.name).cmp(&backup_of(&one.name)));
        backups
    }

    /// The tapes of other programs with this name, each after its page's address. One may be this
    /// program before a rewrite.
    pub fn namesakes(&self) -> Vec<(String, Item)> {
        let (current, older) = (labels(&self.name), version_2_labels(&self.name));
        let own = [Some(self.label.key.clone()), self.current_label().base];
        let mut tapes = Vec::new();
        for label in current.into_iter().chain(older) {
            if !own.contains(&Some(label.key.clone())) {
                let address = label.addresses.last().cloned().unwrap_or_default();
                tapes.extend(
                    tapes_under(&label.key).into_iter().map(|tape| (address.clone(), tape)),
                );
            }
        }
        tapes
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        storage::read(&self.tapes().iter().find(|tape| tape.name == name)?.key)
    }

    /// Keeps a backup of a tape that this run did not write. Gives the new one's key.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> String {
        let (old, key) = (self.read(name), self.key_of(name));
        self.current_label().write();
        // The tape has first claim on what room is left.
        storage::store(&key, bytes);
        let last_written = self.written.insert(name.to_owned(), bytes.to_owned());
        if let Some(old) = old
            && old != bytes
            && Some(&old) != last_written.as_ref()
        {
            self.back_up(name, &old);
        }
        key
    }

    pub fn back_up(&self, name: &str, bytes: &[u8]) {
        let backups = self.backups();
        let numbers: BTreeSet<u32> = (backups.iter().filter_map(|item| backup_of(&item.name)))
            .filter(|&(tape, _)| tape == name)
            .map(|(_, number)| number)
            .collect();
        let key = |number: u32| self.key_of(&format!("{name}.{number}.bak"));
        for &number in numbers.iter().rev().skip(MOST_BACKUPS - 1) {
            storage::discard(&key(number));
        }
        storage::store(&key(numbers.last().map_or(1, |last| last.saturating_add(1))), bytes);
    }

    /// Removes a tape or a backup.
    pub fn remove(&self, name: &str) {
        storage::discard(&self.key_of(name));
        if self.read(name).is_some() {
            let mut label = self.current_label();
            label.deleted.push(name.to_owned());
            label.write();
        }
    }

    /// The Files tab, or another tab, may have changed it.
    fn current_label(&self) -> Label {
        Label::read(&self.label.key).unwrap_or_else(|| self.label.clone())
    }

    fn key_of(&self, name: &str) -> String {
        format!("{}/{name}", self.label.key)
    }
}

/// The tape and the number in `NAME.N.bak`.
pub(super) fn backup_of(name: &str) -> Option<(&str, u32)> {
    let (tape, number) = name.strip_suffix(".bak")?.rsplit_once('.')?;
    Some((tape, number.parse().ok()?))
}

fn about_page(what: &str) -> String {
    page::ask_text(Question::Page, what).unwrap_or_default()
}

fn items_under(key: &str) -> Vec<Item> {
    let item = |name: String| Item { key: format!("{key}/{name}"), name };
    storage::names_under(key).into_iter().map(item).collect()
}

fn tapes_under(key: &str) -> Vec<Item> {
    items_under(key).into_iter().filter(|item| backup_of(&item.name).is_none()).collect()
}

fn labels(name: &str) -> Vec<Label> {
    let shelves = items_under(&format!("bas2rs-3/{name}"));
    shelves.iter().filter_map(|shelf| Label::read(&shelf.key)).collect()
}

fn version_2_labels(name: &str) -> Vec<Label> {
    let shelves = items_under(&format!("bas2rs-2/{name}"));
    shelves.iter().map(|shelf| Label::read_version_2(&shelf.key)).collect()
}

fn most_alike<'a>(labels: &'a [Label], address: &str, signature: &Signature) -> Option<&'a Label> {
    let here = labels.iter().filter(|label| label.addresses.iter().any(|known| known == address));
    let alike = here.filter_map(|label| Some((signature.likeness(&label.sample)?, label)));
    alike.max_by_key(|&(likeness, label)| (likeness, label.turn)).map(|(_, label)| label)
}

fn inherit_version_2(label: &mut Label, name: &str, address: &str) {
    let labels = version_2_labels(name);
    if labels.is_empty() {
        return;
    }
    let listing = about_page("listing");
    let lines = listing.lines().map(|line| {
        line.trim_start_matches(' ').trim_start_matches(|digit: char| digit.is_ascii_digit())
    });
    let statements = lines.flat_map(|line| line.split(':'));
    let signature = Signature::new(statements.map(|text| checksum(text.trim().as_bytes())));
    if let Some(old) = most_alike(&labels, address, &signature) {
        label.base = Some(old.key.clone());
        // That version's list hid only the first version's tapes.
        let own = storage::names_under(&old.key);
        label.deleted.extend(old.deleted.iter().filter(|name| !own.contains(name)).cloned());
    }
}

fn copy_shelf(original: &Label, copy: &mut Label) {
    (copy.base, copy.deleted) = (original.base.clone(), original.deleted.clone());
    for tape in tapes_under(&original.key) {
        if let Some(bytes) = storage::read(&tape.key) {
            storage::store(&format!("{}/{}", copy.key, tape.name), &bytes);
        }
    }
}
