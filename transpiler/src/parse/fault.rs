//! Why a line does not parse, as data. `wording` turns it into a message.

use super::input::{Input, Token};
use nom::error::{ErrorKind, ParseError};
use std::ops::Range;

/// The ROM counts statements in a signed byte.
pub const MOST_STATEMENTS: usize = 127;
/// A line's header holds its length in two bytes.
pub const LONGEST_LINE: usize = u16::MAX as usize;

pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, Fault>;

#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Problem,
    /// The bytes to underline.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Something else stands where this should.
    Expected(Token),
    ExpectedCommand,
    ExpectedValue,
    ExpectedVariable,
    /// What is expected, in words.
    ExpectedOneOf(&'static str),
    ExpectedNumber,
    ExpectedText,
    /// An operator that has no meaning for the string on its left.
    NotForText,
    /// A name of several characters, and the kind of thing that must have one letter.
    LongName(&'static str),
    UnclosedText,
    BadNumber,
    NumberTooBig,
    TooDeep,
    TooManyStatements,
    LineTooLong,
    /// A form that only the colour machines have.
    NotOnZx81(&'static str),
}

impl Problem {
    pub const NO_COLONS: Problem = Problem::NotOnZx81("`:` between statements");
    pub const NO_SEPARATOR: Problem = Problem::ExpectedOneOf("`;` or `,` between the items");

    /// No other rule could match these bytes either.
    pub fn over<'a, T>(self, bytes: Range<usize>) -> Parsed<'a, T> {
        Err(nom::Err::Failure(Fault { problem: self, bytes }))
    }

    /// The next token does not match, though it may match another rule.
    pub fn at<T>(self, input: Input) -> Parsed<T> {
        let start = input.skip_blanks().offset;
        Err(nom::Err::Error(Fault { problem: self, bytes: start..start + 1 }))
    }
}

impl ParseError<Input<'_>> for Fault {
    fn from_error_kind(input: Input, _: ErrorKind) -> Self {
        Fault { problem: Problem::ExpectedValue, bytes: input.until(input.past_token()) }
    }

    fn append(_: Input, _: ErrorKind, other: Self) -> Self {
        other
    }
}
