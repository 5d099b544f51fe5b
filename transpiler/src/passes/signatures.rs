//! Gives each function no more than it and its callees need: of the variables, and in a port of the
//! machine and of `Result` too.

use crate::ir::{self, Access, Effects, Expr, Op, Program, Role, Stmt};

/// The effects of a function's own code, apart from what its callees do.
fn own_effects(body: &[Stmt], is_port: bool) -> Effects {
    let mut effects = ir::effects(body);
    if is_port {
        effects &= Effects::READS | Effects::WRITES;
        ir::each_expr(body, &mut |expr| {
            if !matches!(expr.op, Op::Call { .. }) {
                effects |= expr.own_effects;
            }
        });
    }
    if ir::any(body, &|stmt| matches!(stmt, Stmt::Bookkeeping(_))) {
        effects |= Effects::MACHINE;
    }
    effects
}

pub fn settle(program: &mut Program) {
    let (is_port, count) = (program.is_port(), program.functions.len());
    let (mut callers, mut effects) = (vec![Vec::new(); count], vec![Effects::empty(); count]);
    for &id in &program.order {
        effects[id] = own_effects(&program.functions[id].body, is_port);
        ir::each_expr(&program.functions[id].body, &mut |expr| {
            if let Op::Call { function: callee, .. } = expr.op {
                callers[callee].push(id);
            }
        });
    }
    let mut waiting = program.order.clone();
    while let Some(callee) = waiting.pop() {
        for &caller in &callers[callee] {
            if !effects[caller].contains(effects[callee]) {
                effects[caller] = effects[caller] | effects[callee];
                waiting.push(caller);
            }
        }
    }
    for (function, &own) in program.functions.iter_mut().zip(&effects) {
        function.access = Access::of(own);
        let uses_machine = |stmt: &Stmt| stmt.effects().contains(Effects::MACHINE);
        function.ignores =
            (!ir::any(&function.body, &uses_machine), function.access == Access::None);
        match function.role {
            Role::Callback => function.access = Access::Write,
            Role::State if !is_port => function.access = Access::Write,
            Role::State | Role::Subroutine if is_port && !function.body.is_empty() => {
                function.takes_machine = own.contains(Effects::MACHINE);
                function.is_fallible = own.contains(Effects::FAILS);
                function.ignores.0 = false;
                follow_callees(&mut function.body, &effects, function.results.is_empty());
            }
            _ => {}
        }
    }
}

/// A call has a `?` only if its function may fail.
fn follow_callees(stmts: &mut Vec<Stmt>, effects: &[Effects], gives_nothing: bool) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| follow_callees(body, effects, gives_nothing));
        for expr in stmt.exprs_mut() {
            if let Op::Call { function, .. } = expr.op
                && !effects[function].contains(Effects::FAILS)
            {
                *expr = expr.clone().doing(expr.own_effects - Effects::FAILS);
            }
        }
        match stmt {
            Stmt::Return(call)
                if gives_nothing && matches!(call.op, Op::Call { .. }) && !call.raises() =>
            {
                stmts.extend([Stmt::Do(call), Stmt::Return(Expr::tuple(Vec::new()))])
            }
            stmt => stmts.push(stmt),
        }
    }
}
