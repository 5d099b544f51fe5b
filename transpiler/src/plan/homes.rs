//! Where each number lives: a constant, a loop's counter, a function's local, or a field of `Variables`.

use super::counted::CountedLoops;
use super::liveness::Liveness;
use super::regions::{Region, Regions};
use crate::analyse::Analysis;
use crate::analyse::access::Sight;
use crate::analyse::globals::Bounds;
use crate::analyse::graph::{NodeId, Nodes, To, Way};
use crate::analyse::start::saved;
use crate::analyse::state::Content;
use crate::analyse::symbols::{Class, Symbol, SymbolSet};
use crate::ast::{Expr, Stmt, Target};
use std::collections::{BTreeMap, HashMap};

/// Arrays of a fixed size lie on Rust's stack. This many elements are all that 64K could hold.
const MOST_FIXED_ELEMENTS: f64 = 13_107.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Constant,
    /// Of the loop with this FOR.
    Counter(NodeId),
    /// Of this region.
    Local(usize),
    Field,
}

pub struct Constant {
    /// Its one LET.
    pub node: NodeId,
    /// It exists at the observation points; if not, at none of them.
    pub is_observed: bool,
}

/// What a Rust `for` must copy into `Variables` for others to see.
#[derive(Clone, Copy)]
pub struct Copies {
    pub each_pass: bool,
    pub last_value: bool,
    pub record: bool,
}

pub struct Homes {
    pub constants: BTreeMap<Symbol, Constant>,
    pub copies: HashMap<NodeId, Copies>,
    /// The arrays of one or two dimensions that always have the same size.
    pub fixed_bounds: HashMap<Symbol, Vec<u16>>,
    /// Something looks at the bytes of the variables.
    pub bytes_are_seen: bool,
    locals: Vec<SymbolSet>,
}

impl Homes {
    pub fn new(
        analysis: &Analysis,
        regions: &Regions,
        loops: &CountedLoops,
        liveness: &Liveness,
    ) -> Homes {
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
        let plain = analysis.setting.plain;
        let locals = |region| {
            if plain { SymbolSet::new() } else { find_locals(analysis, regions, region, liveness) }
        };
        let sees_bytes = |node: NodeId| {
            liveness.sights[node] == Sight::Bytes
                && !matches!(analysis.stmt(node), Some(Stmt::GoSub(_) | Stmt::Dim { .. }))
        };
        Homes {
            constants: if plain { BTreeMap::new() } else { find_constants(analysis, liveness) },
            copies: copies.collect(),
            fixed_bounds: find_fixed_bounds(analysis),
            bytes_are_seen: analysis.reached().any(sees_bytes),
            locals: regions.list.iter().map(locals).collect(),
        }
    }

    pub fn of(
        &self,
        regions: &Regions,
        loops: &CountedLoops,
        node: NodeId,
        symbol: Symbol,
    ) -> Home {
        if self.constants.contains_key(&symbol) {
            return Home::Constant;
        }
        let local = regions.of(node).filter(|&region| self.locals[region].contains(symbol));
        loops
            .counting(node, symbol)
            .map(Home::Counter)
            .or(local.map(Home::Local))
            .unwrap_or(Home::Field)
    }
}

/// The numbers that a region assigns and that nothing else can see.
fn find_locals(
    analysis: &Analysis,
    regions: &Regions,
    region: &Region,
    liveness: &Liveness,
) -> SymbolSet {
    let listing = analysis.listing;
    let (mut assigned, mut shared) = (listing.symbols.empty_set(), listing.symbols.empty_set());
    shared.union_with(&liveness.before[region.head]);
    for (node, id) in region.nodes.iter().filter_map(|&node| Some((node, Nodes::stmt(node)?))) {
        let stmt = listing.stmt(id);
        let symbols = listing
            .symbols
            .assigned_by(stmt)
            .filter(|&symbol| listing.symbols.class(symbol) == Class::Number);
        if matches!(stmt, Stmt::For { .. } | Stmt::Next(_)) {
            shared.extend(symbols)
        } else {
            assigned.extend(symbols)
        }
        shared.union_with(&liveness.seen[node]);
        shared.union_with(&liveness.after_return(analysis, node));
        for (way, next) in analysis.edges(node).filter_map(|edge| Some((edge.way, edge.node()?))) {
            let mut live = if matches!(way, Way::Call | Way::Push) {
                &liveness.exposed[next]
            } else {
                &liveness.before[next]
            }
            .clone();
            if way.is_structural() && regions.are_together(node, next) && !listing.clears(id) {
                live.intersect_with(analysis.flow.changes.get(&node).unwrap_or(&SymbolSet::new()));
            }
            shared.union_with(&live);
        }
    }
    assigned.difference_with(&shared);
    assigned
}

fn find_fixed_bounds(analysis: &Analysis) -> HashMap<Symbol, Vec<u16>> {
    let (symbols, mut fixed) = (&analysis.listing.symbols, HashMap::new());
    if analysis.setting.plain || !analysis.flow.disturbing.is_empty() {
        return fixed;
    }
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
    use crate::ast::{Function, Operator};
    match value {
        Expr::Number { .. } | Expr::Call(Function::Pi, _) => true,
        Expr::Call(Function::Code | Function::Len, text) => matches!(text[..], [Expr::Text { .. }]),
        Expr::Negate(_)
        | Expr::Not(_)
        | Expr::Evaluated { .. }
        | Expr::Call(Function::Int | Function::Sgn, _) => {
            value.operands().into_iter().all(is_fixed)
        }
        Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, left, right) => {
            is_fixed(left) && is_fixed(right)
        }
        _ => false,
    }
}

/// The numbers with one LET, of a fixed value, that has run wherever they are read.
fn find_constants(analysis: &Analysis, liveness: &Liveness) -> BTreeMap<Symbol, Constant> {
    let listing = analysis.listing;
    if !analysis.flow.disturbing.is_empty() {
        return BTreeMap::new();
    }
    let mut constants = BTreeMap::new();
    let mut varying = listing.symbols.empty_set();
    varying.extend(saved(listing).into_iter().map(|(symbol, _)| symbol));
    for (node, id, scope) in analysis.statements() {
        let reads = scope.reads(id);
        varying.extend(
            reads
                .direct
                .into_iter()
                .chain(reads.distant)
                .filter(|&symbol| scope.may_be_unset(symbol)),
        );
        let stmt = listing.stmt(id);
        let is_constant = match stmt {
            Stmt::Let(Target::Number(_), value) if is_fixed(value) => {
                let range = scope.range(value);
                range.low == range.high && (range.canonical && range.fits_i32() || !range.integer)
            }
            _ => false,
        };
        for symbol in listing.symbols.assigned_by(stmt) {
            let other = constants.insert(symbol, Constant { node, is_observed: false });
            if !is_constant || other.is_some_and(|other| Nodes::stmt(other.node) != Some(id)) {
                varying.insert(symbol);
            }
        }
    }
    let observers: Vec<_> = analysis
        .statements()
        .filter(|&(node, ..)| liveness.sights[node] != Sight::Nothing)
        .collect();
    constants.retain(|&symbol, constant| {
        let facts = || observers.iter().map(|(.., scope)| scope.state.get(symbol));
        constant.is_observed =
            !varying.contains(symbol) && facts().any(|fact| fact.content != Content::Nothing);
        !(varying.contains(symbol) || constant.is_observed && facts().any(|fact| fact.may_be_unset))
    });
    constants
}
