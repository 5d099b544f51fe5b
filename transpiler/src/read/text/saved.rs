//! The comment rows that hold the variables which a program was saved with: `# saved: n$ = "Ann"`.

use super::words::{after_word, leading_word};
use super::{escapes, numbers};
use crate::Syntax;
use crate::diagnostic::{Diagnostic, Span, printable};
use crate::image::Image;
use bas2rs_runtime::prelude::{Number, Saved, SavedVariable, statement, variables_area};
use bas2rs_runtime::{Family, Model, charset};

pub const SAVED: &str = "saved:";
/// Stands in place of a name, for the part of a variables area that is no variable.
pub const RAW_BYTES: &str = "[bytes]";
/// The most bytes that the length of a string or an array can count.
const LARGEST: usize = u16::MAX as usize;

/// What is wrong with a row, in words.
pub type Fault = String;

/// Each variable's text, such as `a = 1`, and where its first row is.
#[derive(Default)]
pub struct SavedRows {
    variables: Vec<(String, Span)>,
}

impl SavedRows {
    /// Returns whether the comment, without its `#`, is one of these rows.
    pub fn take(&mut self, comment: &str, place: Span) -> bool {
        let comment = comment.trim();
        if let Some(text) = after_word(comment, SAVED).filter(|text| is_assignment(text)) {
            self.variables.push((text.into(), place));
        } else if let Some(bytes) = comment.strip_prefix("!basic-vars:") {
            // zx81-bastop's form.
            let bytes = bytes.trim().trim_matches(['[', ']']);
            self.variables.push((format!("{RAW_BYTES} = {bytes}"), place));
        } else if let Some((text, _)) = self.variables.last_mut()
            && text.ends_with([',', '+', '='])
        {
            text.push_str(comment);
        } else {
            return false;
        }
        true
    }

    pub fn apply(&self, image: &mut Image, notes: &mut Vec<Diagnostic>) {
        for (text, place) in &self.variables {
            match variable_bytes(text, image.model) {
                Ok(bytes) => image.variables.extend(bytes),
                Err(fault) => {
                    let message = format!("this saved variable cannot be read: {fault}");
                    notes.push(Diagnostic::error(message).at(*place));
                }
            }
        }
    }
}

fn is_assignment(text: &str) -> bool {
    let Some((target, _)) = text.split_once('=') else { return false };
    let name = target.split('(').next().unwrap_or_default().trim().trim_end_matches('$');
    name == RAW_BYTES || name.starts_with(char::is_alphabetic) && leading_word(name) == name
}

/// What the machine stores for `a = 1`, `a$(2,3) = "Ann", "Bob"` and the like.
pub fn variable_bytes(text: &str, model: Model) -> Result<Vec<u8>, Fault> {
    let (target, rest) = text.split_once('=').unwrap_or((text, ""));
    let mut values = Values { rest, model };
    let (name, bounds) = match target.trim().strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((name, bounds)) => (name.trim(), read_bounds(bounds)?),
        None => (target.trim(), Vec::new()),
    };
    if name == RAW_BYTES {
        let bytes = values.list(|values| values.whole("a byte from 0 to 255"))?;
        return values.end().map(|()| bytes);
    }
    let is_text = name.ends_with('$');
    let value = match (is_text, bounds.is_empty()) {
        (false, true) => values.number_or_counter()?,
        (false, false) => values.numbers(bounds)?,
        (true, true) => Saved::Text(values.text()?),
        (true, false) => values.characters(bounds)?,
    };
    values.end()?;
    let name = name.trim_end_matches('$').to_ascii_lowercase();
    if name.len() > 1 && !matches!(value, Saved::Number(_)) {
        return Err("only a plain number has a name of more than a letter".into());
    }
    let bytes = variables_area(model, &[SavedVariable { name, value }]);
    if bytes.len() > LARGEST {
        return Err("it is larger than the machine's memory".into());
    }
    Ok(bytes)
}

fn read_bounds(text: &str) -> Result<Vec<u16>, Fault> {
    let bounds = text.split(',').map(|bound| bound.trim().parse::<u16>().unwrap_or(0));
    let bounds: Vec<u16> = bounds.collect();
    let size = bounds.iter().try_fold(1u16, |size, &bound| size.checked_mul(bound));
    match size {
        Some(1..) if bounds.len() <= u8::MAX.into() => Ok(bounds),
        _ => Err("its sizes must be whole numbers from 1 up, of an array that fits".into()),
    }
}

/// The convention of the strings in these rows, whichever one the lines are in.
pub fn own_syntax(model: Model) -> Syntax {
    match model.family() {
        Family::Colour => Syntax::Zmakebas,
        Family::Zx81 => Syntax::Zxtext2p,
    }
}

