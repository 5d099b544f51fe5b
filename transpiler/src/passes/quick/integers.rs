//! Arithmetic on `Whole`s as arithmetic on `i32`s, which gives up at an overflow or a fraction.

use crate::ir::{BinaryOp, Expr, INT, Op, Routine, Stmt, Takes, Type, WHOLE};

/// The quick routine for an operation on `Whole`s, and its operands.
pub fn operation(expr: &Expr) -> Option<(Routine, &Expr, &Expr)> {
    match &expr.op {
        _ if expr.ty != WHOLE => None,
        Op::Binary { op: BinaryOp::Add, left, right } => Some((Routine::QuickSum, left, right)),
        Op::Binary { op: BinaryOp::Subtract, left, right } => {
            Some((Routine::QuickDifference, left, right))
        }
        Op::Binary { op: BinaryOp::Multiply, left, right } => {
            Some((Routine::QuickProduct, left, right))
        }
        Op::Runtime { routine, arguments } => match (routine, &arguments[..]) {
            (Routine::Quotient, [a, b]) => Some((Routine::QuickQuotient, a, b)),
            (Routine::Modulo, [a, b]) => Some((Routine::QuickRemainder, a, b)),
            (Routine::DividedEvenly, [a, b]) => Some((Routine::QuickEvenQuotient, a, b)),
            _ => None,
        },
        _ => None,
    }
}

/// A local that stands for a `Whole` is an `i32` inside `Whole::from`, wherever it is assigned too.
pub fn narrow_in(stmt: &mut Stmt) {
    match stmt {
        Stmt::Assign(place, value) | Stmt::Let(place, Some(value))
            if place.routine() == Some(Routine::WholeFrom) =>
        {
            (*place, *value) = (integer(place), integer(value));
        }
        Stmt::Let(place, None) => *place = loose(place),
        _ => stmt.exprs_mut().into_iter().for_each(|expr| *expr = same_type(expr)),
    }
}

/// Any number as an `i32`.
fn integer(expr: &Expr) -> Expr {
    if let Some((routine, a, b)) = operation(expr) {
        return Expr::call(routine, [integer(a), integer(b)]);
    }
    match &expr.op {
        Op::Runtime { routine: Routine::WholeFrom | Routine::Ok, arguments }
            if expr.ty == WHOLE =>
        {
            integer(&arguments[0])
        }
        _ if expr.ty == Type::Bool => same_type(expr).counted(),
        // One whose report has been deferred is a `Result`.
        _ if expr.ty == INT
            && !expr.routine().is_some_and(|it| it.signature().is_fallible && !expr.raises()) =>
        {
            same_type(expr)
        }
        _ => Expr::call(Routine::QuickInteger, [with_operands(expr)]),
    }
}

/// For where a number of any type will do.
fn loose(expr: &Expr) -> Expr {
    if expr.ty == WHOLE { integer(expr) } else { same_type(expr) }
}

fn same_type(expr: &Expr) -> Expr {
    let is_integer = |side: &Expr| matches!(side.ty, INT | WHOLE);
    let compared = |a: &Expr, op: BinaryOp, b: &Expr| integer(a).binary(op, integer(b), Type::Bool);
    let zero = Expr::integer(0);
    match (&expr.op, &expr.op.operands()[..]) {
        _ if operation(expr).is_some() => integer(expr).then(Routine::WholeFrom, []),
        (Op::Binary { op, .. }, [a, b])
            if expr.ty == Type::Bool
                && is_integer(a)
                && is_integer(b)
                && !is_extreme(a)
                && !is_extreme(b) =>
        {
            compared(a, *op, b)
        }
        (Op::Runtime { routine: Routine::IsMultipleOf, .. }, [a, b]) => Expr::call(
            Routine::QuickRemainder,
            [integer(a), integer(b)],
        )
        .binary(BinaryOp::Equal, zero, Type::Bool),
        (Op::Runtime { routine: Routine::IsTrue, .. }, [a]) if a.ty == WHOLE => {
            compared(a, BinaryOp::NotEqual, &zero)
        }
        (Op::Runtime { routine: Routine::ToI32, .. }, [a]) if a.ty == WHOLE => integer(a),
        (Op::Runtime { routine, .. }, [a, b])
            if is_integer(a) && is_integer(b) && !is_extreme(b) =>
        {
            match routine.relation() {
                Some(op) => compared(a, op, b),
                None => with_operands(expr),
            }
        }
        _ => with_operands(expr),
    }
}

/// rustc warns of an `i32` that is compared with the greatest one.
fn is_extreme(side: &Expr) -> bool {
    side.constant() == Some(i32::MAX.into())
}

/// The same operation, on operands that have been narrowed where it takes any number.
fn with_operands(expr: &Expr) -> Expr {
    let mut new = expr.clone();
    let takes_any = |index: usize| match &expr.op {
        Op::Runtime { routine: Routine::Peek | Routine::Poke, .. }
        | Op::Tuple(_)
        | Op::Element { .. } => true,
        Op::Runtime { routine, .. } => {
            matches!(routine.signature().parameters[index].1, Takes::Subscripts | Takes::Bound)
        }
        _ => false,
    };
    for (index, operand) in new.op.operands_mut().into_iter().enumerate() {
        *operand = if takes_any(index) { loose(operand) } else { same_type(operand) };
    }
    new.doing(expr.own_effects)
}
