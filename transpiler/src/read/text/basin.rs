//! The rows that BASin writes above a listing: a checksum, the auto-start line and the variables.

use super::numbers;
use super::tokens::{self, Dialect};
use crate::diagnostic::{Diagnostic, Span};
use crate::image::Image;
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Number;

/// Two spaces, which BASin leaves in the header of a program that does not start by itself.
const NO_AUTO_START: u16 = 0x2020;

#[derive(Default)]
pub struct Basin {
    auto_start: Option<u16>,
    auto_label: Option<(String, Span)>,
    variables: Vec<Span>,
}

impl Basin {
    /// Returns whether the row is one of BASin's.
    pub fn take(&mut self, row: &str, place: Span) -> bool {
        match row.split_once(' ') {
            Some(("Check", sum)) => u32::from_str_radix(sum.trim(), 16).is_ok(),
            Some(("Auto", label)) if label.starts_with('@') => {
                self.auto_label = Some((label[1..].trim().into(), place));
                true
            }
            Some(("Auto", line)) => {
                let line = line.trim().parse().ok();
                self.auto_start = line.filter(|&line| line != NO_AUTO_START && line <= 9999);
                line.is_some()
            }
            Some(("Var", rest)) if rest.contains(": ") => {
                self.variables.push(place);
                true
            }
            _ => false,
        }
    }

    /// Without an auto-start line the program starts with RUN, which would clear the variables.
    pub fn apply(
        &self,
        image: &mut Image,
        source: &str,
        dialect: &Dialect,
        notes: &mut Vec<Diagnostic>,
    ) {
        image.auto_start = self.auto_start;
        if let Some((label, place)) = &self.auto_label {
            image.auto_start = dialect.labels.get(label).and_then(|&line| line.try_into().ok());
            let error = Diagnostic::error("no line has this label").at(*place);
            notes.extend(image.auto_start.is_none().then_some(error));
        }
        if image.auto_start.is_none() || image.model == Model::Zx81 {
            return;
        }
        for &place in &self.variables {
            match variable(&source[place.start as usize..place.end as usize], dialect) {
                Some(bytes) => image.variables.extend(bytes),
                None => notes.push(
                    Diagnostic::warning("this variable could not be read, and was left out")
                        .at(place),
                ),
            }
        }
    }
}

/// `Var a: NumArray(2) = 1, 2` as the machine stores it.
fn variable(row: &str, dialect: &Dialect) -> Option<Vec<u8>> {
    let (name, rest) = row.strip_prefix("Var ")?.split_once(": ")?;
    let (kind, value) = rest.split_once(" = ")?;
    let (kind, bounds) = kind.trim_end_matches(')').split_once('(').unwrap_or((kind, ""));
    let name = name.to_ascii_lowercase().replace([' ', '$'], "").into_bytes();
    let letter = name.first().filter(|letter| letter.is_ascii_lowercase())? & 0x1F;
    let items = || value.split(',').map(str::trim);
    let numbers = |count| {
        items().take(count).map(|item| number(item, dialect.model)).collect::<Option<Vec<_>>>()
    };
    let text = || {
        Some(tokens::literal(
            &value.trim_end().strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""),
            dialect,
        ))
    };
    let counted = |first, body: Vec<u8>| {
        Some([&[first], &u16::try_from(body.len()).ok()?.to_le_bytes()[..], &body].concat())
    };
    match kind {
        "Num" if name.len() == 1 => Some([&[0x60 | letter], &numbers(1)?[0][..]].concat()),
        "Num" => {
            let mut bytes = [&[0xA0 | letter], &name[1..]].concat();
            *bytes.last_mut()? |= 0x80;
            Some([bytes, numbers(1)?.concat()].concat())
        }
        "NumFOR" => {
            let (line, statement): (u16, u8) =
                (items().nth(3)?.parse().ok()?, items().nth(4)?.parse().ok()?);
            Some(
                [&[0xE0 | letter], &numbers(3)?.concat()[..], &line.to_le_bytes(), &[statement]]
                    .concat(),
            )
        }
        "Str" => counted(0x40 | letter, text()?),
        "NumArray" => counted(0x80 | letter, array(bounds, numbers(usize::MAX)?.concat(), 5)?),
        "StrArray" => counted(0xC0 | letter, array(bounds, text()?, 1)?),
        _ => None,
    }
}

fn array(bounds: &str, elements: Vec<u8>, element_size: usize) -> Option<Vec<u8>> {
    let bounds: Vec<u16> =
        bounds.split(',').map(|bound| bound.trim().parse().ok()).collect::<Option<_>>()?;
    let size =
        bounds.iter().try_fold(element_size, |size, &bound| size.checked_mul(bound.into()))?;
    let mut bytes = vec![u8::try_from(bounds.len()).ok()?];
    bytes.extend(bounds.iter().flat_map(|bound| bound.to_le_bytes()));
    (size == elements.len()).then(|| [bytes, elements].concat())
}

fn number(text: &str, model: Model) -> Option<[u8; 5]> {
    text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let size = Number::from_bytes(numbers::decimal(text.trim_start_matches('-'), model)?);
    Some(if text.starts_with('-') { -size } else { size }.to_bytes())
}
