// slide, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit slide.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    n: Whole,
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => slide_the_picture_left,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn slide_the_picture_left(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    /// 10 REM Slide the picture left by one pixel n times, and cycle its colours
    /// 20 INPUT "Slides? ";n
    v.n = zx.input_whole(v, "Slides? ")?;
    /// 30 FOR a=16384 TO 22527
    for a in 16384..22528 {
        /// 30:2 POKE a,a-251*INT (a/251): NEXT a
        zx.poke(a, a % 251)?;
    }
    /// 40 FOR a=22528 TO 23295
    for a in 22528..23296 {
        /// 40:2 POKE a,a-64*INT (a/64): NEXT a
        zx.poke(a, a % 64)?;
    }
    /// 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.n, 1) {
        /// 60 FOR y=16384 TO 22496 STEP 32
        for y in counting(16384, 22496, 32) {
            /// 70 LET carry=INT (PEEK y/128)
            let mut carry = zx.peek(y)? / 128;
            /// 80 FOR x=31 TO 0 STEP -1
            for x in (0..32).rev() {
                /// 90 LET b=2*PEEK (y+x)+carry: LET carry=INT (b/256)
                let b = 2 * zx.peek(y + x)? + carry;
                carry = b / 256;
                /// 100 POKE y+x,b-256*carry
                zx.poke(y + x, b - 256 * carry)?;
                // 110 NEXT x
            }
            // 120 NEXT y
        }
        /// 130 FOR a=22528 TO 23295
        for a in 22528..23296 {
            /// 140 LET c=PEEK a+1: IF c=64 THEN
            let mut c = zx.peek(a)? + 1;
            if c == 64 {
                /// 140:3 LET c=0
                c = 0;
            }
            /// 150 POKE a,c
            zx.poke(a, c)?;
            // 160 NEXT a
        }
        // 170 NEXT r
    }
    /// 180 LET sum=0
    let mut sum = Whole::from(0);
    /// 190 FOR a=16384 TO 23295
    for a in 16384..23296 {
        /// 190:2 LET sum=sum+PEEK a: NEXT a
        sum += zx.peek(a)?;
    }
    /// 200 CLS
    zx.cls()?;
    /// 200:2 PRINT sum
    zx.println(sum)?;
    /// After 200:2.
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "slide",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nD\0\xEASlide the picture left by one pixel n times, and cycle its colours\r\0\
            \x14\x0E\0\xEE\"Slides? \";n\r\0\x1E<\0\xEBa=16384\x0E\0\0\0@\0\xCC22527\x0E\0\0\xFFW\0:\
            \xF4a,a-251\x0E\0\0\xFB\0\0*\xBA(a/251\x0E\0\0\xFB\0\0):\xF3a\r\0(:\0\xEBa=22528\x0E\0\0\
            \0X\0\xCC23295\x0E\0\0\xFFZ\0:\xF4a,a-64\x0E\0\0@\0\0*\xBA(a/64\x0E\0\0@\0\0):\xF3a\r\x00\
            2\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0<$\0\xEBy=16384\x0E\0\0\0@\0\xCC22496\x0E\0\0\xE0W\0\
            \xCD32\x0E\0\0 \0\0\r\0F\x17\0\xF1carry=\xBA(\xBEy/128\x0E\0\0\x80\0\0)\r\0P\x1D\0\xEBx=\
            31\x0E\0\0\x1F\0\0\xCC0\x0E\0\0\0\0\0\xCD-1\x0E\0\0\x01\0\0\r\0Z.\0\xF1b=2\x0E\0\0\x02\0\
            \0*\xBE(y+x)+carry:\xF1carry=\xBA(b/256\x0E\0\0\0\x01\0)\r\0d\x17\0\xF4y+x,b-256\x0E\0\0\
            \0\x01\0*carry\r\0n\x03\0\xF3x\r\0x\x03\0\xF3y\r\0\x82\x1B\0\xEBa=22528\x0E\0\0\0X\0\xCC\
            23295\x0E\0\0\xFFZ\0\r\0\x8C%\0\xF1c=\xBEa+1\x0E\0\0\x01\0\0:\xFAc=64\x0E\0\0@\0\0\xCB\xF1\
            c=0\x0E\0\0\0\0\0\r\0\x96\x05\0\xF4a,c\r\0\xA0\x03\0\xF3a\r\0\xAA\x03\0\xF3r\r\0\xB4\r\0\
            \xF1sum=0\x0E\0\0\0\0\0\r\0\xBE*\0\xEBa=16384\x0E\0\0\0@\0\xCC23295\x0E\0\0\xFFZ\0:\xF1s\
            um=sum+\xBEa:\xF3a\r\0\xC8\x07\0\xFB:\xF5sum\r",
        ..Program::EMPTY
    };

    // Each statement's time and position, then the ROM's reading of decimals: see `basic`.
    bas2rs_runtime::ledger! {
        [
            "10~0 20=13469,makes=1/n/20/1 30~26818,in=14690,burst=325238784 30:2=38246"
            "40~26818,in=14931,burst=40816896 40:2=38216 50~27795,in=14198 60~29354,in=16851"
            "70=65293 80~0,in=17000,burst=3554368 90=94074 130~26818,in=17595,burst=53842944"
            "140=44047 140:3~8466 180~36845 190~0,in=18673,burst=284781312 190:2=22528 200=12179"
        ]
        [
        ]
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.n);
        }
    }
}
