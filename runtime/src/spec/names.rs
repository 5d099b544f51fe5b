//! Names for the numbers that programs give to INK, PEEK and POKE.

use super::model::{Family, Model};

macro_rules! named {
    ($table:ident: $($name:ident = $value:literal),* $(,)?) => {
        $(pub const $name: i32 = $value;)*

        #[doc(hidden)]
        pub const $table: &[(&str, i32)] = &[$((stringify!($name), $value)),*];
    };
}

/// The colours of INK, PAPER and BORDER.
pub mod colours {
    named! {
        COLOURS: BLACK = 0, BLUE = 1, RED = 2, MAGENTA = 3, GREEN = 4, CYAN = 5, YELLOW = 6, WHITE = 7,
        TRANSPARENT = 8, CONTRAST = 9,
    }
}

/// The system variables of the Spectrum and the TS2068, as their manuals name them.
pub mod spectrum {
    named! {
        ADDRESSES: KSTATE = 23552, LAST_K = 23560, REPDEL = 23561, REPPER = 23562, CHARS = 23606,
        CHARS_HIGH = 23607, RASP = 23608, PIP = 23609, ERR_NR = 23610, FLAGS = 23611, TV_FLAG = 23612,
        ERR_SP = 23613, ERR_SP_HIGH = 23614, MODE = 23617, BORDCR = 23624, VARS = 23627,
        VARS_HIGH = 23628, PROG = 23635, PROG_HIGH = 23636, E_LINE = 23641, E_LINE_HIGH = 23642,
        FLAGS2 = 23658, DF_SZ = 23659, SEED = 23670, SEED_HIGH = 23671, FRAMES = 23672,
        FRAMES_MIDDLE = 23673, FRAMES_HIGH = 23674, UDG = 23675, UDG_HIGH = 23676, COORDS_X = 23677,
        COORDS_Y = 23678, DF_CC = 23684, DF_CC_HIGH = 23685, S_POSN_COLUMN = 23688, S_POSN_LINE = 23689,
        SCR_CT = 23692, ATTR_P = 23693, MASK_P = 23694, ATTR_T = 23695, MASK_T = 23696, P_FLAG = 23697,
        RAMTOP = 23730, RAMTOP_HIGH = 23731, P_RAMT = 23732, P_RAMT_HIGH = 23733,
        DEFADD_HIGH = 23564, NXTLIN_HIGH = 23638, DEFADD = 23563, K_DATA = 23565, TVDATA = 23566, STRMS = 23568, LIST_SP = 23615, NEWPPC = 23618,
        NSPPC = 23620, PPC = 23621, SUBPPC = 23623, E_PPC = 23625, DEST = 23629, CHANS = 23631,
        CURCHL = 23633, NXTLIN = 23637, DATADD = 23639, K_CUR = 23643, CH_ADD = 23645, X_PTR = 23647,
        WORKSP = 23649, STKBOT = 23651, STKEND = 23653, BREG = 23655, MEM = 23656, S_TOP = 23660,
        OLDPPC = 23662, OSPPC = 23664, FLAGX = 23665, STRLEN = 23666, T_ADDR = 23668, P_POSN = 23679,
        PR_CC = 23680, ECHO_E = 23682, DFCCL = 23686, SPOSNL = 23690, MEMBOT = 23698, NMIADD = 23728,
        BANK_M = 23388, BAUD = 23391, COL = 23395, WIDTH = 23396, SFNEXT = 23427, SFSPACE = 23429,
    }
}

/// Those of the ZX81.
pub mod zx81 {
    named! {
        ADDRESSES: ERR_NR = 16384, FLAGS = 16385, ERR_SP = 16386, ERR_SP_HIGH = 16387, RAMTOP = 16388,
        RAMTOP_HIGH = 16389, MODE = 16390, D_FILE = 16396, D_FILE_HIGH = 16397, DF_CC = 16398,
        DF_CC_HIGH = 16399, VARS = 16400, VARS_HIGH = 16401, E_LINE = 16404, E_LINE_HIGH = 16405,
        DF_SZ = 16418, LAST_K = 16421, LAST_K_HIGH = 16422, MARGIN = 16424, SEED = 16434,
        SEED_HIGH = 16435, FRAMES = 16436, FRAMES_HIGH = 16437, COORDS_X = 16438, COORDS_Y = 16439,
        S_POSN_COLUMN = 16441, S_POSN_LINE = 16442, CDFLAG = 16443,
        PPC = 16391, VERSN = 16393, E_PPC = 16394, DEST = 16402, CH_ADD = 16406, X_PTR = 16408,
        STKBOT = 16410, STKEND = 16412, BERG = 16414, MEM = 16415, S_TOP = 16419, DEBOUNCE = 16423,
        NXTLIN = 16425, OLDPPC = 16427, FLAGX = 16429, STRLEN = 16430, T_ADDR = 16432, PR_CC = 16440,
        NXTLIN_HIGH = 16426, PRBUFF = 16444, MEMBOT = 16477,
    }
}

#[doc(hidden)]
pub fn system_variables(model: Model) -> &'static [(&'static str, i32)] {
    match model.family() {
        Family::Colour => spectrum::ADDRESSES,
        Family::Zx81 => zx81::ADDRESSES,
    }
}
