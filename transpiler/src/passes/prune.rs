//! Finds the functions and variables that are in use, and orders the functions from the top down.

use crate::ir::{self, Op, Program, Role};

pub fn prune(program: &mut Program) {
    let is_port = program.is_port();
    let Program { functions, variables, order, .. } = program;
    // In a port, what nothing calls has its code too.
    let is_kept = |&id: &usize| {
        is_port && functions[id].role != Role::Callback && !functions[id].body.is_empty()
    };
    let mut waiting: Vec<(usize, bool)> =
        (0..functions.len()).rev().filter(is_kept).map(|id| (id, false)).collect();
    waiting.extend(program.states.iter().rev().map(|state| (state.function, true)));
    let mut is_seen = vec![false; functions.len()];
    while let Some((id, is_called)) = waiting.pop() {
        if std::mem::replace(&mut is_seen[id], true) {
            continue;
        }
        order.push(id);
        functions[id].is_unused = !is_called;
        let mark = waiting.len();
        ir::each_expr(&functions[id].body, &mut |expr| match expr.op {
            Op::Call { function: callee, .. } | Op::Function(callee) => {
                waiting.push((callee, is_called))
            }
            Op::Field(variable) | Op::Constant(variable) | Op::Element { array: variable, .. } => {
                variables[variable].is_used = true
            }
            _ => {}
        });
        waiting[mark..].reverse();
    }
}
