//! PRINT, LPRINT, INPUT and the drawing statements: lists of items.
//!
//! The ROM shows each item before it evaluates the next. So a list is cut before an item that may
//! fail or that looks at the machine, unless the item can carry its report until its turn.

use super::builder::{Builder, Expected, Held};
use super::literals;
use crate::ast::{self, Colour, Function, Item, Shape, Target};
use crate::ir::Routine;
use crate::ir::{self, Effects, Expr, Kind, Op, Stmt, Type};

/// The system variables that starting a PRINT changes lie between these.
const PRINT_STATE: (f64, f64) = (23611.0, 23697.0);
/// The runtime takes this many items as one tuple.
const LONGEST_TUPLE: usize = 24;

/// A colour keyword as an item, and as a statement.
pub fn colour_routines(colour: Colour) -> (Routine, Routine) {
    match colour {
        Colour::Ink => (Routine::Ink, Routine::SetInk),
        Colour::Paper => (Routine::Paper, Routine::SetPaper),
        Colour::Flash => (Routine::Flash, Routine::SetFlash),
        Colour::Bright => (Routine::Bright, Routine::SetBright),
        Colour::Inverse => (Routine::Inverse, Routine::SetInverse),
        Colour::Over => (Routine::Over, Routine::SetOver),
    }
}

fn has_call(expr: &ast::Expr) -> bool {
    expr.any(&|part| matches!(part, ast::Expr::Call(..) | ast::Expr::Fn(..)))
}

/// The items that have been lowered and not yet shown.
struct Pending {
    items: Vec<Expr>,
    /// The call that begins the statement, until it has been made.
    opening: Option<Routine>,
}

impl Pending {
    fn new(opening: Routine) -> Pending {
        Pending { items: Vec::new(), opening: Some(opening) }
    }

    fn flush(&mut self) -> Vec<Stmt> {
        let mut calls = Vec::new();
        while let Some(routine) =
            self.opening.take().or((!self.items.is_empty()).then_some(Routine::PrintMore))
        {
            let items = self.items.drain(..self.items.len().min(LONGEST_TUPLE)).collect();
            calls.push(Stmt::Do(Expr::call(routine, [Expr::tuple(items)])));
        }
        calls
    }
}

