//! Finds the numbers that can be Rust locals, parameters and results.
//!
//! A *web* is a set of assignments to one variable, and the reads that they reach. It can be kept in
//! locals if nothing finds it by name, it never passes through the state machine, and it is handed
//! between only a few functions. Each web is walked once, and a walk ends at the first obstacle.
//!
//! ```text
//! 10 LET a=2: GO SUB 100: PRINT b     `a` is a parameter, and `b` a result
//! 20 LET a=5: PRINT a: STOP           this `a` is another web, and a local
//! 100 LET b=a*a: RETURN
//! ```

use super::counted::CountedLoops;
use super::links::Links;
use super::liveness::Liveness;
use super::regions::{RegionId, Regions};
use crate::analyse::Analysis;
use crate::analyse::graph::{NodeId, Nodes, Way};
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{Expr, Stmt};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub type WebId = usize;

const MOST_PARAMETERS: usize = 5;
const MOST_RESULTS: usize = 3;
/// A value that is passed in or out more often than this is the program's state, and stays a field.
const MOST_PASSINGS: usize = 6;
const MOST_REGIONS: usize = 24;
const WIDELY_USED: &str = "this value would have to be passed through too many functions";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    Before(NodeId),
    /// The value that a statement, or the subroutine that it calls, assigns.
    Given(NodeId),
    /// At the RETURNs of a family.
    Returned(usize),
}

#[derive(Default)]
pub struct Webs {
    pub of: HashMap<(Symbol, Point), WebId>,
    pub parameters: HashMap<RegionId, Vec<(Symbol, WebId)>>,
    /// By group: functions that go on to one another have the same results.
    pub results: HashMap<usize, Vec<(Symbol, WebId)>>,
    /// For each variable with a web that stays in a field, the first place that keeps it there.
    pub obstacles: BTreeMap<Symbol, (NodeId, &'static str)>,
}

pub struct Finder<'a> {
    pub analysis: &'a Analysis<'a>,
    pub regions: &'a Regions,
    pub links: &'a Links,
    pub loops: &'a CountedLoops,
    pub liveness: &'a Liveness,
}

/// A web that could be kept in locals.
struct Candidate {
    symbol: Symbol,
    start: NodeId,
    points: HashSet<Point>,
    passed_to: BTreeSet<RegionId>,
    returned_by: BTreeSet<usize>,
}

