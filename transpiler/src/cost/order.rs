//! Guesses the order in which variables are made, since the ROM finds one by passing those before.

use super::tally::Tally;
use crate::ast::{Leads, Stmt, Variable};
use crate::outline::{Outline, constant_word};
use bas2rs_runtime::pace::Job;
use bas2rs_runtime::prelude::saved_variables;
use std::collections::{HashMap, HashSet, VecDeque};

/// What lies in front of a variable.
#[derive(Clone, Copy, Default)]
struct Position {
    variables: usize,
    /// The letters of long names, after the first of each.
    letters: usize,
}

#[derive(Default)]
pub struct Order {
    positions: HashMap<String, Position>,
    end: Position,
}

impl Order {
    pub fn new(outline: &Outline) -> Order {
        let saved = saved_variables(outline.image.model, &outline.image.variables);
        let made = likely_sequence(outline).flat_map(|s| Variable::made_by(outline.steps[s].kind));
        let reassigned = reassigned_strings(outline);
        let mut order = Order::default();
        for variable in saved.iter().map(|saved| Variable::spelled(&saved.name)).chain(made) {
            if !reassigned.contains(&variable) {
                order.positions.entry(variable.to_string()).or_insert_with(|| {
                    let position = order.end;
                    order.end.variables += 1;
                    order.end.letters += variable.name.len() - 1;
                    position
                });
            }
        }
        order.end.variables += reassigned.len() / 2;
        order
    }

    pub fn search(&self, variable: Variable, tally: &mut Tally) {
        let position = self.positions.get(&variable.to_string()).unwrap_or(&self.end);
        tally.add_times(Job::PassVariable, position.variables);
        tally.add_times(Job::PassNameLetter, position.letters);
        tally.add_times(Job::NameLetter, variable.name.len() - 1);
    }
}

/// Each assignment to a string that has no DIM moves it to the end of the variables.
fn reassigned_strings<'a>(outline: &Outline<'a>) -> HashSet<Variable<'a>> {
    let (dims, others): (Vec<_>, Vec<_>) =
        outline.kinds().partition(|kind| matches!(kind, Stmt::Dim { .. }));
    let fixed: HashSet<_> = dims.into_iter().flat_map(Variable::made_by).collect();
    let mut seen = HashSet::new();
    let strings = others.into_iter().flat_map(Variable::made_by).filter(|made| made.suffix == "$");
    strings.filter(|made| !fixed.contains(made) && !seen.insert(*made)).collect()
}

/// Every step once, in the order of a run that takes each IF to be false, then of the rest.
fn likely_sequence(outline: &Outline) -> impl Iterator<Item = usize> {
    let count = outline.steps.len();
    let mut is_seen = vec![false; count];
    let mut now = vec![outline.image.auto_start.map_or(0, |line| outline.landing(line))];
    let (mut later, mut last) = (VecDeque::new(), 0..count);
    std::iter::from_fn(move || {
        let mut candidates =
            std::iter::from_fn(|| now.pop().or_else(|| later.pop_front()).or_else(|| last.next()));
        let index = candidates.find(|&index| is_seen.get(index) == Some(&false))?;
        is_seen[index] = true;
        let step = outline.steps[index];
        let landing =
            |line| constant_word(outline.image.model, line).map(|line| outline.landing(line));
        match step.kind.leads() {
            Leads::Jump(line) | Leads::Restart(Some(line)) => now.extend(landing(line)),
            Leads::Call(line) => now.extend([index + 1].into_iter().chain(landing(line))),
            Leads::Branch(_) => {
                now.push(outline.start_of(step.line + 1));
                later.push_back(index + 1);
            }
            Leads::Return | Leads::Stop | Leads::Restart(None) => {}
            Leads::Onward | Leads::IntoLoop(_) | Leads::RoundLoop(_) => now.push(index + 1),
            Leads::Trap(_) | Leads::Retry | Leads::Resume | Leads::Nowhere => now.push(index + 1),
        }
        Some(index)
    })
}
