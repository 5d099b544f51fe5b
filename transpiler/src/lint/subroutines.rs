//! Ways into a subroutine without GO SUB, and out of one without RETURN.
//!
//! The *main* program is what the start leads to, passing over each GO SUB and stopping where a
//! subroutine starts. What those starts lead to, short of the main program, is *inside*.

use super::context::Context;
use crate::ast::{Command, Expr, Function, Leads, Stmt};
use crate::diagnostic::Diagnostic;
use crate::digraph::{components, reach};
use crate::outline::{Step, constant_word};

struct Map<'a> {
    context: &'a Context<'a>,
    /// The steps, and one more for the end of the program.
    count: usize,
    /// Where each step leads without a call or a return.
    onward: Vec<Vec<usize>>,
    is_called: Vec<bool>,
    /// Each GO SUB and the step that it calls.
    calls: Vec<(usize, usize)>,
}

pub fn warnings(context: &Context) -> Vec<Diagnostic> {
    if context.bad_lines.exist || context.traps_errors() {
        return Vec::new();
    }
    let (outline, map) = (context.outline, Map::new(context));
    let returns =
        |index: usize| outline.steps.get(index).is_some_and(|it| *it.kind == Stmt::Return);
    let can_return = map.leading_to(returns);
    let is_entrance = |index: usize| map.is_called[index] && can_return[index];
    let start = outline.landing(outline.image.auto_start.unwrap_or(0));
    let is_main = map.reach([start], |index| !is_entrance(index));
    let called = map.calls.iter().map(|&(_, callee)| callee).filter(|&callee| !is_main[callee]);
    let is_inside = map.reach(called, |index| !is_main[index]);
    let must_return =
        map.leading_to(|index| returns(index) && !outline.steps[index].is_conditional);
    let cycle = map.cycles();

    let mut warnings = Vec::new();
    for (index, step) in outline.steps.iter().enumerate() {
        let (next, is_active) = (index + 1, !step.kind.is_inert());
        if is_main[index]
            && is_active
            && let Some(next) = map.falls_to(index)
        {
            let mut following = (next..outline.steps.len())
                .take_while(|&later| later == next || outline.steps[later - 1].kind.is_inert());
            let entrance = following.find(|&later| is_entrance(later) && must_return[later]);
            warnings.extend(entrance.map(|entrance| runs_in(&outline.steps[entrance])));
        }
        if !is_inside[index] {
            continue;
        }
        if let (Stmt::GoTo(_), &[target]) = (step.kind, &map.onward[index][..])
            && is_main[target]
            && !can_return[target]
            && cycle[target] == cycle[index]
        {
            let message = "this leaves a subroutine that the program then calls again".to_owned();
            let hint = "each time a return address stays on the stack: a few do no harm, but thousands fill the memory";
            warnings.push(step.warn("stack-fills", message, hint));
        } else if is_active && map.runs_on(index) && !can_return[index] {
            let is_inert = |&later: &usize| outline.steps[later].kind.is_inert();
            let place = match (next..outline.steps.len()).find(|later| !is_inert(later)) {
                None => "off the end of the program",
                Some(later) if is_main[later] => "on into the main program",
                Some(_) => continue,
            };
            let message = format!("a subroutine runs {place} from here");
            warnings.push(step.warn(
                "missing-return",
                message,
                "it needs a RETURN, or else a STOP",
            ));
        }
    }
    warnings
}

/// Machine code, a tape and the like may take the program elsewhere.
fn may_not_come_back(step: &Step) -> bool {
    let calls_code =
        |expr: &&Expr| matches!(expr, Expr::Call(Function::Usr, at) if !at[0].is_text());
    matches!(step.kind, Stmt::Tape { .. } | Stmt::List { .. } | Stmt::Command(Command::Spectrum, _))
        || step.expressions().iter().any(calls_code)
}

fn runs_in(entrance: &Step) -> Diagnostic {
    let message = "the program runs into this subroutine, with no GO SUB".to_owned();
    let hint = "its RETURN then gives report 7: a STOP or a GO TO may be missing above";
    entrance.warn("runs-into-subroutine", message, hint)
}

