//! Which stored variables may still be read after each node.
//!
//! The counter of a Rust `for` is no stored variable while its loop runs: it is live there only if
//! something outside the loop's own statements looks at it.

use super::counted::CountedLoops;
use crate::analyse::Analysis;
use crate::analyse::access::Sight;
use crate::analyse::graph::{NodeId, Way};
use crate::analyse::state::Content;
use crate::analyse::symbols::{Class, SymbolSet};
use crate::ast::{Stmt, Target};
use bas2rs_runtime::Model;
use std::collections::BTreeSet;

pub struct Liveness {
    /// Live before each node.
    pub before: Vec<SymbolSet>,
    /// Read on the way from each node, before the subroutine that it is in returns.
    pub exposed: Vec<SymbolSet>,
    /// What each node reads by way of the `Variables` struct, whatever else holds it.
    pub seen: Vec<SymbolSet>,
    pub sights: Vec<Sight>,
    read: Vec<SymbolSet>,
    written: Vec<SymbolSet>,
}

impl Liveness {
    pub fn new(analysis: &Analysis, loops: &CountedLoops, counts_frames: bool) -> Liveness {
        let (listing, count) = (analysis.listing, analysis.nodes.count());
        let none = || vec![SymbolSet::new(); count];
        let mut live = Liveness {
            before: none(),
            exposed: none(),
            seen: none(),
            sights: vec![Sight::Nothing; count],
            read: none(),
            written: none(),
        };
        if analysis.setting.plain {
            return live;
        }
        for (node, id, scope) in analysis.statements() {
            let (stmt, mut reads) = (listing.stmt(id), scope.reads(id));
            // Whether one more return address fits depends on the size of the variables.
            if counts_frames && listing.model != Model::Ts2068 && matches!(stmt, Stmt::GoSub(_)) {
                reads.sight = Sight::Bytes;
            }
            let mut seen = listing.symbols.empty_set();
            seen.extend(reads.distant);
            if reads.sight != Sight::Nothing {
                let is_shown = |&symbol: &usize| {
                    reads.sight == Sight::Bytes || listing.symbols.class(symbol) != Class::Loop
                };
                let exists = |&symbol: &usize| scope.state.get(symbol).content != Content::Nothing;
                seen.extend(listing.symbols.variables().filter(is_shown).filter(exists));
            }
            let (mut read, mut written) = (seen.clone(), listing.symbols.empty_set());
            if loops.closed_by(node).is_none() {
                read.extend(
                    reads
                        .direct
                        .into_iter()
                        .filter(|&symbol| loops.counting(node, symbol).is_none()),
                );
            }
            let numbers =
                stmt.targets().into_iter().filter(|target| matches!(target, Target::Number(_)));
            written.extend(numbers.map(|target| listing.symbols.of_target(target)));
            if let Some((counter, record)) = scope.counter(id) {
                written.insert(counter);
                written.set(record, matches!(stmt, Stmt::For { .. }));
            }
            (live.seen[node], live.read[node], live.written[node], live.sights[node]) =
                (seen, read, written, reads.sight);
        }
        live.solve(analysis, false);
        live.exposed = live.before.clone();
        live.solve(analysis, true);
        live
    }

    /// Live after a RETURN: what its callers go on to read.
    pub fn after_return(&self, analysis: &Analysis, node: NodeId) -> SymbolSet {
        let mut live = SymbolSet::new();
        let sites = analysis.flow.callers.get(&node).into_iter().flatten();
        let landings = sites
            .flat_map(|&site| analysis.edges(site))
            .filter(|edge| matches!(edge.way, Way::Onward | Way::Resume));
        landings
            .filter_map(|edge| edge.node())
            .for_each(|landing| live.union_with(&self.before[landing]));
        live
    }

    fn solve(&mut self, analysis: &Analysis, past_returns: bool) {
        let mut sources = analysis.sources(|_| true);
        for (&end, sites) in analysis.flow.callers.iter().filter(|_| past_returns) {
            let landings =
                sites.iter().flat_map(|&site| analysis.edges(site)).filter_map(|edge| edge.node());
            landings.for_each(|landing| sources[landing].push(end));
        }
        let mut waiting: BTreeSet<NodeId> = analysis.reached().collect();
        while let Some(node) = waiting.pop_last() {
            let mut live =
                if past_returns { self.after_return(analysis, node) } else { SymbolSet::new() };
            let mut despite_writes = self.read[node].clone();
            for (way, next) in
                analysis.edges(node).filter_map(|edge| Some((edge.way, edge.node()?)))
            {
                match way {
                    Way::Call | Way::Push if past_returns => live.union_with(&self.exposed[next]),
                    Way::Unseen => despite_writes.union_with(&self.before[next]),
                    _ => live.union_with(&self.before[next]),
                }
            }
            live.difference_with(&self.written[node]);
            live.union_with(&despite_writes);
            if !live.is_subset(&self.before[node]) {
                self.before[node].union_with(&live);
                waiting.extend(&sources[node]);
            }
        }
    }
}
