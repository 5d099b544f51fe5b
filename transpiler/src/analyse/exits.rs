//! Where each statement can lead, and with what state.

use super::calls::Callee;
use super::flow::Solver;
use super::graph::{Edge, Hub, NodeId, Nodes, To, Way};
use super::likely::Likely;
use super::listing::{Listing, StmtId};
use super::range::Range;
use super::state::{Content, Fact, State};
use super::symbols::TRAP;
use crate::ast::{Expr, Leads, Stmt, TapeAction, TapeContent};
use bas2rs_runtime::Family;
use std::collections::BTreeSet;

pub type Exits = Vec<(Edge, State)>;

/// A computed jump with more values than this is unresolved: only its likely targets are listed.
const MOST_CASES: usize = 64;
/// With more targets than this, RUN or ON ERR is taken to reach every line, and so is an unresolved jump.
const MOST_TARGETS: usize = 250;
/// What each arm of an unresolved jump costs, in steps of the budget: it lengthens the output too.
const STEPS_FOR_AN_ARM: usize = 8;

/// The statements that a jump to any of these line numbers lands on, as far as one more than `most`.
fn landings(listing: &Listing, lines: Range, most: usize) -> BTreeSet<StmtId> {
    let lines = if lines.fits_i32() {
        lines
    } else {
        Range::integers(lines.low.floor().max(0.0), lines.high.ceil().clamp(0.0, 65535.0))
    };
    let landing = |least: f64| listing.find_line(lines.between(least, 65535.0)?.low as u16);
    std::iter::successors(landing(0.0), |&id| {
        landing(f64::from(listing.entries[id].place.line) + 1.0)
    })
    .take(most + 1)
    .collect()
}

pub fn edge(way: Way, node: NodeId) -> Edge {
    Edge { way, to: To::Node(node) }
}

impl<'a> Solver<'a> {
    pub fn exits(&mut self, node: NodeId, mut before: State) -> Exits {
        let Some(id) = Nodes::stmt(node) else { return self.hub_exits(node, &before) };
        self.loosen(node, id, &mut before);
        self.states[node] = Some(before.clone());
        let after = self.perform(id, &before);
        let mut exits = self.statement_exits(node, id, after.clone());
        let (is_quiet, is_open) = (self.listing.stmt(id).is_inert(), self.setting.open_jumps);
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
            Some(Hub::Start) if self.setting.plain => {
                let inside_a_line = self.listing.resumption().map(|id| self.nodes.entrance(id));
                [Nodes::hub(Hub::AnyLine)].into_iter().chain(inside_a_line).collect()
            }
            Some(Hub::Start) => {
                entrances(&mut self.setting.start.into_iter().chain(self.listing.resumption()))
            }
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
        let edges = match listing.stmt(id).leads() {
            _ if listing.entries[id].is_guard => vec![onward, otherwise],
            Leads::Onward => self.ways_onward(id, onward, &state),
            Leads::Branch(condition) => return self.branch(condition, [onward, otherwise], state),
            Leads::IntoLoop(_) => return self.start_loop(node, id, state),
            Leads::RoundLoop(_) => return self.end_pass(node, id, state),
            Leads::Call(target) => return self.go_sub(node, id, target, &state),
            Leads::Jump(target) => match listing.fixed_line(target) {
                Some(line) => vec![self.toward(Way::Jump, node, listing.find_line(line), id)],
                None if self.setting.plain => vec![edge(Way::Dispatch, Nodes::hub(Hub::AnyLine))],
                None => {
                    let targets = self.targets(node, id, target, &state).into_iter();
                    targets.map(|to| self.toward(Way::Jump, node, Some(to), id)).collect()
                }
            },
            Leads::Restart(target) => {
                // The line number was worked out before the variables went.
                let before = self.states[node].clone().unwrap_or_else(|| state.clone());
                let way = if self.clear_empties_stack() { Way::Restart } else { Way::Dispatch };
                let targets = match target {
                    Some(target) => self.entrances(target, &before),
                    None => vec![self.nodes.entrance(0)],
                };
                targets.into_iter().map(|to| edge(way, to)).collect()
            }
            Leads::Trap(target) => {
                for handler in self.entrances(target, &state) {
                    if self.handlers.insert(handler) {
                        self.waiting.insert(Nodes::hub(Hub::Trap));
                    }
                }
                vec![onward]
            }
            Leads::Retry => vec![edge(Way::Dispatch, Nodes::hub(Hub::AnyStatement)), onward],
            Leads::Resume => vec![edge(Way::Dispatch, self.nodes.entrance(0))],
            Leads::Stop if self.nodes.may_continue_after(listing, id) => vec![onward],
            Leads::Stop | Leads::Return | Leads::Nowhere => Vec::new(),
        };
        edges.into_iter().map(|edge| (edge, state.clone())).collect()
    }

    fn clear_empties_stack(&self) -> bool {
        self.listing.model.family() == Family::Colour
    }

    fn branch(&mut self, condition: &Expr, [onward, otherwise]: [Edge; 2], state: State) -> Exits {
        let (is_port, mut exits) = (self.listing.port.is_some(), Exits::new());
        let mut narrower = self.narrower(&state);
        for (edge, holds) in [(onward, true), (otherwise, false)] {
            match narrower.assume(state.clone(), condition, holds) {
                Some(narrowed) => exits.push((edge, narrowed)),
                // A port keeps a branch that is never taken, since its owner may edit the test.
                None if is_port => exits.push((edge, state.clone())),
                None => {}
            }
        }
        if exits.is_empty() { vec![(otherwise, state)] } else { exits }
    }