impl<'a> Map<'a> {
    fn new(context: &'a Context<'a>) -> Map<'a> {
        let Context { outline, proofs, .. } = context;
        let count = outline.steps.len() + 1;
        let (onward, is_called) = (vec![Vec::new(); count], vec![false; count]);
        let mut map = Map { context, count, onward, is_called, calls: Vec::new() };
        for (index, step) in outline.steps.iter().enumerate().filter(|it| proofs.can_run(it.0)) {
            let landing = |line: &Expr| Some(outline.landing(proofs.value(index, line)? as u16));
            map.onward[index] = match step.kind.leads() {
                Leads::Branch(_) => vec![index + 1, outline.start_of(step.line + 1)],
                Leads::Jump(line) => Vec::from_iter(landing(line)),
                Leads::Call(line) => {
                    if let Some(callee) = landing(line) {
                        map.is_called[callee] = true;
                        map.calls.push((index, callee));
                    }
                    vec![index + 1]
                }
                Leads::Onward | Leads::IntoLoop(_) | Leads::RoundLoop(_) => vec![index + 1],
                _ => Vec::new(),
            };
            map.onward[index].retain(|&next| next + 1 == count || proofs.can_run(next));
        }
        map
    }

    /// What these steps lead to, among those that pass a test.
    fn reach(
        &self,
        starts: impl IntoIterator<Item = usize>,
        test: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        reach(self.count, starts, |index| self.onward[index].iter().copied().filter(|&it| test(it)))
    }

    fn leading_to(&self, test: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.count];
        for (index, onward) in self.onward.iter().enumerate() {
            onward.iter().for_each(|&next| sources[next].push(index));
        }
        // A computed jump may lead anywhere.
        let is_computed = |index: usize| {
            let step = self.context.outline.steps.get(index);
            step.is_some_and(|step| matches!(step.kind, Stmt::GoTo(_)))
                && self.onward[index].is_empty()
        };
        let ends = (0..self.count).filter(|&index| test(index) || is_computed(index));
        reach(self.count, ends, |index| sources[index].clone())
    }

    /// Where the program goes on from this step, if it is not meant to stay away.
    fn falls_to(&self, index: usize) -> Option<usize> {
        let Context { outline, proofs, .. } = self.context;
        let step = &outline.steps[index];
        let Stmt::If(condition) = step.kind else {
            return self.runs_on(index).then_some(index + 1);
        };
        let next_line = outline.start_of(step.line + 1);
        let may_be_false =
            proofs.bounds(index, condition).is_none_or(|(low, high)| low <= 0.0 && high >= 0.0);
        let before = outline.steps[..index].iter().rfind(|step| !step.kind.is_inert());
        let is_single = before.is_none_or(|step| !step.is_conditional);
        let stays = outline.steps[index..next_line].iter().all(|step| {
            matches!(step.kind.leads(), Leads::Onward | Leads::Branch(_))
                && !may_not_come_back(step)
        });
        (!step.is_conditional && (stays || is_single && may_be_false)).then_some(next_line)
    }

    /// Whether the step is sure to go on to the next. A row of IFs or a loop may be meant to leave no
    /// case out.
    fn runs_on(&self, index: usize) -> bool {
        let step = &self.context.outline.steps[index];
        let goes_on = match step.kind {
            Stmt::GoTo(_) | Stmt::If(_) => false,
            Stmt::Next(_) => self.has_one_way_out(index),
            _ => !may_not_come_back(step),
        };
        goes_on && !step.is_conditional && self.onward[index] == [index + 1]
    }

    fn has_one_way_out(&self, next: usize) -> bool {
        const LONGEST_LOOP: usize = 100;
        const MOST_PASSES: u32 = 9_000;
        let Context { outline, proofs, .. } = self.context;
        let start = outline.partner(next).filter(|start| next - start < LONGEST_LOOP);
        let leaves = |step: &Step| matches!(step.kind, Stmt::GoTo(_) | Stmt::Return | Stmt::Stop);
        // `FOR l=1 TO 9e9` is a way to say "for ever".
        let is_endless = |start: usize| match outline.steps[start].kind {
            Stmt::For { step: Some(step), .. } if proofs.value(start, step) == Some(0.0) => true,
            _ => proofs.passes(start).is_some_and(|(.., passes)| passes > MOST_PASSES),
        };
        start.is_some_and(|start| {
            !is_endless(start) && !outline.steps[start..next].iter().any(leaves)
        })
    }

    /// Whether the step reads INKEY$ in a short loop that does little but test the key.
    fn waits_for_key(&self, index: usize) -> bool {
        const LONGEST_WAIT: usize = 8;
        let steps = &self.context.outline.steps;
        let is_key = |expr: &&Expr| matches!(expr, Expr::Call(Function::Inkey, _));
        let is_idle = |step: &Step| {
            use Stmt::{GoTo, If, Let, Rem, Run, Stop};
            matches!(step.kind, If(_) | Let(..) | GoTo(_) | Run(_) | Stop | Rem(_))
        };
        let goes_round = |end: usize| {
            let is_start = |&start: &usize| {
                start <= index
                    && end - start < LONGEST_WAIT
                    && steps[start..=end].iter().all(is_idle)
            };
            self.onward[end].iter().any(is_start)
        };
        steps[index].expressions().iter().any(is_key)
            && (index..steps.len()).take(LONGEST_WAIT).any(goes_round)
    }

    /// The same number for steps that lead to each other with no CLEAR between, and no wait for the
    /// player, who would tire long before memory ran out.
    fn cycles(&self) -> Vec<usize> {
        let outline = self.context.outline;
        let interrupts = |index: usize| match outline.steps[index].kind {
            Stmt::Input(_) | Stmt::Clear(_) => true,
            Stmt::Command(Command::Pause, frames) => {
                matches!(constant_word(outline.image.model, &frames[0]), Some(0 | 32768..))
            }
            _ => self.waits_for_key(index),
        };
        let onward = self.onward.iter().enumerate();
        let edges = onward.flat_map(|(index, onward)| onward.iter().map(move |&to| (index, to)));
        let edges = edges.chain(self.calls.iter().copied()).filter(|edge| !interrupts(edge.0));
        let mut cycle: Vec<usize> = (0..self.count).collect();
        for members in components(self.count, edges) {
            members.iter().for_each(|&member| cycle[member] = members[0]);
        }
        cycle
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn a_jump_out_of_a_subroutine_that_is_called_again() {
        let game = "10 CLS | 20 GO SUB 100: GO TO 20 | 100 IF RND<.5 THEN GO TO 10 | 110 RETURN";
        check(game, &["100 stack-fills: this leaves a subroutine"]);
        check(&game.replace("CLS", "CLEAR"), &[]);
        check(&game.replace("CLS", "INPUT a$"), &[]);
        check(&game.replace("CLS", "IF INKEY$=\"\" THEN GO TO 10"), &[]);
        check(&game.replace("CLS", "LET k$=INKEY$ | 15 IF k$=\"\" THEN GO TO 10"), &[]);
        check("10 GO SUB 100 | 20 STOP | 100 IF RND<.5 THEN GO TO 20 | 110 RETURN", &[]);
        check("10 GO SUB 100: STOP | 100 IF RND<.5 THEN GO SUB 100 | 110 RETURN", &[]);
    }

    #[test]
    fn a_program_that_runs_into_a_subroutine() {
        let found = ["100 runs-into-subroutine: the program runs into"];
        check("10 GO SUB 100 | 20 CLS | 90 REM beep | 100 BEEP 1,1 | 110 RETURN", &found);
        check("10 GO SUB 100 | 20 IF RND<.5 THEN PRINT 1 | 100 CLS | 110 RETURN", &found);
        check("10 GO SUB 100 | 20 IF RND<.5 THEN GO TO 10 | 100 CLS | 110 RETURN", &found);
        check("10 GO SUB 100 | 20 STOP | 100 BEEP 1,1 | 110 RETURN", &[]);
        check("10 GO SUB 100: GO SUB 110: STOP | 100 CLS | 110 RETURN", &[]);
        check(
            "10 GO SUB 100: INPUT a: IF a THEN GO TO 10 | 20 IF NOT a THEN STOP | 100 RETURN",
            &[],
        );
    }

    #[test]
    fn a_subroutine_with_no_return() {
        check(
            "10 IF RND<.5 THEN GO SUB 100 | 20 STOP | 100 CLS | 110 DATA 1",
            &["100 missing-return: a subroutine runs off the end"],
        );
        check(
            "10 GO TO 100 | 20 CLS | 100 IF RND<.5 THEN GO SUB 20 | 110 STOP",
            &["20 missing-return: a subroutine runs on into the main program"],
        );
        check("10 IF RND<.5 THEN GO SUB 100 | 20 STOP | 100 CLS: STOP", &[]);
    }
}
