// loans, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit loans.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    thousands_of_loans: Whole,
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
    // 10 REM The mean monthly payment on n thousand loans, each at its own rate
    // 20 INPUT "Thousands of loans? ";n
    v.thousands_of_loans = zx.input_whole(v, "Thousands of loans? ")?;
    // 30 LET total=0
    let mut total = Number::from(0);
    // 40 FOR r=1 TO n
    for r in Whole::steps(1, v.thousands_of_loans, 1) {
        // 50 LET sum=0
        let mut sum = Number::from(0);
        // 60 FOR i=1 TO 1000
        for i in 1..1001 {
            // 70 LET rate=(1+(i+r/n+100)/5000)^(1/12)-1
            let rate = ((1 + (i + r / v.thousands_of_loans + 100) / 5000)
                .pow(Number::from(1) / 12) - 1).ok()?;
            // 80 LET sum=sum+5000*rate/(1-(1+rate)^-36)
            sum = (sum + 5000 * rate / (1 - (1 + rate).pow(-36))).ok()?;
            // 90 NEXT i
        }
        // 100 LET total=total+sum/1000
        total = (total + sum / 1000).ok()?;
        // 110 NEXT r
    }
    // 120 PRINT INT (total/n)
    zx.println(Whole::from((total / v.thousands_of_loans).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "loans",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nD\0\xEAThe mean monthly payment on n thousand loans, each at its own \
            rate\r\0\x14\x1A\0\xEE\"Thousands of loans? \";n\r\0\x1E\x0F\0\xF1total=0\x0E\0\0\0\0\0\r\
            \0(\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\r\0\xF1sum=0\x0E\0\0\0\0\0\r\0<\x16\0\xEBi=1\x0E\
            \0\0\x01\0\0\xCC1000\x0E\0\0\xE8\x03\0\r\0FH\0\xF1rate=(1\x0E\0\0\x01\0\0+(i+r/n+100\x0E\
            \0\0d\0\0)/5000\x0E\0\0\x88\x13\0)^(1\x0E\0\0\x01\0\0/12\x0E\0\0\x0C\0\0)-1\x0E\0\0\x01\0\
            \0\r\0P<\0\xF1sum=sum+5000\x0E\0\0\x88\x13\0*rate/(1\x0E\0\0\x01\0\0-(1\x0E\0\0\x01\0\0+\
            rate)^-36\x0E\0\0$\0\0)\r\0Z\x03\0\xF3i\r\0d\x1C\0\xF1total=total+sum/1000\x0E\0\0\xE8\x03\
            \0\r\0n\x03\0\xF3r\r\0x\x0C\0\xF5\xBA(total/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 13 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14861); }
        2 { zx.spend(36709); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(40, 1).spend(50462).poll()?; } 6 { zx.at(70, 1).spend(472_590); }
        7 { zx.at(80, 1).spend(444_192); } 9 { zx.at(100, 1).spend(28878); }
        11 { _held.release(); #[allow(unused)] let zx = _zx; } 11 { zx.at(120, 1).spend(24794); }
        12 { zx.at(120, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.thousands_of_loans);
        }
    }
}
