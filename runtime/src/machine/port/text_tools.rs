//! What Rust's strings have and BASIC's lack, for the code that an owner adds to a port.

use super::text::{AsText, Text};
use crate::spec::{Model, charset};

impl Text {
    /// Rust's text, character for character: `{` and `[` are not notation.
    /// What the machine has no code for becomes `?`.
    pub fn verbatim(text: &str) -> Text {
        let code = |character| charset::from_unicode(Model::current(), character);
        let codes: Vec<u8> = text.chars().filter_map(|it| code(it).or(code('?'))).collect();
        Text::from_codes(&codes)
    }

    /// The only character, for a `match` on a key. A ZX81's letters are capitals.
    pub fn as_char(&self) -> Option<char> {
        match self.codes() {
            &[code] => charset::to_unicode(Model::current(), code),
            _ => None,
        }
    }

    /// Where `part` first occurs, counting from 1.
    pub fn find(&self, part: impl AsText) -> Option<i32> {
        let starts_at = |at: &i32, part: &[u8]| self.codes()[*at as usize - 1..].starts_with(part);
        part.with_codes(|part| (1..=self.length() + 1).find(|at| starts_at(at, part)))
    }

    /// Whether `part` occurs in it.
    pub fn contains(&self, part: impl AsText) -> bool {
        self.find(part).is_some()
    }

    /// Whether it begins with `part`.
    pub fn starts_with(&self, part: impl AsText) -> bool {
        part.with_codes(|part| self.codes().starts_with(part))
    }

    /// Whether it ends with `part`.
    pub fn ends_with(&self, part: impl AsText) -> bool {
        part.with_codes(|part| self.codes().ends_with(part))
    }

    /// Without the spaces at either end.
    pub fn trim(&self) -> Text {
        let is_shown = |code: &u8| Text::from_codes(&[*code]) != ' ';
        let start = self.codes().iter().position(is_shown).unwrap_or(0);
        let end = self.codes().iter().rposition(is_shown).map_or(0, |last| last + 1);
        Text::from_codes(&self.codes()[start..end])
    }

    /// The parts between each `separator`.
    pub fn split(&self, separator: char) -> impl Iterator<Item = Text> {
        let is_separator = move |code: &u8| Text::from_codes(&[*code]) == separator;
        self.codes().split(is_separator).map(Text::from_codes)
    }
}

impl<T: AsText> FromIterator<T> for Text {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Text {
        parts.into_iter().fold(Text::default(), |whole, part| whole + part)
    }
}