impl Finder<'_> {
    pub fn find(&self, is_constant: impl Fn(Symbol) -> bool) -> Webs {
        let (analysis, symbols) = (self.analysis, &self.analysis.listing.symbols);
        let sources = analysis.sources(|edge| edge.way.is_structured() || edge.way == Way::Call);
        let mut ends: HashMap<usize, Vec<NodeId>> = HashMap::new();
        for node in analysis.reached().filter(|&node| analysis.stmt(node) == Some(&Stmt::Return)) {
            self.regions
                .of(node)
                .into_iter()
                .for_each(|region| ends.entry(self.links.group[region]).or_default().push(node));
        }
        let (mut walked, mut candidates, mut webs) = (HashSet::new(), Vec::new(), Webs::default());
        for node in analysis.reached() {
            for &symbol in &self.liveness.usages[node].written {
                if symbols.class(symbol) != Class::Loop
                    && !is_constant(symbol)
                    && !walked.contains(&(symbol, Point::Given(node)))
                {
                    let mut points = HashSet::new();
                    let obstacle = self.walk(symbol, node, &sources, &walked, &mut points).err();
                    walked.extend(points.iter().map(|&point| (symbol, point)));
                    let candidate = match obstacle {
                        Some(obstacle) => Err(obstacle),
                        None => {
                            self.candidate(symbol, node, points, &ends).ok_or((node, WIDELY_USED))
                        }
                    };
                    match candidate {
                        Ok(candidate) => candidates.push(candidate),
                        Err(obstacle) => _ = webs.obstacles.entry(symbol).or_insert(obstacle),
                    }
                }
            }
        }
        // Where a function would have too many, those that go least far come first.
        candidates.sort_by_key(|web| web.passed_to.len() + web.returned_by.len());
        for (id, web) in candidates.into_iter().enumerate() {
            let has_room = |lists: &HashMap<usize, Vec<_>>, keys: &BTreeSet<usize>, most| {
                keys.iter().all(|key| lists.get(key).map_or(0, Vec::len) < most)
            };
            if has_room(&webs.parameters, &web.passed_to, MOST_PARAMETERS)
                && has_room(&webs.results, &web.returned_by, MOST_RESULTS)
            {
                web.passed_to.iter().for_each(|&region| {
                    webs.parameters.entry(region).or_default().push((web.symbol, id))
                });
                web.returned_by.iter().for_each(|&group| {
                    webs.results.entry(group).or_default().push((web.symbol, id))
                });
                webs.of.extend(web.points.into_iter().map(|point| ((web.symbol, point), id)));
            } else {
                webs.obstacles.entry(web.symbol).or_insert((web.start, WIDELY_USED));
            }
        }
        webs.parameters
            .values_mut()
            .chain(webs.results.values_mut())
            .for_each(|list| list.sort_unstable());
        webs
    }

    /// Gathers the web of one assignment. It must be a field if it meets an obstacle, or an earlier walk did.
    fn walk(
        &self,
        symbol: Symbol,
        start: NodeId,
        sources: &[Vec<NodeId>],
        walked: &HashSet<(Symbol, Point)>,
        points: &mut HashSet<Point>,
    ) -> Result<(), (NodeId, &'static str)> {
        let (mut waiting, mut regions) = (vec![Point::Given(start)], HashSet::new());
        while let Some(point) = waiting.pop() {
            if !points.insert(point) {
                continue;
            }
            let node = match point {
                Point::Before(node) | Point::Given(node) => node,
                Point::Returned(_) => start,
            };
            regions.insert(self.regions.of(node));
            if regions.len() > MOST_REGIONS || walked.contains(&(symbol, point)) {
                return Err((start, WIDELY_USED));
            }
            if self.neighbours(symbol, point, sources, &mut waiting).is_none() {
                return Err((node, self.obstacle_at(node, symbol)));
            }
        }
        Ok(())
    }

    fn obstacle_at(&self, node: NodeId, symbol: Symbol) -> &'static str {
        let is_loop = matches!(self.analysis.stmt(node), Some(Stmt::For { .. } | Stmt::Next(_)));
        if self.liveness.usages[node].seen.contains(symbol) {
            "something reads it from afar: a FN, an item of DATA or a statement that finds it by name"
        } else if is_loop && self.is_given(node, symbol) {
            "it counts a loop that is no Rust `for`"
        } else {
            "its value passes through the state machine"
        }
    }

    fn is_given(&self, node: NodeId, symbol: Symbol) -> bool {
        self.liveness.usages[node].written.contains(&symbol)
            || self.analysis.flow.changes.get(&node).is_some_and(|changes| changes.contains(symbol))
    }

    /// Adds the points that a value passes to and from. `None` at an obstacle.
    fn neighbours(
        &self,
        symbol: Symbol,
        point: Point,
        sources: &[Vec<NodeId>],
        found: &mut Vec<Point>,
    ) -> Option<()> {
        let (analysis, liveness) = (self.analysis, self.liveness);
        let node = match point {
            Point::Before(node) | Point::Given(node) => node,
            Point::Returned(index) => {
                let family =
                    Some(&analysis.flow.families[index]).filter(|family| !family.by_any_way)?;
                let is_wanted = |&site: &NodeId| {
                    self.is_given(site, symbol)
                        && liveness.is_live_after(analysis, site, Way::Onward, symbol)
                };
                found.extend(family.returns.iter().copied().map(Point::Before));
                found.extend(
                    family.sites.iter().map(|site| site.0).filter(is_wanted).map(Point::Given),
                );
                return Some(());
            }
        };
        let (id, region, usage) =
            (Nodes::stmt(node)?, self.regions.of(node)?, &liveness.usages[node]);
        let (stmt, is_before, is_given) =
            (analysis.listing.stmt(id), point == Point::Before(node), self.is_given(node, symbol));
        let is_live = |node: NodeId| liveness.before[node].contains(symbol);
        for (way, next) in analysis
            .edges(node)
            .filter_map(|edge| Some((edge.way, edge.node().filter(|&next| is_live(next))?)))
        {
            match way {
                Way::Call => found.extend(is_before.then_some(Point::Before(next))),
                _ if way.is_structured() => {
                    found.extend((is_before != is_given).then_some(Point::Before(next)))
                }
                _ => return None,
            }
        }
        match stmt {
            Stmt::For { .. } | Stmt::Next(_) if is_given && !is_before => {
                let start = self.loops.closed_by(node).unwrap_or(node);
                found.extend(
                    self.loops
                        .by_for
                        .get(&start)?
                        .nexts
                        .iter()
                        .copied()
                        .chain([start])
                        .map(Point::Given),
                );
            }
            Stmt::Next(_) if is_given && self.loops.closed_by(node).is_none() => return None,
            // A later operand may read what an earlier one was given.
            Stmt::Read(_) | Stmt::Input(_) if is_given && is_live(node) => {
                found.extend([Point::Before(node), Point::Given(node)])
            }
            _ if analysis.listing.clears(id) && analysis.listing.port.is_none() => return None,
            // The fallback takes the value that the statement has just assigned.
            _ if analysis.risks.contains_key(&node) => return None,
            _ => {}
        }
        let families = if is_before { &liveness.ended[node] } else { &liveness.called[node] };
        found.extend(
            families
                .iter()
                .filter(|&&family| liveness.returned[family].contains(symbol))
                .map(|&family| Point::Returned(family)),
        );
        if is_before {
            let is_entrance =
                self.links.is_dispatched[region] && self.regions.list[region].head == node;
            if is_entrance || usage.seen.contains(symbol) {
                return None;
            }
            for &source in &sources[node] {
                for edge in analysis.edges(source).filter(|edge| edge.node() == Some(node)) {
                    found.push(if edge.way.is_structured() && self.is_given(source, symbol) {
                        Point::Given(source)
                    } else {
                        Point::Before(source)
                    });
                }
            }
        }
        Some(())
    }

    /// `None` if passing the web about would read worse than a field, or cannot be done.
    fn candidate(
        &self,
        symbol: Symbol,
        start: NodeId,
        points: HashSet<Point>,
        ends: &HashMap<usize, Vec<NodeId>>,
    ) -> Option<Candidate> {
        let (mut passed_to, mut returned_by, mut mentioning, mut is_read) =
            (BTreeSet::new(), BTreeSet::new(), HashSet::new(), false);
        for &point in &points {
            let (Point::Before(node) | Point::Given(node)) = point else { continue };
            let (region, usage) = (self.regions.of(node)?, &self.liveness.usages[node]);
            let (is_before, is_written) =
                (point == Point::Before(node), usage.written.contains(&symbol));
            let reads = is_before && usage.named.contains(&symbol);
            is_read |= reads && !(is_written && points.contains(&Point::Given(node)));
            mentioning
                .extend((reads || !is_before && is_written).then_some(self.links.group[region]));
            passed_to
                .extend((is_before && self.regions.list[region].head == node).then_some(region));
            if is_before && self.analysis.stmt(node) == Some(&Stmt::Return) {
                self.links.is_function[region].then_some(())?;
                returned_by.insert(self.links.group[region]);
            }
        }
        let is_always_returned =
            |group| ends[group].iter().all(|&end| points.contains(&Point::Before(end)));
        let passed: Vec<usize> = passed_to.iter().map(|&region| self.links.group[region]).collect();
        let passings = passed.len() + returned_by.len();
        let idle =
            passed.iter().chain(&returned_by).filter(|group| !mentioning.contains(group)).count();
        let is_threaded = passings > 2 && passed.iter().any(|group| returned_by.contains(group));
        let listing = self.analysis.listing;
        // In a port, a variable that nothing reads keeps its code.
        let is_lost = listing.port.as_ref().is_some_and(|port| !port.read[symbol])
            && !is_read
            && self.is_given_a_value(&points);
        let most_passings = if listing.is_plain_string(symbol) { 0 } else { MOST_PASSINGS };
        let is_good = returned_by.iter().all(is_always_returned)
            && passings <= most_passings
            && idle <= 2
            && !is_threaded
            && !is_lost;
        is_good.then_some(Candidate { symbol, start, points, passed_to, returned_by })
    }

    /// Whether a LET gives it more than the result of a call that is made for its effect.
    fn is_given_a_value(&self, points: &HashSet<Point>) -> bool {
        points.iter().any(|point| match point {
            Point::Given(node) => match self.analysis.stmt(*node) {
                Some(Stmt::Let(_, value)) => !value.any(&|part| matches!(part, Expr::Call(..))),
                _ => false,
            },
            _ => false,
        })
    }
}
