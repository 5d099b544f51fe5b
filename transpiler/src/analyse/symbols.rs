//! A number for each variable. `a`, `a$`, `a()` and the FOR state of `a` are four symbols.

use crate::ast::{Expr, Stmt, TapeContent, Target, Variable};
use fixedbitset::FixedBitSet;
use std::collections::HashMap;

pub type Symbol = usize;
pub type SymbolSet = FixedBitSet;

/// Stands for the TS2068's ON ERR setting, which flows through a program as a variable does.
pub const TRAP: Symbol = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Number,
    Array,
    Text,
    Loop,
}

impl Class {
    pub fn of_array(is_text: bool) -> Class {
        if is_text { Class::Text } else { Class::Array }
    }
}

pub struct Symbols {
    by_name: [HashMap<String, Symbol>; 4],
    entries: Vec<(Class, String)>,
}

impl Symbols {
    /// Numbers them in the order of first assignment in the text, which is close to the order of creation.
    pub fn collect<'a>(statements: impl Iterator<Item = &'a Stmt> + Clone) -> Symbols {
        let mut symbols =
            Symbols { by_name: Default::default(), entries: vec![(Class::Loop, String::new())] };
        for stmt in statements.clone() {
            for (class, name) in assigned_by(stmt) {
                symbols.add(class, name);
            }
        }
        for operand in statements.flat_map(Stmt::operands) {
            operand.walk(&mut |expr| {
                if let Some((class, name)) = read_by(expr) {
                    symbols.add(class, name);
                }
            });
        }
        symbols
    }

    fn add(&mut self, class: Class, name: &str) {
        if self.find(class, name).is_none() {
            self.by_name[class as usize].insert(name.to_owned(), self.entries.len());
            self.entries.push((class, name.to_owned()));
        }
    }

    pub fn find(&self, class: Class, name: &str) -> Option<Symbol> {
        self.by_name[class as usize].get(name).copied()
    }

    /// The symbol of a name that the program's text holds.
    pub fn get(&self, class: Class, name: &str) -> Symbol {
        self.by_name[class as usize][name]
    }

    pub fn of_target(&self, target: &Target) -> Symbol {
        let (class, name) = class_and_name(Variable::of_target(target));
        self.get(class, name)
    }

    pub fn read_by(&self, expr: &Expr) -> Option<Symbol> {
        read_by(expr).map(|(class, name)| self.get(class, name))
    }

    pub fn assigned_by<'a>(&'a self, stmt: &'a Stmt) -> impl Iterator<Item = Symbol> + 'a {
        assigned_by(stmt).into_iter().map(|(class, name)| self.get(class, name))
    }

    pub fn class(&self, symbol: Symbol) -> Class {
        self.entries[symbol].0
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.entries[symbol].1
    }

    pub fn variable(&self, symbol: Symbol) -> Variable<'_> {
        match self.class(symbol) {
            Class::Number | Class::Loop => Variable::number(self.name(symbol)),
            class => Variable::array(self.name(symbol), class == Class::Text),
        }
    }

    /// The name by which the runtime knows it.
    pub fn spelling(&self, symbol: Symbol) -> String {
        format!(
            "{}{}",
            if self.class(symbol) == Class::Loop { "for " } else { "" },
            self.variable(symbol)
        )
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn variables(&self) -> std::ops::Range<Symbol> {
        TRAP + 1..self.count()
    }

    pub fn empty_set(&self) -> SymbolSet {
        SymbolSet::with_capacity(self.count())
    }
}

pub fn class_and_name(variable: Variable<'_>) -> (Class, &str) {
    let class = match variable.suffix {
        "" => Class::Number,
        suffix => Class::of_array(suffix == "$"),
    };
    (class, variable.name)
}

fn read_by(expr: &Expr) -> Option<(Class, &str)> {
    Variable::read_by(expr).map(class_and_name)
}

fn assigned_by(stmt: &Stmt) -> Vec<(Class, &str)> {
    match stmt {
        Stmt::For { counter, .. } | Stmt::Next(counter) => {
            vec![(Class::Number, counter), (Class::Loop, counter)]
        }
        Stmt::Dim { name, is_text, .. }
        | Stmt::Tape { content: TapeContent::Data { name, is_text }, .. } => {
            vec![(Class::of_array(*is_text), name)]
        }
        _ => stmt.targets().into_iter().map(Variable::of_target).map(class_and_name).collect(),
    }
}
