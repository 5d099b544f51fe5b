//! Tells which FORs became Rust loops and which subroutines Rust functions, and why the others did not.

use super::Plan;
use crate::analyse::graph::{Edge, NodeId, Nodes, Way};
use crate::analyse::listing::StmtId;
use crate::ast::Stmt;
use std::collections::BTreeSet;
use std::fmt::Write;

enum Fate {
    Structured,
    NeverRuns,
    StateMachine(String),
}

impl Plan<'_> {
    /// `why_plain` is the one reason for them all, if the passes were left out.
    pub fn explain(&self, why_plain: Option<&str>) -> String {
        let listing = self.analysis.listing;
        let loops = listing.ids().filter_map(|id| match listing.stmt(id) {
            Stmt::For { counter, .. } => Some((
                format!("line {}, FOR {counter}", self.line(id)),
                self.fate_of_loop(id, why_plain),
            )),
            _ => None,
        });
        let written = listing.statements().filter_map(|stmt| {
            if let Stmt::GoSub(line) = stmt { listing.fixed_target(line) } else { None }
        });
        let found = self
            .analysis
            .reached()
            .flat_map(|node| self.analysis.edges(node))
            .filter(|edge| edge.way == Way::Call);
        let starts: BTreeSet<StmtId> =
            written.chain(found.filter_map(Edge::node).filter_map(Nodes::stmt)).collect();
        let subroutines = starts.into_iter().map(|id| {
            (format!("GO SUB {}", self.line(id)), self.fate_of_subroutine(id, why_plain))
        });
        tally("FOR loops", "Rust loops", loops.collect())
            + &tally("subroutines", "Rust functions", subroutines.collect())
    }

    fn line(&self, id: StmtId) -> u16 {
        self.analysis.listing.entries[id].place.line
    }

    fn line_of(&self, node: NodeId) -> u16 {
        Nodes::stmt(node).map_or(0, |id| self.line(id))
    }

    fn fate_of_loop(&self, id: StmtId, why_plain: Option<&str>) -> Fate {
        let analysis = &self.analysis;
        let copies = [Nodes::main(id), analysis.nodes.entrance(id)];
        let Some(start) = copies.into_iter().find(|&node| analysis.is_reached(node)) else {
            return Fate::NeverRuns;
        };
        if let Some(reason) = why_plain {
            return Fate::StateMachine(reason.to_owned());
        }
        let first = analysis.nodes.beside(start, id + 1);
        let goes_round = |&node: &NodeId| {
            analysis.edges(node).any(|edge| edge.way == Way::Repeat && edge.node() == Some(first))
        };
        let nexts: Vec<NodeId> = analysis.reached().filter(goes_round).collect();
        let apart = nexts.iter().find(|&&next| !self.regions.are_together(next, first));
        Fate::StateMachine(match apart {
            _ if nexts.is_empty() => "no NEXT of its own can run".to_owned(),
            None => return Fate::Structured,
            Some(&next) => {
                let entered =
                    self.regions.of(next).map_or(next, |region| self.regions.list[region].head);
                format!(
                    "line {}, before its NEXT, is also entered from outside the loop",
                    self.line_of(entered)
                )
            }
        })
    }

    fn fate_of_subroutine(&self, id: StmtId, why_plain: Option<&str>) -> Fate {
        let (analysis, start) = (&self.analysis, Nodes::main(id));
        let is_entered = |way| {
            analysis
                .reached()
                .flat_map(|node| analysis.edges(node))
                .any(|edge| edge.way == way && edge.node() == Some(start))
        };
        let Some(region) =
            self.regions.of(start).filter(|_| is_entered(Way::Call) || is_entered(Way::Push))
        else {
            return Fate::NeverRuns;
        };
        let reason = match why_plain {
            Some(reason) => reason,
            _ if is_entered(Way::Push) => "it may call itself, which takes the machine's own stack",
            _ if self.links.wanders[region] => {
                "a computed or tangled jump takes it through the state machine before its RETURN"
            }
            _ => return Fate::Structured,
        };
        Fate::StateMachine(reason.to_owned())
    }
}

fn tally(things: &str, outcome: &str, fates: Vec<(String, Fate)>) -> String {
    let count = |test: fn(&Fate) -> bool| fates.iter().filter(|(_, fate)| test(fate)).count();
    let (structured, dead) = (
        count(|fate| matches!(fate, Fate::Structured)),
        count(|fate| matches!(fate, Fate::NeverRuns)),
    );
    let mut text = format!("{structured} of {} {things} are {outcome}", fates.len());
    text += &if dead > 0 { format!(", and {dead} can never run\n") } else { "\n".to_owned() };
    for (what, fate) in &fates {
        let _ = match fate {
            Fate::Structured => Ok(()),
            Fate::NeverRuns => writeln!(text, "  {what}: nothing reaches it"),
            Fate::StateMachine(reason) => writeln!(text, "  {what}: {reason}"),
        };
    }
    text
}
