//! Builds one statement, keeping its operands in the ROM's order and within Rust's rules of borrowing.
//!
//! An expression stays one Rust expression where it can. A part moves to a `let` of its own when the
//! call around it also needs the machine or the variables, and then so must all that comes before it.
//!
//! ```text
//! POKE a(i),PEEK 0        let address = v.a.get(i)?;      its report comes first, so it moves too
//!                         let value = zx.peek(0)?;        `zx.poke` borrows the machine
//!                         zx.poke(address, value)?;
//! ```

use super::unit::Unit;
use crate::analyse::graph::NodeId;
use crate::analyse::range::Range;
use crate::analyse::symbols::{Class, Symbol};
use crate::analyse::values::Scope;
use crate::ast;
use crate::ir::{self, Effects, Expr, Form, Kind, Local, LocalId, Op, Routine, Stmt, Type};
use crate::plan::storage::Storage;
use std::collections::HashMap;

/// What will become of a number.
#[derive(Clone, Copy)]
pub struct Expected {
    /// The type that it would best have.
    pub kind: Option<Kind>,
    /// Whether an integer is in the small or the floating form may show in a result.
    pub form_shows: bool,
}

impl Expected {
    pub const ANY: Expected = Expected { kind: None, form_shows: false };
    pub const EXACT: Expected = Expected { kind: None, form_shows: true };

    pub const fn of(kind: Kind) -> Expected {
        Expected { kind: Some(kind), form_shows: false }
    }

    pub fn allows_i32(self, range: Range) -> bool {
        range.fits_i32() && (range.canonical || !self.form_shows)
    }
}

/// One function's locals.
#[derive(Default)]
pub struct Locals {
    pub list: Vec<Local>,
    of_variables: HashMap<Storage, LocalId>,
}

impl Locals {
    pub fn add(&mut self, name: String, ty: Type) -> LocalId {
        self.list.push(Local { name, ty, is_mutable: false, form_shows: true });
        self.list.len() - 1
    }

    /// The local that holds a web, or a loop's counter.
    pub fn holding(&mut self, unit: &Unit, symbol: Symbol, storage: Storage) -> LocalId {
        if !self.of_variables.contains_key(&storage) {
            let id = self
                .add(unit.names.variable(symbol).to_owned(), unit.plan.types.of(symbol, storage));
            self.list[id].form_shows = unit.plan.types.form_shows(symbol);
            self.of_variables.insert(storage, id);
        }
        self.of_variables[&storage]
    }

    pub fn expr(&self, id: LocalId) -> Expr {
        Expr::new(Op::Local(id), self.list[id].ty)
    }
}

pub struct Builder<'a> {
    pub unit: &'a Unit<'a>,
    pub scope: Scope<'a>,
    /// `None` inside a DEF FN or an item of DATA.
    pub node: Option<NodeId>,
    pub locals: &'a mut Locals,
    pub stmts: Vec<Stmt>,
    /// Those that the machine can be told of before the statement runs.
    pub new_numbers: Vec<ir::NewNumber>,
    /// The arithmetic in hand is the ROM's, as it always is outside a port.
    pub is_exact: bool,
}

/// An operand that has been lowered, and how many statements there were by then.
pub struct Operand {
    pub expr: Expr,
    mark: usize,
    stem: &'static str,
}

/// What the call that takes some operands holds while they are evaluated.
#[derive(Clone, Copy, PartialEq)]
pub enum Held {
    Nothing,
    /// One of the variables, to read it.
    Field,
    Machine,
    MachineAnd(Symbol),
    Everything,
}

