// digits, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit digits.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    thousands: Whole,
    found: Whole,
    r: Whole,
    i: i32,
    x: Whole,
    a_text: Text,
    sum: Whole,
    j: i32,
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
    // 10 REM Count the numbers up to n thousand that their own digits' sum divides
    // 20 INPUT "Thousands? ";n
    v.thousands = zx.input_whole(v, "Thousands? ")?;
    // 30 LET found=0
    v.found = Whole::from(0);
    // 40 FOR r=0 TO n-1
    for r in Whole::steps(0, v.thousands - 1, 1) {
        v.r = r;
        // 50 FOR i=1 TO 1000
        for i in 1..=1000 {
            v.i = i;
            // 60 LET x=1000*r+i: LET a$=STR$ x: LET sum=0
            v.x = 1000 * r + i;
            let value = zx.str(v.x)?;
            zx.assign(&mut v.a_text, &value)?;
            v.sum = Whole::from(0);
            // 70 FOR j=1 TO LEN a$: LET sum=sum+VAL a$(j): NEXT j
            for j in 1..=v.a_text.length() {
                v.j = j;
                let left = v.sum;
                let source = v.a_text.character(j)?.to_temp();
                let right = zx.val(v, &source)?;
                v.sum = Whole::from((left + right).ok()?);
            }
            // 80 IF x/sum=INT (x/sum) THEN LET found=found+1
            if v.x.is_multiple_of(v.sum)? {
                v.found += 1;
            }
            // 90 NEXT i
        }
        // 100 NEXT r
    }
    // 110 PRINT found
    zx.println(v.found)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "digits",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nG\0\xEACount the numbers up to n thousand that their own digits' sum \
            divides\r\0\x14\x11\0\xEE\"Thousands? \";n\r\0\x1E\x0F\0\xF1found=0\x0E\0\0\0\0\0\r\0(\x15\
            \0\xEBr=0\x0E\0\0\0\0\0\xCCn-1\x0E\0\0\x01\0\0\r\x002\x16\0\xEBi=1\x0E\0\0\x01\0\0\xCC10\
            00\x0E\0\0\xE8\x03\0\r\0<&\0\xF1x=1000\x0E\0\0\xE8\x03\0*r+i:\xF1a$=\xC1x:\xF1sum=0\x0E\0\
            \0\0\0\0\r\0F\"\0\xEBj=1\x0E\0\0\x01\0\0\xCC\xB1a$:\xF1sum=sum+\xB0a$(j):\xF3j\r\0P%\0\xFA\
            x/sum=\xBA(x/sum)\xCB\xF1found=found+1\x0E\0\0\x01\0\0\r\0Z\x03\0\xF3i\r\0d\x03\0\xF3r\r\
            \0n\x07\0\xF5found\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 25 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13817); }
        2 { zx.creates(2, "found", 30, 1)?; zx.spend(40552); }
        3 { zx.creates(3, "r", 40, 1)?; zx.creates(4, "for r", 40, 1)?; }
        4 { zx.at(40, 1).spend(14402).poll()?; }
        5 { zx.creates(5, "i", 50, 1)?; zx.creates(6, "for i", 50, 1)?; zx.spend(27417); }
        6 { zx.at(50, 1).spend(15697).poll()?; } 7 { zx.creates(7, "x", 60, 1)?; zx.spend(84732); }
        8 { zx.at(60, 2); } 10 { zx.creates(9, "sum", 60, 3)?; }
        11 { zx.creates(10, "j", 70, 1)?; zx.creates(11, "for j", 70, 1)?; }
        12 { zx.at(70, 1).spend(16004).poll()?; } 13 { zx.at(70, 2).spend(37308); }
        18 { zx.at(80, 1).spend(50725); } 19 { zx.spend(14456); } 23 { zx.at(110, 1).spend(7542); }
        24 { zx.at(110, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.thousands);
            see("found", &mut self.found);
            see("r", &mut self.r);
            see("i", &mut self.i);
            see("x", &mut self.x);
            see("a$", &mut self.a_text);
            see("sum", &mut self.sum);
            see("j", &mut self.j);
        }
    }
}
