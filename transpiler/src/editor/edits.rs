//! Changes to a listing: renaming, renumbering, a diagnostic's fix and its silencing.
//!
//! The first two read their result again, and are refused unless it is the same program.

use super::document::Document;
use super::index::Index;
use super::unseen;
use super::words::{Extent, Kind, Name, Role, Word, extent};
use crate::ast::Stmt;
use crate::lint::ALLOW;
use crate::renumber::{Numbering, Renumbered};
use crate::{Diagnostic, pipeline};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::prelude::saved_variables;

/// In the order of the text, and none overlaps another.
pub type Edits = Vec<(Extent, String)>;

/// The error is a sentence for the user.
pub type Answer<T> = Result<T, String>;

pub fn applied(text: &str, edits: &Edits) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (extent, new) in edits {
        result += &text[copied..extent.start];
        result += new;
        copied = extent.end;
    }
    result + &text[copied..]
}

fn editable(document: &Document) -> Answer<&Index> {
    let refusal = "This file has a web page's markup. `bas2rs list` writes it as a plain listing.";
    Some(document.index()).filter(|index| index.is_verbatim).ok_or(refusal.into())
}

pub fn fix(document: &Document, diagnostic: &Diagnostic) -> Option<Edits> {
    editable(document).ok()?;
    let edits = diagnostic.fix().iter().map(|edit| (extent(edit.span), edit.text.clone()));
    Some(edits.collect()).filter(|edits: &Edits| !edits.is_empty())
}

pub fn silence(document: &Document, warning: &Diagnostic) -> Option<Edits> {
    let index = editable(document).ok().filter(|_| !warning.is_error())?;
    let line = index.image.lines.iter().position(|line| Some(line.number) == warning.line)?;
    let start = index.lines[line].start;
    let row = index.row_start(start);
    // A comment belongs to the line that starts the next row.
    let before = index.text[row..start].trim();
    let starts_row = before.is_empty() || before.starts_with('@') && before.ends_with(':');
    starts_row.then(|| vec![(row..row, format!("# {ALLOW}: {}\n", warning.code()))])
}

pub fn rename(document: &Document, at: usize, typed: &str) -> Answer<Edits> {
    let index = editable(document)?;
    let old = index.name_at(at).ok_or("There is no variable, function or label here.")?;
    let letters = typed.trim().trim_start_matches('@').trim_end_matches(['$', '(', ')']);
    check_spelling(old, letters)?;
    let model = index.image.model;
    let is_spelled = |it: Keyword| it.spelling(model).eq_ignore_ascii_case(letters);
    if old.role != Role::Label && Keyword::of(model).any(is_spelled) {
        return Err(format!("`{letters}` is a keyword."));
    }
    let written = Name { letters: letters.to_owned(), ..old.clone() };
    let mut new = written.clone();
    if old.role != Role::Label {
        new.letters = letters.to_lowercase();
    }
    if new != *old && index.uses(&new).next().is_some() {
        return Err(format!("`{}` is in use already.", written.written()));
    }
    if old.role == Role::Variable {
        check_variable(index, old, &new)?;
    }
    check_unseen_uses(document, old)?;
    check_unseen_uses(document, &new)?;
    let mut places: Vec<Extent> = index.uses(old).map(|word| word.extent.clone()).collect();
    if old.role == Role::Label {
        places.extend(starts(index).filter(|value| index.text[value.clone()] == old.written()));
        places.sort_by_key(|place| place.start);
    }
    let edits: Edits = places.into_iter().map(|place| (place, written.written())).collect();

    let revised = document.revised(applied(&index.text, &edits));
    let expected = |word: &Word| match &word.kind {
        Kind::Name(name) if name == old => Kind::Name(new.clone()),
        kind => kind.clone(),
    };
    let found = revised.index().words.iter().map(|word| word.kind.clone());
    if !found.eq(index.words.iter().map(expected)) {
        return Err(format!("`{letters}` would be read as a keyword or as another name."));
    }
    if revised.index().image.auto_start != index.image.auto_start {
        return Err("The program would start at another line.".into());
    }
    Ok(edits)
}

