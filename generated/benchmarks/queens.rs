// queens, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit queens.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    queens: Whole,
    q: Array<Whole>,
    c: Array<i32>,
    u: Array<i32>,
    d: Array<i32>,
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
    // 10 REM Count the ways to place n queens, by backtracking
    // 20 INPUT "Queens? ";n
    v.queens = zx.input_whole(v, "Queens? ")?;
    // 30 DIM q(n): DIM c(n): DIM u(2*n): DIM d(2*n)
    zx.dim(&mut v.q, v.queens)?;
    zx.dim(&mut v.c, v.queens)?;
    zx.dim(&mut v.u, 2 * v.queens)?;
    zx.dim(&mut v.d, 2 * v.queens)?;
    // 40 LET ways=0: LET row=1
    let mut ways = Whole::from(0);
    let mut row = 1;
    loop {
        // 50 LET q(row)=q(row)+1: LET col=q(row)
        let slot = v.q.slot(row)?;
        v.q[slot] = v.q.get(row)? + 1;
        let col = v.q.get(row)?;
        // 60 IF col>n THEN GO TO 120
        if col > v.queens {
            // 120 LET row=row-1
            row -= 1;
            // 130 IF row=0 THEN GO TO 170
            if row == 0 {
                break;
            }
            // 140 LET col=q(row)
            let col = v.q.get(row)?;
            // 150 LET c(col)=0: LET u(row+col)=0: LET d(row-col+n)=0
            v.c.set(col, 0)?;
            v.u.set(row + col, 0)?;
            v.d.set(row - col + v.queens, 0)?;
            // 160 GO TO 50
        } else {
            // 70 IF c(col) OR u(row+col) OR d(row-col+n) THEN GO TO 50
            if (v.c.get(col)? == 0) & (v.u.get(row + col)? == 0)
                & (v.d.get(row - col + v.queens)? == 0)
            {
                // 80 IF row=n THEN LET ways=ways+1: GO TO 50
                if row == v.queens {
                    ways += 1;
                } else {
                    // 90 LET c(col)=1: LET u(row+col)=1: LET d(row-col+n)=1
                    v.c.set(col, 1)?;
                    v.u.set(row + col, 1)?;
                    v.d.set(row - col + v.queens, 1)?;
                    // 100 LET row=row+1: LET q(row)=0
                    row += 1;
                    v.q.set(row, 0)?;
                    // 110 GO TO 50
                }
            }
        }
    }
    // 170 PRINT ways
    zx.println(ways)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "queens",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n3\0\xEACount the ways to place n queens, by backtracking\r\0\x14\x0E\0\xEE\"\
            Queens? \";n\r\0\x1E(\0\xE9q(n):\xE9c(n):\xE9u(2\x0E\0\0\x02\0\0*n):\xE9d(2\x0E\0\0\x02\0\
            \0*n)\r\0(\x1B\0\xF1ways=0\x0E\0\0\0\0\0:\xF1row=1\x0E\0\0\x01\0\0\r\x002#\0\xF1q(row)=q\
            (row)+1\x0E\0\0\x01\0\0:\xF1col=q(row)\r\0<\x12\0\xFAcol>n\xCB\xEC120\x0E\0\0x\0\0\r\0F*\
            \0\xFAc(col)\xC5u(row+col)\xC5d(row-col+n)\xCB\xEC50\x0E\0\x002\0\0\r\0P$\0\xFArow=n\xCB\
            \xF1ways=ways+1\x0E\0\0\x01\0\0:\xEC50\x0E\0\x002\0\0\r\0Z:\0\xF1c(col)=1\x0E\0\0\x01\0\0\
            :\xF1u(row+col)=1\x0E\0\0\x01\0\0:\xF1d(row-col+n)=1\x0E\0\0\x01\0\0\r\0d!\0\xF1row=row+\
            1\x0E\0\0\x01\0\0:\xF1q(row)=0\x0E\0\0\0\0\0\r\0n\n\0\xEC50\x0E\0\x002\0\0\r\0x\x11\0\xF1\
            row=row-1\x0E\0\0\x01\0\0\r\0\x82\x18\0\xFArow=0\x0E\0\0\0\0\0\xCB\xEC170\x0E\0\0\xAA\0\0\
            \r\0\x8C\x0C\0\xF1col=q(row)\r\0\x96:\0\xF1c(col)=0\x0E\0\0\0\0\0:\xF1u(row+col)=0\x0E\0\
            \0\0\0\0:\xF1d(row-col+n)=0\x0E\0\0\0\0\0\r\0\xA0\n\0\xEC50\x0E\0\x002\0\0\r\0\xAA\x06\0\
            \xF5ways\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 39 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(89846); } 3 { zx.at(30, 2); } 4 { zx.at(30, 3); } 5 { zx.at(30, 4); }
        6 { zx.creates(6, "ways", 40, 1)?; } 7 { zx.creates(7, "row", 40, 2)?; }
        8 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        9 { zx.at(50, 1).spend(122_505).poll()?; }
        11 { zx.creates(8, "col", 50, 2)?; zx.at(50, 2); } 17 { zx.at(140, 1).spend(81548); }
        18 { zx.at(150, 1); } 19 { zx.at(150, 2); } 20 { zx.at(150, 3); }
        23 { zx.at(70, 1).spend(17476); } 24 { zx.spend(29995); } 28 { zx.at(90, 1).spend(88784); }
        29 { zx.at(90, 2); } 30 { zx.at(90, 3); } 32 { zx.at(100, 2); }
        37 { _held.release(); #[allow(unused)] let zx = _zx; } 37 { zx.at(170, 1); }
        38 { zx.at(170, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.queens);
            see("q()", &mut self.q);
            see("c()", &mut self.c);
            see("u()", &mut self.u);
            see("d()", &mut self.d);
        }
    }
}
