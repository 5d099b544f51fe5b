//! Sorts the rows of a listing into lines, the rest of wrapped lines, comments and prose.
//!
//! A row is not always a line. Under `10 PRINT "YOU HAVE`, the row `3 LIVES"` starts with a number,
//! but it closes the string that is open, so it is joined to line 10. Each row is judged by the row
//! before it and by the width at which the listing was wrapped, and a doubtful join gets a warning.

use super::basin::Basin;
use super::directives::{AS_STORED, Directives, is_as_stored};
use super::row::Row;
use super::saved::SavedRows;
use super::sketch::{Quoting, Scanner, Sketch, Zone};
use super::start::AutoStart;
use super::state::StateRows;
use super::words::{self, command, leading_digits, trim_start};
use super::wrap::{self, Wrap, ends_unfinished, goes_on};
use super::written::{Written, span, span_in};
use super::{flat, foreign};
use crate::diagnostic::{Diagnostic, Span};
use bas2rs_runtime::Family;
use bas2rs_runtime::keyword::Keyword;
use std::collections::HashMap;
use std::ops::Range;

/// How zmakebas and zxtext2p number lines that have no numbers.
const FIRST_NUMBER: u32 = 10;
const NUMBER_STEP: u32 = 2;

#[derive(Default)]
pub struct Layout {
    pub lines: Vec<Written>,
    /// The part of the text that it has looked at.
    pub region: Range<usize>,
    pub labels: HashMap<String, u32>,
    pub notes: Vec<Diagnostic>,
    pub quoting: Quoting,
    pub directives: Directives,
    pub basin: Basin,
    /// The auto-start line in another tool's words, and where they are.
    pub start: Option<(AutoStart, Span)>,
    /// Where the number or the label is, in each row that has such words.
    pub start_places: Vec<Span>,
    pub saved: SavedRows,
    pub state: StateRows,
    /// It has one of the rows that zx81-bastop starts with `#!`.
    pub has_bastop_header: bool,
    pub is_as_stored: bool,
    /// It has neither numbers nor labels.
    pub is_unnumbered: bool,
}

impl Layout {
    /// Takes the lines of a later block, if their numbers go on from these.
    pub fn take_continuation(&mut self, later: &mut Layout) -> bool {
        let goes_on =
            self.lines.last().map(Written::number) < later.lines.first().map(Written::number);
        if goes_on {
            self.lines.append(&mut later.lines);
            self.notes.append(&mut later.notes);
            let closing = &mut later.directives.stated.closing_comments;
            self.directives.stated.closing_comments.append(closing);
        }
        goes_on
    }
}

/// Where the two ways of quoting differ, the one that makes more sense of the text is taken.
pub fn lay_out(text: &str, region: Range<usize>) -> Layout {
    let plain = lay_out_with(text, region.clone(), Quoting::Plain);
    if !["\\\"", "%\"", "[\"]"].iter().any(|escape| text[region.clone()].contains(escape)) {
        return plain;
    }
    let zx81 = lay_out_with(text, region, Quoting::Zx81);
    let merit = |layout: &Layout| {
        let is_sensible = |line: &&Written| {
            let code = line.sketch.code.replace("\\{", "");
            code.matches('"').count().is_multiple_of(2) && !code.contains(['\\', '%', ']'])
        };
        layout.lines.iter().filter(is_sensible).count()
    };
    match plain.directives.machine.map(|machine| machine.model().family()) {
        Some(Family::Zx81) => zx81,
        None if merit(&zx81) > merit(&plain) => zx81,
        Some(Family::Colour) | None => plain,
    }
}

