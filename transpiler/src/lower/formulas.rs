//! DEF FN and the expressions in DATA, which become functions of their own.

use super::builder::{Builder, Expected, Held, Locals, give_spans};
use super::unit::{Formula, Unit};
use crate::analyse::globals::Cell;
use crate::analyse::listing::FormulaId;
use crate::analyse::values::is_evaluation;
use crate::ast::{self, Signature};
use crate::ir::{
    self, Access, Effects, Expr, Function, Kind, Op, Pattern, Role, Routine, Stmt, Type,
};
use bas2rs_runtime::prelude::Report;
use std::collections::HashMap;

/// An expression that always raises this report.
pub fn failure(report: Report, is_text: bool) -> Expr {
    let fault = Expr::call(Routine::Fault, [Expr::report(report)]);
    if is_text { fault.into_value().out_of_value(true) } else { fault.faulting(true) }
}

/// The name by which the runtime knows a function.
fn spelling(name: Signature) -> Expr {
    Expr::str(format!("{}{}", name.letter, if name.is_text { "$" } else { "" }))
}

/// The signature of a function that the runtime calls.
fn callback(name: String) -> Function {
    Function {
        name,
        role: Role::Callback,
        takes_machine: true,
        is_fallible: true,
        ..Function::default()
    }
}

impl Unit<'_> {
    pub fn formula(&self, id: FormulaId) -> &Formula {
        self.formulas[id].get_or_init(|| self.lower_formula(id))
    }

    /// What a DEF FN with slots gives. Its callers need this before it is lowered, since it may be one of them.
    fn result_kind(&self, id: FormulaId) -> Kind {
        if self.is_port() {
            self.plan.types.for_value(self.plan.analysis.at_start().cell(Cell::Result(id)))
        } else {
            Kind::Real
        }
    }

    fn lower_formula(&self, id: FormulaId) -> Formula {
        let (listing, is_slotted) = (self.listing(), self.is_slotted[id]);
        let (formula, scope, mut locals) =
            (&listing.formulas[id], self.plan.analysis.at_start().inside(id), Locals::default());
        let own_parameters = if is_slotted { &[] } else { formula.parameters };
        for (index, &parameter) in own_parameters.iter().enumerate() {
            let number =
                Type::Number(self.plan.types.for_value(scope.cell(Cell::Argument(id, index))));
            let text = if self.is_port() { Type::Text } else { Type::Slice };
            locals.add(
                self.names.parameter(parameter),
                if parameter.is_text { text } else { number },
            );
        }
        let parameters = (0..locals.list.len()).collect();
        let mut builder = Builder::new(self, scope, None, &mut locals);
        if self.is_port() && formula.body.any(&is_evaluation) {
            builder.define(builder.scope.named_in_strings(false, &[formula.body]));
            for (index, parameter) in own_parameters.iter().enumerate() {
                builder.run(Routine::Define, [spelling(*parameter), builder.locals.expr(index)]);
            }
        }
        let result = match formula.body.is_text() {
            _ if self.is_port() => {
                builder.port_value(formula.body, is_slotted.then(|| self.result_kind(id)))
            }
            true => builder.string(formula.body).into_temp(),
            false if is_slotted => {
                builder.number(formula.body, Expected::EXACT).into_kind(Kind::Real).sound()
            }
            false => match builder.number(formula.body, Expected::EXACT) {
                truth @ Expr { ty: Type::Bool, .. } => truth,
                number => number.into_number(),
            },
        };
        let (may_fault, results, mut body) = (result.may_fault, vec![result.ty], builder.stmts);
        body.push(Stmt::Return(result));
        give_spans(&mut body, formula.stmt);
        let (effects, name) = (ir::effects(&body), self.names.formula(listing.functions[id]));
        let signature = match is_slotted {
            true => callback(name),
            false => Function {
                name,
                role: Role::Formula,
                takes_machine: effects.contains(Effects::MACHINE),
                access: Access::of(effects),
                is_fallible: effects.contains(Effects::FAILS),
                ..Function::default()
            },
        };
        let comments = vec![self.line_text(listing.entries[formula.stmt].line)];
        let line = listing.entries[formula.stmt].place.line;
        let doc = if self.is_port() { vec![format!("Line {line}.")] } else { Vec::new() };
        let function =
            Function { doc, comments, parameters, results, locals: locals.list, body, ..signature };
        Formula { function, effects, may_fault }
    }

    /// The number by which READ knows each expression in DATA. In a port, those that are just the same
    /// variable share one.
    pub fn formula_numbers(&self) -> Vec<u16> {
        let (listing, mut first_use) = (self.listing(), HashMap::new());
        let number = |(index, id): (usize, FormulaId)| {
            let item = listing.formulas[id].body;
            match listing.symbols.read_by(item) {
                Some(symbol) if self.is_port() && item.operands().is_empty() => {
                    *first_use.entry(symbol).or_insert(index as u16)
                }
                _ => index as u16,
            }
        };
        listing.data_formulas().enumerate().map(number).collect()
    }

    /// READ, for a program whose DATA has expressions.
    pub fn read_function(&self) -> Function {
        let (listing, mut locals, mut arms) = (self.listing(), Locals::default(), Vec::new());
        let numbers = self.formula_numbers();
        for (number, id) in listing.data_formulas().enumerate() {
            if usize::from(numbers[number]) != number {
                continue;
            }
            let mut builder =
                Builder::new(self, self.plan.analysis.at_start().inside(id), None, &mut locals);
            let item = listing.formulas[id].body;
            let value = if self.is_port() {
                builder.port_value(item, None)
            } else if item.is_text() {
                builder.string(item)
            } else {
                builder.number(item, Expected::EXACT)
            };
            builder.stmts.push(Stmt::Return(value.into_value()));
            give_spans(&mut builder.stmts, listing.formulas[id].stmt);
            arms.push((Pattern::Formula(number as u16), builder.stmts));
        }
        let datum = locals.add("datum".into(), Type::Datum);
        arms.push((
            Pattern::Rest(Some(datum)),
            vec![Stmt::Return(locals.expr(datum).then(Routine::DatumValue, []))],
        ));
        // Its report names the READ, which has named itself.
        let next = Expr::call(Routine::NextDatum, []);
        let body = vec![Stmt::Match(next.doing(Effects::MACHINE | Effects::FAILS), arms)];
        Function {
            results: vec![Type::Value],
            locals: locals.list,
            body,
            ..callback("read".into())
        }
    }
}

