//! INKEY$, the waits for a key, and the system variables that change by themselves.

use super::Board;
use super::outside::{Choice, Player};
use crate::data::{Number, chr};
use crate::hardware::host::matrix::{Matrix, Wiring, joystick};
use crate::hardware::host::recording::Sensor;
use crate::hardware::host::{Activity, Key};
use crate::spec::codes::ENTER;
use crate::spec::sysvars::{FLAGS, FLAGS2, FRAMES, KSTATE, LAST_K, zx81};
use crate::spec::{Family, Halt, Job, Report, Result, charset};
use std::ops::Range;

const KSTATE_MAIN_KEY: u16 = KSTATE + 4;
/// The keyword's code, which a recording holds for the key C. Older recordings hold the letter, which
/// continued only after STOP.
const CONTINUE: u8 = 232;

const NEW_KEY: u8 = 1 << 5;
const CAPS_LOCK: u8 = 1 << 3;
const NO_KEY: u32 = 0;
/// Left, right, down and up.
const ZX81_CURSORS: [u8; 4] = [114, 115, 113, 112];
/// A tap lasts this many frames, and longer by as much as SLOW is slower.
const TAP_FRAMES: u64 = 5;
/// A replay that is being watched waits this long for each key, so that it can be followed.
const REPLAYED_KEY_FRAMES: u32 = 12;
/// The cycles from the opening of a keyboard channel to its look for a key.
const CHANNEL_WINDOW: u64 = 450;

