// sort, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit sort.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    a: Row<i32, 1000>,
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
    // 10 REM Insertion sort of 1000 numbers, n times over
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 DIM a(1000)
    zx.dim(&mut v.a, 1000)?;
    // 40 LET seed=1: LET total=0
    let mut seed = 1;
    let mut total = Whole::from(0);
    // 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.rounds, 1) {
        // 60 FOR i=1 TO 1000
        for i in 1..1001 {
            // 70 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
            let seed_2 = seed * 75 + 74;
            seed = seed_2 % 65537;
            // 80 LET a(i)=seed
            v.a[i] = seed;
            // 90 NEXT i
        }
        // 100 FOR i=2 TO 1000
        for i in 2..1001 {
            // 110 LET item=a(i): LET j=i-1
            let item = v.a[i];
            let mut j = i - 1;
            // 120 IF a(j)<=item THEN GO TO 150
            while v.a[j] > item {
                // 130 LET a(j+1)=a(j): LET j=j-1
                v.a[j + 1] = v.a[j];
                j -= 1;
                // 140 IF j>0 THEN GO TO 120
                if j <= 0 {
                    break;
                }
            }
            // 150 LET a(j+1)=item
            v.a[j + 1] = item;
            // 160 NEXT i
        }
        // 170 LET total=total+a(100)
        total += v.a[100];
        // 180 NEXT r
    }
    // 190 PRINT total
    zx.println(total)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "sort",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n.\0\xEAInsertion sort of 1000 numbers, n times over\r\0\x14\x0E\0\xEE\"Round\
            s? \";n\r\0\x1E\x0F\0\xE9a(1000\x0E\0\0\xE8\x03\0)\r\0(\x1D\0\xF1seed=1\x0E\0\0\x01\0\0:\
            \xF1total=0\x0E\0\0\0\0\0\r\x002\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0<\x16\0\xEBi=1\x0E\0\
            \0\x01\0\0\xCC1000\x0E\0\0\xE8\x03\0\r\0FH\0\xF1seed=seed*75\x0E\0\0K\0\0+74\x0E\0\0J\0\0\
            :\xF1seed=seed-\xBA(seed/65537\x0E\x91\0\0\x80\0)*65537\x0E\x91\0\0\x80\0\r\0P\x0B\0\xF1\
            a(i)=seed\r\0Z\x03\0\xF3i\r\0d\x16\0\xEBi=2\x0E\0\0\x02\0\0\xCC1000\x0E\0\0\xE8\x03\0\r\0\
            n\x18\0\xF1item=a(i):\xF1j=i-1\x0E\0\0\x01\0\0\r\0x\x16\0\xFAa(j)\xC7item\xCB\xEC150\x0E\
            \0\0\x96\0\0\r\0\x82 \0\xF1a(j+1\x0E\0\0\x01\0\0)=a(j):\xF1j=j-1\x0E\0\0\x01\0\0\r\0\x8C\
            \x16\0\xFAj>0\x0E\0\0\0\0\0\xCB\xEC120\x0E\0\0x\0\0\r\0\x96\x13\0\xF1a(j+1\x0E\0\0\x01\0\
            \0)=item\r\0\xA0\x03\0\xF3i\r\0\xAA\x1A\0\xF1total=total+a(100\x0E\0\0d\0\0)\r\0\xB4\x03\
            \0\xF3r\r\0\xBE\x07\0\xF5total\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 27 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.at(30, 1).spend(60922); }
        5 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        6 { zx.at(50, 1).spend(43019).poll()?; } 7 { zx.spend(103_474); } 11 { zx.spend(28063); }
        12 { zx.at(100, 1).spend(52679).poll()?; } 14 { zx.at(120, 1).spend(43581); }
        15 { zx.spend(50528).poll()?; } 20 { zx.at(120, 1).spend(43581); } 21 { zx.spend(15894); }
        23 { zx.spend(25051); } 25 { _held.release(); #[allow(unused)] let zx = _zx; }
        25 { zx.at(190, 1).spend(8188); } 26 { zx.at(190, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("a()", &mut self.a);
        }
    }
}
