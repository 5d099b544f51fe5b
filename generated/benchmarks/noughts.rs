// noughts, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit noughts.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    openings: Whole,
    b: Row<i32, 9>,
    m: Row<Whole, 9>,
    s: Row<i32, 9>,
    w: Grid<i32, 8, 3>,
    d: i32,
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
    // 10 REM Noughts and crosses: the positions searched in replying to n openings
    // 20 INPUT "Openings? ";n
    v.openings = zx.input_whole(v, "Openings? ")?;
    // 30 DIM b(9): DIM m(9): DIM s(9): DIM w(8,3)
    zx.dim(&mut v.b, 9)?;
    zx.dim(&mut v.m, 9)?;
    zx.dim(&mut v.s, 9)?;
    zx.dim(&mut v.w, (8, 3))?;
    // 40 FOR i=1 TO 8: FOR j=1 TO 3: READ w(i,j): NEXT j: NEXT i
    for i in 1..9 {
        for j in 1..4 {
            v.w[(i, j)] = zx.read_integer()?;
        }
    }
    // 50 DATA …
    // 60 LET nodes=0
    let mut nodes = Whole::from(0);
    // 70 FOR g=1 TO n
    for g in Whole::steps(1, v.openings, 1) {
        // 80 LET first=g-9*INT (g/9)+1: LET b(first)=1: LET side=-1: LET d=1
        let first = g.modulo(9) + 1;
        v.b.set(first, 1)?;
        let side = -1;
        v.d = 1;
        // 90 GO SUB 200: LET b(first)=0
        (nodes, _, _) = score_position(zx, v, nodes, side)?;
        v.b[first] = 0;
        // 100 NEXT g
    }
    // 110 PRINT nodes
    zx.println(nodes)?;
    // 120 STOP
    zx.report(Report::Stop)
}

/// GO SUB 200.
#[basic]
fn score_position(
    zx: &mut Machine,
    v: &mut Variables,
    mut nodes: Whole,
    mut side: i32,
) -> Result<(Whole, i32, i32)> {
    // 200 REM Score position
    // 210 LET nodes=nodes+1
    nodes += 1;
    // 220 FOR i=1 TO 8
    let mut score: i32;
    for i in 1..9 {
        // 230 IF b(w(i,1))+b(w(i,2))+b(w(i,3))=-3*side THEN LET score=-1: RETURN
        if v.b.get(v.w[(i, 1)])? + v.b.get(v.w[(i, 2)])? + v.b.get(v.w[(i, 3)])? == -3 * side {
            score = -1;
            return Ok((nodes, side, score));
        }
        // 240 NEXT i
    }
    // 250 IF d=9 THEN LET score=0: RETURN
    if v.d == 9 {
        score = 0;
        return Ok((nodes, side, score));
    }
    // 260 LET s(d)=-1: LET m(d)=1
    v.s[v.d] = -1;
    v.m[v.d] = Whole::from(1);
    loop {
        // 270 IF b(m(d))<>0 THEN GO TO 310
        if v.b.get(v.m[v.d])? == 0 {
            // 280 LET b(m(d))=side: LET side=-side: LET d=d+1: GO SUB 200
            v.b.set(v.m[v.d], side)?;
            side = -side;
            v.d += 1;
            (nodes, side, score) = score_position(zx, v, nodes, side)?;
            // 290 LET d=d-1: LET side=-side: LET b(m(d))=0
            v.d -= 1;
            side = -side;
            v.b.set(v.m.get(v.d)?, 0)?;
            // 300 IF -score>s(d) THEN LET s(d)=-score
            if -score > v.s[v.d] {
                v.s[v.d] = -score;
            }
        }
        // 310 LET m(d)=m(d)+1: IF m(d)<10 AND s(d)<1 THEN GO TO 270
        v.m[v.d] += 1;
        if v.m[v.d] >= 10 || v.s[v.d] >= 1 {
            break;
        }
    }
    // 320 LET score=s(d)
    score = v.s[v.d];
    // 330 RETURN
    Ok((nodes, side, score))
}

