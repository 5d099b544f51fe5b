//! PRINT, LPRINT, INPUT and the drawing statements: lists of items.
//!
//! The ROM shows each item before it evaluates the next. So a list is cut before an item that may
//! fail or that looks at the machine, unless the item can carry its report until its turn.

use super::code::{Code, REAL, Type};
use super::lines::{self, Line};
use super::syntax::{Mentions, call, checked, machine, path, slice};
use super::writer::{Held, Writer};
use crate::ast::{Colour, Expr, Function, Item, Shape, Target};

/// The system variables that starting a PRINT changes lie between these.
const PRINT_STATE: (f64, f64) = (23611.0, 23697.0);

/// The items that have been written and not yet shown.
struct Pending {
    items: Vec<syn::Expr>,
    /// The call that begins the statement, until it has been made.
    opening: Option<&'static str>,
}

pub fn colour_name(colour: Colour) -> String {
    format!("{colour:?}").to_lowercase()
}

impl Pending {
    fn new(opening: &'static str) -> Pending {
        Pending { items: Vec::new(), opening: Some(opening) }
    }

    fn flush(&mut self) -> Option<Line> {
        let name = self.opening.take().or((!self.items.is_empty()).then_some("print_more"))?;
        Some(Line::Do(checked(machine(name, [slice(std::mem::take(&mut self.items))]))))
    }
}

impl Writer<'_> {
    pub fn print(&mut self, opening: &'static str, items: &[Item]) {
        let mut pending = Pending::new(opening);
        items.iter().for_each(|item| self.add_item(&mut pending, item));
        if !matches!(items.last(), Some(Item::Semicolon | Item::Comma | Item::Apostrophe)) {
            match pending.opening {
                Some("print") => pending.opening = Some("println"),
                _ => pending.items.push(path("NEWLINE")),
            }
        }
        self.lines.extend(pending.flush());
    }

    pub fn input(&mut self, items: &[Item]) {
        let mut pending = Pending::new("input");
        for (index, item) in items.iter().enumerate() {
            let Item::Ask { target, whole_line } = item else {
                self.add_item(&mut pending, item);
                continue;
            };
            let (what, of) =
                if let Target::Text(..) = target { ("text", Type::Temp) } else { ("number", REAL) };
            let reads_variables = pending.items.iter().any(|item| Mentions::of(item).has("v"));
            let is_simple = matches!(target, Target::Number(_))
                || matches!(target, Target::Text(_, parts) if parts.is_empty());
            if pending.opening.is_some()
                && index + 1 == items.len()
                && is_simple
                && !whole_line
                && !reads_variables
            {
                let answer =
                    checked(machine(&format!("input_{what}"), [path("v"), slice(pending.items)]));
                return self.store(target, |_, _| Code::new(answer, of));
            }
            self.lines.extend(pending.flush());
            let answer = if *whole_line {
                machine("ask_line", [])
            } else {
                machine(&format!("ask_{what}"), [path("v")])
            };
            self.store(target, |_, _| Code::new(checked(answer), of));
        }
        self.lines.extend(pending.flush());
        self.run(checked(machine("end_input", [])));
    }

    pub fn graphic(&mut self, shape: Shape, colours: &[(Colour, Expr)], operands: &[Expr]) {
        if !colours.is_empty() {
            let mut pending = Pending::new("pen");
            colours.iter().for_each(|(colour, value)| {
                self.add_operands(&mut pending, &colour_name(*colour), &[value])
            });
            self.lines.extend(pending.flush());
        }
        let name = match shape {
            Shape::Plot => "plot",
            Shape::Draw if operands.len() == 2 => "draw",
            Shape::Draw => "draw_arc",
            Shape::Circle => "circle",
        };
        let drawing = self.ask_machine(name, operands, &["across", "up"]);
        self.run(drawing);
    }

    fn add_item(&mut self, pending: &mut Pending, item: &Item) {
        let name = match item {
            Item::Value(value) if value.is_text() => "text".to_owned(),
            Item::Value(_) => "number".to_owned(),
            Item::At(..) => "at".to_owned(),
            Item::Tab(_) => "tab".to_owned(),
            Item::Stream(_) => "stream".to_owned(),
            Item::Colour(colour, _) => colour_name(*colour),
            Item::Comma => return pending.items.push(path("COMMA")),
            Item::Apostrophe => return pending.items.push(path("NEWLINE")),
            Item::Semicolon | Item::Ask { .. } => return,
        };
        self.add_operands(pending, &name, &item.operands());
    }

    fn add_operands(&mut self, pending: &mut Pending, name: &str, exprs: &[&Expr]) {
        let mark = self.lines.len();
        let stems: &[_] = if exprs.len() == 2 { &["row", "column"] } else { &["item"] };
        let mut operands: Vec<_> =
            exprs.iter().zip(stems).map(|(expr, stem)| self.written(stem, expr)).collect();
        let is_deferrable = |code: &Code| code.of != Type::Temp && code.deferred().is_some();
        let can_wait = self.lines.len() == mark
            && operands
                .iter()
                .all(|operand| !operand.code.has_effect() || is_deferrable(&operand.code));
        for operand in operands.iter_mut().filter(|_| can_wait) {
            operand.code.expr =
                operand.code.deferred().unwrap_or_else(|| operand.code.expr.clone());
        }
        let codes = self.in_order(operands, Held::MACHINE);
        let has_effect = self.lines.len() > mark || codes.iter().any(Code::has_effect);
        let may_fail = lines::mention(&self.lines[mark..], |mentions| mentions.may_fail)
            || codes.iter().any(|code| code.mentions().may_fail);
        let only_rolls = !may_fail
            && !self.unit.has_trap
            && !exprs.iter().any(|expr| self.sees_printing(expr, true));
        // INPUT begins by clearing the lower screen, which a report does anyway.
        let must_open =
            exprs.iter().any(|expr| self.sees_printing(expr, pending.opening == Some("input")));
        if has_effect
            && !only_rolls
            && (!pending.items.is_empty() || must_open)
            && let Some(shown) = pending.flush()
        {
            self.lines.insert(mark, shown);
        }
        pending.items.push(call(name, codes.into_iter().map(Code::argument)));
    }

    /// Whether an expression may tell that a PRINT has begun, or with `anything`, what it has shown.
    fn sees_printing(&self, expr: &Expr, anything: bool) -> bool {
        expr.any(&|part| match part {
            Expr::Call(Function::Peek, address) => {
                let range = self.scope.range(&address[0]);
                anything || range.low <= PRINT_STATE.1 && range.high >= PRINT_STATE.0
            }
            Expr::Call(Function::Usr, address) => !address[0].is_text(),
            Expr::Call(Function::Screen | Function::Attr | Function::Point | Function::Free, _) => {
                anything
            }
            Expr::Fn(name, _) => self
                .scope
                .listing
                .function(*name)
                .is_some_and(|formula| anything || self.unit.is_slotted[formula]),
            _ => false,
        })
    }
}
