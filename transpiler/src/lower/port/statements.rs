//! The statements that have to do with variables: assignment, DIM, READ, CLEAR and tapes.

use super::strings::{owned, span};
use crate::analyse::listing::StmtId;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{self, Brackets, Command, Function, Item, TapeAction, TapeContent, Target};
use crate::ir::{Expr, FLOAT, INT, Kind, Op, Routine, Stmt, Type};
use crate::lower::builder::{Builder, Expected, Held};
use crate::lower::subscripts::subscript_list;
use crate::plan::storage::Storage;
use bas2rs_runtime::{Family, prelude::Place};
use std::slice::from_ref;

/// `a$(1)(2 TO 3)` as `a$(1,2 TO 3)`.
fn merged(parts: &[Brackets]) -> Brackets {
    Brackets {
        subscripts: parts.iter().flat_map(|part| part.subscripts.clone()).collect(),
        slice: parts.last().and_then(|part| part.slice.clone()),
    }
}

/// `INPUT ""` or `INPUT ;`, which only clear the bottom of the screen.
fn is_empty_prompt(items: &[Item]) -> bool {
    items.iter().all(|item| match item {
        Item::Value(ast::Expr::Text { bytes, .. }) => bytes.is_empty(),
        _ => *item == Item::Semicolon,
    })
}

