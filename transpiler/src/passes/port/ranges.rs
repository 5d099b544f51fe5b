//! Writes the range of a busy loop as `1..n + 1`. rustc can unroll and vectorise that, and leave out its
//! tests of subscripts, where it cannot for `1..=n`. Every other loop keeps the form that reads best.

use crate::ir::{self, Effects, Expr, Op, Program, Repeat, Routine, Stmt};

/// A loop that only computes is busy if its body, or that of a loop in it, may run this often.
const BUSY: f64 = 5000.0;
/// The passes of a loop whose bounds are not known.
const USUAL_PASSES: f64 = 50.0;

pub fn open_busy_ranges(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| _ = list(&mut function.body, 1.0));
}

/// The statements run `times` times. Says whether they have a busy loop.
fn list(stmts: &mut [Stmt], times: f64) -> bool {
    let mut has_busy_loop = false;
    for stmt in stmts {
        let Stmt::Loop(_, repeat, body) = stmt else {
            stmt.bodies_mut().into_iter().for_each(|body| has_busy_loop |= list(body, times));
            continue;
        };
        if ir::effects(body).contains(Effects::SHOWS) {
            list(body, 1.0);
            continue;
        }
        let Repeat::For(counter, values) = repeat else {
            has_busy_loop |= list(body, times * USUAL_PASSES);
            continue;
        };
        let times = times * values.range.map_or(USUAL_PASSES, passes);
        let (is_busy, mut is_read) = (list(body, times) || times >= BUSY, false);
        ir::each_expr(body, &mut |expr| is_read |= expr == counter);
        if is_busy && is_read {
            open(values);
        }
        has_busy_loop |= is_busy;
    }
    has_busy_loop
}

fn passes((low, high): (f64, f64)) -> f64 {
    if high - low < f64::from(u16::MAX) { high - low + 1.0 } else { USUAL_PASSES }
}

fn open(values: &mut Expr) {
    match &mut values.op {
        Op::Range { high, is_inclusive: is_inclusive @ true, .. }
            if high.constant() != Some(i32::MAX.into()) =>
        {
            (**high, *is_inclusive) = (high.clone().plus_one(), false);
        }
        Op::Runtime { routine: Routine::Rev, arguments } => open(&mut arguments[0]),
        _ => {}
    }
}
