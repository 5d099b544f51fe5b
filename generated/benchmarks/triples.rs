// triples, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit triples.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    longest_side: Whole,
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
    // 10 REM Count the Pythagorean triples with no side over n
    // 20 INPUT "Longest side? ";n
    v.longest_side = zx.input_whole(v, "Longest side? ")?;
    // 30 LET found=0
    let mut found = Whole::from(0);
    // 40 FOR a=1 TO n
    for a in Whole::steps(1, v.longest_side, 1) {
        // 50 FOR b=a TO n
        for b in Whole::steps(a, v.longest_side, 1) {
            // 60 LET sum=a*a+b*b
            let sum = a * a + b * b;
            // 70 LET c=b
            let mut c = b;
            loop {
                // 80 LET c=c+1
                c += 1;
                // 90 IF c*c<sum THEN GO TO 80
                if c * c >= sum {
                    break;
                }
            }
            // 100 IF c*c=sum AND c<=n THEN LET found=found+1
            if c * c == sum && c <= v.longest_side {
                found += 1;
            }
            // 110 NEXT b
        }
        // 120 NEXT a
    }
    // 130 PRINT found
    zx.println(found)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "triples",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n3\0\xEACount the Pythagorean triples with no side over n\r\0\x14\x14\0\xEE\"\
            Longest side? \";n\r\0\x1E\x0F\0\xF1found=0\x0E\0\0\0\0\0\r\0(\r\0\xEBa=1\x0E\0\0\x01\0\0\
            \xCCn\r\x002\x07\0\xEBb=a\xCCn\r\0<\r\0\xF1sum=a*a+b*b\r\0F\x05\0\xF1c=b\r\0P\r\0\xF1c=c\
            +1\x0E\0\0\x01\0\0\r\0Z\x13\0\xFAc*c<sum\xCB\xEC80\x0E\0\0P\0\0\r\0d\"\0\xFAc*c=sum\xC6c\
            \xC7n\xCB\xF1found=found+1\x0E\0\0\x01\0\0\r\0n\x03\0\xF3b\r\0x\x03\0\xF3a\r\0\x82\x07\0\
            \xF5found\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 20 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14165); }
        2 { zx.spend(36709); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(40, 1).spend(43764).poll()?; } 5 { zx.at(50, 1).spend(52423).poll()?; }
        7 { let mut _done = Done::default(); if let Ok(_q7) = quick::integer(c) { let _q7 = zx .ahead( &mut _done, 43272, std::iter::repeat(()), _q7, #[inline(always)] |zx, _, mut _q7| { zx.at(80, 1).spend(43272); _q7 = quick::sum(_q7, 1)?; if quick::product(_q7, _q7)? >= quick::integer(sum)? { return quick::give_up(); } Ok(_q7) }, ); #[allow(unused_assignments)] { c = Whole::from(_q7); } } }
        8 { zx.at(80, 1).spend(43272).poll()?; } 13 { zx.spend(26646); } 14 { zx.spend(14456); }
        18 { _held.release(); #[allow(unused)] let zx = _zx; } 18 { zx.at(130, 1).spend(7542); }
        19 { zx.at(130, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.longest_side);
        }
    }
}
