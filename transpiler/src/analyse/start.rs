//! What is known before the first statement runs: the saved variables, and the numbers in DATA.

use super::globals::{Bounds, Cell, Globals};
use super::listing::Listing;
use super::range::Range;
use super::state::{Content, Fact, Fors, State};
use super::symbols::{Class, Symbol, class_and_name};
use super::values::Scope;
use crate::ast::{Stmt, Variable};
use bas2rs_runtime::prelude::{Saved, saved_variables};

pub fn first_state(listing: &Listing, globals: &mut Globals) -> State {
    let mut state = State::all_unset(listing.symbols.count());
    for (symbol, saved) in saved(listing) {
        match saved {
            Saved::Number(value) => state.put_number(symbol, Range::of(value)),
            Saved::Counter { value, limit, step, body } => {
                state.put_number(symbol, Range::of(value));
                let counter = listing.symbols.name(symbol);
                let Some(record) = listing.symbols.find(Class::Loop, counter) else { continue };
                let counts = |id| matches!(listing.stmt(id), Stmt::For { counter: name, .. } if name == counter);
                let start = listing.ids().find(|&id| counts(id) && listing.loop_place(id) == body);
                state.put(record, Fact::set(Content::Loop(start.map_or(Fors::Any, Fors::one))));
                for id in listing.ids().filter(|&id| start.map_or(counts(id), |start| start == id))
                {
                    globals.grow(Cell::Limit(id), Range::of(limit));
                    globals.grow(Cell::Step(id), Range::of(step));
                }
            }
            Saved::Numbers { bounds, values } => {
                state.put(symbol, Fact::set(Content::Something));
                globals.dimension(
                    symbol,
                    Bounds::Between(
                        bounds.iter().map(|&size| (size.into(), size.into())).collect(),
                    ),
                );
                grow_by_all(globals, Cell::Elements(symbol), values.into_iter().map(Range::of));
            }
            Saved::Text(_) => state.put(symbol, Fact::set(Content::Something)),
            Saved::Characters { .. } => {
                state.put(symbol, Fact::set(Content::Something));
                globals.dimension(symbol, Bounds::Unknown);
            }
        }
    }
    let scope = Scope::new(listing, globals, &state, false);
    let items =
        listing.statements().filter(|stmt| matches!(stmt, Stmt::Data(_))).flat_map(Stmt::operands);
    let numbers: Vec<Range> = items
        .filter(|item| !item.is_text() && listing.is_plain_datum(item))
        .map(|item| scope.range(item))
        .collect();
    grow_by_all(globals, Cell::Data, numbers.into_iter());
    state
}

fn grow_by_all(globals: &mut Globals, cell: Cell, ranges: impl Iterator<Item = Range>) {
    if let Some(all) = ranges.reduce(Range::join) {
        globals.grow(cell, all);
    }
}

/// The saved variables that the program names.
pub fn saved(listing: &Listing) -> Vec<(Symbol, Saved)> {
    let named = saved_variables(listing.model, &listing.image.variables).into_iter().filter_map(
        |variable| {
            let (class, name) = class_and_name(Variable::spelled(&variable.name));
            Some((listing.symbols.find(class, name)?, variable.value))
        },
    );
    named.collect()
}
