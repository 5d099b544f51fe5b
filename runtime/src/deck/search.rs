//! Where a colour machine's LOAD looks: the rest of the program's own tape, which is built in, and
//! the `.tap` files that the host holds.

use super::Cassette;
use super::file_name;
use crate::display::Display;
use crate::model::sysvars::SCR_CT;
use crate::report::{Halt, Report, Result};
use crate::tape::tap::{self, Header, Kind};

/// A header and its data.
#[derive(Clone, PartialEq)]
pub(super) struct TapeFile {
    pub header: Header,
    /// `None` if the block is missing or damaged.
    pub data: Option<Vec<u8>>,
}

/// The header that a statement is looking for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub kind: Kind,
    /// `None` for `""`.
    pub name: Option<[u8; tap::NAME_LENGTH]>,
    /// The header's `start`, to choose among the host's files of one name.
    pub start: Option<u16>,
}

impl TapeFile {
    /// As a `.tap` file by itself.
    fn bytes(&self) -> Vec<u8> {
        self.header.file(self.data.as_deref().unwrap_or_default())
    }
}

impl Wanted {
    fn matches(&self, header: &Header) -> bool {
        header.kind == self.kind && self.name.is_none_or(|name| name == header.name)
    }

    fn named_as(self, header: &Header) -> Wanted {
        Wanted { name: Some(header.name), start: self.start.or(Some(header.start)), ..self }
    }
}

/// What a save has in common with the one that it replaces.
fn slot(header: &Header) -> Vec<u8> {
    let start = if header.kind == Kind::Program { 0 } else { header.start };
    [&[header.kind as u8][..], &header.name, &start.to_le_bytes()].concat()
}

/// Each file among these blocks, after the index of its header.
fn files(blocks: &[&[u8]]) -> impl Iterator<Item = (usize, TapeFile)> {
    blocks.iter().enumerate().filter_map(|(index, block)| {
        let header = Header::read(block)?;
        let data = blocks.get(index + 1).and_then(|block| header.data(block)).map(<[u8]>::to_vec);
        Some((index, TapeFile { header, data }))
    })
}

