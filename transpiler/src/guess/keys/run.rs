//! Follows a program for a few statements while one key is down.

use super::value::{Evaluator, Known, UNKNOWN, Value, Variables, name_of_target};
use crate::ast::{Command, Expr, Leads, Operator, Stmt, Target, Variable};
use crate::outline::{Outline, constant};
use std::collections::{HashMap, HashSet};

/// A run ends this many statements after the last one that tested the key.
const PATIENCE: usize = 50;
const LONGEST_RUN: usize = 400;
/// What an unknown term adds to a sum: enough to give it a sign, and less than any known step.
const UNKNOWN_STEP: f64 = 0.001;

/// An assignment that adds to something unknown, as `LET x=x+1` does.
#[derive(Debug, PartialEq)]
pub struct Move {
    pub step: usize,
    pub variable: String,
    pub amount: f64,
}

#[derive(Default)]
pub struct Run {
    pub path: Vec<usize>,
    pub moves: Vec<Move>,
    /// The values that it assigned, other than the key itself.
    assigned: Vec<Value>,
    /// It took the key as a letter or a number, and did not only compare it.
    pub uses_key: bool,
    /// Soon after a test it stopped, or went to another screen.
    pub leaves: bool,
}

impl Run {
    pub fn is_like(&self, other: &Run) -> bool {
        (&self.path, &self.moves, &self.assigned) == (&other.path, &other.moves, &other.assigned)
    }
}

pub struct Runner<'a> {
    outline: &'a Outline<'a>,
    constants: Variables,
    flags: HashMap<&'a str, f64>,
}

impl<'a> Runner<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Runner<'a> {
        let model = outline.image.model;
        let mut assignments: HashMap<String, usize> = HashMap::new();
        for stmt in outline.kinds() {
            for target in stmt.targets() {
                *assignments.entry(name_of_target(model, target)).or_default() += 1;
            }
            if let Stmt::For { counter, .. } = stmt {
                *assignments.entry(counter.clone()).or_default() += 1;
            }
        }
        let mut runner = Runner { outline, constants: Variables::new(), flags: flags(outline) };
        for stmt in outline.kinds() {
            let Stmt::Let(target, value) = stmt else { continue };
            let name = name_of_target(model, target);
            if assignments[&name] == 1 && target.operands().is_empty() {
                let mut evaluator = runner.evaluator(' ');
                let known = evaluator.evaluate(value);
                let has_condition = value
                    .any(&|part| matches!(part, Expr::Binary(Operator::And | Operator::Or, ..)));
                if !known.is_key && !evaluator.has_tested && !has_condition {
                    runner.constants.insert(name, known);
                }
            }
        }
        runner
    }

    fn evaluator(&self, key: char) -> Evaluator<'_> {
        let (model, constants) = (self.outline.image.model, &self.constants);
        Evaluator {
            model,
            key,
            constants,
            variables: Variables::new(),
            has_tested: false,
            has_used: false,
        }
    }

    /// It ends at a statement that it has been to, and takes every FOR for one pass.
    pub fn run(&self, start: usize, key: char) -> Run {
        let outline = self.outline;
        let (mut run, mut evaluator) = (Run::default(), self.evaluator(key));
        let (mut step, mut returns, mut seen) = (start, Vec::new(), HashSet::new());
        let mut last_test = 0;
        while run.path.len() < LONGEST_RUN.min(last_test + PATIENCE) && seen.insert(step) {
            let Some(stmt) = outline.steps.get(step).map(|step| step.kind) else {
                run.leaves = true;
                break;
            };
            run.path.push(step);
            evaluator.has_tested = false;
            let mut landing = |line| match evaluator.evaluate(line) {
                Known { value: Value::Number(line), is_key } => {
                    evaluator.has_used |= is_key;
                    Some(outline.landing(line as u16))
                }
                _ => None,
            };
            let next = match stmt.leads() {
                Leads::Jump(line) => landing(line),
                Leads::Call(line) => {
                    let target = landing(line).filter(|target| !seen.contains(target));
                    returns.extend(target.map(|_| step + 1));
                    target.or(Some(step + 1))
                }
                Leads::Return => returns.pop(),
                Leads::Branch(condition) if self.is_taken(step, condition, &mut evaluator) => {
                    Some(step + 1)
                }
                Leads::Branch(_) => Some(outline.start_of(outline.steps[step].line + 1)),
                // Short listings write `FOR n=1 TO k$="p"` for IF.
                Leads::IntoLoop(_) if is_skipped(stmt, &mut evaluator) => {
                    outline.partner(step).map(|end| end + 1)
                }
                Leads::RoundLoop(_) => {
                    let again = outline.partner(step).map(|start| start + 1);
                    again
                        .filter(|&again| again <= start && !seen.contains(&again))
                        .or(Some(step + 1))
                }
                Leads::Restart(_) | Leads::Stop | Leads::Nowhere => {
                    run.leaves = true;
                    None
                }
                _ if is_interlude(stmt) => {
                    run.leaves = true;
                    None
                }
                _ => {
                    self.perform(step, &mut evaluator, &mut run);
                    Some(step + 1)
                }
            };
            if evaluator.has_tested {
                last_test = run.path.len();
            }
            let Some(next) = next else { break };
            step = next;
        }
        Run { uses_key: evaluator.has_used, ..run }
    }

    /// An unknown condition is taken to hold only if it guards a step or another test, as that of
    /// `IF x<31 THEN LET x=x+1` does.
    fn is_taken(&self, step: usize, condition: &Expr, evaluator: &mut Evaluator) -> bool {
        let value = evaluator.evaluate(condition).value;
        let has_and = condition.any(&|part| matches!(part, Expr::Binary(Operator::And, ..)));
        if let Value::Number(truth) = value
            && (evaluator.has_tested || truth == 0.0 || !has_and)
        {
            return truth != 0.0;
        }
        let line = self.outline.steps[step].line;
        let rest = &self.outline.steps[step + 1..self.outline.start_of(line + 1)];
        let goes_on = |stmt: &Stmt| matches!(stmt.leads(), Leads::Onward) && !is_interlude(stmt);
        match rest.first().map(|next| next.kind) {
            Some(Stmt::If(_)) => true,
            Some(Stmt::Let(_, Expr::Binary(Operator::Add | Operator::Subtract, ..))) => {
                rest.iter().all(|later| goes_on(later.kind))
            }
            Some(Stmt::GoTo(_)) => self.holds_at_rest(condition, evaluator),
            _ => false,
        }
    }

    /// Whether a condition holds while the flags that this run has not set are at rest, as that of
    /// `IF NOT over THEN GO TO 20` does.
    fn holds_at_rest(&self, condition: &Expr, evaluator: &Evaluator) -> bool {
        let mut resting = self.evaluator(evaluator.key);
        condition.walk(&mut |part| {
            if let Expr::Variable(name) = part
                && let Some(&value) = self.flags.get(name.as_str())
            {
                let known = Known { value: Value::Number(value), is_key: false };
                resting.variables.insert(name.clone(), known);
            }
        });
        if resting.variables.is_empty() {
            return false;
        }
        resting.variables.extend(evaluator.variables.clone());
        matches!(resting.evaluate(condition).value, Value::Number(truth) if truth != 0.0)
    }

    fn perform(&self, step: usize, evaluator: &mut Evaluator, run: &mut Run) {
        let (stmt, model) = (self.outline.steps[step].kind, self.outline.image.model);
        let Stmt::Let(target, value) = stmt else {
            if !stmt.is_inert() {
                evaluator.subscripts(stmt.operands().into_iter());
            }
            for target in stmt.targets() {
                evaluator.variables.insert(name_of_target(model, target), UNKNOWN);
            }
            if let Stmt::For { counter, .. } = stmt {
                evaluator.variables.insert(counter.clone(), UNKNOWN);
            }
            return;
        };
        let (variable, known) = (name_of_target(model, target), evaluator.evaluate(value));
        evaluator.subscripts(target.operands().into_iter());
        if known.value == Value::Unknown && !matches!(target, Target::Text(..)) {
            let amount = shift(value, evaluator, &mut false);
            if amount != 0.0 {
                run.moves.push(Move { step, variable: variable.clone(), amount });
            }
        } else if !known.is_key {
            run.assigned.push(known.value.clone());
        }
        evaluator.variables.insert(variable, known);
    }
}

