//! A program as one row of statements, with what can be told from its text alone.

use crate::ast::{Expr, Function, Operator, Statement, Stmt, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::{HIDDEN_LENGTH, Image, LineSearch, StoredLine};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Number;
use std::collections::HashMap;
use std::ops::Range;

pub struct Outline<'a> {
    pub image: &'a Image,
    pub steps: Vec<Step<'a>>,
    /// The index of each line's first step, and then the number of steps.
    line_starts: Vec<usize>,
    search: LineSearch,
    /// The FORs of each counter, and its NEXTs, in order.
    loop_ends: HashMap<&'a str, [Vec<usize>; 2]>,
    data_steps: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub kind: &'a Stmt,
    pub statement: &'a Statement,
    pub stored: &'a StoredLine,
    /// The index of its line, which is how many lines come before.
    pub line: usize,
    /// An IF stands before it in its line.
    pub is_conditional: bool,
}

impl<'a> Outline<'a> {
    pub fn new(image: &'a Image, tree: &'a Tree) -> Self {
        let (mut steps, mut line_starts) = (vec![], vec![]);
        for (line, (parsed, stored)) in tree.lines.iter().zip(&image.lines).enumerate() {
            line_starts.push(steps.len());
            let mut is_conditional = false;
            for statement in &parsed.statements {
                steps.push(Step { kind: &statement.kind, statement, stored, line, is_conditional });
                is_conditional |= matches!(statement.kind, Stmt::If(_));
            }
        }
        line_starts.push(steps.len());
        let mut loop_ends: HashMap<&str, [Vec<usize>; 2]> = HashMap::new();
        for (index, step) in steps.iter().enumerate() {
            if let Stmt::For { counter, .. } | Stmt::Next(counter) = step.kind {
                loop_ends.entry(counter).or_default()
                    [usize::from(matches!(step.kind, Stmt::Next(_)))]
                .push(index);
            }
        }
        let is_data = |&index: &usize| matches!(steps[index].kind, Stmt::Data(_));
        let data_steps = (0..steps.len()).filter(is_data).collect();
        Outline { image, steps, line_starts, search: LineSearch::new(image), loop_ends, data_steps }
    }

    /// The index of the line where a search for `number` stops, or the number of lines.
    pub fn find_line(&self, number: u16) -> usize {
        self.search.find(number)
    }

    /// The first step of a line, or the number of steps for the line after the last.
    pub fn start_of(&self, line: usize) -> usize {
        self.line_starts[line]
    }

    /// The step where a jump to `number` lands.
    pub fn landing(&self, number: u16) -> usize {
        self.start_of(self.find_line(number))
    }

    /// The FORs and the NEXTs that share this FOR's or NEXT's counter.
    pub fn loop_ends(&self, step: usize) -> (&[usize], &[usize]) {
        let (Stmt::For { counter, .. } | Stmt::Next(counter)) = self.steps[step].kind else {
            return (&[], &[]);
        };
        let [fors, nexts] = &self.loop_ends[counter.as_str()];
        (fors, nexts)
    }

    pub fn nexts_below(&self, step: usize) -> &[usize] {
        let nexts = self.loop_ends(step).1;
        &nexts[nexts.partition_point(|&next| next < step)..]
    }

    /// For a NEXT, the nearest FOR of its counter before it; for a FOR, the first NEXT after.
    pub fn partner(&self, step: usize) -> Option<usize> {
        let fors = self.loop_ends(step).0;
        match self.steps[step].kind {
            Stmt::Next(_) => fors[..fors.partition_point(|&start| start < step)].last().copied(),
            _ => self.nexts_below(step).first().copied(),
        }
    }

    /// The first DATA at or after a step.
    pub fn next_data(&self, step: usize) -> Option<usize> {
        self.data_steps.get(self.data_steps.partition_point(|&data| data < step)).copied()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'a Stmt> {
        self.steps.iter().map(|step| step.kind)
    }
}

impl<'a> Step<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        &self.stored.bytes[self.statement.bytes.clone()]
    }

    /// Every expression in the statement, those inside others too.
    pub fn expressions(&self) -> Vec<&'a Expr> {
        let mut found = Vec::new();
        for operand in self.kind.operands() {
            operand.walk(&mut |expr| found.push(expr));
        }
        found
    }

    /// Where the insides of its strings and its hidden numbers are, in its line.
    pub fn literal_bytes(&self) -> impl Iterator<Item = Range<usize>> {
        self.expressions().into_iter().filter_map(|expr| match expr {
            Expr::Number { offset: Some(offset), .. } => Some(*offset..offset + HIDDEN_LENGTH),
            Expr::Text { offset: Some(offset), bytes } => Some(*offset..offset + bytes.len()),
            _ => None,
        })
    }

    /// Makes a diagnostic point at this statement.
    pub fn underline(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.span = self.stored.span(self.statement.bytes.clone());
        diagnostic.in_line(self.stored.number)
    }

    pub fn warn(&self, code: &'static str, message: String, hint: impl Into<String>) -> Diagnostic {
        self.underline(Diagnostic::warning(message).with_code(code).with_hint(hint))
    }
}

/// The value of an expression of literals, in the spellings that save memory too: `SGN PI`.
pub fn constant(model: Model, expr: &Expr) -> Option<Number> {
    let constant = |expr| constant(model, expr);
    Some(match expr {
        Expr::Number { value, .. } => *value,
        Expr::Evaluated { inner, .. } => constant(inner)?,
        Expr::Negate(inner) => -constant(inner)?,
        Expr::Not(inner) => Number::from(constant(inner)?.to_f64() == 0.0),
        Expr::Binary(operator, left, right) => {
            let operation: fn(Number, Number) -> Number = match operator {
                Operator::Add => |a, b| a + b,
                Operator::Subtract => |a, b| a - b,
                Operator::Multiply => |a, b| a * b,
                _ => return None,
            };
            model.calculate(constant(left)?, constant(right)?, operation)
        }
        Expr::Call(function, operands) => match (function, operands.as_slice()) {
            (Function::Pi, _) => Number::PI,
            (Function::Int, [inner]) => model.int(constant(inner)?),
            (Function::Sgn, [inner]) => constant(inner)?.sgn(),
            (Function::Code, [Expr::Text { bytes, .. }]) => {
                Number::integer(bytes.first().map_or(0, |&code| code.into()))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// A constant as a line number or an address.
pub fn constant_word(model: Model, expr: &Expr) -> Option<u16> {
    model.word_of(constant(model, expr)?)
}
