//! What every part of the emitter knows about the program in hand.

use super::Settings;
use super::code::{Code, Type};
use super::formulas::{Definition, find_slotted};
use super::literals::{Literals, exact_number};
use super::names::Names;
use super::syntax::{call, integer, method};
use crate::analyse::graph::{Hub, NodeId, Nodes};
use crate::analyse::listing::{FormulaId, Listing, StmtId};
use crate::analyse::symbols::Symbol;
use crate::analyse::values::Scope;
use crate::ast::{Expr, Function, Stmt};
use crate::plan::Plan;
use crate::plan::kinds::Kind;
use bas2rs_runtime::prelude::{Number, Place};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub struct Unit<'a> {
    pub plan: &'a Plan<'a>,
    pub settings: &'a Settings,
    pub names: Names,
    /// POKE and machine code may read and change any variable.
    pub has_open_variables: bool,
    pub has_open_jumps: bool,
    /// SAVE writes the variables, in the order of their making.
    pub saves_variables: bool,
    pub has_trap: bool,
    pub is_slotted: Vec<bool>,
    // These fill up as the code that needs them is written.
    pub literals: Literals,
    pub definitions: RefCell<BTreeMap<FormulaId, Rc<Definition>>>,
    shown_lines: RefCell<BTreeSet<usize>>,
}

pub fn place_code(place: Place) -> syn::Expr {
    match place.statement {
        1 => call("line", [integer(place.line)]),
        statement => call("statement", [integer(place.line), integer(statement)]),
    }
}

impl<'a> Unit<'a> {
    pub fn new(plan: &'a Plan<'a>, settings: &'a Settings, names: Names) -> Unit<'a> {
        let (analysis, listing) = (&plan.analysis, plan.analysis.listing);
        Unit {
            plan,
            settings,
            names,
            has_open_variables: analysis.setting.plain
                || !analysis.flow.disturbing.is_empty()
                || listing.finds_its_variables(),
            has_open_jumps: listing.accidents.has_open_jumps(analysis.setting.plain),
            saves_variables: analysis.saves_variables(),
            has_trap: listing.statements().any(|stmt| matches!(stmt, Stmt::OnErrGoTo(_))),
            is_slotted: find_slotted(listing),
            literals: Literals::default(),
            definitions: RefCell::default(),
            shown_lines: RefCell::default(),
        }
    }

    pub fn listing(&self) -> &'a Listing<'a> {
        self.plan.analysis.listing
    }

    pub fn scope_at_start(&self) -> Scope<'a> {
        self.plan
            .analysis
            .scope(Nodes::hub(Hub::Start))
            .unwrap_or_else(|| unreachable!("the start is always reached"))
    }

    /// A line's text, for a comment.
    pub fn show_line(&self, line: usize) -> String {
        self.shown_lines.borrow_mut().insert(line);
        let image = self.listing().image;
        crate::list::line_text(image.model, &image.lines[line]).trim_start().to_owned()
    }

    pub fn unshown_lines(&self) -> Vec<usize> {
        (0..self.listing().image.lines.len())
            .filter(|line| !self.shown_lines.borrow().contains(line))
            .collect()
    }

    /// Whether a node needs a name apart from that of its statement, which leads to the spare copy.
    pub fn has_side_door(&self, node: NodeId) -> bool {
        let analysis = &self.plan.analysis;
        let entrance = Nodes::stmt(node).map_or(node, |id| analysis.nodes.entrance(id));
        entrance != node
            && self
                .plan
                .regions
                .of(entrance)
                .is_some_and(|spare| self.plan.regions.list[spare].head == entrance)
    }

    /// What the state machine calls a node.
    pub fn place_of(&self, node: NodeId) -> syn::Expr {
        let place = self.entrance(Nodes::stmt(node).unwrap_or(0));
        if self.has_side_door(node) { method(place, "by_side_door", []) } else { place }
    }

    pub fn entrance(&self, id: StmtId) -> syn::Expr {
        place_code(self.listing().entries[id].key)
    }

    /// The value of a variable that has become a `const`.
    pub fn constant(&self, symbol: Symbol) -> Code {
        let (analysis, node) = (&self.plan.analysis, self.plan.homes.constants[&symbol].node);
        let (Some(Stmt::Let(_, value)), Some(scope)) = (analysis.stmt(node), analysis.scope(node))
        else {
            unreachable!("a constant has a LET")
        };
        let range = scope.range(value);
        if let Some(integer) = range.constant_i32() {
            return Code::integer(integer);
        }
        let mut digits = "";
        value.walk(&mut |part| {
            if let Expr::Number { digits: written, .. } = part {
                digits = written
            }
        });
        match value {
            Expr::Call(Function::Pi, _) => {
                Code::new(super::syntax::path("Number::PI"), Type::Number(Kind::Real))
            }
            _ => exact_number(Number::from(range.low), digits).into_kind(Kind::Real),
        }
    }
}
