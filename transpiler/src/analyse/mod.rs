//! Finds what can be proved of a program: where each statement leads, and what each variable holds there.
//!
//! `flow` is the centre: an abstract interpreter over the statements, in which a number is a `Range`.
//! It finds the edges of the graph as it goes, since a computed jump's targets depend on values and
//! a NEXT's on which FOR ran last.

pub mod access;
pub mod accidents;
mod calls;
pub mod copies;
pub mod counting;
mod effects;
mod evident;
mod exits;
pub mod flow;
pub mod globals;
pub mod graph;
pub mod idioms;
mod likely;
pub mod listing;
pub mod losses;
mod narrow;
pub mod obstacles;
mod port;
pub mod range;
pub mod start;
pub mod state;
mod steering;
mod survey;
pub mod symbols;
mod unforeseen;
pub mod values;

use crate::ast::{Leads, Stmt, TapeAction};
use access::Reads;
use flow::{Choices, Flow, Setting};
use graph::{Edge, Hub, NodeId, Nodes, Way};
use listing::{Listing, StmtId};
use std::collections::BTreeMap;
use unforeseen::Risk;
use values::Scope;

pub struct Analysis<'a> {
    pub listing: &'a Listing<'a>,
    pub nodes: &'a Nodes,
    pub setting: Setting,
    pub flow: Flow,
    /// What the expressions in DATA read.
    data_reads: Reads,
    /// The POKEs, LOADs and USRs after which the run may have to go on in the fallback.
    pub risks: BTreeMap<NodeId, Risk>,
}

impl<'a> Analysis<'a> {
    /// `None` if it takes more steps than `choices` has left.
    pub fn new(
        listing: &'a Listing<'a>,
        nodes: &'a Nodes,
        setting: Setting,
        choices: &mut Choices,
    ) -> Option<Analysis<'a>> {
        let flow = flow::solve(listing, nodes, setting, choices)?;
        let (data_reads, risks) = Default::default();
        let mut analysis = Analysis { listing, nodes, setting, flow, data_reads, risks };
        analysis.data_reads = analysis.at_start().reads_in(listing.data_formulas());
        if !setting.plain && listing.port.is_none() {
            let risks = analysis.statements().map(|(node, id, scope)| (node, scope.risk(id)));
            analysis.risks = risks.filter(|(_, risk)| *risk != Risk::default()).collect();
        }
        Some(analysis)
    }

    pub fn at_start(&self) -> Scope<'_> {
        self.scope(Nodes::hub(Hub::Start))
            .unwrap_or_else(|| unreachable!("the start is always reached"))
    }

    pub fn reads(&self, scope: &Scope, id: StmtId) -> Reads {
        let mut reads = scope.reads(id);
        if self.listing.reads_formulas(id) {
            reads.distant.extend(&self.data_reads.distant);
            reads.observation = reads.observation.max(self.data_reads.observation);
        }
        reads
    }

    /// Whether the run may go on in the fallback from this statement.
    pub fn hands_over(&self, node: NodeId) -> bool {
        self.listing.port.is_none()
            && (self.flow.unresolved.contains(&node) || self.risks.contains_key(&node))
    }

    /// Whether a computed jump may have targets that are not among its edges.
    pub fn guesses_jumps(&self) -> bool {
        !self.flow.unresolved.is_empty()
    }

    /// Whether a RUN or an ON ERR may name more than one line.
    pub fn has_computed_entry(&self) -> bool {
        self.statements().any(|(_, id, scope)| match self.listing.stmt(id).leads() {
            Leads::Restart(Some(line)) | Leads::Trap(line) => scope.sole_line(line).is_none(),
            _ => false,
        })
    }

    pub fn may_be_steered(&self) -> bool {
        self.risks.values().any(|risk| risk.steers)
            || self.resumes_saved_games() && self.listing.accidents.has_open_jumps(true)
    }

    pub fn has_fallback(&self) -> bool {
        self.listing.port.is_none()
            && (self.guesses_jumps() || !self.risks.is_empty() || self.resumes_saved_games())
    }

    /// Whether LOAD may start it again with variables of which nothing is known.
    pub fn resumes_saved_games(&self) -> bool {
        let mut reached = self.reached().filter_map(|node| self.stmt(node));
        let loads = reached.any(|stmt| stmt.moves_program(TapeAction::Load));
        let saves = self.listing.statements().any(|stmt| stmt.moves_program(TapeAction::Save));
        !self.setting.plain
            && self.listing.port.is_none()
            && (loads || saves && self.setting.shares_tape)
    }

    /// Whether either of a statement's nodes can run.
    pub fn runs(&self, id: StmtId) -> bool {
        self.is_reached(Nodes::main(id)) || self.is_reached(Nodes::twin(Nodes::main(id)))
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
        Some(Scope::new(self.listing, &self.flow.globals, state, self.setting.plain))
    }

    pub fn stmt(&self, node: NodeId) -> Option<&'a Stmt> {
        Nodes::stmt(node).map(|id| self.listing.stmt(id))
    }

    pub fn edges(&self, node: NodeId) -> impl Iterator<Item = Edge> + Clone {
        self.flow.edges[node].iter().copied()
    }

    /// The nodes that structured edges lead to.
    pub fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.edges(node).filter(|edge| edge.way.is_structured()).filter_map(Edge::node)
    }

    /// For each node, those that may run straight after it. A call comes back from its RETURNs.
    pub fn followers(&self) -> Vec<Vec<NodeId>> {
        let mut followers = vec![Vec::new(); self.nodes.count()];
        let is_call = |node| matches!(self.stmt(node), Some(Stmt::GoSub(_)));
        let comes_back = |edge: &Edge| matches!(edge.way, Way::Onward | Way::Resume);
        for node in self.reached() {
            let taken = self.edges(node).filter(|edge| edge.way != Way::Kept);
            let direct = taken.filter(|edge| !(is_call(node) && comes_back(edge)));
            followers[node].extend(direct.filter_map(Edge::node));
        }
        for family in &self.flow.families {
            let edges = family.sites.iter().flat_map(|site| self.edges(site.0));
            let landings: Vec<NodeId> = edges.filter(comes_back).filter_map(Edge::node).collect();
            family.returns.iter().for_each(|&end| followers[end].extend(&landings));
        }
        followers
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
