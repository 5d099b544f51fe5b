//! The files on a `.tap`: each a header and its data.

use super::tap::{self, Header, Kind};

#[derive(Clone, PartialEq)]
pub(crate) struct TapeFile {
    pub header: Header,
    /// `None` if the block is missing or damaged.
    pub data: Option<Vec<u8>>,
}

impl TapeFile {
    /// As a `.tap` file by itself.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.header.file(self.data.as_deref().unwrap_or_default())
    }
}

/// What a save has in common with the one that it replaces.
pub(crate) fn slot(header: &Header) -> Vec<u8> {
    let start = if header.kind == Kind::Program { 0 } else { header.start };
    [&[header.kind as u8][..], &header.name, &start.to_le_bytes()].concat()
}

/// Each file among these blocks, after the index of its header.
pub(crate) fn files(blocks: &[&[u8]]) -> impl Iterator<Item = (usize, TapeFile)> {
    blocks.iter().enumerate().filter_map(|(index, block)| {
        let header = Header::read(block)?;
        let data = blocks.get(index + 1).and_then(|block| header.data(block)).map(<[u8]>::to_vec);
        Some((index, TapeFile { header, data }))
    })
}

pub(crate) fn files_on(tape: &[u8]) -> Vec<TapeFile> {
    files(&tap::split(tape).0).map(|(_, file)| file).collect()
}

/// The tape with the bytes `new` in place of its first file in this slot, or else at its end.
/// Damaged blocks are left out.
pub(crate) fn spliced(tape: &[u8], replaced: &[u8], new: &[u8]) -> Vec<u8> {
    let blocks = tap::split(tape).0;
    let (from, mut to) = match files(&blocks).find(|(_, file)| slot(&file.header) == replaced) {
        Some((index, file)) => (index, index + 1 + usize::from(file.data.is_some())),
        None => (blocks.len(), blocks.len()),
    };
    // A stamp for this file alone goes with it.
    let stamp = blocks.get(to).and_then(|block| tap::read_stamp(block));
    to += usize::from(stamp.is_some_and(|(_, count)| count == to - from));
    let sound = |blocks: &[&[u8]]| tap::join(blocks.iter().filter(|block| tap::is_sound(block)));
    [&sound(&blocks[..from]), new, &sound(&blocks[to..])].concat()
}
