//! The programs inside a `.zip`.

use super::{name::extension, plain};
use crate::diagnostic::Diagnostic;
use crate::read::found::{Content, FoundProgram};
use crate::read::refusal::{SIZE_LIMIT, UNPACKS_TOO_LARGE, problem};
use std::io::{Cursor, Read};
use zip::ZipArchive;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Tapes come first, in the order of the archive, and then listings.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<FoundProgram>, Diagnostic> {
    let too_large = || problem(name, UNPACKS_TOO_LARGE);
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| {
        problem(name, &format!("is a zip that is cut short or damaged ({cause})"))
    })?;
    if archive.decompressed_size().is_some_and(|size| size > SIZE_LIMIT as u128) {
        return Err(too_large());
    } else if archive.index_for_name("[Content_Types].xml").is_some() {
        return Err(
            problem(name, "is a formatted document").with_hint("save its listing as plain text")
        );
    }
    let [mut tapes, mut listings, mut others] = [(); 3].map(|()| Vec::new());
    let (mut unread, mut refusals, mut room) = (Vec::new(), Vec::new(), SIZE_LIMIT);
    for index in 0..archive.len() {
        let path = format!("{name}/{}", archive.name_for_index(index).unwrap_or_default());
        if path.ends_with(['/', '\\']) || path[name.len()..].starts_with("/__MACOSX/") {
            continue;
        }
        let mut bytes = Vec::new();
        // The sizes in the directory may lie.
        let outcome = archive
            .by_index(index)
            .and_then(|member| Ok(member.take(room as u64 + 1).read_to_end(&mut bytes)?));
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        let mut opened = outcome.map(|_| plain::open(&path, &bytes));
        if let Ok(Ok(entries)) = &mut opened {
            let member = archive.name_for_index(index);
            entries.iter_mut().for_each(|entry| entry.member = member.map(String::from));
        }
        match opened {
            Err(cause) => unread.push(problem(&path, &format!("cannot be unpacked ({cause})"))),
            _ if is_zip(&bytes) => {
                refusals.push(problem(&path, "is a zip inside a zip; unpack it first"))
            }
            Ok(Err(refusal)) if plain::tape(&path, &bytes).is_some() => refusals.insert(0, refusal),
            Ok(Err(refusal)) => refusals.push(refusal),
            Ok(Ok(entries)) => match entries[0].content {
                Content::Text(_) if extension(&path) == "bas" => listings.extend(entries),
                Content::Text(_) => others.extend(entries),
                Content::Saved(_) | Content::Damaged(_) => tapes.extend(entries),
            },
        }
    }
    tapes.append(&mut listings);
    // Beside a tape or a .bas file, other text is taken to be instructions.
    let mut entries = if tapes.is_empty() { others } else { tapes };
    let Some(first) = entries.first_mut() else {
        return Err(unread
            .into_iter()
            .chain(refusals)
            .next()
            .unwrap_or(problem(name, "is an empty zip")));
    };
    first.warnings.extend(unread.into_iter().map(Diagnostic::into_warning));
    Ok(entries)
}
