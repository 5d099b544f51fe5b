//! `Number` gives what the model gives, and `Whole` what `Number` gives.

use super::samples::for_each_machine;
use crate::data::number::narrow;
use crate::data::number::packed::{Outcome, Packed};
use crate::data::number::{Form, Integer, Number, Subscript, UNSET, Whole, num, rounding};
use crate::spec::{Model, Report, Result};

const ROUNDS: u32 = 10_000;

/// All that a program can see of a number.
pub fn seen(number: impl Into<Number>) -> Outcome {
    let number = number.into();
    assert!(number.value != 0.0 || number.is_small() && number.value.is_sign_positive());
    assert_eq!(number.value.is_nan(), number.form == Form::Irregular);
    number.packed()
}

fn modelled(a: Number, b: Number, operation: impl Fn(Packed, Packed) -> Outcome) -> Outcome {
    operation(a.packed()?, b.packed()?)
}

macro_rules! comparisons {
    ($a:expr, $b:expr) => {
        [
            $a.equals($b),
            $a.differs_from($b),
            $a.is_below($b),
            $a.is_at_most($b),
            $a.is_above($b),
            $a.is_at_least($b),
        ]
    };
}

macro_rules! relations {
    ($a:expr, $b:expr) => {
        [$a == $b, $a != $b, $a < $b, $a <= $b, $a > $b, $a >= $b]
    };
}

#[test]
fn operators_follow_the_model() {
    for_each_machine(ROUNDS, |samples| {
        let (a, b) = samples.pair();
        assert_eq!(seen(a + b), modelled(a, b, Packed::plus), "{a:?} + {b:?}");
        assert_eq!(seen(a - b), modelled(a, b, Packed::minus), "{a:?} - {b:?}");
        assert_eq!(seen(a * b), modelled(a, b, Packed::times), "{a:?} * {b:?}");
        assert_eq!(seen(a / b), modelled(a, b, Packed::divided_by), "{a:?} / {b:?}");
        assert_eq!(seen(-a), seen(a).map(Packed::negated), "-{a:?}");
        assert_eq!(seen(a.abs()), seen(a).map(Packed::abs), "ABS {a:?}");
        assert_eq!(seen(a.sgn()), seen(a).map(Packed::sgn), "SGN {a:?}");
        assert_eq!(seen(a.int()), seen(a).and_then(Packed::int), "INT {a:?}");
    });
}

#[test]
fn other_processors_add_alike() {
    for_each_machine(ROUNDS, |samples| {
        let (a, b) = samples.pair();
        let portable = rounding::portable_sum(a.value, b.value);
        let native = rounding::sum(a.value, b.value);
        assert!(portable == native || portable.is_nan() && native.is_nan(), "{a:?} + {b:?}");
    });
}

#[test]
fn results_just_short_of_a_half_are_not_rounded_twice() {
    for_each_machine(ROUNDS, |samples| {
        // An odd mantissa has an inverse modulo 2^32, by which the product's low half can be chosen.
        let a = samples.below(1 << 32) as u32 | 0x8000_0001;
        let inverse = (0..5).fold(a, |x, _| x.wrapping_mul(2u32.wrapping_sub(a.wrapping_mul(x))));
        let boundary = samples.one_of(&[0u32, 1 << 30, 1 << 31, 3 << 30]);
        let low_half = boundary.wrapping_add(samples.below(4096) as u32).wrapping_sub(2048);
        let (a, b) = (num(a.into()), num(inverse.wrapping_mul(low_half).into()));
        let product = a * b;
        assert_eq!(seen(product), modelled(a, b, Packed::times), "{a:?} * {b:?}");
        assert_eq!(
            seen(product / a),
            modelled(product, a, Packed::divided_by),
            "{product:?} / {a:?}"
        );
    });
}

#[test]
fn quotients_with_no_remainder_and_their_neighbours_follow_the_model() {
    for_each_machine(ROUNDS, |samples| {
        let bits = samples.below(33);
        let [quotient, b] = [bits, 32 - bits].map(|bits| num(samples.below(1 << bits) as f64));
        let a = (quotient * b).nudged(samples.jitter());
        assert_eq!(seen(a / b), modelled(a, b, Packed::divided_by), "{a:?} / {b:?}");
    });
}

#[test]
fn comparisons_follow_the_model() {
    for_each_machine(ROUNDS, |samples| {
        let (a, b) = samples.pair();
        let forward = modelled(a, b, Packed::minus);
        let backward = modelled(a, b, |a, b| b.minus(a));
        let test = |difference: Outcome, holds: fn(Packed) -> bool| Ok(holds(difference?));
        let expected: [Result<bool>; 6] = [
            test(forward, Packed::is_zero),
            test(forward, |difference| !difference.is_zero()),
            test(backward, Packed::is_positive),
            test(forward, |difference| !difference.is_positive()),
            test(forward, Packed::is_positive),
            test(backward, |difference| !difference.is_positive()),
        ];
        assert_eq!(comparisons!(a, b), expected, "{a:?} and {b:?}");
        if expected.iter().all(Result::is_ok) {
            assert_eq!(relations!(a, b).map(Ok), expected, "{a:?} and {b:?}");
        }
    });
}

