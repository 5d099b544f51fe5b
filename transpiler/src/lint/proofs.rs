//! What the analysis has proved of each step of an outline.

use crate::analyse::Analysis;
use crate::analyse::graph::{Edge, Hub, Nodes};
use crate::analyse::range::Range;
use crate::analyse::state::Content;
use crate::analyse::values::Scope;
use crate::ast::{Expr, Stmt, Variable};
use crate::digraph::reach;
use crate::outline::{Outline, Step, constant};

pub struct Proofs<'a> {
    outline: &'a Outline<'a>,
    /// What is known before each step, once for each copy of it that can run.
    scopes: Option<Vec<Vec<Scope<'a>>>>,
    /// The steps that a run can come to, unless the player continues it after a STOP.
    runs: Option<Vec<bool>>,
    /// Each read of a variable that surely has no value, with its step. The analysis goes on from
    /// there with any value that suits it, so what it finds afterwards says little.
    pub unset: Vec<(usize, Variable<'a>)>,
}

impl<'a> Proofs<'a> {
    /// Without an analysis only constants are known, and anything may run.
    pub fn new(outline: &'a Outline<'a>, analysis: Option<&'a Analysis<'a>>) -> Proofs<'a> {
        let analysis = analysis.filter(|analysis| !analysis.guesses_jumps());
        let runs = analysis.map(|analysis| steps_that_run(outline, analysis));
        let scopes = analysis.map(|analysis| {
            let mut scopes: Vec<_> = outline.steps.iter().map(|_| Vec::new()).collect();
            for (_, id, scope) in analysis.statements() {
                if let Some(step) = analysis.listing.entries[id].written {
                    scopes[step].push(scope);
                }
            }
            scopes
        });
        let mut unset = Vec::new();
        for (index, (step, scopes)) in outline.steps.iter().zip(scopes.iter().flatten()).enumerate()
        {
            if !is_formula(step) {
                unset.extend(
                    unset_reads(step, scopes).into_iter().map(|variable| (index, variable)),
                );
            }
        }
        Proofs { outline, scopes, runs, unset }
    }

    pub fn can_run(&self, step: usize) -> bool {
        self.runs.as_ref().is_none_or(|runs| runs[step])
    }

    /// The least and the greatest value that an expression of this step can have.
    pub fn bounds(&self, step: usize, expr: &Expr) -> Option<(f64, f64)> {
        self.range(step, expr).map(|range| (range.low, range.high))
    }

    /// The one value that it can have.
    pub fn value(&self, step: usize, expr: &Expr) -> Option<f64> {
        self.bounds(step, expr).and_then(|(low, high)| (low == high).then_some(low))
    }

    /// A FOR's first value, its step and the number of its passes, if they are integers that never vary.
    pub fn passes(&self, index: usize) -> Option<(f64, f64, u32)> {
        let Stmt::For { from, to, step, .. } = self.outline.steps[index].kind else { return None };
        let integer = |expr: &Expr| self.value(index, expr).filter(|value| value.fract() == 0.0);
        let step = step.as_ref().map_or(Some(1.0), integer).filter(|&step| step != 0.0)?;
        let (first, last) = (integer(from)?, integer(to)?);
        Some((first, step, (((last - first) / step).floor() + 1.0) as u32))
    }

    pub fn range(&self, step: usize, expr: &Expr) -> Option<Range> {
        let is_known = self.unset.is_empty() && !is_formula(&self.outline.steps[step]);
        let scopes = self.scopes.as_ref().filter(|_| is_known).map_or(&[][..], |all| &all[step]);
        if scopes.is_empty() {
            return constant(self.outline.image.model, expr).map(Range::of);
        }
        scopes.iter().map(|scope| scope.range(expr)).reduce(Range::join)
    }
}

fn steps_that_run(outline: &Outline, analysis: &Analysis) -> Vec<bool> {
    // STOP is a report, which ON ERR may trap.
    let leads_on = |node: usize, edge: &Edge| {
        analysis.stmt(node) != Some(&Stmt::Stop) || !edge.way.is_structured()
    };
    let onward = |node: usize| {
        analysis.edges(node).filter(move |edge| leads_on(node, edge)).filter_map(Edge::node)
    };
    let is_reached = reach(analysis.nodes.count(), [Nodes::hub(Hub::Start)], onward);
    let mut runs = vec![false; outline.steps.len()];
    for (_, id, _) in analysis.statements().filter(|&(node, ..)| is_reached[node]) {
        if let Some(step) = analysis.listing.entries[id].written {
            runs[step] = true;
        }
    }
    runs
}

/// The variables that a step reads, and that have no value whenever it runs.
fn unset_reads<'a>(step: &Step<'a>, scopes: &[Scope]) -> Vec<Variable<'a>> {
    let is_unset = |expr: &&Expr| {
        let in_scope = |scope: &Scope| {
            let fact = scope.variable_in(expr).map(|variable| scope.state.get(variable));
            fact.is_some_and(|fact| fact.content == Content::Nothing)
        };
        !scopes.is_empty() && scopes.iter().all(in_scope)
    };
    step.expressions().into_iter().filter(is_unset).filter_map(Variable::read_by).collect()
}

/// These are worked out elsewhere than they stand.
fn is_formula(step: &Step) -> bool {
    matches!(step.kind, Stmt::DefFn { .. } | Stmt::Data(_))
}
