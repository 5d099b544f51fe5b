//! Listings. A file is decoded, its listing is found and cut into lines, and then each line is
//! turned into the bytes that the ROM would have stored had it been typed.

mod basin;
mod encoding;
pub mod escapes;
mod flat;
mod foreign;
mod glued;
mod html;
mod layout;
mod lost;
mod names;
pub mod numbers;
mod page;
mod row;
mod sketch;
mod syntax;
mod tokens;
pub mod words;
mod wrap;
mod written;

use super::file::{problem, stem};
use super::machine::{Claim, in_file_name};
use crate::diagnostic::Diagnostic;
use crate::image::{Image, StoredLine};
use crate::parse;
use bas2rs_runtime::{Model, charset};
pub use encoding::decode;
use layout::Layout;
pub use layout::{AS_STORED, MACHINE, SYNTAX};
pub use names::Names;
use page::Page;
pub use sketch::{Quoting, Sketch};
use std::collections::HashSet;
use std::sync::Arc;
pub use syntax::Syntax;
use tokens::{Dialect, Typed};
use written::Written;

const MOST_LISTINGS: usize = 256;

/// One program's lines, before a machine is chosen.
pub struct Listing {
    pub name: String,
    /// The machine in its file's name.
    pub claim: Option<Claim>,
    page: Arc<Page>,
    layout: Layout,
    sketches: Vec<Sketch>,
}

/// A line, and what was noticed in reading it.
pub struct ReadLine {
    pub line: StoredLine,
    pub notes: Vec<Diagnostic>,
}

/// The programs in a text, of which there is at least one.
pub fn listings(name: &str, text: String) -> Result<Vec<Listing>, Diagnostic> {
    let page = Arc::new(Page::of(text));
    let mut layouts = page.layouts();
    if layouts.len() > MOST_LISTINGS {
        return Err(problem(name, &format!("holds more than {MOST_LISTINGS} separate listings")));
    }
    if let [first, _, ..] = layouts.as_mut_slice() {
        let message = "the page holds several listings, and this is the first";
        let hint = "`bas2rs list --contents` numbers them, and `--program` picks one";
        first.notes.push(Diagnostic::warning(message).at(first.lines[0].head).with_hint(hint));
    }
    if layouts.is_empty() && foreign::has_blocks(&page.text) {
        return Err(problem(name, "is a program in another BASIC").with_hint(parse::OUR_BASICS));
    }
    if layouts.is_empty() {
        let hint = page
            .tape_hint()
            .unwrap_or("a line starts with its number and a keyword: `10 PRINT 1`".into());
        return Err(problem(name, "holds no BASIC listing").with_hint(hint));
    }
    let listing = |layout: Layout| {
        let sketches =
            layout.lines.iter().map(|line| Sketch::of(&line.text, layout.quoting)).collect();
        Listing {
            name: stem(name).into(),
            claim: in_file_name(name),
            page: page.clone(),
            layout,
            sketches,
        }
    };
    Ok(layouts.into_iter().map(listing).collect())
}

impl Listing {
    pub fn source(&self) -> &str {
        &self.page.text
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.layout.notes.push(warning);
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.layout.lines.iter().map(Written::number)
    }

    pub fn sketches(&self) -> &[Sketch] {
        &self.sketches
    }

    /// Its strings make the most sense with the ZX81's escapes for a quote.
    pub fn has_zx81_quotes(&self) -> bool {
        self.layout.quoting == Quoting::Zx81
    }

    /// The lines keep their order, and may be empty or have any number.
    pub fn is_as_stored(&self) -> bool {
        self.layout.is_as_stored
    }

    /// The machines that the file itself names, each with its frame rate and a reason.
    pub fn stated_machines(&self) -> Vec<Claim> {
        let by_comment =
            self.layout.machine.map(|(model, rate)| (model, rate, "the listing says so"));
        let by_page =
            self.page.machines.iter().map(|&(model, rate)| (model, rate, "the page says so"));
        by_comment.into_iter().chain(by_page).collect()
    }

