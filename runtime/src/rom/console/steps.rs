//! The steps of PRINT-OUT that machine code calls, mostly from a channel routine of its own.

use super::Console;
use super::colours::Brush;
use super::position::{FIRST_COLUMN, Position, TOP_LINE, line_address};
use crate::data::Number;
use crate::hardware::screen::font;
use crate::spec::codes::FIRST_KEYWORD;
use crate::spec::sysvars::{MEMBOT, TVDATA};
use crate::spec::{Keyword, Result};

/// Marks the last character of a message.
const MESSAGE_ENDS: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrintStep {
    /// The usual output routine, for the code in A.
    Code,
    /// Keeps the control code in A, and sends what comes next to the routine at DE.
    AwaitOperand,
    Redirect,
    FetchPosition,
    StorePosition,
    /// Moves to line B and column C.
    Move,
    MoveToFirstColumn,
    /// PRINT AT row B and column C.
    At,
    /// The same, after scrolling if need be.
    Reach,
    /// Builds the block graphic B in MEMBOT.
    BuildBlock,
    /// Draws the glyph at DE.
    DrawGlyph,
    ColourCell,
    ResetColours,
    /// Acts on the control code A and its operand D.
    SetColour,
    /// Message A of the table at DE.
    Message,
    /// The keyword that comes A after the first.
    Keyword,
    FlushPrinter,
    /// These take the bottom B lines.
    ClearLines,
    ScrollLines,
    ScrollAll,
    ScrollUpper,
    RowAddress,
}

/// The registers that the steps take and give. A position is in BC and HL.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    pub a: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
}

impl Registers {
    pub(crate) fn b(self) -> Number {
        Number::integer((self.bc >> 8).into())
    }

    pub(crate) fn c(self) -> Number {
        Number::integer((self.bc & 0xFF).into())
    }
}

impl Console<'_> {
    pub(crate) fn print_step(&mut self, step: PrintStep, given: Registers) -> Result<Registers> {
        let Registers { a, bc, de, hl } = given;
        let [column, line] = bc.to_le_bytes();
        let mut position = Position { line, column, address: hl };
        match step {
            PrintStep::Code => self.print_out(a)?,
            PrintStep::AwaitOperand => {
                self.board.memory[TVDATA] = a;
                self.set_output_routine(de);
            }
            PrintStep::Redirect => self.set_output_routine(de),
            PrintStep::FetchPosition => {}
            PrintStep::StorePosition => self.store_position(position),
            PrintStep::Move => self.move_to(line, column),
            PrintStep::At => self.move_at(line, column)?,
            PrintStep::MoveToFirstColumn => self.move_to(line, FIRST_COLUMN),
            PrintStep::Reach if self.board.memory.flag(super::flags::TO_PRINTER) => {
                return Ok(given);
            }
            PrintStep::Reach => self.reach_line(line, column)?,
            PrintStep::BuildBlock => self.board.memory.write(MEMBOT, &font::block(line)),
            PrintStep::DrawGlyph => {
                self.store_position(position);
                position = self.draw_glyph(self.glyph_at(de, 0))?;
            }
            PrintStep::ColourCell => {
                Brush::of(&self.board.memory).colour(&mut self.board.memory, hl)
            }
            PrintStep::ResetColours => self.reset_temporary_colours(),
            PrintStep::SetColour => self.set_temporary_colour(a, de.to_be_bytes()[0])?,
            PrintStep::Message => self.print_message(de, a)?,
            PrintStep::Keyword => {
                let code = a.wrapping_add(FIRST_KEYWORD);
                if let Some(keyword) = Keyword::from_code(self.board.model, code) {
                    self.print_keyword(keyword, code)?;
                }
            }
            PrintStep::FlushPrinter => self.flush_printer(),
            PrintStep::ClearLines => self.clear_lines(line),
            PrintStep::ScrollLines => self.scroll_lines(line),
            PrintStep::ScrollAll => self.scroll_lines(TOP_LINE),
            PrintStep::ScrollUpper => {
                (position.line, position.column) = (self.scroll_upper_screen(), FIRST_COLUMN)
            }
            PrintStep::RowAddress => position.address = line_address(line),
        }
        match step {
            PrintStep::Code
            | PrintStep::FetchPosition
            | PrintStep::Move
            | PrintStep::MoveToFirstColumn
            | PrintStep::At
            | PrintStep::Reach
            | PrintStep::FlushPrinter => position = self.position(),
            _ => {}
        }
        let bc = u16::from_le_bytes([position.column, position.line]);
        Ok(Registers { bc, hl: position.address, ..given })
    }

    /// A table starts with a marked byte, which is no message.
    fn print_message(&mut self, table: u16, index: u8) -> Result<()> {
        let rest = &self.board.memory.bytes()[table.into()..];
        let mut messages = rest.split_inclusive(|code| code & MESSAGE_ENDS != 0).skip(1);
        let message = messages.nth(index.into()).unwrap_or_default();
        self.print_codes(&message.iter().map(|code| code & !MESSAGE_ENDS).collect::<Vec<_>>())
    }
}
