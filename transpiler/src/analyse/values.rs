//! The range of an expression, given what is known at its statement.

use super::globals::{Bounds, Cell, Globals};
use super::idioms;
use super::listing::{FormulaId, Listing};
use super::range::{HUGE, Outcome, Range};
use super::state::State;
use super::symbols::{Class, Symbol};
use crate::ast::{Expr, Function, Operator, Signature};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Number;
use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::{FRAC_PI_2, PI};

/// The ROM's series miss the true value by less than this.
const SERIES_ERROR: f64 = 1e-6;
/// A PEEK of fewer addresses than this may be going through the system variables.
const WIDEST_SCAN: f64 = 1024.0;

pub struct Scope<'a> {
    pub listing: &'a Listing<'a>,
    pub globals: &'a Globals,
    pub state: &'a State,
    /// The DEF FN whose parameters hide variables.
    pub formula: Option<FormulaId>,
    /// Assume nothing of any variable.
    pub blind: bool,
    /// Each part of an expression is worked out once, however often it is asked for.
    outcomes: RefCell<HashMap<*const Expr, Outcome>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        listing: &'a Listing<'a>,
        globals: &'a Globals,
        state: &'a State,
        blind: bool,
    ) -> Scope<'a> {
        Scope { listing, globals, state, formula: None, blind, outcomes: RefCell::default() }
    }

    pub fn with<'s>(&self, state: &'s State) -> Scope<'s>
    where
        'a: 's,
    {
        Scope { formula: self.formula, ..Scope::new(self.listing, self.globals, state, self.blind) }
    }

    pub fn inside(&self, formula: FormulaId) -> Scope<'a> {
        Scope {
            formula: Some(formula),
            ..self.with(self.globals.formula_state(formula).unwrap_or(self.state))
        }
    }

    pub fn parameter(&self, name: &str, is_text: bool) -> Option<usize> {
        let letter: char = name.parse().ok()?;
        self.listing.formulas[self.formula?]
            .parameters
            .iter()
            .position(|&p| p == Signature { letter, is_text })
    }

    /// The variable that this expression itself names, unless a parameter hides it.
    pub fn variable_in(&self, expr: &Expr) -> Option<Symbol> {
        match expr {
            Expr::Variable(name) if self.parameter(name, false).is_some() => None,
            Expr::TextVariable(name, _) if self.parameter(name, true).is_some() => None,
            _ => self.listing.symbols.read_by(expr),
        }
    }

    pub fn may_be_unset(&self, symbol: Symbol) -> bool {
        self.blind || self.state.get(symbol).may_be_unset
    }

    pub fn variable(&self, symbol: Symbol) -> Range {
        if self.blind {
            Range::anything()
        } else {
            self.state.get(symbol).range().unwrap_or_else(Range::zero)
        }
        .on(self.listing.model)
    }

    pub fn cell(&self, cell: Cell) -> Range {
        if self.blind { Range::anything() } else { self.globals.get(cell) }.on(self.listing.model)
    }

    /// The line number of a jump, if it can have only one.
    pub fn sole_line(&self, target: &Expr) -> Option<u16> {
        let proved = || self.range(target).constant_i32()?.try_into().ok();
        self.listing.fixed_line(target).or_else(proved)
    }

    /// Whether every number in DATA is an `i32` in its natural form.
    pub fn reads_integers(&self) -> bool {
        self.cell(Cell::Data).fits_i32() && self.cell(Cell::Data).canonical
    }

    /// Whether an array surely exists and surely has this element.
    pub fn is_in_bounds(&self, array: Symbol, subscripts: &[Expr]) -> bool {
        let Bounds::Between(bounds) = &self.globals.bounds[array] else { return false };
        let fits = |(subscript, bound): (&Expr, &(f64, f64))| {
            let range = self.range(subscript);
            range.fits_i32() && range.is_within(1.0, bound.0)
        };
        !self.may_be_unset(array)
            && bounds.len() == subscripts.len()
            && subscripts.iter().zip(bounds).all(fits)
    }

    pub fn range(&self, expr: &Expr) -> Range {
        self.outcome(expr).range
    }

    /// `faults` speaks of the outermost operation alone.
    pub fn outcome(&self, expr: &Expr) -> Outcome {
        let key =
            matches!(expr, Expr::Binary(..) | Expr::Call(..) | Expr::Negate(_) | Expr::Not(_))
                .then_some(std::ptr::from_ref(expr));
        if let Some(known) = key.and_then(|key| self.outcomes.borrow().get(&key).copied()) {
            return known;
        }
        let outcome = self.work_out(expr);
        let outcome = Outcome { range: outcome.range.on(self.listing.model), ..outcome };
        self.outcomes.borrow_mut().extend(key.map(|key| (key, outcome)));
        outcome
    }

    fn work_out(&self, expr: &Expr) -> Outcome {
        match expr {
            _ if expr.is_text() => Range::anything().into(),
            Expr::Number { .. } if self.listing.poked_literal(expr).is_some() => {
                Range::anything().into()
            }
            Expr::Number { value, .. } => Range::of(*value).into(),
            Expr::Variable(name) => match (self.formula, self.parameter(name, false)) {
                // VAL can call the function again, with anything.
                (Some(formula), Some(_))
                    if self.listing.formulas[formula].body.any(&is_evaluation) =>
                {
                    Range::anything().into()
                }
                (Some(formula), Some(index)) => self.cell(Cell::Argument(formula, index)).into(),
                _ => self.variable(self.listing.symbols.get(Class::Number, name)).into(),
            },
            Expr::Element(name, _) => {
                self.cell(Cell::Elements(self.listing.symbols.get(Class::Array, name))).into()
            }
            Expr::Negate(inner) => self.range(inner).negate().into(),
            Expr::Not(inner) => truth(self.range(inner).truth_value().map(|holds| !holds)).into(),
            Expr::Evaluated { inner, .. } => self.range(inner).into(),
            Expr::Binary(_, left, _) if left.is_text() => Range::truth().into(),
            Expr::Binary(operator, _, right) if self.leaks_operand(right) => {
                binary(self.listing.model, *operator, Range::anything(), self.range(right))
            }
            Expr::Binary(operator, left, right) => {
                let outcome =
                    binary(self.listing.model, *operator, self.range(left), self.range(right));
                Outcome { range: self.remainder(expr).unwrap_or(outcome.range), ..outcome }
            }
            Expr::Call(function, operands) => self.call(expr, *function, operands),
            Expr::Fn(name, _) => self
                .listing
                .function(*name)
                .map_or_else(Range::zero, |f| self.cell(Cell::Result(f)))
                .into(),
            Expr::Text { .. } | Expr::TextVariable(..) | Expr::Slice(..) => {
                Range::anything().into()
            }
        }
    }

    /// Whether the Spectrum may leave a value under this one, which is then taken for the operand before it.
    pub fn leaks_operand(&self, expr: &Expr) -> bool {
        let may_be_fraction = |range: Range| !range.integer && range.low < 1.0 && range.high > -1.0;
        let may_leak =
            |part: &Expr| matches!(part, Expr::Call(Function::Screen | Function::Str, _));
        self.listing.port.is_none()
            && self.listing.model.spec().accidents.leaks_operands
            && expr.any(&|part| match part {
                Expr::Call(Function::Screen, _) => true,
                Expr::Call(Function::Str, number) => may_be_fraction(self.range(&number[0])),
                Expr::Fn(..) => self.listing.calls_formula_with(part, &may_leak),
                _ => false,
            })
    }

    /// Whether the operands that wait for this one must wait on the ROM's calculator stack.
    pub fn uses_operand_stack(&self, expr: &Expr) -> bool {
        if self.listing.port.is_some() {
            return false;
        }
        let end = f64::from(self.listing.model.spec().sysvars.stkend);
        let is_near_end = |range: Range| {
            range.high - range.low < WIDEST_SCAN && range.low < end + 2.0 && range.high > end - 1.0
        };
        let measures = |part: &Expr, range: &dyn Fn(&Expr) -> Range| match part {
            Expr::Call(Function::Free, _) => true,
            Expr::Call(Function::Peek, address) => is_near_end(range(&address[0])),
            Expr::Call(Function::Usr, address) => {
                idioms::literal(&address[0]).is_some_and(|address| address.to_f64() < 16384.0)
            }
            _ => false,
        };
        let written =
            |address: &Expr| idioms::literal(address).map_or_else(Range::anything, Range::of);
        self.leaks_operand(expr)
            || expr.any(&|part| match part {
                Expr::Fn(..) => {
                    self.listing.calls_formula_with(part, &|part| measures(part, &written))
                }
                _ => measures(part, &|address| self.range(address)),
            })
    }

    /// The operands of an idiom, where integer division gives what the ROM's division and INT give.
    pub fn whole_division(&self, a: &Expr, b: &Expr) -> Option<(Range, Range)> {
        let (a, b) = (self.range(a), self.range(b));
        (a.fits_i32() && b.fits_i32() && a.low >= 0.0 && b.low >= 1.0).then_some((a, b))
    }

    fn remainder(&self, expr: &Expr) -> Option<Range> {
        let (a, b) = idioms::remainder(expr)?;
        let (a, b) = self.whole_division(a, b)?;
        let stays_small = a.canonical && b.canonical && a.high.max(b.high) <= 65535.0;
        Some(Range::integers(0.0, a.high.min(b.high - 1.0)).in_form(stays_small))
    }

    fn call(&self, expr: &Expr, function: Function, operands: &[Expr]) -> Outcome {
        if let Some((a, b)) = idioms::quotient(expr).and_then(|(a, b)| self.whole_division(a, b)) {
            return Range::integers((a.low / b.high).floor(), (a.high / b.low).floor()).into();
        }
        let bytes = match operands.first() {
            Some(text @ Expr::Text { bytes, .. }) if self.listing.poked_literal(text).is_none() => {
                Some(bytes)
            }
            _ => None,
        };
        let exactly = |value: usize| Range::integers(value as f64, value as f64);
        let range = match function {
            Function::Pi => Range::of(Number::PI),
            Function::Rnd => Range::real(0.0, 65535.0 / 65536.0),
            Function::Code => bytes.map_or(Range::integers(0.0, 255.0), |b| {
                exactly(b.first().map_or(0, |&c| c.into()))
            }),
            Function::Len => {
                bytes.map_or(Range::integers(0.0, 65535.0), |bytes| exactly(bytes.len()))
            }
            Function::Peek | Function::In | Function::Attr | Function::Stick => {
                Range::integers(0.0, 255.0)
            }
            Function::Point => Range::truth(),
            Function::Val if self.listing.is_digit_value(expr) => Range::integers(0.0, 9.0),
            Function::Usr
                if operands[0].is_text() && self.cell(Cell::GraphicsShift) == Range::zero() =>
            {
                let first = f64::from(self.listing.model.spec().ramtop) + 1.0;
                let letter = bytes.and_then(|name| name.first()).map(u8::to_ascii_lowercase);
                match letter.filter(|letter| (b'a'..=b'u').contains(letter)) {
                    Some(letter) => exactly(first as usize + 8 * usize::from(letter - b'a')),
                    None => Range::integers(first, 65535.0),
                }
            }
            Function::Usr | Function::Free => Range::integers(0.0, 65535.0),
            Function::Val
            | Function::ValText
            | Function::Chr
            | Function::Inkey
            | Function::Screen
            | Function::Str => Range::anything(),
            _ => {
                return arithmetic(
                    function,
                    operands.first().map_or_else(Range::anything, |x| self.range(x)),
                );
            }
        };
        range.into()
    }
}

