//! Gives an innermost loop a quick version, which runs ahead of it. The runtime's `machine/quick.rs` runs it.
//!
//! The quick version has no polls, and assumes the usual case of each operation: `integers` for a
//! `Whole`, `lanes` for fractions in arrays, and plain memory for PEEK and POKE. A pass that meets
//! another case, or that leaves the loop, gives up. It may do so only before it has changed anything,
//! so it assigns copies of the variables, and a store must come after all that can fail.
//!
//! ```text
//! loop {                          n = zx.ahead(&mut done, cycles, repeat(()), n, |zx, _, mut n| {
//!     n = (3 * n + 1).ok()?;          n = sum(product(3, n)?, 1)?;
//!     if n >= 9999 { break; }  =>     if n >= 9999 { return give_up(); }
//! }                                   Ok(n)
//!                                 });
//!                                 loop { ...as it was... }
//! ```

mod integers;
mod lanes;
mod pass;

use crate::ir::{self, Local, LocalId, Op, Program, Repeat, Stmt, Variable};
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
        finder.list(&mut function.body);
    }
}

struct Finder<'a> {
    model: Model,
    variables: &'a [Variable],
    locals: &'a mut Vec<Local>,
    /// The locals so far that were declared with no value, and so cannot be copied.
    unassigned: Vec<LocalId>,
}

impl Finder<'_> {
    fn list(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in std::mem::take(stmts) {
            if let Stmt::Let(pattern, None) = &stmt {
                self.unassigned.extend(pattern.locals());
            }
            stmt.bodies_mut().into_iter().for_each(|body| self.list(body));
            if let Stmt::Loop(label, repeat, body) = &mut stmt
                && !ir::any(body, &|stmt| matches!(stmt, Stmt::Loop(..)))
            {
                let mut scope =
                    Scope { model: self.model, variables: self.variables, locals: self.locals };
                let is_unassigned = |place: &ir::Expr| matches!(place.op, Op::Local(id) if self.unassigned.contains(&id));
                let quick = lanes::version(&mut scope, repeat, body)
                    .or_else(|| pass::version(scope, *label, repeat, body));
                if let Some(quick) = quick
                    && quick.cycles > 0
                    && !quick.variables.iter().any(|(place, _)| is_unassigned(place))
                {
                    stmts.push(Stmt::Quick(quick));
                    if let Repeat::For(..) = repeat {
                        body.insert(0, Stmt::SkipQuickPasses);
                    }
                }
            }
            stmts.push(stmt);
        }
    }
}
