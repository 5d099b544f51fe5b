// collatz, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit collatz.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
    }
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn run(zx: &mut Machine, start: Place) -> Result<()> {
    let v = &mut Variables::default();
    let mut place = zx.begin(v, start)?;
    loop {
        let state: State<Variables> = match (place.line, place.statement) {
            (10, 1) => count_the_collatz_steps,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn count_the_collatz_steps(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Count the Collatz steps from each start up to 20000, n times over
    // 20 INPUT "Rounds? ";n
    zx.at(20, 1).spend(13469);
    v.n = Whole::from(zx.input_number(v, &[text(b"Rounds? ")])?);
    // 30 LET steps=0
    zx.spend(36709);
    let mut steps = Whole::from(0);
    // 40 FOR r=1 TO n
    for r in Whole::steps(1, v.n, 1) {
        zx.at(40, 1).tick(43008)?;
        // 50 FOR i=r TO 20000
        for i in Whole::steps(r, 20000, 1) {
            zx.at(50, 1).tick(46751)?;
            // 60 LET x=i
            let mut x = i;
            zx.at(70, 1).poll()?;
            // 70 IF x=1 THEN GO TO 120
            while x != 1 {
                // 80 LET steps=steps+1
                steps += 1;
                // 90 IF x/2=INT (x/2) THEN LET x=x/2: GO TO 70
                zx.at(90, 1).spend(76152);
                if x.is_multiple_of(2)? {
                    x = x.over(2);
                } else {
                    // 100 LET x=3*x+1
                    zx.at(100, 1).spend(3381);
                    x = (3 * x + 1).ok()?;
                    // 110 GO TO 70
                }
                zx.at(70, 1).tick(21919)?;
            }
            // 120 NEXT i
        }
        // 130 NEXT r
    }
    // 140 PRINT INT (steps/n)
    zx.at(140, 1).spend(25403);
    zx.println(&[number(steps.quotient(v.n))])?;
    zx.at(140, 1).end()
}

pub static PROGRAM: Program = Program {
    name: "collatz",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\nC\0\xEACount the Collatz steps from each start up to 20000, n times over\r\0\x14\x0E\0\xEE\"Rounds? \";n\r\0\x1E\x0F\0\xF1steps=0\x0E\0\0\0\0\0\r\0(\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\x11\0\xEBi=r\xCC20000\x0E\0\0 N\0\r\0<\x05\0\xF1x=i\r\0F\x16\0\xFAx=1\x0E\0\0\x01\0\0\xCB\xEC120\x0E\0\0x\0\0\r\0P\x15\0\xF1steps=steps+1\x0E\0\0\x01\0\0\r\0Z/\0\xFAx/2\x0E\0\0\x02\0\0=\xBA(x/2\x0E\0\0\x02\0\0)\xCB\xF1x=x/2\x0E\0\0\x02\0\0:\xEC70\x0E\0\0F\0\0\r\0d\x15\0\xF1x=3\x0E\0\0\x03\0\0*x+1\x0E\0\0\x01\0\0\r\0n\n\0\xEC70\x0E\0\0F\0\0\r\0x\x03\0\xF3i\r\0\x82\x03\0\xF3r\r\0\x8C\x0C\0\xF5\xBA(steps/n)\r";
