//! Reports, and going on after those that CONTINUE can undo.

use super::Console;
use super::listing::line_number_digits;
use crate::hardware::board::outside::Choice;
use crate::hardware::host::{Activity, Host};
use crate::spec::sysvars::spectrum128::BANK_M;
use crate::spec::{Family, Report, Result};

impl Console<'_> {
    pub(crate) fn show_report(&mut self, report: Report) {
        self.finish_printing();
        self.board.page_for_report();
        self.board.hush_chip(true);
        // A report that POKEs have made unprintable has no other report to give.
        match self.board.model.family() {
            Family::Colour => self.print_report(report).ok(),
            Family::Zx81 => self.zx81_show_report(report, self.board.place.line).ok(),
        };
    }

    /// Stops with a report that CONTINUE can undo, and succeeds if the player chooses that.
    ///
    /// Compiled code cannot be entered again once it has been left, so the report is shown from inside
    /// the statement. Memory is then put back as it was, and with it the screen and the channel in use.
    #[cold]
    pub(crate) fn break_in(&mut self, report: Report) -> Result<()> {
        let stays = if report == Report::Stop { Host::stays_open } else { Host::stays_after_break };
        if self.board.trap.is_some()
            || self.board.session.choice.is_some()
            || self.board.breaks_to_prompt()
            || !self.board.session.offers_choice(stays)
        {
            return Err(report.into());
        }
        self.finish_printing();
        let paging = self.board.page_for_report();
        let before = self.board.memory.bytes().to_vec();
        self.show_report(report);
        let choice = self.board.ask_what_next(report, Activity::Stopped);
        self.board.memory.bytes_mut().copy_from_slice(&before);
        if choice != Choice::Continue {
            return Err(report.into());
        }
        self.board.hush_chip(false);
        self.board.memory[BANK_M] = paging;
        self.board.follow_paging_variable()
    }

    /// STOP. It succeeds if the player chooses to continue.
    pub(crate) fn stop(&mut self) -> Result<()> {
        self.board.poll()?;
        self.break_in(Report::Stop)?;
        match self.board.model.family() {
            Family::Colour => {
                self.mend_lower_screen();
                self.input(&[]).and_then(|()| self.end_input())
            }
            Family::Zx81 => self.cls(),
        }
    }

    fn print_report(&mut self, report: Report) -> Result<()> {
        self.restore_stream(0);
        self.mend_lower_screen();
        self.clear_lower_screen()?;
        self.print_codes(
            format!("{} {}, ", report.code(), self.board.model.message(report)).as_bytes(),
        )?;
        self.print_codes(&line_number_digits(self.board.place.line))?;
        self.print_codes(format!(":{}", self.board.place.statement).as_bytes())
    }
}
