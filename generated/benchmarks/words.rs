// words, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit words.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    w_text: Text,
    t_text: Text,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => start,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn start(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Bubble sort of 200 words in a string array, n times over
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 DIM w$(200,8)
    zx.dim(&mut v.w_text, (200, 8))?;
    // 40 LET seed=1: LET swaps=0
    let mut seed = 1;
    let mut swaps = Whole::from(0);
    // 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.rounds, 1) {
        // 60 FOR i=1 TO 200
        for i in 1..201 {
            // 70 FOR j=1 TO 8
            for j in 1..9 {
                // 80 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
                let seed_2 = seed * 75 + 74;
                seed = seed_2 % 65537;
                // 90 LET w$(i,j)=CHR$ (65+INT (seed/2521))
                v.w_text.overwrite(v.w_text.locate((i, j))?, chr(65 + seed / 2521)?);
                // 100 NEXT j
            }
            // 110 NEXT i
        }
        // 120 FOR i=199 TO 1 STEP -1
        for i in (1..200).rev() {
            // 130 FOR j=1 TO i
            for j in 1..i + 1 {
                // 140 IF w$(j)>w$(j+1) THEN LET t$=w$(j): LET w$(j)=w$(j+1): LET w$(j+1)=t$: LET swaps=swaps+1
                if v.w_text.row(j)?.follows(v.w_text.row(j + 1)?) {
                    zx.assign(&mut v.t_text, v.w_text.row(j)?)?;
                    v.w_text.overwrite_from(v.w_text.locate_row(j)?, v.w_text.locate_row(j + 1)?);
                    v.w_text.overwrite(v.w_text.locate_row(j + 1)?, &v.t_text);
                    swaps += 1;
                }
                // 150 NEXT j
            }
            // 160 NEXT i
        }
        // 170 NEXT r
    }
    // 180 PRINT swaps
    zx.println(swaps)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "words",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n:\0\xEABubble sort of 200 words in a string array, n times over\r\0\x14\x0E\0\
            \xEE\"Rounds? \";n\r\0\x1E\x17\0\xE9w$(200\x0E\0\0\xC8\0\0,8\x0E\0\0\x08\0\0)\r\0(\x1D\0\
            \xF1seed=1\x0E\0\0\x01\0\0:\xF1swaps=0\x0E\0\0\0\0\0\r\x002\r\0\xEBr=1\x0E\0\0\x01\0\0\xCC\
            n\r\0<\x15\0\xEBi=1\x0E\0\0\x01\0\0\xCC200\x0E\0\0\xC8\0\0\r\0F\x13\0\xEBj=1\x0E\0\0\x01\
            \0\0\xCC8\x0E\0\0\x08\0\0\r\0PH\0\xF1seed=seed*75\x0E\0\0K\0\0+74\x0E\0\0J\0\0:\xF1seed=\
            seed-\xBA(seed/65537\x0E\x91\0\0\x80\0)*65537\x0E\x91\0\0\x80\0\r\0Z(\0\xF1w$(i,j)=\xC2(\
            65\x0E\0\0A\0\0+\xBA(seed/2521\x0E\0\0\xD9\t\0))\r\0d\x03\0\xF3j\r\0n\x03\0\xF3i\r\0x\x1E\
            \0\xEBi=199\x0E\0\0\xC7\0\0\xCC1\x0E\0\0\x01\0\0\xCD-1\x0E\0\0\x01\0\0\r\0\x82\r\0\xEBj=\
            1\x0E\0\0\x01\0\0\xCCi\r\0\x8C[\0\xFAw$(j)>w$(j+1\x0E\0\0\x01\0\0)\xCB\xF1t$=w$(j):\xF1w\
            $(j)=w$(j+1\x0E\0\0\x01\0\0):\xF1w$(j+1\x0E\0\0\x01\0\0)=t$:\xF1swaps=swaps+1\x0E\0\0\x01\
            \0\0\r\0\x96\x03\0\xF3j\r\0\xA0\x03\0\xF3i\r\0\xAA\x03\0\xF3r\r\0\xB4\x07\0\xF5swaps\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 26 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(66851); }
        5 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        6 { zx.at(50, 1).spend(43004).poll()?; } 7 { zx.at(60, 1).spend(44746).poll()?; }
        8 { zx.spend(142_904); } 10 { zx.at(90, 1); } 13 { zx.spend(32488); }
        14 { zx.at(120, 1).spend(49115).poll()?; } 15 { zx.at(140, 1).spend(50880); }
        16 { zx.at(140, 2).spend(98727); } 17 { zx.at(140, 3); } 18 { zx.at(140, 4); }
        24 { _held.release(); #[allow(unused)] let zx = _zx; } 24 { zx.at(180, 1).spend(8188); }
        25 { zx.at(180, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("w$", &mut self.w_text);
            see("t$", &mut self.t_text);
        }
    }
}
