//! The places where a name may stand without being one of the index's words, so that no rename
//! can follow it: a string that VAL is given, and a line with an error.

use super::document::Document;
use super::index::Index;
use super::words::{Extent, Kind, Name, Word, extent};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::prelude::{Saved, saved_variables};
use bas2rs_runtime::{Model, charset};

/// The text of a line that has an error and may hold the name. A letter must stand alone.
pub fn bad_line_with<'a>(document: &'a Document, name: &Name) -> Option<&'a str> {
    let (index, letters) = (document.index(), name.letters.to_lowercase());
    let errors = document.facts().diagnostics.iter().filter(|found| found.is_error());
    let mut lines = errors.filter_map(|error| error.span).map(|span| {
        index.line_at(span.start as usize).map_or(extent(span), |line| index.lines[line].clone())
    });
    let may_hold = |line: &Extent| {
        let text = index.text.get(line.clone()).unwrap_or_default().to_lowercase();
        let is_written = match letters.len() {
            1 => text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == letters),
            _ => text.replace(' ', "").contains(&letters),
        };
        is_written || index.uses(name).any(|word| line.contains(&word.extent.start))
    };
    index.text.get(lines.find(may_hold)?)
}

/// A string that VAL may be given and would find the name in, as the user knows it.
pub fn formula_with(index: &Index, name: &Name) -> Option<String> {
    let is_val = |word: &Word| matches!(word.kind, Kind::Keyword(Keyword::Val | Keyword::ValText));
    // Where the names of VAL's string are words themselves, so is its opening quote.
    let is_quote = |word: &Word| {
        word.kind == Kind::Text && index.text[word.extent.clone()].chars().count() == 1
    };
    if !index.words.windows(2).any(|pair| is_val(&pair[0]) && !is_quote(&pair[1])) {
        return None;
    }
    let (model, written) = (index.image.model, name.written());
    let holds_name = |codes: &[u8]| names_in(model, codes).contains(&written);
    for (line, place) in index.image.lines.iter().zip(&index.lines) {
        for word in index.words_in(place).iter().filter(|word| word.kind == Kind::Text) {
            let stored = line.bytes.iter().zip(&line.spans);
            let own = stored.filter(|(_, span)| word.extent.contains(&(span.start as usize)));
            if holds_name(&Vec::from_iter(own.map(|(&code, _)| code))) {
                return Some(index.text[word.extent.clone()].to_owned());
            }
        }
    }
    let saved = saved_variables(model, &index.image.variables).into_iter().find(|saved| {
        matches!(&saved.value, Saved::Text(bytes) | Saved::Characters { bytes, .. } if holds_name(bytes))
    });
    saved.map(|saved| format!("the saved string `{}`", saved.name))
}

/// VAL passes over spaces and colour codes, so "Press x now" has one long name and no `x`.
fn names_in(model: Model, codes: &[u8]) -> Vec<String> {
    let (mut text, mut at) = (String::new(), 0);
    while let Some(&code) = codes.get(at) {
        let ignored = charset::ignored_length(model, code);
        if ignored == 0 {
            text.push(charset::to_ascii(model, code).unwrap_or(0).to_ascii_lowercase().into());
        }
        at += ignored.max(1);
    }
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '$').map(String::from).collect()
}
