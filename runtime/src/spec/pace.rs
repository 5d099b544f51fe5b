//! The small jobs that a ROM does. Each machine's `Spec` has their prices. See docs/pace.md.
//!
//! The transpiler adds up the jobs that the text decides, and runtime calls charge the rest.

macro_rules! jobs {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Job {
            $($name,)*
        }

        impl Job {
            pub const ALL: &[Job] = &[$(Job::$name,)*];
        }
    };
}

/// The processor cycles that each job takes, by its index.
pub type Prices = [u32; Job::ALL.len()];

/// A job that the rows leave out is free, as a new one is until the next fit.
pub(super) const fn prices(mut rows: &[(Job, u32)]) -> Prices {
    let mut prices = [0; Job::ALL.len()];
    while let [(job, cycles), rest @ ..] = rows {
        prices[*job as usize] = *cycles;
        rows = rest;
    }
    prices
}

jobs! {
    // Reading the text.
    Line,
    Space,
    Digit,
    QuotedCharacter,
    Bracket,
    NameLetter,
    // Searching: the price of each thing that is passed over.
    PassLine,
    PassStatement,
    PassCharacter,
    PassVariable,
    PassNameLetter,
    // Operands.
    Literal,
    TextLiteral,
    Variable,
    Element,
    TextVariable,
    Parameter,
    Subscript,
    SliceBound,
    Round,
    // Operators.
    AddWhole,
    AddFraction,
    SubtractWhole,
    SubtractFraction,
    MultiplyWhole,
    MultiplyFraction,
    DivideWhole,
    DivideFraction,
    CompareWhole,
    CompareFraction,
    Power,
    Logic,
    Sign,
    Join,
    CompareText,
    // Functions.
    IntOfWhole,
    IntOfFraction,
    Pi,
    Rnd,
    Sqr,
    Sin,
    Tan,
    Asn,
    Atn,
    Ln,
    Exp,
    Peek,
    Attr,
    Screen,
    Inkey,
    Chr,
    Code,
    Str,
    Fn,
    Argument,
    // VAL, and its conversion of digits.
    Val,
    ValCharacter,
    CheckSyntax,
    Convert,
    ConvertDigit,
    ConvertDecimal,
    ConvertExponent,
    // Assignment.
    Assign,
    AssignElement,
    AssignText,
    AssignSlice,
    FindData,
    DataItem,
    // Statements.
    Rem,
    Skip,
    Let,
    Read,
    Dim,
    If,
    For,
    NextWhole,
    NextFraction,
    GoRound,
    GoTo,
    GoSub,
    Print,
    Input,
    Colour,
    Plot,
    Draw,
    Beep,
    Poke,
    OtherStatement,
    // The items of PRINT and INPUT.
    PrintValue,
    Ask,
    At,
    Tab,
    ColourItem,
    StreamItem,
    Separator,
    // Charged as the program runs: strings and digits.
    MoveByte,
    DimByte,
    FormatZero,
    FormatWhole,
    FormatMixed,
    FormatFraction,
    FormatScaled,
    StrCharacter,
    // The screen.
    Character,
    BlockGraphic,
    ControlCode,
    PassKeyword,
    PassGlyph,
    ScrollRow,
    ClearRow,
    Clearing,
    Pixel,
    ArcTest,
    ArcStart,
    Curve,
    Chord,
    ListCode,
    KeyFound,
    EditorKey,
    PrinterRow,
    Start,
    // The ZX81's display file.
    FindRow,
    PassCell,
    Resize,
    ShiftByte,
    ClearCell,
}
