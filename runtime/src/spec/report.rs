//! The ways in which a running program stops.

use std::cell::RefCell;
use std::num::{ParseFloatError, ParseIntError};
use std::panic::Location;
use std::{fmt, io};

macro_rules! reports {
    ($($name:ident = $message:literal,)*) => {
        /// The ROM's reports, in the order of their codes: `0` to `R`, and the 128K's `a` to `o`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        // As wide as an `i32`, so that a `Result<i32>` is two registers and needs no unpacking.
        #[repr(u32)]
        pub enum Report {
            $($name,)*
        }

        /// Each report with the Spectrum's words for it.
        pub(crate) const REPORTS: &[(Report, &str)] = &[$((Report::$name, $message),)*];
    };
}

reports! {
    Ok = "OK",
    NextWithoutFor = "NEXT without FOR",
    VariableNotFound = "Variable not found",
    SubscriptWrong = "Subscript wrong",
    OutOfMemory = "Out of memory",
    OutOfScreen = "Out of screen",
    NumberTooBig = "Number too big",
    ReturnWithoutGoSub = "RETURN without GOSUB",
    EndOfFile = "End of file",
    Stop = "STOP statement",
    InvalidArgument = "Invalid argument",
    IntegerOutOfRange = "Integer out of range",
    Nonsense = "Nonsense in BASIC",
    BreakContRepeats = "BREAK - CONT repeats",
    OutOfData = "Out of DATA",
    InvalidFileName = "Invalid file name",
    NoRoomForLine = "No room for line",
    StopInInput = "STOP in INPUT",
    ForWithoutNext = "FOR without NEXT",
    InvalidDevice = "Invalid I/O device",
    InvalidColour = "Invalid colour",
    BreakIntoProgram = "BREAK into program",
    RamtopNoGood = "RAMTOP no good",
    StatementLost = "Statement lost",
    InvalidStream = "Invalid stream",
    FnWithoutDef = "FN without DEF",
    ParameterError = "Parameter error",
    TapeLoadingError = "Tape loading error",
    MergeError = "MERGE error",
    WrongFileType = "Wrong file type",
    CodeError = "CODE error",
    TooManyBrackets = "Too many brackets",
    FileAlreadyExists = "File already exists",
    InvalidName = "Invalid name",
    // No statement gives this one.
    FileIsMissing = "File does not exist",
    FileDoesNotExist = "File does not exist",
    NoSuchDevice = "Invalid device",
    InvalidBaudRate = "Invalid baud rate",
    InvalidNoteName = "Invalid note name",
    NumberInTuneTooBig = "Number too big",
    NoteOutOfRange = "Note out of range",
    OutOfRange = "Out of range",
    TooManyTiedNotes = "Too many tied notes",
}

impl Report {
    /// From `0` to `R`, or from `a` to `o`.
    pub fn code(self) -> char {
        match (self as u8).checked_sub(Report::MergeError as u8) {
            Some(letter) => char::from(b'a' + letter),
            None => char::from_digit(self as u32, 36).unwrap_or('?').to_ascii_uppercase(),
        }
    }
}

/// Why control leaves the statement that was running. Details stay in the machine, so that a
/// `Result` fits in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Report(Report),
    /// A jump out of Rust functions, back to the state machine.
    Jump,
    /// The program has done what its compiled code assumed it never would, and goes on in the fallback.
    HandOver,
    /// LOAD has put another program in memory.
    Loaded,
    /// The run is over with no report: keys or time ran out, the player left, or the host failed.
    Quit,
    /// `?` was given one of Rust's own errors. The run ends with its message.
    Other,
}

thread_local! {
    /// The place and the message of the latest `Halt::Other`.
    static OTHER_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

macro_rules! other_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Halt {
            #[track_caller]
            fn from(error: $error) -> Halt {
                let place = Location::caller();
                OTHER_ERROR.set(format!("{}:{}: {error}", place.file(), place.line()));
                Halt::Other
            }
        }
    )*};
}

other_errors!(io::Error, ParseIntError, ParseFloatError, &str, String, Box<dyn std::error::Error>);

impl fmt::Display for Halt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Halt::Report(report) => write!(formatter, "report {} ({report:?})", report.code()),
            Halt::Jump => formatter.write_str("a jump to the state machine"),
            Halt::HandOver => formatter.write_str("a jump to the fallback"),
            Halt::Loaded => formatter.write_str("another program was loaded"),
            Halt::Quit => formatter.write_str("the run is over"),
            Halt::Other => OTHER_ERROR.with_borrow(|message| formatter.write_str(message)),
        }
    }
}

impl std::error::Error for Halt {}

impl From<Report> for Halt {
    #[inline]
    fn from(report: Report) -> Halt {
        Halt::Report(report)
    }
}

/// What a statement, a subroutine or a state gives.
pub type Result<T, E = Halt> = std::result::Result<T, E>;
