//! Where the program pays for the ROM's time.
//!
//! A straight run of statements pays once, at its start. This depends on the text alone, so that
//! machine time is the same however much else is proved.

use crate::analyse::listing::{Listing, StmtId};
use crate::ast::{Command, Stmt};

/// A long run pays by instalments, or its first PRINT would wait for all the rest.
const LONGEST_RUN: u32 = 120_000;

pub struct Charges {
    /// Paid before each statement.
    pub before: Vec<u32>,
    /// Paid as each pass starts, by a FOR or by a NEXT that goes round: the cost of the NEXT to come.
    pub pass: Vec<u32>,
}

impl Charges {
    pub fn new(listing: &Listing, written_costs: &[u32]) -> Charges {
        let mut costs: Vec<u32> = listing
            .entries
            .iter()
            .map(|entry| entry.written.map_or(0, |n| written_costs[n]))
            .collect();
        let pass = prepay(listing, &mut costs);
        let is_target = jump_targets(listing);
        let mut before = vec![0; costs.len()];
        let mut leader = 0;
        let mut leaders = Vec::new();
        for id in listing.ids() {
            let is_full = before[leader] > LONGEST_RUN;
            if is_target[id]
                || is_full
                || id.checked_sub(1).is_some_and(|previous| ends_run(listing, previous))
            {
                leader = id;
            }
            before[leader] = before[leader].saturating_add(costs[id]);
            leaders.push(leader);
        }
        // `IF … THEN GO TO` pays for its jump whether it is taken or not, and the next line pays that much less.
        for id in listing.ids().filter(|&id| matches!(listing.stmt(id), Stmt::If(_))) {
            let (Some(then), Some(next)) = (listing.after(id), listing.next_line(id)) else {
                continue;
            };
            let is_only_if = !listing
                .line_statements(listing.entries[id].line)
                .any(|other| other != id && may_skip_line(listing, other));
            let is_jump = then != next && matches!(listing.stmt(then), Stmt::GoTo(_));
            if is_only_if && is_jump && !is_target[next] && before[next] >= before[then] {
                let jump = std::mem::take(&mut before[then]);
                before[next] -= jump;
                before[leaders[id]] = before[leaders[id]].saturating_add(jump);
            }
        }
        Charges { before, pass }
    }
}

/// Moves the cost of NEXT to the start of its pass and that of RETURN to GO SUB, so that a jump to
/// either is a bare `continue` or `return`.
fn prepay(listing: &Listing, costs: &mut [u32]) -> Vec<u32> {
    let mut pass = vec![0; costs.len()];
    let is_return = |&id: &StmtId| *listing.stmt(id) == Stmt::Return;
    let return_cost = listing.ids().filter(is_return).map(|id| costs[id]).min().unwrap_or(0);
    for id in listing.ids() {
        match listing.stmt(id) {
            Stmt::For { .. } => pass[id] = listing.next_below(id).map_or(0, |next| costs[next]),
            Stmt::Next(_) => {
                if let Some(start) = listing.for_above(id) {
                    (pass[id], costs[id]) = (pass[start], 0);
                }
            }
            Stmt::GoSub(_) => costs[id] += return_cost,
            Stmt::Return => costs[id] = 0,
            _ => {}
        }
    }
    pass
}

fn jump_targets(listing: &Listing) -> Vec<bool> {
    let mut is_target = vec![false; listing.entries.len()];
    for stmt in listing.statements() {
        if let Stmt::GoTo(line) | Stmt::GoSub(line) | Stmt::Run(Some(line)) | Stmt::OnErrGoTo(line) =
            stmt
            && let Some(target) = listing.fixed_target(line)
        {
            is_target[target] = true;
        }
    }
    is_target
}

fn may_skip_line(listing: &Listing, id: StmtId) -> bool {
    listing.entries[id].is_guard || matches!(listing.stmt(id), Stmt::If(_))
}

/// Whether the statement after this one may not run straight after it.
fn ends_run(listing: &Listing, id: StmtId) -> bool {
    let entry = &listing.entries[id];
    let ends_line = listing.after(id).is_none_or(|next| listing.starts_line(next));
    entry.is_guard
        || ends_line
            && listing.line_statements(entry.line).any(|other| may_skip_line(listing, other))
        || matches!(
            entry.stmt,
            Stmt::If(_)
                | Stmt::For { .. }
                | Stmt::Next(_)
                | Stmt::GoTo(_)
                | Stmt::GoSub(_)
                | Stmt::Return
                | Stmt::Stop
                | Stmt::Run(_)
                | Stmt::New
                | Stmt::Continue
                | Stmt::OnErrContinue
                | Stmt::Input(_)
                | Stmt::Tape { .. }
                | Stmt::Command(Command::Pause | Command::Fast | Command::Slow, _)
        )
}
