//! The Rust type of each number.
//!
//! `i32` needs a proof. `Whole` and `Number` hold the same values and give the same results, so the
//! choice between them is a guess at which will be faster. In a port an integer is an `i32` unless it
//! is `large`, and any other number is an `f64`.

use super::counted::CountedLoops;
use super::large::Large;
use super::storage::{Layout, Storage};
use crate::analyse::Analysis;
use crate::analyse::globals::Cell;
use crate::analyse::graph::{NodeId, Nodes};
use crate::analyse::idioms::{divisibility, is_spelling, remainder, same_value};
use crate::analyse::listing::Port;
use crate::analyse::range::{HUGE, Range};
use crate::analyse::start::saved;
use crate::analyse::symbols::{Class, Symbol, SymbolSet, Symbols};
use crate::analyse::values::{Scope, is_evaluation};
use crate::ast::{Expr, Function, Operator, Stmt, Target, Variable};
use crate::fractions::Fractions;
use crate::ir::{Kind, Type};
use bas2rs_runtime::prelude::Saved;
use std::collections::{HashMap, HashSet};

/// A program that tests more divisions than this gains nothing from the rest.
const MOST_TESTED_DIVISIONS: usize = 64;

pub struct Types<'a> {
    symbols: &'a Symbols,
    port: Option<(&'a Port, Large)>,
    kinds: HashMap<(Symbol, Storage), Kind>,
    /// The locals that are only given conditions, and only tested.
    flags: HashSet<Storage>,
    /// The variables for which small or floating form may change a result.
    form_shows: SymbolSet,
    /// `None` takes every variable to hold fractions.
    fractions: Option<Fractions<'a>>,
    /// The divisions that the program tests for a remainder, and so expects to come out whole.
    tested_divisions: Vec<(&'a Expr, &'a Expr)>,
}

