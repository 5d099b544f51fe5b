//! PRINT and LPRINT, and the items that they share with INPUT and the drawing statements.

use super::Console;
use super::flags;
use crate::data::{Number, number::Digits, rarely, text::Encoder};
use crate::hardware::Board;
use crate::spec::Report;
use crate::spec::codes::{AT, BRIGHT, COLUMN, ENTER, FLASH, INK, INVERSE, OVER, PAPER, TAB};
use crate::spec::{Family, Job, Result};

/// One thing in a PRINT statement.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Item<'a> {
    Text(&'a [u8]),
    /// Text that is still in the notation.
    Written(&'a str),
    Number(Number),
    At(Number, Number),
    Tab(Number),
    /// A control code from INK to OVER, and its operand.
    Colour(u8, Number),
    Stream(Number),
    Comma,
    Newline,
}

/// PRINT's `,`: on to the next half of the row.
pub const COMMA: Item = Item::Comma;
/// PRINT's `'`: on to the next row.
pub const NEWLINE: Item = Item::Newline;

/// `AT row,column`.
#[inline]
pub fn at(row: impl Into<Number>, column: impl Into<Number>) -> Item<'static> {
    Item::At(row.into(), column.into())
}

/// `TAB column`.
#[inline]
pub fn tab(column: impl Into<Number>) -> Item<'static> {
    Item::Tab(column.into())
}

/// `#stream`.
#[doc(alias("#"))]
#[inline]
pub fn stream(stream: impl Into<Number>) -> Item<'static> {
    Item::Stream(stream.into())
}

macro_rules! colour_keywords {
    ($($name:ident = $code:ident),*) => {$(
        #[doc = concat!(stringify!($code), " as an item, which lasts for one statement.")]
        #[inline]
        pub fn $name(value: impl Into<Number>) -> Item<'static> {
            Item::Colour($code, value.into())
        }
    )*};
}

colour_keywords!(
    ink = INK,
    paper = PAPER,
    flash = FLASH,
    bright = BRIGHT,
    inverse = INVERSE,
    over = OVER
);

/// A number from -255 to 255, as the ROMs take coordinates.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub size: u8,
    /// 1 or -1.
    pub sign: i8,
}

#[inline(always)]
pub(super) fn offsets(first: Number, second: Number) -> Result<(Offset, Offset)> {
    let (x, y) = (first.as_i32(), second.as_i32());
    if first.is_small() && second.is_small() && x.unsigned_abs() | y.unsigned_abs() < 256 {
        let offset = |n: i32| Offset { size: n.unsigned_abs() as u8, sign: (n >> 31) as i8 | 1 };
        return Ok((offset(x), offset(y)));
    }
    rounded_offsets(first, second)
}

#[inline(never)]
fn rounded_offsets(first: Number, second: Number) -> Result<(Offset, Offset)> {
    let offset = |number: Number| -> Result<Offset> {
        let (size, negative) = number.signed_byte()?;
        Ok(Offset { size, sign: if negative { -1 } else { 1 } })
    };
    let (first, second) = (first.ok()?, second.ok()?);
    Ok((offset(first)?, offset(second)?))
}

/// Two coordinates, whose signs the ROMs ignore.
#[inline(always)]
pub(super) fn coordinates(first: Number, second: Number) -> Result<(u8, u8)> {
    let (x, y) = (first.as_i32(), second.as_i32());
    if first.is_small() && second.is_small() && (x | y) as u32 <= 255 {
        return Ok((x as u8, y as u8));
    }
    rarely();
    let (first, second) = rounded_offsets(first, second)?;
    Ok((first.size, second.size))
}

/// PLAY takes its strings as PRINT does. Any other item is nonsense.
pub(crate) fn play(board: &mut Board, items: &[Item]) -> Result<()> {
    let codes = |item: &Item| match *item {
        Item::Text(codes) => Ok(codes.to_vec()),
        Item::Written(text) => Ok(Encoder::new().encode(board.model, text).to_vec()),
        _ => Err(Report::Nonsense),
    };
    let strings: Vec<Vec<u8>> = items.iter().map(codes).collect::<Result<_, _>>()?;
    board.play(&strings.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

impl Console<'_> {
    /// A PRINT that ends with a separator.
    #[inline]
    pub(crate) fn print(&mut self, items: &[Item]) -> Result<()> {
        self.print_statement(items, false, false)
    }

    /// A PRINT that ends its row.
    #[inline]
    pub(crate) fn println(&mut self, items: &[Item]) -> Result<()> {
        self.print_statement(items, false, true)
    }

    /// An LPRINT that ends with a separator.
    pub(crate) fn lprint(&mut self, items: &[Item]) -> Result<()> {
        self.print_statement(items, true, false)
    }

    /// Goes on with the PRINT, LPRINT or INPUT in hand.
    pub(crate) fn print_more(&mut self, items: &[Item]) -> Result<()> {
        self.print_items(items, false)
    }

    #[inline]
    fn print_items(&mut self, items: &[Item], ends_row: bool) -> Result<()> {
        match self.board.model.family() {
            Family::Colour => Console::print_colour_items(self.board, items, ends_row),
            Family::Zx81 => Console::zx81_print_items(self.board, items, ends_row),
        }
    }

    fn print_statement(&mut self, items: &[Item], to_printer: bool, ends_row: bool) -> Result<()> {
        self.select_output(to_printer)?;
        if self.board.model.spec().accidents.has_ambiguous_codes {
            self.board.memory.set_flag(flags::PLAIN_CHARACTERS, true);
        }
        self.print_items(items, ends_row)
    }

    /// How PRINT, LPRINT, LIST and LLIST begin.
    #[inline(always)]
    pub(super) fn select_output(&mut self, to_printer: bool) -> Result<()> {
        self.board.poll()?;
        match self.board.model.family() {
            Family::Colour => {
                self.select_stream(if to_printer { 3 } else { 2 })?;
                self.reset_temporary_colours();
            }
            Family::Zx81 => self.board.memory.set_flag(flags::ZX81_TO_PRINTER, to_printer),
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn digits_to_print(&mut self, value: Number) -> Result<Digits> {
        self.charge(Job::formatting(value.ok()?)).board.memory.room_to_print_number()?;
        Ok(value.digits())
    }

    #[inline(never)]
    pub(super) fn print_item(&mut self, item: &Item) -> Result<()> {
        match *item {
            Item::Text(codes) => self.print_codes(codes),
            Item::Written(text) => self.print_codes(Encoder::new().encode(self.board.model, text)),
            Item::Number(value) => {
                let digits = self.digits_to_print(value)?;
                self.print_codes(&digits)
            }
            Item::At(row, column) => {
                let (row, column) = coordinates(row, column)?;
                self.print_codes(&[AT, row, column])
            }
            Item::Tab(column) => {
                let [low, high] = column.to_word()?.to_le_bytes();
                self.print_codes(&[TAB, low, high])
            }
            Item::Colour(code, value) if self.is_on_serial_port() => {
                value.to_byte().and(Err(Console::refuse_serial_colour(code)))
            }
            Item::Colour(code, value) => self.print_codes(&[code, value.to_byte()?]),
            Item::Stream(stream) => self.select_numbered_stream(stream),
            Item::Comma => self.print_code(COLUMN),
            Item::Newline => self.print_code(ENTER),
        }
    }
}
