//! Jumps to lines that are not there, and lines that no jump leads to.

use super::flow::Flow;
use super::warn;
use crate::ast::{Stmt, TapeAction};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step, constant_word};

pub fn missing_lines(outline: &Outline) -> Vec<Diagnostic> {
    outline.steps.iter().filter_map(|step| missing_line(outline, step)).collect()
}

fn missing_line(outline: &Outline, step: &Step) -> Option<Diagnostic> {
    let (Stmt::GoTo(target)
    | Stmt::GoSub(target)
    | Stmt::OnErrGoTo(target)
    | Stmt::Run(Some(target))) = step.kind
    else {
        return None;
    };
    let wanted = constant_word(target)?;
    let found = outline.image.lines.get(outline.find_line(wanted)).map(|line| line.number);
    let hint = match (found, step.kind) {
        (Some(found), _) if found == wanted => return None,
        (_, Stmt::OnErrGoTo(_)) => "the first error will then be trapped again and again".into(),
        // The usual ways to say "from the top".
        _ if wanted <= 1 => return None,
        (Some(found), _) => format!("the program goes on at the next one, line {found}"),
        (None, _) => "there is no later line, so the program ends".into(),
    };
    Some(warn(step, format!("this jumps to line {wanted}, which does not exist"), hint))
}

/// One warning for each run of such lines.
pub fn unreached_lines(outline: &Outline, flow: &Flow) -> Vec<Diagnostic> {
    let lines: Vec<(&[Step], bool)> = (0..outline.image.lines.len())
        .map(|line| outline.start_of(line)..outline.start_of(line + 1))
        .map(|steps| (&outline.steps[steps.clone()], steps.into_iter().any(|s| flow.is_reached(s))))
        .collect();
    let runs: Vec<_> = lines.chunk_by(|(_, a), (_, b)| a == b).collect();
    let mut warnings = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        // Lines that lead up to a SAVE are there for the user to jump to.
        let leads_to_save = runs.get(index + 1).is_some_and(|next| next[0].0.iter().any(saves));
        if run[0].1 || leads_to_save {
            continue;
        }
        let mut active = run.iter().flat_map(|(steps, _)| *steps).filter(|step| is_active(step));
        let Some(first) = active.next() else { continue };
        let message = match active.next_back().filter(|last| last.line != first.line) {
            Some(last) => {
                format!("nothing reaches lines {} to {}", first.stored.number, last.stored.number)
            }
            None => "nothing reaches this line".into(),
        };
        warnings.push(warn(first, message, "a GO TO or GO SUB may have the wrong number"));
    }
    warnings
}

fn saves(step: &Step) -> bool {
    matches!(step.kind, Stmt::Tape { action: TapeAction::Save, .. })
}

/// Whether it is there to be run. A STOP is often only a fence in front of the subroutines.
fn is_active(step: &Step) -> bool {
    !matches!(
        step.kind,
        Stmt::Rem(_)
            | Stmt::Data(_)
            | Stmt::DefFn { .. }
            | Stmt::Empty
            | Stmt::Stop
            | Stmt::Nonsense
    )
}
