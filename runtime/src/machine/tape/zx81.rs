//! The ZX81's SAVE and LOAD, which always take the whole of its memory.

use super::{file_name, whole_lines};
use crate::charset::INVERSE;
use crate::machine::Machine;
use crate::machine::sysvars::zx81::{CDFLAG, D_FILE, VARS, VERSN};
use crate::place::line;
use crate::report::{Report, Result};
use crate::tape::p::{self, SLOW, SYSTEM_LENGTH, Saved};
use crate::variables::Visible;

impl Machine {
    pub(super) fn zx81_save(&mut self, v: &mut dyn Visible, name: &[u8]) -> Result<()> {
        if name.is_empty() {
            return Err(Report::InvalidFileName.into());
        }
        let variables = self.variables_image(v);
        let memory = self.memory.bytes();
        let mut system = memory[VERSN.into()..][..SYSTEM_LENGTH].to_vec();
        system[usize::from(CDFLAG - VERSN)] = if self.fast_mode { 0 } else { SLOW };
        let text = self.program_text();
        let done = whole_lines(text)
            .take_while(|line| u16::from_be_bytes([line[0], line[1]]) <= self.place.line);
        let display = usize::from(self.memory.word(D_FILE))..self.memory.word(VARS).into();
        let saved = Saved {
            system: &system,
            text,
            display: memory.get(display).unwrap_or_default(),
            variables: &variables,
            resume_at: Some(done.map(<[u8]>::len).sum()),
        };
        let written = match saved.file() {
            Some(file) => {
                self.write_tape(&self.zx81_file_for(name), &file).map_err(|error| error.to_string())
            }
            None => Err("the program is too large for a .p file".into()),
        };
        written.map_err(|cause| self.tape_failure(Report::InvalidDevice, cause))
    }

    pub(super) fn zx81_load(&mut self, name: &[u8]) -> Result<()> {
        let file = self.zx81_find(name).unwrap_or_default();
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
        self.switch_to(saved.text, line(first_line), |zx, compiled| {
            zx.install_with_state(compiled, saved.variables, &state)
        })
    }

    /// The host's file of this name, the next built-in one, or for `""` any that can run here.
    fn zx81_find(&mut self, name: &[u8]) -> Option<Vec<u8>> {
        let wanted = (!name.is_empty()).then(|| self.zx81_file_for(name));
        let mut names = self.tape_names().unwrap_or_default();
        names.retain(|name| match &wanted {
            Some(wanted) => name.eq_ignore_ascii_case(wanted),
            None => name.to_ascii_lowercase().ends_with(".p"),
        });
        let mut blocks = self.built_in_blocks().iter().enumerate().skip(self.deck.position);
        let built_in = blocks.find_map(|(index, block)| {
            let (name, file) = p::split_name(block)?;
            wanted
                .as_ref()
                .is_none_or(|wanted| *wanted == self.zx81_file_for(name))
                .then_some((index, file))
        });
        if let Some((index, file)) = built_in.filter(|_| wanted.is_none() || names.is_empty()) {
            self.deck.position = index + 1;
            return Some(file.to_vec());
        }
        let files: Vec<_> = names.iter().filter_map(|name| self.read_tape(name).ok()).collect();
        let can_run = |file: &[u8]| {
            Saved::read(file).is_ok_and(|saved| self.compiled_as(saved.text).is_some())
        };
        files.into_iter().min_by_key(|file| !can_run(file))
    }

    /// SAVE makes the last character of a name inverse, so listings show it either way.
    fn zx81_file_for(&self, name: &[u8]) -> String {
        file_name(self.model, &name.iter().map(|code| code & !INVERSE).collect::<Vec<_>>())
    }
}
