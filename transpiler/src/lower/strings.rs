//! String expressions, which borrow where they can.

use super::builder::{Builder, Held};
use super::formulas::failure;
use super::literals;
use super::subscripts::bounds_or_dots;
use crate::analyse::globals::Bounds;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{self, Brackets, Function, Operator};
use crate::ir::{Expr, Routine, Type};
use bas2rs_runtime::prelude::Report;

impl Builder<'_> {
    pub fn string(&mut self, expr: &ast::Expr) -> Expr {
        if self.unit.is_port() { self.port_string(expr) } else { self.exact_string(expr) }
    }

    pub fn exact_string(&mut self, expr: &ast::Expr) -> Expr {
        match expr {
            ast::Expr::Text { bytes, .. } => match self.scope.listing.poked_literal(expr) {
                Some(address) => Expr::call(
                    Routine::TextAt,
                    [Expr::integer(address), Expr::integer(bytes.len() as u32)],
                ),
                None => literals::string(self.scope.listing.model, bytes),
            },
            ast::Expr::TextVariable(name, brackets) => {
                self.string_variable(name, brackets.as_deref())
            }
            ast::Expr::Slice(text, brackets) => {
                let text = self.string(text);
                self.sliced(text, brackets)
            }
            ast::Expr::Binary(Operator::And, left, right) => {
                let (text, condition) = self.sides(left, right, |builder, side, is_left| {
                    if is_left { builder.string(side) } else { builder.condition(side) }
                });
                let ty = part_of(text.ty);
                text.then(Routine::And, [condition]).typed(ty)
            }
            ast::Expr::Binary(_, left, right) if self.scope.uses_operand_stack(right) => {
                let (left, right) =
                    self.sides(left, right, |builder, side, _| builder.string(side));
                joined(vec![left, right])
            }
            ast::Expr::Binary(..) => self.join(&self.addends(expr)),
            ast::Expr::Evaluated { inner, .. } => self.string(inner),
            ast::Expr::Fn(name, arguments) => self.call_formula(*name, arguments),
            ast::Expr::Call(Function::Chr, code) => {
                Expr::call(Routine::Chr, [self.value(&code[0]).into_number()])
            }
            ast::Expr::Call(Function::Inkey, stream) if stream.is_empty() => {
                Expr::call(Routine::Inkey, [])
            }
            ast::Expr::Call(Function::Inkey, stream) => self.ask(Routine::InkeyFrom, stream),
            ast::Expr::Call(Function::Screen, place) => self.ask(Routine::Screen, place),
            ast::Expr::Call(Function::Str, number) => self.ask(Routine::Str, number),
            ast::Expr::Call(Function::ValText, source) => self.ask(Routine::ValText, source),
            _ => unreachable!("the tree is well typed"),
        }
    }

    /// The strings that a run of `+` joins.
    pub fn addends<'e>(&self, mut expr: &'e ast::Expr) -> Vec<&'e ast::Expr> {
        let mut parts = Vec::new();
        while let ast::Expr::Binary(Operator::Add, left, right) = expr
            && !self.scope.uses_operand_stack(right)
        {
            parts.push(&**right);
            expr = left;
        }
        parts.push(expr);
        parts.reverse();
        parts
    }

    pub fn join(&mut self, parts: &[&ast::Expr]) -> Expr {
        if let [only] = parts {
            return self.string(only);
        }
        let operands = parts.iter().map(|part| self.lowered("part", part)).collect();
        joined(self.in_order(operands, Held::Nothing))
    }

    /// Whether a string variable surely has a value as a whole.
    pub fn is_sure_string(&self, text: Symbol) -> bool {
        !self.scope.may_be_unset(text)
            && match &self.scope.globals.bounds[text] {
                Bounds::Never => true,
                Bounds::Between(bounds) => bounds.len() == 1,
                Bounds::Unknown => false,
            }
    }

    /// Whether every DIM of a string has one more bound than these brackets have subscripts.
    pub fn picks_row(&self, text: Symbol, brackets: &Brackets) -> bool {
        let rank = brackets.subscripts.len() + 1;
        matches!(&self.scope.globals.bounds[text], Bounds::Between(bounds) if rank > 1 && bounds.len() == rank)
    }

    fn string_variable(&mut self, name: &str, brackets: Option<&Brackets>) -> Expr {
        if let Some(parameter) = self.parameter(name, true) {
            return brackets
                .into_iter()
                .fold(parameter, |text, brackets| self.sliced(text, brackets));
        }
        let text = self.scope.listing.symbols.get(Class::Text, name);
        let (field, is_sure) = (self.field(text), self.is_sure_string(text));
        let Some(brackets) = brackets.filter(|brackets| brackets.operands().next().is_some())
        else {
            return if is_sure { field } else { field.then(Routine::GetText, []) };
        };
        let selection = self.selection(text, brackets);
        match (brackets.subscripts.len(), selection.slice.clone()) {
            (0, Some(bounds)) if is_sure => field.then(Routine::Slice, bounds),
            (1, None) if is_sure => field.then(Routine::Character, [selection.subscripts]),
            _ => selection.applied(
                field,
                if self.picks_row(text, brackets) { Routine::Row } else { Routine::Element },
                Routine::Section,
            ),
        }
    }

    fn sliced(&mut self, text: Expr, brackets: &Brackets) -> Expr {
        if brackets.subscripts.len() + usize::from(brackets.slice.is_some()) > 1 {
            self.discard(text);
            return failure(Report::Nonsense, true);
        }
        let mut operands = vec![self.operand("whole", text)];
        operands.extend(self.counts(brackets.operands()));
        let mut bounds = self.in_order(operands, Held::Nothing);
        let text = bounds.remove(0);
        let ty = part_of(text.ty);
        match &brackets.slice {
            _ if bounds.is_empty() => text,
            Some((from, to)) => text
                .then(Routine::Slice, bounds_or_dots([from.is_some(), to.is_some()], bounds))
                .typed(ty),
            None => text.then(Routine::Character, bounds).typed(ty),
        }
    }
}

fn part_of(whole: Type) -> Type {
    if matches!(whole, Type::Literal | Type::Static) { Type::Static } else { Type::Slice }
}

fn joined(parts: Vec<Expr>) -> Expr {
    Expr::call(Routine::Join, [Expr::list(parts)])
}
