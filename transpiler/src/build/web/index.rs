//! A site's front page. It is whole without its script, which only searches and filters.

use super::markup::{escaped, filled, full_name};
use crate::Machine;
use std::collections::BTreeMap;

/// The files in each program's folder, beside its tape.
pub const PAGE: &str = "index.html";
pub const PICTURE: &str = "picture.png";

/// A program that can be played.
pub struct Card<'a> {
    /// From the index to the program's folder, with nothing in it that an address must encode.
    pub folder: String,
    pub title: &'a str,
    pub machine: Machine,
    /// Its file's name.
    pub origin: &'a str,
    pub remark: &'a str,
    pub tape: Option<&'a str>,
    pub has_picture: bool,
}

pub fn index(title: &str, cards: &[Card]) -> String {
    let mut machines = BTreeMap::new();
    cards.iter().for_each(|card| *machines.entry(full_name(card.machine)).or_insert(0) += 1);
    let filter = |(name, count)| {
        format!(
            r#"<label><input type="radio" name="machine" value="{name}">{name} <small>{count}</small></label>"#
        )
    };
    let values = [
        ("title", escaped(title)),
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("style", [include_str!("page/theme.css"), include_str!("site/index.css")].concat()),
        ("script", include_str!("site/index.js").to_owned()),
        ("count", cards.len().to_string()),
        ("filters", machines.into_iter().map(filter).collect()),
        ("cards", cards.iter().map(card).collect()),
    ];
    filled(include_str!("site/index.html"), &values)
}

fn card(card: &Card) -> String {
    let folder = &card.folder;
    let picture =
        format!(r#"<img src="{folder}/{PICTURE}" alt="" width="320" height="240" loading="lazy">"#);
    let tape =
        card.tape.map(|tape| format!(r#"<a href="{folder}/{}" download>Tape</a>"#, escaped(tape)));
    let values = [
        ("page", format!("{folder}/{PAGE}")),
        ("picture", if card.has_picture { picture } else { String::new() }),
        ("title", escaped(card.title)),
        ("machine", full_name(card.machine).to_owned()),
        ("origin", escaped(card.origin)),
        ("remark", escaped(card.remark)),
        ("tape", tape.unwrap_or_default()),
    ];
    filled(include_str!("site/card.html"), &values)
}
