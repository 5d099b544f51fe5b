//! What a subroutine does to the variables of its caller, and the RETURNs that end it.

use super::graph::{Edge, NodeId, Nodes, Way};
use super::listing::Listing;
use super::symbols::SymbolSet;
use crate::ast::Stmt;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

/// A subroutine's first node, and whether the ways through the state machine count as part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Callee {
    pub start: NodeId,
    pub by_any_way: bool,
}

#[derive(PartialEq)]
pub struct Summary {
    pub returns: Vec<NodeId>,
    /// What it may change on the way to a RETURN.
    pub changes: SymbolSet,
    /// It may delete variables.
    pub clears: bool,
}

/// One subroutine's own statements, apart from those of the subroutines that it calls.
struct Body {
    own: Summary,
    callees: Vec<Callee>,
}

pub struct Calls<'a> {
    listing: &'a Listing<'a>,
    nodes: &'a Nodes,
    /// Every edge found so far. Where none has been, the text's own stand in.
    pub edges: Vec<BTreeSet<Edge>>,
    /// The nodes that may change any variable.
    pub disturbing: HashSet<NodeId>,
    bodies: HashMap<Callee, Rc<Body>>,
    summaries: HashMap<Callee, Rc<Summary>>,
}

impl<'a> Calls<'a> {
    pub fn new(listing: &'a Listing<'a>, nodes: &'a Nodes) -> Calls<'a> {
        Calls {
            listing,
            nodes,
            edges: vec![BTreeSet::new(); nodes.count()],
            disturbing: HashSet::new(),
            bodies: HashMap::new(),
            summaries: HashMap::new(),
        }
    }

    /// Works out again each summary in use, and says whether one changed.
    pub fn refresh(&mut self) -> bool {
        self.bodies.clear();
        let stale = std::mem::take(&mut self.summaries);
        stale.into_iter().filter(|(callee, summary)| self.summary(*callee) != *summary).count() > 0
    }

    pub fn summary(&mut self, callee: Callee) -> Rc<Summary> {
        if let Some(summary) = self.summaries.get(&callee) {
            return Rc::clone(summary);
        }
        let returns = self.body(callee).own.returns.clone();
        let mut summary =
            Summary { returns, changes: self.listing.symbols.empty_set(), clears: false };
        let (mut seen, mut waiting) = (HashSet::from([callee]), vec![callee]);
        while let Some(next) = waiting.pop() {
            let body = self.body(next);
            summary.changes.union_with(&body.own.changes);
            summary.clears |= body.own.clears;
            waiting.extend(body.callees.iter().filter(|&&inner| seen.insert(inner)));
        }
        Rc::clone(self.summaries.entry(callee).or_insert(Rc::new(summary)))
    }

    fn successors(&self, node: NodeId, by_any_way: bool) -> Vec<NodeId> {
        let is_followed =
            |way: Way| if by_any_way { way.keeps_frame() } else { way.is_structural() };
        let found = self.edges[node]
            .iter()
            .filter(|edge| is_followed(edge.way))
            .filter_map(|edge| edge.node());
        let written = Nodes::stmt(node)
            .map(|id| self.nodes.written_successors(self.listing, id))
            .unwrap_or_default();
        found.chain(written.into_iter().map(|id| self.nodes.beside(node, id))).collect()
    }

    fn body(&mut self, callee: Callee) -> Rc<Body> {
        if let Some(body) = self.bodies.get(&callee) {
            return Rc::clone(body);
        }
        let listing = self.listing;
        let mut sources: HashMap<NodeId, Vec<NodeId>> = HashMap::from([(callee.start, Vec::new())]);
        let (mut waiting, mut returns) = (vec![callee.start], Vec::new());
        while let Some(node) = waiting.pop() {
            if Nodes::stmt(node).is_some_and(|id| *listing.stmt(id) == Stmt::Return) {
                returns.push(node);
            }
            for next in self.successors(node, callee.by_any_way) {
                if !sources.contains_key(&next) {
                    waiting.push(next);
                }
                sources.entry(next).or_default().push(node);
            }
        }
        returns.sort_unstable();
        let mut waiting = returns.clone();
        let own = Summary { returns, changes: listing.symbols.empty_set(), clears: false };
        let mut body = Body { own, callees: Vec::new() };
        while let Some(node) = waiting.pop() {
            if let Some(before) = sources.remove(&node) {
                waiting.extend(before);
                self.add_to_body(node, callee.by_any_way, &mut body);
            }
        }
        Rc::clone(self.bodies.entry(callee).or_insert(Rc::new(body)))
    }

    fn add_to_body(&self, node: NodeId, by_any_way: bool, body: &mut Body) {
        let Some(id) = Nodes::stmt(node) else { return };
        self.listing.note_changes(id, &mut body.own.changes);
        // A trapped error can leave a DIM half done, or come from a call that never returned.
        let is_trapped = by_any_way && self.edges[node].iter().any(|edge| edge.way == Way::Unseen);
        body.own.clears |= self.listing.clears(id) || is_trapped;
        if self.listing.clears(id) || self.disturbing.contains(&node) || is_trapped {
            body.own.changes.insert_range(..);
        }
        if let Stmt::GoSub(target) = self.listing.stmt(id) {
            let found =
                self.edges[node].iter().filter(|edge| matches!(edge.way, Way::Call | Way::Push));
            let starts = found
                .filter_map(|edge| edge.node())
                .chain(self.listing.fixed_target(target).map(Nodes::main));
            body.callees.extend(starts.map(|start| Callee { start, by_any_way }));
        }
    }
}
