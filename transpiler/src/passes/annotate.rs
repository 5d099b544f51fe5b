//! Moves the game's bookkeeping into the ledger, from which `#[basic]` puts it back at the comments.
//!
//! A comment can carry what comes just before its statement, what comes before its `loop`, what
//! opens its first block, what closes the block around it, and its call's return address. Whatever
//! fits none of those stays in the code, as all the bookkeeping of a copy does.

use super::clock;
use crate::ir::{
    self, Bookkeeping, Entry, Expr, Op, Program, Repeat, Role, Source, SourceId, Stmt,
};
use std::collections::{HashMap, HashSet};

/// Gives the statements whose comments must stand by themselves.
pub fn annotate(program: &mut Program) -> HashSet<SourceId> {
    let mut counts = HashMap::new();
    for function in
        program.order.iter().map(|&id| &program.functions[id]).filter(|function| !function.is_copy)
    {
        ir::each(&function.body, &mut |stmt| {
            if let Stmt::Source(id) = stmt {
                *counts.entry(program.sources[*id].key()).or_insert(0) += 1;
            }
        });
    }
    let mut annotator = Annotator {
        sources: &program.sources,
        counts,
        entries: HashMap::new(),
        needed: HashSet::new(),
    };
    for function in &mut program.functions {
        let body = std::mem::take(&mut function.body);
        function.is_annotated =
            !function.is_copy && matches!(function.role, Role::State | Role::Subroutine);
        function.body =
            if function.is_annotated { annotator.list(body, None) } else { merged(body) };
    }
    for (id, mut entry) in annotator.entries {
        entry.is_quiet &= !program.is_editable;
        entry.burst = entry.burst.filter(|_| !program.is_editable);
        program.ledger.insert(program.sources[id].key(), entry);
    }
    annotator.needed
}

/// Joins each piece of bookkeeping to the next, where no code lies between them.
fn merged(stmts: Vec<Stmt>) -> Vec<Stmt> {
    let (mut merged, mut pending) = (Vec::new(), Bookkeeping::default());
    for mut stmt in stmts {
        stmt.bodies_mut().into_iter().for_each(|body| *body = self::merged(std::mem::take(body)));
        match stmt {
            Stmt::Bookkeeping(book) => pending.absorb(book),
            _ if stmt.is_comment() => merged.push(stmt),
            _ => merged.extend(explicit(std::mem::take(&mut pending)).into_iter().chain([stmt])),
        }
    }
    merged.extend(explicit(pending));
    merged
}

fn explicit(book: Bookkeeping) -> Option<Stmt> {
    (!book.is_empty()).then_some(Stmt::Bookkeeping(book))
}

struct Annotator<'a> {
    sources: &'a [Source],
    /// How often each place has a comment. One that has several can carry nothing.
    counts: HashMap<(u16, u8), usize>,
    entries: HashMap<SourceId, Entry>,
    needed: HashSet<SourceId>,
}

/// One list of statements, as far as it has been rewritten.
#[derive(Default)]
struct Progress {
    done: Vec<Stmt>,
    /// The comments and the bookkeeping since the last code.
    run: Vec<SourceId>,
    pending: Bookkeeping,
    /// The last comment that can carry something.
    anchor: Option<SourceId>,
    /// The same, while nothing has followed it that `#[basic]` would take for its block or its call.
    open: Option<SourceId>,
}

