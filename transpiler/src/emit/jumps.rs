//! The statements that choose where the program goes next, apart from FOR and NEXT.

use super::lines::{Line, plain_return};
use super::syntax::{self, Mentions, call, checked, field, integer, machine, path};
use super::unit::Unit;
use super::writer::Writer;
use crate::analyse::graph::{Edge, NodeId, Nodes, To, Way};
use crate::analyse::listing::StmtId;
use crate::ast::{Expr, Stmt};
use crate::plan::regions::RegionId;

/// The Rust that follows a statement on each of its edges.
pub struct Branches(pub Vec<(Edge, Vec<Line>)>);

impl Branches {
    pub fn take(&mut self, way: Way) -> Option<Vec<Line>> {
        let index = self.0.iter().position(|branch| branch.0.way == way)?;
        Some(self.0.remove(index).1)
    }
}

pub fn report(name: &str) -> Line {
    Line::Return(call("Err", [syntax::method(path(&format!("Report::{name}")), "into", [])]))
}

pub fn end_of_program() -> Line {
    Line::Return(machine("end", []))
}

/// `Ok(value)`, or the `Result` itself for `Ok(result?)`.
pub fn succeed(value: syn::Expr) -> syn::Expr {
    if let syn::Expr::Try(tried) = value { *tried.expr } else { call("Ok", [value]) }
}

impl Unit<'_> {
    /// Leaves a region for the state machine, which goes on at `place`.
    pub fn dispatch(&self, from: RegionId, place: syn::Expr) -> Vec<Line> {
        if !self.plan.links.is_function[from] {
            vec![Line::Return(succeed(place))]
        } else if Mentions::of(&place).has("zx") {
            vec![Line::bind("place", place), Line::Return(machine("escape", [path("place")]))]
        } else {
            vec![Line::Return(machine("escape", [place]))]
        }
    }

    /// Goes on to the head of another region.
    pub fn leave(&self, from: RegionId, head: NodeId) -> Vec<Line> {
        match self.plan.regions.of(head) {
            Some(to) if self.plan.links.is_tail_call(from, to) => {
                vec![Line::Return(self.call_of(head))]
            }
            _ => self.dispatch(from, self.place_of(head)),
        }
    }

    pub fn function_at(&self, head: NodeId) -> &str {
        self.plan.regions.of(head).map_or("run", |region| &self.names.regions[region])
    }

    pub fn call_of(&self, head: NodeId) -> syn::Expr {
        call(self.function_at(head), [path("zx"), path("v")])
    }

    fn line_of(&self, node: NodeId) -> u16 {
        Nodes::stmt(node).map_or(0, |id| self.listing().entries[id].place.line)
    }
}

/// One statement as it runs in one region.
#[derive(Clone, Copy)]
pub struct Step {
    pub node: NodeId,
    pub id: StmtId,
    pub region: RegionId,
}

