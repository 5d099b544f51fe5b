//! Gives each function no more access to the variables than it and its callees need.

use crate::ir::{self, Access, Effects, Op, Program, Role, Stmt};

pub fn settle(program: &mut Program) {
    let functions = &mut program.functions;
    let mut callers = vec![Vec::new(); functions.len()];
    for &id in &program.order {
        functions[id].access = Access::of(ir::effects(&functions[id].body));
        ir::each_expr(&functions[id].body, &mut |expr| {
            if let Op::Call { function: callee, .. } = expr.op {
                callers[callee].push(id);
            }
        });
    }
    let mut waiting = program.order.clone();
    while let Some(callee) = waiting.pop() {
        for &caller in &callers[callee] {
            if functions[caller].access < functions[callee].access {
                functions[caller].access = functions[callee].access;
                waiting.push(caller);
            }
        }
    }
    for function in functions {
        let uses_machine = |stmt: &Stmt| stmt.effects().contains(Effects::MACHINE);
        function.ignores =
            (!ir::any(&function.body, &uses_machine), function.access == Access::None);
        if matches!(function.role, Role::State | Role::Callback) {
            function.access = Access::Write;
        }
    }
}
