//! One region's shapes as a function.

use super::builder::{Builder, Locals, give_spans};
use super::jumps::{Branches, Step, finish};
use super::unit::Unit;
use crate::analyse::graph::{Edge, NodeId, Nodes, To};
use crate::ast;
use crate::ir::{self, Bookkeeping, Function, Label, Repeat, Role, Routine, Stmt};
use crate::plan::regions::RegionId;
use crate::plan::storage::Storage;
use crate::plan::structure::{Shape, structure};

pub fn function(unit: &Unit, region: RegionId) -> Function {
    let (plan, mut body) = (unit.plan, Body { unit, region, locals: Locals::default() });
    let parameters = plan.layout.parameters(region).iter();
    let parameters = parameters
        .map(|&(symbol, web)| body.locals.holding(unit, symbol, Storage::Local(web)))
        .collect();
    let results = plan.layout.results(region).iter();
    Function {
        name: unit.names.regions[region].clone(),
        role: if plan.links.is_function[region] { Role::Subroutine } else { Role::State },
        doc: doc(unit, region),
        takes_machine: true,
        parameters,
        results: match plan.links.is_function[region] {
            true => {
                results.map(|&(symbol, web)| plan.types.of(symbol, Storage::Local(web))).collect()
            }
            false => vec![ir::Type::Place],
        },
        is_fallible: true,
        body: body.list(structure(plan, &plan.regions.list[region])),
        locals: body.locals.list,
        is_copy: plan.is_copy(region),
        ..Function::default()
    }
}

fn doc(unit: &Unit, region: RegionId) -> Vec<String> {
    let plan = unit.plan;
    let (head, nodes) = (plan.regions.list[region].head, &plan.regions.list[region].nodes);
    if plan.is_copy(region) {
        return vec![
            "A second copy of these lines, for jumps into the middle of their loop or subroutine."
                .into(),
        ];
    }
    let mut copies: Vec<RegionId> =
        nodes.iter().filter_map(|&node| plan.regions.of(Nodes::twin(node))).collect();
    copies.sort_unstable();
    copies.dedup();
    let named = |copy: RegionId| {
        format!(
            "`{}{}`",
            if plan.is_copy(copy) { "support::" } else { "" },
            unit.names.regions[copy]
        )
    };
    let copies: Vec<String> =
        copies.into_iter().filter(|&copy| copy != region).map(named).collect();
    let title = plan.links.is_called[region].then(|| format!("GO SUB {}.", unit.line_of(head)));
    let note = (!copies.is_empty())
        .then(|| format!("Lines of this have a second copy, in {}.", copies.join(", ")));
    title.into_iter().chain(note).collect()
}

struct Body<'a> {
    unit: &'a Unit<'a>,
    region: RegionId,
    locals: Locals,
}

