//! Finds where a port says just what its BASIC says, and Clippy would take that for a slip.
//!
//! Each such function allows that one lint, which tells its owner where to look.

use crate::ir::{self, BinaryOp, Expr, Op, Program, Stmt};

pub fn allow_lints(program: &mut Program) {
    for function in &mut program.functions {
        let mut lints = Vec::new();
        ir::each(&function.body, &mut |stmt| lints.extend(in_statement(stmt)));
        ir::each_expr(&function.body, &mut |expr| lints.extend(in_expression(expr)));
        lints.sort_unstable();
        lints.dedup();
        function.allowed_lints = lints;
    }
}

fn in_statement(stmt: &Stmt) -> Option<&'static str> {
    match stmt {
        Stmt::If(_, then, otherwise) if then == otherwise => Some("if_same_then_else"),
        Stmt::Loop(label, _, body) => {
            let goes_round = ir::any(body, &|stmt| *stmt == Stmt::Continue(*label));
            (ir::diverges(body) && !goes_round).then_some("never_loop")
        }
        _ => None,
    }
}

fn in_expression(expr: &Expr) -> Option<&'static str> {
    let is_zero = |side: &Expr| side.constant() == Some(0);
    match &expr.op {
        Op::Float(_) if expr.is_near_famous_number() => Some("approx_constant"),
        Op::Binary { op: BinaryOp::Multiply, left, right } if is_zero(left) || is_zero(right) => {
            Some("erasing_op")
        }
        Op::Binary { op: BinaryOp::Add | BinaryOp::Multiply, .. } => None,
        Op::Binary { left, right, .. } if left == right && !left.has_effect() => Some("eq_op"),
        _ => None,
    }
}