impl<'a> Builder<'a> {
    pub fn new(
        unit: &'a Unit<'a>,
        scope: Scope<'a>,
        node: Option<NodeId>,
        locals: &'a mut Locals,
    ) -> Builder<'a> {
        let is_exact = !unit.is_port();
        Builder { unit, scope, node, locals, stmts: Vec::new(), new_numbers: Vec::new(), is_exact }
    }

    pub fn run(&mut self, routine: Routine, operands: impl IntoIterator<Item = Expr>) {
        self.stmts.push(Stmt::Do(Expr::call(routine, operands)));
    }

    /// `place = value`, unless that says nothing.
    pub fn set(&mut self, place: Expr, value: Expr) {
        if place != value || value.has_effect() {
            self.stmts.push(Stmt::Assign(place, value));
        }
    }

    pub fn discard(&mut self, value: Expr) {
        self.stmts.extend(Stmt::discard(value));
    }

    /// A number, wherever it is kept.
    pub fn stored(&mut self, symbol: Symbol, storage: Storage) -> Expr {
        let op = match storage {
            Storage::Constant => Op::Constant(symbol),
            Storage::Field => Op::Field(symbol),
            Storage::Counter(_) | Storage::Local(_) => {
                Op::Local(self.locals.holding(self.unit, symbol, storage))
            }
        };
        Expr::new(op, self.unit.plan.types.of(symbol, storage))
    }

    /// A string, an array, a loop's record, or a number that is known to be a field.
    pub fn field(&self, symbol: Symbol) -> Expr {
        let ty = match self.scope.listing.symbols.class(symbol) {
            Class::Number => Type::Number(self.field_kind(symbol)),
            Class::Array => Type::Array,
            Class::Text => Type::Text,
            Class::Loop => Type::Loop,
        };
        Expr::new(Op::Field(symbol), ty)
    }

    pub fn field_kind(&self, symbol: Symbol) -> Kind {
        self.unit.plan.types.kind(symbol, Storage::Field)
    }

    /// Notes an operand that has just been lowered. `stem` names it if it needs a `let`.
    pub fn operand(&self, stem: &'static str, expr: Expr) -> Operand {
        Operand { expr, mark: self.stmts.len(), stem }
    }

    pub fn lowered(&mut self, stem: &'static str, expr: &ast::Expr) -> Operand {
        let value = self.value(expr);
        self.operand(stem, value)
    }

    pub fn bind(&mut self, stem: &str, value: Expr) -> Expr {
        self.bind_at(self.stmts.len(), stem, value)
    }

    pub fn bind_at(&mut self, mark: usize, stem: &str, value: Expr) -> Expr {
        let id = self.locals.add(self.unit.names.fresh(stem), value.ty);
        let local = Expr { range: value.range, ..self.locals.expr(id) };
        self.stmts.insert(mark, Stmt::Assign(self.locals.expr(id), value));
        local
    }

    /// Gives an operand a `let` at its own place among the statements. Later marks are no longer valid.
    pub fn hoist(&mut self, operand: Operand) -> Expr {
        let value = operand.expr.sound();
        let value = match value.ty {
            Type::Text if self.unit.is_port() => value.then(Routine::Clone, []),
            Type::Slice | Type::Text => value.into_temp(),
            _ => value,
        };
        self.bind_at(operand.mark, operand.stem, value)
    }

    /// The operands of one call, made safe to evaluate from left to right after all the statements so far.
    pub fn in_order(&mut self, operands: Vec<Operand>, held: Held) -> Vec<Expr> {
        self.in_order_hoisting(operands, held, |_, _| false)
    }

    pub fn in_order_hoisting(
        &mut self,
        operands: Vec<Operand>,
        held: Held,
        must_hoist: impl Fn(usize, &Expr) -> bool,
    ) -> Vec<Expr> {
        let readers = operands.iter().filter(|operand| operand.expr.has(Effects::READS)).count();
        let (mut ordered, mut is_effect_to_come) = (Vec::new(), false);
        let (mut later, mut is_followed, mut seen) = (Effects::empty(), false, self.stmts.len());
        for (index, mut operand) in operands.into_iter().enumerate().rev() {
            later |= ir::effects(&self.stmts[operand.mark..seen]);
            is_followed |= operand.mark < self.stmts.len();
            seen = operand.mark;
            if is_effect_to_come || is_followed {
                operand.expr = operand.expr.sound();
            }
            let own = &operand.expr;
            let clashes = own.has(Effects::CHANGES) && (readers > 1 || held == Held::Field)
                || match held {
                    Held::Nothing | Held::Field => false,
                    Held::Machine => own.has(Effects::MACHINE),
                    Held::MachineAnd(field) => own.has(Effects::MACHINE) || own.touches(field),
                    // Rust lets a number be copied out of variables that are about to be lent.
                    Held::Everything => match own.ty {
                        Type::Number(_) | Type::Bool => own.has(Effects::MACHINE | Effects::WRITES),
                        _ => own.has(Effects::MACHINE | Effects::READS),
                    },
                };
            let is_overtaken = is_followed && own.has_effect()
                || own.has(Effects::READS) && later.contains(Effects::CHANGES);
            is_effect_to_come |= own.has_effect();
            if clashes || is_overtaken || must_hoist(index, own) {
                seen += 1;
                ordered.push(self.hoist(operand));
            } else {
                ordered.push(operand.expr);
            }
        }
        ordered.reverse();
        ordered
    }

    /// The last operand of a call, which nothing can overtake.
    pub fn last_operand(&mut self, stem: &'static str, expr: Expr, held: Held) -> Expr {
        let operand = self.operand(stem, expr);
        self.in_order(vec![operand], held).remove(0)
    }

    /// A call of the machine with these operands.
    pub fn ask(&mut self, routine: Routine, exprs: &[ast::Expr]) -> Expr {
        let operands =
            self.operand_list(&exprs.iter().collect::<Vec<_>>(), routine.parameter_names());
        self.ask_with(routine, operands)
    }

    /// Operands that the ROM works out one after another. `stems` name those that need a `let`.
    pub fn operand_list(
        &mut self,
        exprs: &[&ast::Expr],
        stems: impl Iterator<Item = &'static str>,
    ) -> Vec<Operand> {
        match self.through_operand_stack(exprs, |builder, expr| builder.value(expr)) {
            Some(values) => values
                .into_iter()
                .zip(stems)
                .map(|(value, stem)| self.operand(stem, value))
                .collect(),
            None => exprs.iter().zip(stems).map(|(expr, stem)| self.lowered(stem, expr)).collect(),
        }
    }

    /// The operands in locals, each having waited on the ROM's calculator stack for the later ones.
    /// `None`, with nothing lowered, if none of the later ones could tell. `lower` is for the last.
    pub fn through_operand_stack(
        &mut self,
        exprs: &[&ast::Expr],
        lower: impl FnOnce(&mut Self, &ast::Expr) -> Expr,
    ) -> Option<Vec<Expr>> {
        let (last, waiting) = exprs.split_last()?;
        if !exprs[1..].iter().any(|expr| self.scope.uses_operand_stack(expr)) {
            return None;
        }
        for expr in waiting {
            let value =
                if expr.is_text() { self.string(expr) } else { self.number(expr, Expected::EXACT) };
            let value = self.last_operand("left", value.into_value(), Held::Machine);
            self.run(Routine::PushOperand, [value]);
        }
        let right = lower(self, last);
        let mut values = vec![self.hoist(self.operand("right", right))];
        for expr in waiting.iter().rev() {
            let pop = if expr.is_text() { Routine::PopText } else { Routine::PopNumber };
            values.push(self.bind("left", Expr::call(pop, [])));
        }
        values.reverse();
        Some(values)
    }

    pub fn ask_with(&mut self, routine: Routine, operands: Vec<Operand>) -> Expr {
        let held = if routine.signature().form == Form::Lending {
            Held::Everything
        } else {
            Held::Machine
        };
        Expr::call(routine, self.in_order(operands, held))
    }
}

/// Gives the operations that have no span yet that of this statement.
pub fn give_spans(stmts: &mut [Stmt], id: ir::OriginId) {
    ir::each_mut(stmts, &mut |stmt| {
        for expr in stmt.exprs_mut().into_iter().filter(|expr| expr.span.is_none()) {
            expr.walk_mut(&mut |part| part.span = Some(id));
        }
    });
}

/// A list whose length the caller has fixed.
pub fn exactly<const COUNT: usize>(exprs: Vec<Expr>) -> [Expr; COUNT] {
    exprs.try_into().unwrap_or_else(|_| unreachable!("there is an expression for each operand"))
}
