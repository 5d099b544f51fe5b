//! Jumps to lines that are not there, and lines that never run.

use super::context::Context;
use super::flow::{Flow, entries};
use super::proofs::Proofs;
use crate::ast::{Expr, Stmt, TapeAction, Variable};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step, constant_word};
use std::collections::{HashMap, HashSet};

pub fn missing_lines(Context { outline, .. }: &Context) -> Vec<Diagnostic> {
    outline.steps.iter().filter_map(|step| missing_line(outline, step)).collect()
}

fn missing_line(outline: &Outline, step: &Step) -> Option<Diagnostic> {
    let wanted = constant_word(outline.image.model, step.kind.leads().line()?)?;
    let found = outline.image.lines.get(outline.find_line(wanted)).map(|line| line.number);
    let hint = match (found, step.kind) {
        (Some(found), _) if found == wanted => return None,
        (_, Stmt::OnErrGoTo(_)) => "the first error will then be trapped again and again".into(),
        // The usual ways to say "from the top".
        _ if wanted <= 1 => return None,
        (Some(found), _) => format!("the program goes on at the next one, line {found}"),
        (None, _) => "there is no later line, so the program ends".into(),
    };
    Some(step.warn(
        "missing-line",
        format!("this jumps to line {wanted}, which does not exist"),
        hint,
    ))
}

