//! FOR and NEXT: as a Rust `for` where the plan allows, and otherwise by the limit and step in a `Loop`.

use super::code::{Code, INT};
use super::condition::compare;
use super::jumps::{Branches, Step, end_of_program, report};
use super::lines::{self, Clock, Line, Repeat};
use super::numbers::Purpose;
use super::render::type_of;
use super::syntax::{
    self, Mentions, assign, binary, call, checked, integer, method, path, range, reference,
};
use super::unit::place_code;
use super::writer::{Held, Operand, Writer, exactly};
use crate::analyse::counting::Count;
use crate::analyse::graph::{Nodes, Way};
use crate::analyse::symbols::Symbol;
use crate::ast::{Operator, Stmt};
use crate::plan::homes::Home;
use crate::plan::kinds::Kind;
use crate::plan::structure::Label;
use bas2rs_runtime::Model;
use syn::{BinOp, Expr, parse_quote};

/// A loop that only computes, and makes no more passes than this, lets the host wait until it ends.
const BRIEF: f64 = 70_000.0;

impl Writer<'_> {
    /// The first value, the limit and the step.
    fn loop_operands(&mut self, step: Step, counter: Symbol, kind: Kind) -> Vec<Operand> {
        let form_shows = self.unit.plan.kinds.form_shows(counter);
        let mut operands = Vec::new();
        for (expr, stem) in
            self.scope.listing.stmt(step.id).operands().into_iter().zip(["first", "last", "step"])
        {
            let purpose = Purpose {
                kind: Some(kind)
                    .filter(|&kind| kind != Kind::Int || self.scope.range(expr).fits_i32()),
                form_shows,
            };
            let code = self.number(expr, purpose).sound();
            operands.push(self.operand(stem, purpose.kind.into_iter().fold(code, Code::into_kind)));
        }
        if operands.len() < 3 {
            operands.push(self.operand("step", Code::integer(1).into_kind(kind)));
        }
        operands
    }

    pub fn start_loop(&mut self, step: Step, mut branches: Branches) {
        let listing = self.scope.listing;
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let (kind, name) = (self.field_kind(counter), self.field_name(counter));
        let operands = self.loop_operands(step, counter, kind);
        let comes_first = |index, mentions: &Mentions| {
            index > 0 && (mentions.has(&name) || mentions.passes_variables || mentions.has_effect())
        };
        let [from, limit, by] =
            exactly(self.in_order_hoisting(operands, Held::NOTHING, comes_first));
        self.set(self.field(counter), from.expr);
        self.note_birth(counter);
        let arguments =
            [self.field(counter), limit.expr, by.expr, place_code(listing.loop_place(step.id))];
        let starts = checked(method(self.field(record), "start", arguments));
        let pass = Line::spend(self.unit.plan.charges.pass[step.id]);
        let no_next =
            if listing.model == Model::Zx81 { end_of_program() } else { report("ForWithoutNext") };
        let may_be_skipped = self.scope.count(step.id).is_some_and(Count::may_be_skipped)
            && listing.next_below(step.id).is_none();
        match (branches.take(Way::Onward), branches.take(Way::Otherwise)) {
            (Some(body), Some(skip)) => {
                self.lines.push(Line::If(starts, pass.into_iter().chain(body).collect(), skip))
            }
            (Some(_), None) if may_be_skipped => {
                self.lines.push(Line::If(starts, pass.into_iter().collect(), vec![no_next]))
            }
            (Some(_), None) => self.lines.extend([Line::Do(starts)].into_iter().chain(pass)),
            (None, Some(_)) => self.run(starts),
            (None, None) => self.lines.extend([Line::Do(starts), no_next]),
        }
    }

    pub fn end_pass(&mut self, step: Step, mut branches: Branches) {
        let Some((counter, record)) = self.scope.counter(step.id) else { return };
        let goes_round =
            checked(method(self.field(record), "next", [reference(self.field(counter), true)]));
        let body = method(self.field(record), "body", []);
        let elsewhere = (!self.targets(step, Way::Dispatch).is_empty())
            .then(|| self.unit.dispatch(step.region, body.clone()));
        let own = self.targets(step, Way::Repeat).first().and_then(|&first| Nodes::stmt(first));
        let again = match (branches.take(Way::Repeat), elsewhere, own) {
            (Some(repeat), Some(elsewhere), Some(first)) => {
                let is_another = compare(
                    body,
                    Operator::NotEqual,
                    place_code(self.scope.listing.loop_place(first - 1)),
                );
                Some([vec![Line::If(is_another, elsewhere, Vec::new())], repeat].concat())
            }
            (repeat, elsewhere, _) => repeat.or(elsewhere),
        };
        let again = again.map(|again| {
            Line::spend(self.unit.plan.charges.pass[step.id])
                .into_iter()
                .chain(again)
                .collect::<Vec<_>>()
        });
        match (again, branches.take(Way::Onward)) {
            (Some(again), Some(onward)) => self.lines.push(Line::If(goes_round, again, onward)),
            (again, _) => self
                .lines
                .extend([Line::Do(goes_round)].into_iter().chain(again.into_iter().flatten())),
        }
    }

    /// Writes the head of a Rust `for`, and gives the loop and what follows it.
    pub fn counted_loop(&mut self, step: Step, label: Label, mut body: Vec<Line>) -> Vec<Line> {
        let (plan, listing) = (self.unit.plan, self.scope.listing);
        let (counted, copies) = (&plan.loops.by_for[&step.node], plan.homes.copies[&step.node]);
        let (Some(count), Stmt::For { .. }) = (self.scope.count(step.id), listing.stmt(step.id))
        else {
            return body;
        };
        let (counter, kind) =
            (counted.counter, plan.kinds.of(counted.counter, Home::Counter(step.node)));
        let operands = self.loop_operands(step, counter, kind);
        // A FOR that fails keeps nothing, and an operand that is used twice must run once.
        let comes_first = |index, mentions: &Mentions| {
            mentions.has_effect() && (copies.record || index > 0 && count.step.contains(0.0))
        };
        let [from, limit, by] =
            exactly(self.in_order_hoisting(operands, Held::NOTHING, comes_first));
        self.note_birth(counter);
        if copies.record {
            let noted =
                [&limit, &by].map(|code| code.clone().into_kind(self.field_kind(counter)).expr);
            self.run(method(
                self.field(counted.record),
                "note",
                noted.into_iter().chain([place_code(listing.loop_place(step.id))]),
            ));
        }
        let name = self.unit.names.variable(counter).to_owned();
        let copy = |writer: &Self, value: Code| {
            Line::Do(assign(writer.field(counter), value.stored_as(writer.field_kind(counter))))
        };
        let of = super::code::Type::Number(kind);
        let limit = if kind == Kind::Int { whole_limit(limit, &by, count) } else { limit };
        let mut last =
            last_value(&from, &limit, &by).filter(|_| copies.last_value).map(Code::integer);
        let reached = plan.analysis.scope(counted.first).map(|scope| scope.variable(counter));
        let is_brief = kind == Kind::Int
            && reached.is_some_and(|values| values.magnitude() < BRIEF)
            && !count.step.contains(0.0);
        let only_computes = !lines::mention(&body, |mentions| mentions.may_be_seen);
        let is_nest = lines::any(&body, &|line| matches!(line, Line::Loop(..)));
        let polls = !is_brief || !only_computes || is_nest;
        let values = if kind != Kind::Int {
            call(&format!("{}::steps", type_of(kind)), [from, limit, by].map(Code::unconverted))
        } else if copies.last_value && last.is_none() {
            call("counting", [from.expr, limit.expr, by.expr])
        } else {
            integers(from, limit, by, count, only_computes)
        };
        let values = if copies.last_value && last.is_none() {
            let iterator = self.fresh(&format!("{}_values", name.trim_end_matches('_')));
            self.lines.push(Line::Let {
                name: iterator.clone(),
                is_mutable: true,
                kind: None,
                value: Some(values),
            });
            last = Some(Code::new(method(path(&iterator), "value", []), of));
            reference(path(&iterator), true)
        } else {
            values
        };

        let clock = Clock {
            at: polls.then_some(listing.entries[step.id].place),
            cycles: plan.charges.pass[step.id],
            polls,
        };
        let each_pass = copies.each_pass.then(|| copy(self, Code::new(path(&name), of)));
        body.splice(0..0, each_pass.into_iter().chain([Line::Clock(clock)]));
        [Line::Loop(label, Repeat::For(name, values), body)]
            .into_iter()
            .chain(last.map(|last| copy(self, last)))
            .collect()
    }
}