#[test]
fn operators_compare_by_value_where_the_subtraction_overflows() {
    let huge = num(1e38);
    assert_eq!(huge.is_above(-huge), Err(Report::NumberTooBig.into()));
    assert_eq!(relations!(huge, -huge), [false, true, false, false, true, true]);
}

#[test]
fn wholes_follow_numbers() {
    for_each_machine(ROUNDS, |samples| {
        let (a, b) = samples.pair();
        let (x, y) = (Whole::from(a), Whole::from(b));
        let truth = samples.one_of(&[false, true]);
        let results = [
            (x, a),
            (x + y, a + b),
            (x - y, a - b),
            (x * y, a * b),
            (x.quotient(y), (a / b).int()),
            (x.modulo(y), a - (a / b).int() * b),
            (-x, -a),
            (x.abs(), a.abs()),
            (x.sgn(), a.sgn()),
            (x.int(), a.int()),
            (x.and(truth), a.and(truth)),
            (x.or(truth), a.or(truth)),
        ];
        for (index, (whole, number)) in results.into_iter().enumerate() {
            assert_eq!(seen(whole), seen(number), "operation {index} of {a:?} and {b:?}");
        }
        assert_eq!(seen(x.over(y)), seen(a / b), "{a:?} over {b:?}");
        assert_eq!(x.is_multiple_of(y), (a / b).equals((a / b).int()), "{a:?} and {b:?}");
        assert_eq!(comparisons!(x, y), comparisons!(a, b), "{a:?} and {b:?}");
        assert_eq!(comparisons!(x, b), comparisons!(a, b), "{a:?} and {b:?}");
        assert_eq!(relations!(x, y), relations!(a, b), "{a:?} and {b:?}");
        assert_eq!(x.ok().err(), a.ok().err(), "{a:?}");
    });
}

#[test]
fn subscripts_round_alike_in_every_type() {
    for_each_machine(ROUNDS, |samples| {
        let bound = samples.one_of(&[0, 1, 3, 256, 65535]);
        let expected = |number: Number| match number.magnitude_and_sign()? {
            (_, true) => Err(Report::IntegerOutOfRange.into()),
            (word, _) if word == 0 || usize::from(word) > bound => {
                Err(Report::SubscriptWrong.into())
            }
            (word, _) => Ok(usize::from(word) - 1),
        };
        let number = samples.number();
        assert_eq!(number.offset(bound), expected(number), "{number:?}");
        assert_eq!(Whole::from(number).offset(bound), expected(number), "{number:?}");
        assert_eq!(Whole::from(number).word(), number.word(), "{number:?}");
        let integer = samples.integer().max(-65535);
        assert_eq!(integer.offset(bound), expected(integer.into()), "{integer}");
    });
}

#[test]
fn printed_digits_are_near_the_value() {
    for_each_machine(ROUNDS / 4, |samples| {
        let number = samples.number();
        let text = String::from_utf8(number.digits().to_vec()).unwrap();
        if !number.value.is_nan() {
            let error = text.parse::<f64>().unwrap() - number.value;
            assert!(error.abs() <= number.value.abs() * 1e-7, "{number:?} as {text}");
        }
    });
}

#[test]
fn integers_print_as_the_rom_finds_their_digits() {
    for_each_machine(ROUNDS, |samples| {
        let power = 10i32.pow(samples.below(10) as u32) + samples.jitter();
        let integers = [samples.integer(), samples.below(1 << 27) as i32, power, -power];
        let integer = samples.one_of(&integers);
        let number = samples.one_of(&[integer.into(), num(integer.into())]);
        assert_eq!(*number.digits(), *number.digits_by_rom(), "{number:?}");
    });
}

#[test]
fn operands_round_as_the_colour_roms_round_them() {
    for_each_machine(ROUNDS, |samples| {
        let number = samples.number();
        if Model::current() == Model::Zx81 || number.value.is_nan() {
            return;
        }
        let expected = match modelled(number, num(0.5), Packed::plus).and_then(Packed::int) {
            Ok(rounded) if rounded.is_small() => Ok((rounded.magnitude(), rounded.is_negative())),
            Ok(_) => Err(Report::IntegerOutOfRange.into()),
            Err(report) => Err(report.into()),
        };
        assert_eq!(number.magnitude_and_sign(), expected, "{number:?}");
    });
}

