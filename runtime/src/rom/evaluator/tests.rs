//! The answers here are those that the ROMs gave.

use crate::data::Number;
use crate::machine::fixture::{codes, started};
use crate::spec::{Halt, Model, Report};

const FUNCTIONS: &[(u16, &str)] =
    &[(10, "DEF FN p(a#0,b#0)=a*9#9+b:DEF FN s$(a$#0,i#0)=a$(i TO )"), (20, "DEF FN r()=FN r()")];

/// What VAL prints, or its report.
fn val(model: Model, text: &str) -> Result<String, Halt> {
    let (mut zx, mut v) = started(model, if model == Model::Zx81 { &[] } else { FUNCTIONS });
    v.total = 9;
    zx.assign(&mut v.text, &codes(model, "total")).unwrap();
    zx.dim(&mut v.numbers, (2, 2)).unwrap();
    v.numbers[(2, 1)] = 5.into();
    let number = zx.val(&mut v, &codes(model, text))?;
    Ok(String::from_utf8_lossy(&number.digits()).into())
}

fn check(model: Model, cases: &[(&str, Result<&str, Report>)]) {
    for &(text, expected) in cases {
        assert_eq!(val(model, text), expected.map(String::from).map_err(Halt::from), "{text}");
    }
}

#[test]
fn operators_bind_as_in_the_rom() {
    let cases =
        [("2^-1*4", "2"), ("-2^2", "-4"), ("1-NOT 0+1", "1"), ("INT 2.5*2", "4"), ("7 OR 0", "7")];
    check(Model::Ts2068, &cases.map(|(text, value)| (text, Ok(value))));
}

#[test]
fn the_machines_read_digits_differently() {
    for (text, on_zx81) in
        [("1 2", "12"), ("1 .5", "1.5"), ("1 e2", "100"), ("1e", "1"), (".", "0")]
    {
        check(Model::Spectrum, &[(text, Err(Report::Nonsense))]);
        check(Model::Zx81, &[(text, Ok(on_zx81))]);
    }
    check(Model::Spectrum, &[("1. 5", Ok("1.5")), ("+1", Ok("1")), ("BIN 1 01", Ok("5"))]);
    check(Model::Zx81, &[("+1", Err(Report::Nonsense)), ("1e99", Err(Report::NumberTooBig))]);
}

#[test]
fn every_variable_is_visible() {
    for model in [Model::Ts2068, Model::Zx81] {
        check(
            model,
            &[
                ("to tal+n(2,1)", Ok("14")),
                ("VAL a$+LEN a$(2 TO )( TO 2)", Ok("11")),
                ("a$(1)<a$", Ok("1")),
                ("i", Err(Report::VariableNotFound)),
                ("n(3,1)", Err(Report::SubscriptWrong)),
                ("a$", Err(Report::Nonsense)),
            ],
        );
    }
}

#[test]
fn functions_run_from_their_text_with_one_slot_for_each_parameter() {
    check(
        Model::Ts2068,
        &[
            ("FN p(1,FN p(2,3))", Ok("39")),
            ("LEN FN s$(\"abcd\",2)", Ok("3")),
            ("FN p(1)", Err(Report::ParameterError)),
            ("FN p(1,a$)", Err(Report::ParameterError)),
            ("FN q(1)", Err(Report::FnWithoutDef)),
            ("FN r()", Err(Report::OutOfMemory)),
        ],
    );
}

#[test]
fn only_the_spectrum_loses_the_operand_before_a_fraction() {
    check(
        Model::Spectrum,
        &[("7+VAL STR$ .5", Ok("0.5")), ("LEN (\"a\"+(\"b\"+STR$ .5))", Ok("4"))],
    );
    check(Model::Ts2068, &[("7+VAL STR$ .5", Ok("7.5"))]);
}

#[test]
fn a_flaw_is_marked_where_it_is_found() {
    for (text, offset) in [("2+", 2), ("(1 ", 3), ("1+a$*2", 4), ("1)", 1), ("", 0)] {
        assert_eq!(check_syntax(text.as_bytes(), false), Err(offset), "{text}");
    }
    assert_eq!(check_syntax(b"\"a\"+unknown$", true), Err(11));
    assert_eq!(check_syntax(b"\"a\"\"\"+b$", true), Ok(()));
}

#[test]
fn no_text_overflows_the_stack_or_panics() {
    let nested = |opening: &str, depth| opening.repeat(depth) + "1" + &")".repeat(depth);
    assert_eq!(val(Model::Spectrum, &nested("(", 5000)), Ok("1".into()));
    assert_eq!(val(Model::Spectrum, &nested("(", 9000)), Err(Report::OutOfMemory.into()));
    assert_eq!(val(Model::Spectrum, &nested("n(", 5000)), Err(Halt::Quit));
    assert_eq!(val(Model::Ts2068, &("1+".repeat(3000) + "1")), Ok("3001".into()));
    let pieces = "1 . e a$ n( i ( ) , \" TO - ^ = AND STR$ VAL CHR$ LEN FN p SCREEN$ BIN PEEK";
    let pieces: Vec<_> = pieces.split(' ').map(|piece| codes(Model::Spectrum, piece)).collect();
    let (mut zx, mut v) = started(Model::Spectrum, FUNCTIONS);
    for length in (1..8).cycle().take(20_000) {
        let text: Vec<u8> = (0..length)
            .flat_map(|_| &pieces[zx.rnd_below(pieces.len() as i32) as usize])
            .copied()
            .collect();
        let is_sound = check_syntax(&text, false).is_ok();
        assert!(zx.val(&mut v, &text).is_err() || is_sound);
    }
}

/// The offset at which a Spectrum would mark an answer as wrong.
fn check_syntax(codes: &[u8], is_text: bool) -> std::result::Result<(), usize> {
    let wanted = if is_text { super::Type::Text } else { super::Type::Number };
    let parsed = crate::rom::parser::whole(Model::Spectrum, super::TextKind::Typed, codes, wanted);
    parsed.map(drop).map_err(|flaw| flaw.offset)
}

#[test]
fn digits_alone_give_the_value_and_take_the_time_of_any_expression() {
    use crate::rom::parser::{self, Step, TextKind, Type, cycles};
    crate::data::number::tests::samples::for_each_machine(2000, |samples| {
        let model = Model::current();
        let width = samples.below(11) as usize;
        let ascii = format!("{:0width$}", samples.integer());
        let codes: Vec<_> = ascii
            .bytes()
            .filter_map(|byte| crate::spec::charset::from_ascii(model, byte))
            .collect();
        let Some(integer) = parser::plain_integer(model, &codes) else {
            return assert!(ascii.len() > 9 || ascii.starts_with('-'));
        };
        let steps = parser::whole(model, TextKind::Typed, &codes, Type::Number).unwrap();
        let [Step::Number(number)] = steps[..] else { panic!("{steps:?}") };
        assert_eq!(Number::from(integer).to_bytes(), number.to_bytes(), "{ascii}");
        let expected = cycles::of_expression(model, TextKind::Typed, &codes, &steps);
        assert_eq!(cycles::of_plain_integer(model, codes.len() as u32), expected, "{ascii}");
    });
}