impl Builder<'_> {
    pub fn port_statement(&mut self, id: StmtId) {
        let listing = self.scope.listing;
        let action = match listing.stmt(id) {
            ast::Stmt::Let(target, value) => {
                let mark = self.stmts.len();
                self.store(target, |builder, expected| match value.is_text() {
                    true => builder.string(value),
                    false => builder.number(value, expected),
                });
                if self.node.is_some_and(|node| self.unit.copies.contains(&node)) {
                    self.copy_or_assign(mark, target, value);
                }
                return;
            }
            ast::Stmt::Dim { name, is_text, bounds } => {
                let symbol = listing.symbols.get(Class::of_array(*is_text), name);
                let array = self.field(symbol);
                let make =
                    if *is_text { Routine::NewTextArray } else { self.unit.constructors(symbol).0 };
                let bounds = self.port_subscripts(bounds, Held::Nothing);
                return self.stmts.push(Stmt::Assign(array, Expr::call(make, [bounds])));
            }
            ast::Stmt::Read(targets) => {
                return targets.iter().for_each(|target| self.port_read(target));
            }
            ast::Stmt::Clear(None) => Expr::call(Routine::ClearMachine, []),
            ast::Stmt::Clear(Some(ramtop)) => self.ask(Routine::ClearMachineTo, from_ref(ramtop)),
            ast::Stmt::Command(Command::Poke, operands) => self.port_poke(operands),
            ast::Stmt::Command(Command::Randomize, seed) => match &seed[..] {
                [call @ ast::Expr::Call(Function::Usr, address)]
                    if !address[0].is_text() && !self.lends_to_code(call) =>
                {
                    self.ask(Routine::RandomizeUsr, address)
                }
                _ => return self.perform(listing.stmt(id)),
            },
            ast::Stmt::Input(items) if is_empty_prompt(items) => {
                Expr::call(Routine::ClearPrompt, [])
            }
            ast::Stmt::OnErrGoTo(line) => {
                match self.scope.sole_line(line).and_then(|line| listing.find_line(line)) {
                    Some(handler) => Expr::call(Routine::OnError, [self.unit.entrance(handler)]),
                    None => Expr::call(Routine::OnErrReset, []),
                }
            }
            ast::Stmt::Tape { action, name, content, is_on_ram_disk } => {
                let is_resumed = match action {
                    TapeAction::Save => listing.model.family() == Family::Zx81,
                    TapeAction::Merge => listing.accidents.merges_from_its_tape,
                    TapeAction::Load | TapeAction::Verify => false,
                };
                if is_resumed {
                    let Place { line, statement, .. } = listing.entries[id].place;
                    self.run(Routine::ResumeAfter, [line, statement.into()].map(Expr::integer));
                }
                let is_bytes = matches!(content, TapeContent::Code { .. } | TapeContent::Screen);
                let routine = match (action, is_bytes) {
                    (TapeAction::Save, true) => Routine::SaveBytes,
                    (TapeAction::Load, true) => Routine::LoadBytes,
                    (TapeAction::Verify, true) => Routine::VerifyBytes,
                    _ => return self.perform(listing.stmt(id)),
                };
                self.tape(routine, name, content, *is_on_ram_disk)
            }
            stmt => return self.perform(stmt),
        };
        self.stmts.push(Stmt::Do(action));
        if listing.clears(id) {
            self.forget_shapes();
        }
    }

    /// CLEAR and RUN need change no other variable, since each is assigned before it is read again.
    pub fn forget_shapes(&mut self) {
        for &text in &self.unit.reshaped_strings {
            let empty = owned(Expr::str("").typed(Type::Literal));
            self.stmts.push(Stmt::Assign(self.field(text), empty));
        }
    }

    /// Tells INPUT or VAL the values of the variables that it may name.
    pub fn define(&mut self, symbols: Vec<Symbol>) {
        for symbol in symbols {
            let symbols = &self.scope.listing.symbols;
            let value = match symbols.class(symbol) {
                Class::Array => self.field(symbol),
                class => self.port_variable(class, symbols.name(symbol)).counted(),
            };
            self.run(Routine::Define, [Expr::str(symbols.spelling(symbol)), value]);
        }
    }

    fn port_read(&mut self, target: &Target) {
        let has_formulas = !self.scope.listing.data_formulas().is_empty();
        let reader = Expr::new(Op::Function(self.unit.reader()), Type::Function);
        self.store(target, |_, expected| match (target, has_formulas) {
            (Target::Text(..), false) => Expr::call(Routine::ReadText, []).typed(Type::Temp),
            (Target::Text(..), true) => Expr::call(Routine::ReadTextWith, [reader]),
            (_, true) => Expr::call(Routine::ReadNumberWith, [reader]).typed(FLOAT),
            _ if expected.kind == Some(Kind::Int) => Expr::call(Routine::ReadInteger, []),
            _ => Expr::call(Routine::ReadNumber, []).typed(FLOAT),
        });
    }

    /// The routines for an entire INPUT, and for one part of it.
    pub fn port_input_routines(target: &Target, expected: Expected) -> (Routine, Routine) {
        match target {
            Target::Text(..) => (Routine::InputString, Routine::AskString),
            _ if expected.kind == Some(Kind::Int) => (Routine::InputInteger, Routine::AskInteger),
            _ => (Routine::InputFloat, Routine::AskFloat),
        }
    }

    pub fn port_store(&mut self, target: &Target, value: impl FnOnce(&mut Self, Expected) -> Expr) {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let symbol = listing.symbols.of_target(target);
        let storage = self.storage_given(symbol);
        let kind = plan.types.kind(symbol, storage);
        match target {
            Target::Number(_) if storage == Storage::Constant => {}
            Target::Number(_) => {
                let place = self.stored(symbol, storage);
                let value = value(self, Expected::of(kind)).stored_as(place.ty);
                self.set(place, value);
            }
            Target::Element(_, subscripts) => {
                let mut operands = self.counts(subscripts);
                let value = value(self, Expected::of(kind)).sound().into_kind(kind);
                let has_effect = value.has_effect();
                operands.push(self.operand("value", value));
                // Rust evaluates the right of `=` first.
                let mut exprs = self.in_order_hoisting(operands, Held::Nothing, |index, own| {
                    index < subscripts.len()
                        && (own.touches(symbol) || has_effect && own.has_effect())
                });
                let value = exprs.remove(subscripts.len());
                self.set(self.indexed(symbol, subscript_list(exprs)), value);
            }
            Target::Text(..) if listing.is_plain_string(symbol) => {
                let (place, value) = (self.stored(symbol, storage), value(self, Expected::ANY));
                if place != value {
                    self.stmts.push(Stmt::Assign(place, owned(value)));
                }
            }
            Target::Text(_, parts) => self.store_part(symbol, &merged(parts), value),
        }
    }

    fn store_part(
        &mut self,
        text: Symbol,
        brackets: &Brackets,
        value: impl FnOnce(&mut Self, Expected) -> Expr,
    ) {
        let mut operands = self.bracket_operands(brackets);
        let value = value(self, Expected::ANY);
        // The variable cannot be lent to its own method.
        let value = if value == self.field(text) { owned(value) } else { value };
        operands.push(self.operand("value", value));
        let mut subscripts = self.in_order(operands, Held::Field);
        let value = subscripts.split_off(subscripts.len() - 1);
        let ends = subscripts.split_off(brackets.subscripts.len());
        let mut arguments = Vec::new();
        if !subscripts.is_empty() {
            arguments.push(subscript_list(subscripts));
        }
        let routine = match (&brackets.slice, arguments.is_empty()) {
            (Some((from, to)), is_whole) if !ends.is_empty() => {
                arguments.push(span([from.is_some(), to.is_some()], ends));
                if is_whole { Routine::TextSetSlice } else { Routine::TextSetSection }
            }
            (None, true) => Routine::TextAssign,
            (Some(_), true) => {
                arguments.push(span([false, false], Vec::new()));
                Routine::TextSetSlice
            }
            (_, false) => Routine::TextSet,
        };
        arguments.extend(value);
        self.stmts.push(Stmt::Do(self.field(text).then(routine, arguments)));
    }

    /// An argument of a FN, or its result.
    pub fn port_value(&mut self, expr: &ast::Expr, kind: Option<Kind>) -> Expr {
        if expr.is_text() {
            return owned(self.string(expr));
        }
        let value = self.number(expr, Expected::ANY);
        match kind {
            Some(kind) => value.into_kind(kind),
            None if matches!(value.ty, Type::Bool | INT) => value,
            None => value.into_kind(Kind::Float),
        }
    }
}
