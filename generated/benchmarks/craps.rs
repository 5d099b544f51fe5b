// craps, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit craps.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    thousands_of_games: Whole,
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
    // 10 REM The games of craps that are won out of n thousand
    // 20 INPUT "Thousands of games? ";n
    v.thousands_of_games = zx.input_whole(v, "Thousands of games? ")?;
    // 30 RANDOMIZE 1: LET wins=0
    zx.randomize(1)?;
    let mut wins = Whole::from(0);
    // 40 FOR r=1 TO n
    for _ in Whole::steps(1, v.thousands_of_games, 1) {
        // 50 FOR g=1 TO 1000
        'loop_50: for _ in 1..=1000 {
            // 60 GO SUB 200
            let mut throw = throw_dice(zx)?;
            'to_130: {
                // 70 IF throw=7 OR throw=11 THEN GO TO 130
                if throw != 7 && throw != 11 {
                    // 80 IF throw<4 OR throw=12 THEN GO TO 140
                    if throw < 4 || throw == 12 {
                        continue 'loop_50;
                    }
                    // 90 LET mark=throw
                    let mark = throw;
                    loop {
                        // 100 GO SUB 200
                        throw = throw_dice(zx)?;
                        // 110 IF throw=7 THEN GO TO 140
                        if throw == 7 {
                            break;
                        }
                        // 120 IF throw<>mark THEN GO TO 100
                        if throw == mark {
                            break 'to_130;
                        }
                    }
                    continue 'loop_50;
                }
            }
            // 130 LET wins=wins+1
            wins += 1;
            // 140 NEXT g
        }
        // 150 NEXT r
    }
    // 160 PRINT wins
    zx.println(wins)?;
    // 170 STOP
    zx.report(Report::Stop)
}

/// GO SUB 200.
#[basic]
fn throw_dice(zx: &mut Machine) -> Result<i32> {
    // 200 REM Throw dice
    // 210 LET throw=INT (RND*6)+INT (RND*6)+2
    let throw = zx.rnd_below(6) + zx.rnd_below(6) + 2;
    // 220 RETURN
    Ok(throw)
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "craps",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        text: b"\0\n3\0\xEAThe games of craps that are won out of n thousand\r\0\x14\x1A\0\xEE\"\
            Thousands of games? \";n\r\0\x1E\x17\0\xF91\x0E\0\0\x01\0\0:\xF1wins=0\x0E\0\0\0\0\0\r\0\
            (\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\x002\x16\0\xEBg=1\x0E\0\0\x01\0\0\xCC1000\x0E\0\0\xE8\
            \x03\0\r\0<\x0B\0\xED200\x0E\0\0\xC8\0\0\r\0F)\0\xFAthrow=7\x0E\0\0\x07\0\0\xC5throw=11\x0E\
            \0\0\x0B\0\0\xCB\xEC130\x0E\0\0\x82\0\0\r\0P)\0\xFAthrow<4\x0E\0\0\x04\0\0\xC5throw=12\x0E\
            \0\0\x0C\0\0\xCB\xEC140\x0E\0\0\x8C\0\0\r\0Z\x0C\0\xF1mark=throw\r\0d\x0B\0\xED200\x0E\0\
            \0\xC8\0\0\r\0n\x1A\0\xFAthrow=7\x0E\0\0\x07\0\0\xCB\xEC140\x0E\0\0\x8C\0\0\r\0x\x17\0\xFA\
            throw\xC9mark\xCB\xEC100\x0E\0\0d\0\0\r\0\x82\x13\0\xF1wins=wins+1\x0E\0\0\x01\0\0\r\0\x8C\
            \x03\0\xF3g\r\0\x96\x03\0\xF3r\r\0\xA0\x06\0\xF5wins\r\0\xAA\x02\0\xE2\r\0\xC8\x0C\0\xEA\
            Throw dice\r\0\xD2)\0\xF1throw=\xBA(\xA5*6\x0E\0\0\x06\0\0)+\xBA(\xA5*6\x0E\0\0\x06\0\0)\
            +2\x0E\0\0\x02\0\0\r\0\xDC\x02\0\xFE\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 30 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(14861); }
        2 { zx.at(30, 1).spend(41625); } 5 { zx.at(40, 1).spend(41447).poll()?; }
        6 { zx.at(50, 1).spend(72417).poll()?; } 9 { zx.spend(18432); } 12 { zx.spend(4809); }
        14 { zx.at(100, 1).spend(38187).poll()?; } 18 { zx.spend(16323); } 25 { zx.spend(6406); }
        28 { zx.at(160, 1).spend(10953); } 29 { zx.at(170, 1); } }
        throw_dice 3 { 1 { zx.spend(140_721); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.thousands_of_games);
        }
    }
}
