//! How regions reach one another.
//!
//! A region is a *function*, which ends by RETURN, or a *state*, which ends by naming the next state.
//! A function goes on to another by a tail call. Where that would make a cycle, or leads to a state,
//! it *escapes*: it unwinds Rust's stack to the state machine, leaving its return addresses on the
//! machine's own, for a RETURN to find later.
//!
//! ```text
//! 10 CLS: GO SUB 100: GO TO 10        a state, which calls the function at 100
//! 100 IF INKEY$="q" THEN GO TO 10     leads to a state, and so escapes
//! 110 RETURN
//! ```

use super::regions::{RegionId, Regions};
use crate::analyse::Analysis;
use crate::analyse::flow::Choices;
use crate::analyse::graph::{Edge, Hub, NodeId, Nodes, Way};
use crate::ast::Stmt;
use crate::digraph::{components, graph_of, reach};
use bas2rs_runtime::model::Stack;
use petgraph::unionfind::UnionFind;
use petgraph::visit::{DfsEvent, depth_first_search};
use std::collections::{BTreeSet, HashSet};

/// The TS2068 has room for 77 return addresses; fewer subroutines than this can never fill it.
const SAFE_DEPTH: usize = 70;

pub struct Links {
    pub is_function: Vec<bool>,
    /// Some GO SUB names its head.
    pub is_called: Vec<bool>,
    /// Functions that go on to one another by tail calls are in one group.
    pub group: Vec<usize>,
    tail_calls: BTreeSet<(RegionId, RegionId)>,
    /// The state machine has an arm for it.
    pub is_dispatched: Vec<bool>,
    /// A function that may run with no Rust caller, so that its RETURN may find the stack empty.
    pub may_lack_caller: Vec<bool>,
    /// A function that may leave through the state machine before its RETURN.
    unwinds: Vec<bool>,
    /// One that may do so by a jump of its own, and not only by a trapped error or in a subroutine.
    pub jumps_away: Vec<bool>,
    /// The machine's GO SUB stack may fill up, so every call keeps it up to date.
    pub counts_frames: bool,
    /// The calls whose RETURN may have to find its way back by that stack.
    unwound: HashSet<NodeId>,
}

