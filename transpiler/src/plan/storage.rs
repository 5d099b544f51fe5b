//! Where each number is kept: a constant, a loop's counter, a local, or a field of `Variables`.

use super::regions::RegionId;
use super::room;
use super::webs::{Finder, Point, WebId, Webs};
use crate::analyse::Analysis;
use crate::analyse::access::Observation;
use crate::analyse::globals::Bounds;
use crate::analyse::graph::{NodeId, Nodes, To};
use crate::analyse::idioms::is_spelling;
use crate::analyse::listing::StmtId;
use crate::analyse::range::Range;
use crate::analyse::start::saved;
use crate::analyse::state::Content;
use crate::analyse::symbols::{Class, Symbol, SymbolSet};
use crate::ast::{Expr, Function, Operator, Stmt, Target};
use bas2rs_runtime::prelude::Saved;
use std::collections::{BTreeMap, HashMap};

/// Arrays of a fixed size lie on Rust's stack. This many elements are all that 64K could hold.
const MOST_FIXED_ELEMENTS: f64 = 13_107.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Constant,
    /// Of the loop with this FOR.
    Counter(NodeId),
    Local(WebId),
    Field,
}

pub struct Constant<'a> {
    /// Its one LET, and the value there. `None` for a number that the program was saved with.
    pub written: Option<(StmtId, &'a Expr)>,
    pub range: Range,
    /// It exists at the observation points; if not, at none of them.
    pub is_observed: bool,
}

/// What a Rust `for` must copy to its variable for others to see.
#[derive(Clone, Copy)]
pub struct Copies {
    pub each_pass: bool,
    pub last_value: bool,
    pub record: bool,
}

pub struct Layout<'a> {
    pub constants: BTreeMap<Symbol, Constant<'a>>,
    pub copies: HashMap<NodeId, Copies>,
    /// The arrays of one or two dimensions that always have the same size.
    pub fixed_bounds: HashMap<Symbol, Vec<u16>>,
    /// Something looks at the bytes of the variables.
    pub bytes_are_seen: bool,
    /// For each node, whether the machine must be told of a number that it makes.
    pub counts_numbers: Vec<bool>,
    webs: Webs,
    /// The FOR of the loop around a node that a variable counts.
    counters: HashMap<(NodeId, Symbol), NodeId>,
    groups: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub fn new(analysis: &Analysis<'a>, finder: &Finder) -> Layout<'a> {
        let Finder { loops, liveness, links, .. } = *finder;
        let is_live =
            |to: To, symbol| matches!(to, To::Node(node) if liveness.before[node].contains(symbol));
        let copies = loops.by_for.iter().map(|(&start, counted)| {
            let (first, exit) = (To::Node(counted.first), counted.exit);
            let record = is_live(first, counted.record) || is_live(exit, counted.record);
            (
                start,
                Copies {
                    each_pass: is_live(first, counted.counter),
                    last_value: is_live(exit, counted.counter),
                    record,
                },
            )
        });
        let counters = loops.by_for.iter().flat_map(|(&start, counted)| {
            counted.body.iter().map(move |&node| ((node, counted.counter), start))
        });
        let sees_bytes = |node: NodeId| liveness.usages[node].observation == Observation::Bytes;
        let is_known = !analysis.setting.plain && analysis.flow.disturbing.is_empty();
        let constants = if is_known { find_constants(analysis, finder) } else { BTreeMap::new() };
        Layout {
            copies: copies.collect(),
            fixed_bounds: if is_known { find_fixed_bounds(analysis) } else { HashMap::new() },
            bytes_are_seen: analysis.reached().any(sees_bytes),
            counts_numbers: room::where_numbers_count(analysis, liveness, links),
            webs: finder.find(|symbol| constants.contains_key(&symbol)),
            counters: counters.collect(),
            groups: links.group.clone(),
            constants,
        }
    }

    /// Where a DEF FN or an item of DATA finds a variable.
    pub fn shared(&self, symbol: Symbol) -> Storage {
        if self.constants.contains_key(&symbol) { Storage::Constant } else { Storage::Field }
    }

    fn at(&self, symbol: Symbol, point: Point) -> Storage {
        self.webs.of.get(&(symbol, point)).map_or(self.shared(symbol), |&web| Storage::Local(web))
    }

    pub fn at_use(&self, node: NodeId, symbol: Symbol) -> Storage {
        self.counters
            .get(&(node, symbol))
            .map_or(self.at(symbol, Point::Before(node)), |&start| Storage::Counter(start))
    }

    pub fn at_definition(&self, node: NodeId, symbol: Symbol) -> Storage {
        self.at(symbol, Point::Given(node))
    }

    /// The variables that are fields, each with a statement that makes it one, and how.
    pub fn obstacles(&self) -> &BTreeMap<Symbol, (NodeId, &'static str)> {
        &self.webs.obstacles
    }

    pub fn parameters(&self, region: RegionId) -> &[(Symbol, WebId)] {
        self.webs.parameters.get(&region).map_or(&[], Vec::as_slice)
    }

    pub fn results(&self, region: RegionId) -> &[(Symbol, WebId)] {
        self.webs.results.get(&self.groups[region]).map_or(&[], Vec::as_slice)
    }
}

