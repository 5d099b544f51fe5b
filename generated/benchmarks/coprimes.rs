// coprimes, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit coprimes.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
    a: Whole,
    b: Whole,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
        see("a", &mut self.a);
        see("b", &mut self.b);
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
            (10, 1) => count_the_coprime_pairs,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn count_the_coprime_pairs(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Count the coprime pairs up to n, with a GO SUB for each
    // 20 INPUT "Limit? ";n
    zx.at(20, 1).spend(13353);
    v.n = Whole::from(zx.input_number(v, &[text(b"Limit? ")])?);
    // 30 LET pairs=0
    zx.spend(36709);
    let mut pairs = Whole::from(0);
    // 40 FOR i=1 TO n
    for i in Whole::steps(1, v.n, 1) {
        zx.at(40, 1).tick(42948)?;
        // 50 FOR j=1 TO i
        for j in Whole::steps(1, i, 1) {
            zx.at(50, 1).tick(60550)?;
            // 60 LET a=i: LET b=j: GO SUB 200
            v.a = i;
            v.b = j;
            common_divisor(zx, v)?;
            // 70 IF a=1 THEN LET pairs=pairs+1
            if v.a == 1 {
                zx.spend(14456);
                pairs += 1;
            }
            // 80 NEXT j
        }
        // 90 NEXT i
    }
    // 100 PRINT pairs
    zx.at(100, 1).spend(11380);
    zx.println(&[number(pairs)])?;
    // 110 STOP
    zx.at(110, 1);
    Err(Report::Stop.into())
}

fn common_divisor(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 200 REM Common divisor
    zx.spend(1356);
    loop {
        zx.at(210, 1).tick(12222)?;
        // 210 IF b=0 THEN RETURN
        if v.b == 0 {
            return Ok(());
        }
        // 220 LET rest=a-b*INT (a/b): LET a=b: LET b=rest
        zx.at(220, 1).spend(74640);
        let rest = v.a.modulo(v.b).ok()?;
        v.a = v.b;
        v.b = rest;
        // 230 GO TO 210
    }
}

pub static PROGRAM: Program = Program {
    name: "coprimes",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\n9\0\xEACount the coprime pairs up to n, with a GO SUB for each\r\0\x14\r\0\xEE\"Limit? \";n\r\0\x1E\x0F\0\xF1pairs=0\x0E\0\0\0\0\0\r\0(\r\0\xEBi=1\x0E\0\0\x01\0\0\xCCn\r\x002\r\0\xEBj=1\x0E\0\0\x01\0\0\xCCi\r\0<\x15\0\xF1a=i:\xF1b=j:\xED200\x0E\0\0\xC8\0\0\r\0F \0\xFAa=1\x0E\0\0\x01\0\0\xCB\xF1pairs=pairs+1\x0E\0\0\x01\0\0\r\0P\x03\0\xF3j\r\0Z\x03\0\xF3i\r\0d\x07\0\xF5pairs\r\0n\x02\0\xE2\r\0\xC8\x10\0\xEACommon divisor\r\0\xD2\r\0\xFAb=0\x0E\0\0\0\0\0\xCB\xFE\r\0\xDC\x1E\0\xF1rest=a-b*\xBA(a/b):\xF1a=b:\xF1b=rest\r\0\xE6\x0B\0\xEC210\x0E\0\0\xD2\0\0\r";
