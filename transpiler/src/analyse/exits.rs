//! Where each statement can lead, and with what state.

use super::calls::Callee;
use super::flow::Solver;
use super::graph::{Edge, Hub, NodeId, Nodes, To, Way};
use super::listing::{Listing, StmtId};
use super::range::Range;
use super::state::{Content, Fact, State};
use super::symbols::TRAP;
use crate::ast::{Expr, Stmt, TapeAction, TapeContent};
use bas2rs_runtime::Model;
use std::collections::BTreeSet;

pub type Exits = Vec<(Edge, State)>;

/// A computed jump with more values than this goes through the state machine.
const MOST_CASES: usize = 64;
/// With more targets than this, it is taken to reach every line.
const MOST_TARGETS: usize = 250;

/// The statements that a jump to any of these line numbers lands on.
fn landings(listing: &Listing, lines: Range) -> BTreeSet<StmtId> {
    let find = |line: f64| listing.find_line(line.clamp(0.0, 65535.0) as u16);
    if let Some(values) = lines.values(10_000) {
        return values.filter(|&line| line >= 0.0).filter_map(find).collect();
    }
    let Some(first) = find(lines.low.floor()) else { return BTreeSet::new() };
    let last = find(lines.high.ceil()).unwrap_or(StmtId::MAX);
    listing.line_starts().iter().copied().filter(|start| (first..=last).contains(start)).collect()
}

pub fn edge(way: Way, node: NodeId) -> Edge {
    Edge { way, to: To::Node(node) }
}

