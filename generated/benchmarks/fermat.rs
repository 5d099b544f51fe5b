// fermat, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit fermat.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    bases: Whole,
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
    // 10 REM Fermat's test on the odd numbers below 40000, to n bases
    // 20 INPUT "Bases? ";n
    v.bases = zx.input_whole(v, "Bases? ")?;
    // 30 LET passes=0
    let mut passes = Whole::from(0);
    // 40 FOR a=2 TO n+1
    for a in Whole::steps(2, v.bases + 1, 1) {
        // 50 FOR m=1001 TO 39999 STEP 2
        for m in (1001..=39999).step_by(2) {
            // 60 LET base=a: LET e=m-1: GO SUB 200
            let base = a;
            let e = m - 1;
            let power = modular_power(zx, m, base, e)?;
            // 70 IF power=1 THEN LET passes=passes+1
            if power == 1 {
                passes += 1;
            }
            // 80 NEXT m
        }
        // 90 NEXT a
    }
    // 100 PRINT passes
    zx.println(passes)?;
    // 110 STOP
    zx.report(Report::Stop)
}

/// GO SUB 200.
#[basic]
fn modular_power(zx: &mut Machine, m: i32, mut base: Whole, mut e: i32) -> Result<Whole> {
    // 200 REM Modular power
    // 210 LET power=1
    let mut power = Whole::from(1);
    loop {
        // 220 IF e-2*INT (e/2)=1 THEN LET power=power*base: LET power=power-m*INT (power/m)
        if e % 2 == 1 {
            let power_2 = (power * base).ok()?;
            power = power_2.modulo(m).ok()?;
        }
        // 230 LET base=base*base: LET base=base-m*INT (base/m)
        let base_2 = (base * base).ok()?;
        base = base_2.modulo(m).ok()?;
        // 240 LET e=INT (e/2)
        e /= 2;
        // 250 IF e>0 THEN GO TO 220
        if e <= 0 {
            // 260 RETURN
            return Ok(power);
        }
    }
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "fermat",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n:\0\xEAFermat's test on the odd numbers below 40000, to n bases\r\0\x14\r\0\xEE\
            \"Bases? \";n\r\0\x1E\x10\0\xF1passes=0\x0E\0\0\0\0\0\r\0(\x15\0\xEBa=2\x0E\0\0\x02\0\0\xCC\
            n+1\x0E\0\0\x01\0\0\r\x002\"\0\xEBm=1001\x0E\0\0\xE9\x03\0\xCC39999\x0E\0\0?\x9C\0\xCD2\x0E\
            \0\0\x02\0\0\r\0< \0\xF1base=a:\xF1e=m-1\x0E\0\0\x01\0\0:\xED200\x0E\0\0\xC8\0\0\r\0F&\0\
            \xFApower=1\x0E\0\0\x01\0\0\xCB\xF1passes=passes+1\x0E\0\0\x01\0\0\r\0P\x03\0\xF3m\r\0Z\x03\
            \0\xF3a\r\0d\x08\0\xF5passes\r\0n\x02\0\xE2\r\0\xC8\x0F\0\xEAModular power\r\0\xD2\x0F\0\
            \xF1power=1\x0E\0\0\x01\0\0\r\0\xDCL\0\xFAe-2\x0E\0\0\x02\0\0*\xBA(e/2\x0E\0\0\x02\0\0)=\
            1\x0E\0\0\x01\0\0\xCB\xF1power=power*base:\xF1power=power-m*\xBA(power/m)\r\0\xE6'\0\xF1\
            base=base*base:\xF1base=base-m*\xBA(base/m)\r\0\xF0\x10\0\xF1e=\xBA(e/2\x0E\0\0\x02\0\0)\
            \r\0\xFA\x16\0\xFAe>0\x0E\0\0\0\0\0\xCB\xEC220\x0E\0\0\xDC\0\0\r\x01\x04\x02\0\xFE\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 15 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.spend(40439); } 4 { zx.at(40, 1).spend(43894).poll()?; }
        5 { zx.at(50, 1).spend(71340).poll()?; } 9 { zx.spend(15310); }
        13 { zx.at(100, 1).spend(11807); } 14 { zx.at(110, 1); } }
        modular_power 15 { 1 { zx.spend(11787); }
        2 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        3 { zx.at(220, 1).spend(145_773).poll()?; } 4 { zx.at(220, 2).spend(70239); }
        5 { zx.at(220, 3); } 7 { zx.at(230, 1); } 8 { zx.at(230, 2); } 13 { zx.spend(8618); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.bases);
        }
    }
}
