//! The tape statements of the TS2068 and the Spectrum.

use super::Tape;
use super::ram_disk::RamDisk;
use super::search::{Wanted, saved_program};
use super::versions::SavedProgram;
use super::{Content, Form};
use crate::data::Visible;
use crate::data::tape::tap::{self, Header, Kind};
use crate::data::variables::{CHARACTERS, NUMBERS, saved_variables, stored_bytes};
use crate::rom::console::Console;
use crate::spec::{Report, Result};

/// A variable's letter and its length come before what SAVE writes of it.
const ARRAY_HEAD: usize = 3;
/// In a variable's first byte, it tells a string array from a string.
const ARRAY_BIT: u8 = 0x80;

/// The first byte of the array that `"a()"` or `"a$"` names.
fn array_byte(name: &str) -> u8 {
    name.bytes().next().unwrap_or(0) & 0x1F | if name.ends_with('$') { CHARACTERS } else { NUMBERS }
}

impl Form {
    fn wanted(self, name: &[u8]) -> Wanted {
        let (kind, start) = match self {
            Form::Program { auto_start } => (Kind::Program, auto_start),
            Form::Code { start, .. } => (Kind::Bytes, Some(start).filter(|&start| start != 0)),
            Form::Array(name) => {
                let kind = if name.ends_with('$') { Kind::Characters } else { Kind::Numbers };
                (kind, Some(u16::from(array_byte(name)) << 8))
            }
        };
        Wanted { kind, name: (!name.is_empty()).then(|| tap::padded_name(name)), start }
    }
}

impl Tape<'_> {
    pub(super) fn colour_save(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        if !(1..=tap::NAME_LENGTH).contains(&name.len()) {
            return Err(Report::InvalidFileName.into());
        }
        let form = content.form?;
        self.contents(v, form)?;
        if content.is_on_ram_disk {
            self.board.page_first_bank();
        } else {
            Console::on(self.board).select_stream(-3)?;
            Console::on(self.board).print_codes(b"Start tape, then press any key.")?;
            self.board.scroll_key()?;
            Console::on(self.board).clear_lower_screen()?;
        }
        // The prompt has gone from the screen by now.
        let data = self.contents(v, form)?;
        if data.len() > tap::MOST_DATA {
            return Err(
                self.tape_failure(Report::InvalidDevice, "that is too much for a .tap file".into())
            );
        }
        let Wanted { kind, start, .. } = form.wanted(name);
        let is_program = kind == Kind::Program;
        let header = Header {
            kind,
            name: tap::padded_name(name),
            length: data.len() as u16,
            start: start.unwrap_or(if is_program { tap::NO_AUTO_START } else { 0 }),
            text_length: if is_program {
                self.board.memory.program_text().len() as u16
            } else {
                0x8000
            },
        };
        if content.is_on_ram_disk {
            RamDisk::open(self.board).save(header, &data)
        } else {
            self.store_file(header, &data)
        }
    }

    pub(super) fn colour_load(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        let (header, data) = self.fetch(name, content)?;
        match content.form? {
            Form::Program { .. } => self.load_program(saved_program(&header, &data)),
            Form::Code { start, length } => {
                let start = code_start(&header, start, length).map_err(|halt| {
                    if content.is_on_ram_disk { Report::CodeError.into() } else { halt }
                })?;
                self.board.write_bytes(v, start, &data)
            }
            Form::Array(name) => self.load_array(v, name, &data),
        }
    }

    pub(crate) fn verify(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        self.board.poll()?;
        let mut form = content.form?;
        if let Form::Array(_) = form {
            self.contents(v, form)?;
        }
        let (header, data) = self.fetch(name, content)?;
        // The ROM loads it, which changes nothing unless the two differ.
        if content.is_on_ram_disk && self.contents(v, form)? != data {
            let what = "VERIFY ! would load a program over one that has changed since its SAVE";
            return Err(self.board.unsupported(what.into()));
        }
        if let Form::Code { start, length } = form {
            form = Form::Code { start: code_start(&header, start, length)?, length: header.length };
        }
        if self.contents(v, form)? == data { Ok(()) } else { Err(Report::TapeLoadingError.into()) }
    }

    pub(crate) fn merge(
        &mut self,
        v: &mut dyn Visible,
        name: &[u8],
        content: Content,
    ) -> Result<()> {
        self.board.poll()?;
        let (header, data) = self.fetch(name, content)?;
        let SavedProgram { text, variables, .. } = saved_program(&header, &data);
        for variable in saved_variables(self.board.model, variables) {
            self.board.memory.store_variable(v, &variable)?;
        }
        self.merge_lines(v, text)
    }

    fn fetch(&mut self, name: &[u8], content: Content) -> Result<(Header, Vec<u8>)> {
        let wanted = content.form?.wanted(name);
        if content.is_on_ram_disk {
            RamDisk::open(self.board).load(name, wanted.kind)
        } else {
            self.find_file(wanted)
        }
    }

    /// What SAVE would write.
    fn contents(&mut self, v: &mut dyn Visible, form: Form) -> Result<Vec<u8>> {
        Ok(match form {
            Form::Program { .. } => {
                [self.board.memory.program_text().to_vec(), self.board.memory.variables_image(v)]
                    .concat()
            }
            Form::Code { start, length } => {
                self.board.memory.show_variables(v);
                (0..length)
                    .map(|offset| self.board.memory[self.board.decoded(start.wrapping_add(offset))])
                    .collect()
            }
            Form::Array(name) => {
                self.array_bytes(v, name).ok_or(Report::VariableNotFound)?.split_off(ARRAY_HEAD)
            }
        })
    }

    fn array_bytes(&mut self, v: &mut dyn Visible, name: &str) -> Option<Vec<u8>> {
        let variables = self.board.memory.existing_variables(v);
        let variable = variables.into_iter().find(|variable| variable.name == name)?;
        Some(stored_bytes(self.board.model, &variable))
    }

    fn load_array(&mut self, v: &mut dyn Visible, name: &str, data: &[u8]) -> Result<()> {
        let old = self.array_bytes(v, name).unwrap_or_default();
        self.board.memory.room_to_load(data.len().saturating_sub(old.len()))?;
        let is_spoilt = self.board.model.spec().accidents.loads_new_array_as_string
            && name.ends_with('$')
            && old.first().is_none_or(|first| first & ARRAY_BIT == 0);
        let first = if is_spoilt { array_byte(name) & !ARRAY_BIT } else { array_byte(name) };
        let area = [&[first], &(data.len() as u16).to_le_bytes()[..], data].concat();
        let Some(array) = saved_variables(self.board.model, &area).pop() else {
            return Err(self
                .tape_failure(Report::TapeLoadingError, "the tape's data is not an array".into()));
        };
        self.board.memory.store_variable(v, &array)
    }
}

fn code_start(header: &Header, start: u16, length: u16) -> Result<u16> {
    if length != 0 && header.length > length {
        return Err(Report::TapeLoadingError.into());
    }
    Ok(if start == 0 { header.start } else { start })
}
