//! What may be typed next: a command where a statement starts, and elsewhere a name or a function.

use super::document::Document;
use super::index::Index;
use super::keywords;
use super::navigation::symbols;
use super::words::{Extent, Kind, Role};
use bas2rs_runtime::keyword::Keyword;
use std::collections::BTreeMap;

pub struct Completion {
    pub text: String,
    /// `None` for a keyword.
    pub role: Option<Role>,
    pub detail: String,
}

/// The part of a word before the cursor, and all that may take its place.
pub fn completions(document: &Document, at: usize) -> (Extent, Vec<Completion>) {
    let index = document.index();
    let (model, row_start) = (index.image.model, index.row_start(at));
    let row = &index.text[row_start..at];
    let after_number = row.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let before =
        after_number.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "@_$".contains(c));
    let word_start = at - (after_number.len() - before.len());
    let typed = start_of_spaced_command(index, at).unwrap_or(word_start)..at;
    let earlier = index.words_in(&(row_start..typed.start));
    let is_remark = |kind: &Kind| matches!(kind, Kind::Remark | Kind::Keyword(Keyword::Rem));
    if row.matches('"').count() % 2 == 1 || earlier.iter().any(|word| is_remark(&word.kind)) {
        return (typed, Vec::new());
    }
    let last = earlier.last().map(|word| &word.kind);
    let starts_statement = starts_statement(index, typed.start);

    let mut found = Vec::new();
    for keyword in Keyword::of(model) {
        use Keyword::{Bright, Flash, Ink, Inverse, Over, Paper};
        let text = keyword.spelling(model).to_owned();
        let is_item = matches!(keyword, Ink | Paper | Flash | Bright | Inverse | Over);
        if (is_item || keyword.is_command() == starts_statement) && !keyword.is_sign() {
            let (detail, _) = keywords::describe(keyword, model);
            found.push(Completion { text, role: None, detail });
        }
    }
    if starts_statement {
        return (typed, found);
    }
    let wants_function = last == Some(&Kind::Keyword(Keyword::Fn));
    let mut names = BTreeMap::new();
    for word in index.words.iter().filter(|word| word.extent.start != typed.start) {
        if let Kind::Name(name) = &word.kind
            && !matches!(name.role, Role::Parameter(_))
            && (name.role == Role::Function) == wants_function
        {
            names
                .entry((&name.letters, name.suffix, name.role == Role::Label))
                .or_insert((word, name));
        }
    }
    for (word, name) in names.into_values() {
        let text = index.text[word.extent.clone()].to_owned();
        let detail = name.suffix.replace('$', "string").replace("()", "array");
        found.push(Completion { text, role: Some(name.role), detail });
    }
    if last == Some(&Kind::Keyword(Keyword::GoSub)) {
        let is_numbered = |name: &str| !name.starts_with("FN ") && !name.starts_with('@');
        for it in symbols(document).into_iter().filter(|it| it.is_called && is_numbered(&it.name)) {
            let (text, role) = (it.line.to_string(), Some(Role::Label));
            found.push(Completion { text, role, detail: it.name });
        }
    }
    (typed, found)
}

fn starts_statement(index: &Index, at: usize) -> bool {
    let last = index.words_in(&(index.row_start(at)..at)).last().map(|word| &word.kind);
    matches!(last, None | Some(Kind::LineNumber | Kind::Sign(b':') | Kind::Keyword(Keyword::Then)))
}

/// Where a command such as GO TO starts, if it has been typed as far as its space or further.
fn start_of_spaced_command(index: &Index, at: usize) -> Option<usize> {
    let model = index.image.model;
    let commands = Keyword::of(model).filter(|it| it.is_command());
    commands.map(|command| command.spelling(model)).find_map(|spelling| {
        (spelling.find(' ')? + 1..=spelling.len()).find_map(|length| {
            let start = at.checked_sub(length)?;
            let is_typed = index.text.get(start..at)?.eq_ignore_ascii_case(&spelling[..length]);
            (is_typed && starts_statement(index, start)).then_some(start)
        })
    })
}
