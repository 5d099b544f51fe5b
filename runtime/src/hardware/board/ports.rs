//! The input and output ports: keyboard, joysticks, border, speaker, the sound chip and the banks.

use super::Board;
use super::outside::Player;
use super::paging::Paging;
use crate::data::Number;
use crate::hardware::clock::Clock;
use crate::hardware::host::Activity;
use crate::hardware::host::chip::CHIP_VOLUMES;
use crate::hardware::host::matrix::{KEMPSTON, TIMEX};
use crate::hardware::host::mixer::Sound;
use crate::hardware::host::recording::Sensor;
use crate::hardware::memory::Memory;
use crate::hardware::screen::{DISPLAY, Screen};
use crate::spec::{Model, Report, Result};

/// A Kempston interface answers when this line of the address is low, so at 223 as well as 31.
const KEMPSTON_LINE: u8 = 1 << 5;
pub(crate) const BANKS: u8 = 0xf4;
pub(crate) const CHIP_ADDRESS: u8 = 0xf5;
pub(crate) const CHIP_DATA: u8 = 0xf6;
const KEYBOARD: u8 = 0xfe;
pub(crate) const DISPLAY_CONTROL: u8 = 0xff;

/// The 128K's ports, and the address lines that it decodes for them.
const PAGING: u16 = 32765;
const PAGING_LINES: u16 = 0x8002;
const ADDRESS_128K: u16 = 65533;
const DATA_128K: u16 = 49149;
const CHIP_LINES: u16 = 0xC002;
/// A write to this register restarts the envelope.
const SHAPE_REGISTER: u8 = 13;
/// What the 128K's register 14 reads as, with no keypad and a printer that is ready.
const IDLE_SERIAL_PORT: u8 = 0xbf;
/// The sound chip's register that the joysticks are wired to.
const JOYSTICK_REGISTER: u8 = 14;
/// The ROM turns every channel off here before it takes a command.
const MIXER_REGISTER: usize = 7;
/// The bits that each of the chip's registers has. The others read as 0.
const REGISTER_BITS: [u8; 16] =
    [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255];
const SPEAKER: u8 = 1 << 4;
const WHITE: u8 = 7;
const NOTHING_THERE: u8 = 0xff;

#[derive(Default)]
pub(crate) struct Ports {
    pub(crate) border: u8,
    /// The TS2068's port 255.
    pub(super) video_mode: u8,
    /// Its port 244.
    pub(super) banks: u8,
    /// Its dock's 64K, once a cartridge's RAM has been written to.
    pub(super) dock: Vec<u8>,
    speaker: bool,
    pub(crate) chip_address: u8,
    chip_registers: [u8; 16],
    pub(crate) paging: Paging,
    /// What a 128K has sent to its printer since the last ENTER.
    pub(crate) serial_row: String,
    /// STICK has been asked for a direction, so the arrows are a joystick and no longer digits.
    pub(super) is_steered_by_stick: bool,
}

impl Ports {
    pub(super) fn screen<'a>(&'a self, memory: &'a Memory, clock: &Clock) -> Screen<'a> {
        let second = self.paging.second_screen(memory.bytes());
        Screen {
            model: memory.model,
            memory: memory.bytes(),
            display: second.unwrap_or(&memory.bytes()[DISPLAY.into()..]),
            border: self.border,
            video_mode: self.video_mode,
            flashed: clock.flash_is_inverted(),
            blank: clock.is_fast && clock.activity == Activity::Running,
        }
    }
}

impl Board {
    /// IN.
    #[inline]
    pub(crate) fn port_in(&mut self, port: Number) -> Result<i32> {
        let port = port.to_word()?;
        self.poll()?;
        Ok(self.read_port(port).into())
    }

    /// OUT.
    pub(crate) fn out(&mut self, port: Number, value: Number) -> Result<()> {
        let (port, value) = (port.ok()?, value.ok()?);
        let (value, port) = (twos_complement(value)?, port.to_word()?);
        self.poll()?;
        // The ROM of a 128K undoes any paging at once.
        if self.model.spec().is_128k && port & PAGING_LINES == PAGING & PAGING_LINES {
            return self.require_safe_paging(value);
        }
        self.write_port(port, value);
        self.require_home_bank()
    }

