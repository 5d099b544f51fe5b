// maze, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit maze.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    mazes: Whole,
    m_text: Text,
    a: Row<i32, 4>,
    b: Row<i32, 4>,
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
    // 10 REM Dig n mazes in a string array, and count the steps through each
    // 20 INPUT "Mazes? ";n
    v.mazes = zx.input_whole(v, "Mazes? ")?;
    // 30 DIM m$(21,31): DIM a(4): DIM b(4)
    zx.dim(&mut v.m_text, (21, 31))?;
    zx.dim(&mut v.a, 4)?;
    zx.dim(&mut v.b, 4)?;
    // 40 FOR d=1 TO 4: READ a(d),b(d): NEXT d
    for d in 1..5 {
        v.a[d] = zx.read_integer()?;
        v.b[d] = zx.read_integer()?;
    }
    // 50 DATA …
    // 60 RANDOMIZE 1: LET steps=0
    zx.randomize(1)?;
    let mut steps = Whole::from(0);
    // 70 FOR r=1 TO n
    'loop_70: for _ in Whole::steps(1, v.mazes, 1) {
        // 80 FOR y=1 TO 21: LET m$(y)="###############################": NEXT y
        for y in 1..22 {
            v.m_text.overwrite(v.m_text.locate_row(y)?, b"###############################");
        }
        // 90 FOR y=2 TO 20 STEP 2: FOR x=2 TO 30 STEP 2
        for y in counting(2, 20, 2) {
            for x in counting(2, 30, 2) {
                // 100 LET m$(y,x)=" "
                v.m_text.overwrite(v.m_text.locate((y, x))?, b" ");
                // 110 IF y>2 AND (RND<.5 OR x=2) THEN LET m$(y-1,x)=" ": GO TO 130
                if (y > 2) & (zx.rnd() < 0.5 || x == 2) {
                    v.m_text.overwrite(v.m_text.locate((y - 1, x))?, b" ");
                } else if x > 2 {
                    // 120 IF x>2 THEN LET m$(y,x-1)=" "
                    v.m_text.overwrite(v.m_text.locate((y, x - 1))?, b" ");
                }
                // 130 NEXT x: NEXT y
            }
        }
        // 140 LET y=2: LET x=2: LET d=1
        let mut y = 2;
        let mut x = 2;
        let mut d = 1;
        loop {
            // 150 LET d=d-1: IF d=0 THEN LET d=4
            d -= 1;
            if d == 0 {
                d = 4;
            }
            // 160 IF m$(y+a(d),x+b(d))<>"#" THEN GO TO 190
            while v.m_text.element((y + v.a[d], x + v.b[d]))? == b"#" {
                // 170 LET d=d+1: IF d=5 THEN LET d=1
                d += 1;
                if d == 5 {
                    d = 1;
                }
                // 180 GO TO 160
            }
            // 190 LET y=y+a(d): LET x=x+b(d): LET steps=steps+1
            y += v.a[d];
            x += v.b[d];
            steps += 1;
            // 200 IF y<20 OR x<30 THEN GO TO 150
            if y >= 20 && x >= 30 {
                continue 'loop_70;
            }
        }
        // 210 NEXT r
    }
    // 220 PRINT steps
    zx.println(steps)?;
    zx.end()
}