impl Body<'_> {
    fn list(&mut self, shapes: Vec<Shape>) -> Vec<Stmt> {
        let (unit, mut stmts) = (self.unit, Vec::new());
        for shape in shapes {
            match shape {
                Shape::Step(node, branches) => stmts.extend(self.statement(node, branches)),
                Shape::For(label, node, body) => stmts.extend(self.counted_loop(label, node, body)),
                Shape::Loop(label, body) => {
                    stmts.push(Stmt::Loop(label, Repeat::Forever, self.list(body)))
                }
                Shape::Block(label, body) => stmts.push(Stmt::Block(label, self.list(body))),
                Shape::Break(label) => stmts.push(Stmt::Break(label)),
                Shape::Continue(label) => stmts.push(Stmt::Continue(label)),
                Shape::Leave(To::Node(head)) => {
                    stmts.extend(self.build(head, |builder, step| builder.leave(step.region, head)))
                }
                Shape::Leave(To::Detached(id)) => {
                    let line = ir::Expr::integer(unit.listing().entries[id].place.line);
                    let mut stop = [finish(Routine::NoSuchJump, [line])];
                    give_spans(&mut stop, id);
                    stmts.extend(stop);
                }
                Shape::Leave(To::End(last)) => {
                    let entry = &unit.listing().entries[last];
                    if !entry.is_guard {
                        stmts.push(Stmt::at(entry.place));
                    }
                    stmts.push(Stmt::Return(ir::Expr {
                        span: Some(last),
                        ..ir::Expr::call(Routine::End, [])
                    }));
                }
            }
        }
        stmts
    }

    fn build(&mut self, node: NodeId, lower: impl FnOnce(&mut Builder, Step)) -> Vec<Stmt> {
        let (Some(id), Some(scope)) = (Nodes::stmt(node), self.unit.plan.analysis.scope(node))
        else {
            return Vec::new();
        };
        let mut builder = Builder::new(self.unit, scope, Some(node), &mut self.locals);
        lower(&mut builder, Step { node, id, region: self.region });
        let Builder { mut stmts, new_numbers, .. } = builder;
        give_spans(&mut stmts, id);
        if !new_numbers.is_empty() {
            stmts.insert(0, Stmt::Bookkeeping(Bookkeeping { new_numbers, ..Default::default() }));
        }
        stmts
    }

    fn statement(&mut self, node: NodeId, shapes: Vec<(Edge, Vec<Shape>)>) -> Vec<Stmt> {
        let plan = self.unit.plan;
        if plan.loops.by_for.contains_key(&node) {
            return Vec::new();
        }
        let edges: Vec<Edge> =
            plan.analysis.edges(node).filter(|edge| edge.way.is_structured()).collect();
        let branches = match edges[..] {
            [only] => vec![(only, Vec::new())],
            _ => shapes.into_iter().map(|(edge, shapes)| (edge, self.list(shapes))).collect(),
        };
        let code = self.build(node, |builder, step| {
            builder.review_variables(step.id);
            builder.define(builder.scope.named_at(step.id));
            builder.step(step, Branches(branches));
            if edges.is_empty() && !ir::diverges(&builder.stmts) {
                builder.stmts.push(finish(Routine::Unforeseen, []));
            }
        });
        self.headed(node, code)
    }

    fn counted_loop(&mut self, label: Label, node: NodeId, shapes: Vec<Shape>) -> Vec<Stmt> {
        let mut body = self.list(shapes);
        let nexts = self.unit.plan.loops.by_for[&node].nexts.iter();
        body.extend(nexts.filter_map(|&next| Nodes::stmt(next)).map(Stmt::Origin));
        let code = self.build(node, |builder, step| {
            builder.define(builder.scope.named_at(step.id));
            builder.counted_loop(step, label, body)
        });
        self.headed(node, code)
    }

    /// Marks where a statement begins, with its place if more than a failure of its own code may need that.
    fn headed(&self, node: NodeId, code: Vec<Stmt>) -> Vec<Stmt> {
        let (plan, listing) = (self.unit.plan, self.unit.listing());
        let Some(id) = Nodes::stmt(node) else { return code };
        let entry = &listing.entries[id];
        // The lines after it may have been deleted.
        let may_be_last = listing.next_line(id).is_some_and(|next| listing.entries[next].is_guard);
        let is_traced = self.unit.settings.options.debug && entry.written.is_some();
        let is_named = match entry.stmt {
            _ if entry.is_guard => false,
            ast::Stmt::Return if plan.links.may_lack_caller[self.region] => true,
            ast::Stmt::Nonsense => true,
            _ => {
                may_be_last
                    || is_traced
                    || plan.analysis.setting.open_jumps && entry.written.is_some()
            }
        };
        let origin = if entry.written.is_some() {
            Some(Stmt::Origin(id))
        } else {
            Stmt::spend(plan.charges.before[id])
        };
        let trace = is_traced
            .then(|| Stmt::Do(ir::Expr { span: Some(id), ..ir::Expr::call(Routine::Trace, []) }));
        origin
            .into_iter()
            .chain(is_named.then(|| Stmt::at(entry.place)))
            .chain(trace)
            .chain(code)
            .collect()
    }
}
