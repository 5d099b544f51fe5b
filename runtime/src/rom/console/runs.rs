//! Printing on the TS2068 and the Spectrum with the ROM's state read once for many codes.
//!
//! Whatever is out of the ordinary goes code by code through `printing`, which is the definition.

use super::Console;
use super::colours::Brush;
use super::flags;
use super::items::{Item, NEWLINE, coordinates};
use super::position::{FIRST_COLUMN, Position, TOP_LINE};
use crate::data::text::Encoder;
use crate::hardware::Board;
use crate::hardware::screen::{ATTRIBUTES, DISPLAY, font};
use crate::spec::codes::{AT, FIRST_128K_KEYWORD, FIRST_BLOCK, FIRST_GRAPHIC, INK, OVER, TAB};
use crate::spec::sysvars::{CHARS, CURCHL, DF_CC, DF_SZ, KSTATE, P_RAMT, S_POSN, TVDATA, UDG};
use crate::spec::{Family, Job, Result};

/// The bits of an address that choose a third of the screen, and a cell in it.
const CELL_BITS: u16 = 0x18FF;
/// From CHARS to the end of the font.
const FONT_BYTES: u16 = 8 * 128;

impl Console<'_> {
    /// It is given the board itself, which the optimiser can then keep in a register.
    #[inline(never)]
    pub(super) fn print_colour_items(
        board: &mut Board,
        items: &[Item],
        ends_row: bool,
    ) -> Result<()> {
        Console::on(board).print_in_runs(items, ends_row)
    }

    #[inline(always)]
    fn print_in_runs(&mut self, items: &[Item], ends_row: bool) -> Result<()> {
        let mut is_ordinary = self.prints_on_upper_screen();
        for item in items {
            let (mut encoder, digits);
            let codes = match *item {
                Item::Text(codes) => codes,
                Item::Written(text) if text.bytes().all(|byte| matches!(byte, b' '..=b'z')) => {
                    text.as_bytes()
                }
                Item::Written(text) => {
                    encoder = Encoder::new();
                    encoder.encode(self.board.model, text)
                }
                Item::Number(value) => {
                    digits = Console::on(self.board).digits_to_print(value)?;
                    &digits[..]
                }
                _ if is_ordinary && self.control_upper_screen(item)? => continue,
                _ => {
                    Console::on(self.board).print_item(item)?;
                    &[]
                }
            };
            let drawn =
                if is_ordinary && !codes.is_empty() { self.print_upper_run(codes) } else { 0 };
            if drawn == 0 || drawn < codes.len() {
                Console::on(self.board).print_codes(&codes[drawn..])?;
                is_ordinary = self.prints_on_upper_screen();
            }
        }
        if ends_row && !(is_ordinary && self.control_upper_screen(&NEWLINE)?) {
            Console::on(self.board).print_item(&NEWLINE)?;
        }
        Ok(())
    }

    /// Whether the channel has the ROM's own routine, and lies where printing cannot change that.
    #[inline]
    fn prints_directly(&self) -> bool {
        self.prints_runs()
            && (P_RAMT..u16::MAX).contains(&self.board.memory.word(CURCHL))
            && self.output_routine() == self.board.model.spec().rom.channels.print
    }

    #[inline]
    fn prints_on_upper_screen(&self) -> bool {
        !(self.board.memory.flag(flags::TO_PRINTER)
            | self.board.memory.flag(flags::TO_LOWER_SCREEN))
            && self.prints_directly()
    }

    /// Acts on an item that moves the position or sets a colour, or gives `false` and does nothing.
    #[inline(always)]
    fn control_upper_screen(&mut self, item: &Item) -> Result<bool> {
        let (line, lower_rows) = (self.board.memory[S_POSN + 1], self.board.memory[DF_SZ]);
        match *item {
            Item::At(row, column) => match coordinates(row, column)? {
                (row @ ..=22, column @ ..32) if TOP_LINE - row > lower_rows => {
                    self.board.charge_times(Job::ControlCode, 3).memory.write(TVDATA, &[AT, row]);
                    self.store_upper_position(Position::start_of(TOP_LINE - row).advanced(column));
                }
                _ => return Ok(false),
            },
            Item::Newline if line > lower_rows => {
                self.charge(Job::ControlCode).store_upper_position(Position::start_of(line - 1));
            }
            Item::Colour(code, value) => {
                let value = value.to_byte()?;
                self.board.charge_times(Job::ControlCode, 2).memory[TVDATA] = code;
                Console::on(self.board).set_temporary_colour(code, value)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `print_run` on the upper screen.
    #[inline(always)]
    fn print_upper_run(&mut self, codes: &[u8]) -> usize {
        let [column, line] = self.board.memory.word(S_POSN).to_le_bytes();
        let start = match column {
            FIRST_COLUMN if line <= self.board.memory[DF_SZ] => return 0,
            FIRST_COLUMN => Position::start_of(line),
            _ => Position { line, column, address: self.board.memory.word(DF_CC) },
        };
        let drawn = self.draw_run(start, codes);
        if drawn > 0 {
            self.store_upper_position(start.advanced(drawn));
        }
        drawn.into()
    }

    pub(crate) fn print_codes(&mut self, mut codes: &[u8]) -> Result<()> {
        while let Some(&code) = codes.first() {
            let length = match *codes {
                _ if self.board.model.family() != Family::Colour || !self.prints_directly() => 0,
                [INK..=OVER, value, ..] => self.print_sequence(&[code], value)?,
                [AT | TAB, first, last, ..] => self.print_sequence(&[code, first], last)?,
                _ => self.print_run(codes),
            };
            if length == 0 {
                self.print_code(code)?;
            }
            codes = &codes[length.max(1)..];
        }
        Ok(())
    }

    /// `print_run`, on any machine and to any channel.
    pub(super) fn print_any_run(&mut self, codes: &[u8]) -> Result<usize> {
        match self.board.model.family() {
            Family::Colour => Ok(if self.prints_directly() { self.print_run(codes) } else { 0 }),
            Family::Zx81 => self.zx81_print_run(codes),
        }
    }

    /// Acts on a control code and its operands, and gives their number.
    #[inline(always)]
    fn print_sequence(&mut self, start: &[u8], last: u8) -> Result<usize> {
        self.board.charge_times(Job::ControlCode, start.len() as u32 + 1);
        self.board.memory.write(TVDATA, start);
        self.finish_control_sequence(last).map(|()| start.len() + 1)
    }

    /// Prints the characters that `codes` starts with, as far as the row's end. Gives their number.
    pub(super) fn print_run(&mut self, codes: &[u8]) -> usize {
        let start = self.position();
        if start.column == FIRST_COLUMN || self.board.memory.flag(flags::TO_PRINTER) {
            return 0;
        }
        let drawn = self.draw_run(start, codes);
        if drawn > 0 {
            self.store_position(start.advanced(drawn));
        }
        drawn.into()
    }

    /// `print_run` from a given position, which it leaves the caller to store.
    #[inline(always)]
    fn draw_run(&mut self, Position { column, address, .. }: Position, codes: &[u8]) -> u8 {
        let is_cell = address & !CELL_BITS == DISPLAY
            && address < ATTRIBUTES
            && u16::from(column) + address % 32 == FIRST_COLUMN.into();
        if !is_cell || !self.prints_runs() {
            return 0;
        }
        let codes = &codes[..codes.len().min(usize::from(column) - 1)];
        let drawn = draw_glyphs(self.board, address, codes);
        self.board.charge_times(Job::Character, drawn.into());
        drawn
    }
}

/// Draws the characters that `codes` starts with in the cells from `address`, and gives their number.
#[inline(always)]
fn draw_glyphs(board: &mut Board, address: u16, codes: &[u8]) -> u8 {
    let (brush, font) = (Brush::of(&board.memory), board.memory.word(CHARS));
    let mut drawn = 0;
    // Most text is letters, in a font that is out of the way, and in plain colours.
    let is_above = (P_RAMT..=!FONT_BYTES).contains(&font) && !board.has_bank_twice();
    if brush.is_plain() && (font < KSTATE - FONT_BYTES || is_above) {
        while let Some(&code @ b' '..=b'z') = codes.get(drawn) {
            let at = usize::from(font) + 8 * usize::from(code);
            let Some(&glyph) = board.memory.bytes()[at..].first_chunk() else { break };
            brush.stamp_plainly(&mut board.memory, cell(address, drawn), glyph);
            drawn += 1;
        }
        if let Some(&last) = codes[..drawn].last() {
            board.memory.set_flag(flags::AFTER_SPACE, last == b' ');
        }
    }
    if drawn < codes.len() {
        drawn += draw_any_glyphs(board, cell(address, drawn), &codes[drawn..]);
    }
    drawn as u8
}

#[inline(never)]
fn draw_any_glyphs(board: &mut Board, address: u16, codes: &[u8]) -> usize {
    let brush = Brush::of(&board.memory);
    for (drawn, &code) in codes.iter().enumerate() {
        let Some(glyph) = take_glyph(board, code) else { return drawn };
        brush.stamp(&mut board.memory, cell(address, drawn), glyph);
    }
    codes.len()
}

/// The mask changes nothing, but tells the optimiser that no row's address wraps.
#[inline(always)]
fn cell(first: u16, later: usize) -> u16 {
    (first + later as u16) & CELL_BITS | DISPLAY
}

/// What `print_character` does before it draws. A POKEd font may lie among the system
/// variables, which must then be kept up to date for each character.
#[inline(always)]
fn take_glyph(board: &mut Board, code: u8) -> Option<font::Glyph> {
    let address = match code {
        b' '..=b'z' => board.memory.word(CHARS).wrapping_add(8 * u16::from(code)),
        // The last two graphics may be keywords.
        FIRST_GRAPHIC..FIRST_128K_KEYWORD => {
            board.memory.word(UDG).wrapping_add(8 * u16::from(code - FIRST_GRAPHIC))
        }
        FIRST_BLOCK..FIRST_GRAPHIC => {
            board.charge_times(Job::BlockGraphic, 1);
            return Some(font::block(code));
        }
        _ => return None,
    };
    let address = board.decoded(address);
    if (KSTATE..P_RAMT).contains(&address) {
        return None;
    }
    let glyph = *board.memory.bytes()[address.into()..].first_chunk()?;
    board.memory.set_flag(flags::AFTER_SPACE, code == b' ');
    Some(glyph)
}
