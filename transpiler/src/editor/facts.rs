//! A listing's errors and warnings and, if it has no error, what the analysis proves of it.

use crate::analyse::Analysis;
use crate::analyse::graph::{Nodes, Way};
use crate::analyse::range::Range;
use crate::ast::Variable;
use crate::cost::{Cost, itemised_costs};
use crate::lint::{self, Proofs};
use crate::outline::Outline;
use crate::{Diagnostic, Input, Options, pipeline, read};
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub struct Facts {
    pub diagnostics: Vec<Diagnostic>,
    /// The indices of the lines that each step can jump to.
    pub targets: HashMap<usize, BTreeSet<usize>>,
    /// Under a variable's spelling: each step that reads it, and what it then holds.
    pub readings: HashMap<String, Vec<(usize, Range)>>,
    costs: OnceCell<Vec<Cost>>,
}

impl Facts {
    pub fn new(name: &str, text: &str, options: &Options) -> Facts {
        let reading = read::read(&[Input::new(name, text.as_bytes())], options);
        let mut facts = Facts::default();
        let findings = pipeline::examine(reading, options, |image, tree, found| {
            let outline = Outline::new(&image, &tree);
            pipeline::with_analysis(&outline, options, |analysis| {
                found.extend(lint::warnings(&outline, analysis));
                analysis.inspect(|analysis| facts.learn(&outline, analysis));
            });
        });
        Facts { diagnostics: findings.diagnostics, ..facts }
    }

    pub fn cost(&self, outline: &Outline, step: usize) -> Cost {
        self.costs.get_or_init(|| itemised_costs(outline))[step]
    }

    fn learn(&mut self, outline: &Outline, analysis: &Analysis) {
        let step_of = |node: usize| analysis.listing.entries[Nodes::stmt(node)?].written;
        for (node, step) in analysis.reached().filter_map(|node| Some((node, step_of(node)?))) {
            let jumps = analysis.edges(node).filter(|edge| {
                matches!(edge.way, Way::Jump | Way::Call | Way::Push | Way::Restart | Way::Dispatch)
            });
            for target in jumps.filter_map(|edge| step_of(edge.node()?)) {
                self.targets.entry(step).or_default().insert(outline.steps[target].line);
            }
        }
        let proofs = Proofs::new(outline, Some(analysis));
        for (index, step) in outline.steps.iter().enumerate() {
            for expr in step.expressions() {
                if let Some(variable) = Variable::read_by(expr).filter(|it| it.suffix != "$")
                    && let Some(range) = proofs.range(index, expr)
                {
                    self.readings.entry(variable.to_string()).or_default().push((index, range));
                }
            }
        }
    }
}
