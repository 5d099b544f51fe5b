//! The variables as a whole: finding them by name, and moving them to and from their image.

use super::Memory;
use super::Unnamed;
use super::lines::statements;
use crate::data::variables::{
    END_OF_VARIABLES, Kind, LOOP_PREFIX, has_early_end, saved_variables, variables_area,
};
use crate::data::{Saved, SavedVariable, Serial, Stored, Text, Visible};
use crate::spec::{Place, Report, Result, line, statement};

/// The variables as they were when their image was written into memory.
pub(crate) struct Shown {
    variables: Vec<SavedVariable>,
    start: u16,
    image: Vec<u8>,
}

impl Memory {
    fn each_variable(&mut self, v: &mut dyn Visible, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        v.each(see);
        self.unnamed.each(see);
    }

    /// `None` if neither the program nor a tape has named this variable.
    pub(crate) fn with_variable<T>(
        &mut self,
        v: &mut dyn Visible,
        name: &str,
        look: impl FnOnce(&mut dyn Stored) -> T,
    ) -> Option<T> {
        let (mut look, mut found) = (Some(look), None);
        self.each_variable(v, &mut |candidate, stored| {
            if let Some(look) = look.take_if(|_| candidate == name) {
                found = Some(look(stored));
            }
        });
        found
    }

    /// Looks at the string parameter or variable of this name.
    pub(crate) fn with_text<T>(
        &mut self,
        v: &mut dyn Visible,
        name: &str,
        look: impl FnOnce(&Text) -> Result<T>,
    ) -> Result<T> {
        if let Some(argument) = self.parameter_named(name) {
            return look(&argument.text()?.into());
        }
        let found = self.with_variable(v, name, |stored| Text::among(stored).map(look));
        found.flatten().ok_or(Report::VariableNotFound)?
    }

    /// Starts a run with no variables but those that the program was saved or loaded with.
    pub(crate) fn load_variables(&mut self, v: &mut dyn Visible) -> Result<()> {
        let area = std::mem::take(&mut self.loaded_variables);
        self.replace_variables(
            v,
            &saved_variables(self.model, &area),
            has_early_end(self.model, &area),
        )
    }

    pub(crate) fn replace_variables(
        &mut self,
        v: &mut dyn Visible,
        variables: &[SavedVariable],
        ends_early: bool,
    ) -> Result<()> {
        self.unset_variables(v);
        variables.iter().try_for_each(|variable| self.store_variable(v, variable))?;
        self.early_end = ends_early.then(|| self.next_serial());
        Ok(())
    }

    /// Forgets the variables that have been made beyond an early end marker.
    pub(crate) fn lose_new_variables(&mut self, v: &mut dyn Visible) {
        let Some(marker) = self.early_end else { return };
        self.retain_numbers(|_, serial| serial < marker);
        v.each(&mut |name, stored| {
            let serial = stored.serial().or_else(|| self.numbers.serial(name));
            if serial.is_none_or(|serial| serial >= marker) {
                stored.unset();
            }
        });
        self.count_arrays(v);
    }

    pub(crate) fn unset_variables(&mut self, v: &mut dyn Visible) {
        v.each(&mut |_, stored| stored.unset());
        self.unnamed = Unnamed::default();
        self.numbers = Default::default();
        self.early_end = None;
        self.array_bytes = 0;
    }

    /// Makes or replaces one variable, as LOAD and MERGE do.
    pub(crate) fn store_variable(
        &mut self,
        v: &mut dyn Visible,
        variable: &SavedVariable,
    ) -> Result<()> {
        let SavedVariable { name, value } = variable;
        let loop_name = (Kind::of(name) == Kind::Number).then(|| format!("{LOOP_PREFIX}{name}"));
        if let Some(loop_name) = &loop_name {
            self.list_number(name);
            if matches!(value, Saved::Counter { .. }) {
                self.list_number(loop_name);
            } else {
                self.retain_numbers(|known, _| known != loop_name);
            }
        }
        let serial = self.next_serial();
        for part in [Some(name), loop_name.as_ref()].into_iter().flatten() {
            match self.with_variable(v, part, |stored| stored.restore(value, serial)) {
                Some(true) => {}
                Some(false) => {
                    return Err(self.unsupported(format!(
                        "`{name}` is given a value that it was not compiled to hold; \
                         build with --plain"
                    )));
                }
                None if part == name || matches!(value, Saved::Counter { .. }) => {
                    self.unnamed.add(part, value, serial);
                }
                None => {}
            }
        }
        self.count_arrays(v);
        Ok(())
    }

    fn count_arrays(&mut self, v: &mut dyn Visible) {
        let mut bytes = 0;
        self.each_variable(v, &mut |name, stored| {
            if matches!(Kind::of(name), Kind::Array | Kind::Text) {
                bytes += stored.size().unwrap_or(0);
            }
        });
        self.array_bytes = bytes;
    }

