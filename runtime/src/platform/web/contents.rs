//! What a tape holds, for the Files tab.

use crate::data::tape::files::{files_on, slot};
use crate::data::tape::p::Saved;
use crate::data::tape::{tap, tzx};
use crate::rom::tape::zx81_file_saved_as;
use crate::spec::{Family, Model};

/// Such as `Bytes: best (26 bytes)`.
pub(super) fn description(model: Model, name: &str, tape: &[u8]) -> String {
    let files = match model.family() {
        Family::Colour if is_whole_tap(tape) => {
            let titles = files_on(tape).into_iter().map(|file| {
                let name = file.header.name.trim_ascii_end().iter().map(|&code| match code {
                    b' '..=b'~' => char::from(code),
                    _ => '?',
                });
                format!("{}: {}", file.header.kind.title(), name.collect::<String>())
            });
            titles.collect::<Vec<_>>().join(", ")
        }
        Family::Zx81 if Saved::read(tape).is_ok() => {
            format!("Program: {}", name.to_ascii_uppercase().trim_end_matches(".P"))
        }
        _ => "Damaged".to_owned(),
    };
    format!("{files} ({} bytes)", tape.len())
}

/// A `.tzx` file as the `.tap` or `.p` file that it holds, and any other as it is.
pub(super) fn unpacked(model: Model, name: &str, file: &[u8]) -> (String, Vec<u8>) {
    let Some(rest) = file.strip_prefix(tzx::SIGNATURE) else { return (name.into(), file.into()) };
    let mut rest = rest.get(tzx::VERSION.len()..).unwrap_or_default();
    let blocks: Vec<_> = std::iter::from_fn(|| Some(tzx::take_block(&mut rest)?.0)).collect();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match model.family() {
        Family::Colour => {
            let has_bytes = |block: &&tzx::Block| {
                matches!(block.id, tzx::STANDARD | tzx::TURBO | tzx::PURE_DATA)
                    && block.body.len() <= tap::MOST_DATA + 2
            };
            (
                format!("{stem}.tap"),
                tap::join(blocks.iter().filter(has_bytes).map(|block| block.body)),
            )
        }
        Family::Zx81 => {
            let first = blocks.iter().find(|block| block.id == tzx::GENERALISED);
            (
                format!("{stem}.p"),
                first.and_then(|block| zx81_file(block.body)).unwrap_or(file).into(),
            )
        }
    }
}

/// A generalised block ends with its bits, of which the first are the name. That ends in an inverse letter.
fn zx81_file(body: &[u8]) -> Option<&[u8]> {
    const BIT_COUNT: std::ops::Range<usize> = 8..12;
    let length = tzx::little_endian(body.get(BIT_COUNT)?) / 8;
    let bytes = &body[body.len().checked_sub(length)?..];
    Some(&bytes[bytes.iter().position(|&code| code >= 128)? + 1..])
}

/// The name to store an added tape under, or why this machine could not LOAD from it, as the rest of
/// a sentence.
pub(super) fn admit(model: Model, name: &str, tape: &[u8]) -> Result<String, String> {
    let (is_tap, is_p) = (is_whole_tap(tape), Saved::read(tape).is_ok());
    let (ending, is_loadable) = match model.family() {
        Family::Colour => (".tap", is_tap),
        Family::Zx81 => (".p", is_p),
    };
    if tape.is_empty() {
        Err("is empty".into())
    } else if !is_loadable && is_tap {
        Err("is a Spectrum's or TS2068's tape, which a ZX81 cannot load".into())
    } else if !is_loadable && is_p {
        Err("is a ZX81's program, which this machine cannot load".into())
    } else if !is_loadable {
        Err(format!("is not a {ending} or .tzx file that LOAD can read, or is damaged"))
    } else if !name.to_ascii_lowercase().ends_with(ending) {
        Err(format!("needs a name that ends in {ending}"))
    } else {
        let plain_name = name.replace(|sign: char| sign.is_control() || sign == '/', "_");
        Ok(match model.family() {
            Family::Colour => plain_name,
            // LOAD finds a `.p` file by its name alone, which may have been changed.
            Family::Zx81 => zx81_file_saved_as(tape).unwrap_or(plain_name),
        })
    }
}

/// The slot of each file on a tape. A `.p` file goes by its own name, and has none.
pub(super) fn slots(model: Model, tape: &[u8]) -> Vec<Vec<u8>> {
    match model.family() {
        Family::Colour => files_on(tape).iter().map(|file| slot(&file.header)).collect(),
        Family::Zx81 => Vec::new(),
    }
}

/// Whether it has a file, every block is sound, and every header has its data.
fn is_whole_tap(tape: &[u8]) -> bool {
    let ((blocks, is_cut), files) = (tap::split(tape), files_on(tape));
    !is_cut
        && blocks.iter().all(|block| tap::is_sound(block))
        && !files.is_empty()
        && files.iter().all(|file| file.data.is_some())
}
