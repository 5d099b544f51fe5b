//! Errors and warnings, held as data until they are shown.

mod excerpt;
mod render;
#[cfg(test)]
mod tests;

pub(crate) use excerpt::{locate, printable, steers};
use std::ops::Range;

/// The hint for a program in some other BASIC.
pub(crate) const OUR_BASICS: &str =
    "bas2rs compiles the BASIC of the TS2068, the 48K and 128K Spectrums and the ZX81";

/// The text that a file's spans point into. For a tape it is the program's listing.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: String,
    /// It has been through a web site, which may have taken part of it for a tag.
    pub is_from_web: bool,
    /// Where such a page says that the program's tape is.
    pub tape_hint: Option<String>,
}

impl SourceFile {
    /// What to do about text that a web site has lost.
    pub fn repair_hint(&self) -> String {
        let tape = self.tape_hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
        format!("put the missing lines in a second file, and name it after this one{tape}")
    }
}

/// A range of bytes in the decoded text of one input file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

/// Whether a [`Diagnostic`] stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The program cannot be compiled.
    Error,
    /// The program compiles, but may not do what its author meant.
    Warning,
}

/// An error or a warning. `Display` shows it with its line of the listing and the spot underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    pub(crate) fix: Vec<Edit>,
    pub(crate) span: Option<Span>,
    /// The BASIC line's number.
    pub(crate) line: Option<u16>,
    /// It says that the program may not have been read as its author wrote it.
    pub(crate) is_about_reading: bool,
    /// What `span` points at, once `locate` has looked it up.
    excerpt: Option<Box<Excerpt>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    file: String,
    range: Range<(usize, usize)>,
    /// The part of the row around the spot, already printable.
    text: String,
    spot: Range<usize>,
}

/// One replacement in a [`Diagnostic`]'s file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub(crate) span: Span,
    /// What to replace, by line and column as in [`Diagnostic::position`].
    pub range: Range<(usize, usize)>,
    /// What to put there.
    pub text: String,
}

impl Edit {
    /// `locate` fills in the range.
    pub(crate) fn new(span: Span, text: &str) -> Edit {
        Edit { span, range: Range::default(), text: text.to_owned() }
    }
}

impl Diagnostic {
    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its kind, such as `missing-line`. Unlike the message, this stays the same in later releases.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What might put it right.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The edits that carry out the hint, in the order of the file. Most diagnostics have none.
    pub fn fix(&self) -> &[Edit] {
        &self.fix
    }

    /// The number of the BASIC line.
    pub fn basic_line(&self) -> Option<u16> {
        self.line
    }

    /// The name of the input file.
    pub fn file(&self) -> Option<&str> {
        self.excerpt.as_ref().map(|excerpt| excerpt.file.as_str())
    }

    /// The line and column in that file, counted from 1. For a tape they are those of its listing.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.excerpt.as_ref().map(|excerpt| excerpt.range.start)
    }

    /// The line and column just after the text that it points at.
    pub fn end(&self) -> Option<(usize, usize)> {
        self.excerpt.as_ref().map(|excerpt| excerpt.range.end)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its code is that of the readers, unless `with_code` gives another.
    pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            code: "reading",
            message: message.into(),
            fix: Vec::new(),
            hint: None,
            span: None,
            line: None,
            is_about_reading: false,
            excerpt: None,
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).into_warning()
    }

    pub(crate) fn with_code(self, code: &'static str) -> Diagnostic {
        Diagnostic { code, ..self }
    }

    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span: Some(span), ..self }
    }

    pub(crate) fn into_warning(self) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self }
    }

    pub(crate) fn about_reading(self) -> Diagnostic {
        Diagnostic { is_about_reading: true, ..self }
    }

    pub(crate) fn in_line(self, line: u16) -> Diagnostic {
        Diagnostic { line: Some(line), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }
}

impl std::error::Error for Diagnostic {}
