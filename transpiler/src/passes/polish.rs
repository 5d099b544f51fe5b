//! Gives statements their usual forms: `+=`, ranges, a last value with no `return`, and labels only where needed.

use crate::ir::{self, BinaryOp, Expr, Function, Label, Op, Stmt, Type, routine as rt};
use std::collections::BTreeMap;

pub fn polish(function: &mut Function) {
    ir::each_mut(&mut function.body, &mut update);
    ir::each_mut(&mut function.body, &mut |stmt| {
        stmt.exprs_mut().into_iter().for_each(|expr| expr.walk_mut(&mut test_range));
    });
    drop_last_return(&mut function.body);
    name_labels(&function.body, &mut Vec::new(), &mut function.labels);
}

/// `x += 1` for `x = x + 1`.
fn update(stmt: &mut Stmt) {
    use BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
    let Stmt::Assign(place, sum) = stmt else { return };
    let Op::Binary(op @ (Add | Subtract | Multiply | Divide | Remainder)) = sum.op else { return };
    let Some(own) = sum.operands.iter().position(|side| side == place) else { return };
    // An element cannot be read while it is borrowed to be changed.
    let is_borrowed = matches!((&place.op, place.operands.first().map(|array| &array.op)), (Op::Index, Some(&Op::Field(array))) if sum.operands[1 - own].touches(array));
    if !is_borrowed && (own == 0 || matches!(op, Add | Multiply)) {
        sum.operands.swap(0, own);
        *stmt = Stmt::Update(sum.clone());
    }
}

/// `(1..=8).contains(&x)` for `x >= 1 && x <= 8`, and likewise its opposite.
fn test_range(test: &mut Expr) {
    use BinaryOp::{And, GreaterOrEqual, Less, LessOrEqual, Or};
    if let Op::Binary(op @ (And | Or)) = test.op
        && let [first, last] = &test.operands[..]
        && first.op == test.op
    {
        let mut pair = first.operands[1].clone().binary(op, last.clone(), Type::Bool);
        test_range(&mut pair);
        if pair.op != test.op {
            *test = first.operands[0].clone().binary(op, pair, Type::Bool);
        }
        return;
    }
    let inside = match test.op {
        Op::Binary(And) => test.clone(),
        Op::Binary(Or) => test.clone().negated(),
        _ => return,
    };
    let bound = |op| {
        inside.operands.iter().find(|side| side.op == Op::Binary(op)).map(|side| &side.operands)
    };
    let (Some(low), Some(high)) = (bound(GreaterOrEqual), bound(LessOrEqual).or(bound(Less)))
    else {
        return;
    };
    let (value, ends) = (&low[0], [low[1].clone(), high[1].clone()]);
    let is_ordered =
        matches!(ends.each_ref().map(Expr::constant), [Some(from), Some(to)] if from < to);
    if is_ordered && *value == high[0] && matches!(value.ty, Type::Number(_)) && !value.has_effect()
    {
        let range = Expr::new(Op::Range { is_inclusive: bound(Less).is_none() }, ends, Type::Other);
        let contains = range.then(rt::CONTAINS, [value.clone().borrowed(false)]);
        *test = if test.op == Op::Binary(And) { contains } else { contains.negated() };
    }
}

fn drop_last_return(stmts: &mut [Stmt]) {
    let Some(last) = ir::last_code(stmts) else { return };
    match &mut stmts[last] {
        Stmt::Return(value) => stmts[last] = Stmt::Tail(value.clone()),
        Stmt::Match(_, arms) => arms.iter_mut().for_each(|arm| drop_last_return(&mut arm.1)),
        _ => {}
    }
}

/// `around` holds the loops and blocks that the statements are in, and whether each is a loop.
fn name_labels(
    stmts: &[Stmt],
    around: &mut Vec<(Label, bool)>,
    names: &mut BTreeMap<Label, String>,
) {
    for stmt in stmts {
        if let Stmt::Break(label) | Stmt::Continue(label) = stmt
            && around.last() != Some(&(*label, true))
            && !names.contains_key(label)
        {
            let stem = format!(
                "{}_{}",
                if around.contains(&(*label, true)) { "loop" } else { "to" },
                label.line
            );
            names.insert(
                *label,
                ir::unique(&stem, |name| names.values().any(|taken| taken == name)),
            );
        }
        let depth = around.len();
        if let Stmt::Loop(label, ..) | Stmt::Block(label, _) = stmt {
            around.push((*label, matches!(stmt, Stmt::Loop(..))));
        }
        stmt.bodies().into_iter().for_each(|body| name_labels(body, around, names));
        around.truncate(depth);
    }
}
