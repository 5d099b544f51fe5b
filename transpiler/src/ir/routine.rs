//! The table of all that generated code calls in the runtime.

use super::expr::{BinaryOp, Effects, INT, REAL, Type, WHOLE};

/// How a call is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `zx.name(a, b)`
    Machine,
    /// `zx.name(v, a, b)`, which is an observation point.
    Lending,
    /// `a.name(b)`
    Method,
    /// `name(a, b)`
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Routine {
    spelling: &'static str,
    pub form: Form,
    pub effects: Effects,
    pub is_fallible: bool,
    /// `None` is the type of its first operand.
    pub ty: Option<Type>,
}

impl Routine {
    pub fn name(self) -> String {
        if self.spelling.contains(char::is_lowercase) {
            self.spelling.to_owned()
        } else {
            self.spelling.to_lowercase()
        }
    }
}

const PURE: Effects = Effects::empty();
const WRITES: Effects = Effects::WRITES;
const COMPUTES: Effects = Effects::MACHINE;
const SHOWS: Effects = Effects::MACHINE.union(Effects::SHOWS);
const FALLIBLE: bool = true;
const SURE: bool = false;
const SAME: Option<Type> = None;
const OTHER: Option<Type> = Some(Type::Other);
const BOOL: Option<Type> = Some(Type::Bool);
const LASTING: Option<Type> = Some(Type::Lasting);
const SLICE: Option<Type> = Some(Type::Slice);
const TEMP: Option<Type> = Some(Type::Temp);
const VALUE: Option<Type> = Some(Type::Value);
const PLACE: Option<Type> = Some(Type::Place);

/// A routine's name in Rust is that of its constant in lower case, unless another is given.
macro_rules! routines {
    ($($form:ident, $effects:ident, $fallible:ident, $ty:expr => $($name:ident $(= $spelling:literal)?)*;)*) => {$($(
        pub const $name: Routine = Routine {
            spelling: [$($spelling,)? stringify!($name)][0],
            form: Form::$form,
            effects: $effects,
            is_fallible: $fallible,
            ty: $ty,
        };
    )*)*};
}

