//! Gives an inner loop a quick version, which runs ahead of it. The runtime's `machine/quick.rs` runs it.
//!
//! The quick version has no polls, and assumes the usual case of each operation: `integers` for a
//! `Whole`, `lanes` for fractions in arrays, and plain memory for PEEK and POKE. A pass that meets
//! another case, or that leaves the loop, gives up. It may do so only before it has changed anything,
//! so it assigns copies of the variables, and a store must come after all that can fail.
//! Then `held` has the loops themselves keep their bookkeeping in registers.
//!
//! ```text
//! loop {                          n = zx.ahead(&mut done, cycles, repeat(()), n, |zx, _, mut n| {
//!     n = (3 * n + 1).ok()?;          n = sum(product(3, n)?, 1)?;
//!     if n >= 9999 { break; }  =>     if n >= 9999 { return give_up(); }
//! }                                   Ok(n)
//!                                 });
//!                                 loop { ...as it was... }
//! ```

mod held;
mod integers;
mod lanes;
mod pass;

use crate::ir::{
    self, Effects, Local, LocalId, Op, Program, QuickLoop, Repeat, Routine, Stmt, Variable,
};
use bas2rs_runtime::Model;
use pass::Scope;

pub fn add_quick_versions(program: &mut Program) {
    let model = program.description.model;
    for function in program.functions.iter_mut().filter(|function| function.hides_bookkeeping) {
        let mut finder = Finder {
            model,
            variables: &program.variables,
            locals: &mut function.locals,
            unassigned: Vec::new(),
        };
        finder.list(&mut function.body, false);
        held::hold_loops(&mut function.body);
    }
}

/// A loop that only computes, PEEKs and POKEs.
fn is_busy(stmt: &Stmt) -> bool {
    use Routine::{Peek, PeekAny, Poke, PokeAny};
    let Stmt::Loop(_, _, body) = stmt else { return false };
    let mut shows = false;
    ir::each_expr(body, &mut |expr| {
        let uses_memory = matches!(expr.routine(), Some(Peek | PeekAny | Poke | PokeAny));
        shows |= expr.own_effects.contains(Effects::SHOWS) && !uses_memory;
    });
    !shows
}

/// By itself, such a loop would not repay the time that rustc takes over a second version.
fn is_brief(stmt: &Stmt) -> bool {
    let Stmt::Loop(_, Repeat::For(_, values), _) = stmt else { return false };
    values.range.is_some_and(|(low, high)| high - low < 24.0)
}

struct Finder<'a> {
    model: Model,
    variables: &'a [Variable],
    locals: &'a mut Vec<Local>,
    /// The locals so far that were declared with no value, and so cannot be copied.
    unassigned: Vec<LocalId>,
}

impl Finder<'_> {
    /// `is_hot` within a busy loop.
    fn list(&mut self, stmts: &mut Vec<Stmt>, is_hot: bool) {
        for mut stmt in std::mem::take(stmts) {
            if let Stmt::Let(pattern, None) = &stmt {
                self.unassigned.extend(pattern.locals());
            }
            let quick = if is_hot || !is_brief(&stmt) { self.version(&stmt) } else { None };
            let is_hot = is_hot || is_busy(&stmt);
            stmt.bodies_mut().into_iter().for_each(|body| self.list(body, is_hot));
            if let Some(quick) = quick {
                stmts.push(Stmt::Quick(quick));
                if let Stmt::Loop(_, Repeat::For(..), body) = &mut stmt {
                    body.insert(0, Stmt::SkipQuickPasses);
                }
            }
            stmts.push(stmt);
        }
    }

    fn version(&mut self, stmt: &Stmt) -> Option<QuickLoop> {
        let Stmt::Loop(label, repeat, body) = stmt else { return None };
        let mut scope = Scope { model: self.model, variables: self.variables, locals: self.locals };
        let quick = lanes::version(&mut scope, repeat, body).or_else(|| {
            let is_innermost = !ir::any(body, &|stmt| matches!(stmt, Stmt::Loop(..)));
            is_innermost.then(|| pass::version(scope, *label, repeat, body))?
        })?;
        let is_unassigned =
            |place: &ir::Expr| matches!(place.op, Op::Local(id) if self.unassigned.contains(&id));
        let can_copy = !quick.variables.iter().any(|(place, _)| is_unassigned(place));
        (quick.cycles > 0 && can_copy).then_some(quick)
    }
}