fn check_spelling(old: &Name, letters: &str) -> Answer<()> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' && old.role == Role::Label;
    if !letters.starts_with(|c: char| c.is_ascii_alphabetic()) || !letters.chars().all(is_part) {
        return Err("A name is a letter, and then letters and digits.".into());
    }
    let may_be_long =
        old.role == Role::Label || old.role == Role::Variable && old.suffix.is_empty();
    if letters.len() > 1 && !may_be_long {
        return Err("Only a plain number variable has a name of more than a letter.".into());
    }
    Ok(())
}

fn check_variable(index: &Index, old: &Name, new: &Name) -> Answer<()> {
    let outline = index.outline();
    let is_counter =
        |kind: &Stmt| matches!(kind, Stmt::For { counter, .. } if *counter == old.letters);
    if old.suffix.is_empty() && new.letters.len() > 1 && outline.kinds().any(is_counter) {
        return Err("The counter of a FOR has a name of one letter.".into());
    }
    let saved = saved_variables(index.image.model, &index.image.variables);
    for name in [old, new].map(|name| format!("{}{}", name.letters, name.suffix)) {
        if saved.iter().any(|variable| variable.name == name) {
            return Err(format!("`{name}` is among the listing's saved variables."));
        }
    }
    Ok(())
}

/// Refuses a name that may be in places that no edit can follow.
fn check_unseen_uses(document: &Document, name: &Name) -> Answer<()> {
    let written = name.written();
    if let Some(line) = unseen::bad_line_with(document, name) {
        return Err(format!("Mend the error first: `{line}` may use `{written}`."));
    }
    match unseen::formula_with(document.index(), name) {
        Some(text) => Err(format!("VAL may find `{written}` by its name, through {text}.")),
        None => Ok(()),
    }
}

fn starts(index: &Index) -> impl Iterator<Item = Extent> {
    index.image.start_places.iter().copied().map(extent)
}

pub fn renumber(document: &Document) -> Answer<Edits> {
    let index = editable(document)?;
    if document.facts().diagnostics.iter().any(Diagnostic::is_error) {
        return Err("Mend the errors first: a bad line may hide a jump.".into());
    }
    if index.image.lines.iter().any(|line| line.head.start == line.head.end) {
        return Err("Some lines have no numbers to change.".into());
    }
    let Renumbered { image, operands, refusals } =
        pipeline::renumbered(&index.outline(), &document.options, Numbering::default());
    if let Some(refusal) = refusals.iter().find(|refusal| refusal.is_error()) {
        let line = refusal.line.map_or(String::new(), |line| format!(" line {line}:"));
        return Err(format!("Cannot renumber:{line} {}.", refusal.message()));
    }
    let mut edits: Edits = operands.into_iter().map(|(span, text)| (extent(span), text)).collect();
    // A label follows its line by itself.
    edits.retain(|(place, _)| !index.text[place.clone()].starts_with('@'));
    for (old, new) in index.image.lines.iter().zip(&image.lines) {
        let digits = index.text[extent(old.head)].trim_end_matches(|c: char| !c.is_ascii_digit());
        let start = old.head.start as usize;
        edits.push((start..start + digits.len(), new.number.to_string()));
    }
    if let (Some(old), Some(new)) = (index.image.auto_start, image.auto_start) {
        let places = starts(index).filter(|value| index.text[value.clone()].parse() == Ok(old));
        edits.extend(places.map(|place| (place, new.to_string())));
    }
    edits.sort_by_key(|(place, _)| place.start);

    let revised = document.revised(applied(&index.text, &edits));
    let read = &revised.index().image;
    if (read.text(), read.auto_start, &read.variables)
        != (image.text(), image.auto_start, &image.variables)
    {
        return Err(
            "This listing cannot be renumbered in place. `bas2rs list --renumber` writes a copy."
                .into(),
        );
    }
    Ok(edits)
}
