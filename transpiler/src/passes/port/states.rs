//! Keeps only the states that something names, and does without the state machine if that leaves one.

use crate::digraph::reach;
use crate::ir::{
    self, Effects, Expr, FunctionId, Label, Op, Program, Repeat, Role, Routine, State, Stmt, Type,
};
use bas2rs_runtime::prelude::Report;

pub type Links = Vec<(FunctionId, FunctionId)>;

/// Each call, and each jump through the state machine.
pub fn calls_and_jumps(program: &Program) -> (Links, Links) {
    let (mut calls, mut jumps) = (Vec::new(), Vec::new());
    for (from, function) in program.functions.iter().enumerate() {
        ir::each_expr(&function.body, &mut |expr| match expr.op {
            Op::Call { function: to, .. } | Op::Function(to) => calls.push((from, to)),
            Op::Place(place) => jumps.extend(program.state_at(place).map(|to| (from, to.function))),
            _ => {}
        });
    }
    (calls, jumps)
}

/// A state that only names another becomes a second name of that one, and hands it its REMs.
fn skip_empty_states(program: &mut Program) {
    for index in (0..program.states.len()).rev() {
        let State { function, is_entrance, .. } = program.states[index];
        let body = &program.functions[function].body;
        let mut code = body.iter().filter(|stmt| !stmt.is_comment());
        let (Some(Stmt::Return(Expr { op: Op::Place(place), .. })), None) =
            (code.next(), code.next())
        else {
            continue;
        };
        let Some(next) = program.states.iter().position(|state| state.places.contains(place))
        else {
            continue;
        };
        if is_entrance || next == index || program.functions[function].role != Role::State {
            continue;
        }
        let mut remarks = std::mem::take(&mut program.functions[function].body);
        remarks.retain(|stmt| matches!(stmt, Stmt::Origin(id) if program.origins[*id].has_words()));
        program.functions[program.states[next].function].body.splice(0..0, remarks);
        let places = std::mem::take(&mut program.states[index].places);
        program.states[next].places.extend(places);
        program.states.remove(index);
    }
}

pub fn settle_states(program: &mut Program) {
    skip_empty_states(program);
    let count = program.functions.len();
    let (calls, jumps) = calls_and_jumps(program);
    let (mut next, mut is_wanted) = (vec![Vec::new(); count], vec![false; count]);
    for (from, to) in calls.into_iter().chain(jumps) {
        next[from].push(to);
        is_wanted[to] |= from != to;
    }
    let entrances = program.states.iter().filter(|state| state.is_entrance);
    let runs = reach(count, entrances.map(|state| state.function), |id| next[id].clone());
    for id in (0..count).filter(|&id| !runs[id]) {
        if program.functions[id].role == Role::State {
            call_states_from(program, id, is_wanted[id]);
        }
    }
    let mut named = Vec::new();
    for function in &program.functions {
        ir::each_expr(&function.body, &mut |expr| {
            if let Op::Place(place) = expr.op {
                named.push(place);
            }
        });
    }
    let named: std::collections::HashSet<_> = named.into_iter().collect();
    program
        .states
        .retain(|state| state.is_entrance || state.places.iter().any(|at| named.contains(at)));
    if let [only] = &program.states[..]
        && program.functions[only.function].role == Role::State
        && !needs_machine(program)
    {
        dissolve(program, only.function, &runs);
    }
}

/// Code that never runs calls the next state itself, so that none exists for its sake alone.
fn call_states_from(program: &mut Program, id: FunctionId, is_wanted: bool) {
    let mut body = std::mem::take(&mut program.functions[id].body);
    ir::each_mut(&mut body, &mut |stmt| {
        if let Stmt::Return(value) = stmt
            && let Op::Place(place) = value.op
            && let Some(state) = program.state_at(place)
            && program.functions[state.function].role == Role::State
        {
            let call = Op::Call { function: state.function, arguments: Vec::new() };
            *value = Expr::new(call, Type::Place).doing(Effects::MACHINE | Effects::FAILS);
        }
    });
    // A stray jump or STOP leaves nothing worth a function.
    let is_stray = matches!(ir::weight(&body), 0 | 1)
        && !ir::any(&body, &|stmt| matches!(stmt, Stmt::Loop(..)));
    if !is_stray || is_wanted {
        program.functions[id].body = body;
    }
}

/// Whether a state is handed to the runtime, or to a loop.
fn needs_machine(program: &Program) -> bool {
    use Routine::{Body, Escape, ForgetBody, KeepReturn, OnError, SetBody};
    let mut is_needed = false;
    for function in &program.functions {
        ir::each_expr(&function.body, &mut |expr| {
            is_needed |= matches!(
                expr.routine(),
                Some(Escape | KeepReturn | OnError | SetBody | ForgetBody | Body)
            );
        });
    }
    is_needed
}

/// The one state becomes a plain function, which goes round a loop where it named itself.
fn dissolve(program: &mut Program, first: FunctionId, runs: &[bool]) {
    let again = Label { id: usize::MAX, line: program.states[0].places[0].line };
    let nothing = Expr::tuple(Vec::new());
    for (id, function) in program.functions.iter_mut().enumerate() {
        if function.role != Role::State {
            continue;
        }
        function.results.clear();
        let mut goes_round = false;
        ir::each_mut(&mut function.body, &mut |stmt| {
            let Stmt::Return(value) = stmt else { return };
            match (&value.op, value.routine()) {
                (Op::Place(_), _) => (*stmt, goes_round) = (Stmt::Continue(again), true),
                (Op::Call { .. }, _) => value.ty = Type::Unit,
                (_, Some(Routine::GoBack)) if runs[id] => {
                    let report =
                        Expr::call(Routine::Report, [Expr::report(Report::ReturnWithoutGoSub)]);
                    *value = Expr { span: value.span, ..report };
                }
                (_, Some(Routine::End | Routine::GoBack)) => *value = nothing.clone(),
                _ => {}
            }
        });
        if goes_round && id == first {
            function.body =
                vec![Stmt::Loop(again, Repeat::Forever, std::mem::take(&mut function.body))];
        }
    }
    program.functions[first].name = "play".into();
}
