//! Which variables a statement reads and changes, and whether it is an observation point.
//!
//! An observation point can name any variable at run time: an answer to INPUT, VAL of a string
//! that is not written out, SAVE, FREE, USR, or a PEEK or POKE that may reach the variables.

use super::listing::{FormulaId, Listing, StmtId};
use super::range::Range;
use super::symbols::{Symbol, SymbolSet, TRAP};
use super::values::Scope;
use crate::ast::{Command, Expr, Function, Item, Stmt, TapeAction, Target};
use bas2rs_runtime::Model;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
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
    pub sight: Sight,
}

/// Whether a PEEK or POKE of these addresses may touch the variables, or a pointer that follows their size.
pub fn may_reach_variables(listing: &Listing, addresses: Range) -> bool {
    let overlaps = |low: f64, high: f64| addresses.low < high + 1.0 && addresses.high > low - 1.0;
    let (first_pointer, last_pointer) =
        if listing.model == Model::Zx81 { (16402.0, 16413.0) } else { (23641.0, 23654.0) };
    let top = if listing.model == Model::Zx81 { 65535.0 } else { 65367.0 };
    let bottom = if listing.statements().any(|stmt| matches!(stmt, Stmt::Delete { .. }))
        || listing.text_end > 0xffff
    {
        usize::from(listing.model.program_start())
    } else {
        listing.text_end
    };
    // DEST is among those on a ZX81.
    let finds_destination = listing.model != Model::Zx81 && overlaps(23629.0, 23630.0);
    finds_destination || overlaps(first_pointer, last_pointer) || overlaps(bottom as f64, top)
}

impl Listing<'_> {
    /// The formulas that a statement evaluates, directly or through others.
    pub fn formulas_used(&self, id: StmtId) -> Vec<FormulaId> {
        let mut used = if let Stmt::Read(_) = self.stmt(id) {
            self.data_formulas().collect()
        } else {
            Vec::new()
        };
        let note_calls = |used: &mut Vec<FormulaId>, expr: &Expr| {
            expr.walk(&mut |part| {
                if let Expr::Fn(name, _) = part {
                    used.extend(self.function(*name).filter(|formula| !used.contains(formula)));
                }
            });
        };
        self.evaluated(id).into_iter().for_each(|operand| note_calls(&mut used, operand));
        let mut done = 0;
        while let Some(&formula) = used.get(done) {
            note_calls(&mut used, self.formulas[formula].body);
            done += 1;
        }
        used
    }

    /// The operands that running this statement evaluates.
    pub fn evaluated(&self, id: StmtId) -> Vec<&Expr> {
        match self.stmt(id) {
            Stmt::Data(_) | Stmt::DefFn { .. } => Vec::new(),
            stmt => stmt.operands(),
        }
    }

    pub fn runs_machine_code(&self, id: StmtId) -> bool {
        let bodies = self.formulas_used(id).into_iter().map(|formula| self.formulas[formula].body);
        self.evaluated(id)
            .into_iter()
            .chain(bodies)
            .any(|expr| expr.any(&|part| self.is_machine_code_call(part)))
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
    pub fn sight_of(&self, expr: &Expr) -> Sight {
        match expr {
            Expr::Call(Function::Val | Function::ValText, _) => Sight::Values,
            Expr::Call(Function::Free, _) => Sight::Bytes,
            Expr::Call(Function::Usr, operands) if !operands[0].is_text() => Sight::Bytes,
            Expr::Call(Function::Peek, operands) if self.may_reach_variables(&operands[0]) => {
                Sight::Bytes
            }
            _ => Sight::Nothing,
        }
    }

    pub fn may_reach_variables(&self, address: &Expr) -> bool {
        may_reach_variables(self.listing, self.range(address))
    }

    /// Whether a DIM's size varies so widely that the last few free bytes may decide its report.
    pub fn may_just_fill_memory(&self, bounds: &[Expr]) -> bool {
        let ranges = || bounds.iter().map(|bound| self.range(bound));
        ranges().any(|range| range.low < range.high)
            && ranges().map(|range| range.high).product::<f64>() > 2000.0
    }

    pub fn pokes_anywhere(&self, id: StmtId) -> bool {
        match self.listing.stmt(id) {
            Stmt::Command(Command::Poke, operands) => self.may_reach_variables(&operands[0]),
            stmt => self.listing.accidents.may_redirect(stmt),
        }
    }

    pub fn reads(&self, id: StmtId) -> Reads {
        let listing = self.listing;
        let mut reads = Reads::default();
        let note = |scope: &Scope, expr: &Expr, symbols: &mut Vec<Symbol>, sight: &mut Sight| {
            expr.walk(&mut |part| {
                symbols.extend(scope.variable_in(part));
                *sight = (*sight).max(scope.sight_of(part));
            });
        };
        for operand in listing.evaluated(id) {
            note(self, operand, &mut reads.direct, &mut reads.sight);
        }
        for formula in listing.formulas_used(id) {
            note(
                &self.inside(formula),
                listing.formulas[formula].body,
                &mut reads.distant,
                &mut reads.sight,
            );
        }
        let stmt = listing.stmt(id);
        let parts =
            stmt.targets().into_iter().filter(|target| !matches!(target, Target::Number(_)));
        reads.direct.extend(parts.map(|target| listing.symbols.of_target(target)));
        let sight = match stmt {
            Stmt::Next(_) => {
                reads.direct.extend(listing.symbols.assigned_by(stmt));
                Sight::Nothing
            }
            Stmt::Input(items)
                if items.iter().any(|item| matches!(item, Item::Ask { whole_line: false, .. })) =>
            {
                Sight::Values
            }
            Stmt::Tape { .. } => Sight::Bytes,
            Stmt::Dim { bounds, .. } if self.may_just_fill_memory(bounds) => Sight::Bytes,
            _ if self.pokes_anywhere(id) => Sight::Bytes,
            _ => Sight::Nothing,
        };
        reads.sight = reads.sight.max(sight);
        reads
    }
}
