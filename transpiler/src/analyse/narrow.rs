//! What a statement teaches about its variables by the branch that it takes, or just by not failing.

use super::globals::Bounds;
use super::range::{HUGE, Range};
use super::state::{Fact, State};
use super::symbols::{Class, Symbol};
use super::values::Scope;
use crate::ast::{Brackets, Expr, Function, Operator};

/// No array of numbers in 64K has more elements.
const MOST_ELEMENTS: f64 = 13107.0;

/// The bounds that each variable has been compared with: where its range is likely to stop growing.
pub struct Landmarks(Vec<Vec<f64>>);

impl Landmarks {
    pub fn new(symbols: usize) -> Landmarks {
        Landmarks(vec![Vec::new(); symbols])
    }

    pub fn of(&self, symbol: Symbol) -> &[f64] {
        &self.0[symbol]
    }

    pub fn add(&mut self, symbol: Symbol, bound: f64) {
        let marks = &mut self.0[symbol];
        for mark in [bound.round() - 1.0, bound.round(), bound.round() + 1.0] {
            if marks.len() < 36 && mark.abs() < 1e12 && !marks.contains(&mark) {
                marks.push(mark);
            }
        }
    }
}

pub struct Narrower<'a> {
    pub scope: Scope<'a>,
    pub landmarks: &'a mut Landmarks,
    /// How many more parts of this statement it will look into, since each costs a walk of what is left.
    pub patience: usize,
}

