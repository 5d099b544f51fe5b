//! Strings as values of the port's `Text`, which owns its characters.

use crate::analyse::globals::Bounds;
use crate::analyse::symbols::Class;
use crate::ast::{self, Brackets, Function, Operator};
use crate::ir::{BinaryOp, Expr, Op, Routine, Type};
use crate::lower::builder::{Builder, Held, Operand};
use crate::lower::condition::compare;
use crate::lower::literals;
use crate::lower::subscripts::{bounds_or_dots, subscript_list};

/// A `Text` that borrows nothing.
pub fn owned(text: Expr) -> Expr {
    match text.ty {
        Type::Temp => text,
        Type::Text => text.then(Routine::Clone, []),
        _ => Expr::call(Routine::TextFrom, [text]),
    }
}

/// A `Text` or a variable, which has methods where a literal has none.
fn with_methods(text: Expr) -> Expr {
    if text.ty == Type::Literal { owned(text) } else { text }
}

fn empty() -> Expr {
    Expr::str("").typed(Type::Literal)
}

/// `2..=5` for `(2 TO 5)`, from the ends that are written.
pub fn span(written: [bool; 2], ends: Vec<Expr>) -> Expr {
    let [low, high] = bounds_or_dots(written, ends);
    Expr::range(low, high, written[1])
}

impl Builder<'_> {
    pub fn port_string(&mut self, expr: &ast::Expr) -> Expr {
        let listing = self.scope.listing;
        match expr {
            ast::Expr::Text { bytes, .. } if listing.poked_literal(expr).is_none() => {
                literals::text(listing.model, bytes).typed(Type::Literal)
            }
            ast::Expr::TextVariable(name, brackets) => {
                let variable = self.port_variable(Class::Text, name);
                match brackets {
                    Some(brackets) => self.part(variable, brackets, self.rank(expr)),
                    None => variable,
                }
            }
            ast::Expr::Slice(text, brackets) => {
                let text = self.receiver(text);
                self.part(text, brackets, Some(1))
            }
            ast::Expr::Binary(Operator::And, left, right) => {
                let (text, condition) = self.sides(left, right, |builder, side, is_left| {
                    if is_left { builder.string(side) } else { builder.condition(side) }
                });
                if text.ty == Type::Literal {
                    Expr::choice(condition, text, empty())
                } else {
                    Expr::call(Routine::OnlyIf, [text, condition])
                }
            }
            ast::Expr::Binary(_, left, right) => {
                let (a, b) = self.sides(left, right, |builder, side, _| builder.string(side));
                let a = if b.ty == Type::Literal { with_methods(a) } else { a };
                a.binary(BinaryOp::Add, b, Type::Temp)
            }
            ast::Expr::Call(Function::Chr, code) => {
                Expr::call(Routine::TextOfCode, [self.value(&code[0]).into_number()])
            }
            ast::Expr::Call(Function::Str, number) => {
                Expr::call(Routine::TextOfNumber, [self.value(&number[0]).into_number()])
            }
            ast::Expr::Call(Function::ValText, source) => self.ask(Routine::TextVal, source),
            ast::Expr::Evaluated { inner, .. } => self.string(inner),
            _ => self.exact_string(expr).typed(Type::Temp),
        }
    }

    pub fn receiver(&mut self, expr: &ast::Expr) -> Expr {
        with_methods(self.string(expr))
    }

    /// The subscripts of these brackets, and then the ends of their slice.
    pub fn bracket_operands(&mut self, brackets: &Brackets) -> Vec<Operand> {
        let mut operands = self.counts(&brackets.subscripts);
        for end in brackets.slice.iter().flat_map(|(from, to)| [from, to]).flatten() {
            let end = self.rounded(end);
            operands.push(self.operand("index", end));
        }
        operands
    }

    /// How many subscripts pick one character of this string, if that is always the same.
    fn rank(&self, expr: &ast::Expr) -> Option<usize> {
        let Some(symbol) = self.scope.variable_in(expr) else { return Some(1) };
        match &self.scope.globals.bounds[symbol] {
            Bounds::Never => Some(1),
            Bounds::Between(bounds) => Some(bounds.len()),
            Bounds::Unknown => None,
        }
    }

    fn part(&mut self, text: Expr, brackets: &Brackets, rank: Option<usize>) -> Expr {
        let mut operands = vec![self.operand("whole", text)];
        operands.extend(self.bracket_operands(brackets));
        let mut subscripts = self.in_order(operands, Held::Nothing);
        let mut text = subscripts.remove(0);
        let ends = subscripts.split_off(brackets.subscripts.len());
        if !subscripts.is_empty() {
            let routine = if rank == Some(subscripts.len()) {
                Routine::TextCharacter
            } else {
                Routine::TextGet
            };
            text = text.then(routine, [subscript_list(subscripts)]);
        }
        match &brackets.slice {
            Some((from, to)) if !ends.is_empty() => {
                text.then(Routine::TextSlice, [span([from.is_some(), to.is_some()], ends)])
            }
            _ => text,
        }
    }

    pub fn compare_texts(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Expr {
        let (a, b) = self.sides(left, right, |builder, side, _| builder.string(side));
        if a.ty == Type::Literal && b.ty != Type::Literal {
            return compare(b, operator.mirrored(), a);
        }
        let a = with_methods(a);
        match (operator, &b.op) {
            (Operator::Equal, Op::Str(text)) if text.is_empty() => a.then(Routine::IsEmpty, []),
            (Operator::NotEqual, Op::Str(text)) if text.is_empty() => {
                a.then(Routine::IsEmpty, []).negated()
            }
            _ => compare(a, operator, b),
        }
    }
}
