//! Runs the program on ranges in place of values, to find which edges can be taken and what holds at each node.

use super::calls::{Callee, Calls};
use super::globals::Globals;
use super::graph::{Edge, Hub, NodeId, Nodes, To, reach};
use super::listing::{Listing, StmtId};
use super::narrow::Landmarks;
use super::state::State;
use super::symbols::{Symbol, SymbolSet};
use super::values::Scope;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Choices that the graph depends on. They only ever grow, as the analysis and the plan find the need.
#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// Computed jumps with too many targets for a `match`.
    pub wild: HashSet<NodeId>,
    /// GO SUBs that use the machine's stack.
    pub pushed: HashSet<NodeId>,
    /// Calls whose Rust frame may be gone by the time of their RETURN.
    pub unwound: HashSet<NodeId>,
}

/// Where the program is entered, and how much may be assumed of it.
#[derive(Clone, Copy)]
pub struct Setting {
    pub start: Option<StmtId>,
    pub plain: bool,
}

pub struct Flow {
    /// `None` for a node that nothing reaches.
    pub states: Vec<Option<State>>,
    pub edges: Vec<Vec<Edge>>,
    pub globals: Globals,
    /// The nodes that may change any variable.
    pub disturbing: HashSet<NodeId>,
    /// The GO SUBs that each RETURN may go back to.
    pub callers: HashMap<NodeId, BTreeSet<NodeId>>,
    /// What each GO SUB's subroutine may change.
    pub changes: HashMap<NodeId, SymbolSet>,
}

pub(super) struct Solver<'a> {
    pub listing: &'a Listing<'a>,
    pub nodes: &'a Nodes,
    pub setting: Setting,
    pub finds_its_variables: bool,
    pub choices: &'a mut Choices,
    pub calls: Calls<'a>,
    pub globals: Globals,
    pub landmarks: Landmarks,
    pub states: Vec<Option<State>>,
    /// The calls to look at again when the state at a RETURN grows.
    pub callers: HashMap<NodeId, BTreeSet<NodeId>>,
    pub subscribed: HashSet<(NodeId, Callee)>,
    pub handlers: BTreeSet<NodeId>,
    pub waiting: BTreeSet<NodeId>,
    growths: HashMap<(NodeId, Symbol), u8>,
    edges: Vec<Vec<Edge>>,
}

pub fn solve(listing: &Listing, nodes: &Nodes, setting: Setting, choices: &mut Choices) -> Flow {
    let mut solver = Solver {
        listing,
        nodes,
        setting,
        finds_its_variables: listing.finds_its_variables(),
        choices,
        calls: Calls::new(listing, nodes),
        globals: Globals::new(listing),
        landmarks: Landmarks::new(listing.symbols.count()),
        states: Vec::new(),
        callers: HashMap::new(),
        subscribed: HashSet::new(),
        handlers: BTreeSet::new(),
        waiting: BTreeSet::new(),
        growths: HashMap::new(),
        edges: Vec::new(),
    };
    loop {
        let wild = solver.choices.wild.len();
        solver.run_afresh();
        if !solver.calls.refresh() && solver.choices.wild.len() == wild {
            return solver.finish();
        }
    }
}

impl<'a> Solver<'a> {
    fn run_afresh(&mut self) {
        self.globals = Globals::new(self.listing);
        self.states = vec![None; self.nodes.count()];
        self.edges = vec![Vec::new(); self.nodes.count()];
        self.callers.clear();
        self.subscribed.clear();
        self.growths.clear();
        self.states[Nodes::hub(Hub::Start)] =
            Some(super::start::first_state(self.listing, &mut self.globals));
        loop {
            self.waiting.extend((0..self.states.len()).filter(|&node| self.states[node].is_some()));
            while let Some(node) = self.waiting.pop_first() {
                self.visit(node);
            }
            if !self.globals.start_pass() {
                return;
            }
        }
    }

    fn visit(&mut self, node: NodeId) {
        let Some(state) = self.states[node].clone() else { return };
        let exits = self.exits(node, state);
        self.edges[node] = exits.iter().map(|exit| exit.0).collect();
        self.edges[node].sort_unstable();
        self.edges[node].dedup();
        self.calls.edges[node].extend(&self.edges[node]);
        let is_call = self.edges[node].iter().any(|edge| !edge.way.keeps_frame());
        for (edge, state) in exits {
            if let To::Node(target) = edge.to {
                // Every cycle has an edge that goes back in the text, or passes a RETURN.
                self.arrive(target, state, target <= node || is_call);
            }
        }
    }

    fn arrive(&mut self, node: NodeId, incoming: State, may_widen: bool) {
        let (growths, landmarks) = (&mut self.growths, &self.landmarks);
        let changed = match &mut self.states[node] {
            Some(state) if may_widen => state.join_with(&incoming, |symbol, old, grown| {
                let times = growths.entry((node, symbol)).or_default();
                *times = times.saturating_add(1);
                match times {
                    0..=2 => grown,
                    3..=30 => grown.widened_from(old, landmarks.of(symbol)),
                    _ => grown.widened_from(old, &[]),
                }
            }),
            Some(state) => state.join(&incoming),
            unreached => unreached.replace(incoming).is_none(),
        };
        if changed {
            self.waiting.insert(node);
            self.waiting.extend(self.callers.get(&node).into_iter().flatten());
        }
    }

    pub fn scope<'s>(&'s self, state: &'s State) -> Scope<'s> {
        Scope {
            listing: self.listing,
            globals: &self.globals,
            state,
            formula: None,
            blind: self.setting.plain,
        }
    }

    fn finish(mut self) -> Flow {
        let successors = |node: NodeId| self.edges[node].iter().filter_map(|edge| edge.node());
        let reached = reach(self.nodes.count(), [Nodes::hub(Hub::Start)], successors);
        for node in (0..reached.len()).filter(|&node| !reached[node]) {
            self.states[node] = None;
            self.edges[node].clear();
        }
        let mut changes: HashMap<NodeId, SymbolSet> = HashMap::new();
        for &(site, callee) in self.subscribed.iter().filter(|(_, callee)| !callee.by_any_way) {
            changes.entry(site).or_default().union_with(&self.calls.summary(callee).changes);
        }
        let Solver { states, edges, globals, callers, calls, .. } = self;
        Flow { states, edges, globals, disturbing: calls.disturbing, callers, changes }
    }
}
