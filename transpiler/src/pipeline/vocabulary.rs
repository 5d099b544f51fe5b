//! What a program compares its input with, from which an export invents keys to try it on.

use crate::ast::{Expr, Operator, Tree, Variable};
use crate::detokenise::plain_text;
use bas2rs_runtime::Model;
use std::collections::BTreeSet;

const LONGEST_WORD: usize = 12;
/// A greater number is seldom an answer.
const GREATEST_ANSWER: u16 = 100;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The strings that it tests for, and that can be typed.
    pub words: BTreeSet<String>,
    /// The small whole numbers that it tests for.
    pub numbers: BTreeSet<u16>,
    /// Its variables, as `--keep` spells them.
    pub variables: BTreeSet<String>,
}

impl Vocabulary {
    pub fn add(&mut self, model: Model, tree: &Tree) {
        for statement in tree.statements() {
            let made = Variable::made_by(statement);
            self.variables.extend(made.iter().map(Variable::to_string));
            for operand in statement.operands() {
                operand.walk(&mut |expr| {
                    self.variables.extend(Variable::read_by(expr).map(|read| read.to_string()));
                    if let Expr::Binary(Operator::Equal | Operator::NotEqual, left, right) = expr {
                        self.add_tested(model, left);
                        self.add_tested(model, right);
                    }
                });
            }
        }
    }

    fn add_tested(&mut self, model: Model, expr: &Expr) {
        match expr {
            Expr::Text { bytes, .. } if (1..=LONGEST_WORD).contains(&bytes.len()) => {
                let word = plain_text(model, bytes);
                let is_typed = |c: char| c.is_ascii_alphanumeric() || " .,+-*/?".contains(c);
                if word.len() == bytes.len() && word.chars().all(is_typed) {
                    self.words.insert(word);
                }
            }
            Expr::Number { value, .. } => {
                if let Some(number @ ..=GREATEST_ANSWER) = model.word_of(*value) {
                    self.numbers.insert(number);
                }
            }
            _ => {}
        }
    }
}
