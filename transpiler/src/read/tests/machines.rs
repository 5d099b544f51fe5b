//! Which machine a program is taken for.

use super::{image, read};
use crate::image::{Blocks, Image};
use crate::list::{self, recording};
use crate::{Machine, Options};
use bas2rs_runtime::Model;
use bas2rs_runtime::tape::tap::{self, Header, Kind};

const GUESS: &str = "ZX Spectrum (a guess";

#[track_caller]
fn assert_choice(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let said = read(&[(name, &bytes)], &Options::default()).choice.unwrap().to_string();
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert!(said.contains(&format!("machine: {expected}")), "{name}: {shown}\n{said}");
}

/// A tape as the machine saves it, with nothing of ours.
fn saved(image: &Image) -> Vec<u8> {
    tap::join(list::blocks(image).unwrap())
}

fn machine_of(bytes: &[u8], program: &str) -> Machine {
    let options = Options { program: Some(program.into()), ..Options::default() };
    read(&[("a", bytes)], &options).choice.unwrap().machine
}

#[test]
fn play_is_a_sign_unless_it_starts_a_name() {
    assert_choice("a", "1 PLAY a$ AND s=1", "ZX Spectrum 128K (line 1 has PLAY");
    assert_choice("a", "1 PLAYER$=\"x\"", GUESS);
}

#[test]
fn each_sign_counts_in_a_listing_and_on_a_tape() {
    let code = |data| format!("1 RANDOMIZE USR 60000\n2 DATA {data}");
    for (text, choice) in [
        ("1 CLS", GUESS),
        ("1 REM Dice for the Timex 2068", "TS2068 (line 1 names it"),
        ("1 REM CALENDAR 2068", "TS2068 (line 1 names it"),
        ("1 PRINT \"T/S 2068 Chess\"", "TS2068 (line 1 names it"),
        ("1 REM ZX Spectrum 48K", "ZX Spectrum (line 1 names it"),
        ("1 REM set in the year 2068\n2 REM see line 2068\n3 PRINT \"2068\"", GUESS),
        ("1 PRINT \"a|b\"", "ZX Spectrum (line 1 has `|`"),
        ("1 OUT 255,6", "TS2068 (line 1 has OUT 255"),
        ("1 PRINT IN 255", GUESS),
        ("1 OUT VAL \"245\",7", "TS2068 (line 1 has OUT 245"),
        ("1 OUT 65533,7", "ZX Spectrum (line 1 has OUT 65533"),
        ("1 OUT 32765,17", "ZX Spectrum 128K (line 1 has OUT 32765"),
        ("1 OUT 32765,16", "ZX Spectrum (line 1"),
        ("1 OUT 32765,17: POKE USR \"t\",1", "ZX Spectrum (line 1"),
        ("1 OUT 32765,17: FOR i=23296 TO 23310: POKE i,0: NEXT i", "ZX Spectrum (line 1"),
        ("1 RANDOMIZE USR 2361", "TS2068 (line 1 has USR 2361"),
        ("1 LET p=26710", "TS2068 (line 1 has 26710"),
        ("1 CLEAR 25000", "ZX Spectrum (line 1 has CLEAR 25000"),
        ("1 CLEAR 26715: PRINT 1", "ZX Spectrum (line 1 has CLEAR 26715"),
        ("1 CLEAR 30000", GUESS),
        ("1 SAVE /\"a\"", "TS2068 (line 1 has SAVE /"),
        ("1 PRINT USR 100: LOAD \"a\"", "TS2068 (line 1 has USR 100"),
        ("1 PRINT (PEEK 23672+256*PEEK 23673)/60", "TS2068 (line 1 has FRAMES divided by 60"),
        ("1 PRINT t/60\n2 LET t=PEEK 23672", "TS2068 (line 1 has FRAMES divided by 60"),
        ("1 PRINT s/60\n2 LET s=PEEK 23672/50", "ZX Spectrum (line 2 has FRAMES divided by 50"),
        (&code("62,2,205,1,22,201"), "ZX Spectrum (the machine code in its DATA calls"),
        (&code("62,2,205\n3 DATA 48,18,201"), "TS2068 (the machine code in its DATA calls"),
        (&code("\"3E02CD3012C9\""), "TS2068 (the machine code in its strings calls"),
        (&code("62,6,211,255,201"), "TS2068 (the machine code in its DATA uses port 255"),
        ("1 POKE USR \"a\",0\n2 DATA 205,48,18", GUESS),
        ("1 REM \\{205}\\{48}\\{18}\\{201}", "TS2068 (the machine code in a REM calls"),
    ] {
        assert_choice("a", text, choice);
        let options =
            Options { machine: Some(Machine::Ts2068), lenient: true, ..Options::default() };
        assert_choice("a", saved(&read(&[("a", text)], &options).image.unwrap()), choice);
    }
}

