//! Rewrites nested blocks and jumps as a person would have: `if` and `else`, guards, `while`, and few labels.

use super::condition::{both, negate};
use super::lines::{
    Clock, Line, Repeat, any, breaks_out_of, diverges, is_plain_return, last_code, weight,
};
use super::syntax::{Mentions, discard};
use crate::plan::structure::Label;

/// A branch this short that ends in a jump is a guard, and what follows it is not nested.
const GUARD: usize = 3;

/// The jumps that do the same as running off the end of a list of lines.
#[derive(Clone, Default)]
struct Ending {
    breaks: Vec<Label>,
    continues: Option<Label>,
    returns: bool,
}

impl Ending {
    fn is(&self, line: &Line) -> bool {
        match line {
            Line::Break(label) => self.breaks.contains(label),
            Line::Continue(label) => self.continues == Some(*label),
            _ => self.returns && is_plain_return(line),
        }
    }

    fn of(jump: &Line) -> Ending {
        match jump {
            Line::Break(label) => Ending { breaks: vec![*label], ..Ending::default() },
            Line::Continue(label) => Ending { continues: Some(*label), ..Ending::default() },
            _ => Ending { returns: is_plain_return(jump), ..Ending::default() },
        }
    }
}

pub fn tidy(lines: Vec<Line>) -> Vec<Line> {
    // Taking out one block can leave another at the end of its own.
    (0..3).fold(lines, |lines, _| list(lines, &Ending::default()))
}

fn list(lines: Vec<Line>, ending: &Ending) -> Vec<Line> {
    let mut ending = ending.clone();
    let mut reversed = Vec::with_capacity(lines.len());
    for line in lines.into_iter().rev() {
        if line.is_comment() {
            reversed.push(line);
        } else if !ending.is(&line) {
            let before = Ending::of(&line);
            let rewritten = rewrite(line, &ending);
            // A jump that is left stands for the end of all that comes before it.
            ending = before;
            reversed.extend(rewritten.into_iter().rev());
        }
    }
    reversed.reverse();
    merge_clocks(without_dead_code(reversed))
}

/// Once every `break` out of a loop has become a `return`, nothing after the loop can run.
fn without_dead_code(mut lines: Vec<Line>) -> Vec<Line> {
    let mut is_live = true;
    lines.retain(|line| {
        let is_kept = is_live || line.is_comment();
        is_live = is_live && !diverges(std::slice::from_ref(line));
        is_kept
    });
    lines
}

fn rewrite(line: Line, ending: &Ending) -> Vec<Line> {
    match line {
        Line::Block(label, body) => {
            let mut inner = ending.clone();
            inner.breaks.push(label);
            let mut body = list(body, &inner);
            if let Some(jump) = plain_jump(ending).filter(|_| ending.breaks.is_empty()) {
                redirect(&mut body, &|line| matches!(line, Line::Break(to) if *to == label), &jump);
            }
            if breaks_out_of(&body, label) { vec![Line::Block(label, body)] } else { body }
        }
        Line::Loop(label, repeat, mut body) => {
            redirect(
                &mut body,
                &|line| matches!(line, Line::Break(to) if ending.breaks.contains(to)),
                &Line::Break(label),
            );
            let body = list(body, &Ending { continues: Some(label), ..Ending::default() });
            match repeat {
                Repeat::Forever => test_at_top(label, body),
                _ => vec![Line::Loop(label, repeat, body)],
            }
        }
        Line::If(condition, then, otherwise) => branch(condition, then, otherwise, ending),
        Line::Match(value, arms) => vec![Line::Match(
            value,
            arms.into_iter().map(|(n, arm)| (n, list(arm, ending))).collect(),
        )],
        line => vec![line],
    }
}

/// The `continue` or `return` that ending here amounts to.
fn plain_jump(ending: &Ending) -> Option<Line> {
    ending.continues.map(Line::Continue).or(ending.returns.then(super::lines::plain_return))
}

fn redirect(lines: &mut [Line], is_old: &impl Fn(&Line) -> bool, new: &Line) {
    for line in lines {
        if is_old(line) {
            line.clone_from(new);
        }
        line.bodies_mut().into_iter().for_each(|body| redirect(body, is_old, new));
    }
}

