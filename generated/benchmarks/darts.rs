// darts, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit darts.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    thousands_of_darts: Whole,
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
    // 10 REM Pi in thousandths, from n thousand darts thrown at a square
    // 20 INPUT "Thousands of darts? ";n
    v.thousands_of_darts = zx.input_whole(v, "Thousands of darts? ")?;
    // 30 RANDOMIZE 1: LET hits=0
    zx.randomize(1)?;
    let mut hits = Whole::from(0);
    // 40 FOR r=1 TO n
    for _ in Whole::steps(1, v.thousands_of_darts, 1) {
        // 50 FOR i=1 TO 1000
        for _ in 1..1001 {
            // 60 LET x=RND: LET y=RND
            let x = zx.rnd();
            let y = zx.rnd();
            // 70 IF x*x+y*y<1 THEN LET hits=hits+1
            if x * x + y * y < 1 {
                hits += 1;
            }
            // 80 NEXT i
        }
        // 90 NEXT r
    }
    // 100 PRINT INT (4*hits/n)
    zx.println((4 * hits).quotient(v.thousands_of_darts))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "darts",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n=\0\xEAPi in thousandths, from n thousand darts thrown at a square\r\0\x14\x1A\
            \0\xEE\"Thousands of darts? \";n\r\0\x1E\x17\0\xF91\x0E\0\0\x01\0\0:\xF1hits=0\x0E\0\0\0\
            \0\0\r\0(\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\x16\0\xEBi=1\x0E\0\0\x01\0\0\xCC1000\x0E\
            \0\0\xE8\x03\0\r\0<\n\0\xF1x=\xA5:\xF1y=\xA5\r\0F$\0\xFAx*x+y*y<1\x0E\0\0\x01\0\0\xCB\xF1\
            hits=hits+1\x0E\0\0\x01\0\0\r\0P\x03\0\xF3i\r\0Z\x03\0\xF3r\r\0d\x13\0\xF5\xBA(4\x0E\0\0\
            \x04\0\0*hits/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 15 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14861); }
        2 { zx.at(30, 1).spend(41625); }
        4 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        5 { zx.at(40, 1).spend(41447).poll()?; } 6 { zx.spend(167_070); } 9 { zx.spend(13602); }
        13 { _held.release(); #[allow(unused)] let zx = _zx; } 13 { zx.at(100, 1).spend(29516); }
        14 { zx.at(100, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.thousands_of_darts);
        }
    }
}
