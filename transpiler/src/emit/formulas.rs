//! DEF FN and the expressions in DATA, which become functions of their own.

use super::code::{Code, REAL, Type};
use super::lines::{self, Line};
use super::numbers::Purpose;
use super::syntax::{self, Mentions, call, checked, integer, machine, path};
use super::unit::Unit;
use super::writer::{Held, Writer};
use crate::analyse::globals::Cell;
use crate::analyse::listing::{FormulaId, Listing};
use crate::ast::{Expr, Function, Signature};
use crate::plan::kinds::{Kind, Kinds};
use std::rc::Rc;

/// A DEF FN's body, and what its function needs and gives.
pub struct Definition {
    pub lines: Vec<Line>,
    pub result: Code,
    pub needs_machine: bool,
    pub needs_variables: bool,
    pub may_fail: bool,
}

/// An expression that always raises this report.
pub fn failure(report: &str, is_text: bool) -> Code {
    let fault = Code::new(call("Number::from", [path(&format!("Report::{report}"))]), REAL);
    if is_text { Code::from_value(fault.into_value(), true) } else { fault.faulting(true) }
}

/// The name by which the runtime knows a function.
fn spelling(name: Signature) -> syn::Expr {
    syntax::string(&format!("{}{}", name.letter, if name.is_text { "$" } else { "" }))
}

/// The functions that evaluating an expression may call.
fn callees(listing: &Listing, expr: &Expr, found: &mut Vec<FormulaId>) {
    expr.walk(&mut |part| {
        if let Expr::Fn(name, _) = part
            && let Some(formula) =
                listing.function(*name).filter(|formula| !found.contains(formula))
        {
            found.push(formula);
            callees(listing, listing.formulas[formula].body, found);
        }
    });
}

/// Whether this part of a DEF FN may look for the function's arguments in memory.
fn finds_arguments(listing: &Listing, part: &Expr) -> bool {
    match part {
        Expr::Call(Function::Usr, address) => !address[0].is_text(),
        Expr::Call(Function::Peek, _) => listing.accidents.finds_its_arguments,
        _ => false,
    }
}

/// The functions that must keep their arguments where the ROM does, in slots that others can see and overwrite.
pub fn find_slotted(listing: &Listing) -> Vec<bool> {
    let calls = |exprs: &[Expr], formula: FormulaId| {
        let mut found = Vec::new();
        exprs.iter().for_each(|expr| callees(listing, expr, &mut found));
        found.contains(&formula)
    };
    let looks_inside = |part: &Expr| {
        finds_arguments(listing, part)
            || matches!(part, Expr::Call(Function::Val | Function::ValText, _))
    };
    let is_slotted = |(id, formula): (FormulaId, &crate::analyse::listing::Formula)| {
        let is_nested = |part: &Expr| matches!(part, Expr::Fn(name, arguments) if Some(*name) == formula.name && calls(arguments, id));
        formula.name.is_some()
            && (formula.body.any(&looks_inside)
                || listing.must_look_up(formula.stmt)
                || calls(std::slice::from_ref(formula.body), id)
                || listing.mentions(&is_nested))
    };
    listing.formulas.iter().enumerate().map(is_slotted).collect()
}

