// thrift, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.2.0, and no other version.
// To generate it again: bas2rs emit thrift.bas

use bas2rs_runtime::prelude::*;
pub use support::PROGRAM;

#[derive(Default)]
struct Variables {
    rounds: Whole,
    a_text: Text,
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
    // 10 REM Add up a price list n times, written as programs were to save memory
    // 20 INPUT "Rounds? ";n
    v.rounds = zx.input_whole(v, "Rounds? ")?;
    // 30 LET total=NOT PI
    let mut total = Whole::from(0);
    // 40 FOR r=SGN PI TO n
    for _ in Whole::steps(1, v.rounds, 1) {
        // 50 FOR k=SGN PI TO VAL "100"
        for k in 1..=100 {
            // 60 RESTORE VAL "200": LET bill=NOT PI
            zx.restore(200)?;
            let mut bill = Whole::from(0);
            // 70 FOR i=SGN PI TO VAL "12"
            for _ in 1..13 {
                // 80 READ a$,price,count
                let value = zx.read_text()?;
                zx.assign(&mut v.a_text, value)?;
                let mut price = zx.read_integer()?;
                let count = zx.read_integer()?;
                // 90 IF LEN a$>INT PI THEN LET price=price+VAL "5"
                if v.a_text.length() > 3 {
                    price += 5;
                }
                // 100 IF count+k>VAL "60" THEN LET price=price-CODE "!"
                if count + k > 60 {
                    price -= 33;
                }
                // 110 LET bill=bill+price*count
                bill += price * count;
                // 120 NEXT i
            }
            // 130 IF bill>VAL "3000" THEN LET total=total+SGN PI
            if bill > 3000 {
                total += 1;
            }
            // 140 NEXT k
        }
        // 150 NEXT r
    }
    // 160 PRINT total
    zx.println(total)?;
    // 200 DATA …
    // 210 DATA …
    // 220 DATA …
    zx.end()
}

// 200 DATA
const DATA_200: &[Datum] = data!["rope", 45, 2, "axe", 120, 1, "lamp", 80, 3, "oil", 35, 9];
// 210 DATA
const DATA_210: &[Datum] = data!["map", 60, 1, "bread", 40, 12, "ale", 38, 6, "sword", 250, 1];
// 220 DATA
const DATA_220: &[Datum] = data!["shield", 180, 1, "bow", 140, 2, "arrow", 34, 20, "key", 75, 4];

/// What only the machine needs.
mod support {
    use super::*;

    const _: () = assert!(Program::has_runtime("0.2.0"), "this Rust needs bas2rs-runtime 0.2.0");

    pub static PROGRAM: Program = Program {
        run: |zx, start| zx.run_states(start, state_at),
        name: "thrift",
        model: Model::Ts2068,
        entrances: Some(&[10]),
        data: &[(200, DATA_200), (210, DATA_210), (220, DATA_220)],
        text: b"\0\nF\0\xEAAdd up a price list n times, written as programs were to save \
            memory\r\0\x14\x0E\0\xEE\"Rounds? \";n\r\0\x1E\n\0\xF1total=\xC3\xA7\r\0(\x08\0\xEBr=\xBC\
            \xA7\xCCn\r\x002\r\0\xEBk=\xBC\xA7\xCC\xB0\"100\"\r\0<\x11\0\xE5\xB0\"200\":\xF1bill=\xC3\
            \xA7\r\0F\x0C\0\xEBi=\xBC\xA7\xCC\xB0\"12\"\r\0P\x10\0\xE3a$,price,count\r\0Z\x1A\0\xFA\xB1\
            a$>\xBA\xA7\xCB\xF1price=price+\xB0\"5\"\r\0d!\0\xFAcount+k>\xB0\"60\"\xCB\xF1price=pric\
            e-\xAF\"!\"\r\0n\x17\0\xF1bill=bill+price*count\r\0x\x03\0\xF3i\r\0\x82\x1E\0\xFAbill>\xB0\
            \"3000\"\xCB\xF1total=total+\xBC\xA7\r\0\x8C\x03\0\xF3k\r\0\x96\x03\0\xF3r\r\0\xA0\x07\0\
            \xF5total\r\0\xC8`\0\xE4\"rope\",45\x0E\0\0-\0\0,2\x0E\0\0\x02\0\0,\"axe\",120\x0E\0\0x\0\
            \0,1\x0E\0\0\x01\0\0,\"lamp\",80\x0E\0\0P\0\0,3\x0E\0\0\x03\0\0,\"oil\",35\x0E\0\0#\0\0,\
            9\x0E\0\0\t\0\0\r\0\xD2c\0\xE4\"map\",60\x0E\0\0<\0\0,1\x0E\0\0\x01\0\0,\"bread\",40\x0E\
            \0\0(\0\0,12\x0E\0\0\x0C\0\0,\"ale\",38\x0E\0\0&\0\0,6\x0E\0\0\x06\0\0,\"sword\",250\x0E\
            \0\0\xFA\0\0,1\x0E\0\0\x01\0\0\r\0\xDCe\0\xE4\"shield\",180\x0E\0\0\xB4\0\0,1\x0E\0\0\x01\
            \0\0,\"bow\",140\x0E\0\0\x8C\0\0,2\x0E\0\0\x02\0\0,\"arrow\",34\x0E\0\0\"\0\0,20\x0E\0\0\
            \x14\0\0,\"key\",75\x0E\0\0K\0\0,4\x0E\0\0\x04\0\0\r",
        ..Program::EMPTY
    };

    // What `#[basic]` puts back. `3 { … }` goes after the item's third `{`, `;` or `}`.
    bas2rs_runtime::ledger! {
        start 27 { 1 { zx.creates(1, "n", 20, 1)?; zx.at(20, 1).spend(13469); }
        2 { zx.spend(46291); } 4 { zx.at(40, 1).spend(84767).poll()?; }
        5 { zx.at(60, 1).spend(140_982).poll()?; }
        7 { let _zx = &mut *zx; let mut _held = _zx.hold(); let zx = &mut _held; }
        8 { zx.at(80, 1).spend(154_375); } 13 { zx.spend(40558); } 16 { zx.spend(21524); }
        20 { _held.release(); #[allow(unused)] let zx = _zx; } 20 { zx.spend(59830); }
        21 { zx.spend(19247); } 25 { zx.at(160, 1).spend(34032); } 26 { zx.at(220, 1); } }
    }

    /// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
    impl Visible for Variables {
        fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
            see("n", &mut self.rounds);
            see("a$", &mut self.a_text);
        }
    }
}
