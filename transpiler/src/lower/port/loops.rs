//! The FOR loops that cannot be Rust's `for`, and keep their limit and step in a `Loop`.

use crate::analyse::graph::{Nodes, Way};
use crate::ir::{Expr, Routine, Stmt};
use crate::lower::builder::{Builder, Held};
use crate::lower::jumps::{Branches, Step, report};
use bas2rs_runtime::prelude::Report;

impl Builder<'_> {
    pub fn port_start_loop(&mut self, step: Step, mut branches: Branches) {
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let operands = self.loop_operands(step, counter, self.field_kind(counter));
        let comes_first = |_, own: &Expr| own.touches(counter) || own.has_effect();
        let values = self.in_order_hoisting(operands, Held::Nothing, comes_first);
        let arguments = [self.field(counter)].into_iter().chain(values);
        let starts = self.field(record).then(Routine::StartLoop, arguments);
        self.note_body(step);
        let pass = Stmt::spend(self.unit.plan.charges.pass[step.id]).into_iter();
        match (branches.take(Way::Onward), branches.take(Way::Otherwise)) {
            (Some(body), Some(skip)) => {
                self.stmts.push(Stmt::If(starts, pass.chain(body).collect(), skip))
            }
            (None, None) => self.stmts.extend([Stmt::Do(starts), report(Report::ForWithoutNext)]),
            _ => self.stmts.extend([Stmt::Do(starts)].into_iter().chain(pass)),
        }
    }

    /// Where a NEXT may belong to more than one FOR, each of them says which state its body is.
    pub fn note_body(&mut self, step: Step) {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let Some((_, record)) = self.scope.counter(step.id) else { return };
        if !self.unit.crossed_loops.contains(&record) {
            return;
        }
        let first = Nodes::main(step.id + 1);
        let is_state = plan.regions.of(first).is_some_and(|region| {
            plan.regions.list[region].head == first && plan.links.is_dispatched[region]
        });
        self.stmts.push(Stmt::Do(if is_state {
            self.field(record).then(Routine::SetBody, [Expr::place(listing.loop_place(step.id))])
        } else {
            self.field(record).then(Routine::ForgetBody, [])
        }));
    }

    pub fn port_end_pass(&mut self, step: Step, mut branches: Branches) {
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let goes_round = self.field(record).then(Routine::NextPass, [self.field(counter)]);
        let mut again = branches.take(Way::Repeat);
        if !self.targets(step, Way::Dispatch).is_empty() {
            let body = self.field(record).then(Routine::Body, []);
            let elsewhere = self.aside(|builder| builder.dispatch(step.region, body));
            again = Some(match again {
                Some(repeat) => {
                    let has_body = self.field(record).then(Routine::HasBody, []);
                    [vec![Stmt::If(has_body, elsewhere, Vec::new())], repeat].concat()
                }
                None => elsewhere,
            });
        }
        let pass = Stmt::spend(self.unit.plan.charges.pass[step.id]);
        let again: Option<Vec<Stmt>> = again.map(|again| pass.into_iter().chain(again).collect());
        match (again, branches.take(Way::Onward)) {
            (Some(again), Some(onward)) => self.stmts.push(Stmt::If(goes_round, again, onward)),
            (again, _) => {
                self.stmts.push(Stmt::Do(goes_round));
                self.stmts.extend(again.unwrap_or_default());
            }
        }
    }
}
