//! The control codes of the TS2068 and the Spectrum. Those up to ENTER are also keys.

/// PRINT's comma. As a key it is CAPS LOCK.
pub(super) const COLUMN: u8 = 6;
pub(super) const EDIT: u8 = 7;
pub(super) const LEFT: u8 = 8;
pub(super) const RIGHT: u8 = 9;
pub(super) const DOWN: u8 = 10;
pub(super) const DELETE: u8 = 12;
pub(super) const ENTER: u8 = 13;
/// As a key, both shifts together, which lead to the keywords.
pub(super) const EXTEND: u8 = 14;
pub(super) const INK: u8 = 16;
pub(super) const PAPER: u8 = 17;
pub(super) const FLASH: u8 = 18;
pub(super) const BRIGHT: u8 = 19;
pub(super) const INVERSE: u8 = 20;
pub(super) const OVER: u8 = 21;
pub(super) const AT: u8 = 22;
pub(super) const TAB: u8 = 23;

pub(super) const FIRST_BLOCK: u8 = 128;
pub(super) const FIRST_GRAPHIC: u8 = 144;
pub(super) const FIRST_KEYWORD: u8 = 165;