impl Narrower<'_> {
    fn persists(&mut self) -> bool {
        self.patience = self.patience.saturating_sub(1);
        self.patience > 0
    }

    /// The state once `condition` has been found to hold or not; `None` if it cannot be.
    pub fn assume(&mut self, mut state: State, condition: &Expr, holds: bool) -> Option<State> {
        if !self.persists() {
            return Some(state);
        }
        let scope = self.scope.with(&state);
        if scope.range(condition).truth_value() == Some(!holds) {
            return None;
        }
        match condition {
            Expr::Not(inner) => self.assume(state, inner, !holds),
            Expr::Binary(_, left, right) if left.is_text() || scope.leaks_operand(right) => {
                Some(state)
            }
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                if holds == (*operator == Operator::And) {
                    let state = self.assume(state, left, holds)?;
                    return self.assume(state, right, holds);
                }
                match (self.assume(state.clone(), left, holds), self.assume(state, right, holds)) {
                    (Some(mut either), Some(other)) => {
                        either.join(&other);
                        Some(either)
                    }
                    (either, other) => either.or(other),
                }
            }
            Expr::Binary(operator, left, right) if operator.opposite().is_some() => {
                let operator = if holds { *operator } else { operator.opposite()? };
                let (a, b) = (scope.range(left), scope.range(right));
                self.relate(&mut state, left, a, operator, b)?;
                self.relate(&mut state, right, b, operator.mirrored(), a)?;
                Some(state)
            }
            _ => {
                let (range, operator) = (
                    scope.range(condition),
                    if holds { Operator::NotEqual } else { Operator::Equal },
                );
                self.relate(&mut state, condition, range, operator, Range::zero())?;
                Some(state)
            }
        }
    }

    fn relate(
        &mut self,
        state: &mut State,
        expr: &Expr,
        range: Range,
        operator: Operator,
        other: Range,
    ) -> Option<()> {
        if other.slip {
            return Some(());
        }
        let is_exact = range.integer && other.fits_i32();
        let (low, high) = if is_exact { (other.low, other.high) } else { other.blurred() };
        let gap = if is_exact { 1.0 } else { 0.0 };
        let (low, high) = match operator {
            Operator::Equal => (low, high),
            Operator::Less => (-HUGE, high - gap),
            Operator::LessOrEqual => (-HUGE, high),
            Operator::Greater => (low + gap, HUGE),
            Operator::GreaterOrEqual => (low, HUGE),
            _ if is_exact && low == high && range.low == low => (low + 1.0, HUGE),
            _ if is_exact && low == high && range.high == low => (-HUGE, low - 1.0),
            _ => {
                if low == high
                    && let Some(symbol) = self.scope.variable_in(expr)
                {
                    self.landmarks.add(symbol, low);
                }
                return Some(());
            }
        };
        self.confine(state, expr, low, high)
    }

    /// Takes it that `expr` is from `low` to `high`.
    fn confine(&mut self, state: &mut State, expr: &Expr, low: f64, high: f64) -> Option<()> {
        if matches!(expr, Expr::Binary(..)) && !self.persists() {
            return Some(());
        }
        let scope = self.scope.with(state);
        match expr {
            Expr::Variable(_) if !scope.blind => {
                let symbol = scope.variable_in(expr)?;
                let fact = state.get(symbol);
                self.landmarks.add(symbol, low);
                self.landmarks.add(symbol, high);
                if let Some(range) = fact.range() {
                    state.put_number(symbol, range.on(scope.listing.model).between(low, high)?);
                }
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right)
                if scope.range(expr).integer =>
            {
                let (a, b) = (scope.range(left), scope.range(right));
                let is_bounded = low.abs().max(high.abs()) < 1e9;
                let slips = scope.range(expr).slip;
                if b.fits_i32() && !slips && (is_bounded || a.fits_i32()) {
                    let by = if *operator == Operator::Add { b } else { b.negate() };
                    self.confine(state, left, low - by.high, high - by.low)?;
                }
                if a.fits_i32() && b.integer && !slips && is_bounded {
                    let (low, high) = (low - a.high, high - a.low);
                    let is_sum = *operator == Operator::Add;
                    let (low, high) = if is_sum { (low, high) } else { (-high, -low) };
                    self.confine(state, right, low, high)?;
                }
            }
            Expr::Binary(Operator::Multiply, left, right)
                if super::idioms::same_value(left, right) && high < 1e9 =>
            {
                let root = high.max(0.0).sqrt() + 1.0;
                self.confine(state, left, -root, root)?;
            }
            Expr::Call(Function::Abs, operands) if high < HUGE => {
                self.confine(state, operands.first()?, -high, high)?
            }
            _ => {}
        }
        Some(())
    }

    /// Takes it that `expr` was evaluated without a report.
    pub fn survive(&mut self, state: &mut State, expr: &Expr) {
        expr.walk(&mut |part| {
            let Some(symbol) = self.scope.variable_in(part) else { return };
            state.put(symbol, Fact { may_be_unset: false, ..state.get(symbol) });
            match part {
                Expr::Element(_, subscripts) => self.subscript(state, symbol, subscripts),
                Expr::TextVariable(_, Some(brackets)) => self.pick_character(state, brackets),
                _ => {}
            }
        });
    }

    pub fn pick_character(&mut self, state: &mut State, brackets: &Brackets) {
        for subscript in &brackets.subscripts {
            self.count(state, subscript, 65535.0);
        }
    }

    /// Takes it that these subscripts of a numeric array were in range.
    pub fn subscript(&mut self, state: &mut State, array: Symbol, subscripts: &[Expr]) {
        debug_assert_eq!(self.scope.listing.symbols.class(array), Class::Array);
        for (index, subscript) in subscripts.iter().enumerate() {
            let most = match &self.scope.globals.bounds[array] {
                Bounds::Between(bounds) => bounds.get(index).map_or(MOST_ELEMENTS, |bound| bound.1),
                Bounds::Never | Bounds::Unknown => MOST_ELEMENTS,
            };
            self.count(state, subscript, most.min(MOST_ELEMENTS));
        }
    }

    /// Takes it that `expr` rounded to a number from 1 to `most`.
    pub fn count(&mut self, state: &mut State, expr: &Expr, most: f64) {
        // A subscript that is always wrong teaches nothing, and the statement still gets its code.
        let _ = self.confine(state, expr, 0.499, most + 0.501);
    }
}
