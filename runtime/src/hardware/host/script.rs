//! Keys from a script: a character is a key, a newline is ENTER, `\{n}` is code n.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::key::character_code;
use crate::spec::codes::ENTER;

const LONGEST_LINE: u64 = 1 << 24;

#[derive(Default)]
pub(crate) struct Script {
    ready: VecDeque<u8>,
    /// Read only when a key is wanted, so that a program which wants none never blocks.
    rest: Option<Box<dyn BufRead>>,
}

impl Script {
    pub(crate) fn parse(text: &str) -> Result<Script, String> {
        let mut ready = VecDeque::new();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let (code, length) = match escape(rest) {
                Some(digits) => {
                    let code =
                        digits.parse().map_err(|_| format!("\\{{{digits}}} is above 255"))?;
                    (code, digits.len() + 3)
                }
                None if rest.starts_with("\r\n") => (ENTER, 2),
                None => (key_code(character)?, character.len_utf8()),
            };
            ready.push_back(code);
            rest = &rest[length..];
        }
        Ok(Script { ready, rest: None })
    }

    pub(crate) fn reading(reader: impl BufRead + 'static) -> Script {
        Script { ready: VecDeque::new(), rest: Some(Box::new(reader)) }
    }

    /// The next key, in which 0 is no key, or `None` at the end.
    #[inline]
    pub(crate) fn next_key(&mut self) -> Result<Option<u8>, String> {
        if let (true, Some(reader)) = (self.ready.is_empty(), &mut self.rest) {
            let mut line = String::new();
            reader.take(LONGEST_LINE).read_line(&mut line).map_err(|error| error.to_string())?;
            self.ready = Script::parse(&line)?.ready;
        }
        Ok(self.ready.pop_front())
    }
}

fn escape(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("\\{")?;
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty() && after.starts_with('}')).then_some(digits)
}

fn key_code(character: char) -> Result<u8, String> {
    match character {
        '\n' => Ok(ENTER),
        _ if character.is_ascii() => Ok(character as u8),
        _ => character_code(character)
            .ok_or_else(|| format!("{character:?} is not a key; write \\{{n}} for code n")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(mut script: Script) -> Vec<u8> {
        std::iter::from_fn(|| script.next_key().unwrap()).collect()
    }

    #[test]
    fn escapes_and_line_ends_become_codes() {
        let text = "a\\{0}\\{226}\r\n£\\{x}\n";
        assert_eq!(keys(Script::parse(text).unwrap()), b"a\0\xe2\r`\\{x}\r");
        assert_eq!(keys(Script::reading(text.as_bytes())), b"a\0\xe2\r`\\{x}\r");
    }

    #[test]
    fn what_no_key_can_type_is_refused() {
        assert_eq!(Script::parse("\\{256}").err().unwrap(), "\\{256} is above 255");
        assert!(Script::parse("é").err().unwrap().starts_with("'é' is not a key"));
    }
}
