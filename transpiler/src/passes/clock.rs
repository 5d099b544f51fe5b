//! Places the bookkeeping: each statement's charge and position, and each loop's poll.

use crate::ir::{self, Bookkeeping, Effects, Origin, Program, Repeat, Stmt};

/// A loop that only computes, and makes no more passes than this, lets the host wait until it ends.
const BRIEF: f64 = 70_000.0;

/// Each statement pays what is due there, and names itself if a report could.
pub fn place_charges(program: &mut Program) {
    for function in &mut program.functions {
        charge(&mut function.body, &program.origins);
    }
}

fn charge(stmts: &mut Vec<Stmt>, origins: &[Origin]) {
    let mut may_report = false;
    let mut reversed = Vec::with_capacity(stmts.len());
    for mut stmt in std::mem::take(stmts).into_iter().rev() {
        stmt.bodies_mut().into_iter().for_each(|body| charge(body, origins));
        match &stmt {
            Stmt::Origin(id) => {
                let at = std::mem::take(&mut may_report).then_some(origins[*id].place);
                let book =
                    Bookkeeping { at, cycles: origins[*id].cycles.into(), ..Default::default() };
                reversed.extend((!book.is_empty()).then_some(Stmt::Bookkeeping(book)));
            }
            Stmt::Bookkeeping(book) => {
                may_report = (may_report || book.calls.is_some()) && book.at.is_none()
            }
            _ => may_report |= stmt.effects().contains(Effects::REPORTS),
        }
        reversed.push(stmt);
    }
    stmts.extend(reversed.into_iter().rev());
}

/// Every loop that may run long lets the host catch up as each pass begins.
pub fn place_polls(program: &mut Program) {
    // Machine code may have set up interrupts, which every loop must let in.
    let in_every_loop = program.description.calls_machine_code;
    for function in &mut program.functions {
        poll(&mut function.body, &program.origins, in_every_loop);
    }
}

fn poll(stmts: &mut [Stmt], origins: &[Origin], in_every_loop: bool) {
    let place_of =
        |stmt: &Stmt| if let Stmt::Origin(id) = stmt { Some(origins[*id].place) } else { None };
    let mut latest = None;
    ir::each_mut(stmts, &mut |stmt| {
        latest = place_of(stmt).or(latest);
        let Stmt::Loop(_, repeat, body) = stmt else { return };
        let first = body.iter().position(Stmt::is_code).unwrap_or(body.len());
        let (index, at) = match repeat {
            Repeat::For(_, values) => {
                let is_short =
                    values.range.is_some_and(|(low, high)| low.abs().max(high.abs()) < BRIEF);
                let is_nest = ir::any(body, &|stmt| matches!(stmt, Stmt::Loop(..)));
                if is_short
                    && !is_nest
                    && !in_every_loop
                    && !ir::effects(body).contains(Effects::SHOWS)
                {
                    return;
                }
                (0, latest)
            }
            Repeat::Forever | Repeat::While(_) => {
                (first, body[..first].iter().rev().find_map(place_of))
            }
        };
        body.insert(
            index,
            Stmt::Bookkeeping(Bookkeeping { at, polls: true, ..Default::default() }),
        );
    });
}