impl Cassette<'_> {
    /// Finds a file and prints its name. What was saved goes before what is built in.
    pub(super) fn find_file(&mut self, wanted: Wanted) -> Result<(Header, Vec<u8>)> {
        let built_in = self.deck.built_in;
        let just_saved = self.deck.saved.iter().rfind(|header| wanted.matches(header));
        let just_saved = just_saved.map(|header| Wanted { name: Some(header.name), ..wanted });
        let mut found = just_saved.and_then(|wanted| self.find_in_host(wanted, false));
        if found.is_none() {
            found = self.wind_to(wanted)?.map(|own| {
                let newer = self.find_in_host(wanted.named_as(&own.header), false);
                newer.and_then(|newer| self.replacement(newer)).unwrap_or(own)
            });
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
        self.note_loading(found.as_ref().and_then(|file| file.data.as_deref()));
        let Some(TapeFile { header, data }) = found else {
            let name = wanted
                .name
                .map_or("any tape".into(), |name| self.file_for(&name) + " or any other tape");
            return Err(self.loading_error(format!(
                "what the program asks for is not on {name}, or is damaged"
            )));
        };
        self.announce(&header)?;
        Display::on(self).print_code(b'\r')?;
        let damaged = format!("{} is damaged", self.file_for(&header.name));
        Ok((header, data.ok_or_else(|| self.loading_error(damaged))?))
    }

    /// What a built-in file gives way to, now that `stored` has just been found in the host.
    fn replacement(&mut self, stored: TapeFile) -> Option<TapeFile> {
        // The tape that the program was built from may lie in the folder.
        if files(self.deck.built_in).any(|(_, file)| file == stored) {
            return None;
        } else if stored.data.is_none() {
            return Some(stored);
        }
        let alike = |tape: &[u8]| {
            let blocks = tap::split(tape).0;
            let alike =
                files(&blocks).filter(|(_, file)| slot(&file.header) == slot(&stored.header));
            alike.map(|(_, file)| file.bytes()).collect()
        };
        let (name, _) = self.deck.last_found.clone()?;
        let tape = self.in_place_of_built_in(&name, stored.bytes(), alike)?;
        files(&tap::split(&tape).0).next().map(|(_, file)| file)
    }

    fn loading_error(&mut self, cause: String) -> Halt {
        self.tape_failure(Report::TapeLoadingError, cause)
    }

    /// Plays the built-in tape as far as a file, if it is still to come.
    fn wind_to(&mut self, wanted: Wanted) -> Result<Option<TapeFile>> {
        let rest = self.deck.built_in.get(self.board.reel.position..).unwrap_or_default();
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
        Display::on(self).select_stream(-2)?;
        self.memory[SCR_CT] = 3;
        Display::on(self).print_codes(match header.kind {
            Kind::Program => b"\rProgram: ",
            Kind::Numbers => b"\rNumber array: ",
            Kind::Characters => b"\rCharacter array: ",
            Kind::Bytes => b"\rBytes: ",
        })?;
        Display::on(self).print_codes(&header.name)
    }

    fn file_for(&self, name: &[u8]) -> String {
        file_name(self.model, name.trim_ascii_end())
    }

    /// Looks in the file of the wanted name, and then perhaps in the others. Like a tape, a search
    /// goes on from where the last one ended.
    fn find_in_host(&mut self, wanted: Wanted, looks_everywhere: bool) -> Option<TapeFile> {
        let own = wanted.name.map(|name| self.file_for(&name));
        let mut names = if looks_everywhere {
            self.session.host.tape_names().unwrap_or_default()
        } else {
            Vec::new()
        };
        names.retain(|name| {
            name.to_ascii_lowercase().ends_with(".tap") && Some(name) != own.as_ref()
        });
        let mut found = Vec::new();
        for name in own.iter().chain(&names) {
            let bytes = self.session.host.read_tape(name).unwrap_or_default();
            let blocks = tap::split(&bytes).0;
            let matching = files(&blocks).filter(|(_, file)| wanted.matches(&file.header));
            found.extend(matching.map(|(index, file)| ((name.clone(), index), file)));
            if wanted.name.is_some() && !found.is_empty() {
                break;
            }
        }
        let (place, file) =
            found.into_iter().min_by_key(|(place, TapeFile { header, data })| {
                let text = data.as_ref().and_then(|data| data.get(..header.text_length.into()));
                let cannot_run = header.kind == Kind::Program
                    && text.and_then(|text| self.compiled_as(text)).is_none();
                (
                    cannot_run,
                    Some(header.start) != wanted.start,
                    self.deck.last_found.as_ref() >= Some(place),
                )
            })?;
        self.deck.last_found = Some(place);
        Some(file)
    }

    /// Adds to the host's file of this name, since a program and its CODE often share one.
    pub(super) fn store_file(&mut self, header: Header, data: &[u8]) -> Result<()> {
        let name = self.file_for(&header.name);
        let old = self.session.host.read_tape(&name).unwrap_or_default();
        let blocks = tap::split(&old).0;
        let is_replaced = |old: &Header| slot(old) == slot(&header);
        let replaced = files(&blocks).find(|(_, file)| is_replaced(&file.header));
        let (from, to) = replaced.map_or((blocks.len(), blocks.len()), |(index, file)| {
            (index, index + 1 + usize::from(file.data.is_some()))
        });
        let sound =
            |blocks: &[&[u8]]| tap::join(blocks.iter().filter(|block| tap::is_sound(block)));
        let new = [sound(&blocks[..from]), header.file(data), sound(&blocks[to..])].concat();
        if let Err(error) = self.session.host.write_tape(&name, &new) {
            return Err(self.tape_failure(Report::InvalidDevice, error.to_string()));
        }
        self.sign(&slot(&header), &header.file(data));
        self.deck.saved.retain(|old| !is_replaced(old));
        self.deck.saved.push(header);
        Ok(())
    }
}
