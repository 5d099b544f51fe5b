// functions, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit functions.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    thousands_of_points: Whole,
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
    // 10 REM The mean of a curve made of SIN, EXP, LN and SQR, in thousandths
    // 20 INPUT "Thousands of points? ";n
    v.thousands_of_points = zx.input_whole(v, "Thousands of points? ")?;
    // 30 LET total=0
    let mut total = Number::from(0);
    // 40 FOR r=1 TO n
    for r in Whole::steps(1, v.thousands_of_points, 1) {
        // 50 LET sum=0
        let mut sum = Number::from(0);
        // 60 FOR i=1 TO 1000
        for i in 1..1001 {
            // 70 LET x=(i+r/n)/100
            let x = ((i + r / v.thousands_of_points) / 100).ok()?;
            // 80 LET sum=sum+SIN x*EXP (-x/5)+LN x/SQR x
            sum = (sum + x.sin() * (-x / 5).exp() + x.ln() / x.sqr()).ok()?;
            // 90 NEXT i
        }
        // 100 LET total=total+sum
        total = (total + sum).ok()?;
        // 110 NEXT r
    }
    // 120 PRINT INT (total/n)
    zx.println(Whole::from((total / v.thousands_of_points).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "functions",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nB\0\xEAThe mean of a curve made of SIN, EXP, LN and SQR, in thousandths\r\0\x14\
            \x1B\0\xEE\"Thousands of points? \";n\r\0\x1E\x0F\0\xF1total=0\x0E\0\0\0\0\0\r\0(\r\0\xEB\
            r=1\x0E\0\0\x01\0\0\xCCn\r\x002\r\0\xF1sum=0\x0E\0\0\0\0\0\r\0<\x16\0\xEBi=1\x0E\0\0\x01\
            \0\0\xCC1000\x0E\0\0\xE8\x03\0\r\0F\x15\0\xF1x=(i+r/n)/100\x0E\0\0d\0\0\r\0P \0\xF1sum=s\
            um+\xB2x*\xB9(-x/5\x0E\0\0\x05\0\0)+\xB8x/\xBBx\r\0Z\x03\0\xF3i\r\0d\x11\0\xF1total=tota\
            l+sum\r\0n\x03\0\xF3r\r\0x\x0C\0\xF5\xBA(total/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 13 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14977); }
        2 { zx.spend(36709); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(40, 1).spend(50462).poll()?; } 6 { zx.at(70, 1).spend(56072); }
        7 { zx.at(80, 1).spend(979_830); } 9 { zx.at(100, 1).spend(18549); }
        11 { _held.release(); #[allow(unused)] let zx = _zx; } 11 { zx.at(120, 1).spend(24794); }
        12 { zx.at(120, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.thousands_of_points);
        }
    }
}
