//! The ways in which BASIC spells operations that it has no word for.

use crate::ast::{Expr, Function, Operator};

fn operands_of(expr: &Expr, wanted: Operator) -> Option<(&Expr, &Expr)> {
    match expr {
        Expr::Binary(operator, left, right) if *operator == wanted => Some((left, right)),
        _ => None,
    }
}

fn int_of(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(Function::Int, operand) => operand.first(),
        _ => None,
    }
}

/// Whether the two are arithmetic that must give one value, so that one evaluation serves.
pub fn same_value(a: &Expr, b: &Expr) -> bool {
    let same_top = match (a, b) {
        (Expr::Number { value: x, .. }, Expr::Number { value: y, .. }) => x.is_identical(*y),
        (Expr::Variable(x), Expr::Variable(y)) | (Expr::Element(x, _), Expr::Element(y, _)) => {
            x == y
        }
        (Expr::Negate(_), Expr::Negate(_)) | (Expr::Evaluated { .. }, Expr::Evaluated { .. }) => {
            true
        }
        (Expr::Binary(x, ..), Expr::Binary(y, ..)) => x == y,
        (Expr::Call(x @ (Function::Int | Function::Abs), _), Expr::Call(y, _)) => x == y,
        _ => false,
    };
    let (a, b) = (a.operands(), b.operands());
    same_top && a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b))
}

/// `INT (a/b)`
pub fn quotient(expr: &Expr) -> Option<(&Expr, &Expr)> {
    operands_of(int_of(expr)?, Operator::Divide)
}

/// `a-INT (a/b)*b` or `a-b*INT (a/b)`
pub fn remainder(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let (whole, product) = operands_of(expr, Operator::Subtract)?;
    let (left, right) = operands_of(product, Operator::Multiply)?;
    [(left, right), (right, left)].into_iter().find_map(|(times, by)| {
        let (a, b) = quotient(times)?;
        (same_value(a, whole) && same_value(b, by)).then_some((a, b))
    })
}

/// The two sides of `a/b=INT (a/b)`, in either order.
pub fn divisibility<'a>(left: &'a Expr, right: &'a Expr) -> Option<(&'a Expr, &'a Expr)> {
    [(left, right), (right, left)].into_iter().find_map(|(exact, floored)| {
        let parts = quotient(floored)?;
        same_value(int_of(floored)?, exact).then_some(parts)
    })
}

/// The `n` and the `k` of `INT (RND*n)` or `INT (n*RND+k)`, in any order.
pub fn dice(expr: &Expr) -> Option<(&Expr, Option<&Expr>)> {
    let sides = |roll| match operands_of(roll, Operator::Multiply)? {
        (Expr::Call(Function::Rnd, _), sides) | (sides, Expr::Call(Function::Rnd, _)) => {
            Some(sides)
        }
        _ => None,
    };
    let inner = int_of(expr)?;
    let Some((left, right)) = operands_of(inner, Operator::Add) else {
        return Some((sides(inner)?, None));
    };
    [(left, right), (right, left)]
        .into_iter()
        .find_map(|(roll, least)| Some((sides(roll)?, Some(least))))
}

/// A number written out, perhaps inside VAL to save memory.
pub fn literal(expr: &Expr) -> Option<bas2rs_runtime::prelude::Number> {
    match expr {
        Expr::Number { value, .. } => Some(*value),
        Expr::Evaluated { inner, .. } => literal(inner),
        _ => None,
    }
}

/// Whether it is a number written out, or spelled as `NOT PI` or `CODE "a"` to save memory.
pub fn is_spelling(expr: &Expr) -> bool {
    match expr {
        Expr::Number { .. } | Expr::Text { .. } | Expr::Call(Function::Pi, _) => true,
        Expr::Not(inner) | Expr::Evaluated { inner, .. } => is_spelling(inner),
        Expr::Call(Function::Code | Function::Len | Function::Sgn | Function::Int, inner) => {
            inner.iter().all(is_spelling)
        }
        _ => false,
    }
}
