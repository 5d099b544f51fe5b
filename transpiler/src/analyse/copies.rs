//! Finds the LETs that a port must treat as block copies.
//!
//! The program points DEFADD at arguments of its own making, whose
//! names then stand for any part of memory:
//!
//! ```text
//! 10 POKE 23563,l: POKE 23564,h
//! 20 LET a$=b$                       this is found
//! 30 POKE 23563,0: POKE 23564,0
//! ```

use super::Analysis;
use super::accidents::arguments_pointer;
use super::graph::NodeId;
use super::idioms::literal;
use crate::ast::{Command, Stmt, Target};
use crate::digraph::reach;
use std::collections::BTreeSet;

/// The assignments to a whole string that may run while DEFADD points at made-up arguments.
pub fn redirected_lets(analysis: &Analysis) -> BTreeSet<NodeId> {
    let model = analysis.listing.model;
    // Whether a statement that POKEs DEFADD's high byte gives it anything but zero. The ROM tests only that.
    let sets_pointer = |node: NodeId| {
        let Stmt::Command(Command::Poke, operands) = analysis.stmt(node)? else { return None };
        let address = model.word_of(literal(&operands[0])?)?;
        let is_zero = literal(&operands[1]).is_some_and(|value| value.to_f64() == 0.0);
        (arguments_pointer(model).last() == Some(&address)).then_some(!is_zero)
    };
    let setters: Vec<NodeId> =
        analysis.reached().filter(|&node| sets_pointer(node) == Some(true)).collect();
    if setters.is_empty() {
        return BTreeSet::new();
    }
    let followers = analysis.followers();
    let is_redirected = reach(followers.len(), setters, |node| {
        followers[node].iter().copied().filter(|&next| sets_pointer(next).is_none())
    });
    let assigns_string = |&node: &NodeId| match analysis.stmt(node) {
        Some(Stmt::Let(Target::Text(_, parts), _)) => parts.is_empty(),
        _ => false,
    };
    analysis.reached().filter(|&node| is_redirected[node]).filter(assigns_string).collect()
}
