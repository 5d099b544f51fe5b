//! Guesses which of a port's integers may outgrow an `i32`.
//!
//! Few integers have a proved bound: a score only ever rises. Yet `LET s=s+10` is safe in an `i32`,
//! while `LET f=f*n` overflows within a few passes. So a variable is *large* if it multiplies
//! itself, or is made from something large. A wrong guess stops the port with an overflow.

use crate::analyse::Analysis;
use crate::analyse::globals::Cell;
use crate::analyse::idioms;
use crate::analyse::range::Range;
use crate::analyse::start::saved;
use crate::analyse::symbols::{Symbol, SymbolSet};
use crate::analyse::values::Scope;
use crate::ast::{Expr, Function, Operator, Stmt};
use crate::digraph::{components, reach};
use bas2rs_runtime::prelude::Saved;

/// The analysis gives a bound of at least this to a value that it finds no bound for.
const UNBOUNDED: f64 = (1u64 << 39) as f64;

pub struct Large(SymbolSet);

fn is_bounded(range: Range) -> bool {
    range.magnitude() <= f64::from(i32::MAX)
}

/// The operands whose size can pass to an expression's value.
fn carried(expr: &Expr) -> Vec<&Expr> {
    // A remainder is less than its divisor, however large the rest may be.
    if let Some((_, divisor)) = idioms::remainder(expr) {
        return vec![divisor];
    }
    match expr {
        Expr::Binary(Operator::And | Operator::Or | Operator::Divide, left, _) => vec![left],
        Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..)
        | Expr::Negate(_)
        | Expr::Evaluated { .. }
        | Expr::Call(Function::Abs | Function::Int, _) => expr.operands(),
        _ => Vec::new(),
    }
}

/// Those at every depth, and the expression itself.
fn carriers(expr: &Expr) -> Vec<&Expr> {
    let (mut found, mut next) = (vec![expr], 0);
    while let Some(&part) = found.get(next) {
        next += 1;
        found.extend(carried(part));
    }
    found
}

impl Large {
    pub fn new(analysis: &Analysis) -> Large {
        let symbols = &analysis.listing.symbols;
        let mut large = Large(symbols.empty_set());
        let (mut sources, mut assignments) = (Vec::new(), Vec::new());
        for (_, id, scope) in analysis.statements() {
            let stmt = analysis.listing.stmt(id);
            let values = match stmt {
                Stmt::Let(_, value) if !value.is_text() => vec![value],
                Stmt::For { .. } => stmt.operands(),
                Stmt::Read(_) if !is_bounded(scope.cell(Cell::Data)) => {
                    large.0.extend(symbols.assigned_by(stmt));
                    continue;
                }
                _ => continue,
            };
            let Some(target) = symbols.assigned_by(stmt).next() else { continue };
            for value in values.into_iter().filter(|value| !is_bounded(scope.range(value))) {
                if large.holds(&scope, value) {
                    large.0.insert(target);
                }
                let parts =
                    carriers(value).into_iter().filter(|part| !is_bounded(scope.range(part)));
                let read = parts.filter_map(|part| symbols.read_by(part));
                sources.extend(read.map(|source| (source, target)));
                assignments.push((target, value));
            }
        }
        for (symbol, value) in saved(analysis.listing) {
            let numbers = match value {
                Saved::Number(value) | Saved::Counter { value, .. } => vec![value],
                Saved::Numbers { values, .. } => values,
                Saved::Text(_) | Saved::Characters { .. } => Vec::new(),
            };
            if numbers.into_iter().any(|number| !is_bounded(Range::of(number))) {
                large.0.insert(symbol);
            }
        }

        let mut cycle = vec![0; symbols.count()];
        for (index, members) in components(cycle.len(), sources.clone()).into_iter().enumerate() {
            members.into_iter().for_each(|member| cycle[member] = index);
        }
        for (target, value) in assignments {
            let feeds_back = |side: &Expr| {
                let mut read = carriers(side).into_iter().filter_map(|part| symbols.read_by(part));
                read.any(|source| cycle[source] == cycle[target])
            };
            let multiplies = |part: &Expr| match part {
                Expr::Binary(Operator::Multiply, a, b) => feeds_back(a) || feeds_back(b),
                Expr::Binary(Operator::Add, a, b) => feeds_back(b) && feeds_back(a),
                _ => false,
            };
            if carriers(value).into_iter().any(multiplies) {
                large.0.insert(target);
            }
        }

        let mut targets = vec![Vec::new(); symbols.count()];
        sources.into_iter().for_each(|(source, target)| targets[source].push(target));
        let spread = reach(targets.len(), large.0.ones(), |source| targets[source].clone());
        large.0.extend((0..spread.len()).filter(|&symbol| spread[symbol]));
        large
    }

    /// Whether a value of this variable, within `range`, may be too large.
    pub fn variable(&self, symbol: Symbol, range: Range) -> bool {
        self.0[symbol] && !is_bounded(range)
    }

    /// Whether a value is sure to be too large.
    pub fn is_sure(range: Range) -> bool {
        !is_bounded(range) && range.low == range.high
    }

    /// Whether the value of an expression may be too large.
    pub fn holds(&self, scope: &Scope, expr: &Expr) -> bool {
        let is_cause = |part: &Expr| {
            let range = scope.range(part);
            let grows = match part {
                Expr::Binary(Operator::Power, ..) | Expr::Call(Function::Exp, _) => true,
                _ => scope.variable_in(part).is_some_and(|symbol| self.0[symbol]),
            };
            grows && !is_bounded(range) || Large::is_sure(range)
        };
        let range = scope.range(expr);
        if is_bounded(range) {
            return false;
        }
        let parts = carriers(expr);
        // A sum or a product of bounded terms has a bound, however great.
        let has_no_bound = |part: &&Expr| {
            let is_made_of_terms = carried(part).len() == part.operands().len().max(1);
            !is_made_of_terms && scope.range(part).magnitude() >= UNBOUNDED
        };
        !parts.iter().any(has_no_bound) || parts.into_iter().any(is_cause)
    }
}
