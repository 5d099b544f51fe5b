//! A loop that works out arrays of fractions from others, eight passes at a time.
//!
//! ```text
//! for i in 1..n {              let x = (a.lanes(p, p.counter(0), p.counter(7))? * p.all(k)).formed()?;
//!     a[i] = a[i] * k;    =>   let first = a.slot(p.counter(0))?; a.slot(p.counter(7))?;
//! }                            a.set_lanes(p, first, x);
//! ```
//!
//! A pass may also have fractions of its own, and loops that count alike in every pass, as a product of
//! matrices has. All its stores wait until nothing more can fail.

use super::pass::Scope;
use crate::ir::{
    self, BinaryOp, Bookkeeping, Definition, Effects, Expr, INT, Kind, Op, QuickLoop, REAL, Repeat,
    Routine, Stmt, Type, VariableId,
};
use bas2rs_runtime::number::LANES;

/// The array and the subscripts of an operation on one element.
fn element(expr: &Expr) -> Option<(VariableId, &Expr)> {
    match (&expr.op, &expr.op.operands()[..]) {
        (Op::Element { array, subscripts }, _) => Some((*array, subscripts)),
        (
            Op::Runtime { .. },
            [Expr { op: Op::Field(array), ty: Type::Array, .. }, subscripts, ..],
        ) => Some((*array, subscripts)),
        _ => None,
    }
}

fn is_operation(expr: &Expr) -> bool {
    expr.ty == REAL && matches!(expr.op, Op::Binary { .. })
}

/// `None` unless no pass can see what another does.
pub fn version(scope: &mut Scope, repeat: &Repeat, body: &[Stmt]) -> Option<QuickLoop> {
    let Repeat::For(counter, values @ Expr { op: Op::Range { is_inclusive: false, .. }, .. }) =
        repeat
    else {
        return None;
    };
    let mut gains = ir::any(body, &|it| matches!(it, Stmt::Update(place, ..) if place.ty == REAL));
    ir::each_expr(body, &mut |expr| gains |= is_operation(expr));
    gains |= ir::any(
        body,
        &|it| matches!(it, Stmt::Assign(_, value) if value.ty == REAL && element(value).is_some()),
    );
    let is_short = values.range.is_some_and(|(low, high)| high - low + 1.0 < LANES as f64);
    if !gains || is_short || values.has_effect() {
        return None;
    }
    let locals_before = scope.locals.len();
    let (id, passes) = scope.new_local(INT);
    let (locals, stored, read, stores) = Default::default();
    let mut lanes = Lanes { scope, counter, passes, locals, stored, read, stores, cycles: 0 };
    let Some(mut body) = lanes.list(body, None).filter(|_| lanes.are_apart(values)) else {
        scope.locals.truncate(locals_before);
        return None;
    };
    body.extend(lanes.stores);
    body.push(Stmt::Tail(Expr::tuple(Vec::new())));
    let (cycles, counter) = (lanes.cycles, Some((id, Box::new(values.clone()))));
    Some(QuickLoop { cycles, counter, variables: Vec::new(), is_in_lanes: true, body })
}

struct Lanes<'a, 'b> {
    scope: &'a mut Scope<'b>,
    counter: &'a Expr,
    passes: Expr,
    /// Each local of the pass, and the lanes that stand for it.
    locals: Vec<(Expr, Expr)>,
    /// Each array that has been assigned, the subscripts, and the lanes that wait to go there.
    stored: Vec<(VariableId, Expr, Expr)>,
    /// Each element that is read from its array.
    read: Vec<(VariableId, Expr)>,
    stores: Vec<Stmt>,
    /// The most that one pass takes.
    cycles: i64,
}

