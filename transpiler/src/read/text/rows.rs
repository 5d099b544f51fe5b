//! Sorts the rows of a listing into lines, the rest of wrapped lines, comments and prose.

use super::basin::Basin;
use super::flat;
use super::sketch::{Quoting, Scanner, Zone};
use super::syntax::Syntax;
use super::words::{self, command, is_whole_word, leading_digits, spellings, trim_start};
use super::written::{Written, span};
use crate::diagnostic::{Diagnostic, Span};
use crate::read::machine;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::collections::HashMap;
use std::ops::Range;

pub const HIGHEST_LINE: u32 = 9999;
/// Comments that say how to read the listing.
pub const MACHINE: &str = "# machine:";
pub const SYNTAX: &str = "# syntax:";
pub const AS_STORED: &str = "# lines: as stored";

/// How zmakebas and zxtext2p number lines that have no numbers.
const FIRST_NUMBER: u32 = 10;
const NUMBER_STEP: u32 = 2;
const SCREEN_WIDTHS: [usize; 6] = [32, 40, 51, 64, 72, 80];

#[derive(Default)]
pub struct Layout {
    pub lines: Vec<Written>,
    pub labels: HashMap<String, u32>,
    pub notes: Vec<Diagnostic>,
    pub quoting: Quoting,
    pub machine: Option<(Model, u8)>,
    pub syntax: Option<Syntax>,
    pub basin: Basin,
    pub is_as_stored: bool,
    /// It has neither numbers nor labels.
    pub is_unnumbered: bool,
    open_strings: usize,
}

impl Layout {
    /// Takes the lines of a later block, if their numbers go on from these.
    pub fn take_continuation(&mut self, later: &mut Layout) -> bool {
        let goes_on =
            self.lines.last().map(Written::number) < later.lines.first().map(Written::number);
        if goes_on {
            self.lines.append(&mut later.lines);
            self.notes.append(&mut later.notes);
        }
        goes_on
    }
}

pub fn lay_out(text: &str, region: Range<usize>) -> Layout {
    let plain = lay_out_with(text, region.clone(), Quoting::Plain);
    if !["\\\"", "%\"", "[\"]"].iter().any(|escape| text[region.clone()].contains(escape)) {
        return plain;
    }
    let zx81 = lay_out_with(text, region, Quoting::Zx81);
    let merit = |layout: &Layout| layout.lines.len() as isize - layout.open_strings as isize;
    if merit(&zx81) > merit(&plain) { zx81 } else { plain }
}

fn lay_out_with(text: &str, region: Range<usize>, quoting: Quoting) -> Layout {
    let mut rows = Row::all(text, region.clone());
    let has_labels = rows.iter().any(|row| row.label().is_some());
    let is_numbered = rows.iter().any(Row::starts_line);
    let is_unnumbered = !is_numbered && !has_labels && is_all_statements(&rows);
    if !is_numbered && !has_labels && !is_unnumbered && !rows.iter().any(Row::looks_like_code) {
        let Some(start) = flat::first_line(&text[region.clone()]) else { return Layout::default() };
        rows = Row::all(text, region.start + start..region.end);
    }
    let mut sorter = Sorter {
        layout: Layout { quoting, is_unnumbered, ..Layout::default() },
        wrap: Wrap::measure(&rows),
        numbering: (has_labels || is_unnumbered).then_some((FIRST_NUMBER, NUMBER_STEP)),
        lines_left: rows.iter().filter(|row| row.starts_line()).count(),
        ..Sorter::default()
    };
    rows.into_iter().for_each(|row| sorter.take(row));
    let mut layout = sorter.finish();
    if !layout.is_as_stored {
        flat::split(&mut layout);
    }
    let is_open = |line: &&Written| {
        let mut scanner = Scanner::new(quoting);
        scanner.pass(&line.text);
        scanner.zone == Zone::Text
    };
    layout.open_strings = layout.lines.iter().filter(is_open).count();
    layout
}

fn is_all_statements(rows: &[Row]) -> bool {
    let is_statement = |row: &&Row| {
        command(row.words()).is_some_and(|(_, length)| is_whole_word(row.words(), length))
    };
    let rows = rows.iter().filter(|row| !row.is_blank() && !row.is_comment());
    rows.clone().filter(is_statement).count() * 4 > rows.count() * 3
}

