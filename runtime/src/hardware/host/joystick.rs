//! The keys that the joystick gives, for the many games that steer by letters.

use std::fmt;
use std::str::FromStr;

use super::Key;

pub(crate) const CONTROLS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Fire];
/// How keys are spelled that are awkward on a command line and in an address.
const SPELLINGS: [(char, char); 6] =
    [(' ', '_'), ('\r', '~'), ('\x08', '←'), ('\x09', '→'), ('\x0a', '↓'), ('\x0b', '↑')];
const NO_KEY: char = '-';

/// What up, down, left, right and fire are on the keyboard. By default they are the cursor keys and 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoystickKeys(Option<[Option<char>; 5]>);

impl JoystickKeys {
    pub fn of(keys: [Option<char>; 5]) -> JoystickKeys {
        JoystickKeys(Some(keys.map(|key| key.as_ref().map(char::to_ascii_lowercase))))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Joystick {
    pub(crate) keys: JoystickKeys,
    /// The keys that the game tests, which decide a letter's case.
    tested: &'static str,
    /// The game reads 5 to 8 itself, and nobody has asked that the keyboard's arrows give other keys.
    pub(crate) spares_arrows: bool,
    /// The latest direction came from a stick or a gamepad, and not from the keyboard's arrows.
    pub(crate) is_in_hand: bool,
}

impl Joystick {
    pub(crate) fn new(keys: JoystickKeys, tested: &'static str, is_guessed: bool) -> Joystick {
        let spares_arrows = is_guessed && ('5'..='8').all(|digit| tested.contains(digit));
        Joystick { keys, tested, spares_arrows, is_in_hand: false }
    }

    #[cfg(any(feature = "native", feature = "web"))]
    pub(crate) fn choose(&mut self, keys: JoystickKeys) {
        (self.keys, self.spares_arrows) = (keys, false);
    }

    /// The key that the machine's keyboard sees, if any.
    pub(crate) fn on_keyboard(self, key: Key) -> Option<Key> {
        let control = CONTROLS.iter().position(|&control| control == key);
        let (Some(keys), Some(control)) = (self.keys.0, control) else { return Some(key) };
        if key != Key::Fire && self.spares_arrows && !self.is_in_hand {
            return Some(key);
        }
        let character = keys[control]?;
        let capital = character.to_ascii_uppercase();
        Some(match character {
            '\r' => Key::Enter,
            _ if self.tested.contains(capital) => Key::Char(capital),
            _ => Key::Char(character),
        })
    }
}

impl FromStr for JoystickKeys {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<JoystickKeys, Self::Err> {
        const WANTED: &str = "five keys for up, down, left, right and fire, such as QAOPM; \
                              _ is SPACE, ~ is ENTER and - is none";
        if text.is_empty() {
            return Ok(JoystickKeys(None));
        }
        let mut keys = Vec::new();
        for character in text.chars() {
            keys.push(match SPELLINGS.iter().find(|spelling| spelling.1 == character) {
                Some(&(key, _)) => Some(key),
                None if character == NO_KEY => None,
                None if character.is_ascii_alphanumeric() || " .".contains(character) => {
                    Some(character)
                }
                None => return Err(WANTED),
            });
        }
        keys.try_into().map(JoystickKeys::of).map_err(|_| WANTED)
    }
}

impl fmt::Display for JoystickKeys {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for key in self.0.into_iter().flatten() {
            let key = key.unwrap_or(NO_KEY);
            let spelling = SPELLINGS.iter().find(|spelling| spelling.0 == key);
            write!(
                formatter,
                "{}",
                spelling.map_or(key.to_ascii_uppercase(), |spelling| spelling.1)
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(joystick: Joystick) -> [Option<Key>; 5] {
        CONTROLS.map(|key| joystick.on_keyboard(key))
    }

    #[test]
    fn five_keys_are_named_in_either_case_and_given_in_the_games() {
        let keys: JoystickKeys = "qA-~ ".parse().unwrap();
        let [q, a, space] = ['Q', 'a', ' '].map(|key| Some(Key::Char(key)));
        assert_eq!(given(Joystick::new(keys, "Qa", false)), [q, a, None, Some(Key::Enter), space]);
        assert_eq!(keys.to_string(), "QA-~_");
        assert!(
            ["QAOP", "QAOPMM", "QAOP\""].iter().all(|bad| bad.parse::<JoystickKeys>().is_err())
        );
    }

    #[test]
    fn a_guess_leaves_the_arrows_to_a_game_that_reads_their_digits() {
        let joystick = Joystick::new("QAOPM".parse().unwrap(), "qaop5678", true);
        assert_eq!(given(joystick)[0], Some(Key::Up));
        assert_eq!(given(Joystick { is_in_hand: true, ..joystick })[0], Some(Key::Char('q')));
    }
}
