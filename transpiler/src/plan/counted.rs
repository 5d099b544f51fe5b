//! The FOR loops that can be Rust `for` loops: one way in, one way on, and a counter that only NEXT changes.
//!
//! The others keep their limit and step in a `Loop` beside the counter, as the ROM does.

use super::regions::Regions;
use crate::analyse::Analysis;
use crate::analyse::graph::{Edge, NodeId, Nodes, To, Way};
use crate::analyse::symbols::Symbol;
use crate::ast::Stmt;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct Counted {
    pub counter: Symbol,
    /// The symbol for its limit, step and line.
    pub record: Symbol,
    pub first: NodeId,
    pub nexts: Vec<NodeId>,
    /// The nodes from which a NEXT is still to come.
    pub body: BTreeSet<NodeId>,
    pub exit: To,
}

#[derive(Default)]
pub struct CountedLoops {
    /// By the node of the FOR.
    pub by_for: BTreeMap<NodeId, Counted>,
    by_next: HashMap<NodeId, NodeId>,
    /// The FORs of the loops around each node.
    around: HashMap<NodeId, Vec<NodeId>>,
}

impl CountedLoops {
    pub fn new(analysis: &Analysis, regions: &Regions) -> CountedLoops {
        let mut loops = CountedLoops::default();
        let sources = analysis.sources(|edge| edge.way.is_structured());
        for start in
            analysis.reached().filter(|&node| matches!(analysis.stmt(node), Some(Stmt::For { .. })))
        {
            let Some(counted) = count(analysis, regions, &sources, start) else { continue };
            loops.by_next.extend(counted.nexts.iter().map(|&next| (next, start)));
            counted.body.iter().for_each(|&node| loops.around.entry(node).or_default().push(start));
            loops.by_for.insert(start, counted);
        }
        loops
    }

    /// The FOR of the loop that this NEXT closes.
    pub fn closed_by(&self, next: NodeId) -> Option<NodeId> {
        self.by_next.get(&next).copied()
    }

    /// The FOR of the loop around a node that `symbol` counts.
    pub fn counting(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        self.around.get(&node)?.iter().copied().find(|start| self.by_for[start].counter == symbol)
    }
}

fn way_from(analysis: &Analysis, node: NodeId, way: Way) -> Option<To> {
    analysis.edges(node).find(|edge| edge.way == way).map(|edge| edge.to)
}

fn count(
    analysis: &Analysis,
    regions: &Regions,
    sources: &[Vec<NodeId>],
    start: NodeId,
) -> Option<Counted> {
    let (id, scope) = (Nodes::stmt(start)?, analysis.scope(start)?);
    let (counter, record) = scope.counter(id)?;
    let To::Node(first) = way_from(analysis, start, Way::Onward)? else { return None };
    let is_own = |&next: &NodeId| {
        let (Some(next_id), Some(scope)) = (Nodes::stmt(next), analysis.scope(next)) else {
            return false;
        };
        analysis.edges(next).any(|edge| edge == Edge { way: Way::Repeat, to: To::Node(first) })
            && analysis.listing.partner(next_id) == Some(id)
            && scope.open_loops(next_id) == [id]
    };
    let mut nexts: Vec<NodeId> = sources[first].iter().copied().filter(is_own).collect();
    nexts.dedup();
    let exit = way_from(analysis, *nexts.first()?, Way::Onward)?;
    let operands = scope.count(id)?;
    let skip = way_from(analysis, start, Way::Otherwise);
    if nexts.iter().any(|&next| way_from(analysis, next, Way::Onward) != Some(exit))
        || skip.is_some_and(|to| to != exit)
    {
        return None;
    }
    // A `for` has no place for the report that a NEXT gives when the counter overflows.
    for &next in &nexts {
        let stepped = analysis.scope(next)?.variable(counter).plus(operands.step);
        if stepped.faults || stepped.range.comparison_faults(operands.limit) {
            return None;
        }
    }
    if operands.from.comparison_faults(operands.limit) {
        return None;
    }

    let mut body = BTreeSet::new();
    let mut waiting = nexts.clone();
    let head = regions.list[regions.of(start)?].head;
    while let Some(node) = waiting.pop() {
        if node == head || !regions.are_together(node, start) || To::Node(node) == exit {
            return None;
        }
        if body.insert(node) {
            waiting.extend(
                sources[node].iter().filter(|&&source| source != start && !nexts.contains(&source)),
            );
        }
    }
    let changes_counter = |&node: &NodeId| {
        let assigns = |id| {
            analysis.listing.clears(id)
                || analysis
                    .listing
                    .symbols
                    .assigned_by(analysis.listing.stmt(id))
                    .any(|symbol| symbol == counter)
        };
        analysis.flow.changes.get(&node).is_some_and(|changes| changes.contains(counter))
            || analysis.flow.disturbing.contains(&node)
            || !nexts.contains(&node) && Nodes::stmt(node).is_some_and(assigns)
    };
    (body.contains(&first) && !body.iter().any(changes_counter)).then_some(Counted {
        counter,
        record,
        first,
        nexts,
        body,
        exit,
    })
}
