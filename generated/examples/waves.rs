// waves, a BASIC program for the ZX81, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit waves.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn state_at(place: Place) -> Option<State<Variables>> {
    let state: State<Variables> = match (place.line, place.statement) {
        (10, 1) => waves,
        _ => return None,
    };
    Some(state)
}

#[basic]
fn waves(zx: &mut Machine, _v: &mut Variables) -> Result<Place> {
    // 10 REM WAVES: PLOT ON THE ZX81
    // 20 SLOW
    zx.slow()?;
    // 30 FOR X=0 TO 63
    for x in 0..=63 {
        // 40 PLOT X,22
        zx.plot(x, 22)?;
        // 50 PLOT X,22+20*SIN (X/32*PI)
        zx.plot(x, 22 + 20 * (Number::from(x) / 32 * Number::PI).sin())?;
        // 60 PLOT X,22+10*COS (X/8*PI)
        zx.plot(x, 22 + 10 * (Number::from(x) / 8 * Number::PI).cos())?;
        // 70 NEXT X
    }
    // 80 PRINT AT 0,26;"%W%A%V%E%S"
    zx.println((at(0, 26), "[WAVES]"))?;
    zx.end()
}

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "waves",
        model: Model::Zx81,
        entrances: Some(&[10]),
        text: b"\0\n\x19\0\xEA<&;*8\x0E\x005149\x0043\09-*\0?=$\x1Dv\0\x14\x02\0\xE4v\0\x1E\x14\0\
            \xEB=\x14\x1C~\0\0\0\0\0\xDF\"\x1F~\x86|\0\0\0v\0(\x0C\0\xF6=\x1A\x1E\x1E~\x850\0\0\0v\x00\
            2%\0\xF6=\x1A\x1E\x1E~\x850\0\0\0\x15\x1E\x1C~\x85 \0\0\0\x17\xC7\x10=\x18\x1F\x1E~\x86\0\
            \0\0\0\x17B\x11v\0<$\0\xF6=\x1A\x1E\x1E~\x850\0\0\0\x15\x1D\x1C~\x84 \0\0\0\x17\xC8\x10=\
            \x18$~\x84\0\0\0\0\x17B\x11v\0F\x03\0\xF3=v\0P\x1B\0\xF5\xC1\x1C~\0\0\0\0\0\x1A\x1E\"~\x85\
            P\0\0\0\x19\x0B\xBC\xA6\xBB\xAA\xB8\x0Bv",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        waves 9 { 1 { zx.at(20, 1).spend(2914); } 2 { zx.spend(24641); }
        3 { zx.at(40, 1).spend(21166).poll()?; } 4 { zx.at(50, 1).spend(169_488); }
        5 { zx.at(60, 1).spend(169_352); } 7 { zx.at(80, 1).spend(9480); } 8 { zx.at(80, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, _: &mut dyn FnMut(&str, &mut dyn Stored)) {}
    }
}
