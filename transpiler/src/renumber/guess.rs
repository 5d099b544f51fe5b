//! The values that an expression is likely to have, where the analysis has proved nothing of use.
//! A variable may have any value that the text gives it, but for a counter inside its own loop.

use crate::ast::{Expr, Function, Operator, Stmt, Target};
use crate::outline::{Outline, constant};
use bas2rs_runtime::model::sysvars::{self as colour, zx81};
use bas2rs_runtime::prelude::{Saved, saved_variables};
use bas2rs_runtime::{Family, Model};
use std::collections::HashMap;

/// A value is followed back up the text through this many assignments.
const ROUNDS: usize = 3;
/// Beyond this many, the nearest guesses are joined.
const MOST_GUESSES: usize = 32;
/// The name that the items of DATA go by.
const DATA: &str = "DATA";

#[derive(Clone, Copy)]
pub struct Guess {
    pub low: f64,
    pub high: f64,
    /// A part of it is unknown, and was taken for 0.
    pub is_partial: bool,
}

const UNKNOWN: Guess = Guess { low: 0.0, high: 0.0, is_partial: true };

pub struct Guesses {
    model: Model,
    /// By name: `a` for a number, `a()` for an array's elements, and `FN a` for a function's results.
    values: HashMap<String, Vec<Guess>>,
    /// The values of each counter whose FOR has been passed, and not yet its NEXT.
    counters: HashMap<String, Vec<Guess>>,
}

impl Guesses {
    pub fn new(outline: &Outline) -> Guesses {
        let (values, counters) = Default::default();
        let mut guesses = Guesses { model: outline.image.model, values, counters };
        for variable in saved_variables(guesses.model, &outline.image.variables) {
            let values = match variable.value {
                Saved::Number(value) | Saved::Counter { value, .. } => vec![value],
                Saved::Numbers { values, .. } => values,
                Saved::Text(_) | Saved::Characters { .. } => continue,
            };
            guesses.add(variable.name, values.iter().map(|it| exactly(it.to_f64())).collect());
        }
        let mut parameters = HashMap::new();
        for kind in outline.kinds() {
            if let Stmt::DefFn { name, parameters: own, .. } = kind {
                parameters.entry(name).or_insert(own);
            }
        }
        for step in (0..ROUNDS).flat_map(|_| &outline.steps) {
            guesses.enter(step.kind);
            guesses.follow(step.kind);
            for expr in step.expressions() {
                let Expr::Fn(name, arguments) = expr else { continue };
                let own = parameters.get(name).copied().into_iter().flatten();
                for (parameter, argument) in own.zip(arguments) {
                    if !parameter.is_text {
                        guesses.add(parameter.letter.into(), guesses.of(argument));
                    }
                }
            }
        }
        guesses.counters.clear();
        guesses
    }

    /// Moves on to the next statement of the text.
    pub fn enter(&mut self, kind: &Stmt) {
        match kind {
            Stmt::For { counter, from, to, .. } => {
                let hull = |a: Guess, b: Guess| (a.low.min(b.low), a.high.max(b.high));
                self.counters.insert(counter.clone(), pairs(&self.of(from), &self.of(to), hull));
            }
            Stmt::Next(counter) => _ = self.counters.remove(counter),
            _ => {}
        }
        for target in kind.targets() {
            if let Target::Number(name) = target {
                self.counters.remove(name);
            }
        }
    }

    fn follow(&mut self, kind: &Stmt) {
        let values = match kind {
            Stmt::Let(_, value) => self.of(value),
            Stmt::Read(_) => self.named(DATA),
            Stmt::Input(_) => vec![UNKNOWN],
            Stmt::For { counter, .. } => return self.add(counter.clone(), self.named(counter)),
            Stmt::Data(items) => {
                let numbers = items.iter().filter(|item| !item.is_text());
                return self.add(DATA.into(), numbers.flat_map(|item| self.of(item)).collect());
            }
            Stmt::DefFn { name, body, .. } if !name.is_text => {
                return self.add(format!("FN {}", name.letter), self.of(body));
            }
            _ => return,
        };
        for target in kind.targets() {
            match target {
                Target::Number(name) => self.add(name.clone(), values.clone()),
                Target::Element(name, _) => self.add(format!("{name}()"), values.clone()),
                Target::Text(..) => {}
            }
        }
    }

    fn add(&mut self, name: String, mut values: Vec<Guess>) {
        values.extend(self.values.remove(&name).unwrap_or_default());
        self.values.insert(name, joined(values));
    }

    fn named(&self, name: &str) -> Vec<Guess> {
        self.counters.get(name).or(self.values.get(name)).cloned().unwrap_or_default()
    }

