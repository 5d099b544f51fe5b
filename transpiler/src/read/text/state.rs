//! The comment rows that hold a ZX81's system variables and screen, ours and zx81-bastop's.

use super::saved::{Fault, Values, first_codes};
use super::words::{after_word, leading_digits};
use crate::Syntax;
use crate::diagnostic::{Diagnostic, Span};
use crate::image::Image;
use crate::zx81_state::{COLUMNS, SETTINGS, Zx81State};
use bas2rs_runtime::Model;

pub const SYSTEM: &str = "system:";
pub const SCREEN: &str = "screen";
/// Follows a row of the screen that is not filled out with spaces.
pub const SHORT: &str = "short";

enum Part {
    /// `SEED=1 FRAMES=2`.
    Settings(String),
    /// A row's number and its string.
    Row(usize, String),
    /// zx81-bastop's rows have no quotes.
    BareRow(usize, String),
}

#[derive(Default)]
pub struct StateRows {
    parts: Vec<(Part, Span)>,
    bare_rows: usize,
}

impl StateRows {
    /// Returns whether the comment, without its `#`, is one of these rows.
    pub fn take(&mut self, comment: &str, place: Span) -> bool {
        let comment = comment.trim_start();
        let settings = after_word(comment, SYSTEM).or(comment.strip_prefix("!system-vars:"));
        let part = if let Some(text) = settings.filter(|text| names_setting(text)) {
            Part::Settings(text.replace(", ", ",").replace(" = ", "="))
        } else if let Some((row, text)) = screen_row(comment) {
            Part::Row(row, text.into())
        } else if let Some(text) = comment.strip_prefix("!dfile:") {
            self.bare_rows += 1;
            Part::BareRow(self.bare_rows - 1, text.into())
        } else {
            return false;
        };
        self.parts.push((part, place));
        true
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn apply(&self, image: &mut Image, notes: &mut Vec<Diagnostic>) {
        if self.is_empty() {
            return;
        }
        let mut state = Zx81State::fresh();
        for (part, place) in &self.parts {
            let outcome = match image.model {
                Model::Zx81 => put(part, &mut state),
                Model::Ts2068 | Model::Spectrum | Model::Spectrum128 => {
                    Err("it is a ZX81's".into())
                }
            };
            if let Err(fault) = outcome {
                notes.push(
                    Diagnostic::error(format!("this row cannot be read: {fault}")).at(*place),
                );
            }
        }
        if image.model == Model::Zx81 {
            image.zx81_state = state.bytes();
        }
    }
}

fn setting(name: &str) -> Option<usize> {
    SETTINGS.iter().position(|(known, ..)| known.eq_ignore_ascii_case(name.trim()))
}

fn names_setting(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, _)| setting(name).is_some())
}

/// The parts of `screen 3: "HELLO"`.
fn screen_row(comment: &str) -> Option<(usize, &str)> {
    let rest = after_word(comment, SCREEN)?.trim_start();
    let digits = leading_digits(rest);
    let text = rest[digits.len()..].strip_prefix(": ").filter(|text| text.starts_with('"'))?;
    Some((digits.parse().ok()?, text))
}

fn put(part: &Part, state: &mut Zx81State) -> Result<(), Fault> {
    let (row, mut codes, is_short) = match part {
        Part::Settings(text) => {
            return text.split_whitespace().try_for_each(|item| put_setting(item, state));
        }
        Part::Row(row, text) => {
            let mut values = Values { rest: text, model: Model::Zx81 };
            let (codes, is_short) = (values.text()?, values.takes(SHORT));
            values.end()?;
            (*row, codes, is_short)
        }
        Part::BareRow(row, text) => (*row, bare_codes(text)?, false),
    };
    if !is_short && codes.len() < COLUMNS {
        codes.resize(COLUMNS, 0);
    }
    *state.rows.get_mut(row).ok_or("the screen's rows are 0 to 23")? = codes;
    Ok(())
}

fn bare_codes(mut text: &str) -> Result<Vec<u8>, Fault> {
    let mut codes = Vec::new();
    while !text.is_empty() {
        let (next, length) = first_codes(text, Model::Zx81, Syntax::Bastop)?;
        codes.extend(next);
        text = &text[length..];
    }
    Ok(codes)
}

/// `SEED=258`, or byte by byte `SEED=[2,1]`.
fn put_setting(item: &str, state: &mut Zx81State) -> Result<(), Fault> {
    let (name, value) = item.split_once('=').unwrap_or((item, ""));
    let names = || SETTINGS.map(|(name, ..)| name).join(", ");
    let index = setting(name).ok_or_else(|| format!("the system variables are {}", names()))?;
    let (name, _, length) = SETTINGS[index];
    let bytes: Option<Vec<u8>> = match value.strip_prefix('[') {
        Some(list) => {
            list.trim_end_matches(']').split(',').map(|it| it.parse::<u8>().ok()).collect()
        }
        None if length == 1 => value.parse::<u8>().ok().map(|byte| vec![byte]),
        None => value.parse::<u16>().ok().map(|word| word.to_le_bytes().into()),
    };
    let bytes = bytes.filter(|bytes| bytes.len() == length);
    state.settings[index] = bytes.ok_or_else(|| format!("{name} cannot hold that value"))?;
    Ok(())
}
