//! What the grammar reads: the stored bytes of one line, seen as the ROM sees them.

use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::model::Syntax;
use bas2rs_runtime::{Model, charset};
use std::iter::{Copied, Enumerate};
use std::ops::Range;
use std::slice;

/// A position in a line, or in the string of a VAL.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub rest: &'a [u8],
    /// How many bytes came before `rest`.
    pub offset: usize,
    pub model: Model,
    pub origin: Origin,
    /// How many expressions are open around this position.
    pub depth: u16,
}

/// Where the bytes came from, which decides how numbers are written in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Digits, and then the hidden number.
    Listing,
    /// Anything may have been POKEd between the first digit and the hidden number.
    Tape,
    /// Digits alone.
    ValString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword(Keyword),
    /// As ASCII, with letters in lower case.
    Sign(u8),
    /// A graphic or an inverse character.
    Other,
    End,
}

impl Token {
    pub fn of(model: Model, code: u8) -> Token {
        match (Keyword::from_code(model, code), charset::to_ascii(model, code)) {
            _ if code == charset::enter(model) => Token::End,
            (Some(keyword), _) => Token::Keyword(keyword),
            (None, Some(ascii)) => Token::Sign(ascii.to_ascii_lowercase()),
            (None, None) => Token::Other,
        }
    }

    pub fn ends_statement(self) -> bool {
        matches!(self, Token::End | Token::Sign(b':'))
    }
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8], model: Model, origin: Origin) -> Self {
        Input { rest: bytes, offset: 0, model, origin, depth: 0 }
    }

    pub fn syntax(self) -> &'static Syntax {
        &self.model.spec().syntax
    }

    pub fn advance(self, count: usize) -> Self {
        let count = count.min(self.rest.len());
        Input { rest: &self.rest[count..], offset: self.offset + count, ..self }
    }

    pub fn is_at_number_mark(self) -> bool {
        self.rest.first() == Some(&number_mark(self.model))
    }

    /// The length of the space or control code here, with its operands.
    pub fn blank(self) -> Option<usize> {
        match (Token::of(self.model, *self.rest.first()?), self.rest[0]) {
            (Token::Sign(b' '), _) => Some(1),
            _ if !self.syntax().has_control_codes => None,
            (Token::Sign(_), 16..=21) => Some(2),
            (Token::Sign(_), 22 | 23) => Some(3),
            (Token::Sign(_), 0..=31) => Some(1),
            _ => None,
        }
    }

    pub fn skip_blanks(mut self) -> Self {
        while let Some(length) = self.blank() {
            self = self.advance(length);
        }
        self
    }

    /// The token at this very byte.
    pub fn here(self) -> Token {
        self.rest.first().map_or(Token::End, |&code| Token::of(self.model, code))
    }

    pub fn peek(self) -> Token {
        self.skip_blanks().here()
    }

    /// The position after the token that `peek` gives.
    pub fn past_token(self) -> Self {
        self.skip_blanks().advance(1)
    }

    /// The bytes from the next token up to `end`.
    pub fn until(self, end: Self) -> Range<usize> {
        self.skip_blanks().offset.min(end.offset)..end.offset
    }
}

impl<'a> nom::Input for Input<'a> {
    type Item = u8;
    type Iter = Copied<slice::Iter<'a, u8>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.rest.len()
    }

    fn take(&self, index: usize) -> Self {
        Input { rest: &self.rest[..index], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        self.advance(index)
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(u8) -> bool>(&self, predicate: P) -> Option<usize> {
        self.rest.position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.rest.iter_elements()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.rest.iter_indices()
    }

    fn slice_index(&self, count: usize) -> Result<usize, nom::Needed> {
        self.rest.slice_index(count)
    }
}
