//! What a listing's text shows: its words, lines, statements and jumps. An error spoils only its line.

use super::words::{self, Extent, Kind, Name, Word, extent};
use crate::ast::{Expr, Stmt, TapeContent, Tree};
use crate::image::Image;
use crate::outline::{Outline, constant_word};
use crate::{Input, Options, parse, read};
use bas2rs_runtime::keyword::Keyword;

pub struct Index {
    /// What the offsets count in. If it is verbatim, it has the editor's rows and columns. If not, it
    /// is what the reader made of the markup.
    pub text: String,
    /// The reader took the text as it stands, and did not first undo a web page's markup.
    pub is_verbatim: bool,
    pub image: Image,
    pub tree: Tree,
    /// In the order of the text.
    pub words: Vec<Word>,
    /// For each line of the image.
    pub lines: Vec<Extent>,
    /// For each step of the outline.
    pub statements: Vec<Statement>,
}

pub struct Statement {
    pub extent: Extent,
    /// The index of its line, and its own place in that, from 1.
    pub line: usize,
    pub number: u16,
    pub jump: Option<Jump>,
}

/// The part of a statement that names a line.
pub struct Jump {
    pub extent: Extent,
    /// The index of that line, unless it is computed or past the end.
    pub target: Option<usize>,
}

impl Index {
    pub fn new(name: &str, text: &str, options: &Options) -> Index {
        let options = Options { lenient: true, ..options.clone() };
        let mut reading = read::read(&[Input::new(name, text.as_bytes())], &options);
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
        let source = reading.sources.pop().filter(|source| !text.starts_with(&source.text));
        let is_verbatim = source.is_none();
        if let Some(source) = source {
            text = source.text;
        }
        let model = options.machine.unwrap_or(read::DEFAULT_MACHINE).model();
        let image = reading.image.unwrap_or_else(|| Image::new(String::new(), model));
        let tree = parse::parse(&image, true).0;

        let mut in_order: Vec<_> = image.lines.iter().collect();
        in_order.sort_by_key(|line| line.head.start);
        let mut words = Vec::new();
        in_order.into_iter().for_each(|line| words::scan(image.model, line, &text, &mut words));
        words.extend(unstored_words(&text, &words));
        words.sort_by_key(|word| word.extent.start);
        let lines = image.lines.iter().map(|line| {
            let end = line.spans.iter().map(|span| span.end).fold(line.head.end, u32::max);
            line.head.start as usize..end as usize
        });
        let (lines, statements) = (lines.collect(), Vec::new());
        let mut index = Index { text, is_verbatim, image, tree, words, lines, statements };
        index.statements = index.find_statements();
        index
    }

    pub fn outline(&self) -> Outline<'_> {
        Outline::new(&self.image, &self.tree)
    }

    fn find_statements(&self) -> Vec<Statement> {
        let (outline, mut statements) = (self.outline(), Vec::new());
        for (index, step) in outline.steps.iter().enumerate() {
            let whole =
                step.stored.span(step.statement.bytes.clone()).map(extent).unwrap_or_default();
            let jump = named_line(step.kind).and_then(|line| {
                let keyword = self.words_in(&whole).iter().rfind(|word| names_line(word))?;
                let target = constant_word(self.image.model, line).map(|n| outline.find_line(n));
                let target = target.filter(|&target| target < self.lines.len());
                Some(Jump { extent: keyword.extent.start..whole.end, target })
            });
            let number = (index - outline.start_of(step.line) + 1) as u16;
            statements.push(Statement { extent: whole, line: step.line, number, jump });
        }
        statements
    }

    /// Those that start in this part of the text.
    pub fn words_in(&self, extent: &Extent) -> &[Word] {
        let place = |at: usize| self.words.partition_point(|word| word.extent.start < at);
        &self.words[place(extent.start)..place(extent.end.max(extent.start))]
    }

    /// The word under the cursor, or else the one that ends there. Signs do not count.
    pub fn word_at(&self, at: usize) -> Option<&Word> {
        let before = self.words_in(&(0..at + 1)).iter().rev();
        let mut touching = before.take_while(|word| at <= word.extent.end);
        touching.find(|word| !matches!(word.kind, Kind::Sign(_)))
    }

    pub fn name_at(&self, at: usize) -> Option<&Name> {
        if let Kind::Name(name) = &self.word_at(at)?.kind { Some(name) } else { None }
    }

    pub fn uses(&self, name: &Name) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(move |word| matches!(&word.kind, Kind::Name(own) if own == name))
    }

    pub fn statement_at(&self, at: usize) -> Option<usize> {
        self.statements.iter().rposition(|it| it.extent.start <= at && at <= it.extent.end)
    }

    pub fn line_at(&self, at: usize) -> Option<usize> {
        self.lines.iter().position(|line| line.start <= at && at <= line.end)
    }

    /// Where the row that holds this offset starts.
    pub fn row_start(&self, at: usize) -> usize {
        self.text.as_bytes()[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
    }

    /// The label that a word defines, if it is one that starts a row.
    pub fn defined_label<'a>(&self, word: &'a Word) -> Option<&'a Name> {
        let Kind::Name(name) = &word.kind else { return None };
        let start = word.extent.start;
        let starts_row = || self.text[self.row_start(start)..start].trim().is_empty();
        (name.role == words::Role::Label && starts_row()).then_some(name)
    }

    /// The first line from this offset on.
    pub fn line_after(&self, at: usize) -> Option<usize> {
        let later = (0..self.lines.len()).filter(|&line| self.lines[line].start >= at);
        later.min_by_key(|&line| self.lines[line].start)
    }
}

fn named_line(statement: &Stmt) -> Option<&Expr> {
    match statement {
        Stmt::Restore(line)
        | Stmt::List { from: line, .. }
        | Stmt::Tape { content: TapeContent::Program { line }, .. } => line.as_ref(),
        _ => statement.leads().line(),
    }
}

fn names_line(word: &Word) -> bool {
    use Keyword::{GoSub, GoTo, LList, Line, List, Restore, Run};
    matches!(word.kind, Kind::Keyword(GoTo | GoSub | Run | Restore | List | LList | Line))
}

/// The comments and the labels' definitions, which are in no line. `stored` are the lines' words.
fn unstored_words(text: &str, stored: &[Word]) -> Vec<Word> {
    let (mut words, mut end) = (Vec::new(), 0);
    for row in text.split_inclusive('\n') {
        end += row.len();
        let start = end - row.trim_start().len();
        let (length, kind) = match row.trim().strip_prefix('@').and_then(|it| it.split_once(':')) {
            Some((label, _)) => (1 + label.len(), Kind::Name(Name::label(label))),
            None if row.trim().starts_with('#') => (row.trim().len(), Kind::Remark),
            None => continue,
        };
        let next = stored.partition_point(|word| word.extent.end <= start);
        if stored.get(next).is_none_or(|word| word.extent.start >= start + length) {
            words.push(Word { extent: start..start + length, kind });
        }
    }
    words
}
