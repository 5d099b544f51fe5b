//! A game that an earlier version of this program saved, and what its line numbers mean now.

use super::alignment::align;
use super::signature::Signature;
use super::statement::{Statement, statements_of};
use crate::data::variables::{saved_variables, variables_area};
use crate::data::{Number, Saved};
use crate::spec::{Family, Keyword, Model, Place, line, statement};
use std::ops::Range;

/// A program as it comes from a tape.
#[derive(Clone, Copy, Default)]
pub(super) struct SavedProgram<'a> {
    /// From a colour machine's header.
    pub name: &'a [u8],
    pub text: &'a [u8],
    pub variables: &'a [u8],
    /// Its auto-start line, or the line after a ZX81's SAVE.
    pub start: Option<u16>,
    pub zx81_state: &'a [u8],
}

impl SavedProgram<'_> {
    /// How like it the `compiled` program is, or `None` unless that is a later version of it.
    pub fn likeness(&self, model: Model, compiled: &[u8]) -> Option<usize> {
        let (old, new) = (statements_of(model, self.text), statements_of(model, compiled));
        // What it lacks may be what it deleted as it ran, which must not come back.
        if old.iter().any(|old| old.has(Keyword::Delete)) {
            return None;
        }
        // The parts of a game may share most of their lines, but each is saved under its own name.
        let saves = new.iter().filter(|new| new.saves_the_program());
        let names: Vec<_> = saves.map(Statement::saved_name).collect();
        let own_saves = self.own_saves(model, &old);
        if !own_saves.iter().any(|&save| names.contains(&old[save].saved_name())) {
            return None;
        }
        Signature::of(model, [compiled]).likeness(Signature::of(model, [self.text]).checksums())
    }

    /// Those of its statements that may have written it.
    fn own_saves(&self, model: Model, old: &[Statement]) -> Vec<usize> {
        let saves = (0..old.len()).filter(|&index| old[index].saves_the_program());
        let (likely, others): (Vec<_>, Vec<_>) = saves.partition(|&index| match model.family() {
            Family::Colour => {
                old[index].saved_name().as_deref() == Some(self.name.trim_ascii_end())
            }
            Family::Zx81 => old.get(index + 1).map(|next| next.place.line) == self.start,
        });
        if !likely.is_empty() {
            return likely;
        }
        match model.family() {
            Family::Colour => {
                others.into_iter().filter(|&index| old[index].saved_name().is_none()).collect()
            }
            Family::Zx81 => others,
        }
    }
}

/// The way from a saved program to the version of it that was compiled.
pub(super) struct Edit<'a> {
    model: Model,
    saved: SavedProgram<'a>,
    old: Vec<Statement<'a>>,
    new: Vec<Statement<'a>>,
    /// The index in `new` of each of `old`.
    pairs: Vec<Option<usize>>,
}

impl<'a> Edit<'a> {
    pub fn between(model: Model, saved: SavedProgram<'a>, compiled: &'a [u8]) -> Edit<'a> {
        let (old, new) = (statements_of(model, saved.text), statements_of(model, compiled));
        Edit { model, saved, pairs: align(&old, &new), old, new }
    }

    /// Where the game goes on: as if today's form of its SAVE had written it.
    pub fn start(&self) -> u16 {
        let Some(start) = self.saved.start else { return 0 };
        let from_save = |index: usize| {
            let save = self.now(index)?;
            match self.model.family() {
                Family::Colour if self.old[index].auto_start() == Some(start) => save.auto_start(),
                Family::Zx81 if self.old.get(index + 1)?.place.line == start => {
                    save.place.line.checked_add(1)
                }
                _ => None,
            }
        };
        let saves = self.saved.own_saves(self.model, &self.old);
        saves.into_iter().find_map(from_save).unwrap_or_else(|| self.line_now(start))
    }

    /// The saved variables, with the line numbers in them brought up to date.
    pub fn variables(&self) -> Vec<u8> {
        let mut variables = saved_variables(self.model, self.saved.variables);
        let [old_jumps, new_jumps] = [&self.old, &self.new]
            .map(|row| row.iter().filter_map(Statement::jump_variable).collect::<Vec<_>>());
        for variable in &mut variables {
            let holds_lines =
                old_jumps.contains(&variable.name) && new_jumps.contains(&variable.name);
            match &mut variable.value {
                Saved::Counter { value, body, .. } => match self.loop_body_now(*body) {
                    Some(now) => *body = now,
                    None => variable.value = Saved::Number(*value),
                },
                Saved::Number(value) if holds_lines => self.renumber(value),
                Saved::Numbers { values, .. } if holds_lines => {
                    values.iter_mut().for_each(|value| self.renumber(value));
                }
                _ => {}
            }
        }
        variables_area(self.model, &variables)
    }

    /// Where each line that may have been POKEd is in the saved text, and where in the compiled.
    pub fn lines_of_equal_length(&self) -> Vec<(Range<usize>, Range<usize>)> {
        // Machine code works only at the address that it was written for.
        let may_hold_code = self.old.iter().any(|old| old.has(Keyword::Usr));
        let mut lines = Vec::new();
        for (index, old) in self.old.iter().enumerate() {
            if let Some(new) = self.now(index)
                && old.line.len() == new.line.len()
                && (old.line == new.line || !may_hold_code)
            {
                lines.push((old.line.clone(), new.line.clone()));
            }
        }
        lines.dedup();
        lines
    }

    fn now(&self, old_index: usize) -> Option<&Statement<'a>> {
        self.pairs[old_index].map(|index| &self.new[index])
    }

    /// The line for a jump that went to `number`.
    fn line_now(&self, number: u16) -> u16 {
        let first = self.old.iter().position(|old| old.place.line >= number);
        let later = first.unwrap_or(self.old.len())..self.old.len();
        let target = later.into_iter().find_map(|index| Some((&self.old[index], self.now(index)?)));
        match target {
            Some((old, new)) if old.place.line != new.place.line => new.place.line,
            _ => number,
        }
    }

    /// A value below the first line's number is more likely to be no line at all.
    fn renumber(&self, value: &mut Number) {
        if let Ok(number) = value.to_word()
            && self.old.first().is_some_and(|first| first.place.line.max(1) <= number)
            && self.line_now(number) != number
        {
            *value = i32::from(self.line_now(number)).into();
        }
    }

    /// A loop's body follows its FOR. `None` if that has gone.
    fn loop_body_now(&self, body: Place) -> Option<Place> {
        let before = self.old.iter().rposition(|old| old.place.order() < body.order());
        let Some(index) = before.filter(|&index| self.old[index].keyword == Some(Keyword::For))
        else {
            return Some(body);
        };
        let at = self.now(index)?.place;
        Some(match self.model.family() {
            Family::Colour => statement(at.line, at.statement.saturating_add(1)),
            Family::Zx81 => line(at.line.saturating_add(1)),
        })
    }
}
