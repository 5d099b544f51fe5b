//! The player's keys: which are down, and which have been typed and not yet read.

use std::collections::VecDeque;
use std::time::Duration;

use super::Key;
use super::joystick::{CONTROLS, Joystick};

/// No finger is quicker than this many frames.
const SHORTEST_PRESS: u64 = 3;
/// A program that polls the keyboard does not see strokes older than this many taps' lengths.
const STALE_AFTER_TAPS: u64 = 30;
/// By this many frames after a stroke it is stale, even on a ZX81 in SLOW.
const AT_REST_AFTER: u64 = 1000;
const MOST_TYPED_AHEAD: usize = 4096;

struct Held {
    key: Key,
    since: u64,
    released: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Touch {
    Tap,
    Press,
    Repeat,
}

#[derive(Clone, Copy)]
struct Stroke {
    key: Key,
    at: u64,
    touch: Touch,
}

/// A tapped key that the program has begun to see.
#[derive(Clone, Copy)]
struct Lingering {
    key: Key,
    until: u64,
}

/// What a [`Host`](super::Host) tells the machine about the player.
#[derive(Default)]
pub struct Controls {
    frame: u64,
    held: Vec<Held>,
    typed: VecDeque<Stroke>,
    lingering: Option<Lingering>,
    newest: Option<Key>,
    /// The program is taken to be polling the keyboard until this frame.
    polled_until: u64,
    /// The frame from which the latest stroke needs no more timing.
    at_rest_from: u64,
    /// How many strokes `ignore_haste` has yet to see, and when it last saw one.
    unseen_strokes: (u32, Option<Duration>),
    /// The program has polled the keyboard since it last took a typed key.
    is_polled: bool,
    pub(crate) joystick: Joystick,
    /// INPUT is waiting, so any key may be wanted.
    pub(crate) is_editing: bool,
    /// The report on show is that of the program's own STOP, and cut no game short.
    pub(crate) is_own_stop: bool,
    pub(crate) interrupted: bool,
    pub(crate) quitting: bool,
}

impl Controls {
    /// The key goes down and stays down. Pressing it again types it again, as auto-repeat does.
    pub fn press(&mut self, key: Key) {
        let is_shifted = self.held.iter().any(|held| held.key == Key::CapsShift && !held.released);
        let key = if is_shifted { key.with_caps_shift() } else { key };
        let is_repeat = self.held.extract_if(.., |held| held.key.shares_button(key)).count() > 0;
        self.held.push(Held { key, since: self.frame, released: false });
        if key.code().is_some() {
            self.lingering = None;
        }
        self.strike(key, if is_repeat { Touch::Repeat } else { Touch::Press });
    }

    /// The key comes up. A press that fell between two of a game's looks counts as a tap.
    pub fn release(&mut self, key: Key) {
        for held in self.held.iter_mut().filter(|held| held.key.shares_button(key)) {
            held.released = true;
        }
        if self.frame < self.polled_until {
            let is_missed = |stroke: &&mut Stroke| {
                stroke.key.shares_button(key) && stroke.touch == Touch::Press
            };
            self.typed.iter_mut().filter(is_missed).for_each(|stroke| stroke.touch = Touch::Tap);
        }
    }

    /// The key is typed once. It waits for the program to look, and is then down for a moment.
    pub fn tap(&mut self, key: Key) {
        self.strike(key, Touch::Tap);
    }

    /// BREAK.
    pub fn interrupt(&mut self) {
        self.interrupted = true;
    }

    /// Ends the run.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    fn strike(&mut self, key: Key, touch: Touch) {
        if key.code().is_some() && self.typed.len() < MOST_TYPED_AHEAD {
            self.typed.push_back(Stroke { key, at: self.frame, touch });
            self.newest = self.joystick.on_keyboard(key);
            self.unseen_strokes.0 = self.unseen_strokes.0.saturating_add(1);
            self.at_rest_from = self.frame + AT_REST_AFTER;
        }
    }

