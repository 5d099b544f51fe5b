//! Has a loop that only computes keep its bookkeeping in registers. See the runtime's `machine/held.rs`.

use crate::ir::{self, Effects, Stmt};

pub fn hold_loops(stmts: &mut Vec<Stmt>) {
    let last = stmts.iter().rposition(|stmt| !stmt.is_comment());
    for (index, mut stmt) in std::mem::take(stmts).into_iter().enumerate() {
        if gains(&stmt) {
            stmts.extend([Stmt::Hold, stmt]);
            stmts.extend((Some(index) < last).then_some(Stmt::Release));
        } else {
            if !stmt.is_bookkeeping() {
                stmt.bodies_mut().into_iter().for_each(hold_loops);
            }
            stmts.push(stmt);
        }
    }
}

/// The optimiser needs no help with a loop that only charges.
fn gains(stmt: &Stmt) -> bool {
    let Stmt::Loop(_, _, body) = stmt else { return false };
    let stores = |stmt: &Stmt| matches!(stmt, Stmt::Bookkeeping(it) if it.polls || it.at.is_some());
    !ir::effects(body).contains(Effects::SHOWS) && ir::any(body, &stores)
}