/// Each edge that leaves a region, or calls one: its source, and the regions at its ends.
fn crossings(
    analysis: &Analysis,
    regions: &Regions,
) -> Vec<(NodeId, Edge, Option<RegionId>, Option<RegionId>)> {
    let all =
        analysis.reached().flat_map(|node| analysis.edges(node).map(move |edge| (node, edge)));
    all.filter_map(|(node, edge)| Some((node, edge, regions.of(node), regions.of(edge.node()?))))
        .filter(|&(_, edge, from, to)| from != to || !edge.way.is_structured())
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
    let returns = returning(analysis, Way::is_structured);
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
        let jumps = || between_functions(Way::is_structured).map(|(_, from, to)| (from, to));
        let mut tail_calls: BTreeSet<_> = jumps().collect();
        let graph = graph_of(count, jumps());
        depth_first_search(&graph, graph.node_indices(), |event| {
            if let DfsEvent::BackEdge(from, to) = event {
                tail_calls.remove(&(from.index(), to.index()));
            }
        });

        let calls: Vec<_> = between_functions(|way| way == Way::Call).collect();
        let called = || calls.iter().map(|&(_, from, to)| (from, to));
        let is_port = analysis.listing.port.is_some();
        if !is_port && let Stack::BelowRamtop = analysis.listing.model.spec().stack {
            choices.pushed.extend(
                nesting(count, called().chain(tail_calls.iter().copied()).collect(), &calls).0,
            );
        }
        let (recursive, depth) = nesting(count, called().chain(jumps()).collect(), &calls);
        let mut groups = UnionFind::new(count);
        tail_calls.iter().for_each(|&(from, to)| _ = groups.union(from, to));
        let mut is_called = vec![false; count];
        crossings
            .iter()
            .filter(|crossing| matches!(crossing.1.way, Way::Call | Way::Push))
            .filter_map(|crossing| crossing.3)
            .for_each(|to| is_called[to] = true);
        // The fallback finds its way back by the machine's stack alone.
        let hands_over = analysis.reached().any(|node| {
            analysis.hands_over(node) && regions.of(node).is_some_and(|region| is_function[region])
        });

        let mut links = Links {
            is_dispatched: vec![false; count],
            may_lack_caller: Vec::new(),
            unwinds: vec![false; count],
            jumps_away: vec![false; count],
            counts_frames: !recursive.is_empty() || depth > SAFE_DEPTH || hands_over,
            is_called,
            group: groups.into_labeling(),
            unwound: HashSet::new(),
            is_function,
            tail_calls,
        };
        let returns = returning(analysis, Way::keeps_frame);
        for &(_, edge, from, to) in crossings.iter().filter(|crossing| crossing.1.way != Way::Call)
        {
            if edge.way.is_structured()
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
                    || edge.way.is_structured() && to.is_some_and(|to| links.is_function[to]);
                links.counts_frames |= !stays_in_subroutine;
                let comes_back = edge.node().is_some_and(|node| returns[node]);
                links.unwinds[from] |= comes_back;
                links.jumps_away[from] |=
                    comes_back && !matches!(edge.way, Way::Unseen | Way::Resume);
            }
        }
        // A caller that is resumed through the state machine has left its own function by then.
        let resumed = calls.iter().filter(|call| returns[call.0]).map(|&(_, from, to)| (from, to));
        links.follow_calls(resumed);
        let unwound = crossings.iter().filter(|&&(_, edge, _, to)| {
            edge.way == Way::Call && to.is_some_and(|to| links.unwinds[to])
        });
        choices.unwound.extend(unwound.map(|crossing| crossing.0));
        links.unwound.extend(&choices.unwound);
        if is_port {
            // Its stack never fills, so a return address is kept only where a RETURN may need it.
            links.counts_frames = false;
            links.unwound.retain(|&call| analysis.edges(call).any(|edge| edge.way == Way::Resume));
        } else {
            links.unwound.extend(&analysis.flow.unresolved);
        }
        links
    }

    /// Whether a call puts its return address on the machine's stack.
    pub fn has_frame(&self, call: NodeId) -> bool {
        self.counts_frames || self.unwound.contains(&call)
    }

    fn follow_calls(&mut self, resumed: impl Iterator<Item = (RegionId, RegionId)>) {
        let count = self.is_function.len();
        let (mut callees, mut callers) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for &(from, to) in &self.tail_calls {
            callees[from].push(to);
            callers[to].push(from);
        }
        self.may_lack_caller =
            reach(count, (0..count).filter(|&r| self.is_dispatched[r]), |r| callees[r].clone());
        self.jumps_away =
            reach(count, (0..count).filter(|&r| self.jumps_away[r]), |r| callers[r].clone());
        resumed.for_each(|(from, to)| callers[to].push(from));
        self.unwinds =
            reach(count, (0..count).filter(|&r| self.unwinds[r]), |r| callers[r].clone());
    }

    pub fn is_tail_call(&self, from: RegionId, to: RegionId) -> bool {
        self.tail_calls.contains(&(from, to))
    }
}

/// The calls that may lead back to their caller, and the length of the longest chain of functions.
fn nesting(
    count: usize,
    edges: Vec<(RegionId, RegionId)>,
    calls: &[(NodeId, RegionId, RegionId)],
) -> (Vec<NodeId>, usize) {
    let (mut component, mut depth, mut callees) =
        (vec![0; count], vec![0; count], vec![Vec::new(); count]);
    edges.iter().for_each(|&(from, to)| callees[from].push(to));
    for (index, members) in components(count, edges).into_iter().enumerate() {
        let deepest = members
            .iter()
            .flat_map(|&member| &callees[member])
            .map(|&callee| depth[callee])
            .max()
            .unwrap_or(0);
        members
            .into_iter()
            .for_each(|member| (component[member], depth[member]) = (index, 1 + deepest));
    }
    let recursive =
        calls.iter().filter(|&&(_, from, to)| component[from] == component[to]).map(|call| call.0);
    (recursive.collect(), depth.into_iter().max().unwrap_or(0))
}
