//! Gives colours and the addresses of system variables the runtime's names for them.

use crate::ir::{self, Expr, Op, Program, Routine};
use bas2rs_runtime::names;
use std::collections::HashSet;

pub fn name_constants(program: &mut Program) {
    let model = program.description.model;
    // The program's own constant would hide the runtime's.
    let own: HashSet<&str> = program.variables.iter().map(|variable| &variable.name[..]).collect();
    let name = |expr: &mut Expr| {
        use Routine::{Border, Ink, Paper, Peek, PeekAny, Poke, PokeAny, SetInk, SetPaper};
        let Op::Runtime { routine, arguments } = &mut expr.op else { return };
        let table = match routine {
            Border | Ink | Paper | SetInk | SetPaper => names::colours::COLOURS,
            Peek | PeekAny | Poke | PokeAny => names::system_variables(model),
            _ => return,
        };
        let value = arguments[0].constant();
        if let Some((name, _)) = table.iter().find(|known| Some(known.1.into()) == value)
            && !own.contains(name)
        {
            arguments[0].op = Op::Named(name);
        }
    };
    for function in program.functions.iter_mut().filter(|function| !function.is_copy) {
        ir::each_mut(&mut function.body, &mut |stmt| {
            stmt.exprs_mut().into_iter().for_each(|expr| expr.walk_mut(&mut |part| name(part)));
        });
    }
}
