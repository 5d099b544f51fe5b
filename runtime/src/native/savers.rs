//! The record, beside the tapes, of which program saved what.
//!
//! A row is checksums in hexadecimal: of what was saved, of its slot, of the program's name and
//! built-in blocks, and of a sample of its lines. A row that is lost leaves a saver unknown.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use crc32fast::hash;

use super::{files, tapes};
use crate::machine::Program;
use crate::tape::savers::{Saver, Savers};
use crate::tape::tap::{Header, Kind};
use crate::tape::whole_lines;

const RECORD: &str = ".bas2rs-savers";
const SAMPLED_LINES: usize = 16;

pub(super) struct SaverRecord {
    folder: PathBuf,
    /// Of the program's name and its built-in blocks other than programs.
    tape: u32,
    /// Of each line that was compiled, without its number. In order, so the first are a fair sample.
    lines: Vec<u32>,
}

impl SaverRecord {
    pub(super) fn new(folder: &Path, program: &Program) -> SaverRecord {
        let data = program.tape.windows(2).filter_map(|pair| {
            Header::read(pair[0]).filter(|header| header.kind != Kind::Program).map(|_| pair[1])
        });
        let tape = hash(&data.chain([program.name.as_bytes()]).collect::<Vec<_>>().concat());
        let texts = program.sequels.iter().map(|sequel| sequel.text).chain([program.text]);
        let mut lines: Vec<_> = texts.flat_map(whole_lines).map(|line| hash(&line[2..])).collect();
        lines.sort_unstable();
        lines.dedup();
        SaverRecord { folder: folder.to_owned(), tape, lines }
    }

    /// A program is still itself after an edit that leaves half of its lines.
    fn is_own(&self, row: &[u32]) -> bool {
        let [_, _, tape, sample @ ..] = row else { return false };
        let kept = sample.iter().filter(|line| self.lines.binary_search(line).is_ok()).count();
        *tape == self.tape && kept * 2 >= sample.len()
    }

    fn add(&self, slot: u32, content: u32) -> io::Result<()> {
        let mut file = File::options();
        let mut file = file.read(true).write(true).create(true).open(self.folder.join(RECORD))?;
        file.lock().ok();
        let mut rows = rows(&io::read_to_string(&file).unwrap_or_default());
        rows.retain(|row| !(self.is_own(row) && row[1] == slot));
        let sample = &self.lines[..self.lines.len().min(SAMPLED_LINES)];
        rows.push([&[content, slot, self.tape], sample].concat());
        let words = |row: &Vec<u32>| row.iter().map(|sum| format!("{sum:08x}")).collect::<Vec<_>>();
        let text: String = rows.iter().map(|row| words(row).join(" ") + "\n").collect();
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }
}

fn rows(text: &str) -> Vec<Vec<u32>> {
    let row = |row: &str| row.split(' ').map(|sum| u32::from_str_radix(sum, 16).ok()).collect();
    text.lines().filter_map(row).collect()
}

impl Savers for SaverRecord {
    fn sign(&self, slot: &[u8], content: &[u8]) {
        // The save itself is safe.
        self.add(hash(slot), hash(content)).ok();
    }

    fn saver(&self, content: &[u8]) -> Saver {
        let mut rows = rows(&fs::read_to_string(self.folder.join(RECORD)).unwrap_or_default());
        let content = hash(content);
        rows.retain(|row| row[0] == content);
        match rows.iter().any(|row| self.is_own(row)) {
            true => Saver::This,
            false if rows.is_empty() => Saver::Unknown,
            false => Saver::Another,
        }
    }

    fn backups(&self, name: &str) -> Vec<Vec<u8>> {
        let paths = tapes::backup_paths(&self.folder, name).take_while(|path| path.is_file());
        paths.flat_map(|path| files::read(&path)).collect()
    }
}
