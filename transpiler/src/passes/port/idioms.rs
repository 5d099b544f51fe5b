//! Says some common runs of statements as Rust would.

use super::ladders::may_change;
use crate::ir::{self, BinaryOp, Expr, FLOAT, INT, Op, Program, Repeat, Routine, Stmt, Type};

/// A chain of `||` that is longer than this reads no better than its `if`s.
const DEEPEST_TEST: usize = 5;

/// `x = i32::max(x, 0)` for `if x < 0 { x = 0; }`, one wait for two, and one `if` for two alike.
pub fn recover_idioms(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| list(&mut function.body));
}

fn list(stmts: &mut Vec<Stmt>) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(list);
        let mut stmt = as_test(&stmt).unwrap_or(stmt);
        drop_repeated_return(stmts, &stmt);
        if let Some(joined) = stmts.last().and_then(|earlier| joined(earlier, &stmt)) {
            stmts.pop();
            stmts.push(joined);
            continue;
        }
        match (stmts.last_mut().and_then(fixed_wait), fixed_wait(&mut stmt)) {
            (Some(earlier), Some(later)) => *earlier += *later,
            _ => stmts.push(as_limit(&stmt).unwrap_or(stmt)),
        }
    }
}

/// `if !test` for `FOR i=test TO 0`, which is how a program of few lines writes an IF that ends.
fn as_test(stmt: &Stmt) -> Option<Stmt> {
    let Stmt::Loop(label, Repeat::For(counter, values), body) = stmt else { return None };
    let Op::Range { low, high, is_inclusive: true } = &values.op else { return None };
    let Op::Runtime { routine: Routine::IntFrom, arguments } = &low.op else { return None };
    let mut is_a_loop =
        ir::breaks_out_of(body, *label) || ir::any(body, &|it| *it == Stmt::Continue(*label));
    ir::each_expr(body, &mut |expr| is_a_loop |= expr == counter);
    let is_test = high.constant() == Some(0) && arguments[0].ty == Type::Bool && !is_a_loop;
    is_test.then(|| Stmt::If(arguments[0].clone().negated(), body.clone(), Vec::new()))
}

/// An `if` need not end with the `return` that follows it.
fn drop_repeated_return(earlier: &mut [Stmt], next: &Stmt) {
    if let (Some(last), Stmt::Return(_)) = (ir::last_code(earlier), next)
        && let Stmt::If(_, then, otherwise) = &mut earlier[last]
        && otherwise.is_empty()
        && ir::weight(then) > 1
    {
        then.pop_if(|stmt| stmt == next);
    }
}

/// One `if` for two that make the same jump, or that have a test which the first cannot change.
fn joined(earlier: &Stmt, later: &Stmt) -> Option<Stmt> {
    let (Stmt::If(test, then, otherwise), Stmt::If(later_test, later_then, later_otherwise)) =
        (earlier, later)
    else {
        return None;
    };
    if !otherwise.is_empty() || !later_otherwise.is_empty() {
        return None;
    }
    if then == later_then && ir::diverges(then) && test.depth < DEEPEST_TEST {
        let either = test.clone().binary(BinaryOp::Or, later_test.clone(), Type::Bool);
        return Some(Stmt::If(either, then.clone(), Vec::new()));
    }
    let mut is_steady = test == later_test && !test.has_effect() && !ir::diverges(then);
    test.walk(&mut |part| is_steady = is_steady && !may_change(then, part));
    is_steady.then(|| Stmt::If(test.clone(), [&then[..], later_then].concat(), Vec::new()))
}

fn fixed_wait(stmt: &mut Stmt) -> Option<&mut i64> {
    let Stmt::Do(Expr { op: Op::Runtime { routine: Routine::Wait, arguments }, .. }) = stmt else {
        return None;
    };
    if let Op::Integer(milliseconds) = &mut arguments[0].op { Some(milliseconds) } else { None }
}

fn as_limit(stmt: &Stmt) -> Option<Stmt> {
    let Stmt::If(Expr { op: Op::Binary { op, left, right }, .. }, then, otherwise) = stmt else {
        return None;
    };
    let ([Stmt::Assign(place, limit)], []) = (&then[..], &otherwise[..]) else { return None };
    let is_less = match op {
        BinaryOp::Less | BinaryOp::LessOrEqual => true,
        BinaryOp::Greater | BinaryOp::GreaterOrEqual => false,
        _ => return None,
    };
    let raises =
        match (**left == *place && **right == *limit, **right == *place && **left == *limit) {
            (true, _) => is_less,
            (_, true) => !is_less,
            _ => return None,
        };
    let routine = match (place.ty, raises) {
        _ if place.has_effect() || limit.has_effect() => return None,
        (INT, true) => Routine::IntMax,
        (INT, false) => Routine::IntMin,
        (FLOAT, true) => Routine::FloatMax,
        (FLOAT, false) => Routine::FloatMin,
        _ => return None,
    };
    Some(Stmt::Assign(place.clone(), Expr::call(routine, [place.clone(), limit.clone()])))
}

/// Makes a function's last statement its value: `zx.cls()` for `zx.cls()?; Ok(())`.
pub fn shorten_endings(program: &mut Program) {
    for function in &mut program.functions {
        let body = &mut function.body;
        let Some(last) = ir::last_code(body) else { continue };
        let (Some(before), Stmt::Tail(result)) = (ir::last_code(&body[..last]), &body[last]) else {
            continue;
        };
        let gives_nothing = *result == Expr::tuple(Vec::new());
        let value = match &body[before] {
            Stmt::Do(call) if gives_nothing && call.raises() && call.ty == Type::Unit => call,
            Stmt::Let(local, Some(value)) if local == result && !value.raises() => value,
            _ => continue,
        };
        if body[before..last].iter().all(|stmt| !stmt.is_bookkeeping()) {
            body[before] = Stmt::Tail(value.clone());
            body.remove(last);
        }
    }
}