impl Builder<'_> {
    /// The parameter of this name, inside a DEF FN that has one.
    pub fn parameter(&self, name: &str, is_text: bool) -> Option<Expr> {
        let (id, index) = (self.scope.formula?, self.scope.parameter(name, is_text)?);
        if !self.unit.is_slotted[id] {
            return Some(self.locals.expr(index));
        }
        let slot = [spelling(self.scope.listing.functions[id]), Expr::integer(index as u32)];
        Some(match (self.unit.is_port(), is_text) {
            (true, true) => Expr::call(Routine::TextArgument, slot),
            (true, false) => Expr::call(Routine::FloatArgument, slot),
            (false, _) => Expr::call(Routine::Argument, slot).out_of_value(is_text),
        })
    }

    pub fn call_formula(&mut self, name: Signature, arguments: &[ast::Expr]) -> Expr {
        let listing = self.scope.listing;
        let Some(id) = listing.function(name) else {
            return self.failing_call(Report::FnWithoutDef, name.is_text);
        };
        let parameters = listing.formulas[id].parameters;
        let agrees = |(argument, parameter): &(&ast::Expr, &Signature)| {
            argument.is_text() == parameter.is_text
        };
        let agreeing = arguments.iter().zip(parameters).take_while(agrees).count();
        if agreeing != arguments.len() || agreeing != parameters.len() {
            for argument in arguments.iter().take(parameters.len().min(agreeing + 1)) {
                let value = self.value(argument);
                self.discard(value);
            }
            return self.failing_call(Report::ParameterError, name.is_text);
        }
        if self.unit.is_slotted[id] {
            return self.call_through_slots(id, arguments);
        }
        let Formula { function, effects, may_fault } = self.unit.formula(id);
        let mut operands = Vec::new();
        for (argument, parameter) in arguments.iter().zip(&function.locals) {
            let value = self.argument(
                argument,
                if let Type::Number(kind) = parameter.ty { Some(kind) } else { None },
            );
            operands.push(self.operand("argument", value));
        }
        let held = match (function.takes_machine, function.access) {
            (true, Access::Read | Access::Write) => Held::Everything,
            (true, Access::None) => Held::Machine,
            (false, Access::Read | Access::Write) => Held::Field,
            (false, Access::None) => Held::Nothing,
        };
        let arguments = self.in_order(operands, held);
        let mut effects = *effects - Effects::FAILS - Effects::REPORTS;
        if function.access != Access::None {
            effects |= Effects::LENDS;
        }
        if function.is_fallible {
            effects |= Effects::FAILS | Effects::REPORTS;
        }
        let call = Op::Call { function: self.unit.function_of(id), arguments };
        Expr::new(call, function.results[0]).doing(effects).faulting(*may_fault)
    }

    fn failing_call(&mut self, report: Report, is_text: bool) -> Expr {
        if !self.unit.is_port() {
            return failure(report, is_text);
        }
        let routine = if is_text { Routine::MissingText } else { Routine::MissingNumber };
        Expr::call(routine, [Expr::report(report)])
    }

    fn call_through_slots(&mut self, id: FormulaId, arguments: &[ast::Expr]) -> Expr {
        let listing = self.scope.listing;
        let name = listing.functions[id];
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.argument(argument, None);
            let value = self.last_operand("argument", value, Held::Machine);
            let value = if value.ty == Type::Text { value.into_temp() } else { value };
            self.run(Routine::Pass, [spelling(name), Expr::integer(index as u32), value]);
            let body = listing.formulas[id].body;
            if self.finds_strings() || body.any(&|part| listing.finds_arguments(part)) {
                self.locate_argument(spelling(name), index, argument);
            }
        }
        let function = Expr::new(Op::Function(self.unit.function_of(id)), Type::Function);
        let result = Expr::call(Routine::WithinFn, [spelling(name), function]);
        result.typed(if name.is_text {
            Type::Temp
        } else {
            Type::Number(self.unit.result_kind(id))
        })
    }

    fn argument(&mut self, expr: &ast::Expr, kind: Option<Kind>) -> Expr {
        if self.unit.is_port() {
            return self.port_value(expr, kind);
        }
        if expr.is_text() {
            return self.string(expr);
        }
        let value = self.number(expr, Expected { kind, form_shows: true }).sound();
        kind.into_iter().fold(value, Expr::into_kind)
    }
}
