//! READ and RESTORE, over the table of DATA items that the compiler made.

use super::Memory;
use super::lines::{LINE_HEADER, significant, statements};
use crate::data::{Number, Value, rarely};
use crate::spec::sysvars::{DATADD, NEWPPC};
use crate::spec::{Keyword, Report, Result};

/// One item of a DATA statement.
#[doc(alias("DATA"))]
#[derive(Clone, Copy, Debug)]
pub enum Datum {
    Int(i32),
    Real(Number),
    Chars(&'static [u8]),
    /// An expression, which generated code knows by this number and evaluates at each READ.
    Formula(u16),
}

impl Datum {
    pub const fn integers<const COUNT: usize>(integers: [i32; COUNT]) -> [Datum; COUNT] {
        let (mut data, mut index) = ([Datum::Int(0); COUNT], 0);
        while index < COUNT {
            data[index] = Datum::Int(integers[index]);
            index += 1;
        }
        data
    }

    #[inline]
    pub(crate) fn number(&self) -> Result<Number> {
        match *self {
            Datum::Int(integer) => Ok(integer.into()),
            Datum::Real(number) => number.ok(),
            _ => Err(Report::Nonsense.into()),
        }
    }

    /// A formula has no value here, and gives an unset number.
    #[inline]
    pub fn value(self) -> Value {
        match self {
            Datum::Int(integer) => integer.into(),
            Datum::Real(number) => number.into(),
            Datum::Chars(text) => text.into(),
            Datum::Formula(_) => Number::default().into(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The items that are left in the line being read.
    pub(crate) items: &'static [Datum],
    /// The index in the table of the line after that one.
    next_line: usize,
    origin: Origin,
    pub(crate) last_line_read: Option<u16>,
}

/// What last moved the cursor, which decides what DATADD holds.
#[derive(Clone, Copy, Default, PartialEq)]
enum Origin {
    #[default]
    Read,
    Restore(u16),
    /// DATADD itself is the cursor until the next READ.
    Poke,
}

impl Memory {
    /// RESTORE.
    pub(crate) fn restore_to(&mut self, line: u16) {
        let table = self.program.data;
        let cursor = &mut self.data;
        cursor.items = &[];
        cursor.next_line = table.iter().position(|entry| entry.0 >= line).unwrap_or(table.len());
        cursor.origin = Origin::Restore(line);
    }

    /// The next item, or report E.
    #[inline]
    pub(crate) fn next_datum(&mut self) -> Result<Datum> {
        self.read_item(|&item| Ok(item))
    }

    /// An item of the wrong type stays to be read again.
    #[inline]
    fn read_item<T>(&mut self, convert: impl Fn(&Datum) -> Result<T>) -> Result<T> {
        while self.data.items.is_empty() {
            rarely();
            self.next_data_line()?;
        }
        let value = convert(&self.data.items[0])?;
        self.data.items = &self.data.items[1..];
        Ok(value)
    }

    #[inline]
    pub(crate) fn read_number(&mut self) -> Result<Number> {
        self.read_item(Datum::number)
    }

    /// READ, where every number in DATA is an integer.
    #[inline]
    pub fn read_integer(&mut self) -> Result<i32> {
        self.read_item(|item| match *item {
            Datum::Int(integer) => Ok(integer),
            _ => {
                rarely();
                item.number().map(Number::to_i32)
            }
        })
    }

    #[inline]
    pub(crate) fn read_text(&mut self) -> Result<&'static [u8]> {
        self.read_item(|item| match *item {
            Datum::Chars(text) => Ok(text),
            _ => Err(Report::Nonsense.into()),
        })
    }

    fn next_data_line(&mut self) -> Result<()> {
        let (index, skipped) = match self.data.origin {
            Origin::Poke => self.item_after(self.word(DATADD)),
            _ => (self.data.next_line, 0),
        };
        let &(line, items) = self.program.data.get(index).ok_or(Report::OutOfData)?;
        // The search leaves each line that it comes to in NEWPPC.
        self.set_word(NEWPPC, line);
        self.data = Cursor {
            items: if self.is_deleted(line) { &[] } else { items.get(skipped..).unwrap_or(&[]) },
            next_line: index + 1,
            origin: Origin::Read,
            last_line_read: Some(line),
        };
        Ok(())
    }

    /// Goes back to READ's place after another program's table has taken the place of this one's.
    pub(crate) fn resume_data(&mut self, Cursor { items, origin, last_line_read, .. }: Cursor) {
        match (origin, last_line_read) {
            (Origin::Restore(line), _) => self.restore_to(line),
            (_, Some(line)) => {
                self.restore_to(line);
                if self.next_data_line().is_ok() && self.data.last_line_read == Some(line) {
                    let all = self.data.items;
                    self.data.items = &all[all.len().saturating_sub(items.len())..];
                }
            }
            (_, None) => {}
        }
    }

    pub(crate) fn leave_deleted_data(&mut self) {
        if self.data.last_line_read.is_some_and(|line| self.is_deleted(line)) {
            self.data.items = &[];
        }
    }

    pub(crate) fn follow_data_address(&mut self) {
        self.data.items = &[];
        self.data.origin = Origin::Poke;
    }

    /// DATADD points at what ends the last item read, or just before the line of a RESTORE.
    pub(crate) fn refresh_data_address(&mut self) {
        let cursor = &self.data;
        let address = match cursor.origin {
            Origin::Poke => None,
            Origin::Restore(line) => Some(self.line_address(line).wrapping_sub(1)),
            Origin::Read => cursor
                .last_line_read
                .and_then(|line| self.item_ends(line).into_iter().nth_back(cursor.items.len())),
        };
        if let Some(address) = address {
            self.set_word(DATADD, address);
        }
    }

    /// The table's line, and the item in it, that READ finds from this address.
    #[cold]
    #[inline(never)]
    fn item_after(&self, address: u16) -> (usize, usize) {
        let table = self.program.data.iter().enumerate();
        let mut found = table.filter_map(|(index, &(line, _))| {
            Some((index, self.item_ends(line).iter().position(|&end| end > address)?))
        });
        found.next().unwrap_or((self.program.data.len(), 0))
    }

    /// The address of the comma, colon or ENTER after each DATA item of a line.
    fn item_ends(&self, line: u16) -> Vec<u16> {
        let mut ends = Vec::new();
        let text = self.line_text(line).unwrap_or_default();
        let data =
            statements(self.model, text).into_iter().filter(|found| found.0 == Some(Keyword::Data));
        for (_, range) in data {
            let mut depth = 0;
            for (offset, code) in significant(self.model, &text[range.clone()]) {
                match code {
                    b'(' => depth += 1,
                    b')' => depth -= 1,
                    b',' if depth == 0 => ends.push(range.start + offset),
                    _ => {}
                }
            }
            ends.push(range.end);
        }
        let start = self.line_address(line).wrapping_add(LINE_HEADER);
        ends.into_iter().map(|end| start.wrapping_add(end as u16)).collect()
    }
}