impl Lanes<'_, '_> {
    /// `times` is the most that an inner loop runs these in one pass.
    fn list(&mut self, stmts: &[Stmt], times: Option<i64>) -> Option<Vec<Stmt>> {
        let (mut quick, mut slot) = (Vec::new(), None);
        for stmt in stmts.iter().filter(|stmt| !stmt.is_comment()) {
            if !stmt.is_bookkeeping()
                && stmt.effects().intersects(Effects::MACHINE | Effects::LENDS)
            {
                return None;
            }
            let (place, value) = match stmt {
                Stmt::Bookkeeping(book) => {
                    self.cycles += book.cycles.max(0) * times.unwrap_or(1);
                    quick.push(Stmt::Bookkeeping(Bookkeeping { polls: false, ..book.clone() }));
                    continue;
                }
                Stmt::Loop(label, repeat @ Repeat::For(_, values), body) => {
                    let (low, high) = values.range?;
                    let times = (high - low + 1.0).max(1.0) * times.unwrap_or(1) as f64;
                    let is_alike = matches!(values.op, Op::Range { .. }) && !self.varies(values);
                    (is_alike && times < 1e6).then(|| self.note_reads(values))??;
                    quick.push(Stmt::Loop(
                        *label,
                        repeat.clone(),
                        self.list(body, Some(times as i64))?,
                    ));
                    continue;
                }
                Stmt::Let(local, Some(found)) if found.routine() == Some(Routine::Slot) => {
                    slot.replace((local, found)).is_none().then_some(())?;
                    continue;
                }
                Stmt::Let(local @ Expr { op: Op::Local(_), ty: REAL, .. }, Some(value)) => {
                    let (value, (_, lanes)) = (self.checked(value)?, self.scope.new_local(REAL));
                    self.locals.push((local.clone(), lanes.clone()));
                    quick.push(Stmt::Let(lanes, Some(value)));
                    continue;
                }
                Stmt::Assign(place, value) => (place, value.clone()),
                Stmt::Update(place, op, value) => {
                    (place, place.clone().binary(*op, value.clone(), REAL))
                }
                Stmt::Do(
                    set @ Expr { op: Op::Runtime { routine: Routine::Set, arguments }, .. },
                ) => (set, arguments.last()?.clone()),
                _ => return None,
            };
            let value = self.checked(&value)?;
            if let Op::Local(_) = place.op {
                quick.push(Stmt::Assign(self.known(place)?.clone(), value));
            } else {
                let (_, subscripts) = element(place).filter(|_| times.is_none())?;
                let found = slot.take_if(|(local, _)| *local == subscripts);
                quick.extend(self.store(found.map_or(place, |(_, found)| found), value)?);
            }
        }
        slot.is_none().then_some(quick)
    }

    /// Gives what must be done now, and leaves the store itself until the end.
    fn store(&mut self, place: &Expr, value: Expr) -> Option<Vec<Stmt>> {
        let (array, subscripts) = element(place)?;
        let Definition::Array(Kind::Real, _) = self.scope.variables[array].definition else {
            return None;
        };
        self.note_reads(subscripts)?;
        let (_, lanes) = self.scope.new_local(REAL);
        let value = value.unwrapped(&[Routine::Ok]).then(Routine::Formed, []);
        let mut now = vec![Stmt::Let(lanes.clone(), Some(value))];
        let (field, is_along) =
            (Expr::new(Op::Field(array), Type::Array), self.is_along(subscripts));
        for lane in (0..LANES).filter(|lane| !is_along || [0, LANES - 1].contains(lane)) {
            let found = field.clone().then(Routine::Slot, [self.in_lane(subscripts, lane)]);
            let (_, slot) = self.scope.new_local(Type::Slot);
            now.push(Stmt::Let(slot.clone(), Some(found)));
            let operands = [self.passes.clone(), slot, lanes.clone()];
            if !is_along {
                let operands = operands.into_iter().chain([Expr::integer(lane as u8)]);
                self.stores.push(Stmt::Do(field.clone().then(Routine::SetLane, operands)));
            } else if lane == 0 {
                self.stores.push(Stmt::Do(field.clone().then(Routine::SetLanes, operands)));
            }
        }
        let is_first = self.stored.iter().all(|known| known.0 != array);
        self.stored.push((array, subscripts.clone(), lanes));
        let has_local = subscripts
            .locals()
            .iter()
            .any(|&id| self.locals.iter().any(|known| known.0.op == Op::Local(id)));
        (is_first && !has_local).then_some(now)
    }

    /// Whether each pass has its own part of every array that is assigned: that which has the counter
    /// for one of its subscripts.
    fn are_apart(&self, values: &Expr) -> bool {
        let has_counter_at = |subscripts: &Expr, index: usize| match &subscripts.op {
            Op::Tuple(all) => all.get(index) == Some(self.counter),
            _ => subscripts == self.counter,
        };
        let is_apart = |(array, subscripts, _): &(VariableId, Expr, Expr)| {
            let reads = || self.read.iter().filter(|read| read.0 == *array).map(|read| &read.1);
            let mut indices = 0..subscripts.op.operands().len().max(1);
            !values.touches(*array)
                && self.stored.iter().all(|other| !other.1.touches(*array))
                && indices
                    .any(|index| reads().chain([subscripts]).all(|at| has_counter_at(at, index)))
        };
        !self.stored.is_empty() && self.stored.iter().all(is_apart)
    }