    /// An image without lines, its lines as they were written, and notes on the whole.
    pub fn read(
        &self,
        file: u32,
        model: Model,
        syntax: Option<Syntax>,
        names: &Names,
    ) -> (Image, Vec<ReadLine>, Vec<Diagnostic>) {
        let mut notes = self.layout.notes.clone();
        let stated = syntax.or(self.layout.syntax);
        let syntax = stated.unwrap_or_else(|| syntax::detect(self, model, &mut notes));
        if model != Model::Zx81 && (stated.is_none() || syntax == Syntax::Bas2tap) {
            notes.extend(syntax::unread_escape(self, syntax));
        }
        let is_mirrored = syntax::has_mirrored_blocks(self, &mut notes);
        let dialect = Dialect { model, syntax, is_mirrored, names, labels: &self.layout.labels };
        let mut statements = self.sketches.iter().flat_map(Sketch::statements);
        let is_crunched = !self.is_as_stored() && statements.any(glued::is_crunched);

        let read_line = |line| self.read_line(line, &dialect, is_crunched);
        let mut lines: Vec<_> = self.layout.lines.iter().map(read_line).collect();
        if !self.is_as_stored() {
            self.question_lone_numbers(&mut lines, model, file > 0, &mut notes);
        }
        let mut image = Image::new(self.name.clone(), model);
        self.layout.basin.apply(&mut image, &self.page.text, &dialect, &mut notes);

        for ReadLine { line, notes: line_notes } in &mut lines {
            line_notes.iter_mut().for_each(|note| note.line = Some(line.number));
            let note_spans = line_notes.iter_mut().filter_map(|note| note.span.as_mut());
            line.spans.iter_mut().chain(note_spans).for_each(|span| span.file = file);
        }
        notes.iter_mut().filter_map(|note| note.span.as_mut()).for_each(|span| span.file = file);
        (image, lines, notes)
    }

    /// A number alone is meant to delete only in a file that is merged, where the line keeps its
    /// warning in case there is nothing to delete. Elsewhere one that stands apart numbers a page.
    fn question_lone_numbers(
        &self,
        lines: &mut Vec<ReadLine>,
        model: Model,
        is_merged: bool,
        notes: &mut Vec<Diagnostic>,
    ) {
        let (written, mut seen, mut index) = (&self.layout.lines, HashSet::new(), 0);
        lines.retain_mut(|read| {
            let is_new = seen.insert(read.line.number);
            let Written { head, text, .. } = &written[index];
            let around = &written[index.saturating_sub(1)..written.len().min(index + 2)];
            index += 1;
            if !read.line.bytes.is_empty() {
                return true;
            }
            // Typed with a space, it is a blank line, as people set between the parts of a program.
            let is_in_order = around.is_sorted_by(|a, b| a.written_number < b.written_number);
            if text == " " && is_new && is_in_order && around.len() == 3 && !is_merged {
                (read.line.bytes, read.line.spans) =
                    (Vec::from_iter(charset::from_ascii(model, b' ')), vec![*head]);
                return true;
            }
            let before = &self.page.text[..head.start as usize];
            let gap = &before[before.trim_end().len()..];
            let deletes = !is_new && gap.matches(['\n', '\x0C']).count() < 2;
            let fate = if deletes { "deletes the line that has it" } else { "was left out" };
            let warning = Diagnostic::warning(format!("this number stands alone, and {fate}"))
                .with_hint("it may be a page's number, or the end of the line above")
                .at(*head);
            if is_merged {
                read.notes.insert(0, warning)
            } else {
                notes.push(warning)
            }
            is_merged || deletes
        });
    }

    fn read_line(&self, written: &Written, dialect: &Dialect, is_crunched: bool) -> ReadLine {
        let mut typed = tokens::tokenise(written, dialect, false);
        if typed.unknown_name.is_some() {
            typed = glued::better_reading(typed, written, dialect, is_crunched);
        }
        if self.page.is_from_web {
            lost::check(&mut typed, dialect.model, &self.page);
        }
        let Typed { line, mut notes, .. } = typed;
        let highest = if self.is_as_stored() { u16::MAX.into() } else { layout::HIGHEST_LINE };
        if written.written_number > highest {
            let error = Diagnostic::error(format!("line numbers stop at {highest}"));
            notes.insert(0, error.at(written.head));
        }
        if line.size() > usize::from(u16::MAX) {
            notes.insert(0, Diagnostic::error("this line is longer than 64K").at(written.head));
        }
        ReadLine { line, notes }
    }
}

/// The bytes that the text after a line's number stands for, in a listing that `list` wrote.
pub fn bytes_of(text: &str, model: Model, names: &Names) -> Vec<u8> {
    let (syntax, labels) = (Syntax::of_list(model), &Default::default());
    let dialect = Dialect { model, syntax, is_mirrored: false, names, labels };
    let written = Written::alone(text);
    let typed = tokens::tokenise(&written, &dialect, false);
    let is_doubtful = typed.unknown_name.is_some();
    let typed =
        if is_doubtful { glued::better_reading(typed, &written, &dialect, false) } else { typed };
    let mut line = typed.line;
    // An error is a mismatch at its place, since a listing with errors does not read back.
    if let Some(span) = typed.notes.iter().find(|note| note.is_error()).and_then(|note| note.span) {
        line.bytes
            .truncate(line.spans.iter().take_while(|before| before.start < span.start).count());
    }
    line.bytes
}

fn parses(line: &StoredLine, model: Model) -> bool {
    let image = Image { lines: vec![line.clone()], ..Image::new(String::new(), model) };
    !parse::parse(&image, false).1.iter().any(Diagnostic::is_error)
}
