//! FOR and NEXT that do not belong together.

use super::context::Context;
use crate::ast::Stmt;
use crate::diagnostic::Diagnostic;
use std::collections::HashMap;

pub fn nexts_without_for(Context { outline, flow, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (index, step) in outline.steps.iter().enumerate() {
        let Stmt::Next(counter) = step.kind else { continue };
        if !flow.is_outside_loop(index, counter) || bad_lines.may_mention(counter) {
            continue;
        }
        let hint = match outline.partner(index).map(|start| outline.steps[start].stored.number) {
            Some(line) => format!(
                "the loop of line {line} is not running here: a FOR may have the wrong letter"
            ),
            None => "it gives report 1 or 2: a FOR may be missing, or have the wrong letter".into(),
        };
        warnings.push(step.warn(
            "next-without-for",
            format!("NEXT {counter} has no FOR of its own"),
            hint,
        ));
    }
    warnings
}

/// A FOR that is run into straight from an unfinished FOR of the same variable.
pub fn reused_counters(Context { outline, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let (mut warnings, mut open) = (Vec::new(), HashMap::new());
    for (index, step) in outline.steps.iter().enumerate() {
        // A loop that starts behind an IF is certain only for the rest of that line.
        if index == outline.start_of(step.line) {
            open.retain(|_, &mut outer: &mut usize| !outline.steps[outer].is_conditional);
        }
        match step.kind {
            Stmt::For { counter, .. } if !bad_lines.may_mention(counter) => {
                // A line that is on its way out has no more use for the outer loop.
                let last = outline.steps[outline.start_of(step.line + 1) - 1];
                if step.is_conditional && leaves(last.kind) {
                    continue;
                }
                if let Some(outer) = open.insert(counter, index) {
                    let line = outline.steps[outer].stored.number;
                    let message =
                        format!("FOR {counter} reuses the variable of the loop in line {line}");
                    let hint = "the outer loop is lost: give one of them another letter";
                    warnings.push(step.warn("reused-counter", message, hint));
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

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn a_for_with_the_wrong_letter_shows_at_both_ends() {
        check(
            "10 FOR k=1 TO 2: NEXT k | 20 FOR j=1 TO 2 | 30 FOR j=1 TO 2 | 40 NEXT k | 50 NEXT j",
            &[
                "30 reused-counter: FOR j reuses the variable of the loop in line 20",
                "40 next-without-for: NEXT k has no FOR of its own",
            ],
        );
    }

    #[test]
    fn loops_may_have_several_ends_or_beginnings() {
        check("10 FOR i=1 TO 9: IF i=2 THEN NEXT i: STOP | 20 PRINT i: NEXT i", &[]);
        check("10 IF RND THEN FOR i=1 TO 9 | 20 IF RND THEN FOR i=9 TO 1 STEP -1 | 30 NEXT i", &[]);
        check("10 FOR i=1 TO 9: IF RND THEN FOR i=1 TO 5: NEXT i: STOP | 20 NEXT i", &[]);
        check("10 GO TO 30 | 20 NEXT i: STOP | 30 FOR i=1 TO 2: GO TO 20", &[]);
    }
}
