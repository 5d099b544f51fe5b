// collatz, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit collatz.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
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
    // 10 REM Count the Collatz steps from each start up to 20000, n times over
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 LET steps=0
    let mut steps = Whole::from(0);
    // 40 FOR r=1 TO n
    for r in Whole::steps(1, v.rounds, 1) {
        // 50 FOR i=r TO 20000
        for i in Whole::steps(r, 20000, 1) {
            // 60 LET x=i
            let mut x = i;
            // 70 IF x=1 THEN GO TO 120
            while x != 1 {
                // 80 LET steps=steps+1
                steps += 1;
                // 90 IF x/2=INT (x/2) THEN LET x=x/2: GO TO 70
                if x.is_multiple_of(2)? {
                    x = x.over(2);
                } else {
                    // 100 LET x=3*x+1
                    x = (3 * x + 1).ok()?;
                    // 110 GO TO 70
                }
            }
            // 120 NEXT i
        }
        // 130 NEXT r
    }
    // 140 PRINT INT (steps/n)
    zx.println(steps.quotient(v.rounds))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "collatz",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nC\0\xEACount the Collatz steps from each start up to 20000, n times \
            over\r\0\x14\x0E\0\xEE\"Rounds? \";n\r\0\x1E\x0F\0\xF1steps=0\x0E\0\0\0\0\0\r\0(\r\0\xEB\
            r=1\x0E\0\0\x01\0\0\xCCn\r\x002\x11\0\xEBi=r\xCC20000\x0E\0\0 N\0\r\0<\x05\0\xF1x=i\r\0F\
            \x16\0\xFAx=1\x0E\0\0\x01\0\0\xCB\xEC120\x0E\0\0x\0\0\r\0P\x15\0\xF1steps=steps+1\x0E\0\0\
            \x01\0\0\r\0Z/\0\xFAx/2\x0E\0\0\x02\0\0=\xBA(x/2\x0E\0\0\x02\0\0)\xCB\xF1x=x/2\x0E\0\0\x02\
            \0\0:\xEC70\x0E\0\0F\0\0\r\0d\x15\0\xF1x=3\x0E\0\0\x03\0\0*x+1\x0E\0\0\x01\0\0\r\0n\n\0\xEC\
            70\x0E\0\0F\0\0\r\0x\x03\0\xF3i\r\0\x82\x03\0\xF3r\r\0\x8C\x0C\0\xF5\xBA(steps/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 19 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.spend(36709); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(40, 1).spend(43008).poll()?; } 5 { zx.at(50, 1).spend(24832).poll()?; }
        6 { zx.at(70, 1).spend(21919); }
        6 { let mut _done = Done::default(); if let (Ok(_q6), Ok(_q7)) = (quick::integer(steps), quick::integer(x)) { let (_q6, _q7) = zx .ahead( &mut _done, 101_452, std::iter::repeat(()), (_q6, _q7), #[inline(always)] |zx, _, (mut _q6, mut _q7)| { if _q7 == 1 { return quick::give_up(); } zx.spend(76152); _q6 = quick::sum(_q6, 1)?; zx.at(90, 1); if quick::remainder(_q7, 2)? == 0 { _q7 = quick::even_quotient(_q7, 2)?; } else { zx.at(100, 1).spend(3381); _q7 = quick::sum(quick::product(3, _q7)?, 1)?; } zx.at(70, 1).spend(21919); Ok((_q6, _q7)) }, ); #[allow(unused_assignments)] { (steps, x) = (Whole::from(_q6), Whole::from(_q7)); } } }
        7 { zx.spend(76152).poll()?; } 8 { zx.at(90, 1); } 12 { zx.at(100, 1).spend(3381); }
        14 { zx.at(70, 1).spend(21919); } 17 { _held.release(); #[allow(unused)] let zx = _zx; }
        17 { zx.at(140, 1).spend(25403); } 18 { zx.at(140, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
        }
    }
}