    /// STICK. Device 1 is the stick and 2 its button; both players have the same keys.
    pub(crate) fn stick(&mut self, device: Number, player: Number) -> Result<i32> {
        let (device, player) = (device.ok()?, player.ok()?);
        let ((player, _), (device, _)) = (player.signed_byte()?, device.signed_byte()?);
        if !matches!((device, player), (1 | 2, 1 | 2)) {
            return Err(Report::InvalidArgument.into());
        }
        self.poll()?;
        self.ports.chip_address = JOYSTICK_REGISTER;
        self.ports.is_steered_by_stick |= device == 1;
        let pressed = !self.read_timex_joystick();
        Ok(i32::from(match pressed & 15 {
            _ if device == 2 => pressed >> 7,
            15 => 0,
            directions => directions,
        }))
    }

    fn read_timex_joystick(&mut self) -> u8 {
        self.read_controls(|board| !board.joystick(TIMEX))
    }

    /// Puts the hardware as it is at power-on.
    pub(crate) fn reset_ports(&mut self) {
        self.hush_chip(true);
        self.write_border_and_speaker(WHITE);
        self.ports = Ports { border: WHITE, ..Ports::default() };
        self.ports.chip_registers[MIXER_REGISTER] = 0xff;
        self.enable_interrupts(true);
    }

    pub(crate) fn read_port(&mut self, port: u16) -> u8 {
        let [low, high] = port.to_le_bytes();
        match (self.model, low) {
            (Model::Ts2068, KEYBOARD) => self.read_keyboard(high),
            (Model::Ts2068, BANKS) => self.ports.banks,
            (Model::Ts2068, DISPLAY_CONTROL) => self.ports.video_mode,
            (Model::Ts2068, CHIP_DATA) if self.ports.chip_address == JOYSTICK_REGISTER => {
                self.read_timex_joystick()
            }
            (Model::Ts2068, CHIP_DATA) => self.read_chip(),
            (Model::Spectrum | Model::Spectrum128 | Model::Zx81, _) if low & 1 == 0 => {
                self.read_keyboard(high)
            }
            (Model::Spectrum128, _) if port & CHIP_LINES == ADDRESS_128K & CHIP_LINES => {
                match self.ports.chip_address {
                    JOYSTICK_REGISTER if self.ports.chip_registers[MIXER_REGISTER] & 64 == 0 => {
                        IDLE_SERIAL_PORT
                    }
                    JOYSTICK_REGISTER => self.read_chip() & IDLE_SERIAL_PORT,
                    _ => self.read_chip(),
                }
            }
            (Model::Ts2068 | Model::Spectrum | Model::Spectrum128, _)
                if low & KEMPSTON_LINE == 0 =>
            {
                self.read_controls(|board| match board.session.player {
                    // A script plays on a bare machine, as the ROM's recorded runs did.
                    Player::Script(_) => NOTHING_THERE,
                    _ => board.joystick(KEMPSTON),
                })
            }
            (Model::Ts2068 | Model::Spectrum | Model::Spectrum128 | Model::Zx81, _) => {
                NOTHING_THERE
            }
        }
    }

    fn read_chip(&self) -> u8 {
        let register = self.ports.chip_registers.get(usize::from(self.ports.chip_address));
        register.copied().unwrap_or(NOTHING_THERE)
    }

    fn read_keyboard(&mut self, half_rows: u8) -> u8 {
        let other_bits = self.model.spec().idle_keyboard_bits;
        self.read_controls(|board| board.matrix().read(half_rows) | other_bits)
    }

    fn read_controls(&mut self, read: impl FnOnce(&mut Board) -> u8) -> u8 {
        self.sense(Sensor::In, |board| Ok(read(board).into()))
            .map_or(NOTHING_THERE, |value| value as u8)
    }

    pub(crate) fn write_port(&mut self, port: u16, value: u8) {
        match (self.model, port as u8) {
            (Model::Ts2068, KEYBOARD) => self.write_border_and_speaker(value),
            (Model::Ts2068, BANKS) => self.ports.banks = value,
            (Model::Ts2068, DISPLAY_CONTROL) => {
                self.ports.video_mode = value;
                self.review_interrupts();
            }
            (Model::Ts2068, CHIP_ADDRESS) => self.ports.chip_address = value,
            (Model::Ts2068, CHIP_DATA) => self.write_chip(value),
            (Model::Spectrum, low) if low & 1 == 0 => self.write_border_and_speaker(value),
            // Some 48K Spectrums had the 128K's chip added, and programs play it if it is there.
            (Model::Spectrum, _) if port == ADDRESS_128K => self.ports.chip_address = value,
            (Model::Spectrum, _) if port == DATA_128K => self.write_chip(value),
            (Model::Spectrum128, _) => self.write_128k_port(port, value),
            (Model::Ts2068 | Model::Spectrum | Model::Zx81, _) => {}
        }
    }

