// pattern, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit pattern.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    patterns: Whole,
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
    // 10 REM Draw n patterns of lines, dots and rings, and count the last one's pixels
    // 20 INPUT "Patterns? ";n
    v.patterns = zx.input_whole(v, "Patterns? ")?;
    // 30 FOR r=1 TO n
    for r in Whole::steps(1, v.patterns, 1) {
        // 40 CLS: LET k=r-8*INT (r/8)
        zx.cls()?;
        let k = r.modulo(8);
        // 50 FOR x=k TO 255 STEP 8
        for x in Whole::steps(k, 255, 8) {
            // 60 PLOT x,0: DRAW 255-2*x,175
            zx.plot(x, 0)?;
            zx.draw(255 - 2 * x, 175)?;
            // 70 NEXT x
        }
        // 80 FOR y=k TO 175 STEP 8
        for y in Whole::steps(k, 175, 8) {
            // 90 PLOT 0,y: DRAW OVER 1;255,175-2*y
            zx.plot(0, y)?;
            zx.pen(over(1))?;
            zx.draw(255, 175 - 2 * y)?;
            // 100 FOR x=0 TO 255 STEP 4: PLOT x,y: NEXT x
            for x in (0..=255).step_by(4) {
                zx.plot(x, y)?;
            }
            // 110 NEXT y
        }
        // 120 FOR i=1 TO 8: CIRCLE 128,88,10*i+k: NEXT i
        for i in 1..=8 {
            zx.circle(128, 88, 10 * i + k)?;
        }
        // 130 NEXT r
    }
    // 140 LET lit=0
    let mut lit = Whole::from(0);
    // 150 FOR y=0 TO 175: FOR x=0 TO 255: LET lit=lit+POINT (x,y): NEXT x: NEXT y
    for y in 0..=175 {
        for x in 0..=255 {
            lit += zx.point(x, y)?;
        }
    }
    // 160 CLS: PRINT lit
    zx.cls()?;
    zx.println(lit)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "pattern",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        draws: true,
        text: b"\0\nK\0\xEADraw n patterns of lines, dots and rings, and count the last \
            one's pixels\r\0\x14\x10\0\xEE\"Patterns? \";n\r\0\x1E\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\
            \0(\x1C\0\xFB:\xF1k=r-8\x0E\0\0\x08\0\0*\xBA(r/8\x0E\0\0\x08\0\0)\r\x002\x17\0\xEBx=k\xCC\
            255\x0E\0\0\xFF\0\0\xCD8\x0E\0\0\x08\0\0\r\0<*\0\xF6x,0\x0E\0\0\0\0\0:\xFC255\x0E\0\0\xFF\
            \0\0-2\x0E\0\0\x02\0\0*x,175\x0E\0\0\xAF\0\0\r\0F\x03\0\xF3x\r\0P\x17\0\xEBy=k\xCC175\x0E\
            \0\0\xAF\0\0\xCD8\x0E\0\0\x08\0\0\r\0Z3\0\xF60\x0E\0\0\0\0\0,y:\xFC\xDE1\x0E\0\0\x01\0\0\
            ;255\x0E\0\0\xFF\0\0,175\x0E\0\0\xAF\0\0-2\x0E\0\0\x02\0\0*y\r\0d%\0\xEBx=0\x0E\0\0\0\0\0\
            \xCC255\x0E\0\0\xFF\0\0\xCD4\x0E\0\0\x04\0\0:\xF6x,y:\xF3x\r\0n\x03\0\xF3y\r\0x7\0\xEBi=\
            1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0:\xD8128\x0E\0\0\x80\0\0,88\x0E\0\0X\0\0,10\x0E\0\0\
            \n\0\0*i+k:\xF3i\r\0\x82\x03\0\xF3r\r\0\x8C\r\0\xF1lit=0\x0E\0\0\0\0\0\r\0\x96@\0\xEBy=0\
            \x0E\0\0\0\0\0\xCC175\x0E\0\0\xAF\0\0:\xEBx=0\x0E\0\0\0\0\0\xCC255\x0E\0\0\xFF\0\0:\xF1l\
            it=lit+\xA9(x,y):\xF3x:\xF3y\r\0\xA0\x07\0\xFB:\xF5lit\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 30 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13701); }
        2 { zx.spend(27514); } 3 { zx.at(40, 1).spend(82505).poll()?; }
        6 { zx.at(60, 1).spend(47124).poll()?; } 7 { zx.at(60, 2); } 9 { zx.spend(30908); }
        10 { zx.at(90, 1).spend(82416).poll()?; } 11 { zx.at(90, 2); }
        14 { zx.at(100, 2).spend(30055).poll()?; } 17 { zx.spend(27822); }
        18 { zx.at(120, 2).spend(36844).poll()?; } 21 { zx.spend(36924); }
        23 { zx.at(150, 1).spend(44631).poll()?; } 24 { zx.at(150, 3).spend(47629).poll()?; }
        27 { zx.at(160, 1).spend(11505); } 28 { zx.at(160, 2); } 29 { zx.at(160, 2); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.patterns);
        }
    }
}
