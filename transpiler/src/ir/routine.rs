//! The signatures of all that generated code calls in the runtime.

use super::types::{Effects, FLOAT, INT, REAL, Type, WHOLE};

/// What a routine belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Machine,
    /// The machine, which is lent all the variables so that it can find one by name.
    Lending,
    /// Its first argument.
    Method,
    /// Its first argument, of which it is a field.
    Member,
    Free,
}

/// What a parameter accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Takes {
    Number,
    /// A string, which it only reads.
    String,
    /// A number or a string, which it keeps.
    Scalar,
    /// A string variable or an array, which it only reads.
    Variable,
    /// A number, a string or an array, which it only reads.
    Anything,
    /// A variable, which it changes.
    Changed,
    /// A number or a string that it only compares.
    Compared,
    /// One item of PRINT, or a tuple of them.
    Items,
    /// One number, a tuple or a list of them, or a slot.
    Subscripts,
    /// A number, or nothing.
    Bound,
    Just(Type),
}

pub struct Signature {
    pub name: &'static str,
    pub form: Form,
    pub effects: Effects,
    pub is_fallible: bool,
    /// An argument that needs a local of its own gets its parameter's name.
    pub parameters: &'static [(&'static str, Takes)],
    /// `None` is the type of its first argument.
    pub result: Option<Type>,
}

const PURE: Effects = Effects::empty();
const WRITES: Effects = Effects::WRITES;
const CHANGES: Effects = Effects::WRITES.union(Effects::CHANGES);
const COMPUTES: Effects = Effects::MACHINE;
const SHOWS: Effects = Effects::MACHINE.union(Effects::SHOWS);
const FALLIBLE: bool = true;
const SURE: bool = false;

