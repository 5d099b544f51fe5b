// catch, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit catch.bas

use bas2rs_runtime::prelude::*;
use Datum::*;

// The ROM reads these decimals a last place or so away from the nearest number.
const ROM_0_05: Number = num(0.05).nudged(1);

#[derive(Default)]
struct Variables {
    i: i32,
    i_loop: Loop<i32>,
    bits: i32,
    k_text: Text,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("i", &mut self.i);
        see("for i", &mut self.i_loop);
        see("bits", &mut self.bits);
        see("k$", &mut self.k_text);
    }
}

pub fn main() -> std::process::ExitCode {
    bas2rs_runtime::main(&PROGRAM)
}

/// The state machine. Each state runs until it can name the next.
fn run(zx: &mut Machine, start: Place) -> Result<()> {
    let v = &mut Variables::default();
    let mut place = zx.begin(v, start)?;
    loop {
        let state: State<Variables> = match (place.line, place.statement) {
            (10, 1) => catch_the_falling_stars,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn catch_the_falling_stars(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Catch the falling stars: INKEY$ and a user-defined graphic
    zx.spend(27773);
    // 20 FOR i=0 TO 7: READ bits: POKE USR "a"+i,bits: NEXT i
    v.i_loop.note(7, 1, statement(20, 2));
    for i in 0..=7 {
        v.i = i;
        zx.at(20, 2).tick(43396)?;
        v.bits = zx.read_number()?.to_i32();
        zx.at(20, 3);
        let address = zx.graphic_address(b"a")? + i;
        let value = v.bits;
        zx.poke_any(v, address, value)?;
    }
    // 40 BORDER 1: PAPER 0: INK 7: CLS
    zx.at(40, 1).spend(74531);
    zx.border(1)?;
    zx.at(40, 2).paper(0)?;
    zx.at(40, 3).ink(7)?;
    zx.at(40, 4).cls()?;
    // 50 LET bat=14: LET caught=0
    let mut bat = Whole::from(14);
    let mut caught = Whole::from(0);
    // 60 FOR s=1 TO 10
    for _ in 1..=10 {
        // 70 PRINT AT 0,0;"5 left, 8 right";TAB 22;"Caught ";caught
        zx.at(70, 1).tick(45369)?;
        zx.println(
            &[at(0, 0), text(b"5 left, 8 right"), tab(22), text(b"Caught "), number(caught)],
        )?;
        // 80 LET star=6+INT (RND*20)
        zx.spend(103_094);
        let star = 6 + zx.rnd_below(20);
        // 90 FOR y=2 TO 20
        for y in 2..=20 {
            // 100 LET k$=INKEY$
            zx.at(100, 1).tick(32572)?;
            let value = zx.inkey()?;
            zx.assign(&mut v.k_text, value)?;
            // 110 LET bat=bat+(k$="8" AND bat<27)-(k$="5" AND bat>0)
            bat = bat + i32::from(v.k_text == b"8" && bat < 27)
                - i32::from(v.k_text == b"5" && bat > 0);
            // 120 PRINT AT y-1,star;" ";AT y,star; INK 6;"\a";AT 21,bat; INK 4;" ▀▀▀ "
            zx.at(120, 1).spend(133_454);
            zx.println(&[
                at(y - 1, star), text(b" "), at(y, star), ink(6), text(b"\x90"), at(21, bat),
                ink(4), text(b" \x83\x83\x83 "),
            ])?;
            // 130 PAUSE 3
            zx.at(130, 1).pause(3)?;
            // 140 NEXT y
        }
        // 150 PRINT AT 20,star;" "
        zx.at(150, 1).spend(18224);
        zx.println(&[at(20, star), text(b" ")])?;
        // 160 IF ABS (star-bat-2)<2 THEN LET caught=caught+1: BEEP .05,24: GO TO 180
        zx.spend(83363);
        if (star - bat - 2).abs() < 2 {
            caught += 1;
            zx.at(160, 3).spend(23436);
            zx.beep(ROM_0_05, 24)?;
        } else {
            // 170 BEEP .2,-12
            zx.at(170, 1).beep(0.2, -12)?;
        }
        // 180 NEXT s
    }
    // 190 PRINT AT 0,29;caught;AT 10,6;"You caught ";caught;" of 10."
    zx.at(190, 1).spend(40729);
    zx.println(&[
        at(0, 29), number(caught), at(10, 6), text(b"You caught "), number(caught),
        text(b" of 10."),
    ])?;
    zx.at(190, 1).end()
}

// 30 DATA 16,16,254,124,56,108,68,0
const DATA_30: &[Datum] = &[
    Int(16), Int(16), Int(254), Int(124), Int(56), Int(108), Int(68), Int(0),
];

pub static PROGRAM: Program = Program {
    name: "catch",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    draws: true,
    data: &[(30, DATA_30)],
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\n<\0\xEACatch the falling stars: INKEY$ and a user-defined graphic\r\0\x14)\0\xEBi=0\x0E\0\0\0\0\0\xCC7\x0E\0\0\x07\0\0:\xE3bits:\xF4\xC0\"a\"+i,bits:\xF3i\r\0\x1EK\0\xE416\x0E\0\0\x10\0\0,16\x0E\0\0\x10\0\0,254\x0E\0\0\xFE\0\0,124\x0E\0\0|\0\0,56\x0E\0\08\0\0,108\x0E\0\0l\0\0,68\x0E\0\0D\0\0,0\x0E\0\0\0\0\0\r\0(\x1D\0\xE71\x0E\0\0\x01\0\0:\xDA0\x0E\0\0\0\0\0:\xD97\x0E\0\0\x07\0\0:\xFB\r\x002\x1E\0\xF1bat=14\x0E\0\0\x0E\0\0:\xF1caught=0\x0E\0\0\0\0\0\r\0<\x14\0\xEBs=1\x0E\0\0\x01\0\0\xCC10\x0E\0\0\n\0\0\r\0F?\0\xF5\xAC0\x0E\0\0\0\0\0,0\x0E\0\0\0\0\0;\"5 left, 8 right\";\xAD22\x0E\0\0\x16\0\0;\"Caught \";caught\r\0P\x1C\0\xF1star=6\x0E\0\0\x06\0\0+\xBA(\xA5*20\x0E\0\0\x14\0\0)\r\0Z\x14\0\xEBy=2\x0E\0\0\x02\0\0\xCC20\x0E\0\0\x14\0\0\r\0d\x06\0\xF1k$=\xA6\r\0n4\0\xF1bat=bat+(k$=\"8\"\xC6bat<27\x0E\0\0\x1B\0\0)-(k$=\"5\"\xC6bat>0\x0E\0\0\0\0\0)\r\0xI\0\xF5\xACy-1\x0E\0\0\x01\0\0,star;\" \";\xACy,star;\xD96\x0E\0\0\x06\0\0;\"\x90\";\xAC21\x0E\0\0\x15\0\0,bat;\xD94\x0E\0\0\x04\0\0;\" \x83\x83\x83 \"\r\0\x82\t\0\xF23\x0E\0\0\x03\0\0\r\0\x8C\x03\0\xF3y\r\0\x96\x14\0\xF5\xAC20\x0E\0\0\x14\0\0,star;\" \"\r\0\xA0S\0\xFA\xBD(star-bat-2\x0E\0\0\x02\0\0)<2\x0E\0\0\x02\0\0\xCB\xF1caught=caught+1\x0E\0\0\x01\0\0:\xD7.05\x0E|L\xCC\xCC\xCE,24\x0E\0\0\x18\0\0:\xEC180\x0E\0\0\xB4\0\0\r\0\xAA\x14\0\xD7.2\x0E~L\xCC\xCC\xCD,-12\x0E\0\0\x0C\0\0\r\0\xB4\x03\0\xF3s\r\0\xBEK\0\xF5\xAC0\x0E\0\0\0\0\0,29\x0E\0\0\x1D\0\0;caught;\xAC10\x0E\0\0\n\0\0,6\x0E\0\0\x06\0\0;\"You caught \";caught;\" of 10.\"\r";
