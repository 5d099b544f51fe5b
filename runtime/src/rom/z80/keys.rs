//! Our own versions of the ROMs' routines that scan the keyboard and decode its keys.

use super::processor::Processor;
use super::routines::ZERO;
use crate::rom::console::steps::Registers;
use crate::spec::sysvars::{FLAGS2, zx81};
use crate::spec::{Keyword, Model, Result, charset, codes};
use rustzx_z80::Z80Bus;

const KEYBOARD_PORT: u8 = 0xFE;

/// KEY-SCAN's numbers for the shifts, and for no key.
const CAPS_SHIFT: u8 = 0x27;
const SYMBOL_SHIFT: u8 = 0x18;
const NO_KEY: u8 = 0xFF;

/// Where the ZX81's table of keys would have SHIFT.
const ZX81_KEY_TABLE: u16 = 0x7D;
/// The keys by half-rows. A colour machine has SYMBOL SHIFT in place of the full stop.
const KEYS: &[u8; 40] = b" ZXCVASDFGQWERT1234509876POIUY\rLKJH .MNB";
/// The same bit of FLAGS means letters and not keywords, and of FLAGS2 caps lock.
const BIT_3: u8 = 1 << 3;

// The legends of the keys from A to Z, and from 0 to 9.
const ABOVE_LETTERS: &str = "READ BIN LPRINT DATA TAN SGN ABS SQR CODE VAL LEN USR PI INKEY$ PEEK TAB \
    SIN INT RESTORE RND CHR$ LLIST COS EXP STR$ LN";
const BELOW_LETTERS: &str = "~ BRIGHT PAPER \\ ATN { } CIRCLE IN VAL$ SCREEN$ ATTR INVERSE OVER OUT © \
    ASN VERIFY | MERGE ] FLASH ACS INK [ BEEP";
const RED_ON_LETTERS: &str =
    "STOP * ? STEP >= TO THEN ^ AT - + = . , ; \" <= < NOT > OR / <> £ AND :";
const BELOW_DIGITS: &str = "FORMAT DEF_FN FN LINE OPEN_# CLOSE_# MOVE ERASE POINT CAT";
const RED_ON_DIGITS: &[u8; 10] = b"_!@#$%&'()";
/// DELETE, EDIT, CAPS LOCK, TRUE and INVERSE VIDEO, the four arrows, and GRAPHICS.
const ABOVE_DIGITS: [u8; 10] = [12, 7, 6, 4, 5, 8, 10, 11, 9, 15];

fn legend(legends: &str, index: u8) -> u8 {
    let word = legends.split(' ').nth(index.into()).unwrap_or_default().replace('_', " ");
    let keyword = Keyword::ALL.iter().find(|keyword| keyword.spelling(Model::Spectrum) == word);
    let character = || charset::from_unicode(Model::Spectrum, word.chars().next()?);
    keyword.and_then(|keyword| keyword.code(Model::Spectrum)).or_else(character).unwrap_or_default()
}

/// MODE: 0 for the K, L and C cursors, 1 for E, and more for G.
fn decoded(key: u8, shift: u8, mode: u8, wants_letter: bool, has_caps_lock: bool) -> u8 {
    let (letter, digit) = (key.wrapping_sub(b'A'), key.wrapping_sub(b'0'));
    match (key, mode, shift) {
        (..b'0', ..) => key,
        (b':'.., 0, SYMBOL_SHIFT) => legend(RED_ON_LETTERS, letter),
        (b':'.., 0, _) if !wants_letter => key.wrapping_add(0xA5),
        (b':'.., 0, NO_KEY) if !has_caps_lock => key.to_ascii_lowercase(),
        (b':'.., 0, _) => key,
        (b':'.., 1, NO_KEY) => legend(ABOVE_LETTERS, letter),
        (b':'.., 1, _) => legend(BELOW_LETTERS, letter),
        // A user-defined graphic.
        (b':'.., ..) => letter.wrapping_add(codes::FIRST_GRAPHIC),
        (_, 0, NO_KEY) => key,
        (_, 0, SYMBOL_SHIFT) => RED_ON_DIGITS[usize::from(digit)],
        (_, 0, _) | (b'0' | b'9', 2.., _) => ABOVE_DIGITS[usize::from(digit)],
        (_, 1, SYMBOL_SHIFT) => legend(BELOW_DIGITS, digit),
        // The keys for BRIGHT and FLASH, and then those for PAPER and INK.
        (b'8' | b'9', 1, _) => digit - if shift == NO_KEY { 6 } else { 8 },
        (_, 1, _) => digit + if shift == NO_KEY { 16 } else { 24 },
        // A block graphic, or its inverse.
        _ => (128 + digit % 8) ^ if shift == NO_KEY { 0 } else { 15 },
    }
}

