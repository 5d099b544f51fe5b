//! The `.tap` and `.p` file formats, which the transpiler reads and both crates write.

pub mod p;
pub mod tap;

fn word_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
