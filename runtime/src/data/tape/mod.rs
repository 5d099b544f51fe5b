//! The `.tap`, `.tzx` and `.p` file formats, which the transpiler reads and both crates write, and what
//! passes between them of a snapshot.

pub(crate) mod files;
pub mod p;
pub(crate) mod savers;
pub mod snapshot;
pub mod tap;
pub mod tzx;

pub(crate) fn word_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// A program's lines once MERGE has added `new` ones, each in place of any of the same number.
pub fn merged_lines<T>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    number: impl Fn(&T) -> u16,
) -> Vec<T> {
    let (mut old, mut lines) = (old.into_iter().peekable(), Vec::new());
    for line in new {
        lines.extend(std::iter::from_fn(|| old.next_if(|old| number(old) < number(&line))));
        old.next_if(|old| number(old) == number(&line));
        lines.push(line);
    }
    lines.extend(old);
    lines
}

/// Each line with its header.
pub(crate) fn whole_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let &[_, _, low, high] = text.first_chunk()?;
        let whole;
        (whole, text) =
            text.split_at(text.len().min(4 + usize::from(u16::from_le_bytes([low, high]))));
        Some(whole)
    })
}

pub(crate) fn line_number(whole_line: &[u8]) -> u16 {
    u16::from_be_bytes([whole_line[0], whole_line[1]])
}

/// FNV-1a.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(2_166_136_261, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(16_777_619))
}
