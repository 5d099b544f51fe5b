//! Lets the game write each decimal as the listing does, by noting for `#[basic]` what the ROM reads it as.

use crate::ir::{self, Definition, Dialect, Expr, Op, Program};
use std::collections::BTreeMap;

pub fn register(program: &mut Program) {
    // A port has no ledger.
    let (known, has_ledger) = (&mut program.decimals, program.dialect == Dialect::Exact);
    for variable in &mut program.variables {
        if let Definition::Constant { value, .. } = &mut variable.definition {
            note(value, has_ledger.then_some(known));
        }
    }
    program
        .data
        .iter_mut()
        .flat_map(|data| &mut data.items)
        .for_each(|item| note(item, has_ledger.then_some(known)));
    for function in &mut program.functions {
        ir::each_mut(&mut function.body, &mut |stmt| {
            for expr in stmt.exprs_mut() {
                note(expr, (has_ledger && !function.is_copy).then_some(known));
            }
        });
    }
    known.retain(|written, exact| *written != exact.to_bits());
}

/// A decimal that cannot be noted, or is known by another value, is to be printed exactly.
fn note(expr: &mut Expr, mut known: Option<&mut BTreeMap<u64, f64>>) {
    expr.walk_mut(&mut |part| {
        if let Op::Decimal { written, exact } = &mut part.op {
            let read_as = |written: f64| match &mut known {
                Some(known) => *known.entry(written.to_bits()).or_insert(*exact),
                None => written,
            };
            if written.map(read_as) != Some(*exact) {
                *written = None;
            }
        }
    });
}
