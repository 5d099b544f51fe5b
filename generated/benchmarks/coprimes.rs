// coprimes, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit coprimes.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    limit: Whole,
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
    // 10 REM Count the coprime pairs up to n, with a GO SUB for each
    // 20 INPUT "Limit? ";n
    v.limit = zx.input_whole(v, "Limit? ")?;
    // 30 LET pairs=0
    let mut pairs = Whole::from(0);
    // 40 FOR i=1 TO n
    for i in Whole::steps(1, v.limit, 1) {
        // 50 FOR j=1 TO i
        for j in Whole::steps(1, i, 1) {
            // 60 LET a=i: LET b=j: GO SUB 200
            let mut a = i;
            let b = j;
            a = common_divisor(zx, a, b)?;
            // 70 IF a=1 THEN LET pairs=pairs+1
            if a == 1 {
                pairs += 1;
            }
            // 80 NEXT j
        }
        // 90 NEXT i
    }
    // 100 PRINT pairs
    zx.println(pairs)?;
    // 110 STOP
    zx.report(Report::Stop)
}

/// GO SUB 200.
#[basic]
fn common_divisor(zx: &mut Machine, mut a: Whole, mut b: Whole) -> Result<Whole> {
    // 200 REM Common divisor
    loop {
        // 210 IF b=0 THEN RETURN
        if b == 0 {
            return Ok(a);
        }
        // 220 LET rest=a-b*INT (a/b): LET a=b: LET b=rest
        let rest = a.modulo(b).ok()?;
        a = b;
        b = rest;
        // 230 GO TO 210
    }
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "coprimes",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n9\0\xEACount the coprime pairs up to n, with a GO SUB for each\r\0\x14\r\0\xEE\
            \"Limit? \";n\r\0\x1E\x0F\0\xF1pairs=0\x0E\0\0\0\0\0\r\0(\r\0\xEBi=1\x0E\0\0\x01\0\0\xCC\
            n\r\x002\r\0\xEBj=1\x0E\0\0\x01\0\0\xCCi\r\0<\x15\0\xF1a=i:\xF1b=j:\xED200\x0E\0\0\xC8\0\
            \0\r\0F \0\xFAa=1\x0E\0\0\x01\0\0\xCB\xF1pairs=pairs+1\x0E\0\0\x01\0\0\r\0P\x03\0\xF3j\r\
            \0Z\x03\0\xF3i\r\0d\x07\0\xF5pairs\r\0n\x02\0\xE2\r\0\xC8\x10\0\xEACommon divisor\r\0\xD2\
            \r\0\xFAb=0\x0E\0\0\0\0\0\xCB\xFE\r\0\xDC\x1E\0\xF1rest=a-b*\xBA(a/b):\xF1a=b:\xF1b=rest\
            \r\0\xE6\x0B\0\xEC210\x0E\0\0\xD2\0\0\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 15 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.spend(36709); } 4 { zx.at(40, 1).spend(42948).poll()?; }
        5 { zx.at(50, 1).spend(60550).poll()?; } 9 { zx.spend(14456); }
        13 { zx.at(100, 1).spend(11380); } 14 { zx.at(110, 1); } }
        common_divisor 10 { 1 { zx.spend(1356); }
        1 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        2 { zx.at(210, 1).spend(12222).poll()?; } 5 { zx.at(220, 1).spend(74640); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.limit);
        }
    }
}