#[derive(Clone, Copy, Default)]
struct Row<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Row<'a> {
    fn all(text: &'a str, region: Range<usize>) -> Vec<Row<'a>> {
        let mut start = region.start;
        let mut rows = Vec::new();
        for text in text[region].split('\n') {
            let row = Row { text, start };
            if !row.is_blank() || rows.last().is_some_and(|last: &Row| !last.is_blank()) {
                rows.push(row);
            }
            start += text.len() + 1;
        }
        // Spaces after every row are the editor's. After a few, they may be a remark's own.
        let lines = || rows.iter().filter(|row| row.starts_line());
        if lines().count() > 2 && lines().all(|row| row.text.ends_with(char::is_whitespace)) {
            rows.iter_mut().for_each(|row| row.text = row.text.trim_end());
        }
        rows
    }

    fn words(&self) -> &'a str {
        trim_start(self.text)
    }

    /// The place of a suffix of this row.
    fn origin(&self, rest: &str) -> usize {
        self.start + self.text.len() - rest.len()
    }

    fn span(&self) -> Span {
        span(self.origin(self.words())..self.start + self.text.len())
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }

    fn is_blank(&self) -> bool {
        self.words().is_empty()
    }

    fn is_comment(&self) -> bool {
        self.words().starts_with('#')
    }

    fn starts_line(&self) -> bool {
        words::numbered_statement(self.text).is_some()
    }

    /// The number at the start, and what follows it.
    fn number(&self) -> Option<(u32, &'a str)> {
        let digits = leading_digits(self.words());
        (!digits.is_empty())
            .then(|| (digits.parse().unwrap_or(u32::MAX), &self.words()[digits.len()..]))
    }

    /// A numbered row that is more like a line, however wrong, than like a sentence.
    fn looks_like_code(&self) -> bool {
        self.number().is_some_and(|(_, rest)| {
            let is_shouted =
                !rest.contains(char::is_lowercase) && rest.split_whitespace().count() <= 2;
            let is_enumeration = rest.starts_with(['.', ')', ',', '/', '-']);
            !is_enumeration && (rest.contains(['=', '"', ';', '$', '\\']) || is_shouted)
        })
    }

    /// A label's name, and what follows its colon.
    fn label(&self) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.words().strip_prefix('@')?.split_once(':')?;
        let is_statement = rest.trim().is_empty() || command(trim_start(rest)).is_some();
        (is_statement && !name.is_empty() && !name.contains([' ', '"', '@']))
            .then_some((name, rest))
    }
}

/// How a listing's long lines were broken, if they were.
#[derive(Default)]
struct Wrap {
    width: usize,
    /// The number of breaks that are beyond doubt.
    breaks: usize,
    /// At exactly `width` characters, and not between words.
    is_by_column: bool,
}

impl Wrap {
    fn measure(rows: &[Row]) -> Wrap {
        let first = rows.iter().position(Row::starts_line).unwrap_or(0);
        let last = rows.iter().rposition(Row::starts_line).unwrap_or(0);
        let end = rows.iter().skip(last).position(Row::is_blank).map_or(rows.len(), |at| last + at);
        let rows = &rows[first..end];
        let width = rows.iter().filter(|row| !row.is_comment()).map(Row::width).max().unwrap_or(0);
        let wrap = Wrap { width, ..Wrap::default() };
        let is_break = |pair: &&[Row]| {
            let is_rest =
                pair[1].number().is_none() && !pair[1].is_blank() && !pair[1].is_comment();
            is_rest
                && !pair[0].is_comment()
                && !pair[0].text.ends_with('\\')
                && wrap.would_break(pair[0], pair[1])
        };
        let widths: Vec<_> = rows.windows(2).filter(is_break).map(|pair| pair[0].width()).collect();
        let full = widths.iter().filter(|&&each| each == width).count();
        let is_by_column = full * 3 >= widths.len() * 2
            && (full > 2 || full > 0 && SCREEN_WIDTHS.contains(&width));
        Wrap { breaks: widths.len(), is_by_column, width }
    }

    /// Whether `row` was too full to take the start of `next`.
    fn would_break(&self, row: Row, next: Row) -> bool {
        let word = next.words().split(' ').next().unwrap_or_default();
        let needed = if self.is_by_column { 1 } else { word.chars().count() + 1 };
        !row.is_blank() && row.width() + needed >= self.width
    }
}

#[derive(Default)]
struct Sorter<'a> {
    layout: Layout,
    wrap: Wrap,
    /// The next number and the step, where lines may leave their numbers out.
    numbering: Option<(u32, u32)>,
    waiting_labels: Vec<&'a str>,
    lines_left: usize,
    /// The row before, if it was part of the last line.
    open: Option<Row<'a>>,
    scanner: Scanner,
    has_skipped: bool,
}