fn lay_out_with(text: &str, region: Range<usize>, quoting: Quoting) -> Layout {
    let mut rows = Row::all(text, region.clone());
    let has_labels = rows.iter().any(|row| row.label().is_some());
    let is_as_stored = is_as_stored(text);
    let is_numbered = is_as_stored || rows.iter().any(Row::starts_line);
    let is_unnumbered = !is_numbered && !has_labels && is_all_statements(&rows);
    if !is_numbered && !has_labels && !is_unnumbered && !rows.iter().any(Row::looks_like_code) {
        if foreign::is_unnumbered_program(&text[region.clone()]) {
            return Layout::default();
        }
        let Some(start) = flat::first_line(&text[region.clone()]) else { return Layout::default() };
        rows = Row::all(text, region.start + start..region.end);
    }
    let region = rows.first().map_or(region.start, |row| row.start)..region.end;
    let mut sorter = Sorter {
        layout: Layout { region, quoting, is_as_stored, is_unnumbered, ..Layout::default() },
        wrap: Wrap::measure(&rows),
        numbering: (has_labels || is_unnumbered).then_some((FIRST_NUMBER, NUMBER_STEP)),
        lines_left: rows.iter().filter(|row| row.starts_line()).count(),
        ..Sorter::default()
    };
    rows.into_iter().for_each(|row| sorter.take(row));
    let mut layout = sorter.finish();
    if !layout.is_as_stored {
        flat::split(&mut layout.lines, quoting, &mut layout.notes);
    }
    layout.lines.iter_mut().for_each(|line| line.sketch = Sketch::of(&line.text, quoting));
    layout
}

fn is_all_statements(rows: &[Row]) -> bool {
    let is_statement = |row: &&Row| command(row.words()).is_some_and(|word| word.is_whole());
    let is_header = |row: &Row| Basin::default().take(row.words(), row.span());
    let rows = rows.iter().filter(|row| !row.is_blank() && !row.is_comment() && !is_header(row));
    rows.clone().filter(is_statement).count() * 4 > rows.count() * 3
}

#[derive(Default)]
struct Sorter<'a> {
    layout: Layout,
    wrap: Wrap,
    /// The next number and the step, where lines may leave their numbers out.
    numbering: Option<(u32, u32)>,
    waiting_labels: Vec<&'a str>,
    waiting_comments: Vec<String>,
    lines_left: usize,
    /// The row before, if it was part of the last line.
    open: Option<Row<'a>>,
    scanner: Scanner,
    has_skipped: bool,
}

impl<'a> Sorter<'a> {
    fn take(&mut self, row: Row<'a>) {
        self.lines_left -= usize::from(row.starts_line());
        if self.open.take().is_some_and(|open| self.join(open, row)) {
            return;
        }
        if row.is_comment() {
            self.comment(row);
        } else if row.is_blank()
            || self.layout.lines.is_empty() && self.layout.basin.take(row.words(), row.span())
        {
        } else if self.numbering.is_some() {
            self.take_labelled(row);
        } else if let Some((number, rest)) = row.number()
            && self.is_line(row)
        {
            self.begin(row, number, row.words(), rest);
        } else {
            self.skip(row);
        }
    }

    /// A backslash at the end joins two rows, unless it is a remark's own last character.
    fn asks_to_go_on(&self, open: Row, row: Row) -> bool {
        let backslashes = open.text.bytes().rev().take_while(|&byte| byte == b'\\').count();
        let is_cut_escape = self.wrap.is_by_column && open.width() == self.wrap.width;
        backslashes % 2 == 1
            && !is_cut_escape
            && !(self.scanner.zone == Zone::Remark && row.starts_line())
    }

    fn is_wrapped(&self, line: &Written, open: Row, row: Row) -> bool {
        if row.is_blank() || self.layout.is_as_stored || row.label().is_some() {
            return false;
        }
        let is_full = self.wrap.would_break(open, row);
        let is_likely = is_full && self.wrap.breaks > 0;
        let is_in_string = self.scanner.zone == Zone::Text;
        let is_unfinished =
            is_in_string || self.scanner.zone == Zone::Code && ends_unfinished(&line.text);
        let closes_string = is_in_string && row.text.matches(['"', '”']).count() % 2 == 1;
        let is_command =
            matches!(words::keyword(row.text.trim()), Some(Keyword::Run | Keyword::List));
        match row.number() {
            _ if self.numbering.is_some() => false,
            _ if row.is_aside => false,
            _ if row.is_comment() => is_in_string || is_likely && self.wrap.breaks > 2,
            Some((number, _)) if row.starts_line() => {
                closes_string && is_likely
                    || is_likely
                        && self.wrap.breaks > 2
                        && self.scanner.zone == Zone::Remark
                        && number <= line.written_number
            }
            Some((_, rest)) => {
                let goes_on = goes_on(rest) && !rest.starts_with(" :");
                // One break proves nothing against a line that has only lost its LET.
                let is_likely = is_likely && (self.wrap.breaks > 1 || !row.looks_like_code());
                is_likely || closes_string || is_unfinished && !is_in_string || is_full && goes_on
            }
            // People put these under a listing, for the reader to type.
            None if self.lines_left == 0 && is_command && !is_unfinished => false,
            None => is_full || is_unfinished || goes_on(row.words()) || self.ends_part(line, row),
        }
    }

