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
    assert_eq!(answer.parse::<i32>(), Err(Report::Nonsense.into()));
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
