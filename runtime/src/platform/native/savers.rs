//! The record, beside the tapes, of which program saved what. Its lock makes games take turns to
//! save.
//!
//! A row is `v2` and checksums in hexadecimal: of what was saved, of its slot, of the program's name
//! and built-in blocks, and of a sample of its statements. A row without the `v2` is of the first
//! version, and samples whole lines. A row that is lost leaves a saver unknown.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use crc32fast::hash;

use super::{files, tapes};
use crate::data::tape::savers::{Saver, Savers};
use crate::data::tape::tap::{Header, Kind};
use crate::data::whole_lines;
use crate::machine::Program;
use crate::rom::tape::signature::Signature;

const RECORD: &str = ".bas2rs-savers";
const VERSION_MARK: &str = "v2 ";

pub(super) struct SaverRecord {
    folder: PathBuf,
    program: &'static Program,
}

struct Row {
    samples_lines: bool,
    content: u32,
    slot: u32,
    origin: u32,
    sample: Vec<u32>,
}

impl Row {
    fn parse(row: &str) -> Option<Row> {
        let words = row.trim_start_matches(VERSION_MARK).split(' ');
        let sums: Vec<_> =
            words.map(|sum| u32::from_str_radix(sum, 16).ok()).collect::<Option<_>>()?;
        let (&[content, slot, origin], sample) = sums.split_first_chunk()?;
        let samples_lines = !row.starts_with(VERSION_MARK);
        Some(Row { samples_lines, content, slot, origin, sample: sample.to_vec() })
    }

    fn text(&self) -> String {
        let sums = [&[self.content, self.slot, self.origin], &self.sample[..]].concat();
        let words: Vec<_> = sums.iter().map(|sum| format!("{sum:08x}")).collect();
        let mark = if self.samples_lines { "" } else { VERSION_MARK };
        format!("{mark}{}\n", words.join(" "))
    }
}

/// What tells this program's rows from the others.
struct Identity {
    /// Of the program's name and its built-in blocks other than programs.
    origin: u32,
    statements: Signature,
    lines: Signature,
}

impl Identity {
    fn of(program: &Program) -> Identity {
        let data = program.tape.windows(2).filter_map(|pair| {
            let is_data = Header::read(pair[0])?.kind != Kind::Program;
            if is_data { Some(pair[1]) } else { None }
        });
        let lines = program.texts().flat_map(whole_lines);
        Identity {
            origin: hash(&data.chain([program.name.as_bytes()]).collect::<Vec<_>>().concat()),
            statements: Signature::of(program.model, program.texts()),
            lines: Signature::new(lines.map(|line| hash(&line[2..]))),
        }
    }

    fn owns(&self, row: &Row) -> bool {
        let signature = if row.samples_lines { &self.lines } else { &self.statements };
        row.origin == self.origin && signature.likeness(&row.sample).is_some()
    }
}

impl SaverRecord {
    pub(super) fn new(folder: &Path, program: &'static Program) -> SaverRecord {
        SaverRecord { folder: folder.to_owned(), program }
    }

    /// Waits for any other game that is saving. The lock lasts as long as the file is open.
    fn locked(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join(RECORD);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        // Another user's record can still be locked.
        let record = opened.or_else(|_| File::open(&path))?;
        // Some file systems have no locks.
        record.lock().ok();
        Ok(record)
    }

    fn sign(&self, mut record: &File, slot: u32, content: u32) -> io::Result<()> {
        let identity = Identity::of(self.program);
        let mut rows = rows(record);
        rows.retain(|row| !(identity.owns(row) && row.slot == slot));
        let sample = identity.statements.sample().to_vec();
        rows.push(Row { samples_lines: false, content, slot, origin: identity.origin, sample });
        let text: String = rows.iter().map(Row::text).collect();
        record.rewind()?;
        record.write_all(text.as_bytes())?;
        record.set_len(text.len() as u64)
    }
}

fn rows(record: &File) -> Vec<Row> {
    io::read_to_string(record).unwrap_or_default().lines().filter_map(Row::parse).collect()
}

impl Savers for SaverRecord {
    fn save(
        &self,
        slot: &[u8],
        content: &[u8],
        write: &mut dyn FnMut() -> io::Result<()>,
    ) -> io::Result<()> {
        let record = self.locked();
        write()?;
        // The save itself is safe, whatever becomes of its row.
        if let Ok(record) = record {
            self.sign(&record, hash(slot), hash(content)).ok();
        }
        Ok(())
    }

    fn saver(&self, content: &[u8]) -> Saver {
        let Ok(record) = File::open(self.folder.join(RECORD)) else { return Saver::Unknown };
        record.lock_shared().ok();
        let (mut rows, content) = (rows(&record), hash(content));
        rows.retain(|row| row.content == content);
        if rows.is_empty() {
            return Saver::Unknown;
        }
        let identity = Identity::of(self.program);
        if rows.iter().any(|row| identity.owns(row)) { Saver::This } else { Saver::Another }
    }

    fn backups(&self, name: &str) -> Vec<Vec<u8>> {
        tapes::backups(&self.folder, name).iter().flat_map(|path| files::read(path)).collect()
    }
}
