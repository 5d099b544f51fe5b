//! The state machine's side of jumps: finding lines, the GO SUB stack, and ON ERR.

use super::Machine;
use super::steering::NO_JUMP;
use super::store::statements;
use super::sysvars::ts2068::{ERRC, ERRLN, ERRS, ERRT};
use super::sysvars::{NEWPPC, NSPPC};
use crate::keyword::Keyword;
use crate::model::Model;
use crate::number::Subscript;
use crate::pace::Job;
use crate::place::{Place, line, statement};
use crate::report::{Halt, Report, Result};
use crate::variables::Visible;

/// A piece of the program that runs until it can name the next.
pub type State<V> = fn(&mut Machine, &mut V) -> Result<Place>;

/// Set in ERRLN by ON ERR GO TO.
pub(super) const ARMED: u16 = 0x8000;
/// Set in ERRLN from a trapped error until ON ERR CONTINUE.
pub(super) const HANDLING: u16 = 0x4000;

/// A line number from here up is report B.
const LINE_LIMIT: u16 = 0xf000;
const TRAP_CYCLES: u32 = 2_000;

impl Machine {
    /// Sets up the variables, and finds the first state.
    pub fn begin(&mut self, v: &mut dyn Visible, start: Place) -> Result<Place> {
        self.load_variables(v)?;
        self.line_numbers = self
            .lines()
            .scan(0, |highest, (number, ..)| {
                *highest = number.max(*highest);
                Some(*highest)
            })
            .collect();
        if self.program.open_jumps {
            self.outline = self.read_outline();
            self.leave_in_newppc(start.line);
        }
        if start.statement > 1 {
            return Ok(start);
        }
        if self.place == Place::default() {
            // The last statement of `RUN`, or of `CLS: GO TO line`.
            self.place = statement(0, 1 + u8::from(self.program.keeps_variables));
        }
        let first = self.line_at(self.line_index(start.line))?;
        if self.program.entrances.is_some_and(|lines| !lines.contains(&first.line)) {
            let number = start.line;
            return Err(self.fail(format!(
                "this build cannot start at line {number}: build it with --start {number}"
            )));
        }
        Ok(first)
    }

    /// Runs a state, and gives the next.
    #[inline]
    pub fn enter<V: Visible>(&mut self, v: &mut V, state: State<V>) -> Result<Place> {
        let ran = if self.program.open_jumps { self.step(v, state) } else { state(self, v) };
        let next = match ran {
            Ok(next) => next,
            Err(halt) => self.recover(v, halt)?,
        };
        self.poll().map(|()| next).or_else(|halt| self.recover(v, halt))
    }

    fn recover(&mut self, v: &mut dyn Visible, halt: Halt) -> Result<Place> {
        match (halt, self.trap) {
            (Halt::Jump, _) => Ok(self.jump_to),
            (Halt::Report(Report::Ok), _) => Err(halt),
            (Halt::Report(report), Some(handler)) => self.spring_trap(report, handler),
            (Halt::Report(report), None) if self.program.debug => {
                self.explain(v, report);
                Err(halt)
            }
            _ => Err(halt),
        }
    }

    fn spring_trap(&mut self, report: Report, handler: u16) -> Result<Place> {
        self.spend(TRAP_CYCLES);
        self.memory.set_word(ERRLN, handler | ARMED | HANDLING);
        self.memory.set_word(ERRC, self.place.line);
        self.memory[ERRS] = self.place.statement;
        self.memory[ERRT] = report as u8;
        self.memory.set_word(NEWPPC, handler);
        self.memory[NSPPC] = NO_JUMP;
        let index = self.line_index(handler);
        self.charge_times(Job::PassLine, index as u32);
        match self.line_at(index) {
            Ok(place) if place.line == handler => Ok(place),
            _ => Err(self.unsupported(format!(
                "ON ERR GO TO {handler} names a missing line, which hangs a TS2068"
            ))),
        }
    }

    /// What the state machine does with a place that it has no state for.
    pub fn lost(&mut self, place: Place) -> Halt {
        self.place = statement(place.line, place.statement.wrapping_sub(1));
        Report::StatementLost.into()
    }

    pub(super) fn line_index(&self, number: u16) -> usize {
        self.line_numbers.partition_point(|&highest| highest < number)
    }

