// lullaby, a BASIC program for the ZX Spectrum 128K, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit lullaby.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    m_text: Text,
    h_text: Text,
    b_text: Text,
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
    // 10 REM A lullaby in three voices, for the 128K's PLAY
    // 20 BORDER 1: PAPER 1: INK 6: CLS
    zx.border(BLUE)?;
    zx.paper(BLUE)?;
    zx.ink(YELLOW)?;
    zx.cls()?;
    // 30 PRINT AT 2,12;"Lullaby"
    zx.println((at(2, 12), "Lullaby"))?;
    // 40 FOR p=1 TO 4
    for p in 1..=4 {
        // 50 READ m$,h$,b$
        let value = zx.read_text()?;
        zx.assign(&mut v.m_text, value)?;
        let value = zx.read_text()?;
        zx.assign(&mut v.h_text, value)?;
        let value = zx.read_text()?;
        zx.assign(&mut v.b_text, value)?;
        // 60 PRINT AT 4+3*p,4;m$; INK 5;AT 5+3*p,4;h$
        zx.println((at(4 + 3 * p, 4), &v.m_text, ink(CYAN), at(5 + 3 * p, 4), &v.h_text))?;
        // 70 PLAY "T132O5V14N"+m$,"O4V10N"+h$,"O3V12N"+b$
        zx.play((
            join(&[b"T132O5V14N", &v.m_text]), join(&[b"O4V10N", &v.h_text]),
            join(&[b"O3V12N", &v.b_text]),
        ))?;
        // 80 NEXT p
    }
    // 100 DATA …
    // 110 DATA …
    // 120 DATA …
    // 130 DATA …
    zx.end()
}

// 100 DATA
const DATA_100: &[Datum] = data!["5eg3ag5C3ba7g", "5gCE7F5E", "8c8e"];
// 110 DATA
const DATA_110: &[Datum] = data!["5fa3ba5D3Cb7a", "5aCF7G5F", "8f8d"];
// 120 DATA
const DATA_120: &[Datum] = data!["5gC3EC5b3ag5fd", "5EGE5DbG", "8e8g"];
// 130 DATA
const DATA_130: &[Datum] = data!["5e3fe5d8c", "5Cab8g", "5cfg8c"];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "lullaby",
        model: Model::Spectrum128,
        entrances: Some(&[10]),
        data: &[(100, DATA_100), (110, DATA_110), (120, DATA_120), (130, DATA_130)],
        text: b"\0\n0\0\xEAA lullaby in three voices, for the 128K's PLAY\r\0\x14\x1D\0\xE71\x0E\
            \0\0\x01\0\0:\xDA1\x0E\0\0\x01\0\0:\xD96\x0E\0\0\x06\0\0:\xFB\r\0\x1E\x1D\0\xF5\xAC2\x0E\
            \0\0\x02\0\0,12\x0E\0\0\x0C\0\0;\"Lullaby\"\r\0(\x13\0\xEBp=1\x0E\0\0\x01\0\0\xCC4\x0E\0\
            \0\x04\0\0\r\x002\n\0\xE3m$,h$,b$\r\0<F\0\xF5\xAC4\x0E\0\0\x04\0\0+3\x0E\0\0\x03\0\0*p,4\
            \x0E\0\0\x04\0\0;m$;\xD95\x0E\0\0\x05\0\0;\xAC5\x0E\0\0\x05\0\0+3\x0E\0\0\x03\0\0*p,4\x0E\
            \0\0\x04\0\0;h$\r\0F)\0\xA4\"T132O5V14N\"+m$,\"O4V10N\"+h$,\"O3V12N\"+b$\r\0P\x03\0\xF3p\
            \r\0d#\0\xE4\"5eg3ag5C3ba7g\",\"5gCE7F5E\",\"8c8e\"\r\0n#\0\xE4\"5fa3ba5D3Cb7a\",\"5aCF7\
            G5F\",\"8f8d\"\r\0x$\0\xE4\"5gC3EC5b3ag5fd\",\"5EGE5DbG\",\"8e8g\"\r\0\x82\x1F\0\xE4\"5e\
            3fe5d8c\",\"5Cab8g\",\"5cfg8c\"\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 17 { 1 { zx.at(20, 1).spend(13876); } 2 { zx.at(20, 2).spend(81681); }
        3 { zx.at(20, 3); } 4 { zx.at(20, 4); } 5 { zx.at(30, 1); }
        6 { zx.creates(1, "p", 40, 1)?; zx.creates(2, "for p", 40, 1)?; }
        7 { zx.at(50, 1).spend(169_148).poll()?; } 13 { zx.at(60, 1); } 14 { zx.at(70, 1); }
        16 { zx.at(130, 1).spend(38198); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("m$", &mut self.m_text);
            see("h$", &mut self.h_text);
            see("b$", &mut self.b_text);
        }
    }
}
