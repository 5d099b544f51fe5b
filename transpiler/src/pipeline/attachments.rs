//! Puts the plain files that a listing LOADs as CODE on its tape, so that a build carries them.

use crate::ast::{Expr, Stmt, TapeAction, TapeContent, Tree};
use crate::detokenise::plain_text;
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::options::Neighbours;
use crate::outline::{Outline, Step, constant_word};
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use std::collections::HashMap;

const SCREEN_ADDRESS: u16 = 16384;
const SCREEN_LENGTH: usize = 6912;

pub fn attach(image: &mut Image, tree: &Tree, files: &dyn Neighbours, found: &mut Vec<Diagnostic>) {
    let (mut tape, mut names) = (Vec::new(), HashMap::new());
    for step in &Outline::new(image, tree).steps {
        let Some((codes, start)) = sought(step) else { continue };
        let name = plain_text(image.model, codes);
        let Some(read) = files.read(&name) else { continue };
        let error = |cause: &str| step.underline(Diagnostic::error(format!("`{name}` {cause}")));
        let other = names.insert(tap::padded_name(codes), name.clone());
        match (read, start) {
            _ if other.as_ref().is_some_and(|other| *other != name) => {
                found.push(error(
                    "starts with the same ten letters as another file, and LOAD reads no more",
                ));
            }
            (Err(cause), _) => found.push(error(&cause)),
            (Ok(bytes), None) if bytes.len() != SCREEN_LENGTH => {
                let hint = "a plain file has none of its own: write it after CODE";
                found.push(error("is loaded with no address").with_hint(hint));
            }
            (Ok(bytes), _) if other.is_none() => {
                let start = start.and_then(|start| constant_word(image.model, start));
                let header = Header {
                    kind: Kind::Bytes,
                    name: tap::padded_name(codes),
                    length: bytes.len() as u16,
                    start: start.unwrap_or(SCREEN_ADDRESS),
                    text_length: tap::NO_AUTO_START,
                };
                tape.extend(header.file(&bytes));
            }
            (Ok(_), _) => {}
        }
    }
    if !tape.is_empty() {
        image.later_blocks =
            tap::split(&tape).0.into_iter().map(Vec::from).collect::<Vec<_>>().into();
    }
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
