//! The program's text in memory: its lines and statements, DELETE, and what may change in it.

use super::Memory;
use crate::data::{NUMBER_BYTES, Number, Temp, line_number, whole_lines};
use crate::spec::sysvars::{CH_ADD, NXTLIN, SUBPPC, VARS};
use crate::spec::{Keyword, Model, Place, Report, Result, charset, number_mark};
use std::ops::Range;

/// A line's number and length come before its text.
pub(crate) const LINE_HEADER: u16 = 4;
/// The ROM takes a greater number for the start of the variables.
const HIGHEST_LINE: u16 = 16383;

/// The offsets and codes of a line, without its strings, hidden numbers, spaces and colour codes.
pub(crate) fn significant(model: Model, text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let quote = charset::from_ascii(model, b'"');
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let (offset, &code) = (next, text.get(next)?);
            next += 1;
            match charset::ignored_length(model, code) {
                _ if Some(code) == quote => {
                    next += text[next..].iter().position(|&closing| closing == code)? + 1;
                }
                _ if code == number_mark(model) => next += NUMBER_BYTES,
                0 => return Some((offset, code)),
                length => next = offset + length,
            }
        }
    })
}

/// Each statement of a line and the keyword that it starts with. THEN ends one.
pub(crate) fn statements(model: Model, text: &[u8]) -> Vec<(Option<Keyword>, Range<usize>)> {
    let mut statements = Vec::new();
    let (mut start, mut first) = (0, None);
    for (offset, code) in significant(model, text) {
        let keyword = Keyword::from_code(model, code);
        let command = *first.get_or_insert(keyword);
        let ends_with_then = keyword == Some(Keyword::Then);
        if command == Some(Keyword::Rem) {
            break;
        } else if ends_with_then || (code == b':' && model.spec().syntax.has_colons) {
            statements.push((command, start..offset + usize::from(ends_with_then)));
            (start, first) = (offset + 1, None);
        }
    }
    statements.push((first.flatten(), start..text.len()));
    statements
}

impl Memory {
    /// The program's text, from memory unless it is too large for that.
    pub(crate) fn program_text(&self) -> &[u8] {
        self.outside_text.as_deref().unwrap_or_else(|| {
            &self.bytes()[self.model.program_start().into()..self.text_end().into()]
        })
    }

    #[inline]
    pub(crate) fn text_end(&self) -> u16 {
        self.model.program_start() + self.text_length
    }

