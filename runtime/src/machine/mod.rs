//! The face that generated code sees, over the parts of the machine, and the flow of its control.

mod control;
mod debug;
mod face;
mod fallback;
#[cfg(test)]
pub(crate) mod fixture;
mod flow;
mod held;
pub(crate) mod inspection;
pub(crate) mod port;
pub(crate) mod price;
mod program;
pub(crate) mod quick;
pub(crate) mod session;
mod snapshot;
mod steering;

use crate::hardware::host::joystick::Joystick;
use crate::hardware::{Board, board::Vectors};
use crate::rom::console::Console;
use crate::rom::evaluator::Evaluator;
use crate::rom::tape::TapeState;
use crate::spec::{Place, statement};
pub use control::State;
pub use program::Program;

/// The computer, which a game calls `zx`. The [prelude](crate::prelude) lists its methods by keyword.
#[doc(alias("zx"))]
pub struct Machine {
    pub(crate) board: Board,
    pub(crate) tape: TapeState,
    /// The program that the run begins with.
    first: &'static Program,
    flow: flow::Flow,
    /// Where `--trace` goes.
    pub(crate) trace_file: Option<Box<dyn std::io::Write>>,
    /// The statement that was traced last.
    traced: Place,
    /// What a `--debug` build says about its report.
    pub(crate) explanation: Option<String>,
    pub(crate) inspection: inspection::Inspection,
}

impl Machine {
    /// A machine with empty memory, no host and no keys.
    pub(crate) fn new(first: &'static Program) -> Machine {
        first.model.make_current();
        let vectors = Vectors {
            break_in: |board, report| Console::on(board).break_in(report),
            destination: |board, v| Evaluator::on(board).destination(v),
            run_code: crate::rom::z80::run_unseen,
        };
        let mut board = Board::new(first.model, first.zx81_frame_rate, vectors);
        let keys = first.joystick.parse().unwrap_or_default();
        board.session.controls.joystick =
            Joystick::new(keys, first.keys, first.is_joystick_guessed);
        board.rearm();
        let (tape, flow, traced, inspection) = Default::default();
        Machine {
            board,
            tape,
            first,
            flow,
            trace_file: None,
            traced,
            explanation: None,
            inspection,
        }
    }

    #[inline(always)]
    pub(crate) fn console(&mut self) -> Console<'_> {
        Console::on(&mut self.board)
    }

    #[inline]
    pub(crate) fn evaluator(&mut self) -> Evaluator<'_> {
        Evaluator::on(&mut self.board)
    }

    /// The program in memory.
    pub(crate) fn program(&self) -> &'static Program {
        self.tape.running.checked_sub(1).map_or(self.first, |index| self.first.sequels[index])
    }

    /// Names the statement about to run.
    #[doc(hidden)]
    #[inline(always)]
    pub fn at(&mut self, line: u16, number: u8) -> &mut Machine {
        self.board.place = statement(line, number);
        self
    }

    /// Charges time without looking at the deadline.
    #[doc(hidden)]
    #[inline(always)]
    pub fn spend(&mut self, cycles: u32) -> &mut Machine {
        self.board.clock.spend(cycles);
        self
    }

    /// Takes back a charge that is about to be made again.
    #[inline(always)]
    pub fn refund(&mut self, cycles: u32) -> &mut Machine {
        self.board.clock.refund(cycles);
        self
    }
}
