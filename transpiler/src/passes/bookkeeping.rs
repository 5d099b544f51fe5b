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
            open_with_test(otherwise);
        }
        stmt.bodies_mut().into_iter().for_each(list);
        if let Stmt::If(_, then, otherwise) = &mut stmt
            && matches!(otherwise.first(), Some(Stmt::If(..)))
        {
            let mut after = otherwise.split_off(1);
            waiting.extend(take_idle_else(then, &mut after).into_iter().rev());
            otherwise.extend(after);
        }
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

/// An `else` that only comes to another `if` can be an `else if`. The time and the comment that stood
/// before that test move into its branches, which nothing can tell if the test has no effect.
fn open_with_test(otherwise: &mut Vec<Stmt>) {
    let Some(test) = otherwise.iter().position(Stmt::is_code) else { return };
    let (before, rest) = otherwise.split_at_mut(test);
    let [Stmt::If(condition, then, inner), after @ ..] = rest else { return };
    let is_idle = |stmt: &Stmt| stmt.is_comment() || charge_of(stmt).is_some();
    if condition.has_effect() || !before.iter().chain(&*after).all(is_idle) {
        return;
    }
    inner.splice(..0, before.iter().filter(|stmt| !stmt.is_comment()).cloned());
    then.splice(..0, before.iter().cloned());
    otherwise.drain(..test);
}

/// The cycles of bookkeeping that does nothing but charge them.
fn charge_of(stmt: &Stmt) -> Option<i64> {
    match stmt {
        Stmt::Bookkeeping(book) if *stmt == Stmt::charge(book.cycles) => Some(book.cycles),
        _ => None,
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
        match charge_of(stmt) {
            Some(charge) => cycles += charge,
            None => return Vec::new(),
        }
    }
    if cycles != 0 {
        then.push(Stmt::charge(-cycles));
    }
    std::mem::take(otherwise)
}
