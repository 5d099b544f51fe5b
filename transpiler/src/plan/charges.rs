//! Where the program pays for the ROM's time.
//!
//! So that few statements need the clock, each pays in advance for what is sure to come after it:
//! a straight run pays once, and a branch only what it costs beyond the cheaper one. This depends
//! on the text alone, so machine time is the same however much else is proved.
//!
//! ```text
//!                        costs   pays
//! 10 LET a=1               10      70    for itself, the IF, and line 30, which both ways reach
//! 20 IF a THEN LET b=2   20, 30   0, 30
//! 30 LET c=3               40       0
//! ```
//!
//! What has been paid ahead on reaching a statement is the *balance* of its *account*.

use crate::analyse::idioms::literal;
use crate::analyse::listing::{Listing, StmtId};
use crate::ast::{Command, Expr, Function, Leads, Stmt};
use bas2rs_runtime::Family;

/// The most that is paid ahead, which a report or a computed jump can leave unused.
const MOST_AHEAD: u32 = 400_000;
/// Computed jumps favour lines with round numbers.
const ROUND_LINE: u16 = 50;

pub struct Charges {
    /// Paid before each statement.
    pub before: Vec<u32>,
    /// Paid as each pass starts, by a FOR or by a NEXT that goes round: the cost of the NEXT to come.
    pub pass: Vec<u32>,
}

