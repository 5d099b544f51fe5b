//! Where a jump leads, where a name is given its meaning, what refers to either, and the outline.

use super::document::Document;
use super::index::Index;
use super::words::{Extent, Kind, Name, Role, Word};
use crate::ast::{Stmt, Variable};
use crate::detokenise::plain_text;
use crate::outline::Outline;
use bas2rs_runtime::keyword::Keyword;
use std::collections::{BTreeMap, BTreeSet};

/// A subroutine, a line with a label, or a DEF FN.
pub struct Symbol {
    pub name: String,
    pub line: u16,
    pub is_called: bool,
    pub extent: Extent,
}

/// The indices of the lines that a statement can jump to.
pub fn targets(document: &Document, statement: usize) -> Vec<usize> {
    let Some(jump) = &document.index().statements[statement].jump else { return Vec::new() };
    match jump.target {
        Some(line) => vec![line],
        None => document.facts().targets.get(&statement).into_iter().flatten().copied().collect(),
    }
}

/// The lines that the jump at this offset can lead to.
pub fn targets_at(document: &Document, at: usize) -> Vec<usize> {
    let index = document.index();
    let is_on_jump = |&it: &usize| index.statements[it].jump.iter().any(|it| it.extent.start <= at);
    index.statement_at(at).filter(is_on_jump).map_or(Vec::new(), |it| targets(document, it))
}

pub fn definitions(document: &Document, at: usize) -> Vec<Extent> {
    let (index, lines) = (document.index(), targets_at(document, at));
    match index.name_at(at) {
        Some(name) if lines.is_empty() => definitions_of(index, name),
        _ => lines.into_iter().map(|line| index.lines[line].clone()).collect(),
    }
}

/// A variable is defined by each statement that can bring it into being.
pub fn definitions_of(index: &Index, name: &Name) -> Vec<Extent> {
    let (outline, mut uses) = (index.outline(), index.uses(name));
    let first_use = |statement: usize| {
        let mut words = index.words_in(&index.statements[statement].extent).iter();
        words.find(|word| matches!(&word.kind, Kind::Name(own) if own == name))
    };
    let defines = |statement: &Stmt| match (name.role, statement) {
        (Role::Function, Stmt::DefFn { name: own, .. }) => name.letters.starts_with(own.letter),
        (Role::Function, _) => false,
        _ => Variable::made_by(statement)
            .contains(&Variable { name: &name.letters, suffix: name.suffix }),
    };
    let words: Vec<&Word> = match name.role {
        Role::Label => uses.filter(|word| index.defined_label(word).is_some()).collect(),
        Role::Parameter(_) => Vec::from_iter(uses.next()),
        Role::Variable | Role::Function => {
            let steps = (0..outline.steps.len()).filter(|&step| defines(outline.steps[step].kind));
            steps.filter_map(first_use).collect()
        }
    };
    words.into_iter().map(|word| word.extent.clone()).collect()
}

/// A name's uses, or else the jumps to this line, or to where the jump here leads.
pub fn references(document: &Document, at: usize) -> Vec<Extent> {
    let index = document.index();
    if let Some(name) = index.name_at(at) {
        return index.uses(name).map(|word| word.extent.clone()).collect();
    }
    let mut lines = targets_at(document, at);
    if lines.is_empty() {
        lines.extend(index.line_at(at));
    }
    let leads_there = |&it: &usize| targets(document, it).iter().any(|line| lines.contains(line));
    let callers = (0..index.statements.len()).filter(leads_there);
    callers.filter_map(|it| Some(index.statements[it].jump.as_ref()?.extent.clone())).collect()
}

pub fn symbols(document: &Document) -> Vec<Symbol> {
    let index = document.index();
    let outline = index.outline();
    let calls =
        (0..outline.steps.len()).filter(|&it| matches!(outline.steps[it].kind, Stmt::GoSub(_)));
    let called: BTreeSet<usize> = calls.flat_map(|call| targets(document, call)).collect();
    let mut names: BTreeMap<usize, String> =
        called.iter().map(|&it| (it, title(&outline, it))).collect();
    for word in &index.words {
        if let Some(label) = index.defined_label(word) {
            names.extend(index.line_after(word.extent.end).map(|line| (line, label.written())));
        }
    }
    let ends = names.keys().copied().skip(1).chain([index.lines.len()]);
    let mut symbols = Vec::new();
    for ((&first, name), end) in names.iter().zip(ends) {
        let steps = &outline.steps[outline.start_of(first)..outline.start_of(end)];
        let last =
            steps.iter().rfind(|step| *step.kind == Stmt::Return).map_or(end - 1, |it| it.line);
        let extent = index.lines[first].start..index.lines[last].end.max(index.lines[first].end);
        let (line, is_called) = (index.image.lines[first].number, called.contains(&first));
        symbols.push(Symbol { name: name.clone(), line, is_called, extent });
    }
    for (step, statement) in outline.steps.iter().zip(&index.statements) {
        if let Stmt::DefFn { name, .. } = step.kind {
            let name = format!("FN {}{}", name.letter, if name.is_text { "$" } else { "" });
            let (line, extent) = (step.stored.number, statement.extent.clone());
            symbols.push(Symbol { name, line, is_called: true, extent });
        }
    }
    symbols.sort_by_key(|symbol| symbol.extent.start);
    symbols
}

/// The REM or the comment that heads a subroutine, or else its call.
fn title(outline: &Outline, line: usize) -> String {
    let (model, first) = (outline.image.model, outline.start_of(line));
    let remark = |step: usize| match outline.steps[step].kind {
        Stmt::Rem(codes) => Some(plain_text(model, codes)),
        _ => None,
    };
    let above = line.checked_sub(1).and_then(|above| remark(outline.start_of(above)));
    let stored = &outline.image.lines[line];
    let titles = [remark(first), stored.comments.first().cloned(), above].into_iter().flatten();
    let mut titles = titles.map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()).to_owned());
    let call = format!("{} {}", Keyword::GoSub.spelling(model), stored.number);
    titles.find(|title| !title.is_empty()).unwrap_or(call)
}
