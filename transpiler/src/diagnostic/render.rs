//! Draws a diagnostic: its title, file position, underlined excerpt and hint.

use super::{Diagnostic, Severity, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;

/// Excerpts are already cut to size, so the renderer need never cut one again.
const AMPLE_WIDTH: usize = 2000;

impl Diagnostic {
    /// What `Display` gives, in a terminal's colours.
    pub(crate) fn coloured(&self) -> String {
        self.render(Renderer::styled())
    }

    fn render(&self, renderer: Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = match self.line {
            Some(line) => format!("line {line}: {}", printable(&self.message)),
            None => printable(&self.message),
        };
        let mut group = Group::with_title(level.primary_title(title));
        if let Some(excerpt) = &self.excerpt {
            let underline = AnnotationKind::Primary.span(excerpt.spot.clone());
            let snippet = Snippet::source(&excerpt.text).line_start(excerpt.range.start.0);
            group = group.element(snippet.annotation(underline));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.with_name("hint").message(printable(hint)));
        }
        let mut drawn = renderer.term_width(AMPLE_WIDTH).render(&[group]);
        // The renderer would count the column within the excerpt, not within the file.
        if let (Some(excerpt), Some(title_end)) = (&self.excerpt, drawn.find('\n')) {
            let (row, column) = excerpt.range.start;
            let margin = " ".repeat(row.to_string().len());
            let position = format!("\n{margin}--> {}:{row}:{column}", printable(&excerpt.file));
            drawn.insert_str(title_end, &position);
        }
        drawn
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(Renderer::plain()))
    }
}