    /// Each line's number, the address of its header, and its text without the final ENTER.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (u16, u16, &[u8])> {
        whole_lines(self.program_text()).scan(self.model.program_start(), |next, line| {
            let address = std::mem::replace(next, next.wrapping_add(line.len() as u16));
            let text = line[LINE_HEADER.into()..].split_last().map_or(&[][..], |(_, text)| text);
            Some((line_number(line), address, text)).filter(|line| line.0 <= HIGHEST_LINE)
        })
    }

    /// The address of the first line whose number is not below this one.
    pub(crate) fn line_address(&self, number: u16) -> u16 {
        self.lines().find(|line| line.0 >= number).map_or(self.text_end(), |line| line.1)
    }

    pub(crate) fn line_text(&self, number: u16) -> Option<&[u8]> {
        self.lines().find(|line| line.0 == number).map(|line| line.2)
    }

    /// A statement's first keyword, its part of its line, and the text of that line.
    pub(crate) fn statement_at(
        &self,
        place: Place,
    ) -> Option<(Option<Keyword>, Range<usize>, &[u8])> {
        let text = self.line_text(place.line)?;
        let index = usize::from(place.statement).checked_sub(1)?;
        statements(self.model, text)
            .into_iter()
            .nth(index)
            .map(|(command, range)| (command, range, text))
    }

    /// PPC, SUBPPC, NXTLIN, and CH_ADD as it is at the end of the statement.
    pub(crate) fn refresh_place(&mut self, place: Place) {
        let at = self.model.sysvars();
        self.set_word(at.ppc, place.line);
        if self.model.spec().syntax.has_colons {
            self[SUBPPC] = place.statement;
        }
        let Some((_, range, text)) = self.statement_at(place) else { return };
        let start = self.line_address(place.line).wrapping_add(LINE_HEADER);
        for (pointer, offset) in [(at.nxtlin, text.len() + 1), (at.ch_add, range.end)] {
            self.set_word(pointer, start.wrapping_add(offset as u16));
        }
    }

    /// Whether DELETE has removed this line of the compiled program.
    #[inline]
    pub(crate) fn is_deleted(&self, number: u16) -> bool {
        !self.deletions.is_empty() && self.line_text(number).is_none()
    }

    /// DELETE.
    pub(crate) fn delete(&mut self, running: Place, from: usize, to: usize) -> Result<()> {
        let (from, to) = (from as u16 & HIGHEST_LINE, to as u16 & HIGHEST_LINE);
        if self.outside_text.is_some() {
            return Err(self.unsupported(
                "DELETE in a cartridge, or in a program too large for memory".into(),
            ));
        }
        let (start, end) = (self.line_address(from), self.line_address(to + 1));
        if end <= start {
            return Err(Report::Nonsense.into());
        }
        self.refresh_place(running);
        let [character, next_line] = [CH_ADD, NXTLIN].map(|pointer| self.word(pointer));
        let rest = usize::from(end)..usize::from(self.text_end());
        self.bytes_mut().copy_within(rest, start.into());
        self.text_length -= end - start;
        self.set_word(VARS, self.text_end());
        self.deletions.push(start..end);
        self.changeable.clear();
        self.leave_deleted_data();
        self.review_room();
        self.read_definitions()?;
        if !(start..end).contains(&character) {
            return Ok(());
        }
        // The running line has gone, and the ROM's place in it has moved down with all that follows.
        match self[character - (end - start)] {
            b'\r' if (character + 1, next_line) == (end, end) => Ok(()),
            b'\r' | b':' => Err(self.unsupported(
                "DELETE removes its own line, and the ROM goes on in the middle of another".into(),
            )),
            _ => Err(Report::Nonsense.into()),
        }
    }

    /// Where the byte that was compiled at `address` is now.
    #[inline]
    fn moved(&self, address: u16) -> u16 {
        self.deletions.iter().fold(address, |address, deleted| {
            if address >= deleted.end { address - deleted.len() as u16 } else { address }
        })
    }

    /// A hidden number that the program may have POKEd.
    pub(crate) fn number_at(&self, address: u16) -> Number {
        let address = self.moved(address);
        Number::from_bytes(std::array::from_fn(|at| self[address.wrapping_add(at as u16)]))
    }

    /// A string literal that the program may have POKEd.
    pub(crate) fn text_at(&self, address: u16, length: u16) -> Temp {
        let rest = &self.bytes()[self.moved(address).into()..];
        rest[..rest.len().min(length.into())].into()
    }

    /// Stops the run unless the compiled code is still right after this byte of its text changes.
    pub(crate) fn permit_change(&mut self, address: u16) -> Result<()> {
        if self.changeable.is_empty() {
            self.changeable = self.changeable_bytes();
        }
        if self.changeable[usize::from(address - self.model.program_start())] {
            return Ok(());
        }
        let line =
            self.lines().take_while(|line| line.1 <= address).last().map_or(0, |line| line.0);
        Err(self.unsupported(format!(
            "the program rewrites its own line {line} at address {address}, \
             which compiled code cannot follow"
        )))
    }

    /// Line numbers, remarks, the slots of DEF FN, and the literals that are read from memory.
    pub(crate) fn changeable_bytes(&self) -> Vec<bool> {
        let mut changeable = vec![false; self.text_length.into()];
        let mut allow = |address: u16, offsets: Range<usize>| {
            let base = usize::from(address.wrapping_sub(self.model.program_start()));
            changeable
                .iter_mut()
                .skip(base + offsets.start)
                .take(offsets.len())
                .for_each(|byte| *byte = true);
        };
        for (_, address, text) in self.lines() {
            allow(address, 0..2);
            let text_address = address.wrapping_add(LINE_HEADER);
            if let Some((Some(Keyword::Rem), remark)) = statements(self.model, text).pop() {
                let rem =
                    significant(self.model, &text[remark.clone()]).next().map_or(0, |rem| rem.0);
                allow(text_address, remark.start + rem + 1..remark.end + 1);
            }
        }
        for parameter in self.functions.definitions.iter().flat_map(|found| &found.parameters) {
            allow(parameter.slot(), 0..NUMBER_BYTES);
        }
        for &(address, length) in self.program.live_literals {
            allow(self.moved(address), 0..length.into());
        }
        changeable
    }
}