impl<'a> Sorter<'a> {
    fn take(&mut self, row: Row<'a>) {
        self.lines_left -= usize::from(row.starts_line());
        if let Some(open) = self.open.take() {
            if self.asks_to_go_on(open, row) {
                if let Some(line) = self.layout.lines.last_mut() {
                    line.text.pop();
                }
                return self.extend(row, row.text);
            }
            if self.is_wrapped(open, row) {
                return self.join(open, row);
            }
        }
        if row.is_comment() {
            self.comment(row.words());
        } else if row.is_blank()
            || self.layout.lines.is_empty() && self.layout.basin.take(row.words(), row.span())
        {
        } else if self.numbering.is_some() {
            self.take_labelled(row);
        } else if let Some((number, rest)) = row.number().filter(|_| self.is_line(row)) {
            self.begin(row, number, rest);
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

    fn is_wrapped(&self, open: Row, row: Row) -> bool {
        let Some(line) = self.layout.lines.last() else { return false };
        if row.is_blank() || self.layout.is_as_stored || row.label().is_some() {
            return false;
        }
        let is_full = self.wrap.would_break(open, row);
        let is_likely = is_full && self.wrap.breaks > 0;
        let is_in_string = self.scanner.zone == Zone::Text;
        let is_unfinished =
            is_in_string || self.scanner.zone == Zone::Code && ends_unfinished(&line.text);
        let closes_string = is_in_string && row.text.matches(['"', '”']).count() % 2 == 1;
        match row.number() {
            _ if self.numbering.is_some() => false,
            _ if row.is_comment() => is_in_string || is_likely && self.wrap.breaks > 2,
            Some((number, _)) if row.starts_line() => {
                is_full && closes_string && is_likely
                    || is_likely
                        && self.wrap.breaks > 2
                        && self.scanner.zone == Zone::Remark
                        && number <= line.written_number
            }
            Some((_, rest)) => {
                let goes_on = goes_on(rest) && !rest.starts_with(" :");
                is_likely
                    || closes_string
                    || is_full && (is_unfinished || goes_on)
                    || is_unfinished && goes_on
            }
            None if self.lines_left == 0 && is_command_to_type(row.words()) && !is_unfinished => {
                false
            }
            None => {
                is_full || is_unfinished || goes_on(row.words()) || self.ends_statement(line, row)
            }
        }
    }

    /// Whether a person broke the line between two statements.
    fn ends_statement(&self, line: &Written, row: Row) -> bool {
        self.scanner.zone == Zone::Code
            && line.text.trim_end().ends_with(':')
            && command(row.words()).is_some()
    }

    fn join(&mut self, open: Row, row: Row<'a>) {
        let Some(line) = self.layout.lines.last_mut() else { return };
        let is_cut = self.wrap.is_by_column && self.wrap.would_break(open, row);
        let kept_its_space = open.text.ends_with(' ');
        if is_cut || self.wrap.is_by_column && self.scanner.zone == Zone::Text {
            line.pad(self.wrap.width.saturating_sub(open.width()).min(SCREEN_WIDTHS[5]));
            return self.extend(row, row.text);
        }
        line.pad(usize::from(!kept_its_space));
        let doubt = match self.scanner.zone {
            Zone::Text if !kept_its_space => {
                Some("a string is broken across two rows, which were joined with one space")
            }
            _ if self.wrap.breaks < 3
                && !goes_on(row.words())
                && command(row.words()).is_none() =>
            {
                Some("this row was read as the rest of the line above")
            }
            _ => None,
        };
        let number = line.number();
        self.layout
            .notes
            .extend(doubt.map(|doubt| Diagnostic::warning(doubt).at(row.span()).in_line(number)));
        self.extend(row, if kept_its_space { row.text } else { row.words() });
    }

    fn begin(&mut self, row: Row<'a>, number: u32, rest: &'a str) {
        let head = span(row.origin(row.words())..row.origin(rest));
        self.layout.lines.push(Written::new(number, head));
        self.scanner = Scanner::new(self.layout.quoting);
        self.has_skipped = false;
        self.extend(row, rest);
    }

    fn extend(&mut self, row: Row<'a>, rest: &str) {
        if let Some(line) = self.layout.lines.last_mut() {
            line.push(rest, row.origin(rest));
        }
        self.scanner.pass(rest);
        self.open = Some(row);
    }

    /// Inside the listing every numbered row is a line. Around it, a sentence may start with one.
    fn is_line(&self, row: Row) -> bool {
        let is_inside = !self.layout.lines.is_empty() && self.lines_left > 0;
        let is_bare = row.number().is_some_and(|(_, rest)| rest.trim().is_empty());
        let is_sentence =
            row.words().split_whitespace().count() > 2 && row.text.ends_with(['.', '!', '?']);
        let follows = !self.layout.lines.is_empty() && !self.has_skipped && !is_sentence;
        row.starts_line()
            || is_inside
            || is_bare
            || follows
            || self.layout.is_as_stored
            || row.looks_like_code()
    }

    fn take_labelled(&mut self, row: Row<'a>) {
        let Some((next, mut step)) = self.numbering else { return };
        let (label, rest) = row.label().unzip();
        self.waiting_labels.extend(label);
        let rest = trim_start(rest.unwrap_or(row.text));
        let numbered = Row { text: rest, start: row.origin(rest) };
        let (number, mut rest) = numbered.number().unwrap_or((next, rest));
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
        self.begin(row, number, rest);
    }

    fn define_labels(&mut self, number: u32, place: Span) {
        for label in self.waiting_labels.drain(..) {
            if self.layout.labels.insert(label.into(), number).is_some() {
                self.layout
                    .notes
                    .push(Diagnostic::error("this line's label is already in use").at(place));
            }
        }
    }

    fn comment(&mut self, comment: &str) {
        if let Some(name) = words::after_word(comment, MACHINE) {
            self.layout.machine = machine::named(name);
        } else if let Some(name) = words::after_word(comment, SYNTAX) {
            self.layout.syntax = name.trim().parse().ok();
        }
        self.layout.is_as_stored |= comment.trim_end() == AS_STORED;
    }

    fn skip(&mut self, row: Row) {
        let words = row.words();
        let is_statement = command(words).is_some_and(|(_, length)| {
            is_whole_word(words, length)
                && (!words.contains(char::is_lowercase) || words.contains(['=', '"']))
        });
        let is_inside = !self.layout.lines.is_empty() && self.lines_left > 0;
        let note = if is_statement && is_inside {
            Diagnostic::error("this statement has no line number")
        } else if is_statement {
            Diagnostic::warning("this statement has no line number, and was left out")
        } else if is_inside && words.contains(['=', '"', '$']) {
            Diagnostic::error("this row has no line number, and does not go on from the line above")
        } else if !self.layout.lines.is_empty() && !self.has_skipped || row.number().is_some() {
            Diagnostic::warning("this text is not part of a line, and was left out")
        } else {
            return;
        };
        self.has_skipped = true;
        self.layout.notes.push(note.at(row.span()));
    }

    fn finish(mut self) -> Layout {
        if let Some((next, _)) = self.numbering {
            self.define_labels(next, Span::default());
        }
        if let Some(first) = self.layout.lines.first().filter(|_| self.layout.is_unnumbered) {
            let message = format!(
                "the lines have no numbers, so they count from {FIRST_NUMBER} in steps of {NUMBER_STEP}"
            );
            self.layout.notes.push(Diagnostic::warning(message).at(first.head));
        }
        self.layout
    }
}

/// Whether code ends with a sign or a keyword that needs something after it.
fn ends_unfinished(code: &str) -> bool {
    use Keyword::*;
    let code = code.trim_end();
    let word = &code[code.len()
        - code
            .bytes()
            .rev()
            .take(12)
            .take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'$')
            .count()..];
    let needs_more = |(keyword, length): (Keyword, usize)| {
        let may_end = words::is_operand(keyword)
            || matches!(
                keyword,
                Print | LPrint | Run | Clear | Restore | Randomize | List | LList | Screen | Code
            )
            || matches!(
                keyword,
                Stop | Return
                    | Cls
                    | New
                    | Copy
                    | Continue
                    | Fast
                    | Slow
                    | Scroll
                    | Reset
                    | Move
                    | Then
            );
        length == word.len() && !may_end
    };
    code.ends_with(['=', '+', '-', '*', '/', '^', '<', '>', '(']) || spellings(word).any(needs_more)
}

/// Whether text starts with what can only come after an operand.
fn goes_on(text: &str) -> bool {
    let text = text.trim_start();
    let is_infix = |(keyword, length): (Keyword, usize)| {
        words::is_infix(keyword)
            && is_whole_word(text, length)
            && !text[..length].contains(char::is_lowercase)
    };
    let is_rule =
        text.len() > 2 && !text.contains(char::is_alphanumeric) && !text.contains(['"', ')']);
    text.starts_with([',', ';', ':', ')', '+', '*', '/', '=', '<', '>']) && !is_rule
        || spellings(text).any(is_infix)
}

/// What people put under a listing for the reader to type.
fn is_command_to_type(text: &str) -> bool {
    command(text).is_some_and(|(keyword, length)| {
        matches!(keyword, Keyword::Run | Keyword::List) && length == text.trim_end().len()
    })
}
