// tables, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit tables.bas

use bas2rs_runtime::names::spectrum::SCR_CT;
use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    s_text: Text,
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
    // 10 REM Scroll the multiplication tables up the screen n times
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 FOR r=1 TO n
    for r in Whole::steps(1, v.rounds, 1) {
        // 40 FOR a=1 TO 12
        for a in 1..=12 {
            // 50 POKE 23692,255
            zx.poke(SCR_CT, 255)?;
            // 60 FOR b=1 TO 12: PRINT a;" times ";b;TAB 14;"is ";a*b+r: NEXT b
            for b in 1..=12 {
                zx.println((a, " times ", b, tab(14), "is ", a * b + r))?;
            }
            // 70 NEXT a
        }
        // 80 NEXT r
    }
    // 90 LET sum=0
    let mut sum = Whole::from(0);
    // 100 FOR y=0 TO 20: FOR x=0 TO 31
    for row in 0..=20 {
        for column in 0..=31 {
            // 110 LET s$=SCREEN$ (y,x): LET sum=sum+CODE s$
            let value = zx.screen(row, column)?;
            zx.assign(&mut v.s_text, &value)?;
            sum += v.s_text.code();
            // 120 NEXT x: NEXT y
        }
    }
    // 130 CLS: PRINT sum
    zx.cls()?;
    zx.println(sum)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "tables",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n8\0\xEAScroll the multiplication tables up the screen n times\r\0\x14\x0E\0\xEE\
            \"Rounds? \";n\r\0\x1E\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0(\x14\0\xEBa=1\x0E\0\0\x01\0\0\
            \xCC12\x0E\0\0\x0C\0\0\r\x002\x17\0\xF423692\x0E\0\0\x8C\\\0,255\x0E\0\0\xFF\0\0\r\0<<\0\
            \xEBb=1\x0E\0\0\x01\0\0\xCC12\x0E\0\0\x0C\0\0:\xF5a;\" times \";b;\xAD14\x0E\0\0\x0E\0\0\
            ;\"is \";a*b+r:\xF3b\r\0F\x03\0\xF3a\r\0P\x03\0\xF3r\r\0Z\r\0\xF1sum=0\x0E\0\0\0\0\0\r\0\
            d(\0\xEBy=0\x0E\0\0\0\0\0\xCC20\x0E\0\0\x14\0\0:\xEBx=0\x0E\0\0\0\0\0\xCC31\x0E\0\0\x1F\0\
            \0\r\0n\x18\0\xF1s$=\xAA(y,x):\xF1sum=sum+\xAFs$\r\0x\x06\0\xF3x:\xF3y\r\0\x82\x07\0\xFB\
            :\xF5sum\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 21 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.spend(27514); } 3 { zx.at(30, 1).spend(40463).poll()?; }
        4 { zx.at(50, 1).spend(51550).poll()?; } 6 { zx.at(60, 2).spend(49303).poll()?; }
        10 { zx.spend(36684); } 12 { zx.at(100, 1).spend(44165).poll()?; }
        13 { zx.at(110, 1).spend(71825).poll()?; } 18 { zx.at(130, 1).spend(10943); }
        19 { zx.at(130, 2); } 20 { zx.at(130, 2); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("s$", &mut self.s_text);
        }
    }
}
