//! What a subroutine does to the variables of its caller, and the RETURNs that end it.
//!
//! Subroutines that share a RETURN are one *family*, and are taken to share them all. So one sweep
//! sums up every entry point, however many fall through to the same end.

use super::graph::{Edge, NodeId, Nodes, Way};
use super::listing::Listing;
use super::symbols::SymbolSet;
use crate::ast::Stmt;
use crate::digraph::{components, reach};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

/// A node, and whether the ways through the state machine count as part of the subroutine that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Callee {
    pub start: NodeId,
    pub by_any_way: bool,
}

/// What may happen on the way from a node to a RETURN.
#[derive(Clone, PartialEq)]
pub struct Summary {
    /// The family's RETURNs, in order.
    pub returns: Rc<[NodeId]>,
    pub changes: SymbolSet,
    /// It may delete variables.
    pub clears: bool,
}

pub struct Calls<'a> {
    listing: &'a Listing<'a>,
    nodes: &'a Nodes,
    /// Every edge found so far. Where none has been, the text's own stand in.
    pub edges: Vec<BTreeSet<Edge>>,
    /// The nodes that may change any variable.
    pub disturbing: HashSet<NodeId>,
    /// For each node that may come to a RETURN: by structured edges alone, and by any.
    summaries: [Option<Vec<Option<Rc<Summary>>>>; 2],
}

impl<'a> Calls<'a> {
    pub fn new(listing: &'a Listing<'a>, nodes: &'a Nodes) -> Calls<'a> {
        Calls {
            listing,
            nodes,
            edges: vec![BTreeSet::new(); nodes.count()],
            disturbing: HashSet::new(),
            summaries: [None, None],
        }
    }

    /// Sums up the subroutines again, and says whether one of those in use changed.
    pub fn refresh(&mut self, in_use: impl IntoIterator<Item = Callee>) -> bool {
        let gist = |summary: Rc<Summary>| {
            (summary.returns.len(), summary.changes.count_ones(..), summary.clears)
        };
        let stale: Vec<_> =
            in_use.into_iter().map(|callee| (callee, self.summary(callee).map(gist))).collect();
        self.summaries = [None, None];
        stale.into_iter().any(|(callee, old)| self.summary(callee).map(gist) != old)
    }

    /// `None` if it never returns.
    pub fn summary(&mut self, callee: Callee) -> Option<Rc<Summary>> {
        let index = usize::from(callee.by_any_way);
        let table = self.summaries[index].take().unwrap_or_else(|| self.sum_up(callee.by_any_way));
        self.summaries[index].insert(table)[callee.start].clone()
    }

    fn successors(&self, node: NodeId, by_any_way: bool) -> Vec<NodeId> {
        let is_followed =
            |way: Way| if by_any_way { way.keeps_frame() } else { way.is_structured() };
        let found = self.edges[node]
            .iter()
            .filter(|edge| is_followed(edge.way))
            .filter_map(|edge| edge.node());
        let id = Nodes::stmt(node)
            .filter(|&id| !Nodes::is_duplicate(node) || self.nodes.entrance(id) == node);
        let written =
            id.map(|id| self.nodes.written_successors(self.listing, id)).unwrap_or_default();
        found.chain(written.into_iter().map(|id| self.nodes.beside(node, id))).collect()
    }

    fn callees(&self, node: NodeId) -> Vec<NodeId> {
        let Some(Stmt::GoSub(target)) = Nodes::stmt(node).map(|id| self.listing.stmt(id)) else {
            return Vec::new();
        };
        let found =
            self.edges[node].iter().filter(|edge| matches!(edge.way, Way::Call | Way::Push));
        found
            .filter_map(|edge| edge.node())
            .chain(self.listing.fixed_target(target).map(Nodes::main))
            .collect()
    }

    fn sum_up(&self, by_any_way: bool) -> Vec<Option<Rc<Summary>>> {
        let (listing, count) = (self.listing, self.nodes.count());
        let mut onward: Vec<Vec<NodeId>> =
            (0..count).map(|node| self.successors(node, by_any_way)).collect();
        let mut sources = vec![Vec::new(); count];
        (0..count).for_each(|node| onward[node].iter().for_each(|&next| sources[next].push(node)));
        let returns = || {
            (0..count).filter(|&node| {
                Nodes::stmt(node).is_some_and(|id| *listing.stmt(id) == Stmt::Return)
            })
        };
        let is_returning = reach(count, returns(), |node| sources[node].iter().copied());

        let mut families = UnionFind::new(count);
        for (node, onward) in onward.iter_mut().enumerate() {
            onward.retain(|&next| is_returning[next]);
            onward.iter().for_each(|&next| _ = families.union(node, next));
            onward.extend(
                self.callees(node)
                    .into_iter()
                    .filter(|&start| is_returning[node] && is_returning[start]),
            );
        }
        let mut ends: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        returns().for_each(|end| ends.entry(families.find(end)).or_default().push(end));
        let ends: HashMap<NodeId, Rc<[NodeId]>> =
            ends.into_iter().map(|(family, ends)| (family, ends.into())).collect();

        let mut summaries: Vec<Option<Rc<Summary>>> = vec![None; count];
        let edges = (0..count).flat_map(|node| onward[node].iter().map(move |&next| (node, next)));
        for members in
            components(count, edges).into_iter().filter(|members| is_returning[members[0]])
        {
            let (mut changes, mut clears) = (listing.symbols.empty_set(), false);
            for &node in &members {
                for later in onward[node].iter().filter_map(|&next| summaries[next].as_ref()) {
                    changes.union_with(&later.changes);
                    clears |= later.clears;
                }
                let Some(id) = Nodes::stmt(node) else { continue };
                listing.note_changes(id, &mut changes);
                // A trapped error can leave a DIM half done, or come from a call that never returned.
                clears |= listing.clears(id)
                    || by_any_way && self.edges[node].iter().any(|edge| edge.way == Way::Unseen);
                if clears || self.disturbing.contains(&node) {
                    changes.insert_range(..);
                }
            }
            for node in members {
                let returns = Rc::clone(&ends[&families.find(node)]);
                summaries[node] =
                    Some(Rc::new(Summary { returns, changes: changes.clone(), clears }));
            }
        }
        summaries
    }
}
