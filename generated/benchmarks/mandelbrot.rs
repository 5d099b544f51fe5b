// mandelbrot, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit mandelbrot.bas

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
            (10, 1) => the_area,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn the_area(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM The area of the Mandelbrot set in hundredths, from an n by n grid
    // 20 INPUT "Grid? ";n
    zx.at(20, 1).spend(13237);
    v.n = Whole::from(zx.input_number(v, &[text(b"Grid? ")])?);
    // 30 LET inside=0
    zx.spend(37164);
    let mut inside = Whole::from(0);
    // 40 FOR j=1 TO n
    for j in Whole::steps(1, v.n, 1) {
        // 50 LET ci=1.25*j/n
        zx.at(50, 1).tick(72021)?;
        let ci = (1.25 * j / v.n).ok()?;
        // 60 FOR i=1 TO n
        'loop_60: for i in Whole::steps(1, v.n, 1) {
            // 70 LET cr=2.5*i/n-2: LET x=0: LET y=0
            zx.at(70, 1).tick(96760)?;
            let cr = (2.5 * i / v.n - 2).ok()?;
            let mut x = Number::from(0);
            let mut y = Number::from(0);
            // 80 FOR k=1 TO 100
            for _ in 1..101 {
                // 90 LET xx=x*x: LET yy=y*y
                zx.at(90, 1).spend(98834);
                let xx = (x * x).ok()?;
                zx.at(90, 2);
                let yy = (y * y).ok()?;
                // 100 IF xx+yy>4 THEN GO TO 140
                zx.at(100, 1);
                if (xx + yy).ok()? > 4 {
                    continue 'loop_60;
                }
                // 110 LET y=2*x*y+ci: LET x=xx-yy+cr
                zx.at(110, 1).spend(58568);
                y = (2 * x * y + ci).ok()?;
                zx.at(110, 2);
                x = (xx - yy + cr).ok()?;
                // 120 NEXT k
            }
            // 130 LET inside=inside+1
            zx.spend(15736);
            inside += 1;
            // 140 NEXT i
        }
        // 150 NEXT j
    }
    // 160 PRINT INT (625*inside/n/n)
    zx.at(160, 1).spend(41500);
    zx.println(&[number(Whole::from((625 * inside / v.n / v.n).int()))])?;
    zx.at(160, 1).end()
}

pub static PROGRAM: Program = Program {
    name: "mandelbrot",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\nC\0\xEAThe area of the Mandelbrot set in hundredths, from an n by n grid\r\0\x14\x0C\0\xEE\"Grid? \";n\r\0\x1E\x10\0\xF1inside=0\x0E\0\0\0\0\0\r\0(\r\0\xEBj=1\x0E\0\0\x01\0\0\xCCn\r\x002\x13\0\xF1ci=1.25\x0E\x81 \0\0\0*j/n\r\0<\r\0\xEBi=1\x0E\0\0\x01\0\0\xCCn\r\0F0\0\xF1cr=2.5\x0E\x82 \0\0\0*i/n-2\x0E\0\0\x02\0\0:\xF1x=0\x0E\0\0\0\0\0:\xF1y=0\x0E\0\0\0\0\0\r\0P\x15\0\xEBk=1\x0E\0\0\x01\0\0\xCC100\x0E\0\0d\0\0\r\0Z\x10\0\xF1xx=x*x:\xF1yy=y*y\r\0d\x1A\0\xFAxx+yy>4\x0E\0\0\x04\0\0\xCB\xEC140\x0E\0\0\x8C\0\0\r\0n\x1E\0\xF1y=2\x0E\0\0\x02\0\0*x*y+ci:\xF1x=xx-yy+cr\r\0x\x03\0\xF3k\r\0\x82\x17\0\xF1inside=inside+1\x0E\0\0\x01\0\0\r\0\x8C\x03\0\xF3i\r\0\x96\x03\0\xF3j\r\0\xA0\x19\0\xF5\xBA(625\x0E\0\0q\x02\0*inside/n/n)\r";
