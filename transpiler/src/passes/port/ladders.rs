//! Makes a `match` of a run of tests of one integer against different constants.
//!
//! ```text
//! if k == 1 { north(zx)?; }          match k {
//! if k == 2 { south(zx)?; }     =>       1 => north(zx)?,
//! if k == 3 { dig(zx)?; }                2 => south(zx)?,
//!                                        3 => dig(zx)?,
//!                                        _ => {}
//!                                    }
//! ```

use crate::ir::{self, BinaryOp, Effects, Expr, INT, Op, Pattern, Program, Stmt};

const FEWEST_ARMS: usize = 3;

type Arms = Vec<(Pattern, Vec<Stmt>)>;

pub fn recover_matches(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| list(&mut function.body));
}

/// The variable and the constant of `if variable == constant`.
fn tested(stmt: &Stmt) -> Option<(&Expr, i64)> {
    let Stmt::If(test, ..) = stmt else { return None };
    let (variable, constant) = test.sides(BinaryOp::Equal)?;
    let is_variable = matches!(variable.op, Op::Local(_) | Op::Field(_)) && variable.ty == INT;
    is_variable.then_some((variable, constant.constant()?))
}

/// Whether a later test may see another value in this variable or array after these statements.
pub fn may_change(stmts: &[Stmt], variable: &Expr) -> bool {
    let changes = |stmt: &Stmt| match (&variable.op, stmt) {
        (Op::Local(id), _) => stmt.assigned().contains(id),
        (Op::Field(_), Stmt::Assign(target, _)) if target == variable => true,
        (Op::Field(_) | Op::Element { .. }, _) => {
            let calls = stmt.exprs().into_iter().any(|expr| matches!(expr.op, Op::Call { .. }));
            let is_number = matches!(variable.op, Op::Field(_)) && variable.ty.is_number();
            calls
                || stmt.effects().intersects(if is_number {
                    Effects::CHANGES
                } else {
                    Effects::WRITES
                })
        }
        _ => false,
    };
    !ir::diverges(stmts) && ir::any(stmts, &changes)
}

/// The arms that the first statements make, how many statements those are, and what is left for `_`.
fn ladder(stmts: &[Stmt]) -> (Arms, usize, Vec<Stmt>) {
    let Some((variable, _)) = stmts.first().and_then(tested) else { return Default::default() };
    let (mut arms, mut taken): (Arms, _) = (Vec::new(), 0);
    for stmt in stmts {
        let (Some((same, value)), Stmt::If(_, then, otherwise)) = (tested(stmt), stmt) else {
            break;
        };
        let pattern = Pattern::Between(value, value);
        if same != variable || arms.iter().any(|arm| arm.0 == pattern) {
            break;
        }
        if !otherwise.is_empty() {
            // An `else` would also run after the arms before it.
            if !arms.iter().all(|arm| ir::diverges(&arm.1)) {
                break;
            }
            arms.push((pattern, then.clone()));
            let (more, count, rest) = ladder(otherwise);
            let is_chain = count == otherwise.len()
                && tested(&otherwise[0]).is_some_and(|(inner, _)| inner == variable)
                && more.iter().all(|new| arms.iter().all(|arm| arm.0 != new.0));
            if !is_chain {
                return (arms, taken + 1, otherwise.clone());
            }
            arms.extend(more);
            return (arms, taken + 1, rest);
        }
        arms.push((pattern, then.clone()));
        taken += 1;
        if may_change(then, variable) {
            break;
        }
    }
    (arms, taken, Vec::new())
}

fn list(stmts: &mut Vec<Stmt>) {
    let mut index = 0;
    while index < stmts.len() {
        let (mut arms, taken, rest) = ladder(&stmts[index..]);
        if arms.len() >= FEWEST_ARMS
            && let Some((variable, _)) = tested(&stmts[index])
        {
            arms.push((Pattern::Rest(None), rest));
            let whole = Stmt::Match(variable.clone(), arms);
            stmts.splice(index..index + taken, [whole]);
        }
        stmts[index].bodies_mut().into_iter().for_each(list);
        index += 1;
    }
}
