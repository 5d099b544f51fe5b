//! Strings that exist only while an expression is worked out.

use super::bytes::copy;
use crate::data::number::Digits;
use crate::spec::{Model, notation};
use std::cell::Cell;
use std::ops::Deref;

/// More than a row of the screen, so that most strings never allocate.
const INLINE_CAPACITY: usize = 38;
const INLINE_BYTES: usize = INLINE_CAPACITY.next_multiple_of(8);

thread_local! {
    static WORKSPACE: Cell<usize> = const { Cell::new(0) };
}

/// The bytes that the ROM's workspace would hold for the long joins that are still in use.
pub(crate) fn workspace_in_use() -> usize {
    WORKSPACE.get()
}

/// A string that is no variable, such as the result of `+`. It derefs to its codes.
#[derive(Clone)]
pub struct Temp(Storage);

/// The tag and the length are `u32`, so that in a `Result` a `Halt` lies just where the length does.
/// Otherwise a move would copy the fields in pieces, and reading one would stall.
#[derive(Clone)]
#[repr(u32)]
enum Storage {
    Short { length: u32, bytes: [u8; INLINE_BYTES] },
    Long(Long),
}

struct Long {
    bytes: Vec<u8>,
    /// Its share of `WORKSPACE`.
    workspace: usize,
}

impl Clone for Long {
    fn clone(&self) -> Long {
        Long { bytes: self.bytes.clone(), workspace: 0 }
    }
}

impl Drop for Long {
    fn drop(&mut self) {
        WORKSPACE.set(WORKSPACE.get().saturating_sub(self.workspace));
    }
}

/// BASIC's `+` on strings.
#[inline]
pub fn join(parts: &[&[u8]]) -> Temp {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    if length > INLINE_CAPACITY {
        return join_long(parts);
    }
    let mut bytes = [0; INLINE_BYTES];
    let mut end = 0;
    for part in parts {
        copy(&mut bytes[end..end + part.len()], part);
        end += part.len();
    }
    Temp(Storage::Short { length: length as u32, bytes })
}

fn join_long(parts: &[&[u8]]) -> Temp {
    // The ROM keeps the result of every `+` until the statement ends.
    let results = parts.iter().scan(0, |length, part| {
        *length += part.len();
        Some(*length)
    });
    let workspace = results.skip(1).sum();
    WORKSPACE.set(WORKSPACE.get() + workspace);
    Temp(Storage::Long(Long { bytes: parts.concat(), workspace }))
}

/// Room for the codes of text in the notation. It lends them, since a copy would stall on bytes
/// that were stored one by one.
pub(crate) struct Encoder {
    short: [u8; INLINE_CAPACITY],
    long: Vec<u8>,
}

impl Encoder {
    #[inline]
    pub(crate) fn new() -> Encoder {
        Encoder { short: [0; INLINE_CAPACITY], long: Vec::new() }
    }

    #[inline]
    pub(crate) fn encode(&mut self, model: Model, text: &str) -> &[u8] {
        if let Some(codes) = self.short.get_mut(..text.len())
            && notation::encode_letters(model, text, codes)
        {
            return &self.short[..text.len()];
        }
        let length = notation::encode(model, text, &mut self.short);
        self.short.get(..length).unwrap_or_else(|| {
            self.long.resize(length, 0);
            notation::encode(model, text, &mut self.long);
            &self.long
        })
    }
}

impl Temp {
    /// The first `length` of these bytes. Copying them all is quicker than copying so many.
    #[inline]
    pub(crate) fn start_of<const ALL: usize>(all: [u8; ALL], length: usize) -> Temp {
        let mut bytes = [0; INLINE_BYTES];
        bytes[..ALL].copy_from_slice(&all);
        Temp(Storage::Short { length: length as u32, bytes })
    }
}

impl From<Digits> for Temp {
    #[inline]
    fn from(digits: Digits) -> Temp {
        Temp::start_of(digits.bytes, digits.len())
    }
}

impl Default for Temp {
    fn default() -> Temp {
        join(&[])
    }
}

impl Deref for Temp {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Short { length, bytes } => &bytes[..*length as usize],
            Storage::Long(long) => &long.bytes,
        }
    }
}

impl From<&[u8]> for Temp {
    #[inline]
    fn from(bytes: &[u8]) -> Temp {
        join(&[bytes])
    }
}

impl<const LENGTH: usize> From<&[u8; LENGTH]> for Temp {
    #[inline]
    fn from(bytes: &[u8; LENGTH]) -> Temp {
        join(&[bytes])
    }
}
