//! Which variables a statement reads and changes, and whether it is an observation point.
//!
//! An observation point can name any variable at run time: an answer to INPUT, VAL of a string
//! that is not written out, SAVE, FREE, USR, or a PEEK or POKE that may reach the variables.

use super::listing::{FormulaId, Listing, StmtId};
use super::range::Range;
use super::state::Content;
use super::symbols::{Symbol, SymbolSet, TRAP};
use super::values::{Scope, is_evaluation};
use crate::ast::{Expr, Function, Item, Stmt, TapeAction, Target};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Observation {
    #[default]
    Nothing,
    /// The values of all variables.
    Values,
    /// Their bytes too, with the limits and steps of loops.
    Bytes,
}

#[derive(Default)]
pub struct Reads {
    /// Named in the statement itself.
    pub direct: Vec<Symbol>,
    /// Named in a DEF FN or a DATA item that it evaluates.
    pub distant: Vec<Symbol>,
    pub observation: Observation,
}

/// Whether a PEEK or POKE of these addresses may touch the variables, or a pointer that follows their size.
pub fn may_reach_variables(listing: &Listing, addresses: Range) -> bool {
    let overlaps = |low: f64, high: f64| addresses.low < high + 1.0 && addresses.high > low - 1.0;
    let (spec, sysvars) = (listing.model.spec(), listing.model.spec().sysvars);
    let top = if spec.syntax.has_user_graphics { spec.ramtop } else { u16::MAX };
    let is_known = !listing.deletes_lines && listing.text_end <= 0xffff;
    let bottom = if is_known { listing.text_end as u16 } else { spec.program_start };
    let spans =
        [(sysvars.dest, sysvars.dest + 1), (sysvars.e_line, sysvars.stkend + 1), (bottom, top)];
    spans.into_iter().any(|(low, high)| overlaps(low.into(), high.into()))
}

impl Listing<'_> {
    /// The DEF FNs that evaluating these expressions calls, directly or through others.
    pub fn called_by<'e>(&'e self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<FormulaId> {
        let (mut called, mut waiting) = (Vec::new(), std::collections::VecDeque::from_iter(exprs));
        while let Some(expr) = waiting.pop_front() {
            expr.walk(&mut |part| {
                if let Expr::Fn(name, _) = part
                    && let Some(formula) =
                        self.function(*name).filter(|formula| !called.contains(formula))
                {
                    called.push(formula);
                    waiting.push_back(self.formulas[formula].body);
                }
            });
        }
        called
    }

    /// Whether a part of any DEF FN that this expression calls passes the test.
    pub fn calls_formula_with(&self, expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
        self.called_by([expr]).into_iter().any(|formula| self.formulas[formula].body.any(test))
    }

    /// The DEF FNs that a statement may call.
    pub fn formulas_used(&self, id: StmtId) -> Vec<FormulaId> {
        let mut used =
            if self.functions.is_empty() { Vec::new() } else { self.called_by(self.evaluated(id)) };
        if self.reads_formulas(id) {
            used.extend(&self.data_calls);
        }
        used
    }

    pub fn reads_formulas(&self, id: StmtId) -> bool {
        matches!(self.stmt(id), Stmt::Read(_)) && !self.data_formulas().is_empty()
    }

    /// Whether this part of a DEF FN may look for the function's arguments in memory.
    pub fn finds_arguments(&self, part: &Expr) -> bool {
        match part {
            Expr::Call(Function::Usr, address) => !address[0].is_text(),
            Expr::Call(Function::Peek, _) => self.accidents.finds_its_arguments,
            _ => false,
        }
    }

    /// The DEF FNs that must keep their arguments where the ROM does, in slots that others can see and overwrite.
    pub fn find_slotted(&self) -> Vec<bool> {
        if let Some(port) = &self.port {
            return port.slotted.clone();
        }
        let is_slotted = |(id, &name)| {
            let formula: &super::listing::Formula = &self.formulas[id];
            let is_nested = |part: &Expr| matches!(part, Expr::Fn(called, arguments) if *called == name && self.called_by(arguments).contains(&id));
            formula.body.any(&|part| self.finds_arguments(part) || is_evaluation(part))
                || self.must_look_up(formula.stmt)
                || !self.hidden_variables.is_empty()
                || self.called_by([formula.body]).contains(&id)
                || self.mentions(&is_nested)
        };
        self.functions.iter().enumerate().map(is_slotted).collect()
    }

    /// The operands that running this statement evaluates.
    pub fn evaluated(&self, id: StmtId) -> Vec<&Expr> {
        match self.stmt(id) {
            Stmt::Data(_) | Stmt::DefFn { .. } => Vec::new(),
            stmt => stmt.operands(),
        }
    }

    /// Whether this is a USR of a port whose machine code reads the variables.
    pub fn lends_variables(&self, expr: &Expr) -> bool {
        self.port.as_ref().is_some_and(|port| port.code_reads_variables)
            && matches!(expr, Expr::Call(Function::Usr, _))
            && self.is_machine_code_call(expr)
    }

    pub fn runs_machine_code(&self, id: StmtId) -> bool {
        let bodies =
            || self.formulas_used(id).into_iter().map(|formula| self.formulas[formula].body);
        let calls = |expr: &Expr| expr.any(&|part| self.is_machine_code_call(part));
        self.has_machine_code
            && (self.has_machine_code_in_data && self.reads_formulas(id)
                || self.evaluated(id).into_iter().chain(bodies()).any(calls))
    }

    /// Whether a statement deletes every variable.
    pub fn clears(&self, id: StmtId) -> bool {
        matches!(self.stmt(id), Stmt::Clear(_) | Stmt::Run(_))
    }

    /// Adds what a statement names as changed.
    pub fn note_changes(&self, id: StmtId, changes: &mut SymbolSet) {
        let stmt = self.stmt(id);
        if !matches!(stmt, Stmt::Tape { action: TapeAction::Save | TapeAction::Verify, .. }) {
            changes.extend(self.symbols.assigned_by(stmt).take(if let Stmt::Next(_) = stmt {
                1
            } else {
                usize::MAX
            }));
        }
        if matches!(stmt, Stmt::OnErrGoTo(_) | Stmt::OnErrReset) {
            changes.insert(TRAP);
        }
    }
}

