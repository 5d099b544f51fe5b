//! Addresses of the system variables, under the names that the machines' manuals give them.
//! Those at the top level are common to the TS2068 and the Spectrum.

/// The addresses of the variables that every machine has.
pub struct Sysvars {
    /// From the first to the last that the runtime follows.
    pub all: std::ops::Range<u16>,
    pub err_nr: u16,
    pub err_sp: u16,
    pub ppc: u16,
    pub e_ppc: u16,
    pub vars: u16,
    pub dest: u16,
    pub e_line: u16,
    pub ch_add: u16,
    pub nxtlin: u16,
    pub oldppc: u16,
    pub stkbot: u16,
    pub stkend: u16,
    pub seed: u16,
    pub frames: u16,
}

/// Gathers them from the constants of the module that it stands in.
macro_rules! common {
    () => {
        pub const COMMON: Sysvars = Sysvars {
            all: ALL,
            err_nr: ERR_NR,
            err_sp: ERR_SP,
            ppc: PPC,
            e_ppc: E_PPC,
            vars: VARS,
            dest: DEST,
            e_line: E_LINE,
            ch_add: CH_ADD,
            nxtlin: NXTLIN,
            oldppc: OLDPPC,
            stkbot: STKBOT,
            stkend: STKEND,
            seed: SEED,
            frames: FRAMES,
        };
    };
}

common!();
const ALL: std::ops::Range<u16> = KSTATE..ts2068::ERRLN + 2;
pub const PRBUFF: u16 = 23296;
pub const KSTATE: u16 = 23552;
pub const LAST_K: u16 = 23560;
pub const REPDEL: u16 = 23561;
pub const REPPER: u16 = 23562;
pub const DEFADD: u16 = 23563;
pub const TVDATA: u16 = 23566;
pub const STRMS: u16 = 23568;
pub const CHARS: u16 = 23606;
pub const RASP: u16 = 23608;
pub const ERR_NR: u16 = 23610;
pub const FLAGS: u16 = 23611;
pub const TV_FLAG: u16 = 23612;
pub const ERR_SP: u16 = 23613;
pub const MODE: u16 = 23617;
pub const NEWPPC: u16 = 23618;
pub const NSPPC: u16 = 23620;
pub const PPC: u16 = 23621;
pub const SUBPPC: u16 = 23623;
pub const BORDCR: u16 = 23624;
pub const E_PPC: u16 = 23625;
pub const VARS: u16 = 23627;
pub const DEST: u16 = 23629;
pub const CHANS: u16 = 23631;
pub const CURCHL: u16 = 23633;
pub const PROG: u16 = 23635;
pub const NXTLIN: u16 = 23637;
pub const DATADD: u16 = 23639;
pub const E_LINE: u16 = 23641;
pub const K_CUR: u16 = 23643;
pub const CH_ADD: u16 = 23645;
pub const WORKSP: u16 = 23649;
pub const STKBOT: u16 = 23651;
pub const STKEND: u16 = 23653;
pub const MEM: u16 = 23656;
pub const FLAGS2: u16 = 23658;
pub const DF_SZ: u16 = 23659;
pub const OLDPPC: u16 = 23662;
pub const OSPPC: u16 = 23664;
pub const T_ADDR: u16 = 23668;
pub const SEED: u16 = 23670;
pub const FRAMES: u16 = 23672;
pub const UDG: u16 = 23675;
pub const COORDS: u16 = 23677;
pub const P_POSN: u16 = 23679;
pub const PR_CC: u16 = 23680;
pub const ECHO_E: u16 = 23682;
pub const DF_CC: u16 = 23684;
pub const DF_CCL: u16 = 23686;
pub const S_POSN: u16 = 23688;
pub const S_POSNL: u16 = 23690;
pub const SCR_CT: u16 = 23692;
pub const ATTR_P: u16 = 23693;
pub const ATTR_T: u16 = 23695;
pub const MASK_T: u16 = 23696;
pub const P_FLAG: u16 = 23697;
pub const MEMBOT: u16 = 23698;
pub const RAMTOP: u16 = 23730;
pub const P_RAMT: u16 = 23732;

