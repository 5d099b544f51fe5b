//! LOADs whose block is not on the program's own tape.

use super::context::Context;
use crate::ast::{Expr, Stmt, TapeAction, TapeContent};
use crate::detokenise::plain_text;
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::tape::tap::{Header, Kind, padded_name};
use std::collections::HashSet;

pub fn warnings(Context { outline, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let headers = outline.image.later_blocks.iter().filter_map(|block| Header::read(block));
    // The kinds and names that will be found. `None` is the name that the text does not tell.
    let mut available = HashSet::new();
    let mut offer = |kind, name| available.extend([(kind, name), (kind, Some(ANY_NAME))]);
    headers.for_each(|header| offer(header.kind, Some(header.name)));
    for kind in outline.kinds() {
        // What the program saves, it can load on a later run.
        if let Stmt::Tape { action: TapeAction::Save, name, content, is_on_ram_disk: false } = kind
        {
            offer(kind_of(content).0, literal(name).map(padded_name));
        }
    }

    let missing = outline.steps.iter().filter_map(|step| {
        let Stmt::Tape {
            action: TapeAction::Load | TapeAction::Merge,
            name,
            content,
            is_on_ram_disk: false,
        } = step.kind
        else {
            return None;
        };
        let ((kind, noun), name) = (kind_of(content), literal(name)?);
        let names = [Some(padded_name(name)), None];
        let name = plain_text(outline.image.model, name);
        let may_be_saved =
            ["$", &name.to_lowercase().replace(' ', "")].map(|it| bad_lines.may_mention(it));
        if may_be_saved.contains(&true)
            || names.iter().any(|&name| available.contains(&(kind, name)))
        {
            return None;
        }
        let is_like_a_file = name.contains('.') && !outline.image.from_tape;
        let named = if name.is_empty() { name } else { format!(" named \"{name}\"") };
        let message = format!("no block of {noun}{named} comes after this program on its tape");
        let hint = if kind == Kind::Bytes && is_like_a_file {
            "a plain file must lie beside the listing with just this name, and be no link"
        } else {
            "it will be looked for among the tapes in the folder that `--tapes` names"
        };
        Some(step.warn("missing-block", message, hint))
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

#[cfg(test)]
mod tests {
    use crate::lint::testing::{check, found_after};
    use bas2rs_runtime::Model::Spectrum;
    use bas2rs_runtime::tape::tap::{Header, Kind, padded_name, split};

    #[test]
    fn loads_that_the_tape_cannot_serve() {
        let listing =
            "10 LOAD \"\" CODE | 20 LOAD \"a\" SCREEN$ | 30 LOAD \"b\" CODE | 40 LOAD \"a\"";
        let found = found_after(Spectrum, listing, |image| {
            let name = padded_name(b"a");
            let header = Header { kind: Kind::Bytes, name, length: 1, start: 0, text_length: 0 };
            let blocks: Vec<_> = split(&header.file(&[0])).0.into_iter().map(Vec::from).collect();
            image.later_blocks = blocks.into();
        });
        assert_eq!(
            found.iter().map(|warning| &warning[..16]).collect::<Vec<_>>(),
            ["30 missing-block", "40 missing-block"]
        );
        check("10 SAVE \"a\" CODE 1,2: LOAD \"a\" CODE", &[]);
    }
}
