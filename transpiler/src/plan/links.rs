//! How regions reach one another.
//!
//! A region is a *function*, which ends by RETURN, or a *state*, which ends by naming the next state.
//! A function goes on to another by a tail call. Where that would make a cycle, or leads to a state,
//! it *escapes*: it unwinds Rust's stack to the state machine, leaving its return addresses on the
//! machine's own, for a RETURN to find later.

use super::regions::{RegionId, Regions};
use crate::analyse::Analysis;
use crate::analyse::flow::Choices;
use crate::analyse::graph::{Edge, Hub, NodeId, Nodes, Way, reach};
use crate::ast::Stmt;
use bas2rs_runtime::Model;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsEvent, depth_first_search};
use std::collections::HashSet;

/// The TS2068 has room for 77 return addresses; fewer subroutines than this can never fill it.
const SAFE_DEPTH: usize = 70;

pub struct Links {
    pub is_function: Vec<bool>,
    tail_calls: HashSet<(RegionId, RegionId)>,
    /// The state machine has an arm for it.
    pub is_dispatched: Vec<bool>,
    /// A function that may run with no Rust caller, so that its RETURN may find the stack empty.
    pub may_lack_caller: Vec<bool>,
    /// A function that may leave through the state machine before its RETURN.
    unwinds: Vec<bool>,
    /// One that may do so by a jump of its own, and not only by a trapped error or in a subroutine.
    pub wanders: Vec<bool>,
    /// The machine's GO SUB stack may fill up, so every call keeps it up to date.
    pub counts_frames: bool,
    /// The calls whose RETURN may have to find its way back by that stack.
    unwound: HashSet<NodeId>,
}

fn graph_of(
    count: usize,
    edges: impl IntoIterator<Item = (RegionId, RegionId)>,
) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(
        edges.into_iter().map(|(from, to)| (NodeIndex::new(from), NodeIndex::new(to))),
    );
    graph
}

/// Each edge that leaves a region, or calls one: its source, and the regions at its ends.
fn crossings(
    analysis: &Analysis,
    regions: &Regions,
) -> Vec<(NodeId, Edge, Option<RegionId>, Option<RegionId>)> {
    let all =
        analysis.reached().flat_map(|node| analysis.edges(node).map(move |edge| (node, edge)));
    all.filter_map(|(node, edge)| Some((node, edge, regions.of(node), regions.of(edge.node()?))))
        .filter(|&(_, edge, from, to)| from != to || !edge.way.is_structural())
        .collect()
}

fn returning(analysis: &Analysis, by: fn(Way) -> bool) -> Vec<bool> {
    let sources = analysis.sources(|edge| by(edge.way));
    let returns = analysis.reached().filter(|&node| analysis.stmt(node) == Some(&Stmt::Return));
    reach(sources.len(), returns, |node| sources[node].iter().copied())
}

fn find_functions(analysis: &Analysis, regions: &Regions) -> Vec<bool> {
    let count = analysis.nodes.count();
    let targets = |way: Way| {
        analysis
            .reached()
            .flat_map(|node| analysis.edges(node))
            .filter(move |edge| edge.way == way)
            .filter_map(Edge::node)
    };
    let is_called = reach(count, targets(Way::Call), |_| None);
    let under_call = reach(count, targets(Way::Call), |node| analysis.successors(node));
    let starts =
        analysis.edges(Nodes::hub(Hub::Start)).filter_map(Edge::node).chain(targets(Way::Restart));
    let at_top =
        reach(count, starts, |node| analysis.successors(node).filter(|&next| !is_called[next]));
    let returns = returning(analysis, Way::is_structural);
    let heads = regions.list.iter().map(|region| region.head);
    heads
        .map(|head| is_called[head] || under_call[head] && returns[head] && !at_top[head])
        .collect()
}

