//! Finds where the machine must be told that a numeric variable is made: where memory may run out,
//! or something may look at the variables later.

use super::links::Links;
use super::liveness::Liveness;
use crate::analyse::Analysis;
use crate::analyse::access::Observation;
use crate::analyse::globals::Bounds;
use crate::analyse::graph::NodeId;
use crate::analyse::symbols::Class;
use crate::ast::{Expr, Operator, Stmt};
use crate::digraph::reach;

/// More than a ZX81's display file, the stacks and the ROM's margins take.
const RESERVE: f64 = 2048.0;
/// A number with a FOR loop takes this much, and no name is longer than the text.
const BYTES_OF_A_NUMBER: f64 = 19.0;

/// For each node, whether memory may run out or something may look at the variables after it.
pub fn where_numbers_count(analysis: &Analysis, liveness: &Liveness, links: &Links) -> Vec<bool> {
    let count = analysis.nodes.count();
    if analysis.listing.port.is_some() {
        return vec![false; count];
    }
    if analysis.setting.plain || links.counts_frames || may_fill_memory(analysis) {
        return vec![true; count];
    }
    let sources = analysis.sources(|_| true);
    let is_observer = |&node: &NodeId| liveness.usages[node].observation != Observation::Nothing;
    reach(count, analysis.reached().filter(is_observer), |node| {
        // What follows a call follows the RETURNs of its subroutine too.
        let calls = sources[node].iter().flat_map(|&source| &liveness.called[source]);
        let returns = calls.flat_map(|&family| &analysis.flow.families[family].returns);
        sources[node].iter().chain(returns).copied()
    })
}

fn may_fill_memory(analysis: &Analysis) -> bool {
    let (listing, symbols) = (analysis.listing, &analysis.listing.symbols);
    let moves_ramtop = listing.statements().any(|stmt| matches!(stmt, Stmt::Clear(Some(_))));
    let joins_strings =
        listing.mentions(&|expr| matches!(expr, Expr::Binary(Operator::Add, ..)) && expr.is_text());
    let follows_others = analysis.setting.shares_tape || listing.image.snapshot.is_some();
    if moves_ramtop || joins_strings || follows_others {
        return true;
    }
    let mut longest_string: f64 = 0.0;
    for operand in listing.statements().flat_map(Stmt::operands) {
        operand.walk(&mut |part| {
            if let Expr::Text { bytes, .. } = part {
                longest_string = longest_string.max(bytes.len() as f64);
            }
        });
    }
    let (mut bytes, mut strings) = ((listing.text_end + listing.image.variables.len()) as f64, 0.0);
    for symbol in symbols.variables() {
        let elements: f64 = match &analysis.flow.globals.bounds[symbol] {
            Bounds::Never => 0.0,
            Bounds::Between(bounds) => bounds.iter().map(|bound| bound.1).product(),
            Bounds::Unknown => return true,
        };
        bytes += BYTES_OF_A_NUMBER + symbols.name(symbol).len() as f64;
        if symbols.class(symbol) == Class::Text {
            // Any string may be given a copy of the longest.
            longest_string = longest_string.max(elements);
            strings += 1.0;
        } else {
            bytes += 5.0 * elements;
        }
    }
    bytes + strings * longest_string + RESERVE > f64::from(listing.model.spec().ramtop)
}
