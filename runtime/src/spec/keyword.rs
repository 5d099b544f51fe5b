//! The keywords of all the machines, and how tightly their operators bind.

use crate::spec::codes::{FIRST_GRAPHIC, FIRST_KEYWORD};
use crate::spec::model::Model;

/// The ROM's priorities. The higher binds tighter, and equals go from left to right.
pub mod priority {
    pub const OR: u8 = 2;
    pub const AND: u8 = 3;
    pub const NOT: u8 = 4;
    pub const COMPARISON: u8 = 5;
    pub const ADDITION: u8 = 6;
    pub const MULTIPLICATION: u8 = 8;
    pub const NEGATION: u8 = 9;
    pub const POWER: u8 = 10;
    pub const FUNCTION: u8 = 16;
}

/// The code between a number's digits and its five hidden bytes.
pub const fn number_mark(model: Model) -> u8 {
    model.spec().syntax.number_mark
}

macro_rules! keywords {
    ($($name:ident = $spelling:literal, $ts2068:literal, $zx81:literal;)*) => {
        /// A word or sign that a machine stores as one code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword {
            $($name,)*
        }

        impl Keyword {
            pub const ALL: &[Keyword] = &[$(Keyword::$name,)*];
        }

        const TABLE: &[(&str, u8, u8)] = &[$(($spelling, $ts2068, $zx81),)*];
    };
}

// The spelling, the colour machines' code and the ZX81's code. 0 means that they lack it.
keywords! {
    Rnd = "RND", 165, 64;
    Inkey = "INKEY$", 166, 65;
    Pi = "PI", 167, 66;
    Fn = "FN", 168, 0;
    Point = "POINT", 169, 0;
    Screen = "SCREEN$", 170, 0;
    Attr = "ATTR", 171, 0;
    At = "AT", 172, 193;
    Tab = "TAB", 173, 194;
    ValText = "VAL$", 174, 0;
    Code = "CODE", 175, 196;
    Val = "VAL", 176, 197;
    Len = "LEN", 177, 198;
    Sin = "SIN", 178, 199;
    Cos = "COS", 179, 200;
    Tan = "TAN", 180, 201;
    Asn = "ASN", 181, 202;
    Acs = "ACS", 182, 203;
    Atn = "ATN", 183, 204;
    Ln = "LN", 184, 205;
    Exp = "EXP", 185, 206;
    Int = "INT", 186, 207;
    Sqr = "SQR", 187, 208;
    Sgn = "SGN", 188, 209;
    Abs = "ABS", 189, 210;
    Peek = "PEEK", 190, 211;
    In = "IN", 191, 0;
    Usr = "USR", 192, 212;
    Str = "STR$", 193, 213;
    Chr = "CHR$", 194, 214;
    Not = "NOT", 195, 215;
    Bin = "BIN", 196, 0;
    Or = "OR", 197, 217;
    And = "AND", 198, 218;
    LessOrEqual = "<=", 199, 219;
    GreaterOrEqual = ">=", 200, 220;
    NotEqual = "<>", 201, 221;
    Line = "LINE", 202, 0;
    Then = "THEN", 203, 222;
    To = "TO", 204, 223;
    Step = "STEP", 205, 224;
    DefFn = "DEF FN", 206, 0;
    Cat = "CAT", 207, 0;
    Format = "FORMAT", 208, 0;
    Move = "MOVE", 209, 0;
    Erase = "ERASE", 210, 0;
    Open = "OPEN #", 211, 0;
    Close = "CLOSE #", 212, 0;
    Merge = "MERGE", 213, 0;
    Verify = "VERIFY", 214, 0;
    Beep = "BEEP", 215, 0;
    Circle = "CIRCLE", 216, 0;
    Ink = "INK", 217, 0;
    Paper = "PAPER", 218, 0;
    Flash = "FLASH", 219, 0;
    Bright = "BRIGHT", 220, 0;
    Inverse = "INVERSE", 221, 0;
    Over = "OVER", 222, 0;
    Out = "OUT", 223, 0;
    LPrint = "LPRINT", 224, 225;
    LList = "LLIST", 225, 226;
    Stop = "STOP", 226, 227;
    Read = "READ", 227, 0;
    Data = "DATA", 228, 0;
    Restore = "RESTORE", 229, 0;
    New = "NEW", 230, 230;
    Border = "BORDER", 231, 0;
    Continue = "CONTINUE", 232, 232;
    Dim = "DIM", 233, 233;
    Rem = "REM", 234, 234;
    For = "FOR", 235, 235;
    GoTo = "GO TO", 236, 236;
    GoSub = "GO SUB", 237, 237;
    Input = "INPUT", 238, 238;
    Load = "LOAD", 239, 239;
    List = "LIST", 240, 240;
    Let = "LET", 241, 241;
    Pause = "PAUSE", 242, 242;
    Next = "NEXT", 243, 243;
    Poke = "POKE", 244, 244;
    Print = "PRINT", 245, 245;
    Plot = "PLOT", 246, 246;
    Run = "RUN", 247, 247;
    Save = "SAVE", 248, 248;
    Randomize = "RANDOMIZE", 249, 249;
    If = "IF", 250, 250;
    Cls = "CLS", 251, 251;
    Draw = "DRAW", 252, 0;
    Clear = "CLEAR", 253, 253;
    Return = "RETURN", 254, 254;
    Copy = "COPY", 255, 255;
    Delete = "DELETE", 12, 0;
    OnErr = "ON ERR", 123, 0;
    Stick = "STICK", 124, 0;
    Sound = "SOUND", 125, 0;
    Free = "FREE", 126, 0;
    Reset = "RESET", 127, 0;
    To48k = "SPECTRUM", 163, 0;
    Play = "PLAY", 164, 0;
    Power = "**", 0, 216;
    Slow = "SLOW", 0, 228;
    Fast = "FAST", 0, 229;
    Scroll = "SCROLL", 0, 231;
    Unplot = "UNPLOT", 0, 252;
}

