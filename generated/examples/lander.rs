// lander, a BASIC program for the ZX Spectrum, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit lander.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    key: Text,
    x: Number,
    row_y: Number,
    g: Row<i32, 32>,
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
    // Land on the pad: Q fires the engine, and O and P drift.
    // 10 REM LANDER
    // 20 GO TO 500
    // 500 REM Set up
    // 510 FOR n=0 TO 7: READ bits: POKE USR "a"+n,bits: NEXT n
    for n in 0..=7 {
        let bits = zx.read_integer()?;
        let address = zx.graphic_address(b"a")? + n;
        zx.poke(address, bits)?;
    }
    // 520 DATA …
    // 530 BORDER 0: PAPER 0: INK 7: RANDOMIZE
    zx.border(BLACK)?;
    zx.paper(BLACK)?;
    zx.ink(WHITE)?;
    zx.randomize(0)?;
    loop {
        // 540 CLEAR
        zx.clear(v)?;
        // 550 LET x=0: LET y=0: LET fall=0: LET drift=0: LET floor=0
        // 560 LET score=0: LET ships=3: DIM g(32)
        let mut score = Whole::from(0);
        let mut ships = 3;
        zx.dim(&mut v.g, 32)?;
        loop {
            // 600 REM A new landing
            // 610 GO SUB 200
            let pad = draw_ground(zx, v, score)?;
            // 620 LET x=15: LET y=1: LET fall=0: LET drift=0: LET fuel=60
            v.x = Number::from(15);
            v.row_y = Number::from(1);
            let mut fall = Number::from(0);
            let drift = Number::from(0);
            let mut fuel = 60;
            // 630 GO SUB 30
            (fall, fuel) = fly(zx, v, fall, fuel, drift)?;
            // 640 LET column=INT (x+1.5)
            let column = Whole::from((v.x + 1.5).int());
            // 650 IF fall>.6 OR column<pad OR column>pad+3 THEN GO SUB 400: GO TO 680
            if fall > 0.6 || column < pad || column > pad + 3 {
                ships = crash(zx, v, ships)?;
            } else {
                // 660 LET score=score+fuel
                score += fuel;
                // 670 BEEP .1,12: BEEP .2,19
                zx.beep(0.1, 12)?;
                zx.beep(0.2, 19)?;
            }
            // 680 IF ships>0 THEN GO TO 600
            if ships <= 0 {
                break;
            }
        }
        // 690 PRINT AT 8,7;"GAME OVER: ";score;AT 10,7;"Press Y to play again"
        zx.println((at(8, 7), "GAME OVER: ", score, at(10, 7), "Press Y to play again"))?;
        // 700 IF INKEY$<>"y" THEN GO TO 700
        while zx.inkey()? != b"y" {}
        // 710 GO TO 540
    }
}

/// GO SUB 200.
#[basic]
fn draw_ground(zx: &mut Machine, v: &mut Variables, score: Whole) -> Result<i32> {
    // 200 REM Draw the ground
    // 210 CLS
    zx.cls()?;
    // 220 LET pad=2+INT (RND*25)
    let pad = 2 + zx.rnd_below(25);
    // 230 LET height=18
    let mut height = 18;
    // 240 FOR c=1 TO 32
    for c in 1..=32 {
        // 250 IF c<=pad OR c>pad+3 THEN LET height=height+INT (RND*3)-1
        if c <= pad || c > pad + 3 {
            height = height + zx.rnd_below(3) - 1;
        }
        // 260 IF height<13 THEN LET height=13
        if height < 13 {
            height = 13;
        }
        // 270 IF height>21 THEN LET height=21
        if height > 21 {
            height = 21;
        }
        // 280 LET g(c)=height
        v.g[c] = height;
        // 290 FOR r=height TO 21
        for row_r in height..=21 {
            // 300 PRINT AT r,c-1; PAPER 4;" "
            zx.println((at(row_r, c - 1), paper(GREEN), " "))?;
            // 310 NEXT r
        }
        // 320 NEXT c
    }
    // 330 PRINT AT g(pad),pad-1; PAPER 7; INK 2;"===="
    zx.println((at(v.g[pad], pad - 1), paper(WHITE), ink(RED), "===="))?;
    // 340 PRINT AT 0,0;"FUEL";TAB 11;"FALL";TAB 22;"SCORE ";score
    zx.println((at(0, 0), "FUEL", tab(11), "FALL", tab(22), "SCORE ", score))?;
    // 350 RETURN
    Ok(pad)
}

