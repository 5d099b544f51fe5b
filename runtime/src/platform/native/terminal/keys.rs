//! Works out which keys are down from what a terminal sends.
//!
//! Most terminals never say that a key has come up. There a key is a tap, or is held for as long as
//! its auto-repeat keeps arriving.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::hardware::host::{Controls, Key};

/// Auto-repeat comes more often than this.
const REPEAT_GAP: Duration = Duration::from_millis(110);
/// A second BREAK this soon quits, since ON ERR can trap BREAK for ever.
const INSISTING: Duration = Duration::from_secs(1);

pub(super) enum Command {
    ToggleSpeed,
    Suspend,
}

#[derive(Default)]
pub(super) struct Keys {
    reports_releases: bool,
    /// The keys whose release the terminal will report.
    down: Vec<Key>,
    /// The latest key whose release it will not.
    latest: Option<(Key, Instant)>,
    pub(super) last_break: Option<Instant>,
}

impl Keys {
    pub(super) fn take(
        &mut self,
        event: KeyEvent,
        now: Instant,
        controls: &mut Controls,
    ) -> Option<Command> {
        if event.kind == KeyEventKind::Release {
            self.reports_releases = true;
            self.release(key_of(event.code)?, controls);
            return None;
        }
        // Windows reports AltGr as Ctrl and Alt together.
        let control =
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (event.code, control) {
            (KeyCode::Esc, _) | (KeyCode::Char('c'), true) => self.interrupt(now, controls),
            (KeyCode::Char('q' | '\\' | '4'), true) => controls.quit(),
            (KeyCode::F(2), _) | (KeyCode::Char('f'), true) => return Some(Command::ToggleSpeed),
            (KeyCode::Char('z'), true) => return Some(Command::Suspend),
            (KeyCode::Char('h'), true) => self.press(Key::Delete, now, controls),
            (KeyCode::Char('j'), true) => self.press(Key::Enter, now, controls),
            (KeyCode::Char(_), true) => {}
            (code, _) if event.modifiers.contains(KeyModifiers::SHIFT) => {
                self.press(key_of(code)?.with_caps_shift(), now, controls);
            }
            (code, _) => self.press(key_of(code)?, now, controls),
        }
        None
    }

    fn interrupt(&mut self, now: Instant, controls: &mut Controls) {
        match self.last_break.replace(now) {
            Some(before) if now - before < INSISTING => controls.quit(),
            _ => controls.interrupt(),
        }
    }

    fn press(&mut self, key: Key, now: Instant, controls: &mut Controls) {
        // Even terminals that report releases leave these three out.
        if self.reports_releases && !matches!(key, Key::Enter | Key::Delete | Key::Fire) {
            self.down.retain(|&other| other != key);
            self.down.push(key);
            return controls.press(key);
        }
        match self.latest.replace((key, now)) {
            Some((latest, then)) if latest == key && now - then < REPEAT_GAP => controls.press(key),
            Some((latest, _)) => {
                controls.release(latest);
                controls.tap(key);
            }
            None => controls.tap(key),
        }
    }

    fn release(&mut self, key: Key, controls: &mut Controls) {
        // A character can come up as another if shift came up first.
        let is_known = self.down.contains(&key) || !matches!(key, Key::Char(_));
        let is_up = |down: &mut Key| {
            if is_known { down.shares_button(key) } else { matches!(down, Key::Char(_)) }
        };
        self.down.extract_if(.., is_up).for_each(|key| controls.release(key));
    }

    pub(super) fn release_quiet_key(&mut self, now: Instant, controls: &mut Controls) {
        if let Some((key, _)) = self.latest.take_if(|(_, then)| now - *then >= REPEAT_GAP) {
            controls.release(key);
        }
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace | KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Down => Key::Down,
        KeyCode::Up => Key::Up,
        KeyCode::Right => Key::Right,
        KeyCode::Tab => Key::Fire,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down_later(controls: &mut Controls) -> Vec<Key> {
        controls.scan(5).for_each(drop);
        (0..10).for_each(|_| controls.end_frame());
        controls.scan(5).collect()
    }

    #[test]
    fn a_key_is_held_while_it_repeats() {
        let (mut keys, mut controls, start) =
            (Keys::default(), Controls::default(), Instant::now());
        keys.take(KeyCode::Left.into(), start, &mut controls);
        assert_eq!(down_later(&mut controls), []);
        keys.take(KeyCode::Left.into(), start + REPEAT_GAP / 2, &mut controls);
        keys.release_quiet_key(start + REPEAT_GAP, &mut controls);
        assert_eq!(down_later(&mut controls), [Key::Left]);
        keys.release_quiet_key(start + REPEAT_GAP * 2, &mut controls);
        assert_eq!(down_later(&mut controls), []);
    }

    #[test]
    fn a_shifted_arrow_is_a_cursor_code_and_comes_up_without_its_shift() {
        let (mut keys, mut controls, now) = (Keys::default(), Controls::default(), Instant::now());
        let up = KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, KeyEventKind::Release);
        keys.take(up, now, &mut controls);
        keys.take(KeyEvent::new(KeyCode::Up, KeyModifiers::SHIFT), now, &mut controls);
        assert_eq!(down_later(&mut controls)[0].code(), Some(11));
        keys.take(up, now, &mut controls);
        assert_eq!(down_later(&mut controls), []);
    }

    #[test]
    fn releases_are_trusted_once_one_has_come() {
        let (mut keys, mut controls, now) = (Keys::default(), Controls::default(), Instant::now());
        let release =
            |code| KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Release);
        keys.take(release(KeyCode::Up), now, &mut controls);
        keys.take(KeyCode::Up.into(), now, &mut controls);
        keys.take(KeyCode::Char('!').into(), now, &mut controls);
        assert_eq!(down_later(&mut controls), [Key::Up, Key::Char('!')]);
        keys.take(release(KeyCode::Char('1')), now, &mut controls);
        assert_eq!(down_later(&mut controls), [Key::Up]);
    }
}
