//! Where a statement leads, as far as its text shows. Every stage that follows the program asks here.

use super::{Expr, Stmt, TapeAction, TapeContent};

#[derive(Clone, Copy)]
pub enum Leads<'a> {
    /// To the next statement.
    Onward,
    /// IF: onward, or else to the next line.
    Branch(&'a Expr),
    /// FOR: onward, or else past the next NEXT of this counter.
    IntoLoop(&'a str),
    /// NEXT: back to just after a FOR of this counter, or else onward.
    RoundLoop(&'a str),
    /// GO TO this line.
    Jump(&'a Expr),
    /// GO SUB: to this line, and then onward.
    Call(&'a Expr),
    Return,
    /// RUN: to this line or the first, with no variables.
    Restart(Option<&'a Expr>),
    /// ON ERR GO TO: onward, and to this line at any later report.
    Trap(&'a Expr),
    /// ON ERR CONTINUE: to the statement that failed, or onward if no trap is set.
    Retry,
    /// CONTINUE: to wherever the system variables say.
    Resume,
    /// STOP: onward only if the player chooses to continue.
    Stop,
    /// NEW, LOAD of a program, or nonsense.
    Nowhere,
}

impl Stmt {
    pub fn leads(&self) -> Leads<'_> {
        match self {
            Stmt::If(condition) => Leads::Branch(condition),
            Stmt::For { counter, .. } => Leads::IntoLoop(counter),
            Stmt::Next(counter) => Leads::RoundLoop(counter),
            Stmt::GoTo(line) => Leads::Jump(line),
            Stmt::GoSub(line) => Leads::Call(line),
            Stmt::Return => Leads::Return,
            Stmt::Run(line) => Leads::Restart(line.as_ref()),
            Stmt::OnErrGoTo(line) => Leads::Trap(line),
            Stmt::OnErrContinue => Leads::Retry,
            Stmt::Continue => Leads::Resume,
            Stmt::Stop => Leads::Stop,
            Stmt::New | Stmt::Nonsense => Leads::Nowhere,
            _ if self.moves_program(TapeAction::Load) => Leads::Nowhere,
            _ => Leads::Onward,
        }
    }

    /// Whether it does this with a whole program, and not with CODE or DATA.
    pub fn moves_program(&self, wanted: TapeAction) -> bool {
        matches!(self, Stmt::Tape { action, content: TapeContent::Program { .. }, .. } if *action == wanted)
    }

    pub fn merges_from_ram_disk(&self) -> bool {
        matches!(self, Stmt::Tape { action: TapeAction::Merge, is_on_ram_disk: true, .. })
    }
}

impl<'a> Leads<'a> {
    /// The number of the line that it names.
    pub fn line(self) -> Option<&'a Expr> {
        match self {
            Leads::Jump(line) | Leads::Call(line) | Leads::Trap(line) => Some(line),
            Leads::Restart(line) => line,
            _ => None,
        }
    }
}
