// slide, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit slide.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    slides: Whole,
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
    // 10 REM Slide the picture left by one pixel n times, and cycle its colours
    // 20 INPUT "Slides? ";n
    v.slides = zx.input_whole(v, "Slides? ")?;
    // 30 FOR a=16384 TO 22527: POKE a,a-251*INT (a/251): NEXT a
    for a in 16384..22528 {
        zx.poke(a, a % 251)?;
    }
    // 40 FOR a=22528 TO 23295: POKE a,a-64*INT (a/64): NEXT a
    for a in 22528..23296 {
        zx.poke(a, a % 64)?;
    }
    // 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.slides, 1) {
        // 60 FOR y=16384 TO 22496 STEP 32
        for y in counting(16384, 22496, 32) {
            // 70 LET carry=INT (PEEK y/128)
            let mut carry = zx.peek(y)? / 128;
            // 80 FOR x=31 TO 0 STEP -1
            for x in (0..32).rev() {
                // 90 LET b=2*PEEK (y+x)+carry: LET carry=INT (b/256)
                let b = 2 * zx.peek(y + x)? + carry;
                carry = b / 256;
                // 100 POKE y+x,b-256*carry
                zx.poke(y + x, b - 256 * carry)?;
                // 110 NEXT x
            }
            // 120 NEXT y
        }
        // 130 FOR a=22528 TO 23295
        for a in 22528..23296 {
            // 140 LET c=PEEK a+1: IF c=64 THEN LET c=0
            let mut c = zx.peek(a)? + 1;
            if c == 64 {
                c = 0;
            }
            // 150 POKE a,c
            zx.poke(a, c)?;
            // 160 NEXT a
        }
        // 170 NEXT r
    }
    // 180 LET sum=0
    let mut sum = Whole::from(0);
    // 190 FOR a=16384 TO 23295: LET sum=sum+PEEK a: NEXT a
    for a in 16384..23296 {
        sum += zx.peek(a)?;
    }
    // 200 CLS: PRINT sum
    zx.cls()?;
    zx.println(sum)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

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

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 32 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.spend(26818); }
        2 { let mut _done = Done::default(); zx.ahead( &mut _done, 52936, 16384..22528, (), #[inline(always)] |zx, _q18, ()| { zx.at(30, 2).spend(52936); zx.poke_screen(_q18, _q18 % 251); Ok(()) }, ); }
        3 { if _done.is_all { break; } else if _done.skips() { continue; } }
        3 { zx.at(30, 2).spend(52936).poll()?; } 5 { zx.spend(26818); }
        5 { let mut _done = Done::default(); zx.ahead( &mut _done, 53147, 22528..23296, (), #[inline(always)] |zx, _q19, ()| { zx.at(40, 2).spend(53147); zx.poke_screen(_q19, _q19 % 64); Ok(()) }, ); }
        6 { if _done.is_all { break; } else if _done.skips() { continue; } }
        6 { zx.at(40, 2).spend(53147).poll()?; } 8 { zx.spend(27795); }
        9 { zx.at(50, 1).spend(43552).poll()?; } 10 { zx.at(70, 1).spend(82144).poll()?; }
        11 { let mut _done = Done::default(); let _q21 = zx .ahead( &mut _done, 111_074, (0..32).rev(), carry, #[inline(always)] |zx, _q22, mut _q21| { zx.at(90, 1).spend(111_074); let mut _q20 = 2 * zx.peek_screen(y + _q22) + _q21; _q21 = _q20 / 256; zx.at(100, 1); zx.poke_screen(y + _q22, quick::byte(_q20 - 256 * _q21)?); Ok(_q21) }, ); #[allow(unused_assignments)] { carry = _q21; } }
        12 { if _done.is_all { break; } else if _done.skips() { continue; } }
        12 { zx.at(90, 1).spend(111_074).poll()?; } 14 { zx.at(100, 1); } 17 { zx.spend(26818); }
        17 { let mut _done = Done::default(); zx.ahead( &mut _done, 70108, 22528..23296, (), #[inline(always)] |zx, _q24, ()| { zx.at(140, 1).spend(61642); let mut _q23 = zx.peek_screen(_q24) + 1; if _q23 == 64 { zx.spend(8466); _q23 = 0; } zx.at(150, 1); zx.poke_screen(_q24, quick::byte(_q23)?); Ok(()) }, ); }
        18 { if _done.is_all { break; } else if _done.skips() { continue; } }
        18 { zx.at(140, 1).spend(61642).poll()?; } 20 { zx.spend(8466); } 22 { zx.at(150, 1); }
        25 { zx.spend(36845); }
        26 { let mut _done = Done::default(); if let Ok(_q25) = quick::integer(sum) { let _q25 = zx .ahead( &mut _done, 41201, 16384..23296, _q25, #[inline(always)] |zx, _q26, mut _q25| { zx.at(190, 2).spend(41201); _q25 = quick::sum(_q25, zx.peek_screen(_q26))?; Ok(_q25) }, ); #[allow(unused_assignments)] { sum = Whole::from(_q25); } } }
        27 { if _done.is_all { break; } else if _done.skips() { continue; } }
        27 { zx.at(190, 2).spend(41201).poll()?; } 29 { zx.at(200, 1).spend(12179); }
        30 { zx.at(200, 2); } 31 { zx.at(200, 2); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.slides);
        }
    }
}
