//! The price in processor cycles of each small job that a ROM does. See docs/pace.md.
//!
//! The transpiler adds up the jobs that the text decides, and runtime calls charge the rest.

use crate::data::number::Number;
use crate::spec::model::Model;

macro_rules! jobs {
    ($($name:ident = $ts2068:literal, $spectrum:literal, $zx81:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Job {
            $($name,)*
        }

        impl Job {
            pub const ALL: &[Job] = &[$(Job::$name,)*];

            #[inline]
            pub const fn cycles(self, model: Model) -> u32 {
                let [ts2068, spectrum, zx81] = match self {
                    $(Job::$name => [$ts2068, $spectrum, $zx81],)*
                };
                match model {
                    Model::Ts2068 => ts2068,
                    Model::Spectrum => spectrum,
                    Model::Zx81 => zx81,
                }
            }
        }
    };
}

impl Job {
    /// Turning a number into digits. Those far from 1 are first scaled by a power of ten.
    pub(crate) fn formatting(number: Number) -> Job {
        const SCALED_FROM: f64 = (1 << 27) as f64;
        match number.to_f64().abs() {
            0.0 => Job::FormatZero,
            0.125..1.0 => Job::FormatFraction,
            size @ 1.0..SCALED_FROM if size == f64::from(size as u32) => Job::FormatWhole,
            1.0..SCALED_FROM => Job::FormatMixed,
            _ => Job::FormatScaled,
        }
    }
}

// The TS2068's, the Spectrum's and the ZX81's price. The fit rewrites the numbers.
jobs! {
    // Reading the text.
    Line = 426, 442, 976;
    Space = 167, 145, 0;
    Digit = 15, 24, 136;
    QuotedCharacter = 116, 122, 114;
    Bracket = 1465, 1448, 559;
    NameLetter = 427, 457, 276;
    // Searching: the price of each thing that is passed over.
    PassLine = 249, 249, 246;
    PassStatement = 631, 599, 0;
    PassCharacter = 117, 118, 0;
    PassVariable = 281, 280, 267;
    PassNameLetter = 28, 26, 32;
    // Operands.
    Literal = 1777, 2232, 1477;
    TextLiteral = 2417, 2475, 1382;
    Variable = 2775, 3263, 2215;
    Element = 2074, 2603, 2296;
    TextVariable = 4375, 4494, 2465;
    Parameter = 2748, 3780, 0;
    Subscript = 3985, 3431, 2454;
    SliceBound = 2142, 1552, 1070;
    Round = 6895, 6839, 131;
    // Operators.
    AddWhole = 1316, 786, 1872;
    AddFraction = 2358, 1814, 1823;
    SubtractWhole = 1884, 1294, 2276;
    SubtractFraction = 3392, 2845, 2403;
    MultiplyWhole = 2581, 2038, 4924;
    MultiplyFraction = 6537, 5977, 5227;
    DivideWhole = 8934, 8447, 7195;
    DivideFraction = 8325, 7776, 7043;
    CompareWhole = 2840, 2209, 2906;
    CompareFraction = 4698, 4117, 3289;
    Power = 385410, 381106, 348341;
    Logic = 1679, 1135, 241;
    Sign = 2481, 2250, 1570;
    Join = 3813, 3013, 3353;
    CompareText = 1323, 1732, 3685;
    // Functions.
    IntOfWhole = 4065, 4020, 3520;
    IntOfFraction = 4687, 4572, 3805;
    Pi = 4269, 4844, 4173;
    Rnd = 48854, 49914, 39149;
    Sqr = 388100, 384829, 351711;
    Sin = 148634, 148590, 132056;
    Tan = 305921, 303078, 271938;
    Asn = 628108, 621384, 569414;
    Atn = 212933, 210784, 193861;
    Ln = 234661, 232997, 213874;
    Exp = 145988, 144937, 130708;
    Peek = 4525, 4431, 3745;
    Attr = 5751, 5186, 0;
    Screen = 9395, 8634, 0;
    Inkey = 2700, 3316, 1099;
    Chr = 8294, 7328, 4304;
    Code = 2046, 2337, 3499;
    Str = 6506, 6218, 8758;
    Fn = 244, 453, 0;
    Argument = 1202, 0, 0;
    // VAL, and its conversion of digits.
    Val = 9076, 8259, 5122;
    ValCharacter = 410, 362, 225;
    CheckSyntax = 912, 887, 545;
    Convert = 6103, 5969, 2065;
    ConvertDigit = 7564, 7397, 11336;
    ConvertDecimal = 22452, 22269, 22111;
    ConvertExponent = 30042, 29484, 92193;
    // Assignment.
    Assign = 1892, 1646, 1664;
    AssignElement = 1086, 895, 1718;
    AssignText = 7422, 6258, 7664;
    AssignSlice = 4884, 4482, 4975;
    FindData = 341, 716, 0;
    DataItem = 1472, 1220, 0;
    // Statements.
    Rem = 930, 877, 208;
    Skip = 1026, 600, 0;
    Let = 2536, 2099, 355;
    Read = 1149, 979, 0;
    Dim = 6530, 5338, 3675;
    If = 2705, 2150, 732;
    For = 22073, 20790, 20303;
    NextWhole = 7403, 7201, 8512;
    NextFraction = 10155, 9917, 7890;
    GoRound = 4006, 3876, 3870;
    GoTo = 3392, 2623, 1083;
    GoSub = 4487, 3898, 1822;
    Print = 2352, 2095, 207;
    Input = 6007, 5350, 0;
    Colour = 4837, 4329, 0;
    Plot = 6024, 4781, 2444;
    Draw = 6072, 5664, 0;
    Beep = 48889, 47091, 0;
    Poke = 5549, 4114, 1671;
    OtherStatement = 3412, 2668, 754;
    // The items of PRINT and INPUT.
    PrintValue = 0, 0, 0;
    Ask = 0, 0, 0;
    At = 4755, 3600, 2686;
    Tab = 1650, 1132, 1378;
    ColourItem = 2568, 2149, 0;
    StreamItem = 3051, 2919, 0;
    Separator = 327, 404, 183;
    // Charged as the program runs: strings and digits.
    MoveByte = 21, 32, 41;
    DimByte = 22, 42, 42;
    FormatZero = 3840, 3423, 0;
    FormatWhole = 26630, 25829, 350073;
    FormatMixed = 27268, 26388, 371245;
    FormatFraction = 46281, 44360, 375252;
    FormatScaled = 80697, 79013, 393899;
    StrCharacter = 3345, 2682, 0;
    // The screen.
    Character = 1705, 1606, 404;
    BlockGraphic = 331, 293, 0;
    ControlCode = 626, 567, 0;
    PassKeyword = 153, 153, 104;
    PassGlyph = 194, 167, 0;
    ScrollRow = 6508, 6504, 0;
    ClearRow = 6288, 6319, 0;
    Clearing = 1014, 1009, 0;
    Pixel = 669, 665, 0;
    ArcTest = 128283, 117318, 0;
    ArcStart = 285203, 286355, 0;
    Curve = 689708, 671434, 0;
    Chord = 77858, 77251, 0;
    ListCode = 921, 700, 609;
    KeyFound = 3606, 2762, 261;
    EditorKey = 3542, 3579, 3357;
    PrinterRow = 8027, 8341, 0;
    Start = 303717, 271175, 344500;
    // The ZX81's display file.
    FindRow = 0, 0, 13;
    PassCell = 0, 0, 25;
    Resize = 0, 0, 1779;
    ShiftByte = 0, 0, 21;
    ClearCell = 0, 0, 325;
}
