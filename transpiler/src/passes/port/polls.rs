//! Lets BREAK into the loops that only think, and might do so for ever.

use crate::ir::{self, BinaryOp, Effects, Expr, Op, Program, Repeat, Routine, Stmt};

pub fn place_polls(program: &mut Program) {
    for function in &mut program.functions {
        ir::each_mut(&mut function.body, &mut |stmt| {
            if let Stmt::Loop(label, Repeat::Forever, body) = stmt
                && !is_sure_to_poll_or_end(body, &Stmt::Continue(*label))
            {
                let poll = Expr::call(Routine::Poll, []).doing(Effects::MACHINE | Effects::FAILS);
                // At the end it lets the loop be a `while`.
                let skips_end =
                    ir::diverges(body) || ir::any(body, &|stmt| *stmt == Stmt::Continue(*label));
                body.insert(if skips_end { 0 } else { body.len() }, Stmt::Do(poll));
            }
        });
    }
}

/// Whether every pass calls the machine, or steps a counter, before it can go round.
fn is_sure_to_poll_or_end(body: &[Stmt], again: &Stmt) -> bool {
    for stmt in body {
        let mut polls = false;
        for expr in stmt.exprs() {
            expr.walk(&mut |part| {
                let is_statement =
                    part.routine().is_some() && part.own_effects.contains(Effects::MACHINE);
                polls |= is_statement && part.raises() || part.routine() == Some(Routine::NextPass);
            });
        }
        if polls || steps_counter(stmt) {
            return true;
        }
        if ir::any(std::slice::from_ref(stmt), &|inner| inner == again) {
            return ir::effects(body).contains(Effects::SHOWS);
        }
    }
    // A loop that shows something does not go on unseen for long.
    ir::effects(body).contains(Effects::SHOWS)
}

/// An `i32` that only rises ends the loop in the end, if only by an overflow.
fn steps_counter(stmt: &Stmt) -> bool {
    let Stmt::Assign(place, Expr { op: Op::Binary { op, left, right }, .. }) = stmt else {
        return false;
    };
    matches!(op, BinaryOp::Add | BinaryOp::Subtract)
        && **left == *place
        && right.constant().is_some()
}
