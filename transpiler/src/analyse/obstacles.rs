//! What only a finished analysis can tell of a program that must be compiled with nothing assumed.

use super::Analysis;
use super::copies::redirected_lets;
use super::graph::{Edge, Way};
use super::listing::Listing;
use crate::ast::{Expr, Stmt, TapeAction};
use crate::digraph::reach;

/// Why a port must be literal.
pub fn obstacle_to_port(analysis: &Analysis) -> Option<&'static str> {
    let listing = analysis.listing;
    let is_field = |symbol| !listing.is_plain_string(symbol);
    let is_simple_copy = |node| match analysis.stmt(node) {
        Some(Stmt::Let(target, source @ Expr::TextVariable(_, None))) => {
            is_field(listing.symbols.of_target(target))
                && listing.symbols.read_by(source).is_some_and(is_field)
        }
        _ => false,
    };
    let merges_in_subroutine = analysis.statements().any(|(_, id, _)| {
        listing.stmt(id).moves_program(TapeAction::Merge) && analysis.nodes.is_in_subroutine(id)
    });
    if analysis.has_computed_entry() {
        Some("RUN or ON ERR may lead to any line")
    } else if !redirected_lets(analysis).into_iter().all(is_simple_copy) {
        Some("it works out strings while DEFADD points at arguments of its own making")
    } else if merges_in_subroutine && listing.accidents.merges_from_its_tape {
        Some("a subroutine may MERGE another program into it")
    } else {
        None
    }
}

/// Whether a RETURN may find what a 128K's CLEAR or RUN has left of the GO SUB stack. With no
/// analysis to ask, the text decides.
pub fn may_return_after_clear(listing: &Listing, analysis: Option<&Analysis>) -> bool {
    let clears = |stmt: &Stmt| matches!(stmt, Stmt::Clear(_) | Stmt::Run(_));
    if !listing.model.spec().accidents.clear_loses_end_of_stack {
        return false;
    }
    let Some(analysis) = analysis else {
        return listing.statements().any(clears)
            && listing.statements().any(|it| *it == Stmt::Return);
    };
    let starts = analysis
        .statements()
        .filter(|&(_, id, _)| clears(listing.stmt(id)) && analysis.nodes.is_in_subroutine(id));
    let reached = reach(analysis.nodes.count(), starts.map(|(node, ..)| node), |node| {
        let edges = analysis.edges(node).filter(|edge| !matches!(edge.way, Way::Call | Way::Push));
        edges.filter_map(Edge::node)
    });
    analysis.reached().any(|node| reached[node] && analysis.stmt(node) == Some(&Stmt::Return))
}
