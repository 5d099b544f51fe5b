// mandelbrot, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit mandelbrot.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    grid: Whole,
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
    // 10 REM The area of the Mandelbrot set in hundredths, from an n by n grid
    // 20 INPUT "Grid? ";n
    v.grid = zx.input_whole(v, "Grid? ")?;
    // 30 LET inside=0
    let mut inside = Whole::from(0);
    // 40 FOR j=1 TO n
    for j in Whole::steps(1, v.grid, 1) {
        // 50 LET ci=1.25*j/n
        let ci = (1.25 * j / v.grid).ok()?;
        // 60 FOR i=1 TO n
        'loop_60: for i in Whole::steps(1, v.grid, 1) {
            // 70 LET cr=2.5*i/n-2: LET x=0: LET y=0
            let cr = (2.5 * i / v.grid - 2).ok()?;
            let mut x = Number::from(0);
            let mut y = Number::from(0);
            // 80 FOR k=1 TO 100
            for _ in 1..101 {
                // 90 LET xx=x*x: LET yy=y*y
                let xx = (x * x).ok()?;
                let yy = (y * y).ok()?;
                // 100 IF xx+yy>4 THEN GO TO 140
                if (xx + yy).is_above(4)? {
                    continue 'loop_60;
                }
                // 110 LET y=2*x*y+ci: LET x=xx-yy+cr
                y = (2 * x * y + ci).ok()?;
                x = (xx - yy + cr).ok()?;
                // 120 NEXT k
            }
            // 130 LET inside=inside+1
            inside += 1;
            // 140 NEXT i
        }
        // 150 NEXT j
    }
    // 160 PRINT INT (625*inside/n/n)
    zx.println(Whole::from((625 * inside / v.grid / v.grid).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "mandelbrot",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nC\0\xEAThe area of the Mandelbrot set in hundredths, from an n by n \
            grid\r\0\x14\x0C\0\xEE\"Grid? \";n\r\0\x1E\x10\0\xF1inside=0\x0E\0\0\0\0\0\r\0(\r\0\xEBj\
            =1\x0E\0\0\x01\0\0\xCCn\r\x002\x13\0\xF1ci=1.25\x0E\x81 \0\0\0*j/n\r\0<\r\0\xEBi=1\x0E\0\
            \0\x01\0\0\xCCn\r\0F0\0\xF1cr=2.5\x0E\x82 \0\0\0*i/n-2\x0E\0\0\x02\0\0:\xF1x=0\x0E\0\0\0\
            \0\0:\xF1y=0\x0E\0\0\0\0\0\r\0P\x15\0\xEBk=1\x0E\0\0\x01\0\0\xCC100\x0E\0\0d\0\0\r\0Z\x10\
            \0\xF1xx=x*x:\xF1yy=y*y\r\0d\x1A\0\xFAxx+yy>4\x0E\0\0\x04\0\0\xCB\xEC140\x0E\0\0\x8C\0\0\
            \r\0n\x1E\0\xF1y=2\x0E\0\0\x02\0\0*x*y+ci:\xF1x=xx-yy+cr\r\0x\x03\0\xF3k\r\0\x82\x17\0\xF1\
            inside=inside+1\x0E\0\0\x01\0\0\r\0\x8C\x03\0\xF3i\r\0\x96\x03\0\xF3j\r\0\xA0\x19\0\xF5\xBA\
            (625\x0E\0\0q\x02\0*inside/n/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 23 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13237); }
        2 { zx.spend(37164); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(50, 1).spend(72021).poll()?; } 6 { zx.at(70, 1).spend(96760).poll()?; }
        10 { zx.at(90, 1).spend(98834); } 11 { zx.at(90, 2); } 12 { zx.at(100, 1); }
        15 { zx.at(110, 1).spend(58568); } 16 { zx.at(110, 2); } 18 { zx.spend(15736); }
        21 { _held.release(); #[allow(unused)] let zx = _zx; } 21 { zx.at(160, 1).spend(41500); }
        22 { zx.at(160, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.grid);
        }
    }
}
