//! Going on in the fallback: a second copy of the program, compiled as with `--plain`.
//!
//! A program's own Rust rests on what the compiler proved of it, such as that `n` is never above 8.
//! A few things can undo any proof: a computed jump to a line that was not foreseen, a POKE that
//! lands on a variable or on NSPPC, and the variables of a saved game. The run then leaves its Rust
//! functions, takes the variables and the GO SUB stack with it, and stays in the fallback.

use super::{Machine, State};
use crate::data::Visible;
use crate::spec::{Halt, Place, Result, line, statement};

impl Machine {
    /// Takes a computed jump that has no arm of its own.
    #[doc(hidden)]
    pub fn hand_over<T>(&mut self, number: u16) -> Result<T> {
        self.flow.jump_to = line(number);
        Err(Halt::HandOver)
    }

    /// Why the program's own Rust cannot begin at `start` with the variables that were loaded.
    pub(super) fn obstacle_to_start(&self, start: Place) -> Option<String> {
        let program = self.program();
        let compiled = if program.keeps_variables { program.variables } else { &[] };
        if !program.takes_any_variables && self.board.memory.loaded_variables != compiled {
            return Some(
                "this build cannot take the variables that were loaded: build it with --plain"
                    .into(),
            );
        }
        let (first, ..) = self.board.memory.lines().find(|found| found.0 >= start.line)?;
        if start.statement > 1 || program.entrances?.contains(&first) {
            return None;
        }
        let number = start.line;
        Some(format!("this build cannot start at line {number}: build it with --start {number}"))
    }

    /// Whether the program has run on past a change that nothing followed, as the ROM would not have.
    pub(super) fn is_too_late_for_fallback(&self) -> bool {
        self.board.memory.unforeseen.place.is_some_and(|place| place != self.board.place)
    }

    /// Goes on in the fallback, after the program's own Rust has ended with `Halt::HandOver`.
    pub(super) fn leave_for_fallback(&mut self, v: &mut dyn Visible) -> Result<()> {
        let unforeseen = &self.board.memory.unforeseen;
        let is_late = self.is_too_late_for_fallback();
        let has_no_line = self.board.poked_jump().is_some() && !unforeseen.has_new_line;
        let (Some(fallback), false) = (self.program().fallback, is_late || has_no_line) else {
            return Err(self.refuse_unforeseen());
        };
        if self.board.memory.unforeseen.variables.is_none() {
            self.board.memory.unforeseen.variables = Some(self.board.memory.existing_variables(v));
        }
        fallback(self, self.flow.jump_to)
    }

    pub(super) fn refuse_unforeseen(&mut self) -> Halt {
        self.board.place = self.board.memory.unforeseen.place.take().unwrap_or(self.board.place);
        self.board.unsupported(
            "the program changes its variables or steers itself in a way that compiled code \
             cannot follow; build with --plain"
                .into(),
        )
    }

    /// The fallback's state machine. It takes over from the program's own Rust, or else begins at `start`.
    #[doc(hidden)]
    pub fn run_fallback<V: Visible + Default>(
        &mut self,
        start: Place,
        state_at: fn(Place) -> Option<State<V>>,
        open_jumps: bool,
    ) -> Result<()> {
        self.board.memory.program.open_variables = true;
        self.board.memory.program.open_jumps = open_jumps;
        let v = &mut V::default();
        let unforeseen = std::mem::take(&mut self.board.memory.unforeseen);
        let first = match unforeseen.variables {
            None => self.begin(v, start)?,
            Some(variables) => {
                self.board.memory.replace_variables(v, &variables, false)?;
                self.flow.outline = self.read_outline();
                self.flow.computed_target = None;
                let first = match (unforeseen.place, self.board.poked_jump()) {
                    (None, _) => Ok(start),
                    (Some(_), Some(target)) => self.jump(target),
                    (Some(place), None) => self.statement_after(place),
                };
                first.or_else(|halt| self.recover(v, halt))?
            }
        };
        Err(self.run_from(v, first, state_at))
    }

    fn statement_after(&mut self, place: Place) -> Result<Place> {
        if self.board.model.spec().syntax.has_colons {
            self.landing(statement(place.line, place.statement + 1))
        } else {
            self.line_from(place.line + 1).1
        }
    }
}
