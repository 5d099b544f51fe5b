//! One region's shapes as the lines of a function, with its comments and its clock.

use super::jumps::{Branches, Step, end_of_program};
use super::lines::{self, Clock, Line, Repeat};
use super::syntax::{checked, machine};
use super::unit::Unit;
use super::writer::Writer;
use super::{locals, tidy};
use crate::analyse::graph::{Edge, NodeId, Nodes, To};
use crate::analyse::listing::StmtId;
use crate::ast::Stmt;
use crate::plan::regions::RegionId;
use crate::plan::structure::{Label, Shape, structure};
use std::collections::{HashMap, HashSet};

pub struct Body<'a> {
    unit: &'a Unit<'a>,
    region: RegionId,
    /// The BASIC lines that this function shows.
    shown: HashSet<usize>,
    /// The BASIC line that each label stands for.
    pub label_lines: HashMap<Label, u16>,
}

impl<'a> Body<'a> {
    pub fn new(unit: &'a Unit<'a>, region: RegionId) -> Body<'a> {
        Body { unit, region, shown: HashSet::new(), label_lines: HashMap::new() }
    }

    pub fn write(&mut self) -> Vec<Line> {
        let plan = self.unit.plan;
        let mut lines = tidy::tidy(self.list(structure(plan, &plan.regions.list[self.region])));
        locals::declare_locals(&mut lines);
        // Values that nothing reads have gone, and may have been all that a branch did.
        tidy::tidy(lines)
    }

    fn list(&mut self, shapes: Vec<Shape>) -> Vec<Line> {
        let mut lines = Vec::new();
        for shape in shapes {
            match shape {
                Shape::Step(node, branches) => lines.extend(self.statement(node, branches)),
                Shape::For(label, node, body) => lines.extend(self.counted_loop(label, node, body)),
                Shape::Loop(label, node, body) => {
                    let place = self.label(label, node);
                    let poll = Line::Clock(Clock { at: Some(place), cycles: 0, polls: true });
                    lines.push(Line::Loop(
                        label,
                        Repeat::Forever,
                        [vec![poll], self.list(body)].concat(),
                    ));
                }
                Shape::Block(label, follower, body) => {
                    self.label(label, follower);
                    lines.push(Line::Block(label, self.list(body)));
                }
                Shape::Break(label) => lines.push(Line::Break(label)),
                Shape::Continue(label) => lines.push(Line::Continue(label)),
                Shape::Leave(To::Node(head)) => lines.extend(self.unit.leave(self.region, head)),
                Shape::Leave(To::End(last)) => {
                    let last = &self.unit.listing().entries[last];
                    let at = Line::Clock(Clock { at: Some(last.place), ..Clock::default() });
                    lines.extend((!last.is_guard).then_some(at));
                    lines.push(end_of_program());
                }
            }
        }
        lines
    }

    fn label(&mut self, label: Label, node: NodeId) -> bas2rs_runtime::prelude::Place {
        let place =
            Nodes::stmt(node).map(|id| self.unit.listing().entries[id].place).unwrap_or_default();
        self.label_lines.insert(label, place.line);
        place
    }

    /// A line's comment, where its code first comes. DATA and DEF FN have theirs elsewhere.
    fn comment(&mut self, id: StmtId) -> Option<Line> {
        let listing = self.unit.listing();
        let line = listing.entries[id].line;
        let is_definition = |id| matches!(listing.stmt(id), Stmt::Data(_) | Stmt::DefFn { .. });
        (!listing.line_statements(line).all(is_definition) && self.shown.insert(line))
            .then(|| Line::Comment(self.unit.show_line(line)))
    }

    fn writer(&self, node: NodeId) -> Option<(Step, Writer<'a>)> {
        let step = Step { node, id: Nodes::stmt(node)?, region: self.region };
        Some((step, Writer::new(self.unit, self.unit.plan.analysis.scope(node)?, Some(node))))
    }

    fn statement(&mut self, node: NodeId, shapes: Vec<(Edge, Vec<Shape>)>) -> Vec<Line> {
        let plan = self.unit.plan;
        let Some((step, mut writer)) = self.writer(node) else { return Vec::new() };
        let comment = self.comment(step.id);
        if plan.loops.by_for.contains_key(&node) {
            return comment.into_iter().collect();
        }
        let edges: Vec<Edge> =
            plan.analysis.edges(node).filter(|edge| edge.way.is_structural()).collect();
        let branches = match edges[..] {
            [only] => vec![(only, Vec::new())],
            _ => shapes.into_iter().map(|(edge, shapes)| (edge, self.list(shapes))).collect(),
        };
        writer.review_variables(step.id);
        writer.step(step, Branches(branches));
        if edges.is_empty() && !lines::diverges(&writer.lines) {
            writer.lines.push(end_of_program());
        }
        comment.into_iter().chain(self.clocked(step, writer.lines)).collect()
    }

    fn counted_loop(&mut self, label: Label, node: NodeId, shapes: Vec<Shape>) -> Vec<Line> {
        self.label(label, node);
        let body = self.list(shapes);
        let Some((step, mut writer)) = self.writer(node) else { return body };
        let mut lines = writer.counted_loop(step, label, body);
        let nexts =
            self.unit.plan.loops.by_for[&node].nexts.iter().filter_map(|&next| Nodes::stmt(next));
        let comments: Vec<Line> = nexts.filter_map(|next| self.comment(next)).collect();
        if let Line::Loop(_, _, body) = &mut lines[0] {
            body.extend(comments);
        }
        self.clocked(step, [writer.lines, lines].concat())
    }

    /// Puts the statement's place before it if a report could name it, and the time that is due there.
    fn clocked(&self, step: Step, lines: Vec<Line>) -> Vec<Line> {
        let (plan, entry) = (self.unit.plan, &self.unit.listing().entries[step.id]);
        let calls_directly = matches!(entry.stmt, Stmt::GoSub(line) if self.unit.listing().fixed_line(line).is_some())
            && !plan.links.has_frame(step.node);
        let can_report = match entry.stmt {
            Stmt::Return => {
                !plan.links.is_function[step.region] || plan.links.may_lack_caller[step.region]
            }
            Stmt::GoTo(line) if self.unit.listing().fixed_line(line).is_none() => true,
            Stmt::Stop | Stmt::Nonsense | Stmt::For { .. } | Stmt::GoSub(_)
                if matches!(lines.last(), Some(Line::Return(_))) =>
            {
                true
            }
            _ => {
                !calls_directly
                    && lines
                        .iter()
                        .filter_map(Line::head)
                        .any(|expr| super::syntax::Mentions::of(expr).may_fail)
            }
        };
        // The lines after it may have been deleted.
        let following = self.unit.listing().next_line(step.id);
        let may_be_last = !entry.is_guard
            && following.is_some_and(|next| self.unit.listing().entries[next].is_guard);
        let is_traced = self.unit.settings.debug && entry.written.is_some();
        let is_followed = self.unit.has_open_jumps && entry.written.is_some();
        let clock = Clock {
            at: (can_report || is_traced || is_followed || may_be_last).then_some(entry.place),
            cycles: plan.charges.before[step.id],
            polls: false,
        };
        let trace = is_traced.then(|| Line::Do(checked(machine("trace", []))));
        (clock != Clock::default())
            .then_some(Line::Clock(clock))
            .into_iter()
            .chain(trace)
            .chain(lines)
            .collect()
    }
}
