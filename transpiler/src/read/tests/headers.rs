//! The rows above a listing: its start line, its saved variables and a ZX81's state.

use super::*;
use crate::zx81_state::Zx81State;
use bas2rs_runtime::prelude::{Number, Saved, SavedVariable, statement, variables_area};
use fastrand::Rng;

#[test]
fn any_tools_start_line_is_kept() {
    let start = |header: &str| {
        let reading = reading(format!("{header}\n10 CLS\n30 STOP"), None);
        assert_eq!(messages(&reading), "", "{header}");
        reading.image.unwrap().auto_start
    };
    for header in [
        "# start: 30",
        "#!basic-start=30",
        "#!  basic-start = 30",
        "#autostart 30",
        "#AUTOSTART=30",
        "#pragma line 30",
        "auto 30",
        "; Auto-start line: 30",
        "' autorun at line 30",
        "# Program: \"game\" LINE 30",
        "# File: game, Autostart: 30, Length: 12",
        "# zmakebas -a 30 -o game.tap game.bas",
        "# File: Dr No, Autostart: 30 Length: 12",
        "Start 30",
        "Start 1984\n#autostart 30",
        "# bas2tap -a30 game.bas",
        "#autostart 10\n# start: 30",
    ] {
        assert_eq!(start(header), Some(30), "{header}");
    }
    for header in [
        "#!basic-start=-1",
        "# Autostart: 32768",
        "#autoline 30",
        "# start with 30 lives",
        "# Does not autostart, 30 levels",
        "# no autorun (30 lines)",
        "# no autostart 30",
        "# auto run 30 times a day",
        "# it will autorun at 20",
        "Start 1984",
    ] {
        assert_eq!(start(header), None, "{header}");
    }
    assert_eq!(image("10 CLS\n#autostart\n30 STOP", None).auto_start, Some(30));
    assert_eq!(image("10 CLS\n#start 2\n30 STOP", None).auto_start, None);
    for header in ["auto @go", "# start: @go"] {
        let text = format!("{header}\nprint \"no\"\n@go:\nprint \"yes\"");
        assert_eq!(image(text, None).auto_start, Some(12));
    }
    assert_says(&reading("#autostart @lost\n10 CLS", None), "no line has this label");
}

#[test]
fn saved_variables_are_written_as_a_person_would() {
    let rows = "# saved: n$ = \"Ann \\a\\{34}\"\n\
        # saved: best = -1.25\n\
        # saved: i = 3 TO 10 STEP 2 LOOP 10:2\n\
        # saved: a(2,2) = 1, 2, 3, 4\n\
        # saved: w$(2,3) = \"a\", \"bcd\"\n\
        # saved: [bytes] = 128, 1\n  10 CLS\n";
    let image = image(rows, Some(Model::Spectrum));
    assert!(
        image.variables.starts_with(b"\x4E\x06\0Ann \x90\"\xA2es\xF4\x81\xA0\0\0\0\xE9\0\0\x03")
    );
    assert!(image.variables.ends_with(b"\xD7\x0B\0\x02\x02\0\x03\0a  bcd\x80\x01"));
    assert!(list::listing(&image).ends_with(rows), "{}", list::listing(&image));
}

#[test]
fn a_slip_in_a_saved_variable_is_an_error() {
    for (row, fault) in [
        ("a = one", "expected a number at `one`"),
        ("a = 1E99", "expected a number"),
        ("a = 2 (0x8100000000)", "delete the bytes"),
        ("a(3) = 1, 2", "call for 3 values, and it has 2"),
        ("a(0) = 1", "its sizes"),
        ("a$ = \"x", "no closing quote"),
        ("a$ = \"é\"", "no character `é`"),
        ("a$(2) = \"abc\"", "3 characters, and 2 fit"),
        ("ab$ = \"\"", "more than a letter"),
        ("i = 1 TO 2", "expected `STEP`"),
    ] {
        let reading = reading(format!("# saved: {row}\n10 CLS"), None);
        assert_says(&reading, "Error None: this saved variable cannot be read");
        assert_says(&reading, fault);
    }
    assert_eq!(messages(&reading("# saved: by me, in 1984\n10 CLS", None)), "");
}

fn random_variable(model: Model, random: &mut Rng, letter: char) -> SavedVariable {
    let number = |random: &mut Rng| match random.u8(..3) {
        0 => Number::integer(random.i32(-70000..70000)),
        1 => Number::from(f64::from(random.i16(..)) / 100.0),
        _ => model.number_of(std::array::from_fn(|_| random.u8(1..))),
    };
    let bounds = vec![random.u16(1..4), random.u16(1..90)];
    let size = usize::from(bounds[0] * bounds[1]);
    let bytes = (0..size).map(|_| random.u8(..)).collect();
    let value = match random.u8(..5) {
        0 => Saved::Number(number(random)),
        1 => {
            let [value, limit, step] = [(); 3].map(|()| number(random));
            Saved::Counter { value, limit, step, body: statement(random.u16(..), random.u8(..)) }
        }
        2 => Saved::Numbers { bounds, values: (0..size).map(|_| number(random)).collect() },
        3 => Saved::Text(bytes),
        _ => Saved::Characters { bounds, bytes },
    };
    SavedVariable { name: letter.into(), value }
}

#[test]
fn any_variables_list_back() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let model = MODELS[seed as usize % MODELS.len()];
        let mut image = image("10 CLS", Some(model));
        let variables = ['a', 'z', 'a', 'k'].map(|letter| random_variable(model, random, letter));
        image.variables = variables_area(model, &variables);
        image.auto_start = Some(random.u16(..16384));
        assert!(!list::listing(&image).contains("[bytes]"), "seed {seed}");
        assert_lists_back(&image);

        let at = random.usize(..image.variables.len().min(12));
        image.variables[at] = random.u8(..);
        assert_lists_back(&image);
    }
}

#[test]
fn a_zx81_keeps_its_screen_and_settings_when_its_lines_change() {
    let rows = "# start: 10\n# system: DF_CC=36 SEED=258 CDFLAG=0\n\
        # screen  1: \"H%I\"\n# screen 23: \"\" short\n  10 CLS\n";
    let first = image(rows, None);
    assert_eq!(list::listing(&first), rows);

    let tape = list::p_file(&first).unwrap();
    assert_eq!(tape[16434 - 16393..][..2], [2, 1]);
    let longer = read(&[("a.p", &tape[..]), ("b", b"20 STOP")], &Options::default());
    let again = image(list::p_file(&longer.image.unwrap()).unwrap(), None);
    assert_eq!(list::listing(&again), format!("{rows}  20 STOP\n"));
    assert_says(&reading("# screen 24: \"\"\n10 CLS", None), "rows are 0 to 23");
}

#[test]
fn bastops_header_is_read() {
    let header = "#!dfile:\n#!dfile: A[128]\n#!basic-vars:[102,129,0]\n#!basic-vars:[0,0,0]\n\
        #!system-vars:SEED=7\n";
    let image = image(format!("{header}10 PRINT \"[1]\""), None);
    assert_eq!(Zx81State::of(&image.zx81_state).rows[1][..4], [0, 38, 128, 0]);
    assert!(list::listing(&image).contains("SEED=7"));
    assert!(list::listing(&image).contains("# saved: a = 1\n"));
    assert_eq!(image.lines[0].bytes, [245, 11, 1, 11]);
}