    pub(super) fn line_at(&self, index: usize) -> Result<Place> {
        self.line_numbers.get(index).map(|&number| line(number)).ok_or(Report::Ok.into())
    }

    /// Where a computed jump lands. Past the last line, the program ends.
    #[inline]
    pub fn find_line(&mut self, number: impl Subscript) -> Result<Place> {
        let index = match number.word() {
            Ok(number @ ..LINE_LIMIT) => {
                self.computed_target = Some(number);
                self.line_index(number)
            }
            _ => return Err(self.refuse_line(number.fault())),
        };
        self.charge_times(Job::PassLine, index as u32);
        self.line_at(index)
    }

    /// GO SUB has stacked its return address by the time that it finds its line out of range.
    #[cold]
    fn refuse_line(&mut self, fault: Option<Halt>) -> Halt {
        if fault.is_none() && self.trap.is_some() {
            let Place { line, statement: number, .. } = self.place;
            let written = statements(self.model, self.line_text(line).unwrap_or_default());
            if let Some((Some(Keyword::GoSub), _)) =
                written.get(usize::from(number).wrapping_sub(1))
            {
                let back = statement(line, number + 1);
                let back = if self.program.open_jumps { Ok(back) } else { self.landing(back) };
                self.returns.push(back.unwrap_or(statement(line, number + 1)));
            }
        }
        fault.unwrap_or(Report::IntegerOutOfRange.into())
    }

    /// Running off the end of the program.
    pub fn end<T>(&mut self) -> Result<T> {
        Err(self.chosen_report())
    }

    /// Leaves every Rust function for the state machine, which goes on at `place`.
    pub fn escape(&mut self, place: Place) -> Result<()> {
        self.jump_to = place;
        Err(Halt::Jump)
    }

    /// Puts a return address on the machine's stack.
    #[inline]
    pub fn go_sub(&mut self, v: &mut dyn Visible, back: Place) -> Result<()> {
        // The ROM stacks it before it looks for room.
        let room = self.room_for_go_sub(v);
        self.returns.push(back);
        room
    }

    /// Calls a subroutine with its return address on the machine's stack, where it stays if the call is left by a jump.
    #[inline]
    pub fn call<V: Visible>(
        &mut self,
        v: &mut V,
        subroutine: impl Fn(&mut Machine, &mut V) -> Result<()>,
        back: Place,
    ) -> Result<()> {
        self.go_sub(v, back)?;
        self.poll()?;
        subroutine(self, v)?;
        self.returns.pop();
        Ok(())
    }

    /// RETURN by the machine's stack.
    #[inline]
    pub fn go_back(&mut self) -> Result<Place> {
        self.returns.pop().ok_or(Report::ReturnWithoutGoSub.into())
    }

    /// What RUN does before it jumps.
    pub fn restart(&mut self, v: &mut dyn Visible) -> Result<()> {
        if self.model != Model::Zx81 {
            self.restore(0)?;
        }
        self.clear(v)
    }

    /// NEW leaves nothing to run.
    pub fn new_program<T>(&mut self) -> Result<T> {
        self.set_up_screen();
        Err(Halt::Quit)
    }

    pub fn on_err_go_to(&mut self, handler: impl Subscript) -> Result<()> {
        let handler = handler.word()? & !(ARMED | HANDLING);
        self.trap = Some(handler);
        self.memory.set_word(ERRLN, handler | ARMED);
        Ok(())
    }

    pub fn on_err_reset(&mut self) {
        self.trap = None;
        self.memory.set_word(ERRLN, self.memory.word(ERRLN) & !(ARMED | HANDLING));
    }

    /// Whether ON ERR CONTINUE goes back.
    pub fn is_trapping(&self) -> bool {
        self.trap.is_some()
    }

    /// ON ERR CONTINUE: the statement that failed.
    pub fn retry(&mut self) -> Result<Place> {
        self.memory.set_word(ERRLN, self.memory.word(ERRLN) & !HANDLING);
        match (self.jump(statement(self.memory.word(ERRC), self.memory[ERRS])), self.trap) {
            (Err(Halt::Report(report)), Some(handler)) => self.spring_trap(report, handler),
            (resumed, _) => resumed,
        }
    }
}
