//! Writes one statement, keeping its operands in the ROM's order and within Rust's rules of borrowing.
//!
//! An expression stays one Rust expression where it can. A part moves to a `let` of its own when the
//! call around it also needs the machine or the variables, and then so must all that comes before it.

use super::code::{Code, Type};
use super::lines::{self, Line};
use super::syntax::{Mentions, assign, checked, field, machine, path, spelling};
use super::unit::Unit;
use crate::analyse::graph::NodeId;
use crate::analyse::symbols::Symbol;
use crate::analyse::values::Scope;
use crate::plan::homes::Home;
use crate::plan::kinds::Kind;
use std::collections::HashSet;
use syn::Expr;

pub struct Writer<'a> {
    pub unit: &'a Unit<'a>,
    pub scope: Scope<'a>,
    /// `None` inside a DEF FN or an item of DATA.
    pub node: Option<NodeId>,
    pub lines: Vec<Line>,
    pub taken: HashSet<String>,
}

/// An operand that has been written, and how many lines there were by then.
pub struct Operand {
    pub code: Code,
    pub mark: usize,
    stem: &'static str,
}

/// What the call that takes some operands holds while they are evaluated.
#[derive(Clone, Copy, Default)]
pub struct Held<'a> {
    pub machine: bool,
    pub reads_variables: bool,
    /// `v`, or one field such as `v.a`.
    pub borrowed: Option<&'a str>,
}

impl<'a> Held<'a> {
    pub const NOTHING: Held<'a> = Held { machine: false, reads_variables: false, borrowed: None };
    pub const MACHINE: Held<'a> = Held { machine: true, ..Held::NOTHING };
    pub const FIELD: Held<'a> = Held { reads_variables: true, ..Held::NOTHING };
    pub const EVERYTHING: Held<'a> = Held { borrowed: Some("v"), ..Held::MACHINE };
}

