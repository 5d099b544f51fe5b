//! Positions in a BASIC program, which are also the states of its state machine.

/// A statement of the program. Statements count from 1, and THEN starts a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Place {
    pub line: u16,
    pub statement: u8,
    /// Where a statement has a duplicate for the state machine to enter, this names the main one.
    pub is_original: bool,
}

/// Added to a statement's number, it names the junk after that statement.
pub const JUNK: u8 = 0x80;

/// The start of a line.
#[inline]
pub const fn line(line: u16) -> Place {
    statement(line, 1)
}

/// A statement within a line.
#[inline]
pub const fn statement(line: u16, statement: u8) -> Place {
    Place { line, statement, is_original: false }
}

impl Place {
    /// Sorts places as the text has them.
    pub(crate) fn order(self) -> (u16, u8) {
        (self.line, self.statement)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn original(self) -> Place {
        Place { is_original: true, ..self }
    }
}
