//! PEEK and POKE, and what a program needs that finds the addresses of its strings.

use crate::analyse::access::may_reach_variables;
use crate::analyse::graph::Nodes;
use crate::analyse::symbols::Class;
use crate::ast::{self, Brackets, Function, Operator, Target};
use crate::ir::{BinaryOp, Expr, INT, Routine, Stmt};
use crate::lower::builder::{Builder, Held};
use bas2rs_runtime::model::sysvars::SUBPPC;
use bas2rs_runtime::prelude::Place;

/// The string and the `n` of `USR "a"+n`.
fn graphic_and_offset(address: &ast::Expr) -> Option<(&ast::Expr, Option<&ast::Expr>)> {
    match address {
        ast::Expr::Call(Function::Usr, letter) if letter[0].is_text() => Some((&letter[0], None)),
        ast::Expr::Binary(Operator::Add, left, offset) => match graphic_and_offset(left)? {
            (letter, None) => Some((letter, Some(offset))),
            (_, Some(_)) => None,
        },
        _ => None,
    }
}

impl Builder<'_> {
    pub fn finds_strings(&self) -> bool {
        self.scope.listing.port.as_ref().is_some_and(|port| port.finds_strings)
    }

    /// Whether the machine code of this USR may look for variables.
    pub fn lends_to_code(&self, call: &ast::Expr) -> bool {
        self.finds_strings() || self.scope.listing.lends_variables(call)
    }

    fn may_reach_strings(&self, address: &ast::Expr) -> bool {
        self.finds_strings() && may_reach_variables(self.scope.listing, self.scope.range(address))
    }

    /// Whether an address is that of a system variable which says where the program is.
    fn is_place_variable(&self, address: &ast::Expr) -> bool {
        let (at, range) = (self.scope.listing.model.sysvars(), self.scope.range(address));
        let is_within = |first: u16, length: u16| {
            range.low >= f64::from(first) && range.high < f64::from(first + length)
        };
        is_within(at.nxtlin, 2)
            || is_within(at.ch_add, 2)
            || is_within(at.ppc, 2)
            || is_within(SUBPPC, 1)
    }

    pub fn port_peek(&mut self, expr: &ast::Expr, operands: &[ast::Expr]) -> Expr {
        let listing = self.scope.listing;
        let running = self.node.and_then(Nodes::stmt).map(|id| listing.stmt(id));
        if let Some(byte) = listing.destination_byte(expr)
            && let Some(ast::Stmt::Let(Target::Text(name, parts), _)) = running
        {
            let start = Expr::call(Routine::AddressOf, [Expr::str(format!("{name}$"))]);
            let start = self.bind("base", start);
            let address = start.binary(BinaryOp::Add, self.offset(name, &parts[0]), INT);
            let op = if byte == 0 { BinaryOp::Remainder } else { BinaryOp::Divide };
            return address.binary(op, Expr::integer(256), INT);
        }
        if let Some(id) = self.node.and_then(Nodes::stmt)
            && self.is_place_variable(&operands[0])
        {
            let Place { line, statement, .. } = listing.entries[id].place;
            let mut all = vec![self.lowered("address", &operands[0])];
            all.extend([line, statement.into()].map(|it| self.operand("place", Expr::integer(it))));
            return self.ask_with(Routine::PeekFrom, all);
        }
        let routine =
            if self.may_reach_strings(&operands[0]) { Routine::PeekWith } else { Routine::Peek };
        self.ask(routine, operands)
    }

    pub fn port_poke(&mut self, operands: &[ast::Expr]) -> Expr {
        if let Some((letter, offset)) = graphic_and_offset(&operands[0]) {
            let letter = self.lowered("letter", letter);
            let offset = self.or_zero("offset", offset);
            let all = vec![letter, offset, self.lowered("value", &operands[1])];
            return self.ask_with(Routine::PokeGraphic, all);
        }
        let routine =
            if self.may_reach_strings(&operands[0]) { Routine::PokeWith } else { Routine::Poke };
        self.ask(routine, operands)
    }

    /// How far a part of a string is from its start.
    pub fn offset(&mut self, name: &str, brackets: &Brackets) -> Expr {
        let mut offset = Expr::integer(0);
        if !brackets.subscripts.is_empty() {
            let text = self.port_variable(Class::Text, name);
            offset = text.then(
                Routine::TextOffset,
                [self.port_subscripts(&brackets.subscripts, Held::Field)],
            );
        }
        let Some((Some(first), _)) = &brackets.slice else { return offset };
        let skipped = self.rounded(first).binary(BinaryOp::Subtract, Expr::integer(1), INT);
        if offset.constant().is_some() {
            skipped
        } else {
            offset.binary(BinaryOp::Add, skipped, INT)
        }
    }

    /// Puts the code of `LET a$=b$`, from `mark` on, behind a test for the block copy that it may be.
    pub fn copy_or_assign(&mut self, mark: usize, target: &Target, source: &ast::Expr) {
        let symbols = &self.scope.listing.symbols;
        let both = [symbols.of_target(target)].into_iter().chain(symbols.read_by(source));
        let copies =
            Expr::call(Routine::CopyArgument, both.map(|it| Expr::str(symbols.spelling(it))));
        let usual = self.stmts.split_off(mark);
        self.stmts.push(Stmt::If(copies.negated(), usual, Vec::new()));
    }
}
