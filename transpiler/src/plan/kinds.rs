//! The Rust type of each number.
//!
//! `i32` needs a proof. `Whole` and `Number` hold the same values and give the same results, so the
//! choice between them is a guess at which will be faster.

use super::counted::CountedLoops;
use super::homes::{Home, Homes};
use super::regions::Regions;
use crate::analyse::Analysis;
use crate::analyse::globals::Cell;
use crate::analyse::graph::{NodeId, Nodes};
use crate::analyse::idioms::{divisibility, same_value};
use crate::analyse::range::Range;
use crate::analyse::start::saved;
use crate::analyse::symbols::{Class, Symbol, SymbolSet};
use crate::analyse::values::{Scope, is_evaluation};
use crate::ast::{Expr, Function, Operator, Stmt, Target};
use bas2rs_runtime::prelude::Saved;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Int,
    Whole,
    Real,
}

pub struct Kinds {
    kinds: HashMap<(Symbol, Home), Kind>,
    /// Whether an integer in it is in the small or the floating form may show in a result.
    form_shows: SymbolSet,
    /// It is likely to hold fractions.
    fractional: SymbolSet,
    /// The divisions that the program tests for a remainder, and so expects to come out whole.
    tested_divisions: Vec<(Expr, Expr)>,
}

/// Each value that is given to a variable or an array, with what is known there.
fn assignments<'a>(analysis: &'a Analysis) -> Vec<(Symbol, &'a Expr, Scope<'a>)> {
    let symbols = &analysis.listing.symbols;
    let mut all = Vec::new();
    for (_, id, scope) in analysis.statements() {
        match analysis.listing.stmt(id) {
            Stmt::Let(target, value) if !value.is_text() => {
                all.push((symbols.of_target(target), value, scope))
            }
            Stmt::For { counter, from, step, .. } => {
                all.extend(
                    [from]
                        .into_iter()
                        .chain(step)
                        .map(|value| (symbols.get(Class::Number, counter), value, scope)),
                );
            }
            _ => {}
        }
    }
    all
}

impl Kinds {
    pub fn new(
        analysis: &Analysis,
        regions: &Regions,
        loops: &CountedLoops,
        homes: &Homes,
    ) -> Kinds {
        let none = analysis.listing.symbols.empty_set();
        let mut kinds = Kinds {
            kinds: HashMap::new(),
            form_shows: none.clone(),
            fractional: none,
            tested_divisions: Vec::new(),
        };
        if analysis.setting.plain {
            kinds.form_shows.insert_range(..);
            kinds.fractional.insert_range(..);
        } else {
            kinds.guess_fractions(analysis);
            kinds.trace_forms(analysis, homes);
        }
        kinds.choose(analysis, regions, loops, homes);
        kinds
    }

    pub fn of(&self, symbol: Symbol, home: Home) -> Kind {
        self.kinds.get(&(symbol, home)).copied().unwrap_or(self.unproved(symbol))
    }

    pub fn form_shows(&self, symbol: Symbol) -> bool {
        self.form_shows.contains(symbol)
    }

    fn unproved(&self, symbol: Symbol) -> Kind {
        if self.fractional.contains(symbol) { Kind::Real } else { Kind::Whole }
    }

    fn needed_for(&self, symbol: Symbol, range: Range) -> Kind {
        match range.integer {
            true if range.fits_i32() && (range.canonical || !self.form_shows(symbol)) => Kind::Int,
            true => Kind::Whole,
            false => self.unproved(symbol),
        }
    }

    fn hold(&mut self, symbol: Symbol, home: Home, range: Range) {
        self.raise(symbol, home, self.needed_for(symbol, range));
    }

    fn raise(&mut self, symbol: Symbol, home: Home, kind: Kind) {
        self.kinds
            .entry((symbol, home))
            .and_modify(|known| *known = kind.max(*known))
            .or_insert(kind);
    }

