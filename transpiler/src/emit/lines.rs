//! A function's body as nested lines: Rust's statements, with its jumps still open to rearrangement.

use super::syntax::{self, Mentions};
use crate::plan::kinds::Kind;
use crate::plan::structure::Label;
use bas2rs_runtime::prelude::Place;
use syn::Expr;

/// The bookkeeping before a statement.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Clock {
    pub at: Option<Place>,
    pub cycles: u32,
    /// It lets the host catch up, and BREAK in.
    pub polls: bool,
}

#[derive(Clone)]
pub enum Repeat {
    Forever,
    While(Expr),
    For(String, Expr),
}

#[derive(Clone)]
pub enum Line {
    Comment(String),
    Clock(Clock),
    Do(Expr),
    /// `let`, with a type where the value does not settle it.
    Let {
        name: String,
        is_mutable: bool,
        kind: Option<Kind>,
        value: Option<Expr>,
    },
    /// An assignment to a local that has no `let` yet.
    Assign(String, Kind, Expr),
    If(Expr, Vec<Line>, Vec<Line>),
    /// The last arm takes all other values.
    Match(Expr, Vec<(u16, Vec<Line>)>),
    Loop(Label, Repeat, Vec<Line>),
    Block(Label, Vec<Line>),
    Break(Label),
    Continue(Label),
    Return(Expr),
}

impl Line {
    pub fn bind(name: &str, value: Expr) -> Line {
        Line::Let { name: name.to_owned(), is_mutable: false, kind: None, value: Some(value) }
    }

    pub fn spend(cycles: u32) -> Option<Line> {
        (cycles > 0).then_some(Line::Clock(Clock { cycles, ..Clock::default() }))
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Line::Comment(_))
    }

    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, Line::Comment(_) | Line::Clock(_))
    }

    /// The expression that the line itself evaluates.
    pub fn head(&self) -> Option<&Expr> {
        match self {
            Line::Do(expr)
            | Line::Assign(_, _, expr)
            | Line::If(expr, ..)
            | Line::Match(expr, _)
            | Line::Return(expr) => Some(expr),
            Line::Loop(_, Repeat::While(expr) | Repeat::For(_, expr), _) => Some(expr),
            Line::Let { value, .. } => value.as_ref(),
            _ => None,
        }
    }

    pub fn bodies(&self) -> Vec<&Vec<Line>> {
        match self {
            Line::If(_, then, otherwise) => vec![then, otherwise],
            Line::Match(_, arms) => arms.iter().map(|arm| &arm.1).collect(),
            Line::Loop(_, _, body) | Line::Block(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    pub fn bodies_mut(&mut self) -> Vec<&mut Vec<Line>> {
        match self {
            Line::If(_, then, otherwise) => vec![then, otherwise],
            Line::Match(_, arms) => arms.iter_mut().map(|arm| &mut arm.1).collect(),
            Line::Loop(_, _, body) | Line::Block(_, body) => vec![body],
            _ => Vec::new(),
        }
    }
}

/// Whether any line, at any depth, passes the test.
pub fn any(lines: &[Line], test: &impl Fn(&Line) -> bool) -> bool {
    lines.iter().any(|line| test(line) || line.bodies().into_iter().any(|body| any(body, test)))
}

pub fn mention(lines: &[Line], test: impl Fn(&Mentions) -> bool) -> bool {
    any(lines, &|line| line.head().is_some_and(|expr| test(&Mentions::of(expr))))
}

pub fn use_machine(lines: &[Line]) -> bool {
    any(lines, &|line| matches!(line, Line::Clock(_)))
        || mention(lines, |mentions| mentions.has("zx"))
}

pub fn breaks_out_of(lines: &[Line], label: Label) -> bool {
    any(lines, &|line| matches!(line, Line::Break(to) if *to == label))
}

/// The number of lines of code, at all depths.
pub fn weight(lines: &[Line]) -> usize {
    lines
        .iter()
        .map(|line| {
            usize::from(!line.is_comment())
                + line.bodies().into_iter().map(|body| weight(body)).sum::<usize>()
        })
        .sum()
}

pub fn last_code(lines: &[Line]) -> Option<usize> {
    lines.iter().rposition(|line| !line.is_comment())
}

/// Whether control never runs off the end.
pub fn diverges(lines: &[Line]) -> bool {
    match last_code(lines).map(|index| &lines[index]) {
        Some(Line::Break(_) | Line::Continue(_) | Line::Return(_)) => true,
        Some(line @ (Line::If(..) | Line::Match(..))) => {
            line.bodies().into_iter().all(|body| diverges(body))
        }
        Some(Line::Loop(label, Repeat::Forever, body)) => !breaks_out_of(body, *label),
        Some(Line::Block(label, body)) => diverges(body) && !breaks_out_of(body, *label),
        _ => false,
    }
}

/// `return Ok(());`
pub fn plain_return() -> Line {
    Line::Return(syntax::call("Ok", [syntax::tuple(Vec::new())]))
}

pub fn is_plain_return(line: &Line) -> bool {
    let is_unit = |expr: &Expr| matches!(expr, Expr::Tuple(tuple) if tuple.elems.is_empty());
    matches!(line, Line::Return(Expr::Call(call)) if call.args.first().is_some_and(is_unit))
}
