//! Listings for unit tests.

use crate::ast::Tree;
use crate::image::Image;
use crate::parse::parse;
use crate::read::{Options, read};
use bas2rs_runtime::Model;

pub fn image(model: Model, listing: &str) -> Image {
    let reading =
        read(&[("test.bas", listing)], &Options { model: Some(model), ..Options::default() });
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