fn find_fixed_bounds(analysis: &Analysis) -> HashMap<Symbol, Vec<u16>> {
    let (symbols, mut fixed) = (&analysis.listing.symbols, HashMap::new());
    let mut room = MOST_FIXED_ELEMENTS;
    for symbol in symbols.variables().filter(|&symbol| symbols.class(symbol) == Class::Array) {
        let Bounds::Between(bounds) = &analysis.flow.globals.bounds[symbol] else { continue };
        let elements: f64 = bounds.iter().map(|bound| bound.1).product();
        if bounds.len() <= 2 && bounds.iter().all(|bound| bound.0 == bound.1) && elements <= room {
            room -= elements;
            fixed.insert(symbol, bounds.iter().map(|bound| bound.0 as u16).collect());
        }
    }
    fixed
}

/// Whether an expression is a number written out, or a sure integer that cannot fail.
fn is_fixed(value: &Expr) -> bool {
    match value {
        Expr::Negate(_)
        | Expr::Not(_)
        | Expr::Evaluated { .. }
        | Expr::Call(Function::Int | Function::Sgn, _)
        | Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..) => {
            value.operands().into_iter().all(is_fixed)
        }
        _ => !value.is_text() && is_spelling(value),
    }
}

/// The numbers with one LET, of a fixed value, that has run wherever they are read. In a port, also
/// those that were saved with the program and have no LET.
fn find_constants<'a>(analysis: &Analysis<'a>, finder: &Finder) -> BTreeMap<Symbol, Constant<'a>> {
    let listing = analysis.listing;
    let (mut constants, mut varying, mut read) =
        (BTreeMap::new(), listing.symbols.empty_set(), listing.symbols.empty_set());
    let first = analysis.setting.start.map(|id| &finder.liveness.before[Nodes::main(id)]);
    let assigned: SymbolSet =
        listing.statements().flat_map(|stmt| listing.symbols.assigned_by(stmt)).collect();
    for (symbol, value) in saved(listing) {
        if listing.port.is_some()
            && !assigned.contains(symbol)
            && let Saved::Number(value) = value
        {
            constants.insert(
                symbol,
                Constant { written: None, range: Range::of(value), is_observed: false },
            );
        } else if listing.port.is_none() || first.is_none_or(|live| live.contains(symbol)) {
            varying.insert(symbol);
        }
    }
    for (_, id, scope) in analysis.statements() {
        let (stmt, reads) = (listing.stmt(id), analysis.reads(&scope, id));
        for symbol in reads.direct.into_iter().chain(reads.distant) {
            read.insert(symbol);
            // A port does not notice a variable that is read too early.
            if scope.may_be_unset(symbol) && listing.port.is_none() {
                varying.insert(symbol);
            }
        }
        let fixed = match stmt {
            Stmt::Let(Target::Number(_), written) if is_fixed(written) => {
                Some((written, scope.range(written)))
            }
            _ => None,
        };
        let fixed = fixed.filter(|(_, range)| {
            range.low == range.high && (range.canonical && range.fits_i32() || !range.integer)
        });
        for symbol in listing.symbols.assigned_by(stmt) {
            let is_only_value = fixed.is_some_and(|(value, range)| {
                let constant = Constant { written: Some((id, value)), range, is_observed: false };
                let other = constants.insert(symbol, constant).and_then(|other| other.written);
                other.is_none_or(|(other, _)| other == id)
            });
            if !is_only_value {
                varying.insert(symbol);
            }
        }
    }
    let is_observer =
        |&node: &NodeId| finder.liveness.usages[node].observation != Observation::Nothing;
    let observers: Vec<_> = analysis
        .reached()
        .filter(is_observer)
        .filter_map(|node| analysis.flow.states[node].as_ref())
        .collect();
    constants.retain(|&symbol, constant| {
        let facts = || observers.iter().map(|state| state.get(symbol));
        constant.is_observed =
            !varying[symbol] && facts().any(|fact| fact.content != Content::Nothing);
        // In a port, a LET that nothing reads keeps its code.
        let is_lost = listing.port.as_ref().is_some_and(|port| !read[symbol] || port.exact[symbol]);
        !(varying[symbol]
            || is_lost
            || constant.is_observed && facts().any(|fact| fact.may_be_unset))
    });
    constants
}
