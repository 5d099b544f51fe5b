//! The keys that a player can press, and the codes that the machines make of them.

use crate::spec::codes::{DELETE, ENTER, EXTEND, LEFT, RIGHT};

/// A key on the player's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A character, as its shift keys make it. One that the machine lacks is ignored. Codes 8 to
    /// 11 are the arrows with CAPS SHIFT.
    Char(char),
    /// ENTER.
    Enter,
    /// DELETE, or RUBOUT on a ZX81.
    Delete,
    /// The joystick, the key 5, and the cursor in INPUT.
    Left,
    /// The joystick and the key 6.
    Down,
    /// The joystick and the key 7.
    Up,
    /// The joystick, the key 8, and the cursor in INPUT.
    Right,
    /// The joystick's button and the key 0. In INPUT it makes a keyword of the letters just typed.
    Fire,
    /// CAPS SHIFT by itself, or SHIFT on a ZX81.
    CapsShift,
    /// SYMBOL SHIFT by itself.
    SymbolShift,
    /// A touch on the picture. It is ENTER, except to INPUT.
    #[doc(hidden)]
    Any,
    /// A quote, which a ZX81's INPUT takes as the code that can stand inside a string.
    #[doc(hidden)]
    Zx81Quote,
}

/// Each arrow, and the cursor code that CAPS SHIFT makes of it.
const ARROWS: [(Key, Key); 4] = [
    (Key::Left, Key::Char('\x08')),
    (Key::Right, Key::Char('\x09')),
    (Key::Down, Key::Char('\x0a')),
    (Key::Up, Key::Char('\x0b')),
];

/// The colour machines' code for a character on their keyboard.
pub(crate) fn character_code(character: char) -> Option<u8> {
    match character {
        '£' => Some(96),
        '©' => Some(127),
        ' '..='~' => Some(character as u8),
        _ => None,
    }
}

impl Key {
    pub(crate) fn with_caps_shift(self) -> Key {
        ARROWS.iter().find(|arrow| arrow.0 == self).map_or(self, |arrow| arrow.1)
    }

    pub(crate) fn without_caps_shift(self) -> Key {
        ARROWS.iter().find(|arrow| arrow.1 == self).map_or(self, |arrow| arrow.0)
    }

    pub(crate) fn shares_button(self, other: Key) -> bool {
        self.without_caps_shift() == other.without_caps_shift()
    }

    /// What INKEY$ gives on a colour machine.
    pub(crate) fn code(self) -> Option<u8> {
        match self {
            // CAPS LOCK, EDIT and the cursors.
            Key::Char(control @ '\x06'..='\x0b') => Some(control as u8),
            Key::Char(character) => character_code(character),
            Key::Enter | Key::Any => Some(ENTER),
            Key::Zx81Quote => Some(b'"'),
            Key::Delete => Some(DELETE),
            Key::Left => Some(b'5'),
            Key::Down => Some(b'6'),
            Key::Up => Some(b'7'),
            Key::Right => Some(b'8'),
            Key::Fire => Some(b'0'),
            Key::CapsShift | Key::SymbolShift => None,
        }
    }

    /// What the INPUT editor is given.
    pub(crate) fn editor_code(self) -> Option<u8> {
        match self {
            Key::Left => Some(LEFT),
            Key::Right => Some(RIGHT),
            Key::Fire => Some(EXTEND),
            Key::Zx81Quote => Some(crate::spec::charset::ZX81_QUOTE_IMAGE),
            Key::Up | Key::Down | Key::Any => None,
            _ => self.code(),
        }
    }
}