/// The code that `text` starts with, or the codes of its escape, and their length in the text.
pub fn first_codes(text: &str, model: Model, syntax: Syntax) -> Result<(Vec<u8>, usize), Fault> {
    if let Some(found) = escapes::read(text, model, syntax) {
        return Ok(found);
    }
    let character = text.chars().next().ok_or("a string has no closing quote")?;
    let code = match (character, model.family()) {
        ('\\', _) => return Err("a backslash starts no escape".into()),
        (' '..='~', Family::Colour) => Some(character as u8),
        _ => charset::from_unicode(model, character).or(escapes::lookalike(character, model)),
    };
    let shown = printable(&character.to_string());
    let code = code.ok_or_else(|| format!("the {} has no character `{shown}`", model.name()))?;
    Ok((vec![code], character.len_utf8()))
}

/// What is left to read after an `=`.
pub struct Values<'a> {
    pub rest: &'a str,
    pub model: Model,
}

impl<'a> Values<'a> {
    /// Passes `word` if it is next.
    pub fn takes(&mut self, word: &str) -> bool {
        let Some(rest) = after_word(self.rest.trim_start(), word) else { return false };
        self.rest = rest;
        true
    }

    fn expected(&self, what: &str) -> Fault {
        match self.rest.trim() {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} at `{:.20}`", printable(rest)),
        }
    }

    fn pass(&mut self, word: &str) -> Result<(), Fault> {
        if self.takes(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn end(&self) -> Result<(), Fault> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.takes(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Takes the next word, if `read` makes something of it.
    fn word<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
        let rest = self.rest.trim_start();
        let length = rest.find([' ', '\t', ',', ':', '(', ')']).unwrap_or(rest.len());
        let value = read(&rest[..length]).ok_or_else(|| self.expected(what))?;
        self.rest = &rest[length..];
        Ok(value)
    }

    fn whole<T: std::str::FromStr>(&mut self, what: &str) -> Result<T, Fault> {
        self.word(what, |digits| digits.parse().ok())
    }

    /// Digits, and in brackets the five bytes where the digits only come near them.
    fn number(&mut self) -> Result<Number, Fault> {
        let model = self.model;
        let typed = self.word("a number", |digits| numbers::signed(digits, model))?;
        if !self.takes("(") {
            return Ok(typed);
        }
        let exact = model.number_of(self.word("five bytes after `0x`", numbers::hexadecimal)?);
        self.pass(")")?;
        if (exact.to_f64() - typed.to_f64()).abs() > exact.to_f64().abs() * 1e-8 {
            return Err("its digits and its bytes differ; to change it, delete the bytes".into());
        }
        Ok(exact)
    }

    fn number_or_counter(&mut self) -> Result<Saved, Fault> {
        let value = self.number()?;
        if !self.takes("TO") {
            return Ok(Saved::Number(value));
        }
        let limit = self.number()?;
        self.pass("STEP")?;
        let step = self.number()?;
        self.pass("LOOP")?;
        let line = self.whole("a line number")?;
        let number = if self.takes(":") { self.whole("a statement's number")? } else { 1 };
        Ok(Saved::Counter { value, limit, step, body: statement(line, number) })
    }

    fn numbers(&mut self, bounds: Vec<u16>) -> Result<Saved, Fault> {
        let values = self.list(Self::number)?;
        check_count(values.len(), &bounds)?;
        Ok(Saved::Numbers { bounds, values })
    }

    /// A string for each row of the array, which is padded as the machine pads it.
    fn characters(&mut self, bounds: Vec<u16>) -> Result<Saved, Fault> {
        let mut rows = self.list(Self::text)?;
        let (outer, width) = (&bounds[..bounds.len() - 1], bounds[bounds.len() - 1].into());
        check_count(rows.len(), outer)?;
        for row in &mut rows {
            if row.len() > width {
                return Err(format!("a string has {} characters, and {width} fit", row.len()));
            }
            row.resize(width, charset::from_ascii(self.model, b' ').unwrap_or_default());
        }
        Ok(Saved::Characters { bounds, bytes: rows.concat() })
    }

    /// Strings in quotes, joined by `+`.
    pub fn text(&mut self) -> Result<Vec<u8>, Fault> {
        let mut codes = Vec::new();
        loop {
            self.pass("\"")?;
            while !self.rest.starts_with('"') || self.rest.starts_with("\"\"") {
                let (next, length) = match (self.rest.starts_with('"'), self.model.family()) {
                    (true, Family::Colour) => (vec![b'"'], 2),
                    (true, Family::Zx81) => (vec![charset::ZX81_QUOTE_IMAGE], 2),
                    (false, _) => first_codes(self.rest, self.model, own_syntax(self.model))?,
                };
                codes.extend(next);
                self.rest = &self.rest[length..];
            }
            self.rest = &self.rest[1..];
            if !self.takes("+") {
                return Ok(codes);
            }
        }
    }
}

fn check_count(count: usize, bounds: &[u16]) -> Result<(), Fault> {
    let wanted: usize = bounds.iter().map(|&bound| usize::from(bound)).product();
    if count == wanted {
        return Ok(());
    }
    Err(format!("its sizes call for {wanted} values, and it has {count}"))
}
