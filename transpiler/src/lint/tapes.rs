//! LOADs whose block is not on the program's own tape.

use super::warn;
use crate::ast::{Expr, Stmt, TapeAction, TapeContent};
use crate::detokenise::plain_text;
use crate::diagnostic::Diagnostic;
use crate::outline::Outline;
use bas2rs_runtime::tape::tap::{Header, Kind, padded_name};
use std::collections::HashSet;

pub fn warnings(outline: &Outline) -> Vec<Diagnostic> {
    let headers = outline.image.later_blocks.iter().filter_map(|block| Header::read(block));
    // The kinds and names that will be found. `None` is the name that the text does not tell.
    let mut available = HashSet::new();
    let mut offer = |kind, name| available.extend([(kind, name), (kind, Some(ANY_NAME))]);
    headers.for_each(|header| offer(header.kind, Some(header.name)));
    for kind in outline.kinds() {
        // What the program saves, it can load on a later run.
        if let Stmt::Tape { action: TapeAction::Save, name, content } = kind {
            offer(kind_of(content).0, literal(name).map(padded_name));
        }
    }

    let missing = outline.steps.iter().filter_map(|step| {
        let Stmt::Tape { action: TapeAction::Load | TapeAction::Merge, name, content } = step.kind
        else {
            return None;
        };
        let ((kind, noun), name) = (kind_of(content), literal(name)?);
        let names = [Some(padded_name(name)), None];
        if names.iter().any(|&name| available.contains(&(kind, name))) {
            return None;
        }
        let named = match name {
            [] => String::new(),
            _ => format!(" named \"{}\"", plain_text(outline.image.model, name)),
        };
        Some(warn(
            step,
            format!("no block of {noun}{named} comes after this program on its tape"),
            "it will be looked for among the tapes in the folder that `--tapes` names",
        ))
    });
    missing.collect()
}

/// `LOAD ""` takes the first block of its kind.
const ANY_NAME: [u8; 10] = [b' '; 10];

fn literal(name: &Expr) -> Option<&[u8]> {
    if let Expr::Text { bytes, .. } = name { Some(bytes) } else { None }
}

fn kind_of(content: &TapeContent) -> (Kind, &'static str) {
    match content {
        TapeContent::Program { .. } => (Kind::Program, "BASIC"),
        TapeContent::Code { .. } => (Kind::Bytes, "CODE"),
        TapeContent::Screen => (Kind::Bytes, "SCREEN$"),
        TapeContent::Data { is_text: false, .. } => (Kind::Numbers, "numeric DATA"),
        TapeContent::Data { is_text: true, .. } => (Kind::Characters, "string DATA"),
    }
}
