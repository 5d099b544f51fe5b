//! Guesses which values are in floating point: the ROM is slower on them, and a `Whole` is.

use crate::ast::{Expr, Function, Operator, Stmt, Variable};
use crate::outline::Outline;
use std::collections::HashSet;

/// Enough for a fraction to spread along any usual chain of assignments.
const ROUNDS: usize = 4;

/// The variables that are ever given a fraction.
pub struct Fractions<'a>(HashSet<Variable<'a>>);

impl<'a> Fractions<'a> {
    /// Spreads from the variables that are `known` to hold one, by a judge of what `has` one.
    pub fn new(
        outline: &Outline<'a>,
        known: impl IntoIterator<Item = Variable<'a>>,
        has: impl Fn(&Self, &Expr) -> bool,
    ) -> Self {
        let mut fractions = Fractions(known.into_iter().collect());
        let data = outline.kinds().filter(|kind| matches!(kind, Stmt::Data(_)));
        let data: Vec<&Expr> = data.flat_map(Stmt::operands).filter(|e| !e.is_text()).collect();
        let reads_fractions = 2 * data.iter().filter(|e| has(&fractions, e)).count() > data.len();
        for _ in 0..ROUNDS {
            for kind in outline.kinds() {
                match kind {
                    Stmt::Let(target, value) if has(&fractions, value) => {
                        fractions.0.insert(Variable::of_target(target));
                    }
                    Stmt::For { counter, from, step, .. }
                        if step.iter().chain([from]).any(|value| has(&fractions, value)) =>
                    {
                        fractions.0.insert(Variable::number(counter));
                    }
                    Stmt::Read(targets) if reads_fractions => {
                        fractions.0.extend(targets.iter().map(Variable::of_target))
                    }
                    _ => {}
                }
            }
        }
        fractions
    }

    pub fn holds(&self, variable: Variable) -> bool {
        variable.suffix != "$" && self.0.contains(&variable)
    }

    pub fn has(&self, expr: &Expr) -> bool {
        self.given(expr, || expr.operands().into_iter().any(|operand| self.has(operand)))
    }

    /// The same, for a caller that can tell whether any operand is a fraction.
    pub fn given(&self, expr: &Expr, any_operand: impl FnOnce() -> bool) -> bool {
        use Function::{Abs, Acs, Asn, Atn, Cos, Exp, Ln, Pi, Rnd, Sin, Sqr, Tan};
        use Operator::{Add, And, Divide, Multiply, Or, Power, Subtract};
        match expr {
            Expr::Number { value, .. } => !value.is_small(),
            Expr::Binary(Divide | Power, ..)
            | Expr::Call(Acs | Asn | Atn | Cos | Exp | Ln | Pi | Rnd | Sin | Sqr | Tan, _) => true,
            Expr::Binary(Add | Subtract | Multiply | And | Or, ..)
            | Expr::Negate(_)
            | Expr::Evaluated { .. }
            | Expr::Fn(..)
            | Expr::Call(Abs, _) => any_operand(),
            _ => Variable::read_by(expr).is_some_and(|variable| self.holds(variable)),
        }
    }
}
