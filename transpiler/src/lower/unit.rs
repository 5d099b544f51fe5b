//! What every part of the lowering knows about the program in hand.

use super::names::Names;
use crate::Liberty;
use crate::analyse::copies::redirected_lets;
use crate::analyse::globals::Bounds;
use crate::analyse::graph::{NodeId, Nodes, Way};
use crate::analyse::listing::{FormulaId, Listing, StmtId};
use crate::analyse::losses::first_losses;
use crate::analyse::symbols::Symbol;
use crate::ast::{Stmt, Target};
use crate::ir::{Dialect, Effects, Expr, Function, FunctionId};
use crate::plan::Plan;
use bas2rs_runtime::prelude::Place;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// What the user chose, as far as it shows in one program's Rust.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub options: &'a crate::Options,
    pub start: Option<u16>,
    /// The modules of the programs that it can load; `None` if it is itself one of those.
    pub sequels: Option<&'a [String]>,
}

pub struct Unit<'a> {
    pub plan: &'a Plan<'a>,
    pub settings: Settings<'a>,
    pub names: Names,
    pub has_trap: bool,
    /// The DEF FNs that keep their arguments where the ROM does.
    pub is_slotted: Vec<bool>,
    /// The loops that have a NEXT which goes back through the state machine.
    pub crossed_loops: Vec<Symbol>,
    /// The strings that have a DIM, and that a LET may also make afresh.
    pub reshaped_strings: BTreeSet<Symbol>,
    /// In a port, the statements that a damaged tape stops at, and the variable that each lacks.
    pub losses: BTreeMap<NodeId, Symbol>,
    /// In a port, the LETs that may be block copies.
    pub copies: BTreeSet<NodeId>,
    /// Each is lowered when a call first needs its signature.
    pub formulas: Vec<OnceCell<Formula>>,
}

/// A DEF FN's function, and what a call of it does.
pub struct Formula {
    pub function: Function,
    pub effects: Effects,
    pub may_fault: bool,
}

impl<'a> Unit<'a> {
    pub fn new(plan: &'a Plan<'a>, settings: Settings<'a>, names: Names) -> Unit<'a> {
        let listing = plan.analysis.listing;
        let crossed = plan.analysis.statements().filter(|(node, id, _)| {
            matches!(listing.stmt(*id), Stmt::Next(_))
                && plan.analysis.edges(*node).any(|edge| edge.way == Way::Dispatch)
        });
        let mut reshaped_strings = BTreeSet::new();
        for (_, id, scope) in plan.analysis.statements() {
            for target in listing.stmt(id).targets() {
                let symbol = listing.symbols.of_target(target);
                let is_whole = matches!(target, Target::Text(_, parts) if parts.is_empty());
                if is_whole
                    && scope.may_be_unset(symbol)
                    && scope.globals.bounds[symbol] != Bounds::Never
                {
                    reshaped_strings.insert(symbol);
                }
            }
        }
        let (losses, copies) = match listing.port {
            Some(_) => (first_losses(&plan.analysis), redirected_lets(&plan.analysis)),
            None => Default::default(),
        };
        Unit {
            losses,
            copies,
            reshaped_strings,
            crossed_loops: crossed
                .filter_map(|(_, id, scope)| Some(scope.counter(id)?.1))
                .collect(),
            plan,
            settings,
            names,
            has_trap: listing.statements().any(|stmt| matches!(stmt, Stmt::OnErrGoTo(_))),
            is_slotted: listing.find_slotted(),
            formulas: listing.functions.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    pub fn listing(&self) -> &'a Listing<'a> {
        self.plan.analysis.listing
    }

    pub fn is_port(&self) -> bool {
        self.listing().port.is_some()
    }

    pub fn dialect(&self) -> Dialect {
        let options = self.settings.options;
        match (options.port, self.is_port()) {
            (false, _) => Dialect::Exact,
            (true, false) => Dialect::Literal,
            (true, true) => Dialect::Port { keeps_time: Liberty::Time.is_denied_by(&options.keep) },
        }
    }

    /// The regions' functions come first, then those of DEF FN, and last the one that READs.
    pub fn function_of(&self, formula: FormulaId) -> FunctionId {
        self.plan.regions.list.len() + formula
    }

    pub fn reader(&self) -> FunctionId {
        self.function_of(self.formulas.len())
    }

    /// What the state machine calls a node. A statement's own name leads to its duplicate, if that is a state.
    pub fn key_of(&self, node: NodeId) -> Place {
        let (id, regions) = (Nodes::stmt(node).unwrap_or(0), &self.plan.regions);
        let entrance = self.plan.analysis.nodes.entrance(id);
        let is_taken = entrance != node
            && regions
                .of(entrance)
                .is_some_and(|duplicate| regions.list[duplicate].head == entrance);
        Place { is_original: is_taken, ..self.listing().entries[id].key }
    }

    pub fn entrance(&self, id: StmtId) -> Expr {
        Expr::place(self.listing().entries[id].key)
    }

    pub fn line_of(&self, node: NodeId) -> u16 {
        Nodes::stmt(node).map_or(0, |id| self.listing().entries[id].place.line)
    }

    pub fn line_text(&self, line: usize) -> String {
        let image = self.listing().image;
        crate::detokenise::line_text(image.model, &image.lines[line]).trim_start().to_owned()
    }
}
