//! Finds few liberties whose denial makes a port agree.

use crate::Liberty;
use std::collections::BTreeSet;

/// Each try is a build. When they run out, more is denied than need be.
const MOST_TRIES: usize = 28;

/// All but `machine`, with those that cost the Rust most to deny first.
pub const LESSER: [Liberty; 4] =
    [Liberty::Time, Liberty::Numbers(None), Liberty::Variables(None), Liberty::Answers];

/// `agrees` holds for `LESSER` and for the result, but not for no denial at all.
pub fn fewest(
    variables: &BTreeSet<String>,
    mut agrees: impl FnMut(&[Liberty]) -> bool,
) -> Vec<Liberty> {
    let mut tries = 0;
    let mut attempt = |denied: &mut Vec<Liberty>, fewer: Vec<Liberty>| {
        if fewer.is_empty() || tries == MOST_TRIES {
            return false;
        }
        tries += 1;
        let is_enough = agrees(&fewer);
        if is_enough {
            *denied = fewer;
        }
        is_enough
    };
    let without = |denied: &[Liberty], left_out: &[Liberty]| -> Vec<Liberty> {
        denied.iter().filter(|liberty| !left_out.contains(liberty)).cloned().collect()
    };

    let mut denied = Vec::from(LESSER);
    for liberty in LESSER {
        let fewer = without(&denied, &[liberty]);
        attempt(&mut denied, fewer);
    }
    for kind in [Liberty::Numbers, Liberty::Variables] {
        if !denied.contains(&kind(None)) {
            continue;
        }
        let each: Vec<_> = variables.iter().map(|name| kind(Some(name.clone()))).collect();
        let by_name = [without(&denied, &[kind(None)]), each.clone()].concat();
        if !attempt(&mut denied, by_name) {
            continue;
        }
        // A group that cannot be spared as a whole is halved.
        let mut groups = Vec::from(halves(&each));
        while let Some(group) = groups.pop() {
            let fewer = without(&denied, group);
            if !group.is_empty() && !attempt(&mut denied, fewer) && group.len() > 1 {
                groups.extend(halves(group));
            }
        }
    }
    denied
}

fn halves<T>(group: &[T]) -> [&[T]; 2] {
    group.split_at(group.len() / 2).into()
}

#[test]
fn two_variables_are_found_among_many() {
    let variables = ('a'..='z').map(String::from).collect();
    let needed = ["numbers:c", "variables:q"].map(|text| text.parse::<Liberty>().unwrap());
    let found = fewest(&variables, |denied| needed.iter().all(|it| it.is_denied_by(denied)));
    assert_eq!(found, needed);
}

#[test]
fn what_no_variable_explains_is_denied_as_a_whole() {
    let variables = ["x".to_owned()].into();
    let found = fewest(&variables, |denied| denied.contains(&Liberty::Numbers(None)));
    assert_eq!(found, [Liberty::Numbers(None)]);
}
