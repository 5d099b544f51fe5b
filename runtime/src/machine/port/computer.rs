//! The machine as a port has it: where it was called from, its time, and its jumps.

use super::text::HAS_MADE_TEXT;
use crate::hardware::screen::Screen;
use crate::machine::{self as exact, Program};
use crate::spec::sysvars::ts2068::ERRT;
use crate::spec::{Halt, Model, Place, Report, Result, line};
use std::any::Any;
use std::panic::Location;

/// What any call of the machine costs, so that a loop with no wait still lets frames pass.
pub(super) const CALL_CYCLES: u32 = 64;
/// Less, since such a loop is thinking.
const POLL_CYCLES: u32 = 4;
/// A report shows no greater line.
const LAST_LINE: u32 = 9999;
/// Windows gives a program 1 MB of stack. A GO SUB that never returns is report 4 before that is used up.
const MOST_STACK: usize = 800 << 10;
/// More than the ROM has room for.
const MOST_RETURNS: usize = 1 << 16;

/// A variant of the game's own `State`.
type AnyState = Box<dyn Any>;

/// The computer, which a port calls `zx`.
pub struct Machine<'a> {
    pub(super) exact: &'a mut exact::Machine,
    /// The latest call, which a report names.
    pub(super) caller: &'static Location<'static>,
    /// Where `escape` is going.
    pub(super) jump: Option<AnyState>,
    pub(super) returns: Vec<AnyState>,
    pub(super) handler: Option<AnyState>,
    /// What `resume_after` has noted.
    pub(super) resumed: Option<Place>,
    /// The names that `define` has been given.
    pub(super) defined: Vec<&'static str>,
    /// The names of the BASIC's other numbers, with spaces between.
    pub(super) hidden: &'static str,
    stack_base: usize,
    cycles_a_millisecond: f64,
}

#[inline(always)]
fn stack_position() -> usize {
    let local = 0u8;
    std::ptr::from_ref(&local).expose_provenance()
}

/// The place that a report shows for a line of Rust.
pub(super) fn shown_place(rust_line: u32) -> Place {
    line(rust_line.min(LAST_LINE) as u16)
}

pub(super) fn unboxed<S: Copy + 'static>(state: &AnyState) -> S {
    *state.downcast_ref().expect("a port has one type of state")
}

impl Machine<'static> {
    /// For a unit test: a machine that has run none of `program`.
    ///
    /// `keys` are pressed one by one as the game asks: a newline is ENTER, `\{65}` is code 65 and
    /// `\{0}` is no key. Asking for more gives [`Halt::Quit`]. `zx.view().text()` reads the screen.
    ///
    /// # Panics
    ///
    /// If no key types one of those characters, or if a [`Text`](super::text::Text) that this thread
    /// made earlier has another machine's codes.
    #[track_caller]
    pub fn headless(program: &'static Program, keys: &str) -> Self {
        let has_other_codes = program.model.family() != Model::current().family();
        assert!(
            !(has_other_codes && HAS_MADE_TEXT.get()),
            "make the machine before any `Text`, since it decides their codes"
        );
        Machine::new(Box::leak(Box::new(exact::Machine::headless(program, keys))))
    }
}

impl<'a> Machine<'a> {
    pub(super) fn new(exact: &'a mut exact::Machine) -> Self {
        let (jump, returns, handler, defined, hidden) = Default::default();
        let (caller, stack_base) = (Location::caller(), stack_position());
        let (model, frame_rate) = (exact.program().model, exact.board.clock.frame_rate());
        let cycles_a_millisecond = (model.hertz() / model.slow_factor(frame_rate)) as f64 / 1000.0;
        Machine {
            exact,
            caller,
            jump,
            returns,
            handler,
            resumed: None,
            defined,
            hidden,
            stack_base,
            cycles_a_millisecond,
        }
    }

    /// Notes the caller, whom a report would name.
    #[inline]
    #[track_caller]
    pub(super) fn called(&mut self) -> &mut exact::Machine {
        self.caller = Location::caller();
        self.exact.board.place = shown_place(self.caller.line());
        self.exact
    }

    /// Begins a statement, and lets the host catch up.
    #[inline]
    #[track_caller]
    pub(super) fn enter(&mut self) -> Result<&mut exact::Machine> {
        let is_deep = self.stack_base.saturating_sub(stack_position()) > MOST_STACK;
        if is_deep || self.returns.len() > MOST_RETURNS {
            return self.report(Report::OutOfMemory);
        }
        self.called().tick(CALL_CYCLES)?;
        Ok(self.exact)
    }

    /// Begins a statement that is too quick to note its caller, unless it fails.
    #[inline(always)]
    #[track_caller]
    pub(super) fn briefly<T>(
        &mut self,
        work: impl FnOnce(&mut exact::Machine) -> Result<T>,
    ) -> Result<T> {
        self.poll()?;
        let result = work(self.exact);
        if result.is_err() {
            self.called();
        }
        result
    }

