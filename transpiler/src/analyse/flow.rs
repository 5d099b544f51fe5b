//! Runs the program on ranges in place of values, to find which edges can be taken and what holds at each node.
//!
//! ```text
//! 10 LET i=0
//! 20 LET i=i+1                i is 0, then 0 to 1, then 0 to 2, and is then widened
//! 30 IF i<8 THEN GO TO 20     the edge back narrows it, so it settles at 0 to 7
//! 40 PRINT i                  i is 8
//! ```
//!
//! A node is visited again whenever what arrives there grows. A bound that keeps growing leaps to the
//! next value that its variable is compared with, so that a loop settles in a few visits.

use super::calls::{Callee, Calls};
use super::globals::{Cell, Globals};
use super::graph::{Edge, Hub, NodeId, Nodes, To, Way};
use super::likely::Likely;
use super::listing::{Listing, StmtId};
use super::narrow::Landmarks;
use super::range::Range;
use super::state::State;
use super::symbols::{Symbol, SymbolSet};
use super::values::Scope;
use crate::digraph::reach;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The steps that the analysis may take: so many for any program, and so many more for each statement.
const BUDGET: (usize, usize) = (1_500_000, 60);
/// Inner loops settle first, until each node has had this many visits. Then it sweeps the whole program.
const EAGER_VISITS: usize = 30;

/// What carries over from one analysis of a program to the next, as the plan finds the need for it.
pub struct Choices {
    /// Computed jumps whose targets cannot all be listed.
    pub unresolved: HashSet<NodeId>,
    /// GO SUBs that use the machine's stack.
    pub pushed: HashSet<NodeId>,
    /// Calls that a jump may leave through the state machine before their RETURN.
    pub unwound: HashSet<NodeId>,
    pub steps_left: usize,
}

impl Choices {
    pub fn new(listing: &Listing, setting: Setting) -> Choices {
        let steps_left =
            if setting.plain { usize::MAX } else { BUDGET.0 + BUDGET.1 * listing.entries.len() };
        Choices {
            unresolved: HashSet::new(),
            pushed: HashSet::new(),
            unwound: HashSet::new(),
            steps_left,
        }
    }

    /// `None` once the budget is used up.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        (self.steps_left > 0).then_some(())
    }
}

/// Where the program is entered, and how much may be assumed of it.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub start: Option<StmtId>,
    pub plain: bool,
    /// The runtime may go on from any statement to any other.
    pub open_jumps: bool,
    /// Other programs of its tape may run before it, and load it.
    pub shares_tape: bool,
}

/// Subroutines that share their RETURNs, and the GO SUBs that those may go back to.
pub struct ReturnGroup {
    pub returns: Vec<NodeId>,
    /// They go back by the machine's stack.
    pub by_any_way: bool,
    /// With what each call may change.
    pub sites: Vec<(NodeId, SymbolSet)>,
}

impl ReturnGroup {
    /// What one of its calls may change. A call of several subroutines takes the same results from each.
    pub fn changed_by(&self, site: NodeId, flow: &Flow) -> SymbolSet {
        let mut changes = flow.changes.get(&site).cloned().unwrap_or_default();
        let calls = self.sites[self.sites.partition_point(|call| call.0 < site)..].iter();
        calls.take_while(|call| call.0 == site).for_each(|call| changes.union_with(&call.1));
        changes
    }
}

pub struct Flow {
    /// `None` for a node that nothing reaches.
    pub states: Vec<Option<State>>,
    pub edges: Vec<Vec<Edge>>,
    pub globals: Globals,
    /// The nodes that may change any variable.
    pub disturbing: HashSet<NodeId>,
    pub families: Vec<ReturnGroup>,
    /// What each call may change.
    pub changes: HashMap<NodeId, SymbolSet>,
    /// The jumps that may go on in the fallback.
    pub unresolved: BTreeSet<NodeId>,
}

