//! LOAD of a program, which goes on in the compiled code of that program or of a later version.

use super::Tape;
use super::versions::{Edit, SavedProgram};
use crate::data::{line_number, whole_lines};
use crate::hardware::{LINE_HEADER, Region};
use crate::spec::{Halt, Place, Report, Result, line, statement};

/// Any other line number has been POKEd.
const TYPED_NUMBERS: std::ops::RangeInclusive<u16> = 1..=9999;

impl Tape<'_> {
    pub(super) fn load_program(&mut self, saved: SavedProgram) -> Result<()> {
        if let Some(index) = self.later_version_of(saved) {
            return self.resume_edited(index, saved);
        }
        let Some(index) = self.compiled_as(saved.text) else {
            return Err(self.board.unsupported(
                "LOAD has found a program that is not compiled into this one; \
                 compile that tape by itself, or put it after this program on one tape"
                    .into(),
            ));
        };
        self.switch_to(index, saved, line(saved.start.unwrap_or(0)))
    }

    pub(super) fn can_run(&self, saved: SavedProgram) -> bool {
        self.compiled_as(saved.text).is_some() || self.later_version_of(saved).is_some()
    }

    /// The compiled program with this text, or else the nearest that has the same lines.
    pub(super) fn compiled_as(&self, text: &[u8]) -> Option<usize> {
        let compiled = |index: usize| self.state.programs[index].text;
        let is_same_line = |(compiled, saved): (&[u8], &[u8])| {
            let number = line_number(saved);
            compiled.len() == saved.len()
                && (line_number(compiled) == number || !TYPED_NUMBERS.contains(&number))
        };
        let alike = (0..self.state.programs.len()).filter(|&index| {
            compiled(index).len() == text.len()
                && whole_lines(compiled(index)).zip(whole_lines(text)).all(is_same_line)
        });
        alike.min_by_key(|&index| {
            let differences = compiled(index).iter().zip(text).filter(|(one, other)| one != other);
            (differences.count(), index != self.state.running)
        })
    }

    /// Puts a program's text in memory, and leaves for its compiled code. POKEs made before it was
    /// saved may have changed the text, within the limits that hold for any POKE.
    pub(super) fn switch_to(
        &mut self,
        index: usize,
        saved: SavedProgram,
        start: Place,
    ) -> Result<()> {
        let compiled = self.install(index, saved.variables, saved.zx81_state);
        let addresses = self.board.model.program_start()..=u16::MAX;
        for (address, (&compiled, &saved)) in addresses.zip(compiled.iter().zip(saved.text)) {
            if compiled != saved && self.board.region(address) == Region::Text {
                self.board.write_in(Region::Text, address, saved)?;
            }
        }
        self.leave_for(start)
    }

    /// The compiled program that is most like a saved game, unless one has its very text.
    fn later_version_of(&self, saved: SavedProgram) -> Option<usize> {
        if self.state.programs.iter().any(|program| program.text == saved.text) {
            return None;
        }
        let ranks = self.state.programs.iter().enumerate().filter_map(|(index, program)| {
            Some((
                saved.likeness(self.board.model, program.text)?,
                index == self.state.running,
                index,
            ))
        });
        ranks.max().map(|(.., index)| index)
    }

    fn resume_edited(&mut self, index: usize, saved: SavedProgram) -> Result<()> {
        let edit = Edit::between(self.board.model, saved, self.state.programs[index].text);
        let compiled = self.install(index, &edit.variables(), saved.zx81_state);
        // Games keep scores in remarks. A line that differs only as a POKE may change it comes back.
        let changeable = self.board.memory.changeable_bytes();
        for (old, new) in edit.lines_of_equal_length() {
            let old = &saved.text[old];
            let is_number_poked = !TYPED_NUMBERS.contains(&line_number(old));
            let skipped = if is_number_poked { 0 } else { LINE_HEADER.into() };
            let changes: Vec<(usize, u8)> = (new.zip(old.iter().copied()).skip(skipped))
                .filter(|&(offset, byte)| compiled[offset] != byte)
                .collect();
            if changes.iter().all(|&(offset, _)| changeable.get(offset) == Some(&true)) {
                for (offset, byte) in changes {
                    let address = self.board.model.program_start() + offset as u16;
                    self.board.memory[address] = byte;
                }
            }
        }
        self.leave_for(line(edit.start()))
    }

    /// Gives the program's text as it was compiled.
    fn install(&mut self, index: usize, variables: &[u8], zx81_state: &[u8]) -> &'static [u8] {
        let program = self.state.programs[index];
        self.state.running = index;
        self.board.memory.install(program, variables, zx81_state);
        program.text
    }

    fn leave_for(&mut self, start: Place) -> Result<()> {
        let first =
            self.board.memory.lines().find(|found| found.0 >= start.line).ok_or(Report::Ok)?.0;
        self.state.start = statement(first, start.statement);
        Err(Halt::Loaded)
    }
}
