//! Guesses where a computed jump goes, when too little is proved to list its targets.
//!
//! A wrong guess costs nothing but an arm of a `match`, or a run that goes on in the fallback.

use super::graph::Nodes;
use super::idioms::literal;
use super::listing::{Listing, StmtId};
use super::range::Range;
use crate::ast::{Expr, Function, Operator, Stmt, Variable};
use crate::digraph::reach;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A menu's choice or a room's number is taken to be below this.
const SMALL: i32 = 100;
const MOST_VALUES: usize = 1000;
/// How many assignments a line number is followed back through, and how many of each variable's.
const DEEPEST: usize = 2;
const MOST_GIVEN: usize = 100;
/// With no more targets than this, each is likely whatever comes before it.
const FEW: usize = 6;

type Values = BTreeSet<i32>;

pub struct Likely<'a> {
    listing: &'a Listing<'a>,
    nodes: &'a Nodes,
    given: HashMap<Variable<'a>, Vec<&'a Expr>>,
    /// The variables that READ assigns.
    read: HashSet<Variable<'a>>,
    /// Each variable's values, by how far they have been followed back.
    known: HashMap<(Variable<'a>, usize), Values>,
    data: Values,
    /// The statement before it never goes on to it.
    starts_block: Vec<bool>,
    is_jumped_to: Vec<bool>,
    may_return: Vec<bool>,
    guesses: HashMap<StmtId, Values>,
}

/// The lines of `(100 AND a)+(200 AND b)`, which are meant whatever else leads there, and 0 for neither.
fn chosen_lines(target: &Expr) -> Vec<u16> {
    let (mut lines, mut terms) = (vec![0], vec![target]);
    while let Some(term) = terms.pop() {
        match term {
            Expr::Binary(Operator::Add, left, right) => terms.extend([&**left, right]),
            Expr::Binary(Operator::And, line, _) => {
                lines.extend(literal(line).map(|number| number.to_f64() as u16));
            }
            _ => return Vec::new(),
        }
    }
    lines
}

