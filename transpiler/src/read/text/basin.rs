//! The rows that BASin writes above a listing: a checksum, the auto-start line and the variables.

use super::{dialect::Dialect, numbers, tokens, written::HIGHEST_LINE, written::span_in};
use crate::diagnostic::{Diagnostic, Span};
use crate::image::Image;
use bas2rs_runtime::prelude::{Number, Saved, SavedVariable, statement, variables_area};

/// Two spaces, which BASin leaves in the header of a program that does not start by itself.
const NO_AUTO_START: u32 = 0x2020;

/// What follows the first word of each row, and where the start line or the variable's row is.
#[derive(Default)]
pub struct Basin {
    auto_start: Option<(String, Span)>,
    variables: Vec<(String, Span)>,
}

impl Basin {
    /// Returns whether the row is one of BASin's.
    pub fn take(&mut self, row: &str, place: Span) -> bool {
        let Some((word, rest)) = row.split_once(char::is_whitespace) else { return false };
        match (&*word.to_ascii_lowercase(), rest.trim()) {
            ("check", sum) if u32::from_str_radix(sum, 16).is_ok() => {}
            ("auto", line) if line.starts_with('@') || line.parse::<u16>().is_ok() => {
                self.auto_start = Some((line.into(), span_in(row, place.start as usize, line)));
            }
            ("var", rest) if rest.contains(": ") => self.variables.push((rest.into(), place)),
            _ => return false,
        }
        true
    }

    /// Without an auto-start line the program starts with RUN, which would clear the variables.
    pub fn apply(&self, image: &mut Image, dialect: &Dialect, notes: &mut Vec<Diagnostic>) {
        let Some((line, place)) = &self.auto_start else { return };
        image.start_places.push(*place);
        match line.strip_prefix('@').map_or(line.parse().ok(), |it| dialect.labels.get(it).copied())
        {
            None => return notes.push(Diagnostic::error("no line has this label").at(*place)),
            Some(line) if line == NO_AUTO_START || line > HIGHEST_LINE => return,
            Some(line) => image.auto_start = Some(line as u16),
        }
        for (row, place) in &self.variables {
            let left_out = Diagnostic::warning("this variable could not be read, and was left out");
            match variable(row, dialect) {
                Some(variable) => image.variables.extend(variables_area(image.model, &[variable])),
                None => notes.push(left_out.at(*place)),
            }
        }
    }
}

/// `a: NumArray(2) = 1, 2`.
fn variable(row: &str, dialect: &Dialect) -> Option<SavedVariable> {
    let is_named = |(name, _): &(&str, &str)| name.starts_with(|c: char| c.is_ascii_alphabetic());
    let (name, rest) = row.split_once(": ").filter(is_named)?;
    let (kind, value) = rest.split_once(" = ")?;
    let (kind, bounds) = kind.trim_end_matches(')').split_once('(').unwrap_or((kind, "1"));
    let bounds: Vec<u16> =
        bounds.split(',').map(|it| it.trim().parse::<u16>().ok()).collect::<Option<_>>()?;
    let size: usize = bounds.iter().try_fold(1u16, |size, &bound| size.checked_mul(bound))?.into();
    let text = value.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = text.map(|text| tokens::literal(&text.replace("\"\"", "\""), dialect));
    let number = |text| numbers::signed(text, dialect.model);
    let values: Vec<Number> = value.split(',').map_while(|item| number(item.trim())).collect();
    let value = match (kind, &values[..], text.filter(|text| text.len() <= u16::MAX.into())) {
        ("Num", &[value], _) => Saved::Number(value),
        ("NumFOR", &[value, limit, step, line, number], _) => {
            let body = statement(dialect.model.word_of(line)?, number.as_i32().try_into().ok()?);
            Saved::Counter { value, limit, step, body }
        }
        ("NumArray", ..) if values.len() == size => Saved::Numbers { bounds, values },
        ("Str", _, Some(bytes)) => Saved::Text(bytes),
        ("StrArray", _, Some(bytes)) if bytes.len() == size => Saved::Characters { bounds, bytes },
        _ => return None,
    };
    Some(SavedVariable { name: name.to_ascii_lowercase().replace([' ', '$'], ""), value })
}
