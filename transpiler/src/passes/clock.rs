//! Places the bookkeeping: each statement's charge and position, and each loop's poll.

use crate::ir::routine::{self as rt, Form};
use crate::ir::{self, Bookkeeping, Burst, Effects, Expr, INT, Op, Repeat, Source, Stmt};
use bas2rs_runtime::machine::sysvars::KSTATE;
use std::ops::Range;

/// A loop that only computes, and makes no more passes than this, lets the host wait until it ends.
const BRIEF: f64 = 70_000.0;
/// The display, and the printer's buffer after it.
const SCREEN: Range<f64> = 16384.0..KSTATE as f64;
/// Every machine's system variables lie below this.
const HIGH_MEMORY: Range<f64> = 26710.0..65536.0;

/// Each statement pays what is due there, and names itself if a report could.
pub fn place_charges(stmts: &mut Vec<Stmt>, sources: &[Source]) {
    let mut may_report = false;
    let mut reversed = Vec::with_capacity(stmts.len());
    for mut stmt in std::mem::take(stmts).into_iter().rev() {
        stmt.bodies_mut().into_iter().for_each(|body| place_charges(body, sources));
        match &stmt {
            Stmt::Source(id) => {
                let at = std::mem::take(&mut may_report).then_some(sources[*id].place);
                let book =
                    Bookkeeping { at, cycles: sources[*id].cycles.into(), ..Default::default() };
                reversed.extend((!book.is_empty()).then_some(Stmt::Bookkeeping(book)));
            }
            Stmt::Bookkeeping(book) => may_report &= book.at.is_none(),
            _ => may_report |= stmt.effects().contains(Effects::REPORTS),
        }
        reversed.push(stmt);
    }
    stmts.extend(reversed.into_iter().rev());
}

/// Every loop that may run long lets the host catch up as each pass begins.
pub fn place_polls(stmts: &mut [Stmt], sources: &[Source], in_every_loop: bool) {
    let place_of =
        |stmt: &Stmt| if let Stmt::Source(id) = stmt { Some(sources[*id].place) } else { None };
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

/// An innermost loop is a burst if it uses the machine for little but PEEK and POKE of the screen and of high memory.
pub fn burst(values: &Expr, body: &[Stmt]) -> Option<Burst> {
    let (first, last) = values.range?;
    let (mut pass, mut is_plain, mut addresses) = (0, true, Vec::new());
    ir::each(body, &mut |stmt| match stmt {
        Stmt::Bookkeeping(book) => pass += book.cycles.max(0),
        _ => is_plain &= !matches!(stmt, Stmt::Loop(..)),
    });
    ir::each_expr(body, &mut |expr| match expr.op {
        Op::Routine(rt::PEEK | rt::POKE) => addresses.push(&expr.operands[0]),
        Op::Routine(rt::PEEK_ANY | rt::POKE_ANY) => addresses.push(&expr.operands[1]),
        Op::Routine(rt::RND | rt::RND_BELOW) => {}
        Op::Routine(routine) => is_plain &= matches!(routine.form, Form::Method | Form::Free),
        _ => is_plain &= !matches!(expr.op, Op::Call(..) | Op::HandOver(_)),
    });
    let mut burst = Burst { cycles: ((last - first + 1.0) * pass as f64) as i64, high: None };
    for address in &addresses {
        let (low, high) = address.range.filter(|_| address.ty == INT)?;
        let lies_in = |area: Range<f64>| area.contains(&low) && area.contains(&high);
        if lies_in(HIGH_MEMORY) {
            burst.high = Some(burst.high.unwrap_or(u16::MAX).min(low as u16));
        } else if !lies_in(SCREEN) {
            return None;
        }
    }
    (is_plain && !addresses.is_empty()).then_some(burst)
}
