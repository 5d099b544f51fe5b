//! Listings. A file is decoded, its listing is found and cut into lines, and then each line is
//! turned into the bytes that the ROM would have stored had it been typed.

mod basin;
mod dialect;
mod directives;
mod encoding;
mod escapes;
mod flat;
mod foreign;
mod glued;
mod html;
mod layout;
mod markdown;
mod names;
mod numbers;
mod page;
mod row;
mod saved;
mod sketch;
mod start;
mod state;
mod syntax;
mod tokens;
mod words;
mod wrap;
mod written;

use super::refusal::problem;
use crate::diagnostic::{Diagnostic, OUR_BASICS, SourceFile};
use crate::image::{Image, StoredLine};
use crate::{Machine, Options, Syntax};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::{Model, charset};
use dialect::Dialect;
pub use directives::{AS_STORED, MACHINE, SYNTAX};
pub use encoding::decode;
use layout::Layout;
pub use names::Names;
pub use numbers::{decimal, signed as signed_number};
use page::Page;
pub use saved::{RAW_BYTES, SAVED, variable_bytes};
pub use sketch::{Quoting, Sketch};
pub use state::{SCREEN, SHORT, SYSTEM};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tokens::Typed;
pub use words::{Word, command, constant, keywords_in, machine_named};
use written::Written;

const MOST_LISTINGS: usize = 256;
/// Fifty times what a machine holds. Checking takes some 60 bytes of memory for each byte listed.
const MOST_LISTED_BYTES: usize = 2 << 20;

/// One program's lines, before a machine is chosen.
pub struct Listing {
    page: Rc<Page>,
    layout: Layout,
}

/// The programs in a text, of which there is at least one.
pub fn listings(name: &str, text: String) -> Result<Vec<Listing>, Diagnostic> {
    let page = Rc::new(Page::of(name, text));
    let is_numbered = |row: &&str| row.trim_start().starts_with(|it: char| it.is_ascii_digit());
    if page.source.text.lines().filter(is_numbered).map(str::len).sum::<usize>() > MOST_LISTED_BYTES
    {
        return Err(problem(
            name,
            "has more than 2 MiB of numbered lines: split it into a file for each program",
        ));
    }
    let mut layouts = page.layouts();
    match layouts.as_mut_slice() {
        [] if foreign::is_unnumbered_program(&page.source.text) => {
            return Err(problem(name, "is a program in another BASIC").with_hint(OUR_BASICS));
        }
        [] => {
            let form = "a line starts with its number and a keyword: `10 PRINT 1`";
            let hint = page.source.tape_hint.as_deref().unwrap_or(form);
            return Err(problem(name, "holds no BASIC listing").with_hint(hint));
        }
        all if all.len() > MOST_LISTINGS => {
            return Err(problem(
                name,
                &format!("holds more than {MOST_LISTINGS} separate listings"),
            ));
        }
        [_] => {}
        [first, ..] => {
            let message = "the page holds several listings, and this is the first";
            let hint = "`bas2rs list --contents` numbers them, and `--program` picks one";
            first.notes.push(Diagnostic::warning(message).at(first.lines[0].head).with_hint(hint));
        }
    }
    Ok(layouts.into_iter().map(|layout| Listing { page: page.clone(), layout }).collect())
}

impl Listing {
    /// Each line's number and sketch.
    pub fn sketches(&self) -> impl Iterator<Item = (u16, &Sketch)> {
        self.layout.lines.iter().map(|line| (line.number(), &line.sketch))
    }

    /// All that stands above the first line: a title, comments or a tool's header.
    pub fn heading(&self) -> &str {
        let first = self.layout.lines.first().map_or(0, |line| line.head.start as usize);
        self.page.source.text.get(..first).unwrap_or_default()
    }

    /// The machines that the file itself names, each with the reason to give for it.
    pub fn stated_machines(&self) -> impl Iterator<Item = (Machine, &'static str)> {
        let by_page = self.page.machines.iter().map(|&machine| (machine, "the page says so"));
        let by_state = if self.layout.state.is_empty() { None } else { Some(Machine::Zx81) };
        let by_listing = self.layout.directives.machine.or(by_state);
        by_listing.map(|machine| (machine, "the listing says so")).into_iter().chain(by_page)
    }

    /// `earlier` has the numbers of the lines that it is merged over, and loses those it deletes.
    pub fn read(
        &self,
        file: u32,
        model: Model,
        options: &Options,
        names: &Names,
        earlier: &mut BTreeSet<u16>,
        notes: &mut Vec<Diagnostic>,
    ) -> (Image, SourceFile) {
        let Layout { lines, labels, basin, is_as_stored, .. } = &self.layout;
        notes.extend_from_slice(&self.layout.notes);
        let stated = options.syntax.or(self.layout.directives.syntax);
        let (syntax, is_mirrored) = syntax::detect(&self.layout, model, stated, notes);
        let mut statements = lines.iter().flat_map(|line| line.sketch.statements());
        let is_crunched = !is_as_stored && statements.any(glued::is_crunched);
        let dialect = Dialect { model, syntax, is_mirrored, is_crunched, names, labels };
        let mut image = Image::new(String::new(), model);
        image.stated = self.layout.directives.stated.clone();
        image.start_places.extend(&self.layout.start_places);
        image.start_places.extend(self.layout.directives.start_place);
        basin.apply(&mut image, &dialect, notes);
        self.apply_start(&mut image, notes);
        self.layout.saved.apply(&mut image, notes);
        self.layout.state.apply(&mut image, notes);
        let kept = if *is_as_stored { lines.iter().collect() } else { self.edit(earlier, notes) };
        for written in kept {
            let (mut line, found) = self.read_line(written, &dialect, options.lenient);
            line.spans.iter_mut().for_each(|span| span.file = file);
            line.spans.shrink_to_fit();
            notes.extend(found.into_iter().map(|note| note.in_line(line.number)));
            image.lines.push(line);
        }
        notes.iter_mut().filter_map(|note| note.span.as_mut()).for_each(|span| span.file = file);
        (image, self.page.source.clone())
    }