/// What is known at a family's RETURNs, and the calls to look at again when that grows.
#[derive(Default)]
pub(super) struct Ending {
    pub state: Option<State>,
    pub calls: BTreeSet<(NodeId, Callee)>,
}

pub(super) struct Solver<'a> {
    pub listing: &'a Listing<'a>,
    pub nodes: &'a Nodes,
    pub setting: Setting,
    pub choices: &'a mut Choices,
    pub calls: Calls<'a>,
    pub likely: Option<Likely<'a>>,
    pub globals: Globals,
    pub landmarks: Landmarks,
    pub states: Vec<Option<State>>,
    /// By each family's first RETURN.
    pub endings: BTreeMap<Callee, Ending>,
    /// The families in use that each RETURN is in.
    pub families: HashMap<NodeId, Vec<Callee>>,
    pub in_use: HashSet<Callee>,
    pub handlers: BTreeSet<NodeId>,
    pub waiting: BTreeSet<NodeId>,
    growths: HashMap<(NodeId, Symbol), u8>,
    edges: Vec<Vec<Edge>>,
    kept: Vec<NodeId>,
    /// In a port, the nodes that were reached before the others were given code too.
    running: Vec<bool>,
}

/// `None` if the budget runs out.
pub fn solve<'a>(
    listing: &'a Listing<'a>,
    nodes: &'a Nodes,
    setting: Setting,
    choices: &'a mut Choices,
) -> Option<Flow> {
    let mut solver = Solver {
        listing,
        nodes,
        setting,
        choices,
        calls: Calls::new(listing, nodes),
        likely: None,
        globals: Globals::new(listing),
        landmarks: Landmarks::new(listing.symbols.count()),
        states: Vec::new(),
        endings: BTreeMap::new(),
        families: HashMap::new(),
        in_use: HashSet::new(),
        handlers: BTreeSet::new(),
        waiting: BTreeSet::new(),
        growths: HashMap::new(),
        edges: Vec::new(),
        kept: Vec::new(),
        running: Vec::new(),
    };
    loop {
        let unresolved = solver.choices.unresolved.len();
        solver.run_afresh()?;
        if !solver.calls.refresh(solver.in_use.drain())
            && solver.choices.unresolved.len() == unresolved
        {
            return Some(solver.finish());
        }
    }
}

