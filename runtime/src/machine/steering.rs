//! The end of a statement as the ROM has it, for a program whose jumps its text does not show: one
//! that POKEs NEWPPC or NSPPC, uses CONTINUE, or deletes the lines that it would come back to.

use super::flow::Written;
use super::{Machine, State};
use crate::data::{Saved, Visible, variables::LOOP_PREFIX};
use crate::hardware::{significant, statements};
use crate::rom::parser;
use crate::spec::sysvars::{NEWPPC, NSPPC, OSPPC};
use crate::spec::{Family, Halt, JUNK, Keyword, Place, Report, Result, charset, statement};

/// NSPPC asks for no jump while its top bit is set.
const NO_JUMP: u8 = 0xFF;

impl Machine {
    pub(super) fn read_outline(&self) -> Vec<Written> {
        let mut outline = Vec::new();
        for (line, _, text) in self.board.memory.lines() {
            for ((command, range), number) in
                statements(self.board.model, text).into_iter().zip(1..JUNK)
            {
                let name = significant(self.board.model, &text[range.clone()]).nth(1);
                let operand = name.map_or(&[][..], |(offset, _)| &text[range][offset..]);
                let target = parser::written_line(self.board.model, operand);
                let name = name.and_then(|(_, code)| charset::to_ascii(self.board.model, code));
                let counter = name.unwrap_or_default().to_ascii_lowercase().into();
                outline.push(Written { place: statement(line, number), command, counter, target });
            }
        }
        outline.sort_by_key(|written| written.place.order());
        outline
    }

    /// Runs a state, which is one statement or none, and gives the place that the ROM would go to.
    pub(super) fn step<V: Visible>(&mut self, v: &mut V, state: State<V>) -> Result<Place> {
        let before = std::mem::take(&mut self.board.place);
        let ran = state(self, v);
        if self.board.place == Place::default() {
            self.board.place = before;
            return ran;
        }
        match ran {
            Ok(_) | Err(Halt::Report(Report::Ok)) => self.end_statement(v, ran),
            Err(halt) => Err(halt),
        }
    }

    /// STMT-RET. `compiled` is where the statement leads if nothing has been POKEd or deleted.
    fn end_statement(&mut self, v: &mut dyn Visible, compiled: Result<Place>) -> Result<Place> {
        let after = statement(self.board.place.line, self.board.place.statement.wrapping_add(1));
        let index = self.flow.outline.partition_point(|next| next.place.order() < after.order());
        let Some(&ran) = self.flow.outline[..index].last() else { return compiled };
        let following = self.flow.outline.get(index).map(|next| next.place);
        let jumped = compiled
            .ok()
            .filter(|&next| next.statement < JUNK && next != after && Some(next) != following);
        let reached = compiled.map_or(0, |next| next.line);
        let computed = self.flow.computed_target.take();
        self.flow.lines_passed += computed.map_or(0, |number| self.line_from(number).0 as u64);
        let target = computed.or(ran.target).unwrap_or(reached);
        match (ran.command, compiled) {
            (Some(Keyword::GoTo | Keyword::Run), Ok(_)) => self.leave_in_newppc(target),
            (Some(Keyword::GoSub), Ok(_)) => {
                self.leave_in_newppc(target);
                let back = match self.board.model.family() {
                    Family::Colour => after,
                    Family::Zx81 => statement(after.line + 1, 1),
                };
                self.board.memory.returns.last_mut().into_iter().for_each(|top| *top = back);
            }
            // With its top bit set, a statement's number asks for no jump.
            (Some(Keyword::Return), Ok(Place { statement: 0x80.., .. })) => {
                return self.landing(after);
            }
            (Some(Keyword::Return), Ok(back)) => return self.come_back(back),
            (Some(Keyword::Next), _) if jumped.is_some() => {
                let name = format!("{LOOP_PREFIX}{}", ran.counter);
                if let Some(Some(Saved::Counter { body, .. })) =
                    self.board.memory.with_variable(v, &name, |stored| stored.save())
                {
                    return self.come_back(body);
                }
            }
            (Some(Keyword::For), _) if jumped.is_some() => {
                let is_its_next = |next: &&Written| {
                    (next.command, next.counter) == (Some(Keyword::Next), ran.counter)
                        && !self.board.memory.is_deleted(next.place.line)
                };
                let next = self.flow.outline[index..].iter().find(is_its_next);
                self.board.place = next.ok_or(Report::ForWithoutNext)?.place;
                if self.board.place.line != ran.place.line {
                    self.leave_in_newppc(self.board.place.line);
                }
                return self
                    .landing(statement(self.board.place.line, self.board.place.statement + 1));
            }
            // These skip STMT-RET. A jump waits for the statement behind THEN, or is lost with the line.
            (Some(Keyword::If | Keyword::Rem), _) if self.board.poked_jump().is_some() => {
                if compiled.ok() != Some(after) {
                    self.board.memory[NSPPC] = NO_JUMP;
                }
                return compiled;
            }
            (Some(Keyword::Continue), _) => {
                let line = self.board.memory.word(self.board.model.sysvars().oldppc);
                return self.jump(match self.board.model.family() {
                    Family::Colour => statement(line, self.board.memory[OSPPC]),
                    Family::Zx81 => statement(line, 0),
                });
            }
            _ => {}
        }
        self.board.poked_jump().map_or(compiled, |place| self.jump(place))
    }

    /// A jump leaves its line in NEWPPC, for a later POKE of NSPPC alone to go to.
    pub(super) fn leave_in_newppc(&mut self, line: u16) {
        match self.board.model.family() {
            Family::Colour => {
                self.board.memory.set_word(NEWPPC, line);
                self.board.memory[NSPPC] = NO_JUMP;
            }
            Family::Zx81 => {}
        }
    }

    /// A jump whose search for the line has not been paid for.
    pub(super) fn jump(&mut self, place: Place) -> Result<Place> {
        self.search_for(place.line).ok();
        self.come_back(place)
    }

    fn come_back(&mut self, place: Place) -> Result<Place> {
        self.leave_in_newppc(place.line);
        self.landing(place)
    }

    /// LINE-NEW: the state for a place as the ROM keeps it. Statement 0 means any line from that one.
    pub(super) fn landing(&mut self, place: Place) -> Result<Place> {
        if place.statement == 0 || !self.board.model.spec().syntax.has_colons {
            return self.line_from(place.line).1;
        }
        let written = statements(
            self.board.model,
            self.board.memory.line_text(place.line).ok_or(Report::StatementLost)?,
        );
        let passed = usize::from(place.statement) - 1;
        if passed == 0 {
            return Ok(place);
        }
        self.board.place = statement(place.line, place.statement - 1);
        match written.get(passed - 1) {
            None => Err(Report::StatementLost.into()),
            // The search for the statement just behind THEN stops on the THEN.
            Some((Some(Keyword::If), _)) => Err(Report::Nonsense.into()),
            Some(_) if passed == written.len() => self.line_from(place.line + 1).1,
            Some(_) => Ok(place),
        }
    }
}
