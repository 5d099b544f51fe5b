//! String expressions, which borrow where they can.

use super::code::{Code, Type};
use super::literals;
use super::subscripts::bounds_or_dots;
use super::syntax::{call, checked, integer, machine, method, slice};
use super::writer::{Held, Writer};
use crate::analyse::globals::Bounds;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{Brackets, Expr, Function, Operator};

impl Writer<'_> {
    pub fn string(&mut self, expr: &Expr) -> Code {
        match expr {
            Expr::Text { bytes, .. } => match self.scope.listing.poked_literal(expr) {
                Some(address) => Code::new(
                    machine("text_at", [integer(address), integer(bytes.len() as u32)]),
                    Type::Temp,
                ),
                None => literals::string(self.scope.listing.model, bytes),
            },
            Expr::TextVariable(name, brackets) => self.string_variable(name, brackets.as_deref()),
            Expr::Slice(text, brackets) => {
                let text = self.string(text);
                self.sliced(text, brackets)
            }
            Expr::Binary(Operator::And, left, right) => {
                let (text, condition) = self.sides(left, right, |writer, side, is_left| {
                    if is_left {
                        writer.string(side)
                    } else {
                        Code::new(writer.condition(side), Type::Bool)
                    }
                });
                Code::new(method(text.expr, "and", [condition.expr]), part_of(text.of))
            }
            Expr::Binary(_, left, right) if self.scope.leaves_stray(right) => {
                let (left, right) = self.sides(left, right, |writer, side, _| writer.string(side));
                joined(vec![left, right])
            }
            Expr::Binary(..) => self.join(&self.addends(expr)),
            Expr::Evaluated { inner, .. } => self.string(inner),
            Expr::Fn(name, arguments) => self.call_formula(*name, arguments),
            Expr::Call(function, operands) => self.string_function(*function, operands),
            _ => unreachable!("the tree is well typed"),
        }
    }

    /// The strings that a run of `+` joins.
    pub fn addends<'e>(&self, mut expr: &'e Expr) -> Vec<&'e Expr> {
        let mut parts = Vec::new();
        while let Expr::Binary(Operator::Add, left, right) = expr
            && !self.scope.leaves_stray(right)
        {
            parts.push(&**right);
            expr = left;
        }
        parts.push(expr);
        parts.reverse();
        parts
    }

    pub fn join(&mut self, parts: &[&Expr]) -> Code {
        if let [only] = parts {
            return self.string(only);
        }
        let operands = parts.iter().map(|part| self.written("part", part)).collect();
        joined(self.in_order(operands, Held::NOTHING))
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

    fn string_variable(&mut self, name: &str, brackets: Option<&Brackets>) -> Code {
        if let Some(parameter) = self.parameter(name, true) {
            return brackets
                .into_iter()
                .fold(parameter, |text, brackets| self.sliced(text, brackets));
        }
        let text = self.scope.listing.symbols.get(Class::Text, name);
        let part = match brackets.filter(|brackets| brackets.operands().next().is_some()) {
            None if self.is_sure_string(text) => {
                return Code::new(self.field(text), Type::Variable);
            }
            None => checked(method(self.field(text), "get", [])),
            Some(brackets) => {
                let selection = self.selection(text, brackets);
                match (brackets.subscripts.len(), selection.slice.clone()) {
                    (0, Some(bounds)) if self.is_sure_string(text) => {
                        checked(method(self.field(text), "slice", bounds))
                    }
                    (1, None) if self.is_sure_string(text) => {
                        checked(method(self.field(text), "character", [selection.subscripts]))
                    }
                    _ => {
                        let whole = if self.picks_row(text, brackets) { "row" } else { "element" };
                        selection.applied(self.field(text), whole, "section")
                    }
                }
            }
        };
        Code::new(part, Type::Slice)
    }

    fn sliced(&mut self, text: Code, brackets: &Brackets) -> Code {
        if brackets.subscripts.len() + usize::from(brackets.slice.is_some()) > 1 {
            self.discard(text);
            return super::formulas::failure("Nonsense", true);
        }
        let mut operands = vec![self.operand("whole", text)];
        operands.extend(self.counts(brackets.operands()));
        let mut bounds = self.in_order(operands, Held::NOTHING);
        let text = bounds.remove(0);
        let part = match &brackets.slice {
            _ if bounds.is_empty() => return text,
            Some((from, to)) => {
                method(text.expr, "slice", bounds_or_dots([from.is_some(), to.is_some()], bounds))
            }
            None => method(text.expr, "character", bounds.into_iter().map(|code| code.expr)),
        };
        Code::new(checked(part), part_of(text.of))
    }

    fn string_function(&mut self, function: Function, operands: &[Expr]) -> Code {
        match function {
            Function::Chr => Code::new(
                checked(call("chr", [self.value(&operands[0]).into_number().expr])),
                Type::Lasting,
            ),
            Function::Inkey if operands.is_empty() => {
                Code::new(checked(machine("inkey", [])), Type::Lasting)
            }
            Function::Inkey => {
                Code::new(self.ask_machine("inkey_from", operands, &["channel"]), Type::Lasting)
            }
            Function::Screen => {
                Code::new(self.ask_machine("screen", operands, &["row", "column"]), Type::Temp)
            }
            Function::Str => Code::new(self.ask_machine("str", operands, &[]), Type::Temp),
            _ => Code::new(self.show_machine("val_text", operands, &["source"]), Type::Temp),
        }
    }
}

fn part_of(whole: Type) -> Type {
    if matches!(whole, Type::Literal | Type::Lasting) { Type::Lasting } else { Type::Slice }
}

fn joined(parts: Vec<Code>) -> Code {
    Code::new(call("join", [slice(parts.into_iter().map(Code::argument))]), Type::Temp)
}
