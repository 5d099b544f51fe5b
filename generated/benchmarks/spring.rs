// spring, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit spring.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

const DT: Number = num(0.001);

#[derive(Default)]
struct Variables {
    springs: Whole,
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
    // 10 REM The mean travel in thousandths of n damped, stiffening springs
    // 20 INPUT "Springs? ";n
    v.springs = zx.input_whole(v, "Springs? ")?;
    // 30 LET total=0: LET dt=.001
    let mut total = Number::from(0);
    // 40 FOR s=1 TO n
    for s in Whole::steps(1, v.springs, 1) {
        // 50 LET x=1+s/n: LET v=0: LET travel=0
        let mut x = (1 + s / v.springs).ok()?;
        let mut v_ = Number::from(0);
        let mut travel = Number::from(0);
        // 60 FOR t=1 TO 5000
        for _ in 1..5001 {
            // 70 LET v=v-(4*x+.3*x*x*x+.2*v)*dt
            v_ = (v_ - (4 * x + 0.3 * x * x * x + 0.2 * v_) * DT).ok()?;
            // 80 LET x=x+v*dt
            x = (x + v_ * DT).ok()?;
            // 90 LET travel=travel+ABS v*dt
            travel = (travel + v_.abs() * DT).ok()?;
            // 100 NEXT t
        }
        // 110 LET total=total+travel
        total = (total + travel).ok()?;
        // 120 NEXT s
    }
    // 130 PRINT INT (1000*total/n)
    zx.println(Whole::from((1000 * total / v.springs).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "spring",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n@\0\xEAThe mean travel in thousandths of n damped, stiffening springs\r\0\x14\
            \x0F\0\xEE\"Springs? \";n\r\0\x1E\x1E\0\xF1total=0\x0E\0\0\0\0\0:\xF1dt=.001\x0Ew\x03\x12\
            n\x98\r\0(\r\0\xEBs=1\x0E\0\0\x01\0\0\xCCn\r\x002*\0\xF1x=1\x0E\0\0\x01\0\0+s/n:\xF1v=0\x0E\
            \0\0\0\0\0:\xF1travel=0\x0E\0\0\0\0\0\r\0<\x16\0\xEBt=1\x0E\0\0\x01\0\0\xCC5000\x0E\0\0\x88\
            \x13\0\r\0F.\0\xF1v=v-(4\x0E\0\0\x04\0\0*x+.3\x0E\x7F\x19\x99\x99\x9A*x*x*x+.2\x0E~L\xCC\
            \xCC\xCD*v)*dt\r\0P\n\0\xF1x=x+v*dt\r\0Z\x15\0\xF1travel=travel+\xBDv*dt\r\0d\x03\0\xF3t\
            \r\0n\x14\0\xF1total=total+travel\r\0x\x03\0\xF3s\r\0\x82\x17\0\xF5\xBA(1000\x0E\0\0\xE8\
            \x03\0*total/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 16 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13585); }
        2 { zx.spend(44551); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(50, 1).spend(87286).poll()?; } 8 { zx.at(70, 1).spend(169_388); }
        9 { zx.at(80, 1); } 10 { zx.at(90, 1); } 12 { zx.at(110, 1).spend(20701); }
        14 { _held.release(); #[allow(unused)] let zx = _zx; } 14 { zx.at(130, 1).spend(33335); }
        15 { zx.at(130, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.springs);
        }
    }
}
