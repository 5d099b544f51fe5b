// life, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit life.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    generations: Whole,
    a: Grid<i32, 42, 42>,
    b: Grid<i32, 42, 42>,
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
    // 10 REM The Game of Life on a 40 by 40 field, for n generations
    // 20 INPUT "Generations? ";n
    v.generations = zx.input_whole(v, "Generations? ")?;
    // 30 DIM a(42,42): DIM b(42,42)
    zx.dim(&mut v.a, (42, 42))?;
    zx.dim(&mut v.b, (42, 42))?;
    // 40 LET a(20,21)=1: LET a(20,22)=1: LET a(21,20)=1: LET a(21,21)=1: LET a(22,21)=1
    v.a[(20, 21)] = 1;
    v.a[(20, 22)] = 1;
    v.a[(21, 20)] = 1;
    v.a[(21, 21)] = 1;
    v.a[(22, 21)] = 1;
    // 50 LET lives=0
    let mut lives = Whole::from(0);
    // 60 FOR g=1 TO n
    for _ in Whole::steps(1, v.generations, 1) {
        // 70 FOR y=2 TO 41
        for y in 2..42 {
            // 80 FOR x=2 TO 41
            for x in 2..42 {
                // 90 LET near=a(y-1,x-1)+a(y-1,x)+a(y-1,x+1)+a(y,x-1)+a(y,x+1)+a(y+1,x-1)+a(y+1,x)+a(y+1,x+1)
                let near = v.a[(y - 1, x - 1)] + v.a[(y - 1, x)] + v.a[(y - 1, x + 1)]
                    + v.a[(y, x - 1)] + v.a[(y, x + 1)] + v.a[(y + 1, x - 1)]
                    + v.a[(y + 1, x)] + v.a[(y + 1, x + 1)];
                // 100 LET b(y,x)=near=3 OR near=2 AND a(y,x)=1
                v.b[(y, x)] = i32::from(near == 3 || near == 2 && v.a[(y, x)] == 1);
                // 110 NEXT x
            }
            // 120 NEXT y
        }
        // 130 FOR y=2 TO 41
        for y in 2..42 {
            // 140 FOR x=2 TO 41
            for x in 2..42 {
                // 150 LET a(y,x)=b(y,x): LET lives=lives+b(y,x)
                v.a[(y, x)] = v.b[(y, x)];
                lives += v.b[(y, x)];
                // 160 NEXT x
            }
            // 170 NEXT y
        }
        // 180 NEXT g
    }
    // 190 PRINT lives
    zx.println(lives)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "life",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n9\0\xEAThe Game of Life on a 40 by 40 field, for n generations\r\0\x14\x13\0\
            \xEE\"Generations? \";n\r\0\x1E,\0\xE9a(42\x0E\0\0*\0\0,42\x0E\0\0*\0\0):\xE9b(42\x0E\0\0\
            *\0\0,42\x0E\0\0*\0\0)\r\0(\x96\0\xF1a(20\x0E\0\0\x14\0\0,21\x0E\0\0\x15\0\0)=1\x0E\0\0\x01\
            \0\0:\xF1a(20\x0E\0\0\x14\0\0,22\x0E\0\0\x16\0\0)=1\x0E\0\0\x01\0\0:\xF1a(21\x0E\0\0\x15\
            \0\0,20\x0E\0\0\x14\0\0)=1\x0E\0\0\x01\0\0:\xF1a(21\x0E\0\0\x15\0\0,21\x0E\0\0\x15\0\0)=\
            1\x0E\0\0\x01\0\0:\xF1a(22\x0E\0\0\x16\0\0,21\x0E\0\0\x15\0\0)=1\x0E\0\0\x01\0\0\r\x002\x0F\
            \0\xF1lives=0\x0E\0\0\0\0\0\r\0<\r\0\xEBg=1\x0E\0\0\x01\0\0\xCCn\r\0F\x14\0\xEBy=2\x0E\0\
            \0\x02\0\0\xCC41\x0E\0\0)\0\0\r\0P\x14\0\xEBx=2\x0E\0\0\x02\0\0\xCC41\x0E\0\0)\0\0\r\0Z\x9E\
            \0\xF1near=a(y-1\x0E\0\0\x01\0\0,x-1\x0E\0\0\x01\0\0)+a(y-1\x0E\0\0\x01\0\0,x)+a(y-1\x0E\
            \0\0\x01\0\0,x+1\x0E\0\0\x01\0\0)+a(y,x-1\x0E\0\0\x01\0\0)+a(y,x+1\x0E\0\0\x01\0\0)+a(y+\
            1\x0E\0\0\x01\0\0,x-1\x0E\0\0\x01\0\0)+a(y+1\x0E\0\0\x01\0\0,x)+a(y+1\x0E\0\0\x01\0\0,x+\
            1\x0E\0\0\x01\0\0)\r\0d1\0\xF1b(y,x)=near=3\x0E\0\0\x03\0\0\xC5near=2\x0E\0\0\x02\0\0\xC6\
            a(y,x)=1\x0E\0\0\x01\0\0\r\0n\x03\0\xF3x\r\0x\x03\0\xF3y\r\0\x82\x14\0\xEBy=2\x0E\0\0\x02\
            \0\0\xCC41\x0E\0\0)\0\0\r\0\x8C\x14\0\xEBx=2\x0E\0\0\x02\0\0\xCC41\x0E\0\0)\0\0\r\0\x96#\
            \0\xF1a(y,x)=b(y,x):\xF1lives=lives+b(y,x)\r\0\xA0\x03\0\xF3x\r\0\xAA\x03\0\xF3y\r\0\xB4\
            \x03\0\xF3g\r\0\xBE\x07\0\xF5lives\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 26 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14049); }
        2 { zx.at(30, 1).spend(175_579); } 3 { zx.at(30, 2); }
        10 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        11 { zx.at(60, 1).spend(43045).poll()?; } 12 { zx.at(70, 1).spend(44580).poll()?; }
        13 { zx.spend(315_838); } 17 { zx.spend(27949); } 18 { zx.at(130, 1).spend(46037).poll()?; }
        18 { let mut _done = Done::default(); if let Ok(_q12) = quick::integer(lives) { let _q12 = zx .ahead( &mut _done, 96453, 2..42, _q12, #[inline(always)] |zx, _q13, mut _q12| { zx.spend(96453); _q12 = quick::sum(_q12, v.b[(y, _q13)])?; v.a[(y, _q13)] = v.b[(y, _q13)]; Ok(_q12) }, ); #[allow(unused_assignments)] { lives = Whole::from(_q12); } } }
        19 { if _done.is_all { break; } else if _done.skips() { continue; } }
        19 { zx.spend(96453); } 24 { _held.release(); #[allow(unused)] let zx = _zx; }
        24 { zx.at(190, 1).spend(8104); } 25 { zx.at(190, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.generations);
            see("a()", &mut self.a);
            see("b()", &mut self.b);
        }
    }
}
