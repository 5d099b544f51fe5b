//! What a statement does to the state, apart from choosing where to go next.

use super::flow::Solver;
use super::globals::{Bounds, Cell};
use super::graph::NodeId;
use super::listing::{FormulaId, StmtId};
use super::narrow::Narrower;
use super::range::{HUGE, Range};
use super::state::{Content, Fact, State};
use super::symbols::{Class, TRAP};
use super::values::Scope;
use crate::ast::{Command, Expr, Item, Stmt, TapeAction, TapeContent, Target};
use bas2rs_runtime::model::sysvars::UDG;

impl Solver<'_> {
    pub fn narrower<'s>(&'s mut self, state: &'s State) -> Narrower<'s> {
        let scope = Scope::new(self.listing, &self.globals, state, self.setting.plain);
        Narrower { scope, landmarks: &mut self.landmarks, patience: 100 }
    }

    /// Loosens the state at a statement whose operands may see variables change under them, so that
    /// one state describes the whole statement.
    pub fn loosen(&mut self, node: NodeId, id: StmtId, state: &mut State) {
        let (listing, stmt) = (self.listing, self.listing.stmt(id));
        let merges = matches!(stmt, Stmt::Tape { action: TapeAction::Merge, .. });
        let reaches_variables = listing.port.is_none()
            && (listing.runs_machine_code(id)
                || listing.finds_its_variables && self.scope(state).pokes_anywhere(id));
        if merges || reaches_variables {
            self.calls.disturbing.insert(node);
            for symbol in listing.symbols.variables() {
                let fact = state.get(symbol);
                match listing.symbols.class(symbol) {
                    Class::Number if fact.content != Content::Nothing || merges => {
                        state.put(
                            symbol,
                            Fact { content: Content::Number(Range::anything()), ..fact },
                        );
                    }
                    Class::Array => self.globals.grow(Cell::Elements(symbol), Range::anything()),
                    _ => {}
                }
                if merges {
                    self.globals.dimension(symbol, Bounds::Unknown);
                }
            }
        }
        let has_later_operands = matches!(stmt, Stmt::Read(_) | Stmt::Input(_))
            && (!listing.evaluated(id).is_empty() || listing.reads_formulas(id));
        if has_later_operands {
            let mut assigned = state.clone();
            self.assign_in_turn(stmt, &mut assigned);
            state.join(&assigned);
        }
        if let Stmt::Dim { name, is_text, .. } = stmt {
            let array = listing.symbols.get(Class::of_array(*is_text), name);
            state.put(array, Fact { may_be_unset: true, ..state.get(array) });
        }
    }

    fn assign_in_turn(&mut self, stmt: &Stmt, state: &mut State) {
        let range = if let Stmt::Read(_) = stmt {
            self.scope(state).cell(Cell::Data)
        } else {
            Range::anything()
        };
        for target in stmt.targets() {
            let symbol = self.listing.symbols.of_target(target);
            let is_count = matches!(stmt, Stmt::Input(_))
                && self.listing.port.as_ref().is_some_and(|port| port.counts[symbol]);
            self.assign(target, if is_count { Range::integers(-HUGE, HUGE) } else { range }, state);
        }
    }

    /// The state after the statement has run without a report.
    pub fn perform(&mut self, id: StmtId, before: &State) -> State {
        let (listing, stmt) = (self.listing, self.listing.stmt(id));
        self.evaluate_formulas(id, before);
        if self.may_move_graphics(id, before) {
            self.globals.grow(Cell::GraphicsShift, Range::anything());
        }
        let mut state = before.clone();
        // READ and INPUT assign as they go, so what an early operand teaches may not last.
        if !matches!(stmt, Stmt::Read(_) | Stmt::Input(_)) && !listing.runs_machine_code(id) {
            let mut narrower = self.narrower(before);
            listing
                .evaluated(id)
                .into_iter()
                .for_each(|operand| narrower.survive(&mut state, operand));
            match stmt {
                Stmt::Let(target @ Target::Element(_, subscripts), _) => {
                    narrower.subscript(&mut state, listing.symbols.of_target(target), subscripts);
                }
                Stmt::Let(Target::Text(_, brackets), _) => {
                    brackets.iter().for_each(|b| narrower.pick_character(&mut state, b))
                }
                Stmt::Dim { bounds, is_text, .. } => {
                    bounds.iter().for_each(|bound| {
                        narrower.count(&mut state, bound, if *is_text { 65535.0 } else { 13107.0 })
                    });
                }
                _ => {}
            }
        }
        match stmt {
            Stmt::Let(target, value) => {
                let range = self.scope(&state).range(value);
                self.assign(target, range, &mut state);
            }
            Stmt::Read(_) => self.assign_in_turn(stmt, &mut state),
            Stmt::Input(items) if items.iter().any(|item| matches!(item, Item::Ask { .. })) => {
                self.assign_in_turn(stmt, &mut state)
            }
            Stmt::Dim { name, is_text, bounds } => {
                let size = |bound: &Expr| {
                    let range = self.scope(&state).range(bound);
                    if range.fits_i32() {
                        (range.low.max(1.0), range.high)
                    } else {
                        (1.0, range.high.min(65535.0).ceil())
                    }
                };
                let bounds = Bounds::Between(bounds.iter().map(size).collect());
                self.create_array(name, *is_text, bounds, Range::zero(), &mut state);
            }
            Stmt::Tape {
                action: TapeAction::Load,
                content: TapeContent::Data { name, is_text },
                ..
            } => {
                self.create_array(name, *is_text, Bounds::Unknown, Range::anything(), &mut state);
            }
            Stmt::Clear(_) | Stmt::Run(_) => {
                listing.symbols.variables().for_each(|symbol| state.put(symbol, Fact::UNSET))
            }
            Stmt::OnErrGoTo(_) => state.put(TRAP, Fact::set(Content::Something)),
            Stmt::OnErrReset => state.put(TRAP, Fact::UNSET),
            _ => {}
        }
        if listing.accidents.may_redirect(stmt) {
            state.join(before);
        }
        state
    }

    fn may_move_graphics(&self, id: StmtId, state: &State) -> bool {
        let (pointer, range) = (f64::from(UDG), |address| self.scope(state).range(address));
        let writes_pointer = match self.listing.stmt(id) {
            Stmt::Command(Command::Poke, operands) => {
                let addresses = range(&operands[0]);
                addresses.low < pointer + 2.0 && addresses.high > pointer - 1.0
            }
            Stmt::Tape {
                action: TapeAction::Load,
                content: TapeContent::Code { start, .. },
                ..
            } => start.as_ref().is_none_or(|start| range(start).low < pointer + 2.0),
            stmt => self.listing.accidents.may_redirect(stmt),
        };
        writes_pointer || self.listing.runs_machine_code(id)
    }

    fn create_array(
        &mut self,
        name: &str,
        is_text: bool,
        bounds: Bounds,
        elements: Range,
        state: &mut State,
    ) {
        let array = self.listing.symbols.get(Class::of_array(is_text), name);
        self.globals.dimension(array, bounds);
        self.globals.grow(Cell::Elements(array), elements);
        state.put(array, Fact::set(Content::Something));
    }

    fn assign(&mut self, target: &Target, range: Range, state: &mut State) {
        let symbol = self.listing.symbols.of_target(target);
        if let Target::Element(..) = target {
            self.globals.grow(Cell::Elements(symbol), range);
        }
        match target {
            Target::Number(_) => state.put_number(symbol, range),
            Target::Element(..) | Target::Text(..) => {
                state.put(symbol, Fact::set(Content::Something))
            }
        }
    }

    fn evaluate_formulas(&mut self, id: StmtId, state: &State) {
        let (listing, used) = (self.listing, self.listing.formulas_used(id));
        let data = listing.data_formulas().take(usize::from(listing.reads_formulas(id)));
        used.iter()
            .copied()
            .chain(data)
            .for_each(|formula| self.globals.evaluate_formula_in(formula, state));
        if !used.is_empty() {
            listing
                .evaluated(id)
                .into_iter()
                .for_each(|operand| self.pass_arguments(operand, state, None));
            self.evaluate(&used, state, Cell::Result);
        }
    }

    /// Works out the expressions in DATA, once for all the READs.
    pub fn evaluate_data(&mut self) {
        if let Some(state) = self.globals.formula_state(self.listing.functions.len()).cloned() {
            self.evaluate(&self.listing.data_formulas().collect::<Vec<_>>(), &state, |_| {
                Cell::Data
            });
        }
    }

    fn evaluate(
        &mut self,
        formulas: &[FormulaId],
        state: &State,
        cell: impl Fn(FormulaId) -> Cell,
    ) {
        let listing = self.listing;
        let body = |formula: FormulaId| listing.formulas[formula].body;
        formulas
            .iter()
            .for_each(|&formula| self.pass_arguments(body(formula), state, Some(formula)));
        for &formula in formulas.iter().rev().filter(|&&formula| !body(formula).is_text()) {
            let result = self.scope(state).inside(formula).range(body(formula));
            self.globals.grow(cell(formula), result);
        }
    }

    fn pass_arguments(&mut self, expr: &Expr, state: &State, within: Option<FormulaId>) {
        expr.walk(&mut |part| {
            let Expr::Fn(name, arguments) = part else { return };
            let Some(formula) = self.listing.function(*name) else { return };
            for (index, argument) in arguments.iter().enumerate() {
                let scope = self.scope(state);
                let range =
                    within.map(|outer| scope.inside(outer)).unwrap_or(scope).range(argument);
                self.globals.grow(Cell::Argument(formula, index), range);
            }
        });
    }
}