#[test]
fn the_leftmost_fault_wins() {
    let (unset, too_big) = (Number::default(), Number::from(1) / 0);
    assert_eq!((unset * Number::ZERO + too_big).fault(), Some(Report::VariableNotFound));
    assert_eq!(too_big.pow(unset).and(false).fault(), Some(Report::NumberTooBig));
    assert_eq!(num(-1.0).sqr().is_below(unset), Err(Report::InvalidArgument.into()));
    assert_eq!(UNSET.ok(), Err(Report::VariableNotFound.into()));
    assert_eq!(Whole::default().ok().err(), UNSET.ok().err());
    let functions = [Number::exp, Number::ln, Number::sqr, Number::tan, Number::acs, Number::atn];
    for function in functions {
        assert_eq!(function(unset).fault(), Some(Report::VariableNotFound));
    }
}

/// FOR and NEXT as the ROM does them, for at most `passes`: the items, and the last counter.
fn plain_loop(from: Number, to: Number, step: Number, passes: usize) -> (Vec<Outcome>, Outcome) {
    let descending = seen(step).is_ok_and(Packed::is_negative);
    let (mut items, mut counter) = (Vec::new(), from);
    while items.len() < passes {
        let next = if items.is_empty() { from } else { counter + step };
        counter = next.ok().unwrap_or(counter);
        match if descending { (to - next).packed() } else { (next - to).packed() } {
            Ok(excess) if excess.is_positive() => break,
            Ok(_) => items.push(seen(next)),
            Err(report) => {
                items.push(Err(report));
                break;
            }
        }
    }
    (items, seen(counter))
}

macro_rules! stepped {
    ($steps:expr, $passes:expr) => {{
        let (mut steps, mut items) = ($steps, Vec::new());
        while items.len() < $passes && items.last().is_none_or(Outcome::is_ok) {
            let Some(item) = steps.next() else { break };
            items.push(seen(item));
        }
        (items, seen(steps.value()))
    }};
}

#[test]
fn steps_are_those_of_for_and_next() {
    const PASSES: usize = 10;
    for_each_machine(ROUNDS / 2, |samples| {
        let steps_of = [1.into(), (-1).into(), samples.jitter().into(), samples.number()];
        let step: Number = samples.one_of(&steps_of);
        let start = samples.number();
        let from = samples.one_of(&[start, start - step * 3]);
        let limits = [samples.number(), from + step * samples.below(8) as i32 + samples.jitter()];
        let to = samples.one_of(&limits);
        if [from, to, step].iter().any(|operand| operand.fault().is_some()) {
            return;
        }
        let expected = plain_loop(from, to, step, PASSES);
        let case = (Model::current(), from, to, step);
        assert_eq!(stepped!(Number::steps(from, to, step), PASSES), expected, "{case:?}");
        let wholes = Whole::steps(from, to, step);
        assert_eq!(stepped!(wholes, PASSES), expected, "{case:?}");
    });
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_lane_follows_the_model_or_gives_up() {
    use crate::data::number::{lanes::Passes, wide::Vectors};
    let Some(vectors) = Vectors::detect() else { return };
    let answered = std::cell::Cell::new(0u64);
    for_each_machine(ROUNDS, |samples| {
        let ((a, b), at, is_careful) =
            (samples.pair(), samples.below(8) as usize, samples.below(2) == 0);
        let passes = Passes { vectors, first: 0, repeated: 0, is_careful };
        let [left, right] = [(a, Number::PI), (b, num(0.3))].map(|(number, other)| {
            passes.each(&std::array::from_fn(|lane| if lane == at { number } else { other }))
        });
        type Operation = fn(Packed, Packed) -> Outcome;
        let operations: [(_, Operation); 5] = [
            (passes.all(a) * right, Packed::times),
            (left + right, Packed::plus),
            (left - passes.all(b), Packed::minus),
            (left * right, Packed::times),
            (left / right, Packed::divided_by),
        ];
        for (index, (lanes, operation)) in operations.into_iter().enumerate() {
            if let Ok(lanes) = if is_careful { Ok(lanes) } else { lanes.formed() } {
                assert_eq!(
                    seen(lanes.lane(at)),
                    modelled(a, b, operation),
                    "{index}: {a:?}, {b:?}"
                );
                answered.set(answered.get() + 1);
            }
        }
    });
    assert!(answered.get() > 10 * u64::from(ROUNDS));
}

#[test]
fn a_narrow_result_has_the_models_value_in_either_form_or_gives_up() {
    for_each_machine(ROUNDS, |samples| {
        let (i, j) = (samples.integer(), samples.integer());
        let [a, b] = [i, j].map(|it| samples.one_of(&[Number::integer(it), num(it.into())]));
        let results = [
            (narrow::sum(i, j), a + b),
            (narrow::difference(i, j), a - b),
            (narrow::product(i, j), a * b),
            (narrow::quotient(i, j), (a / b).int()),
            (narrow::remainder(i, j), a - (a / b).int() * b),
            (narrow::even_quotient(i, j), a / b),
        ];
        for (index, (quick, exact)) in results.into_iter().enumerate() {
            assert!(quick.is_err() || quick == narrow::integer(exact), "{index}: {a:?}, {b:?}");
        }
    });
}
