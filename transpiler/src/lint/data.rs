//! READs that come after the last item of DATA.
//!
//! From the start and from each RESTORE, this follows the program and counts the items, for as long
//! as its way is sure.

use super::context::Context;
use crate::ast::{Command, Leads, Stmt, Variable};
use crate::diagnostic::Diagnostic;
use crate::outline::Step;
use bas2rs_runtime::model::sysvars::DATADD;
use std::collections::BTreeMap;

/// The statements that may be followed in all, and from one place.
const BUDGET: usize = 200_000;
const LONGEST_WALK: usize = 30_000;

struct Counter<'a> {
    context: &'a Context<'a>,
    /// How many items there are from each step on.
    items_from: Vec<usize>,
    budget: usize,
}

/// A FOR loop that is running.
struct Loop<'a> {
    counter: &'a str,
    body: usize,
    /// `None` if the number varies. It is then followed once, and must read nothing.
    passes_left: Option<u32>,
}

pub fn shortages(context: &Context) -> Vec<Diagnostic> {
    let Context { outline, proofs, flow, bad_lines, .. } = context;
    let reads = outline.kinds().any(|kind| matches!(kind, Stmt::Read(_)));
    // A snapshot has its own place in the DATA.
    if !reads || bad_lines.exist || context.traps_errors() || outline.image.snapshot.is_some() {
        return Vec::new();
    }
    if pokes_data_pointer(context) {
        return Vec::new();
    }
    let mut items_from = vec![0; outline.steps.len() + 1];
    for (index, step) in outline.steps.iter().enumerate().rev() {
        let own = if let Stmt::Data(items) = step.kind { items.len() } else { 0 };
        items_from[index] = items_from[index + 1] + own;
    }
    let mut counter = Counter { context, items_from, budget: BUDGET };
    let start = outline.landing(outline.image.auto_start.unwrap_or(0));
    let restores = (0..outline.steps.len()).filter(|&index| {
        matches!(outline.steps[index].kind, Stmt::Restore(_))
            && flow.is_reached(index)
            && proofs.can_run(index)
    });
    let starts = [start].into_iter().chain(restores);
    let found: BTreeMap<usize, usize> = starts.filter_map(|start| counter.follow(start)).collect();
    let warning = |(index, items): (usize, usize)| {
        let message = match items {
            0 => "this READ finds no DATA".to_owned(),
            1 => "this READ runs out of DATA after 1 item".to_owned(),
            _ => format!("this READ runs out of DATA after {items} items"),
        };
        let hint = "that is report E: an item, a DATA line or a RESTORE may be missing";
        outline.steps[index].warn("data-runs-out", message, hint)
    };
    found.into_iter().map(warning).collect()
}

/// To POKE DATADD is to RESTORE, to any item at all.
fn pokes_data_pointer(Context { outline, proofs, .. }: &Context) -> bool {
    let is_pointer = |address: f64| [DATADD, DATADD + 1].map(f64::from).contains(&address);
    outline.kinds().enumerate().any(|(index, kind)| {
        let Stmt::Command(Command::Poke, operands) = kind else { return false };
        let addresses = proofs.bounds(index, &operands[0]);
        addresses.is_some_and(|(low, high)| is_pointer(low) || is_pointer(high))
    })
}

impl Counter<'_> {
    /// The READ that fails, and how many items there were.
    fn follow(&mut self, start: usize) -> Option<(usize, usize)> {
        let Context { outline, proofs, .. } = self.context;
        let (mut index, mut items, mut taken) = (start, self.items_from[0], 0);
        let (mut loops, mut returns): (Vec<Loop>, Vec<usize>) = (Vec::new(), Vec::new());
        for _ in 0..LONGEST_WALK {
            self.budget = self.budget.checked_sub(1)?;
            let step = outline.steps.get(index)?;
            let landing = |line| Some(outline.landing(proofs.value(index, line)? as u16));
            match step.kind {
                Stmt::Restore(line) => {
                    (items, taken) = (self.items_from[line.as_ref().map_or(Some(0), landing)?], 0);
                }
                Stmt::Read(_) if loops.iter().any(|it| it.passes_left.is_none()) => return None,
                Stmt::Read(targets) => taken += targets.len(),
                Stmt::Clear(_) | Stmt::Delete { .. } => (items, taken) = (self.items_from[0], 0),
                _ => {}
            }
            if taken > items {
                return Some((index, items));
            }
            if loops.iter().any(|it| assigns(step, it.counter)) {
                return None;
            }
            index = match step.kind.leads() {
                Leads::Onward => index + 1,
                Leads::Jump(line) => landing(line)?,
                Leads::Call(line) => {
                    returns.push(index + 1);
                    landing(line)?
                }
                Leads::Return => returns.pop()?,
                Leads::Branch(_) => self.past_branch(index, &loops)?,
                Leads::IntoLoop(counter) => match proofs.passes(index).map(|(.., passes)| passes) {
                    Some(0) => outline.partner(index)? + 1,
                    passes_left => {
                        loops.push(Loop { counter, body: index + 1, passes_left });
                        index + 1
                    }
                },
                Leads::RoundLoop(counter) => {
                    let mut running = loops.pop().filter(|it| it.counter == counter)?;
                    running.passes_left = running.passes_left.map(|left| left - 1);
                    // A delay would use up the budget.
                    if running.passes_left > Some(0) && running.body < index {
                        let body = running.body;
                        loops.push(running);
                        body
                    } else {
                        index + 1
                    }
                }
                _ => return None,
            };
        }
        None
    }

    /// The next line, unless what follows an IF may spare the program a READ.
    fn past_branch(&self, index: usize, loops: &[Loop]) -> Option<usize> {
        let outline = self.context.outline;
        let next_line = outline.start_of(outline.steps[index].line + 1);
        let is_harmless = |step: &Step| {
            matches!(step.kind.leads(), Leads::Onward | Leads::Branch(_))
                && !matches!(step.kind, Stmt::Restore(_) | Stmt::Clear(_))
                && !loops.iter().any(|it| assigns(step, it.counter))
        };
        outline.steps[index..next_line].iter().all(is_harmless).then_some(next_line)
    }
}

fn assigns(step: &Step, counter: &str) -> bool {
    Variable::made_by(step.kind).contains(&Variable::number(counter))
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn data_that_runs_out() {
        let after_3 = ["10 data-runs-out: this READ runs out of DATA after 3 items"];
        check("10 FOR i=1 TO 4: READ a: NEXT i | 20 DATA 1,2,3", &after_3);
        check("10 READ a: GO TO 10 | 20 DATA 1,2 | 30 DATA 3", &after_3);
        check("5 DATA 0: RESTORE 20 | 10 FOR i=1 TO 2: READ a,b: NEXT i | 20 DATA 1,2,3", &after_3);
        check("10 READ a", &["10 data-runs-out: this READ finds no DATA"]);
    }

    #[test]
    fn data_that_may_be_enough() {
        check("10 FOR i=1 TO 3: READ a: NEXT i | 20 DATA 1,2,3", &[]);
        check("10 FOR i=1 TO 9: READ a: IF a=3 THEN STOP | 20 NEXT i: DATA 1,2,3", &[]);
        check("10 FOR i=1 TO 9: READ a: IF a=3 THEN RESTORE | 20 NEXT i: DATA 1,2,3", &[]);
        check("10 INPUT n: FOR i=1 TO n: READ a,b: NEXT i: DATA 1", &[]);
        check("10 LET p=PEEK 23639: READ a: POKE 23639,p: READ b: DATA 1", &[]);
        check("10 RESTORE: READ a: GO TO 10: DATA 1", &[]);
    }
}