impl Writer<'_> {
    pub fn targets(&self, step: Step, way: Way) -> Vec<NodeId> {
        self.unit
            .plan
            .analysis
            .edges(step.node)
            .filter(|edge| edge.way == way)
            .filter_map(Edge::node)
            .collect()
    }

    fn dispatch(&mut self, step: Step, place: syn::Expr) {
        self.lines.extend(self.unit.dispatch(step.region, place));
    }

    /// Writes a statement with what follows it on each edge.
    pub fn step(&mut self, step: Step, mut branches: Branches) {
        let listing = self.scope.listing;
        let (entry, links) = (&listing.entries[step.id], &self.unit.plan.links);
        match entry.stmt {
            _ if entry.is_guard => self
                .choose(syntax::not(machine("is_deleted", [integer(entry.place.line)])), branches),
            Stmt::If(condition) => {
                let condition = self.condition(condition);
                self.choose(condition, branches);
            }
            Stmt::For { .. } => self.start_loop(step, branches),
            Stmt::Next(_) => self.end_pass(step, branches),
            Stmt::GoTo(line) if listing.fixed_line(line).is_none() => {
                self.computed_jump(step, line, branches)
            }
            Stmt::GoSub(line) => self.go_sub(step, line),
            Stmt::Return if links.is_function[step.region] => self.lines.push(plain_return()),
            Stmt::Return => self.lines.push(Line::Return(machine("go_back", []))),
            Stmt::Stop if branches.take(Way::Onward).is_some() => {
                self.run(checked(machine("stop", [])))
            }
            Stmt::Stop => self.lines.push(report("Stop")),
            Stmt::Nonsense => self.lines.push(report("Nonsense")),
            Stmt::New => self.lines.push(Line::Return(machine("new_program", []))),
            Stmt::Continue => self.dispatch(step, self.unit.entrance(0)),
            Stmt::Run(line) => {
                let first = line
                    .as_ref()
                    .map_or(Some(self.unit.entrance(0)), |line| self.fixed_place(line));
                let first = first
                    .or_else(|| line.as_ref().map(|line| self.found_place(line)))
                    .unwrap_or_else(|| self.unit.entrance(0));
                self.run(checked(machine("restart", [path("v")])));
                self.dispatch(step, first);
            }
            Stmt::OnErrContinue => {
                let retry = self.unit.dispatch(step.region, checked(machine("retry", [])));
                self.lines.push(Line::If(machine("is_trapping", []), retry, Vec::new()));
            }
            stmt => {
                self.perform(stmt);
                if let [next] = self.targets(step, Way::Restart)[..] {
                    self.dispatch(step, self.unit.place_of(next));
                }
            }
        }
    }

    fn choose(&mut self, condition: syn::Expr, mut branches: Branches) {
        match (branches.take(Way::Onward), branches.take(Way::Otherwise)) {
            (Some(then), Some(otherwise)) => self.lines.push(Line::If(condition, then, otherwise)),
            _ => self.discard(super::code::Code::new(condition, super::code::Type::Bool)),
        }
    }

    fn find_line(&mut self, line: &Expr) -> syn::Expr {
        checked(machine("find_line", [self.line_number(line)]))
    }

    fn found_place(&mut self, line: &Expr) -> syn::Expr {
        let place = self.find_line(line);
        self.bind("target", place)
    }

    fn fixed_place(&self, line: &Expr) -> Option<syn::Expr> {
        Some(self.unit.entrance(self.scope.listing.fixed_target(line)?))
    }

    /// Looks a line up, as the ROM would, and does what goes with the one that is found.
    fn select(&mut self, line: &Expr, mut cases: Vec<(NodeId, Vec<Line>)>) {
        if cases.len() > 1 {
            let found = field(self.find_line(line), "line");
            let arms = cases.into_iter().map(|(node, lines)| (self.unit.line_of(node), lines));
            return self.lines.push(Line::Match(found, arms.collect()));
        }
        if self.scope.listing.fixed_line(line).is_none() {
            let search = self.find_line(line);
            self.run(search);
        }
        self.lines.extend(cases.pop().into_iter().flat_map(|case| case.1));
    }

    fn computed_jump(&mut self, step: Step, line: &Expr, branches: Branches) {
        if branches.0.is_empty() {
            let place = self.find_line(line);
            return self.dispatch(step, place);
        }
        let cases = branches.0.into_iter().filter_map(|(edge, lines)| {
            if let To::Node(node) = edge.to { Some((node, lines)) } else { None }
        });
        self.select(line, cases.collect());
    }

    fn go_sub(&mut self, step: Step, line: &Expr) {
        let (unit, called) = (self.unit, self.targets(step, Way::Call));
        let back = unit.entrance(step.id + 1);
        if !called.is_empty() {
            let call = |start: NodeId| match unit.plan.links.has_frame(step.node) {
                true => machine("call", [path("v"), path(unit.function_at(start)), back.clone()]),
                false => unit.call_of(start),
            };
            return self.select(
                line,
                called
                    .into_iter()
                    .map(|start| (start, vec![Line::Do(checked(call(start)))]))
                    .collect(),
            );
        }
        let start = match (self.scope.listing.fixed_line(line), &self.targets(step, Way::Push)[..])
        {
            (Some(_), &[start]) => unit.place_of(start),
            (Some(_), _) => return self.lines.push(end_of_program()),
            (None, _) => self.found_place(line),
        };
        self.run(checked(machine("go_sub", [path("v"), back])));
        self.dispatch(step, start);
    }
}
