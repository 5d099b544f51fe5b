//! Turns a plan into the IR. It settles each operation's type and the order of evaluation.
//!
//! `builder` and the files named after parts of BASIC lower one statement. `body` puts statements into
//! the plan's shapes. The result is right but plain: `passes` make it read well.

mod accidents;
mod assign;
mod body;
mod builder;
mod condition;
mod formulas;
mod jumps;
mod literals;
mod loops;
mod names;
mod numbers;
mod port;
mod printing;
mod statements;
mod strings;
mod subscripts;
mod tables;
mod unit;

use crate::diagnostic::Diagnostic;
use crate::ir::Program;
use crate::plan::Plan;
use names::Names;
pub use names::starter_names;
pub use unit::Settings;
use unit::Unit;

pub fn lower(plan: &Plan, settings: Settings, warnings: &mut Vec<Diagnostic>) -> Program {
    let wishes = if settings.sequels.is_some() { &settings.options.names[..] } else { &[] };
    let unit = Unit::new(plan, settings, Names::new(plan, wishes, warnings));
    let regions = (0..plan.regions.list.len()).map(|region| body::function(&unit, region));
    let formulas = (0..unit.listing().functions.len()).map(|id| unit.formula(id).function.clone());
    Program {
        functions: regions.chain(formulas).chain([unit.read_function()]).collect(),
        variables: unit.variables(),
        states: unit.states(),
        origins: unit.origins(),
        unreached: unit.unreached_lines(),
        description: unit.description(),
        data: unit.data(),
        dialect: unit.dialect(),
        ..Program::default()
    }
}