/// GO SUB 30.
#[basic]
fn fly(
    zx: &mut Machine,
    v: &mut Variables,
    mut fall: Number,
    mut fuel: i32,
    mut drift: Number,
) -> Result<(Number, i32)> {
    // 30 REM Fly
    loop {
        // 40 LET k$=INKEY$
        let value = zx.inkey()?;
        zx.assign(&mut v.key, value)?;
        // 50 LET fall=fall+.06
        fall += 0.06;
        // 60 IF k$="q" AND fuel>0 THEN LET fall=fall-.16: LET fuel=fuel-1
        if v.key == b"q" && fuel > 0 {
            fall -= 0.16;
            fuel -= 1;
        }
        // 70 LET drift=drift+((k$="p")-(k$="o"))/10
        drift += Number::from(i32::from(v.key == b"p") - i32::from(v.key == b"o")) / 10;
        // 80 PRINT AT y,x;" "
        zx.println((at(v.row_y, v.x), " "))?;
        // 90 LET x=x+drift: LET y=y+fall
        v.x += drift;
        v.row_y += fall;
        // 100 IF x<0 THEN LET x=0: LET drift=0
        if v.x < 0 {
            v.x = Number::from(0);
            drift = Number::from(0);
        }
        // 110 IF x>31 THEN LET x=31: LET drift=0
        if v.x > 31 {
            v.x = Number::from(31);
            drift = Number::from(0);
        }
        // 120 IF y<1 THEN LET y=1: LET fall=0
        if v.row_y < 1 {
            v.row_y = Number::from(1);
            fall = Number::from(0);
        }
        // 130 LET floor=g(x+1)-1
        let floor = v.g.get(v.x + 1)? - 1;
        // 140 IF y>floor THEN LET y=floor
        if v.row_y > floor {
            v.row_y = Number::from(floor);
        }
        // 150 PRINT AT y,x; INK 6;"\a";AT 0,5; INK 7;fuel;" ";AT 0,16;INT (fall*10);" "
        zx.println((
            at(v.row_y, v.x), ink(YELLOW), "{A}", at(0, 5), ink(WHITE), fuel, " ", at(0, 16),
            Whole::from((fall * 10).int()), " ",
        ))?;
        // 160 IF y<floor THEN GO TO 40
        if v.row_y >= floor {
            // 170 RETURN
            return Ok((fall, fuel));
        }
    }
}

/// GO SUB 400.
#[basic]
fn crash(zx: &mut Machine, v: &Variables, mut ships: i32) -> Result<i32> {
    // 400 REM Crash
    // 410 FOR n=1 TO 8
    for n in 1..=8 {
        // 420 PRINT AT y,x; INK n-1;"*"
        zx.println((at(v.row_y, v.x), ink(n - 1), "*"))?;
        // 430 BEEP .04,-2*n
        zx.beep(0.04, -2 * n)?;
        // 440 NEXT n
    }
    // 450 LET ships=ships-1
    ships -= 1;
    // 460 RETURN
    Ok(ships)
}

