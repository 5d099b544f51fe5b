//! Gives a loop the value that it goes round to get, so that its variable need not be `mut`.
//!
//! ```text
//! let mut level: i32;                       let level = loop {
//! loop {                                        let level = zx.input_integer("Level? ")?;
//!     level = zx.input_integer("Level? ")?;  => if level > 0 { break level; }
//!     if level > 0 { break; }               };
//! }
//! ```

use crate::ir::{self, Expr, Function, LocalId, Op, Program, Repeat, Stmt};

pub fn give_loops_values(program: &mut Program) {
    for function in &mut program.functions {
        let mut body = std::mem::take(&mut function.body);
        list(&mut body, function);
        function.body = body;
    }
}

fn list(stmts: &mut Vec<Stmt>, function: &mut Function) {
    let mut index = 0;
    while index < stmts.len() {
        stmts[index].bodies_mut().into_iter().for_each(|body| list(body, function));
        if let [Stmt::Let(Expr { op: Op::Local(outer), .. }, None), rest @ ..] = &mut stmts[index..]
            && let Some(next) = rest.iter().position(Stmt::is_code)
            && let [Stmt::Loop(label, Repeat::Forever, body), after @ ..] = &mut rest[next..]
            && ir::breaks_out_of(body, *label)
            && is_read_first(after, *outer)
            && let Some(inner) = declare_within(body, *outer, function)
        {
            function.locals[*outer].is_mutable = assigns(after, *outer);
            function.loop_values.insert(*label, (*outer, inner));
            stmts.remove(index);
        } else {
            index += 1;
        }
    }
}

/// Whether the first of these statements to mention the local reads it, so that the value is wanted.
fn is_read_first(stmts: &[Stmt], local: LocalId) -> bool {
    let mut first = None;
    ir::each(stmts, &mut |stmt| {
        if stmt.read().contains(&local) {
            first.get_or_insert(true);
        } else if stmt.assigned().contains(&local) {
            first.get_or_insert(false);
        }
    });
    first == Some(true)
}

fn assigns(stmts: &[Stmt], local: LocalId) -> bool {
    ir::any(stmts, &|stmt| stmt.assigned().contains(&local))
}

/// If each pass assigns the local before it can leave, gives the loop a local of its own in its place.
fn declare_within(body: &mut [Stmt], outer: LocalId, function: &mut Function) -> Option<LocalId> {
    let first =
        body.iter().position(|stmt| !stmt.bodies().is_empty() || stmt.assigned() == [outer])?;
    let Stmt::Assign(target @ Expr { op: Op::Local(_), .. }, value) = body[first].clone() else {
        return None;
    };
    let inner = function.locals.len();
    let is_mutable = assigns(&body[first + 1..], outer);
    function.locals.push(ir::Local { is_mutable, ..function.locals[outer].clone() });
    body[first] = Stmt::Let(target, Some(value));
    ir::each_mut(body, &mut |stmt| {
        for expr in stmt.exprs_mut() {
            expr.walk_mut(&mut |part| {
                if part.op == Op::Local(outer) {
                    part.op = Op::Local(inner);
                }
            });
        }
    });
    Some(inner)
}
