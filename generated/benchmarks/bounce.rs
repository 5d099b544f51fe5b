// bounce, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit bounce.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    walls: Whole,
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
    // 10 REM A ball knocks bricks from n walls; SCREEN$ tells it what is ahead
    // 20 INPUT "Walls? ";n
    v.walls = zx.input_whole(v, "Walls? ")?;
    // 30 LET score=0
    let mut score = Whole::from(0);
    // 40 FOR w=1 TO n
    for w in Whole::steps(1, v.walls, 1) {
        // 50 FOR y=2 TO 7: PRINT AT y,0; INK y-1;"################################": NEXT y
        for y in 2..=7 {
            zx.println((at(y, 0), ink(y - 1), "################################"))?;
        }
        // 60 LET x=w-30*INT (w/30)+1: LET y=20: LET dx=1: LET dy=-1
        let mut x = w.modulo(30) + 1;
        let mut y = Whole::from(20);
        let mut dx = 1;
        let mut dy = -1;
        // 70 FOR t=1 TO 500
        for _ in 1..=500 {
            // 80 PRINT AT y,x;" "
            zx.println((at(y, x), " "))?;
            // 90 IF x+dx<0 OR x+dx>31 THEN LET dx=-dx
            if !(0..=31).contains(&(x + dx)) {
                dx = -dx;
            }
            // 100 IF y+dy<1 OR y+dy>20 THEN LET dy=-dy
            if !(1..=20).contains(&(y + dy)) {
                dy = -dy;
            }
            // 110 LET x=x+dx: LET y=y+dy
            x += dx;
            y += dy;
            // 120 IF SCREEN$ (y,x)="#" THEN LET dy=-dy: LET score=score+1: PRINT AT 0,0;"SCORE ";score
            if zx.screen(y, x)? == b"#" {
                dy = -dy;
                score += 1;
                zx.println((at(0, 0), "SCORE ", score))?;
            }
            // 130 PRINT AT y,x; INK 2;"O";AT 21,x-(2 AND x>29);"==="
            zx.println((at(y, x), ink(RED), "O", at(21, x - 2.and(x > 29)), "==="))?;
            // 140 NEXT t
        }
        // 150 CLS
        zx.cls()?;
        // 160 NEXT w
    }
    // 170 PRINT score
    zx.println(score)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "bounce",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nC\0\xEAA ball knocks bricks from n walls; SCREEN$ tells it what is ahead\r\0\
            \x14\r\0\xEE\"Walls? \";n\r\0\x1E\x0F\0\xF1score=0\x0E\0\0\0\0\0\r\0(\r\0\xEBw=1\x0E\0\0\
            \x01\0\0\xCCn\r\x002P\0\xEBy=2\x0E\0\0\x02\0\0\xCC7\x0E\0\0\x07\0\0:\xF5\xACy,0\x0E\0\0\0\
            \0\0;\xD9y-1\x0E\0\0\x01\0\0;\"################################\":\xF3y\r\0<I\0\xF1x=w-3\
            0\x0E\0\0\x1E\0\0*\xBA(w/30\x0E\0\0\x1E\0\0)+1\x0E\0\0\x01\0\0:\xF1y=20\x0E\0\0\x14\0\0:\
            \xF1dx=1\x0E\0\0\x01\0\0:\xF1dy=-1\x0E\0\0\x01\0\0\r\0F\x15\0\xEBt=1\x0E\0\0\x01\0\0\xCC\
            500\x0E\0\0\xF4\x01\0\r\0P\n\0\xF5\xACy,x;\" \"\r\0Z$\0\xFAx+dx<0\x0E\0\0\0\0\0\xC5x+dx>\
            31\x0E\0\0\x1F\0\0\xCB\xF1dx=-dx\r\0d$\0\xFAy+dy<1\x0E\0\0\x01\0\0\xC5y+dy>20\x0E\0\0\x14\
            \0\0\xCB\xF1dy=-dy\r\0n\x10\0\xF1x=x+dx:\xF1y=y+dy\r\0xJ\0\xFA\xAA(y,x)=\"#\"\xCB\xF1dy=\
            -dy:\xF1score=score+1\x0E\0\0\x01\0\0:\xF5\xAC0\x0E\0\0\0\0\0,0\x0E\0\0\0\0\0;\"SCORE \
            \";score\r\0\x82:\0\xF5\xACy,x;\xD92\x0E\0\0\x02\0\0;\"O\";\xAC21\x0E\0\0\x15\0\0,x-(2\x0E\
            \0\0\x02\0\0\xC6x>29\x0E\0\0\x1D\0\0);\"===\"\r\0\x8C\x03\0\xF3t\r\0\x96\x02\0\xFB\r\0\xA0\
            \x03\0\xF3w\r\0\xAA\x07\0\xF5score\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 32 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.spend(36709); } 4 { zx.at(40, 1).spend(41458).poll()?; }
        5 { zx.at(50, 2).spend(43668).poll()?; } 7 { zx.spend(95153); }
        12 { zx.at(80, 1).spend(35500).poll()?; } 13 { zx.spend(179_574); } 14 { zx.spend(13572); }
        17 { zx.spend(14190); } 21 { zx.at(120, 1); } 22 { zx.spend(48318); } 24 { zx.at(120, 4); }
        26 { zx.at(130, 1); } 28 { zx.at(150, 1).spend(3838); } 30 { zx.at(170, 1).spend(7542); }
        31 { zx.at(170, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.walls);
        }
    }
}
