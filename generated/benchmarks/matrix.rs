// matrix, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit matrix.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    a: Grid<Number, 30, 30>,
    b: Grid<Number, 30, 30>,
    c: Grid<Number, 30, 30>,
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
    // 10 REM Multiply two 30 by 30 matrices n times; the mean trace in thousandths
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 DIM a(30,30): DIM b(30,30): DIM c(30,30)
    zx.dim(&mut v.a, (30, 30))?;
    zx.dim(&mut v.b, (30, 30))?;
    zx.dim(&mut v.c, (30, 30))?;
    // 40 FOR i=1 TO 30
    for i in 1..31 {
        // 50 FOR j=1 TO 30
        for j in 1..31 {
            // 60 LET a(i,j)=1/(i+j): LET b(i,j)=(i+2*j)/70
            v.a[(i, j)] = Number::from(1) / (i + j);
            v.b[(i, j)] = Number::from(i + 2 * j) / 70;
            // 70 NEXT j
        }
        // 80 NEXT i
    }
    // 90 LET trace=0
    let mut trace = Number::from(0);
    // 100 FOR r=1 TO n
    for r in Whole::steps(1, v.rounds, 1) {
        // 110 LET a(1,1)=r/n
        v.a[(1, 1)] = (r / v.rounds).ok()?;
        // 120 FOR i=1 TO 30
        for i in 1..31 {
            // 130 FOR j=1 TO 30
            for j in 1..31 {
                // 140 LET sum=0
                let mut sum = Number::from(0);
                // 150 FOR k=1 TO 30: LET sum=sum+a(i,k)*b(k,j): NEXT k
                for k in 1..31 {
                    sum = (sum + v.a[(i, k)] * v.b[(k, j)]).ok()?;
                }
                // 160 LET c(i,j)=sum
                v.c[(i, j)] = sum;
                // 170 NEXT j
            }
            // 180 NEXT i
        }
        // 190 LET diagonal=0
        let mut diagonal = Number::from(0);
        // 200 FOR i=1 TO 30: LET diagonal=diagonal+c(i,i): NEXT i
        for i in 1..31 {
            diagonal = (diagonal + v.c[(i, i)]).ok()?;
        }
        // 210 LET trace=trace+diagonal
        trace = (trace + diagonal).ok()?;
        // 220 NEXT r
    }
    // 230 PRINT INT (1000*trace/n)
    zx.println(Whole::from((1000 * trace / v.rounds).int()))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "matrix",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nG\0\xEAMultiply two 30 by 30 matrices n times; the mean trace in thousandths\
            \r\0\x14\x0E\0\xEE\"Rounds? \";n\r\0\x1EB\0\xE9a(30\x0E\0\0\x1E\0\0,30\x0E\0\0\x1E\0\0):\
            \xE9b(30\x0E\0\0\x1E\0\0,30\x0E\0\0\x1E\0\0):\xE9c(30\x0E\0\0\x1E\0\0,30\x0E\0\0\x1E\0\0\
            )\r\0(\x14\0\xEBi=1\x0E\0\0\x01\0\0\xCC30\x0E\0\0\x1E\0\0\r\x002\x14\0\xEBj=1\x0E\0\0\x01\
            \0\0\xCC30\x0E\0\0\x1E\0\0\r\0<5\0\xF1a(i,j)=1\x0E\0\0\x01\0\0/(i+j):\xF1b(i,j)=(i+2\x0E\
            \0\0\x02\0\0*j)/70\x0E\0\0F\0\0\r\0F\x03\0\xF3j\r\0P\x03\0\xF3i\r\0Z\x0F\0\xF1trace=0\x0E\
            \0\0\0\0\0\r\0d\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0n\x18\0\xF1a(1\x0E\0\0\x01\0\0,1\x0E\0\
            \0\x01\0\0)=r/n\r\0x\x14\0\xEBi=1\x0E\0\0\x01\0\0\xCC30\x0E\0\0\x1E\0\0\r\0\x82\x14\0\xEB\
            j=1\x0E\0\0\x01\0\0\xCC30\x0E\0\0\x1E\0\0\r\0\x8C\r\0\xF1sum=0\x0E\0\0\0\0\0\r\0\x96.\0\xEB\
            k=1\x0E\0\0\x01\0\0\xCC30\x0E\0\0\x1E\0\0:\xF1sum=sum+a(i,k)*b(k,j):\xF3k\r\0\xA0\x0C\0\xF1\
            c(i,j)=sum\r\0\xAA\x03\0\xF3j\r\0\xB4\x03\0\xF3i\r\0\xBE\x12\0\xF1diagonal=0\x0E\0\0\0\0\
            \0\r\0\xC81\0\xEBi=1\x0E\0\0\x01\0\0\xCC30\x0E\0\0\x1E\0\0:\xF1diagonal=diagonal+c(i,i):\
            \xF3i\r\0\xD2\x16\0\xF1trace=trace+diagonal\r\0\xDC\x03\0\xF3r\r\0\xE6\x17\0\xF5\xBA(100\
            0\x0E\0\0\xE8\x03\0*trace/n)\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 31 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(89407); } 3 { zx.at(30, 2); } 4 { zx.at(30, 3); }
        5 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        6 { zx.at(40, 1).spend(43012).poll()?; }
        6 { let mut _done = Done::default(); #[cfg(target_arch = "x86_64")] zx.ahead_in_lanes( &mut _done, 107_299, 1..31, (), #[inline(always)] |zx, _q17, ()| { zx.spend(107_299); let mut _q18 = (_q17.all(Number::from(1)) / _q17 .each(&[ Number::from(i + _q17.counter(0)), Number::from(i + _q17.counter(1)), Number::from(i + _q17.counter(2)), Number::from(i + _q17.counter(3)), Number::from(i + _q17.counter(4)), Number::from(i + _q17.counter(5)), Number::from(i + _q17.counter(6)), Number::from(i + _q17.counter(7)), ])) .formed()?; let mut _q19 = v.a.slot((i, _q17.counter(0)))?; let mut _q20 = v.a.slot((i, _q17.counter(7)))?; let mut _q21 = (_q17 .each(&[ Number::from(i + 2 * _q17.counter(0)), Number::from(i + 2 * _q17.counter(1)), Number::from(i + 2 * _q17.counter(2)), Number::from(i + 2 * _q17.counter(3)), Number::from(i + 2 * _q17.counter(4)), Number::from(i + 2 * _q17.counter(5)), Number::from(i + 2 * _q17.counter(6)), Number::from(i + 2 * _q17.counter(7)), ]) / _q17.all(Number::from(70))) .formed()?; let mut _q22 = v.b.slot((i, _q17.counter(0)))?; let mut _q23 = v.b.slot((i, _q17.counter(7)))?; v.a.set_lanes(_q17, _q19, _q18); v.b.set_lanes(_q17, _q22, _q21); Ok(()) }, ); }
        7 { if _done.is_all { break; } else if _done.skips() { continue; } }
        7 { zx.spend(107_299); } 11 { _held.release(); #[allow(unused)] let zx = _zx; }
        11 { zx.spend(39519); }
        12 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        13 { zx.at(110, 1).spend(78636).poll()?; } 15 { zx.at(120, 1).spend(44938).poll()?; }
        15 { let mut _done = Done::default(); #[cfg(target_arch = "x86_64")] zx.ahead_in_lanes( &mut _done, 2_616_573, 1..31, (), #[inline(always)] |zx, _q24, ()| { zx.at(130, 1).spend(56779); let mut _q25 = _q24.all(Number::from(0)).ok()?; for k in 1..31 { zx.at(150, 2).spend(84380); _q25 = (_q25 + _q24.all(v.a[(i, k)]) * v.b.lanes(_q24, (k, _q24.counter(0)), (k, _q24.counter(7)))?).ok()?; } zx.spend(28394); let mut _q26 = _q25.formed()?; let mut _q27 = v.c.slot((i, _q24.counter(0)))?; let mut _q28 = v.c.slot((i, _q24.counter(7)))?; v.c.set_lanes(_q24, _q27, _q26); Ok(()) }, ); }
        16 { if _done.is_all { break; } else if _done.skips() { continue; } }
        16 { zx.at(130, 1).spend(56779).poll()?; } 18 { zx.at(150, 2).spend(84380); }
        20 { zx.spend(28394); } 23 { zx.spend(40336); } 25 { zx.at(200, 2).spend(60246); }
        27 { zx.at(210, 1).spend(25517); } 29 { _held.release(); #[allow(unused)] let zx = _zx; }
        29 { zx.at(230, 1).spend(34740); } 30 { zx.at(230, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("a()", &mut self.a);
            see("b()", &mut self.b);
            see("c()", &mut self.c);
        }
    }
}