    /// The variables that exist, in the order of memory.
    pub(crate) fn existing_variables(&mut self, v: &mut dyn Visible) -> Vec<SavedVariable> {
        let (mut found, mut loops) = (Vec::<(Option<Serial>, SavedVariable)>::new(), Vec::new());
        self.each_variable(v, &mut |name, stored| match (
            name.strip_prefix(LOOP_PREFIX),
            stored.save(),
        ) {
            (Some(counter), Some(state)) => loops.push((counter.to_owned(), state)),
            (None, Some(value)) => {
                found.push((stored.serial(), SavedVariable { name: name.to_owned(), value }))
            }
            (_, None) => {}
        });
        for (serial, variable) in &mut found {
            let Saved::Number(value) = variable.value else { continue };
            self.list_number(&variable.name);
            *serial = self.numbers.serial(&variable.name);
            if let Some(&(_, Saved::Counter { limit, step, body, .. })) =
                loops.iter().find(|state| state.0 == variable.name)
            {
                variable.value = Saved::Counter { value, limit, step, body };
            }
        }
        found.sort_by_key(|(serial, _)| *serial);
        found.into_iter().map(|(_, variable)| variable).collect()
    }

    /// The variables area, without its end marker.
    pub(crate) fn variables_image(&mut self, v: &mut dyn Visible) -> Vec<u8> {
        let variables = self.existing_variables(v);
        self.image_of(variables)
    }

    fn image_of(&self, mut variables: Vec<SavedVariable>) -> Vec<u8> {
        for variable in &mut variables {
            if let Saved::Counter { body, .. } = &mut variable.value {
                *body = self.looping_place(*body);
            }
        }
        variables_area(self.model, &variables)
    }

    /// Where a loop's body starts a line, the ROM keeps the place just after the line before.
    fn looping_place(&self, body: Place) -> Place {
        let before = self.lines().take_while(|line| line.0 < body.line).last();
        match before {
            Some((number, ..)) if !self.model.spec().syntax.has_colons => line(number + 1),
            Some((number, _, text)) if body.statement <= 1 => {
                statement(number, (statements(self.model, text).len() + 1) as u8)
            }
            _ => statement(body.line, body.statement),
        }
    }

    /// Writes the variables into memory.
    pub(crate) fn show_variables(&mut self, v: &mut dyn Visible) -> Shown {
        let variables = self.existing_variables(v);
        let start = self.variables_start();
        let mut image = self.image_of(variables.clone());
        image.push(END_OF_VARIABLES);
        let room = usize::from(self.stack_top.saturating_sub(start));
        let area = [&image[..], &self.command].concat();
        self.write(start, &area[..area.len().min(room)]);
        image.truncate(room);
        Shown { variables, start, image }
    }

    /// Takes up what machine code has done to the variables' image since it was written.
    pub(crate) fn take_back_variables(&mut self, v: &mut dyn Visible, shown: &Shown) -> Result<()> {
        let Some(changed) = self.changed_variables(shown)? else { return Ok(()) };
        if !self.program.open_variables && !self.program.calls_machine_code {
            return Err(self.unsupported(
                "machine code that the listing does not call has changed a variable; \
                 build with --plain"
                    .into(),
            ));
        }
        self.replace_variables(v, &changed, self.early_end.is_some())
    }

    /// The same for a POKE or a LOAD at `place`. Code that has assumed otherwise is left for the fallback.
    pub(crate) fn take_back_poked_variables(
        &mut self,
        v: &mut dyn Visible,
        shown: &Shown,
        place: Place,
    ) -> Result<()> {
        let Some(changed) = self.changed_variables(shown)? else { return Ok(()) };
        if self.program.open_variables {
            return self.replace_variables(v, &changed, self.early_end.is_some());
        }
        self.unforeseen.place = Some(place);
        self.unforeseen.variables = Some(changed);
        Ok(())
    }

    /// `None` if the image is as it was written.
    fn changed_variables(&mut self, shown: &Shown) -> Result<Option<Vec<SavedVariable>>> {
        let area = &self.bytes()[shown.start.into()..][..shown.image.len()];
        let Some(offset) = area.iter().zip(&shown.image).position(|(now, then)| now != then) else {
            return Ok(None);
        };
        let mut changed = saved_variables(self.model, area);
        if variables_area(self.model, &changed).len() + 1 != area.len() {
            let address = usize::from(shown.start) + offset;
            return Err(self.unsupported(format!(
                "the program breaks the layout of its variables at address {address}"
            )));
        }
        for (new, old) in changed.iter_mut().zip(&shown.variables) {
            if let (Saved::Counter { body, .. }, &Saved::Counter { body: compiled, .. }) =
                (&mut new.value, &old.value)
                && *body == self.looping_place(compiled)
            {
                *body = compiled;
            }
        }
        Ok(Some(changed))
    }
}
