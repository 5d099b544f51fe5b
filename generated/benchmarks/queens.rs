// queens, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit queens.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
    q: Array<Whole>,
    c: Array<i32>,
    u: Array<i32>,
    d: Array<i32>,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
        see("q()", &mut self.q);
        see("c()", &mut self.c);
        see("u()", &mut self.u);
        see("d()", &mut self.d);
    }
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn run(zx: &mut Machine, start: Place) -> Result<()> {
    let v = &mut Variables::default();
    let mut place = zx.begin(v, start)?;
    loop {
        let state: State<Variables> = match (place.line, place.statement) {
            (10, 1) => count_the_ways,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn count_the_ways(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Count the ways to place n queens, by backtracking
    // 20 INPUT "Queens? ";n
    zx.at(20, 1).spend(13469);
    v.n = Whole::from(zx.input_number(v, &[text(b"Queens? ")])?);
    // 30 DIM q(n): DIM c(n): DIM u(2*n): DIM d(2*n)
    zx.at(30, 1).spend(89846);
    zx.count_variables(v);
    zx.dim(&mut v.q, v.n)?;
    zx.at(30, 2).dim(&mut v.c, v.n)?;
    zx.at(30, 3).dim(&mut v.u, 2 * v.n)?;
    zx.at(30, 4).dim(&mut v.d, 2 * v.n)?;
    // 40 LET ways=0: LET row=1
    let mut ways = Whole::from(0);
    let mut row = 1;
    loop {
        // 50 LET q(row)=q(row)+1: LET col=q(row)
        zx.at(50, 1).tick(122_505)?;
        let slot = v.q.slot(row)?;
        v.q[slot] = v.q.get(row)? + 1;
        zx.at(50, 2);
        let mut col = v.q.get(row)?;
        // 60 IF col>n THEN GO TO 120
        if col > v.n {
            // 120 LET row=row-1
            row -= 1;
            // 130 IF row=0 THEN GO TO 170
            if row == 0 {
                break;
            }
            // 140 LET col=q(row)
            zx.at(140, 1).spend(81548);
            col = v.q.get(row)?;
            // 150 LET c(col)=0: LET u(row+col)=0: LET d(row-col+n)=0
            zx.at(150, 1);
            v.c.set(col, 0)?;
            zx.at(150, 2);
            v.u.set(row + col, 0)?;
            zx.at(150, 3);
            v.d.set(row - col + v.n, 0)?;
            // 160 GO TO 50
        } else {
            // 70 IF c(col) OR u(row+col) OR d(row-col+n) THEN GO TO 50
            zx.at(70, 1).spend(17476);
            if (v.c.get(col)? == 0) & (v.u.get(row + col)? == 0) & (v.d.get(row - col + v.n)? == 0) {
                // 80 IF row=n THEN LET ways=ways+1: GO TO 50
                zx.spend(29995);
                if row == v.n {
                    ways += 1;
                    continue;
                }
                // 90 LET c(col)=1: LET u(row+col)=1: LET d(row-col+n)=1
                zx.at(90, 1).spend(88784);
                v.c.set(col, 1)?;
                zx.at(90, 2);
                v.u.set(row + col, 1)?;
                zx.at(90, 3);
                v.d.set(row - col + v.n, 1)?;
                // 100 LET row=row+1: LET q(row)=0
                row += 1;
                zx.at(100, 2);
                v.q.set(row, Whole::from(0))?;
                // 110 GO TO 50
            }
        }
    }
    // 170 PRINT ways
    zx.at(170, 1).println(&[number(ways)])?;
    zx.at(170, 1).end()
}

pub static PROGRAM: Program = Program {
    name: "queens",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\n3\0\xEACount the ways to place n queens, by backtracking\r\0\x14\x0E\0\xEE\"Queens? \";n\r\0\x1E(\0\xE9q(n):\xE9c(n):\xE9u(2\x0E\0\0\x02\0\0*n):\xE9d(2\x0E\0\0\x02\0\0*n)\r\0(\x1B\0\xF1ways=0\x0E\0\0\0\0\0:\xF1row=1\x0E\0\0\x01\0\0\r\x002#\0\xF1q(row)=q(row)+1\x0E\0\0\x01\0\0:\xF1col=q(row)\r\0<\x12\0\xFAcol>n\xCB\xEC120\x0E\0\0x\0\0\r\0F*\0\xFAc(col)\xC5u(row+col)\xC5d(row-col+n)\xCB\xEC50\x0E\0\x002\0\0\r\0P$\0\xFArow=n\xCB\xF1ways=ways+1\x0E\0\0\x01\0\0:\xEC50\x0E\0\x002\0\0\r\0Z:\0\xF1c(col)=1\x0E\0\0\x01\0\0:\xF1u(row+col)=1\x0E\0\0\x01\0\0:\xF1d(row-col+n)=1\x0E\0\0\x01\0\0\r\0d!\0\xF1row=row+1\x0E\0\0\x01\0\0:\xF1q(row)=0\x0E\0\0\0\0\0\r\0n\n\0\xEC50\x0E\0\x002\0\0\r\0x\x11\0\xF1row=row-1\x0E\0\0\x01\0\0\r\0\x82\x18\0\xFArow=0\x0E\0\0\0\0\0\xCB\xEC170\x0E\0\0\xAA\0\0\r\0\x8C\x0C\0\xF1col=q(row)\r\0\x96:\0\xF1c(col)=0\x0E\0\0\0\0\0:\xF1u(row+col)=0\x0E\0\0\0\0\0:\xF1d(row-col+n)=0\x0E\0\0\0\0\0\r\0\xA0\n\0\xEC50\x0E\0\x002\0\0\r\0\xAA\x06\0\xF5ways\r";
