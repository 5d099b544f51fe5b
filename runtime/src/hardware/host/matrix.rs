//! The eight half-rows of five keys that IN reads, and the joystick.

use super::Key;
use crate::spec::{Family, Model};

const CAPS_SHIFT: u8 = 0;
const SYMBOL_SHIFT: u8 = 1;

/// The half-rows in the order of their address lines, each from bit 0.
const KEYS: &[u8; 40] = b"\x00zxcvasdfgqwert1234509876poiuy\rlkjh \x01mnb";
/// The same keys with SYMBOL SHIFT; a space marks those that give no single character.
const SYMBOLS: &[u8; 40] = b" :`?/~|\\{}   <>!@#$%_)('&\"; ][ =+-^  .,*";
/// The same keys with the ZX81's SHIFT.
const ZX81_SYMBOLS: &[u8; 40] = b" :;?/                    \")($  =+- `,><*";

/// The keys that are down, one bit each in the order of `KEYS`.
#[derive(Clone, Copy, Default)]
pub struct Matrix(u64);

impl Matrix {
    pub fn of(model: Model, keys: impl Iterator<Item = Key>) -> Matrix {
        let symbol_shift = match model.family() {
            Family::Colour => bit(SYMBOL_SHIFT),
            Family::Zx81 => 0,
        };
        let (mut bits, mut shift_alone) = (0, 0);
        for key in keys {
            match key {
                Key::CapsShift => shift_alone = bit(CAPS_SHIFT),
                Key::SymbolShift => bits |= symbol_shift,
                Key::Delete => bits |= bit(CAPS_SHIFT) | bit(b'0'),
                _ if key != key.without_caps_shift() => {
                    bits |= bit(CAPS_SHIFT) | key.without_caps_shift().code().map_or(0, bit);
                }
                _ => bits |= key.code().map_or(0, |code| chord(model, code)),
            }
        }
        // The PC's shift key was part of typing a symbol, not a second shift.
        let typing_a_symbol = bits & symbol_shift != 0;
        Matrix(if typing_a_symbol { bits } else { bits | shift_alone })
    }

    /// Five bits, low where a key is down in a half-row whose bit in `selector` is low.
    pub fn read(self, selector: u8) -> u8 {
        let chosen = (0..8).filter(|row| selector >> row & 1 == 0);
        !chosen.fold(0, |keys, row| keys | (self.0 >> (5 * row)) as u8) & 0x1f
    }

    /// The ZX81's LAST K: the half-rows in use, then the columns with SHIFT in bit 0, all inverted.
    pub fn zx81_last_key(self) -> [u8; 2] {
        let unshifted = Matrix(self.0 & !bit(CAPS_SHIFT));
        let rows = (0..8).filter(|row| unshifted.read(!(1 << row)) != 0x1f);
        let columns = (!unshifted.read(0) & 0x1f) << 1 | (self.0 & bit(CAPS_SHIFT)) as u8;
        [!rows.fold(0, |bits, row| bits | 1 << row), !columns]
    }

    /// KSTATE's name for the one key that is down: its capital, digit or code.
    pub(crate) fn main_code(self) -> Option<u8> {
        let keys = self.0 & !bit(CAPS_SHIFT) & !bit(SYMBOL_SHIFT);
        keys.is_power_of_two().then(|| KEYS[keys.trailing_zeros() as usize].to_ascii_uppercase())
    }
}

fn find(table: &[u8; 40], code: u8) -> Option<u64> {
    table.iter().position(|&entry| entry == code).map(|index| 1 << index)
}

fn bit(key: u8) -> u64 {
    find(KEYS, key).unwrap_or(0)
}

/// The keys that type a character.
fn chord(model: Model, code: u8) -> u64 {
    let (symbols, shift) = match model.family() {
        Family::Zx81 if code == b'.' => return bit(SYMBOL_SHIFT),
        Family::Zx81 if code.is_ascii_uppercase() => return bit(code.to_ascii_lowercase()),
        Family::Colour if code.is_ascii_uppercase() => {
            return bit(CAPS_SHIFT) | bit(code.to_ascii_lowercase());
        }
        Family::Zx81 => (ZX81_SYMBOLS, CAPS_SHIFT),
        Family::Colour => (SYMBOLS, SYMBOL_SHIFT),
    };
    find(KEYS, code).or_else(|| Some(find(symbols, code)? | bit(shift))).unwrap_or(0)
}

/// Which bit each of up, down, left, right and fire sets in a joystick's port.
pub(crate) type Wiring = [u8; 5];
pub(crate) const KEMPSTON: Wiring = [8, 4, 2, 1, 16];
pub(crate) const TIMEX: Wiring = [1, 2, 4, 8, 128];

pub(crate) fn joystick(
    [up, down, left, right, fire]: Wiring,
    keys: impl Iterator<Item = Key>,
) -> u8 {
    keys.fold(0, |bits, key| match key.without_caps_shift() {
        Key::Up => bits | up,
        Key::Down => bits | down,
        Key::Left => bits | left,
        Key::Right => bits | right,
        Key::Fire | Key::Char(' ') => bits | fire,
        _ => bits,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(model: Model, text: &str) -> Matrix {
        Matrix::of(model, text.chars().map(Key::Char))
    }

    #[test]
    fn several_keys_show_in_their_half_rows() {
        let keys = matrix(Model::Spectrum, "qtp");
        assert_eq!([0xfb, 0xdf, 0xfe, 0x00].map(|row| keys.read(row)), [14, 30, 31, 14]);
    }

    #[test]
    fn a_symbol_presses_its_shift_and_its_key() {
        assert_eq!(matrix(Model::Spectrum, "*").read(0x7f), 0b01101);
        assert_eq!(matrix(Model::Spectrum, "=").read(0xbf), 0b11101);
        assert_eq!(matrix(Model::Spectrum, "\"").read(0xdf), 0b11110);
        assert_eq!(matrix(Model::Zx81, "$").read(0xdf), 0b10111);
        assert_eq!(matrix(Model::Zx81, "-").read(0xbf), 0b10111);
        assert_eq!(matrix(Model::Zx81, "$").read(0xfe), 0b11110);
    }

    #[test]
    fn the_zx81_keeps_row_and_column_in_last_k() {
        assert_eq!(matrix(Model::Zx81, "").zx81_last_key(), [0xff, 0xff]);
        assert_eq!(matrix(Model::Zx81, "5").zx81_last_key(), [0xf7, 0xdf]);
        assert_eq!(matrix(Model::Zx81, "z").zx81_last_key(), [0xfe, 0xfb]);
    }
}
