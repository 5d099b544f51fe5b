//! What is said of the word under the pointer and of its statement, in Markdown.

use super::document::Document;
use super::keywords;
use super::navigation::{definitions_of, targets_at};
use super::words::{Kind, Name, Role, Word};
use crate::analyse::range::Range;
use crate::ast::{Expr, Function, Stmt};
use crate::detokenise::line_text;
use crate::pipeline::pairing::rust_rows;
use bas2rs_runtime::names::system_variables;
use bas2rs_runtime::{Family, Model};

const MOST_TARGETS: usize = 8;
const MOST_RUST_ROWS: usize = 20;
/// A bound beyond this is only where the analysis stopped counting.
const FARTHEST_BOUND: f64 = 1e9;

pub fn hover(document: &Document, at: usize) -> Option<String> {
    let index = document.index();
    let statement = index.statement_at(at);
    let mut parts = Vec::from_iter(index.word_at(at).and_then(|it| word(document, it, statement)));
    let targets = targets_at(document, at);
    if !targets.is_empty() {
        let lines =
            targets.iter().map(|&line| line_text(index.image.model, &index.image.lines[line]));
        parts.push(format!("It leads to:\n{}", code("basic", lines, MOST_TARGETS)));
    }
    parts.extend(statement.and_then(|statement| time(document, statement)));
    parts.extend(statement.and_then(|statement| rust(document, statement)));
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}

/// A block that no row of a program can close.
fn code(language: &str, rows: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut rows: Vec<String> = rows.into_iter().take(most + 1).collect();
    if rows.len() > most {
        rows[most] = "…".into();
    }
    let text = rows.join("\n");
    let longest_run = text.split(|c: char| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}{language}\n{text}\n{fence}")
}

fn word(document: &Document, word: &Word, statement: Option<usize>) -> Option<String> {
    let index = document.index();
    let model = index.image.model;
    match &word.kind {
        Kind::Keyword(keyword) => {
            let (form, meaning) = keywords::describe(*keyword, model);
            Some(format!("{}\n{meaning}", code("basic", [form], 1)))
        }
        Kind::Number => system_variable(model, index.text[word.extent.clone()].parse().ok()?),
        Kind::Name(name) if name.role != Role::Label => Some(variable(document, name, statement)),
        _ => None,
    }
}

fn system_variable(model: Model, address: i32) -> Option<String> {
    let known = &model.sysvars().all;
    let all = system_variables(model).iter().filter(|&&(_, start)| start >= i32::from(known.start));
    let last = all.clone().map(|&(_, start)| start).max()?;
    // The generated Rust has names for a variable's later bytes. The manuals have none.
    let named = all.filter(|(name, _)| !name.ends_with("_HIGH") && !name.ends_with("_MIDDLE"));
    let below = named.filter(|&&(_, start)| start <= address && address <= last);
    let &(name, start) = below.max_by_key(|&&(_, start)| start)?;
    Some(match address - start {
        0 => format!("{address} is the system variable `{name}`."),
        offset => format!("{address} is the system variable `{name}`+{offset}."),
    })
}

fn variable(document: &Document, name: &Name, statement: Option<usize>) -> String {
    let index = document.index();
    let outline = index.outline();
    let defining = definitions_of(index, name).into_iter();
    let declaration = defining
        .take(MOST_TARGETS)
        .filter_map(|it| index.statement_at(it.start))
        .find(|&step| matches!(outline.steps[step].kind, Stmt::Dim { .. } | Stmt::DefFn { .. }));
    let kind = match (name.role, name.suffix) {
        (Role::Function, _) => "a function",
        (Role::Parameter(_), _) => "a parameter",
        (_, "$") if declaration.is_some() => "a string array, or a string of fixed length",
        (_, "$") => "a string",
        (_, "()") => "an array of numbers",
        _ => "a number",
    };
    let spelling = format!("{}{}", name.letters, name.suffix);
    let mut text = format!("`{spelling}` is {kind}.");
    if let Some(readings) = document.facts().readings.get(&spelling)
        && name.role == Role::Variable
    {
        let here = readings.iter().filter(|&&(step, _)| Some(step) == statement);
        let here = here.map(|&(_, range)| range).reduce(Range::join).and_then(values);
        let always = readings.iter().map(|&(_, range)| range).reduce(Range::join).and_then(values);
        if let Some(here) = here.filter(|here| Some(here) != always.as_ref()) {
            text += &format!(" This statement reads {here}.");
        }
        if let Some(always) = always {
            text += &format!(" Wherever it is read, it holds {always}.");
        }
    }
    if let Some(step) = declaration {
        let written = index.text[index.statements[step].extent.clone()].to_owned();
        text += &format!("\n{}", code("basic", [written], 1));
    }
    text
}

