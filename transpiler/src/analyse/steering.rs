//! Finds the programs whose jumps are not the ones that their text shows. The runtime then ends each
//! statement as the ROM does, by looking at the system variables and at the lines that are left.

use super::idioms::literal;
use super::listing::{Listing, StmtId};
use crate::ast::{Command, Expr, Operator, Stmt, TapeAction, TapeContent, Target};
use bas2rs_runtime::model::sysvars::{KSTATE, NEWPPC, NSPPC, ts2068::ERRLN};
use bas2rs_runtime::tape::snapshot::Snapshot;
use bas2rs_runtime::{Family, Model};
use std::collections::HashMap;

/// The least and the greatest.
type Span = (f64, f64);

/// A POKE that covers more than this is taken for one that passes over the system variables.
const WIDEST_AIM: f64 = 256.0;

/// This changes only the line that the last report names, so a port leaves it out.
pub const COMES_BACK_PAST_THE_END: &str =
    "its last line is one that RETURN or NEXT comes back past";

/// Why a program steers itself, if its text shows that it does.
pub fn reason(listing: &Listing) -> Option<&'static str> {
    let mut verdicts = HashMap::new();
    let is_lost = |id| match listing.stmt(id) {
        _ if !listing.is_deletable(id) => false,
        Stmt::For { counter, .. } | Stmt::Next(counter) => {
            !*verdicts.entry(counter).or_insert_with(|| loops_go_whole(listing, counter))
        }
        stmt => matches!(stmt, Stmt::GoSub(_)),
    };
    let last = listing.entries.iter().rfind(|entry| entry.written.is_some());
    let comes_back_to_no_line = match listing.model.family() {
        Family::Colour => false,
        Family::Zx81 => {
            last.is_some_and(|last| matches!(last.stmt, Stmt::GoSub(_) | Stmt::For { .. }))
        }
    };
    let is_midway = |snapshot: &Snapshot| {
        let is_inside_line = snapshot.running.is_some_and(|place| place.statement > 1);
        snapshot.is_nested() || is_inside_line && listing.resumption().is_none()
    };
    if listing.image.snapshot.as_ref().is_some_and(is_midway) {
        Some("it goes on from the middle of what its snapshot was doing")
    } else if names_steering_variable(listing) {
        Some("it uses the system variables that say where to go next")
    } else if listing.statements().any(|stmt| *stmt == Stmt::Continue) {
        Some("its CONTINUE goes wherever OLDPPC says")
    } else if listing.ids().any(is_lost) {
        Some("it may DELETE a FOR, a NEXT or a GO SUB")
    } else {
        comes_back_to_no_line.then_some(COMES_BACK_PAST_THE_END)
    }
}

/// Whether each FOR of this counter has a NEXT of its own, and a DELETE can take only loops of one
/// line that are not running.
fn loops_go_whole(listing: &Listing, name: &str) -> bool {
    let is_own = |&id: &StmtId| matches!(listing.stmt(id), Stmt::For { counter, .. } | Stmt::Next(counter) if counter == name);
    let ends: Vec<StmtId> = listing.ids().filter(is_own).collect();
    let stays_inside = |id| {
        let is_simple = matches!(
            listing.stmt(id),
            Stmt::Let(..)
                | Stmt::Read(_)
                | Stmt::Input(_)
                | Stmt::Print(_)
                | Stmt::Command(Command::Poke, _)
                | Stmt::Next(_)
        );
        is_simple && !listing.starts_line(id)
    };
    ends.chunks(2).all(|pair| {
        let &[first, last] = pair else { return false };
        let is_safe = !listing.is_deletable(first) && !listing.is_deletable(last);
        matches!((listing.stmt(first), listing.stmt(last)), (Stmt::For { .. }, Stmt::Next(_)))
            && (is_safe || (first + 1..=last).all(stays_inside))
    })
}

/// Whether it could reach those variables in a way that its text does not show.
pub fn is_possible(listing: &Listing) -> bool {
    let loads_code = |stmt: &Stmt| {
        matches!(
            stmt,
            Stmt::Tape { action: TapeAction::Load, content: TapeContent::Code { .. }, .. }
        )
    };
    poked(listing).any(|address| literal(address).is_none())
        || listing.has_machine_code
        || listing.statements().any(loads_code)
}

fn poked<'a>(listing: &Listing<'a>) -> impl Iterator<Item = &'a Expr> {
    listing.statements().filter_map(|stmt| match stmt {
        Stmt::Command(Command::Poke, operands) => operands.first(),
        _ => None,
    })
}

/// Whether these addresses take in a system variable that says where to go next.
pub fn overlaps(model: Model, (low, high): Span) -> bool {
    let variables: &[(u16, u16)] = match model {
        Model::Ts2068 => &[(NEWPPC, NSPPC), (ERRLN, ERRLN + 1)],
        Model::Spectrum | Model::Spectrum128 => &[(NEWPPC, NSPPC)],
        Model::Zx81 => &[],
    };
    variables
        .iter()
        .any(|&(first, last)| low < f64::from(last) + 1.0 && high > f64::from(first) - 1.0)
}

fn names_steering_variable(listing: &Listing) -> bool {
    let is_aimed =
        |(low, high): Span| high - low < WIDEST_AIM && overlaps(listing.model, (low, high));
    listing.mentions(&|expr| literal(expr).is_some_and(|n| is_aimed((n.to_f64(), n.to_f64()))))
        || likely_addresses(listing).into_iter().any(is_aimed)
}

/// Where each POKE goes, by the constants that LET and FOR give its variables: the last ones above
/// it, and all of them. A wrong guess costs only speed.
fn likely_addresses(listing: &Listing) -> Vec<Span> {
    let hull = |a: Span, b: Span| (a.0.min(b.0), a.1.max(b.1));
    let (mut last, mut all, mut addresses) = (HashMap::new(), HashMap::new(), Vec::new());
    for stmt in listing.statements() {
        let (name, values) = match stmt {
            Stmt::Let(Target::Number(name), value) => (name.as_str(), [value, value]),
            Stmt::For { counter, from, to, .. } => (counter.as_str(), [from, to]),
            Stmt::Command(Command::Poke, operands) => {
                addresses.extend(guess(&operands[0], &last));
                continue;
            }
            _ => continue,
        };
        let span = |given| values.iter().filter_map(|value| guess(value, given)).reduce(hull);
        let (latest, widest) = (span(&last), span(&all));
        last.extend(latest.map(|span| (name, span)));
        all.extend(widest.map(|span| (name, all.get(name).map_or(span, |&old| hull(old, span)))));
    }
    addresses.extend(poked(listing).filter_map(|address| guess(address, &all)));
    addresses
}

fn guess(expr: &Expr, given: &HashMap<&str, Span>) -> Option<Span> {
    match expr {
        Expr::Variable(name) => given.get(name.as_str()).copied(),
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            let (left, right) = match (guess(left, given), guess(right, given)) {
                // An unknown offset from a system variable is likely to lead to another.
                (Some(base), None) | (None, Some(base))
                    if *operator == Operator::Add && base.0 >= f64::from(KSTATE) =>
                {
                    (base, (0.0, WIDEST_AIM / 2.0))
                }
                (left, right) => (left?, right?),
            };
            let right = if *operator == Operator::Add { right } else { (-right.1, -right.0) };
            Some((left.0 + right.0, left.1 + right.1))
        }
        _ => literal(expr).map(|number| (number.to_f64(), number.to_f64())),
    }
}