impl Board {
    /// INKEY$.
    pub(crate) fn inkey(&mut self) -> Result<&'static [u8]> {
        self.poll()?;
        let key = self.sense(Sensor::Inkey, |board| match board.session.player {
            Player::Script(_) => board.scripted_key(),
            _ => Ok(board.lone_key()),
        })?;
        let code = match self.model.family() {
            _ if key == NO_KEY => None,
            Family::Zx81 if matches!(key, 8..=11) => Some(ZX81_CURSORS[key as usize - 8]),
            Family::Zx81 => charset::from_ascii(self.model, key as u8),
            Family::Colour if matches!(self.session.player, Player::Live) => {
                Some(self.with_caps_lock(key as u8))
            }
            Family::Colour => Some(self.latch(key)),
        };
        self.charge_times(Job::KeyFound, code.is_some().into());
        code.map_or(Ok(&[]), |code| chr(i32::from(code)))
    }

    /// INKEY$ of a keyboard channel. Opening the channel forgets any key, so the ROM has one only
    /// if the frame's interrupt comes just before it looks.
    pub(crate) fn key_from_channel(&mut self) -> Result<&'static [u8]> {
        let since_interrupt = self.clock.cycles() % self.clock.frame_length;
        if since_interrupt < CHANNEL_WINDOW && !self.clock.is_masked {
            return self.inkey();
        }
        self.poll()?;
        Ok(&[])
    }

    /// The editor's next key: ASCII, or 13 for ENTER, 12 for DELETE, 8 and 9 for the cursor.
    pub(crate) fn typed_key(&mut self) -> Result<u8> {
        let on_break = self.model.spec().reports.on_stop_in_input;
        self.session.controls.forget_steering();
        self.session.controls.is_editing = true;
        let key = self.wait_for_key(Activity::WaitingForKey, on_break, |board| {
            std::iter::from_fn(|| board.session.controls.take_typed()).find_map(Key::editor_code)
        });
        self.session.controls.is_editing = false;
        key
    }

    /// Waits for the editor's next key, and leaves it as the ROM's interrupt would have.
    pub(crate) fn announce_typed_key(&mut self) -> Result<()> {
        let is_key = self.typed_key()? != NO_KEY as u8;
        self.memory[FLAGS] = self.memory[FLAGS] & !NEW_KEY | if is_key { NEW_KEY } else { 0 };
        Ok(())
    }

    /// The answer to `scroll?`, which a script always gives with ENTER.
    pub(crate) fn scroll_key(&mut self) -> Result<u8> {
        if matches!(self.session.player, Player::Script(_)) {
            self.poll()?;
            return self.sense(Sensor::Key, |_| Ok(ENTER.into())).map(|key| self.latch(key));
        }
        self.session.controls.forget_typed();
        self.wait_for_key(Activity::WaitingForKey, Report::BreakContRepeats, |board| {
            board.session.controls.take_typed()?.code()
        })
    }

    /// PAUSE.
    pub(crate) fn pause(&mut self, frames: Number) -> Result<()> {
        let frames = frames.to_word()?;
        let (endless, frames_after) = match self.model.family() {
            Family::Colour => (frames == 0, None),
            Family::Zx81 => (frames >= 32768, Some(0xffff)),
        };
        if endless {
            let on_break = self.model.spec().reports.on_break;
            let take = |board: &mut Board| board.waking_key()?.code();
            while self.wait_for_key(Activity::WaitingForKey, on_break, take)? == NO_KEY as u8 {
                if !self.pauses_again() {
                    break;
                }
            }
        } else {
            self.timed_pause(frames)?;
        }
        if let Some(frames) = frames_after {
            self.clock.set_frames(frames);
        }
        self.poll()
    }

    /// An interrupt routine of the program's own has its turn after each frame.
    fn timed_pause(&mut self, mut left: u16) -> Result<()> {
        loop {
            self.poll()?;
            let stretch = if self.has_own_interrupts() { left.min(1) } else { left };
            let lasted = self.sense(Sensor::Pause, |board| Ok(board.wait_out(stretch).into()))?;
            if matches!(self.session.player, Player::Replay(_)) {
                self.idle(lasted.min(left.into()).into(), Activity::Paused);
            }
            left -= stretch;
            if left == 0 || lasted != u32::from(stretch) {
                return Ok(());
            }
        }
    }

    /// Gives the frames that a timed PAUSE lasts.
    fn wait_out(&mut self, frames: u16) -> u16 {
        for lasted in 0..frames {
            // Taking a key from an answer would leave INPUT to accept the rest of it.
            if !self.session.controls.has_typed_line() && self.waking_key().is_some()
                || self.session.next_interruption().min(self.clock.limit) <= self.clock.cycles()
            {
                return lasted;
            }
            self.idle(1, Activity::Paused);
        }
        frames
    }

    fn waking_key(&mut self) -> Option<Key> {
        let linger = self.tap_frames();
        self.session.controls.take_waking_key(linger)
    }

    /// Gives no key if the player breaks in and then continues.
    pub(crate) fn wait_for_key(
        &mut self,
        activity: Activity,
        on_break: Report,
        take: fn(&mut Board) -> Option<u8>,
    ) -> Result<u8> {
        self.poll()?;
        if self.clock.is_watched && matches!(self.session.player, Player::Replay(_)) {
            (0..REPLAYED_KEY_FRAMES).for_each(|_| self.idle(1, activity));
        }
        // Each frame without a key is then recorded, so that a replay runs the routine as often.
        let lets_interrupts_in = activity == Activity::WaitingForKey
            && self.has_own_interrupts()
            && matches!(self.session.player, Player::Live);
        loop {
            let key = self.sense(Sensor::Key, |board| {
                loop {
                    let key = board.look_for_key(activity, on_break, take)?;
                    if key != NO_KEY || lets_interrupts_in {
                        return Ok(key);
                    }
                }
            });
            match key {
                Ok(NO_KEY) => {
                    if matches!(self.session.player, Player::Replay(_)) {
                        self.idle(1, activity);
                    }
                    self.interrupt_wait()?;
                }
                Ok(key) => return Ok(self.latch(key)),
                Err(Halt::Report(_)) => {
                    return (self.vectors.break_in)(self, on_break).map(|()| NO_KEY as u8);
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    /// If a live player has no key yet, a frame goes by.
    fn look_for_key(
        &mut self,
        activity: Activity,
        on_break: Report,
        take: fn(&mut Board) -> Option<u8>,
    ) -> Result<u32> {
        if matches!(self.session.player, Player::Script(_)) {
            return self.scripted_key();
        }
        if let Some(key) = take(self) {
            return Ok(key.into());
        }
        self.idle(1, activity);
        if self.is_quitting() {
            return Err(self.quit());
        }
        if std::mem::take(&mut self.session.controls.interrupted) || self.session.is_broken_into {
            return Err(on_break.into());
        }
        Ok(NO_KEY)
    }

    fn scripted_key(&mut self) -> Result<u32> {
        let Player::Script(script) = &mut self.session.player else { return Ok(NO_KEY) };
        match script.next_key() {
            Ok(Some(key)) => Ok(key.into()),
            Ok(None) => Err(self.quit()),
            Err(why) => Err(self.fail(format!("cannot read the keys: {why}"))),
        }
    }

    /// The one key that is down. The ROM reads two at once as none.
    fn lone_key(&mut self) -> u32 {
        let (linger, has_stick) = (self.tap_frames(), self.ports.is_steered_by_stick);
        let keys = self.session.controls.scan_for_one(linger, has_stick);
        let mut codes = keys.into_iter().filter_map(Key::code);
        let first = codes.next();
        first.filter(|&first| codes.all(|other| other == first)).map_or(NO_KEY, u32::from)
    }

    fn tap_frames(&self) -> u64 {
        TAP_FRAMES * self.clock.slowness()
    }

    pub(crate) fn matrix(&mut self) -> Matrix {
        let (model, linger) = (self.model, self.tap_frames());
        Matrix::of(model, self.session.controls.scan(linger))
    }

    pub(crate) fn joystick(&mut self, wiring: Wiring) -> u8 {
        let linger = self.tap_frames();
        joystick(wiring, self.session.controls.scan_as_pressed(linger))
    }

    fn with_caps_lock(&self, key: u8) -> u8 {
        if self.memory[FLAGS2] & CAPS_LOCK != 0 { key.to_ascii_uppercase() } else { key }
    }

    /// Applies caps lock to a key and leaves it in LAST K.
    fn latch(&mut self, key: u32) -> u8 {
        match self.model.family() {
            Family::Colour => {
                self.memory[LAST_K] = self.with_caps_lock(key as u8);
                self.memory[LAST_K]
            }
            Family::Zx81 => key as u8,
        }
    }

    /// What the ROM's keyboard interrupt does each frame.
    pub(crate) fn notice_new_key(&mut self) {
        let newest = self.session.controls.take_newest().and_then(Key::code);
        let (Some(key), Player::Live) = (newest, &self.session.player) else { return };
        match (self.model.family(), self.clock.activity) {
            (Family::Colour, _) => {
                self.latch(key.into());
                self.memory[FLAGS] |= NEW_KEY;
            }
            (Family::Zx81, Activity::Running | Activity::Paused) if key == b' ' => {
                self.session.controls.forget_typed();
                self.session.controls.interrupt();
            }
            (Family::Zx81, _) => {}
        }
    }

    /// Waits at the report on the screen. Any choice but to continue is kept until the run has ended.
    pub(crate) fn ask_what_next(&mut self, report: Report, activity: Activity) -> Choice {
        self.session.controls.forget_typed();
        self.session.controls.interrupted = false;
        self.session.controls.is_own_stop = report == Report::Stop;
        self.rearm();
        // BREAK now leaves, and asks no second question.
        self.session.choice = Some(Choice::Leave);
        let take = |board: &mut Board| match board.session.controls.take_typed()?.code()? {
            b'c' | b'C' => Some(CONTINUE),
            key => Some(key),
        };
        let can_continue = activity == Activity::Stopped;
        let choice = loop {
            match self.wait_for_key(activity, Report::BreakContRepeats, take) {
                Ok(b'r' | b'R') => break Choice::Run,
                Ok(CONTINUE) if can_continue => break Choice::Continue,
                Ok(b'c' | b'C') if can_continue && report == Report::Stop => {
                    break Choice::Continue;
                }
                Ok(_) => {}
                Err(_) => break Choice::Leave,
            }
        };
        self.session.choice = Some(choice).filter(|&choice| choice != Choice::Continue);
        choice
    }

    /// RANDOMIZE. With 0 it takes the frame count.
    pub(crate) fn randomize(&mut self, seed: Number) -> Result<()> {
        let mut seed = seed.to_word()?;
        if seed == 0 {
            let frames = self.session.seed.map_or(self.clock.frames(), u32::from);
            seed = self.sense(Sensor::Frames, |_| Ok(frames)).unwrap_or(frames) as u16;
        }
        self.memory.set_word(self.model.sysvars().seed, seed);
        Ok(())
    }

    /// Brings a system variable that follows the clock or the keyboard up to date, before it is read.
    pub(crate) fn refresh_live_variable(&mut self, address: u16) {
        let frames = self.frames_bytes();
        let follows_keys = match self.model.family() {
            Family::Colour => matches!(address, KSTATE_MAIN_KEY | LAST_K | FLAGS),
            Family::Zx81 => address.wrapping_sub(zx81::LAST_K) < 2,
        };
        if frames.contains(&address) {
            let count = self.clock.frames();
            let count = self.sense(Sensor::Frames, |_| Ok(count)).unwrap_or(count);
            self.memory.write(frames.start, &count.to_le_bytes()[..frames.len()]);
        } else if follows_keys {
            self.refresh_key_variable(address);
        }
    }

    pub(super) fn frames_bytes(&self) -> Range<u16> {
        match self.model.family() {
            Family::Colour => FRAMES..FRAMES + 3,
            Family::Zx81 => zx81::FRAMES..zx81::FRAMES + 2,
        }
    }

    fn refresh_key_variable(&mut self, address: u16) {
        let value = self.sense(Sensor::Peek, |board| {
            let matrix = board.matrix();
            Ok(u32::from(match address {
                KSTATE_MAIN_KEY => matrix.main_code().unwrap_or(0xff),
                LAST_K | FLAGS => board.memory[address],
                _ => matrix.zx81_last_key()[usize::from(address - zx81::LAST_K)],
            }))
        });
        if let Ok(value) = value {
            self.memory[address] = value as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Machine;
    use crate::spec::model::Model;

    #[test]
    fn each_inkey_takes_one_scripted_key_until_none_is_left() {
        let mut zx = Machine::for_tests(Model::Ts2068).with_keys("\\{0}ab");
        assert_eq!(zx.inkey(), Ok(&b""[..]));
        assert_eq!(zx.inkey(), Ok(&b"a"[..]));
        zx.board.memory[FLAGS2] = CAPS_LOCK;
        assert_eq!(zx.inkey(), Ok(&b"B"[..]));
        assert_eq!(zx.board.memory[LAST_K], b'B');
        assert_eq!(zx.inkey(), Err(Halt::Quit));
    }

    #[test]
    fn the_zx81_gives_its_own_codes() {
        let mut zx = Machine::for_tests(Model::Zx81).with_keys("a5 \n");
        assert_eq!([(); 4].map(|()| zx.inkey().unwrap()[0]), [38, 33, 0, 118]);
    }

    #[test]
    fn an_arrow_with_caps_shift_gives_its_cursor_code() {
        for (model, code) in [(Model::Spectrum, 9), (Model::Zx81, 115)] {
            let mut zx = Machine::for_tests(model);
            zx.board.session.player = Player::Live;
            zx.board.session.controls.press(Key::CapsShift);
            zx.board.session.controls.press(Key::Right);
            assert_eq!(zx.inkey(), Ok(&[code][..]));
            assert_eq!([0xfe, 0xef].map(|row| zx.board.matrix().read(row)), [0x1e, 0x1b]);
        }
    }

    #[test]
    fn a_key_ends_a_timed_pause_unless_it_belongs_to_a_whole_answer() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        zx.board.session.player = Player::Live;
        zx.board.session.controls.tap(Key::Char('x'));
        assert_eq!(zx.board.wait_out(9), 0);
        zx.board.session.controls.tap(Key::Char('7'));
        zx.board.session.controls.tap(Key::Enter);
        assert_eq!((zx.board.wait_out(9), zx.board.typed_key()), (9, Ok(b'7')));
    }

    #[test]
    fn only_an_endless_pause_takes_a_scripted_key() {
        let mut zx = Machine::for_tests(Model::Spectrum).with_keys("\\{0}qz");
        assert_eq!((zx.pause(50), zx.board.scroll_key()), (Ok(()), Ok(ENTER)));
        assert_eq!(zx.board.clock.cycles(), 50 * 69_888);
        assert_eq!((zx.pause(0), zx.board.memory[LAST_K]), (Ok(()), b'q'));
        assert_eq!(zx.board.typed_key(), Ok(b'z'));
    }
}
