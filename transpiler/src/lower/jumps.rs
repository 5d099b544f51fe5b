//! The statements that choose where the program goes next, apart from FOR and NEXT.

use super::builder::Builder;
use crate::analyse::graph::{Edge, NodeId, Nodes, To, Way};
use crate::analyse::listing::StmtId;
use crate::ast;
use crate::ir::Routine;
use crate::ir::{Bookkeeping, Effects, Expr, Op, Pattern, Stmt, Type};
use crate::plan::regions::RegionId;
use crate::plan::storage::Storage;
use bas2rs_runtime::prelude::{Place, Report};

/// The code that follows a statement on each of its edges.
pub struct Branches(pub Vec<(Edge, Vec<Stmt>)>);

impl Branches {
    pub fn take(&mut self, way: Way) -> Option<Vec<Stmt>> {
        let index = self.0.iter().position(|branch| branch.0.way == way)?;
        Some(self.0.remove(index).1)
    }
}

/// One statement as it runs in one region.
#[derive(Clone, Copy)]
pub struct Step {
    pub node: NodeId,
    pub id: StmtId,
    pub region: RegionId,
}

/// Leaves the function by a routine that never succeeds.
pub fn finish(routine: Routine, operands: impl IntoIterator<Item = Expr>) -> Stmt {
    Stmt::Return(Expr::call(routine, operands))
}

pub fn report(report: Report) -> Stmt {
    finish(Routine::Report, [Expr::report(report)])
}

/// What a call of a subroutine does, as far as its caller can tell. Any report names another statement.
const CALLS: Effects = Effects::MACHINE.union(Effects::SHOWS).union(Effects::FAILS);

