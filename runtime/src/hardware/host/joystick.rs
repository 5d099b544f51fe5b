//! The keys that the joystick gives, for the many games that steer by letters.

use std::str::FromStr;

use super::Key;

const CONTROLS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Fire];
/// Stands for SPACE, which is awkward on a command line and in an address.
const SPACE: char = '_';

/// What up, down, left, right and fire are on the keyboard. By default they are the cursor keys and 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoystickKeys(Option<[char; 5]>);

impl JoystickKeys {
    pub(crate) fn on_keyboard(self, key: Key) -> Key {
        let mut named = CONTROLS.into_iter().zip(self.0.into_iter().flatten());
        named.find(|pair| pair.0 == key).map_or(key, |pair| Key::Char(pair.1))
    }
}

impl FromStr for JoystickKeys {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<JoystickKeys, Self::Err> {
        let key = |character| match character {
            SPACE | ' ' => Some(' '),
            '.' => Some('.'),
            _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_lowercase()),
        };
        let keys: Option<Vec<char>> = text.chars().map(key).collect();
        match keys.map(<[char; 5]>::try_from) {
            _ if text.is_empty() => Ok(JoystickKeys(None)),
            Some(Ok(keys)) => Ok(JoystickKeys(Some(keys))),
            _ => Err("five keys for up, down, left, right and fire, such as QAOPM; _ is SPACE"),
        }
    }
}

impl std::fmt::Display for JoystickKeys {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let keys: String = self.0.into_iter().flatten().collect();
        formatter.write_str(&keys.replace(' ', "_").to_ascii_uppercase())
    }
}

#[test]
fn five_keys_are_named_in_either_case() {
    let keys: JoystickKeys = "qA9P ".parse().unwrap();
    assert_eq!(CONTROLS.map(|key| keys.on_keyboard(key)), ['q', 'a', '9', 'p', ' '].map(Key::Char));
    assert_eq!((keys.on_keyboard(Key::Enter), keys.to_string()), (Key::Enter, "QA9P_".into()));
    assert!(["QAOP", "QAOPMM", "QAOP\""].iter().all(|bad| bad.parse::<JoystickKeys>().is_err()));
}
