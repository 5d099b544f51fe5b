//! The special codes of the TS2068 and the Spectrum. Those up to ENTER are also keys.

/// PRINT's comma. As a key it is CAPS LOCK.
pub const COLUMN: u8 = 6;
pub const EDIT: u8 = 7;
pub const LEFT: u8 = 8;
pub const RIGHT: u8 = 9;
pub const DOWN: u8 = 10;
pub const DELETE: u8 = 12;
pub const ENTER: u8 = 13;
/// As a key, both shifts together, which lead to the keywords.
pub const EXTEND: u8 = 14;
pub const INK: u8 = 16;
pub const PAPER: u8 = 17;
pub const FLASH: u8 = 18;
pub const BRIGHT: u8 = 19;
pub const INVERSE: u8 = 20;
pub const OVER: u8 = 21;
pub const AT: u8 = 22;
pub const TAB: u8 = 23;

pub const FIRST_BLOCK: u8 = 128;
/// The first user-defined graphic.
pub const FIRST_GRAPHIC: u8 = 144;
/// On a 128K, the last two graphics are SPECTRUM and PLAY.
pub const FIRST_128K_KEYWORD: u8 = 163;
pub const FIRST_KEYWORD: u8 = 165;
pub const GRAPHICS: u8 = FIRST_KEYWORD - FIRST_GRAPHIC;
