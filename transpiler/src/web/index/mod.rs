//! A site's front page. It is whole without its script, which only searches and filters.

use super::markup::{escaped, filled, full_name};
use crate::Machine;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The files in each program's folder, beside its tape.
pub const PAGE: &str = "index.html";
pub const PICTURE: &str = "picture.png";

/// What the index says of a program. A site stores it, so its fields keep their names.
#[derive(Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub machine: Machine,
    pub remark: String,
    pub tape: Option<String>,
    pub has_picture: bool,
}

pub struct Listed<'a> {
    /// From the index to the program's folder, with nothing in it that an address must encode.
    pub folder: String,
    /// Its file's name.
    pub origin: String,
    pub card: &'a Card,
}

pub fn index(title: &str, programs: &[Listed]) -> String {
    let mut machines = BTreeMap::new();
    programs.iter().for_each(|it| *machines.entry(full_name(it.card.machine)).or_insert(0) += 1);
    let filter = |(name, count)| {
        format!(
            r#"<label><input type="radio" name="machine" value="{name}">{name} <small>{count}</small></label>"#
        )
    };
    let values = [
        ("title", escaped(title)),
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("style", [include_str!("../page/theme.css"), include_str!("index.css")].concat()),
        ("script", include_str!("index.js").to_owned()),
        ("count", programs.len().to_string()),
        ("filters", machines.into_iter().map(filter).collect()),
        ("cards", programs.iter().map(card).collect()),
    ];
    filled(include_str!("index.html"), &values)
}

fn card(Listed { folder, origin, card }: &Listed) -> String {
    let picture =
        format!(r#"<img src="{folder}/{PICTURE}" alt="" width="320" height="240" loading="lazy">"#);
    let tape = |tape: &str| {
        format!(r#"<a class="tape" href="{folder}/{}" download>Tape</a>"#, escaped(tape))
    };
    let values = [
        ("page", format!("{folder}/{PAGE}")),
        ("picture", if card.has_picture { picture } else { String::new() }),
        ("title", escaped(&card.title)),
        ("machine", full_name(card.machine).to_owned()),
        ("short", card.machine.spelling()),
        ("origin", escaped(origin)),
        ("remark", escaped(&card.remark)),
        ("tape", card.tape.as_deref().map(tape).unwrap_or_default()),
    ];
    filled(include_str!("card.html"), &values)
}