impl Scope<'_> {
    pub fn observation_in(&self, expr: &Expr) -> Observation {
        match expr {
            _ if self.listing.port.is_some() && !self.listing.lends_variables(expr) => {
                Observation::Nothing
            }
            Expr::Call(Function::Val | Function::ValText, _) => Observation::Values,
            Expr::Call(Function::Free, _) => Observation::Bytes,
            Expr::Call(Function::Usr, operands) if !operands[0].is_text() => Observation::Bytes,
            Expr::Call(Function::Peek, operands) if self.may_reach_variables(&operands[0]) => {
                Observation::Bytes
            }
            _ => Observation::Nothing,
        }
    }

    pub fn may_reach_variables(&self, address: &Expr) -> bool {
        may_reach_variables(self.listing, self.range(address))
    }

    /// A value that POKE's second operand leaves on the calculator stack is taken for the address.
    pub fn poked_addresses(&self, operands: &[Expr]) -> Range {
        if self.leaks_operand(&operands[1]) { Range::anything() } else { self.range(&operands[0]) }
    }

    /// Whether a statement may write to the variables through their addresses.
    pub fn pokes_anywhere(&self, id: StmtId) -> bool {
        match self.written_addresses(id) {
            Some(addresses) => may_reach_variables(self.listing, addresses),
            None => self.listing.accidents.may_redirect(self.listing.stmt(id)),
        }
    }

    /// What these formulas read.
    pub fn reads_in(&self, formulas: impl IntoIterator<Item = FormulaId>) -> Reads {
        let mut reads = Reads::default();
        for formula in formulas {
            let (scope, body) = (self.inside(formula), self.listing.formulas[formula].body);
            scope.note(body, &mut reads.distant, &mut reads.observation);
            reads.distant.extend(scope.named_in_strings(false, &[body]));
        }
        reads.distant.sort_unstable();
        reads.distant.dedup();
        reads
    }

    fn note(&self, expr: &Expr, symbols: &mut Vec<Symbol>, observation: &mut Observation) {
        expr.walk(&mut |part| {
            symbols.extend(self.variable_in(part));
            *observation = self.observation_in(part).max(*observation);
        });
    }

    /// In a port, the variables that an answer or these operands may name as the program runs.
    pub fn named_in_strings(&self, asks_number: bool, operands: &[&Expr]) -> Vec<Symbol> {
        let Some(port) = &self.listing.port else { return Vec::new() };
        let mut named = SymbolSet::new();
        if asks_number {
            named.union_with(&port.named_by_answers);
        }
        let may_name = |part: &Expr| is_evaluation(part) && !self.listing.is_digit_value(part);
        if operands.iter().any(|operand| operand.any(&may_name)) {
            named.union_with(&port.named_by_val);
        }
        named.ones().filter(|&symbol| self.state.get(symbol).content != Content::Nothing).collect()
    }

    /// The same for a statement.
    pub fn named_at(&self, id: StmtId) -> Vec<Symbol> {
        let stmt = self.listing.stmt(id);
        let asks_number = matches!(stmt, Stmt::Input(_))
            && stmt.targets().into_iter().any(|target| !matches!(target, Target::Text(..)));
        self.named_in_strings(asks_number, &self.listing.evaluated(id))
    }

    /// What a statement reads, apart from the expressions in DATA.
    pub(super) fn reads(&self, id: StmtId) -> Reads {
        let (listing, mut reads) = (self.listing, self.reads_in(self.listing.formulas_used(id)));
        listing
            .evaluated(id)
            .into_iter()
            .for_each(|operand| self.note(operand, &mut reads.direct, &mut reads.observation));
        let stmt = listing.stmt(id);
        let parts =
            stmt.targets().into_iter().filter(|target| !matches!(target, Target::Number(_)));
        let parts = parts.map(|target| listing.symbols.of_target(target));
        reads.direct.extend(parts.filter(|&symbol| !listing.is_plain_string(symbol)));
        reads.direct.extend(self.named_at(id));
        let observation = match stmt {
            Stmt::Next(_) => {
                reads.direct.extend(listing.symbols.assigned_by(stmt));
                Observation::Nothing
            }
            Stmt::Tape { action: TapeAction::Merge, .. } => Observation::Bytes,
            _ if listing.port.is_some() => Observation::Nothing,
            Stmt::Input(items)
                if items.iter().any(|item| matches!(item, Item::Ask { whole_line: false, .. })) =>
            {
                Observation::Values
            }
            Stmt::Tape { .. } => Observation::Bytes,
            _ if self.pokes_anywhere(id) => Observation::Bytes,
            _ => Observation::Nothing,
        };
        reads.observation = reads.observation.max(observation);
        reads
    }
}
