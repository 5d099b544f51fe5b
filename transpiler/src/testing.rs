//! Listings for unit tests.

use crate::ast::Tree;
use crate::image::Image;
use crate::parse::parse;
use crate::read::{Reading, read};
use crate::{Diagnostic, Input, Machine, Options};
use bas2rs_runtime::Model;

pub fn reading(model: Model, listing: &str) -> Reading {
    let options = Options { machine: Some(Machine::of(model, 50)), ..Options::default() };
    read(&[Input::new("test.bas", listing.as_bytes())], &options)
}

pub fn image(model: Model, listing: &str) -> Image {
    let reading = reading(model, listing);
    assert!(
        !reading.diagnostics.iter().any(|d| d.is_error()),
        "{listing}: {:?}",
        reading.diagnostics
    );
    reading.image.expect("a listing with no error has an image")
}

pub fn program(model: Model, listing: &str) -> (Image, Tree) {
    let image = image(model, listing);
    let (tree, errors) = parse(&image, false);
    assert_eq!(errors, [], "{listing}");
    (image, tree)
}

pub fn diagnostics(listing: &str) -> Vec<Diagnostic> {
    crate::check(&[Input::new("test.bas", listing.as_bytes())], &Options::default())
}

/// The listing after the fix of its first diagnostic.
pub fn fixed(listing: &str) -> String {
    let mut rows: Vec<Vec<char>> = listing.lines().map(|row| row.chars().collect()).collect();
    for edit in diagnostics(listing)[0].fix().iter().rev() {
        let ((row, start), (_, end)) = (edit.range.start, edit.range.end);
        rows[row - 1].splice(start - 1..end - 1, edit.text.chars());
    }
    rows.into_iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}
