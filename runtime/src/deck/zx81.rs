//! The ZX81's SAVE and LOAD, which always take the whole of its memory.

use super::Cassette;
use super::file_name;
use crate::charset::INVERSE;
use crate::model::sysvars::zx81::{CDFLAG, D_FILE, VARS, VERSN};
use crate::place::line;
use crate::report::{Report, Result};
use crate::tape::p::{self, SLOW, SYSTEM_LENGTH, Saved};
use crate::tape::{line_number, whole_lines};
use crate::variables::Visible;

impl Cassette<'_> {
    pub(super) fn zx81_save(&mut self, v: &mut dyn Visible, name: &[u8]) -> Result<()> {
        if name.is_empty() {
            return Err(Report::InvalidFileName.into());
        }
        let variables = self.memory.variables_image(v);
        let memory = self.memory.bytes();
        let mut system = memory[VERSN.into()..][..SYSTEM_LENGTH].to_vec();
        system[usize::from(CDFLAG - VERSN)] = if self.clock.is_fast { 0 } else { SLOW };
        let text = self.memory.program_text();
        let done = whole_lines(text).take_while(|line| line_number(line) <= self.place.line);
        let display = usize::from(self.memory.word(D_FILE))..self.memory.word(VARS).into();
        let saved = Saved {
            system: &system,
            text,
            display: memory.get(display).unwrap_or_default(),
            variables: &variables,
            resume_at: Some(done.map(<[u8]>::len).sum()),
        };
        let name = self.zx81_file_for(name);
        let file = saved.file().ok_or("the program is too large for a .p file".to_owned());
        let written = file.and_then(|file| {
            self.session
                .host
                .write_tape(&name, &file)
                .map(|()| file)
                .map_err(|error| error.to_string())
        });
        let file = written.map_err(|cause| self.tape_failure(Report::InvalidDevice, cause))?;
        self.sign(name.as_bytes(), &file);
        self.deck.last_saved = Some(name);
        Ok(())
    }

    pub(super) fn zx81_load(&mut self, name: &[u8]) -> Result<()> {
        let file = self.zx81_find(name);
        self.note_loading(file.as_deref());
        let file = file.unwrap_or_default();
        let Ok(saved) = Saved::read(&file) else {
            let name = if name.is_empty() { "a .p file".into() } else { self.zx81_file_for(name) };
            return Err(self
                .tape_failure(Report::TapeLoadingError, format!("{name} is missing or damaged")));
        };
        let next_line = saved.resume_at.and_then(|at| saved.text[at..].first_chunk());
        let display = if next_line.is_some() { saved.display } else { &[] };
        let state = [saved.system, display].concat();
        self.set_fast_mode(saved.system[usize::from(CDFLAG - VERSN)] & SLOW == 0);
        let first_line = next_line.copied().map_or(0, u16::from_be_bytes);
        self.switch_to(saved.text, line(first_line), saved.variables, &state)
    }

    /// The host's file of this name, the next built-in one, or for `""` any that can run here.
    fn zx81_find(&mut self, name: &[u8]) -> Option<Vec<u8>> {
        let wanted = (!name.is_empty()).then(|| self.zx81_file_for(name));
        let mut names = self.session.host.tape_names().unwrap_or_default();
        names.retain(|name| match &wanted {
            Some(wanted) => name.eq_ignore_ascii_case(wanted),
            None => name.to_ascii_lowercase().ends_with(".p"),
        });
        let mut blocks = self.deck.built_in.iter().enumerate().skip(self.board.reel.position);
        let built_in = blocks.find_map(|(index, block)| {
            let (name, file) = p::split_name(block)?;
            wanted
                .as_ref()
                .is_none_or(|wanted| *wanted == self.zx81_file_for(name))
                .then_some((index, file))
        });
        let can_run = |zx: &Self, file: &[u8]| {
            Saved::read(file).is_ok_and(|saved| zx.compiled_as(saved.text).is_some())
        };
        // `GAME.p` is as SAVE spells it, and so is newer than a `GAME.P` or `game.p` beside it.
        names.sort_by_key(|name| {
            let is_as_saved = name.strip_suffix(".p").is_some_and(|n| n == n.to_ascii_uppercase());
            (self.deck.last_saved.as_ref() != Some(name), !is_as_saved)
        });
        let files = names
            .into_iter()
            .filter_map(|name| Some((self.session.host.read_tape(&name).ok()?, name)));
        let stored = files.collect::<Vec<_>>().into_iter().min_by_key(|(f, _)| !can_run(self, f));
        let Some((index, own)) = built_in else { return stored.map(|(file, _)| file) };
        let stored = stored.filter(|(file, _)| wanted.is_some() && file != own);
        let newer = stored.and_then(|(file, name)| {
            self.in_place_of_built_in(&name, file, |backup| vec![backup.to_vec()])
        });
        if newer.is_none() {
            self.board.reel.position = index + 1;
        }
        newer.or(Some(own.to_vec()))
    }

    /// SAVE makes the last character of a name inverse, so listings show it either way.
    fn zx81_file_for(&self, name: &[u8]) -> String {
        file_name(self.model, &name.iter().map(|code| code & !INVERSE).collect::<Vec<_>>())
    }
}
