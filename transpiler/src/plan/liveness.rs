//! Which stored variables may still be read after each node.
//!
//! A call passes over what its subroutine never changes. What it may change is live at the RETURN if
//! any caller reads it afterwards, just as if the subroutine returned it.
//!
//! The counter of a Rust `for` is no stored variable while its loop runs: it is live there only if
//! something outside the loop's own statements looks at it.

use super::counted::CountedLoops;
use crate::analyse::Analysis;
use crate::analyse::access::Observation;
use crate::analyse::graph::{NodeId, Nodes, Way};
use crate::analyse::state::Content;
use crate::analyse::symbols::{Class, Symbol, SymbolSet};
use crate::ast::Stmt;
use std::collections::BTreeSet;

/// What one node does with the variables.
#[derive(Clone, Default)]
pub struct Usage {
    /// Those that its own code reads.
    pub named: Vec<Symbol>,
    /// Those that it reads by way of the `Variables` struct.
    pub seen: SymbolSet,
    pub written: Vec<Symbol>,
    pub observation: Observation,
}

pub struct Liveness {
    pub usages: Vec<Usage>,
    /// Live before each node.
    pub before: Vec<SymbolSet>,
    /// Live at the RETURNs of each family.
    pub returned: Vec<SymbolSet>,
    /// The families that each node is a RETURN of, and those that it calls.
    pub ended: Vec<Vec<usize>>,
    pub called: Vec<Vec<usize>>,
}

impl Liveness {
    pub fn new(analysis: &Analysis, loops: &CountedLoops) -> Liveness {
        let (count, families) = (analysis.nodes.count(), &analysis.flow.families);
        let mut live = Liveness {
            usages: vec![Usage::default(); count],
            before: vec![SymbolSet::new(); count],
            returned: vec![SymbolSet::new(); families.len()],
            ended: vec![Vec::new(); count],
            called: vec![Vec::new(); count],
        };
        if !analysis.setting.plain {
            for (index, family) in families.iter().enumerate() {
                family.returns.iter().for_each(|&end| live.ended[end].push(index));
                family.sites.iter().for_each(|site| live.called[site.0].push(index));
            }
            live.called.iter_mut().for_each(Vec::dedup);
            live.note_usages(analysis, loops);
            live.solve(analysis);
        }
        live
    }

    fn note_usages(&mut self, analysis: &Analysis, loops: &CountedLoops) {
        let (listing, symbols) = (analysis.listing, &analysis.listing.symbols);
        for (node, id, scope) in analysis.statements() {
            let (stmt, reads, usage) =
                (listing.stmt(id), analysis.reads(&scope, id), &mut self.usages[node]);
            usage.observation =
                if analysis.hands_over(node) { Observation::Bytes } else { reads.observation };
            let is_shown = |&symbol: &Symbol| {
                (usage.observation == Observation::Bytes || symbols.class(symbol) != Class::Loop)
                    && scope.state.get(symbol).content != Content::Nothing
            };
            usage.seen = reads.distant.into_iter().collect();
            if usage.observation != Observation::Nothing {
                usage.seen.extend(symbols.variables().filter(is_shown));
            }
            let is_stored = |&symbol: &Symbol| {
                loops.closed_by(node).is_none() && loops.counting(node, symbol).is_none()
            };
            usage.named = reads.direct.into_iter().filter(is_stored).collect();
            usage.written = stmt.targets().into_iter().map(|to| symbols.of_target(to)).collect();
            usage.written.retain(|&symbol| {
                symbols.class(symbol) == Class::Number || listing.is_plain_string(symbol)
            });
            if let Some((counter, record)) = scope.counter(id) {
                usage.written.extend(
                    [counter].into_iter().chain(matches!(stmt, Stmt::For { .. }).then_some(record)),
                );
            }
        }
    }

    fn solve(&mut self, analysis: &Analysis) {
        let (sources, flow) = (analysis.sources(|_| true), &analysis.flow);
        let mut waiting: BTreeSet<NodeId> = analysis.reached().collect();
        let mut last = NodeId::MAX;
        // Sweeps from the end to the start.
        while let Some(&node) = waiting.range(..last).next_back().or(waiting.last()) {
            waiting.remove(&node);
            last = node;
            let (mut live, mut despite_writes) =
                (analysis.listing.symbols.empty_set(), self.usages[node].seen.clone());
            self.ended[node].iter().for_each(|&family| live.union_with(&self.returned[family]));
            for (way, next) in
                analysis.edges(node).filter_map(|edge| Some((edge.way, edge.node()?)))
            {
                if way.is_structured() { &mut live } else { &mut despite_writes }
                    .union_with(&self.before[next]);
            }
            for &index in &self.called[node] {
                let family = &flow.families[index];
                let mut wanted =
                    if family.by_any_way { despite_writes.clone() } else { live.clone() };
                wanted.intersect_with(&family.changed_by(node, flow));
                if !wanted.is_subset(&self.returned[index]) {
                    self.returned[index].union_with(&wanted);
                    waiting.extend(&family.returns);
                }
            }
            flow.changes.get(&node).inspect(|changes| live.difference_with(changes));
            self.usages[node].written.iter().for_each(|&symbol| live.remove(symbol));
            live.union_with(&despite_writes);
            // A port's CLEAR and RUN leave its variables alone, but nothing may read them afterwards.
            if analysis.listing.port.is_some()
                && Nodes::stmt(node).is_some_and(|id| analysis.listing.clears(id))
            {
                live.clear();
            }
            live.extend(self.usages[node].named.iter().copied());
            if !live.is_subset(&self.before[node]) {
                self.before[node].union_with(&live);
                waiting.extend(&sources[node]);
            }
        }
    }

    pub fn is_live_after(
        &self,
        analysis: &Analysis,
        node: NodeId,
        way: Way,
        symbol: Symbol,
    ) -> bool {
        analysis
            .edges(node)
            .filter(|edge| edge.way == way)
            .filter_map(|edge| edge.node())
            .any(|next| self.before[next].contains(symbol))
    }
}
