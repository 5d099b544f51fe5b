//! The ZX81's SAVE and LOAD, which always take the whole of its memory.

use super::Tape;
use super::file_name;
use super::versions::SavedProgram;
use crate::data::tape::p::{self, SLOW, SYSTEM_LENGTH, Saved};
use crate::data::tape::savers::Saver;
use crate::data::{Visible, line_number, whole_lines};
use crate::spec::sysvars::zx81::{CDFLAG, D_FILE, VARS, VERSN};
use crate::spec::{Report, Result, charset::INVERSE};

impl Tape<'_> {
    pub(super) fn zx81_save(&mut self, v: &mut dyn Visible, name: &[u8]) -> Result<()> {
        if name.is_empty() {
            return Err(Report::InvalidFileName.into());
        }
        let variables = self.board.memory.variables_image(v);
        let memory = self.board.memory.bytes();
        let mut system = memory[VERSN.into()..][..SYSTEM_LENGTH].to_vec();
        system[usize::from(CDFLAG - VERSN)] = if self.board.clock.is_fast { 0 } else { SLOW };
        let text = self.board.memory.program_text();
        let done = whole_lines(text).take_while(|line| line_number(line) <= self.board.place.line);
        let display =
            usize::from(self.board.memory.word(D_FILE))..self.board.memory.word(VARS).into();
        let saved = Saved {
            system: &system,
            text,
            display: memory.get(display).unwrap_or_default(),
            variables: &variables,
            resume_at: Some(done.map(<[u8]>::len).sum()),
        };
        let name = self.zx81_file_for(name);
        let Some(file) = saved.file_at(self.board.clock.frame_rate()) else {
            let cause = "the program is too large for a .p file".to_owned();
            return Err(self.tape_failure(Report::InvalidDevice, cause));
        };
        self.change_tape(&name, name.as_bytes(), &file, |_| file.clone())?;
        self.state.last_saved = Some(name);
        Ok(())
    }

    pub(super) fn zx81_load(&mut self, name: &[u8]) -> Result<()> {
        let file = self.zx81_find(name);
        self.board.note_loading(file.as_deref());
        let file = file.unwrap_or_default();
        let Ok(saved) = Saved::read(&file) else {
            let name = if name.is_empty() { "a .p file".into() } else { self.zx81_file_for(name) };
            return Err(self
                .tape_failure(Report::TapeLoadingError, format!("{name} is missing or damaged")));
        };
        let program = saved_program(saved);
        let display = if program.start.is_some() { saved.display } else { &[] };
        let state = [saved.system, display].concat();
        self.board.set_fast_mode(saved.system[usize::from(CDFLAG - VERSN)] & SLOW == 0);
        self.load_program(SavedProgram { zx81_state: &state, ..program })
    }

    /// The next built-in file of this name unless it has been saved since, or else the host's.
    fn zx81_find(&mut self, name: &[u8]) -> Option<Vec<u8>> {
        let wanted = if name.is_empty() { None } else { Some(self.zx81_file_for(name)) };
        let blocks = self.state.built_in.iter().enumerate().skip(self.board.reel.position);
        let mut built_in = blocks.filter_map(|(index, block)| {
            let (name, file) = p::split_name(block)?;
            Some((index, self.zx81_file_for(name), file))
        });
        let built_in = built_in.find(|(_, name, _)| wanted.as_ref().is_none_or(|it| it == name));
        let whole = |backup: &[u8]| vec![backup.to_vec()];
        let Some((index, own_name, own)) = built_in else {
            let (name, file) = self.zx81_stored(wanted.as_deref())?;
            // Another game may have saved under the same name since.
            if self.is_another_zx81_program(&file) {
                return self.own_backup(&name, whole).or(Some(file));
            }
            return Some(file);
        };
        let newer = match self.zx81_stored(Some(&own_name)) {
            Some((_, file)) if file == own => None,
            Some((name, file)) if self.is_another_zx81_program(&file) => {
                self.own_backup(&name, whole)
            }
            Some((name, file)) => self.in_place_of_built_in(&name, file, whole),
            None => None,
        };
        // A loader that asks for `""` again wants the next.
        if newer.is_none() || wanted.is_none() {
            self.board.reel.position = index + 1;
        }
        newer.or(Some(own.to_vec()))
    }

    /// The name and bytes of the host's likeliest file of this name, or of any.
    fn zx81_stored(&mut self, wanted: Option<&str>) -> Option<(String, Vec<u8>)> {
        let mut names = self.board.session.host.tape_names().unwrap_or_default();
        names.retain(|name| match wanted {
            Some(wanted) => name.eq_ignore_ascii_case(wanted),
            None => name.to_ascii_lowercase().ends_with(".p"),
        });
        let mut files = Vec::new();
        for name in names {
            if let Ok(file) = self.board.session.host.read_tape(&name) {
                files.push((name, file));
            }
        }
        files.into_iter().min_by_key(|(name, file)| {
            // `GAME.p` is as SAVE spells it, and so is newer than a `GAME.P` or `game.p` beside it.
            let is_as_saved = name.strip_suffix(".p").is_some_and(|n| n == n.to_ascii_uppercase());
            let is_latest = self.state.last_saved.as_ref() == Some(name);
            let cannot_run = Saved::read(file).is_err() || self.is_another_zx81_program(file);
            (cannot_run, !is_latest, self.saver(file) != Saver::This, !is_as_saved)
        })
    }

    fn is_another_zx81_program(&self, file: &[u8]) -> bool {
        Saved::read(file).is_ok_and(|saved| !self.can_run(saved_program(saved)))
    }

    /// SAVE makes the last character of a name inverse, so listings show it either way.
    fn zx81_file_for(&self, name: &[u8]) -> String {
        file_name(self.board.model, &name.iter().map(|code| code & !INVERSE).collect::<Vec<_>>())
    }
}

fn saved_program(saved: Saved<'_>) -> SavedProgram<'_> {
    let start = saved.start();
    SavedProgram { text: saved.text, variables: saved.variables, start, ..Default::default() }
}

/// The name that a saved game's own SAVE gave it, unless that was computed.
#[cfg(all(feature = "web", not(feature = "native")))]
pub(crate) fn zx81_file_saved_as(file: &[u8]) -> Option<String> {
    let model = crate::spec::model::Model::Zx81;
    let program = saved_program(Saved::read(file).ok()?);
    let (statements, start) =
        (super::statement::statements_of(model, program.text), program.start?);
    let save = statements.iter().rfind(|statement| statement.place.line < start)?;
    if save.saves_the_program() { Some(file_name(model, &save.saved_name()?)) } else { None }
}