    /// Whether a person broke the line between two statements, or two items of one.
    fn ends_part(&self, line: &Written, row: Row) -> bool {
        let is_item = row.words().contains(['"', ';', '$']) || row.text.starts_with([' ', '\t']);
        self.scanner.zone == Zone::Code
            && match line.text.trim_end().chars().next_back() {
                Some(':') => command(row.words()).is_some(),
                Some(';' | ',' | '\'') => is_item && !row.is_statement(),
                _ => false,
            }
    }

    /// Adds `row` to the last line, if it is the rest of it.
    fn join(&mut self, open: Row, row: Row<'a>) -> bool {
        let Some(mut line) = self.layout.lines.pop() else { return false };
        let (zone, wrap) = (self.scanner.zone, &self.wrap);
        let (spaces, rest, doubt) = if self.asks_to_go_on(open, row) {
            line.text.pop();
            let doubt = "the backslash above was read as joining this row to it, and not as the start of an escape";
            (0, row.text, (zone != Zone::Code && open.width() == wrap.width).then_some(doubt))
        } else if !self.is_wrapped(&line, open, row) {
            self.layout.lines.push(line);
            return false;
        } else if wrap.is_by_column && (wrap.would_break(open, row) || zone == Zone::Text) {
            let doubt = "this row was joined to the one above as if they were cut at a column";
            let lost = wrap.width.saturating_sub(open.width()).min(wrap::WIDEST_SCREEN);
            (lost, row.text, (zone != Zone::Code && wrap.breaks < 5).then_some(doubt))
        } else {
            let is_syntax =
                zone == Zone::Code && (goes_on(row.words()) || command(row.words()).is_some());
            let doubt = if zone == Zone::Text && !wrap.keeps_spaces {
                Some("a string is broken across two rows, which were joined with one space")
            } else {
                (wrap.breaks < 3 && !is_syntax)
                    .then_some("this row was read as the rest of the line above")
            };
            if open.text.ends_with(' ') { (0, row.text, doubt) } else { (1, row.words(), doubt) }
        };
        let as_number = "this number was read as the rest of the line above";
        let doubt = if row.is_number() { Some(as_number) } else { doubt };
        let warning = |doubt| Diagnostic::warning(doubt).at(row.span()).in_line(line.number());
        self.layout.notes.extend(doubt.map(warning));
        self.extend(line, row, spaces, rest);
        true
    }

    /// `words` are those after any label, and `rest` those after any number.
    fn begin(&mut self, row: Row<'a>, written_number: u32, words: &'a str, rest: &'a str) {
        let head = span(row.origin(words)..row.origin(rest));
        let comments = std::mem::take(&mut self.waiting_comments);
        (self.scanner, self.has_skipped) = (Scanner::new(self.layout.quoting), false);
        self.extend(Written { written_number, head, comments, ..Written::default() }, row, 0, rest);
    }

    fn extend(&mut self, mut line: Written, row: Row<'a>, spaces: usize, rest: &str) {
        line.push(spaces, rest, row.origin(rest));
        self.layout.lines.push(line);
        self.scanner.pass(rest);
        self.open = Some(row);
    }

    fn is_inside(&self) -> bool {
        !self.layout.lines.is_empty() && self.lines_left > 0
    }

    /// Inside the listing every numbered row is a line. Around it, a sentence may start with one.
    fn is_line(&self, row: Row) -> bool {
        let is_sentence =
            row.words().split_whitespace().count() > 2 && row.text.ends_with(['.', '!', '?']);
        let follows = !self.layout.lines.is_empty() && !self.has_skipped && !is_sentence;
        let is_line = row.starts_line() || row.is_number() || row.looks_like_code();
        is_line || follows || self.is_inside() || self.layout.is_as_stored
    }