fn branch(
    condition: syn::Expr,
    then: Vec<Line>,
    otherwise: Vec<Line>,
    ending: &Ending,
) -> Vec<Line> {
    let (mut then, mut otherwise) = (list(then, ending), list(otherwise, ending));
    // At the end of a loop or function, a short branch leaves early so that a long one need not be nested.
    if let Some(jump) = ending.continues.map(Line::Continue)
        && !diverges(&then)
        && (1..GUARD).contains(&weight(&then))
        && weight(&otherwise) > 2 * GUARD
    {
        then.push(jump);
    }
    let puts_other_first = match (diverges(&then), diverges(&otherwise)) {
        (true, true) => weight(&otherwise) < weight(&then) && weight(&then) > GUARD,
        (false, true) => weight(&otherwise) <= GUARD || weight(&then) == 0,
        (true, false) => false,
        (false, false) => {
            then.iter().all(Line::is_bookkeeping) && weight(&then) < weight(&otherwise)
        }
    };
    let condition = if puts_other_first {
        std::mem::swap(&mut then, &mut otherwise);
        negate(condition)
    } else {
        condition
    };
    let mut after = Vec::new();
    if diverges(&then) || weight(&otherwise) == 0 {
        after = std::mem::take(&mut otherwise);
    }
    let first = match (weight(&then), &mut then[..]) {
        (0, _) => Mentions::of(&condition)
            .has_effect()
            .then(|| Line::Do(discard(condition)))
            .into_iter()
            .chain(then)
            .collect(),
        (_, [Line::If(inner, body, no)]) if otherwise.is_empty() && no.is_empty() => {
            vec![Line::If(both(condition, inner.clone()), std::mem::take(body), Vec::new())]
        }
        _ => vec![Line::If(condition, then, otherwise)],
    };
    [first, after].concat()
}

/// `loop { tick; if done { break } … }` is `tick; while !done { …; tick }`.
fn test_at_top(label: Label, mut body: Vec<Line>) -> Vec<Line> {
    let test = body.iter().position(|line| !line.is_bookkeeping()).unwrap_or(0);
    let is_candidate = matches!(body.get(test), Some(Line::If(_, leave, no))
        if no.is_empty() && matches!(leave.last(), Some(Line::Break(to)) if *to == label)
            && leave[..leave.len() - 1].iter().all(Line::is_bookkeeping)
            && (leave.len() == 1 || !breaks_out_of(&body[test + 1..], label)));
    let goes_round_early = any(&body, &|line| matches!(line, Line::Continue(to) if *to == label));
    if !is_candidate || goes_round_early || diverges(&body) {
        return vec![Line::Loop(label, Repeat::Forever, body)];
    }
    let mut inside = body.split_off(test + 1);
    let Some(Line::If(done, mut leave, _)) = body.pop() else { unreachable!("matched above") };
    leave.pop();
    inside.extend(body.iter().filter(|line| !line.is_comment()).cloned());
    body.push(Line::Loop(label, Repeat::While(negate(done)), merge_clocks(inside)));
    [body, leave].concat()
}

/// Joins each piece of bookkeeping to the one before, where nothing between them can fail or see the clock.
fn merge_clocks(lines: Vec<Line>) -> Vec<Line> {
    let mut merged: Vec<Line> = Vec::with_capacity(lines.len());
    let mut open: Option<usize> = None;
    for line in lines {
        match (&line, open) {
            (Line::Clock(clock), Some(index)) => {
                let is_adjacent = last_code(&merged) == Some(index);
                let Line::Clock(earlier) = &mut merged[index] else {
                    unreachable!("only a clock is left open")
                };
                let cycles = earlier.cycles.saturating_add(clock.cycles);
                if clock.at.is_none() && !clock.polls {
                    earlier.cycles = cycles;
                    continue;
                }
                let whole = Clock {
                    at: clock.at.or(earlier.at),
                    cycles,
                    polls: clock.polls || earlier.polls,
                };
                if is_adjacent || !earlier.polls {
                    merged.remove(index);
                    merged.push(Line::Clock(whole));
                } else {
                    earlier.cycles = cycles;
                    merged.push(Line::Clock(Clock { cycles: 0, ..*clock }));
                }
                open = Some(merged.len() - 1);
                continue;
            }
            (Line::Clock(_), None) => open = Some(merged.len()),
            (Line::Comment(_), _) => {}
            (Line::Do(expr) | Line::Assign(_, _, expr), _) if !Mentions::of(expr).has_effect() => {}
            _ => open = None,
        }
        merged.push(line);
    }
    merged
}
