//! FOR and NEXT on ranges.

use super::exits::{Exits, edge};
use super::flow::Solver;
use super::globals::Cell;
use super::graph::{Hub, NodeId, Nodes, Way};
use super::listing::StmtId;
use super::range::{HUGE, Range};
use super::state::{Content, Fact, Fors, State};
use super::symbols::{Class, Symbol};
use super::values::Scope;
use crate::ast::Stmt;

/// With nothing assumed, a NEXT that has more FORs than this is taken to go anywhere.
const FEW: usize = 8;

/// The operands of a FOR.
#[derive(Clone, Copy)]
pub struct Count {
    pub from: Range,
    pub limit: Range,
    pub step: Range,
}

impl Count {
    pub fn may_be_skipped(self) -> bool {
        split(self.from, self.limit, self.step).1.is_some()
    }
}

impl Scope<'_> {
    pub fn count(&self, id: StmtId) -> Option<Count> {
        let Stmt::For { from, to, step, .. } = self.listing.stmt(id) else { return None };
        let step_leaks = step.as_ref().is_some_and(|step| self.leaks_operand(step));
        let from =
            if step_leaks || self.leaks_operand(to) { Range::anything() } else { self.range(from) };
        let limit = if step_leaks { Range::anything() } else { self.range(to) };
        let step = step.as_ref().map_or(Range::integers(1.0, 1.0), |step| self.range(step));
        Some(Count { from, limit, step })
    }

    /// The counter of a FOR or NEXT, and the symbol for its limit, step and line.
    pub fn counter(&self, id: StmtId) -> Option<(Symbol, Symbol)> {
        let (Stmt::For { counter, .. } | Stmt::Next(counter)) = self.listing.stmt(id) else {
            return None;
        };
        let symbols = &self.listing.symbols;
        Some((symbols.get(Class::Number, counter), symbols.get(Class::Loop, counter)))
    }

    /// The FORs that a NEXT may go back to.
    pub fn open_loops(&self, next: StmtId) -> Vec<StmtId> {
        let known = match self.counter(next).map(|(_, record)| self.state.get(record).content) {
            _ if self.blind => None,
            Some(Content::Loop(fors)) => fors.list(),
            _ => Some(Vec::new()),
        };
        known.unwrap_or_else(|| {
            self.listing.fors_of(next).take(if self.blind { FEW + 1 } else { usize::MAX }).collect()
        })
    }
}

/// The values of a counter that go round again, and those that end the loop.
fn split(counter: Range, limit: Range, step: Range) -> (Option<Range>, Option<Range>) {
    if limit.slip || step.low < 0.0 && step.high >= 0.0 {
        return (Some(counter), Some(counter));
    }
    let is_exact = counter.integer && limit.fits_i32();
    let (low, high) = if is_exact { (limit.low, limit.high) } else { limit.blurred() };
    let gap = if is_exact { 1.0 } else { 0.0 };
    if step.low >= 0.0 {
        (counter.between(-HUGE, high), counter.between(low + gap, HUGE))
    } else {
        (counter.between(low, HUGE), counter.between(-HUGE, high - gap))
    }
}

fn with(state: &State, counter: Symbol, range: Range) -> State {
    let mut state = state.clone();
    state.put_number(counter, range);
    state
}

impl Solver<'_> {
    pub fn start_loop(&mut self, node: NodeId, id: StmtId, mut state: State) -> Exits {
        let scope = self.scope(&state);
        let (Some(Count { from, limit, step }), Some((counter, record))) =
            (scope.count(id), scope.counter(id))
        else {
            return Exits::new();
        };
        self.globals.grow(Cell::Limit(id), limit);
        self.globals.grow(Cell::Step(id), step);
        self.landmarks.add(counter, limit.low);
        self.landmarks.add(counter, limit.high);
        state.put(record, Fact::set(Content::Loop(Fors::one(id))));
        let (first, skipped) = split(from, limit, step);
        let mut exits = Exits::new();
        if let Some(first) = first {
            let body = self.toward(Way::Onward, node, Some(id + 1), id);
            exits.push((body, with(&state, counter, every_pass(first, limit, step))));
        }
        if let Some((skipped, next)) = skipped.zip(self.listing.next_below(id)) {
            exits.push((
                self.toward(Way::Otherwise, node, self.listing.after(next), next),
                with(&state, counter, skipped),
            ));
        }
        exits
    }

    pub fn end_pass(&mut self, node: NodeId, id: StmtId, mut state: State) -> Exits {
        let scope = self.scope(&state);
        let Some((counter, record)) = scope.counter(id) else { return Exits::new() };
        let (value, open) = (scope.variable(counter), scope.open_loops(id));
        let partner = self.listing.partner(id).filter(|start| open.contains(start));
        let is_first_next = partner.and_then(|start| self.listing.next_below(start)) == Some(id);
        let onward = self.toward(Way::Onward, node, self.listing.after(id), id);
        let is_changeable = self.listing.finds_its_variables;
        let counts: Vec<_> = open
            .iter()
            .map(|&start| (start, scope.cell(Cell::Limit(start)), scope.cell(Cell::Step(start))))
            .collect();
        state.put(record, Fact { may_be_unset: false, ..state.get(record) });
        let mut exits = Exits::new();
        for (start, limit, step) in counts {
            let (limit, step) =
                if is_changeable { (Range::anything(), Range::anything()) } else { (limit, step) };
            let stepped = value.plus(step).range.on(self.listing.model);
            let (again, done) = split(stepped, limit, step);
            let is_partner = partner == Some(start);
            let mut state = state.clone();
            state.put(record, Fact::set(Content::Loop(Fors::one(start))));
            // A loop keeps its shape even if it runs once or never ends.
            if let Some(again) = again.or((is_partner && is_first_next).then_some(value)) {
                let back = if self.setting.plain && open.len() > FEW {
                    edge(Way::Dispatch, Nodes::hub(Hub::AnyStatement))
                } else if !self.setting.plain && (is_partner || open.len() == 1) {
                    edge(Way::Repeat, self.nodes.beside(node, start + 1))
                } else {
                    edge(Way::Dispatch, self.nodes.entrance(start + 1))
                };
                exits.push((back, with(&state, counter, again)));
            }
            if let Some(done) = done.or(is_partner.then_some(stepped)) {
                exits.push((onward, with(&state, counter, done)));
            }
        }
        exits
    }
}

/// The counter's range over a whole loop with a modest limit, which saves finding it pass by pass.
fn every_pass(first: Range, limit: Range, step: Range) -> Range {
    let sample = first.join(first.plus(step).range);
    if limit.magnitude() > 65535.0 || limit.slip || sample.slip {
        return first;
    }
    let (low, high) =
        if limit.fits_i32() && sample.integer { (limit.low, limit.high) } else { limit.blurred() };
    let stride = f64::from(sample.stride.max(1));
    let whole = if step.low >= 0.0 {
        sample.stretched(first.low, high)
    } else if step.high < 0.0 && sample.integer {
        sample.stretched(first.high - ((first.high - low) / stride).floor() * stride, first.high)
    } else {
        return first;
    };
    first.join(whole)
}
