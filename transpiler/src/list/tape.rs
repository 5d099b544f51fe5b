//! A program as a `.tap` or `.p` file.

use crate::diagnostic::Diagnostic;
use crate::image::{Image, StoredLine};
use crate::read::{self, stamp};
use crate::{Input, Options};
use bas2rs_runtime::tape::p::{SYSTEM_LENGTH, Saved, tape_name};
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use bas2rs_runtime::{Family, charset};

/// The program with its variables and auto-start line, and then the rest of its tape.
pub fn tap_file(image: &Image) -> Result<Vec<u8>, Diagnostic> {
    saved_by(Family::Colour, image, "on a .tap", "write a .p file")?;
    let mut file = as_saved(image)?;
    let choice = read::read(&[Input::new("", &file)], &Options::default()).choice;
    if choice.is_some_and(|choice| choice.machine.model() != image.model) {
        file.extend(tap::join(stamp::block(image)));
    }
    Ok(file)
}

/// A `.tap` of only what a colour machine would record.
fn as_saved(image: &Image) -> Result<Vec<u8>, Diagnostic> {
    let text = image.text();
    let data = [&text[..], &image.variables].concat();
    if data.len() > tap::MOST_DATA
        || image.later_blocks.iter().any(|block| block.len() > u16::MAX.into())
    {
        return Err(too_large());
    }
    let code = |character| charset::from_unicode(image.model, character).unwrap_or(b' ');
    let name: Vec<u8> = image.name.chars().map(code).collect();
    let header = Header {
        kind: Kind::Program,
        name: tap::padded_name(&name),
        length: data.len() as u16,
        start: image.auto_start.unwrap_or(tap::NO_AUTO_START),
        text_length: text.len() as u16,
    };
    Ok([header.file(&data), tap::join(image.later_blocks.iter())].concat())
}

pub fn p_file(image: &Image) -> Result<Vec<u8>, Diagnostic> {
    saved_by(Family::Zx81, image, "in a .p file", "write a .tap, or add `--machine zx81`")?;
    let (system, display) = image.zx81_state.split_at_checked(SYSTEM_LENGTH).unwrap_or_default();
    let resume_at = image.auto_start.map(|first| {
        image.lines.iter().take_while(|line| line.number < first).map(StoredLine::size).sum()
    });
    let saved =
        Saved { system, text: &image.text(), display, variables: &image.variables, resume_at };
    saved.file_at(image.zx81_frame_rate).ok_or_else(too_large)
}

/// What the machine would record for the program and the rest of its tape.
pub fn blocks(image: &Image) -> Result<Vec<Vec<u8>>, Diagnostic> {
    Ok(match image.model.family() {
        Family::Colour => split(&as_saved(image)?),
        Family::Zx81 => {
            [&[[tape_name(&image.name), p_file(image)?].concat()], &*image.later_blocks].concat()
        }
    })
}

/// The same for a form that has no place of its own for the machine's name.
pub fn stamped_blocks(image: &Image) -> Result<Vec<Vec<u8>>, Diagnostic> {
    match image.model.family() {
        Family::Colour => Ok(split(&tap_file(image)?)),
        Family::Zx81 => blocks(image),
    }
}

fn split(file: &[u8]) -> Vec<Vec<u8>> {
    tap::split(file).0.into_iter().map(Vec::from).collect()
}

fn saved_by(family: Family, image: &Image, place: &str, hint: &str) -> Result<(), Diagnostic> {
    let error = Diagnostic::error(format!("a {} program cannot go {place}", image.model.name()));
    if image.model.family() == family { Ok(()) } else { Err(error.with_hint(hint)) }
}

fn too_large() -> Diagnostic {
    Diagnostic::error("the program is too large for a real machine's tape")
}
