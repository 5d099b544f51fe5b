//! Comparisons, and expressions of which only the truth matters.

use super::code::{Code, INT, Type};
use super::numbers::Purpose;
use super::syntax::{self, Mentions, as_integer, binary, checked, integer, method, not};
use super::writer::Writer;
use crate::analyse::idioms;
use crate::ast::{Expr, Operator};
use crate::plan::kinds::Kind;
use syn::{BinOp, parse_quote};

/// Each comparison, as an operator and as the method that can raise a report.
const COMPARISONS: [(Operator, &str, &str); 6] = [
    (Operator::Equal, "==", "equals"),
    (Operator::NotEqual, "!=", "differs_from"),
    (Operator::Less, "<", "is_below"),
    (Operator::LessOrEqual, "<=", "is_at_most"),
    (Operator::Greater, ">", "is_above"),
    (Operator::GreaterOrEqual, ">=", "is_at_least"),
];

fn spellings(operator: Operator) -> (BinOp, &'static str) {
    let (_, sign, name) =
        COMPARISONS.into_iter().find(|known| known.0 == operator).unwrap_or(COMPARISONS[0]);
    (syn::parse_str(sign).unwrap_or(parse_quote!(==)), name)
}

fn comparison_of(op: BinOp) -> Option<Operator> {
    match op {
        BinOp::Eq(_) => Some(Operator::Equal),
        BinOp::Ne(_) => Some(Operator::NotEqual),
        BinOp::Lt(_) => Some(Operator::Less),
        BinOp::Le(_) => Some(Operator::LessOrEqual),
        BinOp::Gt(_) => Some(Operator::Greater),
        BinOp::Ge(_) => Some(Operator::GreaterOrEqual),
        _ => None,
    }
}

pub fn compare(left: syn::Expr, operator: Operator, right: syn::Expr) -> syn::Expr {
    binary(left, spellings(operator).0, right)
}

impl Writer<'_> {
    pub fn condition(&mut self, expr: &Expr) -> syn::Expr {
        match expr {
            Expr::Not(inner) => negate(self.condition(inner)),
            Expr::Evaluated { inner, .. } => self.condition(inner),
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let (a, b) = self.sides(left, right, |writer, side, _| {
                    Code::new(writer.condition(side), Type::Bool)
                });
                let (a, is_native) = (truth(a), self.compares_an_i32(right));
                within(*operator, &a, &b.expr)
                    .filter(|_| is_native)
                    .unwrap_or_else(|| connect(*operator, a, b.expr))
            }
            Expr::Binary(operator, left, right) if operator.opposite().is_some() => {
                match left.is_text() {
                    true => self.compare_strings(*operator, left, right),
                    false => self.compare_numbers(expr, *operator, left, right),
                }
            }
            _ => truth(self.number(expr, Purpose::ANY)),
        }
    }

    fn compares_an_i32(&self, expr: &Expr) -> bool {
        let Expr::Binary(_, left, _) = expr else { return false };
        self.scope
            .variable_in(left)
            .is_some_and(|symbol| self.unit.plan.kinds.of(symbol, self.home(symbol)) == Kind::Int)
    }

    fn compare_numbers(
        &mut self,
        expr: &Expr,
        operator: Operator,
        left: &Expr,
        right: &Expr,
    ) -> syn::Expr {
        if let Some(test) = self.divisibility(operator, left, right) {
            return test;
        }
        let may_overflow = self.scope.outcome(expr).faults;
        let (a, b) = self.sides(left, right, |writer, side, _| {
            let code = writer.number(side, Purpose::ANY);
            let code = if code.of == Type::Bool { code.into_number() } else { code };
            if may_overflow { code } else { code.sound() }
        });
        let is_plain = |code: &Code| matches!(code.of, INT | Type::Float);
        if !may_overflow || (a.of, b.of) == (INT, INT) {
            // rustc warns of an `i32` that is compared with the greatest one.
            let is_extreme = [&a, &b].iter().any(|side| side.constant() == Some(i32::MAX.into()));
            let needs_exact =
                is_plain(&a) && is_plain(&b) && ((a.of, b.of) != (INT, INT) || is_extreme);
            return compare(
                if needs_exact { a.into_kind(Kind::Real).expr } else { a.expr },
                operator,
                b.expr,
            );
        }
        checked(method(a.into_exact(b.kind()).expr, spellings(operator).1, [b.expr]))
    }

    fn divisibility(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Option<syn::Expr> {
        let (a, b) = idioms::divisibility(left, right)
            .filter(|_| matches!(operator, Operator::Equal | Operator::NotEqual))?;
        if self.scope.whole_division(a, b).is_some() {
            let (a, b) = self.sides(a, b, |writer, side, _| writer.integer(side));
            return Some(compare(binary(a.expr, parse_quote!(%), b.expr), operator, integer(0)));
        }
        // The ROM's `=` can differ with its sides exchanged, and the runtime has only one order.
        if !self.are_likely_whole(a, b)
            || idioms::quotient(right).is_none()
                && !(self.scope.range(a).integer && self.scope.range(b).fits_i32())
        {
            return None;
        }
        let (a, b) = self.sides(a, b, |writer, side, _| writer.number(side, Purpose::ANY));
        let test = checked(method(a.into_kind(Kind::Whole).expr, "is_multiple_of", [b.expr]));
        Some(if operator == Operator::Equal { test } else { not(test) })
    }

    fn compare_strings(&mut self, operator: Operator, left: &Expr, right: &Expr) -> syn::Expr {
        let (a, b) = self.sides(left, right, |writer, side, _| writer.string(side));
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if is_equality && matches!(right, Expr::Text { bytes, .. } if bytes.is_empty()) {
            let test = method(a.expr, "is_empty", []);
            return if operator == Operator::Equal { test } else { not(test) };
        }
        let as_slice = |code: Code| match code.of {
            Type::Literal => method(code.expr, "as_slice", []),
            Type::Variable | Type::Temp => method(code.expr, "as_ref", []),
            _ => code.expr,
        };
        match (a.of, b.of) {
            (Type::Variable | Type::Temp, _) => compare(a.expr, operator, b.expr),
            (_, Type::Variable) => compare(b.expr, operator.mirrored(), a.expr),
            (Type::Slice | Type::Lasting, Type::Literal) if is_equality => {
                compare(a.expr, operator, b.expr)
            }
            _ if is_equality => compare(as_slice(a), operator, as_slice(b)),
            _ => {
                let is_strict = matches!(operator, Operator::Less | Operator::Greater);
                let asks_less = matches!(operator, Operator::Less | Operator::GreaterOrEqual);
                let test =
                    method(a.expr, if asks_less { "precedes" } else { "follows" }, [b.argument()]);
                if is_strict { test } else { not(test) }
            }
        }
    }
}

