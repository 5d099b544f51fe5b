//! A loop that works out one array of fractions from others, eight passes at a time.
//!
//! ```text
//! for i in 1..n { a[i] = a[i] * k; }   =>   let x = (Lanes::of(&[a[i], a[i + 1], ...]) * Lanes::all(k)).ok()?;
//!                                           a[i] = x.lane(0); a[i + 1] = x.lane(1); ...
//! ```

use super::pass::{Scope, most_cycles};
use crate::ir::{
    BinaryOp, Bookkeeping, Definition, Effects, Expr, INT, Kind, Op, QuickLoop, REAL, Repeat,
    Routine, Stmt, Type, VariableId,
};
use bas2rs_runtime::number::lanes::LANES;

/// An assignment to an element.
struct Store {
    array: VariableId,
    subscripts: Expr,
    /// The subscripts were proved to be in range.
    is_proved: bool,
    value: Expr,
}

fn store(code: &[&Stmt]) -> Option<Store> {
    let (place, value, is_proved) = match code {
        [Stmt::Assign(place, value)] => (place.clone(), value.clone(), true),
        [Stmt::Update(place, op, value)] => {
            (place.clone(), place.clone().binary(*op, value.clone(), REAL), true)
        }
        [Stmt::Do(set @ Expr { op: Op::Runtime { routine: Routine::Set, arguments }, .. })] => {
            (set.clone(), arguments.last()?.clone(), false)
        }
        [Stmt::Let(_, Some(slot)), Stmt::Assign(_, value)]
            if slot.routine() == Some(Routine::Slot) =>
        {
            (slot.clone(), value.clone(), false)
        }
        _ => return None,
    };
    let (array, subscripts) = element(&place)?;
    Some(Store {
        array,
        subscripts: subscripts.clone(),
        is_proved,
        value: value.unwrapped(&[Routine::Ok]),
    })
}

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

/// `None` unless each pass is one such assignment, which no other pass can see.
pub fn version(scope: &mut Scope, repeat: &Repeat, body: &[Stmt]) -> Option<QuickLoop> {
    let Repeat::For(counter, values @ Expr { op: Op::Range { is_inclusive: false, .. }, .. }) =
        repeat
    else {
        return None;
    };
    let Store { array, subscripts, is_proved, value } =
        store(&body.iter().filter(|stmt| stmt.is_code()).collect::<Vec<_>>())?;
    let is_own_to_pass =
        subscripts == *counter || matches!(&subscripts.op, Op::Tuple(all) if all.contains(counter));
    let mut is_possible = is_operation(&value)
        && matches!(scope.variables[array].definition, Definition::Array(Kind::Real, _))
        && !values.has_effect()
        && !values.touches(array)
        && !subscripts.touches(array)
        && !(value.effects | subscripts.effects).intersects(Effects::MACHINE | Effects::LENDS);
    value.walk(&mut |part| {
        if let Some((read, at)) = element(part) {
            is_possible &= read != array || is_own_to_pass && *at == subscripts;
        }
    });
    if !is_possible {
        return None;
    }

    let (first_id, first) = scope.new_local(INT);
    let in_lane = |expr: &Expr, lane: usize| {
        let mut expr = expr.clone();
        expr.walk_mut(&mut |part| {
            if part == counter {
                *part = if lane == 0 {
                    first.clone()
                } else {
                    first.clone().binary(BinaryOp::Add, Expr::integer(lane as u8), INT)
                };
            }
        });
        expr
    };
    let mut quick = Vec::new();
    for stmt in body {
        if let Stmt::Bookkeeping(book) = stmt {
            quick.push(Stmt::Bookkeeping(Bookkeeping {
                cycles: book.cycles * LANES as i64,
                polls: false,
                ..book.clone()
            }));
        }
    }
    let (_, results) = scope.new_local(REAL);
    quick.push(Stmt::Let(
        results.clone(),
        Some(in_lanes(&value, counter, &in_lane).then(Routine::Ok, [])),
    ));
    let mut stores = Vec::new();
    for lane in 0..LANES {
        let mut subscripts = in_lane(&subscripts, lane);
        if !is_proved {
            let (_, slot) = scope.new_local(Type::Slot);
            let found = Expr::new(Op::Field(array), Type::Array).then(Routine::Slot, [subscripts]);
            quick.push(Stmt::Let(slot.clone(), Some(found)));
            subscripts = slot;
        }
        let place = Expr::new(Op::Element { array, subscripts: subscripts.into() }, REAL);
        stores.push(Stmt::Assign(
            place,
            results.clone().then(Routine::Lane, [Expr::integer(lane as u8)]),
        ));
    }
    quick.extend(stores);
    quick.push(Stmt::Tail(Expr::tuple(Vec::new())));
    let counter = Some((first_id, Box::new(values.clone())));
    Some(QuickLoop {
        cycles: most_cycles(&quick),
        counter,
        variables: Vec::new(),
        is_in_lanes: true,
        body: quick,
    })
}

fn is_operation(expr: &Expr) -> bool {
    expr.ty == REAL && matches!(expr.op, Op::Binary { .. })
}

fn in_lanes(expr: &Expr, counter: &Expr, in_lane: &impl Fn(&Expr, usize) -> Expr) -> Expr {
    if let (true, Op::Binary { op, left, right }) = (is_operation(expr), &expr.op) {
        return in_lanes(left, counter, in_lane).binary(
            *op,
            in_lanes(right, counter, in_lane),
            REAL,
        );
    }
    let number = expr.clone().into_kind(Kind::Real);
    let mut varies = false;
    expr.walk(&mut |part| varies |= part == counter);
    if varies {
        Expr::call(Routine::LanesOf, [Expr::list((0..LANES).map(|lane| in_lane(&number, lane)))])
    } else {
        Expr::call(Routine::LanesAll, [number])
    }
}
