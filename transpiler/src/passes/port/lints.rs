//! Finds where a port says just what its BASIC says, and Clippy would take that for a slip.
//!
//! Each such function allows that one lint, which tells its owner where to look.

use crate::ir::{self, BinaryOp, Expr, Function, Op, Program, Repeat, Stmt, Type};

pub fn allow_lints(program: &mut Program) {
    for function in &mut program.functions {
        let mut lints = Vec::new();
        ir::each(&function.body, &mut |stmt| lints.extend(in_statement(stmt)));
        ir::each_expr(&function.body, &mut |expr| {
            lints.extend(in_expression(expr));
            if expr.ty == Type::Bool && repeats_a_term(expr) {
                lints.extend(["nonminimal_bool", "overly_complex_bool_expr"]);
            }
        });
        if has_late_init(&function.body, function) {
            lints.push("needless_late_init");
        }
        lints.sort_unstable();
        lints.dedup();
        function.allowed_lints = lints;
    }
}

fn in_statement(stmt: &Stmt) -> Option<&'static str> {
    match stmt {
        Stmt::If(_, then, otherwise) if then == otherwise => Some("if_same_then_else"),
        Stmt::Loop(_, Repeat::For(..), body) if body.iter().any(counts_by_hand) => {
            Some("explicit_counter_loop")
        }
        Stmt::Loop(label, _, body) => {
            let goes_round = ir::any(body, &|stmt| *stmt == Stmt::Continue(*label));
            (ir::diverges(body) && !goes_round).then_some("never_loop")
        }
        _ => None,
    }
}

fn counts_by_hand(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Update(counter, BinaryOp::Add, by)
        if matches!(counter.op, Op::Local(_)) && by.constant() == Some(1))
}

/// Whether a local is declared just for each branch of the next statement to assign it.
fn has_late_init(stmts: &[Stmt], function: &Function) -> bool {
    let is_late = |(index, stmt): (usize, &Stmt)| {
        let Stmt::Let(Expr { op: Op::Local(id), .. }, None) = stmt else { return false };
        let next = stmts[index..]
            .iter()
            .find(|stmt| stmt.is_code() && !matches!(stmt, Stmt::Let(_, None)));
        !function.locals[*id].is_mutable && matches!(next, Some(Stmt::If(..) | Stmt::Match(..)))
    };
    stmts.iter().enumerate().any(is_late)
        || stmts.iter().flat_map(Stmt::bodies).any(|body| has_late_init(body, function))
}

/// The tests that `&&`, `||` and `!` join.
fn terms(test: &Expr) -> Vec<&Expr> {
    match &test.op {
        Op::Binary { op, left, right } if op.is_logical() => [terms(left), terms(right)].concat(),
        Op::Not(inner) => terms(inner),
        _ => vec![test],
    }
}

fn repeats_a_term(test: &Expr) -> bool {
    let terms = terms(test);
    let is_repeat = |index: usize| {
        let (term, opposite) = (terms[index], terms[index].clone().negated());
        !term.has_effect()
            && terms[..index].iter().any(|earlier| *earlier == term || **earlier == opposite)
    };
    terms.len() < 20 && (1..terms.len()).any(is_repeat)
}

fn in_expression(expr: &Expr) -> Option<&'static str> {
    let is_zero = |side: &Expr| side.constant() == Some(0);
    match &expr.op {
        Op::Float(_) if expr.is_near_std_constant() => Some("approx_constant"),
        Op::Binary { op: BinaryOp::Multiply, left, right } if is_zero(left) || is_zero(right) => {
            Some("erasing_op")
        }
        Op::Binary { op: BinaryOp::Add | BinaryOp::Multiply, .. } => None,
        Op::Binary { left, right, .. } if left == right && !left.has_effect() => Some("eq_op"),
        _ => None,
    }
}