impl Processor<'_> {
    /// The half-row and the column of each key that is down.
    fn keys_down(&mut self) -> Vec<(u8, u8)> {
        let mut keys = Vec::new();
        for row in 0..8 {
            let bits = self.bus.read_io(u16::from_le_bytes([KEYBOARD_PORT, !(1 << row)]));
            keys.extend(
                (0..5).filter(|column| bits >> column & 1 == 0).map(|column| (row, column)),
            );
        }
        keys
    }

    /// A shift in D and a key in E, with the zero flag unless the keys make no sense together.
    pub(super) fn scan_keys(&mut self) -> Result<()> {
        let keys: Vec<u8> =
            self.keys_down().iter().map(|(row, column)| CAPS_SHIFT - row - 8 * column).collect();
        let (shift, key, is_valid) = match keys[..] {
            [] => (NO_KEY, NO_KEY, true),
            [key] => (NO_KEY, key, true),
            [shift @ (CAPS_SHIFT | SYMBOL_SHIFT), key] | [key, shift @ SYMBOL_SHIFT] => {
                (shift, key, true)
            }
            [first, second, ..] => (second, first, false),
        };
        self.cpu.regs.set_de(u16::from_le_bytes([key, shift]));
        self.cpu.regs.set_flags(if is_valid { ZERO } else { 0 });
        Ok(())
    }

    /// What LAST K would hold, in HL.
    pub(super) fn scan_zx81_keys(&mut self) -> Result<()> {
        let [low, high] = [0, 1].map(|offset| self.bus.read_internal(zx81::LAST_K + offset));
        self.cpu.regs.set_hl(u16::from_le_bytes([low, high]));
        Ok(())
    }

    /// Points HL at the code of the key that BC names, with carry if there is exactly one.
    pub(super) fn decode_zx81_key(&mut self) -> Result<()> {
        let regs = &mut self.cpu.regs;
        let (rows, columns, is_shifted) =
            (!regs.get_c(), !regs.get_b() >> 1, regs.get_b() & 1 == 0);
        if !rows.is_power_of_two() || !columns.is_power_of_two() {
            return self.carry(false);
        }
        let index = (5 * rows.ilog2() + columns.ilog2()) as u16;
        let address = ZX81_KEY_TABLE + index + if is_shifted { 39 } else { 0 };
        if !is_shifted && let Some(&key) = KEYS.get(usize::from(index)) {
            let code = charset::from_ascii(Model::Zx81, key);
            self.bus.board.memory[address] = code.unwrap_or(charset::enter(Model::Zx81));
        }
        regs.set_hl(address);
        self.carry(true)
    }

    /// K-TEST: the main code of what KEY-SCAN found, with carry unless that is only a shift.
    pub(super) fn test_key(&mut self, scanned: u16) -> Result<()> {
        let [key, shift] = scanned.to_le_bytes();
        let regs = &mut self.cpu.regs;
        regs.set_bc(u16::from_le_bytes([regs.get_c(), shift]));
        regs.set_de(key.into());
        let is_key = key < CAPS_SHIFT && (key != SYMBOL_SHIFT || shift != NO_KEY);
        regs.set_acc(match CAPS_SHIFT.wrapping_sub(key) {
            _ if !is_key => key,
            _ if key == SYMBOL_SHIFT => codes::EXTEND,
            number => KEYS[usize::from(5 * (number % 8) + number / 8)],
        });
        self.carry(is_key)
    }

    /// K-DECODE: the code of the key in E, with the shift in B, MODE in C and FLAGS in D.
    pub(super) fn decode_key(&mut self, given: Registers) -> Result<()> {
        let ([mode, shift], [key, flags]) = (given.bc.to_le_bytes(), given.de.to_le_bytes());
        let has_caps_lock = self.bus.board.memory[FLAGS2] & BIT_3 != 0;
        self.cpu.regs.set_acc(decoded(key, shift, mode, flags & BIT_3 != 0, has_caps_lock));
        Ok(())
    }
}
