//! FOR and NEXT that do not belong together.

use super::flow::Flow;
use super::warn;
use crate::ast::Stmt;
use crate::diagnostic::Diagnostic;
use crate::outline::Outline;
use std::collections::HashMap;

pub fn nexts_without_for(outline: &Outline, flow: &Flow) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (index, step) in outline.steps.iter().enumerate() {
        let Stmt::Next(counter) = step.kind else { continue };
        if !flow.is_outside_loop(index, counter) {
            continue;
        }
        let hint = match outline.partner(index).map(|start| outline.steps[start].stored.number) {
            Some(line) => format!(
                "the loop of line {line} is not running here: a FOR may have the wrong letter"
            ),
            None => "it gives report 1 or 2: a FOR may be missing, or have the wrong letter".into(),
        };
        warnings.push(warn(step, format!("NEXT {counter} has no FOR of its own"), hint));
    }
    warnings
}

/// A FOR that is run into straight from an unfinished FOR of the same variable.
pub fn reused_counters(outline: &Outline) -> Vec<Diagnostic> {
    let (mut warnings, mut open) = (Vec::new(), HashMap::new());
    for (index, step) in outline.steps.iter().enumerate() {
        // A loop that starts behind an IF is certain only for the rest of that line.
        if index == outline.start_of(step.line) {
            open.retain(|_, &mut outer: &mut usize| !outline.steps[outer].is_conditional);
        }
        match step.kind {
            Stmt::For { counter, .. } => {
                // A line that is on its way out has no more use for the outer loop.
                let last = outline.steps[outline.start_of(step.line + 1) - 1];
                if step.is_conditional && leaves(last.kind) {
                    continue;
                }
                if let Some(outer) = open.insert(counter, index) {
                    let line = outline.steps[outer].stored.number;
                    warnings.push(warn(
                        step,
                        format!("FOR {counter} reuses the variable of the loop in line {line}"),
                        "the outer loop is lost: give one of them another letter",
                    ));
                }
            }
            Stmt::Next(counter) => _ = open.remove(counter),
            kind if leaves(kind) && !step.is_conditional => open.clear(),
            _ => {}
        }
    }
    warnings
}

fn leaves(kind: &Stmt) -> bool {
    matches!(kind, Stmt::GoTo(_) | Stmt::Return | Stmt::Stop | Stmt::Run(_) | Stmt::Nonsense)
}
