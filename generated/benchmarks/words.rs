// words, a BASIC program for the TS2068, compiled by bas2rs.
// It needs bas2rs-runtime 0.1.0, and no other version.
// To generate it again: bas2rs emit words.bas

use bas2rs_runtime::prelude::*;

#[derive(Default)]
struct Variables {
    n: Whole,
    w_text: Text,
    t_text: Text,
}

/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name.
impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("n", &mut self.n);
        see("w$", &mut self.w_text);
        see("t$", &mut self.t_text);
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
            (10, 1) => bubble_sort_of_200,
            _ => return Err(zx.lost(place)),
        };
        place = zx.enter(v, state)?;
    }
}

fn bubble_sort_of_200(zx: &mut Machine, v: &mut Variables) -> Result<Place> {
    // 10 REM Bubble sort of 200 words in a string array, n times over
    // 20 INPUT "Rounds? ";n
    zx.at(20, 1).spend(13469);
    v.n = Whole::from(zx.input_number(v, &[text(b"Rounds? ")])?);
    // 30 DIM w$(200,8)
    zx.at(30, 1).spend(66851);
    zx.dim(&mut v.w_text, (200, 8))?;
    // 40 LET seed=1: LET swaps=0
    let mut seed = 1;
    let mut swaps = Whole::from(0);
    // 50 FOR r=1 TO n
    for _ in Whole::steps(1, v.n, 1) {
        zx.at(50, 1).tick(43004)?;
        // 60 FOR i=1 TO 200
        for i in 1..201 {
            zx.at(60, 1).tick(44746)?;
            // 70 FOR j=1 TO 8
            for j in 1..9 {
                // 80 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
                seed = seed * 75 + 74;
                seed %= 65537;
                // 90 LET w$(i,j)=CHR$ (65+INT (seed/2521))
                zx.at(90, 1).spend(142_904);
                v.w_text.overwrite(v.w_text.locate((i, j))?, chr(65 + seed / 2521)?);
                // 100 NEXT j
            }
            // 110 NEXT i
        }
        // 120 FOR i=199 TO 1 STEP -1
        zx.spend(32488);
        for i in (1..200).rev() {
            zx.at(120, 1).tick(49115)?;
            // 130 FOR j=1 TO i
            for j in 1..i + 1 {
                // 140 IF w$(j)>w$(j+1) THEN LET t$=w$(j): LET w$(j)=w$(j+1): LET w$(j+1)=t$: LET swaps=swaps+1
                zx.at(140, 1).spend(50880);
                if v.w_text.row(j)?.follows(v.w_text.row(j + 1)?) {
                    zx.at(140, 2).spend(98727);
                    zx.assign(&mut v.t_text, v.w_text.row(j)?)?;
                    zx.at(140, 3);
                    v.w_text.overwrite_from(v.w_text.locate_row(j)?, v.w_text.locate_row(j + 1)?);
                    zx.at(140, 4);
                    v.w_text.overwrite(v.w_text.locate_row(j + 1)?, &v.t_text);
                    swaps += 1;
                }
                // 150 NEXT j
            }
            // 160 NEXT i
        }
        // 170 NEXT r
    }
    // 180 PRINT swaps
    zx.at(180, 1).spend(8188);
    zx.println(&[number(swaps)])?;
    zx.at(180, 1).end()
}

pub static PROGRAM: Program = Program {
    name: "words",
    model: Model::Ts2068,
    run,
    entrances: Some(&[10]),
    text: TEXT,
    ..Program::EMPTY
};

/// The listing as the machine stores it, for LIST, PEEK and SAVE to see. It is never run.
const TEXT: &[u8] = b"\0\n:\0\xEABubble sort of 200 words in a string array, n times over\r\0\x14\x0E\0\xEE\"Rounds? \";n\r\0\x1E\x17\0\xE9w$(200\x0E\0\0\xC8\0\0,8\x0E\0\0\x08\0\0)\r\0(\x1D\0\xF1seed=1\x0E\0\0\x01\0\0:\xF1swaps=0\x0E\0\0\0\0\0\r\x002\r\0\xEBr=1\x0E\0\0\x01\0\0\xCCn\r\0<\x15\0\xEBi=1\x0E\0\0\x01\0\0\xCC200\x0E\0\0\xC8\0\0\r\0F\x13\0\xEBj=1\x0E\0\0\x01\0\0\xCC8\x0E\0\0\x08\0\0\r\0PH\0\xF1seed=seed*75\x0E\0\0K\0\0+74\x0E\0\0J\0\0:\xF1seed=seed-\xBA(seed/65537\x0E\x91\0\0\x80\0)*65537\x0E\x91\0\0\x80\0\r\0Z(\0\xF1w$(i,j)=\xC2(65\x0E\0\0A\0\0+\xBA(seed/2521\x0E\0\0\xD9\t\0))\r\0d\x03\0\xF3j\r\0n\x03\0\xF3i\r\0x\x1E\0\xEBi=199\x0E\0\0\xC7\0\0\xCC1\x0E\0\0\x01\0\0\xCD-1\x0E\0\0\x01\0\0\r\0\x82\r\0\xEBj=1\x0E\0\0\x01\0\0\xCCi\r\0\x8C[\0\xFAw$(j)>w$(j+1\x0E\0\0\x01\0\0)\xCB\xF1t$=w$(j):\xF1w$(j)=w$(j+1\x0E\0\0\x01\0\0):\xF1w$(j+1\x0E\0\0\x01\0\0)=t$:\xF1swaps=swaps+1\x0E\0\0\x01\0\0\r\0\x96\x03\0\xF3j\r\0\xA0\x03\0\xF3i\r\0\xAA\x03\0\xF3r\r\0\xB4\x07\0\xF5swaps\r";
