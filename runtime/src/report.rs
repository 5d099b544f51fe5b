//! The ways in which a running program stops.

/// The ROM's reports, in the order of their codes `0` to `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Report {
    Ok,
    NextWithoutFor,
    VariableNotFound,
    SubscriptWrong,
    OutOfMemory,
    OutOfScreen,
    NumberTooBig,
    ReturnWithoutGoSub,
    EndOfFile,
    Stop,
    InvalidArgument,
    IntegerOutOfRange,
    Nonsense,
    BreakContRepeats,
    OutOfData,
    InvalidFileName,
    NoRoomForLine,
    StopInInput,
    ForWithoutNext,
    InvalidDevice,
    InvalidColour,
    BreakIntoProgram,
    RamtopNoGood,
    StatementLost,
    InvalidStream,
    FnWithoutDef,
    ParameterError,
    TapeLoadingError,
}

impl Report {
    pub(crate) const ALL: [Report; 28] = {
        use Report::*;
        [
            Ok,
            NextWithoutFor,
            VariableNotFound,
            SubscriptWrong,
            OutOfMemory,
            OutOfScreen,
            NumberTooBig,
            ReturnWithoutGoSub,
            EndOfFile,
            Stop,
            InvalidArgument,
            IntegerOutOfRange,
            Nonsense,
            BreakContRepeats,
            OutOfData,
            InvalidFileName,
            NoRoomForLine,
            StopInInput,
            ForWithoutNext,
            InvalidDevice,
            InvalidColour,
            BreakIntoProgram,
            RamtopNoGood,
            StatementLost,
            InvalidStream,
            FnWithoutDef,
            ParameterError,
            TapeLoadingError,
        ]
    };
}

/// Why control leaves the statement that was running. Details stay in the machine, so that a
/// `Result` fits in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Report(Report),
    /// A jump out of Rust functions, back to the state machine.
    Jump,
    /// LOAD has put another program in memory.
    Loaded,
    /// The run is over with no report: keys or time ran out, the player left, or the host failed.
    Quit,
}

impl From<Report> for Halt {
    #[inline]
    fn from(report: Report) -> Halt {
        Halt::Report(report)
    }
}

pub type Result<T> = std::result::Result<T, Halt>;
