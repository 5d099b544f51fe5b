//! A first look at a line, before its machine is known: which parts are code, and which are not.

use super::encoding::untypeset;
use super::words::{after_word, leading_digits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quoting {
    /// Every quote opens or closes a string.
    #[default]
    Plain,
    /// `\"`, `%"` and `["]` do not.
    Zx81,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zone {
    #[default]
    Code,
    Text,
    Remark,
}

/// Follows a line from its start.
#[derive(Clone, Copy, Default)]
pub struct Scanner {
    pub zone: Zone,
    quoting: Quoting,
    is_inside_statement: bool,
}

impl Scanner {
    pub fn new(quoting: Quoting) -> Scanner {
        Scanner { quoting, ..Scanner::default() }
    }

    /// Passes the first character, escape or word of `rest`, which is not empty. Returns its length.
    pub fn step(&mut self, rest: &str) -> usize {
        let mut characters = rest.chars();
        let first = characters.next().unwrap_or_default();
        match (self.zone, untypeset(first)) {
            (Zone::Text, '\\' | '%' | '[') if self.quoting == Quoting::Zx81 => {
                return 1 + characters.next().map_or(0, char::len_utf8);
            }
            (Zone::Text, '"') => self.zone = Zone::Code,
            (Zone::Code, '"') => (self.zone, self.is_inside_statement) = (Zone::Text, true),
            (Zone::Code, ':') => self.is_inside_statement = false,
            (Zone::Code, 'R' | 'r')
                if !self.is_inside_statement && after_word(rest, "REM").is_some() =>
            {
                self.zone = Zone::Remark;
                return "REM".len();
            }
            (Zone::Code, 'T' | 't') if after_word(rest, "THEN").is_some() => {
                self.is_inside_statement = false;
                return "THEN".len();
            }
            (Zone::Code, other) => self.is_inside_statement |= other.is_ascii_alphabetic(),
            _ => {}
        }
        first.len_utf8()
    }

    pub fn pass(&mut self, mut text: &str) {
        while !text.is_empty() {
            text = &text[self.step(text)..];
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub quoting: Quoting,
    /// The line without its remark, with each string empty unless it is all digits, and with a
    /// newline for THEN.
    pub code: String,
    /// The strings and the remark, each ended by a newline.
    pub literals: String,
}

impl Sketch {
    pub fn of(mut text: &str, quoting: Quoting) -> Sketch {
        let (mut sketch, mut scanner) =
            (Sketch { quoting, ..Sketch::default() }, Scanner::new(quoting));
        while !text.is_empty() && scanner.zone != Zone::Remark {
            let (before, part) = (scanner.zone, &text[..scanner.step(text)]);
            text = &text[part.len()..];
            match (before, scanner.zone) {
                (Zone::Text, Zone::Text) => sketch.literals.push_str(part),
                (Zone::Text, _) => {
                    sketch.code.push('"');
                    sketch.literals.push('\n');
                }
                (_, Zone::Text) => {
                    let digits =
                        Some(leading_digits(text)).filter(|it| text[it.len()..].starts_with('"'));
                    sketch.code.extend(["\"", digits.unwrap_or_default()]);
                }
                _ if part.eq_ignore_ascii_case("THEN") => sketch.code.push('\n'),
                _ => sketch.code.extend(part.chars().map(untypeset)),
            }
        }
        sketch.literals.push_str(text);
        sketch.literals.push('\n');
        sketch
    }

    /// Each statement's code from its first word. THEN starts a new one.
    pub fn statements(&self) -> impl Iterator<Item = &str> {
        self.code.split([':', '\n']).map(str::trim)
    }

    pub fn strings(&self) -> impl Iterator<Item = &str> {
        let mut literals = self.literals.split_terminator('\n');
        literals.next_back();
        literals
    }

    /// What follows REM, or nothing.
    pub fn remark(&self) -> &str {
        self.literals.split_terminator('\n').next_back().unwrap_or_default()
    }

    /// The rest of the line's literals or code from each sign at which an escape could start.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        let code = Some(&self.code).filter(|code| code.contains(['\\', '{']));
        [&self.literals].into_iter().chain(code).flat_map(|text| {
            let mut is_escaped = false;
            text.char_indices().filter_map(move |(at, character)| {
                let is_mark = !is_escaped && !character.is_ascii_alphanumeric() && character != ' ';
                is_escaped = !is_escaped && character == '\\';
                is_mark.then_some(&text[at..])
            })
        })
    }
}
