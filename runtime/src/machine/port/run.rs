//! A port's state machine.

use super::computer::{CALL_CYCLES, Machine, shown_place, unboxed};
use super::failure::{Failure, catching};
use crate::data::variables::{Visible, saved_variables};
use crate::machine as exact;
use crate::spec::{Halt, Place, Result};

/// Runs one state, and gives the next.
type Step<V, S> = fn(&mut Machine, &mut V, S) -> Result<S>;

/// Runs a port from `start`, which must be among its `entrances`. `hidden` names the numbers of the
/// BASIC that an answer to INPUT cannot see.
pub fn run<V: Visible + Default, S: Copy + 'static>(
    exact: &mut exact::Machine,
    start: Place,
    entrances: &[(Place, S)],
    hidden: &'static str,
    step: Step<V, S>,
) -> Result<()> {
    let loaded = std::mem::take(&mut exact.board.memory.loaded_variables);
    let first = exact.begin(&mut (), start)?;
    let Some(&(_, mut state)) = entrances.iter().find(|entrance| entrance.0 == first) else {
        let line = first.line;
        let message = format!("this port cannot start at line {line}: make it with --start {line}");
        return Err(exact.board.fail(message));
    };
    let v = &mut V::default();
    for variable in saved_variables(exact.program().model, &loaded) {
        exact.board.memory.store_variable(v, &variable)?;
    }
    let zx = &mut Machine::new(exact);
    zx.hidden = hidden;
    zx.forget_definitions();
    loop {
        let (halt, position) = match catching(|| run_states(zx, v, state, step)) {
            Ok(halt) => (halt, zx.position()),
            Err(failure) => halt_for(zx, failure),
        };
        state = match halt {
            Halt::Jump if zx.jump.is_some() => zx.jump.take().as_ref().map_or(state, unboxed),
            Halt::Report(report) => match zx.handler_of(report) {
                Some(handler) => handler,
                None => {
                    let cause = zx.exact.explanation.take().map(|cause| format!(": {cause}"));
                    zx.exact.explanation =
                        Some(format!("at {position}{}", cause.unwrap_or_default()));
                    return Err(halt);
                }
            },
            Halt::HandOver => {
                return Err(zx.exact.board.fail(format!(
                    "{position}: the program steers itself through the ROM's variables, \
                     which needs a port with --keep machine"
                )));
            }
            Halt::Other => return Err(zx.exact.board.fail(halt.to_string())),
            _ => return Err(halt),
        };
        zx.exact.explanation = None;
    }
}

fn run_states<V, S>(zx: &mut Machine, v: &mut V, mut state: S, step: Step<V, S>) -> Halt {
    loop {
        // A ring of states that never calls the machine must still see BREAK.
        match zx.exact.tick(CALL_CYCLES).and_then(|()| step(zx, v, state)) {
            Ok(next) => state = next,
            Err(halt) => return halt,
        }
    }
}

/// How a panic ends the run, and where it was.
fn halt_for(zx: &mut Machine, Failure { report, message, file, line }: Failure) -> (Halt, String) {
    let position = format!("{file}:{line}");
    let Some(report) = report else {
        return (zx.exact.board.fail(format!("{position}: {message}")), position);
    };
    zx.exact.board.place = shown_place(line);
    zx.exact.explanation = Some(message);
    (report.into(), position)
}
