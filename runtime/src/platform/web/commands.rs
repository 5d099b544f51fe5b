//! What the Files tab asks of the module, in place of a game. Its other half is `tapes.js`.

use super::contents::{admit, description, slots, unpacked};
use super::page::{self, Question, Topic};
use super::shelf::{Item, Shelf, backup_of};
use super::storage;
use crate::data::tape::files::spliced;
use crate::spec::Model;

pub(super) fn run(command: &str, model: Model, shelf: &mut Shelf) {
    let name = page::ask_text(Question::Command, "name").unwrap_or_default();
    let tape = page::ask(Question::Command, "bytes").unwrap_or_default();
    match command {
        "list" => list(model, shelf),
        "delete" => shelf.remove(&name),
        "add" | "replace" => {
            let (name, tape) = unpacked(model, &name, &tape);
            match admit(model, &name, &tape) {
                Ok(name) => add(model, shelf, &name, &tape, command == "replace"),
                Err(why) => answer(&["refused", &why]),
            }
        }
        _ => {}
    }
}

/// A row of the answer. Its first field says what it is.
fn answer(fields: &[&str]) {
    page::tell(Topic::Answer, fields.join("\t"));
}

fn list(model: Model, shelf: &Shelf) {
    let row = |list: &str, Item { name, key }: Item, address: &str| {
        let Some(tape) = storage::read(&key) else { return };
        let file = backup_of(&name).map_or(name.as_str(), |(file, _)| file);
        answer(&[list, &key, &name, file, &description(model, file, &tape), address]);
    };
    shelf.tapes().into_iter().for_each(|tape| row("own", tape, ""));
    shelf.backups().into_iter().for_each(|backup| row("backup", backup, ""));
    shelf.namesakes().into_iter().for_each(|(address, tape)| row("namesake", tape, &address));
}

/// LOAD would find only one of two files in the same slot, whatever their tapes are called. So the
/// stored one must go, if the player agrees.
fn add(model: Model, shelf: &mut Shelf, name: &str, tape: &[u8], may_replace: bool) {
    let new_slots = slots(model, tape);
    let mut rivals: Vec<(String, Vec<u8>)> = (shelf.tapes().into_iter())
        .filter_map(|stored| Some((stored.name, storage::read(&stored.key)?)))
        .collect();
    rivals.retain(|(other, stored)| {
        other.eq_ignore_ascii_case(name)
            || slots(model, stored).iter().any(|slot| new_slots.contains(slot))
    });
    if !rivals.is_empty() && !may_replace {
        for (other, stored) in &rivals {
            answer(&[
                "rival",
                &format!("Stored: {other}, with {}", description(model, other, stored)),
            ]);
        }
        return answer(&[
            "rival",
            &format!("New: {name}, with {}", description(model, name, tape)),
        ]);
    }
    // It takes the name of a tape that it wholly replaces, and leaves the others their other files.
    let rest_of = |stored: &[u8]| {
        let shared = slots(model, stored).into_iter().filter(|slot| new_slots.contains(slot));
        shared.fold(stored.to_vec(), |rest, slot| spliced(&rest, &slot, &[]))
    };
    let is_superseded =
        |stored: &[u8]| slots(model, stored).is_empty() || rest_of(stored).is_empty();
    let place = match rivals.iter().find(|(_, stored)| is_superseded(stored)) {
        Some((other, _)) => other.as_str(),
        None => name,
    };
    let kept = match rivals.iter().find(|(other, _)| other == place) {
        Some((_, stored)) if !is_superseded(stored) => rest_of(stored),
        _ => Vec::new(),
    };
    let key = shelf.write(place, &[tape, &kept].concat());
    for (other, stored) in rivals.iter().filter(|(other, _)| other != place) {
        if is_superseded(stored) {
            shelf.back_up(other, stored);
            shelf.remove(other);
        } else {
            shelf.write(other, &rest_of(stored));
        }
    }
    page::tell(Topic::Saved, key);
}
