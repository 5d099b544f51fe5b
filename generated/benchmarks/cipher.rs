// cipher, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit cipher.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    m_text: Text,
    c_text: Text,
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
    // 10 REM Encipher a message n times, building each copy letter by letter
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 LET m$="PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS AND SEND IT BY THE NIGHT TRAIN"
    zx.assign(
        &mut v.m_text,
        b"PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS AND SEND IT BY THE NIGHT TRAIN",
    )?;
    // 40 LET total=0
    let mut total = Whole::from(0);
    // 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.rounds, 1) {
        // 60 LET c$=""
        zx.assign(&mut v.c_text, b"")?;
        // 70 FOR i=1 TO LEN m$
        for i in 1..v.m_text.length() + 1 {
            // 80 LET k=CODE m$(i)
            let mut k = v.m_text.character(i)?.code();
            // 90 IF k<>32 THEN LET k=k+7: IF k>90 THEN LET k=k-26
            if k != 32 {
                k += 7;
                if k > 90 {
                    k -= 26;
                }
            }
            // 100 LET c$=c$+CHR$ k
            zx.append(&mut v.c_text, chr(k)?)?;
            // 110 NEXT i
        }
        // 120 LET m$=c$
        zx.assign(&mut v.m_text, &v.c_text)?;
        // 130 IF m$(1)<"N" THEN LET total=total+1
        if v.m_text.character(1)?.precedes(b"N") {
            total += 1;
        }
        // 140 NEXT r
    }
    // 150 PRINT total
    zx.println(total)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "cipher",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nA\0\xEAEncipher a message n times, building each copy letter by letter\r\0\x14\
            \x0E\0\xEE\"Rounds? \";n\r\0\x1EM\0\xF1m$=\"PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS \
            AND SEND IT BY THE NIGHT TRAIN\"\r\0(\x0F\0\xF1total=0\x0E\0\0\0\0\0\r\x002\r\0\xEBr=1\x0E\
            \0\0\x01\0\0\xCCn\r\0<\x07\0\xF1c$=\"\"\r\0F\x0F\0\xEBi=1\x0E\0\0\x01\0\0\xCC\xB1m$\r\0P\
            \n\0\xF1k=\xAFm$(i)\r\0Z3\0\xFAk\xC932\x0E\0\0 \0\0\xCB\xF1k=k+7\x0E\0\0\x07\0\0:\xFAk>9\
            0\x0E\0\0Z\0\0\xCB\xF1k=k-26\x0E\0\0\x1A\0\0\r\0d\n\0\xF1c$=c$+\xC2k\r\0n\x03\0\xF3i\r\0\
            x\x07\0\xF1m$=c$\r\0\x82&\0\xFAm$(1\x0E\0\0\x01\0\0)<\"N\"\xCB\xF1total=total+1\x0E\0\0\x01\
            \0\0\r\0\x8C\x03\0\xF3r\r\0\x96\x07\0\xF5total\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 23 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(59544); } 3 { zx.creates(3, "total", 40, 1)?; }
        4 { zx.creates(4, "r", 50, 1)?; zx.creates(5, "for r", 50, 1)?; }
        4 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        5 { zx.at(60, 1).spend(62657).poll()?; }
        6 { zx.creates(7, "i", 70, 1)?; zx.creates(8, "for i", 70, 1)?; }
        7 { zx.creates(9, "k", 80, 1)?; zx.at(80, 1).spend(83325); } 9 { zx.spend(24480); }
        11 { zx.spend(13533); } 14 { zx.at(100, 1); } 16 { zx.at(120, 1).spend(37197); }
        17 { zx.at(130, 1); } 18 { zx.spend(14456); }
        21 { _held.release(); #[allow(unused)] let zx = _zx; } 21 { zx.at(150, 1).spend(7542); }
        22 { zx.at(150, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("m$", &mut self.m_text);
            see("c$", &mut self.c_text);
        }
    }
}