pub fn unreached_lines(Context { outline, flow, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let warning = |(first, last): (usize, usize)| {
        let message = format!("nothing reaches {}", named(outline, first, last));
        outline.steps[first].warn(
            "unreached-line",
            message,
            "a GO TO or GO SUB may have the wrong number",
        )
    };
    let is_unreached = |step| !flow.is_reached(step) && !bad_lines.exist;
    runs_of_lines(outline, is_unreached).into_iter().map(warning).collect()
}

/// Lines that the text leads to, but no run of the program can.
pub fn dead_lines(Context { outline, flow, proofs, .. }: &Context) -> Vec<Diagnostic> {
    // The analysis knows one start, and stops at what leaves the program or has no meaning here.
    let mut other_ways = entries(outline);
    for (index, step) in outline.steps.iter().enumerate().filter(|&(i, _)| proofs.can_run(i)) {
        let loads = matches!(step.kind, Stmt::Tape { action: TapeAction::Load, .. });
        if loads || *step.kind == Stmt::Nonsense || step.statement.ends_in_nonsense {
            other_ways.push(index + 1);
        }
    }
    let otherwise = Flow::new(outline, other_ways, |step| !proofs.can_run(step), false);
    let is_dead =
        |step| flow.is_reached(step) && !proofs.can_run(step) && !otherwise.is_reached(step);

    let causes = causes(outline, proofs);
    let warning = |(first, last): (usize, usize)| {
        let before = outline.steps[..first].iter().rposition(is_active).map_or(0, |step| step + 1);
        let mut lines = outline.steps[before].line..=outline.steps[last].line;
        let hint = match lines.find_map(|line| causes.get(&line)) {
            Some(cause) => cause,
            None if proofs.unset.is_empty() => "no jump that can be made lands here",
            None => return None,
        };
        let message = format!("{} can never run", named(outline, first, last));
        Some(outline.steps[first].warn("dead-line", message, hint))
    };
    runs_of_lines(outline, is_dead).into_iter().filter_map(warning).collect()
}

/// What keeps the program from a line, by the line's index.
fn causes(outline: &Outline, proofs: &Proofs) -> HashMap<usize, String> {
    let unset: HashSet<_> = proofs.unset.iter().map(|&(_, variable)| variable).collect();
    let is_unset = |expr: &Expr| Variable::read_by(expr).is_some_and(|read| unset.contains(&read));
    let mut causes = HashMap::new();
    for (index, step) in outline.steps.iter().enumerate().filter(|&(i, _)| proofs.can_run(i)) {
        let mut blame = |line: usize, what: &str, cause: &str| {
            causes
                .entry(line)
                .or_insert_with(|| format!("the {what} in line {} {cause}", step.stored.number));
        };
        let goes_on = index + 1 == outline.steps.len() || proofs.can_run(index + 1);
        match step.kind {
            Stmt::If(condition) if condition.any(&is_unset) => {}
            Stmt::If(_) if goes_on => blame(step.line + 1, "IF", "is always true"),
            Stmt::If(_) => {
                for later in &outline.steps[index..outline.start_of(step.line + 1)] {
                    if let Stmt::GoTo(target) | Stmt::GoSub(target) = later.kind
                        && let Some(line) = constant_word(outline.image.model, target)
                    {
                        blame(outline.find_line(line), "IF", "is never true");
                    }
                }
            }
            _ if goes_on || !unset.is_empty() => {}
            Stmt::GoSub(_) => blame(step.line + 1, "GO SUB", "never returns"),
            Stmt::For { .. } => blame(step.line + 1, "FOR", "never starts"),
            Stmt::Next(_) => blame(step.line + 1, "NEXT", "never ends its loop"),
            _ => {}
        }
    }
    causes
}

/// The first and last active steps of each run of lines whose first steps pass a test.
fn runs_of_lines(outline: &Outline, test: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let steps = |line: usize| outline.start_of(line)..outline.start_of(line + 1);
    let lines: Vec<_> =
        (0..outline.image.lines.len()).map(|l| (l, test(outline.start_of(l)))).collect();
    let runs = lines.chunk_by(|(_, one), (_, next)| one == next).filter(|run| run[0].1);
    let ends = runs.filter_map(|run| {
        let after = run[run.len() - 1].0 + 1;
        // Lines that lead up to a SAVE are there for the user to jump to.
        if after < lines.len() && outline.steps[steps(after)].iter().any(saves) {
            return None;
        }
        let all = outline.start_of(run[0].0)..outline.start_of(after);
        let mut active = all.filter(|&step| is_active(&outline.steps[step]));
        let first = active.next()?;
        Some((first, active.next_back().unwrap_or(first)))
    });
    ends.collect()
}

fn named(outline: &Outline, first: usize, last: usize) -> String {
    match [first, last].map(|step| outline.steps[step].stored.number) {
        [first, last] if first == last => "this line".to_owned(),
        [first, last] => format!("lines {first} to {last}"),
    }
}

fn saves(step: &Step) -> bool {
    matches!(step.kind, Stmt::Tape { action: TapeAction::Save, .. })
}

/// Whether it is there to be run. A STOP is often only a fence in front of the subroutines.
fn is_active(step: &Step) -> bool {
    !step.kind.is_inert() && !matches!(step.kind, Stmt::Stop | Stmt::Nonsense)
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn jumps_to_missing_lines() {
        check("10 GO SUB 15: GO TO 0 | 20 RETURN", &["10 missing-line: this jumps to line 15"]);
        check("10 GO TO VAL \"99\"", &["10 missing-line: this jumps to line 99"]);
    }

    #[test]
    fn lines_that_nothing_reaches() {
        check(
            "10 GO TO 50 | 20 REM | 30 CLS | 40 CLS | 50 CLS",
            &["30 unreached-line: nothing reaches lines 30 to 40"],
        );
        check("10 GO TO 30*RND | 20 CLS | 30 CLS", &[]);
        check("10 STOP | 20 DATA 1 | 30 CLEAR | 40 SAVE \"a\" LINE 60: STOP | 60 CLS", &[]);
    }

    #[test]
    fn lines_that_the_analysis_proves_dead() {
        let game = "10 LET lives=3 | 20 LET lives=lives-1: IF lives=0 THEN GO TO 40 | 30 GO TO 10 | \
        40 PRINT \"GAME OVER\" | 50 RUN";
        check(game, &["40 dead-line: lines 40 to 50 can never run"]);
        check(
            "10 LET k=3: IF k<1 THEN GO TO 40 | 20 STOP | 40 CLS",
            &["40 dead-line: this line can never run"],
        );
        check(&game.replace("GO TO 10", "GO TO 20"), &[]);
        check(
            "10 GO TO 20+10*INT (RND*2) | 20 RUN | 30 RUN | 40 RUN",
            &["40 dead-line: this line can never run"],
        );
        check(
            "10 IF a THEN GO TO 30 | 20 RUN | 30 CLS",
            &["10 unassigned-variable: nothing assigns"],
        );
    }
}