const fn by_code(model: Model) -> [Option<Keyword>; 256] {
    let mut keywords = [None; 256];
    let mut index = 0;
    while index < Keyword::ALL.len() {
        if let Some(code) = Keyword::ALL[index].code(model) {
            keywords[code as usize] = Some(Keyword::ALL[index]);
        }
        index += 1;
    }
    keywords
}

impl Keyword {
    pub fn from_code(model: Model, code: u8) -> Option<Keyword> {
        static TS2068: [Option<Keyword>; 256] = by_code(Model::Ts2068);
        static SPECTRUM: [Option<Keyword>; 256] = by_code(Model::Spectrum);
        static SPECTRUM_128: [Option<Keyword>; 256] = by_code(Model::Spectrum128);
        static ZX81: [Option<Keyword>; 256] = by_code(Model::Zx81);
        let keywords = match model {
            Model::Ts2068 => &TS2068,
            Model::Spectrum => &SPECTRUM,
            Model::Spectrum128 => &SPECTRUM_128,
            Model::Zx81 => &ZX81,
        };
        keywords[code as usize]
    }

    /// Those that the machine has.
    pub fn of(model: Model) -> impl Iterator<Item = Keyword> {
        Keyword::ALL.iter().copied().filter(move |keyword| keyword.code(model).is_some())
    }

    /// `None` if the machine lacks this keyword.
    pub const fn code(self, model: Model) -> Option<u8> {
        let (_, colour, zx81) = TABLE[self as usize];
        // The TS2068's own keywords took the codes of characters, and the 128K's those of graphics.
        let code = match (model, colour) {
            (Model::Zx81, _) => zx81,
            (Model::Spectrum | Model::Spectrum128, ..FIRST_GRAPHIC) => 0,
            (Model::Spectrum | Model::Ts2068, FIRST_GRAPHIC..FIRST_KEYWORD) => 0,
            (Model::Ts2068 | Model::Spectrum | Model::Spectrum128, _) => colour,
        };
        if code == 0 { None } else { Some(code) }
    }

    /// As the machine lists it, without the spaces around it.
    pub const fn spelling(self, model: Model) -> &'static str {
        match (model, self) {
            (Model::Zx81, Keyword::GoTo) => "GOTO",
            (Model::Zx81, Keyword::GoSub) => "GOSUB",
            (Model::Zx81, Keyword::Continue) => "CONT",
            (Model::Zx81, Keyword::Randomize) => "RAND",
            _ => TABLE[self as usize].0,
        }
    }

    /// Whether a statement can begin with it.
    pub const fn is_command(self) -> bool {
        use Keyword::*;
        let (_, ts2068, _) = TABLE[self as usize];
        ts2068 >= TABLE[DefFn as usize].1
            || matches!(self, Delete | OnErr | Sound | Reset | To48k | Play)
            || matches!(self, Slow | Fast | Scroll | Unplot)
    }

    /// Whether it is spelled with signs, and not with letters.
    pub const fn is_sign(self) -> bool {
        !TABLE[self as usize].0.as_bytes()[0].is_ascii_alphabetic()
    }

    /// Whether a listing shows a space before it, where there is not one already.
    pub const fn has_space_before(self) -> bool {
        use Keyword::*;
        self.is_command() || matches!(self, Or | And | Line | Then | To | Step | Stick | Free)
    }

    /// Whether a listing shows a space after it.
    pub const fn has_space_after(self) -> bool {
        use Keyword::*;
        !matches!(
            self,
            Rnd | Inkey | Pi | LessOrEqual | GreaterOrEqual | NotEqual | Power | Open | Close
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_machine_has_its_own_keywords_under_distinct_codes() {
        for (model, count) in [
            (Model::Ts2068, 97),
            (Model::Spectrum, 91),
            (Model::Spectrum128, 93),
            (Model::Zx81, 65),
        ] {
            let found = (0..=255).filter_map(|code| Some((code, Keyword::from_code(model, code)?)));
            assert_eq!(found.clone().count(), count);
            assert!(found.into_iter().all(|(code, keyword)| keyword.code(model) == Some(code)));
        }
    }
}