    /// What is on the screen.
    pub fn view(&self) -> Screen<'_> {
        self.exact.view()
    }

    /// Lets this many milliseconds pass. A ZX81 in FAST waits less, as its program would have.
    #[inline(always)]
    #[track_caller]
    pub fn wait_ms(&mut self, time: impl Into<f64>) -> Result<()> {
        let cycles = (time.into() * self.cycles_a_millisecond) as i64;
        let countdown = &mut self.exact.board.clock.countdown;
        if (0..*countdown).contains(&cycles) {
            *countdown -= cycles;
            return Ok(());
        }
        self.wait_cycles(cycles)
    }

    /// A little at a time, so that BREAK is seen in a long wait.
    #[cold]
    #[track_caller]
    fn wait_cycles(&mut self, mut left: i64) -> Result<()> {
        let longest = (10.0 * self.cycles_a_millisecond) as i64;
        let exact = self.enter()?;
        while left > 0 {
            let part = left.min(longest);
            exact.tick(part as u32)?;
            left -= part;
        }
        Ok(())
    }

    /// Lets the host draw, and sees BREAK, in a loop that has no other call of the machine.
    #[inline(always)]
    #[track_caller]
    pub fn poll(&mut self) -> Result<()> {
        self.exact.spend(POLL_CYCLES);
        if self.exact.board.clock.countdown >= 0 { Ok(()) } else { self.catch_up() }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn catch_up(&mut self) -> Result<()> {
        self.called().poll()
    }

    /// Charges the ROM's time for a statement, in processor cycles. Only `--keep time` writes this.
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.exact.spend(cycles);
    }

    /// Takes back a charge that is about to be made again.
    #[inline]
    pub fn refund(&mut self, cycles: u32) {
        self.exact.refund(cycles);
    }

    /// Ends the program with report 0.
    #[track_caller]
    pub fn end<T>(&mut self) -> Result<T> {
        self.called().end()
    }

    /// Ends the program with a report, as STOP does.
    #[track_caller]
    pub fn report<T>(&mut self, report: Report) -> Result<T> {
        self.called().report(report)
    }

    /// Stands for a FN that cannot be called.
    #[track_caller]
    pub fn failed_number(&mut self, report: Report) -> Result<i32> {
        self.report(report)
    }

    /// NEW, which leaves nothing to run.
    pub fn new_program<T>(&mut self) -> Result<T> {
        self.exact.new_program()
    }

    /// Stops at a jump that the port has no code for. Past the BASIC's last line, the program just ends.
    #[track_caller]
    pub fn no_such_jump<T>(&mut self, number: i32) -> Result<T> {
        self.called().find_line(number)?;
        let message =
            format!("{}: the port has no code for a jump to line {number}", self.position());
        Err(self.exact.board.fail(message))
    }

    /// Stops where the original could never come, such as after a subroutine that has no RETURN.
    #[track_caller]
    pub fn unforeseen<T>(&mut self) -> Result<T> {
        self.called();
        let message =
            format!("{}: the port has no code here, where the BASIC never came", self.position());
        Err(self.exact.board.fail(message))
    }

    pub(super) fn position(&self) -> String {
        format!("{}:{}", self.caller.file(), self.caller.line())
    }

    /// Leaves every function for the state machine, which goes on with `state`.
    pub fn escape<T>(&mut self, state: impl Any) -> Result<T> {
        self.jump = Some(Box::new(state));
        Err(Halt::Jump)
    }

    /// Notes where the call that follows comes back to, in case it escapes before its RETURN.
    pub fn go_sub(&mut self, back: impl Any) {
        self.returns.push(Box::new(back));
    }

    /// That call has come back by itself.
    pub fn end_go_sub(&mut self) {
        self.returns.pop();
    }

    /// RETURN, in a state: gives what [`go_sub`](Self::go_sub) noted.
    #[track_caller]
    pub fn go_back<S: Copy + 'static>(&mut self) -> Result<S> {
        match self.returns.pop() {
            Some(back) => Ok(unboxed(&back)),
            None => self.report(Report::ReturnWithoutGoSub),
        }
    }

    /// ON ERR GO TO: any report, or panic that stands for one, goes on with this state.
    pub fn on_error(&mut self, handler: impl Any) {
        self.handler = Some(Box::new(handler));
        // BREAK and STOP then give their reports at once.
        self.exact.board.trap = Some(0);
    }

    /// ON ERR RESET.
    pub fn on_err_reset(&mut self) {
        self.handler = None;
        self.exact.on_err_reset();
    }

    /// The state that handles a report, which PEEK 23739 then gives.
    pub(super) fn handler_of<S: Copy + 'static>(&mut self, report: Report) -> Option<S> {
        if report == Report::Ok || self.exact.board.trap.is_none() {
            return None;
        }
        self.exact.board.memory[ERRT] = report as u8;
        self.handler.as_ref().map(unboxed)
    }
}
