//! Finds what can be proved of a program: where each statement leads, and what each variable holds there.
//!
//! `flow` is the centre: an abstract interpreter over the statements, in which a number is a `Range`.
//! It finds the edges of the graph as it goes, since a computed jump's targets depend on values and
//! a NEXT's on which FOR ran last. Nothing here knows about Rust.

pub mod access;
pub mod accidents;
mod calls;
pub mod counting;
mod effects;
mod exits;
pub mod flow;
pub mod globals;
pub mod graph;
pub mod idioms;
pub mod listing;
mod narrow;
pub mod range;
pub mod start;
pub mod state;
mod steering;
pub mod symbols;
pub mod values;

use crate::ast::{Stmt, TapeAction, TapeContent};
use flow::{Choices, Flow, Setting};
use graph::{Edge, Hub, NodeId, Nodes, reach};
use listing::{Listing, StmtId};
use values::Scope;

pub struct Analysis<'a> {
    pub listing: &'a Listing<'a>,
    pub nodes: &'a Nodes,
    pub setting: Setting,
    pub flow: Flow,
}

impl<'a> Analysis<'a> {
    pub fn new(
        listing: &'a Listing<'a>,
        nodes: &'a Nodes,
        setting: Setting,
        choices: &mut Choices,
    ) -> Analysis<'a> {
        Analysis { listing, nodes, setting, flow: flow::solve(listing, nodes, setting, choices) }
    }

    pub fn is_reached(&self, node: NodeId) -> bool {
        self.flow.states[node].is_some()
    }

    /// Every node that can run, hubs included.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        (0..self.nodes.count()).filter(|&node| self.is_reached(node))
    }

    /// Every statement that can run, with what is known before it.
    pub fn statements(&self) -> impl DoubleEndedIterator<Item = (NodeId, StmtId, Scope<'_>)> {
        self.reached().filter_map(|node| Some((node, Nodes::stmt(node)?, self.scope(node)?)))
    }

    pub fn scope(&self, node: NodeId) -> Option<Scope<'_>> {
        let state = self.flow.states[node].as_ref()?;
        Some(Scope {
            listing: self.listing,
            globals: &self.flow.globals,
            state,
            formula: None,
            blind: self.setting.plain,
        })
    }

    pub fn stmt(&self, node: NodeId) -> Option<&'a Stmt> {
        Nodes::stmt(node).map(|id| self.listing.stmt(id))
    }

    pub fn edges(&self, node: NodeId) -> impl Iterator<Item = Edge> + Clone {
        self.flow.edges[node].iter().copied()
    }

    /// The nodes that Rust's own control flow can go on to.
    pub fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.edges(node).filter(|edge| edge.way.is_structural()).filter_map(Edge::node)
    }

    /// Whether the program saves itself as it runs. A SAVE that lies beyond STOP is its author's tool.
    pub fn saves_variables(&self) -> bool {
        let onward = |node| {
            let goes_on = self.stmt(node) != Some(&Stmt::Stop);
            self.edges(node).filter(move |_| goes_on).filter_map(Edge::node)
        };
        let runs = reach(self.nodes.count(), [Nodes::hub(Hub::Start)], onward);
        self.reached().filter(|&node| runs[node]).any(|node| {
            matches!(
                self.stmt(node),
                Some(Stmt::Tape {
                    action: TapeAction::Save | TapeAction::Verify,
                    content: TapeContent::Program { .. },
                    ..
                })
            )
        })
    }

    /// For each node, the sources of the edges to it that pass a test.
    pub fn sources(&self, test: impl Fn(Edge) -> bool) -> Vec<Vec<NodeId>> {
        let mut sources = vec![Vec::new(); self.nodes.count()];
        for node in self.reached() {
            for target in self.edges(node).filter(|&edge| test(edge)).filter_map(Edge::node) {
                sources[target].push(node);
            }
        }
        sources
    }
}