impl Links {
    /// Adds to `choices` the calls that prove to need the machine's stack.
    pub fn new(analysis: &Analysis, regions: &Regions, choices: &mut Choices) -> Links {
        let count = regions.list.len();
        let is_function = find_functions(analysis, regions);
        let crossings = crossings(analysis, regions);
        let between_functions = |way: fn(Way) -> bool| {
            let inner = crossings.iter().filter(move |crossing| way(crossing.1.way));
            let inner = inner.filter_map(|&(node, _, from, to)| Some((node, from?, to?)));
            inner.filter(|&(_, from, to)| is_function[from] && is_function[to])
        };
        let jumps = || between_functions(Way::is_structural).map(|(_, from, to)| (from, to));
        let mut tail_calls: HashSet<_> = jumps().collect();
        let graph = graph_of(count, jumps());
        depth_first_search(&graph, graph.node_indices(), |event| {
            if let DfsEvent::BackEdge(from, to) = event {
                tail_calls.remove(&(from.index(), to.index()));
            }
        });

        let calls: Vec<_> = between_functions(|way| way == Way::Call).collect();
        let called = || calls.iter().map(|&(_, from, to)| (from, to));
        if analysis.listing.model != Model::Ts2068 {
            let on_rusts_stack = graph_of(count, called().chain(tail_calls.iter().copied()));
            choices.pushed.extend(nesting(&on_rusts_stack, &calls).0);
        }
        let (recursive, depth) = nesting(&graph_of(count, called().chain(jumps())), &calls);

        let mut links = Links {
            is_dispatched: vec![false; count],
            may_lack_caller: Vec::new(),
            unwinds: vec![false; count],
            wanders: vec![false; count],
            counts_frames: !recursive.is_empty() || depth > SAFE_DEPTH,
            unwound: HashSet::new(),
            is_function,
            tail_calls,
        };
        let returns = returning(analysis, Way::keeps_frame);
        for &(_, edge, from, to) in crossings.iter().filter(|crossing| crossing.1.way != Way::Call)
        {
            if edge.way.is_structural()
                && from.zip(to).is_some_and(|(from, to)| links.is_tail_call(from, to))
            {
                continue;
            }
            if let Some(to) = to {
                links.is_dispatched[to] = true;
            }
            links.counts_frames |= edge.way == Way::Push;
            if let Some(from) =
                from.filter(|&from| links.is_function[from] && edge.way.keeps_frame())
            {
                let stays_in_subroutine = edge.way == Way::Resume
                    || edge.way.is_structural() && to.is_some_and(|to| links.is_function[to]);
                links.counts_frames |= !stays_in_subroutine;
                let comes_back = edge.node().is_some_and(|node| returns[node]);
                links.unwinds[from] |= comes_back;
                links.wanders[from] |= comes_back && !matches!(edge.way, Way::Unseen | Way::Resume);
            }
        }
        links.follow_tail_calls();
        let unwound = crossings.iter().filter(|&&(_, edge, _, to)| {
            edge.way == Way::Call && to.is_some_and(|to| links.unwinds[to])
        });
        choices.unwound.extend(unwound.map(|crossing| crossing.0));
        links.unwound.clone_from(&choices.unwound);
        links
    }

    /// Whether a call puts its return address on the machine's stack.
    pub fn has_frame(&self, call: NodeId) -> bool {
        self.counts_frames || self.unwound.contains(&call)
    }

    fn follow_tail_calls(&mut self) {
        let count = self.is_function.len();
        let (mut callees, mut callers) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for &(from, to) in &self.tail_calls {
            callees[from].push(to);
            callers[to].push(from);
        }
        self.may_lack_caller =
            reach(count, (0..count).filter(|&r| self.is_dispatched[r]), |r| callees[r].clone());
        self.unwinds =
            reach(count, (0..count).filter(|&r| self.unwinds[r]), |r| callers[r].clone());
        self.wanders =
            reach(count, (0..count).filter(|&r| self.wanders[r]), |r| callers[r].clone());
    }

    pub fn is_tail_call(&self, from: RegionId, to: RegionId) -> bool {
        self.tail_calls.contains(&(from, to))
    }
}

/// The calls that may lead back to their caller, and the length of the longest chain of functions.
fn nesting(
    graph: &DiGraph<(), ()>,
    calls: &[(NodeId, RegionId, RegionId)],
) -> (Vec<NodeId>, usize) {
    let (mut component, mut depth) = (vec![0; graph.node_count()], vec![0; graph.node_count()]);
    // Callees come before their callers.
    for (index, members) in kosaraju_scc(graph).into_iter().enumerate() {
        for member in &members {
            component[member.index()] = index;
        }
        let callees = members.iter().flat_map(|&member| graph.neighbors(member));
        let deepest = callees.map(|callee| depth[callee.index()]).max().unwrap_or(0);
        members.iter().for_each(|member| depth[member.index()] = 1 + deepest);
    }
    let recursive =
        calls.iter().filter(|&&(_, from, to)| component[from] == component[to]).map(|call| call.0);
    (recursive.collect(), depth.into_iter().max().unwrap_or(0))
}
