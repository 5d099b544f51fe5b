//! Where a colour machine's LOAD looks: the rest of the program's own tape, which is built in, and
//! the `.tap` files that the host holds.

use super::Tape;
use super::file_name;
use super::versions::SavedProgram;
use crate::data::tape::files::{TapeFile, files, files_on, slot, spliced};
use crate::data::tape::savers::Saver;
use crate::data::tape::tap::{self, Header, Kind};
use crate::rom::console::Console;
use crate::spec::sysvars::SCR_CT;
use crate::spec::{Halt, Model, Report, Result};

/// The header that a statement is looking for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub kind: Kind,
    /// `None` for `""`.
    pub name: Option<[u8; tap::NAME_LENGTH]>,
    /// The header's `start`, to choose among the host's files of one name.
    pub start: Option<u16>,
}

impl Wanted {
    fn matches(&self, header: &Header) -> bool {
        header.kind == self.kind && self.name.is_none_or(|name| name == header.name)
    }

    fn named_as(self, header: &Header) -> Wanted {
        Wanted { name: Some(header.name), start: self.start.or(Some(header.start)), ..self }
    }
}

pub(super) fn saved_program<'a>(header: &'a Header, data: &'a [u8]) -> SavedProgram<'a> {
    let (text, variables) = data.split_at(data.len().min(header.text_length.into()));
    SavedProgram {
        name: &header.name,
        text,
        variables,
        start: header.auto_start(),
        zx81_state: &[],
    }
}