    /// The lanes of a local, or of an element that has been assigned.
    fn known(&self, expr: &Expr) -> Option<&Expr> {
        let local = self.locals.iter().rfind(|known| known.0 == *expr).map(|known| &known.1);
        let is_value = matches!(expr.routine(), None | Some(Routine::Get));
        let stored = self.stored.iter().find(|known| element(expr) == Some((known.0, &known.1)));
        local.or(stored.filter(|_| is_value).map(|known| &known.2))
    }

    /// `None` if it may read an element whose store is waiting.
    fn note_reads(&mut self, expr: &Expr) -> Option<()> {
        if self.known(expr).is_some() {
            return Some(());
        }
        if let Some((array, subscripts)) = element(expr) {
            self.read.push((array, subscripts.clone()));
            self.stored.iter().all(|known| known.0 != array).then_some(())?;
        }
        expr.op.operands().into_iter().try_for_each(|operand| self.note_reads(operand))
    }

    /// Whether the elements of neighbouring passes lie side by side.
    fn is_along(&self, subscripts: &Expr) -> bool {
        if let Op::Tuple(all) = &subscripts.op {
            return all.split_last().is_some_and(|(last, rest)| {
                self.is_along(last) && !rest.iter().any(|it| self.varies(it))
            });
        }
        let is_shifted = |(a, b): (&Expr, &Expr)| self.is_along(a) && !self.varies(b);
        let (sum, difference) =
            (subscripts.sides(BinaryOp::Add), subscripts.sides(BinaryOp::Subtract));
        subscripts == self.counter
            || subscripts.ty == INT
                && [sum, sum.map(|(a, b)| (b, a)), difference].into_iter().flatten().any(is_shifted)
    }

    fn varies(&self, expr: &Expr) -> bool {
        let mut varies = false;
        expr.walk(&mut |part| varies |= part == self.counter || self.known(part).is_some());
        varies
    }

    /// What one of the passes has for an expression.
    fn in_lane(&self, expr: &Expr, lane: usize) -> Expr {
        let (mut expr, index) = (expr.clone(), [Expr::integer(lane as u8)]);
        if let Some(lanes) = self.known(&expr) {
            return lanes.clone().then(Routine::Formed, []).then(Routine::Lane, index);
        }
        if expr == *self.counter {
            return self.passes.clone().then(Routine::LaneCounter, index);
        }
        for operand in expr.op.operands_mut() {
            *operand = self.in_lane(operand, lane);
        }
        let effects = expr.own_effects;
        expr.doing(effects)
    }

    fn checked(&mut self, value: &Expr) -> Option<Expr> {
        self.note_reads(value)?;
        Some(self.in_lanes(value).then(Routine::Ok, []))
    }

    fn in_lanes(&self, expr: &Expr) -> Expr {
        // A fault spreads to the end of the expression, where the pass gives up.
        let expr = &expr.clone().unwrapped(&[Routine::Ok]);
        if let (true, Op::Binary { op, left, right }) = (is_operation(expr), &expr.op) {
            return self.in_lanes(left).binary(*op, self.in_lanes(right), REAL);
        }
        let (number, passes) = (expr.clone().into_kind(Kind::Real), self.passes.clone());
        let is_fraction = expr.ty == REAL && matches!(expr.routine(), None | Some(Routine::Get));
        if let Some(lanes) = self.known(expr) {
            lanes.clone()
        } else if let Some((array, at)) =
            element(expr).filter(|it| is_fraction && self.is_along(it.1))
        {
            let operands = [passes, self.in_lane(at, 0), self.in_lane(at, LANES - 1)];
            Expr::new(Op::Field(array), Type::Array).then(Routine::LanesAlong, operands)
        } else if self.varies(expr) {
            let numbers = Expr::list((0..LANES).map(|lane| self.in_lane(&number, lane)));
            passes.then(Routine::LanesOf, [numbers])
        } else {
            passes.then(Routine::LanesAll, [number])
        }
    }
}
