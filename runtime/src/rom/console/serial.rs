//! The 128K's printer, which is on its serial port and takes text in place of pixels.

use super::Console;
use crate::data::Number;
use crate::spec::codes::{AT, COLUMN, ENTER, FIRST_128K_KEYWORD, INK, TAB};
use crate::spec::sysvars::TVDATA;
use crate::spec::sysvars::spectrum128::{BAUD, COL, POUT, TVPARS, WIDTH};
use crate::spec::{Halt, Keyword, Report, Result, charset};

use super::flags;

/// Each speed in bits a second, with the ROM's count for the length of a bit.
const SPEEDS: [(u16, u16); 8] = [
    (50, 2725),
    (110, 1236),
    (300, 451),
    (600, 224),
    (1200, 110),
    (2400, 54),
    (4800, 25),
    (9600, 11),
];
/// A byte is sent as 11 bits, and each count of a bit is a loop of 26 cycles.
const CYCLES_A_COUNT: u32 = 11 * 26;
const CYCLES_A_BYTE: u32 = 2_600;
const COMMA_WIDTH: u8 = 8;

impl Console<'_> {
    pub(super) fn is_on_serial_port(&self) -> bool {
        self.board.model.spec().is_128k && self.output_routine() == POUT
    }

    /// `FORMAT "p";speed`.
    pub(crate) fn format_port(&mut self, device: &[u8], speed: Number) -> Result<()> {
        match device {
            b"p" | b"P" => {}
            [_] => return Err(Report::Nonsense.into()),
            _ => return Err(Report::NoSuchDevice.into()),
        }
        let wanted @ 1.. = speed.to_word()? else { return Err(Report::InvalidBaudRate.into()) };
        let (_, count) = SPEEDS.into_iter().find(|it| it.0 >= wanted).unwrap_or(SPEEDS[7]);
        self.board.memory.set_word(BAUD, count);
        Ok(())
    }

    /// The ROM takes a colour to have two operands, and its flags are then wrong for the caller.
    pub(super) fn refuse_serial_colour(code: u8) -> Halt {
        if code == INK { Report::Nonsense.into() } else { Report::EndOfFile.into() }
    }

    pub(super) fn send_serially(&mut self, code: u8) -> Result<()> {
        let memory = &mut self.board.memory;
        match (memory[TVPARS], code) {
            (2.., _) => (memory[TVPARS], memory[TVDATA + 1]) = (1, code),
            (1, _) => {
                memory[TVPARS] = 0;
                match (memory[TVDATA], memory[TVDATA + 1]) {
                    (AT, _) => self.tab_serially(code),
                    (TAB, column) => self.tab_serially(column),
                    _ => {}
                }
            }
            (0, ENTER) => self.end_serial_row(),
            (0, COLUMN) => {
                let (column, width) = (memory[COL], memory[WIDTH]);
                let count = (COMMA_WIDTH - column % COMMA_WIDTH).min(width.wrapping_sub(column));
                (0..count.max(1)).for_each(|_| self.send_character(b' '));
            }
            (0, ..INK) => {}
            (0, INK..b' ') => (memory[TVPARS], memory[TVDATA]) = (2, code),
            (0, FIRST_128K_KEYWORD..) => {
                if let Some(keyword) = Keyword::from_code(memory.model, code) {
                    return self.print_keyword(keyword, code);
                }
            }
            (0, _) => self.send_character(code),
        }
        Ok(())
    }

    fn tab_serially(&mut self, column: u8) {
        match column.checked_rem(self.board.memory[WIDTH]).unwrap_or(0) {
            0 => self.end_serial_row(),
            column => {
                while self.board.memory[COL] != column {
                    self.send_character(b' ');
                }
            }
        }
    }

    pub(super) fn send_character(&mut self, code: u8) {
        self.board.memory.set_flag(flags::AFTER_SPACE, code == b' ');
        if self.board.memory[COL] >= self.board.memory[WIDTH] {
            self.end_serial_row();
        }
        self.board.memory[COL] += 1;
        let character = charset::to_unicode(self.board.model, code).filter(|_| code < 127);
        self.board.ports.serial_row.push(character.unwrap_or('?'));
        self.charge_serial_byte();
    }

    pub(super) fn end_serial_row(&mut self) {
        self.board.memory[COL] = 0;
        self.flush_serial_row();
        // A carriage return and a line feed.
        self.charge_serial_byte();
        self.charge_serial_byte();
    }

    pub(super) fn flush_serial_row(&mut self) {
        let row = std::mem::take(&mut self.board.ports.serial_row);
        if let Err(error) = self.board.session.host.print(row.trim_end()) {
            self.board.fail(error.to_string());
        }
    }

    fn charge_serial_byte(&mut self) {
        let count = u32::from(self.board.memory.word(BAUD));
        self.board.clock.spend(CYCLES_A_BYTE + CYCLES_A_COUNT * count);
    }
}
