//! FOR and NEXT: as a Rust `for` where the plan allows, and otherwise by the limit and step in a `Loop`.

use super::builder::{Builder, Expected, Held, Operand, exactly};
use super::condition::compare;
use super::jumps::{Branches, Step, finish, report};
use crate::analyse::counting::Count;
use crate::analyse::graph::{Nodes, Way};
use crate::analyse::symbols::Symbol;
use crate::ast::Operator;
use crate::ir::{self, Effects, Expr, FLOAT, INT, Kind, Label, Repeat, Routine, Stmt};
use crate::plan::storage::Storage;
use bas2rs_runtime::Family;
use bas2rs_runtime::prelude::Report;

impl Builder<'_> {
    /// The first value, the limit and the step.
    pub fn loop_operands(&mut self, step: Step, counter: Symbol, kind: Kind) -> Vec<Operand> {
        let form_shows = self.unit.plan.types.form_shows(counter);
        let exprs = self.scope.listing.stmt(step.id).operands();
        let stacked = self
            .through_operand_stack(&exprs, |builder, last| builder.number(last, Expected::EXACT));
        let (mut operands, mut stacked) = (Vec::new(), stacked.into_iter().flatten());
        for (expr, stem) in exprs.into_iter().zip(["first", "last", "step"]) {
            let range = self.scope.range(expr);
            let is_int = range.fits_i32()
                || self.unit.is_port()
                    && range.integer
                    && !self.unit.plan.types.is_large(&self.scope, expr);
            let kind = Some(kind).filter(|&kind| kind != Kind::Int || is_int);
            let value =
                stacked.next().unwrap_or_else(|| self.number(expr, Expected { kind, form_shows }));
            operands
                .push(self.operand(stem, kind.into_iter().fold(value.sound(), Expr::into_kind)));
        }
        if operands.len() < 3 {
            operands.push(self.operand("step", Expr::integer(1).into_kind(kind)));
        }
        operands
    }

    pub fn start_loop(&mut self, step: Step, mut branches: Branches) {
        let listing = self.scope.listing;
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let operands = self.loop_operands(step, counter, self.field_kind(counter));
        let comes_first = |_, own: &Expr| own.touches(counter) || own.has_effect();
        let values = self.in_order_hoisting(operands, Held::Nothing, comes_first);
        self.note_new_number(counter);
        self.note_new_number(record);
        let body = Expr::place(listing.loop_place(step.id));
        let values = values.into_iter().map(Expr::for_into).chain([body]);
        let counter = [self.field(counter)];
        let starts = self.field(record).then(Routine::Start, counter.into_iter().chain(values));
        let pass = Stmt::spend(self.unit.plan.charges.pass[step.id]).into_iter();
        let no_next = match listing.model.family() {
            Family::Colour => report(Report::ForWithoutNext),
            Family::Zx81 => finish(Routine::End, []),
        };
        let may_find_none = self.scope.count(step.id).is_some_and(Count::may_be_skipped)
            && listing.next_below(step.id).is_none();
        match (branches.take(Way::Onward), branches.take(Way::Otherwise)) {
            (Some(body), Some(skip)) => {
                self.stmts.push(Stmt::If(starts, pass.chain(body).collect(), skip))
            }
            (Some(_), None) if may_find_none => {
                self.stmts.push(Stmt::If(starts, pass.collect(), vec![no_next]))
            }
            (Some(_), None) => {
                self.stmts.push(Stmt::Do(starts));
                self.stmts.extend(pass);
            }
            (None, skip) => {
                self.stmts.push(Stmt::Do(starts));
                self.stmts.extend(skip.is_none().then_some(no_next));
            }
        }
    }

    pub fn end_pass(&mut self, step: Step, mut branches: Branches) {
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let goes_round = self.field(record).then(Routine::Next, [self.field(counter)]);
        let body = self.field(record).then(Routine::Body, []);
        let is_dispatched = !self.targets(step, Way::Dispatch).is_empty();
        let elsewhere = is_dispatched
            .then(|| self.aside(|builder| builder.dispatch(step.region, body.clone())));
        let own = self.targets(step, Way::Repeat).first().and_then(|&first| Nodes::stmt(first));
        let again = match (branches.take(Way::Repeat), elsewhere, own) {
            (Some(repeat), Some(elsewhere), Some(first)) => {
                let is_another = compare(
                    body,
                    Operator::NotEqual,
                    Expr::place(self.scope.listing.loop_place(first - 1)),
                );
                Some([vec![Stmt::If(is_another, elsewhere, Vec::new())], repeat].concat())
            }
            (repeat, elsewhere, _) => repeat.or(elsewhere),
        };
        let pass = Stmt::spend(self.unit.plan.charges.pass[step.id]);
        match (
            again.map(|again| pass.into_iter().chain(again).collect()),
            branches.take(Way::Onward),
        ) {
            (Some(again), Some(onward)) => self.stmts.push(Stmt::If(goes_round, again, onward)),
            (again, _) => {
                self.stmts.push(Stmt::Do(goes_round));
                self.stmts.extend(again.unwrap_or_default());
            }
        }
    }

    /// Lowers a FOR as a Rust `for` around `body`.
    pub fn counted_loop(&mut self, step: Step, label: Label, body: Vec<Stmt>) {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let (counted, copies) = (&plan.loops.by_for[&step.node], plan.layout.copies[&step.node]);
        let Some(count) = self.scope.count(step.id) else { return };
        let counter = self.stored(counted.counter, Storage::Counter(step.node));
        let kind = counter.kind();
        let operands = self.loop_operands(step, counted.counter, kind);
        // A FOR that fails keeps nothing, and an operand that is used twice must run once.
        let comes_first = |index, own: &Expr| {
            own.has_effect() && (copies.record || index > 0 && count.step.contains(0.0))
        };
        let [from, limit, by] =
            exactly(self.in_order_hoisting(operands, Held::Nothing, comes_first));
        self.note_new_number(counted.counter);
        self.note_new_number(counted.record);
        let is_port = self.unit.is_port();
        if copies.record && is_port {
            let noted = [&limit, &by]
                .map(|value| value.clone().into_kind(self.field_kind(counted.counter)));
            self.stmts.push(Stmt::Do(self.field(counted.record).then(Routine::KeepLimit, noted)));
            self.note_body(step);
        } else if copies.record {
            let noted = [&limit, &by]
                .map(|value| value.clone().into_kind(self.field_kind(counted.counter)).for_into());
            let place = Expr::place(listing.loop_place(step.id));
            self.stmts.push(Stmt::Do(
                self.field(counted.record).then(Routine::Note, noted.into_iter().chain([place])),
            ));
        }
        let limit = if kind == Kind::Int { whole_limit(limit, &by, count) } else { limit };
        let mut last = if copies.last_value { last_value(&from, &limit, &by) } else { None };
        let asks_last = copies.last_value && last.is_none();
        let mut values = match kind {
            Kind::Whole => {
                Expr::call(Routine::WholeSteps, [from, limit, by].map(Expr::unconverted))
            }
            Kind::Real => {
                Expr::call(Routine::NumberSteps, [from, limit, by].map(Expr::unconverted))
            }
            Kind::Float => {
                let operands =
                    [from, limit, by].map(|value| value.unwrapped(&[Routine::FloatFrom]));
                Expr::call(Routine::FloatSteps, operands)
            }
            Kind::Int if asks_last => Expr::call(Routine::Counting, [from, limit, by]),
            Kind::Int => {
                integers(from, limit, by, count, !is_port && only_computes(&body), is_port)
            }
        };
        if asks_last {
            let stem = format!(
                "{}_values",
                self.unit.names.variable(counted.counter).trim_end_matches('_')
            );
            let iterator = self.bind(&stem, values);
            last = Some(iterator.clone().then(Routine::LastValue, []).typed(counter.ty));
            values = iterator;
        }
        if kind == Kind::Int
            && !count.step.contains(0.0)
            && let Some(scope) = plan.analysis.scope(counted.first)
        {
            let reached = scope.variable(counted.counter);
            values.range = Some((reached.low, reached.high));
        }
        let stored = self.stored(counted.counter, self.storage_given(counted.counter));
        let copy = |value: Expr| Stmt::Assign(stored.clone(), value.stored_as(stored.ty));
        let each_pass = copies.each_pass.then(|| copy(counter.clone()));
        let body = Stmt::spend(plan.charges.pass[step.id]).into_iter().chain(each_pass).chain(body);
        self.stmts.push(Stmt::Loop(label, Repeat::For(counter, values), body.collect()));
        self.stmts.extend(last.map(copy));
    }
}

