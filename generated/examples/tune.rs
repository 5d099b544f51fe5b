// tune, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit tune.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {}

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
fn start(zx: &mut Machine, _v: &mut Variables) -> Result<Place> {
    // 10 REM Frere Jacques with BEEP, then a chord on the TS2068's sound chip
    // 20 BORDER 5: PAPER 7: CLS
    zx.border(CYAN)?;
    zx.paper(WHITE)?;
    zx.cls()?;
    // 30 PRINT AT 1,9;"Frere Jacques"
    zx.println((at(1, 9), "Frere Jacques"))?;
    // 40 LET column=0
    let mut column = Whole::from(0);
    // 50 FOR p=1 TO 4
    for p in 1..=4 {
        // 60 FOR r=1 TO 2
        for _ in 1..=2 {
            // 70 RESTORE 190+10*p: READ notes
            zx.restore(190 + 10 * p)?;
            let notes = zx.read_integer()?;
            // 80 FOR n=1 TO notes
            for _ in 1..=notes {
                // 90 READ pitch,beats
                let pitch = zx.read_integer()?;
                let beats = zx.read_integer()?;
                // 100 PRINT AT 14-pitch,column; INK p;"█"
                zx.println((at(14 - pitch, column), ink(p), "█"))?;
                // 110 BEEP beats/5,pitch: LET column=column+1
                zx.beep(Number::from(beats) / 5, pitch)?;
                column += 1;
                // 120 NEXT n
            }
            // 130 NEXT r
        }
        // 140 NEXT p
    }
    // 150 SOUND 0,165;1,1;2,78;3,1;4,25;5,1;7,56
    zx.sound(0, 165)?;
    zx.sound(1, 1)?;
    zx.sound(2, 78)?;
    zx.sound(3, 1)?;
    zx.sound(4, 25)?;
    zx.sound(5, 1)?;
    zx.sound(7, 56)?;
    // 160 FOR v=15 TO 0 STEP -1
    for v_ in (0..=15).rev() {
        // 170 SOUND 8,v;9,v;10,v: PAUSE 6
        zx.sound(8, v_)?;
        zx.sound(9, v_)?;
        zx.sound(10, v_)?;
        zx.pause(6)?;
        // 180 NEXT v
    }
    // 200 DATA …
    // 210 DATA …
    // 220 DATA …
    // 230 DATA …
    zx.end()
}