pub fn is_evaluation(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(Function::Val | Function::ValText, _))
}

fn truth(holds: Option<bool>) -> Range {
    holds.map_or_else(Range::truth, |holds| Range::of(holds.into()))
}

fn arithmetic(function: Function, x: Range) -> Outcome {
    let about = |low: f64, high: f64| {
        let error = |bound: f64| (bound.abs() + 1.0) * SERIES_ERROR;
        Range::real(low - error(low), (high + error(high)).min(HUGE))
    };
    let not_negative = |range: Range| Range::real(range.low.max(0.0), range.high);
    let is_sine = x.is_within(-1.0 + SERIES_ERROR, 1.0 - SERIES_ERROR);
    let (range, faults) = match function {
        Function::Int => (x.floor(), false),
        Function::Abs => (x.abs(), false),
        Function::Sgn => {
            let sign = |bound: f64| if bound == 0.0 { 0.0 } else { bound.signum() };
            (Range::integers(sign(x.low), sign(x.high)), false)
        }
        Function::Sqr => {
            (not_negative(about(x.low.max(0.0).sqrt(), x.high.max(0.0).sqrt())), x.low < 0.0)
        }
        // Far from zero, the reduction of the angle loses every digit.
        Function::Sin | Function::Cos if x.magnitude() < 1e8 => (about(-1.0, 1.0), false),
        Function::Atn => (about(-FRAC_PI_2, FRAC_PI_2), x.magnitude() > 1e37),
        Function::Asn | Function::Acs => (about(-PI, PI), !is_sine),
        Function::Ln => (about(-89.0, 89.0), x.low <= 0.0),
        Function::Exp => (
            not_negative(about(0.0, x.high.min(89.0).exp() * 1.001)),
            x.high > 87.0 || x.low < -1e37,
        ),
        _ => (Range::anything(), true),
    };
    Outcome { range, faults }
}

