use super::*;
use crate::data::array::Array;
use crate::data::array::{Dimensioned, Shape};
use crate::data::loops::Loop;
use crate::data::text::Text;
use crate::data::text::{BasicString, chr, join, workspace_in_use};
use crate::spec::{Halt, Model, statement};

fn report<T>(report: Report) -> Result<T> {
    Err(Halt::Report(report))
}

fn dimensioned<T: Dimensioned + Default>(bounds: &[u16]) -> T {
    let mut variable = T::default();
    variable.dimension(Shape::new(bounds), Serial::MIN);
    variable
}

/// As the Spectrum's ROM left them.
const AREA: &[u8] = &[
    97, 0, 255, 254, 255, 0, 162, 105, 231, 128, 64, 0, 0, 0, 142, 13, 0, 1, 2, 0, 0, 0, 0, 0, 0,
    145, 67, 80, 0, 0, 195, 9, 0, 2, 2, 0, 2, 0, 32, 32, 32, 32, 83, 3, 0, 104, 101, 121, 233, 0,
    0, 51, 0, 0, 0, 0, 68, 0, 0, 0, 0, 1, 0, 0, 20, 0, 2,
];

#[test]
fn a_variables_area_decodes_and_encodes_to_the_same_bytes() {
    let variables = saved_variables(Model::Spectrum, AREA);
    let names: Vec<_> = variables.iter().map(|variable| variable.name.as_str()).collect();
    assert_eq!(names, ["a", "big", "n()", "c$", "s$", "i"]);
    assert!(matches!(variables[5].value, Saved::Counter { body, .. } if body == statement(20, 2)));
    assert_eq!(variables_area(Model::Spectrum, &variables), AREA);
}

#[test]
fn a_cut_area_gives_the_variables_that_are_whole() {
    for length in 0..AREA.len() {
        let variables = saved_variables(Model::Spectrum, &AREA[..length]);
        assert!(AREA[..length].starts_with(&variables_area(Model::Spectrum, &variables)));
    }
}

#[test]
fn subscripts_are_checked_in_order_and_then_counted() {
    assert_eq!(Array::<i32>::default().get(-1), report(Report::VariableNotFound));
    let mut array: Array<i32> = dimensioned(&[2, 3]);
    array.set((2, Number::from(2.6)), 7).unwrap();
    assert_eq!(array[(2, 3)], 7);
    assert_eq!(array.get((3, -1)), report(Report::SubscriptWrong));
    assert_eq!(array.get(-1), report(Report::IntegerOutOfRange));
    assert_eq!(array.get(1), report(Report::SubscriptWrong));
    assert_eq!(array.get((1, 1, -1)), report(Report::SubscriptWrong));
}

#[test]
fn the_last_dimension_of_a_string_array_is_its_length() {
    let mut text: Text = dimensioned(&[2, 4]);
    text.overwrite(text.locate(2).unwrap(), b"abcdef");
    text.overwrite(text.locate_section(2, 2, 3).unwrap(), b"x");
    assert_eq!(text.element(2), Ok(&b"ax d"[..]));
    assert_eq!(text.element((2, 4)), Ok(&b"d"[..]));
    assert_eq!(text.section(2, .., 2), Ok(&b"ax"[..]));
    assert_eq!(text.get(), report(Report::SubscriptWrong));
    assert_eq!(text.element((1, 1, 1)), report(Report::Nonsense));
    assert_eq!(Text::default().element(1), report(Report::VariableNotFound));
}

#[test]
fn only_a_slice_with_characters_can_be_out_of_range() {
    assert_eq!(b"abc".slice(20, 10), Ok(&b""[..]));
    assert_eq!(b"abc".slice(4, ..), Ok(&b""[..]));
    assert_eq!(b"abc".slice(0, 0), report(Report::SubscriptWrong));
    assert_eq!(b"abc".slice(2, 4), report(Report::SubscriptWrong));
    assert_eq!(b"abc".slice(2, -1), report(Report::IntegerOutOfRange));
    assert_eq!(chr(256), report(Report::IntegerOutOfRange));
}

#[test]
fn a_long_join_holds_workspace_until_it_is_dropped() {
    let joined = join(&[&[1; 30], &[2; 30], &[3]]);
    assert_eq!((joined.len(), workspace_in_use()), (61, 60 + 61));
    drop(joined);
    assert_eq!(workspace_in_use(), 0);
}

#[test]
fn next_needs_a_variable_and_then_a_for() {
    let mut state = Loop::<i32>::default();
    assert_eq!(state.next(&mut i32::unassigned()), report(Report::VariableNotFound));
    let mut counter = 2;
    assert_eq!(state.next(&mut counter), report(Report::NextWithoutFor));
    assert_eq!(state.start(&mut counter, 2, 1, -1, statement(10, 2)), Ok(true));
    assert_eq!([state.next(&mut counter), state.next(&mut counter)], [Ok(true), Ok(false)]);
    assert_eq!(counter, 0);
}
