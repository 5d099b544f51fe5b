//! The signs of a machine in a saved program's hidden numbers.
//!
//! The ROMs round some literals differently. So do tools, which give the nearest value or the one
//! below.

use super::signs::{Kind, Signs};
use crate::Machine;
use crate::image::{HIDDEN_LENGTH, Image};
use crate::read::text;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::number_mark;
use std::collections::HashSet;

/// Who could have made a number that the two ROMs do not both make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Maker {
    Spectrum,
    Ts2068,
    Ts2068OrTool,
    Tool,
}

pub fn in_saved(image: &Image, signs: &mut Signs) {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for line in &image.lines {
        for (digits, hidden) in literals(&line.bytes) {
            if seen.insert((digits, hidden)) {
                found.extend(maker(digits, hidden).map(|maker| (maker, line.number, digits)));
            }
        }
    }
    let count = |wanted| found.iter().filter(|(maker, ..)| *maker == wanted).count();
    let [spectrum, ts2068, either, tool] =
        [Maker::Spectrum, Maker::Ts2068, Maker::Ts2068OrTool, Maker::Tool].map(count);
    let (maker, machine, kind) = if ts2068 > spectrum + tool {
        (Maker::Ts2068, Machine::Ts2068, Kind::HiddenNumber)
    } else if spectrum > either + tool {
        (Maker::Spectrum, Machine::Spectrum, Kind::HiddenNumber)
    } else if either > spectrum && tool == 0 && !image.variables.is_empty() {
        // A program with saved variables has run on a machine, so it hardly comes from a tool.
        (Maker::Ts2068OrTool, Machine::Ts2068, Kind::ExactNumber)
    } else {
        return;
    };
    if let Some((_, line, digits)) = found.iter().find(|(other, ..)| *other == maker) {
        signs.add_in(*line, machine, kind, format_args!("{digits} as only that ROM stores it"));
    }
}

/// Each number's digits, and the bytes that are hidden after them.
fn literals(mut rest: &[u8]) -> Vec<(&str, [u8; HIDDEN_LENGTH])> {
    let mut literals = Vec::new();
    while let Some(mark) = rest.iter().position(|&code| code == number_mark(Model::Spectrum))
        && let Some((&hidden, after)) = rest[mark + 1..].split_first_chunk()
    {
        let digits = rest[..mark].rsplit(|code| !b"0123456789.Ee".contains(code)).next();
        literals.push((str::from_utf8(digits.unwrap_or_default()).unwrap_or_default(), hidden));
        rest = after;
    }
    literals
}

fn maker(digits: &str, hidden: [u8; HIDDEN_LENGTH]) -> Option<Maker> {
    let exact: f64 = digits.parse().ok()?;
    let unit = 2f64.powi(i32::from(hidden[0]) - 128 - 32);
    let error = (Model::Spectrum.number_of(hidden).to_f64() - exact) / unit;
    let is_nearest_or_below = -1.0 < error && error <= 0.5;
    let made_by = |model| text::decimal(digits, model) == Some(hidden);
    match (made_by(Model::Ts2068), made_by(Model::Spectrum)) {
        (true, true) => None,
        (false, true) => Some(Maker::Spectrum),
        (true, false) if is_nearest_or_below => Some(Maker::Ts2068OrTool),
        (true, false) => Some(Maker::Ts2068),
        // Anything further off was put there to mislead.
        (false, false) if error.abs() < 4.0 => Some(Maker::Tool),
        (false, false) => None,
    }
}
