// rosette, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit rosette.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

const POINTS: i32 = 13;

#[derive(Default)]
struct Variables {
    x: Row<i32, 13>,
    y: Row<i32, 13>,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => rosette,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn rosette(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Rosette: PLOT, DRAW and CIRCLE
    // 20 BORDER 0: PAPER 0: INK 5: BRIGHT 1: CLS
    zx.border(BLACK)?;
    zx.paper(BLACK)?;
    zx.ink(CYAN)?;
    zx.bright(1)?;
    zx.cls()?;
    // 30 LET points=13: DIM x(points): DIM y(points)
    zx.dim(&mut v.x, POINTS)?;
    zx.dim(&mut v.y, POINTS)?;
    // 40 FOR i=1 TO points
    for i in 1..POINTS + 1 {
        // 50 LET angle=2*PI*i/points
        let angle = 2 * Number::PI * i / POINTS;
        // 60 LET x(i)=INT (128+80*SIN angle): LET y(i)=INT (88+80*COS angle)
        v.x[i] = (128 + 80 * angle.sin()).int().to_i32();
        v.y[i] = (88 + 80 * angle.cos()).int().to_i32();
        // 70 NEXT i
    }
    // 80 FOR i=1 TO points-1
    for i in 1..=POINTS - 1 {
        // 90 FOR j=i+1 TO points
        for j in i + 1..=POINTS {
            // 100 PLOT x(i),y(i): DRAW x(j)-x(i),y(j)-y(i)
            zx.plot(v.x[i], v.y[i])?;
            zx.draw(v.x[j] - v.x[i], v.y[j] - v.y[i])?;
            // 110 NEXT j
        }
        // 120 NEXT i
    }
    // 130 CIRCLE 128,88,85
    zx.circle(128, 88, 85)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "rosette",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        draws: true,
        text: b"\0\n \0\xEARosette: PLOT, DRAW and CIRCLE\r\0\x14&\0\xE70\x0E\0\0\0\0\0:\xDA0\x0E\
            \0\0\0\0\0:\xD95\x0E\0\0\x05\0\0:\xDC1\x0E\0\0\x01\0\0:\xFB\r\0\x1E'\0\xF1points=13\x0E\0\
            \0\r\0\0:\xE9x(points):\xE9y(points)\r\0(\x12\0\xEBi=1\x0E\0\0\x01\0\0\xCCpoints\r\x002\x1A\
            \0\xF1angle=2\x0E\0\0\x02\0\0*\xA7*i/points\r\0<E\0\xF1x(i)=\xBA(128\x0E\0\0\x80\0\0+80\x0E\
            \0\0P\0\0*\xB2angle):\xF1y(i)=\xBA(88\x0E\0\0X\0\0+80\x0E\0\0P\0\0*\xB3angle)\r\0F\x03\0\
            \xF3i\r\0P\x1A\0\xEBi=1\x0E\0\0\x01\0\0\xCCpoints-1\x0E\0\0\x01\0\0\r\0Z\x14\0\xEBj=i+1\x0E\
            \0\0\x01\0\0\xCCpoints\r\0d \0\xF6x(i),y(i):\xFCx(j)-x(i),y(j)-y(i)\r\0n\x03\0\xF3j\r\0x\
            \x03\0\xF3i\r\0\x82\x1D\0\xD8128\x0E\0\0\x80\0\0,88\x0E\0\0X\0\0,85\x0E\0\0U\0\0\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        rosette 21 { 1 { zx.at(20, 1).spend(30953); } 2 { zx.at(20, 2); } 3 { zx.at(20, 3); }
        4 { zx.at(20, 4); } 5 { zx.at(20, 5); } 6 { zx.at(30, 2).spend(74217); } 7 { zx.at(30, 3); }
        9 { zx.spend(433_018); } 13 { zx.spend(34194); } 14 { zx.at(80, 1).spend(52233).poll()?; }
        15 { zx.at(100, 1).spend(105_625).poll()?; } 16 { zx.at(100, 2); }
        19 { zx.at(130, 1).spend(9775); } 20 { zx.at(130, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("x()", &mut self.x);
            see("y()", &mut self.y);
        }
    }
}
