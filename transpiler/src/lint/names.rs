//! Variables and functions that are used but never given a meaning, or may be given two.

use super::proofs::Proofs;
use super::warn;
use crate::ast::{Expr, Function, Stmt, Variable};
use crate::diagnostic::Diagnostic;
use crate::likeness::{as_digits, is_near, look_alike};
use crate::outline::{Outline, Step};
use bas2rs_runtime::prelude::saved_variables;
use std::collections::{HashMap, HashSet};

/// Each is compared with every name, so a program of nothing else would be slow.
const MOST_SUGGESTIONS: usize = 100;

/// One warning for each name, where it is first used.
pub fn warnings(outline: &Outline) -> Vec<Diagnostic> {
    let saved = saved_variables(outline.image.model, &outline.image.variables);
    let mut variables: HashSet<Variable> = outline.kinds().flat_map(Variable::made_by).collect();
    variables.extend(saved.iter().map(|variable| Variable::spelled(&variable.name)));
    let mut functions: HashSet<_> = outline
        .kinds()
        .filter_map(|kind| if let Stmt::DefFn { name, .. } = kind { Some(name) } else { None })
        .collect();

    let (mut warnings, known) = (Vec::new(), variables.clone());
    for step in &outline.steps {
        let expressions = step.expressions();
        let targets = step.kind.targets().into_iter().map(Variable::of_target);
        for variable in expressions.iter().copied().filter_map(Variable::read_by).chain(targets) {
            if !variables.contains(&variable) && !variable.is_parameter_of(step.kind) {
                variables.insert(variable);
                let meant = (warnings.len() < MOST_SUGGESTIONS).then(|| meant_by(variable, &known));
                warnings.push(unassigned(step, variable, meant.flatten()));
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

/// A variable that something assigns, but never before a step reads it. A step stops at the first.
pub fn read_too_soon<'a>(outline: &Outline<'a>, proofs: &Proofs<'a>) -> Vec<Diagnostic> {
    let mut first_made = HashMap::new();
    for step in outline.steps.iter().rev() {
        first_made
            .extend(Variable::made_by(step.kind).into_iter().map(|v| (v, step.stored.number)));
    }
    let warning = |&(step, variable): &(usize, Variable<'a>)| {
        let line = first_made.remove(&variable)?;
        let message = format!("this is sure to fail: {variable} has no value yet");
        Some(warn(
            &outline.steps[step],
            message,
            format!("line {line} gives it one, but not before"),
        ))
    };
    proofs
        .unset
        .chunk_by(|one, next| one.0 == next.0)
        .map(|reads| &reads[0])
        .filter_map(warning)
        .collect()
}

/// A name that is assigned once and never read, where one much like it is read.
pub fn misspelt_targets(outline: &Outline) -> Vec<Diagnostic> {
    let expressions: Vec<_> = outline.steps.iter().flat_map(Step::expressions).collect();
    // VAL may read any variable.
    if expressions.iter().any(|expr| matches!(expr, Expr::Call(Function::Val, _))) {
        return Vec::new();
    }
    let read: HashSet<_> = expressions.into_iter().filter_map(Variable::read_by).collect();
    let mut assignments = HashMap::new();
    for variable in outline.kinds().flat_map(Variable::made_by) {
        *assignments.entry(variable).or_insert(0) += 1;
    }
    // The other way round, the name that is read has the warning.
    let known =
        read.iter().copied().filter(|variable| assignments.contains_key(variable)).collect();
    let made = outline
        .steps
        .iter()
        .flat_map(|s| Variable::made_by(s.kind).into_iter().map(move |v| (s, v)));
    let unread = made.filter(|(_, v)| v.name.len() > 1 && assignments[v] == 1 && !read.contains(v));
    let warning = |(step, variable): (&Step, Variable)| {
        // `flag1` and `flag2`, or `posx` and `posy`, are two of a family.
        let stem = |name: &str| name[..name.len() - 1].replace(char::is_numeric, "");
        let meant = nearest(variable, &known).filter(|meant| {
            look_alike(meant.name, variable.name)
                || meant.name.len() > 3 && stem(meant.name) != stem(variable.name)
        })?;
        let message = format!("nothing reads the variable {variable}");
        Some(warn(step, message, format!("did you mean `{meant}`?")))
    };
    unread.take(MOST_SUGGESTIONS).filter_map(warning).collect()
}

fn nearest<'a>(variable: Variable, known: &HashSet<Variable<'a>>) -> Option<Variable<'a>> {
    let is_misread = |other: &Variable| look_alike(variable.name, other.name);
    let alike = known.iter().filter(|other| {
        other.suffix == variable.suffix && (is_misread(other) || is_near(variable.name, other.name))
    });
    alike.min_by_key(|other| (!is_misread(other), other.name)).copied()
}

/// The number, variable or function that an unknown name is most like.
fn meant_by(variable: Variable, known: &HashSet<Variable>) -> Option<String> {
    let is_number = variable.suffix.is_empty();
    let digits = as_digits(variable.name).filter(|_| is_number && variable.name != "i");
    let function = ["RND", "PI"].into_iter().find(|function| {
        is_number && (look_alike(variable.name, function) || is_near(variable.name, function))
    });
    let other = nearest(variable, known).filter(|other| other.name.len() > 1);
    other.map(|other| other.to_string()).or(digits).or(function.map(String::from))
}

fn unassigned(step: &Step, variable: Variable, meant: Option<String>) -> Diagnostic {
    let hint = match (meant, variable.suffix) {
        (Some(meant), _) => format!("did you mean `{meant}`?"),
        (None, "()") => "using it gives report 2: its DIM may be missing".into(),
        (None, _) => {
            "using it gives report 2: it may be misspelt, or its value was saved with the program"
                .into()
        }
    };
    warn(step, format!("nothing assigns the variable {variable}"), hint)
}
