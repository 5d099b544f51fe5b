//! The state machine's side of jumps: finding lines, the GO SUB stack, and ON ERR.

use super::Machine;
use crate::data::{Number, Subscript, Visible};
use crate::spec::sysvars::ts2068::{ARMED, ERRC, ERRLN, ERRS, ERRT, HANDLING};
use crate::spec::{Halt, Job, Keyword, Place, Report, Result, line, statement};

/// A piece of the program that runs until it can name the next.
pub type State<V> = fn(&mut Machine, &mut V) -> Result<Place>;

/// A line number from here up is report B.
const LINE_LIMIT: u16 = 0xf000;
const TRAP_CYCLES: u32 = 2_000;

impl Machine {
    /// The state machine: runs the state at `start`, then the one that it names, and so on.
    pub fn run_states<V: Visible + Default>(
        &mut self,
        start: Place,
        state_at: fn(Place) -> Option<State<V>>,
    ) -> Result<()> {
        if let Some(obstacle) = self.obstacle_to_start(start) {
            return match self.program().fallback {
                Some(fallback) => fallback(self, start),
                None => Err(self.board.fail(obstacle)),
            };
        }
        let v = &mut V::default();
        let first = self.begin(v, start)?;
        match self.run_from(v, first, state_at) {
            Halt::HandOver => self.leave_for_fallback(v),
            halt => Err(halt),
        }
    }

    pub(super) fn run_from<V: Visible>(
        &mut self,
        v: &mut V,
        mut place: Place,
        state_at: fn(Place) -> Option<State<V>>,
    ) -> Halt {
        loop {
            let Some(state) = state_at(place) else { return self.lost(place) };
            match self.enter(v, state) {
                Ok(next) => place = next,
                Err(halt) => return halt,
            }
        }
    }

    /// Sets up the variables, and the table of lines.
    pub(super) fn prepare(&mut self, v: &mut dyn Visible) -> Result<()> {
        self.board.memory.load_variables(v)?;
        let highest_so_far = self.board.memory.lines().scan(0, |highest, (number, ..)| {
            *highest = number.max(*highest);
            Some(*highest)
        });
        self.flow.line_numbers = highest_so_far.collect();
        Ok(())
    }

    /// Finds the first state.
    pub(super) fn begin(&mut self, v: &mut dyn Visible, start: Place) -> Result<Place> {
        let is_fresh = std::mem::take(&mut self.flow.is_fresh);
        let running = if is_fresh { self.restore_snapshot(start)? } else { None };
        self.prepare(v)?;
        if self.board.memory.program.open_jumps {
            self.flow.outline = self.read_outline();
            self.leave_in_newppc(start.line);
        }
        if let Some(place) = running.filter(|place| place.statement > 1) {
            return self.go_on_from(place);
        }
        if start.statement > 1 {
            return Ok(start);
        }
        if self.board.place == Place::default() {
            // The last statement of `RUN`, or of `CLS: GO TO line`.
            self.board.place = statement(0, 1 + u8::from(self.program().keeps_variables));
        }
        let first = self.line_from(start.line).1?;
        self.before_statement(v, first)
    }

    /// Runs a state, and gives the next.
    #[inline]
    fn enter<V: Visible>(&mut self, v: &mut V, state: State<V>) -> Result<Place> {
        let ran =
            if self.board.memory.program.open_jumps { self.step(v, state) } else { state(self, v) };
        let next = match ran {
            Ok(next) => next,
            Err(halt) => self.recover(v, halt)?,
        };
        let next = self.poll().map(|()| next).or_else(|halt| self.recover(v, halt))?;
        // Every `--debug` build has open jumps.
        if self.board.memory.program.open_jumps { self.before_statement(v, next) } else { Ok(next) }
    }

    pub(super) fn recover(&mut self, v: &mut dyn Visible, halt: Halt) -> Result<Place> {
        self.board.memory.waiting_operands = 0;
        match (halt, self.board.trap) {
            (Halt::HandOver, _) => Err(halt),
            _ if self.is_too_late_for_fallback() => Err(self.refuse_unforeseen()),
            (Halt::Jump, _) => Ok(self.flow.jump_to),
            (Halt::Report(report), Some(handler)) if report != Report::Ok => {
                self.spring_trap(report, handler)
            }
            _ if self.program().debug => self.before_ending(v, halt),
            _ => Err(halt),
        }
    }

    fn spring_trap(&mut self, report: Report, handler: u16) -> Result<Place> {
        self.spend(TRAP_CYCLES);
        self.board.memory.set_word(ERRLN, handler | ARMED | HANDLING);
        self.board.memory.set_word(ERRC, self.board.place.line);
        self.board.memory[ERRS] = self.board.place.statement;
        self.board.memory[ERRT] = report as u8;
        self.leave_in_newppc(handler);
        match self.search_for(handler) {
            Ok(place) if place.line == handler => Ok(place),
            _ => Err(self.board.unsupported(format!(
                "ON ERR GO TO {handler} names a missing line, which hangs a TS2068"
            ))),
        }
    }

    /// What the state machine does with a place that it has no state for.
    fn lost(&mut self, place: Place) -> Halt {
        self.board.place = statement(place.line, place.statement.wrapping_sub(1));
        Report::StatementLost.into()
    }

