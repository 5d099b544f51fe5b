//! Gives a loop over plain memory a second version, with no polls and no tests of address.

use crate::ir::{self, Expr, Form, INT, Op, Program, Repeat, Routine, Stmt};
use bas2rs_runtime::Model;

pub fn add_bursts(program: &mut Program) {
    let model = program.description.model;
    for function in program.functions.iter_mut().filter(|function| function.hides_bookkeeping) {
        list(&mut function.body, model);
    }
}

fn list(stmts: &mut Vec<Stmt>, model: Model) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| list(body, model));
        if let Stmt::Loop(label, repeat, body) = &mut stmt
            && let Repeat::For(_, values) = repeat
            && let Some((cycles, high)) = bounds(values, body, model)
        {
            let mut quick = body.clone();
            ir::each_mut(&mut quick, &mut |stmt| {
                if let Stmt::Bookkeeping(book) = stmt {
                    book.polls = false;
                }
            });
            stmts.push(Stmt::Burst {
                cycles,
                high,
                body: vec![Stmt::Loop(*label, repeat.clone(), quick)],
            });
            body.insert(0, Stmt::SkipAfterBurst);
        }
        stmts.push(stmt);
    }
}

/// The most cycles that a loop takes, and the lowest address above the screen that it uses. `None`
/// unless it is innermost, and uses the machine for little but PEEK and POKE of the screen and of high memory.
fn bounds(values: &Expr, body: &[Stmt], model: Model) -> Option<(i64, Option<u16>)> {
    let (first, last) = values.range?;
    let (mut pass, mut is_plain, mut addresses) = (0, !values.has_effect(), Vec::new());
    ir::each(body, &mut |stmt| match stmt {
        Stmt::Bookkeeping(book) => pass += book.cycles.max(0),
        _ => is_plain &= !matches!(stmt, Stmt::Loop(..)),
    });
    ir::each_expr(body, &mut |expr| match &expr.op {
        Op::Runtime { routine, arguments } => match routine {
            Routine::Peek | Routine::Poke | Routine::PeekAny | Routine::PokeAny => {
                addresses.push(&arguments[0])
            }
            Routine::Rnd | Routine::RndBelow => {}
            _ => is_plain &= !matches!(routine.signature().form, Form::Machine | Form::Lending),
        },
        op => is_plain &= !matches!(op, Op::Call { .. }),
    });
    let mut lowest_high = None;
    for address in &addresses {
        let (low, high) = address.range?;
        if address.ty != INT || low < 0.0 || high > 65535.0 {
            return None;
        }
        let (low, high) = (low as u16, high as u16);
        if low >= model.program_start() {
            lowest_high = Some(lowest_high.unwrap_or(low).min(low));
        } else if !model.screen_memory().contains(&low) || !model.screen_memory().contains(&high) {
            return None;
        }
    }
    let cycles = ((last - first + 1.0) * pass as f64) as i64;
    (is_plain && !addresses.is_empty()).then_some((cycles, lowest_high))
}