    /// The edges to the next statement. Some go through the state machine, and a SAVE may be resumed later.
    fn ways_onward(&self, id: StmtId, onward: Edge, state: &State) -> Vec<Edge> {
        let listing = self.listing;
        let next = listing.after(id).map(|next| self.nodes.entrance(next));
        let restarts = match listing.stmt(id) {
            Stmt::Clear(_) => self.clear_empties_stack() && self.nodes.is_in_subroutine(id),
            Stmt::Tape { action: TapeAction::Merge, .. } => listing.accidents.merges_from_its_tape,
            _ => false,
        };
        if restarts && let Some(next) = next {
            let skipping = self.line_after_merge(id).map(|kept| edge(Way::Unseen, kept));
            return [edge(Way::Restart, next)].into_iter().chain(skipping).collect();
        }
        let mut edges = vec![onward];
        if let Stmt::Tape {
            action: TapeAction::Save, content: TapeContent::Program { line }, ..
        } = listing.stmt(id)
            && listing.port.is_some()
        {
            let resumed = match (line, listing.model.family()) {
                (Some(line), _) => self.entrances(line, state),
                (None, Family::Colour) => vec![self.nodes.entrance(0)],
                (None, Family::Zx81) => Vec::from_iter(next),
            };
            edges.extend(resumed.into_iter().map(|to| edge(Way::Unseen, to)));
        }
        edges
    }

    /// In a port, the first later line that a MERGE has left alone, where the ROM goes on.
    fn line_after_merge(&self, id: StmtId) -> Option<NodeId> {
        let listing = self.listing;
        if listing.port.is_none() || !listing.stmt(id).moves_program(TapeAction::Merge) {
            return None;
        }
        let is_kept = |&start: &StmtId| {
            !listing.image.merged_numbers.contains(&listing.entries[start].place.line)
        };
        let later = &listing.line_starts()[listing.entries[id].line + 1..];
        later.iter().copied().find(is_kept).map(|start| self.nodes.entrance(start))
    }

    /// The targets that a computed jump's `match` lists.
    fn targets(
        &mut self,
        node: NodeId,
        id: StmtId,
        target: &'a Expr,
        state: &State,
    ) -> BTreeSet<StmtId> {
        let (listing, lines) = (self.listing, self.scope(state).range(target));
        let all = landings(listing, lines, MOST_CASES);
        let is_narrow =
            lines.values(MOST_CASES).is_some() || lines.high - lines.low < MOST_CASES as f64;
        if (is_narrow || lines.stride >= 10 && all.len() <= MOST_CASES || all.len() <= 4)
            && !self.choices.unresolved.contains(&node)
        {
            return all;
        }
        self.choices.unresolved.insert(node);
        let likely = self
            .likely
            .get_or_insert_with(|| Likely::new(listing, self.nodes))
            .targets(id, target, lines);
        let steps = if likely.len() > MOST_TARGETS {
            usize::MAX
        } else {
            STEPS_FOR_AN_ARM * likely.len() + listing.line_starts().len() / 16
        };
        self.choices.spend(steps).map(|()| likely).unwrap_or_default()
    }

    /// The nodes by which the state machine may enter the line that `target` gives.
    fn entrances(&self, target: &Expr, state: &State) -> Vec<NodeId> {
        let targets = match self.listing.fixed_line(target) {
            Some(line) => self.listing.find_line(line).into_iter().collect(),
            None => landings(self.listing, self.scope(state).range(target), MOST_TARGETS),
        };
        if targets.len() > MOST_TARGETS
            || targets.len() > 8 && targets.len() == self.listing.line_starts().len()
        {
            return vec![Nodes::hub(Hub::AnyLine)];
        }
        targets.into_iter().map(|id| self.nodes.entrance(id)).collect()
    }

    fn go_sub(&mut self, node: NodeId, id: StmtId, target: &'a Expr, state: &State) -> Exits {
        let starts: Vec<NodeId> = match self.listing.fixed_line(target) {
            Some(line) => self.listing.find_line(line).into_iter().map(Nodes::main).collect(),
            None if self.setting.plain => vec![Nodes::hub(Hub::AnyLine)],
            None => self.targets(node, id, target, state).into_iter().map(Nodes::main).collect(),
        };
        let is_call = !self.setting.plain && !self.choices.pushed.contains(&node);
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
        self.in_use.insert(callee);
        let summary = self.calls.summary(callee)?;
        let family = Callee { start: summary.returns[0], ..callee };
        let ending = self.endings.entry(family).or_default();
        if ending.calls.is_empty() {
            for &end in summary.returns.iter() {
                self.families.entry(end).or_default().push(family);
                self.states[end]
                    .iter()
                    .for_each(|state| _ = State::join_into(&mut ending.state, state));
            }
        }
        ending.calls.insert((site, callee));
        let at_return = ending.state.as_ref()?;
        self.choices.spend(summary.changes.count_ones(..) / 32)?;
        let mut state = at_call.clone();
        for symbol in summary.changes.ones() {
            let (before, after) = (at_call.get(symbol), at_return.get(symbol));
            let may_be_unset = after.may_be_unset && (before.may_be_unset || summary.clears);
            state.put(symbol, Fact { may_be_unset, ..after });
        }
        Some(state)
    }
}
