//! INKEY$, the waits for a key, and the system variables that change by themselves.

use super::Machine;
use super::outside::Player;
use super::sysvars::{FLAGS, FLAGS2, FRAMES, KSTATE, LAST_K, zx81};
use crate::charset;
use crate::host::controls::ENTER;
use crate::host::matrix::{Matrix, Wiring, joystick};
use crate::host::recording::Source;
use crate::host::{Activity, Key};
use crate::model::Model;
use crate::number::Number;
use crate::pace::Job;
use crate::report::{Halt, Report, Result};

const KSTATE_MAIN_KEY: u16 = KSTATE + 4;
const FRAMES_END: u16 = FRAMES + 2;
const ZX81_LAST_K_END: u16 = zx81::LAST_K + 1;
const ZX81_FRAMES_END: u16 = zx81::FRAMES + 1;

const NEW_KEY: u8 = 1 << 5;
const CAPS_LOCK: u8 = 1 << 3;
const NO_KEY: u32 = 0;
/// Left, right, down and up.
const ZX81_CURSORS: [u8; 4] = [114, 115, 113, 112];
/// A tap lasts this many frames, and longer by as much as SLOW is slower.
const TAP_FRAMES: u64 = 5;
/// A replay that is being watched waits this long for each key, so that it can be followed.
const REPLAYED_KEY_FRAMES: u32 = 12;

static EVERY_CODE: [u8; 256] = {
    let mut codes = [0; 256];
    let mut code = 0;
    while code < 256 {
        codes[code] = code as u8;
        code += 1;
    }
    codes
};

