//! The report that ends a run, as the ROMs word it.

use super::listing::line_number_digits;
use crate::machine::Machine;
use crate::model::Model;
use crate::place::Place;
use crate::report::{Report, Result};

/// In the order of [`Report`].
const MESSAGES: [&str; 28] = [
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
];

impl Report {
    /// From `0` to `R`.
    pub fn code(self) -> char {
        char::from_digit(self as u32, 36).unwrap_or('?').to_ascii_uppercase()
    }

    /// The ZX81 shows no words, and borrows the Spectrum's.
    pub fn message(self, model: Model) -> &'static str {
        match (self, model) {
            (Report::InvalidColour, Model::Ts2068) => "Invalid color",
            _ => MESSAGES[self as usize],
        }
    }
}

impl Machine {
    pub(crate) fn show_report(&mut self, report: Report, place: Place) {
        self.finish_printing();
        // A report that POKEs have made unprintable has no other report to give.
        if self.model == Model::Zx81 {
            self.zx81_show_report(report, place.line).ok();
        } else {
            self.print_report(report, place).ok();
        }
    }

    fn print_report(&mut self, report: Report, place: Place) -> Result<()> {
        self.restore_stream(0);
        self.clear_lower_screen()?;
        self.print_codes(format!("{} {}, ", report.code(), report.message(self.model)).as_bytes())?;
        self.print_codes(&line_number_digits(place.line))?;
        self.print_codes(format!(":{}", place.statement).as_bytes())
    }
}
