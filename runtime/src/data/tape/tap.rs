//! The tapes of the colour machines. A block is a flag, its data and a parity byte, and a `.tap`
//! file is a row of blocks, each after its length.

use super::word_at;
use crate::spec::Model;

const HEADER_FLAG: u8 = 0;
const DATA_FLAG: u8 = 255;
const HEADER_BLOCK_LENGTH: usize = 19;
/// The first letter is the block's flag, which no LOAD asks for.
const STAMPS: [(Model, &[u8]); 3] = [
    (Model::Ts2068, b"bas2rs TS2068"),
    (Model::Spectrum, b"bas2rs Spectrum"),
    (Model::Spectrum128, b"bas2rs 128K"),
];

pub const NAME_LENGTH: usize = 10;
/// A header's line for a program that does not start by itself. Any greater means the same.
pub const NO_AUTO_START: u16 = 32768;
/// The most data that a `.tap` block's length leaves room for.
pub const MOST_DATA: usize = 65533;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Program,
    Numbers,
    Characters,
    Bytes,
}

impl Kind {
    /// As LOAD announces it.
    pub fn title(self) -> &'static str {
        match self {
            Kind::Program => "Program",
            Kind::Numbers => "Number array",
            Kind::Characters => "Character array",
            Kind::Bytes => "Bytes",
        }
    }
}

/// The block that announces a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: Kind,
    pub name: [u8; NAME_LENGTH],
    pub length: u16,
    /// A program's auto-start line, the address of bytes, or in the high byte an array's name.
    pub start: u16,
    /// The length of a program without its variables.
    pub text_length: u16,
}

impl Header {
    /// `None` unless the block starts with a header that has the right parity.
    pub fn read(block: &[u8]) -> Option<Header> {
        loaded(block, HEADER_FLAG, HEADER_BLOCK_LENGTH - 2)?;
        let kinds = [Kind::Program, Kind::Numbers, Kind::Characters, Kind::Bytes];
        // A long block of bytes may well start with zeros, which add up.
        if !is_header(block) && word_at(block, 12) == 0 {
            return None;
        }
        Some(Header {
            kind: *kinds.get(usize::from(block[1]))?,
            name: padded_name(&block[2..]),
            length: word_at(block, 12),
            start: word_at(block, 14),
            text_length: word_at(block, 16),
        })
    }

    /// The data of the block that follows this header, if it is whole.
    pub fn data<'a>(&self, block: &'a [u8]) -> Option<&'a [u8]> {
        loaded(block, DATA_FLAG, self.length.into())
    }

    /// The ROMs test both of the top two bits, and some disk systems set only the lower.
    pub fn auto_start(&self) -> Option<u16> {
        (self.start >> 14 == 0).then_some(self.start)
    }

    /// This header and its data, which is at most [`MOST_DATA`] bytes, as a `.tap` file.
    pub fn file(&self, data: &[u8]) -> Vec<u8> {
        let mut fields = vec![self.kind as u8];
        fields.extend(self.name);
        fields.extend([self.length, self.start, self.text_length].map(u16::to_le_bytes).concat());
        join([block(HEADER_FLAG, &fields), block(DATA_FLAG, data)])
    }
}

/// The ROM takes the bytes that it wants and then the parity, and never hears any more.
fn loaded(block: &[u8], flag: u8, length: usize) -> Option<&[u8]> {
    let heard = block.get(..length + 2)?;
    (heard[0] == flag && is_sound(heard)).then(|| &heard[1..=length])
}

/// Whether a block has a header's flag and length, sound or not.
pub fn is_header(block: &[u8]) -> bool {
    block.len() == HEADER_BLOCK_LENGTH && block[0] == HEADER_FLAG
}

pub fn is_sound(block: &[u8]) -> bool {
    parity(block) == 0
}

/// A name cut or padded to the length that a header holds.
pub fn padded_name(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '))
}

/// The whole blocks of a `.tap` file, and whether the file ends in the middle of another.
pub fn split(mut file: &[u8]) -> (Vec<&[u8]>, bool) {
    let mut blocks = Vec::new();
    while let [low, high, rest @ ..] = file {
        let length = u16::from_le_bytes([*low, *high]);
        let Some((block, rest)) = rest.split_at_checked(length.into()) else { break };
        if length > 0 {
            blocks.push(block);
        }
        file = rest;
    }
    (blocks, !file.is_empty())
}

/// Blocks as a `.tap` file.
pub fn join(blocks: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut file = Vec::new();
    for block in blocks {
        file.extend((block.as_ref().len() as u16).to_le_bytes());
        file.extend(block.as_ref());
    }
    file
}

/// The data with its flag and parity.
pub fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ parity(data)]].concat()
}

/// A block that names the machine of the `count` blocks before it. A ZX81's file needs none.
pub fn stamp(model: Model, count: u16) -> Option<Vec<u8>> {
    let (_, text) = STAMPS.iter().find(|stamp| stamp.0 == model)?;
    Some(block(text[0], &[&text[1..], &count.to_le_bytes()].concat()))
}

/// The machine and the count, if the block is a stamp.
pub fn read_stamp(block: &[u8]) -> Option<(Model, usize)> {
    STAMPS.iter().find_map(|&(model, text)| match *block.strip_prefix(text)? {
        [low, high, _parity] => Some((model, u16::from_le_bytes([low, high]).into())),
        _ => None,
    })
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}