impl Machine {
    /// INKEY$.
    pub fn inkey(&mut self) -> Result<&'static [u8]> {
        self.poll()?;
        let key = self.sense(Source::Inkey, |zx| match zx.session.player {
            Player::Script(_) => zx.scripted_key(),
            _ => Ok(zx.lone_key()),
        })?;
        let code = match self.model {
            _ if key == NO_KEY => None,
            Model::Zx81 if key == ENTER.into() => Some(charset::enter(Model::Zx81)),
            Model::Zx81 if matches!(key, 8..=11) => Some(ZX81_CURSORS[key as usize - 8]),
            Model::Zx81 => charset::from_ascii(Model::Zx81, (key as u8).to_ascii_uppercase()),
            _ if matches!(self.session.player, Player::Live) => {
                Some(self.with_caps_lock(key as u8))
            }
            _ => Some(self.latch(key)),
        };
        self.charge_times(Job::KeyFound, code.is_some().into());
        Ok(code.map_or(&[], |code| std::slice::from_ref(&EVERY_CODE[usize::from(code)])))
    }

    /// The editor's next key: ASCII, or 13 for ENTER, 12 for DELETE, 8 and 9 for the cursor.
    pub(crate) fn typed_key(&mut self) -> Result<u8> {
        let on_break =
            if self.model == Model::Zx81 { Report::BreakContRepeats } else { Report::StopInInput };
        self.wait_for_key(Activity::WaitingForKey, on_break, |zx| {
            std::iter::from_fn(|| zx.controls().take_typed()).find_map(Key::editor_code)
        })
    }

    /// The answer to `scroll?`, which a script always gives with ENTER.
    pub(crate) fn scroll_key(&mut self) -> Result<u8> {
        if matches!(self.session.player, Player::Script(_)) {
            self.poll()?;
            return self.sense(Source::Key, |_| Ok(ENTER.into())).map(|key| self.latch(key));
        }
        self.controls().forget_typed();
        self.wait_for_key(Activity::WaitingForKey, Report::BreakContRepeats, |zx| {
            zx.controls().take_typed()?.code()
        })
    }

    /// PAUSE.
    #[inline]
    pub fn pause(&mut self, frames: impl Into<Number>) -> Result<()> {
        self.pause_for(frames.into().to_word()?)
    }

    /// PAUSE, once its operand is known.
    pub(crate) fn pause_for(&mut self, frames: u16) -> Result<()> {
        let endless = if self.model == Model::Zx81 { frames >= 32768 } else { frames == 0 };
        if endless {
            self.wait_or_interrupt()?;
        } else {
            self.poll()?;
            let lasted = self.sense(Source::Pause, |zx| Ok(zx.wait_out(frames).into()))?;
            if matches!(self.session.player, Player::Replay(_)) {
                self.spend_frames(lasted.min(frames.into()).into());
            }
        }
        if self.model == Model::Zx81 {
            self.set_frames(0xffff);
        }
        self.poll()
    }

    fn wait_or_interrupt(&mut self) -> Result<()> {
        let on_break = if self.model == Model::Zx81 {
            Report::BreakContRepeats
        } else {
            Report::BreakIntoProgram
        };
        self.wait_for_key(Activity::WaitingForKey, on_break, |zx| zx.waking_key()?.code()).map(drop)
    }

    /// Gives the frames that a timed PAUSE lasts.
    fn wait_out(&mut self, frames: u16) -> u16 {
        for lasted in 0..frames {
            // Taking a key from an answer would leave INPUT to accept the rest of it.
            if !self.controls().has_typed_line() && self.waking_key().is_some()
                || self.next_interruption().min(self.clock.limit) <= self.cycles()
            {
                return lasted;
            }
            self.spend_frames(1);
        }
        frames
    }

    fn waking_key(&mut self) -> Option<Key> {
        let linger = self.tap_frames();
        self.controls().take_waking_key(linger)
    }

    /// Gives no key if the player breaks in and then continues.
    pub(super) fn wait_for_key(
        &mut self,
        activity: Activity,
        on_break: Report,
        take: fn(&mut Machine) -> Option<u8>,
    ) -> Result<u8> {
        self.poll()?;
        if self.clock.is_watched && matches!(self.session.player, Player::Replay(_)) {
            (0..REPLAYED_KEY_FRAMES).for_each(|_| self.wait_a_frame(activity));
        }
        let key = self.sense(Source::Key, |zx| {
            loop {
                let key = match zx.session.player {
                    Player::Script(_) => zx.scripted_key()?,
                    _ => take(zx).map_or(NO_KEY, u32::from),
                };
                if key != NO_KEY {
                    return Ok(key);
                }
                if matches!(zx.session.player, Player::Live) {
                    zx.wait_a_frame(activity);
                    if zx.is_quitting() {
                        return Err(zx.quit());
                    } else if std::mem::take(&mut zx.controls().interrupted) {
                        return Err(on_break.into());
                    }
                }
            }
        });
        match key {
            Err(Halt::Report(_)) => self.break_in(on_break).map(|()| NO_KEY as u8),
            key => Ok(self.latch(key?)),
        }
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
        let is_stick = |key: &Key| {
            has_stick && matches!(key, Key::Left | Key::Right | Key::Up | Key::Down | Key::Fire)
        };
        let keys = self.controls().scan(linger).filter(|key| !is_stick(key));
        let mut codes = keys.filter_map(Key::code);
        let first = codes.next();
        first.filter(|&first| codes.all(|other| other == first)).map_or(NO_KEY, u32::from)
    }

    fn tap_frames(&self) -> u64 {
        TAP_FRAMES * self.slowness()
    }

    pub(super) fn matrix(&mut self) -> Matrix {
        let (model, linger) = (self.model, self.tap_frames());
        Matrix::of(model, self.controls().scan(linger))
    }

    pub(super) fn joystick(&mut self, wiring: Wiring) -> u8 {
        let linger = self.tap_frames();
        joystick(wiring, self.controls().scan(linger))
    }

    fn with_caps_lock(&self, key: u8) -> u8 {
        if self.memory[FLAGS2] & CAPS_LOCK != 0 { key.to_ascii_uppercase() } else { key }
    }

    /// Applies caps lock to a key and leaves it in LAST K.
    fn latch(&mut self, key: u32) -> u8 {
        if self.model == Model::Zx81 {
            return key as u8;
        }
        self.memory[LAST_K] = self.with_caps_lock(key as u8);
        self.memory[LAST_K]
    }

    /// What the ROM's keyboard interrupt does each frame.
    pub(super) fn notice_new_key(&mut self) {
        let newest = self.controls().take_newest().and_then(Key::code);
        let (Some(key), Player::Live) = (newest, &self.session.player) else { return };
        if self.model != Model::Zx81 {
            self.latch(key.into());
            self.memory[FLAGS] |= NEW_KEY;
        } else if key == b' ' && matches!(self.clock.activity, Activity::Running | Activity::Paused)
        {
            self.controls().forget_typed();
            self.controls().interrupt();
        }
    }

    /// What RANDOMIZE takes when it is given 0.
    pub(crate) fn random_seed(&mut self) -> u16 {
        let seed = self.session.seed.map_or(self.frames(), u32::from);
        self.sense(Source::Frames, |_| Ok(seed)).unwrap_or(seed) as u16
    }

    /// Brings a system variable that follows the clock or the keyboard up to date, before it is read.
    #[inline]
    pub(crate) fn refresh_live_variable(&mut self, address: u16) {
        match (self.model == Model::Zx81, address) {
            (false, FRAMES..=FRAMES_END) => self.refresh_frames(FRAMES, 3),
            (true, zx81::FRAMES..=ZX81_FRAMES_END) => self.refresh_frames(zx81::FRAMES, 2),
            (false, KSTATE_MAIN_KEY | LAST_K | FLAGS) | (true, zx81::LAST_K..=ZX81_LAST_K_END) => {
                self.refresh_key_variable(address);
            }
            _ => {}
        }
    }

    fn refresh_frames(&mut self, address: u16, length: usize) {
        let frames = self.frames();
        let frames = self.sense(Source::Frames, |_| Ok(frames)).unwrap_or(frames);
        self.memory.write(address, &frames.to_le_bytes()[..length]);
    }

    fn refresh_key_variable(&mut self, address: u16) {
        let value = self.sense(Source::Peek, |zx| {
            let matrix = zx.matrix();
            Ok(u32::from(match address {
                KSTATE_MAIN_KEY => matrix.main_code().unwrap_or(0xff),
                LAST_K | FLAGS => zx.memory[address],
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

    #[test]
    fn each_inkey_takes_one_scripted_key_until_none_is_left() {
        let mut zx = Machine::for_tests(Model::Ts2068).with_keys("\\{0}ab");
        assert_eq!(zx.inkey(), Ok(&b""[..]));
        assert_eq!(zx.inkey(), Ok(&b"a"[..]));
        zx.memory[FLAGS2] = CAPS_LOCK;
        assert_eq!(zx.inkey(), Ok(&b"B"[..]));
        assert_eq!(zx.memory[LAST_K], b'B');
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
            zx.session.player = Player::Live;
            zx.controls().press(Key::CapsShift);
            zx.controls().press(Key::Right);
            assert_eq!(zx.inkey(), Ok(&[code][..]));
            assert_eq!([0xfe, 0xef].map(|row| zx.matrix().read(row)), [0x1e, 0x1b]);
        }
    }

    #[test]
    fn a_key_ends_a_timed_pause_unless_it_belongs_to_a_whole_answer() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        zx.session.player = Player::Live;
        zx.controls().tap(Key::Char('x'));
        assert_eq!(zx.wait_out(9), 0);
        zx.controls().tap(Key::Char('7'));
        zx.controls().tap(Key::Enter);
        assert_eq!((zx.wait_out(9), zx.typed_key()), (9, Ok(b'7')));
    }

    #[test]
    fn only_an_endless_pause_takes_a_scripted_key() {
        let mut zx = Machine::for_tests(Model::Spectrum).with_keys("\\{0}qz");
        assert_eq!((zx.pause_for(50), zx.scroll_key()), (Ok(()), Ok(ENTER)));
        assert_eq!(zx.cycles(), 50 * 69_888);
        assert_eq!((zx.pause_for(0), zx.memory[LAST_K]), (Ok(()), b'q'));
        assert_eq!(zx.typed_key(), Ok(b'z'));
    }
}