/// The furthest integer that a limit of any type admits.
fn whole_limit(limit: Code, step: &Code, count: Count) -> Code {
    let rounded = |name| call(name, [limit.expr.clone()]);
    let expr = match limit.of {
        INT => return limit,
        _ if count.step.low >= 0.0 => rounded("up_to"),
        _ if count.step.high < 0.0 => rounded("down_to"),
        _ => syntax::choice(
            compare(step.expr.clone(), Operator::Less, integer(0)),
            rounded("down_to"),
            rounded("up_to"),
        ),
    };
    Code::new(expr, INT)
}

/// The counter after a loop whose operands are written out.
fn last_value(from: &Code, limit: &Code, step: &Code) -> Option<i32> {
    let (from, limit, step) =
        (from.constant()?, limit.constant()?, step.constant().filter(|&step| step != 0)?);
    let passes = if (limit - from) * step.signum() < 0 { 0 } else { (limit - from) / step + 1 };
    (from + passes * step).try_into().ok()
}

/// A loop that only computes is `tight`: worth a range that leaves out its end.
fn integers(from: Code, limit: Code, step: Code, count: Count, is_tight: bool) -> Expr {
    let is_written_out = from.constant().is_some() && limit.constant().is_some();
    let is_empty = is_written_out && count.may_be_skipped();
    let may_swap = !(from.has_effect() && limit.has_effect());
    let ascending = |low: Expr, high: Code, greatest: f64| {
        if high.constant().is_some() && !is_tight || greatest >= f64::from(i32::MAX) {
            range(low, high.expr, true)
        } else {
            range(low, beyond(high.expr), false)
        }
    };
    match step.constant() {
        Some(1) if !is_empty => ascending(from.expr, limit, count.limit.high),
        Some(-1) if !is_empty && may_swap => {
            method(ascending(limit.expr, from, count.from.high), "rev", [])
        }
        Some(2..) if !is_empty && is_written_out => {
            method(range(from.expr, limit.expr, true), "step_by", [step.expr])
        }
        _ => call("counting", [from.expr, limit.expr, step.expr]),
    }
}

/// `last + 1`. A range that leaves out its end compiles to a tighter loop.
fn beyond(last: Expr) -> Expr {
    if let Some(last) = syntax::as_integer(&last) {
        return integer(last + 1);
    }
    if let Expr::Binary(sum) = &last
        && let Some(offset) =
            syntax::as_integer(&sum.right).filter(|offset| (1..1000).contains(offset))
    {
        match sum.op {
            BinOp::Sub(_) if offset == 1 => return (*sum.left).clone(),
            BinOp::Sub(_) => return binary((*sum.left).clone(), sum.op, integer(offset - 1)),
            BinOp::Add(_) => return binary((*sum.left).clone(), sum.op, integer(offset + 1)),
            _ => {}
        }
    }
    binary(last, parse_quote!(+), integer(1))
}
