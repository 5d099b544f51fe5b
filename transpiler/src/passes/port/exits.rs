//! Turns a long branch at the end of a loop or a function into an early exit, so that it need not be nested.
//!
//! ```text
//! loop {                      loop {
//!     if is_hit {                 if !is_hit { continue; }
//!         ...long...      =>      ...long...
//!     }                       }
//! }
//! ```

use crate::ir::{self, Program, Stmt};

/// A branch with more statements than this is long.
const LONG: usize = 8;

pub fn leave_early(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| list(&mut function.body, None));
}

/// `exit` is a jump that does the same as running off the end.
fn list(stmts: &mut Vec<Stmt>, exit: Option<Stmt>) {
    while let Some((index, exit)) = last_branch(stmts, &exit) {
        let Stmt::If(test, then, otherwise) = stmts.remove(index) else { return };
        let (test, mut short, long) = if ir::weight(&then) > ir::weight(&otherwise) {
            (test.negated(), otherwise, then)
        } else {
            (test, then, otherwise)
        };
        if !ir::diverges(&short) {
            short.push(exit);
        }
        let ends = ir::diverges(&long);
        let length = long.len();
        stmts.splice(index..index, [Stmt::If(test, short, Vec::new())].into_iter().chain(long));
        if ends {
            stmts.truncate(index + 1 + length);
        }
    }
    for stmt in stmts {
        let exit = match stmt {
            Stmt::Loop(label, ..) => Some(Stmt::Continue(*label)),
            Stmt::Block(label, _) => Some(Stmt::Break(*label)),
            _ => None,
        };
        stmt.bodies_mut().into_iter().for_each(|body| list(body, exit.clone()));
    }
}

/// A long `if` after which there is only a jump, and that jump.
fn last_branch(stmts: &[Stmt], exit: &Option<Stmt>) -> Option<(usize, Stmt)> {
    let last = ir::last_code(stmts)?;
    let (index, exit) = match &stmts[last] {
        Stmt::If(..) => (last, exit.clone()?),
        jump @ (Stmt::Break(_) | Stmt::Continue(_)) => {
            (ir::last_code(&stmts[..last])?, jump.clone())
        }
        jump @ Stmt::Return(value) if !value.has_effect() => {
            (ir::last_code(&stmts[..last])?, jump.clone())
        }
        _ => return None,
    };
    let Stmt::If(_, then, otherwise) = &stmts[index] else { return None };
    let nests = |branch: &[Stmt]| branch.iter().any(|stmt| !stmt.bodies().is_empty());
    let is_long = |branch: &[Stmt]| ir::weight(branch) > LONG && nests(branch);
    let has_time = stmts[index..].iter().any(Stmt::is_bookkeeping);
    ((is_long(then) || is_long(otherwise)) && !has_time).then_some((index, exit))
}