    fn choose(
        &mut self,
        analysis: &Analysis,
        regions: &Regions,
        loops: &CountedLoops,
        homes: &Homes,
    ) {
        let symbols = &analysis.listing.symbols;
        let Some(start) = analysis.scope(0) else { return };
        for symbol in symbols.variables() {
            match symbols.class(symbol) {
                _ if analysis.setting.plain || !analysis.flow.disturbing.is_empty() => {
                    self.hold(symbol, Home::Field, Range::anything())
                }
                Class::Array => self.hold(symbol, Home::Field, start.cell(Cell::Elements(symbol))),
                _ => {}
            }
        }
        for (symbol, value) in saved(analysis.listing) {
            match value {
                Saved::Number(value) => self.hold(symbol, Home::Field, Range::of(value)),
                Saved::Counter { value, limit, step, .. } => {
                    [value, limit, step]
                        .into_iter()
                        .for_each(|number| self.hold(symbol, Home::Field, Range::of(number)));
                }
                _ => {}
            }
        }
        for (node, id, scope) in analysis.statements() {
            let stmt = analysis.listing.stmt(id);
            for target in
                stmt.targets().into_iter().filter(|target| matches!(target, Target::Number(_)))
            {
                let range = match stmt {
                    Stmt::Let(_, value) => scope.range(value),
                    Stmt::Read(_) => scope.cell(Cell::Data),
                    _ => Range::anything(),
                };
                let symbol = symbols.of_target(target);
                self.hold(symbol, homes.of(regions, loops, node, symbol), range);
            }
            self.choose_for_counter(analysis, loops, homes, node, scope);
        }
    }

    fn choose_for_counter(
        &mut self,
        analysis: &Analysis,
        loops: &CountedLoops,
        homes: &Homes,
        node: NodeId,
        scope: Scope,
    ) -> Option<()> {
        let id = Nodes::stmt(node)?;
        let (counter, _) = scope.counter(id)?;
        let Some(count) = scope.count(id) else {
            for start in
                scope.open_loops(id).into_iter().filter(|_| loops.closed_by(node).is_none())
            {
                self.hold(
                    counter,
                    Home::Field,
                    scope.variable(counter).plus(scope.cell(Cell::Step(start))).range,
                );
            }
            return None;
        };
        let counted = loops.by_for.get(&node);
        if counted.is_none() || homes.copies[&node].record {
            [count.from, count.limit, count.step]
                .into_iter()
                .for_each(|range| self.hold(counter, Home::Field, range));
        }
        let counted = counted?;
        let values = analysis.scope(counted.first)?.variable(counter).join(count.from);
        let mut kind = [values, values.plus(count.step).range, count.step]
            .map(|range| self.needed_for(counter, range))
            .into_iter()
            .max()?;
        if kind == Kind::Real
            && !analysis
                .listing
                .stmt(id)
                .operands()
                .iter()
                .enumerate()
                .any(|(n, e)| n != 1 && self.is_fractional(scope, e))
        {
            kind = Kind::Whole;
        }
        self.raise(counter, Home::Counter(node), kind);
        if homes.copies[&node].each_pass || homes.copies[&node].last_value {
            self.raise(counter, Home::Field, kind);
        }
        Some(())
    }

    /// The type of a DEF FN's parameter or result.
    pub fn for_value(range: Range) -> Kind {
        match range.integer {
            true if range.fits_i32() && range.canonical => Kind::Int,
            true => Kind::Whole,
            false => Kind::Real,
        }
    }

    fn guess_fractions(&mut self, analysis: &Analysis) {
        let symbols = &analysis.listing.symbols;
        for operand in analysis.listing.statements().flat_map(Stmt::operands) {
            operand.walk(&mut |expr| {
                if let Expr::Binary(
                    Operator::Equal | Operator::NotEqual | Operator::Greater | Operator::Less,
                    left,
                    right,
                ) = expr
                {
                    let tested =
                        divisibility(left, right).or(crate::analyse::idioms::remainder(left));
                    self.tested_divisions.extend(tested.map(|(a, b)| (a.clone(), b.clone())));
                }
            });
        }
        for (symbol, value) in saved(analysis.listing) {
            let values = match value {
                Saved::Number(value) | Saved::Counter { value, .. } => vec![value],
                Saved::Numbers { values, .. } => values,
                Saved::Text(_) | Saved::Characters { .. } => Vec::new(),
            };
            self.fractional.set(symbol, values.into_iter().any(|value| !Range::of(value).integer));
        }
        for (_, id, scope) in
            analysis.statements().filter(|(.., scope)| !scope.cell(Cell::Data).integer)
        {
            if let stmt @ Stmt::Read(_) = scope.listing.stmt(id) {
                self.fractional.extend(symbols.assigned_by(stmt));
            }
        }
        let mut undecided = assignments(analysis);
        loop {
            let count = undecided.len();
            undecided.retain(|&(symbol, value, scope)| {
                let is_fractional =
                    self.fractional.contains(symbol) || self.is_fractional(scope, value);
                self.fractional.set(symbol, is_fractional);
                !is_fractional
            });
            if undecided.len() == count {
                return;
            }
        }
    }

