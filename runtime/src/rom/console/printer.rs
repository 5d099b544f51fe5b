//! The printer, whose paper is lines of UTF-8 text.

use super::Console;
use super::flags;
use super::position::FIRST_COLUMN;
use crate::hardware::screen::{ZX81_NEWLINE, zx81_likeness};
use crate::spec::sysvars::{P_POSN, PR_CC, PRBUFF, zx81};
use crate::spec::{Family, Job, Result};

const COPIED_ROWS: usize = 22;
/// The low byte of the address of the ZX81's printer buffer, which PR_CC counts from.
const ZX81_FIRST_COLUMN: u8 = zx81::PRBUFF as u8;

impl Console<'_> {
    pub(crate) fn copy(&mut self) -> Result<()> {
        for row in 0..COPIED_ROWS {
            let text = self.board.view().row_text(row);
            self.printer_line(&text);
        }
        self.empty_printer_buffer();
        self.board.poll()
    }

    fn printer_line(&mut self, row: &str) {
        if let Err(error) = self.board.session.host.print(row) {
            self.board.fail(error.to_string());
        }
    }

    /// COPY-BUFF: prints the buffer as one line.
    pub(super) fn flush_printer(&mut self) {
        let screen = self.board.view();
        let cells = (0..32).map(|column| match self.board.model.family() {
            Family::Zx81 => zx81_likeness(self.board.memory[zx81::PRBUFF + column]),
            Family::Colour => screen.recognise(std::array::from_fn(|row| {
                self.board.memory[PRBUFF + row as u16 * 32 + column]
            })),
        });
        let text: String = cells.map(|cell| cell.character).collect();
        self.printer_line(text.trim_end());
        self.empty_printer_buffer();
    }

    /// Prints what an LPRINT left unfinished, as the ROMs do before a report.
    pub(crate) fn finish_printing(&mut self) {
        let unfinished = match self.board.model.family() {
            Family::Zx81 => !self.board.memory.flag(flags::ZX81_PRINTER_BUFFER_EMPTY),
            Family::Colour => self.board.memory.flag(flags::PRINTER_BUFFER_USED),
        };
        if unfinished {
            self.flush_printer();
        } else if !self.board.ports.serial_row.is_empty() {
            self.flush_serial_row();
        }
    }

    pub(super) fn empty_printer_buffer(&mut self) {
        match self.board.model.family() {
            Family::Zx81 => {
                self.board.memory.write(zx81::PRBUFF, &[0; 32]);
                self.board.memory[zx81::PRBUFF + 32] = ZX81_NEWLINE;
                self.set_zx81_printer_column(0);
                self.board.memory.set_flag(flags::ZX81_PRINTER_BUFFER_EMPTY, true);
            }
            Family::Colour if self.board.model.spec().is_128k => {}
            Family::Colour => {
                self.charge(Job::PrinterRow).board.memory.write(PRBUFF, &[0; 256]);
                self.board.memory[P_POSN] = FIRST_COLUMN;
                self.board.memory.set_word(PR_CC, PRBUFF);
                self.board.memory.set_flag(flags::PRINTER_BUFFER_USED, false);
            }
        }
    }

    /// From 0, and 32 when the buffer is full.
    pub(super) fn zx81_printer_column(&self) -> u8 {
        (self.board.memory[zx81::PR_CC] & 0x7F).wrapping_sub(ZX81_FIRST_COLUMN).min(32)
    }

    pub(super) fn set_zx81_printer_column(&mut self, column: u8) {
        self.board.memory[zx81::PR_CC] = ZX81_FIRST_COLUMN + column;
    }

    /// LPRINT-CH.
    pub(super) fn zx81_send_to_printer(&mut self, code: u8) {
        if code == ZX81_NEWLINE || self.zx81_printer_column() == 32 {
            self.flush_printer();
        }
        if code != ZX81_NEWLINE {
            let column = self.zx81_printer_column();
            self.board.memory[zx81::PRBUFF + u16::from(column)] = code;
            self.set_zx81_printer_column(column + 1);
        }
    }
}