impl Tape<'_> {
    /// Finds a file and prints its name. What was saved goes before what is built in.
    pub(super) fn find_file(&mut self, wanted: Wanted) -> Result<(Header, Vec<u8>)> {
        let built_in = self.state.built_in;
        let just_saved = self.state.saved.iter().rfind(|header| wanted.matches(header));
        let just_saved = just_saved.map(|header| Wanted { name: Some(header.name), ..wanted });
        let mut found = just_saved.and_then(|wanted| self.find_in_host(wanted, false));
        if found.is_none() {
            found = self.wind_to(wanted)?.map(|own| self.saved_over(&own, wanted).unwrap_or(own));
        }
        let found = found.or_else(|| {
            let stored = self.find_in_host(wanted, true);
            match files(built_in).find(|(_, file)| wanted.matches(&file.header)) {
                Some((_, gone_by)) => {
                    stored.and_then(|stored| self.replacement(stored)).or(Some(gone_by))
                }
                None => stored,
            }
        });
        self.board.note_loading(found.as_ref().and_then(|file| file.data.as_deref()));
        let Some(TapeFile { header, data }) = found else {
            let name = wanted
                .name
                .map_or("any tape".into(), |name| self.file_for(&name) + " or any other tape");
            return Err(self.loading_error(format!(
                "what the program asks for is not on {name}, or is damaged"
            )));
        };
        self.announce(&header)?;
        Console::on(self.board).print_code(b'\r')?;
        let damaged = format!("{} is damaged", self.file_for(&header.name));
        Ok((header, data.ok_or_else(|| self.loading_error(damaged))?))
    }

    /// What has been saved in place of the built-in file that has just been reached.
    fn saved_over(&mut self, own: &TapeFile, wanted: Wanted) -> Option<TapeFile> {
        // In a folder, a tape of another name is likely to be another game's.
        let looks_everywhere = self.board.session.host.keeps_tapes_apart();
        let stored = self.find_in_host(wanted.named_as(&own.header), looks_everywhere)?;
        // A game's screen and its scores may well have one name.
        let stored_slot = slot(&stored.header);
        let replaces_another = stored_slot != slot(&own.header)
            && files(self.state.built_in).any(|(_, file)| slot(&file.header) == stored_slot);
        if replaces_another { None } else { self.replacement(stored) }
    }

    /// What a built-in file gives way to, now that `stored` has just been found in the host.
    fn replacement(&mut self, stored: TapeFile) -> Option<TapeFile> {
        let (name, _) = self.state.last_found.clone()?;
        // The tape that the program was built from may lie in the folder, and so may another game's.
        if files(self.state.built_in).any(|(_, file)| file == stored)
            || self.saver(&stored.bytes()) == Saver::Unknown && self.is_another_games(&name)
        {
            return None;
        } else if stored.data.is_none() {
            return Some(stored);
        }
        let alike = |tape: &[u8]| {
            let alike = |file: &TapeFile| slot(&file.header) == slot(&stored.header);
            files_on(tape).into_iter().filter(alike).map(|file| file.bytes()).collect()
        };
        files_on(&self.in_place_of_built_in(&name, stored.bytes(), alike)?).pop()
    }

    /// Whether the host's tape starts with a program that cannot run here.
    fn is_another_games(&mut self, name: &str) -> bool {
        let tape = self.board.session.host.read_tape(name).unwrap_or_default();
        files_on(&tape).first().is_some_and(|file| self.is_another_program(file))
    }

    fn is_another_program(&self, TapeFile { header, data }: &TapeFile) -> bool {
        header.kind == Kind::Program
            && !data.as_ref().is_some_and(|data| self.can_run(saved_program(header, data)))
    }

    fn loading_error(&mut self, cause: String) -> Halt {
        self.tape_failure(Report::TapeLoadingError, cause)
    }

    /// Plays the built-in tape as far as a file, if it is still to come.
    fn wind_to(&mut self, wanted: Wanted) -> Result<Option<TapeFile>> {
        let rest = self.state.built_in.get(self.board.reel.position..).unwrap_or_default();
        let Some((index, file)) = files(rest).find(|(_, file)| wanted.matches(&file.header)) else {
            return Ok(None);
        };
        self.board.reel.position += index + 2;
        rest[..index]
            .iter()
            .filter_map(|block| Header::read(block))
            .try_for_each(|header| self.announce(&header))?;
        Ok(Some(file))
    }

    fn announce(&mut self, header: &Header) -> Result<()> {
        Console::on(self.board).select_stream(-2)?;
        self.board.memory[SCR_CT] = 3;
        Console::on(self.board).print_codes(format!("\r{}: ", header.kind.title()).as_bytes())?;
        Console::on(self.board).print_codes(&header.name)
    }

    fn file_for(&self, name: &[u8]) -> String {
        file_name(self.board.model, name.trim_ascii_end())
    }

    /// Looks in the file of the wanted name, and then perhaps in the others. Like a tape, a search
    /// goes on from where the last one ended.
    fn find_in_host(&mut self, wanted: Wanted, looks_everywhere: bool) -> Option<TapeFile> {
        let own = wanted.name.map(|name| self.file_for(&name));
        let mut names = if looks_everywhere {
            self.board.session.host.tape_names().unwrap_or_default()
        } else {
            Vec::new()
        };
        names.retain(|name| {
            name.to_ascii_lowercase().ends_with(".tap") && Some(name) != own.as_ref()
        });
        let mut found = Vec::new();
        for name in own.iter().chain(&names) {
            let bytes = self.board.session.host.read_tape(name).unwrap_or_default();
            let blocks = tap::split(&bytes).0;
            let matching = files(&blocks).filter(|(_, file)| wanted.matches(&file.header));
            found.extend(matching.map(|(index, file)| ((name.clone(), index), file)));
            if wanted.name.is_some() && !found.is_empty() {
                break;
            }
        }
        // SAVE writes to the tape of the file's own name, so a copy on any other is older.
        let at_home = |name: &str, file: &TapeFile| self.file_for(&file.header.name) == name;
        let saved = found.iter().filter(|((name, _), file)| at_home(name, file));
        let saved: Vec<_> = saved.map(|(_, file)| slot(&file.header)).collect();
        found.retain(|((name, _), file)| {
            at_home(name, file) || !saved.contains(&slot(&file.header))
        });
        let (place, file) = found.into_iter().min_by_key(|(place, file)| {
            (
                self.is_another_program(file),
                Some(file.header.start) != wanted.start,
                self.state.last_found.as_ref() >= Some(place),
            )
        })?;
        self.state.last_found = Some(place);
        Some(file)
    }

    /// Adds to the host's file of this name, since a program and its CODE often share one.
    pub(super) fn store_file(&mut self, header: Header, data: &[u8]) -> Result<()> {
        let name = self.file_for(&header.name);
        let (replaced, file) = (slot(&header), header.file(data));
        // Without a stamp, a program that gives no sign would be read back as a Spectrum's.
        let mut stamped = file.clone();
        if header.kind == Kind::Program && self.board.model != Model::Spectrum {
            stamped.extend(tap::join(tap::stamp(self.board.model, 2)));
        }
        self.change_tape(&name, &replaced, &file, |old| spliced(old, &replaced, &stamped))?;
        self.state.saved.retain(|old| slot(old) != replaced);
        self.state.saved.push(header);
        Ok(())
    }
}