// 50 DATA
const DATA_50: [i32; 24] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 4, 7, 2, 5, 8, 3, 6, 9, 1, 5, 9, 3, 5, 7];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "noughts",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        data: &[(50, &Datum::integers(DATA_50))],
        text: b"\0\nG\0\xEANoughts and crosses: the positions searched in replying to n \
            openings\r\0\x14\x10\0\xEE\"Openings? \";n\r\0\x1E8\0\xE9b(9\x0E\0\0\t\0\0):\xE9m(9\x0E\0\
            \0\t\0\0):\xE9s(9\x0E\0\0\t\0\0):\xE9w(8\x0E\0\0\x08\0\0,3\x0E\0\0\x03\0\0)\r\0(4\0\xEBi\
            =1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0:\xEBj=1\x0E\0\0\x01\0\0\xCC3\x0E\0\0\x03\0\0:\xE3\
            w(i,j):\xF3j:\xF3i\r\x002\xC1\0\xE41\x0E\0\0\x01\0\0,2\x0E\0\0\x02\0\0,3\x0E\0\0\x03\0\0\
            ,4\x0E\0\0\x04\0\0,5\x0E\0\0\x05\0\0,6\x0E\0\0\x06\0\0,7\x0E\0\0\x07\0\0,8\x0E\0\0\x08\0\
            \0,9\x0E\0\0\t\0\0,1\x0E\0\0\x01\0\0,4\x0E\0\0\x04\0\0,7\x0E\0\0\x07\0\0,2\x0E\0\0\x02\0\
            \0,5\x0E\0\0\x05\0\0,8\x0E\0\0\x08\0\0,3\x0E\0\0\x03\0\0,6\x0E\0\0\x06\0\0,9\x0E\0\0\t\0\
            \0,1\x0E\0\0\x01\0\0,5\x0E\0\0\x05\0\0,9\x0E\0\0\t\0\0,3\x0E\0\0\x03\0\0,5\x0E\0\0\x05\0\
            \0,7\x0E\0\0\x07\0\0\r\0<\x0F\0\xF1nodes=0\x0E\0\0\0\0\0\r\0F\r\0\xEBg=1\x0E\0\0\x01\0\0\
            \xCCn\r\0PR\0\xF1first=g-9\x0E\0\0\t\0\0*\xBA(g/9\x0E\0\0\t\0\0)+1\x0E\0\0\x01\0\0:\xF1b\
            (first)=1\x0E\0\0\x01\0\0:\xF1side=-1\x0E\0\0\x01\0\0:\xF1d=1\x0E\0\0\x01\0\0\r\0Z\x1D\0\
            \xED200\x0E\0\0\xC8\0\0:\xF1b(first)=0\x0E\0\0\0\0\0\r\0d\x03\0\xF3g\r\0n\x07\0\xF5nodes\
            \r\0x\x02\0\xE2\r\0\xC8\x10\0\xEAScore position\r\0\xD2\x15\0\xF1nodes=nodes+1\x0E\0\0\x01\
            \0\0\r\0\xDC\x13\0\xEBi=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0\r\0\xE6Q\0\xFAb(w(i,1\x0E\
            \0\0\x01\0\0))+b(w(i,2\x0E\0\0\x02\0\0))+b(w(i,3\x0E\0\0\x03\0\0))=-3\x0E\0\0\x03\0\0*si\
            de\xCB\xF1score=-1\x0E\0\0\x01\0\0:\xFE\r\0\xF0\x03\0\xF3i\r\0\xFA\x1C\0\xFAd=9\x0E\0\0\t\
            \0\0\xCB\xF1score=0\x0E\0\0\0\0\0:\xFE\r\x01\x04\x1D\0\xF1s(d)=-1\x0E\0\0\x01\0\0:\xF1m(\
            d)=1\x0E\0\0\x01\0\0\r\x01\x0E\x1C\0\xFAb(m(d))\xC90\x0E\0\0\0\0\0\xCB\xEC310\x0E\0\x006\
            \x01\0\r\x01\x182\0\xF1b(m(d))=side:\xF1side=-side:\xF1d=d+1\x0E\0\0\x01\0\0:\xED200\x0E\
            \0\0\xC8\0\0\r\x01\"*\0\xF1d=d-1\x0E\0\0\x01\0\0:\xF1side=-side:\xF1b(m(d))=0\x0E\0\0\0\0\
            \0\r\x01,\x1A\0\xFA-score>s(d)\xCB\xF1s(d)=-score\r\x016:\0\xF1m(d)=m(d)+1\x0E\0\0\x01\0\
            \0:\xFAm(d)<10\x0E\0\0\n\0\0\xC6s(d)<1\x0E\0\0\x01\0\0\xCB\xEC270\x0E\0\0\x0E\x01\0\r\x01\
            @\x0C\0\xF1score=s(d)\r\x01J\x02\0\xFE\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 22 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13701); }
        2 { zx.at(30, 1).spend(92758); } 3 { zx.at(30, 2); } 4 { zx.at(30, 3); } 5 { zx.at(30, 4); }
        6 { zx.creates(6, "i", 40, 1)?; zx.creates(7, "for i", 40, 1)?; }
        6 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        7 { zx.creates(8, "j", 40, 2)?; zx.creates(9, "for j", 40, 2)?; zx.at(40, 1).spend(42015).poll()?; }
        8 { zx.at(40, 3).spend(40194); } 11 { _held.release(); #[allow(unused)] let zx = _zx; }
        11 { zx.creates(10, "nodes", 60, 1)?; zx.spend(50588); }
        12 { zx.creates(11, "g", 70, 1)?; zx.creates(12, "for g", 70, 1)?; }
        13 { zx.creates(13, "first", 80, 1)?; zx.at(70, 1).spend(136_530).poll()?; }
        14 { zx.at(80, 2); } 15 { zx.creates(14, "side", 80, 3)?; }
        16 { zx.creates(15, "d", 80, 4)?; }
        17 { zx.at(90, 1).go_sub(statement(90, 2))?; zx.poll()?; } 18 { zx.go_back()?; }
        20 { zx.at(110, 1).spend(13066); } 21 { zx.at(120, 1); } }
        score_position 35 { 1 { zx.spend(47432); }
        3 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        4 { zx.at(230, 1).spend(119_606); } 5 { zx.creates(16, "score", 230, 2)?; zx.spend(14256); }
        9 { _held.release(); #[allow(unused)] let zx = _zx; } 9 { zx.spend(25879); }
        10 { zx.creates(16, "score", 250, 2)?; } 13 { zx.spend(26947); }
        16 { zx.at(270, 1).spend(118_824).poll()?; } 17 { zx.at(280, 1); }
        20 { zx.at(280, 4).go_sub(line(290))?; zx.poll()?; }
        21 { zx.go_back()?; zx.spend(179_991); } 23 { zx.at(290, 3); } 25 { zx.spend(26733); }
        27 { zx.refund(8958); } 28 { zx.spend(8958); }
        33 { zx.creates(16, "score", 320, 1)?; zx.spend(14671); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.openings);
            see("b()", &mut self.b);
            see("m()", &mut self.m);
            see("s()", &mut self.s);
            see("w()", &mut self.w);
            see("d", &mut self.d);
        }
    }
}
