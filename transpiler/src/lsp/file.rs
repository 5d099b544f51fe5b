//! An open file, and the protocol's words for its places, edits and diagnostics.

use crate::editor::document::Document;
use crate::editor::edits::Edits;
use crate::editor::words::{Extent, extent};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{
    Diagnostic, DiagnosticSeverity, DiagnosticTag, DocumentChanges, Location, NumberOrString,
    OneOf, OptionalVersionedTextDocumentIdentifier, Position, Range, TextDocumentEdit, TextEdit,
    Uri, WorkspaceEdit,
};
use std::cell::OnceCell;

/// Every editor can count columns in this, and some in nothing else.
const COLUMNS: WideEncoding = WideEncoding::Utf16;

pub struct File {
    pub uri: Uri,
    pub version: i32,
    pub document: Document,
    rows: OnceCell<LineIndex>,
}

impl File {
    pub fn new(uri: Uri, version: i32, document: Document) -> File {
        File { uri, version, document, rows: OnceCell::new() }
    }

    fn text(&self) -> &str {
        &self.document.index().text
    }

    fn rows(&self) -> &LineIndex {
        self.rows.get_or_init(|| LineIndex::new(self.text()))
    }

    fn character_at(&self, offset: usize) -> usize {
        (0..=offset.min(self.text().len()))
            .rfind(|&at| self.text().is_char_boundary(at))
            .unwrap_or(0)
    }

    /// The columns that the editor counts before a row's text: a byte order mark is one.
    fn margin(&self, row: u32) -> u32 {
        u32::from(row == 0 && self.document.has_byte_order_mark)
    }

    /// A position past the end of its row, or of the text, stands for that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(row) = self.rows().line(line) else { return self.text().len() };
        let length = self.text()[row].trim_end_matches('\n').len() as u32;
        let wide =
            WideLineCol { line, col: character.saturating_sub(self.margin(line)).min(length) };
        let column =
            self.rows().to_utf8(COLUMNS, wide).map_or(length, |place| place.col.min(length));
        self.character_at(usize::from(row.start()) + column as usize)
    }

    pub fn position(&self, offset: usize) -> Position {
        let place: LineCol = self.rows().line_col(TextSize::new(self.character_at(offset) as u32));
        let wide = self.rows().to_wide(COLUMNS, place);
        Position::new(place.line, self.margin(place.line) + wide.map_or(place.col, |wide| wide.col))
    }

    pub fn range(&self, extent: &Extent) -> Range {
        Range::new(self.position(extent.start), self.position(extent.end.max(extent.start)))
    }

    pub fn locations(&self, extents: Vec<Extent>) -> Vec<Location> {
        extents.iter().map(|extent| Location::new(self.uri.clone(), self.range(extent))).collect()
    }

    /// It names the version, so that an editor refuses it if the text has changed since.
    pub fn edit(&self, edits: Edits) -> WorkspaceEdit {
        let edits =
            edits.into_iter().map(|(extent, text)| TextEdit::new(self.range(&extent), text));
        let change = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier::new(
                self.uri.clone(),
                self.version,
            ),
            edits: edits.map(OneOf::Left).collect(),
        };
        let document_changes = Some(DocumentChanges::Edits(vec![change]));
        WorkspaceEdit { document_changes, ..WorkspaceEdit::default() }
    }

    pub fn diagnostic(&self, found: &crate::Diagnostic) -> Diagnostic {
        let hint = found.hint().map_or(String::new(), |hint| format!("\n{hint}"));
        let is_unused = ["unreached-line", "dead-line"].contains(&found.code());
        Diagnostic {
            range: self.range(&found.span.map(extent).unwrap_or_default()),
            severity: Some(if found.is_error() {
                DiagnosticSeverity::ERROR
            } else {
                DiagnosticSeverity::WARNING
            }),
            code: Some(NumberOrString::String(found.code().into())),
            source: Some("bas2rs".into()),
            message: found.message().to_owned() + &hint,
            tags: is_unused.then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Diagnostic::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Document, File, Position};

    #[test]
    fn a_byte_order_mark_takes_a_column_and_is_no_markup() {
        let text = "\u{FEFF}10 CLS\n20 CLS".into();
        let document = Document::new("a.bas".into(), text, Default::default());
        assert!(document.index().is_verbatim);
        let file = File::new("file:///a.bas".parse().unwrap(), 1, document);
        for (offset, position) in [(3, Position::new(0, 4)), (10, Position::new(1, 3))] {
            assert_eq!((file.position(offset), file.offset(position)), (position, offset));
        }
    }
}
