//! Removes the assignments to locals that nothing reads.
//!
//! rustc warns of those, so this follows the paths of the Rust as written, as rustc will.

use super::tidy::tidy_body;
use crate::ir::{Expr, FLOAT, Function, INT, Label, Op, Program, Repeat, Stmt};
use fixedbitset::FixedBitSet;
use std::collections::HashMap;

pub fn remove_dead_assignments(program: &mut Program) {
    for function in &mut program.functions {
        // A value that nothing reads may have been all that a branch did.
        while remove_assignments(function) {
            tidy_body(&mut function.body);
        }
    }
}

/// Says whether it removed any.
fn remove_assignments(function: &mut Function) -> bool {
    let mut liveness = Liveness::of(function).0;
    liveness.removes = true;
    liveness.list(&mut function.body, FixedBitSet::with_capacity(function.locals.len()));
    liveness.has_changed
}

/// The locals that some path reads before it assigns them.
pub fn live_on_entry(function: &mut Function) -> FixedBitSet {
    Liveness::of(function).1
}

#[derive(Default)]
struct Liveness {
    at_break: HashMap<Label, FixedBitSet>,
    at_top: HashMap<Label, FixedBitSet>,
    removes: bool,
    has_changed: bool,
}

impl Liveness {
    fn of(function: &mut Function) -> (Liveness, FixedBitSet) {
        let mut liveness = Liveness::default();
        loop {
            let live = liveness
                .list(&mut function.body, FixedBitSet::with_capacity(function.locals.len()));
            if !std::mem::take(&mut liveness.has_changed) {
                return (liveness, live);
            }
        }
    }

    /// What is live before the statements, given what is live after them.
    fn list(&mut self, stmts: &mut Vec<Stmt>, mut live: FixedBitSet) -> FixedBitSet {
        for index in (0..stmts.len()).rev() {
            let assigned = stmts[index].assigned();
            let is_dead = !assigned.is_empty() && !assigned.iter().any(|&local| live[local]);
            if self.removes && assigned.iter().any(|&local| !live[local]) {
                self.has_changed = true;
                let kept = without_dead_targets(stmts.remove(index), &live);
                let is_gone = kept.is_none();
                stmts.splice(index..index, kept);
                if is_gone {
                    continue;
                }
            } else if is_dead {
                // `n += x` is no use of `n` if nothing reads the sum.
                let kept = stmts[index].exprs().into_iter().filter(|expr| expr.has_effect());
                live.extend(kept.flat_map(|expr| effective_part(expr).locals()));
                continue;
            }
            live = self.through(&mut stmts[index], live);
            assigned.into_iter().for_each(|local| live.remove(local));
            live.extend(stmts[index].read());
        }
        live
    }

    /// What is live once the statement has evaluated its own expressions.
    fn through(&mut self, stmt: &mut Stmt, mut after: FixedBitSet) -> FixedBitSet {
        let none = FixedBitSet::with_capacity(after.len());
        match stmt {
            Stmt::Break(label) => self.at_break[label].clone(),
            Stmt::Continue(label) => self.at_top[label].clone(),
            Stmt::Return(_) => none,
            Stmt::Block(label, body) => {
                self.at_break.insert(*label, after.clone());
                self.list(body, after)
            }
            Stmt::Loop(label, repeat, body) => {
                self.at_break.insert(*label, after.clone());
                let known = self.at_top.entry(*label).or_insert(none).clone();
                let mut top = self.list(body, known.clone());
                if let Repeat::For(counter, _) = repeat {
                    counter.locals().into_iter().for_each(|local| top.remove(local));
                    top.union_with(&after);
                }
                self.has_changed |= top != known;
                self.at_top.insert(*label, top.clone());
                top
            }
            Stmt::If(..) | Stmt::Match(..) => {
                let ends = std::mem::replace(&mut after, none);
                stmt.bodies_mut()
                    .into_iter()
                    .for_each(|body| after.union_with(&self.list(body, ends.clone())));
                stmt.bound().into_iter().for_each(|local| after.remove(local));
                after
            }
            _ => after,
        }
    }
}

/// What is left to evaluate of a value that nothing reads. `i32` arithmetic has no effect itself.
fn effective_part(value: &Expr) -> &Expr {
    match &value.op {
        Op::Binary { left, right, .. }
            if matches!(value.ty, INT | FLOAT) && left.has_effect() != right.has_effect() =>
        {
            effective_part(if left.has_effect() { left } else { right })
        }
        _ => value,
    }
}

fn without_dead_targets(stmt: Stmt, live: &FixedBitSet) -> Option<Stmt> {
    let Stmt::Assign(mut target, value) = stmt else { return Some(stmt) };
    target.walk_mut(&mut |part| {
        if matches!(part.op, Op::Local(local) if !live[local]) {
            *part = Expr::ignored();
        }
    });
    if target.locals().is_empty() {
        Stmt::discard(effective_part(&value).clone())
    } else {
        Some(Stmt::Assign(target, value))
    }
}
