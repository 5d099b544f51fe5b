//! Listings for unit tests.

use crate::ast::Tree;
use crate::image::Image;
use crate::parse::parse;
use crate::read::{Reading, read};
use crate::{Input, Machine, Options};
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
