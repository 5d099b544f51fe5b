//! Tells which FORs became Rust loops and which subroutines Rust functions, why the others did not, and
//! how much is left to the state machine.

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
        let [repeats, calls, pushes] = [Way::Repeat, Way::Call, Way::Push]
            .map(|way| self.analysis.sources(|edge| edge.way == way));
        let loops = listing.ids().filter_map(|id| match listing.stmt(id) {
            Stmt::For { counter, .. } => Some((
                format!("line {}, FOR {counter}", self.line(id)),
                self.fate_of_loop(id, &repeats, why_plain),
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
            (
                format!("GO SUB {}", self.line(id)),
                self.fate_of_subroutine(
                    id,
                    [&calls, &pushes].map(|sites| !sites[Nodes::main(id)].is_empty()),
                    why_plain,
                ),
            )
        });
        tally("FOR loops", "Rust loops", loops.collect())
            + &tally("subroutines", "Rust functions", subroutines.collect())
            + &self.leftovers(why_plain)
            + &self.fields()
    }

    /// Why each of a port's simple variables is a field, and no local.
    fn fields(&self) -> String {
        let listing = self.analysis.listing;
        let Some(port) = &listing.port else { return String::new() };
        let obstacles = self.layout.obstacles();
        let mut text = format!("Simple variables in fields: {}\n", obstacles.len());
        for (&symbol, &(node, reason)) in obstacles {
            let reason = if port.read[symbol] {
                reason
            } else {
                "nothing reads it, so its code is kept in sight"
            };
            let (name, line) = (listing.symbols.spelling(symbol), self.line_of(node));
            let _ = writeln!(text, "  {name}, at line {line}: {reason}");
        }
        text
    }

    fn leftovers(&self, why_plain: Option<&str>) -> String {
        let regions = || 0..self.regions.list.len();
        let states = regions().filter(|&region| self.links.is_dispatched[region]).count();
        let copies: Vec<usize> = regions()
            .filter(|&region| self.is_copy(region))
            .map(|region| self.regions.list[region].nodes.len())
            .collect();
        let mut text = format!(
            "States: {states}{}\n",
            why_plain.map(|reason| format!(", since {reason}")).unwrap_or_default()
        );
        let _ = writeln!(
            text,
            "Second copies: {}, of {} statements",
            copies.len(),
            copies.iter().sum::<usize>()
        );
        for line in self
            .analysis
            .flow
            .unresolved
            .iter()
            .map(|&node| self.line_of(node))
            .collect::<BTreeSet<_>>()
        {
            let fate = match self.analysis.listing.port {
                Some(_) => "stops the port",
                None => "goes on in a plain copy of the whole program",
            };
            let _ = writeln!(text, "  line {line}: a target that was not foreseen {fate}");
        }
        let risky: BTreeSet<_> =
            self.analysis.risks.keys().map(|&node| self.line_of(node)).collect();
        for line in risky {
            let _ = writeln!(
                text,
                "  line {line}: if this writes to a variable or to NSPPC, the run goes on in a plain copy of the whole program"
            );
        }
        if self.analysis.resumes_saved_games() {
            text += "  a saved game goes on in a plain copy of the whole program\n";
        }
        let (with, all) = (
            regions()
                .filter(|&region| {
                    self.links.is_called[region] && !self.layout.parameters(region).is_empty()
                })
                .count(),
            regions().filter(|&region| self.links.is_called[region]).count(),
        );
        let _ = writeln!(text, "Subroutines with parameters: {with} of {all}");
        text
    }

    fn line(&self, id: StmtId) -> u16 {
        self.analysis.listing.entries[id].place.line
    }

    fn line_of(&self, node: NodeId) -> u16 {
        Nodes::stmt(node).map_or(0, |id| self.line(id))
    }

    fn fate_of_loop(&self, id: StmtId, repeats: &[Vec<NodeId>], why_plain: Option<&str>) -> Fate {
        let analysis = &self.analysis;
        let copies = [Nodes::main(id), analysis.nodes.entrance(id)];
        let Some(start) = copies.into_iter().find(|&node| analysis.is_reached(node)) else {
            return Fate::NeverRuns;
        };
        if let Some(reason) = why_plain {
            return Fate::StateMachine(reason.to_owned());
        }
        let first = analysis.nodes.beside(start, id + 1);
        let nexts = &repeats[first];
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

    fn fate_of_subroutine(
        &self,
        id: StmtId,
        [is_called, is_pushed]: [bool; 2],
        why_plain: Option<&str>,
    ) -> Fate {
        let (true, Some(region)) = (is_called || is_pushed, self.regions.of(Nodes::main(id)))
        else {
            return Fate::NeverRuns;
        };
        let reason = match why_plain {
            Some(reason) => reason,
            _ if is_pushed => "it may call itself, which takes the machine's own stack",
            _ if self.links.jumps_away[region] => {
                "a tangled jump takes it through the state machine before its RETURN"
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