    /// Whether `a/b` is likely to have no remainder.
    pub fn divides_evenly(&self, a: &Expr, b: &Expr) -> bool {
        self.tested_divisions.iter().any(|(x, y)| same_value(a, x) && same_value(b, y))
    }

    /// A guess at whether an expression has fractions in it.
    pub fn is_fractional(&self, scope: Scope, expr: &Expr) -> bool {
        let operands =
            || expr.operands().into_iter().any(|operand| self.is_fractional(scope, operand));
        match expr {
            _ if scope.range(expr).integer => false,
            Expr::Variable(_) | Expr::Element(..) => {
                scope.variable_in(expr).is_none_or(|symbol| self.fractional.contains(symbol))
            }
            Expr::Binary(Operator::Divide, a, b) if self.divides_evenly(a, b) => operands(),
            Expr::Binary(Operator::Divide | Operator::Power, ..) => true,
            Expr::Binary(Operator::And | Operator::Or, left, _) => self.is_fractional(scope, left),
            Expr::Binary(..)
            | Expr::Negate(_)
            | Expr::Evaluated { .. }
            | Expr::Call(Function::Abs, _) => operands(),
            Expr::Call(Function::Val, _) => false,
            _ => true,
        }
    }

    /// The form shows where a sum may be -65536, and in whatever flows into such a sum.
    fn trace_forms(&mut self, analysis: &Analysis, homes: &Homes) {
        let listing = analysis.listing;
        if homes.bytes_are_seen {
            self.form_shows.insert_range(..);
            return;
        }
        let mark = |shows: &mut SymbolSet, expr: &Expr| {
            carriers(expr, &mut |part| shows.extend(listing.symbols.read_by(part)))
        };
        listing
            .formulas
            .iter()
            .for_each(|formula| formula.body.walk(&mut |part| mark(&mut self.form_shows, part)));
        for (_, id, scope) in analysis.statements() {
            let stmt = listing.stmt(id);
            // VAL may make such a sum of any variable.
            if stmt.operands().into_iter().any(|operand| operand.any(&is_evaluation)) {
                self.form_shows.insert_range(..);
            }
            for operand in listing.evaluated(id) {
                operand.walk(&mut |part| match part {
                    Expr::Binary(Operator::Add | Operator::Subtract, ..)
                        if !part.is_text() && scope.range(part).slip =>
                    {
                        mark(&mut self.form_shows, part);
                    }
                    Expr::Fn(_, arguments) => {
                        arguments.iter().for_each(|argument| mark(&mut self.form_shows, argument))
                    }
                    _ => {}
                });
            }
            if let (Stmt::Next(_), Some((counter, _))) = (stmt, scope.counter(id)) {
                let slips =
                    |start| scope.variable(counter).plus(scope.cell(Cell::Step(start))).range.slip;
                self.form_shows
                    .extend(scope.open_loops(id).into_iter().any(slips).then_some(counter));
            }
        }
        let mut unmarked = assignments(analysis);
        while let Some(index) =
            unmarked.iter().position(|assignment| self.form_shows.contains(assignment.0))
        {
            mark(&mut self.form_shows, unmarked.swap_remove(index).1);
        }
    }
}

/// Visits the parts of an expression whose form can pass to its value.
fn carriers(expr: &Expr, visit: &mut impl FnMut(&Expr)) {
    match expr {
        Expr::Binary(Operator::And | Operator::Or, left, _) => carriers(left, visit),
        Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..)
        | Expr::Negate(_)
        | Expr::Evaluated { .. }
        | Expr::Call(Function::Abs, _) => {
            expr.operands().into_iter().for_each(|operand| carriers(operand, visit))
        }
        _ => visit(expr),
    }
}