/// The variables that are only given constants, each with its value at rest: the one that it is
/// given behind no IF, or the least of those.
fn flags<'a>(outline: &Outline<'a>) -> HashMap<&'a str, f64> {
    let (mut flags, mut varying) = (HashMap::new(), HashSet::new());
    for step in &outline.steps {
        if let Stmt::Let(Target::Number(name), value) = step.kind
            && let Some(value) = constant(outline.image.model, value).map(|it| it.to_f64())
        {
            if !step.is_conditional {
                let least = flags.entry(name.as_str()).or_insert(value);
                *least = value.min(*least);
            }
        } else {
            varying.extend(Variable::made_by(step.kind));
        }
    }
    flags.retain(|name, _| !varying.contains(&Variable::number(name)));
    flags
}

fn is_skipped(stmt: &Stmt, evaluator: &mut Evaluator) -> bool {
    let Stmt::For { from, to, step: None, .. } = stmt else { return false };
    match [from, to].map(|bound| evaluator.evaluate(bound).value) {
        [Value::Number(from), Value::Number(to)] => from > to,
        _ => false,
    }
}

/// Whether a game that runs this is no longer in play.
fn is_interlude(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::Input(items) => !stmt.targets().is_empty() && !items.is_empty(),
        Stmt::Tape { is_on_ram_disk: false, .. } | Stmt::List { .. } | Stmt::LPrint(_) => true,
        Stmt::Command(command, _) => *command == Command::Copy,
        _ => false,
    }
}

/// What a sum adds to its first unknown term.
fn shift(sum: &Expr, evaluator: &mut Evaluator, has_base: &mut bool) -> f64 {
    match sum {
        Expr::Binary(Operator::Add, left, right) => {
            shift(left, evaluator, has_base) + shift(right, evaluator, has_base)
        }
        Expr::Binary(Operator::Subtract, left, right) => {
            shift(left, evaluator, has_base) - shift(right, evaluator, has_base)
        }
        term => match evaluator.evaluate(term).value {
            Value::Number(amount) => amount,
            _ if std::mem::replace(has_base, true) => UNKNOWN_STEP,
            _ => 0.0,
        },
    }
}
