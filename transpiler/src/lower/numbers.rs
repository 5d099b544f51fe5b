//! Numeric expressions: native integers where the ranges prove it, and the ROM's arithmetic elsewhere.

use super::builder::{Builder, Expected, Held, exactly};
use super::literals;
use crate::analyse::idioms;
use crate::analyse::symbols::Class;
use crate::ast::{self, Function, Operator};
use crate::ir::Routine;
use crate::ir::{BinaryOp, Expr, FLOAT, INT, Kind, Op, REAL, Type};
use crate::plan::storage::Storage;

/// A chain of operators is cut at this depth, since the time of rustc grows faster than that.
const DEEPEST: usize = 40;

impl Builder<'_> {
    pub fn value(&mut self, expr: &ast::Expr) -> Expr {
        if expr.is_text() { self.string(expr) } else { self.number(expr, Expected::ANY) }
    }

    /// An expression that is proved to fit `i32`.
    pub fn integer(&mut self, expr: &ast::Expr) -> Expr {
        self.number(expr, Expected::of(Kind::Int)).into_kind(Kind::Int)
    }

    pub fn number(&mut self, expr: &ast::Expr, expected: Expected) -> Expr {
        if self.unit.is_port() {
            self.port_number(expr, expected)
        } else {
            self.exact_number(expr, expected)
        }
    }

    pub fn exact_number(&mut self, expr: &ast::Expr, expected: Expected) -> Expr {
        let range = self.scope.range(expr);
        let value = match range.constant_i32() {
            Some(value) if expected.allows_i32(range) && idioms::is_spelling(expr) => {
                Expr::integer(value)
            }
            _ => self.operation(expr, expected),
        };
        Expr { range: Some((range.low, range.high)), ..value }
    }

    fn operation(&mut self, expr: &ast::Expr, expected: Expected) -> Expr {
        match expr {
            ast::Expr::Number { value, digits, .. } => match self.scope.listing.poked_literal(expr)
            {
                Some(address) if self.unit.is_port() => {
                    Expr::call(Routine::NumberAt, [Expr::integer(address)])
                        .typed(FLOAT)
                        .into_kind(Kind::Real)
                }
                Some(address) => Expr::call(Routine::NumberAt, [Expr::integer(address)]),
                None => literals::number(self.scope.listing.model, *value, digits),
            },
            ast::Expr::Variable(name) => self.variable(name),
            ast::Expr::Element(name, subscripts) => self.element(name, subscripts),
            ast::Expr::Negate(inner) => match self.number(inner, expected).counted() {
                Expr { op: Op::Integer(value), .. } => Expr::integer(-value),
                inner => inner.minus(),
            },
            ast::Expr::Evaluated { inner, .. } => self.number(inner, expected),
            ast::Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                self.logical(*operator, left, right, expected)
            }
            ast::Expr::Binary(operator, left, right) if operator.opposite().is_none() => {
                self.arithmetic(expr, *operator, [left, right], expected)
            }
            ast::Expr::Call(function, operands) => {
                self.function(expr, *function, operands, expected)
            }
            ast::Expr::Fn(name, arguments) => self.call_formula(*name, arguments),
            _ => self.condition(expr),
        }
    }

    fn variable(&mut self, name: &str) -> Expr {
        if let Some(parameter) = self.parameter(name, false) {
            return parameter;
        }
        let (layout, listing) = (&self.unit.plan.layout, self.scope.listing);
        let symbol = listing.symbols.get(Class::Number, name);
        let storage =
            self.node.map_or_else(|| layout.shared(symbol), |node| layout.at_use(node, symbol));
        let value = self
            .stored(symbol, storage)
            .faulting(storage == Storage::Field && self.scope.may_be_unset(symbol));
        let is_outside_functions =
            self.scope.formula.is_none_or(|id| id >= listing.functions.len());
        if is_outside_functions && listing.hidden_variables.contains(&ast::Variable::number(name)) {
            return Expr::call(Routine::UnlessHidden, [Expr::str(name), value]).faulting(true);
        }
        // An `i32` has no fault to carry through an operator.
        if value.ty == INT { value.sound() } else { value }
    }

    /// The operands of an operator. On the Spectrum the right one may take the left one's place.
    pub fn sides(
        &mut self,
        left: &ast::Expr,
        right: &ast::Expr,
        mut lower: impl FnMut(&mut Self, &ast::Expr, bool) -> Expr,
    ) -> (Expr, Expr) {
        let stacked = self
            .through_operand_stack(&[left, right], |builder, right| lower(builder, right, false));
        let [first, second] = exactly(stacked.unwrap_or_else(|| {
            let first = lower(self, left, true);
            let first = self.operand("left", first);
            let second = lower(self, right, false);
            let operands = vec![first, self.operand("right", second)];
            self.in_order_hoisting(operands, Held::Nothing, |_, side| side.depth > DEEPEST)
        }));
        (first, second)
    }

    fn arithmetic(
        &mut self,
        expr: &ast::Expr,
        operator: Operator,
        [left, right]: [&ast::Expr; 2],
        expected: Expected,
    ) -> Expr {
        if let Some(value) = idioms::remainder(expr)
            .and_then(|parts| self.whole_division(expr, parts, Routine::Modulo, expected))
        {
            return value;
        }
        let outcome = self.scope.outcome(expr);
        let summed = Expected { form_shows: expected.form_shows || outcome.range.slip, ..expected };
        let (op, inner) = match operator {
            Operator::Add => (BinaryOp::Add, summed),
            Operator::Subtract => (BinaryOp::Subtract, summed),
            Operator::Multiply => (BinaryOp::Multiply, expected),
            _ => (BinaryOp::Divide, Expected::ANY),
        };
        let stays_whole = op != BinaryOp::Divide;
        let fits = |side: &ast::Expr| inner.allows_i32(self.scope.range(side));
        let may_be_native = stays_whole
            && expected.allows_i32(outcome.range)
            && fits(left)
            && fits(right)
            && !self.scope.uses_operand_stack(right);
        let inner = Expected {
            kind: inner.kind.filter(|&kind| kind != Kind::Int || may_be_native),
            ..inner
        };
        let (a, b) = self.sides(left, right, |builder, side, _| {
            let value = builder.number(side, inner);
            if inner.kind == Some(Kind::Int) { value.into_kind(Kind::Int) } else { value.counted() }
        });
        let may_fault = a.may_fault || b.may_fault || outcome.faults;
        let wants_real = expected.kind == Some(Kind::Real);
        let is_even = operator == Operator::Divide
            && !wants_real
            && self.unit.plan.types.divides_evenly(left, right)
            && a.kind().max(b.kind()) < Kind::Real;
        let a = match (a.ty, b.ty) {
            _ if operator == Operator::Power => {
                return a.into_exact(Kind::Real).then(Routine::Pow, [b]).faulting(may_fault);
            }
            _ if is_even => {
                return a
                    .into_kind(Kind::Whole)
                    .then(Routine::DividedEvenly, [b])
                    .faulting(may_fault);
            }
            (INT, INT) if may_be_native => return a.binary(op, b, INT),
            (INT, INT) if stays_whole && !wants_real => a.into_kind(Kind::Whole),
            _ if a.is_primitive() && b.is_primitive() => a.into_kind(Kind::Real),
            _ => a,
        };
        let kind = if stays_whole { a.kind().max(b.kind()) } else { Kind::Real };
        a.binary(op, b, Type::Number(kind)).faulting(may_fault)
    }

    /// `INT (a/b)` as `quotient`, or `a-INT (a/b)*b` as `modulo`, where `a` and `b` are likely to be integers.
    fn whole_division(
        &mut self,
        expr: &ast::Expr,
        (a, b): (&ast::Expr, &ast::Expr),
        routine: Routine,
        expected: Expected,
    ) -> Option<Expr> {
        if !self.are_likely_whole(a, b) {
            return None;
        }
        if self.scope.whole_division(a, b).is_some() && expected.allows_i32(self.scope.range(expr))
        {
            let (a, b) = self.sides(a, b, |builder, side, _| builder.integer(side));
            let op =
                if routine == Routine::Modulo { BinaryOp::Remainder } else { BinaryOp::Divide };
            return Some(a.binary(op, b, INT));
        }
        let mut may_fault = false;
        expr.walk(&mut |part| may_fault |= self.scope.outcome(part).faults);
        let inner = Expected { kind: Some(Kind::Whole), ..expected };
        let (a, b) = self.sides(a, b, |builder, side, _| builder.number(side, inner));
        may_fault |= b.may_fault;
        Some(a.into_kind(Kind::Whole).then(routine, [b]).faulting(may_fault))
    }

    pub fn are_likely_whole(&self, a: &ast::Expr, b: &ast::Expr) -> bool {
        let is_fractional = |side| self.unit.plan.types.is_fractional(&self.scope, side);
        !self.scope.blind
            && !is_fractional(a)
            && !is_fractional(b)
            && !self.scope.uses_operand_stack(b)
    }

    fn logical(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
        expected: Expected,
    ) -> Expr {
        let (a, b) = self.sides(left, right, |builder, side, is_left| {
            if is_left { builder.number(side, expected) } else { builder.condition(side) }
        });
        match a.ty {
            Type::Bool => self.connect(operator, a, b),
            _ => a
                .into_number()
                .then(if operator == Operator::And { Routine::And } else { Routine::Or }, [b]),
        }
    }

    pub fn function(
        &mut self,
        expr: &ast::Expr,
        function: Function,
        operands: &[ast::Expr],
        expected: Expected,
    ) -> Expr {
        let mut series = |routine| {
            let operand = self.number(&operands[0], Expected::of(Kind::Real));
            operand
                .into_exact(Kind::Real)
                .then(routine, [])
                .faulting(self.scope.outcome(expr).faults)
        };
        match function {
            Function::Acs => series(Routine::Acs),
            Function::Asn => series(Routine::Asn),
            Function::Atn => series(Routine::Atn),
            Function::Cos => series(Routine::Cos),
            Function::Exp => series(Routine::Exp),
            Function::Ln => series(Routine::Ln),
            Function::Sin => series(Routine::Sin),
            Function::Sqr => series(Routine::Sqr),
            Function::Tan => series(Routine::Tan),
            Function::Pi => Expr::new(Op::Pi, REAL),
            Function::Rnd => Expr::call(Routine::Rnd, []),
            Function::Val => self.ask(Routine::Val, operands),
            Function::Code => self.string(&operands[0]).then(Routine::Code, []),
            Function::Len => self.string(&operands[0]).then(Routine::Length, []),
            Function::Attr => self.ask(Routine::Attr, operands),
            Function::Point => self.ask(Routine::Point, operands),
            Function::In => self.ask(Routine::PortIn, operands),
            Function::Stick => self.ask(Routine::Stick, operands),
            Function::Free => Expr::call(Routine::Free, []),
            Function::Peek if self.scope.may_reach_variables(&operands[0]) => {
                self.ask(Routine::PeekAny, operands)
            }
            Function::Peek => self.ask(Routine::Peek, operands),
            Function::Usr if operands[0].is_text() => self.ask(Routine::GraphicAddress, operands),
            Function::Usr => self.ask(Routine::Usr, operands),
            Function::Int => self.floor(expr, &operands[0], expected),
            Function::Abs => match self.number(&operands[0], expected).into_number() {
                operand @ Expr { ty: INT, .. } => operand.then(Routine::IntAbs, []),
                operand => operand.then(Routine::Abs, []),
            },
            Function::Sgn => match self.number(&operands[0], Expected::ANY).into_number() {
                operand @ Expr { ty: INT, .. } => operand.then(Routine::Signum, []),
                operand => operand.then(Routine::Sgn, []).into_kind(Kind::Int),
            },
            Function::Chr
            | Function::Inkey
            | Function::Screen
            | Function::Str
            | Function::ValText => self.string(expr),
        }
    }

    fn floor(&mut self, expr: &ast::Expr, operand: &ast::Expr, expected: Expected) -> Expr {
        let range = self.scope.range(expr);
        let idiom = idioms::quotient(expr)
            .and_then(|parts| self.whole_division(expr, parts, Routine::Quotient, expected));
        let value = idiom.or_else(|| self.dice(expr)).unwrap_or_else(|| {
            match self.number(operand, Expected::ANY).into_number() {
                value if value.ty == INT && range.fits_i32() => value,
                value => value.into_exact(Kind::Whole).then(Routine::Floor, []),
            }
        });
        match expected.kind {
            Some(Kind::Real) => value,
            _ if range.fits_i32() => value.into_kind(Kind::Int),
            _ => value.into_kind(Kind::Whole),
        }
    }

    fn dice(&mut self, expr: &ast::Expr) -> Option<Expr> {
        let (sides, least) = idioms::dice(expr)?;
        let is_within = |expr: &ast::Expr, low, high| {
            let range = self.scope.range(expr);
            range.fits_i32() && range.is_within(low, high) && self.is_inert(expr)
        };
        let fits = match least {
            None => is_within(sides, 1.0, 65535.0),
            Some(least) => is_within(sides, 1.0, 30_000.0) && is_within(least, 0.0, 30_000.0),
        };
        if !fits || self.scope.blind {
            return None;
        }
        let sides = self.integer(sides);
        let roll =
            Expr::call(Routine::RndBelow, [self.last_operand("sides", sides, Held::Machine)]);
        Some(
            least
                .into_iter()
                .fold(roll, |roll, least| roll.binary(BinaryOp::Add, self.integer(least), INT)),
        )
    }

    /// Whether it is only arithmetic on variables that are surely assigned, and cannot fail.
    pub fn is_inert(&self, expr: &ast::Expr) -> bool {
        !expr.any(&|part| match part {
            ast::Expr::Number { .. } | ast::Expr::Evaluated { .. } | ast::Expr::Negate(_) => false,
            ast::Expr::Variable(_) => {
                self.scope.variable_in(part).is_some_and(|symbol| self.scope.may_be_unset(symbol))
            }
            ast::Expr::Binary(..) => self.scope.outcome(part).faults,
            _ => true,
        })
    }
}
