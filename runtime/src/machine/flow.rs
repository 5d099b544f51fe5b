//! What the state machine keeps between states.

use crate::spec::{Keyword, Place};

#[derive(Default)]
pub(super) struct Flow {
    /// Where the program goes on after `Halt::Jump`.
    pub(super) jump_to: Place,
    /// The greatest line number so far, line by line: the ROM takes the first that is not too low.
    pub(super) line_numbers: Vec<u16>,
    /// Every statement as it was compiled, in a program that has open jumps.
    pub(super) outline: Vec<Written>,
    /// The line that a computed jump has just asked for.
    pub(super) computed_target: Option<u16>,
    /// How many lines all the computed jumps have passed, in a program that has open jumps.
    pub(super) lines_passed: u64,
    /// No program has begun since the machine was switched on.
    pub(super) is_fresh: bool,
}

/// A statement of the text.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) place: Place,
    pub(super) command: Option<Keyword>,
    /// The variable of a FOR or a NEXT.
    pub(super) counter: char,
    /// The line of a jump, if it is written in digits.
    pub(super) target: Option<u16>,
}
