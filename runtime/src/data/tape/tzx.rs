//! The `.tzx` container: its kinds of block, and the ROM's timings in cycles.

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// It follows the signature.
pub const VERSION: &[u8] = &[1, 20];

pub const STANDARD: u8 = 0x10;
pub const TURBO: u8 = 0x11;
pub const TONE: u8 = 0x12;
pub const PULSES: u8 = 0x13;
pub const PURE_DATA: u8 = 0x14;
pub const DIRECT: u8 = 0x15;
pub const SQUARE_WAVE: u8 = 0x18;
pub const GENERALISED: u8 = 0x19;
pub const PAUSE: u8 = 0x20;
pub const JUMP: u8 = 0x23;
pub const LOOP_START: u8 = 0x24;
pub const LOOP_END: u8 = 0x25;
pub const CALL: u8 = 0x26;
pub const RETURN: u8 = 0x27;
pub const SET_LEVEL: u8 = 0x2B;
pub const HARDWARE: u8 = 0x33;
pub const CUSTOM: u8 = 0x35;
/// The kind of a hardware list's item that names a machine.
pub const COMPUTER: u8 = 0;

pub const PAUSE_MILLISECONDS: u16 = 1000;
/// The pulses of the ROM's leader, and of its 0 and its 1.
pub const ROM_LEADER: u16 = 2168;
pub const ROM_BITS: [u16; 2] = [855, 1710];

/// A header has a longer leader than data.
pub fn leader_pulses(block: &[u8]) -> usize {
    if block.first().is_some_and(|&flag| flag < 128) { 8063 } else { 3223 }
}

pub fn standard_block(block: &[u8]) -> Vec<u8> {
    let fields = [PAUSE_MILLISECONDS, block.len() as u16].map(u16::to_le_bytes);
    [&[STANDARD], fields.as_flattened(), block].concat()
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub id: u8,
    /// The fields whose length is fixed.
    pub head: &'a [u8],
    pub body: &'a [u8],
}

/// A number of any width, with its low byte first.
pub fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The next block, and whether the file has all of its body.
pub fn take_block<'a>(file: &mut &'a [u8]) -> Option<(Block<'a>, bool)> {
    let (&id, bytes) = file.split_first()?;
    // The bytes before the count, the count's own width, and the size of what it counts.
    let (fixed, width, unit) = match id {
        STANDARD => (2, 2, 1),
        TURBO => (15, 3, 1),
        TONE => (4, 0, 0),
        PULSES => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        DIRECT => (5, 3, 1),
        PAUSE | JUMP | LOOP_START => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | LOOP_END | RETURN => (0, 0, 0),
        CALL => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        HARDWARE => (0, 1, 3),
        0x34 => (8, 0, 0),
        CUSTOM => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        _ => (0, 4, 1),
    };
    let length = little_endian(bytes.get(fixed..fixed + width)?).checked_mul(unit)?;
    let rest = &bytes[fixed + width..];
    let body;
    (body, *file) = rest.split_at(length.min(rest.len()));
    Some((Block { id, head: &bytes[..fixed], body }, body.len() == length))
}