impl Annotator<'_> {
    fn entry(&mut self, id: SourceId) -> &mut Entry {
        self.needed.insert(id);
        self.entries.entry(id).or_default()
    }

    /// `opener` is the comment of the statement whose first block this is.
    fn list(&mut self, stmts: Vec<Stmt>, opener: Option<SourceId>) -> Vec<Stmt> {
        let (mut progress, mut waiting) = (Progress::default(), stmts);
        waiting.reverse();
        while let Some(stmt) = waiting.pop() {
            match stmt {
                Stmt::Source(id) => {
                    progress.run.push(id);
                    progress.pending.at = None;
                }
                Stmt::Bookkeeping(mut book) => {
                    // `#[basic]` polls in every loop of its own accord.
                    book.at = book.at.filter(|_| !book.polls || !progress.run.is_empty());
                    match opener.filter(|_| {
                        progress.done.is_empty() && progress.run.is_empty() && book.cycles != 0
                    }) {
                        Some(opener) => {
                            self.entry(opener).inside += std::mem::take(&mut book.cycles)
                        }
                        None => book.polls = false,
                    }
                    progress.pending.absorb(book);
                }
                // An `else` that only charges is paid after the `if`, and given back in the other branch.
                Stmt::If(condition, mut then, otherwise)
                    if !otherwise.is_empty()
                        && otherwise.iter().all(|stmt| only_charges(stmt).is_some()) =>
                {
                    let cycles = -otherwise.iter().filter_map(only_charges).sum::<i64>();
                    then.push(Stmt::Bookkeeping(Bookkeeping { cycles, ..Default::default() }));
                    waiting.extend(otherwise.into_iter().rev().chain([Stmt::If(
                        condition,
                        then,
                        Vec::new(),
                    )]));
                }
                Stmt::Loop(label, Repeat::Forever, mut body) if self.tests_at_top(label, &body) => {
                    self.settle(&mut progress, false);
                    let inside =
                        body.split_off(body.iter().position(Stmt::is_code).unwrap_or(0) + 1);
                    let Some(Stmt::If(is_over, mut leave, _)) = body.pop() else {
                        unreachable!("it tests at the top")
                    };
                    leave.retain(|stmt| !stmt.is_code());
                    waiting.extend(leave.into_iter().rev().chain([Stmt::Loop(
                        label,
                        Repeat::While(is_over.negated()),
                        inside,
                    )]));
                    waiting.extend(body.into_iter().rev());
                }
                stmt => self.code(stmt, &mut progress),
            }
        }
        if let Some(opener) =
            opener.filter(|_| progress.done.is_empty() && progress.pending.cycles != 0)
        {
            self.entry(opener).inside += std::mem::take(&mut progress.pending.cycles);
        }
        // A doc comment cannot end a block.
        progress.done.extend(std::mem::take(&mut progress.run).into_iter().map(Stmt::Source));
        self.leave(&mut progress, true);
        progress.done
    }

    /// Whether the loop is a `while`, whose comment `#[basic]` applies at each test.
    fn tests_at_top(&self, label: ir::Label, body: &[Stmt]) -> bool {
        let test = body.iter().position(Stmt::is_code).unwrap_or(0);
        let comment = body[..test]
            .iter()
            .rev()
            .find_map(|stmt| if let Stmt::Source(id) = stmt { Some(*id) } else { None });
        let Some(Stmt::If(_, leave, otherwise)) = body.get(test) else { return false };
        let mut code = leave.iter().filter(|stmt| stmt.is_code());
        let is_only_exit = || {
            leave.iter().all(|stmt| stmt.is_code() || stmt.is_comment())
                || !ir::breaks_out_of(&body[test + 1..], label)
        };
        comment.is_some_and(|id| self.is_single(id))
            && otherwise.is_empty()
            && code.next() == Some(&Stmt::Break(label))
            && is_only_exit()
            && !ir::diverges(body)
    }

    fn is_single(&self, id: SourceId) -> bool {
        self.counts[&self.sources[id].key()] == 1
    }

    fn code(&mut self, mut stmt: Stmt, progress: &mut Progress) {
        let is_while = matches!(stmt, Stmt::Loop(_, Repeat::While(_), _));
        self.needed.extend(progress.run.last().filter(|_| is_while));
        if let (Stmt::Loop(_, Repeat::Forever, _), Some(open), []) =
            (&stmt, progress.open, &progress.run[..])
        {
            self.entry(open).before_loop = std::mem::take(&mut progress.pending.cycles);
        }
        self.settle(progress, matches!(stmt, Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_)));
        let mut calls = 0;
        stmt.exprs().into_iter().for_each(|expr| {
            expr.walk(&mut |part| calls += usize::from(matches!(part.op, Op::Call(..))))
        });
        if let Some(open) = progress.open.filter(|_| calls == 0 || !matches!(stmt, Stmt::Match(..)))
        {
            let own = if let Stmt::Match(_, arms) = &mut stmt {
                arms.iter_mut().flat_map(|arm| &mut arm.1).collect()
            } else {
                vec![&mut stmt]
            };
            for expr in own.into_iter().flat_map(Stmt::exprs_mut) {
                take_frame(expr).into_iter().for_each(|frame| self.entry(open).frame = Some(frame));
            }
        }
        if let (Some(open), Stmt::Loop(_, Repeat::For(_, values), body)) = (progress.open, &stmt) {
            self.entry(open).burst = clock::burst(values, body);
            self.entry(open).is_brief =
                !matches!(body.first(), Some(Stmt::Bookkeeping(book)) if book.polls);
        }
        let mut opener = progress.open.filter(|_| {
            is_while || matches!(stmt, Stmt::If(..) | Stmt::Loop(_, Repeat::For(..), _))
        });
        progress.open = progress.open.filter(|_| calls == 0 && stmt.bodies().is_empty());
        stmt.bodies_mut()
            .into_iter()
            .for_each(|body| *body = self.list(std::mem::take(body), opener.take()));
        progress.done.push(stmt);
    }

    /// Hands what is pending to the comments, now that code follows.
    fn settle(&mut self, progress: &mut Progress, is_jump: bool) {
        let run = std::mem::take(&mut progress.run);
        for &id in run.iter().filter(|&&id| self.counts[&self.sources[id].key()] == 1) {
            self.entries.entry(id).or_default().is_quiet = true;
        }
        let carrier = run.iter().copied().rfind(|&id| self.is_single(id));
        progress.anchor = carrier.or(progress.anchor);
        progress.open = run
            .last()
            .map_or(progress.open, |&last| Some(last).filter(|&last| self.is_single(last)));
        progress.done.extend(run.iter().copied().map(Stmt::Source));
        match (progress.pending.at.take(), run.last()) {
            (Some(at), Some(&last)) if at == self.sources[last].place => {
                self.entry(last).is_quiet = false
            }
            (Some(at), _) => {
                progress.done.push(Stmt::Comment(format!("/// After {}.", ir::spelled(at))));
                progress.open = None;
            }
            (None, _) => {}
        }
        match carrier.filter(|_| !progress.pending.is_empty()) {
            Some(carrier) => self.entry(carrier).before = std::mem::take(&mut progress.pending),
            None => self.leave(progress, is_jump),
        }
    }

    fn leave(&mut self, progress: &mut Progress, is_leaving: bool) {
        let pending = std::mem::take(&mut progress.pending);
        match progress.anchor.filter(|_| is_leaving && !pending.is_empty() && pending.at.is_none())
        {
            Some(anchor) => self.entry(anchor).leaving = pending,
            None => progress.done.extend(explicit(pending)),
        }
    }
}

/// The cycles of a statement that does nothing else.
fn only_charges(stmt: &Stmt) -> Option<i64> {
    match stmt {
        Stmt::Bookkeeping(book) => {
            (book.at.is_none() && book.births.is_empty()).then_some(book.cycles)
        }
        _ => stmt.is_comment().then_some(0),
    }
}

fn take_frame(expr: &mut Expr) -> Option<bas2rs_runtime::prelude::Place> {
    match &mut expr.op {
        Op::Call(_, frame) | Op::HandOver(frame) => frame.take(),
        Op::Try => take_frame(&mut expr.operands[0]),
        _ => None,
    }
}