    /// How many lines the ROM passes on its way to this one, and the line that it stops at.
    pub(super) fn line_from(&self, number: u16) -> (usize, Result<Place>) {
        let index = self.flow.line_numbers.partition_point(|&highest| highest < number);
        (
            index,
            self.flow.line_numbers.get(index).map(|&found| line(found)).ok_or(Report::Ok.into()),
        )
    }

    #[inline]
    pub(super) fn search_for(&mut self, number: u16) -> Result<Place> {
        let (passed, found) = self.line_from(number);
        self.board.charge_times(Job::PassLine, passed as u32);
        found
    }

    /// Where a computed jump lands. Past the last line, the program ends.
    #[doc(alias("GO TO", "GOTO"))]
    #[inline]
    pub fn find_line(&mut self, number: impl Subscript + Into<Number>) -> Result<Place> {
        match number.word() {
            Ok(number @ ..LINE_LIMIT) => {
                self.flow.computed_target = Some(number);
                self.search_for(number)
            }
            word => Err(self.refuse_line(word, number.into())),
        }
    }

    /// GO SUB has stacked its return address by the time that it finds its line out of range.
    #[cold]
    fn refuse_line(&mut self, word: Result<u16>, number: Number) -> Halt {
        let out_of_range = Report::IntegerOutOfRange.into();
        let fault = number.ok().err().or(word.err().filter(|&halt| halt != out_of_range));
        let command = self.board.memory.statement_at(self.board.place).and_then(|found| found.0);
        if fault.is_none() && self.board.trap.is_some() && command == Some(Keyword::GoSub) {
            let back = statement(self.board.place.line, self.board.place.statement + 1);
            let state = self.landing(back).unwrap_or(back);
            let memory = &mut self.board.memory;
            memory.returns.push(if memory.program.open_jumps { back } else { state });
            memory.review_spare();
        }
        fault.unwrap_or(out_of_range)
    }

    /// Running off the end of the program.
    pub fn end<T>(&mut self) -> Result<T> {
        Err(self.board.chosen_report())
    }

    /// Stops with a report, as STOP does.
    pub fn report<T>(&mut self, report: Report) -> Result<T> {
        Err(report.into())
    }

    /// Stops a run that has come where the program was proved never to come.
    #[cold]
    pub fn unforeseen<T>(&mut self) -> Result<T> {
        let line = self.board.place.line;
        Err(self.board.unsupported(format!(
            "line {line} takes a way that has no code, since the original never took it"
        )))
    }

    /// Leaves every Rust function for the state machine, which goes on at `place`.
    pub fn escape<T>(&mut self, place: Place) -> Result<T> {
        self.flow.jump_to = place;
        Err(Halt::Jump)
    }

    /// Puts a return address on the machine's stack.
    #[doc(alias("GO SUB", "GOSUB"))]
    #[inline]
    pub fn go_sub(&mut self, back: Place) -> Result<()> {
        if !self.board.memory.has_ample_stack() {
            return self.go_sub_with_care(back);
        }
        self.board.memory.returns.push(back);
        Ok(())
    }

    #[cold]
    fn go_sub_with_care(&mut self, back: Place) -> Result<()> {
        // The ROM stacks it before it looks for room.
        let room = self.board.memory.room_for_go_sub();
        self.board.memory.returns.push(back);
        self.board.memory.review_spare();
        room
    }

    /// RETURN by the machine's stack.
    #[doc(alias("RETURN"))]
    #[inline(always)]
    pub fn go_back(&mut self) -> Result<Place> {
        // Not `pop`, whose `Option` would have the address loaded even where it is not wanted.
        let memory = &mut self.board.memory;
        let back = match memory.returns[..] {
            [.., back] => back,
            [] => memory.return_without_go_sub()?,
        };
        memory.returns.truncate(memory.returns.len().saturating_sub(1));
        Ok(back)
    }

    /// What RUN does before it jumps.
    #[doc(alias("RUN"))]
    pub fn restart(&mut self, v: &mut impl Visible) -> Result<()> {
        self.board.memory.restore_to(0);
        self.clear(v)
    }

    /// NEW leaves nothing to run.
    #[doc(alias("NEW"))]
    pub fn new_program<T>(&mut self) -> Result<T> {
        self.console().set_up_screen();
        Err(Halt::Quit)
    }

    /// ON ERR GO TO.
    #[doc(alias("ON ERR"))]
    pub fn on_err_go_to(&mut self, handler: impl Subscript) -> Result<()> {
        let handler = handler.word()? & !(ARMED | HANDLING);
        self.board.trap = Some(handler);
        self.board.memory.set_word(ERRLN, handler | ARMED);
        Ok(())
    }

    /// ON ERR RESET.
    pub fn on_err_reset(&mut self) {
        self.board.trap = None;
        self.board.memory[ERRLN + 1] &= !((ARMED | HANDLING) >> 8) as u8;
    }

    /// Whether ON ERR CONTINUE goes back.
    pub fn is_trapping(&self) -> bool {
        self.board.trap.is_some()
    }

    /// ON ERR CONTINUE: the statement that failed.
    pub fn retry(&mut self) -> Result<Place> {
        self.board.memory[ERRLN + 1] &= !(HANDLING >> 8) as u8;
        match (
            self.jump(statement(self.board.memory.word(ERRC), self.board.memory[ERRS])),
            self.board.trap,
        ) {
            (Err(Halt::Report(report)), Some(handler)) => self.spring_trap(report, handler),
            (resumed, _) => resumed,
        }
    }
}
