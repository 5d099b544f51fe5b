//! The figures here are those that the ROMs gave.

use super::Datum;
use crate::data::{Number, Visible};
use crate::machine::Machine;
use crate::machine::Program;
use crate::machine::fixture::{started, started_as};
use crate::spec::sysvars::{DATADD, E_LINE, ERR_NR, SEED, VARS};
use crate::spec::{Halt, Model, Report, line, statement};

const OPEN: Program = Program { model: Model::Spectrum, open_variables: true, ..Program::EMPTY };

fn peek_word(zx: &mut Machine, v: &mut dyn Visible, address: u16) -> i32 {
    let [low, high] = [0, 1].map(|at| zx.board.peek(Some(v), i32::from(address) + at).unwrap());
    low + 256 * high
}

#[test]
fn the_largest_array_is_the_roms() {
    for (model, largest) in [(Model::Ts2068, 38545), (Model::Spectrum, 41481), (Model::Zx81, 15383)]
    {
        let (mut zx, mut v) = started(model, &[(10, "DIM a$(12345#0)")]);
        assert_eq!(zx.dim(&mut v.text, largest + 1), Err(Report::OutOfMemory.into()));
        assert_eq!(zx.dim(&mut v.text, largest), Ok(()));
    }
}

#[test]
fn free_falls_by_the_size_of_each_variable() {
    let (mut zx, mut v) = started(Model::Ts2068, &[]);
    let empty = zx.free();
    assert_eq!(empty, 38653);
    v.total = 1;
    zx.creates(1, "total", 10, 1).unwrap();
    zx.assign(&mut v.text, b"1234").unwrap();
    zx.append(&mut v.text, b"5").unwrap();
    zx.dim(&mut v.numbers, (10, 2)).unwrap();
    assert_eq!(empty - zx.free(), 10 + 8 + 108);
    zx.clear_to(&mut v, 50000).unwrap();
    assert_eq!(zx.free(), empty - 15367);
    assert_eq!(zx.clear_to(&mut v, 24000), Err(Report::RamtopNoGood.into()));
}

#[test]
fn variables_lie_in_the_order_of_their_making_and_a_string_moves_to_the_end() {
    let (mut zx, mut v) = started_as(OPEN, &[(10, "FOR i=1#1 TO 2#2"), (20, "NEXT i")]);
    zx.assign(&mut v.text, b"hi").unwrap();
    v.total = -2;
    for (index, name) in ["total", "i", "for i"].into_iter().enumerate() {
        zx.creates(index, name, 10, 1).unwrap();
    }
    v.for_i.start(&mut v.i, 1, 2, 1, line(20)).unwrap();
    zx.assign(&mut v.text, b"hey").unwrap();
    let total = b"\xB4ota\xEC\0\xFF\xFE\xFF\0".as_slice();
    let counter = b"\xE9\0\0\x01\0\0\0\0\x02\0\0\0\0\x01\0\0\x0A\0\x02";
    assert_eq!(zx.board.memory.variables_image(&mut v), [total, counter, b"A\x03\0hey"].concat());
    let start = peek_word(&mut zx, &mut v, VARS);
    assert_eq!(peek_word(&mut zx, &mut v, E_LINE), start + 36);

    zx.poke_any(&mut v, start + 13, 7).unwrap();
    assert_eq!((v.i.to_f64(), v.for_i.body(), &*v.text), (7.0, line(20), &b"hey"[..]));
}

#[test]
fn a_poke_that_compiled_code_cannot_follow_stops_the_run() {
    let lines = [(10, "REM ab"), (20, "PRINT \"a:REM b\"")];
    for (offset, is_allowed) in [(1, true), (2, false), (4, false), (5, true), (17, false)] {
        let (mut zx, mut v) = started(Model::Spectrum, &lines);
        zx.assign(&mut v.text, b"some text").unwrap();
        let poked = zx.poke_any(&mut v, 23755 + offset, 1);
        assert_eq!(poked, if is_allowed { Ok(()) } else { Err(Halt::Quit) }, "{offset}");
        assert_eq!(zx.board.failure().is_none(), is_allowed);
    }
}

#[test]
fn a_poke_of_a_variable_leaves_code_that_did_not_allow_for_it() {
    let (mut zx, mut v) = started(Model::Spectrum, &[]);
    zx.assign(&mut v.text, b"some text").unwrap();
    assert_eq!(zx.poke_any(&mut v, 23755 + 3, 1), Err(Halt::HandOver));
    assert_eq!(&*v.text, b"some text");
}

#[test]
fn a_peek_of_the_rom_is_noted_once() {
    let (mut zx, _) = started(Model::Spectrum, &[]);
    zx.peek(15616).unwrap();
    assert_eq!(zx.board.session.notes().count(), 0);
    assert_eq!([zx.at(30, 1).peek(100), zx.peek(200)], [Ok(0); 2]);
    assert!(
        zx.board
            .session
            .notes()
            .map(|note| note.starts_with("line 30") && note.contains("100"))
            .eq([true])
    );
}

