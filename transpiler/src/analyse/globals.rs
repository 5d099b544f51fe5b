//! Facts that hold wherever the program is: what arrays hold, what formulas take and give, and each FOR's limit and step.

use super::listing::{FormulaId, Listing, StmtId};
use super::range::Range;
use super::state::State;
use super::symbols::Symbol;
use std::collections::HashMap;

/// A range that only grows, and grows by leaps once it has done so a few times.
#[derive(Clone, Copy, Default)]
struct Growing {
    range: Option<Range>,
    times: u8,
}

impl Growing {
    fn take(&mut self, more: Range, pass_started_with: Option<Range>) -> bool {
        let mut grown = self.range.map_or(more, |old| old.join(more));
        if Some(grown) == self.range {
            return false;
        }
        if self.range == pass_started_with {
            self.times = self.times.saturating_add(1);
        }
        if self.times > 3
            && let Some(old) = self.range
        {
            grown = grown.widened_from(old, &[]);
        }
        self.range = Some(grown);
        true
    }

    /// Nothing has been stored yet, so any value will do for now.
    fn or_zero(self) -> Range {
        self.range.unwrap_or_else(Range::zero)
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Bounds {
    #[default]
    Never,
    /// The least and the greatest size of each dimension.
    Between(Vec<(f64, f64)>),
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    Elements(Symbol),
    Argument(FormulaId, usize),
    Result(FormulaId),
    Limit(StmtId),
    Step(StmtId),
    /// Every number that READ can give.
    Data,
    /// How far the user-defined graphics may have been moved from the top of memory.
    GraphicsShift,
}

#[derive(Clone)]
pub struct Globals {
    cells: HashMap<Cell, Growing>,
    at_pass_start: HashMap<Cell, Growing>,
    pub bounds: Vec<Bounds>,
    /// The variables wherever each DEF FN is evaluated, and last wherever any item of DATA is.
    formula_states: Vec<Option<State>>,
    changed: bool,
}

impl Globals {
    pub fn new(listing: &Listing) -> Globals {
        Globals {
            cells: HashMap::new(),
            at_pass_start: HashMap::new(),
            bounds: vec![Bounds::Never; listing.symbols.count()],
            formula_states: vec![None; listing.functions.len() + 1],
            changed: false,
        }
    }

    pub fn get(&self, cell: Cell) -> Range {
        self.cells.get(&cell).copied().unwrap_or_default().or_zero()
    }

    pub fn grow(&mut self, cell: Cell, more: Range) {
        let before = self.at_pass_start.get(&cell).and_then(|growing| growing.range);
        self.changed |= self.cells.entry(cell).or_default().take(more, before);
    }

    pub fn dimension(&mut self, array: Symbol, more: Bounds) {
        let joined = match (&self.bounds[array], more) {
            (Bounds::Never, more) => more,
            (Bounds::Between(old), Bounds::Between(new)) if old.len() == new.len() => {
                Bounds::Between(
                    old.iter().zip(new).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))).collect(),
                )
            }
            _ => Bounds::Unknown,
        };
        self.changed |= joined != self.bounds[array];
        self.bounds[array] = joined;
    }

    pub fn formula_state(&self, formula: FormulaId) -> Option<&State> {
        self.formula_states[formula.min(self.formula_states.len() - 1)].as_ref()
    }

    pub fn evaluate_formula_in(&mut self, formula: FormulaId, state: &State) {
        self.changed |= State::join_into(&mut self.formula_states[formula], state);
    }

    /// Starts another pass over the program, and says whether the last one learned anything.
    pub fn start_pass(&mut self) -> bool {
        self.at_pass_start = self.cells.clone();
        std::mem::take(&mut self.changed)
    }
}