// 520 DATA
const DATA_520: [i32; 8] = [24, 60, 102, 126, 60, 90, 129, 195];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "lander",
        model: Model::Spectrum,
        entrances: Some(&[10]),
        joystick: "Q6OP0",
        keys: "opqy",
        is_joystick_guessed: true,
        draws: true,
        data: &[(520, &Datum::integers(DATA_520))],
        text: b"\0\n\x08\0\xEALANDER\r\0\x14\x0B\0\xEC500\x0E\0\0\xF4\x01\0\r\0\x1E\x05\0\xEAFly\
            \r\0(\x06\0\xF1k$=\xA6\r\x002\x15\0\xF1fall=fall+.06\x0E|u\xC2\x8F\\\r\0<=\0\xFAk$=\"q\"\
            \xC6fuel>0\x0E\0\0\0\0\0\xCB\xF1fall=fall-.16\x0E~#\xD7\n=:\xF1fuel=fuel-1\x0E\0\0\x01\0\
            \0\r\0F*\0\xF1drift=drift+((k$=\"p\")-(k$=\"o\"))/10\x0E\0\0\n\0\0\r\0P\n\0\xF5\xACy,x;\" \
            \"\r\0Z\x15\0\xF1x=x+drift:\xF1y=y+fall\r\0d%\0\xFAx<0\x0E\0\0\0\0\0\xCB\xF1x=0\x0E\0\0\0\
            \0\0:\xF1drift=0\x0E\0\0\0\0\0\r\0n'\0\xFAx>31\x0E\0\0\x1F\0\0\xCB\xF1x=31\x0E\0\0\x1F\0\
            \0:\xF1drift=0\x0E\0\0\0\0\0\r\0x$\0\xFAy<1\x0E\0\0\x01\0\0\xCB\xF1y=1\x0E\0\0\x01\0\0:\xF1\
            fall=0\x0E\0\0\0\0\0\r\0\x82\x1C\0\xF1floor=g(x+1\x0E\0\0\x01\0\0)-1\x0E\0\0\x01\0\0\r\0\
            \x8C\x12\0\xFAy>floor\xCB\xF1y=floor\r\0\x96]\0\xF5\xACy,x;\xD96\x0E\0\0\x06\0\0;\"\x90\"\
            ;\xAC0\x0E\0\0\0\0\0,5\x0E\0\0\x05\0\0;\xD97\x0E\0\0\x07\0\0;fuel;\" \";\xAC0\x0E\0\0\0\0\
            \0,16\x0E\0\0\x10\0\0;\xBA(fall*10\x0E\0\0\n\0\0);\" \"\r\0\xA0\x13\0\xFAy<floor\xCB\xEC\
            40\x0E\0\0(\0\0\r\0\xAA\x02\0\xFE\r\0\xC8\x11\0\xEADraw the ground\r\0\xD2\x02\0\xFB\r\0\
            \xDC\x1B\0\xF1pad=2\x0E\0\0\x02\0\0+\xBA(\xA5*25\x0E\0\0\x19\0\0)\r\0\xE6\x11\0\xF1heigh\
            t=18\x0E\0\0\x12\0\0\r\0\xF0\x14\0\xEBc=1\x0E\0\0\x01\0\0\xCC32\x0E\0\0 \0\0\r\0\xFA9\0\xFA\
            c\xC7pad\xC5c>pad+3\x0E\0\0\x03\0\0\xCB\xF1height=height+\xBA(\xA5*3\x0E\0\0\x03\0\0)-1\x0E\
            \0\0\x01\0\0\r\x01\x04\"\0\xFAheight<13\x0E\0\0\r\0\0\xCB\xF1height=13\x0E\0\0\r\0\0\r\x01\
            \x0E\"\0\xFAheight>21\x0E\0\0\x15\0\0\xCB\xF1height=21\x0E\0\0\x15\0\0\r\x01\x18\r\0\xF1\
            g(c)=height\r\x01\"\x13\0\xEBr=height\xCC21\x0E\0\0\x15\0\0\r\x01,\x1B\0\xF5\xACr,c-1\x0E\
            \0\0\x01\0\0;\xDA4\x0E\0\0\x04\0\0;\" \"\r\x016\x03\0\xF3r\r\x01@\x03\0\xF3c\r\x01J.\0\xF5\
            \xACg(pad),pad-1\x0E\0\0\x01\0\0;\xDA7\x0E\0\0\x07\0\0;\xD92\x0E\0\0\x02\0\0;\"====\"\r\x01\
            TC\0\xF5\xAC0\x0E\0\0\0\0\0,0\x0E\0\0\0\0\0;\"FUEL\";\xAD11\x0E\0\0\x0B\0\0;\"FALL\";\xAD\
            22\x0E\0\0\x16\0\0;\"SCORE \";score\r\x01^\x02\0\xFE\r\x01\x90\x07\0\xEACrash\r\x01\x9A\x13\
            \0\xEBn=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0\r\x01\xA4\x15\0\xF5\xACy,x;\xD9n-1\x0E\0\0\
            \x01\0\0;\"*\"\r\x01\xAE\x16\0\xD7.04\x0E|#\xD7\n=,-2\x0E\0\0\x02\0\0*n\r\x01\xB8\x03\0\xF3\
            n\r\x01\xC2\x15\0\xF1ships=ships-1\x0E\0\0\x01\0\0\r\x01\xCC\x02\0\xFE\r\x01\xF4\x08\0\xEA\
            Set up\r\x01\xFE)\0\xEBn=0\x0E\0\0\0\0\0\xCC7\x0E\0\0\x07\0\0:\xE3bits:\xF4\xC0\"a\"+n,b\
            its:\xF3n\r\x02\x08M\0\xE424\x0E\0\0\x18\0\0,60\x0E\0\0<\0\0,102\x0E\0\0f\0\0,126\x0E\0\0\
            ~\0\0,60\x0E\0\0<\0\0,90\x0E\0\0Z\0\0,129\x0E\0\0\x81\0\0,195\x0E\0\0\xC3\0\0\r\x02\x12\x1D\
            \0\xE70\x0E\0\0\0\0\0:\xDA0\x0E\0\0\0\0\0:\xD97\x0E\0\0\x07\0\0:\xF9\r\x02\x1C\x02\0\xFD\
            \r\x02&B\0\xF1x=0\x0E\0\0\0\0\0:\xF1y=0\x0E\0\0\0\0\0:\xF1fall=0\x0E\0\0\0\0\0:\xF1drift\
            =0\x0E\0\0\0\0\0:\xF1floor=0\x0E\0\0\0\0\0\r\x020+\0\xF1score=0\x0E\0\0\0\0\0:\xF1ships=\
            3\x0E\0\0\x03\0\0:\xE9g(32\x0E\0\0 \0\0)\r\x02X\x0F\0\xEAA new landing\r\x02b\x0B\0\xED2\
            00\x0E\0\0\xC8\0\0\r\x02lC\0\xF1x=15\x0E\0\0\x0F\0\0:\xF1y=1\x0E\0\0\x01\0\0:\xF1fall=0\x0E\
            \0\0\0\0\0:\xF1drift=0\x0E\0\0\0\0\0:\xF1fuel=60\x0E\0\0<\0\0\r\x02v\n\0\xED30\x0E\0\0\x1E\
            \0\0\r\x02\x80\x17\0\xF1column=\xBA(x+1.5\x0E\x81@\0\0\0)\r\x02\x8AC\0\xFAfall>.6\x0E\x80\
            \x19\x99\x99\x99\xC5column<pad\xC5column>pad+3\x0E\0\0\x03\0\0\xCB\xED400\x0E\0\0\x90\x01\
            \0:\xEC680\x0E\0\0\xA8\x02\0\r\x02\x94\x12\0\xF1score=score+fuel\r\x02\x9E&\0\xD7.1\x0E}\
            L\xCC\xCC\xCC,12\x0E\0\0\x0C\0\0:\xD7.2\x0E~L\xCC\xCC\xCC,19\x0E\0\0\x13\0\0\r\x02\xA8\x1A\
            \0\xFAships>0\x0E\0\0\0\0\0\xCB\xEC600\x0E\0\0X\x02\0\r\x02\xB2P\0\xF5\xAC8\x0E\0\0\x08\0\
            \0,7\x0E\0\0\x07\0\0;\"GAME OVER: \";score;\xAC10\x0E\0\0\n\0\0,7\x0E\0\0\x07\0\0;\"Pres\
            s Y to play again\"\r\x02\xBC\x12\0\xFA\xA6\xC9\"y\"\xCB\xEC700\x0E\0\0\xBC\x02\0\r\x02\xC6\
            \x0B\0\xEC540\x0E\0\0\x1C\x02\0\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 41 { 1 { zx.spend(44146); } 2 { zx.at(510, 2).spend(63337).poll()?; }
        3 { zx.at(510, 3); } 6 { zx.at(530, 1).spend(27528); } 7 { zx.at(530, 2); }
        8 { zx.at(530, 3); } 9 { zx.at(530, 4); } 11 { zx.at(540, 1).spend(82715).poll()?; }
        14 { zx.at(560, 3); } 16 { zx.at(610, 1).spend(93678).poll()?; } 23 { zx.spend(122_376); }
        0.6 { 0.5999999998603016 } 26 { zx.spend(50543); } 28 { zx.spend(43482); }
        29 { zx.at(670, 1); } 0.1 { 0.09999999997671694 } 30 { zx.at(670, 2).spend(83717); }
        0.2 { 0.19999999995343387 } 36 { zx.at(690, 1).spend(20719); }
        37 { zx.at(700, 1).spend(26829); }
        37 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        38 { zx.at(700, 1).spend(29624).poll()?; } }
        draw_ground 22 { 1 { zx.at(210, 1).spend(4429); } 2 { zx.spend(118_769); }
        5 { zx.at(240, 1).spend(161_666).poll()?; } 6 { zx.spend(87779); } 9 { zx.spend(12159); }
        12 { zx.spend(12159); } 16 { zx.at(300, 1).spend(56215).poll()?; }
        19 { zx.at(330, 1).spend(86292); } 20 { zx.at(340, 1); } }
        fly 35 { 1 { zx.spend(1319); } 2 { zx.at(40, 1).spend(17147).poll()?; }
        4 { zx.spend(139_989); } 6 { zx.spend(40233); } 10 { zx.at(80, 1); }
        11 { zx.spend(241_215); } 14 { zx.spend(16314); } 18 { zx.spend(16338); }
        22 { zx.spend(15779); } 25 { zx.at(130, 1); } 27 { zx.spend(11694); } 29 { zx.at(150, 1); }
        33 { zx.spend(5795); } }
        crash 7 { 1 { zx.spend(27353); } 2 { zx.at(420, 1).spend(120_257).poll()?; }
        3 { zx.at(430, 1); } 5 { zx.spend(20217); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("k$", &mut self.key);
            see("x", &mut self.x);
            see("y", &mut self.row_y);
            see("g()", &mut self.g);
        }
    }
}