macro_rules! routines {
    ($($form:ident, $effects:ident, $fallible:ident, $result:expr => {
        $($routine:ident $name:literal ($($parameter:ident: $takes:expr),*)),* $(,)?
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Routine { $($($routine,)*)* }

        impl Routine {
            pub fn signature(self) -> Signature {
                use Takes::*;
                match self {$($(
                    Routine::$routine => Signature {
                        name: $name,
                        form: Form::$form,
                        effects: $effects,
                        is_fallible: $fallible,
                        parameters: &[$((stringify!($parameter), $takes)),*],
                        result: Option::from($result),
                    },
                )*)*}
            }
        }
    };
}

routines! {
    // Statements.
    Machine, SHOWS, FALLIBLE, Type::Unit => {
        Print "print"(items: Items), Println "println"(items: Items), Lprint "lprint"(items: Items),
        PrintMore "print_more"(items: Items), Input "input"(items: Items), EndInput "end_input"(),
        List "list"(first: Number), Llist "llist"(first: Number),
        ListTo "list_to"(channel: Number, first: Number),
        Cls "cls"(), Scroll "scroll"(), Copy "copy"(), Fast "fast"(), Slow "slow"(),
        Border "border"(colour: Number), SetInk "ink"(colour: Number), SetPaper "paper"(colour: Number),
        SetFlash "flash"(setting: Number), SetBright "bright"(setting: Number),
        SetInverse "inverse"(setting: Number), SetOver "over"(setting: Number),
        Pen "pen"(items: Items), Plot "plot"(across: Number, up: Number),
        Unplot "unplot"(across: Number, up: Number), Draw "draw"(across: Number, up: Number),
        DrawArc "draw_arc"(across: Number, up: Number, angle: Number),
        Circle "circle"(across: Number, up: Number, radius: Number),
        Beep "beep"(seconds: Number, pitch: Number), Sound "sound"(register: Number, value: Number),
        Play "play"(strings: Items), Catalogue "catalogue"(), Erase "erase"(name: String),
        FormatPort "format_port"(device: String, speed: Number), Spectrum "spectrum"(),
        Pause "pause"(frames: Number), Randomize "randomize"(seed: Number),
        Open "open"(channel: Number, device: String), Close "close"(channel: Number),
        Reset "reset"(), ResetStream "reset_stream"(channel: Number), Disk "disk"(),
        Out "out"(port: Number, value: Number), Poke "poke"(address: Number, value: Number),
        Restore "restore"(first: Number), Delete "delete"(first: Bound, last: Bound),
        Dim "dim"(array: Changed, bounds: Subscripts),
        AssignJoined "assign_joined"(text: Changed, value: String),
        Stop "stop"(), OnErrGoTo "on_err_go_to"(target: Number), GoSub "go_sub"(back: Just(Type::Place)),
        Trace "trace"(), FollowPokes "follow_pokes"(),
        PushOperand "push_operand"(value: Just(Type::Value)),
        StopIfHidden "stop_if_hidden"(name: Just(Type::Str)),
        StopForWorkspace "stop_for_workspace"(),
    }
    Machine, SHOWS, FALLIBLE, Type::Never => {
        Report "report"(report: Just(Type::Report)), End "end"(), NewProgram "new_program"(),
        Escape "escape"(place: Just(Type::Place)), HandOver "hand_over"(target: Number),
        Unforeseen "unforeseen"(),
    }
    Machine, COMPUTES, FALLIBLE, Type::Unit => {
        Assign "assign"(text: Changed, value: String), Append "append"(text: Changed, value: String),
        Keep "keep"(text: Changed, kept: Just(Type::Part)),
    }
    Machine, SHOWS, SURE, Type::Unit => {
        Forget "forget"(array: Changed), OnErrReset "on_err_reset"(),
        Pass "pass"(function: Just(Type::Str), index: Number, argument: Scalar),
    }
    Lending, SHOWS, FALLIBLE, Type::Unit => {
        PokeAny "poke_any"(address: Number, value: Number),
        Clear "clear"(), ClearTo "clear_to"(ramtop: Number), Restart "restart"(),
        Save "save"(name: String, content: Just(Type::Content)),
        Load "load"(name: String, content: Just(Type::Content)),
        Verify "verify"(name: String, content: Just(Type::Content)),
        Merge "merge"(name: String, content: Just(Type::Content)),
    }
    Lending, SHOWS, SURE, Type::Unit => {
        LoseNewVariables "lose_new_variables"(),
        LocateArgument "locate_argument"(function: Just(Type::Str), index: Number, name: Just(Type::Str), offset: Number),
    }

    // Functions of the machine.
    Machine, SHOWS, FALLIBLE, INT => {
        Peek "peek"(address: Number), PortIn "port_in"(port: Number),
        Attr "attr"(row: Number, column: Number), Point "point"(across: Number, up: Number),
        Stick "stick"(device: Number, player: Number), GraphicAddress "graphic_address"(letter: String),
    }
    Lending, SHOWS, FALLIBLE, INT => { PeekAny "peek_any"(address: Number), Usr "usr"(address: Number) }
    Machine, SHOWS, SURE, INT => { Free "free"() }
    Machine, COMPUTES, SURE, INT => { RndBelow "rnd_below"(sides: Number) }
    Machine, COMPUTES, FALLIBLE, INT => { ReadInteger "read_integer"() }
    Machine, COMPUTES, SURE, REAL => { Rnd "rnd"(), NumberAt "number_at"(address: Number) }
    Machine, COMPUTES, FALLIBLE, REAL => { ReadNumber "read_number"() }
    Machine, SHOWS, SURE, REAL => {
        PopNumber "pop_number"(), UnlessHidden "unless_hidden"(name: Just(Type::Str), value: Number),
    }
    Lending, SHOWS, FALLIBLE, REAL => {
        Val "val"(source: String), InputNumber "input_number"(items: Items), AskNumber "ask_number"(),
        ReadNumberWith "read_number_with"(reader: Just(Type::Function)),
        WithinFn "within_fn"(name: Just(Type::Str), body: Just(Type::Function)),
    }
    Lending, SHOWS, FALLIBLE, WHOLE => { InputWhole "input_whole"(items: Items), AskWhole "ask_whole"() }
    Machine, SHOWS, FALLIBLE, Type::Static => { Inkey "inkey"(), InkeyFrom "inkey_from"(channel: Number) }
    Machine, COMPUTES, FALLIBLE, Type::Static => { ReadText "read_text"() }
    Machine, SHOWS, FALLIBLE, Type::Temp => {
        Screen "screen"(row: Number, column: Number), InputLine "input_line"(items: Items), AskLine "ask_line"(),
    }
    Machine, COMPUTES, FALLIBLE, Type::Temp => { Str "str"(value: Number) }
    Machine, SHOWS, SURE, Type::Temp => { TextAt "text_at"(address: Number, length: Number), PopText "pop_text"() }
    Lending, SHOWS, FALLIBLE, Type::Temp => {
        ValText "val_text"(source: String), InputText "input_text"(items: Items), AskText "ask_text"(),
        ReadTextWith "read_text_with"(reader: Just(Type::Function)),
    }
    Machine, SHOWS, SURE, Type::Value => { Argument "argument"(function: Just(Type::Str), index: Number) }
    Machine, COMPUTES, FALLIBLE, Type::Datum => { NextDatum "next_datum"() }
    Machine, SHOWS, FALLIBLE, Type::Place => { FindLine "find_line"(target: Number), GoBack "go_back"(), Retry "retry"() }
    Machine, SHOWS, SURE, Type::Bool => { IsDeleted "is_deleted"(line: Number), IsTrapping "is_trapping"() }
    Lending, SHOWS, FALLIBLE, Type::Bool => { AssignThroughArguments "assign_through_arguments"() }

    // Numbers.
    Method, PURE, SURE, REAL => {
        Pow "pow"(x: Number, power: Number), Sin "sin"(x: Number), Cos "cos"(x: Number), Tan "tan"(x: Number),
        Asn "asn"(x: Number), Acs "acs"(x: Number), Atn "atn"(x: Number),
        Ln "ln"(x: Number), Exp "exp"(x: Number), Sqr "sqr"(x: Number),
    }
    Method, PURE, SURE, None => {
        Floor "int"(x: Number), Abs "abs"(x: Number), Sgn "sgn"(x: Number),
        And "and"(x: Scalar, test: Just(Type::Bool)), Or "or"(x: Number, test: Just(Type::Bool)),
        Quotient "quotient"(x: Number, y: Number), Modulo "modulo"(x: Number, y: Number),
        DividedEvenly "over"(x: Number, y: Number),
    }
    Method, PURE, FALLIBLE, None => { Ok "ok"(x: Number) }
    Method, PURE, FALLIBLE, Type::Bool => {
        Equals "equals"(x: Number, y: Number), DiffersFrom "differs_from"(x: Number, y: Number),
        IsBelow "is_below"(x: Number, y: Number), IsAtMost "is_at_most"(x: Number, y: Number),
        IsAbove "is_above"(x: Number, y: Number), IsAtLeast "is_at_least"(x: Number, y: Number),
        IsMultipleOf "is_multiple_of"(x: Number, y: Number),
    }
    Method, PURE, SURE, Type::Bool => {
        IsTrue "is_true"(x: Number), Contains "contains"(range: Just(Type::Steps), x: Compared),
    }
    Method, PURE, SURE, INT => { ToI32 "to_i32"(x: Number) }
    Free, PURE, SURE, INT => {
        IntFrom "i32::from"(x: Number), IntAbs "i32::abs"(x: Number), Signum "i32::signum"(x: Number),
        UpTo "up_to"(limit: Number), DownTo "down_to"(limit: Number),
    }
    Free, PURE, SURE, WHOLE => { WholeFrom "Whole::from"(x: Number) }
    Free, PURE, SURE, REAL => {
        Num "num"(x: Number), NumberFrom "Number::from"(x: Number), Integer "Number::integer"(x: Number),
        Fault "Number::from"(report: Just(Type::Report)),
    }
    Free, PURE, SURE, Type::Value => { ValueFrom "Value::from"(x: Scalar) }
    Method, PURE, FALLIBLE, REAL => { Number "number"(value: Just(Type::Value)) }
    Method, PURE, FALLIBLE, Type::Temp => { Text "text"(value: Just(Type::Value)) }

    // Arrays and strings.
    Method, PURE, FALLIBLE, REAL => { Get "get"(array: Variable, subscripts: Subscripts) }
    Method, PURE, FALLIBLE, Type::Slot => { Slot "slot"(array: Variable, subscripts: Subscripts) }
    Method, PURE, FALLIBLE, Type::Unit => { Admits "admits"(array: Variable, subscripts: Subscripts) }
    Method, WRITES, FALLIBLE, Type::Unit => { Set "set"(array: Variable, subscripts: Subscripts, value: Number) }
    Method, PURE, FALLIBLE, Type::Slice => {
        GetText "get"(text: Variable), Character "character"(text: String, index: Number),
        Element "element"(text: Variable, subscripts: Subscripts), Row "row"(text: Variable, subscripts: Subscripts),
        Section "section"(text: Variable, subscripts: Subscripts, first: Bound, last: Bound),
        Slice "slice"(text: String, first: Bound, last: Bound),
    }
    Method, PURE, FALLIBLE, Type::Part => {
        Locate "locate"(text: Variable, subscripts: Subscripts),
        LocateRow "locate_row"(text: Variable, subscripts: Subscripts),
        LocateSection "locate_section"(text: Variable, subscripts: Subscripts, first: Bound, last: Bound),
    }
    Free, PURE, FALLIBLE, Type::Part => { Narrow "narrow"(part: Just(Type::Part), first: Bound, last: Bound) }
    Member, PURE, SURE, INT => { StartOf "start"(part: Just(Type::Part)), LineOf "line"(place: Just(Type::Place)) }
    Method, WRITES, SURE, Type::Unit => {
        Overwrite "overwrite"(text: Variable, part: Just(Type::Part), value: String),
        OverwriteFrom "overwrite_from"(text: Variable, part: Just(Type::Part), source: Just(Type::Part)),
    }
    Method, PURE, SURE, INT => { Code "code"(text: String), Length "length"(text: String) }
    Method, PURE, SURE, Type::Bool => {
        IsEmpty "is_empty"(text: String), Precedes "precedes"(text: String, other: String),
        Follows "follows"(text: String, other: String),
    }
    Method, PURE, SURE, Type::Slice => { AsRef "as_ref"(text: String), AsSlice "as_slice"(text: String) }
    Method, PURE, SURE, Type::Temp => { ToTemp "to_temp"(text: String) }
    Free, PURE, SURE, Type::Temp => { Join "join"(parts: Just(Type::List)) }
    Free, PURE, FALLIBLE, Type::Static => { Chr "chr"(code: Number) }

    // Loops.
    Method, WRITES, FALLIBLE, Type::Bool => {
        Start "start"(record: Just(Type::Loop), counter: Changed, first: Number, last: Number, step: Number, body: Just(Type::Place)),
        Next "next"(record: Just(Type::Loop), counter: Changed),
    }
    Method, WRITES, SURE, Type::Unit => {
        Note "note"(record: Just(Type::Loop), last: Number, step: Number, body: Just(Type::Place)),
    }
    Method, PURE, SURE, Type::Place => { Body "body"(record: Just(Type::Loop)) }
    Method, PURE, SURE, REAL => { LastValue "value"(values: Just(Type::Steps)) }
    Method, PURE, SURE, Type::Steps => {
        Rev "rev"(values: Just(Type::Steps)), StepBy "step_by"(values: Just(Type::Steps), step: Number),
    }
    Free, PURE, SURE, Type::Steps => {
        Counting "counting"(first: Number, last: Number, step: Number),
        WholeSteps "Whole::steps"(first: Number, last: Number, step: Number),
        NumberSteps "Number::steps"(first: Number, last: Number, step: Number),
    }

    // What goes into PRINT, tapes and DATA.
    Free, PURE, SURE, Type::Item => {
        At "at"(row: Number, column: Number), Tab "tab"(column: Number), Stream "stream"(channel: Number),
        Ink "ink"(colour: Number), Paper "paper"(colour: Number), Flash "flash"(setting: Number),
        Bright "bright"(setting: Number), Inverse "inverse"(setting: Number), Over "over"(setting: Number),
    }
    Method, PURE, SURE, Type::Content => { OnRamDisk "on_ram_disk"(content: Just(Type::Content)) }
    Free, PURE, SURE, Type::Content => {
        Program "Content::program"(), ProgramFrom "Content::program_from"(first: Number),
        ScreenContent "Content::screen"(), ArrayContent "Content::array"(name: Just(Type::Str)),
        CodeContent "Content::code"(start: Bound, length: Bound),
    }
    Free, PURE, SURE, Type::Datum => { RealDatum "Datum::Real"(x: Number), Formula "Datum::Formula"(index: Number) }
    Method, PURE, SURE, Type::Value => { DatumValue "value"(datum: Just(Type::Datum)) }
    Free, PURE, SURE, Type::Omitted => { Default "Default::default"() }

    // What only the quick version of a loop has.
    Free, PURE, FALLIBLE, Type::Never => { GiveUp "quick::give_up"() }
    Free, PURE, FALLIBLE, INT => {
        QuickInteger "quick::integer"(x: Number), QuickByte "quick::byte"(x: Number), QuickSum "quick::sum"(x: Number, y: Number),
        QuickDifference "quick::difference"(x: Number, y: Number), QuickProduct "quick::product"(x: Number, y: Number),
        QuickQuotient "quick::quotient"(x: Number, y: Number), QuickRemainder "quick::remainder"(x: Number, y: Number),
        QuickEvenQuotient "quick::even_quotient"(x: Number, y: Number),
    }
    Machine, COMPUTES, SURE, INT => { PeekScreen "peek_screen"(address: Number) }
    Machine, COMPUTES, SURE, Type::Unit => { PokeScreen "poke_screen"(address: Number, value: Number) }
    Method, PURE, FALLIBLE, REAL => {
        Formed "formed"(lanes: Number),
        LanesAlong "lanes"(array: Just(Type::Array), passes: Number, first: Subscripts, last: Subscripts),
    }
    Method, WRITES, SURE, Type::Unit => {
        SetLanes "set_lanes"(array: Just(Type::Array), passes: Number, first: Just(Type::Slot), lanes: Number),
        SetLane "set_lane"(array: Just(Type::Array), passes: Number, slot: Just(Type::Slot), lanes: Number, index: Number),
    }
    Method, PURE, SURE, INT => { LaneCounter "counter"(passes: Number, index: Number) }
    Method, PURE, SURE, REAL => {
        LanesOf "each"(passes: Number, numbers: Just(Type::List)), LanesAll "all"(passes: Number, x: Number),
        Lane "lane"(lanes: Number, index: Number),
    }

    // What only a port has. It also calls those above that do not take the variables.
    Machine, SHOWS, FALLIBLE, Type::Unit => {
        Wait "wait_ms"(time: Number), ClearMachine "clear"(), ClearMachineTo "clear_to"(ramtop: Number),
        RestartMachine "restart"(), LostVariable "lost_variable"(name: Just(Type::Str)),
        PokeGraphic "poke_graphic"(letter: String, offset: Number, value: Number),
        RandomizeUsr "randomize_usr"(address: Number), ClearPrompt "clear_prompt"(),
        SaveBytes "save_bytes"(name: String, content: Just(Type::Content)),
        LoadBytes "load_bytes"(name: String, content: Just(Type::Content)),
        VerifyBytes "verify_bytes"(name: String, content: Just(Type::Content)),
    }
    Machine, COMPUTES, FALLIBLE, Type::Unit => { Poll "poll"(), Define "define"(name: Just(Type::Str), value: Anything) }
    Lending, SHOWS, FALLIBLE, INT => {
        CallCodeWith "usr_with"(address: Number), PeekWith "peek_with"(address: Number),
        AddressOf "address_of"(name: Just(Type::Str)),
    }
    Lending, SHOWS, FALLIBLE, Type::Unit => {
        PokeWith "poke_with"(address: Number, value: Number),
        LocateText "locate_argument"(function: Just(Type::Str), index: Number, name: Just(Type::Str), offset: Number),
    }
    Lending, SHOWS, FALLIBLE, Type::Bool => { CopyArgument "copy_argument"(target: Just(Type::Str), source: Just(Type::Str)) }
    Machine, COMPUTES, FALLIBLE, FLOAT => { FloatArgument "number_argument"(function: Just(Type::Str), index: Number) }
    Machine, COMPUTES, FALLIBLE, Type::Temp => { TextArgument "text_argument"(function: Just(Type::Str), index: Number) }
    Method, PURE, SURE, INT => { TextOffset "offset"(text: String, subscripts: Subscripts) }
    Machine, COMPUTES, SURE, Type::Unit => {
        OnError "on_error"(handler: Just(Type::Place)), EndGoSub "end_go_sub"(),
        KeepReturn "go_sub"(back: Just(Type::Place)), ResumeAfter "resume_after"(line: Number, statement: Number),
    }
    Machine, SHOWS, FALLIBLE, Type::Never => { NoSuchJump "no_such_jump"(line: Number) }
    Machine, SHOWS, FALLIBLE, INT => {
        InputInteger "input_integer"(items: Items), AskInteger "ask_integer"(), CallCode "usr"(address: Number),
        PeekFrom "peek_from"(address: Number, line: Number, statement: Number),
    }
    Machine, SHOWS, FALLIBLE, FLOAT => { InputFloat "input_number"(items: Items), AskFloat "ask_number"() }
    Machine, COMPUTES, FALLIBLE, FLOAT => { FloatVal "val"(source: String) }
    Machine, SHOWS, FALLIBLE, Type::Temp => { InputString "input_text"(items: Items), AskString "ask_text"() }
    Machine, COMPUTES, FALLIBLE, Type::Temp => { TextVal "val_text"(source: String) }
    Free, PURE, SURE, FLOAT => {
        FloatFrom "f64::from"(x: Number), FloatAbs "f64::abs"(x: Number), FloatFloor "floor"(x: Number),
        FloatMax "f64::max"(x: Number, y: Number), FloatMin "f64::min"(x: Number, y: Number),
        Divide "divide"(x: Number, y: Number), FloatPow "pow"(x: Number, power: Number),
        FloatSin "sin"(x: Number), FloatCos "cos"(x: Number), FloatTan "tan"(x: Number),
        FloatAsn "asn"(x: Number), FloatAcs "acs"(x: Number), FloatAtn "atn"(x: Number),
        FloatLn "ln"(x: Number), FloatExp "exp"(x: Number), FloatSqr "sqr"(x: Number),
    }
    Free, PURE, SURE, INT => {
        FloorToInt "int"(x: Number), Round "round"(x: Number), Sign "sgn"(x: Number),
        IntMax "i32::max"(x: Number, y: Number), IntMin "i32::min"(x: Number, y: Number),
        IntQuotient "quotient"(x: Number, y: Number), IntModulo "modulo"(x: Number, y: Number),
    }
    Machine, COMPUTES, FALLIBLE, INT => {
        DigitVal "val_digit"(source: String), MissingNumber "failed_number"(report: Just(Type::Report)),
    }
    Machine, COMPUTES, FALLIBLE, Type::Temp => { MissingText "failed_text"(report: Just(Type::Report)) }
    Free, PURE, SURE, Type::Steps => { FloatSteps "steps"(first: Number, last: Number, step: Number) }
    Free, PURE, SURE, Type::Array => {
        NewArray "Array::new"(bounds: Subscripts), ArrayOf "Array::of"(bounds: Subscripts, values: Just(Type::List)),
        NewRow "Row::new"(bounds: Subscripts), RowOf "Row::of"(bounds: Subscripts, values: Just(Type::List)),
        NewGrid "Grid::new"(bounds: Subscripts), GridOf "Grid::of"(bounds: Subscripts, values: Just(Type::List)),
    }
    Free, PURE, SURE, Type::Temp => {
        TextFrom "Text::from"(text: String), TextOfCode "chr"(code: Number), TextOfNumber "digits"(x: Number),
        OnlyIf "only_if"(text: String, test: Just(Type::Bool)), NewTextArray "Text::array"(bounds: Subscripts),
        TextArrayOf "Text::array_of"(bounds: Subscripts, rows: Just(Type::List)),
    }
    Method, PURE, SURE, Type::Temp => {
        Clone "clone"(text: String), TextGet "get"(text: String, subscripts: Subscripts),
        TextCharacter "char_at"(text: String, subscripts: Subscripts),
        TextSlice "slice"(text: String, span: Just(Type::Steps)),
    }
    Method, WRITES, SURE, Type::Unit => {
        TextAssign "assign"(text: Variable, value: String),
        TextSet "set"(text: Variable, subscripts: Subscripts, value: String),
        TextSetSlice "set_slice"(text: Variable, span: Just(Type::Steps), value: String),
        TextSetSection "set_row_slice"(text: Variable, row: Subscripts, span: Just(Type::Steps), value: String),
        SetBody "set_body"(record: Just(Type::Loop), body: Just(Type::Place)), ForgetBody "forget_body"(record: Just(Type::Loop)),
        KeepLimit "set_limit"(record: Just(Type::Loop), last: Number, step: Number),
    }
    Method, CHANGES, SURE, Type::Bool => {
        StartLoop "start"(record: Just(Type::Loop), counter: Changed, first: Number, last: Number, step: Number),
        NextPass "next"(record: Just(Type::Loop), counter: Changed),
    }
    Method, PURE, SURE, Type::Bool => { HasBody "has_body"(record: Just(Type::Loop)) }
    Free, PURE, SURE, Type::Loop => { RunningLoop "Loop::running"(last: Number, step: Number) }
}

impl Routine {
    pub fn parameter_names(self) -> impl Iterator<Item = &'static str> {
        self.signature().parameters.iter().map(|(name, _)| *name)
    }
}

impl Takes {
    pub fn accepts(self, ty: Type) -> bool {
        match self {
            Takes::Number => ty.is_number(),
            Takes::String => ty.is_string(),
            Takes::Scalar | Takes::Compared => ty.is_number() || ty.is_string(),
            Takes::Variable => matches!(ty, Type::Text | Type::Array),
            Takes::Anything => Takes::Scalar.accepts(ty) || ty == Type::Array,
            Takes::Changed => matches!(ty, Type::Text | Type::Array | Type::Number(_)),
            Takes::Items => {
                Takes::Scalar.accepts(ty) || matches!(ty, Type::Str | Type::Item | Type::Tuple)
            }
            Takes::Subscripts => {
                ty.is_number() || matches!(ty, Type::Tuple | Type::List | Type::Slot)
            }
            Takes::Bound => ty.is_number() || ty == Type::Omitted,
            Takes::Just(wanted) => ty == wanted,
        }
    }
}