impl<'a> Writer<'a> {
    pub fn new(unit: &'a Unit<'a>, scope: Scope<'a>, node: Option<NodeId>) -> Writer<'a> {
        Writer { unit, scope, node, lines: Vec::new(), taken: HashSet::new() }
    }

    pub fn run(&mut self, expr: Expr) {
        self.lines.push(Line::Do(expr));
    }

    /// `place = value`, unless that says nothing.
    pub fn set(&mut self, place: Expr, value: Expr) {
        if spelling(&place) != spelling(&value) || Mentions::of(&value).has_effect() {
            self.run(assign(place, value));
        }
    }

    pub fn home(&self, symbol: Symbol) -> Home {
        let plan = self.unit.plan;
        match self.node {
            Some(node) => plan.homes.of(&plan.regions, &plan.loops, node, symbol),
            None if plan.homes.constants.contains_key(&symbol) => Home::Constant,
            None => Home::Field,
        }
    }

    pub fn field(&self, symbol: Symbol) -> Expr {
        field(path("v"), self.unit.names.variable(symbol))
    }

    /// How `Mentions` spells a field.
    pub fn field_name(&self, symbol: Symbol) -> String {
        format!("v.{}", self.unit.names.variable(symbol))
    }

    pub fn field_kind(&self, symbol: Symbol) -> Kind {
        self.unit.plan.kinds.of(symbol, Home::Field)
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        let name = self.unit.names.fresh(stem, &self.taken);
        self.taken.insert(name.clone());
        name
    }

    /// Notes an operand that has just been written. `stem` names it if it needs a `let`.
    pub fn operand(&self, stem: &'static str, code: Code) -> Operand {
        Operand { code, mark: self.lines.len(), stem }
    }

    pub fn bind(&mut self, stem: &str, expr: Expr) -> Expr {
        let name = self.fresh(stem);
        self.lines.push(Line::bind(&name, expr));
        path(&name)
    }

    /// Gives an operand a `let` at its own place among the lines. Later marks are no longer valid.
    pub fn hoist(&mut self, operand: &mut Operand) {
        let mut code = operand.code.clone().sound();
        if matches!(code.of, Type::Slice | Type::Variable) {
            code = code.into_temp();
        }
        let name = self.fresh(operand.stem);
        self.lines.insert(operand.mark, Line::bind(&name, code.expr));
        operand.code = Code::new(path(&name), code.of);
    }

    /// The operands of one call, made safe to evaluate from left to right after all the lines so far.
    pub fn in_order(&mut self, operands: Vec<Operand>, held: Held) -> Vec<Code> {
        self.in_order_hoisting(operands, held, |_, _| false)
    }

    pub fn in_order_hoisting(
        &mut self,
        mut operands: Vec<Operand>,
        held: Held,
        must_hoist: impl Fn(usize, &Mentions) -> bool,
    ) -> Vec<Code> {
        let readers = operands.iter().filter(|operand| operand.code.mentions().has("v")).count();
        let mut is_effect_to_come = false;
        for (index, operand) in operands.iter_mut().enumerate().rev() {
            let later = &self.lines[operand.mark..];
            if is_effect_to_come || !later.is_empty() {
                operand.code = operand.code.clone().sound();
            }
            let own = operand.code.mentions();
            let clashes = held.machine && own.has("zx")
                || own.may_change_variables() && (readers > 1 || held.reads_variables)
                || held.borrowed.is_some_and(|name| own.has(name) || own.passes_variables);
            let is_overtaken = !later.is_empty() && own.has_effect()
                || own.has("v") && lines::mention(later, Mentions::may_change_variables);
            is_effect_to_come |= own.has_effect();
            if clashes || is_overtaken || must_hoist(index, &own) {
                self.hoist(operand);
            }
        }
        operands.into_iter().map(|operand| operand.code).collect()
    }

    pub fn both_in_order(&mut self, left: Operand, right: Operand) -> (Code, Code) {
        let [left, right] = exactly(self.in_order(vec![left, right], Held::NOTHING));
        (left, right)
    }

    /// The last operand of a call, which nothing can overtake.
    pub fn last_operand(&mut self, stem: &'static str, code: Code, held: Held) -> Code {
        let operand = self.operand(stem, code);
        let [code] = exactly(self.in_order(vec![operand], held));
        code
    }

    pub fn operands(&mut self, exprs: &[crate::ast::Expr], stems: &[&'static str]) -> Vec<Operand> {
        let stems = stems.iter().chain(&["value"]).cycle();
        exprs.iter().zip(stems).map(|(expr, stem)| self.written(stem, expr)).collect()
    }

    pub fn written(&mut self, stem: &'static str, expr: &crate::ast::Expr) -> Operand {
        let code = self.value(expr);
        self.operand(stem, code)
    }

    /// `zx.name(operands)?`
    pub fn ask_machine(
        &mut self,
        name: &str,
        exprs: &[crate::ast::Expr],
        stems: &[&'static str],
    ) -> Expr {
        let operands = self.operands(exprs, stems);
        checked(machine(
            name,
            self.in_order(operands, Held::MACHINE).into_iter().map(Code::argument),
        ))
    }

    /// `zx.name(v, operands)?`, which is an observation point.
    pub fn show_machine(
        &mut self,
        name: &str,
        exprs: &[crate::ast::Expr],
        stems: &[&'static str],
    ) -> Expr {
        let operands = self.operands(exprs, stems);
        let arguments = self.in_order(operands, Held::EVERYTHING).into_iter().map(Code::argument);
        checked(machine(name, [path("v")].into_iter().chain(arguments)))
    }

    /// Evaluates something for its reports and its effects alone.
    pub fn discard(&mut self, code: Code) {
        let code = code.sound();
        match code.expr {
            Expr::Try(_) => self.run(code.expr),
            _ if code.has_effect() => self.run(super::syntax::discard(code.expr)),
            _ => {}
        }
    }
}

/// A list whose length the caller has fixed.
pub fn exactly<const COUNT: usize>(codes: Vec<Code>) -> [Code; COUNT] {
    codes.try_into().unwrap_or_else(|_| unreachable!("there is a code for each operand"))
}