fn binary(model: Model, operator: Operator, a: Range, b: Range) -> Outcome {
    let folded = |operation: fn(Number, Number) -> Number| {
        let value = model.calculate(a.constant()?, b.constant()?, operation).ok().ok()?;
        Some(Outcome::from(Range::of(value).in_form(false)))
    };
    match operator {
        Operator::Add => a.plus(b),
        Operator::Subtract if !a.integer => folded(|a, b| a - b).unwrap_or_else(|| a.minus(b)),
        Operator::Subtract => a.minus(b),
        Operator::Multiply => a.times(b),
        Operator::Divide => folded(|a, b| a / b).unwrap_or_else(|| a.over(b)),
        Operator::Power => folded(|a, b| a.pow(b))
            .unwrap_or(Outcome { range: Range::real(0.0, HUGE), faults: true }),
        Operator::And | Operator::Or => {
            let keeps_left = operator == Operator::And;
            let instead = truth(Some(!keeps_left));
            match b.truth_value() {
                Some(holds) if holds == keeps_left => a.into(),
                Some(_) => instead.into(),
                None => a.join(instead).into(),
            }
        }
        _ => Outcome { range: truth(compare(operator, a, b)), faults: a.comparison_faults(b) },
    }
}

/// The answer, where every pair of values gives the same.
fn compare(operator: Operator, a: Range, b: Range) -> Option<bool> {
    let is_exact = a.fits_i32() && b.fits_i32();
    let bounds = |range: Range| if is_exact { (range.low, range.high) } else { range.blurred() };
    let ((a_low, a_high), (b_low, b_high)) = (bounds(a), bounds(b));
    let (may_be_less, may_be_more) = (a_low < b_high, a_high > b_low);
    let may_be_equal = a_low <= b_high && b_low <= a_high;
    let (yes, no) = match operator {
        Operator::Equal => (may_be_equal, may_be_less || may_be_more),
        Operator::NotEqual => (may_be_less || may_be_more, may_be_equal),
        Operator::Less => (may_be_less, may_be_equal || may_be_more),
        Operator::GreaterOrEqual => (may_be_equal || may_be_more, may_be_less),
        Operator::Greater => (may_be_more, may_be_equal || may_be_less),
        _ => (may_be_equal || may_be_less, may_be_more),
    };
    (yes != no && !a.slip && !b.slip).then_some(yes)
}