impl<'a> Types<'a> {
    pub fn new(analysis: &Analysis<'a>, loops: &CountedLoops, layout: &Layout) -> Types<'a> {
        let symbols = &analysis.listing.symbols;
        let mut types = Types {
            symbols,
            port: analysis.listing.port.as_ref().map(|port| (port, Large::new(analysis))),
            kinds: HashMap::new(),
            flags: HashSet::new(),
            form_shows: symbols.empty_set(),
            fractions: None,
            tested_divisions: Vec::new(),
        };
        if analysis.setting.plain || layout.bytes_are_seen {
            types.form_shows.insert_range(..);
        } else if types.port.is_none() {
            types.trace_forms(analysis);
        }
        if !analysis.setting.plain {
            types.guess_fractions(analysis);
            types.choose(analysis, loops, layout);
            types.find_flags(analysis, layout);
        }
        types
    }

    pub fn of(&self, symbol: Symbol, storage: Storage) -> Type {
        if self.flags.contains(&storage) {
            Type::Bool
        } else if self.symbols.class(symbol) == Class::Text {
            Type::Text
        } else {
            Type::Number(self.kind(symbol, storage))
        }
    }

    pub fn kind(&self, symbol: Symbol, storage: Storage) -> Kind {
        self.kinds.get(&(symbol, storage)).copied().unwrap_or_else(|| self.unproved(symbol))
    }

    /// The type of a DEF FN's parameter.
    pub fn for_value(&self, range: Range) -> Kind {
        match range.integer {
            true if self.port.is_some() && !Large::is_sure(range) => Kind::Int,
            _ if self.port.is_some() => Kind::Float,
            true if range.fits_i32() && range.canonical => Kind::Int,
            true => Kind::Whole,
            false => Kind::Real,
        }
    }

    pub fn form_shows(&self, symbol: Symbol) -> bool {
        self.form_shows.contains(symbol)
    }

    /// Whether a port should work an expression out in `f64`, though it is an integer.
    pub fn is_large(&self, scope: &Scope, expr: &Expr) -> bool {
        self.port.as_ref().is_some_and(|(_, large)| large.holds(scope, expr))
    }

    fn unproved(&self, symbol: Symbol) -> Kind {
        if self.port.is_some() {
            return self.needed_for(symbol, Range::zero());
        }
        let is_fractional = |fractions: &Fractions| fractions.holds(self.symbols.variable(symbol));
        if self.fractions.as_ref().is_none_or(is_fractional) { Kind::Real } else { Kind::Whole }
    }

    fn needed_for(&self, symbol: Symbol, range: Range) -> Kind {
        match &self.port {
            Some((port, _)) if port.exact[symbol] && !range.fits_i32() => return Kind::Real,
            Some((_, large)) if range.integer && !large.variable(symbol, range) => {
                return Kind::Int;
            }
            Some(_) => return Kind::Float,
            None => {}
        }
        match range.integer {
            true if range.fits_i32() && (range.canonical || !self.form_shows(symbol)) => Kind::Int,
            true => Kind::Whole,
            false => self.unproved(symbol),
        }
    }

    fn hold(&mut self, symbol: Symbol, storage: Storage, range: Range) {
        self.raise(symbol, storage, self.needed_for(symbol, range));
    }

    fn raise(&mut self, symbol: Symbol, storage: Storage, kind: Kind) {
        self.kinds
            .entry((symbol, storage))
            .and_modify(|known| *known = kind.max(*known))
            .or_insert(kind);
    }

    fn choose(&mut self, analysis: &Analysis, loops: &CountedLoops, layout: &Layout) {
        let (symbols, start) = (self.symbols, analysis.at_start());
        for symbol in symbols.variables() {
            match symbols.class(symbol) {
                _ if !analysis.flow.disturbing.is_empty() => {
                    self.hold(symbol, Storage::Field, Range::anything())
                }
                Class::Array => {
                    self.hold(symbol, Storage::Field, start.cell(Cell::Elements(symbol)))
                }
                _ => {}
            }
        }
        for (&symbol, constant) in &layout.constants {
            self.raise(symbol, Storage::Constant, self.for_value(constant.range));
        }
        for (symbol, value) in saved(analysis.listing) {
            let numbers = match value {
                Saved::Number(value) => vec![value],
                Saved::Counter { value, limit, step, .. } => vec![value, limit, step],
                _ => Vec::new(),
            };
            numbers.into_iter().for_each(|number| {
                self.hold(symbol, Storage::Field, Range::of(number).on(analysis.listing.model))
            });
        }
        for (node, id, scope) in analysis.statements() {
            let stmt = analysis.listing.stmt(id);
            for target in
                stmt.targets().into_iter().filter(|target| matches!(target, Target::Number(_)))
            {
                let symbol = symbols.of_target(target);
                let range = match (stmt, &self.port) {
                    (Stmt::Let(_, value), _) => scope.range(value),
                    (Stmt::Read(_), _) => scope.cell(Cell::Data),
                    (_, Some((port, _))) if port.counts[symbol] => Range::integers(-HUGE, HUGE),
                    _ => Range::anything(),
                };
                match layout.at_definition(node, symbol) {
                    Storage::Constant => {}
                    storage => self.hold(symbol, storage, range),
                }
            }
            self.choose_for_counter(analysis, loops, layout, node, &scope);
        }
    }

    fn choose_for_counter(
        &mut self,
        analysis: &Analysis,
        loops: &CountedLoops,
        layout: &Layout,
        node: NodeId,
        scope: &Scope,
    ) -> Option<()> {
        let id = Nodes::stmt(node)?;
        let (counter, _) = scope.counter(id)?;
        let stepped = |values: Range, step| values.plus(step).range.on(analysis.listing.model);
        let Some(count) = scope.count(id) else {
            if loops.closed_by(node).is_some() {
                return None;
            }
            for start in scope.open_loops(id) {
                self.hold(
                    counter,
                    Storage::Field,
                    stepped(scope.variable(counter), scope.cell(Cell::Step(start))),
                );
            }
            return None;
        };
        if layout.copies.get(&node).is_none_or(|copies| copies.record) {
            [count.from, count.limit, count.step]
                .into_iter()
                .for_each(|range| self.hold(counter, Storage::Field, range));
        }
        let values =
            analysis.scope(loops.by_for.get(&node)?.first)?.variable(counter).join(count.from);
        let needed = [values, stepped(values, count.step), count.step]
            .map(|range| self.needed_for(counter, range))
            .into_iter()
            .max()?;
        let mut operands = analysis.listing.stmt(id).operands();
        operands.remove(1);
        let is_fractional = operands.into_iter().any(|operand| self.is_fractional(scope, operand));
        let kind =
            if is_fractional || self.port.is_some() { needed } else { needed.min(Kind::Whole) };
        self.raise(counter, Storage::Counter(node), kind);
        if layout.copies[&node].each_pass || layout.copies[&node].last_value {
            self.raise(counter, layout.at_definition(node, counter), kind);
        }
        Some(())
    }

    fn find_flags(&mut self, analysis: &Analysis, layout: &Layout) {
        let mut numbers = HashSet::new();
        for (node, id, scope) in analysis.statements() {
            let stmt = analysis.listing.stmt(id);
            let is_bit = |expr: &Expr| {
                is_spelling(expr) && matches!(scope.range(expr).constant_i32(), Some(0 | 1))
            };
            let is_flag =
                matches!(stmt, Stmt::Let(_, value) if is_condition(value) || is_bit(value));
            for storage in
                self.symbols.assigned_by(stmt).map(|symbol| layout.at_definition(node, symbol))
            {
                if is_flag && matches!(storage, Storage::Local(_)) {
                    &mut self.flags
                } else {
                    &mut numbers
                }
                .insert(storage);
            }
            numbers
                .extend(scope.named_at(id).into_iter().map(|symbol| layout.at_use(node, symbol)));
            let mut waiting: Vec<_> = analysis
                .listing
                .evaluated(id)
                .into_iter()
                .map(|operand| (operand, matches!(stmt, Stmt::If(_))))
                .collect();
            while let Some((expr, is_tested)) = waiting.pop() {
                if !is_tested && let Some(symbol) = scope.variable_in(expr) {
                    numbers.insert(layout.at_use(node, symbol));
                }
                match expr {
                    Expr::Not(inner) => waiting.push((inner, true)),
                    Expr::Binary(Operator::And | Operator::Or, left, right) => {
                        waiting.extend([(&**left, is_tested), (right, true)])
                    }
                    Expr::Binary(Operator::Equal | Operator::NotEqual, left, right)
                        if matches!(**left, Expr::Variable(_)) && is_bit(right) => {}
                    _ => {
                        waiting.extend(expr.operands().into_iter().map(|operand| (operand, false)))
                    }
                }
            }
        }
        self.flags.retain(|storage| !numbers.contains(storage));
    }

    fn guess_fractions(&mut self, analysis: &Analysis<'a>) {
        let listing = analysis.listing;
        for operand in listing.statements().flat_map(Stmt::operands) {
            operand.walk(&mut |expr| {
                if let Expr::Binary(
                    Operator::Equal | Operator::NotEqual | Operator::Greater | Operator::Less,
                    left,
                    right,
                ) = expr
                {
                    self.tested_divisions.extend(divisibility(left, right).or(remainder(left)));
                }
            });
        }
        self.tested_divisions.truncate(MOST_TESTED_DIVISIONS);
        let has_fraction = |(_, value): &(Symbol, Saved)| match value {
            Saved::Number(value) | Saved::Counter { value, .. } => !Range::of(*value).integer,
            Saved::Numbers { values, .. } => values.iter().any(|&value| !Range::of(value).integer),
            Saved::Text(_) | Saved::Characters { .. } => false,
        };
        let known = saved(listing)
            .into_iter()
            .filter(has_fraction)
            .map(|(symbol, _)| listing.symbols.variable(symbol));
        self.fractions = Some(Fractions::new(listing.outline, known, |fractions, expr| {
            self.has_fraction(fractions, expr, &|_| false)
        }));
    }

    /// Whether `a/b` is likely to have no remainder.
    pub fn divides_evenly(&self, a: &Expr, b: &Expr) -> bool {
        self.tested_divisions.iter().any(|(x, y)| same_value(a, x) && same_value(b, y))
    }

    /// A guess at whether an expression has fractions in it.
    pub fn is_fractional(&self, scope: &Scope, expr: &Expr) -> bool {
        let is_hidden = |part: &Expr| {
            scope.formula.is_some()
                && Variable::read_by(part).is_some()
                && scope.variable_in(part).is_none()
        };
        let is_whole = |part: &Expr| scope.range(part).integer;
        self.fractions
            .as_ref()
            .is_none_or(|fractions| self.has_fraction(fractions, expr, &is_whole))
            || !is_whole(expr) && expr.any(&|part| is_hidden(part) && !is_whole(part))
    }

    fn has_fraction(
        &self,
        fractions: &Fractions,
        expr: &Expr,
        is_whole: &impl Fn(&Expr) -> bool,
    ) -> bool {
        let any_operand = || {
            expr.operands()
                .into_iter()
                .any(|operand| self.has_fraction(fractions, operand, is_whole))
        };
        match expr {
            _ if is_whole(expr) => false,
            Expr::Number { value, .. } => value.to_f64().fract() != 0.0,
            Expr::Binary(Operator::Divide, a, b) if self.divides_evenly(a, b) => any_operand(),
            Expr::Binary(Operator::And | Operator::Or, left, _) => {
                self.has_fraction(fractions, left, is_whole)
            }
            Expr::Fn(..) => true,
            _ => fractions.given(expr, any_operand),
        }
    }

    /// Form matters only to a sum that may be -65536. This marks every variable that can reach one.
    fn trace_forms(&mut self, analysis: &Analysis) {
        let (listing, mut shown) = (analysis.listing, Vec::new());
        let mut given: HashMap<Symbol, Vec<&Expr>> = HashMap::new();
        listing.formulas.iter().for_each(|formula| {
            formula.body.walk(&mut |part| shown.extend(self.symbols.read_by(part)))
        });
        for (_, id, scope) in analysis.statements() {
            let stmt = listing.stmt(id);
            // VAL may make such a sum of any variable.
            if stmt.operands().into_iter().any(|operand| operand.any(&is_evaluation)) {
                return self.form_shows.insert_range(..);
            }
            let slips = |part: &Expr| {
                matches!(part, Expr::Binary(Operator::Add | Operator::Subtract, ..))
                    && !part.is_text()
                    && scope.range(part).slip
            };
            listing
                .evaluated(id)
                .into_iter()
                .for_each(|operand| self.carriers(operand, false, &slips, &mut shown));
            match (stmt, scope.counter(id)) {
                (Stmt::Let(target, value), _) => {
                    given.entry(self.symbols.of_target(target)).or_default().push(value)
                }
                (Stmt::For { from, step, .. }, Some((counter, _))) => {
                    given.entry(counter).or_default().extend([from].into_iter().chain(step))
                }
                (_, Some((counter, _))) => {
                    let slips = |start| {
                        scope.variable(counter).plus(scope.cell(Cell::Step(start))).range.slip
                    };
                    shown.extend(scope.open_loops(id).into_iter().any(slips).then_some(counter));
                }
                _ => {}
            }
        }
        while let Some(symbol) = shown.pop() {
            self.form_shows.insert(symbol);
            given
                .remove(&symbol)
                .into_iter()
                .flatten()
                .for_each(|value| self.carriers(value, true, &|_| false, &mut shown));
        }
    }

    /// Adds the variables whose form can pass to an argument, to a sum that `slips`, or to this value if it `shows`.
    fn carriers(
        &self,
        expr: &Expr,
        shows: bool,
        slips: &impl Fn(&Expr) -> bool,
        found: &mut Vec<Symbol>,
    ) {
        if shows {
            found.extend(self.symbols.read_by(expr));
        }
        for (index, operand) in expr.operands().into_iter().enumerate() {
            let is_carried = match expr {
                Expr::Binary(Operator::And | Operator::Or, ..) => shows && index == 0,
                Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..)
                | Expr::Negate(_)
                | Expr::Evaluated { .. }
                | Expr::Call(Function::Abs, _) => shows || slips(expr),
                _ => matches!(expr, Expr::Fn(..)),
            };
            self.carriers(operand, is_carried, slips, found);
        }
    }
}

fn is_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(Operator::And | Operator::Or, left, _) => is_condition(left),
        Expr::Binary(operator, ..) => operator.opposite().is_some(),
        _ => matches!(expr, Expr::Not(_)),
    }
}
