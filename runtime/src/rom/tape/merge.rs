//! MERGE of lines, which goes on in a program that was compiled with those lines already in it.

use super::Tape;
use super::versions::SavedProgram;
use crate::data::tape::{line_number as number, merged_lines};
use crate::data::{Visible, whole_lines};
use crate::hardware::statements;
use crate::spec::{Keyword, Place, Report, Result, line, statement};

/// A line number that is past every line.
const END: u16 = u16::MAX;

impl Tape<'_> {
    pub(super) fn merge_lines(&mut self, v: &mut dyn Visible, text: &[u8]) -> Result<()> {
        let (old, new) = (self.board.memory.program_text().to_vec(), whole_lines(text));
        let merged = merged_lines(whole_lines(&old), new, |line| number(line)).concat();
        let here = self.board.place.line;
        let onward = [here, whole_lines(&old).map(number).find(|&it| it > here).unwrap_or(END)];
        if merged == old && onward.contains(&self.place_after_merge(&old, &merged, text)?.line) {
            return Ok(());
        }
        let Some(index) = self.compiled_as(&merged) else {
            return Err(self.board.unsupported(
                "MERGE brings lines that are not compiled into this program; \
                 name both files when you compile it"
                    .into(),
            ));
        };
        let resume = self.place_after_merge(&old, &merged, text)?;
        let variables = self.board.memory.variables_image(v);
        let reading = self.board.memory.data;
        let program = SavedProgram { text: &merged, variables: &variables, ..Default::default() };
        let switched = self.switch_to(index, program, resume);
        self.board.memory.resume_data(reading);
        switched
    }

    /// The ROM has already noted where the next line is, and lines put in before that spot push
    /// it along. So it goes on at the first later line that MERGE has left alone.
    fn place_after_merge(&mut self, old: &[u8], merged: &[u8], new: &[u8]) -> Result<Place> {
        let here = self.board.place;
        let is_kept = |&old: &u16| old > here.line && whole_lines(new).all(|n| number(n) != old);
        let next = whole_lines(old).map(number).find(is_kept).unwrap_or(END);
        if whole_lines(new).any(|line| number(line) == here.line) {
            return self.end_replaced_line(merged).map(|()| line(next));
        }
        let written = statements(
            self.board.model,
            self.board.memory.line_text(here.line).unwrap_or_default(),
        );
        if written.len() <= here.statement.into() {
            return Ok(line(next));
        }
        use Keyword::{GoTo, Return, Run, Stop};
        let leaves = matches!(written.last(), Some((Some(GoTo | Run | Return | Stop), _)));
        if !leaves && whole_lines(new).any(|line| (here.line + 1..next).contains(&number(line))) {
            return Err(self.board.unsupported(
                "MERGE puts lines just after this one, which the ROM skips and compiled code \
                 cannot; end the line with MERGE, or with a GO TO"
                    .into(),
            ));
        }
        Ok(statement(here.line, here.statement + 1))
    }

    /// When the running line is replaced, even by the same text, the ROM's place in it slips back by
    /// that line's length. If MERGE was its last statement, that is the end of the line before.
    fn end_replaced_line(&mut self, merged: &[u8]) -> Result<()> {
        let here = self.board.place;
        let rest =
            self.board.memory.statement_at(here).map_or(0, |(_, at, all)| all.len() - at.end);
        let start: usize =
            whole_lines(merged).take_while(|line| number(line) < here.line).map(<[u8]>::len).sum();
        let found = start
            .checked_sub(rest + 1)
            .and_then(|slipped| merged[slipped..].iter().find(|&&code| code != b' '));
        match found {
            Some(b'\r') => Ok(()),
            _ if found != Some(&b':') && self.board.trap.is_none() => Err(Report::Nonsense.into()),
            _ => Err(self.board.unsupported(
                "MERGE replaces the line that is running; make it that line's last statement"
                    .into(),
            )),
        }
    }
}
