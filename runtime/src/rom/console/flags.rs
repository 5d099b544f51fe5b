//! The single bits of the system variables that steer printing.

use crate::hardware::Memory;
use crate::spec::sysvars::{FLAGS, FLAGS2, P_FLAG, TV_FLAG, zx81};

#[derive(Clone, Copy)]
pub(super) struct Flag {
    address: u16,
    pub mask: u8,
}

const fn bit(number: u8, address: u16) -> Flag {
    Flag { address, mask: 1 << number }
}

/// A keyword needs no space before it.
pub(super) const AFTER_SPACE: Flag = bit(0, FLAGS);
pub(super) const TO_PRINTER: Flag = bit(1, FLAGS);
/// The TS2068 shows codes 12, 123, 125 and 127 as characters, not as its own keywords.
pub(super) const PLAIN_CHARACTERS: Flag = bit(4, FLAGS);
/// The same bit, on a 128K.
pub(super) const IN_128_BASIC: Flag = PLAIN_CHARACTERS;
pub(super) const PRINTER_BUFFER_USED: Flag = bit(1, FLAGS2);
pub(super) const CAPS_LOCK: Flag = bit(3, FLAGS2);
pub(super) const KEYBOARD_CHANNEL: Flag = bit(4, FLAGS2);
pub(super) const TO_LOWER_SCREEN: Flag = bit(0, TV_FLAG);

// The temporary settings. Each has its permanent twin in the next bit up.
pub(super) const OVER: Flag = bit(0, P_FLAG);
pub(super) const INVERSE: Flag = bit(2, P_FLAG);
pub(super) const CONTRASTING_INK: Flag = bit(4, P_FLAG);
pub(super) const CONTRASTING_PAPER: Flag = bit(6, P_FLAG);

pub(super) const ZX81_AFTER_SPACE: Flag = bit(0, zx81::FLAGS);
pub(super) const ZX81_TO_PRINTER: Flag = bit(1, zx81::FLAGS);
pub(super) const ZX81_PRINTER_BUFFER_EMPTY: Flag = bit(7, zx81::PR_CC);
pub(super) const ZX81_SLOW_WANTED: Flag = bit(6, zx81::CDFLAG);
pub(super) const ZX81_SLOW: Flag = bit(7, zx81::CDFLAG);

impl Memory {
    #[inline]
    pub(super) fn flag(&self, flag: Flag) -> bool {
        self[flag.address] & flag.mask != 0
    }

    #[inline]
    pub(super) fn set_flag(&mut self, flag: Flag, on: bool) {
        self.set_bits(flag.address, flag.mask, if on { 0xFF } else { 0 });
    }

    /// Copies the bits of `value` that `mask` selects.
    #[inline]
    pub(super) fn set_bits(&mut self, address: u16, mask: u8, value: u8) {
        self[address] = self[address] & !mask | value & mask;
    }
}