impl<'a> Unit<'a> {
    pub fn formula_writer(&'a self, formula: FormulaId) -> Writer<'a> {
        let mut writer = Writer::new(self, self.scope_at_start().inside(formula), None);
        let parameters = self.listing().formulas[formula].parameters.iter();
        writer.taken.extend(parameters.map(|&parameter| self.names.parameter(parameter)));
        writer
    }

    pub fn parameter_kind(&self, formula: FormulaId, index: usize) -> Kind {
        Kinds::for_value(self.scope_at_start().cell(Cell::Argument(formula, index)))
    }

    pub fn definition(&'a self, formula: FormulaId) -> Rc<Definition> {
        if let Some(known) = self.definitions.borrow().get(&formula) {
            return Rc::clone(known);
        }
        let (body, mut writer) =
            (self.listing().formulas[formula].body, self.formula_writer(formula));
        let is_slotted = self.is_slotted[formula];
        let result = match body.is_text() {
            true => writer.string(body).into_temp(),
            false if is_slotted => {
                writer.number(body, Purpose::EXACT).into_kind(Kind::Real).sound()
            }
            false => writer.number(body, Purpose::EXACT).into_number(),
        };
        let mentions = |test: fn(&Mentions) -> bool| {
            is_slotted || test(&result.mentions()) || lines::mention(&writer.lines, test)
        };
        let needs_machine = mentions(|mentions| mentions.has("zx"));
        let (needs_variables, may_fail) =
            (mentions(|mentions| mentions.has("v")), mentions(|mentions| mentions.may_fail));
        let definition = Rc::new(Definition {
            lines: writer.lines,
            result,
            needs_machine,
            needs_variables,
            may_fail,
        });
        self.definitions.borrow_mut().insert(formula, Rc::clone(&definition));
        definition
    }
}

impl Writer<'_> {
    /// The parameter of this name, inside a DEF FN that has one.
    pub fn parameter(&self, name: &str, is_text: bool) -> Option<Code> {
        let (id, index) = (self.scope.formula?, self.scope.parameter(name, is_text)?);
        let formula = &self.scope.listing.formulas[id];
        if self.unit.is_slotted[id] {
            return Some(Code::from_value(
                machine("argument", [spelling(formula.name?), integer(index as u32)]),
                is_text,
            ));
        }
        let of =
            if is_text { Type::Slice } else { Type::Number(self.unit.parameter_kind(id, index)) };
        Some(Code::new(path(&self.unit.names.parameter(formula.parameters[index])), of))
    }

    pub fn call_formula(&mut self, name: Signature, arguments: &[Expr]) -> Code {
        let listing = self.scope.listing;
        let Some(formula) = listing.function(name) else {
            return failure("FnWithoutDef", name.is_text);
        };
        let parameters = listing.formulas[formula].parameters;
        let agreeing = arguments
            .iter()
            .zip(parameters)
            .take_while(|(argument, parameter)| argument.is_text() == parameter.is_text)
            .count();
        if agreeing != arguments.len() || agreeing != parameters.len() {
            for argument in arguments.iter().take(parameters.len().min(agreeing + 1)) {
                let code = self.value(argument);
                self.discard(code);
            }
            return failure("ParameterError", name.is_text);
        }
        let function = self.unit.names.formula(name);
        if self.unit.is_slotted[formula] {
            for (index, argument) in arguments.iter().enumerate() {
                let code = self.argument(argument, None);
                let value = self.last_operand("argument", code, Held::MACHINE).into_value();
                self.run(machine("pass", [spelling(name), integer(index as u32), value]));
                if listing.formulas[formula].body.any(&|part| finds_arguments(listing, part)) {
                    self.locate_argument(spelling(name), index, argument);
                }
            }
            let result =
                checked(machine("within_fn", [spelling(name), path("v"), path(&function)]));
            return Code::new(result, if name.is_text { Type::Temp } else { REAL });
        }
        let definition = self.unit.definition(formula);
        let mut operands = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let code = self.argument(argument, Some(self.unit.parameter_kind(formula, index)));
            operands.push(self.operand("argument", code));
        }
        let Definition { needs_machine, needs_variables, .. } = *definition;
        let held = Held {
            machine: needs_machine,
            reads_variables: needs_variables,
            borrowed: (needs_machine && needs_variables).then_some("v"),
        };
        let context = [("zx", needs_machine), ("v", needs_variables)]
            .into_iter()
            .filter(|part| part.1)
            .map(|part| path(part.0));
        let result = call(
            &function,
            context.chain(self.in_order(operands, held).into_iter().map(Code::argument)),
        );
        Code {
            expr: if definition.may_fail { checked(result) } else { result },
            ..definition.result.clone()
        }
    }

    fn argument(&mut self, expr: &Expr, kind: Option<Kind>) -> Code {
        if expr.is_text() {
            return self.string(expr);
        }
        let code = self.number(expr, Purpose { kind, form_shows: true }).sound();
        kind.into_iter().fold(code, Code::into_kind)
    }
}
