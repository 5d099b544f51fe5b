//! Which LET ran last, as far as the text proves it. Compiled code keeps no record.

use super::Evaluator;
use crate::hardware::{significant, statements};
use crate::rom::parser;
use crate::spec::{Keyword, Place, statement};
use std::ops::RangeInclusive;

/// What a search back through the statements comes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Earlier {
    Let(Place),
    /// A statement that wrote to DEST by its address.
    Write,
    /// The start of the program.
    Start,
    /// Another kind of assignment, or a place that can be reached in more ways than one.
    Unknown,
}

impl Evaluator<'_> {
    /// Searches back from a statement, which it includes.
    pub(super) fn latest_let(&self, from: Place) -> Earlier {
        use Keyword::*;
        let lines: Vec<_> = self.board.memory.lines().collect();
        let Some(last) = lines.iter().position(|line| line.0 == from.line) else {
            return Earlier::Unknown;
        };
        let mut targets = None;
        for index in (0..=last).rev() {
            let (line, _, text) = lines[index];
            let mut written = statements(self.board.model, text);
            if index == last {
                written.truncate(from.statement.into());
            } else if written.iter().any(|(command, _)| *command == Some(If)) {
                return Earlier::Unknown;
            }
            for (passed, (command, _)) in written.iter().enumerate().rev() {
                let place = statement(line, (passed + 1) as u8);
                match command {
                    Some(Let) => return Earlier::Let(place),
                    _ if self.board.destination_writer == Some(place) => return Earlier::Write,
                    Some(For | Next | Read | Input) => return Earlier::Unknown,
                    Some(GoSub | GoTo | Return | Stop | Run | Clear | Load | Merge)
                        if place != self.board.place =>
                    {
                        return Earlier::Unknown;
                    }
                    _ => {}
                }
            }
            let lowest = if index == 0 { 0 } else { lines[index - 1].0.saturating_add(1) };
            let targets = targets.get_or_insert_with(|| self.jump_targets());
            let go_to = self.board.memory.program.go_to;
            let is_start = index > 0 && go_to.is_some_and(|start| (lowest..=line).contains(&start));
            if is_start || targets.iter().any(|to| *to.start() <= line && lowest <= *to.end()) {
                return Earlier::Unknown;
            }
        }
        Earlier::Start
    }

    /// The lines that each jump may ask for.
    fn jump_targets(&self) -> Vec<RangeInclusive<u16>> {
        let mut targets = Vec::new();
        for (_, _, text) in self.board.memory.lines() {
            for (command, range) in statements(self.board.model, text) {
                let line = match command {
                    Some(Keyword::GoTo | Keyword::GoSub | Keyword::Run) => {
                        self.written_line(&text[range])
                    }
                    Some(Keyword::OnErr | Keyword::Continue) => None,
                    _ => continue,
                };
                targets.push(line.map_or(0..=u16::MAX, |line| line..=line));
            }
        }
        targets
    }

    /// The line of a jump, if it is written in digits or left out.
    fn written_line(&self, jump: &[u8]) -> Option<u16> {
        let Some((offset, _)) = significant(self.board.model, jump).nth(1) else { return Some(0) };
        parser::written_line(self.board.model, &jump[offset..])
    }
}