#[test]
fn signs_that_conflict_are_weighed() {
    for (text, choice) in [
        ("1 REM for the TS2068\n2 PRINT \"a|b\"", "TS2068"),
        ("1 REM Spectrum and TS2068", "TS2068"),
        ("1 REM TS2068 game, rewritten for the Spectrum", "ZX Spectrum"),
        ("1 REM converted from the TS2068", GUESS),
        ("1 REM not for the Timex 2068", GUESS),
        ("1 REM for the TS2068\n2 CLEAR 25000", "ZX Spectrum"),
        ("1 REM for the Spectrum\n2 SOUND 7,56", "TS2068 (line 2 has SOUND"),
        ("1 REM for the ZX81\n2 BEEP 1,1", GUESS),
        ("1 REM ZX81\n2 POKE 23692,255", GUESS),
    ] {
        assert_choice("a", text, choice);
    }
}

#[test]
fn names_and_headings_are_signs() {
    assert_choice("dice_ts2068.bas", "1 CLS", "TS2068 (the file's name names it");
    assert_choice("ts2068/dice.bas", "1 CLS", GUESS);
    assert_choice("dice.b81", "1 CLS", "ZX81");
    assert_choice("a", "# Dice, a TS-2068 game\n1 CLS", "TS2068 (the text above");
    assert_choice("a", "Check 1A2B3C4D\n1 CLS", "ZX Spectrum (the listing has BASin's");
    assert_choice("a", "1 REM FOR THE TIMEX SINCLAIR 1000", "TS1000 (line 1 names it");
    let titled = Image { name: "2068art".into(), ..image("1 CLS", None) };
    assert_choice("a", saved(&titled), "TS2068 (the program's name names it");
}

#[test]
fn a_long_listing_in_the_style_of_a_zx81_is_one() {
    let lines: String = (1..10).map(|line| format!("{line} PRINT \"HI\"\n")).collect();
    assert_choice("a", format!("{lines}10 GOTO 1"), "ZX81 (it is in capitals");
    for last in ["GO TO 1", "CLS: GOTO 1", "goto 1", "IF A$=\"y\" THEN GOTO 1"] {
        assert_choice("a", format!("{lines}10 {last}"), GUESS);
    }
    assert_choice("a", "10 PRINT \"HI\"\n20 GOTO 10", GUESS);
    assert_choice("a", "10 POKE 16437,255", "ZX81 (line 10 has POKE 16437");
}

#[test]
fn one_weak_sign_does_not_make_a_zx81() {
    for text in [
        "10 LET hi=16514\n20 PRINT hi",
        "10 POKE 16384,255\n20 POKE 16400,255",
        "10 POKE 22528,7\n20 POKE 16400,255",
        "10 FOR a=16384 TO 16514\n20 POKE a,255\n30 NEXT a",
        "10 PRINT \"Play again? [Y][N]\"",
        "10 PRINT \"Interest 5%PA\"",
    ] {
        assert_choice("a", text, GUESS);
    }
    assert_choice("a", "10 LET A=16514\n20 LET B=A+1\n30 POKE B,0", "ZX81 (line 10 has 16514");
}

