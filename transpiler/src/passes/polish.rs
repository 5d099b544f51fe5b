//! Gives statements their usual forms: `+=`, ranges, a last value with no `return`, and labels only where needed.

use crate::ir::{
    self, BinaryOp, Effects, Expr, FLOAT, INT, Label, Op, Program, Routine, Stmt, Type,
};
use std::collections::BTreeMap;

pub fn polish(program: &mut Program) {
    let is_port = program.is_port();
    for function in &mut program.functions {
        ir::each_mut(&mut function.body, &mut |stmt| {
            update(stmt, is_port);
            stmt.exprs_mut().into_iter().for_each(|expr| expr.walk_mut(&mut test_range));
        });
        drop_last_return(&mut function.body, !function.is_fallible && function.results.is_empty());
        name_labels(&function.body, &mut Vec::new(), &mut function.labels);
    }
}

/// `x += 1` for `x = x + 1`.
pub(super) fn update(stmt: &mut Stmt, is_port: bool) {
    if let Stmt::Assign(place, value) = stmt
        && is_port
        && place.ty == INT
    {
        regroup(place, value);
    }
    let Stmt::Assign(place, Expr { op: Op::Binary { op, left, right }, .. }) = stmt else { return };
    let value = match op {
        _ if op.is_arithmetic() && **left == *place => right,
        BinaryOp::Add | BinaryOp::Multiply if **right == *place && place.ty.is_number() => left,
        _ => return,
    };
    // An element or a string cannot be read while it is borrowed to be changed.
    let is_read = match place.op {
        Op::Element { array, .. } => value.touches(array),
        Op::Field(text) if place.ty == Type::Text => value.touches(text),
        Op::Local(text) if place.ty == Type::Text => value.locals().contains(&text),
        _ => false,
    };
    if !is_read {
        *stmt = Stmt::Update(place.clone(), *op, (**value).clone());
    }
}

/// `x + (a - b)` for `x + a - b`, and `x - (a - b)` for `x - a + b`.
fn regroup(place: &Expr, sum: &mut Expr) {
    use BinaryOp::{Add, Subtract};
    let Op::Binary { op: outer @ (Add | Subtract), left, right: last } = &mut sum.op else {
        return;
    };
    regroup(place, left);
    if let Op::Binary { op: first @ (Add | Subtract), left: start, right: middle } = &left.op
        && **start == *place
        && matches!(place.op, Op::Local(_) | Op::Field(_))
        && !(middle.has(Effects::CHANGES) || last.has(Effects::CHANGES))
    {
        let inner = if first == outer { Add } else { Subtract };
        *sum =
            place.clone().binary(*first, middle.clone().binary(inner, (**last).clone(), INT), INT);
    }
}

/// `(1..=8).contains(&x)` for `x >= 1 && x <= 8`, and likewise its opposite, at the end of any chain.
fn test_range(test: &mut Expr) {
    let Op::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } = &test.op else {
        return;
    };
    let (earlier, last) = match left.sides(*op) {
        Some((earlier, last)) => (Some(earlier), last),
        None => (None, &**left),
    };
    let within = if *op == BinaryOp::And {
        within(last, right)
    } else {
        within(&last.clone().negated(), &right.clone().negated()).map(Expr::negated)
    };
    match (earlier, within) {
        (Some(earlier), Some(within)) => *test = earlier.clone().binary(*op, within, Type::Bool),
        (None, Some(within)) => *test = within,
        (_, None) => {}
    }
}

fn written(number: &Expr) -> Option<f64> {
    match &number.op {
        Op::Integer(value) => Some(*value as f64),
        Op::Float(value) => Some(*value),
        Op::Negate(inner) if inner.ty == FLOAT => Some(-written(inner)?),
        _ => None,
    }
}

/// One test for two that hold a value between a lower and an upper constant.
fn within(one: &Expr, other: &Expr) -> Option<Expr> {
    let lower =
        |test: &Expr| match (test.sides(BinaryOp::GreaterOrEqual), test.sides(BinaryOp::Greater)) {
            (Some((value, limit)), _) => Some((value.clone(), limit.clone())),
            (_, Some((value, limit))) if value.ty == INT => {
                Some((value.clone(), Expr::integer(limit.constant()? + 1)))
            }
            _ => None,
        };
    let ((value, low), upper) =
        lower(one).map(|low| (low, other)).or(lower(other).map(|low| (low, one)))?;
    let inclusive = upper.sides(BinaryOp::LessOrEqual);
    let (same, limit) = inclusive.or(upper.sides(BinaryOp::Less))?;
    let is_ordered = match (&low.op, &limit.op) {
        (Op::Str(_), Op::Str(_)) => true,
        _ => {
            matches!(value.ty, Type::Number(_))
                && written(&low)? < written(limit)?
                && written(limit)? < f64::from(i32::MAX)
        }
    };
    if !is_ordered || *same != value || value.has_effect() {
        return None;
    }
    Some(Expr::range(low, limit.clone(), inclusive.is_some()).then(Routine::Contains, [value]))
}

fn drop_last_return(stmts: &mut Vec<Stmt>, gives_nothing: bool) {
    let Some(last) = ir::last_code(stmts) else { return };
    match &mut stmts[last] {
        Stmt::Return(_) if gives_nothing => _ = stmts.remove(last),
        Stmt::Return(value) => stmts[last] = Stmt::Tail(value.clone()),
        Stmt::Match(_, arms) => {
            arms.iter_mut().for_each(|arm| drop_last_return(&mut arm.1, gives_nothing))
        }
        _ => {}
    }
}

/// `around` holds the loops and blocks that the statements are in, and whether each is a loop.
fn name_labels(
    stmts: &[Stmt],
    around: &mut Vec<(Label, bool)>,
    names: &mut BTreeMap<Label, String>,
) {
    for stmt in stmts {
        if let Stmt::Break(label) | Stmt::Continue(label) = stmt
            && around.last() != Some(&(*label, true))
            && !names.contains_key(label)
        {
            let stem = format!(
                "{}_{}",
                if around.contains(&(*label, true)) { "loop" } else { "to" },
                label.line
            );
            names.insert(
                *label,
                ir::unique(&stem, |name| names.values().any(|taken| taken == name)),
            );
        }
        let depth = around.len();
        if let Stmt::Loop(label, ..) | Stmt::Block(label, _) = stmt {
            around.push((*label, matches!(stmt, Stmt::Loop(..))));
        }
        stmt.bodies().into_iter().for_each(|body| name_labels(body, around, names));
        around.truncate(depth);
    }
}
