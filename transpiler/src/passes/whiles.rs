//! Makes a `while` of a loop that begins by testing whether it is over.
//!
//! The bookkeeping that came before the test must still come before each test. So it is copied to
//! each place that leads there: before the loop, before each `continue`, and to the end of the body.
//!
//! ```text
//! loop {                          [spend 900]
//!     [spend 900, poll]           while n > 1 {
//!     if n <= 1 { break; }   =>       [poll]
//!     n /= 2;                         n /= 2;
//! }                                   [spend 900]
//!                                 }
//! ```

use crate::ir::{self, Bookkeeping, Label, Program, Repeat, Stmt};

pub fn recover_whiles(program: &mut Program) {
    for function in program.functions.iter_mut().filter(|function| !function.is_copy) {
        list(&mut function.body);
    }
}

fn list(stmts: &mut Vec<Stmt>) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(list);
        match stmt {
            Stmt::Loop(label, Repeat::Forever, body) if tests_at_top(label, &body) => {
                stmts.extend(as_while(label, body))
            }
            stmt => stmts.push(stmt),
        }
    }
}

fn tests_at_top(label: Label, body: &[Stmt]) -> bool {
    let test = body.iter().position(Stmt::is_code).unwrap_or(0);
    let Some(Stmt::If(_, leave, otherwise)) = body.get(test) else { return false };
    // What is due on the way out can follow the loop only if this is the only way out.
    let is_free = !leave.iter().any(Stmt::is_bookkeeping);
    otherwise.is_empty()
        && leave.iter().find(|stmt| stmt.is_code()) == Some(&Stmt::Break(label))
        && (is_free || !ir::breaks_out_of(&body[test + 1..], label))
        && !ir::diverges(body)
}

fn as_while(label: Label, mut before: Vec<Stmt>) -> Vec<Stmt> {
    let mut body = before.split_off(before.iter().position(Stmt::is_code).unwrap_or(0));
    let Stmt::If(is_over, leave, _) = body.remove(0) else { unreachable!("it tests at the top") };
    let mut due = Bookkeeping::default();
    for stmt in before.extract_if(.., |stmt| stmt.is_bookkeeping()) {
        if let Stmt::Bookkeeping(book) = stmt {
            due.absorb(book);
        }
    }
    let poll = Bookkeeping { polls: std::mem::take(&mut due.polls), ..Default::default() };
    let due = Stmt::Bookkeeping(due);
    precede_continues(&mut body, label, &due);
    body.insert(0, Stmt::Bookkeeping(poll));
    body.push(due.clone());
    before.extend([due, Stmt::Loop(label, Repeat::While(is_over.negated()), body)]);
    before.extend(leave.into_iter().filter(|stmt| !stmt.is_code()));
    before
}

fn precede_continues(stmts: &mut Vec<Stmt>, label: Label, due: &Stmt) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| precede_continues(body, label, due));
        if stmt == Stmt::Continue(label) {
            stmts.push(due.clone());
        }
        stmts.push(stmt);
    }
}
