//! Turns a long branch at the end of a loop or a function into an early exit, so that it need not be nested.
//!
//! ```text
//! loop {                      loop {
//!     if is_hit {                 if !is_hit { continue; }
//!         ...long...      =>      ...long...
//!     }                       }
//! }
//! ```
//!
//! A few statements that only one `break` of a block leads to move to that `break`, and the block goes.

use crate::ir::{self, Program, Stmt};

/// A branch with more statements than this is long.
const LONG: usize = 8;
/// No more than this many are moved to a `break`.
const MOST_MOVED: usize = 10;

pub fn leave_early(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| list(&mut function.body, None));
}

/// `exit` is a jump that does the same as running off the end.
fn list(stmts: &mut Vec<Stmt>, exit: Option<Stmt>) {
    while move_to_break(stmts, &exit).is_some() {}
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

/// Puts what follows the last block in the place of its only `break`, if that is the only way there.
fn move_to_break(stmts: &mut Vec<Stmt>, exit: &Option<Stmt>) -> Option<()> {
    let index = stmts.iter().rposition(|stmt| !stmt.bodies().is_empty())?;
    let Stmt::Block(label, body) = &stmts[index] else { return None };
    let (jump, mut breaks) = (Stmt::Break(*label), 0);
    ir::each(body, &mut |stmt| breaks += usize::from(*stmt == jump));
    let (mut body, mut rest) = (body.clone(), stmts[index + 1..].to_vec());
    if breaks != 1 || !ir::diverges(&body) || ir::weight(&rest) > MOST_MOVED {
        return None;
    }
    if !ir::diverges(&rest) {
        rest.push(exit.clone()?);
    }
    replace(&mut body, &jump, &rest);
    stmts.splice(index.., body);
    Some(())
}

fn replace(stmts: &mut Vec<Stmt>, old: &Stmt, new: &[Stmt]) {
    match stmts.iter().position(|stmt| stmt == old) {
        Some(index) => _ = stmts.splice(index..=index, new.to_vec()),
        None => {
            stmts.iter_mut().flat_map(Stmt::bodies_mut).for_each(|body| replace(body, old, new))
        }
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