    /// Someone who is still typing when a report appears has not chosen R or C.
    #[cfg(any(feature = "native", feature = "web"))]
    pub(crate) fn ignore_haste(&mut self, activity: super::Activity, now: Duration) {
        const TYPING_GAP: Duration = Duration::from_millis(400);
        let (strokes @ 1.., before) = self.unseen_strokes else { return };
        self.unseen_strokes = (0, Some(now));
        let is_hasty = strokes > 1 || before.is_some_and(|before| now - before < TYPING_GAP);
        if is_hasty && activity.shows_report() {
            self.forget_typed();
        }
    }

    /// A button has made the choice after a report that this key makes.
    #[cfg(all(feature = "web", not(feature = "native")))]
    pub(crate) fn choose(&mut self, key: char) {
        self.typed.push_back(Stroke { key: Key::Char(key), at: self.frame, touch: Touch::Tap });
    }

    /// The key is down for a while, and is not kept for INPUT.
    #[cfg(feature = "native")]
    pub(crate) fn hold_for(&mut self, key: Key, frames: u64) {
        self.lingering = Some(Lingering { key, until: self.frame + frames });
        self.newest = Some(key);
    }

    pub(crate) fn end_frame(&mut self) {
        self.frame += 1;
        let now = self.frame;
        self.held.retain(|held| !held.released || now - held.since <= SHORTEST_PRESS);
        self.lingering = self.lingering.filter(|tap| now < tap.until);
    }

