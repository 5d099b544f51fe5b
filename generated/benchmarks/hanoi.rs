// hanoi, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit hanoi.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    discs: Whole,
    p: Row<Whole, 3>,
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
    // 10 REM The Towers of Hanoi with n discs, by a GO SUB that calls itself
    // 20 INPUT "Discs? ";n
    v.discs = zx.input_whole(v, "Discs? ")?;
    // 30 DIM p(3)
    zx.dim(&mut v.p, 3)?;
    // 40 LET source=1: LET target=3: GO SUB 100
    let source = Whole::from(1);
    let target = Whole::from(3);
    move_tower(zx, v, source, target)?;
    // 50 PRINT p(2)
    zx.println(v.p[2])?;
    // 60 STOP
    zx.report(Report::Stop)
}

/// GO SUB 100.
#[basic]
fn move_tower(
    zx: &mut Machine,
    v: &mut Variables,
    mut source: Whole,
    mut target: Whole,
) -> Result<(Whole, Whole)> {
    // 100 REM Move tower
    // 110 IF n=0 THEN RETURN
    if v.discs == 0 {
        return Ok((source, target));
    }
    // 120 LET n=n-1: LET target=6-source-target: GO SUB 100
    v.discs -= 1;
    target = (6 - source - target).ok()?;
    (source, target) = move_tower(zx, v, source, target)?;
    // 130 LET target=6-source-target
    target = (6 - source - target).ok()?;
    // 140 LET p(target)=p(target)+1
    let slot = v.p.slot(target)?;
    v.p[slot] = v.p.get(target)? + 1;
    // 150 LET source=6-source-target: GO SUB 100
    source = 6 - source - target;
    (source, target) = move_tower(zx, v, source, target)?;
    // 160 LET source=6-source-target: LET n=n+1
    source = (6 - source - target).ok()?;
    v.discs += 1;
    // 170 RETURN
    Ok((source, target))
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "hanoi",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\nA\0\xEAThe Towers of Hanoi with n discs, by a GO SUB that calls itself\r\0\x14\
            \r\0\xEE\"Discs? \";n\r\0\x1E\x0C\0\xE9p(3\x0E\0\0\x03\0\0)\r\0(+\0\xF1source=1\x0E\0\0\x01\
            \0\0:\xF1target=3\x0E\0\0\x03\0\0:\xED100\x0E\0\0d\0\0\r\x002\x0C\0\xF5p(2\x0E\0\0\x02\0\
            \0)\r\0<\x02\0\xE2\r\0d\x0C\0\xEAMove tower\r\0n\r\0\xFAn=0\x0E\0\0\0\0\0\xCB\xFE\r\0x6\0\
            \xF1n=n-1\x0E\0\0\x01\0\0:\xF1target=6\x0E\0\0\x06\0\0-source-target:\xED100\x0E\0\0d\0\0\
            \r\0\x82\x1E\0\xF1target=6\x0E\0\0\x06\0\0-source-target\r\0\x8C\x1D\0\xF1p(target)=p(ta\
            rget)+1\x0E\0\0\x01\0\0\r\0\x96)\0\xF1source=6\x0E\0\0\x06\0\0-source-target:\xED100\x0E\
            \0\0d\0\0\r\0\xA0+\0\xF1source=6\x0E\0\0\x06\0\0-source-target:\xF1n=n+1\x0E\0\0\x01\0\0\
            \r\0\xAA\x02\0\xFE\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 8 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13353); }
        2 { zx.at(30, 1).spend(64506); } 3 { zx.creates(3, "source", 40, 1)?; }
        4 { zx.creates(4, "target", 40, 2)?; } 5 { zx.at(40, 3).go_sub(line(50))?; zx.poll()?; }
        6 { zx.go_back()?; zx.at(50, 1); } 7 { zx.at(60, 1); } }
        move_tower 15 { 1 { zx.spend(12061); } 4 { zx.spend(53107); } 5 { zx.at(120, 2); }
        6 { zx.at(120, 3).go_sub(line(130))?; zx.poll()?; }
        7 { zx.go_back()?; zx.at(130, 1).spend(133_767); } 8 { zx.at(140, 1); }
        11 { zx.at(150, 2).go_sub(line(160))?; zx.poll()?; } 12 { zx.go_back()?; zx.at(160, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.discs);
            see("p()", &mut self.p);
        }
    }
}