    pub fn of(&self, expr: &Expr) -> Vec<Guess> {
        if let Some(value) = constant(self.model, expr) {
            return vec![exactly(value.to_f64())];
        }
        match expr {
            _ if expr.is_text() => vec![UNKNOWN],
            Expr::Variable(name) => self.named(name),
            Expr::Element(name, _) => self.named(&format!("{name}()")),
            Expr::Fn(name, _) => self.named(&format!("FN {}", name.letter)),
            Expr::Evaluated { inner, .. } => self.of(inner),
            Expr::Negate(inner) => pairs(&self.of(inner), &[exactly(-1.0)], product),
            Expr::Binary(operator, left, right) => self.binary(*operator, left, right),
            Expr::Call(Function::Int | Function::Abs, operands) => self.of(&operands[0]),
            Expr::Not(_) | Expr::Call(Function::Rnd, _) => {
                vec![Guess { high: 1.0, ..exactly(0.0) }]
            }
            Expr::Call(Function::Peek, operands) => {
                self.of(&operands[0]).into_iter().map(|address| self.byte_at(address)).collect()
            }
            Expr::Call(Function::Usr, operands) if operands[0].is_text() => {
                vec![exactly(f64::from(self.model.spec().ramtop) + 1.0)]
            }
            _ => vec![UNKNOWN],
        }
    }

    fn binary(&self, operator: Operator, left: &Expr, right: &Expr) -> Vec<Guess> {
        let (left, right) = (self.of(left), self.of(right));
        match operator {
            Operator::Add => pairs(&left, &right, |a, b| (a.low + b.low, a.high + b.high)),
            Operator::Subtract => pairs(&left, &right, |a, b| (a.low - b.high, a.high - b.low)),
            Operator::Multiply => pairs(&left, &right, product),
            Operator::Divide if right.iter().all(|divisor| divisor.low > 0.0) => {
                pairs(&left, &right, |a, b| {
                    product(a, Guess { low: 1.0 / b.high, high: 1.0 / b.low, ..b })
                })
            }
            Operator::Divide | Operator::Power => vec![UNKNOWN],
            Operator::And | Operator::Or => [left, vec![exactly(0.0)]].concat(),
            _ => vec![Guess { high: 1.0, ..exactly(0.0) }],
        }
    }

    /// PROG is known. A pointer to something that renumbering leaves whole, wherever it then is,
    /// counts as pointing far above the program.
    fn byte_at(&self, address: Guess) -> Guess {
        use colour::{
            CHANS, CHARS, DEFADD, DF_CC, E_LINE, P_RAMT, PROG, RAMTOP, STKEND, UDG, VARS,
        };
        let [low, high] = self.model.program_start().to_le_bytes();
        let is_at = |pointer: u16| address.low == address.high && address.low == f64::from(pointer);
        let pointers: &[u16] = match self.model.family() {
            Family::Colour if is_at(PROG) => return exactly(low.into()),
            Family::Colour if is_at(PROG + 1) => return exactly(high.into()),
            Family::Colour => {
                &[CHANS, CHARS, DEFADD, DF_CC, E_LINE, P_RAMT, RAMTOP, STKEND, UDG, VARS]
            }
            Family::Zx81 => {
                &[zx81::D_FILE, zx81::DF_CC, zx81::E_LINE, zx81::RAMTOP, zx81::STKEND, zx81::VARS]
            }
        };
        if pointers.iter().any(|&pointer| is_at(pointer + 1)) { exactly(1024.0) } else { UNKNOWN }
    }
}

fn exactly(value: f64) -> Guess {
    Guess { low: value, high: value, is_partial: false }
}

fn product(a: Guess, b: Guess) -> (f64, f64) {
    let corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
    corners.into_iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

/// What `operation` makes of each guess on the left with each on the right.
fn pairs(left: &[Guess], right: &[Guess], operation: fn(Guess, Guess) -> (f64, f64)) -> Vec<Guess> {
    let mut results = Vec::new();
    for &a in left {
        for &b in right {
            let (low, high) = operation(a, b);
            results.push(Guess { low, high, is_partial: a.is_partial || b.is_partial });
        }
    }
    joined(results)
}

/// Joins those that overlap, and then ever wider gaps until few are left.
fn joined(mut guesses: Vec<Guess>) -> Vec<Guess> {
    guesses.retain(|guess| guess.low.is_finite() && guess.high.is_finite());
    guesses.sort_by(|a, b| a.low.total_cmp(&b.low));
    let mut gap = 0.5;
    loop {
        guesses.dedup_by(|later, earlier| {
            let is_near = later.low - earlier.high <= gap;
            if is_near {
                earlier.high = earlier.high.max(later.high);
                earlier.is_partial |= later.is_partial;
            }
            is_near
        });
        if guesses.len() <= MOST_GUESSES {
            return guesses;
        }
        gap *= 2.0;
    }
}
