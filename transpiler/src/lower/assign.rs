//! LET, READ and DIM, and the storing of any value in a variable.

use super::builder::{Builder, Expected, Held};
use super::subscripts::{bounds_or_dots, subscript_list};
use crate::analyse::access::Observation;
use crate::analyse::graph::Nodes;
use crate::analyse::symbols::Symbol;
use crate::ast::{self, Brackets, Operator, Target};
use crate::ir::Routine;
use crate::ir::{Bookkeeping, Expr, NewNumber, Op, Stmt, Type};
use crate::plan::storage::Storage;

impl Builder<'_> {
    pub fn let_statement(&mut self, target: &Target, value: &ast::Expr) {
        let symbol = self.scope.listing.symbols.of_target(target);
        let is_own = |expr: &ast::Expr| {
            matches!(expr, ast::Expr::TextVariable(_, None))
                && self.scope.variable_in(expr) == Some(symbol)
        };
        match (target, value) {
            (Target::Text(_, parts), ast::Expr::Binary(Operator::Add, ..))
                if parts.is_empty() && is_own(leftmost(value)) =>
            {
                self.append(symbol, value)
            }
            (Target::Text(name, parts), ast::Expr::TextVariable(source, Some(brackets)))
                if parts.is_empty() && name == source =>
            {
                let kept = self.locate(symbol, brackets);
                let kept = self.bind("kept", kept);
                self.run(Routine::Keep, [self.field(symbol), kept]);
            }
            (Target::Text(name, parts), ast::Expr::TextVariable(source, Some(from)))
                if parts.len() == 1 && name == source =>
            {
                let ranges = [("part", &parts[0]), ("source", from)].map(|(stem, brackets)| {
                    let range = self.locate(symbol, brackets);
                    self.operand(stem, range)
                });
                let ranges = self.in_order(ranges.into(), Held::Field);
                self.stmts.push(Stmt::Do(self.field(symbol).then(Routine::OverwriteFrom, ranges)));
            }
            (Target::Text(..), _) => self.store(target, |builder, _| builder.string(value)),
            _ => self.store(target, |builder, expected| builder.number(value, expected)),
        }
    }

    /// Finds the target, then evaluates the value, and then stores it.
    pub fn store(&mut self, target: &Target, value: impl FnOnce(&mut Self, Expected) -> Expr) {
        if self.unit.is_port() {
            return self.port_store(target, value);
        }
        let (plan, symbol) = (self.unit.plan, self.scope.listing.symbols.of_target(target));
        let storage = self.storage_given(symbol);
        let kind = plan.types.kind(symbol, storage);
        let expected = Expected { kind: Some(kind), form_shows: plan.types.form_shows(symbol) };
        match target {
            Target::Number(_) => {
                if storage != Storage::Constant {
                    let place = self.stored(symbol, storage);
                    let value = value(self, expected).stored_as(place.ty);
                    self.set(place, value);
                }
                self.note_new_number(symbol);
            }
            Target::Element(_, subscripts) => self.store_element(symbol, subscripts, |builder| {
                value(builder, expected).into_kind(kind)
            }),
            Target::Text(_, parts) if parts.is_empty() => {
                let value = value(self, expected);
                self.change_string(Routine::Assign, symbol, value);
            }
            Target::Text(_, parts) => {
                self.overwrite(symbol, parts, |builder| value(builder, expected))
            }
        }
    }

    /// Where the value goes that this statement gives a variable.
    pub fn storage_given(&self, symbol: Symbol) -> Storage {
        self.node.map_or(Storage::Field, |node| self.unit.plan.layout.at_definition(node, symbol))
    }

    /// Tells the runtime of a number or a loop that may be new, where its order or its size may be seen.
    pub fn note_new_number(&mut self, variable: Symbol) {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let Some(id) = self.node.and_then(Nodes::stmt) else { return };
        let is_counted = self.node.is_some_and(|node| plan.layout.counts_numbers[node]);
        if !is_counted || !self.scope.may_be_unset(variable) {
            return;
        }
        let new = NewNumber { variable, place: listing.entries[id].place };
        let makes_string =
            listing.stmt(id).targets().iter().any(|target| matches!(target, Target::Text(..)));
        let sees_bytes = plan.analysis.reads(&self.scope, id).observation == Observation::Bytes;
        // It goes with the statement's other bookkeeping, before the code, unless that would show.
        if self.unit.has_trap || makes_string || sees_bytes {
            self.stmts.push(Stmt::Bookkeeping(Bookkeeping {
                new_numbers: vec![new],
                ..Default::default()
            }));
        } else {
            self.new_numbers.push(new);
        }
    }

    fn store_element(
        &mut self,
        array: Symbol,
        subscripts: &[ast::Expr],
        value: impl FnOnce(&mut Self) -> Expr,
    ) {
        if self.scope.is_in_bounds(array, subscripts) {
            let mut operands = self.proved_subscripts(subscripts);
            let value = value(self).sound();
            let has_effect = value.has_effect();
            operands.push(self.operand("value", value));
            // Rust evaluates the right of `=` first.
            let must_hoist = |index, own: &Expr| {
                index < subscripts.len() && (own.touches(array) || has_effect && own.has_effect())
            };
            let mut exprs = self.in_order_hoisting(operands, Held::Nothing, must_hoist);
            let value = exprs.remove(subscripts.len());
            return self.set(self.indexed(array, subscript_list(exprs)), value);
        }
        let subscripts = self.subscripts(array, subscripts);
        let mark = self.stmts.len();
        let value = value(self);
        if self.stmts.len() == mark && !value.has_effect() {
            return self.run(Routine::Set, [self.field(array), subscripts, value.for_into()]);
        }
        let slot = self.bind_at(mark, "slot", self.field(array).then(Routine::Slot, [subscripts]));
        self.stmts.push(Stmt::Assign(self.indexed(array, slot), value.sound()));
    }

    fn change_string(&mut self, routine: Routine, text: Symbol, value: Expr) {
        let value = self.last_operand("value", value, Held::MachineAnd(text));
        self.run(routine, [self.field(text), value]);
    }

    fn append(&mut self, text: Symbol, value: &ast::Expr) {
        let parts = self.addends(value);
        if !matches!(parts[0], ast::Expr::TextVariable(..)) {
            let joined = self.string(value);
            return self.change_string(Routine::AssignJoined, text, joined);
        }
        let mark = self.stmts.len();
        let tail = self.join(&parts[1..]);
        if !self.is_sure_string(text) && (tail.has_effect() || self.stmts.len() > mark) {
            self.stmts.insert(mark, Stmt::Do(self.field(text).then(Routine::GetText, [])));
        }
        self.change_string(Routine::Append, text, tail);
    }

    /// The range of a string's bytes that these brackets select.
    pub fn locate(&mut self, text: Symbol, brackets: &Brackets) -> Expr {
        let whole =
            if self.picks_row(text, brackets) { Routine::LocateRow } else { Routine::Locate };
        self.selection(text, brackets).applied(self.field(text), whole, Routine::LocateSection)
    }

    fn overwrite(
        &mut self,
        text: Symbol,
        parts: &[Brackets],
        value: impl FnOnce(&mut Self) -> Expr,
    ) {
        let mut range = self.locate(text, &parts[0]);
        for brackets in &parts[1..] {
            let whole = self.bind("part", range);
            let operands = self.counts(brackets.operands());
            let mut bounds =
                self.in_order_hoisting(operands, Held::Nothing, |_, own| own.has_effect());
            let written = brackets
                .slice
                .as_ref()
                .map_or([!bounds.is_empty(); 2], |(from, to)| [from.is_some(), to.is_some()]);
            bounds.extend(bounds.first().cloned());
            range = whole.then(Routine::Narrow, bounds_or_dots(written, bounds));
        }
        let range = self.operand("part", range);
        let value = value(self);
        let value = self.operand("value", value);
        let arguments = self.in_order_hoisting(vec![range, value], Held::Field, |index, own| {
            index == 1 && own.touches(text)
        });
        self.stmts.push(Stmt::Do(self.field(text).then(Routine::Overwrite, arguments)));
    }

    pub fn read(&mut self, target: &Target) {
        let reader = Expr::new(Op::Function(self.unit.reader()), Type::Function);
        let item = match (target, self.scope.listing.data_formulas().is_empty()) {
            (Target::Text(..), true) => Expr::call(Routine::ReadText, []),
            (Target::Text(..), false) => Expr::call(Routine::ReadTextWith, [reader]),
            (_, false) => Expr::call(Routine::ReadNumberWith, [reader]),
            (_, true) if self.scope.reads_integers() => Expr::call(Routine::ReadInteger, []),
            (_, true) => Expr::call(Routine::ReadNumber, []),
        };
        self.store(target, |_, _| item);
    }

    pub fn dim(&mut self, array: Symbol, bounds: &[ast::Expr]) {
        let mark = self.stmts.len();
        let operands = self.counts(bounds);
        let bounds = self.in_order(operands, Held::MachineAnd(array));
        // The ROM deletes the old array before it evaluates the bounds.
        if self.stmts.len() > mark || bounds.iter().any(Expr::has_effect) && self.unit.has_trap {
            self.stmts.insert(mark, Stmt::Do(Expr::call(Routine::Forget, [self.field(array)])));
        }
        self.run(Routine::Dim, [self.field(array), subscript_list(bounds)]);
    }
}

fn leftmost(mut expr: &ast::Expr) -> &ast::Expr {
    while let ast::Expr::Binary(Operator::Add, left, _) = expr {
        expr = left;
    }
    expr
}