// 50 DATA
const DATA_50: [i32; 8] = [0, 1, 1, 0, 0, -1, -1, 0];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "maze",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        data: &[(50, &Datum::integers(DATA_50))],
        text: b"\0\nA\0\xEADig n mazes in a string array, and count the steps through each\r\0\x14\
            \r\0\xEE\"Mazes? \";n\r\0\x1E/\0\xE9m$(21\x0E\0\0\x15\0\0,31\x0E\0\0\x1F\0\0):\xE9a(4\x0E\
            \0\0\x04\0\0):\xE9b(4\x0E\0\0\x04\0\0)\r\0(!\0\xEBd=1\x0E\0\0\x01\0\0\xCC4\x0E\0\0\x04\0\
            \0:\xE3a(d),b(d):\xF3d\r\x002C\0\xE40\x0E\0\0\0\0\0,1\x0E\0\0\x01\0\0,1\x0E\0\0\x01\0\0,\
            0\x0E\0\0\0\0\0,0\x0E\0\0\0\0\0,-1\x0E\0\0\x01\0\0,-1\x0E\0\0\x01\0\0,0\x0E\0\0\0\0\0\r\0\
            <\x18\0\xF91\x0E\0\0\x01\0\0:\xF1steps=0\x0E\0\0\0\0\0\r\0F\r\0\xEBr=1\x0E\0\0\x01\0\0\xCC\
            n\r\0P@\0\xEBy=1\x0E\0\0\x01\0\0\xCC21\x0E\0\0\x15\0\0:\xF1m$(y)=\"#####################\
            ##########\":\xF3y\r\0Z8\0\xEBy=2\x0E\0\0\x02\0\0\xCC20\x0E\0\0\x14\0\0\xCD2\x0E\0\0\x02\
            \0\0:\xEBx=2\x0E\0\0\x02\0\0\xCC30\x0E\0\0\x1E\0\0\xCD2\x0E\0\0\x02\0\0\r\0d\r\0\xF1m$(y\
            ,x)=\" \"\r\0nB\0\xFAy>2\x0E\0\0\x02\0\0\xC6(\xA5<.5\x0E\x80\0\0\0\0\xC5x=2\x0E\0\0\x02\0\
            \0)\xCB\xF1m$(y-1\x0E\0\0\x01\0\0,x)=\" \":\xEC130\x0E\0\0\x82\0\0\r\0x \0\xFAx>2\x0E\0\0\
            \x02\0\0\xCB\xF1m$(y,x-1\x0E\0\0\x01\0\0)=\" \"\r\0\x82\x06\0\xF3x:\xF3y\r\0\x8C!\0\xF1y\
            =2\x0E\0\0\x02\0\0:\xF1x=2\x0E\0\0\x02\0\0:\xF1d=1\x0E\0\0\x01\0\0\r\0\x96#\0\xF1d=d-1\x0E\
            \0\0\x01\0\0:\xFAd=0\x0E\0\0\0\0\0\xCB\xF1d=4\x0E\0\0\x04\0\0\r\0\xA0\"\0\xFAm$(y+a(d),x\
            +b(d))\xC9\"#\"\xCB\xEC190\x0E\0\0\xBE\0\0\r\0\xAA#\0\xF1d=d+1\x0E\0\0\x01\0\0:\xFAd=5\x0E\
            \0\0\x05\0\0\xCB\xF1d=1\x0E\0\0\x01\0\0\r\0\xB4\x0B\0\xEC160\x0E\0\0\xA0\0\0\r\0\xBE)\0\xF1\
            y=y+a(d):\xF1x=x+b(d):\xF1steps=steps+1\x0E\0\0\x01\0\0\r\0\xC8\"\0\xFAy<20\x0E\0\0\x14\0\
            \0\xC5x<30\x0E\0\0\x1E\0\0\xCB\xEC150\x0E\0\0\x96\0\0\r\0\xD2\x03\0\xF3r\r\0\xDC\x07\0\xF5\
            steps\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 50 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.at(30, 1).spend(77444); } 3 { zx.at(30, 2); } 4 { zx.at(30, 3); }
        5 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        6 { zx.at(40, 2).spend(49651); } 9 { _held.release(); #[allow(unused)] let zx = _zx; }
        9 { zx.at(60, 1).spend(49453); }
        11 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        12 { zx.at(70, 1).spend(44393).poll()?; } 13 { zx.at(80, 2).spend(38852); }
        15 { zx.spend(30470); } 16 { zx.at(90, 1).spend(47037).poll()?; }
        17 { zx.at(100, 1).spend(144_075); } 19 { zx.at(110, 2).spend(27078); }
        22 { zx.at(120, 2).spend(31774); } 26 { zx.spend(25150); }
        30 { zx.at(150, 1).spend(25123).poll()?; } 32 { zx.spend(7511); }
        34 { zx.at(160, 1).spend(90320); } 35 { zx.poll()?; } 37 { zx.spend(7511); }
        39 { zx.at(160, 1).spend(90320); } 40 { zx.spend(67490); } 46 { zx.spend(8867); }
        48 { _held.release(); #[allow(unused)] let zx = _zx; } 48 { zx.at(220, 1).spend(8666); }
        49 { zx.at(220, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.mazes);
            see("m$", &mut self.m_text);
            see("a()", &mut self.a);
            see("b()", &mut self.b);
        }
    }
}
