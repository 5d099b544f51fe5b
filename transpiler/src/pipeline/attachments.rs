//! Puts the plain files that a listing LOADs as CODE on its tape, so that a build carries them.

use crate::ast::{Expr, Stmt, TapeAction, TapeContent, Tree};
use crate::detokenise::plain_text;
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::options::Neighbours;
use crate::outline::{Outline, Step, constant_word};
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use std::collections::hash_map::{Entry, HashMap};

const SCREEN_ADDRESS: u16 = 16384;
const SCREEN_LENGTH: usize = 6912;

pub fn attach(image: &mut Image, tree: &Tree, files: &dyn Neighbours, found: &mut Vec<Diagnostic>) {
    let outline = Outline::new(image, tree);
    let loads: Vec<_> =
        outline.steps.iter().filter_map(|step| Some((step, sought(step)?))).collect();
    let (mut tape, mut carried) = (Vec::new(), HashMap::new());
    let mut names = Vec::new();
    for &(step, (codes, start)) in &loads {
        let name = plain_text(image.model, codes);
        let Some(read) = files.read(&name) else { continue };
        let bytes = match read {
            Ok(bytes) => bytes,
            Err(cause) => {
                found.push(error(step, &name, &cause));
                continue;
            }
        };
        let is_screen = bytes.len() == SCREEN_LENGTH;
        if start.is_none() && !is_screen {
            let hint = "a plain file has none of its own: write it after CODE";
            found.push(error(step, &name, "is loaded with no address").with_hint(hint));
        }
        if let Entry::Vacant(entry) = carried.entry(tap::padded_name(codes)) {
            let own_start = start.and_then(|start| constant_word(image.model, start));
            let header = Header {
                kind: Kind::Bytes,
                name: *entry.key(),
                length: bytes.len() as u16,
                start: own_start.filter(|_| !is_screen).unwrap_or(SCREEN_ADDRESS),
                text_length: tap::NO_AUTO_START,
            };
            tape.extend(header.file(&bytes));
            entry.insert(codes);
            names.push(name);
        }
    }
    for (step, (codes, _)) in loads {
        if carried.get(&tap::padded_name(codes)).is_some_and(|&other| other != codes) {
            let cause = "starts with the same ten letters as another file, and LOAD reads no more";
            found.push(error(step, &plain_text(image.model, codes), cause));
        }
    }
    if !tape.is_empty() {
        image.later_blocks =
            tap::split(&tape).0.into_iter().map(Vec::from).collect::<Vec<_>>().into();
        image.plain_files = names;
    }
}

fn error(step: &Step, name: &str, cause: &str) -> Diagnostic {
    step.underline(Diagnostic::error(format!("`{name}` {cause}")))
}

/// The name and the address in a LOAD of bytes from tape.
fn sought<'a>(step: &Step<'a>) -> Option<(&'a [u8], Option<&'a Expr>)> {
    let Stmt::Tape {
        action: TapeAction::Load,
        name: Expr::Text { bytes, .. },
        content,
        is_on_ram_disk: false,
    } = step.kind
    else {
        return None;
    };
    match content {
        TapeContent::Code { start, .. } => Some((bytes, start.as_ref())),
        TapeContent::Screen => Some((bytes, None)),
        TapeContent::Program { .. } | TapeContent::Data { .. } => None,
    }
}