routines! {
    // Statements.
    Machine, SHOWS, FALLIBLE, OTHER => PRINT PRINTLN LPRINT PRINT_MORE INPUT END_INPUT LIST LLIST LIST_TO
        CLS SCROLL COPY FAST SLOW BORDER PEN PLOT UNPLOT DRAW DRAW_ARC CIRCLE BEEP SOUND PAUSE
        SET_INK = "ink" SET_PAPER = "paper" SET_FLASH = "flash" SET_BRIGHT = "bright"
        SET_INVERSE = "inverse" SET_OVER = "over"
        OPEN CLOSE RESET RESET_STREAM DISK OUT POKE RANDOMIZE RESTORE DELETE DIM ASSIGN_JOINED
        STOP REPORT END NEW_PROGRAM ON_ERR_GO_TO ESCAPE UNFORESEEN TRACE GO_SUB
        FOLLOW_POKES PUSH_OPERAND STOP_IF_HIDDEN;
    Machine, COMPUTES, FALLIBLE, OTHER => ASSIGN APPEND KEEP;
    Machine, SHOWS, SURE, OTHER => FORGET ON_ERR_RESET PASS;
    Lending, SHOWS, FALLIBLE, OTHER => POKE_ANY CLEAR CLEAR_TO RESTART SAVE LOAD VERIFY MERGE;
    Lending, SHOWS, SURE, OTHER => LOSE_NEW_VARIABLES LOCATE_ARGUMENT;

    // Functions of the machine.
    Machine, SHOWS, FALLIBLE, Some(INT) => PEEK PORT_IN ATTR POINT STICK GRAPHIC_ADDRESS;
    Lending, SHOWS, FALLIBLE, Some(INT) => PEEK_ANY USR;
    Machine, SHOWS, SURE, Some(INT) => FREE;
    Machine, SHOWS, SURE, Some(REAL) => POP_NUMBER UNLESS_HIDDEN;
    Machine, COMPUTES, SURE, Some(INT) => RND_BELOW;
    Machine, COMPUTES, FALLIBLE, Some(INT) => READ_INTEGER;
    Machine, COMPUTES, SURE, Some(REAL) => RND NUMBER_AT;
    Machine, COMPUTES, FALLIBLE, Some(REAL) => READ_NUMBER;
    Lending, SHOWS, FALLIBLE, Some(REAL) => VAL INPUT_NUMBER ASK_NUMBER READ_NUMBER_WITH;
    Lending, SHOWS, FALLIBLE, Some(WHOLE) => INPUT_WHOLE ASK_WHOLE;
    Machine, SHOWS, FALLIBLE, LASTING => INKEY INKEY_FROM;
    Machine, COMPUTES, FALLIBLE, LASTING => READ_TEXT;
    Machine, SHOWS, FALLIBLE, TEMP => SCREEN INPUT_LINE ASK_LINE;
    Machine, COMPUTES, FALLIBLE, TEMP => STR;
    Machine, SHOWS, SURE, TEMP => TEXT_AT POP_TEXT;
    Lending, SHOWS, FALLIBLE, TEMP => VAL_TEXT INPUT_TEXT ASK_TEXT READ_TEXT_WITH;
    Machine, SHOWS, FALLIBLE, VALUE => WITHIN_FN;
    Machine, SHOWS, SURE, VALUE => ARGUMENT;
    Machine, COMPUTES, FALLIBLE, OTHER => NEXT_DATUM;
    Machine, SHOWS, FALLIBLE, PLACE => FIND_LINE GO_BACK RETRY;
    Machine, SHOWS, SURE, BOOL => IS_DELETED IS_TRAPPING;
    Lending, SHOWS, FALLIBLE, BOOL => ASSIGN_THROUGH_ARGUMENTS;

    // Numbers.
    Method, PURE, SURE, Some(REAL) => POW SIN COS TAN ASN ACS ATN LN EXP SQR;
    Method, PURE, SURE, SAME => FLOOR = "int" ABS SGN AND OR QUOTIENT MODULO DIVIDED_EVENLY = "over";
    Method, PURE, FALLIBLE, SAME => OK;
    Method, PURE, FALLIBLE, BOOL => EQUALS DIFFERS_FROM IS_BELOW IS_AT_MOST IS_ABOVE IS_AT_LEAST IS_MULTIPLE_OF;
    Method, PURE, SURE, BOOL => IS_TRUE CONTAINS IS_EMPTY PRECEDES FOLLOWS;
    Method, PURE, SURE, Some(INT) => TO_I32 CODE LENGTH;
    Free, PURE, SURE, Some(INT) => INT_FROM = "i32::from" INT_ABS = "i32::abs" SIGNUM = "i32::signum"
        DIV_EUCLID = "i32::div_euclid" REM_EUCLID = "i32::rem_euclid" UP_TO DOWN_TO;
    Free, PURE, SURE, Some(WHOLE) => WHOLE_FROM = "Whole::from";
    Free, PURE, SURE, Some(REAL) => NUM NUMBER_FROM = "Number::from" INTEGER = "Number::integer"
        FROM_BYTES = "Number::from_bytes";
    Free, PURE, SURE, VALUE => VALUE_FROM = "Value::from";
    Method, PURE, FALLIBLE, Some(REAL) => NUMBER;
    Method, PURE, FALLIBLE, TEMP => TEXT;

    // Arrays and strings.
    Method, PURE, FALLIBLE, SLICE => GET ELEMENT ROW SECTION SLICE_OF = "slice" CHARACTER;
    Method, PURE, FALLIBLE, OTHER => SLOT ADMITS LOCATE LOCATE_ROW LOCATE_SECTION;
    Method, WRITES, FALLIBLE, OTHER => SET;
    Method, WRITES, SURE, OTHER => OVERWRITE OVERWRITE_FROM;
    Method, PURE, SURE, SLICE => AS_REF AS_SLICE;
    Method, PURE, SURE, TEMP => TO_TEMP;
    Free, PURE, SURE, TEMP => JOIN;
    Free, PURE, FALLIBLE, LASTING => CHR;
    Free, PURE, FALLIBLE, OTHER => NARROW;

    // Loops and places.
    Method, WRITES, FALLIBLE, BOOL => START NEXT;
    Method, WRITES, SURE, OTHER => NOTE;
    Method, PURE, SURE, PLACE => BODY ORIGINAL;
    Method, PURE, SURE, OTHER => REV STEP_BY LAST_VALUE = "value";
    Free, PURE, SURE, PLACE => LINE STATEMENT;
    Free, PURE, SURE, OTHER => COUNTING WHOLE_STEPS = "Whole::steps" NUMBER_STEPS = "Number::steps";

    // What goes into PRINT, tapes and tables.
    Free, PURE, SURE, OTHER => AT TAB STREAM INK PAPER FLASH BRIGHT INVERSE OVER
        PROGRAM = "Content::program" PROGRAM_FROM = "Content::program_from" SCREEN_CONTENT = "Content::screen"
        ARRAY = "Content::array" CODE_CONTENT = "Content::code"
        SOME = "Some" DEFAULT = "Default::default" REAL_DATUM = "Datum::Real" FORMULA = "Datum::Formula"
        INTEGERS = "Datum::integers";
    Method, PURE, SURE, VALUE => DATUM_VALUE = "value";
}

/// Each comparison, and the method that makes it with a report on overflow.
pub const COMPARISONS: [(BinaryOp, Routine); 6] = [
    (BinaryOp::Equal, EQUALS),
    (BinaryOp::NotEqual, DIFFERS_FROM),
    (BinaryOp::Less, IS_BELOW),
    (BinaryOp::LessOrEqual, IS_AT_MOST),
    (BinaryOp::Greater, IS_ABOVE),
    (BinaryOp::GreaterOrEqual, IS_AT_LEAST),
];

pub fn comparison(op: BinaryOp) -> Routine {
    COMPARISONS.into_iter().find(|known| known.0 == op).map_or(EQUALS, |known| known.1)
}