impl Builder<'_> {
    pub fn print(&mut self, opening: Routine, items: &[Item]) {
        let mut pending = Pending::new(opening);
        items.iter().for_each(|item| self.add_item(&mut pending, item));
        if !matches!(items.last(), Some(Item::Semicolon | Item::Comma | Item::Apostrophe)) {
            match pending.opening {
                Some(Routine::Print) if pending.items.len() <= LONGEST_TUPLE => {
                    pending.opening = Some(Routine::Println)
                }
                _ => self.add_item(&mut pending, &Item::Apostrophe),
            }
        }
        self.stmts.extend(pending.flush());
    }

    pub fn input(&mut self, items: &[Item]) {
        let (mut pending, is_port) = (Pending::new(Routine::Input), self.unit.is_port());
        for (index, item) in items.iter().enumerate() {
            let Item::Ask { target, whole_line } = item else {
                self.add_item(&mut pending, item);
                continue;
            };
            // For the entire INPUT, and for one part of it.
            let routines = |expected: Expected| match target {
                _ if *whole_line => (Routine::InputLine, Routine::AskLine),
                _ if is_port => Builder::port_input_routines(target, expected),
                Target::Text(..) => (Routine::InputText, Routine::AskText),
                _ if expected.kind == Some(Kind::Whole) => (Routine::InputWhole, Routine::AskWhole),
                Target::Number(_) | Target::Element(..) => {
                    (Routine::InputNumber, Routine::AskNumber)
                }
            };
            let is_only = pending.opening.is_some()
                && index + 1 == items.len()
                && pending.items.len() <= LONGEST_TUPLE;
            let is_simple = matches!(target, Target::Number(_))
                || matches!(target, Target::Text(_, parts) if parts.is_empty());
            let is_quiet = !is_port || !pending.items.iter().any(Expr::has_effect);
            if is_only
                && is_quiet
                && (is_simple || is_port && !target.operands().into_iter().any(has_call))
                && (*whole_line
                    || is_port
                    || !pending.items.iter().any(|item| item.has(Effects::READS)))
            {
                return self.store(target, |_, expected| {
                    Expr::call(routines(expected).0, [Expr::tuple(pending.items)])
                });
            }
            self.stmts.extend(pending.flush());
            self.store(target, |_, expected| Expr::call(routines(expected).1, []));
        }
        self.stmts.extend(pending.flush());
        self.run(Routine::EndInput, []);
    }

    pub fn graphic(
        &mut self,
        shape: Shape,
        colours: &[(Colour, ast::Expr)],
        operands: &[ast::Expr],
    ) {
        if !colours.is_empty() {
            let mut pending = Pending::new(Routine::Pen);
            for (colour, value) in colours {
                self.add_operands(&mut pending, Some(colour_routines(*colour).0), &[value]);
            }
            self.stmts.extend(pending.flush());
        }
        let routine = match shape {
            Shape::Plot => Routine::Plot,
            Shape::Draw if operands.len() == 2 => Routine::Draw,
            Shape::Draw => Routine::DrawArc,
            Shape::Circle => Routine::Circle,
        };
        let drawing = self.ask(routine, operands);
        self.stmts.push(Stmt::Do(drawing));
    }

    fn add_item(&mut self, pending: &mut Pending, item: &Item) {
        let listing = self.scope.listing;
        let routine = match item {
            Item::Value(literal @ ast::Expr::Text { bytes, .. })
                if listing.poked_literal(literal).is_none() =>
            {
                return pending.items.push(literals::text(listing.model, bytes));
            }
            Item::Value(_) => None,
            Item::At(..) => Some(Routine::At),
            Item::Tab(_) => Some(Routine::Tab),
            Item::Stream(_) => Some(Routine::Stream),
            Item::Colour(colour, _) => Some(colour_routines(*colour).0),
            Item::Comma => return pending.items.push(Expr::new(Op::Comma, Type::Item)),
            Item::Apostrophe => return pending.items.push(Expr::new(Op::Newline, Type::Item)),
            Item::Semicolon | Item::Ask { .. } => return,
        };
        self.add_operands(pending, routine, &item.operands());
    }

    fn add_operands(
        &mut self,
        pending: &mut Pending,
        routine: Option<Routine>,
        exprs: &[&ast::Expr],
    ) {
        let mark = self.stmts.len();
        let stems = routine.into_iter().flat_map(Routine::parameter_names).chain(["item"]);
        let mut operands = self.operand_list(exprs, stems);
        let can_wait =
            |value: &Expr| !value.has_effect() || value.ty != Type::Temp && value.is_deferrable();
        if self.stmts.len() == mark && operands.iter().all(|operand| can_wait(&operand.expr)) {
            operands.iter_mut().for_each(|operand| operand.expr = operand.expr.clone().deferred());
        }
        let values = self.in_order(operands, Held::Machine);
        let item = if let Some(routine) = routine {
            Expr::call(routine, values)
        } else {
            Expr::tuple(values)
        };
        let has_effect = self.stmts.len() > mark || item.has_effect();
        let may_fail = (ir::effects(&self.stmts[mark..]) | item.effects).contains(Effects::FAILS);
        let only_rolls = !may_fail
            && !self.unit.has_trap
            && !exprs.iter().any(|expr| self.sees_printing(expr, true));
        // INPUT begins by clearing the lower screen, which a report does anyway.
        let must_open = exprs
            .iter()
            .any(|expr| self.sees_printing(expr, pending.opening == Some(Routine::Input)));
        if has_effect && !only_rolls && (!pending.items.is_empty() || must_open) {
            self.stmts.splice(mark..mark, pending.flush());
        }
        pending.items.push(item);
    }

    /// Whether an expression may tell that a PRINT has begun, or with `anything`, what it has shown.
    fn sees_printing(&self, expr: &ast::Expr, anything: bool) -> bool {
        expr.any(&|part| match part {
            ast::Expr::Call(Function::Peek, address) => {
                let range = self.scope.range(&address[0]);
                anything || range.low <= PRINT_STATE.1 && range.high >= PRINT_STATE.0
            }
            ast::Expr::Call(Function::Usr, address) => !address[0].is_text(),
            ast::Expr::Call(
                Function::Screen | Function::Attr | Function::Point | Function::Free,
                _,
            ) => anything,
            ast::Expr::Fn(name, _) => self
                .scope
                .listing
                .function(*name)
                .is_some_and(|id| anything || self.unit.is_slotted[id]),
            _ => false,
        })
    }
}