/// `None` if nothing is known.
fn values(range: Range) -> Option<String> {
    let bound =
        |bound: f64| (bound.abs() < FARTHEST_BOUND).then(|| (bound * 1e4).round() / 1e4 + 0.0);
    let noun = if range.integer { "an integer" } else { "a number" };
    match (bound(range.low), bound(range.high)) {
        _ if range.low == range.high => Some((range.low as f32).to_string()),
        (Some(low), Some(high)) => Some(format!("{noun} from {low} to {high}")),
        (Some(low), None) => Some(format!("{noun} from {low} up")),
        (None, Some(high)) => Some(format!("{noun} up to {high}")),
        (None, None) => range.integer.then(|| noun.to_owned()),
    }
}

fn time(document: &Document, statement: usize) -> Option<String> {
    let outline = document.index().outline();
    let (model, step) = (outline.image.model, outline.steps[statement]);
    if matches!(step.kind, Stmt::Nonsense | Stmt::Empty) {
        return None;
    }
    let cost = document.facts().cost(&outline, statement);
    let time = |cycles: u32| format!("{:.1} ms", f64::from(cycles) * 1e3 / model.hertz() as f64);
    let mode = if model.family() == Family::Zx81 { " in FAST" } else { "" };
    let mut text =
        format!("On a {}{mode} this statement takes {}", model.name(), time(cost.cycles));
    let searches = [(cost.finding_lines, "lines"), (cost.finding_variables, "variables")];
    let searches = searches.into_iter().filter(|&(cycles, _)| time(cycles) != time(0));
    let searches: Vec<_> =
        searches.map(|(it, what)| format!("{} finding {what}", time(it))).collect();
    if !searches.is_empty() {
        text += &format!(" ({})", searches.join(", "));
    }
    let is_fixed = match step.kind {
        Stmt::GoTo(line) | Stmt::GoSub(line) => matches!(line, Expr::Number { .. }),
        Stmt::Let(..) | Stmt::If(_) | Stmt::For { .. } | Stmt::Next(_) | Stmt::Return => {
            let varies =
                |expr: &&Expr| expr.is_text() || matches!(expr, Expr::Call(Function::Usr, _));
            !step.expressions().iter().any(varies)
        }
        kind => kind.is_inert(),
    };
    Some(text + if is_fixed { "." } else { ", and more that depends on what it does." })
}

/// The rows under the comment that quotes this statement, which may quote others too.
fn rust(document: &Document, statement: usize) -> Option<String> {
    let index = document.index();
    let statement = &index.statements[statement];
    let line = index.image.lines[statement.line].number;
    let rows = rust_rows(document.rust()?).into_iter().filter_map(|(row, origin)| {
        Some((row, origin.filter(|it| it.program == 0 && it.line == line)?.statement))
    });
    let rows: Vec<(&str, u16)> = rows.collect();
    let quoted = rows.iter().map(|row| row.1).filter(|&first| first <= statement.number).max()?;
    let rows: Vec<&str> = rows.iter().filter(|row| row.1 == quoted).map(|row| row.0).collect();
    rows.iter().find(|row| !row.trim_start().starts_with("//"))?;
    let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min()?;
    Some(code("rust", rows.iter().map(|row| row[indent..].to_owned()), MOST_RUST_ROWS))
}