    /// Whether frames could be left out without making a key seem to stay down longer.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.frame >= self.at_rest_from
    }

    pub(crate) fn take_newest(&mut self) -> Option<Key> {
        self.newest.take()
    }

    pub(crate) fn take_typed(&mut self) -> Option<Key> {
        (self.lingering, self.is_polled) = (None, false);
        self.typed.pop_front().map(|stroke| stroke.key)
    }

    pub(crate) fn forget_typed(&mut self) {
        self.typed.clear();
    }

    /// Keys that were struck to steer are no part of the answer to an INPUT that follows.
    pub(crate) fn forget_steering(&mut self) {
        if self.is_polled && !self.has_typed_line() {
            self.forget_typed();
        }
    }

    /// Whether a whole answer has been typed ahead of its INPUT.
    pub(crate) fn has_typed_line(&self) -> bool {
        self.typed.iter().skip_while(|s| s.key == Key::Enter).any(|s| s.key == Key::Enter)
    }

    /// Takes a stroke that ends a PAUSE. A tapped key then lingers for the INKEY$ that may follow.
    pub(crate) fn take_waking_key(&mut self, linger: u64) -> Option<Key> {
        self.drop_stale(linger);
        let stroke = self.typed.pop_front()?;
        if stroke.touch == Touch::Tap {
            self.lingering = Some(Lingering { key: stroke.key, until: self.frame + linger });
        }
        Some(self.joystick.on_keyboard(stroke.key).unwrap_or(stroke.key))
    }

    /// The keys that are down, as the machine's keyboard has them.
    pub(crate) fn scan(&mut self, linger: u64) -> impl Iterator<Item = Key> + '_ {
        let joystick = self.joystick;
        self.scan_as_pressed(linger).filter_map(move |key| joystick.on_keyboard(key))
    }

    /// The same for INKEY$, which reads two keys as none. So of the joystick it gets only the latest.
    pub(crate) fn scan_for_one(&mut self, linger: u64, has_stick: bool) -> Vec<Key> {
        let joystick = self.joystick;
        let (mut keys, mut latest) = (Vec::new(), None);
        for key in self.scan_as_pressed(linger) {
            match joystick.on_keyboard(key) {
                Some(given) if !CONTROLS.contains(&key) => keys.push(given),
                // A game that steers by STICK gets no digits from it.
                Some(given) if !(has_stick && given == key) => latest = Some(given),
                _ => {}
            }
        }
        keys.extend(latest);
        keys
    }

    /// The keys that are down. Taps go down one at a time, each for `linger` frames.
    pub(crate) fn scan_as_pressed(&mut self, linger: u64) -> impl Iterator<Item = Key> + '_ {
        self.drop_stale(linger);
        (self.polled_until, self.is_polled) = (self.frame + linger * STALE_AFTER_TAPS, true);
        while let Some(&Stroke { key, touch, .. }) = self.typed.front() {
            match touch {
                Touch::Tap if self.lingering.is_some_and(|tap| tap.key != key) => break,
                Touch::Tap => self.lingering = Some(Lingering { key, until: self.frame + linger }),
                // INKEY$ would read the two together as no key.
                Touch::Press => self.lingering = None,
                Touch::Repeat => {}
            }
            self.typed.pop_front();
        }
        self.held.iter().map(|held| held.key).chain(self.lingering.map(|tap| tap.key))
    }

    fn drop_stale(&mut self, linger: u64) {
        let oldest = self.frame.saturating_sub(linger * STALE_AFTER_TAPS);
        while self.typed.front().is_some_and(|stroke| stroke.at < oldest) {
            self.typed.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Key = Key::Char('a');
    const B: Key = Key::Char('b');
    const STALE_AFTER: u64 = 5 * STALE_AFTER_TAPS;

    fn down_after(controls: &mut Controls, frames: u64) -> Vec<Key> {
        (0..frames).for_each(|_| controls.end_frame());
        controls.scan(5).collect()
    }

    #[test]
    fn a_tap_waits_for_a_slow_program_and_then_lingers() {
        let mut controls = Controls::default();
        controls.tap(A);
        controls.tap(B);
        assert_eq!(down_after(&mut controls, 40), [A]);
        assert_eq!(down_after(&mut controls, 4), [A]);
        assert_eq!(down_after(&mut controls, 1), [B]);
        assert_eq!(down_after(&mut controls, 5), []);
    }

    #[test]
    fn an_old_tap_reaches_input_but_not_inkey() {
        let mut controls = Controls::default();
        controls.tap(A);
        assert_eq!(down_after(&mut controls, STALE_AFTER + 1), []);
        controls.tap(B);
        (0..=STALE_AFTER).for_each(|_| controls.end_frame());
        assert_eq!(controls.take_typed(), Some(B));
    }

    #[test]
    fn a_press_and_release_within_one_frame_is_seen() {
        let mut controls = Controls::default();
        controls.press(A);
        controls.press(B);
        controls.release(A);
        assert_eq!(down_after(&mut controls, 1), [A, B]);
        assert_eq!(down_after(&mut controls, SHORTEST_PRESS), [B]);
    }

    #[test]
    fn a_press_between_two_looks_is_seen_only_by_a_program_that_polls() {
        let mut controls = Controls::default();
        for seen in [&[][..], &[A]] {
            controls.press(A);
            controls.release(A);
            assert_eq!(down_after(&mut controls, 40), seen);
        }
        assert_eq!(down_after(&mut controls, 40), []);
    }

    #[test]
    fn a_held_key_wins_over_a_missed_one_and_stops_when_it_comes_up() {
        let mut controls = Controls::default();
        down_after(&mut controls, 0);
        controls.press(A);
        controls.release(A);
        controls.press(B);
        assert_eq!(down_after(&mut controls, 40), [B]);
        controls.press(B);
        controls.release(B);
        assert_eq!(down_after(&mut controls, 40), []);
    }

    #[test]
    fn of_a_diagonal_inkey_gets_the_later_direction() {
        let mut controls = Controls::default();
        controls.press(Key::Up);
        controls.press(Key::Left);
        assert_eq!(controls.scan_for_one(5, false), [Key::Left]);
        controls.press(Key::Up);
        assert_eq!(controls.scan_for_one(5, false), [Key::Up]);
    }

    #[test]
    fn only_a_key_by_itself_answers_a_report() {
        let mut controls = Controls::default();
        for (milliseconds, taken) in [(0, Some(A)), (150, None), (450, None), (1000, Some(A))] {
            controls.tap(A);
            controls.ignore_haste(crate::Activity::Ended, Duration::from_millis(milliseconds));
            assert_eq!(controls.take_typed(), taken);
        }
    }

    #[test]
    fn the_key_that_ends_a_pause_is_still_down_afterwards() {
        let mut controls = Controls::default();
        controls.tap(A);
        assert_eq!(controls.take_waking_key(5), Some(A));
        assert_eq!(down_after(&mut controls, 1), [A]);
        assert_eq!(controls.take_waking_key(5), None);
    }
}