// 200 DATA
const DATA_200: [i32; 9] = [4, 0, 2, 2, 2, 4, 2, 0, 2];
// 210 DATA
const DATA_210: [i32; 7] = [3, 4, 2, 5, 2, 7, 4];
// 220 DATA
const DATA_220: [i32; 13] = [6, 7, 1, 9, 1, 7, 1, 5, 1, 4, 2, 0, 2];
// 230 DATA
const DATA_230: [i32; 7] = [3, 0, 2, -5, 2, 0, 4];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "tune",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        data: &[
            (200, &Datum::integers(DATA_200)), (210, &Datum::integers(DATA_210)),
            (220, &Datum::integers(DATA_220)), (230, &Datum::integers(DATA_230)),
        ],
        text: b"\0\nB\0\xEAFrere Jacques with BEEP, then a chord on the TS2068's sound chip\r\0\x14\
            \x14\0\xE75\x0E\0\0\x05\0\0:\xDA7\x0E\0\0\x07\0\0:\xFB\r\0\x1E\"\0\xF5\xAC1\x0E\0\0\x01\0\
            \0,9\x0E\0\0\t\0\0;\"Frere Jacques\"\r\0(\x10\0\xF1column=0\x0E\0\0\0\0\0\r\x002\x13\0\xEB\
            p=1\x0E\0\0\x01\0\0\xCC4\x0E\0\0\x04\0\0\r\0<\x13\0\xEBr=1\x0E\0\0\x01\0\0\xCC2\x0E\0\0\x02\
            \0\0\r\0F\x1D\0\xE5190\x0E\0\0\xBE\0\0+10\x0E\0\0\n\0\0*p:\xE3notes\r\0P\x11\0\xEBn=1\x0E\
            \0\0\x01\0\0\xCCnotes\r\0Z\r\0\xE3pitch,beats\r\0d\x1F\0\xF5\xAC14\x0E\0\0\x0E\0\0-pitch\
            ,column;\xD9p;\"\x8F\"\r\0n,\0\xD7beats/5\x0E\0\0\x05\0\0,pitch:\xF1column=column+1\x0E\0\
            \0\x01\0\0\r\0x\x03\0\xF3n\r\0\x82\x03\0\xF3r\r\0\x8C\x03\0\xF3p\r\0\x96v\0}0\x0E\0\0\0\0\
            \0,165\x0E\0\0\xA5\0\0;1\x0E\0\0\x01\0\0,1\x0E\0\0\x01\0\0;2\x0E\0\0\x02\0\0,78\x0E\0\0N\
            \0\0;3\x0E\0\0\x03\0\0,1\x0E\0\0\x01\0\0;4\x0E\0\0\x04\0\0,25\x0E\0\0\x19\0\0;5\x0E\0\0\x05\
            \0\0,1\x0E\0\0\x01\0\0;7\x0E\0\0\x07\0\0,56\x0E\0\08\0\0\r\0\xA0\x1D\0\xEBv=15\x0E\0\0\x0F\
            \0\0\xCC0\x0E\0\0\0\0\0\xCD-1\x0E\0\0\x01\0\0\r\0\xAA)\0}8\x0E\0\0\x08\0\0,v;9\x0E\0\0\t\
            \0\0,v;10\x0E\0\0\n\0\0,v:\xF26\x0E\0\0\x06\0\0\r\0\xB4\x03\0\xF3v\r\0\xC8I\0\xE44\x0E\0\
            \0\x04\0\0,0\x0E\0\0\0\0\0,2\x0E\0\0\x02\0\0,2\x0E\0\0\x02\0\0,2\x0E\0\0\x02\0\0,4\x0E\0\
            \0\x04\0\0,2\x0E\0\0\x02\0\0,0\x0E\0\0\0\0\0,2\x0E\0\0\x02\0\0\r\0\xD29\0\xE43\x0E\0\0\x03\
            \0\0,4\x0E\0\0\x04\0\0,2\x0E\0\0\x02\0\0,5\x0E\0\0\x05\0\0,2\x0E\0\0\x02\0\0,7\x0E\0\0\x07\
            \0\0,4\x0E\0\0\x04\0\0\r\0\xDCi\0\xE46\x0E\0\0\x06\0\0,7\x0E\0\0\x07\0\0,1\x0E\0\0\x01\0\
            \0,9\x0E\0\0\t\0\0,1\x0E\0\0\x01\0\0,7\x0E\0\0\x07\0\0,1\x0E\0\0\x01\0\0,5\x0E\0\0\x05\0\
            \0,1\x0E\0\0\x01\0\0,4\x0E\0\0\x04\0\0,2\x0E\0\0\x02\0\0,0\x0E\0\0\0\0\0,2\x0E\0\0\x02\0\
            \0\r\0\xE6:\0\xE43\x0E\0\0\x03\0\0,0\x0E\0\0\0\0\0,2\x0E\0\0\x02\0\0,-5\x0E\0\0\x05\0\0,\
            2\x0E\0\0\x02\0\0,0\x0E\0\0\0\0\0,4\x0E\0\0\x04\0\0\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 33 { 1 { zx.at(20, 1).spend(68966); } 2 { zx.at(20, 2); } 3 { zx.at(20, 3); }
        4 { zx.at(30, 1); } 7 { zx.at(50, 1).spend(40296).poll()?; }
        8 { zx.at(70, 1).spend(70292).poll()?; } 9 { zx.at(70, 2); }
        11 { zx.at(90, 1).spend(69959).poll()?; } 13 { zx.at(100, 1); }
        14 { zx.at(110, 1).spend(87629); } 19 { zx.at(150, 1).spend(100_085); }
        27 { zx.at(170, 1).spend(63537).poll()?; } 30 { zx.at(170, 2); }
        32 { zx.at(230, 1).spend(21085); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, _: &mut dyn FnMut(&str, &mut dyn Stored)) {}
    }
}
