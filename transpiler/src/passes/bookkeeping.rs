//! Gathers each run of bookkeeping into one statement, and says which functions hide theirs.

use crate::ir::{self, Bookkeeping, Dialect, Program, Stmt};

pub fn gather(program: &mut Program) {
    for function in &mut program.functions {
        function.hides_bookkeeping = !function.is_copy && program.dialect == Dialect::Exact;
        list(&mut function.body);
    }
}

fn list(stmts: &mut Vec<Stmt>) {
    let (mut waiting, mut pending) = (std::mem::take(stmts), Bookkeeping::default());
    waiting.reverse();
    while let Some(mut stmt) = waiting.pop() {
        if let Stmt::If(_, then, otherwise) = &mut stmt {
            waiting.extend(take_idle_else(then, otherwise).into_iter().rev());
        }
        stmt.bodies_mut().into_iter().for_each(list);
        match stmt {
            Stmt::Bookkeeping(book) => pending.absorb(book),
            _ if stmt.is_comment() => stmts.push(stmt),
            _ => {
                flush(&mut pending, stmts);
                stmts.push(stmt);
            }
        }
    }
    if !ir::diverges(stmts) {
        flush(&mut pending, stmts);
    }
}

fn flush(pending: &mut Bookkeeping, stmts: &mut Vec<Stmt>) {
    if !pending.is_empty() {
        stmts.push(Stmt::Bookkeeping(std::mem::take(pending)));
    }
}

/// An `else` that only takes time would be shown empty. It is paid after the `if` instead, and the
/// other branch gives that back.
fn take_idle_else(then: &mut Vec<Stmt>, otherwise: &mut Vec<Stmt>) -> Vec<Stmt> {
    let mut cycles = 0;
    for stmt in otherwise.iter().filter(|stmt| !stmt.is_comment()) {
        match stmt {
            Stmt::Bookkeeping(book) if *stmt == Stmt::charge(book.cycles) => cycles += book.cycles,
            _ => return Vec::new(),
        }
    }
    then.push(Stmt::charge(-cycles));
    std::mem::take(otherwise)
}