/// The furthest integer that a limit of any type admits.
fn whole_limit(limit: Expr, step: &Expr, count: Count) -> Expr {
    let rounded = |routine| Expr::call(routine, [limit.clone()]);
    match limit.ty {
        INT => limit,
        FLOAT if count.step.low >= 0.0 => rounded(Routine::FloorToInt),
        _ if count.step.low >= 0.0 => rounded(Routine::UpTo),
        _ if count.step.high < 0.0 => rounded(Routine::DownTo),
        _ => {
            let descends = compare(step.clone(), Operator::Less, Expr::integer(0));
            Expr::choice(descends, rounded(Routine::DownTo), rounded(Routine::UpTo))
        }
    }
}

/// The counter after a loop whose operands are written out.
fn last_value(from: &Expr, limit: &Expr, step: &Expr) -> Option<Expr> {
    let (from, limit, step) =
        (from.constant()?, limit.constant()?, step.constant().filter(|&step| step != 0)?);
    let passes = if (limit - from) * step.signum() < 0 { 0 } else { (limit - from) / step + 1 };
    i32::try_from(from + passes * step).ok().map(Expr::integer)
}

/// PEEK and POKE count as computing.
fn only_computes(body: &[Stmt]) -> bool {
    let mut shows = false;
    ir::each_expr(body, &mut |expr| {
        let is_memory = matches!(
            expr.routine(),
            Some(Routine::Peek | Routine::Poke | Routine::PeekAny | Routine::PokeAny)
        );
        shows |= !is_memory && expr.own_effects.contains(Effects::SHOWS);
    });
    !shows
}

/// A loop that only computes is `tight`: worth a form that the optimiser can see through, which `..=` is not.
fn integers(
    from: Expr,
    limit: Expr,
    step: Expr,
    count: Count,
    is_tight: bool,
    is_port: bool,
) -> Expr {
    let is_written_out = from.constant().is_some() && limit.constant().is_some();
    let is_empty = is_written_out && count.may_be_skipped();
    let may_swap = !(from.has_effect() && limit.has_effect());
    let ascending = |low: Expr, high: Expr, is_inclusive: bool| {
        Expr::range(low, if is_inclusive { high } else { high.plus_one() }, is_inclusive)
    };
    let keeps_end = |greatest: f64| !is_tight || greatest >= f64::from(i32::MAX);
    match step.constant() {
        Some(1) if !is_empty => ascending(from, limit, keeps_end(count.limit.high)),
        Some(-1) if !is_empty && may_swap => {
            ascending(limit, from, keeps_end(count.from.high)).then(Routine::Rev, [])
        }
        Some(2..) if !is_empty && (is_written_out || is_port) && !is_tight => {
            ascending(from, limit, true).then(Routine::StepBy, [step])
        }
        _ => Expr::call(Routine::Counting, [from, limit, step]),
    }
}
