//! Variables and functions that are used but never given a meaning, or may be given two.

use super::warn;
use crate::ast::{Expr, Stmt, Variable};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step};
use bas2rs_runtime::prelude::saved_variables;
use std::collections::HashSet;

/// One warning for each name, where it is first used.
pub fn warnings(outline: &Outline) -> Vec<Diagnostic> {
    let saved = saved_variables(outline.image.model, &outline.image.variables);
    let mut variables: HashSet<Variable> = outline.kinds().flat_map(Variable::made_by).collect();
    variables.extend(saved.iter().map(|variable| Variable::spelled(&variable.name)));
    let mut functions: HashSet<_> = outline
        .kinds()
        .filter_map(|kind| if let Stmt::DefFn { name, .. } = kind { Some(name) } else { None })
        .collect();

    let mut warnings = Vec::new();
    for step in &outline.steps {
        let expressions = step.expressions();
        let targets = step.kind.targets().into_iter().map(Variable::of_target);
        for variable in expressions.iter().copied().filter_map(Variable::read_by).chain(targets) {
            if !variables.contains(&variable) && !variable.is_parameter_of(step.kind) {
                variables.insert(variable);
                warnings.push(unassigned(step, variable));
            }
        }
        for expr in expressions {
            if let Expr::Fn(name, _) = expr
                && functions.insert(name)
            {
                let dollar = if name.is_text { "$" } else { "" };
                let message = format!("there is no DEF FN {}{dollar}", name.letter);
                warnings.push(warn(step, message, "calling it gives report P"));
            }
        }
    }
    warnings
}

/// After ON ERR traps an error in a FN, the ROM still looks for variables among its parameters.
pub fn lingering_parameters(outline: &Outline) -> Vec<Diagnostic> {
    if !outline.kinds().any(|kind| matches!(kind, Stmt::OnErrGoTo(_))) {
        return Vec::new();
    }
    let short_names = outline.kinds().flat_map(Variable::made_by).filter(|v| v.name.len() == 1);
    let mut variables: Vec<Variable> = short_names.collect();
    variables.sort_by_key(|variable| (variable.name, variable.suffix));
    variables.dedup();
    let lingers = |step: &Step| {
        let hidden = variables.iter().find(|variable| variable.is_parameter_of(step.kind))?;
        let message =
            format!("if ON ERR traps an error in this FN, {hidden} will differ from the ROM's");
        Some(warn(
            step,
            message,
            "on the ROM the parameter goes on hiding the variable; here it does not",
        ))
    };
    outline.steps.iter().filter_map(lingers).collect()
}

fn unassigned(step: &Step, variable: Variable) -> Diagnostic {
    let hint = match variable.suffix {
        "()" => "using it gives report 2: its DIM may be missing",
        _ => "using it gives report 2: it may be misspelt, or its value was saved with the program",
    };
    warn(step, format!("nothing assigns the variable {variable}"), hint)
}
