// catch, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit catch.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    key: Text,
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
    // 10 REM Catch the falling stars: INKEY$ and a user-defined graphic
    // 20 FOR i=0 TO 7: READ bits: POKE USR "a"+i,bits: NEXT i
    for i in 0..=7 {
        let bits = zx.read_integer()?;
        let address = zx.graphic_address(b"a")? + i;
        zx.poke(address, bits)?;
    }
    // 30 DATA …
    // 40 BORDER 1: PAPER 0: INK 7: CLS
    zx.border(BLUE)?;
    zx.paper(BLACK)?;
    zx.ink(WHITE)?;
    zx.cls()?;
    // 50 LET bat=14: LET caught=0
    let mut bat = Whole::from(14);
    let mut caught = Whole::from(0);
    // 60 FOR s=1 TO 10
    for _ in 1..=10 {
        // 70 PRINT AT 0,0;"5 left, 8 right";TAB 22;"Caught ";caught
        zx.println((at(0, 0), "5 left, 8 right", tab(22), "Caught ", caught))?;
        // 80 LET star=6+INT (RND*20)
        let star = 6 + zx.rnd_below(20);
        // 90 FOR y=2 TO 20
        for row in 2..=20 {
            // 100 LET k$=INKEY$
            let value = zx.inkey()?;
            zx.assign(&mut v.key, value)?;
            // 110 LET bat=bat+(k$="8" AND bat<27)-(k$="5" AND bat>0)
            bat = bat + i32::from(v.key == b"8" && bat < 27) - i32::from(v.key == b"5" && bat > 0);
            // 120 PRINT AT y-1,star;" ";AT y,star; INK 6;"\a";AT 21,bat; INK 4;" ▀▀▀ "
            zx.println((
                at(row - 1, star), " ", at(row, star), ink(YELLOW), "{A}", at(21, bat), ink(GREEN),
                " ▀▀▀ ",
            ))?;
            // 130 PAUSE 3
            zx.pause(3)?;
            // 140 NEXT y
        }
        // 150 PRINT AT 20,star;" "
        zx.println((at(20, star), " "))?;
        // 160 IF ABS (star-bat-2)<2 THEN LET caught=caught+1: BEEP .05,24: GO TO 180
        if (star - bat - 2).abs() < 2 {
            caught += 1;
            zx.beep(0.05, 24)?;
        } else {
            // 170 BEEP .2,-12
            zx.beep(0.2, -12)?;
        }
        // 180 NEXT s
    }
    // 190 PRINT AT 0,29;caught;AT 10,6;"You caught ";caught;" of 10."
    zx.println((at(0, 29), caught, at(10, 6), "You caught ", caught, " of 10."))?;
    zx.end()
}

// 30 DATA
const DATA_30: [i32; 8] = [16, 16, 254, 124, 56, 108, 68, 0];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "catch",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        keys: "58",
        draws: true,
        data: &[(30, &Datum::integers(DATA_30))],
        text: b"\0\n<\0\xEACatch the falling stars: INKEY$ and a user-defined graphic\r\0\x14)\0\
            \xEBi=0\x0E\0\0\0\0\0\xCC7\x0E\0\0\x07\0\0:\xE3bits:\xF4\xC0\"a\"+i,bits:\xF3i\r\0\x1EK\0\
            \xE416\x0E\0\0\x10\0\0,16\x0E\0\0\x10\0\0,254\x0E\0\0\xFE\0\0,124\x0E\0\0|\0\0,56\x0E\0\0\
            8\0\0,108\x0E\0\0l\0\0,68\x0E\0\0D\0\0,0\x0E\0\0\0\0\0\r\0(\x1D\0\xE71\x0E\0\0\x01\0\0:\xDA\
            0\x0E\0\0\0\0\0:\xD97\x0E\0\0\x07\0\0:\xFB\r\x002\x1E\0\xF1bat=14\x0E\0\0\x0E\0\0:\xF1ca\
            ught=0\x0E\0\0\0\0\0\r\0<\x14\0\xEBs=1\x0E\0\0\x01\0\0\xCC10\x0E\0\0\n\0\0\r\0F?\0\xF5\xAC\
            0\x0E\0\0\0\0\0,0\x0E\0\0\0\0\0;\"5 left, 8 right\";\xAD22\x0E\0\0\x16\0\0;\"Caught \
            \";caught\r\0P\x1C\0\xF1star=6\x0E\0\0\x06\0\0+\xBA(\xA5*20\x0E\0\0\x14\0\0)\r\0Z\x14\0\xEB\
            y=2\x0E\0\0\x02\0\0\xCC20\x0E\0\0\x14\0\0\r\0d\x06\0\xF1k$=\xA6\r\0n4\0\xF1bat=bat+(k$=\"\
            8\"\xC6bat<27\x0E\0\0\x1B\0\0)-(k$=\"5\"\xC6bat>0\x0E\0\0\0\0\0)\r\0xI\0\xF5\xACy-1\x0E\0\
            \0\x01\0\0,star;\" \";\xACy,star;\xD96\x0E\0\0\x06\0\0;\"\x90\";\xAC21\x0E\0\0\x15\0\0,b\
            at;\xD94\x0E\0\0\x04\0\0;\" \x83\x83\x83 \"\r\0\x82\t\0\xF23\x0E\0\0\x03\0\0\r\0\x8C\x03\
            \0\xF3y\r\0\x96\x14\0\xF5\xAC20\x0E\0\0\x14\0\0,star;\" \"\r\0\xA0S\0\xFA\xBD(star-bat-2\
            \x0E\0\0\x02\0\0)<2\x0E\0\0\x02\0\0\xCB\xF1caught=caught+1\x0E\0\0\x01\0\0:\xD7.05\x0E|L\
            \xCC\xCC\xCE,24\x0E\0\0\x18\0\0:\xEC180\x0E\0\0\xB4\0\0\r\0\xAA\x14\0\xD7.2\x0E~L\xCC\xCC\
            \xCD,-12\x0E\0\0\x0C\0\0\r\0\xB4\x03\0\xF3s\r\0\xBEK\0\xF5\xAC0\x0E\0\0\0\0\0,29\x0E\0\0\
            \x1D\0\0;caught;\xAC10\x0E\0\0\n\0\0,6\x0E\0\0\x06\0\0;\"You caught \";caught;\" \
            of 10.\"\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 33 { 1 { zx.spend(27773); } 2 { zx.at(20, 2).spend(43396).poll()?; }
        3 { zx.at(20, 3); } 6 { zx.at(40, 1).spend(74531); } 7 { zx.at(40, 2); } 8 { zx.at(40, 3); }
        9 { zx.at(40, 4); } 13 { zx.at(70, 1).spend(45369).poll()?; } 14 { zx.spend(103_094); }
        16 { zx.at(100, 1).spend(32572).poll()?; } 18 { zx.spend(133_454); } 19 { zx.at(120, 1); }
        20 { zx.at(130, 1); } 22 { zx.at(150, 1).spend(18224); } 23 { zx.spend(83363); }
        24 { zx.spend(23436); } 25 { zx.at(160, 3); } 0.05 { 0.0500000000174623 }
        28 { zx.at(170, 1); } 31 { zx.at(190, 1).spend(40729); } 32 { zx.at(190, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("k$", &mut self.key);
        }
    }
}
