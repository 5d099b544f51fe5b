// fermat, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit fermat.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
    m: i32,
    base: Whole,
    e: i32,
    power: Whole,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
        see("m", &mut self.m);
        see("base", &mut self.base);
        see("e", &mut self.e);
        see("power", &mut self.power);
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
            (10, 1) => fermats_test,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn fermats_test(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Fermat's test on the odd numbers below 40000, to n bases
    // 20 INPUT "Bases? ";n
    zx.at(20, 1).spend(13353);
    v.n = Whole::from(zx.input_number(v, &[text(b"Bases? ")])?);
    // 30 LET passes=0
    zx.spend(40439);
    let mut passes = Whole::from(0);
    // 40 FOR a=2 TO n+1
    for a in Whole::steps(2, v.n + 1, 1) {
        zx.at(40, 1).tick(43894)?;
        // 50 FOR m=1001 TO 39999 STEP 2
        for m in (1001..=39999).step_by(2) {
            v.m = m;
            zx.at(50, 1).tick(71340)?;
            // 60 LET base=a: LET e=m-1: GO SUB 200
            v.base = a;
            v.e = m - 1;
            modular_power(zx, v)?;
            // 70 IF power=1 THEN LET passes=passes+1
            if v.power == 1 {
                zx.spend(15310);
                passes += 1;
            }
            // 80 NEXT m
        }
        // 90 NEXT a
    }
    // 100 PRINT passes
    zx.at(100, 1).spend(11807);
    zx.println(&[number(passes)])?;
    // 110 STOP
    zx.at(110, 1);
    Err(Report::Stop.into())
}

fn modular_power(zx: &mut Machine, v: &mut Variables) -> Result<()> {
    // 200 REM Modular power
    zx.spend(11787);
    // 210 LET power=1
    v.power = Whole::from(1);
    loop {
        zx.at(220, 1).tick(145_773)?;
        // 220 IF e-2*INT (e/2)=1 THEN LET power=power*base: LET power=power-m*INT (power/m)
        if v.e % 2 == 1 {
            zx.at(220, 2).spend(70239);
            v.power = (v.power * v.base).ok()?;
            zx.at(220, 3);
            v.power = v.power.modulo(v.m).ok()?;
        }
        // 230 LET base=base*base: LET base=base-m*INT (base/m)
        zx.at(230, 1);
        v.base = (v.base * v.base).ok()?;
        zx.at(230, 2);
        v.base = v.base.modulo(v.m).ok()?;
        // 240 LET e=INT (e/2)
        v.e /= 2;
        // 250 IF e>0 THEN GO TO 220
        if v.e <= 0 {
            // 260 RETURN
            return Ok(());
        }
        zx.spend(8618);
    }
}

pub static PROGRAM: Program = Program {
    name: "fermat",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\n:\0\xEAFermat's test on the odd numbers below 40000, to n bases\r\0\x14\r\0\xEE\"Bases? \";n\r\0\x1E\x10\0\xF1passes=0\x0E\0\0\0\0\0\r\0(\x15\0\xEBa=2\x0E\0\0\x02\0\0\xCCn+1\x0E\0\0\x01\0\0\r\x002\"\0\xEBm=1001\x0E\0\0\xE9\x03\0\xCC39999\x0E\0\0?\x9C\0\xCD2\x0E\0\0\x02\0\0\r\0< \0\xF1base=a:\xF1e=m-1\x0E\0\0\x01\0\0:\xED200\x0E\0\0\xC8\0\0\r\0F&\0\xFApower=1\x0E\0\0\x01\0\0\xCB\xF1passes=passes+1\x0E\0\0\x01\0\0\r\0P\x03\0\xF3m\r\0Z\x03\0\xF3a\r\0d\x08\0\xF5passes\r\0n\x02\0\xE2\r\0\xC8\x0F\0\xEAModular power\r\0\xD2\x0F\0\xF1power=1\x0E\0\0\x01\0\0\r\0\xDCL\0\xFAe-2\x0E\0\0\x02\0\0*\xBA(e/2\x0E\0\0\x02\0\0)=1\x0E\0\0\x01\0\0\xCB\xF1power=power*base:\xF1power=power-m*\xBA(power/m)\r\0\xE6'\0\xF1base=base*base:\xF1base=base-m*\xBA(base/m)\r\0\xF0\x10\0\xF1e=\xBA(e/2\x0E\0\0\x02\0\0)\r\0\xFA\x16\0\xFAe>0\x0E\0\0\0\0\0\xCB\xEC220\x0E\0\0\xDC\0\0\r\x01\x04\x02\0\xFE\r";