#[test]
fn datadd_follows_read_and_can_be_put_back() {
    const DATA: &[(u16, &[Datum])] = &[(10, &[Datum::Int(1), Datum::Chars(b","), Datum::Int(3)])];
    let (mut zx, mut v) =
        started_as(Program { data: DATA, ..OPEN }, &[(10, "DATA 1#1,\",\":DATA 3#3")]);
    assert_eq!(peek_word(&mut zx, &mut v, DATADD), 23754);
    zx.read_number().unwrap();
    assert_eq!(peek_word(&mut zx, &mut v, DATADD), 23767);
    assert_eq!(zx.read_number().err(), Some(Report::Nonsense.into()));
    zx.read_text().unwrap();
    zx.read_number().unwrap();
    assert_eq!(zx.read_text(), Err(Report::OutOfData.into()));
    zx.poke(i32::from(DATADD), 23767 % 256).unwrap();
    assert_eq!(zx.read_text(), Ok(&b","[..]));
}

#[test]
fn delete_closes_up_the_program_and_its_data() {
    const DATA: &[(u16, &[Datum])] = &[(10, &[Datum::Int(1)]), (20, &[Datum::Int(2)])];
    let program = Program { data: DATA, ..Program::EMPTY };
    let (mut zx, _) = started_as(program, &[(10, "DATA 1#1"), (20, "DATA 2#2")]);
    zx.delete(.., 15).unwrap();
    assert!(zx.is_deleted(10) && !zx.is_deleted(20));
    assert_eq!(zx.read_number().map(Number::to_f64), Ok(2.0));
    assert_eq!(zx.number_at(26710 + 13 + 7).to_f64(), 2.0);
    assert_eq!(zx.delete(30, ..), Err(Report::Nonsense.into()));
}

#[test]
fn rnd_below_is_the_integer_part_of_the_product() {
    let (mut zx, _) = started(Model::Spectrum, &[]);
    assert_eq!(&*zx.rnd().digits(), b".0011291504");
    for count in (1..=65535).step_by(257) {
        let seed = zx.board.memory.word(SEED);
        let quick = zx.rnd_below(count);
        zx.board.memory.set_word(SEED, seed);
        assert_eq!(quick, (zx.rnd() * count).int().as_i32());
    }
}

#[test]
fn err_nr_chooses_the_last_report() {
    let (mut zx, _) = started(Model::Spectrum, &[]);
    assert_eq!(zx.board.chosen_report(), Report::Ok.into());
    zx.poke(i32::from(ERR_NR), 7).unwrap();
    assert_eq!(zx.board.chosen_report(), Report::EndOfFile.into());
    assert_eq!(started(Model::Zx81, &[]).0.poke(16384, 8), Err(Report::Stop.into()));
}

#[test]
fn a_report_is_explained_with_its_subscript_and_missing_name() {
    let (mut zx, mut v) = started(Model::Ts2068, &[(10, "CLS:LET total=n(i+1#1)+CODE a$+totl")]);
    zx.dim(&mut v.numbers, 3).unwrap();
    zx.assign(&mut v.text, b"a\x1B").unwrap();
    v.i = 3.into();
    zx.board.memory.returns.push(statement(90, 2));
    zx.at(10, 2).explain(&mut v, Report::SubscriptWrong);
    let expected = [
        "10:2 LET total=n(i+1)+CODE a$+totl",
        "n(i+1) is out of range: it asks for (4), and the DIM is n(3)",
        "i = 3",
        "a$ = \"a\\{27}\"",
        "totl has no value",
        "GO SUB stack, next RETURN first: 90:2",
    ];
    assert_eq!(zx.explanation, Some(expected.join("\n  ")));
}

#[test]
fn no_poke_makes_the_machine_panic() {
    for model in [Model::Ts2068, Model::Spectrum, Model::Zx81] {
        let (mut dice, _) = started(model, &[]);
        for _ in 0..300 {
            let (mut zx, mut v) =
                started_as(Program { model, ..OPEN }, &[(10, "REM abc"), (20, "STOP")]);
            zx.assign(&mut v.text, b"abc").unwrap();
            zx.dim(&mut v.numbers, 2).unwrap();
            let bases = [
                model.sysvars().all.start,
                model.program_start(),
                zx.board.memory.variables_start(),
            ];
            for base in bases.repeat(12) {
                let address =
                    i32::from(base) + dice.rnd_below(if base == bases[0] { 200 } else { 30 });
                zx.poke_any(&mut v, address, dice.rnd_below(256)).ok();
                zx.peek_any(&mut v, address + 1).ok();
            }
            zx.append(&mut v.text, b"d").ok();
            zx.explain(&mut v, Report::Stop);
            assert!((0..65536).contains(&zx.free()));
        }
    }
}

#[test]
fn a_poke_that_would_steer_code_compiled_without_open_jumps_leaves_that_code() {
    for (address, value, result) in [
        (23618, 9, Ok(())),
        (23620, 200, Ok(())),
        (23620, 1, Err(Halt::HandOver)),
        (23735, 128, Err(Halt::HandOver)),
        (23645, 1, Err(Halt::Quit)),
    ] {
        let (mut zx, _) = started(Model::Ts2068, &[(10, "CLS")]);
        assert_eq!(zx.at(10, 1).poke(address, value), result, "{address}");
    }
}
