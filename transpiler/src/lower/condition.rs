//! Comparisons, and expressions of which only the truth matters.

use super::builder::{Builder, Expected};
use crate::analyse::idioms;
use crate::ast::{self, Operator};
use crate::ir::{BinaryOp, Effects, Expr, INT, Kind, Routine, Type};

pub fn compare(left: Expr, operator: Operator, right: Expr) -> Expr {
    left.binary(relation(operator), right, Type::Bool)
}

fn relation(operator: Operator) -> BinaryOp {
    match operator {
        Operator::NotEqual => BinaryOp::NotEqual,
        Operator::Less => BinaryOp::Less,
        Operator::LessOrEqual => BinaryOp::LessOrEqual,
        Operator::Greater => BinaryOp::Greater,
        Operator::GreaterOrEqual => BinaryOp::GreaterOrEqual,
        _ => BinaryOp::Equal,
    }
}

fn unless(is_negated: bool, test: Expr) -> Expr {
    if is_negated { test.negated() } else { test }
}

impl Builder<'_> {
    pub fn condition(&mut self, expr: &ast::Expr) -> Expr {
        match expr {
            ast::Expr::Not(inner) => self.condition(inner).negated(),
            ast::Expr::Evaluated { inner, .. } => self.condition(inner),
            ast::Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let (a, b) = self.sides(left, right, |builder, side, _| builder.condition(side));
                self.connect(*operator, a.truth(), b)
            }
            ast::Expr::Binary(operator, left, right) if operator.opposite().is_some() => {
                match left.is_text() {
                    true if self.unit.is_port() => self.compare_texts(*operator, left, right),
                    true => self.compare_strings(*operator, left, right),
                    false if self.is_exact || self.reads_exact(expr) => {
                        self.in_exact_arithmetic(|builder| {
                            builder.compare_numbers(expr, *operator, left, right)
                        })
                    }
                    false => self.native_comparison(*operator, left, right),
                }
            }
            _ => self.number(expr, Expected::ANY).truth(),
        }
    }

    fn compare_numbers(
        &mut self,
        expr: &ast::Expr,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Expr {
        if let Some(test) = self.divisibility(operator, left, right) {
            return test;
        }
        let may_overflow = self.scope.outcome(expr).faults;
        let (a, b) = self.sides(left, right, |builder, side, _| {
            let value = builder.number(side, Expected::ANY);
            if may_overflow { value } else { value.sound() }
        });
        if let (Type::Bool, Operator::Equal | Operator::NotEqual, Some(truth @ 0..=1)) =
            (a.ty, operator, b.constant())
        {
            return unless((truth == 1) != (operator == Operator::Equal), a);
        }
        let (a, b) = (a.counted(), b.counted());
        let are_integers = (a.ty, b.ty) == (INT, INT);
        // The method raises a fault in either side, in place of a `?` on each.
        let checks = |side: &Expr| side.ty != INT && side.routine() == Some(Routine::Ok);
        if are_integers || !may_overflow && !checks(&a) && !checks(&b) {
            // rustc warns of an `i32` that is compared with the greatest one.
            let is_extreme = [&a, &b].iter().any(|side| side.constant() == Some(i32::MAX.into()));
            let needs_exact = a.is_primitive() && b.is_primitive() && (!are_integers || is_extreme);
            return compare(if needs_exact { a.into_kind(Kind::Real) } else { a }, operator, b);
        }
        let unchecked =
            |side: Expr| if checks(&side) { side.unwrapped(&[Routine::Ok]) } else { side };
        let b = unchecked(b);
        let a = if b.has_effect() { a } else { unchecked(a) };
        a.into_exact(b.kind()).then(Routine::comparison(relation(operator)), [b])
    }

    fn divisibility(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Option<Expr> {
        if !matches!(operator, Operator::Equal | Operator::NotEqual) {
            return None;
        }
        let (a, b) = idioms::divisibility(left, right)?;
        if self.scope.whole_division(a, b).is_some() {
            let (a, b) = self.sides(a, b, |builder, side, _| builder.integer(side));
            return Some(compare(
                a.binary(BinaryOp::Remainder, b, INT),
                operator,
                Expr::integer(0),
            ));
        }
        // The ROM's `=` can differ with its sides exchanged, and the runtime has only one order.
        let is_symmetric = self.scope.range(a).integer && self.scope.range(b).fits_i32();
        if !self.are_likely_whole(a, b) || idioms::quotient(right).is_none() && !is_symmetric {
            return None;
        }
        let (a, b) = self.sides(a, b, |builder, side, _| builder.number(side, Expected::ANY));
        Some(unless(
            operator == Operator::NotEqual,
            a.into_kind(Kind::Whole).then(Routine::IsMultipleOf, [b]),
        ))
    }

    fn compare_strings(&mut self, operator: Operator, left: &ast::Expr, right: &ast::Expr) -> Expr {
        let (a, b) = self.sides(left, right, |builder, side, _| builder.string(side));
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if is_equality && b == Expr::bytes(&[]) {
            return unless(operator == Operator::NotEqual, a.then(Routine::IsEmpty, []));
        }
        let as_slice = |text: Expr| match text.ty {
            Type::Literal => text.then(Routine::AsSlice, []),
            Type::Text | Type::Temp => text.then(Routine::AsRef, []),
            _ => text,
        };
        match (a.ty, b.ty) {
            (Type::Text | Type::Temp, _) => compare(a, operator, b),
            (_, Type::Text) => compare(b, operator.mirrored(), a),
            (Type::Slice | Type::Static, Type::Literal) if is_equality => compare(a, operator, b),
            _ if is_equality => compare(as_slice(a), operator, as_slice(b)),
            _ => {
                let asks_less = matches!(operator, Operator::Less | Operator::GreaterOrEqual);
                let test =
                    a.then(if asks_less { Routine::Precedes } else { Routine::Follows }, [b]);
                unless(matches!(operator, Operator::LessOrEqual | Operator::GreaterOrEqual), test)
            }
        }
    }

    /// BASIC evaluates both sides, so `&&` and `||` serve only when nobody could tell. A port also
    /// leaves out a look at the screen, which could only have given a report.
    pub fn connect(&self, operator: Operator, left: Expr, right: Expr) -> Expr {
        let mut must_run = false;
        right.walk(&mut |part| {
            let only_looks =
                matches!(part.routine(), Some(Routine::Attr | Routine::Point | Routine::Screen));
            must_run |= part.own_effects.intersects(Effects::NOTICED)
                && !(only_looks && self.unit.is_port());
        });
        let op = if must_run { BinaryOp::EagerAnd } else { BinaryOp::And };
        let op = if operator == Operator::And { op } else { op.opposite() };
        left.binary(op, right, Type::Bool)
    }
}
