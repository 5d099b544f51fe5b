//! A program as one row of statements, for the passes that judge it from its text alone.

use crate::ast::{Expr, Function, Operator, Statement, Stmt, TapeContent, Target, Tree};
use crate::image::{Image, StoredLine};
use bas2rs_runtime::prelude::Number;
use std::collections::HashMap;
use std::fmt;

pub struct Outline<'a> {
    pub image: &'a Image,
    pub steps: Vec<Step<'a>>,
    /// The index of each line's first step, and then the number of steps.
    line_starts: Vec<usize>,
    /// The highest line number up to each line, since a tape's lines may be out of order.
    highest_numbers: Vec<u16>,
    /// For each NEXT, the nearest FOR of its variable before it; for each FOR, the first NEXT after.
    partners: HashMap<usize, usize>,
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

/// `a`, `a()` and `a$` are three variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// Nothing, `()` or `$`.
    pub suffix: &'static str,
}

impl<'a> Outline<'a> {
    pub fn new(image: &'a Image, tree: &'a Tree) -> Self {
        image.model.make_current();
        let (mut steps, mut line_starts, mut highest_numbers) = (vec![], vec![], vec![]);
        for (line, (parsed, stored)) in tree.lines.iter().zip(&image.lines).enumerate() {
            line_starts.push(steps.len());
            highest_numbers.push(stored.number.max(highest_numbers.last().copied().unwrap_or(0)));
            let mut is_conditional = false;
            for statement in &parsed.statements {
                steps.push(Step { kind: &statement.kind, statement, stored, line, is_conditional });
                is_conditional |= matches!(statement.kind, Stmt::If(_));
            }
        }
        line_starts.push(steps.len());
        let partners = pair_loops(&steps);
        let is_data = |&index: &usize| matches!(steps[index].kind, Stmt::Data(_));
        let data_steps = (0..steps.len()).filter(is_data).collect();
        Outline { image, steps, line_starts, highest_numbers, partners, data_steps }
    }

    /// The index of the line where a search for `number` stops, or the number of lines.
    pub fn find_line(&self, number: u16) -> usize {
        self.highest_numbers.partition_point(|&highest| highest < number)
    }

    /// The first step of a line, or the number of steps for the line after the last.
    pub fn start_of(&self, line: usize) -> usize {
        self.line_starts[line]
    }

    /// The step where a jump to `number` lands.
    pub fn landing(&self, number: u16) -> usize {
        self.start_of(self.find_line(number))
    }

    pub fn partner(&self, step: usize) -> Option<usize> {
        self.partners.get(&step).copied()
    }

    /// The first DATA at or after a step.
    pub fn next_data(&self, step: usize) -> Option<usize> {
        self.data_steps.get(self.data_steps.partition_point(|&data| data < step)).copied()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'a Stmt> {
        self.steps.iter().map(|step| step.kind)
    }
}

fn pair_loops(steps: &[Step]) -> HashMap<usize, usize> {
    let mut partners = HashMap::new();
    let (mut latest, mut waiting) = (HashMap::new(), HashMap::<_, Vec<usize>>::new());
    for (index, step) in steps.iter().enumerate() {
        match step.kind {
            Stmt::For { counter, .. } => {
                latest.insert(counter, index);
                waiting.entry(counter).or_default().push(index);
            }
            Stmt::Next(counter) => {
                partners.extend(latest.get(counter).map(|&start| (index, start)));
                partners.extend(waiting.remove(counter).into_iter().flatten().map(|f| (f, index)));
            }
            _ => {}
        }
    }
    partners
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
}

impl<'a> Variable<'a> {
    pub fn number(name: &'a str) -> Self {
        Variable { name, suffix: "" }
    }

    pub fn array(name: &'a str, is_text: bool) -> Self {
        Variable { name, suffix: if is_text { "$" } else { "()" } }
    }

    /// From the runtime's spelling: `a`, `a()` or `a$`.
    pub fn spelled(spelling: &'a str) -> Self {
        match spelling.split_once(['$', '(']) {
            Some((name, _)) => Variable::array(name, spelling.ends_with('$')),
            None => Variable::number(spelling),
        }
    }

    pub fn of_target(target: &'a Target) -> Self {
        match target {
            Target::Number(name) => Variable::number(name),
            Target::Element(name, _) => Variable::array(name, false),
            Target::Text(name, _) => Variable::array(name, true),
        }
    }

    pub fn read_by(expr: &'a Expr) -> Option<Self> {
        match expr {
            Expr::Variable(name) => Some(Variable::number(name)),
            Expr::Element(name, _) => Some(Variable::array(name, false)),
            Expr::TextVariable(name, _) => Some(Variable::array(name, true)),
            _ => None,
        }
    }

    /// The variables that a statement can bring into being. To assign a part of one does not.
    pub fn made_by(kind: &'a Stmt) -> Vec<Self> {
        match kind {
            Stmt::For { counter, .. } => vec![Variable::number(counter)],
            Stmt::Dim { name, is_text, .. }
            | Stmt::Tape { content: TapeContent::Data { name, is_text }, .. } => {
                vec![Variable::array(name, *is_text)]
            }
            _ => {
                let is_whole = |target: &&Target| target.operands().is_empty();
                kind.targets().into_iter().filter(is_whole).map(Variable::of_target).collect()
            }
        }
    }

    /// Whether `kind` is a DEF FN that has a parameter of this name.
    pub fn is_parameter_of(self, kind: &Stmt) -> bool {
        let Stmt::DefFn { parameters, .. } = kind else { return false };
        parameters.iter().any(|parameter| {
            self.name.chars().eq([parameter.letter])
                && self.suffix == if parameter.is_text { "$" } else { "" }
        })
    }
}

impl fmt::Display for Variable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.name, self.suffix)
    }
}

/// The value of an expression of literals, in the spellings that save memory too: `SGN PI`.
pub fn constant(expr: &Expr) -> Option<Number> {
    Some(match expr {
        Expr::Number { value, .. } => *value,
        Expr::Evaluated { inner, .. } => constant(inner)?,
        Expr::Negate(inner) => -constant(inner)?,
        Expr::Not(inner) => Number::from(constant(inner)?.to_f64() == 0.0),
        Expr::Binary(Operator::Add, left, right) => constant(left)? + constant(right)?,
        Expr::Binary(Operator::Subtract, left, right) => constant(left)? - constant(right)?,
        Expr::Binary(Operator::Multiply, left, right) => constant(left)? * constant(right)?,
        Expr::Call(function, operands) => match (function, operands.as_slice()) {
            (Function::Pi, _) => Number::PI,
            (Function::Int, [inner]) => constant(inner)?.int(),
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
pub fn constant_word(expr: &Expr) -> Option<u16> {
    constant(expr)?.to_word().ok()
}
