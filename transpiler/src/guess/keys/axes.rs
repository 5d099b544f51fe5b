//! Which variables are rows, columns or addresses on the screen, and which way each counts.

use super::value::{name_of_expr, name_of_target};
use crate::ast::{Command, Expr, Function, Item, Operator, Shape, Stmt};
use crate::outline::{Outline, constant};
use bas2rs_runtime::Model;
use std::collections::HashMap;

/// How many assignments may lie between a variable and the screen.
const DEPTH: usize = 3;

/// In the order of `--joystick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// The votes for what a rise in a variable does.
#[derive(Clone, Copy, Default)]
struct Role {
    right: f64,
    down: f64,
    /// What it is multiplied by in an address, or 0.
    stride: f64,
}

const COLUMN: Role = Role { right: 1.0, down: 0.0, stride: 0.0 };
const ROW: Role = Role { right: 0.0, down: 1.0, stride: 0.0 };
const HEIGHT: Role = Role { right: 0.0, down: -1.0, stride: 0.0 };
const ADDRESS: Role = Role { right: 0.0, down: 0.0, stride: 1.0 };

pub struct Axes {
    model: Model,
    roles: HashMap<String, Role>,
}

impl Axes {
    pub fn new(outline: &Outline) -> Axes {
        let model = outline.image.model;
        let mut axes = Axes { model, roles: HashMap::new() };
        for step in &outline.steps {
            axes.statement(step.kind);
            for expr in step.expressions() {
                match expr {
                    Expr::Call(Function::Attr | Function::Screen, place) => {
                        axes.pair(place, ROW, COLUMN)
                    }
                    Expr::Call(Function::Point, place) => axes.pair(place, COLUMN, HEIGHT),
                    _ => {}
                }
            }
        }
        // What is assigned to a column is a column too.
        for _ in 0..DEPTH {
            let mut inherited = Axes { model, roles: HashMap::new() };
            for stmt in outline.kinds() {
                if let Stmt::Let(target, value) = stmt
                    && let Some(&role) = axes.roles.get(&name_of_target(model, target))
                {
                    inherited.vote(value, role, 1.0);
                }
            }
            for (name, role) in inherited.roles {
                axes.roles.entry(name).or_insert(role);
            }
        }
        axes
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Print(items) => {
                for item in items {
                    match item {
                        Item::At(row, column) => {
                            self.vote(row, ROW, 1.0);
                            self.vote(column, COLUMN, 1.0);
                        }
                        Item::Tab(column) => self.vote(column, COLUMN, 1.0),
                        _ => {}
                    }
                }
            }
            Stmt::Graphic { shape: Shape::Plot | Shape::Circle, operands, .. }
            | Stmt::Command(Command::Unplot, operands) => self.pair(operands, COLUMN, HEIGHT),
            Stmt::Command(Command::Poke, operands) => self.vote(&operands[0], ADDRESS, 1.0),
            _ => {}
        }
    }

    fn pair(&mut self, operands: &[Expr], first: Role, second: Role) {
        self.vote(&operands[0], first, 1.0);
        self.vote(&operands[1], second, 1.0);
    }

    /// Gives a role to each variable of a sum. `factor` is what the sum is multiplied by.
    fn vote(&mut self, sum: &Expr, role: Role, factor: f64) {
        let model = self.model;
        let value = |expr| constant(model, expr).map(|number| number.to_f64());
        match sum {
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                self.vote(left, role, factor);
                self.vote(right, role, if *operator == Operator::Add { factor } else { -factor });
            }
            Expr::Binary(Operator::Multiply, left, right) => {
                self.vote(left, role, factor * value(right).unwrap_or(1.0));
                self.vote(right, role, factor * value(left).unwrap_or(1.0));
            }
            Expr::Binary(Operator::Divide, left, _) => self.vote(left, role, factor),
            Expr::Negate(inner) => self.vote(inner, role, -factor),
            Expr::Call(Function::Int | Function::Abs, inner) => self.vote(&inner[0], role, factor),
            _ => {
                let Some(name) = name_of_expr(model, sum) else { return };
                let own = self.roles.entry(name).or_default();
                own.right += role.right * factor.signum();
                own.down += role.down * factor.signum();
                if role.stride != 0.0 {
                    own.stride = role.stride * factor;
                }
            }
        }
    }

    /// Which way something goes when this is added to a variable.
    pub fn direction(&self, variable: &str, amount: f64) -> Option<Direction> {
        let role = self.roles.get(variable)?;
        let (is_across, change) = if role.right.abs() > role.down.abs() {
            (true, role.right * amount)
        } else if role.down != 0.0 {
            (false, role.down * amount)
        } else {
            // A row of the screen has 32 bytes, and on a ZX81 its NEWLINE too.
            match (role.stride * amount).abs().round() {
                1.0 | 2.0 => (true, role.stride * amount),
                32.0 | 33.0 => (false, role.stride * amount),
                _ => return None,
            }
        };
        Some(match (is_across, change > 0.0) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, true) => Direction::Down,
            (false, false) => Direction::Up,
        })
    }
}
