//! A program's text as a row of statements, for comparing one version of it with another.

use crate::data::{line_number, tape::checksum, whole_lines};
use crate::hardware::{LINE_HEADER, significant, statements};
use crate::spec::{Family, Keyword, Model, Place, charset, charset::INVERSE, statement};
use std::ops::Range;

/// A line number may follow these.
const JUMPS: [Keyword; 5] =
    [Keyword::GoTo, Keyword::GoSub, Keyword::Run, Keyword::Restore, Keyword::Line];

pub(super) struct Statement<'a> {
    model: Model,
    text: &'a [u8],
    pub place: Place,
    pub keyword: Option<Keyword>,
    /// Where its line is in the program's text, header included.
    pub line: Range<usize>,
}

pub(super) fn statements_of(model: Model, program: &[u8]) -> Vec<Statement<'_>> {
    let (mut all, mut offset) = (Vec::new(), 0);
    for whole in whole_lines(program) {
        let line = offset..offset + whole.len();
        offset = line.end;
        let text = whole.get(LINE_HEADER.into()..whole.len() - 1).unwrap_or_default();
        for ((keyword, range), number) in statements(model, text).into_iter().zip(1..=u8::MAX) {
            let place = statement(line_number(whole), number);
            all.push(Statement { model, text: &text[range], place, keyword, line: line.clone() });
        }
    }
    all
}

impl Statement<'_> {
    /// A checksum that renumbering and spacing do not change.
    pub fn gist(&self) -> u32 {
        if self.keyword == Some(Keyword::Rem) {
            return checksum(self.text);
        }
        let (mut kept, mut next, mut is_jump) = (Vec::new(), 0, false);
        for (offset, code) in significant(self.model, self.text) {
            kept.extend(self.leading_string(&self.text[next..offset]).unwrap_or_default());
            next = offset + 1;
            is_jump |= self.is_one_of(&JUMPS, code);
            if !(is_jump && self.character(code).is_ascii_digit()) {
                kept.push(code);
            }
        }
        kept.extend(self.leading_string(&self.text[next..]).unwrap_or_default());
        checksum(&kept)
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keyword != Some(Keyword::Rem)
            && significant(self.model, self.text).any(|(_, code)| self.is_one_of(&[keyword], code))
    }

    pub fn saves_the_program(&self) -> bool {
        let saves_a_part = self.model.family() == Family::Colour
            && !self.has(Keyword::Line)
            && [Keyword::Code, Keyword::Screen, Keyword::Data].iter().any(|&part| self.has(part));
        self.keyword == Some(Keyword::Save) && !saves_a_part
    }

    /// The name in a SAVE of the program, unless it is computed.
    pub fn saved_name(&self) -> Option<Vec<u8>> {
        let mut codes = significant(self.model, self.text);
        let (save, _) = codes.next()?;
        if codes.next().is_some_and(|(_, code)| !self.is_one_of(&[Keyword::Line], code)) {
            return None;
        }
        let name = self.leading_string(&self.text[save + 1..])?;
        Some(match self.model.family() {
            Family::Colour => name.trim_ascii_end().to_vec(),
            // The ROM's SAVE makes the last character inverse, in the program too.
            Family::Zx81 => name.iter().map(|code| code & !INVERSE).collect(),
        })
    }

    /// The number after LINE, unless it is computed.
    pub fn auto_start(&self) -> Option<u16> {
        self.words_after(&[Keyword::Line]).parse().ok()
    }

    /// The variable, as `Visible` spells it, that by itself gives the line to go to.
    pub fn jump_variable(&self) -> Option<String> {
        let operand = self.words_after(&JUMPS);
        let (name, suffix) = match operand.split_once('(') {
            Some((name, rest)) if rest.find(')') == rest.len().checked_sub(1) => (name, "()"),
            _ => (operand.as_str(), ""),
        };
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric());
        if is_name { Some(name.to_ascii_lowercase() + suffix) } else { None }
    }

    /// What follows the first of these keywords, without strings or spaces.
    fn words_after(&self, keywords: &[Keyword]) -> String {
        if self.keyword == Some(Keyword::Rem) {
            return String::new();
        }
        let codes = significant(self.model, self.text).map(|(_, code)| code);
        let rest = codes.skip_while(|&code| !self.is_one_of(keywords, code)).skip(1);
        rest.map(|code| self.character(code)).collect()
    }

    /// What is inside the quotes, if `text` starts with a string.
    fn leading_string<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        let start = text.iter().position(|&code| self.character(code) != ' ')?;
        if self.character(text[start]) != '"' {
            return None;
        }
        text[start + 1..].split(|&code| code == text[start]).next()
    }

    fn character(&self, code: u8) -> char {
        charset::to_ascii(self.model, code).map_or('?', char::from)
    }

    fn is_one_of(&self, keywords: &[Keyword], code: u8) -> bool {
        Keyword::from_code(self.model, code).is_some_and(|keyword| keywords.contains(&keyword))
    }
}