impl Charges {
    pub fn new(listing: &Listing, written_costs: &[u32]) -> Charges {
        let cost = |id: StmtId| listing.entries[id].written.map_or(0, |n| written_costs[n]);
        let mut costs: Vec<u32> = listing.ids().map(cost).collect();
        let pass = prepay(listing, &mut costs);
        let credit = Credit::new(listing, &costs);
        let due = |id: StmtId| costs[id].saturating_add(credit.after(id)) - credit.before(id);
        Charges { before: listing.ids().map(due).collect(), pass }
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
            Stmt::For { .. } => pass[id] = listing.partner(id).map_or(0, |next| costs[next]),
            Stmt::Next(_) => {
                if let Some(start) = listing.partner(id) {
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

/// What has been paid ahead by the time that each statement is reached, whichever way led there.
struct Credit<'a> {
    listing: &'a Listing<'a>,
    /// By account. The last is that of the program's end.
    balances: Vec<u32>,
}

impl<'a> Credit<'a> {
    fn new(listing: &'a Listing<'a>, costs: &[u32]) -> Credit<'a> {
        let mut credit = Credit { listing, balances: vec![0; costs.len() + 1] };
        let limits = credit.limits();
        let needed = |credit: &Credit, id: StmtId| costs[id].saturating_add(credit.after(id));
        for id in listing.ids().rev() {
            let (account, needed) = (credit.account(id), needed(&credit, id));
            if account == id && needed <= limits[id] {
                credit.balances[id] = needed;
            }
        }
        // The cheaper branch of each IF sets its balance, and those before it follow.
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for id in listing.ids().rev() {
                let (account, needed) = (credit.account(id), needed(&credit, id));
                is_settled &= credit.balances[account] <= needed;
                credit.balances[account] = credit.balances[account].min(needed);
            }
        }
        credit
    }

    /// Both ways out of an IF have the same credit, so they share the next line's account.
    fn account(&self, id: StmtId) -> usize {
        let listing = self.listing;
        let is_choice = |&test: &StmtId| {
            listing.entries[test].is_guard || matches!(listing.stmt(test), Stmt::If(_))
        };
        match id.checked_sub(1).filter(is_choice) {
            Some(test) => listing.next_line(test).unwrap_or(listing.entries.len()),
            None => id,
        }
    }

    fn before(&self, id: StmtId) -> u32 {
        self.balances[self.account(id)]
    }

    fn after(&self, id: StmtId) -> u32 {
        successor(self.listing, id).map_or(0, |next| self.before(next))
    }

    /// The most that each account may hold.
    fn limits(&self) -> Vec<u32> {
        let listing = self.listing;
        // About a frame. Paying more before a statement that shows would upset an animation.
        let unnoticed = match listing.model.family() {
            Family::Colour => 70_000,
            Family::Zx81 => 25_000,
        };
        let mut limits = vec![MOST_AHEAD; self.balances.len()];
        let mut is_paid_for = vec![false; self.balances.len()];
        for (id, next) in listing.ids().filter_map(|id| Some((id, successor(listing, id)?))) {
            is_paid_for[next] = true;
            let remarks_on_timely =
                matches!(listing.stmt(id), Stmt::Rem(_)) && limits[self.account(id)] == unnoticed;
            if is_timely(listing.stmt(id)) || remarks_on_timely {
                limits[self.account(next)] = unnoticed;
            }
        }
        let follows_then = |&id: &StmtId| self.account(id) != id;
        listing.ids().filter(follows_then).for_each(|id| is_paid_for[self.account(id)] = true);
        let unreached = listing.ids().filter(|&id| !is_paid_for[id]);
        unreached.chain(fresh_starts(listing)).for_each(|id| limits[self.account(id)] = 0);
        limits
    }
}

/// The statement further down that this one pays ahead for.
fn successor(listing: &Listing, id: StmtId) -> Option<StmtId> {
    let stmt = listing.stmt(id);
    let waits = matches!(
        stmt,
        Stmt::Input(_)
            | Stmt::Tape { .. }
            | Stmt::Command(Command::Pause | Command::Fast | Command::Slow, _)
            | Stmt::Command(Command::Play | Command::Spectrum, _)
    );
    match stmt.leads() {
        Leads::Jump(line) => listing.fixed_target(line).filter(|&target| target > id),
        Leads::Onward | Leads::Branch(_) | Leads::Call(_) | Leads::Trap(_) if !waits => {
            listing.after(id)
        }
        Leads::Nowhere if *stmt == Stmt::Nonsense => listing.after(id),
        _ => None,
    }
}

/// The statements that may be reached with nothing paid ahead.
fn fresh_starts(listing: &Listing) -> Vec<StmtId> {
    let mut starts: Vec<StmtId> = Vec::new();
    let mut has_computed_jump = false;
    for id in listing.ids() {
        let stmt = listing.stmt(id);
        if successor(listing, id).is_none() && !matches!(stmt, Stmt::GoTo(_) | Stmt::Return) {
            starts.extend(listing.after(id));
        }
        if let Some(line) = stmt.leads().line() {
            let target = listing.fixed_target(line);
            let is_prepaid = matches!(stmt, Stmt::GoTo(_)) && target > Some(id);
            match target {
                Some(_) if is_prepaid => {}
                Some(target) => starts.push(target),
                // It pays for itself, so that even a jump to itself takes time.
                None => starts.push(id),
            }
            has_computed_jump |= listing.fixed_line(line).is_none();
        }
    }
    if has_computed_jump {
        starts.extend(likely_targets(listing));
    }
    starts
}

/// The lines whose numbers are round, or are written somewhere in the program.
fn likely_targets(listing: &Listing) -> Vec<StmtId> {
    let mut written = std::collections::HashSet::new();
    for operand in listing.statements().flat_map(Stmt::operands) {
        operand
            .walk(&mut |part| written.extend(literal(part).and_then(|n| listing.model.word_of(n))));
    }
    let is_likely = |&id: &StmtId| {
        let number = listing.entries[id].place.line;
        number.is_multiple_of(ROUND_LINE) || written.contains(&number)
    };
    listing.line_starts().iter().copied().filter(is_likely).collect()
}

/// Whether the player or the program could notice when it runs.
fn is_timely(stmt: &Stmt) -> bool {
    let looks_outside = |part: &Expr| {
        use Function::{In, Inkey, Peek, Stick, Usr};
        matches!(part, Expr::Call(In | Inkey | Peek | Stick | Usr, _))
    };
    matches!(stmt, Stmt::Print(_) | Stmt::Graphic { .. } | Stmt::Command(..) | Stmt::GoSub(_))
        || stmt.operands().into_iter().any(|operand| operand.any(&looks_outside))
}
