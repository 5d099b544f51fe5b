// heat, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit heat.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    steps: Whole,
    t: Row<Number, 1000>,
    u: Row<Number, 1000>,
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
    // 10 REM Heat spreads along a rod for n steps; a temperature in tenths
    // 20 INPUT "Steps? ";n
    v.steps = zx.input_whole(v, "Steps? ")?;
    // 30 DIM t(1000): DIM u(1000)
    zx.dim(&mut v.t, 1000)?;
    zx.dim(&mut v.u, 1000)?;
    // 40 FOR i=1 TO 1000: LET t(i)=20.5: NEXT i
    for i in 1..1001 {
        v.t[i] = num(20.5);
    }
    // 50 LET t(1)=100
    v.t[1] = Number::from(100);
    // 60 FOR s=1 TO n
    for _ in Whole::steps(1, v.steps, 1) {
        // 70 FOR i=2 TO 999
        for i in 2..1000 {
            // 80 LET u(i)=t(i)+.2*(t(i-1)-2*t(i)+t(i+1))
            v.u[i] = (v.t[i] + 0.2 * (v.t[i - 1] - 2 * v.t[i] + v.t[i + 1])).ok()?;
            // 90 NEXT i
        }
        // 100 FOR i=2 TO 999: LET t(i)=u(i): NEXT i
        for i in 2..1000 {
            v.t[i] = v.u[i];
        }
        // 110 NEXT s
    }
    // 120 PRINT INT (10*t(100))
    zx.println(Whole::from((10 * v.t[100]).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "heat",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n?\0\xEAHeat spreads along a rod for n steps; a temperature in tenths\r\0\x14\
            \r\0\xEE\"Steps? \";n\r\0\x1E\x1E\0\xE9t(1000\x0E\0\0\xE8\x03\0):\xE9u(1000\x0E\0\0\xE8\x03\
            \0)\r\0(*\0\xEBi=1\x0E\0\0\x01\0\0\xCC1000\x0E\0\0\xE8\x03\0:\xF1t(i)=20.5\x0E\x85$\0\0\0\
            :\xF3i\r\x002\x16\0\xF1t(1\x0E\0\0\x01\0\0)=100\x0E\0\0d\0\0\r\0<\r\0\xEBs=1\x0E\0\0\x01\
            \0\0\xCCn\r\0F\x15\0\xEBi=2\x0E\0\0\x02\0\0\xCC999\x0E\0\0\xE7\x03\0\r\0P=\0\xF1u(i)=t(i\
            )+.2\x0E~L\xCC\xCC\xCD*(t(i-1\x0E\0\0\x01\0\0)-2\x0E\0\0\x02\0\0*t(i)+t(i+1\x0E\0\0\x01\0\
            \0))\r\0Z\x03\0\xF3i\r\0d#\0\xEBi=2\x0E\0\0\x02\0\0\xCC999\x0E\0\0\xE7\x03\0:\xF1t(i)=u(\
            i):\xF3i\r\0n\x03\0\xF3s\r\0x\x1A\0\xF5\xBA(10\x0E\0\0\n\0\0*t(100\x0E\0\0d\0\0))\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 18 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.at(30, 1).spend(56542); } 3 { zx.at(30, 2); } 5 { zx.spend(29885); }
        7 { zx.spend(42084); }
        8 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        9 { zx.at(60, 1).spend(42274).poll()?; }
        9 { let mut _done = Done::default(); #[cfg(target_arch = "x86_64")] zx.ahead_in_lanes( &mut _done, 109_034, 2..1000, (), #[inline(always)] |zx, _q8, ()| { zx.at(80, 1).spend(109_034); let mut _q9 = (v.t.lanes(_q8, _q8.counter(0), _q8.counter(7))? + _q8.all(num(0.2_f64)) * (v.t.lanes(_q8, _q8.counter(0) - 1, _q8.counter(7) - 1)? - _q8.all(Number::from(2)) * v.t.lanes(_q8, _q8.counter(0), _q8.counter(7))? + v.t.lanes(_q8, _q8.counter(0) + 1, _q8.counter(7) + 1)?)).formed()?; let mut _q10 = v.u.slot(_q8.counter(0))?; let mut _q11 = v.u.slot(_q8.counter(7))?; v.u.set_lanes(_q8, _q10, _q9); Ok(()) }, ); }
        10 { if _done.is_all { break; } else if _done.skips() { continue; } }
        10 { zx.at(80, 1).spend(109_034); } 12 { zx.spend(27290); }
        12 { let mut _done = Done::default(); #[cfg(target_arch = "x86_64")] zx.ahead_in_lanes( &mut _done, 40961, 2..1000, (), #[inline(always)] |zx, _q12, ()| { zx.spend(40961); let mut _q13 = v.u.lanes(_q12, _q12.counter(0), _q12.counter(7))?.formed()?; let mut _q14 = v.t.slot(_q12.counter(0))?; let mut _q15 = v.t.slot(_q12.counter(7))?; v.t.set_lanes(_q12, _q14, _q13); Ok(()) }, ); }
        13 { if _done.is_all { break; } else if _done.skips() { continue; } }
        13 { zx.spend(40961); } 16 { _held.release(); #[allow(unused)] let zx = _zx; }
        16 { zx.at(120, 1).spend(27235); } 17 { zx.at(120, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.steps);
            see("t()", &mut self.t);
            see("u()", &mut self.u);
        }
    }
}
