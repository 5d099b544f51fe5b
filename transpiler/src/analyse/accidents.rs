//! The rare programs that lean on how the ROM keeps its variables and its arguments.

use crate::ast::Stmt;
use bas2rs_runtime::model::sysvars::DEFADD;
use bas2rs_runtime::{Family, Model};

/// The system variable DEFADD, which points at the arguments of the running FN.
pub fn arguments_pointer(model: Model) -> &'static [u16] {
    match model.family() {
        Family::Colour => &[DEFADD, DEFADD + 1],
        Family::Zx81 => &[],
    }
}

/// The accidents that a program's text shows it to rely on.
#[derive(Clone, Copy, Default)]
pub struct Accidents {
    /// It reads DEFADD to find its arguments.
    pub finds_its_arguments: bool,
    /// It POKEs DEFADD, after which a string's name may stand for any part of memory.
    pub makes_its_own_arguments: bool,
    /// Its tape has an end marker among the variables, which hides those made later.
    pub loses_new_variables: bool,
    /// It may go on, at any statement after a MERGE, as another compiled program.
    pub merges_from_its_tape: bool,
    /// A trapped error inside a FN may leave its parameters hiding variables.
    pub(super) hides_variables: bool,
    /// Why any statement may be followed by any other.
    pub(super) steers_itself: Option<&'static str>,
    /// It may do so in a way that its text does not show.
    pub(super) may_steer_itself: bool,
}

impl Accidents {
    /// Whether this statement may copy between any parts of memory, and leave its own variables alone.
    pub fn may_redirect(self, stmt: &Stmt) -> bool {
        self.makes_its_own_arguments && matches!(stmt, Stmt::Let(_, value) if value.is_text())
    }

    /// Whether each statement is a state that names itself, so that the runtime can choose the next.
    pub fn has_open_jumps(self, plain: bool) -> bool {
        self.steers_itself.is_some() || plain && self.may_steer_itself
    }

    /// Why nothing may be assumed of its variables, as with `--plain`.
    pub fn defeat_of_analysis(self) -> Option<&'static str> {
        if self.loses_new_variables {
            Some("its saved variables end early, so that any assignment may be lost")
        } else if self.hides_variables {
            Some("an error that ON ERR traps inside a FN leaves its parameters hiding variables")
        } else {
            let merges = self.merges_from_its_tape;
            self.steers_itself.or(merges.then_some("it may MERGE another program into itself"))
        }
    }
}
