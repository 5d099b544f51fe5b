//! The 128K's RAM disk, laid out in its banks as the ROM has it, so that PEEK and snapshots agree.
//!
//! Five banks make one row of bytes. Files grow up from its start, each behind a header, and their
//! catalogue grows down from near its end.

use crate::data::tape::tap::{Header, Kind, NAME_LENGTH, padded_name};
use crate::data::tape::word_at;
use crate::hardware::Board;
use crate::hardware::board::paging::{BANK_SIZE, PAGED};
use crate::rom::console::Console;
use crate::spec::sysvars::spectrum128::{CATALOGUE, SFNEXT, SFSPACE};
use crate::spec::{Report, Result};

const BANKS: [u8; 5] = [1, 3, 4, 6, 7];
const HEADER_LENGTH: usize = 9;
/// A name; a start, a length and an end, of three bytes each; and a flag.
const ENTRY_LENGTH: usize = 20;
const FIRST_ENTRY: usize = 4 * BANK_SIZE + (CATALOGUE - PAGED) as usize;
/// The catalogue must stay in its bank.
const MOST_FILES: usize = (CATALOGUE - PAGED) as usize / ENTRY_LENGTH;
const CYCLES_A_BYTE: u32 = 49;
const CYCLES_A_FILE: u32 = 9_000;

struct File {
    name: [u8; NAME_LENGTH],
    /// Its header and its data.
    bytes: Vec<u8>,
}

pub(crate) struct RamDisk<'a> {
    board: &'a mut Board,
    /// Oldest first.
    files: Vec<File>,
}

/// An offset as the catalogue has it: an address, and an index into `BANKS`.
fn place(offset: usize) -> [u8; 3] {
    let [low, high] = (PAGED + (offset % BANK_SIZE) as u16).to_le_bytes();
    [low, high, (offset / BANK_SIZE) as u8]
}

impl<'a> RamDisk<'a> {
    pub(crate) fn open(board: &'a mut Board) -> RamDisk<'a> {
        board.page_first_bank();
        board.clock.spend(CYCLES_A_FILE);
        let mut disk = Vec::new();
        BANKS.into_iter().for_each(|bank| disk.extend(&*board.ports.paging.bank(bank)));
        let count = usize::from(CATALOGUE.saturating_sub(board.memory.word(SFNEXT))) / ENTRY_LENGTH;
        let (mut files, mut start) = (Vec::new(), 0);
        for index in 0..count.min(MOST_FILES) {
            let entry = &disk[FIRST_ENTRY - index * ENTRY_LENGTH..];
            let length = usize::from(word_at(entry, 13)) + (usize::from(entry[15]) << 16);
            // A program may have POKEd anything into the catalogue.
            let bytes = disk[..FIRST_ENTRY].get(start..start + length).unwrap_or_default().to_vec();
            start += bytes.len();
            files.push(File { name: padded_name(entry), bytes });
        }
        RamDisk { board, files }
    }

    fn find(&self, name: &[u8]) -> Result<usize> {
        let found = self.files.iter().position(|file| file.name == padded_name(name));
        found.ok_or(Report::FileDoesNotExist.into())
    }

    fn charge(&mut self, bytes: usize) {
        self.board.clock.spend(CYCLES_A_BYTE * bytes as u32);
    }

    pub(super) fn save(mut self, header: Header, data: &[u8]) -> Result<()> {
        if self.find(&header.name).is_ok() {
            return Err(Report::FileAlreadyExists.into());
        }
        let words = match header.kind {
            Kind::Program => [self.board.model.program_start(), header.text_length, header.start],
            Kind::Numbers | Kind::Characters => [0, header.start >> 8, 0],
            Kind::Bytes => [header.start, 0, 0],
        };
        let mut bytes = vec![header.kind as u8];
        bytes.extend([header.length].into_iter().chain(words).flat_map(u16::to_le_bytes));
        bytes.extend(data);
        self.files.push(File { name: header.name, bytes });
        self.store()?;
        self.charge(data.len());
        Ok(())
    }

    pub(super) fn load(mut self, name: &[u8], kind: Kind) -> Result<(Header, Vec<u8>)> {
        let File { name, bytes } = self.files.swap_remove(self.find(name)?);
        let (head, data) = bytes.split_at_checked(HEADER_LENGTH).ok_or(Report::WrongFileType)?;
        if head[0] != kind as u8 {
            return Err(Report::WrongFileType.into());
        }
        self.charge(data.len());
        let start = word_at(head, if kind == Kind::Program { 7 } else { 3 });
        let (length, text_length) = (word_at(head, 1), word_at(head, 5));
        Ok((Header { kind, name, length, start, text_length }, data.to_vec()))
    }

    /// `ERASE !`.
    pub(crate) fn erase(mut self, name: &[u8]) -> Result<()> {
        if !(1..=NAME_LENGTH).contains(&name.len()) {
            return Err(Report::InvalidName.into());
        }
        let index = self.find(name)?;
        self.files.remove(index);
        self.charge(self.files[index..].iter().map(|file| file.bytes.len()).sum());
        self.store()
    }

    /// `CAT !`.
    pub(crate) fn catalogue(mut self) -> Result<()> {
        self.files.sort_by_key(|file| file.name);
        let mut console = Console::on(self.board);
        console.select_stream(2)?;
        self.files
            .iter()
            .try_for_each(|file| console.print_codes(&[&file.name[..], b"\r"].concat()))
    }

    /// Writes the files and their catalogue back, or gives report 4.
    fn store(&mut self) -> Result<()> {
        let used: usize = self.files.iter().map(|file| file.bytes.len() + ENTRY_LENGTH).sum();
        let free = FIRST_ENTRY.checked_sub(used).filter(|_| self.files.len() <= MOST_FILES);
        let free = free.ok_or(Report::OutOfMemory)?;
        let mut start = 0;
        for (index, File { name, bytes }) in std::mem::take(&mut self.files).into_iter().enumerate()
        {
            let (length, end) = ((bytes.len() as u32).to_le_bytes(), start + bytes.len());
            let entry = [&name[..], &place(start), &length[..3], &place(end), &[0]].concat();
            self.write(start, &bytes);
            self.write(FIRST_ENTRY - index * ENTRY_LENGTH, &entry);
            start = end;
        }
        self.board.memory.set_word(SFNEXT, CATALOGUE - (used - start) as u16);
        self.board.memory.write(SFSPACE, &(free as u32).to_le_bytes()[..3]);
        Ok(())
    }

    fn write(&mut self, mut offset: usize, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let room =
                &mut self.board.ports.paging.bank(BANKS[offset / BANK_SIZE])[offset % BANK_SIZE..];
            let length = room.len().min(bytes.len());
            room[..length].copy_from_slice(&bytes[..length]);
            (offset, bytes) = (offset + length, &bytes[length..]);
        }
    }
}