impl<'a> Likely<'a> {
    pub fn new(listing: &'a Listing<'a>, nodes: &'a Nodes) -> Likely<'a> {
        let count = listing.entries.len();
        let (mut given, mut sources) = (HashMap::<_, Vec<_>>::new(), vec![Vec::new(); count]);
        let (mut starts_block, mut is_jumped_to) = (vec![true; count], vec![false; count]);
        for id in listing.ids() {
            let stmt = listing.stmt(id);
            if let Stmt::Let(target, value) = stmt {
                given.entry(Variable::of_target(target)).or_default().push(value);
            }
            for next in nodes.written_successors(listing, id) {
                sources[next].push(id);
                is_jumped_to[next] |= matches!(stmt, Stmt::GoTo(_));
                starts_block[next] &= matches!(stmt, Stmt::GoTo(_) | Stmt::Stop)
                    || stmt.is_inert() && starts_block[id];
            }
        }
        let returns = listing.ids().filter(|&id| *listing.stmt(id) == Stmt::Return);
        let items = listing
            .statements()
            .filter(|stmt| matches!(stmt, Stmt::Data(_)))
            .flat_map(Stmt::operands);
        let reads = listing.statements().filter(|stmt| matches!(stmt, Stmt::Read(_)));
        Likely {
            data: items
                .filter_map(literal)
                .map(|number| number.to_f64() as i32)
                .take(MOST_VALUES)
                .collect(),
            may_return: reach(count, returns, |id| sources[id].clone()),
            read: reads.flat_map(Stmt::targets).map(Variable::of_target).collect(),
            known: HashMap::new(),
            guesses: HashMap::new(),
            listing,
            nodes,
            given,
            starts_block,
            is_jumped_to,
        }
    }

    /// The likely targets of the jump `id`, whose line number is within `lines`.
    pub fn targets(&mut self, id: StmtId, target: &'a Expr, lines: Range) -> BTreeSet<StmtId> {
        if !self.guesses.contains_key(&id) {
            let values = self.values(target, DEEPEST, false);
            self.guesses.insert(id, values);
        }
        let (listing, is_call) = (self.listing, matches!(self.listing.stmt(id), Stmt::GoSub(_)));
        let admits = |number: f64| lines.between(number - 0.5, number + 0.5).is_some();
        let suits = |&start: &StmtId| {
            if is_call { self.may_return[start] } else { !self.nodes.starts_subroutine(start) }
        };
        let numbers = self.guesses[&id].iter().filter(|&&number| admits(number.into()));
        let landings = numbers
            .filter_map(|&number| Some((number, listing.find_line(number.try_into().ok()?)?)));
        let is_aimed = |&(number, start): &(i32, StmtId)| {
            i32::from(listing.entries[start].place.line) == number
                || number > 0 && self.starts_block[start]
        };
        let mut likely: BTreeSet<StmtId> =
            landings.filter(is_aimed).map(|landing| landing.1).filter(suits).collect();
        if likely.len() > FEW {
            likely.retain(|&start| {
                self.starts_block[start]
                    || if is_call {
                        self.nodes.starts_subroutine(start)
                    } else {
                        self.is_jumped_to[start]
                    }
            });
        }
        let chosen = chosen_lines(target).into_iter().filter(|&number| admits(number.into()));
        likely.extend(chosen.filter_map(|number| listing.find_line(number)));
        if likely.is_empty() {
            let is_orphan = |&start: &StmtId| {
                start > 0
                    && self.starts_block[start]
                    && !self.is_jumped_to[start]
                    && !self.nodes.starts_subroutine(start)
            };
            let orphans = listing
                .line_starts()
                .iter()
                .copied()
                .filter(is_orphan)
                .filter(|&start| !listing.stmt(start - 1).is_inert());
            likely.extend(
                orphans
                    .filter(suits)
                    .filter(|&start| admits(listing.entries[start].place.line.into())),
            );
        }
        likely
    }

    /// What is unknown counts as a small number if it `is_operand` of a sum or a product.
    fn values(&mut self, expr: &'a Expr, depth: usize, is_operand: bool) -> Values {
        let small = |most: i32| if is_operand { 0..most } else { 0..0 };
        match expr {
            Expr::Number { value, .. } => Values::from([value.to_f64() as i32]),
            Expr::Evaluated { inner, .. } => self.values(inner, depth, is_operand),
            Expr::Call(Function::Int, inner) => self.values(&inner[0], depth, is_operand),
            Expr::Call(Function::Code | Function::Peek, _) => small(256).collect(),
            Expr::Not(_) => Values::from([0, 1]),
            Expr::Binary(operator, ..) if operator.opposite().is_some() => Values::from([0, 1]),
            Expr::Binary(Operator::And, left, _) => {
                self.values(left, depth, is_operand).into_iter().chain([0]).collect()
            }
            Expr::Binary(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                left,
                right,
            ) => {
                let (left, right) =
                    (self.values(left, depth, true), self.values(right, depth, true));
                let combined = left.iter().flat_map(|&a| {
                    right.iter().map(move |&b| match operator {
                        Operator::Add => a.saturating_add(b),
                        Operator::Subtract => a.saturating_sub(b),
                        _ => a.saturating_mul(b),
                    })
                });
                combined.filter(|value| value.abs_diff(0) < 10_000).take(MOST_VALUES).collect()
            }
            _ => match Variable::read_by(expr).map(|variable| self.of_variable(variable, depth)) {
                Some(values) if values.first() >= Some(&SMALL) => values,
                values => values.into_iter().flatten().chain(small(SMALL)).collect(),
            },
        }
    }

    fn of_variable(&mut self, variable: Variable<'a>, depth: usize) -> Values {
        if depth > 0 && !self.known.contains_key(&(variable, depth)) {
            let mut values: Values = match self
                .given
                .get(&variable)
                .map(|given| given[..given.len().min(MOST_GIVEN)].to_vec())
            {
                Some(given) => given
                    .into_iter()
                    .flat_map(|value| self.values(value, depth - 1, false))
                    .filter(|&value| value != 0)
                    .take(MOST_VALUES)
                    .collect(),
                None => Values::new(),
            };
            if self.read.contains(&variable) || !self.given.contains_key(&variable) {
                values.extend(&self.data);
            }
            self.known.insert((variable, depth), values);
        }
        self.known.get(&(variable, depth)).cloned().unwrap_or_default()
    }
}
