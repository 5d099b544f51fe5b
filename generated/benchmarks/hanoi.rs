// hanoi, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit hanoi.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
    p: Row<Whole, 3>,
    source: Whole,
    target: Whole,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
        see("p()", &mut self.p);
        see("source", &mut self.source);
        see("target", &mut self.target);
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
            (10, 1) => the_towers_of_hanoi,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn the_towers_of_hanoi(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM The Towers of Hanoi with n discs, by a GO SUB that calls itself
    // 20 INPUT "Discs? ";n
    zx.at(20, 1).spend(13353);
    v.n = Whole::from(zx.input_number(v, &[text(b"Discs? ")])?);
    // 30 DIM p(3)
    zx.at(30, 1).spend(64506);
    zx.dim(&mut v.p, 3)?;
    // 40 LET source=1: LET target=3: GO SUB 100
    v.source = Whole::from(1);
    v.target = Whole::from(3);
    zx.at(40, 3).call(v, move_tower, line(50))?;
    // 50 PRINT p(2)
    zx.at(50, 1).println(&[number(v.p[2])])?;
    // 60 STOP
    zx.at(60, 1);
    Err(Report::Stop.into())
}

fn move_tower(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 100 REM Move tower
    zx.spend(12061);
    // 110 IF n=0 THEN RETURN
    if v.n == 0 {
        return Ok(());
    }
    // 120 LET n=n-1: LET target=6-source-target: GO SUB 100
    v.n -= 1;
    zx.at(120, 2).spend(53107);
    v.target = (6 - v.source - v.target).ok()?;
    zx.at(120, 3).call(v, move_tower, line(130))?;
    // 130 LET target=6-source-target
    zx.at(130, 1).spend(133_767);
    v.target = (6 - v.source - v.target).ok()?;
    // 140 LET p(target)=p(target)+1
    zx.at(140, 1);
    let slot = v.p.slot(v.target)?;
    v.p[slot] = v.p.get(v.target)? + 1;
    // 150 LET source=6-source-target: GO SUB 100
    v.source = 6 - v.source - v.target;
    zx.at(150, 2).call(v, move_tower, line(160))?;
    // 160 LET source=6-source-target: LET n=n+1
    zx.at(160, 1);
    v.source = (6 - v.source - v.target).ok()?;
    v.n += 1;
    // 170 RETURN
    Ok(())
}

pub static PROGRAM: Program = Program {
    name: "hanoi",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\nA\0\xEAThe Towers of Hanoi with n discs, by a GO SUB that calls itself\r\0\x14\r\0\xEE\"Discs? \";n\r\0\x1E\x0C\0\xE9p(3\x0E\0\0\x03\0\0)\r\0(+\0\xF1source=1\x0E\0\0\x01\0\0:\xF1target=3\x0E\0\0\x03\0\0:\xED100\x0E\0\0d\0\0\r\x002\x0C\0\xF5p(2\x0E\0\0\x02\0\0)\r\0<\x02\0\xE2\r\0d\x0C\0\xEAMove tower\r\0n\r\0\xFAn=0\x0E\0\0\0\0\0\xCB\xFE\r\0x6\0\xF1n=n-1\x0E\0\0\x01\0\0:\xF1target=6\x0E\0\0\x06\0\0-source-target:\xED100\x0E\0\0d\0\0\r\0\x82\x1E\0\xF1target=6\x0E\0\0\x06\0\0-source-target\r\0\x8C\x1D\0\xF1p(target)=p(target)+1\x0E\0\0\x01\0\0\r\0\x96)\0\xF1source=6\x0E\0\0\x06\0\0-source-target:\xED100\x0E\0\0d\0\0\r\0\xA0+\0\xF1source=6\x0E\0\0\x06\0\0-source-target:\xF1n=n+1\x0E\0\0\x01\0\0\r\0\xAA\x02\0\xFE\r";