#[test]
fn a_code_block_is_searched_and_a_picture_is_not() {
    let calls = [0xCD, 0x30, 0x12, 0xC9];
    for (start, choice) in [(60000, "TS2068 (the machine code in its CODE"), (16384, GUESS)] {
        let name = tap::padded_name(b"code");
        let header = Header { kind: Kind::Bytes, name, length: 4, start, text_length: 0 };
        assert_choice("a", [saved(&image("1 CLS", None)), header.file(&calls)].concat(), choice);
    }
}

#[test]
fn machine_code_and_a_copyright_sign_spell_no_keywords() {
    let mut program = image("1 STOP", None);
    program.lines[0].bytes.extend(b"\x0D\x21\x7E:\x7F");
    assert_choice("a", saved(&program), GUESS);
    program.lines[0].bytes = b"\x7F 1987 Anon".into();
    assert_choice("a", saved(&program), GUESS);
}

#[test]
fn exact_numbers_are_a_ts2068s_if_the_program_has_run() {
    let program = image("1 PRINT .5", Some(Model::Ts2068));
    assert_choice("a", saved(&program), GUESS);
    let played = Image { variables: b"a\0\0\x01\0\0".into(), ..program };
    assert_choice("a", saved(&played), "TS2068 (line 1 has .5");
}

#[test]
fn a_program_with_no_sign_goes_with_a_collection() {
    let [plain, timex, spectrum] =
        ["1 CLS", "1 SOUND 1,2", "1 CLEAR 25000"].map(|text| saved(&image(text, None)));
    let tape = [&plain[..], &spectrum, &timex.repeat(3)].concat();
    assert_eq!(["1", "2"].map(|it| machine_of(&tape, it)), [Machine::Ts2068, Machine::Spectrum]);
    assert_eq!(machine_of(&[plain, timex].concat(), "1"), Machine::Spectrum);
}

#[test]
fn whatever_we_write_is_read_back_as_its_machine() {
    for machine in [Machine::Ts2068, Machine::Spectrum, Machine::Zx81, Machine::Ts1000] {
        for text in ["1 CLS", "1 REM FOR THE TS2068", "1 REM FOR THE SPECTRUM"] {
            let options = Options { machine: Some(machine), ..Options::default() };
            let program = read(&[("a", text)], &options).image.unwrap();
            let mut files = vec![
                list::listing(&program).into_bytes(),
                list::tap_file(&program).or_else(|_| list::p_file(&program)).unwrap(),
                recording::tzx_file(&list::blocks(&program).unwrap(), machine),
            ];
            if text == "1 CLS" {
                let blocks = list::stamped_blocks(&program).unwrap();
                let sound = recording::Sound::new(blocks, program.model.family()).unwrap();
                let mut file = Vec::new();
                sound.write_wav(&mut file).unwrap();
                files.push(file);
            }
            for (form, file) in files.iter().enumerate() {
                assert_eq!(machine_of(file, "1"), machine, "{text} in form {form}");
                assert!(image(file, None).later_blocks.is_empty());
            }
        }
    }
}

#[test]
fn a_stamp_is_added_only_where_needed_and_speaks_only_for_its_own_tape() {
    for (text, model) in [("1 CLS", Model::Spectrum), ("1 SOUND 1,2", Model::Ts2068)] {
        let program = image(text, Some(model));
        assert_eq!(list::tap_file(&program).unwrap(), saved(&program));
    }
    let plain = saved(&image("1 CLS", None));
    let later_blocks = Blocks::from(list::blocks(&image("2 CLS", None)).unwrap());
    let two = Image { later_blocks, ..image("1 CLS", Some(Model::Ts2068)) };
    let stamped = list::tap_file(&two).unwrap();
    assert_eq!(list::tap_file(&image(&stamped, None)).unwrap(), stamped);
    let joined = [&plain[..], &stamped, &plain].concat();
    assert_eq!(
        ["1", "2", "3", "4"].map(|program| machine_of(&joined, program)),
        [Machine::Spectrum, Machine::Ts2068, Machine::Ts2068, Machine::Spectrum]
    );
}