fn truth(code: Code) -> syn::Expr {
    match code.of {
        Type::Bool => code.expr,
        INT => compare(code.expr, Operator::NotEqual, integer(0)),
        _ => method(code.into_number().sound().expr, "is_true", []),
    }
}

/// BASIC evaluates both sides, so `&&` and `||` serve only when nobody could tell.
pub fn connect(operator: Operator, left: syn::Expr, right: syn::Expr) -> syn::Expr {
    let op = match (operator, Mentions::of(&right).has_effect()) {
        (Operator::And, false) => parse_quote!(&&),
        (Operator::And, true) => parse_quote!(&),
        (_, false) => parse_quote!(||),
        (_, true) => parse_quote!(|),
    };
    binary(left, op, right)
}

/// For an `if` whose body is only another.
pub fn both(outer: syn::Expr, inner: syn::Expr) -> syn::Expr {
    match inner {
        syn::Expr::Binary(inner) if matches!(inner.op, BinOp::And(_)) => {
            both(both(outer, *inner.left), *inner.right)
        }
        inner => binary(outer, parse_quote!(&&), inner),
    }
}

/// `x >= 1 && x <= 8` as `(1..=8).contains(&x)`, and `x < 1 || x > 8` as its opposite.
fn within(operator: Operator, left: &syn::Expr, right: &syn::Expr) -> Option<syn::Expr> {
    let is_inside = operator == Operator::And;
    if let syn::Expr::Binary(chain) = left
        && matches!((chain.op, is_inside), (BinOp::And(_), true) | (BinOp::Or(_), false))
    {
        return Some(binary(
            (*chain.left).clone(),
            chain.op,
            within(operator, &chain.right, right)?,
        ));
    }
    let bound = |test: &syn::Expr| {
        let syn::Expr::Binary(test) = test else { return None };
        let syn::Expr::Path(local) = &*test.left else { return None };
        let operator = comparison_of(test.op)
            .and_then(|operator| if is_inside { Some(operator) } else { operator.opposite() })?;
        let (is_upper, offset) = match operator {
            Operator::Greater => (false, 1),
            Operator::GreaterOrEqual => (false, 0),
            Operator::Less => (true, -1),
            Operator::LessOrEqual => (true, 0),
            _ => return None,
        };
        Some((local.path.get_ident()?.to_string(), is_upper, as_integer(&test.right)? + offset))
    };
    let mut bounds = [bound(left)?, bound(right)?];
    bounds.sort();
    let [(name, false, low), (other, true, high)] = bounds else { return None };
    let is_useful = name == other && low < high && low.abs().max(high.abs()) < i32::MAX.into();
    let test = method(
        syntax::range(integer(low), integer(high), true),
        "contains",
        [syntax::reference(syntax::path(&name), false)],
    );
    is_useful.then(|| if is_inside { test } else { not(test) })
}

pub fn negate(condition: syn::Expr) -> syn::Expr {
    match condition {
        syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_), expr, .. }) => *expr,
        syn::Expr::Binary(test) => {
            let op = match (test.op, comparison_of(test.op).and_then(Operator::opposite)) {
                (_, Some(opposite)) => return compare(*test.left, opposite, *test.right),
                (BinOp::And(_), _) => parse_quote!(||),
                (BinOp::Or(_), _) => parse_quote!(&&),
                (BinOp::BitAnd(_), _) => parse_quote!(|),
                _ => parse_quote!(&),
            };
            binary(negate(*test.left), op, negate(*test.right))
        }
        syn::Expr::Try(mut tried) => {
            if let syn::Expr::MethodCall(call) = &mut *tried.expr
                && let Some(opposite) = COMPARISONS
                    .iter()
                    .find(|known| call.method == known.2)
                    .and_then(|known| known.0.opposite())
            {
                call.method = syntax::ident(spellings(opposite).1);
                return tried.into();
            }
            not(tried.into())
        }
        other => not(other),
    }
}