    /// One write may reach several devices.
    fn write_128k_port(&mut self, port: u16, value: u8) {
        if port & 1 == 0 {
            self.write_border_and_speaker(value);
        }
        if port & PAGING_LINES == PAGING & PAGING_LINES {
            self.page(value);
        } else if port & CHIP_LINES == ADDRESS_128K & CHIP_LINES {
            self.ports.chip_address = value;
        } else if port & CHIP_LINES == DATA_128K & CHIP_LINES {
            self.write_chip(value);
        }
    }

    /// Silences the chip while a report is on show, or lets it go on.
    pub(crate) fn hush_chip(&mut self, is_hushed: bool) {
        for register in CHIP_VOLUMES {
            let volume = self.ports.chip_registers[usize::from(register)];
            if volume != 0 {
                self.make_sound(Sound::Register(register, if is_hushed { 0 } else { volume }));
            }
        }
    }

    fn write_border_and_speaker(&mut self, value: u8) {
        self.ports.border = value & 7;
        let speaker = value & SPEAKER != 0;
        if std::mem::replace(&mut self.ports.speaker, speaker) != speaker {
            self.make_sound(Sound::Speaker(speaker));
        }
    }

    pub(crate) fn write_chip(&mut self, value: u8) {
        let address = self.ports.chip_address;
        let Some(register) = self.ports.chip_registers.get_mut(usize::from(address)) else {
            return;
        };
        let value = value & REGISTER_BITS[usize::from(address)];
        let is_changed = std::mem::replace(register, value) != value;
        if address == SHAPE_REGISTER || address < SHAPE_REGISTER && is_changed {
            self.log_sound(address, value);
        }
        if address < JOYSTICK_REGISTER && self.clock.is_watched {
            self.session.mixer.fit_chip(self.model.spec().chip_hertz);
            self.make_sound(Sound::Register(address, value));
        }
    }

    pub(crate) fn make_sound(&mut self, sound: Sound) {
        if self.clock.is_watched {
            let now = self.clock.wall_cycles();
            self.session.mixer.add(now, sound);
        }
    }
}

/// The byte that OUT and POKE take.
#[inline]
pub(super) fn twos_complement(number: Number) -> Result<u8> {
    number
        .signed_byte()
        .map(|(size, is_negative)| if is_negative { size.wrapping_neg() } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::host::Key;
    use crate::machine::Machine;

    #[test]
    fn idle_ports_read_as_on_the_roms() {
        let read =
            |model| [65278, 31, 255].map(|port| Machine::for_tests(model).board.read_port(port));
        assert_eq!(read(Model::Ts2068), [0x5f, 0xff, 0]);
        assert_eq!(read(Model::Spectrum), [0xbf, 0xff, 0xff]);
    }

    #[test]
    fn an_arrow_leaves_inkey_empty_once_the_program_steers_by_stick() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        zx.board.session.player = Player::Live;
        zx.board.session.controls.press(Key::Left);
        assert_eq!(zx.inkey(), Ok(&b"5"[..]));
        assert_eq!((zx.stick(1, 1), zx.inkey()), (Ok(4), Ok(&b""[..])));
        zx.board.session.controls.press(Key::Char('k'));
        assert_eq!(zx.inkey(), Ok(&b"k"[..]));
    }

    #[test]
    fn a_cursor_key_is_both_a_digit_and_the_joystick() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        zx.board.session.player = Player::Live;
        zx.board.session.controls.press(Key::Left);
        zx.board.session.controls.press(Key::Fire);
        assert_eq!(
            [63486, 61438, 31, 223].map(|port| zx.board.read_port(port)),
            [0xaf, 0xbe, 18, 18]
        );
    }

    #[test]
    fn the_sound_chip_reads_back_the_bits_that_it_has() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        zx.board.reset_ports();
        zx.out(245, 7).unwrap();
        assert_eq!(zx.port_in(246), Ok(255));
        for (register, read) in [(0, 255), (1, 15), (8, 31)] {
            zx.sound(register, 255).unwrap();
            assert_eq!(zx.port_in(246), Ok(read));
        }
    }

    #[test]
    fn frames_stands_still_while_port_255_shuts_interrupts_out() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        zx.out(255, 64).unwrap();
        zx.spend(58_688 * 50).out(255, 0).unwrap();
        assert_eq!(zx.spend(58_688 * 2).board.clock.frames(), 2);
    }
}