    /// Another tool's start line counts where `# start:` gives none.
    fn apply_start(&self, image: &mut Image, notes: &mut Vec<Diagnostic>) {
        let Some((start, place)) = &self.layout.start else { return };
        match start.line(&self.layout.lines, &self.layout.labels) {
            None => notes.push(Diagnostic::error("no line has this label").at(*place)),
            Some(start::NO_LINE..) => {}
            Some(line) => _ = image.stated.start.get_or_insert(line as u16),
        }
    }

    /// What the editor keeps of the lines, typed in their order. A number alone is meant to delete
    /// only in a file that is merged. Elsewhere, one that stands apart numbers a page.
    fn edit(&self, earlier: &mut BTreeSet<u16>, notes: &mut Vec<Diagnostic>) -> Vec<&Written> {
        let (lines, is_merged) = (&self.layout.lines, !earlier.is_empty());
        let mut kept = BTreeMap::new();
        for (index, line) in lines.iter().enumerate() {
            let (number, warning) = (line.number(), |it| Diagnostic::warning(it).at(line.head));
            // Typed with a space, it is a blank line, as people set between the parts of a program.
            let is_blank_line = line.text == " "
                && !is_merged
                && !kept.contains_key(&number)
                && matches!(&lines[index.saturating_sub(1)..], [before, _, after, ..]
                    if before.number() < number && number < after.number());
            if is_blank_line || !words::trim_start(&line.text).is_empty() {
                let differs =
                    |old: &Written| old.text.replace(' ', "") != line.text.replace(' ', "");
                if kept.insert(number, line).is_some_and(differs) {
                    let message = "this line is given twice, and the later one replaces the other";
                    notes.push(warning(message).in_line(number));
                }
                continue;
            }
            let before = &self.page.source.text[..line.head.start as usize];
            let is_apart = before[before.trim_end().len()..].matches(['\n', '\x0C']).count() > 1;
            let deletes = (is_merged || !is_apart) && kept.remove(&number).is_some();
            let message = match (is_merged, deletes | earlier.remove(&number)) {
                (true, true) => continue,
                (_, true) => "this number stands alone, and deletes the line that has it",
                (_, false) => "this number stands alone, and was left out",
            };
            notes.push(
                warning(message)
                    .with_hint("it may be a page's number, or the end of the line above"),
            );
        }
        kept.into_values().collect()
    }

    fn read_line(
        &self,
        written: &Written,
        dialect: &Dialect,
        lenient: bool,
    ) -> (StoredLine, Vec<Diagnostic>) {
        let Typed { mut line, mut notes, unknown_name, is_malformed } =
            tokens::tokenise(written, dialect);
        let highest =
            if self.layout.is_as_stored { u16::MAX.into() } else { written::HIGHEST_LINE };
        if written.written_number > highest {
            notes.insert(
                0,
                Diagnostic::error(format!("line numbers stop at {highest}")).at(written.head),
            );
        } else if line.size() > usize::from(u16::MAX) {
            notes.insert(0, Diagnostic::error("this line is longer than 64K").at(written.head));
        }
        let is_if = line.bytes.first().copied() == Keyword::If.code(dialect.model);
        if let Some(name) = unknown_name
            && is_if
            && !is_malformed
            && self.page.source.is_from_web
        {
            let message =
                "nothing assigns this name, so perhaps text between `<` and `>` was lost inside it";
            notes.push(
                Diagnostic::warning(message).at(name).with_hint(self.page.source.repair_hint()),
            );
        }
        let mut only = |code: Option<u8>| {
            (line.bytes, line.spans) = code.into_iter().zip([written.head]).unzip()
        };
        if let Some(error) = notes.iter().find(|note| note.is_error() && !lenient) {
            only(Keyword::Rem.code(dialect.model));
            return (line, vec![error.clone()]);
        } else if written.text == " " && !self.layout.is_as_stored {
            only(charset::from_ascii(dialect.model, b' '));
        }
        (line, notes.into_iter().map(Diagnostic::into_warning).collect())
    }
}

/// The bytes that the text after a line's number stands for, in a listing that `list` wrote.
pub fn bytes_of(text: &str, model: Model, syntax: Syntax, names: &Names) -> Vec<u8> {
    let labels = &Default::default();
    let dialect = Dialect { model, syntax, is_mirrored: false, is_crunched: false, names, labels };
    let Typed { mut line, notes, .. } = tokens::tokenise(&Written::alone(text), &dialect);
    // An error is a mismatch at its place, since a listing with errors does not read back.
    if let Some(error) = notes.iter().find(|note| note.is_error()).and_then(|note| note.span) {
        line.bytes.truncate(line.spans.iter().take_while(|span| span.start < error.start).count());
    }
    line.bytes
}
