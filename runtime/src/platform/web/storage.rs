//! The browser's storage, which pages may share. Its other half is `storage.js`.

use super::page::{self, Question};

pub(super) use page::{discard, store};

pub(super) fn read(key: &str) -> Option<Vec<u8>> {
    page::ask(Question::Stored, key)
}

/// The names that are one level below `key`, in order.
pub(super) fn names_under(key: &str) -> Vec<String> {
    let mut names = lines(Question::KeysUnder, key);
    names.sort();
    names
}

/// The items of an array in the JSON object that is stored under `key`.
pub(super) fn json_array(key: &str, field: &str) -> Vec<String> {
    lines(Question::StoredArray, &format!("{field} {key}"))
}

fn lines(question: Question, name: &str) -> Vec<String> {
    page::ask_text(question, name).unwrap_or_default().lines().map(String::from).collect()
}
