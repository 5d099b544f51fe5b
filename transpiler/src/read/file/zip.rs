//! The programs inside a `.zip`.

use super::{Entry, extension, open_tape, open_text, problem};
use crate::diagnostic::{Diagnostic, printable};
use crate::read::SIZE_LIMIT;
use std::io::{Cursor, Read};
use zip::ZipArchive;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Tapes come first, in the order of the archive, and then listings.
pub fn open(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    let (mut tapes, mut listings, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    let mut unread = Vec::new();
    let members = unpack(name, bytes)?;
    for (member, bytes) in &members {
        let path = format!("{name}/{member}");
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(cause) => {
                unread.push(problem(&path, &format!("cannot be unpacked ({cause})")));
                continue;
            }
        };
        if member == "[Content_Types].xml" {
            let refusal = problem(name, "is a formatted document");
            return Err(refusal.with_hint("save its listing as plain text"));
        }
        match open_tape(&path, bytes) {
            Some(Ok(entries)) => tapes.extend(entries),
            Some(Err(refusal)) => refusals.insert(0, refusal),
            None if is_zip(bytes) => {
                refusals.push(problem(&path, "is a zip inside a zip; unpack it first"))
            }
            None => match open_text(&path, bytes) {
                Ok(entries) => listings.push((extension(member) == "bas", entries)),
                Err(refusal) => refusals.push(refusal),
            },
        }
    }
    // Beside a tape or a .bas file, other text is taken to be instructions.
    let has_better = !tapes.is_empty() || listings.iter().any(|(is_bas, _)| *is_bas);
    listings.retain(|(is_bas, _)| *is_bas || !has_better);
    tapes.extend(listings.into_iter().flat_map(|(_, entries)| entries));
    if let Some(first) = tapes.first_mut() {
        unread.into_iter().for_each(|problem| first.warn(Diagnostic::warning(problem.message)));
        return Ok(tapes);
    }
    let nothing = || problem(name, "is an empty zip");
    Err(unread.into_iter().chain(refusals).next().unwrap_or_else(nothing))
}

/// A name, and the content or why it cannot be had.
type Member = (String, Result<Vec<u8>, String>);

fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<Member>, Diagnostic> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        let cause = printable(&cause.to_string());
        problem(name, &format!("is a zip that is cut short, damaged or locked ({cause})"))
    };
    let too_large = || problem(name, "unpacks to more than the limit of 16 MiB");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    if archive.decompressed_size().is_some_and(|size| size > SIZE_LIMIT as u128) {
        return Err(too_large());
    }
    let (mut members, mut room) = (Vec::new(), SIZE_LIMIT);
    for index in 0..archive.len() {
        let path = archive.name_for_index(index).unwrap_or_default().to_owned();
        if path.ends_with(['/', '\\']) || path.starts_with("__MACOSX/") {
            continue;
        }
        let mut data = Vec::new();
        // The sizes in the directory may lie.
        let outcome = archive
            .by_index(index)
            .and_then(|member| Ok(member.take(room as u64 + 1).read_to_end(&mut data)?));
        room = room.checked_sub(data.len()).ok_or_else(too_large)?;
        members.push((path, outcome.map(|_| data).map_err(|error| error.to_string())));
    }
    Ok(members)
}