    fn take_labelled(&mut self, row: Row<'a>) {
        let Some((next, mut step)) = self.numbering else { return };
        let (label, rest) = row.label().unzip();
        self.waiting_labels.extend(label);
        let words = trim_start(rest.unwrap_or(row.text));
        let (number, mut rest) = row.tail(words).number().unwrap_or((next, words));
        if let Some(after_plus) = rest.strip_prefix('+') {
            step = leading_digits(after_plus).parse().unwrap_or(step);
            rest = &after_plus[leading_digits(after_plus).len()..];
        }
        if rest.trim().is_empty() {
            self.numbering = Some((number, step));
            return;
        }
        self.numbering = Some((number.saturating_add(step), step));
        self.define_labels(number, row.span());
        self.begin(row, number, words, rest);
    }

    fn define_labels(&mut self, number: u32, place: Span) {
        for label in self.waiting_labels.drain(..) {
            if self.layout.labels.insert(label.into(), number).is_some() {
                let error = Diagnostic::error("this line's label is already in use");
                self.layout.notes.push(error.at(place));
            }
        }
    }

    fn comment(&mut self, row: Row) {
        let text = row.words().trim_start_matches(['#', '\'']);
        let Layout { saved, state, directives, lines, has_bastop_header, .. } = &mut self.layout;
        let mut taken = Ok(false);
        if row.words().starts_with('#') {
            *has_bastop_header |= text.starts_with("!basic-") || text.starts_with("!dfile");
            if saved.take(text, row.span()) || state.take(text, row.span()) {
                return;
            }
            taken = directives.take(text, row.origin(text), lines.is_empty());
        }
        if taken != Ok(true) && self.takes_start(text, row) {
            return;
        }
        if taken != Ok(true) && row.words().trim_end() != AS_STORED {
            self.waiting_comments.push(text.strip_prefix(' ').unwrap_or(text).trim_end().into());
        }
        self.layout.notes.extend(taken.err().map(|warning| warning.at(row.span())));
    }

    /// Returns whether the text gives the auto-start line.
    fn takes_start(&mut self, text: &str, row: Row) -> bool {
        let Some((start, value)) = AutoStart::in_row(text, self.layout.lines.len()) else {
            return false;
        };
        self.layout.start_places.push(span_in(text, row.origin(text), value));
        if matches!(self.layout.start, None | Some((AutoStart::Loose(_), _))) {
            self.layout.start = Some((start, row.span()));
        }
        true
    }

    fn skip(&mut self, row: Row) {
        let bare = row.words().trim_start_matches([';', '/']);
        if self.layout.lines.is_empty() && self.takes_start(bare, row) {
            return;
        }
        let (words, is_statement) = (row.words(), row.is_statement());
        let (is_inside, is_first) =
            (self.is_inside(), !self.layout.lines.is_empty() && !self.has_skipped);
        let note = if let Some(error) = foreign::unnumbered(words) {
            error
        } else if is_statement && is_inside {
            Diagnostic::error("this statement has no line number")
        } else if is_statement {
            Diagnostic::warning("this statement has no line number, and was left out")
        } else if is_inside && words.contains(['=', '"', '$']) {
            Diagnostic::error("this row has no line number, and does not go on from the line above")
        } else if is_first || is_inside || row.number().is_some() || row.may_hide_line() {
            Diagnostic::warning("this text is not part of a line, and was left out")
        } else {
            return;
        };
        self.has_skipped = true;
        self.layout.notes.push(note.at(row.span()));
    }

    fn finish(mut self) -> Layout {
        self.layout.directives.stated.closing_comments = std::mem::take(&mut self.waiting_comments);
        if let Some((next, _)) = self.numbering {
            self.define_labels(next, Span::default());
        }
        if let Some(first) = self.layout.lines.first()
            && self.layout.is_unnumbered
        {
            let message = format!(
                "the lines have no numbers, so they count from {FIRST_NUMBER} in steps of {NUMBER_STEP}"
            );
            self.layout.notes.push(Diagnostic::warning(message).at(first.head));
        }
        self.layout
    }
}
