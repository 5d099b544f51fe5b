//! LET, READ and DIM, and the storing of any value in a variable.

use super::code::{Code, REAL, Type};
use super::lines::Line;
use super::numbers::Purpose;
use super::subscripts::{bounds_or_dots, subscript_list};
use super::syntax::{
    self, Mentions, assign, call, checked, index, machine, method, path, reference, spelling,
};
use super::writer::{Held, Writer};
use crate::analyse::symbols::Symbol;
use crate::ast::{Brackets, Expr, Operator, Target};
use crate::plan::homes::Home;

impl Writer<'_> {
    pub fn let_statement(&mut self, target: &Target, value: &Expr) {
        let symbol = self.scope.listing.symbols.of_target(target);
        let is_own = |expr: &Expr| {
            matches!(expr, Expr::TextVariable(_, None))
                && self.scope.variable_in(expr) == Some(symbol)
        };
        match (target, value) {
            (Target::Text(_, parts), Expr::Binary(Operator::Add, ..))
                if parts.is_empty() && is_own(leftmost(value)) =>
            {
                self.append(symbol, value)
            }
            (Target::Text(name, parts), Expr::TextVariable(source, Some(brackets)))
                if parts.is_empty() && name == source =>
            {
                let kept = self.locate(symbol, brackets);
                let kept = self.bind("kept", kept);
                self.run(checked(machine("keep", [reference(self.field(symbol), true), kept])));
            }
            (Target::Text(name, parts), Expr::TextVariable(source, Some(from)))
                if parts.len() == 1 && name == source =>
            {
                let ranges = [("part", &parts[0]), ("source", from)].map(|(stem, brackets)| {
                    let range = self.locate(symbol, brackets);
                    self.operand(stem, Code::new(range, Type::Bool))
                });
                let ranges = self.in_order(ranges.into(), Held::FIELD);
                self.run(method(
                    self.field(symbol),
                    "overwrite_from",
                    ranges.into_iter().map(|code| code.expr),
                ));
            }
            (Target::Text(..), _) => self.store(target, |writer, _| writer.string(value)),
            _ => self.store(target, |writer, purpose| writer.number(value, purpose)),
        }
    }

    /// Finds the target, then evaluates the value, and then stores it.
    pub fn store(&mut self, target: &Target, value: impl FnOnce(&mut Self, Purpose) -> Code) {
        let symbol = self.scope.listing.symbols.of_target(target);
        let home = if let Target::Number(_) = target { self.home(symbol) } else { Home::Field };
        let kinds = &self.unit.plan.kinds;
        let kind = kinds.of(symbol, home);
        let purpose = Purpose { kind: Some(kind), form_shows: kinds.form_shows(symbol) };
        match target {
            Target::Number(_) if home == Home::Constant => self.note_birth(symbol),
            Target::Number(_) => {
                let value = value(self, purpose).stored_as(kind);
                let name = self.unit.names.variable(symbol);
                match home {
                    Home::Local(_) if spelling(&value) == name => {}
                    Home::Local(_) => self.lines.push(Line::Assign(name.to_owned(), kind, value)),
                    _ => self.set(self.field(symbol), value),
                }
                self.note_birth(symbol);
            }
            Target::Element(_, subscripts) => self.store_element(symbol, subscripts, |writer| {
                let code = value(writer, purpose);
                code.into_kind(kind)
            }),
            Target::Text(_, parts) if parts.is_empty() => {
                let value = value(self, purpose);
                self.change_string("assign", symbol, value);
            }
            Target::Text(_, parts) => {
                self.overwrite(symbol, parts, |writer| value(writer, purpose))
            }
        }
    }

    /// Tells the runtime the order in which numbers are made, where the program may look at it.
    pub fn note_birth(&mut self, symbol: Symbol) {
        let is_seen = self.unit.has_open_variables || self.unit.saves_variables;
        if is_seen && self.scope.may_be_unset(symbol) {
            self.run(machine("created", [syntax::string(self.scope.listing.symbols.name(symbol))]));
        }
    }

    fn store_element(
        &mut self,
        array: Symbol,
        subscripts: &[Expr],
        value: impl FnOnce(&mut Self) -> Code,
    ) {
        let name = self.field_name(array);
        let is_entangled = |mentions: &Mentions| mentions.has(&name) || mentions.passes_variables;
        if self.scope.is_in_bounds(array, subscripts) {
            let mut operands = self.proved_subscripts(subscripts);
            let value = value(self).sound();
            let has_effect = value.has_effect();
            operands.push(self.operand("value", value));
            // Rust evaluates the right of `=` first.
            let must_hoist = |index, mentions: &Mentions| {
                index < subscripts.len()
                    && (is_entangled(mentions) || has_effect && mentions.has_effect())
            };
            let mut codes = self.in_order_hoisting(operands, Held::NOTHING, must_hoist);
            let value = codes.remove(subscripts.len());
            return self.set(index(self.field(array), subscript_list(codes)), value.expr);
        }
        let subscripts = self.subscripts(array, subscripts);
        let mark = self.lines.len();
        let value = value(self);
        if self.lines.len() == mark && !value.has_effect() {
            return self.run(checked(method(self.field(array), "set", [subscripts, value.expr])));
        }
        let slot = self.fresh("slot");
        self.lines.insert(
            mark,
            Line::bind(&slot, checked(method(self.field(array), "slot", [subscripts]))),
        );
        self.run(assign(index(self.field(array), path(&slot)), value.sound().expr));
    }

    /// `zx.name(&mut v.text, value)?`
    fn change_string(&mut self, name: &str, text: Symbol, value: Code) {
        let field = self.field_name(text);
        let value =
            self.last_operand("value", value, Held { borrowed: Some(&field), ..Held::MACHINE });
        self.run(checked(machine(name, [reference(self.field(text), true), value.argument()])));
    }

    fn append(&mut self, text: Symbol, value: &Expr) {
        let parts = self.addends(value);
        if !matches!(parts[0], Expr::TextVariable(..)) {
            let joined = self.string(value);
            return self.change_string("assign_joined", text, joined);
        }
        let mark = self.lines.len();
        let tail = self.join(&parts[1..]);
        if !self.is_sure_string(text) && (tail.has_effect() || self.lines.len() > mark) {
            self.lines.insert(mark, Line::Do(checked(method(self.field(text), "get", []))));
        }
        self.change_string("append", text, tail);
    }

    /// The range of a string's bytes that these brackets select.
    fn locate(&mut self, text: Symbol, brackets: &Brackets) -> syn::Expr {
        let whole = if self.picks_row(text, brackets) { "locate_row" } else { "locate" };
        self.selection(text, brackets).applied(self.field(text), whole, "locate_section")
    }

    fn overwrite(
        &mut self,
        text: Symbol,
        parts: &[Brackets],
        value: impl FnOnce(&mut Self) -> Code,
    ) {
        let mut range = self.locate(text, &parts[0]);
        for brackets in &parts[1..] {
            let whole = self.bind("part", range);
            let operands = self.counts(brackets.operands());
            let mut bounds = self
                .in_order_hoisting(operands, Held::NOTHING, |_, mentions| mentions.has_effect());
            let written = brackets
                .slice
                .as_ref()
                .map_or([!bounds.is_empty(); 2], |(from, to)| [from.is_some(), to.is_some()]);
            bounds.extend(bounds.first().cloned());
            range =
                checked(call("narrow", [whole].into_iter().chain(bounds_or_dots(written, bounds))));
        }
        let range = self.operand("part", Code::new(range, Type::Bool));
        let (value, field) = (value(self), self.field_name(text));
        let value = self.operand("value", value);
        let is_entangled = |index, mentions: &Mentions| {
            index == 1 && (mentions.has(&field) || mentions.passes_variables)
        };
        let arguments = self.in_order_hoisting(vec![range, value], Held::FIELD, is_entangled);
        self.run(method(self.field(text), "overwrite", arguments.into_iter().map(Code::argument)));
    }

    pub fn read(&mut self, target: &Target) {
        let is_text = matches!(target, Target::Text(..));
        let has_formulas = self.scope.listing.data_formulas().next().is_some();
        self.store(target, |_, _| match is_text {
            true if has_formulas => {
                Code::new(checked(machine("read_text_with", [path("v"), path("read")])), Type::Temp)
            }
            false if has_formulas => {
                Code::new(checked(machine("read_number_with", [path("v"), path("read")])), REAL)
            }
            true => Code::new(checked(machine("read_text", [])), Type::Lasting),
            false => Code::new(checked(machine("read_number", [])), REAL),
        });
    }

    pub fn dim(&mut self, array: Symbol, bounds: &[Expr]) {
        let (mark, field) = (self.lines.len(), self.field_name(array));
        let operands = self.counts(bounds);
        let codes = self.in_order(operands, Held { borrowed: Some(&field), ..Held::MACHINE });
        // The ROM deletes the old array before it evaluates the bounds.
        if self.lines.len() > mark || codes.iter().any(Code::has_effect) && self.unit.has_trap {
            self.lines
                .insert(mark, Line::Do(machine("forget", [reference(self.field(array), true)])));
        }
        self.run(checked(machine(
            "dim",
            [reference(self.field(array), true), subscript_list(codes)],
        )));
    }
}

fn leftmost(mut expr: &Expr) -> &Expr {
    while let Expr::Binary(Operator::Add, left, _) = expr {
        expr = left;
    }
    expr
}
