use super::failure::catching;
use crate::port::*;

static ZX81: Program = Program { model: Model::Zx81, ..Program::EMPTY };
static SPECTRUM: Program = Program { model: Model::Spectrum, ..Program::EMPTY };

#[test]
fn strings_are_rusts_on_a_zx81() {
    let mut zx = Machine::headless(&ZX81, "BACK\n12\n");
    let answer = zx.input_text(()).unwrap();
    assert!(answer == "BACK" && answer < "GO" && answer.get(1) == 'B');
    assert_eq!(answer.code(), 39);
    assert_eq!(format!("{}", "GO " + answer.slice(2..)), "GO ACK");
    assert_eq!(zx.input_text(()).unwrap().parse(), Ok(12));
    let message = answer.parse::<i32>().unwrap_err().to_string();
    assert!(message.ends_with(&format!("tests.rs:{}: \"BACK\" is not a valid i32", line!() - 1)));
}

#[test]
fn a_string_with_a_dim_keeps_its_length() {
    Machine::headless(&SPECTRUM, "");
    let mut maze = Text::array_of((2, 3), &["ab"]);
    maze.set((2, 3), 'x');
    maze.set_row_slice(1, 2..=3, "yz!");
    assert_eq!([maze.get(1), maze.get(2)], ["ayz", "  x"]);
    let mut name = Text::array(4);
    name.assign("Jo");
    assert_eq!(name, "Jo  ");
}

#[test]
fn arrays_count_from_one_and_iterate() {
    let mut board: Array<i32> = Array::of((2, 2), &[1, 2, 3]);
    board[(2usize, 1.6)] = 9;
    assert_eq!((board.len(), board.iter().sum()), (4, 15));
}

#[test]
fn a_fault_names_its_report_and_its_line() {
    let empty: Array<i32> = Array::new(3);
    let failure = catching(|| empty[4]).err().unwrap();
    assert_eq!((failure.report, failure.line), (Some(Report::SubscriptWrong), line!() - 1));
    assert_eq!(catching(|| divide(1, 0)).err().unwrap().report, Some(Report::NumberTooBig));
    assert_eq!(catching(|| sqr(-1)).err().unwrap().report, Some(Report::InvalidArgument));
}

#[test]
fn integers_round_down() {
    assert_eq!(
        [int(-0.5), int(2.9), round(2.5), quotient(-7, 2), modulo(-7, 2)],
        [-1, 2, 3, -4, 1]
    );
}

#[test]
fn an_answer_sees_only_what_is_defined() {
    let mut zx = Machine::headless(&SPECTRUM, "1.5\ny\nn\n");
    zx.define("y", 1).unwrap();
    assert_eq!(zx.input_integer("Again? "), Ok(1));
    assert_eq!(zx.input_integer("Again? "), Err(Report::VariableNotFound.into()));
    assert!(zx.exact.explanation.as_ref().unwrap().ends_with("here are: y"));
}

#[test]
fn a_loop_with_no_wait_still_lets_time_pass() {
    let mut zx = Machine::headless(&SPECTRUM, "");
    let frames = |zx: &mut Machine| zx.peek(crate::names::spectrum::FRAMES).unwrap();
    let start = frames(&mut zx);
    zx.wait_ms(1000).unwrap();
    assert_eq!(frames(&mut zx), start + 50);
    assert!((0..2000).any(|_| frames(&mut zx) == start + 51));
}

#[test]
#[should_panic = "make the machine before any `Text`"]
fn a_string_with_another_machines_codes_is_refused() {
    let _early = Text::from("Z");
    Machine::headless(&ZX81, "");
}

#[test]
fn rusts_string_work_counts_the_machines_characters() {
    Machine::headless(&SPECTRUM, "");
    let lane = Text::from(" {A}x,{B} ");
    assert_eq!(format!("{:.2}|{:*>3}", lane.trim(), lane.get(2)), "{A}x|**{A}");
    assert_eq!(lane.split(',').collect::<Text>(), " {A}x{B} ");
    assert_eq!(
        (lane.find("{B}"), lane.contains("B"), lane.get(3).as_char()),
        (Some(5), false, Some('x'))
    );
    assert_eq!((Text::verbatim("{65}").len(), Text::from("  ").trim().len()), (4, 0));
}

#[test]
fn a_rust_error_names_the_line_of_its_question_mark() {
    let parse = || -> Result<i32> { Ok("x".parse::<i32>()?) };
    assert!(parse().unwrap_err().to_string().contains(&format!("tests.rs:{}: ", line!() - 1)));
}

#[test]
fn floor_is_rusts_own() {
    for x in [0.0, 0.5, 1.5, 2.5, 0.999, 7.0, 4503599627370495.5, 1e300, -0.5, -3.0] {
        assert_eq!(super::numbers::floor(x), x.floor());
    }
}
