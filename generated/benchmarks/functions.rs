// functions, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit functions.bas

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
            (10, 1) => the_mean,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn the_mean(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM The mean of a curve made of SIN, EXP, LN and SQR, in thousandths
    // 20 INPUT "Thousands of points? ";n
    zx.at(20, 1).spend(14977);
    v.n = Whole::from(zx.input_number(v, &[text(b"Thousands of points? ")])?);
    // 30 LET total=0
    zx.spend(36709);
    let mut total = Number::from(0);
    // 40 FOR r=1 TO n
    for r in Whole::steps(1, v.n, 1) {
        zx.at(40, 1).tick(50462)?;
        // 50 LET sum=0
        let mut sum = Number::from(0);
        // 60 FOR i=1 TO 1000
        for i in 1..1001 {
            // 70 LET x=(i+r/n)/100
            zx.at(70, 1).spend(56072);
            let x = ((i + r / v.n) / 100).ok()?;
            // 80 LET sum=sum+SIN x*EXP (-x/5)+LN x/SQR x
            zx.at(80, 1).spend(979_830);
            sum = (sum + x.sin() * (-x / 5).exp() + x.ln() / x.sqr()).ok()?;
            // 90 NEXT i
        }
        // 100 LET total=total+sum
        zx.at(100, 1).spend(18549);
        total = (total + sum).ok()?;
        // 110 NEXT r
    }
    // 120 PRINT INT (total/n)
    zx.at(120, 1).spend(24794);
    zx.println(&[number(Whole::from((total / v.n).int()))])?;
    zx.at(120, 1).end()
}

pub static PROGRAM: Program = Program {
    name: "functions",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\nB\0\xEAThe mean of a curve made of SIN, EXP, LN and SQR, in thousandths\r\0\x14\x1B\0\xEE\"Thousands of points? \";n\r\0\x1E\x0F\0\xF1total=0\x0E\0\0\0\0\0\r\0(\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\r\0\xF1sum=0\x0E\0\0\0\0\0\r\0<\x16\0\xEBi=1\x0E\0\0\x01\0\0\xCC1000\x0E\0\0\xE8\x03\0\r\0F\x15\0\xF1x=(i+r/n)/100\x0E\0\0d\0\0\r\0P \0\xF1sum=sum+\xB2x*\xB9(-x/5\x0E\0\0\x05\0\0)+\xB8x/\xBBx\r\0Z\x03\0\xF3i\r\0d\x11\0\xF1total=total+sum\r\0n\x03\0\xF3r\r\0x\x0C\0\xF5\xBA(total/n)\r";
