//! What machine code has done to the arguments of the FN that called it.

use crate::data::{Saved, Temp, Value, Visible};
use crate::hardware::Board;
use crate::spec::{Result, charset};

/// Stops the run if a string that was written out in the call, and then changed, is passed again.
/// The ROM passes it where it lies in the program, so it would have kept the change.
pub(super) fn require_unchanged(board: &mut Board, copies: &[(u16, Temp)]) -> Result<()> {
    let changed = &board.interrupts.changed_literals;
    if copies.iter().any(|(_, text)| changed.contains(&(board.place, text.to_vec()))) {
        return Err(board.unsupported(
            "machine code has changed a string in the program's text through FN, \
             which compiled code cannot follow"
                .into(),
        ));
    }
    Ok(())
}

/// Lets the rest of the FN see its strings as they are now. `copies` are those that were put in the
/// workspace, and the others are up to date in memory only if the code `has_seen_variables`.
pub(super) fn take_back(
    board: &mut Board,
    v: &mut dyn Visible,
    copies: &[(u16, Temp)],
    has_seen_variables: bool,
) -> Result<()> {
    let mut copies = copies.iter();
    for index in 0..board.memory.running_parameters().len() {
        let parameter = &board.memory.running_parameters()[index];
        let Value::Text(old) = parameter.value.clone() else { continue };
        let (address, is_copy) = match parameter.home {
            Some(home) if has_seen_variables => (home, false),
            Some(_) => continue,
            None => match copies.next() {
                Some(copy) => (copy.0, true),
                None => continue,
            },
        };
        let new = board.memory.text_at(address, old.len() as u16);
        if *new == *old {
            continue;
        }
        if is_copy {
            account_for_original(board, v, &old)?;
        }
        board.memory.replace_argument(index, new.into());
    }
    Ok(())
}

/// A copy has changed. If it was of no workspace string, the ROM would have changed the original.
fn account_for_original(board: &mut Board, v: &mut dyn Visible, old: &[u8]) -> Result<()> {
    let holds = |whole: &[u8], part: &[u8]| whole.windows(part.len()).any(|found| found == part);
    let quote = [charset::from_ascii(board.model, b'"').unwrap_or_default()];
    if holds(board.memory.program_text(), &[&quote, old, &quote].concat()) {
        board.interrupts.changed_literals.push((board.place, old.to_vec()));
    }
    for variable in board.memory.existing_variables(v) {
        if let Saved::Text(text) = &variable.value
            && holds(text, old)
        {
            return Err(board.unsupported(format!(
                "machine code changes a string given to FN that may be a part of {}, \
                 which compiled code follows only if the call names that variable",
                variable.name
            )));
        }
    }
    Ok(())
}
