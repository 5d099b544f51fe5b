mod cassettes;
mod damage;
mod files;
mod fuzz;
mod headers;
mod listings;
mod machines;
mod packings;
mod properties;
mod slips;
mod snapshots;
mod tzx;

use super::Reading;
use crate::image::Image;
use crate::list;
use crate::{Input, Machine, Options};
use bas2rs_runtime::Model;

const MODELS: [Model; 3] = [Model::Ts2068, Model::Spectrum, Model::Zx81];

fn read(files: &[(&str, impl AsRef<[u8]>)], options: &Options) -> Reading {
    let inputs: Vec<_> =
        files.iter().map(|(name, bytes)| Input::new(name, bytes.as_ref())).collect();
    super::read(&inputs, options)
}

fn reading(bytes: impl AsRef<[u8]>, model: Option<Model>) -> Reading {
    read(
        &[("test", bytes)],
        &Options { machine: model.map(|model| Machine::of(model, 50)), ..Options::default() },
    )
}

/// The image of a file that has no errors.
#[track_caller]
fn image(bytes: impl AsRef<[u8]>, model: Option<Model>) -> Image {
    let reading = reading(&bytes, model);
    let is_sound =
        reading.damage.is_empty() && !reading.diagnostics.iter().any(|note| note.is_error());
    assert!(is_sound, "{}\n{}", messages(&reading), String::from_utf8_lossy(bytes.as_ref()));
    reading.image.unwrap()
}

/// The lines, with ` | ` between them.
fn shown(image: &Image) -> String {
    let lines = image.lines.iter().map(|line| list::line_text(image.model, line));
    lines.collect::<Vec<_>>().join(" | ")
}

fn messages(reading: &Reading) -> String {
    let rows =
        reading.diagnostics.iter().chain(&reading.damage).chain(&reading.needs_start).map(|note| {
            format!(
                "{:?} {:?}: {} {}\n",
                note.severity,
                note.line,
                note.message,
                note.hint().unwrap_or_default()
            )
        });
    rows.collect()
}

#[track_caller]
fn assert_says(reading: &Reading, expected: &str) {
    let said = messages(reading);
    assert!(said.contains(expected), "wanted `{expected}`, but it said:\n{said}");
}

#[track_caller]
fn assert_lists_back(original: &Image) {
    let listing = list::listing(original);
    let read_back = image(&listing, None);
    assert_eq!(read_back.model, original.model, "{listing}");
    assert_eq!(read_back.variables, original.variables, "{listing}");
    assert_eq!(read_back.auto_start, list::start(original), "{listing}");
    let regular = Image { irregular_text: None, ..original.clone() };
    assert!(read_back.text() == regular.text(), "{listing}\nbecame\n{}", list::listing(&read_back));
}
