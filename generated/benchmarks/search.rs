// search, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit search.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    searches: Whole,
    t_text: Text,
    w_text: Text,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => start_10,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn start_10(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Count the places where each of n slices of a text occurs in it
    // 20 INPUT "Searches? ";n
    v.searches = zx.input_whole(v, "Searches? ")?;
    // 30 LET t$="": LET seed=1
    zx.assign(&mut v.t_text, b"")?;
    let mut seed = 1;
    // 40 FOR i=1 TO 4000
    for _ in 1..4001 {
        // 50 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
        let seed_2 = seed * 75 + 74;
        seed = seed_2 % 65537;
        // 60 LET t$=t$+"ACGT"(1+INT (seed/16385))
        zx.append(&mut v.t_text, b"ACGT".character(1 + seed / 16385)?)?;
        // 70 NEXT i
    }
    // 80 LET found=0: LET start=1: LET size=3
    let mut found = Whole::from(0);
    let mut start = 1;
    let mut size = 3;
    // 90 FOR r=1 TO n
    for _ in Whole::steps(1, v.searches, 1) {
        // 100 LET w$=t$(start TO start+size-1)
        zx.assign(&mut v.w_text, v.t_text.slice(start, start + size - 1)?)?;
        // 110 FOR i=1 TO LEN t$-size+1
        for i in 1..v.t_text.length() - size + 2 {
            // 120 IF t$(i TO i+size-1)=w$ THEN LET found=found+1
            if v.w_text == v.t_text.slice(i, i + size - 1)? {
                found += 1;
            }
            // 130 NEXT i
        }
        // 140 LET start=start+1: IF start>3900 THEN LET start=1
        start += 1;
        if start > 3900 {
            start = 1;
        }
        // 150 LET size=size+1: IF size>8 THEN LET size=3
        size += 1;
        if size > 8 {
            size = 3;
        }
        // 160 NEXT r
    }
    // 170 PRINT found
    zx.println(found)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "search",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n@\0\xEACount the places where each of n slices of a text occurs in it\r\0\x14\
            \x10\0\xEE\"Searches? \";n\r\0\x1E\x15\0\xF1t$=\"\":\xF1seed=1\x0E\0\0\x01\0\0\r\0(\x16\0\
            \xEBi=1\x0E\0\0\x01\0\0\xCC4000\x0E\0\0\xA0\x0F\0\r\x002H\0\xF1seed=seed*75\x0E\0\0K\0\0\
            +74\x0E\0\0J\0\0:\xF1seed=seed-\xBA(seed/65537\x0E\x91\0\0\x80\0)*65537\x0E\x91\0\0\x80\0\
            \r\0<+\0\xF1t$=t$+\"ACGT\"(1\x0E\0\0\x01\0\0+\xBA(seed/16385\x0E\0\0\x01@\0))\r\0F\x03\0\
            \xF3i\r\0P,\0\xF1found=0\x0E\0\0\0\0\0:\xF1start=1\x0E\0\0\x01\0\0:\xF1size=3\x0E\0\0\x03\
            \0\0\r\0Z\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0d!\0\xF1w$=t$(start\xCCstart+size-1\x0E\0\0\
            \x01\0\0)\r\0n\x1C\0\xEBi=1\x0E\0\0\x01\0\0\xCC\xB1t$-size+1\x0E\0\0\x01\0\0\r\0x.\0\xFA\
            t$(i\xCCi+size-1\x0E\0\0\x01\0\0)=w$\xCB\xF1found=found+1\x0E\0\0\x01\0\0\r\0\x82\x03\0\xF3\
            i\r\0\x8C6\0\xF1start=start+1\x0E\0\0\x01\0\0:\xFAstart>3900\x0E\0\0<\x0F\0\xCB\xF1start\
            =1\x0E\0\0\x01\0\0\r\0\x96/\0\xF1size=size+1\x0E\0\0\x01\0\0:\xFAsize>8\x0E\0\0\x08\0\0\xCB\
            \xF1size=3\x0E\0\0\x03\0\0\r\0\xA0\x03\0\xF3r\r\0\xAA\x07\0\xF5found\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start_10 30 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13701); }
        2 { zx.at(30, 1).spend(50614); } 3 { zx.creates(3, "seed", 30, 2)?; }
        4 { zx.creates(4, "i", 40, 1)?; zx.creates(5, "for i", 40, 1)?; }
        4 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        5 { zx.spend(136_412); } 7 { zx.at(60, 1); }
        9 { _held.release(); #[allow(unused)] let zx = _zx; }
        9 { zx.creates(6, "found", 80, 1)?; zx.spend(57555); }
        10 { zx.creates(7, "start", 80, 2)?; } 11 { zx.creates(8, "size", 80, 3)?; }
        12 { zx.creates(9, "r", 90, 1)?; zx.creates(10, "for r", 90, 1)?; }
        12 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        13 { zx.at(100, 1).spend(109_744).poll()?; }
        14 { let mut _done = Done::default(); if let Ok(_q11) = quick::integer(found) { let _q11 = zx .ahead( &mut _done, 74149, 1..v.t_text.length() - size + 2, _q11, #[inline(always)] |zx, _q12, mut _q11| { zx.at(120, 1).spend(58401); if v.w_text == v.t_text.slice(_q12, _q12 + size - 1)? { zx.spend(15748); _q11 = quick::sum(_q11, 1)?; } Ok(_q11) }, ); #[allow(unused_assignments)] { found = Whole::from(_q11); } } }
        15 { if _done.is_all { break; } else if _done.skips() { continue; } }
        15 { zx.at(120, 1).spend(58401); } 16 { zx.spend(15748); } 19 { zx.spend(60477); }
        21 { zx.spend(9415); } 25 { zx.spend(9381); }
        28 { _held.release(); #[allow(unused)] let zx = _zx; } 28 { zx.at(170, 1).spend(8188); }
        29 { zx.at(170, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.searches);
            see("t$", &mut self.t_text);
            see("w$", &mut self.w_text);
        }
    }
}
