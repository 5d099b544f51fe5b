// sieve, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit sieve.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    f: Row<i32, 6000>,
    primes: Whole,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => the_sieve_of_eratosthenes,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn the_sieve_of_eratosthenes(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM The sieve of Eratosthenes, n times over
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 DIM f(6000)
    zx.dim(&mut v.f, 6000)?;
    // 40 FOR r=1 TO n
    for _ in Whole::steps(1, v.rounds, 1) {
        // 50 FOR i=2 TO 6000: LET f(i)=1: NEXT i
        for i in 2..6001 {
            v.f[i] = 1;
        }
        // 60 LET primes=0
        v.primes = Whole::from(0);
        // 70 FOR i=2 TO 6000
        for i in 2..6001 {
            // 80 IF f(i)=0 THEN GO TO 110
            if v.f[i] != 0 {
                // 90 LET primes=primes+1
                v.primes += 1;
                // 100 FOR k=i+i TO 6000 STEP i: LET f(k)=0: NEXT k
                for k in counting(i + i, 6000, i) {
                    v.f[k] = 0;
                }
            }
            // 110 NEXT i
        }
        // 120 NEXT r
    }
    // 130 PRINT primes
    zx.println(v.primes)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "sieve",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n)\0\xEAThe sieve of Eratosthenes, n times over\r\0\x14\x0E\0\xEE\"Rounds? \
            \";n\r\0\x1E\x0F\0\xE9f(6000\x0E\0\0p\x17\0)\r\0(\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\
            '\0\xEBi=2\x0E\0\0\x02\0\0\xCC6000\x0E\0\0p\x17\0:\xF1f(i)=1\x0E\0\0\x01\0\0:\xF3i\r\0<\x10\
            \0\xF1primes=0\x0E\0\0\0\0\0\r\0F\x16\0\xEBi=2\x0E\0\0\x02\0\0\xCC6000\x0E\0\0p\x17\0\r\0\
            P\x19\0\xFAf(i)=0\x0E\0\0\0\0\0\xCB\xEC110\x0E\0\0n\0\0\r\0Z\x17\0\xF1primes=primes+1\x0E\
            \0\0\x01\0\0\r\0d%\0\xEBk=i+i\xCC6000\x0E\0\0p\x17\0\xCDi:\xF1f(k)=0\x0E\0\0\0\0\0:\xF3k\
            \r\0n\x03\0\xF3i\r\0x\x03\0\xF3r\r\0\x82\x08\0\xF5primes\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        the_sieve_of_eratosthenes 19 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(42486); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(40, 1).spend(41279).poll()?; } 5 { zx.spend(30095); } 7 { zx.spend(37377); }
        9 { zx.at(70, 1).spend(43313).poll()?; } 10 { zx.spend(47769); } 12 { zx.spend(32244); }
        17 { _held.release(); #[allow(unused)] let zx = _zx; } 17 { zx.at(130, 1).spend(8812); }
        18 { zx.at(130, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("f()", &mut self.f);
            see("primes", &mut self.primes);
        }
    }
}