impl Builder<'_> {
    pub fn targets(&self, step: Step, way: Way) -> Vec<NodeId> {
        self.unit
            .plan
            .analysis
            .edges(step.node)
            .filter(|edge| edge.way == way)
            .filter_map(Edge::node)
            .collect()
    }

    /// What `lower` adds, kept apart for a branch.
    pub fn aside(&mut self, lower: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let mark = self.stmts.len();
        lower(self);
        self.stmts.split_off(mark)
    }

    /// Leaves a region for the state machine, which goes on at `place`.
    pub fn dispatch(&mut self, from: RegionId, mut place: Expr) {
        if self.unit.plan.links.is_function[from] {
            place = if place.has(Effects::MACHINE) { self.bind("place", place) } else { place };
            place = Expr::call(Routine::Escape, [place]).doing(CALLS);
        }
        self.stmts.push(Stmt::Return(place));
    }

    /// Goes on to the head of another region.
    pub fn leave(&mut self, from: RegionId, head: NodeId) {
        let plan = self.unit.plan;
        match plan.regions.of(head).filter(|&to| plan.links.is_tail_call(from, to)) {
            Some(to) => {
                let parameters = plan.layout.parameters(to).iter();
                let arguments = parameters
                    .map(|&(symbol, web)| self.stored(symbol, Storage::Local(web)))
                    .collect();
                self.stmts.push(Stmt::Return(call(to, arguments)));
            }
            None => self.dispatch(from, Expr::place(self.unit.key_of(head))),
        }
    }

    /// Lowers a statement, with what follows it on each edge.
    pub fn step(&mut self, step: Step, mut branches: Branches) {
        let (listing, plan) = (self.scope.listing, self.unit.plan);
        let (entry, is_port) = (&listing.entries[step.id], self.unit.is_port());
        match entry.stmt {
            _ if entry.is_guard => self.choose(
                Expr::call(Routine::IsDeleted, [Expr::integer(entry.place.line)]).negated(),
                branches,
            ),
            ast::Stmt::If(condition) => {
                let condition = self.condition(condition);
                self.choose(condition, branches);
            }
            ast::Stmt::For { .. } if is_port => self.port_start_loop(step, branches),
            ast::Stmt::Next(_) if is_port => self.port_end_pass(step, branches),
            ast::Stmt::For { .. } => self.start_loop(step, branches),
            ast::Stmt::Next(_) => self.end_pass(step, branches),
            ast::Stmt::GoTo(line) if listing.fixed_line(line).is_some() => {}
            ast::Stmt::GoTo(line) if plan.analysis.setting.plain => {
                let place = self.find_line(line);
                self.dispatch(step.region, place);
            }
            ast::Stmt::GoTo(line) => {
                let cases = branches.0.into_iter().filter_map(|(edge, code)| match edge.to {
                    To::Node(node) => Some((node, code)),
                    To::Detached(id) => Some((Nodes::main(id), code)),
                    To::End(_) => None,
                });
                self.select(step, line, cases.collect(), None);
            }
            ast::Stmt::GoSub(line) => self.go_sub(step, line),
            ast::Stmt::Return if plan.links.is_function[step.region] => {
                let results = plan.layout.results(step.region).iter();
                let results = results
                    .map(|&(symbol, web)| self.stored(symbol, Storage::Local(web)))
                    .collect();
                self.stmts.push(Stmt::Return(Expr::tuple(results)));
            }
            ast::Stmt::Return => self.stmts.push(finish(Routine::GoBack, [])),
            ast::Stmt::Stop if branches.take(Way::Onward).is_some() => self.run(Routine::Stop, []),
            ast::Stmt::Stop => self.stmts.push(report(Report::Stop)),
            ast::Stmt::Nonsense => self.stmts.push(report(Report::Nonsense)),
            ast::Stmt::New => self.stmts.push(finish(Routine::NewProgram, [])),
            ast::Stmt::Continue => self.dispatch(step.region, self.unit.entrance(0)),
            ast::Stmt::Run(_) if is_port => {
                self.run(Routine::RestartMachine, []);
                self.forget_shapes();
                let mut edges =
                    plan.analysis.edges(step.node).filter(|edge| edge.way != Way::Unseen);
                match edges.find_map(Edge::node) {
                    Some(first) => self.dispatch(step.region, Expr::place(self.unit.key_of(first))),
                    None => self.stmts.push(finish(Routine::End, [])),
                }
            }
            ast::Stmt::Run(line) => {
                let first = match line.as_ref().map(|line| listing.fixed_target(line).ok_or(line)) {
                    Some(Err(line)) => self.found_place(line),
                    Some(Ok(first)) => self.unit.entrance(first),
                    None => self.unit.entrance(0),
                };
                self.run(Routine::Restart, []);
                self.dispatch(step.region, first);
            }
            // With no ON ERR GO TO there is nothing to go back to.
            ast::Stmt::OnErrContinue if is_port => {}
            ast::Stmt::OnErrContinue => {
                let retry = self
                    .aside(|builder| builder.dispatch(step.region, Expr::call(Routine::Retry, [])));
                self.stmts.push(Stmt::If(Expr::call(Routine::IsTrapping, []), retry, Vec::new()));
            }
            stmt => {
                if is_port {
                    self.port_statement(step.id)
                } else {
                    self.perform(stmt)
                }
                // POKE looks for itself.
                let is_poke = matches!(stmt, ast::Stmt::Command(ast::Command::Poke, _));
                if plan.analysis.risks.contains_key(&step.node)
                    && (!is_poke || listing.runs_machine_code(step.id))
                {
                    self.run(Routine::FollowPokes, []);
                }
                if let [next] = self.targets(step, Way::Restart)[..] {
                    self.dispatch(step.region, Expr::place(self.unit.key_of(next)));
                }
            }
        }
    }

    fn choose(&mut self, condition: Expr, mut branches: Branches) {
        match (branches.take(Way::Onward), branches.take(Way::Otherwise)) {
            (Some(then), Some(otherwise)) => self.stmts.push(Stmt::If(condition, then, otherwise)),
            _ => self.discard(condition),
        }
    }

    fn find_line(&mut self, line: &ast::Expr) -> Expr {
        Expr::call(Routine::FindLine, [self.line_number(line)])
    }

    fn found_place(&mut self, line: &ast::Expr) -> Expr {
        let place = self.find_line(line);
        self.bind("target", place)
    }

    /// Looks a line up, as the ROM would, and does what goes with the one that is found. A line that
    /// was not foreseen is left to the fallback, with `back` on the GO SUB stack.
    fn select(
        &mut self,
        step: Step,
        line: &ast::Expr,
        cases: Vec<(NodeId, Vec<Stmt>)>,
        back: Option<Place>,
    ) {
        let unit = self.unit;
        if self.scope.listing.fixed_line(line).is_some() {
            return self.stmts.extend(cases.into_iter().flat_map(|case| case.1));
        }
        if unit.is_port() {
            return self.port_select(line, cases);
        }
        let arm = |(node, code)| {
            let number = unit.line_of(node).into();
            (Pattern::Between(number, number), code)
        };
        let mut arms: Vec<_> = cases.into_iter().map(arm).collect();
        let place = self.find_line(line);
        let found = place.clone().then(Routine::LineOf, []);
        let hand_over = |line| {
            let leave = finish(Routine::HandOver, [line]);
            back.map(push_frame).into_iter().chain([leave]).collect::<Vec<_>>()
        };
        match (unit.plan.analysis.hands_over(step.node), arms.last_mut()) {
            (true, None) => {
                let found = self.bind("target", found);
                return self.stmts.extend(hand_over(found));
            }
            (true, Some(_)) => {
                let other = self.locals.add(unit.names.fresh("other"), found.ty);
                arms.push((Pattern::Rest(Some(other)), hand_over(self.locals.expr(other))));
            }
            (false, Some(last)) => last.0 = Pattern::Rest(None),
            (false, None) => {}
        }
        if arms.len() > 1 {
            self.stmts.push(Stmt::Match(found, arms));
        } else {
            self.stmts.extend(
                [Stmt::Do(place)].into_iter().chain(arms.into_iter().flat_map(|arm| arm.1)),
            );
        }
    }

    fn go_sub(&mut self, step: Step, line: &ast::Expr) {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let back = listing.entries[step.id + 1].key;
        let push = |builder: &mut Self, start: Expr| {
            builder.run(Routine::GoSub, [Expr::place(back)]);
            builder.dispatch(step.region, start);
        };
        match listing.fixed_line(line).map(|number| listing.find_line(number)) {
            Some(None) => return self.stmts.push(finish(Routine::End, [])),
            None if plan.analysis.setting.plain => {
                let start = self.found_place(line);
                return push(self, start);
            }
            _ => {}
        }
        let has_frame = plan.links.has_frame(step.node);
        // One frame around all the arms keeps each to a row. But a line number that fails, and is
        // trapped, must leave nothing on the stack.
        let shares_frame =
            has_frame && !self.unit.has_trap && self.targets(step, Way::Push).is_empty();
        let mut cases = Vec::new();
        for start in self.targets(step, Way::Call) {
            let Some(callee) = plan.regions.of(start) else { continue };
            let call = self.call_subroutine(step, callee);
            let is_framed = has_frame && !shares_frame;
            cases.push((
                start,
                if is_framed { vec![push_frame(back), call, pop_frame()] } else { vec![call] },
            ));
        }
        for start in self.targets(step, Way::Push) {
            cases.push((
                start,
                self.aside(|builder| push(builder, Expr::place(builder.unit.key_of(start)))),
            ));
        }
        if !shares_frame {
            return self.select(step, line, cases, Some(back));
        }
        self.stmts.push(push_frame(back));
        self.select(step, line, cases, None);
        self.stmts.push(pop_frame());
    }

    fn call_subroutine(&mut self, step: Step, callee: RegionId) -> Stmt {
        let plan = self.unit.plan;
        let argument = |&(symbol, web)| {
            self.stored(symbol, plan.layout.at_use(step.node, symbol))
                .stored_as(plan.types.of(symbol, Storage::Local(web)))
        };
        let call = call(callee, plan.layout.parameters(callee).iter().map(argument).collect());
        let target = |&(symbol, web)| match plan.layout.at_definition(step.node, symbol) {
            storage if storage == Storage::Local(web) => self.stored(symbol, storage),
            _ => Expr::ignored(),
        };
        let targets: Vec<Expr> = plan.layout.results(callee).iter().map(target).collect();
        if targets.is_empty() {
            return Stmt::Do(call);
        }
        let targets = Expr::tuple(targets);
        let call = call.typed(targets.ty);
        if targets.locals().is_empty() { Stmt::Do(call) } else { Stmt::Assign(targets, call) }
    }
}

fn call(function: RegionId, arguments: Vec<Expr>) -> Expr {
    Expr::new(Op::Call { function, arguments }, Type::Unit).doing(CALLS)
}

/// Puts a call's return address on the machine's stack, where it stays if a jump leaves the call.
fn push_frame(back: Place) -> Stmt {
    Stmt::Bookkeeping(Bookkeeping { calls: Some(back), polls: true, ..Default::default() })
}

fn pop_frame() -> Stmt {
    Stmt::Bookkeeping(Bookkeeping { returns: true, ..Default::default() })
}
