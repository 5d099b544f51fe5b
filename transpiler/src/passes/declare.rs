//! Gives a function's locals their `let`s, each as late and as deep as it can go, with `mut` only where needed.

use super::dead::live_on_entry;
use crate::ir::{
    self, Expr, FLOAT, Function, INT, Label, Local, Op, Program, Repeat, Routine, Stmt,
};
use fixedbitset::FixedBitSet;
use std::collections::HashMap;

/// The statements that mention each local, numbered in the order of the text.
pub fn mentions(function: &Function) -> Vec<Vec<usize>> {
    let (mut mentions, mut number) = (vec![Vec::new(); function.locals.len()], 0);
    ir::each(&function.body, &mut |stmt| {
        stmt.exprs()
            .into_iter()
            .flat_map(Expr::locals)
            .for_each(|local| mentions[local].push(number));
        number += 1;
    });
    mentions
}

/// The number of statements, at all depths.
pub fn size(stmts: &[Stmt]) -> usize {
    let mut count = 0;
    ir::each(stmts, &mut |_| count += 1);
    count
}

/// A parameter that is assigned before it is read gives its name to a local, and goes unused.
fn retire_unread_parameters(function: &mut Function) {
    let read = live_on_entry(function);
    for parameter in function.parameters.iter_mut().filter(|parameter| !read[**parameter]) {
        function.locals.push(function.locals[*parameter].clone());
        *parameter = function.locals.len() - 1;
    }
}

pub fn declare_locals(program: &mut Program) {
    program.functions.iter_mut().for_each(declare_in);
}

fn declare_in(function: &mut Function) {
    retire_unread_parameters(function);
    let (mut mentions, unassigned) = (mentions(function), live_on_entry(function));
    function.parameters.iter().for_each(|&local| mentions[local].clear());
    ir::each(&function.body, &mut |stmt| {
        stmt.bound().into_iter().for_each(|local| mentions[local].clear())
    });
    let (mut opening, mut spans) = (Vec::new(), vec![Vec::new(); size(&function.body)]);
    for (id, mentions) in mentions.iter().enumerate() {
        let (Some(&first), Some(&last)) = (mentions.first(), mentions.last()) else { continue };
        let local = Expr::new(Op::Local(id), function.locals[id].ty);
        if unassigned[id] {
            // Only a path that BASIC cannot take reads it unassigned.
            let zero = match local.ty {
                INT | FLOAT => Expr::integer(0).into_kind(local.kind()),
                _ => Expr::call(Routine::Default, []),
            };
            opening.push(Stmt::Let(local, Some(zero)));
        } else {
            spans[first].push((local, last));
        }
    }
    declare(&mut function.body, 0, &mut spans);
    function.body.splice(0..0, opening);

    let mut flow = Assignments {
        locals: &mut function.locals,
        at_break: HashMap::new(),
        at_top: HashMap::new(),
        has_changed: true,
    };
    let mut parameters = FixedBitSet::with_capacity(flow.locals.len());
    parameters.extend(function.parameters.iter().copied());
    while std::mem::take(&mut flow.has_changed) {
        flow.list(&function.body, parameters.clone());
    }
}

/// `spans` holds, at each local's first mention, the local and its last.
fn declare(stmts: &mut Vec<Stmt>, mut number: usize, spans: &mut [Vec<(Expr, usize)>]) {
    for mut stmt in std::mem::take(stmts) {
        let mut here: Vec<Expr> = spans[number].drain(..).map(|span| span.0).collect();
        number += 1;
        for body in stmt.bodies_mut() {
            let end = number + size(body);
            let outliving = spans[number..end]
                .iter_mut()
                .flat_map(|spans| spans.extract_if(.., |span| span.1 >= end));
            here.extend(outliving.map(|span| span.0));
            declare(body, number, spans);
            number = end;
        }
        let assigned = stmt.assigned();
        match stmt {
            Stmt::Assign(target, value) if !here.is_empty() && here.len() == assigned.len() => {
                stmts.push(Stmt::Let(target, Some(value)))
            }
            stmt => {
                stmts.extend(here.into_iter().map(|local| Stmt::Let(local, None)).chain([stmt]))
            }
        }
    }
}

/// Follows paths forward, noting which locals may have been assigned, to find those that are again.
struct Assignments<'a> {
    locals: &'a mut [Local],
    at_break: HashMap<Label, FixedBitSet>,
    at_top: HashMap<Label, FixedBitSet>,
    has_changed: bool,
}

impl Assignments<'_> {
    fn list(&mut self, stmts: &[Stmt], mut assigned: FixedBitSet) -> FixedBitSet {
        for stmt in stmts {
            if let Stmt::Loop(_, Repeat::For(_, Expr { op: Op::Local(values), .. }), _) = stmt {
                self.locals[*values].is_mutable = true;
            }
            if let Stmt::Let(pattern, _) = stmt {
                pattern.locals().into_iter().for_each(|local| assigned.remove(local));
            }
            stmt.assigned()
                .into_iter()
                .for_each(|local| self.locals[local].is_mutable |= assigned.put(local));
            assigned = self.through(stmt, assigned);
        }
        assigned
    }

    fn through(&mut self, stmt: &Stmt, before: FixedBitSet) -> FixedBitSet {
        let mut after = FixedBitSet::with_capacity(before.len());
        match stmt {
            Stmt::Break(label) => self.at_break.entry(*label).or_default().union_with(&before),
            Stmt::Continue(label) => self.go_round(*label, &before),
            Stmt::Return(_) => {}
            Stmt::If(..) | Stmt::Match(..) | Stmt::Block(..) => stmt
                .bodies()
                .into_iter()
                .for_each(|body| after.union_with(&self.list(body, before.clone()))),
            Stmt::Loop(label, repeat, body) => {
                self.go_round(*label, &before);
                let end = self.list(body, self.at_top[label].clone());
                self.go_round(*label, &end);
                if *repeat != Repeat::Forever {
                    after.union_with(&self.at_top[label]);
                }
            }
            _ => return before,
        }
        if let Stmt::Loop(label, ..) | Stmt::Block(label, _) = stmt {
            after.union_with(self.at_break.entry(*label).or_default());
        }
        after
    }

    fn go_round(&mut self, label: Label, assigned: &FixedBitSet) {
        let known = self.at_top.entry(label).or_default();
        self.has_changed |= !assigned.is_subset(known);
        known.union_with(assigned);
    }
}
