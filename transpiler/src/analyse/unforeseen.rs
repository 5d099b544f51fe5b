//! Finds the statements that may undo what has been proved, and so need a fallback.
//!
//! `POKE a,7` with an unknown `a` almost never lands on a variable or on NSPPC. The analysis takes
//! it that it does not, and the runtime tests that. If it does, the run goes on in a second copy of
//! the program that assumes nothing.

use super::access::may_reach_variables;
use super::listing::StmtId;
use super::range::Range;
use super::steering;
use super::values::Scope;
use crate::ast::{Command, Leads, Stmt, TapeAction, TapeContent};

/// What a statement may do that the analysis has not allowed for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Risk {
    pub changes_variables: bool,
    pub steers: bool,
}

impl Scope<'_> {
    /// The addresses that a POKE or a LOAD may write to.
    pub fn written_addresses(&self, id: StmtId) -> Option<Range> {
        match self.listing.stmt(id) {
            Stmt::Command(Command::Poke, operands) => Some(self.poked_addresses(operands)),
            Stmt::Tape {
                action: TapeAction::Load,
                content: TapeContent::Code { start, .. },
                ..
            } => {
                // To LOAD, a start of 0 means whatever the tape says.
                let lowest = start.as_ref().map_or(0.0, |start| self.range(start).low);
                Some(Range::integers(lowest.floor().clamp(0.0, 65535.0), 65535.0))
            }
            _ => None,
        }
    }

    pub fn risk(&self, id: StmtId) -> Risk {
        let listing = self.listing;
        let mut risk = Risk::default();
        if let Some(addresses) = self.written_addresses(id) {
            risk.changes_variables =
                !listing.finds_its_variables && may_reach_variables(listing, addresses);
            risk.steers = steering::overlaps(listing.model, (addresses.low, addresses.high));
        }
        // The runtime looks for a jump once the statement has ended, which these never do.
        let jumps = !matches!(listing.stmt(id).leads(), Leads::Onward);
        if listing.runs_machine_code(id) && !jumps {
            risk.steers = steering::overlaps(listing.model, (0.0, 65535.0));
        }
        risk
    }
}