impl Solver<'_> {
    fn run_afresh(&mut self) -> Option<()> {
        let count = self.nodes.count();
        self.choices.spend(count)?;
        self.globals = Globals::new(self.listing);
        if self.setting.shares_tape || self.listing.image.snapshot.is_some() {
            self.globals.grow(Cell::GraphicsShift, Range::anything());
        }
        (self.states, self.edges) = (vec![None; count], vec![Vec::new(); count]);
        (self.endings, self.families, self.growths, self.kept, self.running) = Default::default();
        self.states[Nodes::hub(Hub::Start)] =
            Some(super::start::first_state(self.listing, &mut self.globals));
        self.run_to_fixed_point()?;
        if self.listing.port.is_some() {
            self.running = self.states.iter().map(Option::is_some).collect();
            self.keep_unreached()?;
            self.run_to_fixed_point()?;
        }
        Some(())
    }

    fn run_to_fixed_point(&mut self) -> Option<()> {
        loop {
            self.waiting.extend((0..self.states.len()).filter(|&node| self.states[node].is_some()));
            self.drain()?;
            self.evaluate_data();
            if !self.globals.start_pass() {
                return Some(());
            }
        }
    }

    fn drain(&mut self) -> Option<()> {
        let (mut eager, mut next) = (EAGER_VISITS * self.listing.entries.len(), 0);
        while let Some(&node) = self.waiting.range(next..).next().or(self.waiting.first()) {
            self.waiting.remove(&node);
            self.visit(node)?;
            eager = eager.saturating_sub(1);
            next = if eager == 0 { node + 1 } else { 0 };
        }
        Some(())
    }

    /// Enters each stretch that nothing reaches, with what is known just above it.
    fn keep_unreached(&mut self) -> Option<()> {
        let (listing, mut above, mut first) = (self.listing, Nodes::hub(Hub::Start), None);
        for id in listing.ids() {
            let main = Nodes::main(id);
            if let Some(node) =
                [main, Nodes::twin(main)].into_iter().find(|&node| self.states[node].is_some())
            {
                (above, first) = (node, None);
            } else if listing.stmt(id).is_inert() {
                first = first.or(Some(main));
            } else {
                let node = first.take().unwrap_or(main);
                self.kept.push(node);
                self.arrive(node, self.states[above].clone()?, false);
                self.drain()?;
            }
        }
        Some(())
    }

    /// Code that never runs may not go on into code that does, whose loops it would cut in two.
    fn detach(&self, exits: &mut Vec<(Edge, State)>) {
        let joins = |edge: &Edge| edge.node().filter(|&node| self.running[node]);
        exits.retain(|(edge, _)| edge.way != Way::Unseen || self.listing.loads_a_program);
        for (edge, _) in exits.iter_mut().filter(|(edge, _)| edge.way.is_structured()) {
            if let Some(id) = joins(edge).and_then(Nodes::stmt) {
                edge.to = To::Detached(id);
            }
        }
    }

    fn visit(&mut self, node: NodeId) -> Option<()> {
        let Some(state) = self.states[node].clone() else { return Some(()) };
        let mut exits = self.exits(node, state);
        if self.running.get(node) == Some(&false) {
            self.detach(&mut exits);
        }
        self.choices.spend(1 + exits.len())?;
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
        Some(())
    }

    fn arrive(&mut self, node: NodeId, incoming: State, may_widen: bool) {
        let (growths, landmarks) = (&mut self.growths, &self.landmarks);
        let changed = match &mut self.states[node] {
            Some(_) if self.setting.plain => false,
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
        let (true, Some(state)) = (changed, &self.states[node]) else { return };
        self.waiting.insert(node);
        for family in self.families.get(&node).into_iter().flatten() {
            let ending = self.endings.entry(*family).or_default();
            if State::join_into(&mut ending.state, state) {
                self.waiting.extend(ending.calls.iter().map(|call| call.0));
            }
        }
    }

    pub fn scope<'s>(&'s self, state: &'s State) -> Scope<'s> {
        Scope::new(self.listing, &self.globals, state, self.setting.plain)
    }

    fn finish(mut self) -> Flow {
        let start = Nodes::hub(Hub::Start);
        self.edges[start]
            .extend(self.kept.iter().map(|&node| Edge { way: Way::Kept, to: To::Node(node) }));
        let reached = reach(self.nodes.count(), [start], |node| {
            self.edges[node].iter().filter_map(|edge| edge.node())
        });
        for node in (0..reached.len()).filter(|&node| !reached[node]) {
            self.states[node] = None;
            self.edges[node].clear();
        }
        let (mut families, mut changes) = (Vec::new(), HashMap::<NodeId, SymbolSet>::new());
        for (family, ending) in &self.endings {
            let mut sites = Vec::new();
            for &(site, callee) in ending.calls.iter().filter(|call| reached[call.0]) {
                let changed = self
                    .calls
                    .summary(callee)
                    .map(|summary| summary.changes.clone())
                    .unwrap_or_default();
                if !callee.by_any_way {
                    changes.entry(site).or_default().union_with(&changed);
                }
                sites.push((site, changed));
            }
            let returns = self
                .calls
                .summary(*family)
                .map(|summary| summary.returns.to_vec())
                .unwrap_or_default();
            families.push(ReturnGroup {
                returns: returns.into_iter().filter(|&end| reached[end]).collect(),
                by_any_way: family.by_any_way,
                sites,
            });
        }
        let unresolved =
            self.choices.unresolved.iter().copied().filter(|&node| reached[node]).collect();
        Flow {
            states: self.states,
            edges: self.edges,
            globals: self.globals,
            disturbing: self.calls.disturbing,
            families,
            changes,
            unresolved,
        }
    }
}
