//! Lets BREAK into the loops that only think, and might do so for ever.

use crate::ir::{self, BinaryOp, Effects, Expr, Op, Program, Repeat, Routine, Stmt};

pub fn place_polls(program: &mut Program) {
    for function in &mut program.functions {
        ir::each_mut(&mut function.body, &mut |stmt| {
            let Stmt::Loop(label, repeat, body) = stmt else { return };
            let may_be_endless = match repeat {
                Repeat::For(_, values) => has_no_step(values),
                _ => {
                    ir::skips_end(body, *label)
                        || !body.iter().any(|stmt| counts_to_an_end(stmt, body))
                }
            };
            if may_be_endless && !calls_machine(body) {
                let poll = Expr::call(Routine::Poll, []).doing(Effects::MACHINE | Effects::FAILS);
                ir::add_to_each_pass(body, *label, Stmt::Do(poll));
            }
        });
    }
}

fn has_no_step(values: &Expr) -> bool {
    let Op::Runtime { routine: Routine::Counting | Routine::FloatSteps, arguments } = &values.op
    else {
        return false;
    };
    matches!(&arguments[..], [_, _, step] if matches!(step.op, Op::Integer(0) | Op::Float(0.0)))
}

/// Whether a pass makes such a call before it can go round, or shows something in any of its branches.
fn calls_machine(body: &[Stmt]) -> bool {
    let polls = |expr: &Expr| {
        expr.routine().is_some() && expr.own_effects.contains(Effects::MACHINE | Effects::FAILS)
    };
    let mut found = false;
    ir::each_expr(body, &mut |expr| {
        found |= polls(expr) && expr.own_effects.contains(Effects::SHOWS)
    });
    for stmt in body {
        stmt.exprs().into_iter().for_each(|expr| expr.walk(&mut |part| found |= polls(part)));
    }
    found
}

/// Whether a statement steps a counter that nothing else in the loop changes. That ends the loop in
/// the end, if only by an overflow.
fn counts_to_an_end(stmt: &Stmt, body: &[Stmt]) -> bool {
    let mut counter = None;
    if let Stmt::Assign(place, Expr { op: Op::Binary { op, left, right }, .. }) = stmt
        && matches!(op, BinaryOp::Add | BinaryOp::Subtract)
        && **left == *place
        && right.constant().is_some()
    {
        counter = Some(place);
    }
    for expr in stmt.exprs() {
        expr.walk(&mut |part| {
            if let Op::Runtime { routine: Routine::NextPass, arguments } = &part.op {
                counter = Some(&arguments[1]);
            }
        });
    }
    let Some(counter) = counter else { return false };
    let changes_it = |other: &Stmt| {
        let assigns = match (&counter.op, other) {
            (Op::Local(id), _) => other.assigned().contains(id),
            (_, Stmt::Assign(place, _)) if place == counter => true,
            _ => other.exprs().into_iter().any(|expr| matches!(expr.op, Op::Call { .. })),
        };
        assigns && !std::ptr::eq(other, stmt)
    };
    !ir::any(body, &changes_it)
}
