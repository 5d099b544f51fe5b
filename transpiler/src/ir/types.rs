//! The types of values, and the effects of operations.

pub type VariableId = usize;
pub type FunctionId = usize;
pub type LocalId = usize;
pub type OriginId = usize;

/// How a number is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// An `i32`.
    Int,
    /// An `f64`, in a port.
    Float,
    /// The runtime's `Whole`.
    Whole,
    /// The runtime's `Number`.
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Unit,
    /// Of an operation that always leaves its function.
    Never,
    Bool,
    Number(Kind),
    /// A number written with a point, which operators take for a `Number`.
    Decimal,
    /// A string literal in the machine's codes.
    Literal,
    /// A string that lasts for the whole run.
    Static,
    /// A part of a string variable or of a `Temp`.
    Slice,
    /// A string variable.
    Text,
    /// A string that has been worked out.
    Temp,
    /// A string in our notation, or the name of a variable.
    Str,
    /// A number or a string.
    Value,
    Array,
    /// A FOR's limit, step and line.
    Loop,
    /// The values of a counter.
    Steps,
    /// Where an element is in its array.
    Slot,
    /// Where a slice is in its string.
    Part,
    /// The end of a slice, or another operand, that is left out.
    Omitted,
    Place,
    /// AT, TAB, a comma or the like, in a PRINT.
    Item,
    Datum,
    /// What follows the name in a tape statement.
    Content,
    Report,
    Function,
    Tuple,
    List,
}

pub const INT: Type = Type::Number(Kind::Int);
pub const FLOAT: Type = Type::Number(Kind::Float);
pub const WHOLE: Type = Type::Number(Kind::Whole);
pub const REAL: Type = Type::Number(Kind::Real);

impl Type {
    pub fn is_number(self) -> bool {
        matches!(self, Type::Bool | Type::Number(_) | Type::Decimal)
    }

    pub fn is_string(self) -> bool {
        matches!(self, Type::Literal | Type::Static | Type::Slice | Type::Text | Type::Temp)
    }
}

bitflags::bitflags! {
    /// What evaluating an expression does, as far as its order among others matters.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Effects: u8 {
        /// It may leave the function.
        const FAILS = 1;
        /// It may give a report that names its own statement.
        const REPORTS = 1 << 1;
        const MACHINE = 1 << 2;
        /// It uses the machine for more than computing.
        const SHOWS = 1 << 3;
        /// It reads a field of the variables.
        const READS = 1 << 4;
        const WRITES = 1 << 5;
        /// It hands all the variables to a call.
        const LENDS = 1 << 6;
        /// That call may change them.
        const CHANGES = 1 << 7;
        /// Any of these shows if it is evaluated later, or not at all.
        const NOTICED = Self::FAILS.bits() | Self::MACHINE.bits() | Self::CHANGES.bits();
    }
}
