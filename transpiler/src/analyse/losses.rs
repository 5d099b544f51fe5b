//! Finds where a damaged tape stops its program, so that a port can stop there in one line that its
//! owner may delete.
//!
//! Some tapes have an end marker among their variables. The ROM makes each new variable beyond that
//! marker, and never finds it again, until CLEAR or RUN makes the area afresh.
//!
//! ```text
//! 10 INPUT m                  m was not saved, so it is lost
//! 20 PRINT m                  report 2: this read is found
//! 30 PRINT m+1                this one is never reached
//! ```

use super::Analysis;
use super::globals::Bounds;
use super::graph::{Hub, NodeId, Nodes};
use super::start::saved;
use super::symbols::{Symbol, SymbolSet};
use crate::ast::{Stmt, TapeContent, Target};
use bas2rs_runtime::prelude::has_early_end;
use std::collections::BTreeMap;

/// The variables that may exist.
#[derive(Clone, PartialEq)]
enum Existing {
    Only(SymbolSet),
    /// The marker may have gone.
    Any,
}

impl Existing {
    fn joined(&self, other: &Existing) -> Existing {
        match (self, other) {
            (Existing::Only(own), Existing::Only(others)) => Existing::Only(own | others),
            _ => Existing::Any,
        }
    }
}

/// The first statements that are sure to need a lost variable, and that variable.
pub fn first_losses(analysis: &Analysis) -> BTreeMap<NodeId, Symbol> {
    let listing = analysis.listing;
    let mut losses = BTreeMap::new();
    if !has_early_end(listing.model, &listing.image.variables) {
        return losses;
    }
    let mut at_start = listing.symbols.empty_set();
    at_start.extend(saved(listing).into_iter().map(|(symbol, _)| symbol));
    let (start, followers) = (Nodes::hub(Hub::Start), analysis.followers());
    let mut before = BTreeMap::from([(start, Existing::Only(at_start))]);
    let mut waiting = vec![start];
    while let Some(node) = waiting.pop() {
        if let Some(lost) = lost_read(analysis, node, &before[&node]) {
            losses.insert(node, lost);
            continue;
        }
        losses.remove(&node);
        let after = existing_after(analysis, node, &before[&node]);
        for &next in &followers[node] {
            let joined = before.get(&next).unwrap_or(&after).joined(&after);
            if before.insert(next, joined.clone()) != Some(joined) {
                waiting.push(next);
            }
        }
    }
    losses
}

fn lost_read(analysis: &Analysis, node: NodeId, existing: &Existing) -> Option<Symbol> {
    let Existing::Only(existing) = existing else { return None };
    let (listing, id) = (analysis.listing, Nodes::stmt(node)?);
    let (stmt, mut needed) = (listing.stmt(id), Vec::new());
    for operand in listing.evaluated(id) {
        operand.walk(&mut |part| needed.extend(listing.symbols.read_by(part)));
    }
    for target in stmt.targets() {
        if !target.operands().is_empty() {
            needed.push(listing.symbols.of_target(target));
        }
    }
    needed.into_iter().find(|&symbol| !existing[symbol])
}

/// DIM deletes the old array and makes a new one, and LET does the same with a simple string.
fn existing_after(analysis: &Analysis, node: NodeId, before: &Existing) -> Existing {
    let (Existing::Only(existing), Some(stmt)) = (before, analysis.stmt(node)) else {
        return before.clone();
    };
    let (symbols, mut existing) = (&analysis.listing.symbols, existing.clone());
    match stmt {
        Stmt::Clear(_) | Stmt::Run(_) => return Existing::Any,
        Stmt::Tape { content: TapeContent::Program { .. } | TapeContent::Data { .. }, .. } => {
            return Existing::Any;
        }
        Stmt::Dim { .. } => symbols.assigned_by(stmt).for_each(|array| existing.remove(array)),
        _ => {}
    }
    for target in stmt.targets() {
        let symbol = symbols.of_target(target);
        let is_simple = analysis.flow.globals.bounds[symbol] == Bounds::Never;
        if is_simple && matches!(target, Target::Text(_, parts) if parts.is_empty()) {
            existing.remove(symbol);
        }
    }
    Existing::Only(existing)
}