/// What the TS2068 adds.
pub mod ts2068 {
    pub const ERRLN: u16 = 23734;
    /// Set in ERRLN by ON ERR GO TO.
    pub const ARMED: u16 = 0x8000;
    /// Set in ERRLN from a trapped error until ON ERR CONTINUE.
    pub const HANDLING: u16 = 0x4000;
    pub const ERRC: u16 = 23736;
    pub const ERRS: u16 = 23738;
    pub const ERRT: u16 = 23739;
    pub const SYSCON: u16 = 23740;
    pub const MSTBOT: u16 = 23744;
    pub const ARSBUF: u16 = 23748;
    /// Not 0 once the ROM has moved the program out of the way of the second display file.
    pub const VIDMOD: u16 = 23746;
}

/// What the 128K keeps in place of a printer buffer.
pub mod spectrum128 {
    use super::{COMMON, PRBUFF, Sysvars};

    pub const ALL: Sysvars = Sysvars { all: PRBUFF..COMMON.all.end, ..COMMON };

    /// The code that switches its ROMs, which every statement runs.
    pub const PAGING_CODE: std::ops::Range<u16> = PRBUFF..23384;
    /// The routines of the printer's channel.
    pub const PIN: u16 = 23343;
    pub const POUT: u16 = 23348;
    /// What the ROM keeps writing to port 32765.
    pub const BANK_M: u16 = 23388;
    pub const RAMRST: u16 = 23389;
    pub const BAUD: u16 = 23391;
    pub const COL: u16 = 23395;
    pub const WIDTH: u16 = 23396;
    pub const TVPARS: u16 = 23397;
    pub const SFNEXT: u16 = 23427;
    pub const SFSPACE: u16 = 23429;
    pub const RNFIRST: u16 = 23444;
    pub const RNSTEP: u16 = 23446;
    /// Not a variable: the address in bank 7 of the first entry in the RAM disk's catalogue.
    pub const CATALOGUE: u16 = 0xEBEC;
}

pub mod zx81 {
    use super::Sysvars;

    common!();
    const ALL: std::ops::Range<u16> = ERR_NR..16509;
    pub const ERR_NR: u16 = 16384;
    pub const FLAGS: u16 = 16385;
    pub const ERR_SP: u16 = 16386;
    pub const RAMTOP: u16 = 16388;
    pub const MODE: u16 = 16390;
    pub const PPC: u16 = 16391;
    pub const VERSN: u16 = 16393;
    pub const E_PPC: u16 = 16394;
    pub const D_FILE: u16 = 16396;
    pub const DF_CC: u16 = 16398;
    pub const VARS: u16 = 16400;
    pub const DEST: u16 = 16402;
    pub const E_LINE: u16 = 16404;
    pub const CH_ADD: u16 = 16406;
    pub const STKBOT: u16 = 16410;
    pub const STKEND: u16 = 16412;
    pub const MEM: u16 = 16415;
    pub const DF_SZ: u16 = 16418;
    pub const LAST_K: u16 = 16421;
    pub const DEBOUNCE: u16 = 16423;
    pub const MARGIN: u16 = 16424;
    pub const NXTLIN: u16 = 16425;
    pub const OLDPPC: u16 = 16427;
    pub const T_ADDR: u16 = 16432;
    pub const SEED: u16 = 16434;
    pub const FRAMES: u16 = 16436;
    pub const COORDS: u16 = 16438;
    pub const PR_CC: u16 = 16440;
    pub const S_POSN: u16 = 16441;
    pub const CDFLAG: u16 = 16443;
    pub const PRBUFF: u16 = 16444;
    pub const MEMBOT: u16 = 16477;
}
