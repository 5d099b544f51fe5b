//! What the analysis has proved of each step of an outline.

use crate::analyse::Analysis;
use crate::analyse::range::Range;
use crate::analyse::state::Content;
use crate::analyse::values::Scope;
use crate::ast::{Expr, Stmt, Variable};
use crate::outline::{Outline, Step, constant};

pub struct Proofs<'a> {
    outline: &'a Outline<'a>,
    /// What is known before each step, once for each copy of it that can run.
    scopes: Option<Vec<Vec<Scope<'a>>>>,
    /// Each read of a variable that surely has no value, with its step. The analysis goes on from
    /// there with any value that suits it, so what it finds afterwards says little.
    pub unset: Vec<(usize, Variable<'a>)>,
}

impl<'a> Proofs<'a> {
    /// Without an analysis only constants are known, and anything may run.
    pub fn new(outline: &'a Outline<'a>, analysis: Option<&'a Analysis<'a>>) -> Proofs<'a> {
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
        Proofs { outline, scopes, unset }
    }

    pub fn can_run(&self, step: usize) -> bool {
        self.scopes.as_ref().is_none_or(|scopes| !scopes[step].is_empty())
    }

    /// The least and the greatest value that an expression of this step can have.
    pub fn bounds(&self, step: usize, expr: &Expr) -> Option<(f64, f64)> {
        let is_known = self.unset.is_empty() && !is_formula(&self.outline.steps[step]);
        let scopes = self.scopes.as_ref().filter(|_| is_known).map_or(&[][..], |all| &all[step]);
        if scopes.is_empty() {
            return constant(self.outline.image.model, expr)
                .map(|value| (value.to_f64(), value.to_f64()));
        }
        let ranges = scopes.iter().map(|scope| scope.range(expr));
        ranges.reduce(Range::join).map(|range| (range.low, range.high))
    }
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
