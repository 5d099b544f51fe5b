//! The variables that expressions read and statements assign.

use super::{Expr, Stmt, TapeContent, Target};
use std::fmt;

/// `a`, `a()` and `a$` are three variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// Nothing, `()` or `$`.
    pub suffix: &'static str,
}

impl<'a> Variable<'a> {
    pub fn number(name: &'a str) -> Self {
        Variable { name, suffix: "" }
    }

    pub fn array(name: &'a str, is_text: bool) -> Self {
        Variable { name, suffix: if is_text { "$" } else { "()" } }
    }

    /// From the runtime's spelling: `a`, `a()` or `a$`.
    pub fn spelled(spelling: &'a str) -> Self {
        match spelling.split_once(['$', '(']) {
            Some((name, _)) => Variable::array(name, spelling.ends_with('$')),
            None => Variable::number(spelling),
        }
    }

    pub fn of_target(target: &'a Target) -> Self {
        match target {
            Target::Number(name) => Variable::number(name),
            Target::Element(name, _) => Variable::array(name, false),
            Target::Text(name, _) => Variable::array(name, true),
        }
    }

    pub fn read_by(expr: &'a Expr) -> Option<Self> {
        match expr {
            Expr::Variable(name) => Some(Variable::number(name)),
            Expr::Element(name, _) => Some(Variable::array(name, false)),
            Expr::TextVariable(name, _) => Some(Variable::array(name, true)),
            _ => None,
        }
    }

    /// The variables that a statement can bring into being. To assign a part of one does not.
    pub fn made_by(kind: &'a Stmt) -> Vec<Self> {
        match kind {
            Stmt::For { counter, .. } => vec![Variable::number(counter)],
            Stmt::Dim { name, is_text, .. }
            | Stmt::Tape { content: TapeContent::Data { name, is_text }, .. } => {
                vec![Variable::array(name, *is_text)]
            }
            _ => {
                let is_whole = |target: &&Target| target.operands().is_empty();
                kind.targets().into_iter().filter(is_whole).map(Variable::of_target).collect()
            }
        }
    }

    /// Whether `kind` is a DEF FN that has a parameter of this name.
    pub fn is_parameter_of(self, kind: &Stmt) -> bool {
        let Stmt::DefFn { parameters, .. } = kind else { return false };
        parameters.iter().any(|parameter| {
            self.name.chars().eq([parameter.letter])
                && self.suffix == if parameter.is_text { "$" } else { "" }
        })
    }
}

impl fmt::Display for Variable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.name, self.suffix)
    }
}
