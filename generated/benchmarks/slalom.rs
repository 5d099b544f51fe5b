// slalom, a BASIC program for the ZX81, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit slalom.bas

use bas2rs_runtime::names::zx81::{DF_CC, DF_CC_HIGH};
use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    n: Whole,
    trees: Whole,
    column: i32,
    r: Whole,
    r_loop: Loop<Whole>,
    t: i32,
    t_loop: Loop<i32>,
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
    // 10 REM A ZX81 SKIER MEETS TREES ON N RUNS
    // 20 INPUT N
    v.n = zx.input_whole(v, ())?;
    // 30 RAND 1
    zx.randomize(1)?;
    // 40 LET S=0
    v.trees = Whole::from(0);
    // 50 LET X=15
    v.column = 15;
    // 60 FOR R=1 TO N
    v.r_loop.note(v.n, 1, line(61));
    for r in Whole::steps(1, v.n, 1) {
        v.r = r;
        // 70 CLS
        zx.cls()?;
        // 80 FOR T=1 TO 200
        v.t_loop.note(200, 1, line(81));
        for t in 1..=200 {
            v.t = t;
            // 90 SCROLL
            zx.scroll()?;
            // 100 PRINT AT 21,INT (RND*30);"**";TAB 31;"I"
            let column_2 = zx.rnd_below(30);
            zx.println((at(21, column_2), "**", tab(31), "I"))?;
            // 110 LET X=X+INT (RND*3)-1
            v.column = v.column + zx.rnd_below(3) - 1;
            // 120 IF X<0 OR X>30 THEN LET X=15
            if !(0..=30).contains(&v.column) {
                v.column = 15;
            }
            // 130 PRINT AT 8,X;
            zx.print(at(8, v.column))?;
            // 140 IF PEEK (PEEK 16398+256*PEEK 16399)=23 THEN LET S=S+1
            let address = zx.peek(DF_CC)? + 256 * zx.peek(DF_CC_HIGH)?;
            if zx.peek_any(v, address)? == 23 {
                v.trees += 1;
            }
            // 150 PRINT "V";AT 0,0;"TREES ";S
            zx.println(("V", at(0, 0), "TREES ", v.trees))?;
            // 160 NEXT T
        }
        // 170 NEXT R
    }
    // 180 CLS
    zx.cls()?;
    // 190 PRINT S
    zx.println(v.trees)?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "slalom",
        model: Model::Zx81,
        entrances: Some(&[10]),
        text: b"\0\n$\0\xEA&\0?=$\x1D\080.*7\x002**98\097**8\x0043\x003\x007:38v\0\x14\x03\0\xEE\
            3v\0\x1E\t\0\xF9\x1D~\x81\0\0\0\0v\0(\x0B\0\xF18\x14\x1C~\0\0\0\0\0v\x002\x0C\0\xF1=\x14\
            \x1D!~\x84p\0\0\0v\0<\r\0\xEB7\x14\x1D~\x81\0\0\0\0\xDF3v\0F\x02\0\xFBv\0P\x15\0\xEB9\x14\
            \x1D~\x81\0\0\0\0\xDF\x1E\x1C\x1C~\x88H\0\0\0v\0Z\x02\0\xE7v\0d,\0\xF5\xC1\x1E\x1D~\x85(\
            \0\0\0\x1A\xCF\x10@\x17\x1F\x1C~\x85p\0\0\0\x11\x19\x0B\x17\x17\x0B\x19\xC2\x1F\x1D~\x85\
            x\0\0\0\x19\x0B.\x0Bv\0n\x1A\0\xF1=\x14=\x15\xCF\x10@\x17\x1F~\x82@\0\0\0\x11\x16\x1D~\x81\
            \0\0\0\0v\0x\"\0\xFA=\x13\x1C~\0\0\0\0\0\xD9=\x12\x1F\x1C~\x85p\0\0\0\xDE\xF1=\x14\x1D!~\
            \x84p\0\0\0v\0\x82\r\0\xF5\xC1$~\x84\0\0\0\0\x1A=\x19v\0\x8C>\0\xFA\xD3\x10\xD3\x1D\"\x1F\
            %$~\x8F\0\x1C\0\0\x15\x1E!\"~\x89\0\0\0\0\x17\xD3\x1D\"\x1F%%~\x8F\0\x1E\0\0\x11\x14\x1E\
            \x1F~\x858\0\0\0\xDE\xF18\x148\x15\x1D~\x81\0\0\0\0v\0\x96!\0\xF5\x0B;\x0B\x19\xC1\x1C~\0\
            \0\0\0\0\x1A\x1C~\0\0\0\0\0\x19\x0B97**8\0\x0B\x198v\0\xA0\x03\0\xF39v\0\xAA\x03\0\xF37v\
            \0\xB4\x02\0\xFBv\0\xBE\x03\0\xF58v",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 30 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(3824); }
        2 { zx.at(30, 1).spend(3343); } 3 { zx.creates(2, "s", 40, 1)?; zx.spend(36061); }
        4 { zx.creates(3, "x", 50, 1)?; }
        5 { zx.creates(4, "r", 60, 1)?; zx.creates(5, "for r", 60, 1)?; }
        7 { zx.at(60, 1).spend(14879).poll()?; } 8 { zx.at(70, 1).spend(1730); }
        9 { zx.creates(6, "t", 80, 1)?; zx.creates(7, "for t", 80, 1)?; zx.spend(25845); }
        11 { zx.at(80, 1).spend(16120).poll()?; } 12 { zx.at(90, 1).spend(1730); }
        13 { zx.at(100, 1).spend(63117); } 15 { zx.spend(87427); } 17 { zx.spend(4302); }
        19 { zx.at(130, 1); } 20 { zx.at(140, 1).spend(45068); } 22 { zx.spend(8253); }
        24 { zx.at(150, 1); } 27 { zx.at(180, 1).spend(5395); } 28 { zx.at(190, 1); }
        29 { zx.at(190, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.n);
            see("s", &mut self.trees);
            see("x", &mut self.column);
            see("r", &mut self.r);
            see("for r", &mut self.r_loop);
            see("t", &mut self.t);
            see("for t", &mut self.t_loop);
        }
    }
}