impl Solver<'_> {
    pub fn exits(&mut self, node: NodeId, mut before: State) -> Exits {
        let Some(id) = Nodes::stmt(node) else { return self.hub_exits(node, &before) };
        self.loosen(node, id, &mut before);
        self.states[node] = Some(before.clone());
        let after = self.perform(id, &before);
        let mut exits = self.statement_exits(node, id, after.clone());
        let is_quiet = matches!(
            self.listing.stmt(id),
            Stmt::Rem(_) | Stmt::Empty | Stmt::Data(_) | Stmt::DefFn { .. }
        );
        let is_open = self.listing.accidents.has_open_jumps(self.setting.plain);
        if is_open || before.get(TRAP).content != Content::Nothing && !is_quiet {
            before.join(&after);
            exits.iter().for_each(|(_, state)| _ = before.join(state));
            let hub = if is_open { Hub::AnyStatement } else { Hub::Trap };
            exits.push((edge(Way::Unseen, Nodes::hub(hub)), before));
        }
        exits
    }

    fn hub_exits(&mut self, node: NodeId, state: &State) -> Exits {
        let entrances =
            |ids: &mut dyn Iterator<Item = StmtId>| ids.map(|id| self.nodes.entrance(id)).collect();
        let targets: Vec<NodeId> = match Nodes::as_hub(node) {
            Some(Hub::Start) if self.setting.plain => vec![Nodes::hub(Hub::AnyLine)],
            Some(Hub::Start) => entrances(&mut self.setting.start.into_iter()),
            Some(Hub::AnyLine) => entrances(&mut self.listing.line_starts().iter().copied()),
            Some(Hub::AnyStatement) => entrances(&mut self.listing.ids()),
            Some(Hub::Trap) | None => self.handlers.iter().copied().collect(),
        };
        targets.into_iter().map(|target| (edge(Way::Dispatch, target), state.clone())).collect()
    }

    /// The edge to a statement, or off the end if there is none.
    pub fn toward(&self, way: Way, from: NodeId, to: Option<StmtId>, last: StmtId) -> Edge {
        Edge { way, to: to.map_or(To::End(last), |id| To::Node(self.nodes.beside(from, id))) }
    }

    fn statement_exits(&mut self, node: NodeId, id: StmtId, state: State) -> Exits {
        let listing = self.listing;
        let onward = self.toward(Way::Onward, node, listing.after(id), id);
        let otherwise = self.toward(Way::Otherwise, node, listing.next_line(id), id);
        let anywhere = edge(Way::Dispatch, Nodes::hub(Hub::AnyStatement));
        match listing.stmt(id) {
            _ if listing.entries[id].is_guard => vec![(onward, state.clone()), (otherwise, state)],
            Stmt::If(condition) => {
                let mut narrower = self.narrower(&state);
                let taken = [(onward, true), (otherwise, false)].into_iter();
                let exits: Exits = taken
                    .filter_map(|(edge, holds)| {
                        Some((edge, narrower.assume(state.clone(), condition, holds)?))
                    })
                    .collect();
                if exits.is_empty() { vec![(otherwise, state)] } else { exits }
            }
            Stmt::For { .. } => self.start_loop(node, id, state),
            Stmt::Next(_) => self.end_pass(node, id, state),
            Stmt::GoTo(target) => {
                let edges =
                    match (listing.fixed_line(target), self.few_targets(node, target, &state)) {
                        (Some(line), _) => {
                            vec![self.toward(Way::Jump, node, listing.find_line(line), id)]
                        }
                        (None, Some(few)) => few
                            .into_iter()
                            .map(|to| self.toward(Way::Jump, node, Some(to), id))
                            .collect(),
                        (None, None) => self
                            .entrances(target, &state)
                            .into_iter()
                            .map(|to| edge(Way::Dispatch, to))
                            .collect(),
                    };
                edges.into_iter().map(|edge| (edge, state.clone())).collect()
            }
            Stmt::GoSub(target) => self.go_sub(node, id, target, &state),
            Stmt::Run(target) => {
                // The line number was worked out before the variables went.
                let before = self.states[node].clone().unwrap_or_else(|| state.clone());
                let way = if listing.model == Model::Zx81 { Way::Dispatch } else { Way::Restart };
                let targets = match target {
                    Some(target) => self.entrances(target, &before),
                    None => vec![self.nodes.entrance(0)],
                };
                targets.into_iter().map(|to| (edge(way, to), state.clone())).collect()
            }
            // CLEAR empties the GO SUB stack, which Rust's stack must follow.
            Stmt::Clear(_) if listing.model != Model::Zx81 && self.nodes.is_in_subroutine(id) => {
                match listing.after(id) {
                    Some(next) => vec![(edge(Way::Restart, self.nodes.entrance(next)), state)],
                    None => vec![(onward, state)],
                }
            }
            Stmt::Tape { action: TapeAction::Merge, .. }
                if listing.accidents.merges_from_its_tape && listing.after(id).is_some() =>
            {
                vec![(edge(Way::Restart, self.nodes.entrance(id + 1)), state)]
            }
            Stmt::Continue => vec![(edge(Way::Dispatch, self.nodes.entrance(0)), state)],
            Stmt::OnErrContinue => vec![(anywhere, state.clone()), (onward, state)],
            Stmt::OnErrGoTo(target) => {
                for handler in self.entrances(target, &state) {
                    if self.handlers.insert(handler) {
                        self.waiting.insert(Nodes::hub(Hub::Trap));
                    }
                }
                vec![(onward, state)]
            }
            Stmt::Stop if !self.nodes.may_continue_after(listing, id) => Vec::new(),
            Stmt::Return | Stmt::New | Stmt::Nonsense => Vec::new(),
            Stmt::Tape {
                action: TapeAction::Load, content: TapeContent::Program { .. }, ..
            } => Vec::new(),
            Stmt::Tape {
                action: TapeAction::Save, content: TapeContent::Program { line }, ..
            } if listing.loads_a_program() => {
                let resumed = match line {
                    Some(line) => self.entrances(line, &state),
                    None if listing.model == Model::Zx81 => listing
                        .after(id)
                        .map(|next| self.nodes.entrance(next))
                        .into_iter()
                        .collect(),
                    None => vec![self.nodes.entrance(0)],
                };
                resumed
                    .into_iter()
                    .map(|to| edge(Way::Unseen, to))
                    .chain([onward])
                    .map(|edge| (edge, state.clone()))
                    .collect()
            }
            _ => vec![(onward, state)],
        }
    }

    /// The targets of a computed jump, if a `match` can list them.
    fn few_targets(
        &mut self,
        node: NodeId,
        target: &Expr,
        state: &State,
    ) -> Option<BTreeSet<StmtId>> {
        let lines = self.scope(state).range(target);
        let is_narrow =
            lines.values(MOST_CASES).is_some() || lines.high - lines.low < MOST_CASES as f64;
        let targets = landings(self.listing, lines);
        let is_sparse = lines.stride >= 10 && targets.len() <= MOST_CASES;
        if self.setting.plain || !(is_narrow || is_sparse) {
            self.choices.wild.insert(node);
        }
        (!self.choices.wild.contains(&node) && !targets.is_empty()).then_some(targets)
    }

    /// The nodes by which the state machine may enter the line that `target` gives.
    fn entrances(&self, target: &Expr, state: &State) -> Vec<NodeId> {
        let targets = match self.listing.fixed_line(target) {
            Some(line) => self.listing.find_line(line).into_iter().collect(),
            None => landings(self.listing, self.scope(state).range(target)),
        };
        if targets.len() > MOST_TARGETS
            || targets.len() > 8 && targets.len() == self.listing.line_starts().len()
        {
            return vec![Nodes::hub(Hub::AnyLine)];
        }
        targets.into_iter().map(|id| self.nodes.entrance(id)).collect()
    }

    fn go_sub(&mut self, node: NodeId, id: StmtId, target: &Expr, state: &State) -> Exits {
        let known = match self.listing.fixed_line(target) {
            Some(line) => self.listing.find_line(line).map(|start| BTreeSet::from([start])),
            None => self.few_targets(node, target, state),
        };
        let is_call =
            known.is_some() && !self.setting.plain && !self.choices.pushed.contains(&node);
        let starts = match known {
            Some(starts) if is_call || self.listing.fixed_line(target).is_some() => {
                starts.into_iter().map(Nodes::main).collect()
            }
            _ => self.entrances(target, state),
        };
        let mut exits = Exits::new();
        for start in starts {
            exits.push((edge(if is_call { Way::Call } else { Way::Push }, start), state.clone()));
            if is_call {
                let onward = edge(Way::Onward, self.nodes.beside(node, id + 1));
                exits.extend(
                    self.after_return(node, Callee { start, by_any_way: false }, state)
                        .map(|state| (onward, state)),
                );
            }
            if !is_call || self.choices.unwound.contains(&node) {
                let resume = edge(Way::Resume, self.nodes.entrance(id + 1));
                exits.extend(
                    self.after_return(node, Callee { start, by_any_way: true }, state)
                        .map(|state| (resume, state)),
                );
            }
        }
        // The ROM stacks the return address before it refuses the line, so ON ERR's handler can RETURN.
        let lines = self.scope(state).range(target);
        if state.get(TRAP).content != Content::Nothing && (lines.low < 0.0 || lines.high > 61439.0)
        {
            let handler = Callee { start: Nodes::hub(Hub::Trap), by_any_way: true };
            let resume = edge(Way::Resume, self.nodes.entrance(id + 1));
            exits.extend(self.after_return(node, handler, state).map(|state| (resume, state)));
        }
        exits
    }

    /// The caller's state, with what the subroutine may have changed taken from its RETURNs.
    fn after_return(&mut self, site: NodeId, callee: Callee, at_call: &State) -> Option<State> {
        if self.setting.plain {
            return Some(at_call.clone());
        }
        let summary = self.calls.summary(callee);
        if self.subscribed.insert((site, callee)) {
            summary
                .returns
                .iter()
                .for_each(|&end| _ = self.callers.entry(end).or_default().insert(site));
        }
        let mut ends = summary.returns.iter().filter_map(|&end| self.states[end].as_ref());
        let mut at_return = ends.next()?.clone();
        ends.for_each(|end| _ = at_return.join(end));
        let mut state = at_call.clone();
        for symbol in summary.changes.ones() {
            let (before, after) = (at_call.get(symbol), at_return.get(symbol));
            let may_be_unset = after.may_be_unset && (before.may_be_unset || summary.clears);
            state.put(symbol, Fact { may_be_unset, ..after });
        }
        Some(state)
    }
}
