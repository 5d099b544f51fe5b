//! The values that a port's fields start with, and its graphics.

use crate::analyse::graph::Nodes;
use crate::analyse::start::saved;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{self, Command, Function};
use crate::ir::{Data, Expr, Kind, Op, Routine, Type};
use crate::lower::literals;
use crate::lower::unit::Unit;
use crate::plan::storage::Storage;
use bas2rs_runtime::charset;
use bas2rs_runtime::prelude::{Number, Saved};
use std::collections::HashMap;

/// The rows of a user-defined graphic.
const ROWS: usize = 8;

fn bounds(bounds: &[u16]) -> Expr {
    Expr::tuple(bounds.iter().map(|&bound| Expr::integer(bound)).collect())
}

impl Unit<'_> {
    /// What makes this array empty, and what makes it with values. Both are named after its type.
    pub(super) fn constructors(&self, array: Symbol) -> (Routine, Routine) {
        match self.plan.layout.fixed_bounds.get(&array).map(Vec::len) {
            Some(1) => (Routine::NewRow, Routine::RowOf),
            Some(2) => (Routine::NewGrid, Routine::GridOf),
            _ => (Routine::NewArray, Routine::ArrayOf),
        }
    }

    /// The variables that the program was saved with, as far as it can read them.
    pub fn starting_values(&self) -> HashMap<Symbol, Expr> {
        let (listing, mut values) = (self.listing(), HashMap::new());
        for (symbol, value) in saved(listing) {
            let kind = self.plan.types.kind(symbol, Storage::Field);
            let number = |value: Number| match kind {
                Kind::Int => Expr::integer(value.to_f64() as i32),
                _ => literals::float(value, &value.to_string()).into_kind(kind),
            };
            let text = |codes: &[u8]| literals::text(listing.model, codes).typed(Type::Literal);
            let start = match &value {
                Saved::Number(value) => number(*value),
                Saved::Counter { value, limit, step, .. } => {
                    let name = listing.symbols.name(symbol);
                    let record = listing.symbols.find(Class::Loop, name);
                    let running = Expr::call(Routine::RunningLoop, [number(*limit), number(*step)]);
                    values.extend(record.map(|record| (record, running)));
                    number(*value)
                }
                Saved::Numbers { bounds: sizes, values } => {
                    let used = values.iter().rposition(|value| value.to_f64() != 0.0);
                    let first = values[..used.map_or(0, |last| last + 1)].iter().copied();
                    let (empty, filled) = self.constructors(symbol);
                    match used {
                        Some(_) => {
                            Expr::call(filled, [bounds(sizes), Expr::list(first.map(number))])
                        }
                        None => Expr::call(empty, [bounds(sizes)]),
                    }
                }
                Saved::Text(codes) => Expr::call(Routine::TextFrom, [text(codes)]),
                Saved::Characters { bounds: sizes, bytes } => {
                    let width = sizes.last().map_or(1, |&width| usize::from(width).max(1));
                    let space = charset::from_ascii(listing.model, b' ');
                    let mut rows: Vec<&[u8]> = bytes.chunks(width).collect();
                    for row in &mut rows {
                        let last = row.iter().rposition(|&code| Some(code) != space);
                        *row = &row[..last.map_or(0, |last| last + 1)];
                    }
                    while rows.pop_if(|row| row.is_empty()).is_some() {}
                    Expr::call(
                        Routine::TextArrayOf,
                        [bounds(sizes), Expr::list(rows.into_iter().map(text))],
                    )
                }
            };
            values.insert(symbol, start);
        }
        values.retain(|&symbol, start| {
            self.plan.live_at_start.contains(symbol) && start.constant() != Some(0)
        });
        values
    }

    pub fn hidden_numbers(&self) -> Vec<String> {
        let (listing, symbols) = (self.listing(), &self.listing().symbols);
        let asks = listing.statements().any(|stmt| matches!(stmt, ast::Stmt::Input(_)));
        let Some(port) = listing.port.as_ref().filter(|_| asks) else { return Vec::new() };
        let is_hidden = |&symbol: &Symbol| {
            symbols.class(symbol) == Class::Number && !port.named_by_answers[symbol]
        };
        symbols.variables().filter(is_hidden).map(|symbol| symbols.spelling(symbol)).collect()
    }

    /// Marks the DATA that is evidently the shapes of graphics: that which is written in binary, and
    /// the run of lines of bytes that is nearest to each POKE of a graphic.
    pub fn find_graphics(&self, data: &mut [Data]) {
        let listing = self.listing();
        let has_shape = |data: &Data| {
            let numbers: Vec<&Expr> =
                data.items.iter().filter(|item| item.ty != Type::Str).collect();
            let is_byte = |item: &&Expr| matches!(item.op, Op::Integer(0..=255));
            !numbers.is_empty() && numbers.len().is_multiple_of(ROWS) && numbers.iter().all(is_byte)
        };
        let names_graphic = |part: &ast::Expr| matches!(part, ast::Expr::Call(Function::Usr, name) if name[0].is_text());
        for id in listing.ids().filter(|&id| self.plan.analysis.is_reached(Nodes::main(id))) {
            let stmt = listing.stmt(id);
            let defines =
                matches!(stmt, ast::Stmt::Command(Command::Poke, _) | ast::Stmt::For { .. });
            if !defines || !stmt.operands()[0].any(&names_graphic) {
                continue;
            }
            let line = listing.entries[id].place.line;
            let nearest = (0..data.len()).min_by_key(|&index| data[index].line.abs_diff(line));
            let Some(nearest) = nearest else { return };
            let (before, after) = data.split_at_mut(nearest);
            if has_shape(&after[0]) {
                let later = after.iter_mut().take_while(|data| has_shape(data));
                let earlier = before.iter_mut().rev().take_while(|data| has_shape(data));
                later.chain(earlier).for_each(|data| data.is_graphics = true);
            }
        }
        for data in data.iter_mut().filter(|data| data.is_graphics) {
            data.name = data.name.replace("DATA", "GRAPHICS");
        }
    }
}
